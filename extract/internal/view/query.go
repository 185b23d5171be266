package view

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// maxTerms is the width of the set that says which terms a unit has.
const maxTerms = 64

// How much each kind of occurrence of a term counts.
const (
	wholeWord  = 1.0
	otherForm  = 0.8 // "timeouts" for "timeout", or "File" in "readFileSync"
	withinWord = 0.4 // in a compound
)

// minStem is the shortest term that counts as a part of a longer word.
const minStem = 4

// term is something to look for, in lower case.
type term struct {
	word string
	stem string // the start that its other forms share
}

// termsOf returns the words of a query that say something, each name with its punctuation, and the whole phrase.
func termsOf(query string) []term {
	var terms, slight []term
	add := func(to *[]term, t term) {
		if t.stem != "" && len(*to) < maxTerms && !slices.Contains(*to, t) {
			*to = append(*to, t)
		}
	}
	query = lowerCase(query)
	for _, word := range wordsOf(query) {
		if isSlight(word) {
			add(&slight, term{word, word})
		} else {
			add(&terms, term{word, stemOf(word)})
		}
	}
	if len(terms) == 0 {
		terms = slight
	}
	for _, phrase := range append(strings.Fields(query), query) {
		if phrase = trimPunctuation(phrase); !slices.ContainsFunc(terms, func(t term) bool { return t.word == phrase }) && !isSlight(phrase) {
			add(&terms, term{phrase, phrase})
		}
	}
	return terms
}

// cleanQuery spells a query as pages do: full-width letters are what a Chinese keyboard may give.
func cleanQuery(query string) string {
	return trimPunctuation(dom.Squeeze(strings.Map(func(r rune) rune {
		if narrow := r - ('Ａ' - 'A'); r >= '０' && r <= 'ｚ' && (unicode.IsLetter(narrow) || unicode.IsDigit(narrow)) {
			return narrow
		}
		return r
	}, dom.Visible(query))))
}

// trimPunctuation removes what belongs to the sentence and not to a name, unless that is all there is.
func trimPunctuation(s string) string {
	if trimmed := strings.TrimRight(strings.TrimLeft(strings.TrimSuffix(s, "()"), "\"'`“‘「"), "\"'`”’」?？.。,，:：;"); trimmed != "" {
		return trimmed
	}
	return s
}

// wordsOf cuts text into words. Writing without spaces gives its pairs of characters, and then each whole run.
func wordsOf(text string) (words []string) {
	for _, asking := range [...]string{"请问", "为什么", "是什么", "什么", "怎么样", "怎么", "怎样", "如何", "多少", "哪些", "哪里", "是否", "吗", "呢"} {
		if without := strings.ReplaceAll(text, asking, " "); !dom.Blank(without) {
			text = without
		}
	}
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }) {
		for runes := []rune(field); len(runes) > 0; {
			paired := isPaired(runes[0])
			size := slices.IndexFunc(runes, func(r rune) bool { return isPaired(r) != paired })
			if size < 0 {
				size = len(runes)
			}
			for i := 0; paired && i+1 < size; i++ {
				words = append(words, string(runes[i:i+2]))
			}
			words, runes = append(words, string(runes[:size])), runes[size:]
		}
	}
	return words
}

// isPaired reports whether r is of a writing in which words, or their particles, are not set apart.
func isPaired(r rune) bool {
	return dom.RuneWeight(r) > 1 || r >= 0x0E00 && r <= 0x0EFF || r >= 0x1000 && r <= 0x109F || r >= 0x1780 && r <= 0x17FF
}

// isSlight reports whether a word only holds a question together. How common a word is on the page
// does not tell: a manual seldom says "how" or "I".
func isSlight(word string) bool {
	switch word {
	case "a", "an", "the", "is", "are", "was", "were", "be", "do", "does", "did", "how", "what", "which", "who", "when", "where", "why",
		"i", "me", "my", "we", "you", "it", "its", "s", "to", "of", "in", "on", "at", "for", "and", "or", "can", "could", "should", "would",
		"there", "this", "that", "with", "about", "much", "many", "的", "了", "是", "在", "和", "我":
		return true
	}
	return false
}

func asksPrice(word string) bool {
	switch word {
	case "price", "prices", "cost", "costs", "preis", "prix", "precio", "prezzo", "preço", "цена", "价格", "售价", "價格", "钱", "価格", "가격":
		return true
	}
	return false
}

// holdsAmount reports whether text has a sign or a name of a currency beside a digit.
func holdsAmount(text string) bool {
	isDigit := func(r rune) bool { return r >= '0' && r <= '9' }
	for rest := text; ; {
		start := strings.IndexFunc(rest, isDigit)
		if start < 0 {
			return false
		}
		before := strings.TrimRight(rest[:start], " .")
		rest = strings.TrimLeft(rest[start:], "0123456789.,- ")
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(rest)
		if unicode.Is(unicode.Sc, last) || unicode.Is(unicode.Sc, next) {
			return true
		}
		for _, name := range [...]string{"元", "円", "원", "USD", "EUR", "GBP", "CHF", "RMB", "Rs", "kr", "zł", "Kč", "руб"} {
			if strings.HasSuffix(before, name) || strings.HasPrefix(rest, name) {
				return true
			}
		}
	}
}

// stemOf takes off an English ending, or else the last letters of a long word in a language that inflects.
func stemOf(word string) string {
	if last, size := utf8.DecodeLastRuneInString(word); last >= utf8.RuneSelf {
		if !isPaired(last) && utf8.RuneCountInString(word) > minStem+1 {
			return word[:len(word)-size]
		}
		return word
	}
	for _, ending := range [...]string{"ations", "ation", "ions", "ion", "ing", "ies", "ied", "ed", "es", "s", "e", "y"} {
		if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) >= minStem-1 {
			if doubled := stem[len(stem)-1] == stem[len(stem)-2]; doubled && len(stem) > minStem-1 && (ending == "ing" || ending == "ed") {
				return stem[:len(stem)-1]
			}
			return stem
		}
	}
	return word
}

// quality judges the occurrence of a term's stem at an offset. text and lower differ in case alone.
func (t term) quality(text, lower string, at int) float32 {
	end := at + len(t.stem)
	starts := isBoundary(lower, at)
	if starts && strings.HasPrefix(lower[at:], t.word) && isBoundary(lower, at+len(t.word)) {
		return wholeWord
	}
	if lower[end-1]-'0' < 10 && end < len(lower) && lower[end]-'0' < 10 {
		return 0 // another number
	}
	isHump := func(i int) bool { return text[i] != lower[i] && text[i-1] == lower[i-1] }
	endsAt := func(i int) bool { return isBoundary(lower, i) || isHump(i) }
	endsSoon := endsAt(end)
	for _, ending := range [...]string{"s", "e", "es", "ed", "ing", "y", "ies"} {
		endsSoon = endsSoon || len(t.stem) >= minStem-1 && strings.HasPrefix(lower[end:], ending) && endsAt(end+len(ending))
	}
	switch {
	case (starts || isHump(at)) && (endsSoon || len(t.stem) >= minStem):
		return otherForm
	case len(t.stem) > minStem && dom.IsLetter(t.stem[0]):
		return withinWord
	}
	return 0
}

// isBoundary reports whether a word may start or end at an offset.
func isBoundary(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return !isInWord(before) || !isInWord(after)
}

func isInWord(r rune) bool {
	if r < utf8.RuneSelf {
		return dom.IsLetter(byte(r)) || r >= '0' && r <= '9'
	}
	return !isPaired(r) && unicode.IsLetter(r)
}

// lowerCase keeps every offset as it is, so it leaves the few letters whose lower case has another length.
func lowerCase(text string) string {
	var lower strings.Builder
	lower.Grow(len(text))
	copied := 0
	for i := range len(text) {
		if c := text[i]; c-'A' < 26 {
			lower.WriteString(text[copied:i])
			lower.WriteByte(c | 0x20)
			copied = i + 1
		} else if c >= 0xC3 && c <= 0xE1 {
			r, size := utf8.DecodeRuneInString(text[i:])
			if small := unicode.ToLower(r); small != r && utf8.RuneLen(small) == size {
				lower.WriteString(text[copied:i])
				lower.WriteRune(small)
				copied = i + size
			}
		}
	}
	lower.WriteString(text[copied:])
	return lower.String()
}
