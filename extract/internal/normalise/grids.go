package normalise

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/hidden"
	"webfetch/extract/internal/work"
)

// grids makes tables of the boxes that a style sheet arranges as one. Cards are arranged so too, so the shape
// (grid_shapes.go) is not enough: the cells must read as labels and values.
type grids struct {
	hidden *hidden.Set
	budget *work.Budget
	tables []*html.Node // that it has made
}

// convert makes n a table, if it is one.
func (g *grids) convert(n *html.Node) {
	if dom.Closest(n, maxWrappers, dom.Is(atom.Table, atom.Tr, atom.Nav)) != nil {
		return
	}
	for s := range possibleShapes(n) {
		if g.budget.Spent() {
			return
		}
		if startsAsACard(s.rows[0]) {
			continue
		}
		hasHeader := g.isHeader(s.rows[0])
		if g.readsAsTable(s, hasHeader) {
			g.build(s, hasHeader)
			return
		}
	}
}

// startsAsACard is a quick test for the most common false shape, whose rows are links or open with a picture.
func startsAsACard(row gridRow) bool {
	first := row.cells[0]
	if first == nil {
		return false
	}
	isPicture := !hasText(first) && holds(first, atom.Img)
	return isPicture || first.Parent.DataAtom == atom.A
}

// isHeader reports whether a row has words, a year or a named logo over each column but the first.
func (g *grids) isHeader(row gridRow) bool {
	const maxWeight = 80 // a plan with its price and its button
	if corner := g.kindOf(row.cells[0]); corner != emptyCell && corner != wordsCell {
		return false
	}
	for _, cell := range row.cells[1:] {
		switch g.kindOf(cell) {
		case wordsCell:
			if label, _ := dom.Label(cell); dom.Weight(label) > maxWeight {
				return false
			}
		case valueCell:
			if !isYear(firstText(cell)) {
				return false
			}
		case pictureCell:
			if logo := dom.Find(cell, dom.Is(atom.Img)); altOf(cmp.Or(logo, cell)) == "" {
				return false
			}
		default:
			return false
		}
	}
	return true
}

func isYear(text string) bool {
	isRecent := strings.HasPrefix(text, "19") || strings.HasPrefix(text, "20")
	return isRecent && len(text) == len("2006") && strings.Trim(text, digits) == ""
}

// gridBody counts what the rows under a header hold.
type gridBody struct {
	rows      int  // that have columns
	labelled  int  // of those, by words
	hasMore   bool // than a few plain words in some cell, or is marked as a header there too
	hasValue  bool
	withSigns int                 // of those
	values    [maxGridColumns]int // by column
}

// readBody is not ok if a row holds more than a table would.
func (g *grids) readBody(rows []gridRow) (b gridBody, ok bool) {
	for _, row := range rows {
		label := g.kindOf(row.cells[0])
		if label == bulkyCell || label == signCell {
			return b, false
		}
		if len(row.cells) == 1 {
			continue
		}
		b.rows++
		if label == wordsCell {
			b.labelled++
		}
		hasSign := false
		for column, cell := range row.cells[1:] {
			kind := g.kindOf(cell)
			if kind == bulkyCell {
				return b, false
			}
			if kind == valueCell || kind == signCell || kind == iconCell {
				b.values[column]++
			}
			hasSign = hasSign || kind == signCell
			b.hasMore = b.hasMore || !isTerseCell(cell, kind)
			b.hasValue = b.hasValue || kind == valueCell
		}
		if hasSign {
			b.withSigns++
		}
	}
	isMostlyTitles := b.rows*2 <= len(rows)
	return b, !isMostlyTitles
}

// readsAsTable weighs a shape's header, its names and its values.
func (g *grids) readsAsTable(s shape, hasHeader bool) bool {
	if !hasHeader {
		return !s.isGuess && g.comparesBySigns(s.rows)
	}
	b, ok := g.readBody(s.rows[1:])
	if !ok || b.rows < minGridRows-1 {
		return false
	}
	header := s.rows[0]
	hasCorner := header.cells[0] != nil
	hasEmptyCorner := hasCorner && g.kindOf(header.cells[0]) == emptyCell
	isMarked := isMarkedAsHeader(header.node) || !slices.ContainsFunc(header.cells[1:], isPlainCell)
	isDeclared := isMarked || hasEmptyCorner
	isMarkedOrNamed := isMarked || isNamedAsTable(s.grid) && header.node != nil
	switch {
	case s.isGuess:
		isConfirmed := hasEmptyCorner || b.withSigns > 0
		return b.compares() && b.isAllLabelled() && isConfirmed
	case isDeclared && isNamedAsTable(s.grid):
		return true
	case hasCorner && b.isTerse() && isMarkedOrNamed:
		return true
	case !hasCorner:
		return b.compares() && b.withSigns > 0
	}
	if !isDeclared {
		return b.compares() && (b.hasValue || b.withSigns > 0)
	}
	listsValues := b.isMost(b.labelled) && b.valueColumns() > 0 && b.hasValue
	return b.compares() || listsValues
}

// isTerse reports whether each row has a label, and only a few plain words in each cell.
func (b gridBody) isTerse() bool { return !b.hasMore && b.isAllLabelled() }

func (b gridBody) isAllLabelled() bool { return b.labelled == b.rows }

func (b gridBody) isMostlySigns() bool { return b.withSigns*2 > b.rows }

func (b gridBody) isMost(rows int) bool { return rows*3 >= b.rows*2 }

// valueColumns counts the columns in which half of the rows have a value.
func (b gridBody) valueColumns() (columns int) {
	for _, values := range b.values {
		if values > 1 && values*2 >= b.rows {
			columns++
		}
	}
	return columns
}

// compares reports whether labels are set against values in several columns, or against ticks in any.
func (b gridBody) compares() bool {
	return b.isMost(b.labelled) && (b.valueColumns() > 1 || b.isMostlySigns())
}

// comparesBySigns recognises the rows of a comparison whose header stands elsewhere.
func (g *grids) comparesBySigns(rows []gridRow) bool {
	first := rows[0].cells
	isValue := func(cell *html.Node) bool { return g.kindOf(cell) != wordsCell }
	if g.kindOf(first[0]) != wordsCell || !slices.ContainsFunc(first[1:], isValue) {
		return false
	}
	b, ok := g.readBody(rows)
	if !ok {
		return false
	}
	hasTwoColumns := min(b.values[0], b.values[1]) > 0
	return hasTwoColumns && b.isAllLabelled() && b.isMostlySigns()
}

// build gives the grid's own elements the tags of a table, so that what hides a row or a cell still does.
func (g *grids) build(s shape, hasHeader bool) {
	if g.needsAWrapper(s) || !g.budget.AddNodes(len(s.rows)*len(s.rows[0].cells)) {
		return
	}
	body := dom.New(atom.Tbody)
	for i, row := range s.rows {
		tag := atom.Td
		if i == 0 && hasHeader {
			tag = atom.Th
		}
		body.AppendChild(asRow(row, tag))
	}
	caption := dom.New(atom.Caption)
	for _, title := range s.titles {
		dom.Remove(title)
		caption.AppendChild(title)
	}
	removeChildren(s.grid)
	dom.Rename(s.grid, atom.Table)
	s.grid.AppendChild(caption)
	s.grid.AppendChild(body)
	g.tables = append(g.tables, s.grid)
}

// needsAWrapper reports whether an element that the table would lose is a link, or hides something.
func (g *grids) needsAWrapper(s shape) bool {
	for _, row := range s.rows {
		for n := row.cells[len(row.cells)-1].Parent; n != s.grid; n = n.Parent {
			if n.DataAtom == atom.A || n != row.node && g.hidden.Conceals(n) {
				return true
			}
		}
	}
	return false
}

func asRow(row gridRow, cellTag atom.Atom) *html.Node {
	tr := row.node
	if tr == nil {
		tr = dom.New(atom.Tr)
	}
	dom.Remove(tr)
	dom.Rename(tr, atom.Tr)
	removeChildren(tr)
	for _, cell := range row.cells {
		tr.AppendChild(asCell(cell, cellTag))
	}
	return tr
}

// asCell makes a cell of a plain box, and puts anything else into a new one.
func asCell(n *html.Node, tag atom.Atom) *html.Node {
	if n == nil {
		return dom.New(tag)
	}
	dom.Remove(n)
	if !dom.Is(atom.Div, atom.Li)(n) {
		return dom.New(tag, n)
	}
	dom.Rename(n, tag)
	return n
}
