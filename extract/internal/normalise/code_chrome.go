package normalise

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// This file knows what highlighters put around and into code: a gutter, a copy button, the language's name.

// removeCodeChrome removes those beside a block, and beside the wrappers that then hold nothing else.
func removeCodeChrome(pre *html.Node, language string) {
	n := pre
	for range maxWrappers {
		if n.Parent == nil || n.Parent.DataAtom == atom.Body {
			return
		}
		for _, step := range [...]func(*html.Node) *html.Node{dom.Preceding, dom.Following} {
			for beside := step(n); beside != nil && isCodeChrome(beside, language); beside = step(n) {
				dom.Drop(beside)
			}
		}
		if !dom.IsOnlyChild(n) {
			return
		}
		n = n.Parent
	}
}

// removeToolbars removes the bars that lie within a block, above or below its code. The name of a file moves out.
func removeToolbars(pre *html.Node) {
	if pre.DataAtom != atom.Pre {
		return
	}
	for _, child := range dom.Elements(innermost(pre)) {
		if !isToolbar(child) {
			continue
		}
		if name := fileNamedIn(child); name != "" {
			pre.Parent.InsertBefore(dom.New(atom.P, dom.New(atom.Code, dom.NewText(name))), pre)
		}
		dom.LeaveAnchors(child, pre)
		dom.Remove(child)
	}
}

// isToolbar recognises a short block at either end of the code that is named as a bar, holds a copy button, or stands
// beside the code element.
func isToolbar(n *html.Node) bool {
	const maxWeight = 80
	before, after := dom.Preceding(n), dom.Following(n)
	isAtOneEnd := (before == nil) != (after == nil)
	if !isAtOneEnd || !dom.Is(atom.Div, atom.Header, atom.Figcaption)(n) {
		return false
	}
	label, short := dom.Label(n)
	if !short || dom.Weight(label) > maxWeight {
		return false
	}
	if isCalledLine(n) || holds(n, atom.Code, atom.Pre) {
		return false
	}
	other := cmp.Or(before, after)
	isBesideCode := innermost(other).DataAtom == atom.Code || other.DataAtom == atom.Code
	isNamed := n.DataAtom != atom.Div || dom.ClassHasWord(n, "toolbar", "header", "titlebar", "actions", "tools")
	return isBesideCode || isNamed || dom.Find(n, isCopyWidget) != nil
}

// fileNamedIn returns the first text in a toolbar that reads as a path, or "".
func fileNamedIn(toolbar *html.Node) string {
	for n := range toolbar.Descendants() {
		text := strings.TrimSpace(dom.OwnText(n))
		if strings.Contains(strings.TrimRight(text, "."), ".") && !strings.Contains(text, " ") {
			return text
		}
	}
	return ""
}

func isCodeChrome(n *html.Node, language string) bool {
	if n.Type != html.ElementNode || dom.Is(atom.P, atom.Pre)(n) || dom.IsHeading(n) {
		return false
	}
	if isGutter(n) {
		return true
	}
	label, _ := dom.Label(n)
	if label == "" || holds(n, atom.Pre, atom.Strong) {
		return false
	}
	rest := strings.TrimPrefix(strings.ToLower(label), language)
	return dom.Blank(rest) || isCopyLabel(rest)
}

func isGutter(n *html.Node) bool {
	if hasGutterName(n) && onlyNumbers(n) {
		return true
	}
	return !dom.IsList(n) && (countsLines(n) || isNumberColumn(n))
}

// isGutterBlock recognises line numbers that have a pre element of their own.
func isGutterBlock(pre *html.Node) bool {
	if !countsLines(pre) {
		return false
	}
	next := dom.Following(pre)
	standsBeforeCode := next != nil && dom.Is(atom.Pre, atom.Code)(next)
	return standsBeforeCode || hasGutterName(pre) || hasGutterName(pre.Parent)
}

func hasGutterName(n *html.Node) bool {
	if dom.HasClass(n, "ln", "lnt", "gl", "lnr", "nums") || style.Inline(n).Is(style.Unselectable) {
		return true
	}
	class := strings.ToLower(dom.Attr(n, "class"))
	return class != "" && dom.ContainsAny(class, "lineno", "line-no", "line-num", "linenum", "line_num", "lines-num",
		"lines-type-marker", "gutter", "numbering", "ln-num", "blob-num", "line-index", "-nums", "select-none")
}

func onlyNumbers(root *html.Node) bool {
	for n := root; n != nil; n = dom.Next(n, root) {
		if n.Type == html.TextNode && strings.Trim(n.Data, digits+".:| \t\n\u00a0") != "" {
			return false
		}
	}
	return true
}

// countsLines reports whether the text of n is 1, 2, 3 and so on, a number to a line.
func countsLines(n *html.Node) bool {
	label, _ := dom.Label(n)
	return (label == "1 2" || strings.HasPrefix(label, "1 2 3")) && strings.Trim(label, digits+" ") == ""
}

// isCodeWidget recognises an element within a block that is no part of its code.
func isCodeWidget(n *html.Node) bool {
	switch dom.Attr(n, "class") {
	case "ttc", "twoslash-popup-container": // tooltips, which a style sheet hides
		return true
	}
	isLineNumber := n.DataAtom != atom.Code && hasGutterName(n) && onlyNumbers(n)
	return isLineNumber && !isLineOfCode(n) || isCopyWidget(n)
}

// isCopyWidget is wary, as a line of the code may itself say "copy": a widget also has the name, or is not in English.
func isCopyWidget(n *html.Node) bool {
	isNamed := dom.Hints(n)&dom.Copy != 0
	if !isNamed && !dom.IsBlock(n) && !dom.Is(atom.Em, atom.A)(n) {
		return false
	}
	label, _ := dom.Label(n)
	if !isCopyLabel(label) {
		return false
	}
	return isNamed || label[0] >= utf8.RuneSelf && !isLineOfCode(n)
}
