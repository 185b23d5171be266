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
	breaking bool
	spacing  bool
	soft     bool // the space is only a line end in the source
	last     rune
	previous style
}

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
			l.spacing, s = true, s[size:]
		}
	}
}

// wordsLength returns how much of s is words with single plain spaces between them.
func wordsLength(s string) int {
	for i := range len(s) {
		switch c := s[i]; {
		case c-'!' <= '~'-'!':
		case c == ' ' && i > 0 && i+1 < len(s) && s[i+1]-'!' <= '~'-'!':
		case c < utf8.RuneSelf || (c == 0xC2 || c >= 0xE1 && c <= 0xE3) && spaceLength(s[i:]) > 0:
			return i
		}
	}
	return len(s)
}

// spaceLength returns the size of the white space or control character that s starts with, or 0.
func spaceLength(s string) int {
	if s == "" || s[0]-'!' <= '~'-'!' {
		return 0
	} else if s[0] < utf8.RuneSelf {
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
	if s != "" && (text == "" || !strings.HasPrefix(s, text)) {
		l.text(" ")
	}
	if text == "" {
		return
	}
	spaceAfter := !strings.HasSuffix(s, text)
	if strings.ContainsAny(text, "\n\t") {
		text = dom.Squeeze(text)
	}
	if l.add(strings.ReplaceAll(text, "\u00a0", " "), codeSpan); spaceAfter {
		l.text(" ")
	}
}

// codeLine is a line of code that keeps its indentation.
func (l *line) codeLine(s string) {
	if s = strings.TrimRightFunc(dom.Visible(s), unicode.IsSpace); s != "" {
		l.add(strings.ReplaceAll(s, "\t", "    "), codeSpan)
	}
}

// add appends text, after the white space that is due.
func (l *line) add(s string, f form) {
	st := l.wanted
	st.form = f
	if l.label != "" {
		l.separate('.', style{})
		l.body.put(l.label, style{})
		l.label, l.spacing, l.last, l.previous = "", true, '.', style{}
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
	case l.spacing && (!l.soft || !dom.Unspaced(l.last) || !dom.Unspaced(next)):
		l.body.put(" ", shared)
	}
	l.started, l.breaking, l.spacing, l.soft = true, false, false, false
}
