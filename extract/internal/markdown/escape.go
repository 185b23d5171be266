package markdown

import (
	"bytes"
	"strings"

	"webfetch/extract/internal/dom"
)

// Escape returns one line of plain text as markdown that means that text.
func Escape(text string) string {
	return string(appendEscaped(nil, dom.Squeeze(dom.Visible(text)), false))
}

// Heading makes a heading of escaped text, or nothing of no text.
func Heading(level int, text string) string {
	if text == "" {
		return ""
	}
	// Hashes at the end, after a space, would be read as the heading's closing marks.
	if open := strings.TrimRight(text, "#"); open != text && (open == "" || strings.HasSuffix(open, " ")) {
		text = open + `\` + text[len(open):]
	}
	return "###### "[6-level:] + text
}

// Paragraph makes a paragraph of one line of escaped text.
func Paragraph(text string) string {
	if text == "" {
		return ""
	}
	return string(escapeLineStart([]byte(text)))
}

// appendEscaped escapes only what could be read as markup: every backslash costs a model a token.
// Where that depends on a character after the end of s, it assumes the worst.
func appendEscaped(out []byte, s string, inLink bool) []byte {
	copied := 0
	for i := range len(s) {
		if !mayBeMarkup[s[i]] {
			continue
		}
		out = append(out, s[copied:i]...)
		copied = i
		if isMarkup(out, s[i:], inLink) {
			out = append(out, '\\')
		}
	}
	return append(out, s[copied:]...)
}

var mayBeMarkup = [256]bool{'\\': true, '`': true, '*': true, '_': true, '[': true, ']': true, '(': true, '<': true, ';': true, '~': true}

func isMarkup(written []byte, s string, inLink bool) bool {
	var before byte
	if len(written) > 0 {
		before = written[len(written)-1]
	}
	atEnd := len(s) == 1
	switch s[0] {
	case '\\':
		return atEnd || !isWordByte(s[1]) && s[1] != ' '
	case '*':
		return before != ' ' || atEnd || s[1] != ' '
	case '_':
		return !isWordByte(before) || atEnd || !isWordByte(s[1])
	case '[':
		return inLink || before == '!'
	case ']':
		return inLink
	case '(':
		return before == ']'
	case '<':
		return atEnd || opensTag(s)
	case ';': // the end of an entity, whose start may have been in another element
		return bytes.HasSuffix(bytes.TrimRightFunc(written[max(0, len(written)-34):], func(r rune) bool { return r == '#' || r < 0x80 && isWordByte(byte(r)) }), []byte("&"))
	case '~':
		return before == '~' || !atEnd && s[1] == '~' || before == 0 || before == '\n'
	}
	return true
}

func isWordByte(c byte) bool { return dom.IsLetter(c) || c-'0' < 10 }

// opensTag reports whether s starts as a tag, a comment or a declaration does.
func opensTag[T string | []byte](s T) bool {
	return len(s) > 1 && s[0] == '<' && (dom.IsLetter(s[1]) || s[1] == '/' || s[1] == '!' || s[1] == '?')
}

// escapeLineStart keeps a line of prose from starting a heading, list, quote, rule, table,
// link definition or note.
func escapeLineStart(line []byte) []byte {
	at := -1
	followedBySpace := func(i int) bool { return i >= len(line) || line[i] == ' ' }
	switch c := line[0]; {
	case c == '>' || c == '|':
		at = 0
	case c == '#':
		if followedBySpace(len(line) - len(bytes.TrimLeft(line, "#"))) {
			at = 0
		}
	case c == '-' || c == '+' || c == '=' || c == ':':
		if c != '=' && c != ':' && followedBySpace(1) || len(bytes.Trim(line, "-=:| ")) == 0 {
			at = 0
		}
	case c == '[':
		end := bytes.IndexByte(line, ']')
		isLink := end > 0 && bytes.Contains(line, []byte("]("))
		likeNote := IsNoteLike(string(line[:min(len(line), 16)]))
		if likeNote && isLink {
			return append([]byte("[ "), line[1:]...)
		}
		if !isLink && (end < 0 || bytes.Contains(line, []byte("]:")) || likeNote) {
			at = 0
		}
	case c-'0' < 10:
		end := len(line) - len(bytes.TrimLeft(line, "0123456789"))
		if end < len(line) && (line[end] == '.' || line[end] == ')') && followedBySpace(end+1) {
			at = end
		}
	}
	if at < 0 {
		return line
	}
	return bytes.Join([][]byte{line[:at], line[at:]}, []byte(`\`))
}

var noteStarts = [...]string{"[Note:", "[Note：", "[说明:", "[说明："}

// IsNoteLike reports whether a line starts as one of webfetch's own notes does.
func IsNoteLike(line string) bool {
	for _, start := range noteStarts {
		if strings.HasPrefix(strings.TrimPrefix(line, `\`), start) {
			return true
		}
	}
	return false
}
