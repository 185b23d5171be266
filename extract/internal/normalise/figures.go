package normalise

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

const digits = "0123456789"

// isFigure reports whether text holds nothing but digits, their separators and currency signs.
func isFigure(text string) bool {
	isPart := func(r rune) bool { return strings.ContainsRune(digits+".,", r) || dom.IsCurrencySign(r) }
	return strings.TrimFunc(text, isPart) == ""
}

func startsWithDigit(text string) bool { return text != "" && dom.IsDigit(text[0]) }

func endsInDigit(text string) bool { return text != "" && dom.IsDigit(text[len(text)-1]) }

// firstFigure returns the first run of digits and their separators in text.
func firstFigure(text string) string {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	return text[:len(text)-len(strings.TrimLeft(text, digits+".,"))]
}

// isPercentage recognises "9.1%", without a sign.
func isPercentage(text string) bool {
	number, found := strings.CutSuffix(strings.TrimRight(text, ".,;"), "%")
	return found && startsWithDigit(number) && isFigure(number)
}

// mayBeFall is the survey's test.
func mayBeFall(n *html.Node) bool {
	text := onlyText(n)
	return text != nil && strings.IndexByte(opening(text.Data), '%') > 0 && isPercentage(strings.TrimSpace(opening(text.Data)))
}

// showFall gives its arrow to a percentage that only a style sheet shows as a fall. A rise needs none.
func showFall(n *html.Node) {
	isFall := dom.ClassHasWord(n, "negative", "neg", "down", "decrease", "fall", "loss")
	isEffect := dom.ClassHasWord(n, "count", "fade", "slide", "drop", "mark", "margin")
	line, _ := dom.Label(n.Parent)
	if isFall && !isEffect && !strings.ContainsAny(line, "▼↓-−") {
		n.InsertBefore(dom.NewText(string(fall)+" "), n.FirstChild)
	}
}

// showProgress writes how full a bar or a gauge is.
func showProgress(bar *html.Node) {
	value, _ := strconv.ParseFloat(dom.Attr(bar, "value"), 64)
	most, _ := strconv.ParseFloat(cmp.Or(dom.Attr(bar, "max"), "1"), 64)
	text := ""
	if share := value / most; share >= 0 && share <= 1 && !dom.Has(bar, "min") {
		text = strconv.FormatFloat(100*share, 'f', 0, 64) + "%"
	}
	showText(bar, text)
}

func isZero(n *html.Node) bool {
	text := onlyText(n)
	return text != nil && text.Data == "0"
}

// showCount gives its final value to a figure that a script counts up from zero.
func showCount(zero *html.Node) {
	for _, key := range [...]string{
		"data-to-value", "data-to", "data-count", "data-target", "data-end", "data-stop", "data-purecounter-end",
	} {
		if value := dom.Attr(zero, key); dom.HasDigit(value) && isFigure(value) {
			dom.SetText(zero, opening(value))
		}
	}
}

// lowerCents writes a price's raised cents after a point. As a power, 63⁰⁷ would be another number.
func lowerCents(sup *html.Node) {
	cents := strings.TrimPrefix(dom.Text(sup), ".")
	whole := dom.Preceding(sup)
	if !areCents(cents) || whole == nil || dom.Closest(sup, 3, isNamedAsPrice) == nil {
		return
	}
	switch before, _ := dom.Label(whole); {
	case strings.HasSuffix(before, ".") || strings.HasSuffix(before, ","):
		showText(sup, cents)
	case !endsInDigit(before):
	case strings.Contains(before, "."): // it groups the thousands
		showText(sup, ","+cents)
	default:
		showText(sup, "."+cents)
	}
}

func isNamedAsPrice(n *html.Node) bool { return dom.ClassHasWord(n, "price", "cents", "amount") }
