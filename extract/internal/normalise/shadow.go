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
	slots := takeSlots(root)
	filled := map[*html.Node]bool{}
	for n := host.FirstChild; n != nil; n = host.FirstChild {
		host.RemoveChild(n)
		slot := slots[dom.Attr(n, "slot")]
		// Indentation does not push out what the slot shows by default.
		isIndentation := n.Type == html.TextNode && dom.Blank(n.Data)
		if slot == nil || isIndentation && !filled[slot] {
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

// takeSlots returns the first slot of each name. All become spans, so that an outer root takes none for its own.
func takeSlots(root *html.Node) map[string]*html.Node {
	slots := map[string]*html.Node{}
	for n := range root.Descendants() {
		if n.DataAtom != atom.Slot {
			continue
		}
		dom.Rename(n, atom.Span)
		if name := dom.Attr(n, "name"); slots[name] == nil {
			slots[name] = n
		}
	}
	return slots
}
