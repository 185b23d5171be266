package dom

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	nonJoiner     = 0x200C
	joiner        = 0x200D
	textSelector  = 0xFE0E // asks for the plain form of a symbol
	emojiSelector = 0xFE0F // asks for its coloured form
	keycap        = "\u20e3"
)

// Visible returns s without control characters and without the invisible characters that can
// carry a message. Joiners and variation selectors stay where they shape the text around them.
func Visible(s string) string {
	var b strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		if isPlainASCII(s[i]) {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if instead, drop := substitute(r, s[:i], s[i+size:]); drop {
			b.WriteString(s[copied:i])
			b.WriteString(instead)
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return s
	}
	b.WriteString(s[copied:])
	return b.String()
}

func isPlainASCII(c byte) bool {
	isPrintable := c >= ' ' && c <= '~'
	return isPrintable || c == '\n' || c == '\t'
}

// substitute says whether r must go, and what takes its place.
func substitute(r rune, before, after string) (instead string, drop bool) {
	switch {
	case between(r, 0x3165, 0xFDFF): // most of Chinese and Korean, none of it invisible
		return "", false
	case r == '\r' && strings.HasPrefix(after, "\n"):
		return "", true
	case isLineEnd(r):
		return "\n", true
	case r == joiner || r == nonJoiner:
		return "", !canJoin(before, after)
	case isSelector(r):
		return "", !selects(r, before, after)
	}
	return "", invisible(r)
}

func isLineEnd(r rune) bool {
	switch r {
	case '\r', '\f', '\v', 0x85, 0x2028, 0x2029:
		return true
	}
	return false
}

func invisible(r rune) bool {
	switch r {
	case 0xAD, 0x34F, 0x61C, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x180E, 0x3164, 0xFEFF, 0xFFA0: // soft hyphen, fillers
		return true
	}
	switch {
	case r < ' ', between(r, 0x7F, 0x9F), // controls
		between(r, 0x200B, 0x200F),   // spaces of no width, joiners, marks of direction
		between(r, 0x202A, 0x202E),   // overrides of direction
		between(r, 0x2060, 0x206F),   // invisible operators, isolates
		between(r, 0xFFF0, 0xFFFB),   // annotations
		between(r, 0x1BCA0, 0x1BCA3), // formatting of shorthand
		between(r, 0x1D173, 0x1D17A), // formatting of music
		between(r, 0xE0000, 0xE0FFF): // tags, which can spell out ASCII
		return true
	}
	return false
}

// canJoin reports whether a joiner between the two texts changes how they look.
func canJoin(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return (joins(last) || last == emojiSelector) && joins(next)
}

// joins reports whether a joiner can change the look of r: Arabic and Indic scripts, and emoji.
func joins(r rune) bool {
	if invisible(r) || r == utf8.RuneError {
		return false
	}
	isEmoji := r >= 0x2100 && unicode.In(r, unicode.So, unicode.Sk)
	return isEmoji || between(r, 0x600, 0x18FF)
}

func isSelector(r rune) bool { return between(r, 0xFE00, 0xFE0F) || between(r, 0xE0100, 0xE01EF) }

// selects reports whether a variation selector between the two texts changes how they look.
func selects(selector rune, before, after string) bool {
	base, _ := utf8.DecodeLastRuneInString(before)
	switch {
	case selector == emojiSelector && strings.HasPrefix(after, keycap):
		return true
	case selector == emojiSelector || selector == textSelector:
		return hasEmojiForm(base)
	}
	// Names use the first few variants of an ideograph; the rest of the range is room for a payload.
	const lastInUse = 0xE0107
	return selector <= lastInUse && unicode.Is(unicode.Han, base)
}

func hasEmojiForm(r rune) bool {
	if r < utf8.RuneSelf || r == utf8.RuneError {
		return false
	}
	return unicode.IsSymbol(r) || unicode.IsPunct(r) || r == 'ℹ'
}
