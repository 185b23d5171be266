package markdown

import (
	"bytes"
	"strings"

	"webfetch/extract/internal/dom"
)

// proseAt writes a stretch of the text as prose.
func (w *writer) proseAt(from, to int) {
	at := w.escapeAt
	w.endsHarmlessly = false
	// After a mark or a link has opened, a line no longer starts with its first character.
	if at < from || at >= to || w.height > 0 {
		w.endsHarmlessly = to == w.harmlessEnd
		w.prose(w.text[from:to])
		return
	}
	w.prose(w.text[from:at])
	if len(w.prefix) == 0 && startsAsNote(w.text[at:]) {
		w.write(" ") // off the margin, for programs that look for notes and allow for a backslash
	}
	w.out = append(w.out, '\\', w.text[at])
	w.prose(w.text[at+1 : to])
}

// Bytes that may need an escape: anywhere, or only in a guarded block.
const (
	anywhere = 1 + iota
	ifGuarded
)

var mayBeMarkup = [256]uint8{
	'\\': anywhere, '`': anywhere, '*': anywhere, '_': anywhere, '[': anywhere, ']': anywhere, '(': anywhere, '<': anywhere,
	';': anywhere, '~': anywhere, '|': anywhere, ':': anywhere, '\n': anywhere, '\t': anywhere, '$': ifGuarded, '.': ifGuarded,
}

// prose escapes only what could be read as markup: every backslash costs a model a token.
// Where that depends on a character after the end of s, it assumes the worst.
func (w *writer) prose(s string) {
	watched := uint8(anywhere)
	if w.guarded {
		watched |= ifGuarded
	}
	copied, addressEnd := 0, 0
	for i := range len(s) {
		c := s[i]
		if mayBeMarkup[c]&watched == 0 {
			continue
		}
		w.write(s[copied:i])
		copied = i
		instead := ""
		switch {
		case c == '\n':
			instead = "<br>"
		case c == '\t': // a row that is written as a paragraph
			instead = ` \| `
		case c == '<' && w.isMarkup(s[i:]) && w.address.precedes(w.out):
			instead = "&lt;"
		case c == ':' && !w.guarded:
			if i >= addressEnd && strings.HasPrefix(s[i:], "://") {
				addressEnd = i + addressLength(s[i:])
			}
		case (c == '_' || c == '~') && i < addressEnd: // a backslash would become part of the address
		case w.isMarkup(s[i:]):
			w.write(`\`)
		}
		if instead != "" {
			w.write(instead)
			copied++
		}
	}
	w.write(s[copied:])
}

// isMarkup reports whether the first byte of s needs a backslash after what has been written.
func (w *writer) isMarkup(s string) bool {
	before, atEnd := w.before(), len(s) == 1
	switch s[0] {
	case '\\':
		return atEnd || s[1] < 0x80 && !isWordByte(s[1]) && s[1] != ' '
	case '*':
		return before != ' ' || atEnd || s[1] != ' '
	case '_':
		isIndex := !atEnd && s[1] == '{' && before != ' ' && before != 0 && !w.guarded
		return !isIndex && (isNotWordRune(before) || isNotWordRune(piece{text: s[1:]}.firstRune()))
	case '[':
		return w.guarded || w.target != "" || before == '!'
	case ']':
		return w.target != ""
	case '(':
		return before == ']'
	case '<':
		return atEnd && !w.endsHarmlessly || opensTag(s)
	case ';':
		return endsInEntityName(w.out)
	case '~':
		return w.guarded || before == '~' || before == 0 || atEnd && w.height > 0 || !atEnd && s[1] == '~'
	case '|':
		return w.inRow
	case ':':
		return (atEnd && !w.endsHarmlessly || !atEnd && s[1] == '/') && !isSimpleAddress(s)
	case '.':
		return len(w.out) >= 3 && bytes.EqualFold(w.out[len(w.out)-3:], []byte("www")) && !isSimpleAddress(s)
	}
	return true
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
		if s[i] <= ' ' || s[i] > '~' {
			return i
		}
	}
	return len(s)
}

// isSimpleAddress reports whether s has a space before anything that an autolink must not swallow.
func isSimpleAddress(s string) bool {
	const maxLookAhead = 300
	word, _, ended := strings.Cut(s[:min(len(s), maxLookAhead)], " ")
	return ended && !strings.ContainsAny(word, "\\`*~[]<$|")
}

// addressWatch knows whether the word being written holds an address. With autolinks on, an address
// swallows the backslash in front of a "<" and leaves a tag.
type addressWatch struct {
	seen  int
	found bool
}

func (a *addressWatch) precedes(out []byte) bool {
	word := out[max(0, a.seen-len("www")):]
	if space := bytes.LastIndexByte(word, ' '); space >= 0 {
		word, a.found = word[space:], false
	}
	a.seen = len(out)
	a.found = a.found || bytes.Contains(word, []byte("://")) || bytes.Contains(bytes.ToLower(word), []byte("www."))
	return a.found
}

func isWordByte(c byte) bool { return dom.IsLetter(c) || c-'0' < 10 }

// opensTag reports whether s starts as a tag, a comment or a declaration does.
func opensTag(s string) bool {
	return len(s) > 1 && s[0] == '<' && (dom.IsLetter(s[1]) || s[1] == '/' || s[1] == '!' || s[1] == '?')
}

// lineMarkAt returns the offset of what would make a line of a paragraph anything else, or -1.
func (w *writer) lineMarkAt(from, to int) int {
	line := w.text[from:to]
	if line == "" {
		return -1
	} else if line[0] == '[' && (w.mayDefine || startsAsNote(line)) {
		return from
	} else if at := blockMarkAt(line); at >= 0 {
		return from + at
	}
	return -1
}

// blockMarkAt returns the index of what makes line a heading, item, quote, rule or part of a table, or -1.
func blockMarkAt(line string) int {
	endsWord := func(i int) bool { return i >= len(line) || line[i] == ' ' || line[i] == '\t' }
	switch c := line[0]; {
	case c == '>' || c == '|':
		return 0
	case c == '#':
		if endsWord(len(line) - len(strings.TrimLeft(line, "#"))) {
			return 0
		}
	case c == '-' || c == '+' || c == '=' || c == ':':
		if c != '=' && c != ':' && endsWord(1) || strings.Trim(line, "-=:| ") == "" {
			return 0
		}
	case c-'0' < 10:
		end := len(line) - len(strings.TrimLeft(line, "0123456789"))
		if end < len(line) && (line[end] == '.' || line[end] == ')') && endsWord(end+1) {
			return end
		}
	}
	return -1
}

// maxNoteStart is enough bytes for startsAsNote to judge by.
const maxNoteStart = 12

// startsAsNote reports whether a line starts as one of webfetch's own notes does.
func startsAsNote(line string) bool {
	if line == "" || line[0] != '[' {
		return false
	}
	rest, isChinese := strings.CutPrefix(line[1:], "说明")
	if !isChinese {
		if len(rest) < len("Note") || !strings.EqualFold(rest[:len("Note")], "Note") {
			return false
		}
		rest = rest[len("Note"):]
	}
	return strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "：")
}
