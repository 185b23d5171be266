package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// style is how a run of text is marked.
type style struct {
	link                 string
	bold, italic, struck bool
}

func (s style) with(add style) style {
	if add.link != "" {
		s.link = add.link
	}
	s.bold, s.italic, s.struck = s.bold || add.bold, s.italic || add.italic, s.struck || add.struck
	return s
}

// inline gathers one paragraph. Marks open at the first character that needs them and close after
// the last, so they never enclose white space or nothing, and two that touch become one.
type inline struct {
	out     []byte
	wanted  style
	open    style
	marks   []string // those that are open, outermost first
	pending []byte   // code that is not written yet, since more may follow

	breakAs  string // what stands for a line break, if not a new line
	breaking bool
	spacing  bool
	soft     bool // the space is only a line end in the source
	glued    bool // the next line break is not wanted
	last     rune
}

const linkMark = "["

func (l *inline) lineBreak() {
	l.breaking = !l.glued && (len(l.out) > 0 || len(l.pending) > 0)
}

func (l *inline) softSpace() {
	l.soft = l.soft || !l.spacing
	l.spacing = true
}

func (l *inline) text(s string) {
	for s != "" {
		end := wordsLength(s)
		if end > 0 {
			first, _ := utf8.DecodeRuneInString(s)
			l.prepare(first)
			l.out = appendEscaped(l.out, s[:end], l.open.link != "")
			l.last, _ = utf8.DecodeLastRuneInString(s[:end])
		}
		rest := strings.TrimLeftFunc(s[end:], unicode.IsSpace)
		if gap := s[end : len(s)-len(rest)]; gap != "" {
			l.soft = l.spacing && l.soft || strings.Contains(gap, "\n")
			l.spacing = true
		}
		s = rest
	}
}

// wordsLength returns how much of s is words with single plain spaces between them.
func wordsLength(s string) int {
	for i := range len(s) {
		switch c := s[i]; {
		case c > ' ' && c < 0xC2:
		case c == ' ' && i > 0 && i+1 < len(s) && s[i+1] > ' ' && s[i+1] < utf8.RuneSelf:
		case c <= ' ' && (c == ' ' || c >= '\t' && c <= '\r'):
			return i
		case c == 0xC2 || c >= 0xE1 && c <= 0xE3:
			if r, _ := utf8.DecodeRuneInString(s[i:]); unicode.IsSpace(r) {
				return i
			}
		}
	}
	return len(s)
}

// verbatim writes text that is already safe.
func (l *inline) verbatim(s string) {
	l.prepare(rune(s[0]))
	l.out = append(l.out, s...)
	l.last = rune(s[len(s)-1])
}

func (l *inline) code(s string) {
	text := strings.TrimSpace(s)
	if s != "" && !strings.HasPrefix(s, text) || text == "" && s != "" {
		l.text(" ")
	}
	if text == "" {
		return
	}
	if len(l.pending) == 0 || l.spacing || l.breaking || l.wanted != l.open {
		l.prepare('`')
	}
	if strings.Contains(text, "\n") {
		text = dom.Squeeze(text)
	}
	l.pending, l.last = append(l.pending, strings.ReplaceAll(text, "\u00a0", " ")...), '`'
	if strings.TrimRightFunc(s, unicode.IsSpace) != s {
		l.text(" ")
	}
}

// codeLine is code that keeps its indentation.
func (l *inline) codeLine(s string) {
	if s = strings.TrimRight(s, " \t"); s != "" {
		l.prepare('`')
		l.pending, l.last = append(l.pending, s...), '`'
	}
}

func (l *inline) flushCode() {
	if len(l.pending) == 0 {
		return
	}
	code := string(l.pending)
	ticks, pad := strings.Repeat("`", longestRun(code, '`')+1), ""
	if code[0] == '`' || code[len(code)-1] == '`' {
		pad = " "
	}
	l.out, l.pending = append(l.out, ticks+pad+code+pad+ticks...), l.pending[:0]
}

// prepare writes what comes before the next character: closing marks, white space, opening marks.
func (l *inline) prepare(next rune) {
	l.flushCode()
	if l.open != l.wanted {
		l.closeMarks(l.wanted)
	}
	switch {
	case len(l.out) == 0:
	case l.breaking && l.breakAs != "":
		l.out = append(l.out, l.breakAs...)
	case l.breaking:
		l.closeMarks(style{})
		l.out = append(l.out, "  \n"...)
	case l.spacing && (!l.soft || !dom.Unspaced(l.last) || !dom.Unspaced(next)):
		l.out = append(l.out, ' ')
	}
	l.breaking, l.spacing, l.soft, l.glued = false, false, false, false
	if l.open != l.wanted {
		l.openMarks()
	}
}

// closeMarks closes the outermost mark that keep does not have, and all inside it.
func (l *inline) closeMarks(keep style) {
	from := 0
	for ; from < len(l.marks); from++ {
		if mark := l.marks[from]; mark == linkMark && keep.link != l.open.link || mark != linkMark && !*keep.flag(mark) {
			break
		}
	}
	for i := len(l.marks) - 1; i >= from; i-- {
		if mark := l.marks[i]; mark == linkMark {
			l.out = append(append(append(l.out, "]("...), l.open.link...), ')')
			l.open.link = ""
		} else {
			l.out = append(l.out, mark...)
			*l.open.flag(mark) = false
		}
	}
	l.marks = l.marks[:from]
}

func (s *style) flag(mark string) *bool {
	switch mark {
	case "**":
		return &s.bold
	case "*":
		return &s.italic
	}
	return &s.struck
}

func (l *inline) openMarks() {
	if l.wanted.link != l.open.link {
		if len(l.out) > 0 && l.out[len(l.out)-1] == '!' { // or the link would be an image
			l.out = append(l.out, ' ')
		}
		l.out, l.marks = append(l.out, linkMark...), append(l.marks, linkMark)
	}
	for _, mark := range [...]string{"~~", "**", "*"} {
		if *l.wanted.flag(mark) && !*l.open.flag(mark) {
			l.out, l.marks = append(l.out, mark...), append(l.marks, mark)
		}
	}
	l.open = l.wanted
}

// take ends the paragraph and returns it. The bytes are valid until the next write.
func (l *inline) take() []byte {
	l.flushCode()
	l.closeMarks(style{})
	text := l.out
	l.out, l.breaking, l.spacing, l.soft, l.glued = l.out[:0], false, false, false, false
	return text
}
