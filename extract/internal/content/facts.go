package content

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

// Fact is a set of the kinds of short fact that a block shows. Such a line labels something else,
// and says nothing of its own about whether that is content.
type Fact uint8

// The kinds of fact.
const (
	Price      Fact = 1 << iota
	Date            // or a time of day
	Name            // of an author
	State           // a score, a version, a stock level, "closed"
	Attachment      // a link to a document
	Caption
)

const (
	// A longer block, or a larger element, is more than a label.
	maxLabelWeight = 100
	maxLabelBlocks = 3
)

func (l *Layout) findFacts() {
	for i := range l.Elements {
		e := &l.Elements[i]
		facts := e.namedFacts()
		if facts == 0 || e.Blocks.Count() > maxLabelBlocks {
			continue
		}
		for j := e.Blocks.From; j < e.Blocks.To; j++ {
			if b := &l.Blocks[j]; b.Weight <= maxLabelWeight || facts == Caption {
				b.Facts |= facts
			}
		}
	}
	for i := range l.All().To {
		b := &l.Blocks[i]
		if b.digits == 0 {
			b.Facts &^= Price
		}
		if zones := l.zones(i); zones&inHeading != 0 && b.isTeaser(zones) {
			b.Facts &= Attachment // the classes of a whole entry say nothing of its title
			continue
		}
		if b.Weight > maxLabelWeight || b.digits == 0 || b.code*2 > b.Weight {
			continue
		}
		for _, n := range l.textsOf(i) {
			b.Facts |= writtenFacts(n.Data)
		}
		if b.currency {
			b.Facts |= Price
		}
	}
}

// namedFacts returns the facts that an element's markup announces.
func (e *Element) namedFacts() Fact {
	var facts Fact
	if e.hints&dom.Price != 0 {
		facts |= Price
	}
	if e.hints&(dom.Date|dom.Updated) != 0 || e.node.DataAtom == atom.Time {
		facts |= Date
	}
	if e.hints&dom.Author != 0 || e.zones&inProfileLink != 0 {
		facts |= Name
	}
	if e.hints&dom.State != 0 {
		facts |= State
	}
	namesFile := e.node.DataAtom == atom.A && isAttachment(strings.TrimSpace(e.node.FirstChild.Data))
	if e.zones&inAttachment != 0 || namesFile {
		facts |= Attachment
	}
	if e.hints&dom.Caption != 0 || e.node.DataAtom == atom.Figcaption {
		facts |= Caption
	}
	return facts
}

// writtenFacts tells a date, a price or a version by what stands around a number.
func writtenFacts(text string) Fact {
	var facts Fact
	for rest := text; ; {
		start := strings.IndexFunc(rest, dom.IsDigit)
		if start < 0 {
			return facts
		}
		after := strings.TrimLeftFunc(rest[start:], isInNumber)
		number := strings.TrimRight(rest[start:len(rest)-len(after)], ":/.-,")
		before, next := lastWord(rest[:start]), firstWord(after)
		switch {
		case isCurrency(before) || isCurrency(next):
			facts |= Price
		case isClockOrDate(number), isPeriod(next) && isPast(text), isMonth(next) || isMonth(before):
			facts |= Date
		case strings.Count(number, ".") == 2 && len(text) <= len(number)+len("Version -beta.1"):
			facts |= State
		}
		rest = after
	}
}

func isInNumber(r rune) bool { return dom.IsDigit(r) || strings.ContainsRune(":/.-,", r) }

// firstWord returns the letters that text starts with, or one character where words are not spaced.
func firstWord(text string) string {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	if r, size := utf8.DecodeRuneInString(text); dom.RuneWeight(r) > 1 {
		return text[:size]
	}
	return text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
}

func lastWord(text string) string {
	text = strings.TrimRightFunc(text, func(r rune) bool { return r == '.' || unicode.IsSpace(r) })
	return text[len(strings.TrimRightFunc(text, unicode.IsLetter)):]
}

// isCurrency knows the currencies that are written without a symbol.
func isCurrency(word string) bool {
	switch word {
	case "USD", "EUR", "GBP", "CHF", "CAD", "AUD", "CNY", "RMB", "JPY", "INR",
		"SEK", "NOK", "DKK", "PLN", "CZK", "RON", "AED", "TL",
		"Rs", "Rp", "RM", "Ft", "kr", "zł", "Kč", "lei", "руб", "грн", "лв", "元", "円", "원":
		return true
	}
	return false
}

// isClockOrDate knows 9:15, 2024-03-05 and 5.3.24, but not a version such as 2.3.1.
func isClockOrDate(number string) bool {
	if colon := strings.IndexByte(number, ':'); colon > 0 {
		return colon <= 2 && len(number) >= colon+3
	}
	first := strings.IndexAny(number, "/.-")
	if first < 0 || strings.Count(number, number[first:first+1]) != 2 {
		return false
	}
	last := len(number) - 1 - strings.LastIndexByte(number, number[first])
	// With dots, only two digits in each part tell a date from a version.
	endsInShortYear := last == 2 && (number[first] != '.' || len(number) == len("05.03.24"))
	endsInYear := first <= 2 && (last == 4 || endsInShortYear)
	return len(number) <= len("2024-03-05") && (first == 4 || endsInYear)
}

func isMonth(word string) bool {
	switch word {
	case "年", "月", "년", "월":
		return true
	}
	return meta.Month(word) > 0
}

// isPeriod knows the words for a length of time, and their short forms.
func isPeriod(word string) bool {
	switch strings.TrimSuffix(strings.ToLower(word), "s") {
	case "sec", "second", "m", "min", "minute", "h", "hr", "hour", "d", "day", "w", "wk", "week", "mo", "month",
		"y", "yr", "year", "sekunden", "minuten", "std", "stunde", "stunden", "tag", "tagen", "woche", "wochen",
		"monat", "monaten", "jahr", "jahren", "seconde", "heure", "jour", "semaine", "moi", "an",
		"minuto", "hora", "día", "semana", "me", "mese", "año",
		"秒", "分", "小", "時", "天", "日", "周", "週", "个", "個", "ヶ", "か",
		"초", "분", "시", "일", "주", "개":
		return true
	}
	return word == "s"
}

func isPast(text string) bool {
	return dom.HasWord(strings.ToLower(text), "ago", "vor", "il y a", "hace", "前") || strings.Contains(text, " 전")
}
