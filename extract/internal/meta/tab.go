package meta

import (
	"strings"

	"webfetch/extract/internal/dom"
)

// cutAtLastSeparator splits "Headline | Site". A strong separator is one that headlines do not use.
func cutAtLastSeparator(title string) (head, tail string, strong bool) {
	separators := [...]string{"|", "｜", " :: ", " » ", " · ", " • ", "_", " - ", " – ", " — ", "--", "-"}
	const lastStrong = 6 // "_"
	start, end := 0, 0
	for i, separator := range separators {
		found := strings.LastIndex(title, separator)
		isAlsoInWords := separator == "_" || separator[0] == '-'
		if found < end || isAlsoInWords && !besideIdeograph(title, found) {
			continue
		}
		start, end = found, found+len(separator)
		strong = i <= lastStrong
	}
	if start == 0 {
		return "", "", false
	}
	return strings.TrimSpace(title[:start]), strings.TrimSpace(title[end:]), strong
}

// besideIdeograph reports whether the mark at i is followed by a name in Chinese or Japanese, as in "标题_网站".
func besideIdeograph(title string, i int) bool {
	if i <= 0 || !strings.ContainsFunc(title[i:], dom.Unspaced) {
		return false
	}
	followsOne := title[i-1] > 0x7F
	precedesOne := title[i+1] > 0x7F
	return followsOne || precedesOne && title[i] == '_'
}

// trailerSeparators may stand before a trailer.
const trailerSeparators = " -–—|｜_·•（([【"

// withoutTrailer removes what a forum or a blog adds after the site's name: its software, or the number of the page.
func withoutTrailer(title string) string {
	const maxTrailers = 3
	for range maxTrailers {
		rest := strings.TrimRight(title[:trailerStart(title)], trailerSeparators)
		if rest == "" {
			break
		}
		title = rest
	}
	return title
}

// trailerStart returns the index of a title's last trailer, or 0 if it has none.
func trailerStart(title string) int {
	if start := creditStart(title); start > 0 {
		return start
	}
	if head, tail, _ := cutAtLastSeparator(title); isPageNumber(tail) {
		return len(head)
	}
	return 0
}

// creditStart returns the index of the credit for a site's software, or 0 if the title ends with none.
func creditStart(title string) int {
	credits := [...]string{
		"powered by", "proudly powered by", "just another wordpress", "discuz! board", "技术支持", "手机版", "触屏版",
	}
	lower := strings.Map(lowerASCII, title)
	if len(lower) != len(title) { // not UTF-8, so an index in one is none in the other
		return 0
	}
	start := 0
	for _, credit := range credits {
		found := strings.LastIndex(lower, credit)
		if found <= start {
			continue
		}
		// In a headline, as in "Ferries powered by wind", no separator comes before it.
		head := strings.TrimRight(lower[:found], " ")
		isSetOff := strings.TrimRight(head, trailerSeparators) != head
		if isSetOff && isProgramName(lower[found+len(credit):]) {
			start = found
		}
	}
	return start
}

func lowerASCII(r rune) rune {
	if r >= 'A' && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}

// isProgramName reports whether what follows a credit is short, and the end of the title.
func isProgramName(rest string) bool {
	const maxBytes = 28 // "Invision Power Board 3.4"
	return len(rest) <= maxBytes && !dom.ContainsAny(rest, " - ", "|")
}

func isPageNumber(text string) bool {
	isSpaceOrDigit := func(r rune) bool { return r == ' ' || dom.IsDigit(r) }
	words := strings.Join(strings.FieldsFunc(strings.ToLower(text), isSpaceOrDigit), "")
	switch words {
	case "page", "pageof", "seite", "página", "pagina", "第页":
		return strings.ContainsFunc(text, dom.IsDigit)
	}
	return false
}
