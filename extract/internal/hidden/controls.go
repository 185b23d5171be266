package hidden

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// isControl reports whether n, which may be nil, is a short label that a reader could click, rather than prose.
func (s *Set) isControl(n *html.Node) bool {
	const maxWeight = 160 // a long question
	if n == nil || n.Type != html.ElementNode {
		return false
	}
	if s.Conceals(n) || isPlainParagraph(n) {
		return false
	}
	label, _ := dom.Label(n)
	return label != "" && dom.Weight(label) < maxWeight
}

func isPlainParagraph(n *html.Node) bool {
	return n.DataAtom == atom.P && !dom.Has(n, "class") && dom.Find(n, dom.Is(atom.A, atom.Button)) == nil
}

func (s *Set) isBesideControl(n *html.Node) bool {
	return s.isControl(dom.Preceding(n)) || s.isControl(dom.Following(n))
}

// labelOf returns the control that stands before a panel, or before the wrappers that hold nothing else.
func (s *Set) labelOf(panel *html.Node) *html.Node {
	const maxWrappers = 2
	for range maxWrappers {
		if !fillsADiv(panel) {
			break
		}
		panel = panel.Parent
	}
	if before := dom.Preceding(panel); s.isControl(before) {
		return before
	}
	return nil
}

func fillsADiv(n *html.Node) bool {
	return n.Parent != nil && n.Parent.DataAtom == atom.Div && dom.IsOnlyChild(n)
}

// linksTo reports whether label is, or holds, a link to the panel.
func linksTo(label, panel *html.Node) bool {
	id := dom.Attr(panel, "id")
	isLink := func(n *html.Node) bool { return dom.TargetID(n) == id }
	return id != "" && (isLink(label) || dom.Find(label, isLink) != nil)
}

// isButton reports whether n is, or holds, something that is there to be clicked and goes to no other page.
func isButton(n *html.Node) bool { return isClickable(n) || dom.Find(n, isClickable) != nil }

func isClickable(n *html.Node) bool {
	if n.DataAtom == atom.Button || dom.Attr(n, "role") == "button" {
		return true
	}
	if dom.Has(n, "aria-expanded") || dom.Has(n, "onclick") {
		return true
	}
	href := dom.Attr(n, "href")
	return n.DataAtom == atom.A && (href == "#" || strings.HasPrefix(href, "javascript:"))
}
