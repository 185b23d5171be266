package embedded

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
	"webfetch/extract/internal/parse"
)

// scripts returns the sources that are worth reading.
func (r *reader) scripts() []string {
	switch {
	case r.shown.isShell(): // a chat may have neither a title nor a description
		return sourcesWith(r.page, append(r.ties.probes, `"role`, `"sender`), true)
	case r.info.LacksDate || r.isThread():
		return sourcesWith(r.page, r.ties.probes, r.info.LacksDate)
	}
	// A page that shows something seldom lacks anything, and must not pay much for the look. React's stream is only its
	// markup once more, and a very large store is a shop's catalogue.
	const maxBytes = 200 << 10
	isLarge := func(source string) bool { return len(source) > maxBytes }
	return slices.DeleteFunc(sourcesWith(r.page, r.ties.probes, false), isLarge)
}

// sourcesWith returns the scripts and attributes of a page that hold one of the probes, or may.
// Searching is far cheaper than reading. React's stream is left out unless it is asked for.
func sourcesWith(page *parse.Page, probes []string, withStream bool) []string {
	var sources, stream []string
	isInStream := false
	for _, source := range slices.Concat(page.Scripts, page.Data) {
		if literal.IsFlight(source) {
			stream = append(stream, source)
			isInStream = isInStream || withStream && dom.ContainsAny(source, probes...)
		} else if literal.IsEncoded(source) || dom.ContainsAny(source, probes...) {
			sources = append(sources, source)
		}
	}
	if isInStream {
		return append(stream, sources...)
	}
	return sources
}

func linkedSources(page *parse.Page) []string {
	var sources []string
	for _, script := range page.LinkedData {
		sources = append(sources, string(script))
	}
	return sources
}

// probesFor returns strings of which a script that holds the text holds one, however it escapes it.
func probesFor(text string) []string {
	const enough, maxBytes, maxRunes = 12, 24, 4
	plain := longestRun(text, isNeverEscaped)
	other := []rune(longestRun(text, isLetterBeyondASCII))
	if len(plain) >= enough || len(other) < 2 {
		if plain == "" {
			return nil
		}
		return []string{plain[:min(len(plain), maxBytes)]}
	}
	other = other[:min(len(other), maxRunes)]
	var lower, upper string
	for _, r := range other {
		lower += fmt.Sprintf(`\u%04x`, r)
		upper += fmt.Sprintf(`\u%04X`, r)
	}
	escapedTwice := strings.ReplaceAll(lower, `\`, `\\`)
	return []string{string(other), lower[1:], upper[1:], escapedTwice[2:], url.PathEscape(string(other))}
}

func isNeverEscaped(r rune) bool {
	return r == ' ' || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// isLetterBeyondASCII leaves out those that need two escapes.
func isLetterBeyondASCII(r rune) bool {
	return r >= utf8.RuneSelf && r <= 0xFFFF && unicode.IsLetter(r)
}

func longestRun(text string, of func(rune) bool) string {
	longest := ""
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !of(r) }) {
		if run = strings.TrimSpace(run); len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}

// idsIn returns the parts of an address that can only be the name of one thing: the end of its path, and the values of
// its query.
func idsIn(address string) []string {
	const minBytes, maxIDs = 6, 4
	u, err := url.Parse(address)
	if err != nil {
		return nil
	}
	path := strings.TrimSuffix(strings.TrimRight(u.Path, "/"), ".html")
	candidates := []string{path[strings.LastIndexByte(path, '/')+1:]}
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		if key, value, _ := strings.Cut(pair, "="); len(key) == 1 || strings.HasSuffix(strings.ToLower(key), "id") {
			candidates = append(candidates, value)
		}
	}
	ids := slices.DeleteFunc(candidates, func(id string) bool {
		isWord := !strings.ContainsFunc(id, func(r rune) bool { return !unicode.IsLower(r) })
		return len(id) < minBytes || isWord
	})
	return ids[:min(len(ids), maxIDs)]
}
