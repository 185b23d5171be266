package normalise

import (
	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// elementsByID finds elements under root. It walks the tree when first asked, which most pages never do.
type elementsByID struct {
	root     *html.Node
	elements map[string]*html.Node
}

// get returns the first element with the id, or nil.
func (e *elementsByID) get(id string) *html.Node {
	if e.elements == nil {
		e.elements = map[string]*html.Node{}
		dom.Walk(e.root, e.add)
	}
	return e.elements[id]
}

func (e *elementsByID) add(n *html.Node) (enter bool) {
	if id := dom.Attr(n, "id"); id != "" && e.elements[id] == nil {
		e.elements[id] = n
	}
	return true
}
