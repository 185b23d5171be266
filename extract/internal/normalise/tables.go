package normalise

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// maxInlineCell is the weight up to which a layout table's cell is a label or a value, and not a paragraph.
	maxInlineCell = 80
	// A cell with more text or more blocks than this is a column of the page.
	maxDataWeight, maxDataBlocks = 1200, 12
	// A table is layout when more than one cell in so many is such a column. Headers speak for data.
	bulkyShare, bulkyShareWithHeaders = 10, 3
)

// normaliseTable turns a table that only arranges the page into plain blocks.
func normaliseTable(table *html.Node) {
	if table.DataAtom != atom.Table && (!hasTableRole(table) || !buildFromRoles(table)) {
		return
	}
	rows := dom.Rows(table)
	if joinHeader(table, rows) {
		return
	}
	// Icons may be all the data under a header. In a table without one, they may as well be ornaments.
	if len(rows) > 1 && isHeaderRow(rows[0]) && firstText(rows[0]) != "" {
		nameIcons(rows[1:])
	}
	if holdsData(table, rows) {
		nameIcons(rows)
		return
	}
	for _, row := range rows {
		cells := dom.Elements(row)
		// Short cells side by side read as one line, such as a label and its value.
		tag := atom.Span
		for _, cell := range cells {
			if label, short := dom.Label(cell); !short || dom.Weight(label) > maxInlineCell || len(cells) == 1 || dom.Find(cell, breaksLine) != nil {
				tag = atom.Div
				break
			}
		}
		for _, cell := range cells {
			dom.Rename(cell, tag)
			cell.AppendChild(dom.NewText(" "))
		}
		dom.Rename(row, atom.Div)
	}
	for _, part := range dom.Elements(table) {
		dom.Rename(part, atom.Div)
	}
	dom.Rename(table, atom.Div)
}

func isHeaderRow(row *html.Node) bool {
	cells := dom.Elements(row)
	return len(cells) > 1 && (row.Parent.DataAtom == atom.Thead || cells[1].DataAtom == atom.Th)
}

// joinHeader moves a header that is a table of its own, so that it stays in view, to the table that scrolls under it.
func joinHeader(table *html.Node, rows []*html.Node) bool {
	if len(rows) != 1 || !isHeaderRow(rows[0]) {
		return false
	}
	outer := dom.Closest(table, maxWrappers, func(n *html.Node) bool { return dom.Following(n) != nil })
	if outer == nil {
		return false
	}
	body := dom.Following(outer)
	for depth := 0; depth <= maxWrappers && body != nil && body.DataAtom != atom.Table; depth++ {
		body = firstElement(body)
	}
	if body == nil || body.DataAtom != atom.Table {
		return false
	}
	below := dom.Rows(body)
	if len(below) == 0 || isHeaderRow(below[0]) {
		return false
	}
	if spare := len(dom.Elements(rows[0])) - len(dom.Elements(below[0])); spare != 0 && spare != 1 { // one may stand over the scroll bar
		return false
	}
	dom.Remove(rows[0])
	body.InsertBefore(dom.New(atom.Thead, rows[0]), body.FirstChild)
	dom.Drop(table)
	return true
}

func hasTableRole(n *html.Node) bool {
	role := dom.Attr(n, "role")
	return n.DataAtom != atom.Pre && (role == "table" || role == "grid")
}

// buildFromRoles makes a table of elements that say they are one, if they hold nothing but rows of cells.
func buildFromRoles(table *html.Node) bool {
	tags, regular := map[*html.Node]atom.Atom{table: atom.Table}, true
	dom.Walk(table, func(n *html.Node) bool {
		role, inRow := dom.Attr(n, "role"), tags[n.Parent] == atom.Tr
		switch {
		case role == "rowgroup" && n.Parent == table:
			tags[n] = atom.Tbody
		case role == "row" && !inRow:
			tags[n] = atom.Tr
		case inRow && (role == "cell" || role == "gridcell"):
			tags[n] = atom.Td
		case inRow && (role == "columnheader" || role == "rowheader"):
			tags[n] = atom.Th
		default:
			label, short := dom.Label(n)
			regular = regular && short && label == ""
		}
		return tags[n] == atom.Tbody || tags[n] == atom.Tr
	})
	if regular {
		for n, tag := range tags {
			dom.Rename(n, tag)
		}
	}
	return regular
}

func holdsData(table *html.Node, rows []*html.Node) bool {
	if role := dom.Attr(table, "role"); role == "presentation" || role == "none" {
		return false
	}
	var headers, wideRows, cells, bulky, nesting int
	for _, row := range rows {
		filled := 0
		for cell := row.FirstChild; cell != nil; cell = cell.NextSibling {
			if !dom.IsCell(cell) {
				continue
			}
			c := weighCell(cell)
			if c.weight == 0 {
				continue
			}
			filled++
			if cell.DataAtom == atom.Th {
				headers++
			}
			if c.weight > maxDataWeight || c.blocks > maxDataBlocks || c.headings > 0 && c.blocks > 2 {
				bulky++
			}
			if c.table {
				nesting++
			}
		}
		if cells += filled; filled > 1 {
			wideRows++
		}
	}
	switch {
	case wideRows == 0: // a single column is data under a header
		return headers == 1 && cells > 2 && bulky+nesting == 0 && dom.Find(rows[0], dom.Is(atom.Th)) != nil
	case len(rows) < 2:
		return false
	case headers > 1 && wideRows > 1:
		return (bulky+nesting)*bulkyShareWithHeaders <= cells
	}
	return nesting == 0 && bulky*bulkyShare <= cells && cells > 3 && wideRows*3 >= len(rows)
}

type cellContent struct {
	weight, blocks, headings int
	table                    bool
}

// weighCell does not enter inner tables, so that nested tables cost their size and no more.
func weighCell(cell *html.Node) cellContent {
	var c cellContent
	dom.Walk(cell, func(n *html.Node) bool {
		switch {
		case n.Type == html.TextNode:
			c.weight += dom.Weight(n.Data)
		case n.DataAtom == atom.Table:
			c.table = true
			c.weight++
			return false
		case dom.IsHeading(n):
			c.headings++
		case dom.IsBlock(n) && n.DataAtom != atom.Li:
			c.blocks++
		}
		return true
	})
	return c
}
