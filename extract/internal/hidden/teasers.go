package hidden

import (
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// preferWholeTexts reads a text that is served twice, cut short and whole, from the whole copy, for which a click
// would swap the other.
func (s *Set) preferWholeTexts() {
	for _, h := range s.hidden {
		if h.how != style.SwitchedOff || h.node.Parent == nil || h.node.FirstChild == nil {
			continue
		}
		teaser := dom.Preceding(h.node)
		if isElement(teaser) && s.isTeaserOf(teaser, h.node) {
			s.Keep(h.node)
			s.repeated[teaser] = true
			s.hidden = append(s.hidden, hiddenNode{node: teaser, how: decorative})
		}
	}
}

// isTeaserOf reports whether teaser shows the start of whole and nothing else, but for an ellipsis and a button that
// offers more. That button is in it, or follows the two.
func (s *Set) isTeaserOf(teaser, whole *html.Node) bool {
	label, _ := dom.Label(teaser)
	isCut := dom.ContainsAny(label, "…", "...", "· · ·")
	if !s.budget.Spend(1+len(label)) || !isCut || s.hiding(teaser) != style.Shown {
		return false
	}
	start := dom.Fold(label)
	isOffer := func(n *html.Node) bool { return isClickable(n) && offersMore(n) }
	if button := dom.Find(teaser, isOffer); button != nil {
		start = strings.TrimSuffix(start, dom.Fold(dom.Text(button)))
	} else if after := dom.Following(whole); !s.isControl(after) || !offersMore(after) {
		return false
	}
	if dom.Weight(start) < sentenceWeight/2 || !s.budget.SpendOn(whole) {
		return false
	}
	rest, continues := strings.CutPrefix(dom.Fold(dom.Text(whole)), start)
	return continues && rest != ""
}
