package content

import (
	"math"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// maxCreditWeight holds a photographer and two agencies.
const maxCreditWeight = 60

// isCredit reports whether caption i says only whose picture it is.
func (l *Layout) isCredit(i int32) bool {
	b := &l.Blocks[i]
	if b.Weight > maxCreditWeight {
		return false
	}
	text := strings.TrimLeft(strings.ToLower(l.Text(i)), "(")
	if opensAsCredit(text) || strings.HasPrefix(text, "credit") || strings.HasPrefix(text, "courtesy") {
		return true
	}
	return b.stops+b.commas == 0 && namesAgency(text)
}

func opensAsCredit(text string) bool {
	text = strings.TrimLeft(strings.ToLower(text), "(（| ")
	for _, opening := range [...]string{
		"©", "photo:", "photos:", "photo by", "photo credit", "photograph:", "photograph by", "image credit",
		"illustration by", "credit:", "foto:", "bild:", "摄影", "图片来源",
	} {
		if strings.HasPrefix(text, opening) {
			return true
		}
	}
	return false
}

func namesAgency(text string) bool {
	return strings.Contains(text, "/") &&
		dom.HasWord(strings.ToLower(text), "getty", "afp", "ap", "reuters", "dpa", "epa", "bloomberg", "shutterstock")
}

// trimCredits takes the credit out of each kept caption, whether it is marked as one or only ends a text.
// Worth: 0.001 of F1 on world, as markdown.
func (d *decision) trimCredits() {
	for j := range d.Elements {
		e := &d.Elements[j]
		isInKeptCaption := e.zones&inCaption != 0 && e.Blocks.Count() == 1 && d.fates[e.Blocks.From].kept()
		if isInKeptCaption && isMarkedAsCredit(e.node) {
			dropText(e.node)
		}
	}
	for i := range d.All().To {
		if d.zones(i)&inCaption != 0 && d.fates[i].kept() {
			cutClosingCredit(d.textsOf(i))
		}
	}
}

func isMarkedAsCredit(n *html.Node) bool {
	if !dom.ClassHasWord(n, "credit", "credits", "copyright", "photographer") {
		return false
	}
	text := dom.Squeeze(dom.Text(n))
	return dom.Weight(text) <= maxCreditWeight && !namesSource(text)
}

// cutClosingCredit cuts off the end of a caption, however many nodes it spans, if that is a credit.
func cutClosingCredit(texts []*html.Node) {
	last := len(texts) - 1
	endsInDescription := strings.HasPrefix(strings.TrimSpace(texts[last].Data), "[Image: ")
	if endsInDescription {
		texts = texts[:last]
	}
	parts := make([]string, len(texts))
	for i, n := range texts {
		parts[i] = n.Data
	}
	room := closingCreditAt(strings.TrimRightFunc(strings.Join(parts, "\n"), unicode.IsSpace))
	for _, n := range texts {
		length := len(n.Data)
		n.Data = n.Data[:max(0, min(room, length))]
		room -= length + len("\n")
	}
}

// closingCreditAt returns where a last sentence or bracket that is a credit starts, or else a place past the end.
func closingCreditAt(text string) int {
	const longest = 2 * maxCreditWeight // in bytes, with the spaces of the markup
	for start := len(text) - 1; start >= max(0, len(text)-longest); start-- {
		before, rest := text[:start], text[start:]
		words := strings.TrimRightFunc(before, unicode.IsSpace)
		followsStop := words != before && strings.HasSuffix(words, ".") || strings.HasSuffix(words, "。")
		opensNode := strings.HasSuffix(before, "\n") && opensAsCredit(rest)
		isSetApart := rest[0] == '(' || rest[0] == '|' || strings.HasPrefix(rest, "（")
		if (start == 0 || followsStop || opensNode || isSetApart) && isClosingCredit(rest) {
			return start
		}
	}
	return math.MaxInt
}

// isClosingCredit reports whether text is a credit and nothing more. A credit is no sentence, and has no stop.
func isClosingCredit(text string) bool {
	text = strings.TrimRight(dom.Squeeze(text), ")）")
	if dom.Weight(text) > maxCreditWeight || strings.ContainsAny(text, ".。，)）]") || namesSource(text) {
		return false
	}
	return opensAsCredit(text) || namesAgency(text)
}

// namesSource reports whether text may say where a chart's numbers are from, which is a fact.
func namesSource(text string) bool {
	text = strings.ToLower(text)
	return dom.HasWord(text, "source*", "data", "poll*", "survey*", "quelle", "fuente", "数据", "资料", "資料")
}
