package view

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"webfetch/extract/internal/dom"
)

// withoutAccents spells text as it is typed in haste: "cafe" for "café", however that is encoded. Case is kept.
func withoutAccents(text string) string { return string(appendWithoutAccents(nil, text)) }

func appendWithoutAccents(out []byte, text string) []byte {
	copied := 0
	for i := range len(text) {
		if !mayStartVariant(text[i]) {
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if plain, differs := plainSpelling(r, text[i:i+size]); differs {
			out = append(append(out, text[copied:i]...), plain...)
			copied = i + size
		}
	}
	return append(out, text[copied:]...)
}

// mayStartVariant passes over ASCII and ideographs, which are most text, without decoding them.
func mayStartVariant(c byte) bool { return c >= 0xC2 && c <= 0xE2 || c == 0xEF }

// plainSpelling returns what stands for a character, given also as text, if that is something else.
func plainSpelling(r rune, text string) (plain string, differs bool) {
	switch r {
	case 'ß':
		return "ss", true
	case 'ø', 'Ø':
		return "o", true
	case 'ł', 'Ł':
		return "l", true
	case 'đ', 'Đ':
		return "d", true
	case 'ı':
		return "i", true
	case 'æ', 'Æ':
		return "ae", true
	case 'œ', 'Œ':
		return "oe", true
	case '’':
		return "'", true
	}
	if isAccent(r) {
		return "", true
	}
	if !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Digit) {
		return "", false
	}
	// This also undoes ligatures, and the full-width letters that a Chinese keyboard may give.
	parts := norm.NFKD.PropertiesString(text).Decomposition()
	return strings.TrimRightFunc(string(parts), isAccent), parts != nil
}

// isAccent reports whether r is a combining accent, or a vowel mark that Hebrew and Arabic mostly leave out.
func isAccent(r rune) bool { return r >= 0x0300 && r <= 0x06FF && unicode.Is(unicode.Mn, r) }

// lowerCase keeps every offset as it is, so it leaves the few letters whose lower case has another length.
func lowerCase(text string) string {
	var lower strings.Builder
	lower.Grow(len(text))
	copied := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c >= 'A' && c <= 'Z':
			lower.WriteString(text[copied:i])
			lower.WriteByte(c - 'A' + 'a')
			copied = i + 1
		case c >= 0xC3 && c <= 0xE1: // the scripts that have capitals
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

// isBoundary reports whether a word may start or end at an offset.
func isBoundary(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return !isInWord(before) || !isInWord(after)
}

func isInWord(r rune) bool {
	if r < utf8.RuneSelf {
		return dom.IsLetter(byte(r)) || dom.IsDigit(r)
	}
	return !isPaired(r) && unicode.IsLetter(r)
}

// isPaired reports whether r is of a writing in which words, or their particles, are not set apart.
// Such text is searched by pairs of characters.
func isPaired(r rune) bool {
	isThaiOrLao := r >= 0x0E00 && r <= 0x0EFF
	isBurmese := r >= 0x1000 && r <= 0x109F
	isKhmer := r >= 0x1780 && r <= 0x17FF
	isSouthEastAsian := isThaiOrLao || isBurmese || isKhmer
	return isSouthEastAsian || dom.RuneWeight(r) > 1
}
