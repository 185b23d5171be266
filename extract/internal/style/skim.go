package style

import (
	"iter"
	"strings"

	"webfetch/extract/internal/dom"
)

// Most of a page's CSS is for other pages of its site, and tokenizing all of it would cost more than the
// rest of extraction. This file only finds where rules and declarations end, as the tokenizer would.

// mark is a set of the bytes that skimming stops at.
type mark uint8

const (
	opaque mark = 1 << iota // may open a string, a comment, an escape or a group
	closer
	brace
	semicolon
	comma
)

var marks = [256]mark{
	'"': opaque, '\'': opaque, '/': opaque, '\\': opaque, '(': opaque, '[': opaque,
	')': closer, ']': closer, '{': brace, '}': brace, ';': semicolon, ',': comma,
}

// skimTo returns the index of the first of the stops from i on that is outside strings, comments and
// brackets, or len(s).
func skimTo(s string, i int, stops mark) int {
	for {
		if i = nextMark(s, i, stops|opaque); i == len(s) || marks[s[i]] != opaque {
			return i
		}
		if s[i] == '(' || s[i] == '[' {
			i = min(groupEnd(s, i)+1, len(s))
		} else {
			i = skipOpaque(s, i)
		}
	}
}

// commaSeparated yields the items of a list, empty ones too.
func commaSeparated(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i <= len(list); {
			end := skimTo(list, i, comma)
			if !yield(list[i:end]) {
				return
			}
			i = end + 1
		}
	}
}

func nextMark(s string, i int, stops mark) int {
	for end := len(s) - 3; i >= 0 && i < end; i += 4 { // fewer instructions than one by one
		if (marks[s[i]]|marks[s[i+1]]|marks[s[i+2]]|marks[s[i+3]])&stops != 0 {
			break
		}
	}
	for uint(i) < uint(len(s)) && marks[s[i]]&stops == 0 {
		i++
	}
	return i
}

// groupEnd returns the index of the bracket that closes the one at i, or len(s).
func groupEnd(s string, i int) int {
	awaited := make([]byte, 0, 16)
	for ; i < len(s); i = nextMark(s, i, opaque|closer|brace) {
		switch c := s[i]; c {
		case '(':
			awaited = append(awaited, ')')
			if opensBareURL(s, i) {
				i = unescapedIndex(s, i, ')')
				continue
			}
		case '[', '{':
			awaited = append(awaited, c+2) // which is its pair
		case ')', ']', '}':
			if last := len(awaited) - 1; c == awaited[last] {
				if last == 0 {
					return i
				}
				awaited = awaited[:last]
			}
		default:
			i = skipOpaque(s, i) - 1
		}
		i++
	}
	return len(s)
}

// opensBareURL reports whether the bracket at i opens a url() without quotes, in which nothing else has a meaning.
func opensBareURL(s string, i int) bool {
	if i < 3 || s[i-1]|0x20 != 'l' || !strings.EqualFold(s[i-3:i], "url") || i > 3 && isNameByte(s[i-4]) {
		return false
	}
	rest := strings.TrimLeft(s[i+1:], spaces)
	return rest != "" && rest[0] != '"' && rest[0] != '\''
}

func unescapedIndex(s string, i int, c byte) int {
	for {
		j := strings.IndexByte(s[i:], c)
		if j < 0 {
			return len(s)
		}
		if before := s[i : i+j]; (len(before)-len(strings.TrimRight(before, `\`)))%2 == 0 {
			return i + j
		}
		i += j + 1
	}
}

// skipOpaque returns the index after the string, comment, escape or lone slash at i.
func skipOpaque(s string, i int) int {
	switch quote := s[i]; quote {
	case '\\':
		return min(i+2, len(s))
	case '/':
		if !strings.HasPrefix(s[i:], "/*") {
			return i + 1
		}
		if length := strings.Index(s[i+2:], "*/"); length >= 0 {
			return i + length + 4
		}
	default:
		for i++; i < len(s); i++ {
			if c := s[i]; c == quote || c == '\n' || c == '\r' || c == '\f' {
				return i + 1
			} else if c == '\\' {
				if i++; strings.HasPrefix(s[i:], "\r\n") {
					i++
				}
			}
		}
	}
	return len(s)
}

// skipBlank returns the index after the white space and comments at i.
func skipBlank(s string, i int) int {
	for i < len(s) {
		switch {
		case dom.IsSpace(s[i]):
			i++
		case s[i] == '/' && strings.HasPrefix(s[i:], "/*"):
			i = skipOpaque(s, i)
		default:
			return i
		}
	}
	return i
}

const spaces = " \t\n\r\f"

// nameBytes has a 1 for each byte that a name may have unescaped.
const nameBytes = "00000000000000000000000000000000" + "00000000000001001111111111000000" +
	"01111111111111111111111111100001" + "01111111111111111111111111100000" +
	"1111111111111111111111111111111111111111111111111111111111111111" +
	"1111111111111111111111111111111111111111111111111111111111111111"

func isNameByte(c byte) bool { return nameBytes[c] == '1' }

// nameEnd returns the index after the unescaped name at i.
func nameEnd(s string, i int) int {
	for j, c := range []byte(s[i:]) {
		if !isNameByte(c) {
			return i + j
		}
	}
	return len(s)
}
