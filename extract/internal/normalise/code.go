package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// isCodeBlock recognises a pre element, and the things that highlighters and editors use in its place.
func isCodeBlock(n *html.Node, hints dom.Hint, look style.Look) bool {
	switch n.DataAtom {
	case atom.Pre, atom.Listing:
		return true
	case atom.Code:
		return codeHasLines(n, look)
	case atom.Table:
		return isCodeTable(n, hints)
	case atom.Ol:
		return hints&dom.Code != 0 && isLineColumn(n, hints)
	case atom.Div:
		return isLineColumn(n, hints) || divHoldsCode(n, hints, look)
	}
	return false
}

// codeHasLines tells a code element that is shown as a block from one in a sentence.
func codeHasLines(code *html.Node, look style.Look) bool {
	if code.FirstChild == nil {
		return false
	}
	endsLine := func(n *html.Node) bool { return breaksLine(n) || isLineOfCode(n) }
	if look.Is(style.OwnLine) || dom.Find(code, endsLine) != nil {
		return true
	}
	fillsABlock := dom.IsOnlyChild(code) && dom.IsBlock(code.Parent)
	if !fillsABlock && !look.Is(style.KeepsLines) {
		return false
	}
	return strings.Contains(strings.TrimSpace(dom.Text(code)), "\n")
}

func divHoldsCode(div *html.Node, hints dom.Hint, look style.Look) bool {
	switch {
	case isStyledAsCode(div, hints, look):
		return !holds(div, atom.Pre, atom.P)
	case hints&dom.Code == 0:
		return isEditor(div)
	case dom.HasClass(div, "code", "codeblock", "code-block"):
		isWrapper := holds(div, atom.Pre, atom.P, atom.Code, atom.Table, atom.A, atom.Img)
		return !isWrapper && dom.Find(div, breaksLine) != nil
	}
	return dom.HasClass(div, "CodeMirror-code", "blockcode", "w3-code", "enlighter-code")
}

func isStyledAsCode(n *html.Node, hints dom.Hint, look style.Look) bool {
	if look.Is(style.KeepsLines) && (look.Is(style.Monospace) || hints&dom.Code != 0) {
		return true
	}
	return strings.Contains(dom.Classes(n), "font-mono") && dom.HasClass(n, "whitespace-pre", "whitespace-pre-wrap")
}

// isEditor knows the element in which CodeMirror, Monaco and Ace keep their text.
func isEditor(n *html.Node) bool {
	switch first, _, _ := strings.Cut(dom.Attr(n, "class"), " "); first {
	case "cm-content", "view-lines":
		return true
	case "ace_layer":
		return dom.HasClass(n, "ace_text-layer")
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
	if isGutterBlock(n) {
		dom.Drop(n)
		return
	}
	language := codeLanguage(n)
	removeToolbars(n)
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
	l.dropRepeatedBox(n)
}

// dropRepeatedBox drops the text box, if n and the block before it are a block and a text box with the same code.
func (l *listings) dropRepeatedBox(n *html.Node) {
	last := l.last
	repeats := last != nil && last.FirstChild.Data == n.FirstChild.Data
	if repeats && dom.Inside(last, l.body) && dom.Inside(n, l.body) {
		if dom.Marked(n, copyBox) {
			dom.Drop(n)
			return
		}
		if dom.Marked(last, copyBox) {
			dom.Drop(last)
		}
	}
	l.last = n
}
