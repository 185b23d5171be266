package parse

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"
	"unsafe"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// Page is a parsed page, with what was lifted out of its head, scripts and styles.
type Page struct {
	Root, Body *html.Node
	Title      string
	// Base, Canonical and Next are the addresses in the base element and in link elements, as written.
	Base, Canonical, Next string
	Markdown              string // the address at which a link element offers the page as markdown
	Meta                  []Meta
	Styles                []Style
	LinkedData            [][]byte // JSON-LD
	LinksStylesheet       bool     // some styles are in files that are not read
	Scripts               []string // the address or the code of each script, and the address of each inline frame
	Data                  []string // the JSON in attributes and text areas
	Streamed              bool     // React left placeholders for segments that come later
	Partial               bool     // the budget ran out before the input did

	src []byte
}

// Meta is a meta element: its name in lower case, and its content with entities still encoded.
type Meta struct{ Name, Content string }

// Style is the content of a style element, unless that is in an inert template.
type Style struct {
	CSS, Media string
	// Element is where it stood, emptied. The document of a srcdoc frame is the shadow root of that frame.
	Element *html.Node
}

const usualBytesPerElement = 200

// HTML parses UTF-8 markup; in xml, "<div/>" is a whole element. The page refers to src, which must
// not change afterwards. The only error is that of ctx.
func HTML(ctx context.Context, src []byte, xml bool) (*Page, error) {
	page := &Page{src: src}
	t := trimmer{page: page, out: make([]byte, 0, len(src)/2)}
	t.tags.entries = make([]tagEntry, 0, len(src)/usualBytesPerElement)
	t.src = view(src)
	t.xml = xml
	t.run()
	root, err := t.buildTree(ctx)
	if err != nil {
		return nil, err
	}
	page.Root = root
	t.tags.restore(page)
	for _, chunk := range t.tags.chunks {
		page.noteData(chunk)
	}
	page.Body = dom.Find(root, dom.Is(atom.Body))
	page.Body.Attr = t.bodyAttrs
	page.Body.Parent.Attr = t.htmlAttrs
	isPastBudget := func(s Style) bool { return s.Element == nil }
	page.Styles = slices.DeleteFunc(page.Styles, isPastBudget)
	return page, nil
}

// buildTree parses the skeleton, after taming it if the parser would be slow on it or refuses it.
func (t *trimmer) buildTree(ctx context.Context) (*html.Node, error) {
	if !t.risk.isHigh() {
		// The parser gives no tree at all past 512 open elements, which sloppy real pages reach.
		root, err := html.Parse(cancellable{ctx, bytes.NewReader(t.out)})
		if err == nil || ctx.Err() != nil {
			return root, ctx.Err()
		}
	}
	tamed, whole := tame(view(t.out), &t.tags, t.risk)
	t.out = nil // so that its memory is free for the tree
	if !whole {
		t.page.Partial = true
	}
	root, err := html.Parse(cancellable{ctx, bytes.NewReader(tamed)})
	return root, cmp.Or(ctx.Err(), err)
}

// view spares copies of the whole page. That is worth 1.5% of a usual call, and megabytes on the largest pages.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// cancellable ends the parser's input, which it reads a few kilobytes at a time, when ctx is done.
type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}
