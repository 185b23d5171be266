package hidden

import (
	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// StandIn returns the node that takes the place of a hidden one, or nil if none does.
type StandIn func(hidden *html.Node) *html.Node

// RemoveFromFormulas drops what is hidden within formulas, which are read before Remove is called.
func (s *Set) RemoveFromFormulas() {
	for _, h := range s.inFormulas {
		h.detach(nil)
		s.gone = append(s.gone, h)
	}
}

// Remove drops what a reader would not see, but for what is only waiting to be shown. standIn may be nil.
func (s *Set) Remove(standIn StandIn) {
	s.preferSpokenFigures()
	// All are judged before any goes, since each is judged by its neighbours.
	var gone []hiddenNode
	for _, h := range s.hidden {
		switch {
		case h.node.Parent == nil:
		case s.isWaiting(h):
			s.Keep(h.node)
		default:
			gone = append(gone, h)
		}
	}
	for i := range gone {
		gone[i].detach(standIn)
	}
	s.restorePage(gone)
	s.gone = append(s.gone, gone...)
}

// detach takes the node out of the tree, and leaves something to mark its place.
func (h *hiddenNode) detach(standIn StandIn) {
	h.place = h.newPlace(standIn)
	dom.Replace(h.node, h.place)
}

func (h *hiddenNode) newPlace(standIn StandIn) *html.Node {
	takesUpAColumn := dom.IsCell(h.node) && h.how != style.SwitchedOff
	if takesUpAColumn {
		cell := dom.New(h.node.DataAtom)
		cell.Attr = h.node.Attr
		return cell
	}
	if standIn != nil {
		if place := standIn(h.node); place != nil {
			return place
		}
	}
	return dom.NewText("")
}
