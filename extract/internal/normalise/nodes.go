package normalise

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxWrappers is how many elements may lie around a tab bar, its panels, a table or a code block.
const maxWrappers = 3

// onlyText returns the text node that is all that n holds, or nil.
func onlyText(n *html.Node) *html.Node {
	if only := n.FirstChild; only != nil && only == n.LastChild && only.Type == html.TextNode {
		return only
	}
	return nil
}

// firstElement returns the element with which n begins, or nil if it begins with text.
func firstElement(n *html.Node) *html.Node {
	first := n.FirstChild
	for first != nil && first.Type == html.TextNode && dom.Blank(first.Data) {
		first = first.NextSibling
	}
	if first == nil || first.Type != html.ElementNode {
		return nil
	}
	return first
}

// holds reports whether there is an element with one of the tags under n.
func holds(n *html.Node, tags ...atom.Atom) bool { return dom.Find(n, dom.Is(tags...)) != nil }

// hasText reports whether there is any text under n.
func hasText(n *html.Node) bool {
	if firstText(n) != "" {
		return true
	}
	label, short := dom.Label(n)
	return label != "" || !short
}

func hasPreceding(n *html.Node) bool { return dom.Preceding(n) != nil }
func hasFollowing(n *html.Node) bool { return dom.Following(n) != nil }

// showText makes text the content of n, which becomes a span and keeps its names.
func showText(n *html.Node, text string) {
	dom.Rename(n, atom.Span)
	dom.SetText(n, dom.Visible(text))
}

// surround puts a text at each end of the content of n.
func surround(n *html.Node, before, after string) {
	n.InsertBefore(dom.NewText(before), n.FirstChild)
	n.AppendChild(dom.NewText(after))
}

// lastElement returns the last element that n holds, or nil.
func lastElement(n *html.Node) *html.Node {
	last := n.LastChild
	for last != nil && last.Type != html.ElementNode {
		last = last.PrevSibling
	}
	return last
}

// innermost returns n without the wrappers that hold nothing else.
func innermost(n *html.Node) *html.Node {
	for range maxWrappers {
		inner := firstElement(n)
		if inner == nil || hasFollowing(inner) {
			break
		}
		n = inner
	}
	return n
}

func removeChildren(n *html.Node) {
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
}
