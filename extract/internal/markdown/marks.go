package markdown

import "bytes"

// marks is a set of the ways in which text is set off.
type marks uint8

const (
	struck marks = 1 << iota
	bold
	italic

	// linkMark stands for a link on the stack of open marks.
	linkMark marks = 0
)

func (m marks) delimiter() string {
	switch m {
	case struck:
		return "~~"
	case bold:
		return "**"
	}
	return "*"
}

func (w *writer) opened() (all marks) {
	for _, mark := range w.stack[:w.height] {
		all |= mark
	}
	return all
}

func (w *writer) push(mark marks) {
	w.stack[w.height] = mark
	w.height++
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
	if atMargin && startsWithNoteWord(w.text[p.start():]) {
		w.write(" ")
	}
	w.push(linkMark)
	w.target = p.target
}

// openMarks opens those of the wanted marks that are not open, ahead of the character first.
// It leaves them out where they could be misread.
func (w *writer) openMarks(wanted marks, first rune) {
	wanted &^= w.opened()
	if wanted == 0 || wanted != struck && w.asterisksAreAmbiguous(first) {
		return
	}
	if isWordRune(w.before()) && isNotWordRune(first) {
		w.write(" ")
	}
	for _, mark := range [...]marks{struck, bold, italic} {
		if wanted&mark != 0 {
			w.write(mark.delimiter())
			w.push(mark)
		}
	}
}

// asterisksAreAmbiguous reports whether asterisks here would lengthen a run of them, or could close an open mark.
func (w *writer) asterisksAreAmbiguous(first rune) bool {
	before := w.before()
	if before == '*' {
		return true
	}
	if w.opened() == 0 || before == ' ' {
		return false
	}
	return isWordRune(before) || isNotWordRune(first)
}

// closeMarks closes the outermost mark that the next piece lacks, and all inside it.
func (w *writer) closeMarks(next piece, following rune) {
	keep := 0
	for keep < w.height && w.goesOn(w.stack[keep], next) {
		keep++
	}
	if keep == w.height {
		return
	}
	inside := w.before()
	for ; w.height > keep; w.height-- {
		mark := w.stack[w.height-1]
		if mark == linkMark {
			w.closeLink()
			inside = ')'
		} else {
			w.write(mark.delimiter())
		}
	}
	// A delimiter between punctuation and a letter would close nothing.
	endsInDelimiter := w.stack[keep] != linkMark
	touchesWordAfter := isWordRune(following) && next.target == w.target
	if endsInDelimiter && isNotWordRune(inside) && touchesWordAfter {
		w.write(" ")
	}
}

func (w *writer) goesOn(mark marks, next piece) bool {
	if mark == linkMark {
		return next.target == w.target
	}
	return mark&next.marks != 0
}

func (w *writer) closeLink() {
	w.write("](")
	w.write(w.target)
	w.write(")")
	w.target = ""
}
