package markdown

import (
	"cmp"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// Spanning cells and padding may fill this many places for each real cell; past that they are ignored.
	maxSpread = 8
	// freeCells count as real beside those of any table, so that a small one can span widely.
	freeCells = 32
	// A value is repeated in each row and column that it spans, unless it is longer than this.
	maxRepeated = 120
	// sameAsLeft then stands in the further columns, which would read as if they lacked the value.
	sameAsLeft = "(same)"
	// maxHeaderRows is how many rows are repeated over a part of a table: groups, names and units.
	maxHeaderRows = 3
	// maxColspan is HTML's own limit.
	maxColspan = 1000
)

// grid puts cells in their columns.
type grid struct {
	above   []reaching // by column
	row     int        // the index of the one being gathered
	column  int        // that the text so far ends in
	spare   int        // places that spanning cells may still fill
	repeats int        // bytes that they may still repeat
}

// reaching is a cell that reaches into later rows.
type reaching struct{ from, to, lastRow int }

func (g *gatherer) table(n *html.Node) {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if c.DataAtom == atom.Caption {
			g.node(c)
		} else if c.DataAtom != atom.Tr {
			g.openAnchors(c)
		}
	}
	if !hasText(n) {
		return
	}
	g.writeLabel()
	rows := dom.Rows(n)
	slices.SortStableFunc(rows, func(a, b *html.Node) int { return groupOrder(a) - groupOrder(b) })
	g.tables = append(g.tables, g.rows(rows))
}

// rows gathers a block for each row that has text, and returns the table that they make.
func (g *gatherer) rows(rows []*html.Node) table {
	allowance := (freeCells + countCells(rows)) * maxSpread
	grid := grid{spare: allowance, repeats: allowance * maxSpread}
	var t table
	gathered := 0
	for i, row := range rows {
		if i > 0 && row.Parent != rows[i-1].Parent {
			grid.above = nil // a cell ends with its row group
		}
		anchors := g.openAnchors(row)
		grid.row, grid.column = i, 0
		g.row(row, &grid)
		if g.text.Len() > g.from {
			g.endBlock(Block{Kind: Row, detail: int32(len(g.tables))})
			t.width = max(t.width, grid.column+1)
			mayBeHeader := gathered == len(t.header) && gathered < maxHeaderRows
			if mayBeHeader && isHeaderRow(row, gathered == 0) {
				t.header = append(t.header, g.Blocks[len(g.Blocks)-1])
			}
			gathered++
		}
		g.closeAnchors(anchors)
	}
	t.padded = gathered <= allowance/max(1, t.width) // short rows are valid too
	return t
}

func countCells(rows []*html.Node) int {
	cells := 0
	for _, row := range rows {
		for c := row.FirstChild; c != nil; c = c.NextSibling {
			cells++
		}
	}
	return cells
}

// groupOrder is where a browser shows a row, wherever its group is written.
func groupOrder(row *html.Node) int {
	switch row.Parent.DataAtom {
	case atom.Thead:
		return -1
	case atom.Tfoot:
		return 1
	}
	return 0
}

// row gathers the cells of a row. One with no text of its own adds nothing.
func (g *gatherer) row(row *html.Node, grid *grid) {
	column, filled := 0, false
	for n := row.FirstChild; n != nil && !g.stopped; n = n.NextSibling {
		if !dom.IsCell(n) {
			continue
		}
		column = grid.firstFree(column)
		if hasText(n) {
			g.moveTo(column, grid, !filled)
			filled = true
		}
		from := g.text.Len()
		g.cell(n)
		to := g.text.Len()
		across := grid.place(n, column, from, to)
		if column > 0 { // a label in the first column only makes room for itself
			g.repeatAcross(from, to, column+across, grid)
		}
		column += across
	}
	for ; filled && column < len(grid.above) && grid.spare > 0; column++ {
		grid.spare--
		if grid.repeatable(column) {
			g.moveTo(column, grid, false)
			g.repeat(column, grid)
		}
	}
}

func (g *gatherer) cell(n *html.Node) {
	g.line.inCell = true
	g.closeAnchors(g.openAnchors(n))
	g.children(n)
	g.line.inCell = false
	g.line.end()
}

func (grid *grid) isTaken(column int) bool {
	return column < len(grid.above) && grid.above[column].lastRow >= grid.row
}

// firstFree returns the first column from the given one that no cell above reaches into.
func (grid *grid) firstFree(column int) int {
	for ; grid.isTaken(column) && grid.spare > 0; column++ {
		grid.spare--
	}
	return column
}

// place records which later rows a cell with the given text reaches into, and returns how many columns it takes.
func (grid *grid) place(cell *html.Node, column, from, to int) (across int) {
	const toTheEnd = 1 << 30
	down := cmp.Or(intAttr(cell, "rowspan", 1), toTheEnd)
	across = max(1, min(intAttr(cell, "colspan", 1), grid.spare, maxColspan))
	grid.spare -= across - 1
	if down <= 1 {
		return across
	}
	for len(grid.above) < column+across {
		grid.above = append(grid.above, reaching{lastRow: -1})
	}
	lastRow := grid.row + down - 1
	for i := range across {
		grid.above[column+i] = reaching{lastRow: lastRow}
		if i == 0 || column > 0 {
			grid.above[column+i] = reaching{from: from, to: to, lastRow: lastRow}
		}
	}
	return across
}

// moveTo ends the cells before column, and fills those that a cell above reaches into.
func (g *gatherer) moveTo(column int, grid *grid, atStart bool) {
	isEmpty := atStart // the cell that the text so far ends in
	for ; grid.column < column; grid.column++ {
		if isEmpty && grid.repeatable(grid.column) {
			g.repeat(grid.column, grid)
		}
		g.put("\t", style{})
		isEmpty = true
	}
}

func (grid *grid) repeatable(column int) bool {
	if !grid.isTaken(column) {
		return false
	}
	length := grid.above[column].to - grid.above[column].from
	return length > 0 && length <= min(maxRepeated, grid.repeats)
}

func (g *gatherer) repeat(column int, grid *grid) {
	cell := grid.above[column]
	g.repeatText(cell.from, cell.to, grid)
}

// repeatAcross gives the value that has just been gathered to each further column that it spans, up to end.
func (g *gatherer) repeatAcross(from, to, end int, grid *grid) {
	isShort := to-from <= maxRepeated/max(1, end-grid.column-1)
	for to > from && grid.column+1 < end {
		g.moveTo(grid.column+1, grid, false)
		if isShort && to-from <= grid.repeats {
			g.repeatText(from, to, grid)
		} else {
			g.put(sameAsLeft, style{})
		}
	}
}

func (g *gatherer) repeatText(from, to int, grid *grid) {
	grid.repeats -= to - from
	for s := range g.stretches(from, to) {
		g.put(g.Text()[s.from:s.to], s.style)
	}
}

// isHeaderRow reports whether every cell with text is a th or, in the first row, all bold. A later
// row with a single such cell names only the group of rows under it.
func isHeaderRow(row *html.Node, first bool) bool {
	if first && hasEmptyCorner(row) {
		return true
	}
	filled := 0
	for cell := row.FirstChild; cell != nil; cell = cell.NextSibling {
		if !hasText(cell) {
			continue
		}
		isMarked := cell.DataAtom == atom.Th || row.Parent.DataAtom == atom.Thead
		isHeaderCell := isMarked || first && isAllBold(cell)
		if !isHeaderCell {
			return false
		}
		filled++
	}
	return first || filled > 1
}

// hasEmptyCorner recognises a header of plain cells: nothing over the rows' labels, and a name over each other column.
func hasEmptyCorner(row *html.Node) bool {
	cells := slices.DeleteFunc(dom.Elements(row), func(n *html.Node) bool { return !dom.IsCell(n) })
	if len(cells) < 3 || hasText(cells[0]) {
		return false
	}
	return !slices.ContainsFunc(cells[1:], func(cell *html.Node) bool { return !hasText(cell) })
}

func isAllBold(cell *html.Node) bool {
	isBold := true
	dom.Walk(cell, func(n *html.Node) bool {
		if n.Type == html.TextNode && !dom.Blank(n.Data) {
			isBold = false
		}
		return isBold && n.DataAtom != atom.B && n.DataAtom != atom.Strong
	})
	return isBold
}
