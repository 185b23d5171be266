package view

import (
	"strings"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// How much each kind of occurrence of a term counts.
const (
	wholeWord   = 1.0
	otherForm   = 0.8  // "timeouts" for "timeout", or "File" in "readFileSync"
	kindredWord = 0.65 // "bought" or "acquired" for "buy"
	withinWord  = 0.4  // in a compound
)

// minStem is the shortest term that counts as a part of a longer word.
const minStem = 4

// stemOf takes off an English ending, or else the last letter of a long word in a language that inflects.
func stemOf(word string) string {
	if last, size := utf8.DecodeLastRuneInString(word); last >= utf8.RuneSelf {
		if utf8.RuneCountInString(word) > minStem+1 {
			return word[:len(word)-size]
		}
		return word
	}
	for ending := range strings.FieldsSeq("ations ation ions ion ing ies ied ed es s e y") {
		stem, ok := strings.CutSuffix(word, ending)
		if !ok || len(stem) < minStem-1 {
			continue
		}
		isDoubled := len(stem) >= minStem && stem[len(stem)-1] == stem[len(stem)-2]
		if isDoubled && (ending == "ing" || ending == "ed") {
			return stem[:len(stem)-1]
		}
		return stem
	}
	return word
}

// quality judges the occurrence of a term's stem at an offset. text and lower differ in case alone.
func (t term) quality(text, lower string, at int) float32 {
	end := at + len(t.stem)
	startsWord := isBoundary(lower, at)
	if startsWord && strings.HasPrefix(lower[at:], t.word) && isBoundary(lower, at+len(t.word)) {
		return wholeWord
	}
	isAnotherNumber := end < len(lower) && dom.IsDigit(rune(lower[end-1])) && dom.IsDigit(rune(lower[end]))
	if isAnotherNumber {
		return 0
	}
	startsPart := startsWord || isHump(text, lower, at)
	if startsPart && (len(t.stem) >= minStem || t.endsSoon(text, lower, end)) {
		return otherForm
	}
	if len(t.stem) > minStem && dom.IsLetter(t.stem[0]) {
		return withinWord
	}
	return 0
}

// haystack is a short text that terms are looked for in.
type haystack struct{ folded, lower string }

func newHaystack(text string) haystack {
	folded := withoutAccents(text)
	return haystack{folded, lowerCase(folded)}
}

// has reports whether a term occurs in any form.
func (h haystack) has(t term) bool {
	for at := range offsetsOf(h.lower, t.stem) {
		if t.quality(h.folded, h.lower, at) > 0 {
			return true
		}
	}
	return false
}

// endsSoon reports whether no more than an ending follows a short stem that ends at an offset.
func (t term) endsSoon(text, lower string, end int) bool {
	endsAt := func(at int) bool { return isBoundary(lower, at) || isHump(text, lower, at) }
	if endsAt(end) {
		return true
	}
	if len(t.stem) < minStem-1 {
		return false
	}
	for _, ending := range [...]string{"s", "e", "es", "ed", "ing", "y", "ies"} {
		if strings.HasPrefix(lower[end:], ending) && endsAt(end+len(ending)) {
			return true
		}
	}
	return false
}

// isHump reports whether a capital follows a small letter at an offset within a word.
func isHump(text, lower string, at int) bool {
	return text[at] != lower[at] && text[at-1] == lower[at-1]
}
