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

// IsDigit reports whether c is an ASCII digit.
func IsDigit[T byte | rune](c T) bool { return '0' <= c && c <= '9' }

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
	if isSqueezed(s) {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for word := range strings.FieldsSeq(s) {
		if b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(word)
	}
	return b.String()
}

// isSqueezed reports whether all the white space in s is single spaces.
func isSqueezed(s string) bool {
	var last rune
	for _, r := range s {
		isASCIIText := r > ' ' && r < utf8.RuneSelf
		if !isASCIIText && unicode.IsSpace(r) && (r != ' ' || last == ' ') {
			return false
		}
		last = r
	}
	return true
}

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

// A label has room for a long paragraph, and for a heading with a span for each letter.
const maxLabelBytes, maxLabelNodes = 2000, 400

// Label returns the text of a small element on one line. It is not ok if n is too large to be a label.
func Label(n *html.Node) (label string, ok bool) {
	size, texts, ok := measureLabel(n)
	if !ok {
		return "", false
	}
	// Most labels are one text, which need not be copied.
	if texts <= 1 {
		for c := n; c != nil; c = Next(c, n) {
			if IsText(c) {
				return Squeeze(c.Data), true
			}
		}
		return "", true
	}
	var b strings.Builder
	b.Grow(size)
	for c := n; c != nil; c = Next(c, n) {
		b.WriteString(labelPart(c))
	}
	return Squeeze(b.String()), true
}

// measureLabel returns the bytes of a label before it is squeezed, and how many texts in it are not blank.
func measureLabel(n *html.Node) (size, texts int, ok bool) {
	nodes := 0
	for c := n; c != nil; c = Next(c, n) {
		nodes++
		if nodes > maxLabelNodes || size+len(c.Data) > maxLabelBytes {
			return 0, 0, false
		}
		size += len(labelPart(c))
		if IsText(c) {
			texts++
		}
	}
	return size, texts, true
}

func labelPart(n *html.Node) string {
	switch {
	case n.Type == html.TextNode:
		return n.Data
	case n.DataAtom == atom.Br || IsBlock(n):
		return " "
	}
	return ""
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
