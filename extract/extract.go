// Package extract turns the bytes of a page into a Document. It knows nothing of the network.
//
// A page passes each stage once: decode and parse, normalise, read metadata, select, render.
package extract

import (
	"context"
	"errors"
	"strings"

	"golang.org/x/net/html"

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

// Document is what a page says. Title and Site are plain text. Markdown has yet to pass markdown.Disarm,
// which can only judge it once it is cut into pages.
type Document struct {
	Title, Site, Date string
	Markdown          string
	Partial           bool // some of the page was not read
	Garbled           bool // the bytes do not fit the encoding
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
	Select(body *html.Node, info meta.Info) *html.Node
}

func mediaType(contentType string) string {
	return strings.ToLower(strings.TrimSpace(contentType[:strings.IndexAny(contentType+";", ";,")]))
}

func isMarkup(mediaType string) bool {
	return mediaType == "" || mediaType == "text/html" || mediaType == "application/xhtml+xml"
}

// Readable reports whether Extract takes a Content-Type.
func Readable(contentType string) bool {
	kind := mediaType(contentType)
	return isMarkup(kind) || kind == "text/plain" || kind == "text/markdown"
}

// turn lets one extraction run at a time, so that each has the memory and the clock to itself.
var turn = make(chan struct{}, 1)

func takeTurn(ctx context.Context) (release func(), err error) {
	select {
	case turn <- struct{}{}:
		return func() { <-turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Extract reads a page. Concurrent calls take turns.
func Extract(ctx context.Context, src Source) (Document, error) {
	return With(ctx, src, defaultEngine())
}

// With is Extract with another engine.
func With(ctx context.Context, src Source, engine Engine) (Document, error) {
	release, err := takeTurn(ctx)
	if err != nil {
		return Document{}, err
	}
	defer release()

	kind := mediaType(src.ContentType)
	text, misfit := parse.Decode(src.Body, src.ContentType, isMarkup(kind))
	var doc Document
	if isMarkup(kind) {
		doc, err = fromHTML(ctx, text, kind == "application/xhtml+xml", src, engine)
	} else {
		doc, err = fromText(string(text), src, kind == "text/markdown")
	}
	if ctx.Err() != nil {
		return Document{}, ctx.Err()
	}
	doc.Partial, doc.Garbled = doc.Partial || src.Cut, misfit || isGarbled(doc.Markdown)
	return doc, err
}

func fromHTML(ctx context.Context, text []byte, xml bool, src Source, engine Engine) (Document, error) {
	page, err := readTree(ctx, text, xml)
	if err != nil {
		return Document{}, err
	}
	info := meta.Read(page, src.Asked)
	links := markdown.NewLinks(src.Asked, src.Served, page.Base, page.Canonical)
	signs := readWallSigns(page, info)
	body, whole := markdown.Render(engine.Select(page.Body, info), links)

	refresh := meta.Refresh(page)
	empty := signs.isWall(info.Title, body) || refresh != "" && isStub(body)
	if stated := info.ArticleBody; empty && stated != "" || isStub(body) && len(stated) > 3*len(body) {
		body, whole = renderArticleBody(ctx, stated, links)
		empty = body == ""
	}
	switch {
	case empty && refresh != "":
		return Document{}, &RefreshError{Target: refresh}
	case empty:
		return Document{}, ErrNoContent
	}
	return Document{Title: info.Title, Site: info.Site, Date: info.Date, Markdown: body, Partial: page.Partial || !whole}, nil
}

// renderArticleBody reads the text that JSON-LD carries, which is plain or, against its rules, HTML.
func renderArticleBody(ctx context.Context, text string, links markdown.Links) (string, bool) {
	if !strings.Contains(text, "</") {
		text = "<p>" + strings.ReplaceAll(strings.ReplaceAll(text, "<", "&lt;"), "\n", "<p>")
	}
	page, err := readTree(ctx, []byte(text), false)
	if err != nil {
		return "", false
	}
	return markdown.Render(page.Body, links)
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
