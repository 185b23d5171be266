package normalise

import (
	"cmp"
	"iter"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// A grid has a label and two values in each row, and three rows. Less reads as well in lines.
	minGridColumns, minGridRows = 3, 3
	maxGridColumns              = 24
)

// shape is a way to cut the content of an element into rows and columns.
type shape struct {
	grid    *html.Node
	titles  []*html.Node // what stands before the first row
	rows    []gridRow
	isGuess bool // neither the markup nor a style says where a row ends
}

// gridRow has a cell for each column, or only the title of a section. A corner that the markup leaves out is nil.
type gridRow struct {
	node  *html.Node // nil where the cells are children of the grid
	cells []*html.Node
}

// mayBeGrid is the survey's test.
func mayBeGrid(n *html.Node) bool {
	isBox := n.DataAtom == atom.Div || n.DataAtom == atom.Section || n.DataAtom == atom.Ul
	if !isBox || n.FirstChild == n.LastChild {
		return false
	}
	children := countElements(n)
	if children < 2 || hasTableRole(n) {
		return false
	}
	return children >= minGridColumns*minGridRows || firstRowOf(n) != nil
}

// countElements returns how many elements n holds, or 0 if it has text of its own.
func countElements(n *html.Node) (count int) {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if dom.IsText(c) {
			return 0
		}
		if c.Type == html.ElementNode {
			count++
		}
	}
	return count
}

func countCells(row *html.Node) int { return countElements(innermost(row)) }

// firstRowOf returns the first child that has several cells, if at most a title and a backdrop stand before it.
func firstRowOf(grid *html.Node) *html.Node {
	const maxTitles = 2
	row := firstElement(grid)
	for i := 0; i <= maxTitles && row != nil; i++ {
		if countCells(row) >= minGridColumns-1 {
			return row
		}
		row = dom.Following(row)
	}
	return nil
}

// possibleShapes yields the shapes that fit: with an element for each row, and then with none.
func possibleShapes(grid *html.Node) iter.Seq[shape] {
	return func(yield func(shape) bool) {
		if countElements(grid) < 2 {
			return
		}
		fits := func(s shape) bool { return len(s.rows) >= minGridRows && len(s.rows[0].cells) >= minGridColumns }
		for _, lacksCorner := range [...]bool{false, true} {
			if s := shapeOfRows(grid, lacksCorner); fits(s) && !yield(s) {
				return
			}
		}
		if countElements(grid) < minGridColumns*minGridRows {
			return
		}
		stated := cmp.Or(statedColumns(grid), headerColumns(grid))
		for _, columns := range possibleColumns(grid, stated) {
			s := shape{grid: grid, rows: rowsOfCells(grid, columns), isGuess: stated == 0}
			if fits(s) && !yield(s) {
				return
			}
		}
	}
}

// shapeOfRows has no rows unless each has as many cells as the first, or one more if that lacks its corner.
func shapeOfRows(grid *html.Node, lacksCorner bool) shape {
	first := firstRowOf(grid)
	if first == nil {
		return shape{}
	}
	r := rowReader{columns: countCells(first)}
	if lacksCorner {
		r.columns++
	}
	if r.columns < minGridColumns || r.columns > maxGridColumns {
		return shape{}
	}
	if isRegular := r.read(dom.Following(first), 0); !isRegular || len(r.rows) < minGridRows-1 {
		return shape{}
	}
	header := gridRow{node: first, cells: dom.Elements(innermost(first))}
	if lacksCorner {
		header.cells = append([]*html.Node{nil}, header.cells...)
	}
	s := shape{grid: grid, rows: append([]gridRow{header}, r.rows...)}
	for title := firstElement(grid); title != first; title = dom.Following(title) {
		s.titles = append(s.titles, title)
	}
	return s
}

// rowReader gathers rows of so many columns, which may lie in groups.
type rowReader struct {
	columns int
	rows    []gridRow
}

// read takes first and its later siblings, and reports whether all are rows, groups or titles.
func (r *rowReader) read(first *html.Node, depth int) bool {
	const maxGroups = 2
	for n := first; n != nil; n = dom.Following(n) {
		inner := innermost(n)
		switch count := countElements(inner); {
		case count < 2: // the title of a section, or a rule
			r.rows = append(r.rows, gridRow{cells: []*html.Node{n}})
		case depth < maxGroups && r.isGroup(inner):
			if isRegular := r.read(firstElement(inner), depth+1); !isRegular {
				return false
			}
		case count == r.columns:
			r.rows = append(r.rows, gridRow{node: n, cells: dom.Elements(inner)})
		case count < r.columns && len(r.rows) >= minGridRows && !hasFollowing(n): // the small print
			r.rows = append(r.rows, gridRow{cells: []*html.Node{n}})
		default:
			return false
		}
	}
	return true
}

// isGroup reports whether n ends in a row, or in a wrapper of rows.
func (r *rowReader) isGroup(n *html.Node) bool {
	last := lastElement(n)
	if countCells(last) == r.columns {
		return true
	}
	inner := lastElement(innermost(last))
	return inner != nil && countCells(inner) == r.columns
}

// possibleColumns returns the number of columns that a grid states. If it is only named as one, or its corner is
// empty, any may be right.
func possibleColumns(grid *html.Node, stated int) []int {
	mayBeOne := isNamedAsTable(grid) || dom.ClassHasWord(grid, "grid") || isBlank(firstElement(grid))
	switch {
	case stated >= minGridColumns && stated <= maxGridColumns:
		return []int{stated}
	case stated == 0 && mayBeOne:
		return []int{3, 4, 5, 6}
	}
	return nil
}

func isNamedAsTable(n *html.Node) bool {
	isLaidOutAsOne := strings.Contains(strings.ReplaceAll(opening(dom.Attr(n, "style")), " ", ""), "display:table")
	return isLaidOutAsOne || dom.ClassHasWord(n, "table", "compare", "comparison", "matrix")
}

// headerColumns counts the cells with which a grid begins that are marked as its header. The corner need not be.
func headerColumns(grid *html.Node) int {
	columns := 1
	for cell := dom.Following(firstElement(grid)); isMarkedAsHeader(cell); cell = dom.Following(cell) {
		columns++
	}
	if columns < minGridColumns {
		return 0
	}
	return columns
}

// statedColumns reads the grid's own style, or its classes, of which the last is for the widest screen.
func statedColumns(grid *html.Node) (columns int) {
	if _, rest, found := strings.Cut(dom.Attr(grid, "style"), "grid-template-columns:"); found {
		tracks, _, _ := strings.Cut(opening(rest), ";")
		return countTracks(tracks)
	}
	for class := range strings.FieldsSeq(dom.Classes(grid)) {
		_, value, found := strings.Cut(class, "grid-cols-")
		switch {
		case !found:
		case strings.HasPrefix(value, "["):
			columns = countTracks(strings.ReplaceAll(strings.Trim(value, "[]"), "_", " "))
		default:
			columns, _ = strconv.Atoi(value)
		}
	}
	return columns
}

// countTracks counts the columns in a value such as "2fr repeat(3, minmax(0, 1fr))". It is 0 if a variable or the
// width of the screen decides.
func countTracks(value string) (columns int) {
	depth := 0
	for track := range strings.FieldsSeq(value) {
		if depth == 0 {
			count := 1
			if repeated, isRepeat := strings.CutPrefix(track, "repeat("); isRepeat {
				times, _, _ := strings.Cut(repeated, ",")
				count, _ = strconv.Atoi(times)
			}
			if count < 1 || count > maxGridColumns {
				return 0
			}
			columns += count
		}
		depth += strings.Count(track, "(") - strings.Count(track, ")")
	}
	return columns
}

// rowsOfCells cuts the children of a grid into rows, or returns nil if they leave some over.
func rowsOfCells(grid *html.Node, columns int) (rows []gridRow) {
	for cells := dom.Elements(grid); len(cells) > 0; {
		count := columns
		if spansTheGrid(cells[0], columns) {
			count = 1
		}
		if count > len(cells) {
			return nil
		}
		rows = append(rows, gridRow{cells: cells[:count]})
		cells = cells[count:]
	}
	return rows
}

func spansTheGrid(cell *html.Node, columns int) bool {
	style := strings.ReplaceAll(opening(dom.Attr(cell, "style")), " ", "")
	return strings.Contains(style, "grid-column:1/-1") ||
		dom.HasClass(cell, "col-span-full", "col-span-"+strconv.Itoa(columns))
}
