package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxPiece is in bytes, and has room for "/ user / month".
const maxPiece = 20

// piece is the part of a figure that a text is, if it means nothing alone.
type piece uint8

const (
	noPiece   piece = iota
	currency        // "$", before or after the number
	decimals        // ".33"
	measure         // "/mo", "%"
	bareCents       // "33", named as such
)

// pieceOf is also the survey's test.
func pieceOf(n *html.Node) piece {
	if n.PrevSibling != nil || n.NextSibling != nil || len(n.Data) > 8*maxPiece {
		return noPiece
	}
	text := strings.TrimSpace(n.Data)
	switch {
	case text == "" || len(text) > maxPiece:
		return noPiece
	case dom.IsLetter(text[0]) && text[0] != 'p': // most texts, and only "per" is a word
		return noPiece
	case isMeasure(text):
		return measure
	case text == "元" || strings.TrimFunc(text, dom.IsCurrencySign) == "":
		return currency
	case isDecimals(text):
		return decimals
	case areCents(text) && dom.ClassHasWord(n.Parent, "cents", "cent", "fraction", "decimal", "decimals"):
		return bareCents
	}
	return noPiece
}

func isMeasure(text string) bool {
	isPer := text[0] == '/' && dom.HasLetter(text) || strings.HasPrefix(text, "per ")
	return isPer || text == "%" || text == "起"
}

// isDecimals recognises ".33" and ",5".
func isDecimals(text string) bool {
	number := strings.TrimLeft(text, ".,")
	hasOnePoint := len(number) == len(text)-1
	isTenths := len(number) == 1 && dom.IsDigit(number[0])
	return hasOnePoint && (isTenths || areCents(number))
}

func areCents(text string) bool {
	return len(text) == 2 && dom.IsDigit(text[0]) && dom.IsDigit(text[1])
}

// joinPiece moves a piece of a figure that has an element of its own to the rest, where a line or a space parts them.
func joinPiece(text *html.Node) {
	kind := pieceOf(text)
	own := outermostPiece(text)
	if kind == noPiece || own == nil {
		return
	}
	written := strings.TrimSpace(text.Data)
	before, after := figureBeside(own, dom.Preceding), figureBeside(own, dom.Following)
	mayComeFirst := kind == currency && written != "元"
	switch {
	case mayComeFirst && after != nil && startsWithDigit(firstText(after)):
		if areParted(own, after) {
			first := edgeText(after, true)
			first.Data = written + strings.TrimSpace(first.Data)
			dom.Drop(own)
		}
	case before != nil && (kind == bareCents || areParted(before, own)):
		last := edgeText(before, false)
		if whole := strings.TrimSpace(last.Data); continues(whole, kind) && last.Parent.DataAtom != atom.Sup {
			last.Data = strings.TrimRight(last.Data, " \t\n") + joint(whole, written, kind) + written
			dom.Drop(own)
		}
	}
}

// outermostPiece returns the outermost element that holds only the text, or nil if that is an item or a cell.
func outermostPiece(text *html.Node) *html.Node {
	n := text.Parent
	for range maxWrappers {
		if n.Parent == nil || !dom.Is(atom.Div, atom.Span, atom.P, atom.Small, atom.B, atom.Strong, atom.Em)(n) {
			return nil
		}
		if !dom.IsOnlyChild(n) {
			return n
		}
		n = n.Parent
	}
	return nil
}

// figureBeside returns the sibling on one side of n, if that is short and has a digit.
func figureBeside(n *html.Node, step func(*html.Node) *html.Node) *html.Node {
	other := step(n)
	if other == nil {
		return nil
	}
	if label, _ := dom.Label(other); len(label) > maxPiece || !dom.HasDigit(label) {
		return nil
	}
	return other
}

// areParted reports whether the end of a line lies between two siblings, or a space before the second's decimals.
func areParted(a, b *html.Node) bool {
	hasBlock := func(n *html.Node) bool { return dom.IsBlock(n) || dom.Find(n, dom.IsBlock) != nil }
	hasSpaceBeforePoint := a.NextSibling != b && strings.HasPrefix(firstText(b), ".")
	return hasBlock(a) || hasBlock(b) || hasSpaceBeforePoint
}

// edgeText returns the first or the last text in root, which has some.
func edgeText(root *html.Node, first bool) (text *html.Node) {
	for n := root; n != nil; n = dom.Next(n, root) {
		if dom.IsText(n) && (text == nil || !first) {
			text = n
		}
	}
	return text
}

// continues reports whether a piece can follow the text.
func continues(text string, kind piece) bool {
	switch kind {
	case measure:
		return endsInDigit(strings.TrimRightFunc(strings.TrimSuffix(text, "元"), dom.IsCurrencySign))
	case currency:
		return endsInDigit(text) && !strings.ContainsFunc(text, dom.IsCurrencySign)
	}
	const centsBytes = len(".00")
	hasCents := len(text) > centsBytes && strings.ContainsAny(text[len(text)-centsBytes:][:1], ".,")
	return endsInDigit(text) && !hasCents
}

// joint returns what stands between a figure and the piece after it.
func joint(figure, written string, kind piece) string {
	switch {
	case kind == bareCents && strings.Contains(figure, "."): // it groups the thousands
		return ","
	case kind == bareCents:
		return "."
	case strings.HasPrefix(written, "per "):
		return " "
	}
	return ""
}
