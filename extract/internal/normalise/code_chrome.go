package normalise

import (
	"slices"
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
	parts := dom.Elements(innermost(pre))
	code := slices.IndexFunc(parts, func(n *html.Node) bool { return n.DataAtom == atom.Code || holds(n, atom.Code) })
	for i, part := range parts {
		isAtAnEnd := !hasPreceding(part) || !hasFollowing(part)
		isBesideCode := code >= 0 && i != code
		isBesideLines := code < 0 && isAtAnEnd && !dom.IsOnlyChild(part)
		if (isBesideCode || isBesideLines) && isToolbar(part, i < code) {
			removeToolbar(part, pre)
		}
	}
}

// removeToolbar leaves the name of a file, and the anchors, ahead of before.
func removeToolbar(toolbar, before *html.Node) {
	if name := fileNamedIn(toolbar); name != "" {
		before.Parent.InsertBefore(dom.New(atom.P, dom.New(atom.Code, dom.NewText(name))), before)
	}
	dom.LeaveAnchors(toolbar, before)
	dom.Remove(toolbar)
}

// isToolbar recognises a short part of a block that is named as a bar or holds a copy button. Above the code element
// any box is one, but a prompt. Below it, a box may be the output.
func isToolbar(n *html.Node, isAboveCode bool) bool {
	const maxWeight = 80
	label, short := dom.Label(n)
	switch {
	case !short || dom.Weight(label) > maxWeight:
		return false
	case isCalledLine(n) || holds(n, atom.Code, atom.Pre):
		return false
	case n.DataAtom == atom.A:
		return !isLinkToAnotherPage(n) && dom.ClassHasWord(n, "run", "btn", "button")
	case n.DataAtom == atom.Span:
		return isAboveCode && dom.ClassHasWord(n, "lang", "language", "filename", "title", "label")
	case n.DataAtom != atom.Div:
		return dom.Is(atom.Header, atom.Figcaption)(n)
	case isAboveCode:
		return strings.IndexAny(label, "$>#%") != 0
	}
	isNamed := dom.ClassHasWord(n, "toolbar", "header", "titlebar", "actions", "tools")
	return isNamed || dom.Find(n, isCopyWidget) != nil
}

// isBarOfTools recognises a bar beside a block: a copy button, and otherwise only single words.
func isBarOfTools(n *html.Node) bool {
	const maxWords = 5
	var words int
	var canCopy bool
	for c := n.FirstChild; c != nil && words <= maxWords; c = dom.Next(c, n) {
		text := strings.TrimSpace(dom.OwnText(c))
		switch {
		case text == "":
		case isCopyLabel(text):
			canCopy = true
		case strings.Contains(text, " ") || dom.Weight(text) > maxCommandWeight/2:
			return false
		default:
			words++
		}
	}
	return canCopy && words <= maxWords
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
	if dom.Blank(rest) || isCopyLabel(rest) {
		return true
	}
	return isBarOfTools(n) && fileNamedIn(n) == ""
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
