package markdown

import "bytes"

// InJSON returns b for paging alone, with pages that still fit once each is a string of JSON.
func (b *Body) InJSON() *Body {
	quoted := *b
	quoted.inJSON = true
	return &quoted
}

// Measure returns the room that blocks take on a page, if they are written as one.
func (b *Body) Measure(blocks []Block) Size { return b.measure([]byte(b.Write(blocks...))) }

// measure returns the room that written markdown takes on a page.
func (b *Body) measure(written []byte) Size {
	size := SizeOf(written)
	if !b.inJSON {
		return size
	}
	// No other control character is ever written.
	for _, sign := range []string{`"`, `\`, "\n", "\t"} {
		backslashes := bytes.Count(written, []byte(sign))
		size = size.Plus(Size{backslashes, backslashes})
	}
	for _, separator := range []string{"\u2028", "\u2029"} {
		count := bytes.Count(written, []byte(separator))
		growth := SizeOf(`\u2028`).Minus(SizeOf(separator))
		size = size.Plus(Size{count * growth.Units, count * growth.Bytes})
	}
	return size
}

// AtMost returns the most room that an outline of the given size can take on a page.
func (b *Body) AtMost(size Size) Size {
	if b.inJSON {
		return size.Plus(size)
	}
	return size
}
