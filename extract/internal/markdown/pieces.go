package markdown

import (
	"strings"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// inlineState is what the writer knows within one block.
type inlineState struct {
	span      int // where the search for the next piece starts
	inRow     bool
	noBold    bool
	mayDefine bool // the block holds "]:", so a line could define a link

	// guarded is set if the block has live code. Renderers that work by patterns can lose their place in
	// emphasis, and with it the code's backticks, so such a block gets none.
	guarded    bool
	liveCodeAt int  // where the last live code of a guarded block starts, or 0
	noCode     bool // the block cannot do without its marks, so its live code is written as prose

	lineStart  int // in out
	escapeAt   int // an offset in the text that needs a backslash because of its place on the line, or -1
	lastCloser int // the last offset on the line that is written as "]("

	stack  [4]marks // the open marks, outermost first
	height int
	target string // of the open link

	resolvedLink   int32
	resolvedTarget string
}

// piece is text that is written in one way.
type piece struct {
	text   string
	end    int // its offset in the body's text
	target string
	marks  marks
	form   form
}

func (p piece) start() int { return p.end - len(p.text) }

// firstRune returns what follows a mark that stands before p. Code, a formula and the line's end act as a space.
func (p piece) firstRune() rune {
	if p.form != prose || p.text == "" {
		return ' '
	}
	r, _ := utf8.DecodeRuneInString(p.text)
	return r
}

// startBlock decides how the pieces of a block are written.
func (w *writer) startBlock(b Block) {
	w.span = w.body.spanAt(b.From)
	w.inRow = b.Kind == Row
	w.noBold = b.Kind == Heading
	w.mayDefine = strings.Contains(w.text[b.From:b.To], "]:")

	liveCodeAt, needsMarks := -1, false
	for s := range w.body.stretches(b.From, b.To) {
		// One more byte, since a trigger may lie across two spans that are written as one.
		if s.form == codeSpan && isLive(w.text[s.from:min(s.to+1, b.To)]) {
			liveCodeAt = s.from
		}
		if s.marks&struck != 0 || s.form >= formula {
			needsMarks = true
		}
	}
	w.guarded = liveCodeAt >= 0 && !needsMarks
	w.noCode = liveCodeAt >= 0 && needsMarks
	w.liveCodeAt = 0
	if w.guarded {
		w.liveCodeAt = liveCodeAt
	}
}

func (w *writer) startLine(from, to int) {
	w.lineStart = len(w.out)
	w.escapeAt = -1
	w.lastCloser = -1
	if w.guarded {
		w.lastCloser = w.findLastCloser(from, to)
	}
}

func (w *writer) findLastCloser(from, to int) int {
	span, closer := w.span, -1
	for p := w.piece(from, to); p.text != ""; p = w.piece(p.end, to) {
		switch {
		case p.target != "":
			closer = p.end
		case p.form == codeSpan && strings.Contains(p.text, "]("):
			closer = p.end - 1
		}
	}
	w.span = span
	return closer
}

// piece returns the text from offset from that is written in one way. It is empty once from has reached to.
func (w *writer) piece(from, to int) piece {
	if from >= to {
		return piece{end: to}
	}
	spans := w.body.spans
	for int(spans[w.span].end) <= from {
		w.span++
	}
	st := w.shown(spans[w.span].style)
	for int(spans[w.span].end) < to && w.shown(spans[w.span+1].style) == st {
		w.span++
	}
	end := min(int(spans[w.span].end), to)
	p := piece{text: w.text[from:end], end: end, target: w.targetOf(st.link), marks: st.marks, form: st.form}
	if p.form != prose && w.mustBeProse(p) {
		p.form = prose
	}
	return p
}

// shown returns as much of a style as this block is written with.
func (w *writer) shown(st style) style {
	switch {
	case w.guarded:
		st.marks = 0
	case st.marks&struck != 0: // "~~" next to "*" is no delimiter in mid-word
		st.marks = struck
	case w.noBold:
		st.marks &^= bold
	}
	if w.noLinks {
		st.link = 0
	}
	return st
}

// targetOf resolves a span's link, once for all of the link's pieces.
func (w *writer) targetOf(link int32) string {
	if link == 0 {
		return ""
	}
	if w.body.targets != nil && w.body.targets[link-1] != "" {
		return w.body.targets[link-1]
	}
	if link != w.resolvedLink {
		w.resolvedLink = link
		w.resolvedTarget = w.body.links.Resolve(w.body.hrefs[link-1])
	}
	return w.resolvedTarget
}

// mustBeProse reports whether renderers disagree on where code or a formula would end in this place.
func (w *writer) mustBeProse(p piece) bool {
	isInLink := p.target != ""
	switch {
	case p.form != codeSpan:
		return isInLink && strings.ContainsAny(p.text, "[]")
	case w.noCode && isLive(p.text):
		return true
	case w.inRow && strings.Contains(p.text, `\|`):
		return true
	}
	return isInLink && dom.ContainsAny(p.text, "`", "]:")
}
