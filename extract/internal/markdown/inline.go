package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// inline writes a stretch of one line. Marks open and close only where CommonMark reads them as marks:
// never between a letter outside and punctuation inside, so that punctuation moves out.
func (w *writer) inline(from, to int) {
	for p := w.piece(from, to); p.text != ""; {
		next := w.piece(p.end, to)
		if p.form == prose {
			w.markedProse(p, next)
		} else {
			w.markedCode(p)
		}
		w.closeMarks(next, next.firstRune())
		if w.givesUpAt(p.end) {
			w.height, w.target = 0, ""
			return
		}
		p = next
	}
}

// markedCode writes code or a formula, whose delimiters are punctuation.
func (w *writer) markedCode(p piece) {
	w.openLink(p)
	if !isWordRune(w.before()) || p.marks == struck {
		w.openMarks(p.marks, '`')
	}
	if p.form == codeSpan {
		w.codeSpan(p)
	} else {
		w.formula(p)
	}
}

// markedProse writes prose. Each step writes what must stand outside a delimiter, then the delimiter.
func (w *writer) markedProse(p, next piece) {
	at := p.start()
	if p.marks != 0 || p.target != "" {
		at = w.startLink(p, at)
		at = w.startMarks(p, next, at)
		at = w.endMarksEarly(p, next, at)
	}
	w.prose(at, p.end)
}

// startLink opens p's link after any white space, which it has if a mark around the link has just closed.
func (w *writer) startLink(p piece, at int) int {
	if p.target == w.target {
		return at
	}
	start := p.end - len(strings.TrimLeft(p.text, " \n"))
	w.prose(at, start)
	if start < p.end {
		w.openLink(p)
	}
	return start
}

// startMarks opens p's marks after any white space, and after punctuation that has a letter on its other side.
func (w *writer) startMarks(p, next piece, at int) int {
	opening := p.marks &^ w.opened()
	if opening == 0 {
		return at
	}
	marked := strings.TrimLeft(w.text[at:p.end], " \n")
	words := strings.TrimLeftFunc(marked, isNotWordRune)
	touchesWordBefore := len(marked) == p.end-at && isWordRune(w.before())
	isOnlySignsBeforeWord := words == "" && isWordRune(next.firstRune())
	if opening != struck && (touchesWordBefore || isOnlySignsBeforeWord) {
		marked = words
	}
	start := p.end - len(marked)
	w.prose(at, start)
	if marked != "" {
		first, _ := utf8.DecodeRuneInString(marked)
		w.openMarks(opening, first)
	}
	return start
}

// endMarksEarly closes emphasis ahead of the punctuation that p ends with, if a letter follows that.
func (w *writer) endMarksEarly(p, next piece, at int) int {
	closing := w.opened() &^ next.marks &^ struck
	touchesWordAfter := next.target == w.target && isWordRune(next.firstRune())
	if closing == 0 || !touchesWordAfter {
		return at
	}
	end := at + len(strings.TrimRightFunc(w.text[at:p.end], isNotWordRune))
	if end == at || end == p.end {
		return at
	}
	w.prose(at, end)
	w.closeMarks(next, '.')
	return end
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
// A symbol such as "£" is both, since the versions disagree.
func isNotWordRune(r rune) bool { return !isWordRune(r) || unicode.IsSymbol(r) }
