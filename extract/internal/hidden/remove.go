package hidden

import (
	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// RemoveFromFormulas drops what is hidden within formulas, which are read before Remove is called.
func (s *Set) RemoveFromFormulas() {
	for _, h := range s.inFormulas {
		h.detach()
		s.gone = append(s.gone, h)
	}
}

// Remove drops what a reader would not see, but for what is only waiting to be shown.
func (s *Set) Remove() {
	s.preferSpokenFigures()
	s.preferWholeTexts()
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
		gone[i].detach()
	}
	s.restorePage(gone)
	s.gone = append(s.gone, gone...)
}

// detach takes the node out of the tree, and leaves something to mark its place.
func (h *hiddenNode) detach() {
	h.place = h.newPlace()
	dom.Replace(h.node, h.place)
}

func (h *hiddenNode) newPlace() *html.Node {
	takesUpAColumn := dom.IsCell(h.node) && h.how != style.SwitchedOff
	if takesUpAColumn {
		cell := dom.New(h.node.DataAtom)
		cell.Attr = h.node.Attr
		return cell
	}
	return dom.NewText("")
}
