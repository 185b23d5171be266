package markdown

import "unicode/utf8"

// Size is an amount of text, in both of the measures that limit a page.
type Size struct {
	Units int // of UTF-16
	Bytes int
}

// SizeOf measures text.
func SizeOf[T string | []byte](text T) Size {
	units := len(text)
	for i := range len(text) {
		if c := text[i]; c >= 0xF0 {
			units++
		} else if c&0xC0 == 0x80 {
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

// Prefix returns the longest start of text that fits in s.
func (s Size) Prefix(text string) string {
	for i, r := range text {
		if r > 0xFFFF {
			s.Units--
		}
		if s.Units--; s.Units < 0 || i+utf8.RuneLen(r) > s.Bytes {
			return text[:i]
		}
	}
	return text
}
