// Package urltext spells URLs as browsers do, for the guard and for links in the
// output. It imports nothing that can open a connection.
package urltext

import "strings"

// HasScheme reports whether ref starts with a scheme and its colon.
func HasScheme(ref string) bool {
	for i := range len(ref) {
		switch c := ref[i]; {
		case (c|0x20)-'a' < 26:
		case i > 0 && (c-'0' < 10 || c == '+' || c == '-' || c == '.'):
		default:
			return i > 0 && c == ':'
		}
	}
	return false
}

// Escape percent-encodes every byte that is not printable ASCII, the space, and
// the bytes in also. An escape that s already holds stays as it is.
func Escape(s, also string) string {
	return EscapeFunc(s, func(i int) bool { return strings.IndexByte(also, s[i]) >= 0 })
}

// EscapeFunc is [Escape] for bytes that depend on their place: also is given an index into s.
func EscapeFunc(s string, also func(i int) bool) string {
	const hex = "0123456789ABCDEF"
	var out []byte
	done := 0
	for i := range len(s) {
		if c := s[i]; c <= ' ' || c > '~' || also(i) {
			out, done = append(append(out, s[done:i]...), '%', hex[c>>4], hex[c&15]), i+1
		}
	}
	if done == 0 {
		return s
	}
	return string(append(out, s[done:]...))
}
