package markdown

import (
	"encoding/json"
	"strings"

	"webfetch/extract/internal/dom"
)

// Exact is text that is kept as it is, in one fence.
func Exact(text, language string) *Body {
	return oneBlock(text, Code, language)
}

// Plain is Exact, but with no fence if a renderer could act on nothing in the text.
func Plain(text string) *Body {
	body := oneBlock(text, bare, "")
	if mayBeActedOn(body.Text()) {
		body.Blocks[0].Kind = Code
	}
	return body
}

func oneBlock(text string, kind Kind, language string) *Body {
	body := &Body{containers: make([]container, 1), languages: []string{language}}
	text = strings.TrimRight(dom.Visible(keepJSONValid(text, language)), "\n")
	// The first line keeps its indentation.
	blank := len(text) - len(strings.TrimLeft(text, " \t\n"))
	text = text[strings.LastIndexByte(text[:blank], '\n')+1:]
	if !dom.Blank(text) {
		body.put(text, style{})
		body.Blocks = []Block{{Kind: kind, To: len(text)}}
	}
	return body
}

// keepJSONValid escapes the characters that JSON allows in a string, and that would become line ends.
func keepJSONValid(text, language string) string {
	if !dom.ContainsAny(text, "\u0085", "\u2028", "\u2029") {
		return text
	}
	// JSON may be cut short or have a record on each line, and it may be served as plain text.
	if !strings.Contains(language, "json") && !json.Valid([]byte(text)) {
		return text
	}
	return strings.NewReplacer("\u0085", `\u0085`, "\u2028", `\u2028`, "\u2029", `\u2029`).Replace(text)
}

// mayBeActedOn errs towards yes. A page may start in mid-line, so all that can open a link, a tag or
// a fence counts wherever it stands.
func mayBeActedOn(text string) bool {
	mayHoldEntity := strings.Contains(text, "&") && strings.Contains(text, ";")
	if mayHoldEntity || strings.ContainsAny(text, "\\`*_~[<|\t") {
		return true
	}
	for line := range strings.SplitSeq(text, "\n") {
		if line != "" && (line[0] == ' ' || blockMarkAt(line) >= 0) {
			return true
		}
	}
	return false
}
