package normalise

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// composeShadows composes inner roots first, since an outer one moves them.
func composeShadows(roots []*html.Node) {
	for _, root := range slices.Backward(roots) {
		composeShadow(root)
	}
}

// composeShadow puts a shadow root in the place of its host's children, and each of those in the
// slot that takes it. As in a browser, one that no slot takes is not shown.
func composeShadow(root *html.Node) {
	host := root.Parent
	if host == nil {
		return
	}
	dom.Remove(root)
	slots := map[string]*html.Node{}
	for n := range root.Descendants() {
		if n.DataAtom != atom.Slot {
			continue
		}
		dom.Rename(n, atom.Span) // so that an outer root does not take it for its own
		if name := dom.Attr(n, "name"); slots[name] == nil {
			slots[name] = n
		}
	}
	filled := map[*html.Node]bool{}
	for n := host.FirstChild; n != nil; n = host.FirstChild {
		host.RemoveChild(n)
		slot := slots[dom.Attr(n, "slot")]
		// Indentation does not push out what the slot shows by default.
		if slot == nil || !filled[slot] && n.Type == html.TextNode && dom.Blank(n.Data) {
			continue
		}
		if !filled[slot] {
			dom.SetText(slot, "")
			filled[slot] = true
		}
		slot.AppendChild(n)
	}
	dom.MoveChildren(root, host, nil)
}
