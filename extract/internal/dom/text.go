package dom

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Blank reports whether s is only white space.
func Blank(s string) bool {
	for i := range len(s) {
		c := s[i]
		if c >= utf8.RuneSelf {
			return strings.TrimSpace(s[i:]) == ""
		}
		if c != ' ' && (c < '\t' || c > '\r') {
			return false
		}
	}
	return true
}

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|lowerCaseBit)-'a' < 26 }

// lowerCaseBit is all that tells an ASCII letter from its capital.
const lowerCaseBit = 0x20

// IsSpace reports whether c is white space, which HTML and CSS define alike.
func IsSpace(c byte) bool {
	switch c {
	case ' ', '\n', '\t', '\r', '\f':
		return true
	}
	return false
}

// Squeeze trims s and turns each run of white space into one space.
func Squeeze(s string) string {
	s = strings.TrimSpace(s)
	if !strings.Contains(s, "  ") && !strings.ContainsFunc(s, isOtherSpace) {
		return s
	}
	return strings.Join(strings.Fields(s), " ")
}

func isOtherSpace(r rune) bool { return r != ' ' && unicode.IsSpace(r) }

// Text returns the text under n as it is written.
func Text(n *html.Node) string {
	var b strings.Builder
	for c := n; c != nil; c = Next(c, n) {
		if c.Type == html.TextNode {
			b.WriteString(c.Data)
		}
	}
	return b.String()
}

// Label returns the text of a small element on one line. It is not ok if n is too large to be a label.
func Label(n *html.Node) (label string, ok bool) {
	const maxBytes, maxNodes = 2000, 400 // a long paragraph, and a heading with a span for each letter
	var b strings.Builder
	nodes := 0
	for c := n; c != nil; c = Next(c, n) {
		nodes++
		switch {
		case nodes > maxNodes || b.Len()+len(c.Data) > maxBytes:
			return "", false
		case c.Type == html.TextNode:
			b.WriteString(c.Data)
		case c.DataAtom == atom.Br || IsBlock(c):
			b.WriteByte(' ')
		}
	}
	return Squeeze(b.String()), true
}

// Unspaced reports whether r belongs to Chinese or Japanese writing, which puts no spaces between words.
func Unspaced(r rune) bool {
	switch {
	case r < 0x2E80:
		return false
	case r <= 0x312F, // radicals, punctuation, kana
		between(r, 0x3400, 0x9FFF),   // ideographs
		between(r, 0xF900, 0xFAFF),   // their compatibility forms
		between(r, 0xFF00, 0xFFEF),   // full-width forms
		between(r, 0x20000, 0x3FFFF): // rare ideographs
		return true
	}
	return false
}

func between(r, first, last rune) bool { return r >= first && r <= last }

// RuneWeight is how much a character says, in Latin letters: an ideograph or a Korean syllable counts as three.
func RuneWeight(r rune) int {
	const firstHangul, lastHangul = 0xAC00, 0xD7AF
	if r >= utf8.RuneSelf && (Unspaced(r) || between(r, firstHangul, lastHangul)) {
		return 3
	}
	return 1
}

// Weight measures text fairly across scripts, without its white space.
func Weight(s string) int {
	weight := 0
	for _, r := range s {
		switch {
		case r <= ' ':
		case r < utf8.RuneSelf:
			weight++
		case !unicode.IsSpace(r):
			weight += RuneWeight(r)
		}
	}
	return weight
}

// Fold reduces s to its lower-case letters and digits, so that two spellings of a text compare equal.
func Fold(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
