package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// isCodeBlock recognises a pre element, and the things that highlighters and editors use in its place.
func isCodeBlock(n *html.Node, hints dom.Hint, l style.Look) bool {
	switch n.DataAtom {
	case atom.Pre, atom.Listing:
		return true
	case atom.Code:
		if dom.Find(n, func(c *html.Node) bool { return breaksLine(c) || isLineOfCode(c) }) != nil {
			return true
		}
		text := n.FirstChild
		alone := dom.Preceding(n) == nil && dom.Following(n) == nil && dom.IsBlock(n.Parent)
		return text != nil && (l.Is(style.OwnLine) || (alone || l.Is(style.KeepsLines)) && strings.Contains(strings.TrimSpace(dom.Text(n)), "\n"))
	case atom.Table:
		return isCodeTable(n, hints)
	case atom.Div:
		if isLineColumn(n, hints) {
			return true
		}
		if l.Is(style.KeepsLines) && (l.Is(style.Monospace) || hints&dom.Code != 0) {
			return dom.Find(n, dom.Is(atom.Pre, atom.P)) == nil
		}
		if hints&dom.Code != 0 && dom.HasClass(n, "code", "codeblock", "code-block") {
			return dom.Find(n, dom.Is(atom.Pre, atom.P, atom.Code, atom.Table, atom.A, atom.Img)) == nil && dom.Find(n, breaksLine) != nil
		}
		if hints&dom.Code != 0 {
			return dom.HasClass(n, "CodeMirror-code", "blockcode", "w3-code", "enlighter-code")
		}
		first, _, _ := strings.Cut(dom.Attr(n, "class"), " ") // as editors name their text
		return first == "cm-content" || first == "view-lines" || first == "ace_layer" && dom.HasClass(n, "ace_text-layer")
	}
	return false
}

// isLineColumn recognises a file or a diff that is laid out as an element for each line: by the names
// of the lines, or by a column beside it that numbers them.
func isLineColumn(n *html.Node, hints dom.Hint) bool {
	first := firstElement(n)
	if first == nil || first == n.LastChild || !dom.IsBlock(first) && !isLineOfCode(first) || hasGutterName(first) {
		return false
	}
	second := dom.Following(first)
	if second == nil {
		return false
	}
	named := isNamedLine(first, hints) && isNamedLine(second, hints)
	if gutter := dom.Preceding(n); !named && (gutter == nil || gutter.FirstChild == gutter.LastChild || firstText(gutter) != "1" || !onlyNumbers(gutter) ||
		len(dom.Elements(gutter)) != len(dom.Elements(n)) || !hasGutterName(gutter) && hints&dom.Code == 0) {
		return false
	}
	return !onlyNumbers(n) && dom.Find(n, dom.Is(atom.P, atom.Table, atom.Img, atom.H1, atom.H2, atom.H3)) == nil
}

func firstElement(n *html.Node) *html.Node {
	first := n.FirstChild
	if first != nil && first.Type == html.TextNode && dom.Blank(first.Data) {
		first = first.NextSibling
	}
	if first == nil || first.Type != html.ElementNode {
		return nil
	}
	return first
}

// isNamedLine reports whether n is named as a line, and it or its parent as code.
func isNamedLine(n *html.Node, parent dom.Hint) bool {
	class := dom.Attr(n, "class")
	switch class {
	case "":
		return false
	case "hunk", "ctx", "add", "del":
		return classHasWord(n.Parent, "diff", "hunk", "patch")
	}
	if !strings.Contains(class, "ine") && !strings.Contains(class, "diff") {
		return false
	}
	return (hasWord(class, "line", "codeline") || hasWord(class, "diff") && hasWord(class, "row")) &&
		(parent&dom.Code != 0 || hasWord(class, "code", "codeline", "diff", "blob", "source") || classHasWord(n.Parent, "diff", "blob"))
}

// showFileView keeps the lines of a file that are hidden from screen readers, which are given a text box instead.
func (s *survey) showFileView(code *html.Node) {
	isSilenced := func(n *html.Node) bool { return dom.Attr(n, "aria-hidden") == "true" }
	if wrapper := dom.Closest(code, 3, isSilenced); wrapper != nil && code.DataAtom == atom.Div && !s.concealed(wrapper) && isLineColumn(code, dom.Hints(code)) {
		s.shown[wrapper] = true
	}
}

// isCodeTable recognises code beside columns of line numbers or signs, in one row or in a row for each line.
func isCodeTable(table *html.Node, hints dom.Hint) bool {
	const headRows = 4 // a diff may open with a header, and the range of its first hunk
	isDiff := classHasWord(table, "diff")
	row := dom.Find(table, func(n *html.Node) bool { return n.DataAtom == atom.Tr && n.Parent.DataAtom != atom.Thead })
	if isDiff && row != nil && dom.Find(table, func(n *html.Node) bool { return dom.HasClass(n, "hunk") }) != nil {
		return true
	}
	for left := headRows; row != nil && left > 0; row, left = dom.Following(row), left-1 {
		cells := dom.Elements(row)
		if len(cells) < 2 || len(cells) > maxCodeColumns || cells[0].DataAtom != atom.Td {
			continue
		}
		code, _ := splitRow(row)
		if len(code) == 0 || code[0] == cells[0] || len(code) > 2 {
			continue
		}
		if len(code) == 2 && (isDiff || classHasWord(code[0], "code", "diff")) && isGutterCell(cells[0]) ||
			len(code) == 1 && (isGutterCell(cells[0]) || isDiff || hints&dom.Code != 0 && dom.Hints(code[0])&dom.Code != 0) {
			return true
		}
		if left == headRows && dom.Following(row) == nil && len(cells) == 2 {
			return dom.Find(cells[1], dom.Is(atom.Pre, atom.Code)) != nil && (dom.Find(cells[0], dom.Is(atom.Pre)) != nil || countsLines(cells[0]))
		}
	}
	return false
}

// copyBox marks a code block that was a textarea, which may only repeat the block beside it.
const copyBox dom.Mark = "is copy box"

// normaliseCode leaves a pre element that holds exactly the text of the code, with its language in data-lang.
func (s *survey) normaliseCode(n *html.Node) {
	if countsLines(n) && (hasGutterName(n) || hasGutterName(n.Parent) || holdsCode(dom.Following(n))) {
		dom.Drop(n)
		return
	}
	language := codeLanguage(n)
	code, isDiff := textOfCode(n)
	for c := range n.ChildNodes() {
		dom.LeaveAnchors(c, n)
	}
	dom.Rename(n, atom.Pre)
	dom.SetText(n, code)
	removeCodeChrome(n, language)
	if isDiff {
		language = "diff"
	}
	if language != dom.Attr(n, "data-lang") {
		dom.SetAttr(n, "data-lang", language)
	}
	if last := s.lastCode; last != nil && last.FirstChild.Data == code && blockOf(last) != nil && blockOf(n) != nil {
		if dom.Marked(n, copyBox) {
			dom.Drop(n)
			return
		} else if dom.Marked(last, copyBox) {
			dom.Drop(last)
		}
	}
	s.lastCode = n
}

func holdsCode(n *html.Node) bool {
	return n != nil && (n.DataAtom == atom.Pre || n.DataAtom == atom.Code)
}

// removeCodeChrome removes what highlighters put around the code: a gutter, a copy button, the language's name.
func removeCodeChrome(pre *html.Node, language string) {
	for n, level := pre, 0; level < maxWrappers && n.Parent != nil && n.Parent.DataAtom != atom.Body; n, level = n.Parent, level+1 {
		for _, step := range [...]func(*html.Node) *html.Node{dom.Preceding, dom.Following} {
			for beside := step(n); beside != nil && isCodeChrome(beside, language); beside = step(n) {
				dom.Drop(beside)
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
		"line_num", "lines-num", "lines-type-marker", "gutter", "numbering", "ln-num", "blob-num", "line-index", "-nums", "select-none")) ||
		style.Inline(n).Is(style.Unselectable)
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
