package hidden

import (
	"iter"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
	"webfetch/extract/internal/style"
	"webfetch/extract/internal/work"
)

// decorative is aria-hidden: on the screen perhaps, but declared to say nothing.
const decorative = style.Unreadable + 1

// Set is what one page hides.
type Set struct {
	page   *parse.Page
	budget *work.Budget
	looks  map[*html.Node]style.Look

	hidden     []hiddenNode
	inFormulas []hiddenNode
	gone       []hiddenNode        // what was taken out of the tree, though some may be back
	kept       map[*html.Node]bool // hidden for now, but known to be content
	repeated   map[*html.Node]bool // on the screen, but read from a copy
	controlled map[string]bool     // ids that some control opens
	veils      map[*html.Node]bool // whether each element with parts that show through only waits for a script
	holdsModal map[*html.Node]bool // the ancestors of open dialogs
	tabParts   int                 // how many elements have the role of a tab, a list of tabs or a panel
	panels     map[string]int      // how many hidden panels after a label have each class
}

// hiddenNode is an element or a text that a reader does not see at first.
type hiddenNode struct {
	node  *html.Node
	how   style.Hiding
	hints dom.Hint
	owner *html.Node // of a text
	place *html.Node // what stands where it was, while it is out of the tree
}

// NewSet reads the styles of a page, whose tree must still be as a browser would have built it.
func NewSet(page *parse.Page, budget *work.Budget) *Set {
	return &Set{
		page:       page,
		budget:     budget,
		looks:      style.Read(page),
		kept:       map[*html.Node]bool{},
		repeated:   map[*html.Node]bool{},
		veils:      map[*html.Node]bool{},
		holdsModal: map[*html.Node]bool{},
		controlled: map[string]bool{},
	}
}

// Note lists an element, or the text in it, if that is hidden, and returns its look.
// It is called once for each element, in document order.
func (s *Set) Note(n *html.Node, hints dom.Hint, inFormula bool) style.Look {
	s.noteControl(n)
	look := s.looks[n]
	if look.Cause != nil {
		s.unveil(n)
		look = s.looks[n]
	}
	first := len(s.hidden)
	if how := hidingOf(n, hints, look); how != style.Shown {
		s.hidden = append(s.hidden, hiddenNode{node: n, how: how, hints: hints})
	}
	if look.Is(style.Illegible) && !isSpoiler(n) {
		for c := range n.ChildNodes() {
			if dom.IsText(c) {
				s.hidden = append(s.hidden, hiddenNode{node: c, how: style.Unreadable, owner: n})
			}
		}
	}
	// The source of a formula, in an annotation, is never shown but is what we read.
	if inFormula && !strings.HasPrefix(n.Data, "annotation") {
		for _, h := range s.hidden[first:] {
			if h.how != decorative {
				s.inFormulas = append(s.inFormulas, h)
			}
		}
	}
	return look
}

// noteControl records what n says of other elements: which one it opens, or that it is a tab or a dialog.
func (s *Set) noteControl(n *html.Node) {
	if n.DataAtom == atom.Dialog {
		s.noteModal(n)
	}
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "aria-controls", "data-target", "data-bs-target":
			s.controlled[strings.TrimPrefix(a.Val, "#")] = true
		case "role":
			if strings.HasPrefix(a.Val, "tab") && a.Val != "table" {
				s.tabParts++
			}
		case "aria-modal":
			if a.Val == "true" {
				s.noteModal(n)
			}
		}
	}
}

// noteModal records the ancestors of a dialog, if it is open.
func (s *Set) noteModal(dialog *html.Node) {
	if s.hiding(dialog) != style.Shown {
		return
	}
	for n := dialog.Parent; n != nil && !s.holdsModal[n]; n = n.Parent {
		s.holdsModal[n] = true
	}
}

// isSpoiler recognises text that is blacked out until the pointer uncovers it.
func isSpoiler(n *html.Node) bool { return dom.ClassHasWord(n, "spoiler", "heimu") }

// hidingOf says how n itself is hidden: by its style, by a class whose style we lack, or by what it is.
func hidingOf(n *html.Node, hints dom.Hint, look style.Look) style.Hiding {
	if look.Hiding != style.Shown {
		return look.Hiding
	}
	if hints&dom.Hiding != 0 {
		if how, _ := hidingByClass(n, look); how != style.Shown {
			return how
		}
	}
	switch {
	case n.DataAtom == atom.Noscript:
		return style.SwitchedOff
	case dom.Attr(n, "aria-hidden") == "true":
		return decorative
	}
	return style.Shown
}

// hiding tries the classes of n whatever they suggest, since that is quicker than working out its hints.
func (s *Set) hiding(n *html.Node) style.Hiding { return hidingOf(n, dom.Hiding, s.looks[n]) }

// Conceals reports whether n itself is kept from the eye. aria-hidden alone does not do that.
func (s *Set) Conceals(n *html.Node) bool {
	how := s.hiding(n)
	return how != style.Shown && how != decorative
}

// IsOnlySpoken reports whether n is kept from the eye, but not from screen readers.
func (s *Set) IsOnlySpoken(n *html.Node) bool { return s.hiding(n) == style.Unreadable }

// SwitchedOff yields the elements that take up no room, which a script or a click may undo.
func (s *Set) SwitchedOff() iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		for _, h := range s.hidden {
			if h.how == style.SwitchedOff && !yield(h.node) {
				return
			}
		}
	}
}

// Keep makes n content, even if it is hidden.
func (s *Set) Keep(n *html.Node) { s.kept[n] = true }

// Keeps reports whether n is known to be content.
func (s *Set) Keeps(n *html.Node) bool { return s.kept[n] }
