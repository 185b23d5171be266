package normalise

import (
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
	if first != nil && dom.Attr(first, "class") == "line" && dom.HasClass(n, "fragment") { // Doxygen's, which may be one line
		return true
	}
	if first == nil || !dom.IsBlock(first) && !isLineOfCode(first) {
		return false
	}
	second := dom.Following(first)
	if second == nil || second.Data != first.Data {
		return false
	}
	gutter := dom.Preceding(n)
	hasGutter := isNumberColumn(gutter) && len(dom.Elements(gutter)) == len(dom.Elements(n))
	named := isNamedLine(first, hints) && isNamedLine(second, hints) || hasGutter && (hasGutterName(gutter) || hints&dom.Code != 0)
	if !named {
		lined := hasGutter || isCalledLine(first) && isCalledLine(second) || startsWithNumber(first) && startsWithNumber(second) ||
			hints&dom.Code != 0 && dom.Find(n, dom.Is(atom.Pre)) == nil // or it is a caption and its code
		if !lined || !readsAsCode(first) {
			return false
		}
	}
	return !hasGutterName(first) && !onlyNumbers(n) && !holdsProse(n)
}

func holdsProse(n *html.Node) bool {
	return dom.Find(n, dom.Is(atom.P, atom.Table, atom.Img, atom.H1, atom.H2, atom.H3)) != nil
}

func isNumberColumn(n *html.Node) bool {
	return n != nil && n.FirstChild != n.LastChild && firstText(n) == "1" && onlyNumbers(n)
}

func isCalledLine(n *html.Node) bool {
	return dom.Has(n, "data-line") || dom.Has(n, "data-line-number") || strings.Contains(dom.Attr(n, "class"), "ine") && dom.ClassHasWord(n, "line")
}

// startsWithNumber reports whether the first element in a row holds a number and nothing else.
func startsWithNumber(row *html.Node) bool {
	cell := firstElement(row)
	if cell == nil || dom.Following(cell) == nil {
		return false
	}
	text := firstText(cell)
	return text != "" && text[0]-'0' < 10 && onlyNumbers(cell)
}

// readsAsCode reports whether the rows from first on differ in their indentation, or some are added
// and some removed. A ranking or a poem has numbered rows too.
func readsAsCode(first *html.Node) bool {
	const maxRows = 200 // past a licence and the imports
	var added, removed bool
	least, most := -1, 0
	for row, left := first, maxRows; row != nil && left > 0; row, left = dom.Following(row), left-1 {
		sign := signOf(row)
		added, removed = added || sign == '+', removed || sign == '-'
		if indent, ok := indentation(row); ok {
			if most = max(most, indent); least < 0 || indent < least {
				least = indent
			}
		}
	}
	return added && removed || most-least >= 2
}

// indentation measures the white space before the first text of a row that is not its number.
// White space with a line end in it only lays out the markup.
func indentation(row *html.Node) (columns int, ok bool) {
	const reach, tabWidth = 16, 4
	for n, left := row, reach; n != nil && left > 0; n, left = dom.Next(n, row), left-1 {
		if n.Type != html.TextNode {
			continue
		}
		text := strings.TrimLeft(n.Data, " \t")
		switch space := n.Data[:len(n.Data)-len(text)]; {
		case strings.HasPrefix(text, "\n") && !dom.Blank(text):
			return 0, false
		case text != "" && strings.Trim(text, "0123456789 \t\n") == "":
			columns = 0
		default:
			if columns += len(space) + (tabWidth-1)*strings.Count(space, "\t"); text != "" {
				return columns, true
			}
		}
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
	if !strings.Contains(class, "ine") && !strings.Contains(class, "diff") {
		return false
	}
	return (dom.NameHasWord(class, "line", "codeline") || dom.NameHasWord(class, "diff") && dom.NameHasWord(class, "row")) &&
		(parent&dom.Code != 0 || dom.NameHasWord(class, "code", "codeline", "diff", "blob", "source") || dom.ClassHasWord(n.Parent, "diff", "blob"))
}

// keepFileView keeps the lines of a file that are hidden from screen readers, which are given a text box instead.
func keepFileView(code *html.Node, set *hidden.Set) {
	isSilenced := func(n *html.Node) bool { return dom.Attr(n, "aria-hidden") == "true" }
	if wrapper := dom.Closest(code, 3, isSilenced); wrapper != nil && code.DataAtom == atom.Div && !set.Conceals(wrapper) && isLineColumn(code, dom.Hints(code)) {
		set.Keep(wrapper)
	}
}

// isCodeTable recognises code beside columns of line numbers or signs, in one row or in a row for each line.
func isCodeTable(table *html.Node, hints dom.Hint) bool {
	const headRows = 4 // a diff may open with a header, and the range of its first hunk
	isDiff := dom.ClassHasWord(table, "diff")
	row := dom.Find(table, func(n *html.Node) bool { return n.DataAtom == atom.Tr && n.Parent.DataAtom != atom.Thead })
	if isDiff && row != nil && dom.Find(table, func(n *html.Node) bool { return dom.HasClass(n, "hunk") }) != nil {
		return true
	}
	for left := headRows; row != nil && left > 0; row, left = dom.Following(row), left-1 {
		cells := dom.Elements(row)
		if len(cells) < 2 || len(cells) > maxCodeColumns || cells[0].DataAtom != atom.Td && !startsWithNumber(row) {
			continue
		}
		code, _ := splitRow(row)
		if len(code) == 0 || code[0] == cells[0] || len(code) > 2 || holdsProse(code[0]) {
			continue
		}
		if len(code) == 2 && (isDiff || dom.ClassHasWord(code[0], "code", "diff")) && isGutterCell(cells[0]) ||
			len(code) == 1 && (isGutterCell(cells[0]) || isDiff || hints&dom.Code != 0 && dom.Hints(code[0])&dom.Code != 0) {
			return true
		}
		if next := dom.Following(row); len(code) == 1 && next != nil && (startsWithNumber(row) || startsWithNumber(next)) && readsAsCode(row) {
			return true
		}
		if left == headRows && dom.Following(row) == nil && len(cells) == 2 {
			return dom.Find(cells[1], dom.Is(atom.Pre, atom.Code)) != nil && (dom.Find(cells[0], dom.Is(atom.Pre)) != nil || countsLines(cells[0]))
		}
	}
	return false
}
