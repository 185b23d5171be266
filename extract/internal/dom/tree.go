package dom

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Attr returns the value of an attribute, or "".
func Attr(n *html.Node, key string) string {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val
		}
	}
	return ""
}

// Has reports whether n carries the attribute, even an empty one.
func Has(n *html.Node, key string) bool {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return true
		}
	}
	return false
}

// HasClass reports whether n has one of the classes.
func HasClass(n *html.Node, names ...string) bool {
	for class := range strings.FieldsSeq(Attr(n, "class")) {
		for _, name := range names {
			if class == name {
				return true
			}
		}
	}
	return false
}

// Next returns the node after n in document order, or nil at the end of root.
func Next(n, root *html.Node) *html.Node {
	if n.FirstChild != nil {
		return n.FirstChild
	}
	return After(n, root)
}

// After is Next without entering n.
func After(n, root *html.Node) *html.Node {
	for ; n != root && n != nil; n = n.Parent {
		if n.NextSibling != nil {
			return n.NextSibling
		}
	}
	return nil
}

// Walk visits the descendants of root in document order, and enters those for which visit
// returns true. visit may remove the node if it returns false.
func Walk(root *html.Node, visit func(*html.Node) bool) {
	for n := root.FirstChild; n != nil; {
		parent, sibling := n.Parent, n.NextSibling // read first, since visit may remove n
		enter := visit(n)
		switch {
		case enter && n.FirstChild != nil:
			n = n.FirstChild
		case sibling != nil:
			n = sibling
		default:
			n = After(parent, root)
		}
	}
}

// Find returns the first element under root that matches. It is for a pass that asks about element
// after element, as it allocates nothing; the parser keeps a large page shallow enough for that.
func Find(root *html.Node, match func(*html.Node) bool) *html.Node {
	for n := root.FirstChild; n != nil; n = Next(n, root) {
		if n.Type == html.ElementNode && match(n) {
			return n
		}
	}
	return nil
}

// Is returns a matcher for elements with one of the tags.
func Is(tags ...atom.Atom) func(*html.Node) bool {
	return func(n *html.Node) bool {
		for _, tag := range tags {
			if n.DataAtom == tag {
				return true
			}
		}
		return false
	}
}

// Closest returns the nearest of n and its first few ancestors that matches.
func Closest(n *html.Node, levels int, match func(*html.Node) bool) *html.Node {
	for ; n != nil && levels >= 0; levels-- {
		if n.Type == html.ElementNode && match(n) {
			return n
		}
		n = n.Parent
	}
	return nil
}

// Inside reports whether n is root or lies within it.
func Inside(n, root *html.Node) bool {
	for n != nil && n != root {
		n = n.Parent
	}
	return n != nil
}

// Elements returns the child elements of n.
func Elements(n *html.Node) []*html.Node {
	var found []*html.Node
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if c.Type == html.ElementNode {
			found = append(found, c)
		}
	}
	return found
}

// Following returns the next sibling that is more than white space.
func Following(n *html.Node) *html.Node {
	for n = n.NextSibling; n != nil && isFiller(n); {
		n = n.NextSibling
	}
	return n
}

// Preceding returns the previous sibling that is more than white space.
func Preceding(n *html.Node) *html.Node {
	for n = n.PrevSibling; n != nil && isFiller(n); {
		n = n.PrevSibling
	}
	return n
}

// isFiller reports whether n is white space, a comment or an anchor that Drop left.
func isFiller(n *html.Node) bool {
	if n.Type == html.ElementNode {
		return n.FirstChild == nil && Marked(n, leftAnchor)
	}
	return n.Type != html.TextNode || Blank(n.Data)
}

// NewText makes a text node.
func NewText(text string) *html.Node {
	return &html.Node{Type: html.TextNode, Data: text}
}

// New makes an element that holds the given parentless nodes.
func New(tag atom.Atom, children ...*html.Node) *html.Node {
	n := &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String()}
	for _, c := range children {
		n.AppendChild(c)
	}
	return n
}

// Rename changes an element's tag.
func Rename(n *html.Node, tag atom.Atom) {
	n.DataAtom = tag
	n.Data = tag.String()
	n.Namespace = ""
}

// Remove detaches n, if it has a parent.
func Remove(n *html.Node) {
	if n.Parent != nil {
		n.Parent.RemoveChild(n)
	}
}

// Replace puts the parentless node with in the place of n.
func Replace(n, with *html.Node) {
	if n.Parent != nil {
		n.Parent.InsertBefore(with, n)
		Remove(n)
	}
}

// MoveChildren moves the children of from into to, ahead of before (at the end if that is nil).
func MoveChildren(from, to, before *html.Node) {
	for c := from.FirstChild; c != nil; c = from.FirstChild {
		from.RemoveChild(c)
		to.InsertBefore(c, before)
	}
}

// SetText makes text the only content of n.
func SetText(n *html.Node, text string) {
	only := n.FirstChild // used again, if it is text
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
	if only == nil || only.Type != html.TextNode {
		only = NewText("")
	}
	only.Data = text
	n.AppendChild(only)
}
