package normalise

import (
	"math"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/hidden"
)

// isLineColumn recognises a file or a diff that is laid out as an element for each line. Names may
// say so. Otherwise the lines are numbered, or called lines, and are indented or marked as code is.
func isLineColumn(n *html.Node, hints dom.Hint) bool {
	first := firstElement(n)
	if first == nil {
		return false
	}
	if dom.Attr(first, "class") == "line" && dom.HasClass(n, "fragment") { // Doxygen's, which may be one line
		return true
	}
	second := dom.Following(first)
	if second == nil || second.Data != first.Data {
		return false
	}
	if !dom.IsBlock(first) && !isLineOfCode(first) {
		return false
	}
	column := lineColumn{node: n, hints: hints, first: first, second: second}
	isCode := column.isNamed() || column.isLined() && readsAsCode(first)
	return isCode && !column.isSomethingElse()
}

// lineColumn is an element that starts with two like children.
type lineColumn struct {
	node          *html.Node
	hints         dom.Hint
	first, second *html.Node
}

// gutter returns the column of as many numbers that stands before c, or nil.
func (c lineColumn) gutter() *html.Node {
	gutter := dom.Preceding(c.node)
	if !isNumberColumn(gutter) || len(dom.Elements(gutter)) != len(dom.Elements(c.node)) {
		return nil
	}
	return gutter
}

func (c lineColumn) isNamed() bool {
	if isNamedLine(c.first, c.hints) && isNamedLine(c.second, c.hints) {
		return true
	}
	gutter := c.gutter()
	return gutter != nil && (hasGutterName(gutter) || c.hints&dom.Code != 0)
}

func (c lineColumn) isLined() bool {
	switch {
	case c.gutter() != nil:
		return true
	case isCalledLine(c.first) && isCalledLine(c.second):
		return true
	case startsWithNumber(c.first) && startsWithNumber(c.second):
		return true
	}
	return c.hints&dom.Code != 0 && !holds(c.node, atom.Pre) // or it is a caption and its code
}

// isSomethingElse recognises a gutter, the wrapper of one, and prose.
func (c lineColumn) isSomethingElse() bool {
	return hasGutterName(c.first) || onlyNumbers(c.node) || holdsProse(c.node)
}

func holdsProse(n *html.Node) bool {
	return holds(n, atom.P, atom.Table, atom.Img, atom.H1, atom.H2, atom.H3)
}

func isNumberColumn(n *html.Node) bool {
	hasSeveralChildren := n != nil && n.FirstChild != n.LastChild
	return hasSeveralChildren && firstText(n) == "1" && onlyNumbers(n)
}

func isCalledLine(n *html.Node) bool {
	if dom.Has(n, "data-line") || dom.Has(n, "data-line-number") {
		return true
	}
	return mayNameALine(dom.Attr(n, "class")) && dom.ClassHasWord(n, "line")
}

// mayNameALine is a quick test for "line" and "Line", as most elements of a page are asked.
func mayNameALine(class string) bool { return strings.Contains(class, "ine") }

// startsWithNumber reports whether the first element in a row holds a number and nothing else.
func startsWithNumber(row *html.Node) bool {
	cell := firstElement(row)
	if cell == nil || dom.Following(cell) == nil {
		return false
	}
	return startsWithDigit(firstText(cell)) && onlyNumbers(cell)
}

// readsAsCode reports whether the rows from first on differ in their indentation, or some are added
// and some removed. A ranking or a poem has numbered rows too.
func readsAsCode(first *html.Node) bool {
	const maxRows = 200 // past a licence and the imports
	var added, removed bool
	least, most := math.MaxInt, 0
	row := first
	for i := 0; i < maxRows && row != nil; i++ {
		sign := signOf(row)
		added = added || sign == '+'
		removed = removed || sign == '-'
		if indent, ok := indentation(row); ok {
			least, most = min(least, indent), max(most, indent)
		}
		row = dom.Following(row)
	}
	return added && removed || most-least >= 2
}

// indentation measures the white space before the first text of a row that is not its number.
// White space with a line end in it only lays out the markup.
func indentation(row *html.Node) (columns int, ok bool) {
	const reach, tabWidth = 16, 4
	n := row
	for i := 0; i < reach && n != nil; i++ {
		whole := dom.OwnText(n)
		text := strings.TrimLeft(whole, " \t")
		space := whole[:len(whole)-len(text)]
		columns += len(space) + (tabWidth-1)*strings.Count(space, "\t")
		switch {
		case text == "":
		case strings.HasPrefix(text, "\n") && !dom.Blank(text):
			return 0, false
		case strings.Trim(text, digits+" \t\n") == "":
			columns = 0
		default:
			return columns, true
		}
		n = dom.Next(n, row)
	}
	return 0, false
}

// isNamedLine reports whether n is named as a line, and it or its parent as code.
func isNamedLine(n *html.Node, parent dom.Hint) bool {
	class := dom.Attr(n, "class")
	switch class {
	case "hunk", "ctx", "add", "del":
		return dom.ClassHasWord(n.Parent, "diff", "hunk", "patch")
	}
	if !mayNameALine(class) && !strings.Contains(class, "diff") {
		return false
	}
	isRowOfDiff := dom.NameHasWord(class, "diff") && dom.NameHasWord(class, "row")
	if !isRowOfDiff && !dom.NameHasWord(class, "line", "codeline") {
		return false
	}
	isInCode := parent&dom.Code != 0 || dom.ClassHasWord(n.Parent, "diff", "blob")
	return isInCode || dom.NameHasWord(class, "code", "codeline", "diff", "blob", "source")
}

// keepFileView keeps the lines of a file that are hidden from screen readers, which are given a text box instead.
func keepFileView(code *html.Node, set *hidden.Set) {
	isSilenced := func(n *html.Node) bool { return dom.Attr(n, "aria-hidden") == "true" }
	wrapper := dom.Closest(code, 3, isSilenced)
	if wrapper == nil || set.Conceals(wrapper) {
		return
	}
	if code.DataAtom == atom.Div && isLineColumn(code, dom.Hints(code)) {
		set.Keep(wrapper)
	}
}
