package markdown

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// Spanning cells and padding may fill this many places for each real cell; past that they are ignored.
	maxSpread = 8
	// A value under a rowspan is repeated in each row, unless it is longer than this.
	maxRepeated = 120
	// maxHeaderRows is how many rows are repeated over a part of a table: groups, names and units.
	maxHeaderRows = 3
	// maxColspan is HTML's own limit.
	maxColspan = 1000
)

// grid puts cells in their columns.
type grid struct {
	above   []reaching // by column
	row     int
	column  int // that the text so far ends in
	spare   int // places that spanning cells may still fill
	repeats int // bytes that they may still repeat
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
	cells := 0
	for _, row := range rows {
		for c := row.FirstChild; c != nil; c = c.NextSibling {
			cells++
		}
	}
	allowance := (32 + cells) * maxSpread
	grid := grid{spare: allowance, repeats: allowance * maxSpread}
	var t table
	first := len(g.Blocks)
	for i, row := range rows {
		if i > 0 && row.Parent != rows[i-1].Parent {
			grid.above = nil // a cell ends with its row group
		}
		anchors := g.openAnchors(row)
		if grid.row, grid.column = i, 0; g.row(row, &grid) {
			g.endBlock(Block{Kind: Row, detail: int32(len(g.tables))})
			t.width = max(t.width, grid.column+1)
			if above := len(g.Blocks) - 1 - first; above == len(t.header) && above < maxHeaderRows && isHeaderRow(row, above == 0) {
				t.header = append(t.header, g.Blocks[len(g.Blocks)-1])
			}
		}
		g.closeAnchors(anchors)
	}
	t.padded = len(g.Blocks)-first <= allowance/max(1, t.width) // short rows are valid too
	g.tables = append(g.tables, t)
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

// row gathers the cells of a row, and reports whether it has any text of its own.
func (g *gatherer) row(row *html.Node, grid *grid) (filled bool) {
	column := 0
	for n := row.FirstChild; n != nil && !g.stopped; n = n.NextSibling {
		if !dom.IsCell(n) {
			continue
		}
		for ; column < len(grid.above) && grid.above[column].lastRow >= grid.row && grid.spare > 0; column++ {
			grid.spare--
		}
		if hasText(n) {
			g.moveTo(column, grid, !filled)
			filled = true
		}
		cell := reaching{from: g.text.Len(), lastRow: grid.row + intAttr(n, "rowspan", 1) - 1}
		g.line.inCell = true
		g.closeAnchors(g.openAnchors(n))
		g.children(n)
		g.line.inCell, cell.to = false, g.text.Len()
		g.line.end()

		if cell.lastRow == grid.row-1 { // rowspan=0
			cell.lastRow = 1 << 30
		}
		across := max(1, min(intAttr(n, "colspan", 1), grid.spare, maxColspan))
		grid.spare -= across - 1
		for i := column; i < column+across && cell.lastRow > grid.row; i++ {
			for len(grid.above) <= i {
				grid.above = append(grid.above, reaching{lastRow: -1})
			}
			grid.above[i], cell.to = cell, cell.from
		}
		column += across
	}
	for ; filled && column < len(grid.above) && grid.spare > 0; column++ {
		if grid.spare--; g.repeatable(column, grid) {
			g.moveTo(column, grid, false)
			g.repeat(column, grid)
		}
	}
	return g.text.Len() > g.from
}

// moveTo ends the cells before column, and fills those that a cell above reaches into.
func (g *gatherer) moveTo(column int, grid *grid, atStart bool) {
	for empty := atStart; grid.column < column; grid.column, empty = grid.column+1, true {
		if empty && g.repeatable(grid.column, grid) {
			g.repeat(grid.column, grid)
		}
		g.put("\t", style{})
	}
}

func (g *gatherer) repeatable(column int, grid *grid) bool {
	if column >= len(grid.above) {
		return false
	}
	cell := grid.above[column]
	return cell.lastRow >= grid.row && cell.from < cell.to && cell.to-cell.from <= min(maxRepeated, grid.repeats)
}

func (g *gatherer) repeat(column int, grid *grid) {
	cell := grid.above[column]
	grid.repeats -= cell.to - cell.from
	for i, at := g.spanAt(cell.from), cell.from; at < cell.to; i++ {
		end := min(int(g.spans[i].end), cell.to)
		g.put(g.Text()[at:end], g.spans[i].style)
		at = end
	}
}

// isHeaderRow reports whether every cell with text is a th or, in the first row, all bold. A later
// row with a single such cell names only the group of rows under it.
func isHeaderRow(row *html.Node, first bool) bool {
	filled := 0
	for cell := row.FirstChild; cell != nil; cell = cell.NextSibling {
		if !hasText(cell) {
			continue
		}
		if filled++; cell.DataAtom != atom.Th && row.Parent.DataAtom != atom.Thead && (!first || !isAllBold(cell)) {
			return false
		}
	}
	return first || filled > 1
}

func isAllBold(cell *html.Node) bool {
	all := true
	dom.Walk(cell, func(n *html.Node) bool {
		all = all && (n.Type != html.TextNode || dom.Blank(n.Data))
		return all && n.DataAtom != atom.B && n.DataAtom != atom.Strong
	})
	return all
}
