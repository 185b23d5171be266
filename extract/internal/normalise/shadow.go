package normalise

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// composeShadow puts a shadow root in the place of its host's children, and each of those in the
// slot that takes it. As in a browser, one that no slot takes is not shown. Inner roots come first.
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
