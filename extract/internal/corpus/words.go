package corpus

import (
	"html"
	"regexp"
	"strings"
	"unicode"
)

var (
	// Other tools also write a target in angle brackets, and a title after it.
	linkTarget = regexp.MustCompile(`\]\((?:<[^>\n]*>|(?:\\.|[^()\s]|\([^()\s]*\))*)(?: "(?:\\.|[^"\\])*")?\)`)
	lineMarker = regexp.MustCompile("(?m)^[ >]*(?:#+ |- |\\d+\\. |```.*)")
	inlineMark = strings.NewReplacer("<br>", " ", `\_`, "_", "*", "", "`", "", "[", "", `\`, "")
)

// plainText removes what markdown adds to the words of a text.
func plainText(markdown string) string {
	text := linkTarget.ReplaceAllString(markdown, "")
	text = lineMarker.ReplaceAllString(text, "")
	return html.UnescapeString(inlineMark.Replace(text))
}

// Words returns the lower-case words of text. Chinese and Japanese count as pairs of characters.
func Words(text string) []string {
	var words []string
	var run []rune
	paired := false
	flush := func() {
		if paired && len(run) > 1 {
			for i := range len(run) - 1 {
				words = append(words, string(run[i:i+2]))
			}
		} else if len(run) > 0 {
			words = append(words, string(run))
		}
		run = run[:0]
	}
	for _, r := range strings.ToLower(text) {
		unspaced := r >= 0x3040 && r <= 0x30FF || r >= 0x3400 && r <= 0x9FFF
		inWord := unspaced || unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_'
		if !inWord || unspaced != paired {
			flush()
		}
		if inWord {
			run = append(run, r)
			paired = unspaced
		}
	}
	flush()
	return words
}

func shingles(words []string) []string {
	var out []string
	for i := 0; i < len(words) && (i == 0 || i+4 <= len(words)); i++ {
		out = append(out, strings.Join(words[i:min(i+4, len(words))], " "))
	}
	return out
}

// overlap compares two bags of words.
func overlap(got, want []string) (precision, recall float64) {
	if len(got) == 0 || len(want) == 0 {
		if len(got) == len(want) {
			return 1, 1
		}
		return 0, 0
	}
	left := make(map[string]int, len(want))
	for _, word := range want {
		left[word]++
	}
	shared := 0.0
	for _, word := range got {
		left[word]--
		if left[word] >= 0 {
			shared++
		}
	}
	return shared / float64(len(got)), shared / float64(len(want))
}
