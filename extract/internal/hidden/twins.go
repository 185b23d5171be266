package hidden

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// This file reads once what a page writes twice: for the eye, and for screen readers.

const (
	// maxFigureWeight is the most that a price or a date weighs, with a word or two of explanation.
	maxFigureWeight = 40
	// maxPieces is how many a price comes in: a sign, the whole number, a point, cents, a currency.
	maxPieces = 5
)

// preferSpokenFigures reads a price that is written twice from its copy for screen readers. The one for the eye is
// cut into pieces, often with no decimal point. Both must have the same digits, so the copy can add next to nothing.
func (s *Set) preferSpokenFigures() {
	for _, h := range s.hidden {
		isSpoken := h.how == style.Unreadable && h.node.Type == html.ElementNode && h.node.Parent != nil
		if isSpoken && s.budget.Spend(1) {
			s.preferSpokenFigure(h.node)
		}
	}
}

func (s *Set) preferSpokenFigure(spoken *html.Node) {
	label, _ := dom.Label(spoken)
	digits := digitsOf(label)
	if digits == "" || dom.Weight(label) > maxFigureWeight {
		return
	}
	pieces := s.piecesOf(digits, spoken, true)
	if pieces == nil {
		pieces = s.piecesOf(digits, spoken, false)
	}
	for _, piece := range pieces {
		s.Keep(spoken)
		s.repeated[piece] = true
		if s.hiding(piece) == style.Shown {
			s.hidden = append(s.hidden, hiddenNode{node: piece, how: decorative})
		}
	}
}

// piecesOf returns the elements on one side of n that show the digits between them, in more than one piece.
func (s *Set) piecesOf(digits string, n *html.Node, forwards bool) (pieces []*html.Node) {
	step := dom.Preceding
	if forwards {
		step = dom.Following
	}
	var shown string
	var texts, weight int
	for piece := step(n); isElement(piece) && len(pieces) < maxPieces; piece = step(piece) {
		label, short := dom.Label(piece)
		weight += dom.Weight(label)
		isTooLong := !short || weight > maxFigureWeight/2
		if isTooLong || s.Conceals(piece) || s.repeated[piece] {
			return nil
		}
		pieces = append(pieces, piece)
		if forwards {
			shown += digitsOf(label)
		} else {
			shown = digitsOf(label) + shown
		}
		texts += countTexts(piece)
		if texts > 1 && shown == digits {
			if last := step(piece); isElement(last) && isCurrencySign(last) {
				pieces = append(pieces, last)
			}
			return pieces
		}
	}
	return nil
}

func isElement(n *html.Node) bool { return n != nil && n.Type == html.ElementNode }

func countTexts(root *html.Node) (texts int) {
	for n := root; n != nil; n = dom.Next(n, root) {
		if dom.IsText(n) {
			texts++
		}
	}
	return texts
}

// joinsFigures recognises the sign that screen readers get for the layout of a fraction. Without it, ¾ is 34.
func joinsFigures(n *html.Node) bool {
	hasOneChild := n.FirstChild != nil && n.FirstChild == n.LastChild
	if !hasOneChild || n.PrevSibling == nil || n.NextSibling == nil {
		return false
	}
	if sign := dom.OwnText(n.FirstChild); sign != "/" && sign != "+" {
		return false
	}
	before := dom.TextAtEnd(n.PrevSibling)
	after := dom.TextAtStart(n.NextSibling)
	return dom.HasDigit(before[max(0, len(before)-1):]) && dom.HasDigit(after[:min(1, len(after))])
}

func isCurrencySign(n *html.Node) bool {
	label, _ := dom.Label(n)
	return label != "" && strings.TrimFunc(label, dom.IsCurrencySign) == ""
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// isForTheEye reports whether an aria-hidden element is content that screen readers are given in another way.
func (s *Set) isForTheEye(n *html.Node) bool {
	label, _ := dom.Label(n)
	if dom.IsHeading(n) || isSecondLinkOfACard(n, label) || s.hasSpokenTwin(n) {
		return true
	}
	if dom.Weight(label) > maxFigureWeight {
		return false
	}
	// A figure is never an ornament, though it may be a repeat.
	if digits := digitsOf(label); digits != "" {
		return !strings.Contains(digitsOf(s.spokenBeside(n)), digits)
	}
	if isCurrencySign(n) || label == "." || label == "," {
		return !strings.Contains(s.spokenBeside(n), label)
	}
	return dom.Fold(label) != "" && dom.Has(n.Parent, "aria-label") && !isIcon(n)
}

// isSecondLinkOfACard recognises a link that is kept from screen readers, with the headline or the summary in it.
func isSecondLinkOfACard(n *html.Node, label string) bool {
	if n.DataAtom != atom.A {
		return false
	}
	isSummary := dom.Weight(label) > maxFigureWeight && dom.Attr(n, "tabindex") == "-1"
	return isSummary || dom.Find(n, dom.IsHeading) != nil
}

// hasSpokenTwin reports whether n stands beside a text for screen readers that is going to be dropped.
func (s *Set) hasSpokenTwin(n *html.Node) bool {
	isTwin := func(other *html.Node) bool {
		return other != nil && s.hiding(other) == style.Unreadable && !s.kept[other]
	}
	if n.DataAtom == atom.P {
		return false
	}
	before := dom.Preceding(n)
	if isTwin(before) || isTwin(dom.Following(n)) {
		return true
	}
	// The spoken name of a unit may share an element with its figure: <b>35<i>minutes</i></b> <i>mins</i>.
	return isElement(before) && isTwin(before.LastChild) && endsInFigure(before.LastChild.PrevSibling) && !isIcon(n)
}

func endsInFigure(n *html.Node) bool {
	if n == nil {
		return false
	}
	text := strings.TrimSpace(dom.TextAtEnd(n))
	return dom.HasDigit(text[max(0, len(text)-1):])
}

// spokenBeside returns the text of the siblings near n that are neither hidden nor aria-hidden.
func (s *Set) spokenBeside(n *html.Node) (text string) {
	if dom.IsOnlyChild(n) && !dom.IsBlock(n.Parent) {
		n = n.Parent
	}
	for _, step := range [...]func(*html.Node) *html.Node{dom.Preceding, dom.Following} {
		other := step(n)
		for i := 0; i < maxPieces && other != nil; i++ {
			label, _ := dom.Label(other)
			if s.budget.Spend(1+len(label)) && s.hiding(other) == style.Shown {
				text += label
			}
			other = step(other)
		}
	}
	return text
}

// isIcon recognises a word that an icon font draws as a picture.
func isIcon(n *html.Node) bool {
	return n.DataAtom == atom.I || dom.ContainsAny(dom.Attr(n, "class"), "icon", "symbol")
}
