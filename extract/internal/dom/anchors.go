package dom

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Drop removes n, but leaves an empty span for each place in it that a URL's fragment can name.
func Drop(n *html.Node) {
	if n.Parent == nil {
		return
	}
	LeaveAnchors(n, n)
	Remove(n)
}

// LeaveAnchors puts an empty span ahead of before for each id and anchor name in root, which is
// about to go, and takes all attributes off its elements.
func LeaveAnchors(root, before *html.Node) {
	for n := root; n != nil; n = Next(n, root) {
		for _, a := range n.Attr {
			if isAnchor(n, a) {
				anchor := New(atom.Span)
				anchor.Attr = []html.Attribute{{Key: "id", Val: a.Val}, {Key: string(leftAnchor)}}
				before.Parent.InsertBefore(anchor, before)
			}
		}
		n.Attr = nil // a pass may yet come to an element inside root
	}
}

// isAnchor reports whether a fragment can name n by this attribute.
func isAnchor(n *html.Node, a html.Attribute) bool {
	isLinkName := a.Key == "name" && n.DataAtom == atom.A
	return a.Val != "" && (a.Key == "id" || isLinkName)
}

// leftAnchor marks the spans that LeaveAnchors makes, so that Following and Preceding can look past them.
const leftAnchor Mark = "is left anchor"
