package dom

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// HasWord reports whether text holds one of the words, whole: "ago" is not in "Chicago", though "min" is in "5min".
// A word may be a phrase. One that ends in "*" is a stem, which more letters may follow. Chinese and Japanese have no
// spaces, so their words match anywhere. Case matters: callers pass lower-case text.
func HasWord(text string, words ...string) bool {
	for _, word := range words {
		if hasWord(text, word) {
			return true
		}
	}
	return false
}

func hasWord(text, word string) bool {
	word, isStem := strings.CutSuffix(word, "*")
	if word == "" {
		return false
	}
	for from := 0; ; {
		index := strings.Index(text[from:], word)
		if index < 0 {
			return false
		}
		start := from + index
		startsWord := !runTogether(text[:start], word)
		endsWord := isStem || !runTogether(word, text[start+len(word):])
		if startsWord && endsWord {
			return true
		}
		from = start + 1
	}
}

// runTogether reports whether the end of before and the start of after are letters of one word.
func runTogether(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	return isSpacedLetter(last) && isSpacedLetter(first)
}

func isSpacedLetter(r rune) bool { return unicode.IsLetter(r) && !Unspaced(r) }

// ContainsAny reports whether s contains one of the parts, even inside a word. It is for class names, addresses and
// code; HasWord is for what people write.
func ContainsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// IsCurrencySign reports whether r is a sign such as $, € or ￥.
func IsCurrencySign(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '$'
	}
	return unicode.Is(unicode.Sc, r)
}
