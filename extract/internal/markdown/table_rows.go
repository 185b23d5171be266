package markdown

import "strings"

// emptyCell is a cell with no text, and its closing border.
const emptyCell = "  |"

// continuesTable reports whether b is a later row of the table that was written last.
func (w *writer) continuesTable(b Block) bool {
	if b.Kind != Row || w.last.Kind != Row || b.Ruled {
		return false
	}
	return b.detail == w.last.detail && b.From > w.last.To
}

func (w *writer) nextRow(b Block) {
	w.newLine()
	w.cells(b, w.body.tables[b.detail].padded)
}

// firstRow starts a table with its header, wherever in the table b stands.
func (w *writer) firstRow(b Block) {
	width := w.body.tables[b.detail].width
	header := w.headerAbove(b)
	if len(header) == 0 {
		w.write("|" + strings.Repeat(emptyCell, width))
	} else {
		w.cells(header[0], true)
	}
	w.newLine()
	w.write("|" + strings.Repeat(" --- |", width))
	if len(header) > 0 && header[0].From == b.From {
		return
	}
	for i := 1; i < len(header) && header[i].To < b.From; i++ {
		w.nextRow(header[i])
	}
	w.nextRow(b)
}

// headerAbove returns the header rows that are written over b. A part of the first of them gets none.
func (w *writer) headerAbove(b Block) []Block {
	header := w.body.tables[b.detail].header
	if w.noHeaders || len(header) == 0 {
		return nil
	}
	top := header[0]
	isWholeTop := b.From == top.From && b.To == top.To
	if b.From < top.To && !isWholeTop {
		return nil
	}
	return header
}

func (w *writer) cells(b Block, padded bool) {
	w.startBlock(b)
	w.write("|")
	w.startLine(b.From, b.To)
	column := 0
	for ; column < int(b.column); column++ {
		w.write(emptyCell)
	}
	for at := b.From; at <= b.To && !w.givesUpAt(at); column++ {
		end := w.until('\t', at, b.To)
		w.write(" ")
		w.inline(at, end)
		w.write(" |")
		at = end + 1
	}
	for ; padded && column < w.body.tables[b.detail].width; column++ {
		w.write(emptyCell)
	}
}
