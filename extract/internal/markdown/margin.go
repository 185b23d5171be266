package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// escapeLineStart sees to it that a line of a paragraph is read as one, and as no note.
func (w *writer) escapeLineStart(from, to int) {
	line := w.text[from:to]
	if line == "" {
		return
	}
	if bracket := noteBracketAt(line); bracket >= 0 {
		if len(w.prefix) == 0 {
			w.write(" ") // off the margin, for programs that look for notes and allow for a backslash
		}
		w.escapeAt = from + bracket
		return
	}
	if line[0] == '[' && w.mayDefine {
		w.escapeAt = from
		return
	}
	if mark := blockMarkAt(line); mark >= 0 {
		w.escapeAt = from + mark
	}
}

// blockMarkAt returns the index of what makes line a heading, item, quote, rule or part of a table, or -1.
func blockMarkAt(line string) int {
	if dom.IsDigit(line[0]) {
		rest := strings.TrimLeft(line, "0123456789")
		endsNumber := strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ")")
		if endsNumber && startsWithGap(rest[1:]) {
			return len(line) - len(rest)
		}
		return -1
	}
	if startsWithBlockMark(line) {
		return 0
	}
	return -1
}

func startsWithBlockMark(line string) bool {
	switch line[0] {
	case '>', '|':
		return true
	case '#':
		return startsWithGap(strings.TrimLeft(line, "#"))
	case '-', '+':
		return startsWithGap(line[1:]) || isRule(line)
	case '=', ':':
		return isRule(line)
	case '$':
		return strings.HasPrefix(line, "$$") // a block of mathematics could swallow the start of a fence
	}
	return false
}

// isRule reports whether line could be a thematic break, or stand under a heading or a table's header.
func isRule(line string) bool { return strings.Trim(line, "-=:| ") == "" }

func startsWithGap(s string) bool { return s == "" || s[0] == ' ' || s[0] == '\t' }

// mayDrawNothing is true of every character beyond ASCII but common letters and digits. Blanks hide among
// symbols, marks and historic scripts, and a list of them would never be complete.
func mayDrawNothing(r rune) bool {
	if r < utf8.RuneSelf {
		return false
	}
	isCommon := r <= 0xFFFF && (unicode.IsLetter(r) || unicode.IsDigit(r))
	return !isCommon
}

// noteBracketAt returns the index of the "[" with which line would look like one of webfetch's notes, or -1.
func noteBracketAt(line string) int {
	rest := strings.TrimLeftFunc(line, func(r rune) bool { return r == '\\' || mayDrawNothing(r) })
	if strings.HasPrefix(rest, "[") && startsWithNoteWord(rest[1:]) {
		return len(line) - len(rest)
	}
	return -1
}

// startsWithNoteWord reports whether s reads as "Note:" or "说明:", in either case and with either colon.
func startsWithNoteWord(s string) bool {
	var word []rune
	for _, r := range s {
		switch {
		case r == ':' || r == '：':
			return strings.EqualFold(string(word), "note") || string(word) == "说明"
		case mayDrawNothing(r):
		case len(word) == len("note"):
			return false
		default:
			word = append(word, r)
		}
	}
	return false
}

func holdsNoteLine(text string) bool {
	for line := range strings.SplitSeq(text, "\n") {
		if noteBracketAt(line) >= 0 {
			return true
		}
	}
	return false
}
