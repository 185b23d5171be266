package normalise

import (
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
	"webfetch/extract/internal/style"
)

// decorative is aria-hidden: on the screen perhaps, but declared to say nothing.
const decorative = style.Unreadable + 1

// hiddenNode is an element or a text that a reader does not see at first.
type hiddenNode struct {
	node  *html.Node
	how   style.Hiding
	hints dom.Hint
	owner *html.Node // of a text
	place *html.Node // the empty text that stands where it was, while it is out of the tree
}

// visibility is what the survey knows of the page's styles, and of what they hide.
type visibility struct {
	looks                    map[*html.Node]style.Look
	hidden, hiddenInFormulas []hiddenNode
	gone                     []hiddenNode        // what was taken out of the tree, though some may be back
	shown                    map[*html.Node]bool // hidden for now, but known to be content
	repeated                 map[*html.Node]bool // on the screen, but read from a copy
	controlled               map[string]bool     // ids that some control opens
	panels                   map[string]int      // how many hidden panels after a label have each class
	gaps                     []*html.Node        // elements that have room after them
}

func newVisibility(page *parse.Page) visibility {
	return visibility{looks: style.Read(page), shown: map[*html.Node]bool{}, repeated: map[*html.Node]bool{}, controlled: map[string]bool{}}
}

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

// concealed reports whether n itself is hidden, by more than aria-hidden.
func (s *survey) concealed(n *html.Node) bool {
	how := hidingOf(n, dom.Hints(n), s.looks[n])
	return how != style.Shown && how != decorative
}

// noteHidden lists n, or the text in it, if that is hidden.
func (s *survey) noteHidden(n *html.Node, hints dom.Hint, look style.Look, inFormula bool) {
	first := len(s.hidden)
	if how := hidingOf(n, hints, look); how != style.Shown {
		s.hidden = append(s.hidden, hiddenNode{node: n, how: how, hints: hints})
	}
	if look.Is(style.Illegible) && !classHasWord(n, "spoiler", "heimu") { // which the pointer uncovers
		for c := n.FirstChild; c != nil; c = c.NextSibling {
			if c.Type == html.TextNode && !dom.Blank(c.Data) {
				s.hidden = append(s.hidden, hiddenNode{node: c, how: style.Unreadable, owner: n})
			}
		}
	}
	// A formula is read before hidden text is removed. Its source, in an annotation, is never shown.
	if inFormula && !strings.HasPrefix(n.Data, "annotation") {
		for _, h := range s.hidden[first:] {
			if h.how != decorative {
				s.hiddenInFormulas = append(s.hiddenInFormulas, h)
			}
		}
	}
}

// removeHiddenInFormulas must come before formulas are read.
func (s *survey) removeHiddenInFormulas() {
	for _, h := range s.hiddenInFormulas {
		s.gone = append(s.gone, h.detach())
	}
}

// removeHidden drops what a reader would not see, but for what is only waiting to be shown.
func (s *survey) removeHidden() {
	s.preferSpokenFigures()
	var gone []hiddenNode
	for _, h := range s.hidden {
		switch {
		case h.node.Parent == nil:
		case s.isWaiting(h):
			s.shown[h.node] = true
		default:
			gone = append(gone, h)
		}
	}
	for i, h := range gone {
		gone[i] = h.detach()
	}
	s.restoreHiddenPage(gone)
	s.gone = append(s.gone, gone...)
}

func (h hiddenNode) detach() hiddenNode {
	if h.place = dom.NewText(""); dom.IsCell(h.node) && h.how != style.SwitchedOff {
		h.place = dom.New(h.node.DataAtom) // it still takes up its column
		h.place.Attr = h.node.Attr
	} else if icon := drawIcon(h); icon != nil {
		h.place = icon
	}
	dom.Replace(h.node, h.place)
	return h
}

// Dropped is text that was removed as hidden.
type Dropped struct {
	Node *html.Node
	Text string
	Rule string // the declaration, class or attribute that hides it
}

// ListHidden is Apply for those who want to know what it drops as hidden.
func ListHidden(ctx context.Context, page *parse.Page) ([]Dropped, error) {
	s, err := apply(ctx, page)
	if err != nil {
		return nil, err
	}
	var dropped []Dropped
	for _, h := range s.gone {
		if text := spacedText(h.node); h.node.Parent == nil && text != "" {
			dropped = append(dropped, Dropped{Node: h.node, Text: text, Rule: s.ruleThatHides(h)})
		}
	}
	return dropped, nil
}

func spacedText(root *html.Node) string {
	var parts []string
	for n := root; n != nil; n = dom.Next(n, root) {
		if n.Type == html.TextNode {
			parts = append(parts, n.Data)
		}
	}
	return dom.Squeeze(strings.Join(parts, " "))
}

func (s *survey) ruleThatHides(h hiddenNode) string {
	look := s.looks[h.node]
	if h.node.Type == html.TextNode {
		return s.looks[h.owner].Cause.String()
	} else if look.Hiding != style.Shown {
		return look.Cause.String()
	}
	if how, class := hidingByClass(h.node, look); how != style.Shown {
		return "the class " + class
	}
	switch {
	case h.node.DataAtom == atom.Noscript:
		return "noscript"
	case dom.Attr(h.node, "aria-hidden") == "true":
		return "aria-hidden"
	}
	return "a copy for screen readers is read instead"
}
