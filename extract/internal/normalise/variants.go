package normalise

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// mayBeVariant is the survey's test.
func mayBeVariant(n *html.Node) bool {
	opensCounts := isCount(n) && isCount(dom.Following(n))
	return opensCounts || isForNarrowScreens(n) || isNarrowCell(n)
}

// keepOneVariant reads a short text that is written in several ways, of which a style sheet shows one.
func keepOneVariant(n *html.Node) {
	before, after := dom.Preceding(n), dom.Following(n)
	switch {
	case isNarrowCell(n):
		if saysTheSame(n, before) || saysTheSame(n, after) {
			dom.Drop(n)
		}
	case isForNarrowScreens(n):
		if isForWideScreens(before) || isForWideScreens(after) {
			dom.Drop(n)
		}
	default:
		keepCurrentCount(n)
	}
}

// isNarrowCell recognises a cell that is named as one for phones. Beside its twin, it would shift the later columns.
func isNarrowCell(n *html.Node) bool {
	return n.DataAtom == atom.Td && dom.ContainsAny(dom.Classes(n), "small-screen", "mobile")
}

// saysTheSame reports whether other, which may be nil, is another kind of cell with the text of n.
func saysTheSame(n, other *html.Node) bool {
	if other == nil || isNarrowCell(other) {
		return false
	}
	text, _ := dom.Label(n)
	otherText, _ := dom.Label(other)
	return dom.HasLetter(text) && text == otherText
}

func isForNarrowScreens(n *html.Node) bool {
	if n.DataAtom != atom.Span || onlyText(n) == nil || !dom.ContainsAny(dom.Classes(n), ":hidden", "-none") {
		return false
	}
	return dom.HasClass(n, "sm:hidden", "md:hidden", "lg:hidden", "d-sm-none", "d-md-none", "d-lg-none")
}

func isForWideScreens(n *html.Node) bool {
	if n == nil || n.DataAtom != atom.Span || firstText(n) == "" {
		return false
	}
	isHiddenWhenNarrow := dom.HasClass(n, "hidden", "d-none")
	return isHiddenWhenNarrow && dom.ContainsAny(dom.Classes(n), ":inline", ":block", "-inline", "-block")
}

// isCount recognises a box, which may be nil, whose text starts with a number.
func isCount(n *html.Node) bool {
	if n == nil || !dom.Is(atom.Span, atom.Div)(n) || onlyText(n) == nil {
		return false
	}
	return startsWithDigit(strings.TrimPrefix(n.FirstChild.Data, "-"))
}

// keepCurrentCount reads a count that is written for each way in which the visitor may vote: one less, as it is, and
// one more.
func keepCurrentCount(lower *html.Node) {
	current := dom.Following(lower)
	if !isCount(lower) || !isCount(current) || !isCount(dom.Following(current)) {
		return
	}
	higher := dom.Following(current)
	count, word := countOf(current)
	isVariant := func(n *html.Node, step int) bool {
		other, otherWord := countOf(n)
		return other == count+step && otherWord == word && dom.Attr(n, "class") != dom.Attr(current, "class")
	}
	isNamed := dom.ClassHasWord(current, "score", "points", "vote", "votes", "likes")
	touches := lower.NextSibling == current && current.DataAtom == atom.Span
	if !isNamed && (word == "" || !touches) { // a scale, or the numbers of pages
		return
	}
	isFourth := func(n *html.Node, step int) bool { return isCount(n) && isVariant(n, step) }
	if isFourth(dom.Preceding(lower), -2) || isFourth(dom.Following(higher), 2) {
		return
	}
	if isVariant(lower, -1) && isVariant(higher, 1) {
		dom.Drop(lower)
		dom.Drop(higher)
	}
}

// countOf reads "10 points" as 10 and "point".
func countOf(n *html.Node) (count int, word string) {
	number, word, _ := strings.Cut(opening(n.FirstChild.Data), " ")
	count, _ = strconv.Atoi(strings.ReplaceAll(number, ",", ""))
	return count, strings.TrimSuffix(word, "s")
}
