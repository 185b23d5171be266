package normalise

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// maxColumns is the widest table that is tidied. Filings use up to a hundred to lay out a dozen.
const maxColumns = 256

// placedCell is a cell with the columns that it covers: from the first, up to but not including to.
type placedCell struct {
	node     *html.Node
	from, to int16
	isFilled bool
}

// tidyColumns removes the columns that only lay a table out. A filing gives "$" and ")" columns of their own, and
// parts its figures by empty ones.
func tidyColumns(rows []*html.Node) {
	grid, ok := placeCells(rows)
	if !ok {
		return
	}
	named := namedBorders(grid)
	for i, row := range grid {
		grid[i] = joinAffixes(row, &named)
	}
	needed := neededColumns(grid)
	for _, row := range grid {
		keepColumns(row, &needed)
	}
}

// placeCells lays the rows out as a browser does. It is not ok if they are too wide.
func placeCells(rows []*html.Node) (grid [][]placedCell, ok bool) {
	var takenUntil [maxColumns]int // by column: the first row that no cell above reaches into
	grid = make([][]placedCell, len(rows))
	for i, row := range rows {
		if i > 0 && row.Parent != rows[i-1].Parent {
			clear(takenUntil[:]) // a cell ends with its row group
		}
		from := 0
		for cell := range row.ChildNodes() {
			if !dom.IsCell(cell) {
				continue
			}
			for from < maxColumns && takenUntil[from] > i {
				from++
			}
			to := from + max(1, spanOf(cell, "colspan", maxColumns))
			if to > maxColumns {
				return nil, false
			}
			down := cmp.Or(spanOf(cell, "rowspan", len(rows)), len(rows))
			for column := from; column < to; column++ {
				takenUntil[column] = i + down
			}
			grid[i] = append(grid[i], placedCell{cell, int16(from), int16(to), holdsText(cell)})
			from = to
		}
	}
	return grid, true
}

// spanOf returns the colspan or rowspan of a cell, up to most.
func spanOf(cell *html.Node, key string, most int) int {
	value := strings.TrimSpace(dom.Attr(cell, key))
	if !startsWithDigit(value) {
		return 1
	}
	span, _ := strconv.Atoi(value[:len(value)-len(strings.TrimLeft(value, digits))])
	return min(span, most)
}

func holdsText(root *html.Node) bool {
	for n := root; n != nil; n = dom.Next(n, root) {
		if dom.IsText(n) {
			return true
		}
	}
	return false
}

// namedBorders marks each column that has another heading than the one just before it: "Currency | Amount".
func namedBorders(grid [][]placedCell) (named [maxColumns]bool) {
	for _, row := range grid {
		filled := slices.DeleteFunc(slices.Clone(row), func(c placedCell) bool { return !c.isFilled })
		if len(filled) < 2 {
			continue
		}
		for i, right := range filled[1:] {
			left := filled[i]
			named[right.from] = left.to == right.from && !isAffixed(left, right)
		}
		break
	}
	return named
}

// joinAffixes makes one cell of each figure and the signs that stand in the cells beside it.
func joinAffixes(row []placedCell, named *[maxColumns]bool) []placedCell {
	joined := row[:0]
	for _, right := range row {
		last := len(joined) - 1
		if last < 0 || named[right.from] || !isAffixed(joined[last], right) {
			joined = append(joined, right)
			continue
		}
		left := &joined[last]
		before, _ := dom.Label(left.node)
		after, _ := dom.Label(right.node)
		for c := range left.node.ChildNodes() {
			dom.LeaveAnchors(c, left.node)
		}
		dom.SetText(left.node, before+after)
		dom.Drop(right.node)
		left.to = right.to
	}
	return joined
}

// isAffixed reports whether two cells are a figure and a sign that belongs to it.
func isAffixed(left, right placedCell) bool {
	if !left.isFilled || !right.isFilled || left.to != right.from {
		return false
	}
	before, after := firstText(left.node), firstText(right.node)
	if !isPrefix(before) && !isSuffix(after) {
		return false
	}
	if dom.Has(left.node, "rowspan") || dom.Has(right.node, "rowspan") {
		return false
	}
	before, _ = dom.Label(left.node)
	after, _ = dom.Label(right.node)
	if isPrefix(before) {
		return isAmount(after)
	}
	return isAmount(before) && isSuffix(after)
}

func isPrefix(text string) bool {
	for _, country := range [...]string{"US", "HK", "NT", "C", "A", "S", "R"} {
		if text == country+"$" {
			return true
		}
	}
	isPart := func(r rune) bool { return r == '(' || dom.IsCurrencySign(r) }
	return text == "RMB" || text != "" && strings.TrimFunc(text, isPart) == ""
}

func isSuffix(text string) bool { return text != "" && strings.Trim(text, ")% ") == "" }

// isAmount recognises a figure, with or without its signs, and the dash that stands for none.
func isAmount(text string) bool {
	bare := strings.TrimLeft(text, "USHKNTCARMB")
	return text != "" && isFigure(strings.Trim(bare, "$()%-−–— "))
}

// neededColumns picks the fewest columns such that every cell with text covers one. Cells of one row never overlap,
// so none are merged.
func neededColumns(grid [][]placedCell) (needed [maxColumns]bool) {
	var narrowest [maxColumns]int16 // by column: the latest start, counted from 1, of a cell that ends with it
	for _, row := range grid {
		for _, c := range row {
			if c.isFilled {
				narrowest[c.to-1] = max(narrowest[c.to-1], c.from+1)
			}
		}
	}
	var last int16 // the last column that is needed, counted from 1
	for column, start := range narrowest {
		if start > last {
			needed[column] = true
			last = int16(column) + 1
		}
	}
	return needed
}

// keepColumns makes each cell span the needed columns that it covers, and removes those that cover none.
func keepColumns(row []placedCell, needed *[maxColumns]bool) {
	for _, c := range row {
		span := 0
		for _, isNeeded := range needed[c.from:c.to] {
			if isNeeded {
				span++
			}
		}
		switch {
		case span == 0:
			dom.Drop(c.node)
		case span != spanOf(c.node, "colspan", maxColumns):
			dom.SetAttr(c.node, "colspan", strconv.Itoa(span))
		}
	}
}
