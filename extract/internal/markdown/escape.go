package markdown

import (
	"bytes"
	"strings"

	"webfetch/extract/internal/dom"
)

// Two rules keep output from being live, and neither depends on how a renderer reads it.
//
// Prose, formulas and link targets never hold a trigger: "![", "](", or a "<" that opens a tag. So a block
// whose code holds none is harmless however it is parsed.
//
// Code is exact, and may hold one. Ahead of such code every sign that can open anything is escaped, whatever
// stands around it, so that nothing can swallow the backtick that opens the code.

// Bytes that may need an escape: anywhere, or only ahead of live code.
const (
	anywhere = 1 + iota
	beforeLiveCode
)

var mayBeMarkup = [256]uint8{
	'\\': anywhere, '`': anywhere, '*': anywhere, '_': anywhere, '[': anywhere, ']': anywhere, '(': anywhere,
	'<': anywhere, ';': anywhere, '~': anywhere, '|': anywhere, ':': anywhere, '\n': anywhere, '\t': anywhere,
	'$': beforeLiveCode, '.': beforeLiveCode, '@': beforeLiveCode,
}

// prose writes a stretch of the text as prose, with the escape that its place on the line asks for.
func (w *writer) prose(from, to int) {
	at := w.escapeAt
	// After a mark or a link has opened, a line no longer starts with its first character.
	if at < from || at >= to || w.height > 0 {
		w.escaped(from, to)
		return
	}
	w.escaped(from, at)
	w.out = append(w.out, '\\', w.text[at])
	w.escaped(at+1, to)
}

// escaped writes a stretch of the text so that none of it is read as markup.
func (w *writer) escaped(from, to int) {
	isGuarded := from < w.liveCodeAt
	watched := uint8(anywhere)
	if isGuarded {
		watched |= beforeLiveCode
	}
	copied, addressEnd := from, 0
	for i := from; i < to; i++ {
		c := w.text[i]
		if mayBeMarkup[c]&watched == 0 {
			continue
		}
		w.write(w.text[copied:i])
		copied = i
		if instead := w.substitute(i, isGuarded); instead != "" {
			w.write(instead)
			copied++
			continue
		}
		rest := w.text[i:to]
		if i >= addressEnd && strings.HasPrefix(rest, "://") {
			addressEnd = i + addressLength(rest)
		}
		// A backslash would become part of a bare address.
		belongsToAddress := i < addressEnd && (c == '_' || c == '~')
		mayOpenAheadOfCode := isGuarded && w.opensAnything(i)
		if mayOpenAheadOfCode || !belongsToAddress && w.isMarkup(rest) {
			w.write(`\`)
		}
	}
	w.write(w.text[copied:to])
}

// substitute returns what is written in place of the byte at offset i, or "".
func (w *writer) substitute(i int, isGuarded bool) string {
	switch w.text[i] {
	case '\n':
		return "<br>"
	case '\t': // a row that is written as a paragraph
		return ` \| `
	case '<':
		// A backslash would not do, since a bare address swallows it. What follows the text is not known.
		if isGuarded || i+1 == len(w.text) || opensTag(w.text[i:]) {
			return "&lt;"
		}
	}
	return ""
}

// opensAnything reports whether the byte at offset i starts a construct in some renderer, in some place.
func (w *writer) opensAnything(i int) bool {
	switch w.text[i] {
	case '\\', '`', '*', '_', '~', '[', '$', '|', '@':
		return true
	case ':':
		return strings.HasPrefix(w.text[i:], ":/")
	case '.':
		const www = "www"
		return len(w.out) >= len(www) && bytes.EqualFold(w.out[len(w.out)-len(www):], []byte(www))
	}
	return false
}

// isMarkup reports whether the first byte of s would change the meaning of the text, or complete a trigger.
// Every backslash costs a model a token, so the others get none. It assumes the worst of what follows s.
func (w *writer) isMarkup(s string) bool {
	before, after := w.before(), s[1:]
	switch s[0] {
	case '`':
		return true
	case '\\':
		return after == "" || isASCIISign(after[0])
	case '*':
		standsAlone := before == ' ' && strings.HasPrefix(after, " ")
		return !standsAlone
	case '_':
		return underscoreIsMarkup(before, after)
	case '[':
		return w.target != "" || before == '!'
	case ']':
		return w.target != ""
	case '(':
		return before == ']'
	case ';':
		return endsInEntityName(w.out)
	case '~':
		isDoubled := before == '~' || strings.HasPrefix(after, "~")
		mayTouchAMark := after == "" && w.height > 0
		return isDoubled || mayTouchAMark || before == 0
	case '|':
		return w.inRow
	}
	return false
}

func underscoreIsMarkup(before rune, after string) bool {
	isSubscript := strings.HasPrefix(after, "{") && before != ' ' && before != 0
	if isSubscript {
		return false
	}
	return isNotWordRune(before) || isNotWordRune(piece{text: after}.firstRune())
}

func endsInEntityName(out []byte) bool {
	const maxEntity = 34
	for i := len(out) - 1; i >= max(0, len(out)-maxEntity); i-- {
		if c := out[i]; c != '#' && !isWordByte(c) {
			return c == '&' && i < len(out)-1
		}
	}
	return false
}

func addressLength(s string) int {
	for i := range len(s) {
		if !isGraphic(s[i]) {
			return i
		}
	}
	return len(s)
}

func isWordByte(c byte) bool { return dom.IsLetter(c) || dom.IsDigit(c) }

// isGraphic reports whether c is an ASCII character that draws something.
func isGraphic(c byte) bool { return '!' <= c && c <= '~' }

func isASCIISign(c byte) bool { return c < 0x80 && c != ' ' && !isWordByte(c) }

// opensTag reports whether s starts as a tag, a comment, a declaration or an autolink with a scheme does.
func opensTag(s string) bool {
	if len(s) < 2 || s[0] != '<' {
		return false
	}
	return dom.IsLetter(s[1]) || strings.IndexByte("/!?", s[1]) >= 0
}

// startsWithTrigger reports whether s starts with what a tag, an image or a link cannot do without.
func startsWithTrigger(s string) bool {
	return opensTag(s) || strings.HasPrefix(s, "![") || strings.HasPrefix(s, "](")
}

// isLive reports whether code would load or link something if it were read as prose.
func isLive(code string) bool {
	for i := range len(code) {
		if startsWithTrigger(code[i:]) {
			return true
		}
	}
	return false
}
