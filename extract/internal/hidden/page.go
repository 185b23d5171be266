package hidden

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

const (
	// bodyWeight and bodyParagraphs are the least that an article has.
	bodyWeight     = 12 * sentenceWeight
	bodyParagraphs = 3
	// dominance is how many times longer an article is than the longest thing beside it.
	dominance = 3
)

const neverTheBody = dom.Comment | dom.Consent | dom.Promotion | dom.Footer

// restorePage puts hidden text back when it is the page itself: a wrapper that waits for hydration, an article behind
// a dialog or under its own headline, posts in noscript. A page that shows an article of its own never qualifies
// merely by hiding more.
func (s *Set) restorePage(gone []hiddenNode) {
	best, found := s.findPage(gone)
	if !found {
		return
	}
	places := make(map[*html.Node]*html.Node, len(gone))
	for _, h := range gone {
		places[h.node] = h.place
	}
	for n := best.node; n != nil; n = n.Parent {
		if place := places[n]; place != nil {
			dom.Replace(place, n)
		}
	}
	for _, h := range gone {
		if h.node.Parent == nil && isSectionBeside(h, best) {
			dom.Replace(h.place, h.node)
		}
	}
}

func (s *Set) findPage(gone []hiddenNode) (page hiddenNode, found bool) {
	best, hidden := worthiest(gone, mayBeThePage)
	if hidden.text >= 2*sentenceWeight && s.isThePage(best, hidden) {
		return best, true
	}
	best, hidden = worthiest(gone, isFadedContent)
	return best, hidden.text > 0 && s.showsLessThan(hidden)
}

func mayBeThePage(h hiddenNode) bool {
	isMereOverlay := h.hints&dom.Overlay != 0 && h.hints&dom.Content == 0
	return !isMereOverlay
}

// isFadedContent recognises a blank in the layout that is named as the content. Nobody leaves one there for good,
// so it may be the page even if it is a few short lines.
func isFadedContent(h hiddenNode) bool {
	isNamedSo := isMadeForContent(h.node) && h.hints&(neverTheBody|dom.Overlay|dom.Navigation) == 0
	return isNamedSo && h.how == style.Faded && dom.IsBlock(h.node)
}

// showsLessThan reports whether the page shows no article, and less prose than there is text in what it hides.
func (s *Set) showsLessThan(hidden measures) bool {
	shown := measures{enough: hidden.text}
	shown.add(s.page.Body)
	return shown.prose < hidden.text && !shown.article
}

// worthiest returns the hidden element of a kind that has the most to read.
func worthiest(gone []hiddenNode, isOfKind func(hiddenNode) bool) (best hiddenNode, most measures) {
	for _, h := range gone {
		if h.node.FirstChild == nil || !isOfKind(h) {
			continue
		}
		if found := measure(h.node); found.worth() > most.worth() {
			best, most = h, found
		}
	}
	return best, most
}

// isSectionBeside recognises a sibling of the restored element that is hidden in the same way, as sections often are.
func isSectionBeside(h, restored hiddenNode) bool {
	class := dom.Attr(restored.node, "class")
	isAlike := class != "" && dom.Attr(h.node, "class") == class && h.how == restored.how
	return isAlike && h.place.Parent == restored.node.Parent
}

func (s *Set) isThePage(h hiddenNode, hidden measures) bool {
	// Most pages show several times what they hide, and need not be measured to their end to tell.
	shown := measures{enough: 2 * max(hidden.prose, sentenceWeight)}
	shown.add(s.page.Body)
	switch {
	case shown.text < sentenceWeight:
		return true
	case hidden.prose < 2*sentenceWeight || shown.prose >= shown.enough:
		return false
	case s.isWaitingBody(h, hidden, shown):
		return true
	case hidden.hasLandmark() && !shown.hasLandmark():
		return hidden.prose > shown.prose
	case shown.prose < sentenceWeight: // a page of links may hide a sentence or two that warn of an old browser
		return hidden.prose >= bodyWeight || hidden.text > shown.text || h.hints&dom.Content != 0
	case hidden.hasLandmark() && shown.prose < 5*sentenceWeight && !shown.article:
		return hidden.prose > 10*shown.prose
	}
	return fadesIn(h, hidden, shown)
}

// fadesIn recognises a body that a script will reveal. It leaves a headline and a few menus on show.
func fadesIn(h hiddenNode, hidden, shown measures) bool {
	keepsItsRoom := h.how == style.Faded || h.how == decorative
	outweighsTheRest := hidden.prose > shown.prose && !shown.article
	if keepsItsRoom && h.hints&dom.Content != 0 && outweighsTheRest {
		return true
	}
	dominates := hidden.prose > max(bodyWeight, dominance*shown.prose)
	return h.how == style.Faded && hidden.headings > 0 && dominates
}

// isWaitingBody recognises an article that is hidden in the place made for it. Either that place is otherwise empty,
// or nothing on show comes near it: a standfirst and teasers are short, each on its own.
func (s *Set) isWaitingBody(h hiddenNode, hidden, shown measures) bool {
	if h.how == style.Unreadable || h.hints&neverTheBody != 0 || hidden.prose < bodyWeight {
		return false
	}
	holder := dom.Closest(h.place.Parent, 1, isMadeForContent)
	if holder != nil && hidden.prose > shown.prose && measure(holder).prose == 0 {
		return true
	}
	isArticleSized := hidden.paragraphs >= bodyParagraphs && hidden.body >= max(bodyWeight, dominance*shown.body)
	if !shown.headline || !isArticleSized {
		return false
	}
	return h.hints&dom.Content != 0 || h.node.DataAtom == atom.Article || s.opensAsDescribed(h.node)
}

func isMadeForContent(n *html.Node) bool {
	if n.DataAtom == atom.Article || n.DataAtom == atom.Main {
		return true
	}
	return n.DataAtom != atom.Body && dom.Hints(n)&dom.Content != 0
}

// opensAsDescribed reports whether the page's description of itself is taken from the text in root.
func (s *Set) opensAsDescribed(root *html.Node) bool {
	const compared = 60 // bytes, since descriptions are cut short
	text := dom.Fold(dom.Text(root))
	for _, m := range s.page.Meta {
		if m.Name == "description" || m.Name == "og:description" {
			stated := dom.Fold(html.UnescapeString(m.Content))
			return len(stated) >= compared && strings.Contains(text, stated[:compared])
		}
	}
	return false
}
