package normalise

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// isWaiting reports whether a reader can bring the element up: a tab, an accordion, a "read more".
func (s *survey) isWaiting(h hiddenNode) bool {
	n := h.node
	switch {
	case s.shown[n]:
		return true
	case h.how == style.Unreadable && joinsFigures(n):
		return true
	case h.how == decorative && dom.HasClass(n, "slick-cloned", "swiper-slide-duplicate", "splide__slide--clone"): // so that a slide show can loop
		return false
	case h.how == style.Unreadable || s.repeated[n] || h.hints&dom.Navigation != 0 || n.DataAtom == atom.Noscript || n.FirstChild == nil:
		return false
	case dom.Attr(n, "role") == "region" && dom.Has(n, "aria-labelledby"):
		return true
	case dom.HasClass(n, "w-dropdown-list") && classHasWord(n.Parent, "faq", "accordion"): // Webflow has no other thing that folds
		return true
	case h.hints&dom.Overlay != 0 || n.DataAtom == atom.Dialog:
		return false
	case h.how == decorative && s.isForTheEye(n), h.how == style.Faded && entersByScript(h):
		return true
	case dom.Attr(n, "hidden") == "until-found" || s.controlled[dom.Attr(n, "id")] && dom.Attr(n, "id") != "":
		return true
	case dom.Attr(n, "role") == "tabpanel" || dom.IsBlock(n) && (dom.Has(n, "data-state") || dom.Has(n, "x-show")):
		return true
	}
	if h.how == style.SwitchedOff && s.isTheRest(n) {
		return true
	}
	// Otherwise a name is not enough: there must be other panels, or something that could open this one.
	named := h.hints&(dom.Tab|dom.Foldable) != 0
	if !dom.IsBlock(n) {
		return named && h.how == style.SwitchedOff && (s.isControl(dom.Following(n)) || s.isControl(dom.Following(n.Parent)) || s.isControl(dom.Preceding(n)))
	}
	if s.shown[n.Parent] && isOnlyChild(n) {
		return true // a panel that is closed twice over
	}
	before := dom.Preceding(n)
	inSet := dom.Closest(n.Parent, 1, dom.Hinted(dom.Tab|dom.Foldable)) != nil
	if named || classHasWord(n, "page") && h.hints&dom.Content != 0 {
		return inSet || isSameKind(n, before) || isSameKind(n, dom.Following(n)) || named && (s.isControl(before) || s.isControl(dom.Following(n)))
	}
	if s.isControl(before) && (inSet && (before.DataAtom != atom.Div || n.DataAtom == atom.Div) || n.DataAtom != atom.P && dom.Hints(before)&dom.Foldable != 0) {
		return true
	}
	label := s.labelOf(n)
	return label != nil && n.DataAtom != atom.P && (isButton(label) || leadsTo(label, n) || s.isInAccordion(n))
}

// isTheRest recognises the later items of a list or a table, or the end of a text, before a button that offers more.
func (s *survey) isTheRest(n *html.Node) bool {
	const levels = 3 // from the body of a table to its wrapper
	if dom.Preceding(n) == nil || dom.IsBlock(n) && n.DataAtom != atom.Li && n.DataAtom != atom.Tr {
		return false
	}
	if dom.IsBlock(n) {
		n = n.Parent
	}
	end := dom.Closest(n, levels, func(n *html.Node) bool { return dom.Following(n) != nil })
	if end == nil || !s.isControl(dom.Following(end)) || !isButton(dom.Following(end)) {
		return false
	}
	label, _ := dom.Label(dom.Following(end))
	return dom.Weight(label) <= maxCommandWeight && (hasWord(label, "more", "all", "expand", "mehr", "weiterlesen") || dom.ContainsAny(label, "展开", "更多", "全部", "全文"))
}

// leadsTo reports whether label is, or holds, a link to the panel.
func leadsTo(label, panel *html.Node) bool {
	id := dom.Attr(panel, "id")
	isLink := func(n *html.Node) bool { return targetID(n) == id }
	return id != "" && (isLink(label) || dom.Find(label, isLink) != nil)
}

func isOnlyChild(n *html.Node) bool { return dom.Preceding(n) == nil && dom.Following(n) == nil }

// labelOf returns the control that stands before a panel, or before the wrappers that hold nothing else.
func (s *survey) labelOf(panel *html.Node) *html.Node {
	const maxWrappers = 2
	for i := 0; i < maxWrappers && isOnlyChild(panel) && panel.Parent != nil && panel.Parent.DataAtom == atom.Div; i++ {
		panel = panel.Parent
	}
	if before := dom.Preceding(panel); s.isControl(before) {
		return before
	}
	return nil
}

// isInAccordion knows an accordion by its shape, whatever its names: several like panels of prose, each after a label.
func (s *survey) isInAccordion(panel *html.Node) bool {
	const minPanels = 3
	if s.panels == nil {
		s.panels = map[string]int{}
		for _, h := range s.hidden {
			if class := dom.Attr(h.node, "class"); class != "" && h.node.Parent != nil && dom.IsBlock(h.node) && s.isPanel(h.node) {
				s.panels[class]++
			}
		}
	}
	return s.panels[dom.Attr(panel, "class")] >= minPanels
}

func (s *survey) isPanel(n *html.Node) bool {
	return s.labelOf(n) != nil && s.spendOn(n) && measure(n).prose > 0
}

// isControl reports whether n is a short label that a reader could click, rather than prose.
func (s *survey) isControl(n *html.Node) bool {
	const maxWeight = 160 // a long question
	if n == nil || n.Type != html.ElementNode || s.concealed(n) || n.DataAtom == atom.P && !dom.Has(n, "class") && dom.Find(n, dom.Is(atom.A, atom.Button)) == nil {
		return false
	}
	label, _ := dom.Label(n)
	return label != "" && dom.Weight(label) < maxWeight
}

func isSameKind(n, other *html.Node) bool {
	first := func(n *html.Node) string {
		class, _, _ := strings.Cut(dom.Attr(n, "class"), " ")
		return class
	}
	return other != nil && other.Data == n.Data && first(n) != "" && first(other) == first(n)
}

// entersByScript recognises the marks of the libraries that reveal an element as it is scrolled to.
func entersByScript(h hiddenNode) bool {
	return h.hints&dom.Animated != 0 || dom.HasClass(h.node, "elementor-invisible", "et-waypoint") ||
		slices.ContainsFunc(h.node.Attr, func(a html.Attribute) bool {
			return strings.HasPrefix(a.Key, "data-") && dom.ContainsAny(a.Key, "anim", "aos", "reveal", "scroll", "appear", "w-id", "data-sal")
		})
}

// isButton reports whether n is, or holds, something that is there to be clicked and leads to no other page.
func isButton(n *html.Node) bool {
	clickable := func(n *html.Node) bool {
		href, isLink := dom.Attr(n, "href"), n.DataAtom == atom.A
		return n.DataAtom == atom.Button || dom.Attr(n, "role") == "button" || dom.Has(n, "aria-expanded") || dom.Has(n, "onclick") ||
			isLink && (href == "#" || strings.HasPrefix(href, "javascript:"))
	}
	return clickable(n) || dom.Find(n, clickable) != nil
}
