package markdown

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// inlineState is what the writer knows within one block.
type inlineState struct {
	span  int // where the search for the next piece starts
	inRow bool
	// guarded is set if the block has code that is live. Renderers that work by patterns can lose their
	// place in emphasis, and with it the code's backticks, so it gets none.
	guarded    bool
	liveCodeAt int  // where the last such code starts, or 0
	noCode     bool // it has marks that cannot be done without, so live code is escaped as prose instead
	noBold     bool
	mayDefine  bool // it holds "]:"

	lineStart  int // in out
	escapeAt   int // an offset in the text that needs a backslash because of its place on the line, or -1
	lastCloser int // the last offset on the line that is written as "]("

	stack  [4]marks // the open marks, outermost first; 0 is a link
	height int
	target string // of the open link

	resolvedLink   int32
	resolvedTarget string
}

// piece is text that is written in one way.
type piece struct {
	text   string
	end    int
	target string
	marks  marks
	form   form
}

// survey looks over a block before it is written.
func (w *writer) survey(b Block) {
	w.span, w.inRow, w.noBold = w.body.spanAt(b.From), b.Kind == Row, b.Kind == Heading
	w.mayDefine = strings.Contains(w.text[b.From:b.To], "]:")
	live, needsMarks := false, false
	w.liveCodeAt = 0
	for i, at := w.span, b.From; at < b.To; i++ {
		s := w.body.spans[i]
		end := min(int(s.end), b.To)
		if s.form == codeSpan && isLive(w.text[at:min(end+1, b.To)]) {
			live, w.liveCodeAt = true, at
		}
		needsMarks = needsMarks || s.marks&struck != 0 || s.form >= formula
		at = end
	}
	w.guarded, w.noCode = live && !needsMarks, live && needsMarks
	if w.noCode {
		w.liveCodeAt = 0
	}
}

func (w *writer) startLine(from, to int) {
	w.lineStart, w.escapeAt, w.lastCloser = len(w.out), -1, -1
	if !w.guarded {
		return
	}
	span := w.span
	for at := from; at < to; {
		p := w.piece(at, to)
		if at = p.end; p.target != "" {
			w.lastCloser = p.end
		} else if p.form == codeSpan && strings.Contains(p.text, "](") {
			w.lastCloser = p.end - 1
		}
	}
	w.span = span
}

// piece returns the text from offset from that is written in one way.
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
	p := piece{end: min(int(spans[w.span].end), to), marks: st.marks, form: st.form}
	p.text = w.text[from:p.end]
	if st.link != 0 {
		if st.link != w.resolvedLink {
			w.resolvedLink, w.resolvedTarget = st.link, w.body.links.Resolve(w.body.hrefs[st.link-1])
		}
		p.target = w.resolvedTarget
	}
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

// inline writes a stretch of one line. Marks open and close only where CommonMark reads them as marks:
// never between a letter outside and punctuation inside, so that punctuation moves out.
func (w *writer) inline(from, to int) {
	for p := w.piece(from, to); p.text != ""; {
		next := w.piece(p.end, to)
		if p.form == prose {
			w.markedProse(p, next)
		} else {
			if w.openLink(p); !isWordRune(w.before()) || p.marks == struck {
				w.openMarks(p.marks, '`')
			}
			if p.form == codeSpan {
				w.codeSpan(p)
			} else {
				w.formula(p)
			}
		}
		if w.closeMarks(next, next.firstRune()); w.over(p.end) {
			w.height, w.target = 0, ""
			return
		}
		p = next
	}
}

func (w *writer) markedProse(p, next piece) {
	from := p.end - len(p.text)
	if p.marks == 0 && p.target == "" {
		w.prose(from, p.end)
		return
	}
	start := from
	if p.target != w.target { // a link may have to open again after a mark around it has closed
		start += len(p.text) - len(strings.TrimLeft(p.text, " \n"))
		if w.prose(from, start); start < p.end {
			w.openLink(p)
		}
	}
	if opening := p.marks &^ w.opened(); opening != 0 {
		rest := strings.TrimLeft(w.text[start:p.end], " \n")
		if words := strings.TrimLeftFunc(rest, isNotWordRune); opening != struck &&
			(len(rest) == p.end-start && isWordRune(w.before()) || words == "" && isWordRune(next.firstRune())) {
			rest = words
		}
		w.prose(start, p.end-len(rest))
		if start = p.end - len(rest); rest != "" {
			first, _ := utf8.DecodeRuneInString(rest)
			w.openMarks(opening, first)
		}
	}
	if closing := w.opened() &^ next.marks; closing&^struck != 0 && next.target == w.target && isWordRune(next.firstRune()) {
		if core := strings.TrimRightFunc(w.text[start:p.end], isNotWordRune); core != "" && start+len(core) < p.end {
			w.prose(start, start+len(core))
			start += len(core)
			w.closeMarks(next, '.')
		}
	}
	w.prose(start, p.end)
}

func (p piece) firstRune() rune {
	if p.form != prose || p.text == "" {
		return ' '
	}
	r, _ := utf8.DecodeRuneInString(p.text)
	return r
}

// before returns the last character on the line, or 0 at its start.
func (w *writer) before() rune {
	if len(w.out) == w.lineStart {
		return 0
	}
	r, _ := utf8.DecodeLastRune(w.out)
	return r
}

// isWordRune reports whether some version of CommonMark takes r for neither space nor punctuation.
func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return isWordByte(byte(r))
	}
	return !unicode.IsPunct(r)
}

// isNotWordRune reports whether some version of CommonMark takes r for space or punctuation.
func isNotWordRune(r rune) bool { return !isWordRune(r) || unicode.IsSymbol(r) }

func (w *writer) opened() (all marks) {
	for _, mark := range w.stack[:w.height] {
		all |= mark
	}
	return all
}

func (m marks) delimiter() string {
	switch m {
	case struck:
		return "~~"
	case bold:
		return "**"
	}
	return "*"
}

func (w *writer) openLink(p piece) {
	if p.target == w.target {
		return
	}
	if w.before() == '!' { // or the link would be an image
		w.write(" ")
	}
	atMargin := len(bytes.TrimRightFunc(w.out[w.lineStart:], mayDrawNothing)) == 0
	w.write("[")
	if atMargin && startsWithNoteWord(w.text[p.end-len(p.text):]) {
		w.write(" ")
	}
	w.stack[w.height], w.target = 0, p.target
	w.height++
}

func (w *writer) openMarks(wanted marks, first rune) {
	before := w.before()
	// Asterisks that could also close those before them, or that lengthen their run, would be ambiguous.
	mayClose := w.opened() != 0 && before != ' ' && (isWordRune(before) || isNotWordRune(first))
	if wanted &^= w.opened(); wanted == 0 || wanted != struck && (before == '*' || mayClose) {
		return
	}
	if isWordRune(before) && isNotWordRune(first) {
		w.write(" ")
	}
	for mark := struck; mark <= italic; mark <<= 1 {
		if wanted&mark != 0 {
			w.write(mark.delimiter())
			w.stack[w.height] = mark
			w.height++
		}
	}
}

// closeMarks closes the outermost mark that the next piece lacks, and all inside it.
func (w *writer) closeMarks(next piece, following rune) {
	keep := 0
	for keep < w.height && (w.stack[keep]&next.marks != 0 || w.stack[keep] == 0 && next.target == w.target) {
		keep++
	}
	if keep == w.height {
		return
	}
	inside, isLink := w.before(), false
	for ; w.height > keep; w.height-- {
		mark := w.stack[w.height-1]
		if isLink = mark == 0; isLink {
			w.out = append(append(append(w.out, "]("...), w.target...), ')')
			inside, w.target = ')', ""
		} else {
			w.write(mark.delimiter())
		}
	}
	if !isLink && isNotWordRune(inside) && isWordRune(following) && next.target == w.target {
		w.write(" ")
	}
}
