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
	case atom.Ol:
		return hints&dom.Code != 0 && isLineColumn(n, hints)
	case atom.Div:
		if isLineColumn(n, hints) {
			return true
		}
		if l.Is(style.KeepsLines) && (l.Is(style.Monospace) || hints&dom.Code != 0) ||
			strings.Contains(dom.Classes(n), "font-mono") && dom.HasClass(n, "whitespace-pre", "whitespace-pre-wrap") {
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

// copyBox marks a code block that was a textarea, which may only repeat the block beside it.
const copyBox dom.Mark = "is copy box"

// listings gives each block of code its one form.
type listings struct {
	body *html.Node
	last *html.Node // the block before the one in hand
}

// normalise leaves a pre element that holds exactly the text of the code, with its language in data-lang.
func (l *listings) normalise(n *html.Node) {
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
	if last := l.last; last != nil && last.FirstChild.Data == code && dom.Inside(last, l.body) && dom.Inside(n, l.body) {
		if dom.Marked(n, copyBox) {
			dom.Drop(n)
			return
		} else if dom.Marked(last, copyBox) {
			dom.Drop(last)
		}
	}
	l.last = n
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
	case hasGutterName(n) && onlyNumbers(n) || (countsLines(n) || isNumberColumn(n)) && !dom.IsList(n):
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
