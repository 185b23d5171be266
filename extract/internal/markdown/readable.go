package markdown

import (
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// readable spells out the letters beyond ASCII in a target's path and fragment, where an escape takes up to nine
// characters and cannot be read. A browser sends the same bytes for both spellings. That is not so in a query,
// which it encodes as the page was encoded.
func readable(target string) string {
	if !strings.Contains(target, "%") {
		return target
	}
	hostEnd := authorityLength(target)
	if hostEnd == 0 {
		return target
	}
	rest, fragment, hasFragment := strings.Cut(target[hostEnd:], "#")
	path, query, hasQuery := strings.Cut(rest, "?")
	target = target[:hostEnd] + unescapeLetters(path)
	if hasQuery {
		target += "?" + query
	}
	if hasFragment {
		target += "#" + unescapeLetters(fragment)
	}
	return target
}

func unescapeLetters(s string) string {
	var out strings.Builder
	for s != "" {
		letter, length := escapedLetter(s)
		if length == 0 {
			letter, length = s[:1], 1
		}
		out.WriteString(letter)
		s = s[length:]
	}
	return out.String()
}

// escapedLetter returns the visible letter beyond ASCII that s starts with the escapes of, and their length, or 0.
func escapedLetter(s string) (letter string, length int) {
	var encoded []byte
	for rest := s; !utf8.FullRune(encoded) && strings.HasPrefix(rest, "%") && isEscape(rest); rest = rest[len("%00"):] {
		encoded, _ = hex.AppendDecode(encoded, []byte(rest[1:len("%00")]))
	}
	r, size := utf8.DecodeRune(encoded)
	letter = string(encoded)
	isLetter := r >= utf8.RuneSelf && size == len(encoded) && unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
	if !isLetter || dom.Visible(letter) != letter {
		return "", 0
	}
	return letter, size * len("%00")
}
