package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// isCodeBlock recognises a pre element, and the things that highlighters and editors use in its place.
func isCodeBlock(n *html.Node, hints dom.Hint, l look) bool {
	switch n.DataAtom {
	case atom.Pre, atom.Listing:
		return true
	case atom.Code:
		if dom.Find(n, func(c *html.Node) bool { return breaksLine(c) || isLineOfCode(c) }) != nil {
			return true
		}
		text := n.FirstChild
		alone := dom.Preceding(n) == nil && dom.Following(n) == nil && dom.IsBlock(n.Parent)
		return text != nil && (l.is(ownLine) || (alone || l.is(keepsLines)) && strings.Contains(strings.TrimSpace(dom.Text(n)), "\n"))
	case atom.Table:
		return isCodeTable(n, hints)
	case atom.Div:
		if l.is(keepsLines) && (l.is(monospace) || hints&dom.Code != 0) {
			return dom.Find(n, dom.Is(atom.Pre, atom.P)) == nil
		}
		if hints&dom.Code != 0 && dom.HasClass(n, "code", "codeblock", "code-block") {
			return dom.Find(n, dom.Is(atom.Pre, atom.P, atom.Code, atom.Table, atom.A, atom.Img)) == nil && dom.Find(n, breaksLine) != nil
		}
		return len(n.Attr) > 0 && dom.ContainsAny(dom.Attr(n, "class"), "cm-content", "CodeMirror-code", "view-lines", "ace_text-layer", "blockcode", "w3-code", "enlighter-code")
	}
	return false
}

// isCodeTable recognises code beside a column of line numbers, in one row or in a row for each line.
func isCodeTable(table *html.Node, hints dom.Hint) bool {
	row := dom.Find(table, dom.Is(atom.Tr))
	if row == nil {
		return false
	}
	cells := dom.Elements(row)
	if len(cells) != 2 || cells[0].DataAtom != atom.Td {
		return false
	}
	if hasGutterName(cells[0]) || hints&dom.Code != 0 && dom.Hints(cells[1])&dom.Code != 0 {
		return onlyNumbers(cells[0])
	}
	return dom.Following(row) == nil && dom.Find(cells[1], dom.Is(atom.Pre, atom.Code)) != nil &&
		(dom.Find(cells[0], dom.Is(atom.Pre)) != nil || countsLines(cells[0])) && onlyNumbers(cells[0])
}

// normaliseCode leaves a pre element that holds exactly the text of the code, with its language in data-lang.
func normaliseCode(n *html.Node) {
	if countsLines(n) && (hasGutterName(n) || hasGutterName(n.Parent) || holdsCode(dom.Following(n))) {
		dom.Remove(n)
		return
	}
	language := codeLanguage(n)
	code := textOfCode(n)
	dom.Rename(n, atom.Pre)
	dom.SetText(n, code)
	if language != dom.Attr(n, "data-lang") {
		n.Attr = append([]html.Attribute{{Key: "data-lang", Val: language}}, n.Attr...)
	}
	removeCodeChrome(n, language)
}

func holdsCode(n *html.Node) bool {
	return n != nil && (n.DataAtom == atom.Pre || n.DataAtom == atom.Code)
}

// removeCodeChrome removes what highlighters put around the code: a gutter, a copy button, the language's name.
func removeCodeChrome(pre *html.Node, language string) {
	for n, level := pre, 0; level < 3 && n.Parent != nil && n.Parent.DataAtom != atom.Body; n, level = n.Parent, level+1 {
		for _, step := range [...]func(*html.Node) *html.Node{dom.Preceding, dom.Following} {
			for beside := step(n); beside != nil && isCodeChrome(beside, language); beside = step(n) {
				dom.Remove(beside)
			}
		}
		if dom.Preceding(n) != nil || dom.Following(n) != nil {
			return
		}
	}
}

func isCodeChrome(n *html.Node, language string) bool {
	label, short := dom.Label(n)
	switch {
	case n.Type != html.ElementNode || n.DataAtom == atom.P || n.DataAtom == atom.Pre || dom.IsHeading(n):
		return false
	case hasGutterName(n) && onlyNumbers(n) || countsLines(n) && !dom.IsList(n):
		return true
	case !short || dom.Find(n, dom.Is(atom.Pre, atom.Strong)) != nil:
		return false
	}
	rest, _ := strings.CutPrefix(strings.ToLower(label), language)
	return isCopyLabel(rest) || dom.Blank(rest) && label != ""
}

func hasGutterName(n *html.Node) bool {
	class := strings.ToLower(dom.Attr(n, "class"))
	return class != "" && (dom.HasClass(n, "ln", "lnt", "gl", "lnr", "nums") || dom.ContainsAny(class, "lineno", "line-no", "line-num", "linenum",
		"line_num", "gutter", "numbering", "ln-num", "blob-num", "line-index", "-nums", "select-none")) ||
		readLook(dom.Attr(n, "style")).is(unselectable)
}

func onlyNumbers(root *html.Node) bool {
	for n := root; n != nil; n = dom.Next(n, root) {
		if n.Type == html.TextNode && strings.Trim(n.Data, "0123456789.:| \t\n\u00a0") != "" {
			return false
		}
	}
	return true
}

// countsLines reports whether the text of n is 1, 2, 3 and so on, a number to a line.
func countsLines(n *html.Node) bool {
	label, _ := dom.Label(n)
	return (label == "1 2" || strings.HasPrefix(label, "1 2 3")) && strings.Trim(label, "0123456789 ") == ""
}
