// Package parse turns the bytes of a page into a tree, within a budget of time and memory.
package parse

import (
	"bytes"
	"context"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// Page is a parsed page, with what was lifted out of its head, scripts and styles.
type Page struct {
	Root, Body      *html.Node
	Title           string
	Base, Canonical string
	Meta            []Meta
	Styles          []Style
	LinkedData      [][]byte // JSON-LD
	LinksStylesheet bool     // some styles are in files that are not read
	Scripted        bool
	Streamed        bool // React left placeholders for segments that come later
	Partial         bool // the budget ran out before the input did

	xml bool
}

// Meta is a meta element: its name in lower case, and its content with entities still encoded.
type Meta struct{ Name, Content string }

// Style is the content of a style element.
type Style struct{ CSS, Media string }

// TeXScript is the attribute, "inline" or "display", of the span that stands for a math/tex script.
const TeXScript = "data-tex-script"

// Noscript is the element that stands for noscript, in which some forums serve all their posts. The
// parser would make its content raw text, or else let it spill out of the head and swallow what
// follows an unclosed tag. An applet is parsed, and keeps what is inside it to itself.
const Noscript = atom.Applet

// MaxIconLabel is the longest label, in bytes, that is read off an icon in a table cell.
const MaxIconLabel = 16

// HTML parses UTF-8 markup. In xml, "<script/>" is a whole element.
// The memory budget is measured on the process, so only one call should run at a time.
func HTML(ctx context.Context, src []byte, xml bool) *Page {
	page := &Page{xml: xml}
	rest := trim(src, page)
	spent := newBudget(ctx)
	for {
		root, used := parsePrefix(rest, spent)
		page.attach(root)
		rest = rest[used:]
		if page.Partial = len(rest) > 0; !page.Partial || used == 0 || spent.exhausted() {
			break
		}
	}
	page.Partial = cutAtClonedAttributes(page.Body, len(src)) || page.Partial
	return page
}

// parsePrefix parses as much of src as it can. The parser gives no tree at all past 512 open
// elements, which sloppy real pages reach; the part before that point is then parsed again alone.
func parsePrefix(src []byte, spent *budget) (root *html.Node, used int) {
	for {
		in := &meteredReader{src: src, budget: spent}
		root, err := html.Parse(in)
		if err == nil {
			return root, in.at
		}
		src = src[:max(0, bytes.LastIndexByte(src[:min(in.lastStart+1, len(src)-1)], '<'))]
	}
}

// attach makes root the tree, or appends its body to the tree that there is.
func (p *Page) attach(root *html.Node) {
	var body *html.Node
	dom.Walk(root, func(n *html.Node) bool {
		if n.DataAtom == atom.Body {
			body = n
		}
		return n.DataAtom == atom.Html
	})
	if body == nil { // a frameset
		body = dom.New(atom.Body)
		root.AppendChild(body)
	}
	if p.Root == nil {
		p.Root, p.Body = root, body
	} else {
		dom.MoveChildren(body, p.Body, nil)
	}
}
