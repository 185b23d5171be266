package extract

import (
	"cmp"
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/content"
	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/embedded"
	"webfetch/extract/internal/engine"
	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/meta"
	"webfetch/extract/internal/wall"
)

// addition is what a page's data adds to its markup. The zero value is nothing.
type addition struct {
	root          *html.Node
	isDescription bool
	isArticle     bool
	comesLast     bool // the page has running text or a price of its own
	hasWidgets    bool // these are in the tree already
}

// addData puts what the page's data adds to it into its tree and its metadata.
func (p *htmlPage) addData(ctx context.Context) error {
	found := embedded.Read(ctx, p.Page, p.info, p.signs.Preview == wall.PaidRest)
	p.added.hasWidgets = found.HasWidgets
	p.info.Complete(found.Byline)
	isRedirect := found.IsDescription && meta.Refresh(p.Page) != ""
	isPaidPart := p.signs.Preview == wall.PaidRest && !found.IsDescription
	if found.Markup == "" || isRedirect || isPaidPart {
		return nil
	}
	data, err := readTree(ctx, []byte(found.Markup), false)
	if err != nil {
		return err
	}
	dropTitle(data.Body, p.info.Title)
	if dom.Blank(dom.Text(data.Body)) {
		return nil
	}
	p.added.root = dom.New(atom.Article)
	p.added.isDescription = found.IsDescription
	p.added.isArticle = found.IsArticle
	p.added.comesLast = found.HasProse || p.info.Offer.Price != ""
	dom.SetMark(p.added.root, dom.FromData)
	dom.MoveChildren(data.Body, p.added.root, nil)
	if found.HasProse { // or it would pass for more of the last post or section
		heading := dom.New(atom.H2, dom.NewText("From the page's data"))
		p.added.root.InsertBefore(heading, p.added.root.FirstChild)
	}
	p.Partial = p.Partial || data.Partial || found.Partial
	if err := p.dropWall(ctx, p.Body); err != nil {
		return err
	}
	p.added.joinTo(p.Body, p.contentBox())
	return nil
}

// joinTo puts the addition into box, a part of root: after a byline or running text, but ahead of teasers.
// A description is wanted only where root says next to nothing.
func (a addition) joinTo(root, box *html.Node) {
	const maxStubWeight = 150
	switch {
	case dom.Weight(dom.Text(root)) < maxStubWeight:
		box.AppendChild(a.root)
	case a.isDescription:
	case a.comesLast:
		box.AppendChild(a.root)
	default:
		box.InsertBefore(a.root, box.FirstChild)
	}
}

// isUsed reports whether the addition is in the tree.
func (a addition) isUsed() bool { return a.root != nil && a.root.Parent != nil }

// isContent reports whether the addition is in the tree, and is more than a description of the page.
func (a addition) isContent() bool { return a.isUsed() && !a.isDescription }

// dropWall empties root if it says only that it waits for a script.
func (p *htmlPage) dropWall(ctx context.Context, root *html.Node) error {
	shown, err := markdown.Gather(ctx, root, p.links, false)
	if err != nil {
		return err
	}
	if p.isWall(shown) {
		dom.SetText(root, "")
		p.info.Headline, p.info.TitleNode = nil, nil
	}
	return nil
}

// selection returns the main content of the markup, followed by all that was added from the data.
func (p *htmlPage) selection(ctx context.Context) (content.Selection, error) {
	if p.added.root == nil {
		return engine.Of(ctx).Select(ctx, p.Body, p.info), nil
	}
	// An article tells selection that the rest is furniture. Anything less would only unsettle it, and cost facts.
	if !p.added.isArticle {
		dom.Remove(p.added.root)
	}
	selection := engine.Of(ctx).Select(ctx, p.Body, p.info)
	dom.Remove(p.added.root)
	selection.LeftOut = selection.LeftOut && !p.added.isArticle
	if err := p.dropWall(ctx, selection.Root); err != nil {
		return content.Selection{}, err
	}
	if p.isScraps(selection.Root) {
		dom.SetText(selection.Root, "")
	}
	p.added.joinTo(selection.Root, selection.Root)
	selection.Pictures = selection.Pictures && p.added.isDescription
	return selection, nil
}

// isScraps reports whether root has just a footer, the author and a few words of the interface, which selection keeps
// for want of any other. A figure may be a fact.
// A page that does not even show its title has nothing of its own.
func (p *htmlPage) isScraps(root *html.Node) bool {
	const fewWords, fewLines = 80, 200
	maxWeight := fewWords
	switch {
	case p.info.Headline == nil:
		maxWeight = fewLines
	case p.added.isDescription:
		return false
	}
	weight := 0
	for n := range root.Descendants() {
		if n.Type != html.TextNode || wall.IsLegal(n.Data) {
			continue
		}
		if dom.Squeeze(n.Data) == p.info.Author {
			continue
		}
		weight += dom.Weight(n.Data)
		if weight > maxWeight || strings.ContainsAny(n.Data, "0123456789") {
			return false
		}
	}
	return true
}

// dropTitle takes the title off a text that starts with it, since the header has it.
func dropTitle(article *html.Node, title string) {
	if first := dom.Find(article, dom.IsHeading); first != nil && dom.Fold(dom.Text(first)) == dom.Fold(title) {
		dom.Drop(first)
	}
}

// contentBox returns the element at whose end a script would have put the text.
func (p *htmlPage) contentBox() *html.Node {
	const levels = 8
	return cmp.Or(dom.Closest(p.info.Headline, levels, dom.Is(atom.Main, atom.Article)), p.Body)
}

// remarkOnData says where the text came from.
func (d *Document) remarkOnData(a addition) {
	switch {
	case a.isUsed() && a.isDescription:
		d.remark(note{
			"the page has little text without its scripts. " +
				"This gives the description in its data, perhaps only a part.",
			"该页面不运行脚本时几乎没有正文。以下给出页面数据中的简介，可能只是内容的一部分。",
		})
	case a.isUsed() || a.hasWidgets:
		d.remark(note{
			"text here was read from the page's embedded data. Its scripts were not run, and may show more or less.",
			"以下含有取自页面内嵌数据的文字。页面脚本并未运行，实际显示的内容可能有所不同。",
		})
	}
}
