package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// isWaiting reports whether a reader can bring the element up: a tab, an accordion, a "read more".
func (s *survey) isWaiting(h hiddenNode) bool {
	n := h.node
	switch {
	case s.shown[n]:
		return true
	case h.how == unreadable || h.hints&dom.Navigation != 0 || h.hints&dom.Overlay != 0 || n.DataAtom == atom.Noscript:
		return false
	case h.how == decorative && (hasSpokenTwin(n) || dom.IsHeading(n) || dom.Find(n, dom.IsHeading) != nil && n.DataAtom == atom.A):
		return true
	case h.how == faded && h.hints&dom.Animated != 0, dom.Attr(n, "role") == "region" && dom.Has(n, "aria-labelledby"):
		return true
	case dom.Attr(n, "hidden") == "until-found" || s.controlled[dom.Attr(n, "id")] && dom.Attr(n, "id") != "":
		return true
	case dom.Attr(n, "role") == "tabpanel" || dom.IsBlock(n) && (dom.Has(n, "data-state") || dom.Has(n, "x-show")):
		return true
	}
	// Otherwise a name is not enough: there must be other panels, or something that could open this one.
	named := h.hints&(dom.Tab|dom.Foldable) != 0
	if !dom.IsBlock(n) {
		return named && h.how == switchedOff && (s.isControl(dom.Following(n)) || s.isControl(dom.Following(n.Parent)) || s.isControl(dom.Preceding(n)))
	}
	before := dom.Preceding(n)
	inSet := dom.Closest(n.Parent, 1, dom.Hinted(dom.Tab|dom.Foldable)) != nil
	if named {
		return inSet || s.isControl(before) || s.isControl(dom.Following(n)) || isSameKind(n, before) || isSameKind(n, dom.Following(n))
	}
	return s.isControl(before) && (inSet && (before.DataAtom != atom.Div || n.DataAtom == atom.Div) ||
		n.DataAtom != atom.P && dom.Hints(before)&dom.Foldable != 0)
}

// isControl reports whether n is a short label that a reader could click, rather than prose.
func (s *survey) isControl(n *html.Node) bool {
	if n == nil || n.Type != html.ElementNode || s.concealed(n) || n.DataAtom == atom.P && !dom.Has(n, "class") && dom.Find(n, dom.Is(atom.A, atom.Button)) == nil {
		return false
	}
	label, short := dom.Label(n)
	return short && label != "" && dom.Weight(label) < 160
}

func isSameKind(n, other *html.Node) bool {
	first := func(n *html.Node) string {
		class, _, _ := strings.Cut(dom.Attr(n, "class"), " ")
		return class
	}
	return other != nil && other.Data == n.Data && first(n) != "" && first(other) == first(n)
}

// hasSpokenTwin recognises text written twice: once for the eye and once, beside it, for screen readers.
func hasSpokenTwin(n *html.Node) bool {
	for _, twin := range [...]*html.Node{dom.Preceding(n), dom.Following(n)} {
		if twin != nil && concealmentByClass(dom.Attr(twin, "class"), look{}) == unreadable {
			return true
		}
	}
	return false
}
