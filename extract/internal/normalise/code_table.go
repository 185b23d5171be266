package normalise

import (
	"cmp"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxCodeColumns are those of a diff side by side: a number, a sign and the code, twice, and one for comments.
const maxCodeColumns = 7

// isCodeTable recognises code beside columns of line numbers or signs, in one row or in a row for each line.
func isCodeTable(table *html.Node, hints dom.Hint) bool {
	const headRows = 4 // a diff may open with a header, and the range of its first hunk
	row := dom.Find(table, func(n *html.Node) bool { return n.DataAtom == atom.Tr && n.Parent.DataAtom != atom.Thead })
	if row == nil {
		return false
	}
	isDiff := dom.ClassHasWord(table, "diff")
	if isDiff && dom.Find(table, func(n *html.Node) bool { return dom.HasClass(n, "hunk") }) != nil {
		return true
	}
	if !hasFollowing(row) && isCodeBesideGutter(row) {
		return true
	}
	for i := 0; i < headRows && row != nil; i++ {
		if isRowOfCode(row, isDiff, hints) {
			return true
		}
		row = dom.Following(row)
	}
	return false
}

// codeAfterGutter returns the cells of a row, and the one or two of them that may hold code. There are none of those
// unless a cell of numbers or signs comes first.
func codeAfterGutter(row *html.Node) (cells []*html.Node, code []codeCell) {
	cells = dom.Elements(row)
	if len(cells) < 2 || len(cells) > maxCodeColumns {
		return cells, nil
	}
	if cells[0].DataAtom != atom.Td && !startsWithNumber(row) {
		return cells, nil
	}
	code = codeCells(row)
	if len(code) == 0 || len(code) > 2 {
		return cells, nil
	}
	if code[0].node == cells[0] || holdsProse(code[0].node) {
		return cells, nil
	}
	return cells, code
}

// isCodeBesideGutter recognises a row with all the line numbers in one cell, and all the code in the other.
func isCodeBesideGutter(row *html.Node) bool {
	cells, code := codeAfterGutter(row)
	if code == nil || len(cells) != 2 {
		return false
	}
	return holds(cells[1], atom.Pre, atom.Code) && (holds(cells[0], atom.Pre) || countsLines(cells[0]))
}

// isRowOfCode judges a row by its names or, failing those, by how it and the later rows read.
func isRowOfCode(row *html.Node, isDiff bool, table dom.Hint) bool {
	cells, code := codeAfterGutter(row)
	if code == nil {
		return false
	}
	if isSideBySide := len(code) == 2; isSideBySide {
		return isGutterCell(cells[0]) && (isDiff || dom.ClassHasWord(code[0].node, "code", "diff"))
	}
	areBothNamed := table&dom.Code != 0 && dom.Hints(code[0].node)&dom.Code != 0
	if isDiff || areBothNamed || isGutterCell(cells[0]) {
		return true
	}
	next := dom.Following(row)
	isNumbered := next != nil && (startsWithNumber(row) || startsWithNumber(next))
	return isNumbered && readsAsCode(row)
}

// codeCell is a cell that holds code, with the sign that it, its row or a cell before it gives.
type codeCell struct {
	node *html.Node
	sign byte
}

func codeCells(row *html.Node) (cells []codeCell) {
	var pending byte
	for cell := range row.ChildNodes() {
		switch {
		case !dom.IsCell(cell):
		case !isPlacedOrNamedAsCode(cell) && (onlyNumbers(cell) || isOnlyASign(cell)):
			pending = cmp.Or(writtenSign(firstText(cell)), signInside(cell), pending)
		default:
			cells = append(cells, codeCell{cell, cmp.Or(signOf(cell), pending, signOf(row))})
			pending = 0
		}
	}
	return cells
}

func isPlacedOrNamedAsCode(cell *html.Node) bool {
	isNamed := dom.ClassHasWord(cell, "code", "content") && !dom.ClassHasWord(cell, "marker")
	return (isNamed || !hasFollowing(cell)) && !isGutterCell(cell)
}

func isOnlyASign(cell *html.Node) bool {
	if writtenSign(firstText(cell)) == 0 {
		return false
	}
	label, _ := dom.Label(cell)
	return writtenSign(label) != 0
}

func signInside(cell *html.Node) byte {
	if marked := dom.Find(cell, func(n *html.Node) bool { return dom.Has(n, "data-type-marker") }); marked != nil {
		return signOf(marked)
	}
	return writtenSign(dom.Attr(cell, "data-marker"))
}

func isGutterCell(cell *html.Node) bool {
	isNumbered := dom.Has(cell, "data-line-number") && !dom.ClassHasWord(cell, "code", "content", "text")
	return isNumbered || hasGutterName(cell) || dom.HasClass(cell, "diff-marker")
}

// row writes the code in a table's row. Side by side, a line that is the same on both sides is written once.
func (t *codeText) row(row *html.Node) {
	cells := codeCells(row)
	if len(cells) == 2 && cells[0].equals(cells[1]) {
		cells = cells[:1]
	}
	for _, cell := range cells {
		facesAChange := len(cells) > 1 && cell.sign == 0 && firstText(cell.node) == ""
		if !facesAChange {
			t.noteChange(cell.sign, func() { t.line(cell.node, false) })
		}
	}
}

func (c codeCell) equals(other codeCell) bool {
	return c.sign == other.sign && dom.Text(c.node) == dom.Text(other.node)
}
