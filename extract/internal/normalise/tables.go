package normalise

import (
	"slices"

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

// tables tells the tables of data from those that only arrange the page.
type tables struct{ icons cellIcons }

// normalise leaves a table of data with text in each cell that means something, and any other as plain blocks.
func (t tables) normalise(table *html.Node) {
	if table.DataAtom != atom.Table && hasTableRole(table) {
		buildFromRoles(table)
	}
	if table.DataAtom != atom.Table {
		return
	}
	rows := dom.Rows(table)
	if body := tableUnderHeader(table, rows); body != nil {
		dom.Remove(rows[0])
		body.InsertBefore(dom.New(atom.Thead, rows[0]), body.FirstChild)
		dom.Drop(table)
		return
	}
	// Icons may be all the data under a header. In a table without one, they may as well be ornaments.
	if len(rows) > 1 && namesColumns(rows[0]) {
		t.icons.name(rows[1:])
		t.icons.distinguish(rows[1:])
	}
	if holdsData(table, rows) {
		t.icons.name(rows)
		tidyColumns(rows)
		return
	}
	unwrapTable(table, rows)
}

// unwrapTable makes blocks of a table. Short cells side by side read as one line, such as a label and its value.
func unwrapTable(table *html.Node, rows []*html.Node) {
	for _, row := range rows {
		cells := dom.Elements(row)
		tag := atom.Span
		if len(cells) == 1 || slices.ContainsFunc(cells, needsOwnLine) {
			tag = atom.Div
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

func needsOwnLine(cell *html.Node) bool {
	label, short := dom.Label(cell)
	return !short || dom.Weight(label) > maxInlineCell || dom.Find(cell, breaksLine) != nil
}

// namesColumns recognises a header, even one of plain cells: a few words over each column but the first.
func namesColumns(row *html.Node) bool {
	if isHeaderRow(row) {
		return firstText(row) != ""
	}
	cells := dom.Elements(row)
	isNoName := func(cell *html.Node) bool { return firstText(cell) == "" || needsOwnLine(cell) || holds(cell, atom.A) }
	return len(cells) > 1 && !slices.ContainsFunc(cells[1:], isNoName)
}

func isHeaderRow(row *html.Node) bool {
	cells := dom.Elements(row)
	return len(cells) > 1 && (row.Parent.DataAtom == atom.Thead || cells[1].DataAtom == atom.Th)
}

// tableUnderHeader returns the table that scrolls under header, if that is a table of its own so as to stay in view.
func tableUnderHeader(header *html.Node, rows []*html.Node) *html.Node {
	if len(rows) != 1 || !isHeaderRow(rows[0]) {
		return nil
	}
	body := followingTable(header)
	if body == nil {
		return nil
	}
	below := dom.Rows(body)
	if len(below) == 0 || isHeaderRow(below[0]) {
		return nil
	}
	spare := len(dom.Elements(rows[0])) - len(dom.Elements(below[0]))
	if spare != 0 && spare != 1 { // one may stand over the scroll bar
		return nil
	}
	return body
}

// followingTable returns the table that comes right after n, wrappers aside, or nil.
func followingTable(n *html.Node) *html.Node {
	outer := dom.Closest(n, maxWrappers, hasFollowing)
	if outer == nil {
		return nil
	}
	next := dom.Following(outer)
	for depth := 0; depth <= maxWrappers+1 && next != nil; depth++ {
		if next.DataAtom == atom.Table {
			return next
		}
		next = firstElement(next)
	}
	return nil
}

func hasTableRole(n *html.Node) bool {
	role := dom.Attr(n, "role")
	return n.DataAtom != atom.Pre && (role == "table" || role == "grid")
}

// buildFromRoles makes a table of elements that say they are one, if they hold nothing but rows of cells.
func buildFromRoles(table *html.Node) {
	tags := map[*html.Node]atom.Atom{table: atom.Table}
	isRegular := true
	dom.Walk(table, func(n *html.Node) bool {
		tag := tagOfRole(dom.Attr(n, "role"), tags[n.Parent])
		if tag != 0 {
			tags[n] = tag
		} else if hasText(n) {
			isRegular = false
		}
		return tag == atom.Tbody || tag == atom.Tr
	})
	if !isRegular {
		return
	}
	for n, tag := range tags {
		dom.Rename(n, tag)
	}
}

// tagOfRole returns the part of a table that a role stands for within the parent, or 0.
func tagOfRole(role string, parent atom.Atom) atom.Atom {
	if parent == atom.Tr {
		switch role {
		case "cell", "gridcell":
			return atom.Td
		case "columnheader", "rowheader":
			return atom.Th
		}
		return 0
	}
	switch {
	case role == "rowgroup" && parent == atom.Table:
		return atom.Tbody
	case role == "row":
		return atom.Tr
	}
	return 0
}

// holdsData tells a table of data from one that arranges the page.
func holdsData(table *html.Node, rows []*html.Node) bool {
	if role := dom.Attr(table, "role"); role == "presentation" || role == "none" {
		return false
	}
	var t tally
	for _, row := range rows {
		t.addRow(row)
	}
	switch {
	case t.wideRows == 0: // a single column is data under a header
		hasOneHeader := t.headers == 1 && holds(rows[0], atom.Th)
		return hasOneHeader && t.cells > 2 && t.bulky+t.nesting == 0
	case len(rows) < 2:
		return false
	case t.headers > 1 && t.wideRows > 1:
		return (t.bulky+t.nesting)*bulkyShareWithHeaders <= t.cells
	}
	isLight := t.nesting == 0 && t.bulky*bulkyShare <= t.cells
	return isLight && t.cells > 3 && t.wideRows*3 >= len(rows)
}

// tally counts the cells of a table that are not empty, and its rows that have several of them.
type tally struct {
	cells, headers, bulky, nesting int
	wideRows                       int
}

func (t *tally) addRow(row *html.Node) {
	before := t.cells
	for cell := range row.ChildNodes() {
		if dom.IsCell(cell) {
			t.addCell(cell)
		}
	}
	if t.cells-before > 1 {
		t.wideRows++
	}
}

func (t *tally) addCell(cell *html.Node) {
	c := weighCell(cell)
	if c.weight == 0 {
		return
	}
	t.cells++
	if cell.DataAtom == atom.Th {
		t.headers++
	}
	isSection := c.headings > 0 && c.blocks > 2
	if isSection || c.weight > maxDataWeight || c.blocks > maxDataBlocks {
		t.bulky++
	}
	if c.table {
		t.nesting++
	}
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
