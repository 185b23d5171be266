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
		if s[i] >= utf8.RuneSelf {
			return strings.TrimSpace(s[i:]) == ""
		} else if c := s[i]; c != ' ' && (c < '\t' || c > '\r') {
			return false
		}
	}
	return true
}

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// IsSpace reports whether c is white space, which HTML and CSS define alike.
func IsSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

// Squeeze trims s and turns each run of white space into one space.
func Squeeze(s string) string {
	s = strings.TrimSpace(s)
	if !strings.Contains(s, "  ") && !strings.ContainsFunc(s, func(r rune) bool { return r != ' ' && unicode.IsSpace(r) }) {
		return s
	}
	return strings.Join(strings.Fields(s), " ")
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

// Label returns the text of a small element on one line. It is not ok if n is too large to be a label.
func Label(n *html.Node) (label string, ok bool) {
	const maxBytes, maxNodes = 2000, 400 // a long paragraph, and a heading with a span for each letter
	var b strings.Builder
	for c, left := n, maxNodes; c != nil; c, left = Next(c, n), left-1 {
		switch {
		case left == 0 || b.Len()+len(c.Data) > maxBytes:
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
	return r >= 0x2E80 && (r <= 0x312F || r >= 0x3400 && r <= 0x9FFF || r >= 0xF900 && r <= 0xFAFF ||
		r >= 0xFF00 && r <= 0xFFEF || r >= 0x20000 && r <= 0x3FFFF)
}

// RuneWeight is how much a character says, in Latin letters: an ideograph or a Korean syllable counts as three.
func RuneWeight(r rune) int {
	if Unspaced(r) || r >= 0xAC00 && r <= 0xD7AF {
		return 3
	}
	return 1
}

// Weight measures text fairly across scripts, without its white space.
func Weight(s string) int {
	weight := 0
	for _, r := range s {
		if r > ' ' && (r < utf8.RuneSelf || !unicode.IsSpace(r)) {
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
