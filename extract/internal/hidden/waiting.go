package hidden

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// isWaiting reports whether a reader can bring the element up: a tab, an accordion, a "read more".
// The first case that fits decides.
func (s *Set) isWaiting(h hiddenNode) bool {
	n := h.node
	switch {
	case s.kept[n]:
		return true
	case h.how == style.Unreadable:
		return joinsFigures(n)
	case s.isACopy(h) || h.hints&dom.Navigation != 0 || n.FirstChild == nil:
		return false
	case isDeclaredFold(n):
		return true
	case h.hints&dom.Overlay != 0 || n.DataAtom == atom.Dialog:
		return false
	case s.awaitsScript(h):
		return true
	case h.how == decorative && (s.isBehindModal(h) || s.isForTheEye(n)):
		return true
	case h.how == style.Faded && entersByScript(h):
		return true
	case s.isDeclaredPanel(n):
		return true
	case h.how == style.SwitchedOff && s.isTheRest(n):
		return true
	case dom.IsBlock(n):
		return s.blockOpens(h)
	}
	return s.phraseOpens(h)
}

// awaitsScript recognises an element that is cloaked until a framework starts, unless it is a template to be filled.
func (s *Set) awaitsScript(h hiddenNode) bool {
	cause := s.looks[h.node].Cause
	if cause == nil || !cause.AwaitsScript || !s.budget.SpendOn(h.node) {
		return false
	}
	return !slices.ContainsFunc(h.node.Attr, isCondition) && !isTemplate(dom.Text(h.node))
}

// isCondition knows the attributes by which a framework shows an element only in some state.
func isCondition(a html.Attribute) bool {
	switch a.Key {
	case "x-show", "v-if", "v-else", "v-else-if", "v-show", "ng-if", "ng-show", "ng-hide":
		return true
	}
	return false
}

// isTemplate reports whether text has a blank to be filled for every sentence or so.
func isTemplate(text string) bool {
	const weightPerBlank = 4 * sentenceWeight
	return strings.Count(text, "{{")*weightPerBlank > dom.Weight(text)
}

// isBehindModal recognises the rest of a page that was saved with a dialog open. Dialogs set aria-hidden on their
// own siblings and on those of their ancestors.
func (s *Set) isBehindModal(h hiddenNode) bool {
	return s.holdsModal[h.node.Parent] && dom.IsBlock(h.node) && h.hints&dom.Consent == 0 && !dom.IsDialog(h.node)
}

// isACopy recognises text that the page also gives in another way.
func (s *Set) isACopy(h hiddenNode) bool {
	if s.repeated[h.node] || h.node.DataAtom == atom.Noscript {
		return true
	}
	// A slide show repeats its slides so that it can loop.
	return h.how == decorative && dom.HasClass(h.node, "slick-cloned", "swiper-slide-duplicate", "splide__slide--clone")
}

// isDeclaredFold recognises the panel of an accordion, even where it is named as a drop-down.
func isDeclaredFold(n *html.Node) bool {
	if dom.Attr(n, "role") == "region" && dom.Has(n, "aria-labelledby") {
		return true
	}
	// Webflow has no other thing that folds.
	return dom.HasClass(n, "w-dropdown-list") && dom.ClassHasWord(n.Parent, "faq", "accordion")
}

// isDeclaredPanel reports whether the markup says that something opens n.
func (s *Set) isDeclaredPanel(n *html.Node) bool {
	if id := dom.Attr(n, "id"); id != "" && s.controlled[id] {
		return true
	}
	if dom.Attr(n, "hidden") == "until-found" {
		return true
	}
	if dom.Attr(n, "role") == "tabpanel" {
		return s.tabParts > 1 || dom.Has(n, "aria-labelledby")
	}
	return dom.IsBlock(n) && (dom.Has(n, "data-state") || dom.Has(n, "x-show"))
}

// entersByScript recognises the marks of the libraries that reveal an element as it is scrolled to.
func entersByScript(h hiddenNode) bool {
	if h.hints&dom.Animated != 0 || dom.HasClass(h.node, "elementor-invisible", "et-waypoint") {
		return true
	}
	return slices.ContainsFunc(h.node.Attr, func(a html.Attribute) bool {
		return strings.HasPrefix(a.Key, "data-") &&
			dom.ContainsAny(a.Key, "anim", "aos", "reveal", "scroll", "appear", "w-id", "data-sal")
	})
}

// isTheRest recognises the later items of a list or a table, or the end of a text, before a button that offers more.
func (s *Set) isTheRest(n *html.Node) bool {
	const levels = 3 // from the body of a table to its wrapper
	isItem := n.DataAtom == atom.Li || n.DataAtom == atom.Tr
	if dom.Preceding(n) == nil || dom.IsBlock(n) && !isItem {
		return false
	}
	if isItem {
		n = n.Parent
	}
	end := dom.Closest(n, levels, func(n *html.Node) bool { return dom.Following(n) != nil })
	if end == nil {
		return false
	}
	button := dom.Following(end)
	return s.isControl(button) && isButton(button) && offersMore(button)
}

func offersMore(button *html.Node) bool {
	const maxWeight = 30 // a command of a few words
	label, _ := dom.Label(button)
	if dom.Weight(label) > maxWeight {
		return false
	}
	return dom.NameHasWord(label, "more", "all", "expand", "mehr", "weiterlesen") ||
		dom.HasWord(label, "展开", "更多", "全部", "全文")
}

// folding are the names of things that open. A name is never enough: there must be other panels, or a control.
const folding = dom.Tab | dom.Foldable

// phraseOpens recognises the end of a sentence that a control beside it unfolds.
func (s *Set) phraseOpens(h hiddenNode) bool {
	if h.hints&folding == 0 || h.how != style.SwitchedOff {
		return false
	}
	return s.isBesideControl(h.node) || s.isControl(dom.Following(h.node.Parent))
}

// blockOpens recognises a panel by its name and its company.
func (s *Set) blockOpens(h hiddenNode) bool {
	n := h.node
	isClosedTwice := s.kept[n.Parent] && dom.IsOnlyChild(n)
	if isClosedTwice {
		return true
	}
	if h.hints&folding != 0 {
		return isOneOfSeveral(n) || s.isBesideControl(n)
	}
	isPageOfAnArticle := h.hints&dom.Content != 0 && dom.ClassHasWord(n, "page")
	if isPageOfAnArticle {
		return isOneOfSeveral(n)
	}
	before := dom.Preceding(n)
	if s.isControl(before) && (labelsOneOfASet(before, n) || unfolds(before, n)) {
		return true
	}
	label := s.labelOf(n)
	if label == nil || n.DataAtom == atom.P {
		return false
	}
	return isButton(label) || linksTo(label, n) || s.isInAccordion(n)
}

func isInNamedSet(n *html.Node) bool { return dom.Closest(n.Parent, 1, dom.Hinted(folding)) != nil }

func isOneOfSeveral(n *html.Node) bool {
	return isInNamedSet(n) || isSameKind(n, dom.Preceding(n)) || isSameKind(n, dom.Following(n))
}

func isSameKind(n, other *html.Node) bool {
	if other == nil || other.Data != n.Data {
		return false
	}
	return firstClass(n) != "" && firstClass(other) == firstClass(n)
}

func firstClass(n *html.Node) string {
	class, _, _ := strings.Cut(dom.Attr(n, "class"), " ")
	return class
}

// labelsOneOfASet reports whether the two stand in an accordion. A div says little, so it only labels another div.
func labelsOneOfASet(label, panel *html.Node) bool {
	return isInNamedSet(panel) && (label.DataAtom != atom.Div || panel.DataAtom == atom.Div)
}

// unfolds reports whether the label is named as a toggle, and the panel is more than a paragraph.
func unfolds(label, panel *html.Node) bool {
	return panel.DataAtom != atom.P && dom.Hints(label)&dom.Foldable != 0
}

// isInAccordion knows an accordion by its shape alone: several like panels of prose, each after a label.
func (s *Set) isInAccordion(panel *html.Node) bool {
	const minPanels = 3
	if s.panels == nil {
		s.panels = s.countPanels()
	}
	return s.panels[dom.Attr(panel, "class")] >= minPanels
}

func (s *Set) countPanels() map[string]int {
	panels := map[string]int{}
	for _, h := range s.hidden {
		if class := dom.Attr(h.node, "class"); class != "" && s.isPanel(h.node) {
			panels[class]++
		}
	}
	return panels
}

func (s *Set) isPanel(n *html.Node) bool {
	if n.Parent == nil || !dom.IsBlock(n) || s.labelOf(n) == nil {
		return false
	}
	return s.budget.SpendOn(n) && measure(n).prose > 0
}
