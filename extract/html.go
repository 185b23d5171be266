package extract

import (
	"context"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/meta"
	"webfetch/extract/internal/normalise"
	"webfetch/extract/internal/parse"
	"webfetch/extract/internal/wall"
)

// htmlPage is a normalised tree, and what was read off it before selection prunes it.
type htmlPage struct {
	*parse.Page
	info  meta.Info
	signs wall.Signs
	links markdown.Links
	added addition
}

func fromHTML(ctx context.Context, text []byte, src Source, v View) (Document, error) {
	tree, err := readTree(ctx, text, MediaType(src.ContentType) == xhtml)
	if err != nil {
		return Document{}, err
	}
	info := meta.Read(tree, src.Asked)
	page := htmlPage{
		Page:  tree,
		info:  info,
		signs: wall.ReadSigns(tree, info),
		links: markdown.NewLinks(src.Asked, src.Served, tree.Base, tree.Canonical),
	}
	if err := page.addData(ctx); err != nil {
		return Document{}, err
	}
	doc := Document{header: headerOf(page.info), Partial: tree.Partial}
	doc.remarkOnLanding(src, page.signs)
	isShell, err := doc.pointToSource(ctx, page)
	if isShell || err != nil {
		return doc, err
	}

	if v != (View{}) {
		doc.body, err = page.gatherAll(ctx, v)
		if err != nil {
			return Document{}, err
		}
		taken, err := doc.take(ctx, v)
		if taken || err != nil {
			doc.remarkOnWalls(page)
			doc.remarkOnData(page.added)
			return doc, err
		}
	}
	err = doc.selectContent(ctx, page)
	doc.remarkOnWalls(page)
	doc.remarkOnData(page.added)
	return doc, err
}

func readTree(ctx context.Context, text []byte, isXML bool) (*parse.Page, error) {
	page, err := parse.HTML(ctx, text, isXML)
	if err != nil {
		return nil, err
	}
	return page, normalise.Apply(ctx, page)
}

// selectContent makes d the main content of the page.
func (d *Document) selectContent(ctx context.Context, page htmlPage) error {
	selection, err := page.selection(ctx)
	if err != nil {
		return err
	}
	switch {
	case selection.Pictures:
		d.remark(picturesNote())
	case selection.LeftOut:
		d.remark(leftOutNote())
	}
	body, err := page.gather(ctx, selection.Root, false)
	if err != nil {
		return err
	}
	d.body, d.blocks = body, body.Blocks
	return nil
}

func leftOutNote() note {
	return note{
		`much running text outside the main content is left out. Ask with "full": true or "find" to read it.`,
		`正文之外还有较多文字未列出。可加上 "full": true 或 "find" 再次请求。`,
	}
}

func picturesNote() note {
	return note{
		"the content of this page is pictures, which cannot be read here.",
		"该页面的内容是图片，无法在此读取。",
	}
}

// gatherAll returns all that a visitor sees. A search also finds the price that a plain answer would give.
func (p htmlPage) gatherAll(ctx context.Context, v View) (*markdown.Body, error) {
	if v.Find != "" && p.info.Offer.Price != "" {
		offer := dom.New(atom.P, dom.NewText(p.info.Offer.String()))
		p.Body.InsertBefore(offer, p.Body.FirstChild)
		defer dom.Remove(offer) // selection adds its own, if nothing matches
	}
	return p.gather(ctx, p.Body, v.needsAnchors())
}

// gather returns the text under root, or fails if that is no content.
func (p htmlPage) gather(ctx context.Context, root *html.Node, withAnchors bool) (*markdown.Body, error) {
	body, err := markdown.Gather(ctx, root, p.links, withAnchors)
	if err != nil {
		return nil, err
	}
	if !p.added.isUsed() && p.isWall(body) {
		return nil, p.noContent()
	}
	return body, nil
}
