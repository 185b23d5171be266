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
	numbers [][2]int
	// byLines is set where each line is an element, so that line ends in the markup are only its layout.
	byLines  bool
	numbered bool // each of those elements starts with its number
	changes  []change
	inChange bool
}

func textOfCode(block *html.Node) (code string, isDiff bool) {
	t := codeText{block: block, byLines: block.DataAtom == atom.Table || block.DataAtom == atom.Div && isLineColumn(block, dom.Hints(block))}
	if first := firstElement(block); t.byLines && first != nil && dom.Following(first) != nil {
		t.numbered = startsWithNumber(first) && startsWithNumber(dom.Following(first))
	}
	t.children(block, block.DataAtom == atom.Pre || block.DataAtom == atom.Code)
	t.removeLineNumbers()
	if len(t.changes) > 0 {
		t.out, isDiff = withSigns(t.out, t.changes)
	}
	code = strings.ReplaceAll(string(bytes.TrimRight(t.out, " \t\n")), "\u00a0", " ")
	for line, rest, found := strings.Cut(code, "\n"); found && dom.Blank(line); line, rest, found = strings.Cut(code, "\n") {
		code = rest
	}
	return code, isDiff
}

// removeLineNumbers knows a gutter that has no telling name by its counting every line.
func (t *codeText) removeLineNumbers() {
	if len(t.changes) > 0 || len(t.numbers) < 2 || len(t.numbers) < bytes.Count(bytes.TrimSpace(t.out), []byte("\n"))+1 {
		return
	}
	var code []byte
	first, copied := 0, 0
	for i, at := range t.numbers {
		number, _ := strconv.Atoi(string(bytes.TrimSpace(t.out[at[0]:at[1]])))
		if i == 0 {
			first = number
		}
		if number != first+i {
			return
		}
		code, copied = append(code, t.out[copied:at[0]]...), at[1]
	}
	t.out = append(code, t.out[copied:]...)
}

// inline notes n if it may be a line number. A highlighter's mark for a number in the code is not one.
func (t *codeText) inline(n *html.Node, preformatted bool) {
	start := len(t.out)
	t.children(n, preformatted)
	text, isLeaf := t.out[start:], n.FirstChild != nil && n.FirstChild.Type == html.TextNode
	if isLeaf && (start == 0 || t.out[start-1] == '\n') && len(text) <= maxNumberWidth && !bytes.Contains(text, []byte("\n")) && onlyNumbers(n) &&
		!dom.Has(n, "style") && dom.Has(n, "class") && !dom.HasClass(n, "token", "hljs-number", "mi", "m", "hl", "lit", "dv", "cm-number", "pl-c1") {
		t.numbers = append(t.numbers, [2]int{start, len(t.out)})
	}
}

func (t *codeText) children(parent *html.Node, preformatted bool) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			if preformatted || !dom.Blank(n.Data) || !besideBlock(n) && !t.isIndentation(n) {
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
	if !t.numbered || n.Parent.Parent != t.block || n.Type != html.ElementNode || dom.Following(n) == nil || !onlyNumbers(n) {
		return false
	}
	before := dom.Preceding(n)
	return before == nil || dom.Preceding(before) == nil && before.Data == n.Data && dom.Attr(before, "class") == dom.Attr(n, "class")
}

// isIndentation reports whether a blank text only lays out the markup around the parts of a line.
func (t *codeText) isIndentation(blank *html.Node) bool {
	before, after := blank.PrevSibling, blank.NextSibling
	return t.byLines && strings.HasPrefix(blank.Data, "\n") && dom.IsBlock(blank.Parent) && (before == nil != (after == nil) || before != nil && (hasGutterName(before) || t.isLineNumber(before)))
}

func besideBlock(n *html.Node) bool {
	return n.PrevSibling != nil && dom.IsBlock(n.PrevSibling) || n.NextSibling != nil && dom.IsBlock(n.NextSibling)
}

func (t *codeText) write(text string) {
	if text == "" {
		return
	}
	if t.owed {
		text = strings.TrimPrefix(text, "\n")
	}
	t.out, t.owed = append(t.out, text...), false
}

func (t *codeText) line(n *html.Node, preformatted bool) {
	midLine := func() bool { return len(t.out) > 0 && t.out[len(t.out)-1] != '\n' }
	if dom.IsBlock(n) && midLine() {
		t.out = append(t.out, '\n')
	}
	start, isLine := len(t.out), n.DataAtom == atom.Li || dom.IsCell(n) || isLineOfCode(n) || t.byLines && n.Parent == t.block && n.DataAtom == atom.Div
	t.owed = false
	t.children(n, preformatted && !dom.IsList(n) && n.DataAtom != atom.Table)
	if midLine() || len(t.out) == start && isLine {
		t.out, t.owed = append(t.out, '\n'), true
	}
}

func isLineOfCode(n *html.Node) bool {
	if n.DataAtom == atom.Code { // some editors write a code element for each line
		beside := func(c *html.Node) bool { return c != nil && c.DataAtom == atom.Code }
		return n.Parent.DataAtom == atom.Pre && (beside(n.PrevSibling) || beside(n.NextSibling))
	}
	return len(n.Attr) > 0 && (dom.HasClass(n, "line", "code-line", "token-line", "cm-line", "ec-line", "crayon-line", "view-line", "giallo-l") ||
		n.DataAtom == atom.Span && n.Parent.DataAtom == atom.Code && dom.Has(n, "data-line") ||
		style.Inline(n).Is(style.OwnLine))
}

func isCodeWidget(n *html.Node) bool {
	if class := dom.Attr(n, "class"); class == "ttc" || class == "twoslash-popup-container" { // tooltips, which a style sheet hides
		return true
	}
	if n.DataAtom != atom.Code && hasGutterName(n) && onlyNumbers(n) && !isLineOfCode(n) {
		return true
	}
	if n.DataAtom != atom.Em && n.DataAtom != atom.A && !dom.IsBlock(n) && (len(n.Attr) == 0 || dom.Hints(n)&dom.Copy == 0) {
		return false
	}
	// A line of the code may itself say "copy": a widget also has the name, or is not in English.
	label, _ := dom.Label(n)
	return isCopyLabel(label) && (dom.Hints(n)&dom.Copy != 0 || label[0] > 0x7F && !isLineOfCode(n))
}
