package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// line gathers the text of one paragraph, heading or cell, with white space collapsed as in a browser.
// White space is held back until text follows it, so no style starts or ends with any.
type line struct {
	body   *Body
	wanted style
	flat   bool   // a line break is a space
	inCell bool   // a style may go on over a line break
	label  string // what an item's first text comes after, such as "b."

	started  bool
	breaking bool  // a line break is due
	spacing  bool  // a space is due
	soft     bool  // that space is only a line end in the source
	last     rune  // of the text so far
	previous style // of that character
}

// end forgets the line, and the white space that was due.
func (l *line) end() { l.started, l.breaking, l.spacing, l.soft = false, false, false, false }

func (l *line) lineBreak() { l.breaking = l.started }

func (l *line) softSpace() {
	l.soft = l.soft || !l.spacing
	l.spacing = true
}

func (l *line) text(s string) {
	for s != "" {
		end := wordsLength(s)
		if end > 0 {
			l.add(s[:end], prose)
		}
		s = s[end:]
		for size := spaceLength(s); size > 0; size = spaceLength(s) {
			l.soft = l.soft || s[0] == '\n'
			l.spacing = true
			s = s[size:]
		}
	}
}

// wordsLength returns how much of s is words with single plain spaces between them.
func wordsLength(s string) int {
	for i := range len(s) {
		c := s[i]
		if isGraphic(c) {
			continue
		}
		isSingleSpace := c == ' ' && i > 0 && startsWithGraphic(s[i+1:])
		if !isSingleSpace && mayStartSpace(c) && spaceLength(s[i:]) > 0 {
			return i
		}
	}
	return len(s)
}

func startsWithGraphic(s string) bool { return s != "" && isGraphic(s[0]) }

// mayStartSpace reports whether c is the first byte of some white space or control character in UTF-8.
func mayStartSpace(c byte) bool { return c < utf8.RuneSelf || c == 0xC2 || 0xE1 <= c && c <= 0xE3 }

// spaceLength returns the size of the white space or control character that s starts with, or 0.
func spaceLength(s string) int {
	if s == "" || isGraphic(s[0]) {
		return 0
	}
	if s[0] < utf8.RuneSelf {
		return 1
	}
	if r, size := utf8.DecodeRuneInString(s); unicode.IsSpace(r) || unicode.IsControl(r) {
		return size
	}
	return 0
}

func (l *line) code(s string) {
	s = dom.Visible(s)
	text := strings.TrimSpace(s)
	spaceBefore := strings.TrimLeftFunc(s, unicode.IsSpace) != s
	if spaceBefore {
		l.text(" ")
	}
	if text == "" {
		return
	}
	spaceAfter := !strings.HasSuffix(s, text)
	if strings.ContainsAny(text, "\n\t") {
		text = dom.Squeeze(text)
	}
	l.add(strings.ReplaceAll(text, "\u00a0", " "), codeSpan)
	if spaceAfter {
		l.text(" ")
	}
}

// codeLine is a line of code that keeps its indentation.
func (l *line) codeLine(s string) {
	s = strings.TrimRightFunc(dom.Visible(s), unicode.IsSpace)
	if s != "" {
		l.add(strings.ReplaceAll(s, "\t", "    "), codeSpan)
	}
}

// add appends text, after the white space that is due.
func (l *line) add(s string, f form) {
	st := l.wanted
	st.form = f
	if l.label != "" {
		l.addLabel()
	}
	first, last := '`', '`'
	if f == prose {
		first, _ = utf8.DecodeRuneInString(s)
		last, _ = utf8.DecodeLastRuneInString(s)
	}
	l.separate(first, st)
	l.body.put(s, st)
	l.last, l.previous = last, st
}

func (l *line) addLabel() {
	l.separate('.', style{})
	l.body.put(l.label, style{})
	l.last, l.previous = '.', style{}
	l.label = ""
	l.spacing = true
}

// separate adds the white space that is due before a character, in the style that both sides share.
func (l *line) separate(next rune, st style) {
	shared := style{marks: st.marks & l.previous.marks}
	if st.link == l.previous.link {
		shared.link = st.link
	}
	switch {
	case !l.started:
	case l.breaking && l.flat:
		l.body.put(" ", shared)
	case l.breaking && l.inCell:
		l.body.put("\n", shared)
	case l.breaking:
		l.body.put("\n", style{})
	case l.soft && dom.Unspaced(l.last) && dom.Unspaced(next): // a line end between ideographs is no space
	case l.spacing:
		l.body.put(" ", shared)
	}
	l.end()
	l.started = true
}
