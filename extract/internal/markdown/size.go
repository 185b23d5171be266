package markdown

import (
	"unicode/utf16"
	"unicode/utf8"
)

// Size is an amount of text, in both of the measures that limit a page.
type Size struct {
	Units int // of UTF-16
	Bytes int
}

// SizeOf measures text.
func SizeOf[T string | []byte](text T) Size {
	const firstOfFourBytes = 0xF0
	units := len(text)
	for i := range len(text) {
		switch c := text[i]; {
		case c >= firstOfFourBytes: // such a character is two units
			units++
		case !utf8.RuneStart(c):
			units--
		}
	}
	return Size{units, len(text)}
}

// Plus returns the sum of two sizes.
func (s Size) Plus(o Size) Size { return Size{s.Units + o.Units, s.Bytes + o.Bytes} }

// Minus returns what is left of s after o.
func (s Size) Minus(o Size) Size { return Size{s.Units - o.Units, s.Bytes - o.Bytes} }

// Over returns the nth part of s.
func (s Size) Over(n int) Size { return Size{s.Units / n, s.Bytes / n} }

// Holds reports whether o fits in s.
func (s Size) Holds(o Size) bool { return o.Units <= s.Units && o.Bytes <= s.Bytes }

// mostBytes returns the length of the longest text that could fit in s.
func (s Size) mostBytes() int { return min(s.Bytes, utf8.UTFMax*s.Units) }

// shareOf returns how much of o fits in s.
func (s Size) shareOf(o Size) float64 {
	return min(float64(s.Units)/float64(o.Units), float64(s.Bytes)/float64(o.Bytes))
}

// Prefix returns the longest start of text that fits in s.
func (s Size) Prefix(text string) string {
	for i, r := range text {
		s.Units -= utf16.RuneLen(r)
		if s.Units < 0 || i+utf8.RuneLen(r) > s.Bytes {
			return text[:i]
		}
	}
	return text
}
