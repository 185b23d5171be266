package markdown

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"webfetch/extract/internal/dom"
)

// Write returns blocks of b as markdown.
func (b *Body) Write(blocks ...Block) string {
	size := 0
	for _, block := range blocks {
		size += block.To - block.From
	}
	w := newWriter(b, size+size/2)
	for _, block := range blocks {
		w.block(block)
	}
	return string(w.out)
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

// maxDepth is how many containers fit in maxIndent.
const maxDepth = maxIndent / 2

// position is all that the blocks written so far mean for the next. Putting it back undoes a write.
type position struct {
	out   []byte
	open  [maxDepth]int32 // the containers of the last block, outermost first
	depth int
	last  Block
}

type writer struct {
	position
	body   *Body
	text   string
	prefix []byte // of each line of the block but the first

	limit     int  // a block is abandoned once out is longer than this
	reached   int  // the offset in the text at which that happened
	noHeaders bool // a table's header is too large to repeat
	noLinks   bool
	laterPage bool

	inlineState
}

func newWriter(body *Body, size int) *writer {
	w := &writer{body: body, text: body.Text(), limit: math.MaxInt}
	w.out = make([]byte, 0, size)
	return w
}

func (w *writer) write(s string) { w.out = append(w.out, s...) }

// over reports whether to abandon the block, having got to offset at.
func (w *writer) over(at int) bool {
	if len(w.out) > w.limit {
		w.reached = min(w.reached, at)
	}
	return len(w.out) > w.limit
}

func (w *writer) block(b Block) {
	if b.Kind == Paragraph || b.Kind == Heading {
		text := strings.TrimLeft(w.text[b.From:b.To], " \n\t")
		b.From = b.To - len(text)
		b.To = b.From + len(strings.TrimRight(text, " \n\t"))
	}
	if w.reached = b.To; b.From == b.To {
		return
	}
	inTable := b.Kind == Row && w.last.Kind == Row && b.detail == w.last.detail && b.From > w.last.To && !b.Ruled
	if inTable {
		w.newLine()
	} else {
		w.enter(b)
	}
	switch b.Kind {
	case Paragraph:
		w.paragraph(b)
	case Heading:
		w.heading(b)
	case Row:
		w.tableRow(b, inTable)
	case Code:
		w.fence(b)
	case bare:
		w.write(strings.Trim(w.text[b.From:b.To], "\n"))
	}
	w.last = b
}

// enter parts b from the block before, and writes the markers of the containers that start with it.
func (w *writer) enter(b Block) {
	var all, open [maxDepth]int32
	count := 0
	for i := b.container; i != 0; i, count = w.body.containers[i].parent, count+1 {
		all[count] = i
	}
	// An item whose start is not on this page is left out: its marker would be said twice, and
	// its indentation alone would mean code.
	depth, shared := 0, 0
	for count--; count >= 0; count-- {
		c := &w.body.containers[all[count]]
		if depth == shared && w.open[shared] == all[count] {
			shared++
		} else if c.list != 0 && b.From > c.from {
			continue
		}
		open[depth] = all[count]
		depth++
	}
	w.prefix = w.prefix[:0]
	for _, i := range open[:shared] {
		w.prefix = w.body.containers[i].appendIndent(w.prefix)
	}
	if len(w.out) > 0 {
		if shared == depth || !w.followsClosely(open[shared:depth], shared) {
			w.blankLine()
		}
		if b.Ruled && shared == 0 {
			w.write("\n---\n")
		}
		w.newLine()
	} else if b.Ruled && w.laterPage { // it may be all that parts two posts
		w.write("---\n\n")
	}
	for _, i := range open[shared:depth] {
		w.out, w.prefix = w.body.containers[i].appendMarker(w.out), w.body.containers[i].appendIndent(w.prefix)
	}
	w.open, w.depth = open, depth
}

// followsClosely reports whether containers that open at the given depth need no blank line before them.
func (w *writer) followsClosely(opening []int32, depth int) bool {
	c := &w.body.containers[opening[0]]
	if depth < w.depth {
		sibling := &w.body.containers[w.open[depth]]
		return c.list != 0 && c.list == sibling.list && (c.number == bullet) == (sibling.number == bullet)
	}
	// Only a list that starts at one may interrupt a paragraph, and micromark asks that of the lists in it too.
	for _, i := range opening {
		if inner := &w.body.containers[i]; inner.list != 0 && inner.number != bullet && inner.number != 1 {
			return false
		}
	}
	return c.list != 0 && depth > 0 && w.body.containers[w.open[depth-1]].list != 0 && w.last.Kind != Row
}

func (w *writer) newLine() { w.out = append(append(w.out, '\n'), w.prefix...) }

func (w *writer) blankLine() { w.out = append(append(w.out, '\n'), bytes.TrimRight(w.prefix, " ")...) }

func (c *container) appendMarker(out []byte) []byte {
	switch {
	case c.list == 0:
		return append(out, "> "...)
	case c.number == bullet:
		return append(out, "- "...)
	}
	return append(strconv.AppendInt(out, int64(c.number), 10), ". "...)
}

func (c *container) markerLength() int {
	var marker [12]byte
	return len(c.appendMarker(marker[:0]))
}

func (c *container) appendIndent(out []byte) []byte {
	if c.list == 0 {
		return append(out, "> "...)
	}
	return append(out, "            "[:c.markerLength()]...)
}

// until returns the offset of the first c in a stretch of the text, or else its end.
func (w *writer) until(c byte, from, to int) int {
	if i := strings.IndexByte(w.text[from:to], c); i >= 0 {
		return from + i
	}
	return to
}

func (w *writer) paragraph(b Block) {
	w.survey(b)
	for at := b.From; at < b.To && !w.over(at); {
		end := w.until('\n', at, b.To)
		w.startLine(at, end)
		w.escapeLineStart(at, end)
		if w.inline(at, end); end < b.To {
			w.write("  ")
			w.newLine()
		}
		at = end + 1
	}
}

func (w *writer) heading(b Block) {
	w.write("###### "[6-b.Rank:])
	w.survey(b)
	w.startLine(b.From, b.To)
	// Hashes at the end, after a space, would be read as the heading's closing marks.
	if open := strings.TrimRight(w.text[b.From:b.To], "#"); open == "" || strings.HasSuffix(open, " ") {
		w.escapeAt = b.From + len(open)
	}
	w.inline(b.From, b.To)
}

// tableRow writes a row, under its table's header if it is the first on the page.
func (w *writer) tableRow(b Block, inTable bool) {
	t := &w.body.tables[b.detail]
	if inTable {
		w.cells(b, t.padded)
		return
	}
	header := t.header
	if w.noHeaders || len(header) > 0 && b.From < header[0].To && (b.From != header[0].From || b.To != header[0].To) {
		header = nil
	}
	if len(header) == 0 {
		w.write("|" + strings.Repeat("  |", t.width))
	} else {
		w.cells(header[0], true)
	}
	w.newLine()
	w.write("|" + strings.Repeat(" --- |", t.width))
	if len(header) > 0 && header[0].From == b.From {
		return
	}
	for i := 1; i < len(header) && header[i].To < b.From; i++ {
		w.newLine()
		w.cells(header[i], t.padded)
	}
	w.newLine()
	w.cells(b, t.padded)
}

func (w *writer) cells(b Block, padded bool) {
	w.survey(b)
	w.write("|")
	w.startLine(b.From, b.To)
	column := 0
	for ; column < int(b.column); column++ {
		w.write("  |")
	}
	for at := b.From; at <= b.To && !w.over(at); column++ {
		end := w.until('\t', at, b.To)
		w.write(" ")
		w.inline(at, end)
		w.write(" |")
		at = end + 1
	}
	for ; padded && column < w.body.tables[b.detail].width; column++ {
		w.write("  |")
	}
}
