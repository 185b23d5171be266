package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// maxFigureWeight is the most that a price or a date weighs, with a word or two of explanation.
const maxFigureWeight = 40

// maxPieces is how many a price comes in: a sign, units, a point, cents, a currency.
const maxPieces = 5

// preferSpokenFigures reads a price that is written twice from its copy for screen readers. The one for the eye is
// cut into pieces, often with no decimal point. Both must have the same digits, so the copy can add next to nothing.
func (s *survey) preferSpokenFigures() {
	for _, h := range s.hidden {
		if h.how != style.Unreadable || h.node.Type != html.ElementNode || h.node.Parent == nil || !s.spend(1) {
			continue
		}
		spoken, _ := dom.Label(h.node)
		digits := digitsOf(spoken)
		if digits == "" || dom.Weight(spoken) > maxFigureWeight {
			continue
		}
		pieces := s.piecesOf(digits, h.node, true)
		if pieces == nil {
			pieces = s.piecesOf(digits, h.node, false)
		}
		for _, piece := range pieces {
			s.shown[h.node], s.repeated[piece] = true, true
			if hidingOf(piece, dom.Hints(piece), s.looks[piece]) == style.Shown {
				s.hidden = append(s.hidden, hiddenNode{node: piece, how: decorative})
			}
		}
	}
}

// piecesOf returns the elements on one side of n that show the digits between them, in more than one piece.
func (s *survey) piecesOf(digits string, n *html.Node, forwards bool) (pieces []*html.Node) {
	step := dom.Preceding
	if forwards {
		step = dom.Following
	}
	shown, texts, weight := "", 0, 0
	for other := step(n); other != nil && other.Type == html.ElementNode && len(pieces) < maxPieces; other = step(other) {
		label, short := dom.Label(other)
		if weight += dom.Weight(label); !short || weight > maxFigureWeight/2 || s.concealed(other) || s.repeated[other] {
			return nil
		}
		pieces = append(pieces, other)
		if forwards {
			shown += digitsOf(label)
		} else {
			shown = digitsOf(label) + shown
		}
		for c := other; c != nil; c = dom.Next(c, other) {
			if isProse(c) {
				texts++
			}
		}
		if texts > 1 && shown == digits {
			if last := step(other); last != nil && last.Type == html.ElementNode && isCurrencySign(last) {
				pieces = append(pieces, last)
			}
			return pieces
		}
	}
	return nil
}

// joinsFigures recognises the sign that screen readers get for the layout of a fraction. Without it, ¾ is 34.
func joinsFigures(n *html.Node) bool {
	if n.FirstChild == nil || n.PrevSibling == nil || n.NextSibling == nil {
		return false
	}
	sign := textOf(n.FirstChild)
	before, after := textAtEnd(n.PrevSibling), textAtStart(n.NextSibling)
	return n.FirstChild == n.LastChild && (sign == "/" || sign == "+") && hasDigit(before[max(0, len(before)-1):]) && hasDigit(after[:min(1, len(after))])
}

func isCurrencySign(n *html.Node) bool {
	label, _ := dom.Label(n)
	return label != "" && strings.Trim(label, "$£€¥￥₹") == ""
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
func (s *survey) isForTheEye(n *html.Node) bool {
	// A card's second link to its story is kept from screen readers, with the headline or the summary in it.
	label, _ := dom.Label(n)
	if dom.IsHeading(n) || n.DataAtom == atom.A && (dom.Weight(label) > maxFigureWeight && dom.Attr(n, "tabindex") == "-1" || dom.Find(n, dom.IsHeading) != nil) {
		return true
	}
	for _, twin := range [...]*html.Node{dom.Preceding(n), dom.Following(n)} {
		if twin != nil && n.DataAtom != atom.P && hidingOf(twin, dom.Hints(twin), s.looks[twin]) == style.Unreadable && !s.shown[twin] {
			return true
		}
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

// spokenBeside returns the text of the siblings near n that are neither hidden nor aria-hidden.
func (s *survey) spokenBeside(n *html.Node) (text string) {
	if isOnlyChild(n) && !dom.IsBlock(n.Parent) {
		n = n.Parent
	}
	for _, step := range [...]func(*html.Node) *html.Node{dom.Preceding, dom.Following} {
		other := step(n)
		for i := 0; i < maxPieces && other != nil; i, other = i+1, step(other) {
			if label, _ := dom.Label(other); s.spend(1+len(label)) && hidingOf(other, dom.Hints(other), s.looks[other]) == style.Shown {
				text += label
			}
		}
	}
	return text
}

// isIcon recognises a word that an icon font draws as a picture.
func isIcon(n *html.Node) bool {
	return n.DataAtom == atom.I || dom.ContainsAny(dom.Attr(n, "class"), "icon", "symbol")
}
