package normalise

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// linkCardHeadline handles a link that wraps blocks, which markdown cannot write: the link moves to
// the headline. The wrapper is marked, so that selection still knows it for a card.
func linkCardHeadline(card *html.Node) {
	href := dom.Attr(card, "href")
	keepAnchorName(card)
	dom.Rename(card, atom.Div)
	if href == "" {
		wasLeftOpenAroundItems := dom.IsList(card.Parent) && holds(card, atom.Li)
		if wasLeftOpenAroundItems {
			dom.MoveChildren(card, card.Parent, card)
			dom.Drop(card)
		}
		return
	}
	dom.SetMark(card, dom.Card)
	linkFirstRun(headlineOf(card), card, href)
}

// linkFirstRun links the first line of a headline, which is card or lies in it.
func linkFirstRun(headline, card *html.Node, href string) {
	for text := headline; text != nil; text = dom.Next(text, headline) {
		if dom.IsText(text) {
			wrapRun(text, card, href)
			return
		}
	}
}

// headlineOf returns the card's heading, else what is named as its title, else the card.
func headlineOf(card *html.Node) *html.Node {
	for _, isHeadline := range [...]func(*html.Node) bool{dom.IsHeading, dom.Hinted(dom.Title)} {
		if found := dom.Find(card, func(n *html.Node) bool { return isHeadline(n) && hasText(n) }); found != nil {
			return found
		}
	}
	return card
}

// wrapRun links the whole run of inline content that text belongs to.
func wrapRun(text, card *html.Node, href string) {
	isInRun := func(n *html.Node) bool { return isInline(n) && dom.Find(n, dom.IsBlock) == nil }
	first := text
	for first.Parent != card && isInRun(first.Parent) {
		first = first.Parent
	}
	link := dom.New(atom.A)
	link.Attr = []html.Attribute{{Key: "href", Val: href}}
	first.Parent.InsertBefore(link, first)
	for n := first; isInRun(n); n = link.NextSibling {
		dom.Remove(n)
		link.AppendChild(n)
	}
}
