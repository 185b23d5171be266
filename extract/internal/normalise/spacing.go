package normalise

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

const (
	roomBefore = style.GapBefore | style.OwnLine
	roomAfter  = style.GapAfter | style.OwnLine
)

// mayNeedSpace is the survey's test for an inline element.
func mayNeedSpace(n *html.Node, traits style.Trait) bool {
	touchesAnElement := n.PrevSibling != nil && n.PrevSibling.Type == html.ElementNode
	return touchesAnElement || traits&(roomBefore|roomAfter) != 0
}

// spaceOut puts a space between inline elements that touch in the markup, but not on the screen.
// If the page has styles that we lack, it guesses at those too.
func spaceOut(elements []styled, lacksStyles bool) {
	for _, e := range elements {
		before := e.node.PrevSibling
		if !isInline(before) {
			continue
		}
		hasRoom := e.traits&roomBefore != 0 || lacksStyles && areFields(before, e.node)
		if hasRoom || areStatements(before, e.node) {
			separate(before, e.node)
		}
	}
	for _, e := range elements {
		if after := e.node.NextSibling; e.traits&roomAfter != 0 && isInline(after) {
			separate(e.node, after)
		}
	}
}

func isInline(n *html.Node) bool { return n != nil && !dom.IsBlock(n) }

// seam is the place where two siblings meet.
type seam struct {
	before, after string // the texts that end and start there
	last, first   rune
}

func seamBetween(a, b *html.Node) seam {
	s := seam{before: dom.TextAtEnd(a), after: dom.TextAtStart(b)}
	s.last, _ = utf8.DecodeLastRuneInString(s.before)
	s.first, _ = utf8.DecodeRuneInString(s.after)
	return s
}

// areStatements recognises two touching elements that each say something whole: two sentences, or two labels with
// their values. Whatever their styles, nobody means them to run together.
func areStatements(a, b *html.Node) bool {
	if a.Type != html.ElementNode || a.DataAtom == atom.Code || b.DataAtom == atom.Code {
		return false
	}
	s := seamBetween(a, b)
	endsSentence := strings.ContainsRune(".!?", s.last) && strings.Contains(s.before, " ")
	if endsSentence {
		return unicode.IsUpper(s.first) && strings.Contains(s.after, " ")
	}
	if !unicode.IsLetter(s.first) || unicode.IsLower(s.first) {
		return false
	}
	return isLabelledValue(a) && isLabelledValue(b)
}

// isLabelledValue recognises "Width: 53 cm".
func isLabelledValue(n *html.Node) bool {
	const maxName = 30 // bytes
	text := firstText(n)
	colon := strings.IndexAny(text, ":：")
	if colon <= 0 || colon > maxName || strings.HasPrefix(text[colon:], "://") {
		return false
	}
	end := strings.TrimSpace(dom.TextAtEnd(n))
	return !strings.HasSuffix(end, ":") && !strings.HasSuffix(end, "：")
}

// areFields guesses whether a style sheet sets two touching elements apart, as on a card: they are not in a sentence,
// and together they would make a new word or number.
func areFields(a, b *html.Node) bool {
	if a.Type != html.ElementNode || a.FirstChild == nil {
		return false
	}
	if arrangesByClass(b.Parent) {
		return true
	}
	isShifted := dom.Is(atom.Sup, atom.Sub)
	if isShifted(a) || isShifted(b) {
		return false
	}
	if standInASentence(a, b) {
		return areNamedApart(a, b) && fillTheirLine(a, b)
	}
	if areLikeSpans(a, b) {
		// An editor cuts words and numbers into like spans, but seldom just where a word meets a number.
		s := seamBetween(a, b)
		return s.joinsWordAndNumber() || s.joinsPhrases()
	}
	return seamBetween(a, b).makesANewWord() || areNamedApart(a, b)
}

// areNamedApart recognises two Chinese or Japanese fields by their classes, since no capital shows where one starts.
// A number keeps the measure that follows it.
func areNamedApart(a, b *html.Node) bool {
	s := seamBetween(a, b)
	isWord := func(r rune) bool { return dom.Unspaced(r) && unicode.IsLetter(r) }
	if !isWord(s.last) || !isWord(s.first) && !unicode.IsDigit(s.first) {
		return false
	}
	if min(utf8.RuneCountInString(opening(s.before)), utf8.RuneCountInString(opening(s.after))) < 2 {
		return false
	}
	isNamed := func(n *html.Node) bool { return n.DataAtom == atom.A || n.DataAtom == atom.Span && dom.Has(n, "class") }
	return isNamed(a) && isNamed(b) && dom.Attr(a, "class") != dom.Attr(b, "class")
}

// fillTheirLine reports whether two elements share a short line with no bare text.
func fillTheirLine(a, b *html.Node) bool {
	const maxWeight = 60
	if dom.IsText(a.PrevSibling) || dom.IsText(b.NextSibling) {
		return false
	}
	line, short := dom.Label(b.Parent)
	return short && dom.Weight(line) <= maxWeight && !strings.ContainsAny(line, "，。")
}

func standInASentence(a, b *html.Node) bool {
	isInParagraph := a.DataAtom != atom.A && dom.Closest(b.Parent, 1, dom.Is(atom.P)) != nil
	return isInParagraph || dom.IsText(a.PrevSibling) || dom.IsText(b.NextSibling)
}

func areLikeSpans(a, b *html.Node) bool {
	return a.DataAtom == b.DataAtom && a.DataAtom != atom.A && dom.Attr(a, "class") == dom.Attr(b, "class")
}

func (s seam) joinsWordAndNumber() bool {
	const minWord = 4 // bytes
	if unicode.IsDigit(s.first) {
		return unicode.IsLower(s.last) && len(s.before) >= minWord
	}
	return unicode.IsDigit(s.last) && unicode.IsUpper(s.first) && len(s.after) >= minWord
}

// joinsPhrases recognises "Width 53 cm" against "Height 5 cm".
func (s seam) joinsPhrases() bool {
	arePhrases := strings.Contains(s.before, " ") && strings.Contains(s.after, " ")
	return arePhrases && unicode.IsLower(s.last) && unicode.IsUpper(s.first)
}

func (s seam) makesANewWord() bool {
	startsAnew := unicode.IsUpper(s.first) || unicode.IsDigit(s.first) || dom.IsCurrencySign(s.first)
	return startsAnew && (unicode.IsDigit(s.last) || unicode.IsLower(s.last))
}

// separate puts a space between two siblings, unless they are pieces of one number or one word.
func separate(a, b *html.Node) {
	switch s := seamBetween(a, b); {
	case unicode.IsSpace(s.last) || unicode.IsSpace(s.first):
	case strings.ContainsRune(".,:;%)", s.first) || s.last == '(':
	case s.isWithinAFigure():
	case s.followsAnInitial(b):
	default:
		b.Parent.InsertBefore(dom.NewText(" "), b)
	}
}

func (s seam) isWithinAFigure() bool {
	if !unicode.IsDigit(s.first) {
		return false
	}
	followsAPoint := strings.ContainsRune(".,", s.last) && isFigure(s.before)
	return followsAPoint || dom.IsCurrencySign(s.last)
}

// followsAnInitial recognises a drop cap, and a word that is animated letter by letter. b is the node after the seam.
func (s seam) followsAnInitial(b *html.Node) bool {
	if !unicode.IsLetter(s.last) || len(s.before) != utf8.RuneLen(s.last) {
		return false
	}
	return unicode.IsLower(s.first) || len(s.after) == utf8.RuneLen(s.first) || b.Type == html.TextNode
}
