package meta

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// candidates lists the visible elements that may show the title or the date.
type candidates struct {
	headings     []*html.Node
	lesser       int // how many of the headings are not an h1
	dated        []*html.Node
	hasEmptyDate bool // an element is named for the day of publication, for a script to fill
}

// maxListed reaches past the menus of a portal to its article. Each candidate is compared with the stated titles.
const maxListed = 80

func findCandidates(body *html.Node) candidates {
	var c candidates
	dom.Walk(body, func(n *html.Node) bool {
		if n.Type != html.ElementNode {
			return false
		}
		c.consider(n)
		isMenuOrCode := n.DataAtom == atom.Nav || n.DataAtom == atom.Pre
		return !isMenuOrCode || strings.Contains(dom.Attr(n, "class"), "title")
	})
	return c
}

func (c *candidates) consider(n *html.Node) {
	var hints dom.Hint
	if len(n.Attr) > 0 && (n.FirstChild != nil || dom.Has(n, "content")) {
		hints = dom.Hints(n)
	}
	if n.FirstChild == nil && dom.ContainsAny(dom.Attr(n, "id"), "publish", "post-date") {
		c.hasEmptyDate = true
	}
	looksLikeHeading := dom.IsHeading(n) || hints&dom.Title != 0
	switch {
	case n.DataAtom == atom.H1 && len(c.headings) < 2*maxListed:
		c.headings = append(c.headings, n)
	case looksLikeHeading && c.lesser < maxListed:
		c.headings = append(c.headings, n)
		c.lesser++
	}
	looksLikeDate := n.DataAtom == atom.Time || hints&dom.Date != 0
	if looksLikeDate && len(c.dated) < maxListed {
		c.dated = append(c.dated, n)
	}
}
