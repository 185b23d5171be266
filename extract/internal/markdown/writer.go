package markdown

import (
	"math"
	"strings"

	"webfetch/extract/internal/dom"
)

// Write returns blocks of b as markdown.
func (b *Body) Write(blocks ...Block) string {
	size := textLength(blocks)
	w := newWriter(b, size+size/2)
	for _, block := range blocks {
		w.block(block)
	}
	return string(w.out)
}

func textLength(blocks []Block) int {
	length := 0
	for _, block := range blocks {
		length += block.To - block.From
	}
	return length
}

// Escape returns text as markdown that means that text, for use within a line.
func Escape(text string) string {
	w := writer{text: dom.Squeeze(dom.Visible(text))}
	w.escaped(0, len(w.text))
	return string(w.out)
}

// Header returns a title and the line under it, either of which may be empty.
func Header(title, byline string) string {
	var b Body
	return b.Write(b.Line(1, dom.Visible(title), ""), b.Line(0, dom.Visible(byline), ""))
}

// position is all that the blocks written so far mean for the next. Putting it back undoes a write.
type position struct {
	out  []byte
	open nesting // of the last block
	last Block
}

type writer struct {
	position
	body   *Body
	text   string // the body's
	prefix []byte // of each line of the block but the first

	limit     int  // a block is abandoned once out is longer than this
	reached   int  // the offset in the text at which that happened
	noHeaders bool // a table's header is too large to repeat
	noLinks   bool // a link's target is too large for a page
	laterPage bool

	inlineState
}

func newWriter(body *Body, size int) *writer {
	w := &writer{body: body, text: body.Text(), limit: math.MaxInt}
	w.out = make([]byte, 0, size)
	return w
}

func (w *writer) write(s string) { w.out = append(w.out, s...) }

// givesUpAt reports whether to abandon the block, and if so records that it got as far as the given offset.
func (w *writer) givesUpAt(offset int) bool {
	if len(w.out) <= w.limit {
		return false
	}
	w.reached = min(w.reached, offset)
	return true
}

func (w *writer) block(b Block) {
	if b.Kind == Paragraph || b.Kind == Heading {
		b = w.trimmed(b)
	}
	w.reached = b.To
	if b.From == b.To {
		return
	}
	if w.continuesTable(b) {
		w.nextRow(b)
		w.last = b
		return
	}
	w.enter(b)
	switch b.Kind {
	case Paragraph:
		w.paragraph(b)
	case Heading:
		w.heading(b)
	case Row:
		w.firstRow(b)
	case Code:
		w.fence(b)
	case bare:
		w.write(strings.Trim(w.text[b.From:b.To], "\n"))
	}
	w.last = b
}

// trimmed returns b without the white space that a cut may have left at its ends.
func (w *writer) trimmed(b Block) Block {
	text := strings.TrimLeft(w.text[b.From:b.To], " \n\t")
	b.From = b.To - len(text)
	b.To = b.From + len(strings.TrimRight(text, " \n\t"))
	return b
}

// until returns the offset of the first c in a stretch of the text, or else its end.
func (w *writer) until(c byte, from, to int) int {
	if i := strings.IndexByte(w.text[from:to], c); i >= 0 {
		return from + i
	}
	return to
}

func (w *writer) paragraph(b Block) {
	w.startBlock(b)
	for at := b.From; at < b.To && !w.givesUpAt(at); {
		end := w.until('\n', at, b.To)
		w.startLine(at, end)
		w.escapeLineStart(at, end)
		w.inline(at, end)
		if end < b.To {
			w.write("  ")
			w.newLine()
		}
		at = end + 1
	}
}

func (w *writer) heading(b Block) {
	w.write("######"[:b.Rank])
	w.write(" ")
	w.startBlock(b)
	w.startLine(b.From, b.To)
	// Hashes at the end, after a space, would be read as the heading's closing marks.
	beforeHashes := strings.TrimRight(w.text[b.From:b.To], "#")
	if beforeHashes == "" || strings.HasSuffix(beforeHashes, " ") {
		w.escapeAt = b.From + len(beforeHashes)
	}
	w.inline(b.From, b.To)
}
