package normalise

import (
	"bytes"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// maxNumberWidth is the bytes of a line number with its padding.
const maxNumberWidth = 7

// codeText gathers the text of highlighted code, whose lines may be marked by newlines, by
// elements, or by both at once.
type codeText struct {
	block *html.Node
	out   []byte
	// owed is set when the end of a line element wrote a newline that the markup may repeat.
	owed bool
	// numbers are the places in out of the elements that start a line and hold only digits.
	numbers []stretch
	// byLines is set where each line is an element, so that line ends in the markup are only its layout.
	byLines  bool
	numbered bool // each of those elements starts with its number
	changes  []change
	inChange bool
}

// stretch is a part of the gathered code.
type stretch struct{ from, to int }

func textOfCode(block *html.Node) (code string, isDiff bool) {
	t := codeText{block: block}
	t.byLines = block.DataAtom == atom.Table || block.DataAtom == atom.Div && isLineColumn(block, dom.Hints(block))
	t.numbered = t.byLines && rowsAreNumbered(block)
	t.children(block, block.DataAtom == atom.Pre || block.DataAtom == atom.Code)
	if len(t.changes) > 0 {
		t.out, isDiff = withSigns(t.out, t.changes)
	} else {
		t.removeLineNumbers()
	}
	code = strings.ReplaceAll(string(bytes.TrimRight(t.out, " \t\n")), "\u00a0", " ")
	return withoutOpeningBlankLines(code), isDiff
}

func rowsAreNumbered(block *html.Node) bool {
	first := firstElement(block)
	if first == nil || !hasFollowing(first) {
		return false
	}
	return startsWithNumber(first) && startsWithNumber(dom.Following(first))
}

func withoutOpeningBlankLines(code string) string {
	for {
		line, rest, found := strings.Cut(code, "\n")
		if !found || !dom.Blank(line) {
			return code
		}
		code = rest
	}
}

// removeLineNumbers knows a gutter that has no telling name by its counting every line.
func (t *codeText) removeLineNumbers() {
	if len(t.numbers) < 2 {
		return
	}
	lines := bytes.Count(bytes.TrimSpace(t.out), []byte("\n")) + 1
	if len(t.numbers) < lines {
		return
	}
	var code []byte
	copied := 0
	for i, at := range t.numbers {
		if t.numberAt(at) != t.numberAt(t.numbers[0])+i {
			return
		}
		code = append(code, t.out[copied:at.from]...)
		copied = at.to
	}
	t.out = append(code, t.out[copied:]...)
}

func (t *codeText) numberAt(at stretch) int {
	number, _ := strconv.Atoi(string(bytes.TrimSpace(t.out[at.from:at.to])))
	return number
}

// inline writes n, and notes it if it may be a line number.
func (t *codeText) inline(n *html.Node, preformatted bool) {
	start := len(t.out)
	startsLine := !t.isMidLine()
	t.children(n, preformatted)
	text := t.out[start:]
	fits := len(text) <= maxNumberWidth && !bytes.Contains(text, []byte("\n"))
	if startsLine && fits && mayBeLineNumber(n) {
		t.numbers = append(t.numbers, stretch{start, len(t.out)})
	}
}

func mayBeLineNumber(n *html.Node) bool {
	if n.FirstChild == nil || n.FirstChild.Type != html.TextNode || !onlyNumbers(n) {
		return false
	}
	isNumberInCode := dom.Has(n, "style") ||
		dom.HasClass(n, "token", "hljs-number", "mi", "m", "hl", "lit", "dv", "cm-number", "pl-c1")
	return dom.Has(n, "class") && !isNumberInCode
}

func (t *codeText) children(parent *html.Node, preformatted bool) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			if preformatted || !t.isLayout(n) {
				t.write(n.Data)
			}
		case n.DataAtom == atom.Br:
			t.write("\n")
			t.owed = !preformatted || t.block.DataAtom == atom.Code
		case isCodeWidget(n) || t.isLineNumber(n) || n.DataAtom == atom.Thead:
		case n.DataAtom == atom.Tr:
			t.row(n)
		case dom.IsBlock(n) || isLineOfCode(n):
			t.noteChange(signOf(n), func() { t.line(n, preformatted || n.DataAtom == atom.Pre) })
		default:
			t.noteChange(signOf(n), func() { t.inline(n, preformatted) })
		}
	}
}

// isLineNumber recognises the one or two numbers that a row starts with. A diff has the old and the new.
func (t *codeText) isLineNumber(n *html.Node) bool {
	isPartOfARow := t.numbered && n.Parent.Parent == t.block && n.Type == html.ElementNode
	if !isPartOfARow || !hasFollowing(n) || !onlyNumbers(n) {
		return false
	}
	before := dom.Preceding(n)
	if before == nil {
		return true
	}
	return !hasPreceding(before) && before.Data == n.Data && dom.Attr(before, "class") == dom.Attr(n, "class")
}

// isLayout reports whether a text is white space that only lays out the markup: around a block, or around the parts
// of a line.
func (t *codeText) isLayout(text *html.Node) bool {
	if !dom.Blank(text.Data) {
		return false
	}
	if isBesideBlock(text) {
		return true
	}
	if !t.byLines || !strings.HasPrefix(text.Data, "\n") || !dom.IsBlock(text.Parent) {
		return false
	}
	before, after := text.PrevSibling, text.NextSibling
	if before == nil {
		return after != nil
	}
	return after == nil || hasGutterName(before) || t.isLineNumber(before)
}

func isBesideBlock(n *html.Node) bool {
	isBlock := func(n *html.Node) bool { return n != nil && dom.IsBlock(n) }
	return isBlock(n.PrevSibling) || isBlock(n.NextSibling)
}

func (t *codeText) write(text string) {
	if text == "" {
		return
	}
	if t.owed {
		text = strings.TrimPrefix(text, "\n")
	}
	t.out = append(t.out, text...)
	t.owed = false
}

func (t *codeText) isMidLine() bool { return len(t.out) > 0 && t.out[len(t.out)-1] != '\n' }

// line writes n, and ends the line after it.
func (t *codeText) line(n *html.Node, preformatted bool) {
	if dom.IsBlock(n) && t.isMidLine() {
		t.out = append(t.out, '\n')
	}
	start := len(t.out)
	t.owed = false
	t.children(n, preformatted && !dom.IsList(n) && n.DataAtom != atom.Table)
	isEmptyLine := len(t.out) == start && t.isOneLine(n)
	if t.isMidLine() || isEmptyLine {
		t.out = append(t.out, '\n')
		t.owed = true
	}
}

// isOneLine tells a line, which counts even if it is empty, from a wrapper.
func (t *codeText) isOneLine(n *html.Node) bool {
	if n.DataAtom == atom.Li || dom.IsCell(n) || isLineOfCode(n) {
		return true
	}
	return t.byLines && n.Parent == t.block && n.DataAtom == atom.Div
}

// isLineOfCode recognises an inline element that a highlighter lays out as a line.
func isLineOfCode(n *html.Node) bool {
	if n.DataAtom == atom.Code { // some editors write a code element for each line
		isCode := func(c *html.Node) bool { return c != nil && c.DataAtom == atom.Code }
		return n.Parent.DataAtom == atom.Pre && (isCode(n.PrevSibling) || isCode(n.NextSibling))
	}
	if len(n.Attr) == 0 {
		return false
	}
	isNamed := dom.HasClass(n, "line", "code-line", "token-line", "cm-line", "ec-line", "crayon-line", "view-line",
		"giallo-l")
	isNumbered := n.DataAtom == atom.Span && n.Parent.DataAtom == atom.Code && dom.Has(n, "data-line")
	return isNamed || isNumbered || style.Inline(n).Is(style.OwnLine)
}
