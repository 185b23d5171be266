package normalise

import (
	"cmp"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// linkCardHeadline handles a link that wraps blocks, which markdown cannot write: the link moves to
// the headline. The wrapper is marked, so that selection still knows it for a card.
func linkCardHeadline(card *html.Node) {
	href := dom.Attr(card, "href")
	if dom.Has(card, "name") {
		dom.SetAttr(card, "id", cmp.Or(dom.Attr(card, "id"), dom.Attr(card, "name")))
	}
	dom.Rename(card, atom.Div)
	if href == "" {
		if dom.IsList(card.Parent) && dom.Find(card, dom.Is(atom.Li)) != nil { // an anchor that was left open around the items
			dom.MoveChildren(card, card.Parent, card)
			dom.Drop(card)
		}
		return
	}
	dom.SetMark(card, dom.Card)
	headline := dom.Find(card, func(n *html.Node) bool { return dom.IsHeading(n) && hasText(n) })
	if headline == nil {
		headline = dom.Find(card, func(n *html.Node) bool { return dom.Hints(n)&dom.Title != 0 && hasText(n) })
	}
	if headline == nil {
		headline = card
	}
	for text := headline; text != nil; text = dom.Next(text, headline) {
		if text.Type == html.TextNode && !dom.Blank(text.Data) {
			wrapRun(text, card, href)
			return
		}
	}
}

// wrapRun links the whole run of inline content that text belongs to.
func wrapRun(text, card *html.Node, href string) {
	inline := func(n *html.Node) bool { return n != nil && !dom.IsBlock(n) && dom.Find(n, dom.IsBlock) == nil }
	first := text
	for first.Parent != card && inline(first.Parent) {
		first = first.Parent
	}
	link := dom.New(atom.A)
	link.Attr = []html.Attribute{{Key: "href", Val: href}}
	first.Parent.InsertBefore(link, first)
	for n := first; inline(n); n = link.NextSibling {
		dom.Remove(n)
		link.AppendChild(n)
	}
}
