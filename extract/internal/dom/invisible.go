package dom

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	nonJoiner = 0x200C
	joiner    = 0x200D
)

// Visible returns s without control characters and without the invisible characters that can
// carry a message. Joiners and variation selectors stay where they shape the text around them.
func Visible(s string) string {
	var b strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		if c := s[i]; c-' ' < 0x7F-' ' || c == '\n' || c == '\t' {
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

// substitute says whether r must go, and what takes its place.
func substitute(r rune, before, after string) (instead string, drop bool) {
	switch {
	case r > 0x3164 && r < 0xFE00:
		return "", false
	case r == '\r' && strings.HasPrefix(after, "\n"):
		return "", true
	case r == '\r' || r == '\f' || r == '\v' || r == 0x85 || r == 0x2028 || r == 0x2029:
		return "\n", true
	case r == joiner || r == nonJoiner:
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		return "", !joins(last) && last != 0xFE0F || !joins(next)
	case r >= 0xFE00 && r <= 0xFE0F || r >= 0xE0100 && r <= 0xE01EF:
		last, _ := utf8.DecodeLastRuneInString(before)
		keycap := r == 0xFE0F && strings.HasPrefix(after, "\u20e3")
		return "", !keycap && !takesSelector(last, r)
	}
	return "", invisible(r)
}

func invisible(r rune) bool {
	switch r {
	case 0xAD, 0x34F, 0x61C, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x180E, 0x3164, 0xFEFF, 0xFFA0:
		return true
	}
	return r < ' ' || r >= 0x7F && r < 0xA0 || r >= 0x200B && r <= 0x200F || r >= 0x202A && r <= 0x202E ||
		r >= 0x2060 && r <= 0x206F || r >= 0xFFF0 && r <= 0xFFFB || r >= 0x1BCA0 && r <= 0x1BCA3 ||
		r >= 0x1D173 && r <= 0x1D17A || r >= 0xE0000 && r <= 0xE0FFF
}

// joins reports whether a joiner can change the look of r: Arabic and Indic scripts, and emoji.
func joins(r rune) bool {
	return !invisible(r) && (r >= 0x600 && r < 0x1900 || r != utf8.RuneError && unicode.In(r, unicode.So, unicode.Sk) && r >= 0x2100)
}

func takesSelector(base, selector rune) bool {
	if selector == 0xFE0E || selector == 0xFE0F {
		return base > 0x7F && base != utf8.RuneError && (unicode.IsSymbol(base) || unicode.IsPunct(base) || base == 'ℹ')
	}
	// Names use the first few variants of an ideograph; the rest of the range is room for a payload.
	return selector <= 0xE0107 && unicode.Is(unicode.Han, base)
}
