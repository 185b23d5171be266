// Package extract turns the bytes of a page into a [Document], and that into answers. It knows nothing of the network.
//
// A page passes each stage once: decode and parse, normalise, read metadata, select or take a view, write.
package extract

import (
	"context"
	"errors"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/content"
	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/meta"
	"webfetch/extract/internal/normalise"
	"webfetch/extract/internal/parse"
)

// Source is a page as it arrived.
type Source struct {
	Body        []byte // Extract may overwrite it
	ContentType string // "" is HTML
	Asked       string // the URL that the caller gave, if any
	Served      string // the URL that answered, if any; it is never revealed
	Cut         bool   // the body ended early or hit the cap
}

// ErrNoContent means that there is nothing to read: an empty page, an app's shell, a bot check.
var ErrNoContent = errors.New("the page has no readable content")

// RefreshError is ErrNoContent for a page that at once sends the browser elsewhere.
type RefreshError struct {
	Target string // as written, perhaps relative
}

func (*RefreshError) Error() string { return "the page only redirects to another" }
func (*RefreshError) Unwrap() error { return ErrNoContent }

// Engine chooses the main content of a normalised body. It may change the tree.
type Engine interface {
	Select(ctx context.Context, body *html.Node, info meta.Info) content.Selection
}

// MediaType returns the type of a Content-Type, in lower case and without its parameters.
func MediaType(contentType string) string {
	return strings.ToLower(strings.TrimSpace(contentType[:strings.IndexAny(contentType+";", ";,")]))
}

func isMarkup(mediaType string) bool {
	return mediaType == "" || mediaType == "text/html" || mediaType == "application/xhtml+xml"
}

// Extract reads the main content of a page. Any type but HTML, markdown and plain text is read exactly, as code.
// Calls may run at once, and the same bytes always give the same document.
func Extract(ctx context.Context, src Source) (Document, error) {
	return ExtractView(ctx, src, View{})
}

// ExtractView is Extract for another part of the page.
func ExtractView(ctx context.Context, src Source, v View) (Document, error) {
	return read(ctx, src, v, defaultEngine())
}

// With is Extract with another engine.
func With(ctx context.Context, src Source, engine Engine) (Document, error) {
	return read(ctx, src, View{}, engine)
}

func read(ctx context.Context, src Source, v View, engine Engine) (doc Document, err error) {
	kind := MediaType(src.ContentType)
	text, misfit := parse.Decode(src.Body, src.ContentType, isMarkup(kind) || strings.HasSuffix(kind, "xml"))
	if isMarkup(kind) {
		doc, err = fromHTML(ctx, text, src, v, engine)
	} else {
		doc, err = fromText(ctx, text, src, v)
	}
	if ctx.Err() != nil {
		return Document{}, ctx.Err()
	} else if err != nil {
		return Document{}, err
	}
	doc.Partial, doc.Garbled = doc.Partial || doc.body.Partial || src.Cut, misfit || isGarbled(doc.body.Text())
	return doc, nil
}

func fromHTML(ctx context.Context, text []byte, src Source, v View, engine Engine) (Document, error) {
	page, err := readTree(ctx, text, MediaType(src.ContentType) == "application/xhtml+xml")
	if err != nil {
		return Document{}, err
	}
	info := meta.Read(page, src.Asked)
	p := htmlPage{Page: page, info: info, signs: readWallSigns(page, info), links: markdown.NewLinks(src.Asked, src.Served, page.Base, page.Canonical)}
	doc := Document{title: info.Title, site: info.Site, date: info.Date, Partial: page.Partial}
	if v != (View{}) {
		if doc.body, err = p.gather(ctx, page.Body, v.needsAnchors()); err != nil {
			return Document{}, err
		}
		if taken, err := doc.take(ctx, v); taken || err != nil {
			return doc, err
		}
	}
	selection := engine.Select(ctx, page.Body, info)
	switch {
	case selection.Pictures:
		doc.about = picturesNote()
	case selection.LeftOut:
		doc.about = leftOutNote()
	}
	if doc.body, err = p.gather(ctx, selection.Root, false); err != nil {
		return Document{}, err
	}
	doc.blocks = doc.body.Blocks
	return doc, nil
}

// htmlPage is a normalised tree, and what was read off it before selection.
type htmlPage struct {
	*parse.Page
	info  meta.Info
	signs wallSigns
	links markdown.Links
}

// maxJudged is the most markdown that can be a wall or a stub.
const maxJudged = 20 * maxWallWeight

// gather returns the text under root or, if that is no content, the text that the page states for machines.
func (p htmlPage) gather(ctx context.Context, root *html.Node, withAnchors bool) (*markdown.Body, error) {
	body, err := markdown.Gather(ctx, root, p.links, withAnchors)
	if err != nil {
		return nil, err
	}
	if len(body.Text()) > maxJudged || dom.Weight(body.Text()) > 2*maxWallWeight {
		return body, nil
	}
	written, short := body.Fit(body.Blocks, markdown.Size{Units: maxJudged, Bytes: maxJudged})
	refresh := meta.Refresh(p.Page)
	stub := short && isStub(written)
	empty := short && p.signs.isWall(p.info.Title, written) || refresh != "" && stub
	if empty || stub && len(p.info.ArticleBody) > 3*len(written) {
		if body, err = p.gatherArticleBody(ctx); err != nil {
			return nil, err
		}
		empty = len(body.Blocks) == 0
	}
	switch {
	case empty && refresh != "":
		return nil, &RefreshError{Target: refresh}
	case empty:
		return nil, ErrNoContent
	}
	return body, nil
}

// gatherArticleBody reads the text that JSON-LD carries, which is plain or, against its rules, HTML.
func (p htmlPage) gatherArticleBody(ctx context.Context) (*markdown.Body, error) {
	text := p.info.ArticleBody
	if !strings.Contains(text, "</") {
		text = "<p>" + strings.ReplaceAll(strings.ReplaceAll(text, "<", "&lt;"), "\n", "<p>")
	}
	page, err := readTree(ctx, []byte(text), false)
	if err != nil {
		return nil, err
	}
	return markdown.Gather(ctx, page.Body, p.links, false)
}

func readTree(ctx context.Context, text []byte, xml bool) (*parse.Page, error) {
	page, err := parse.HTML(ctx, text, xml)
	if err != nil {
		return nil, err
	}
	return page, normalise.Apply(ctx, page)
}

// isGarbled reports whether replacement characters are more than a stray fault in the page's own text.
func isGarbled(text string) bool {
	lost := strings.Count(strings.TrimSuffix(text, "\ufffd"), "\ufffd") // a cut body may end within a character
	if lost == 0 || lost == 1 && len(text) > 2000 {
		return false
	}
	beyondASCII := 0
	for _, r := range text {
		if r > 0x7F {
			beyondASCII++
		}
	}
	return lost*10 >= beyondASCII
}
