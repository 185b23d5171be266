package normalise

import (
	"bytes"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// codeText gathers the text of highlighted code, whose lines may be marked by newlines, by
// elements, or by both at once.
type codeText struct {
	out []byte
	// owed is set when the end of a line element wrote a newline that the markup may repeat.
	owed bool
	// numbers are the places in out of the elements that start a line and hold only digits.
	numbers [][2]int
}

func textOfCode(block *html.Node) string {
	var t codeText
	t.children(block, block.DataAtom == atom.Pre || block.DataAtom == atom.Code)
	code := strings.ReplaceAll(string(bytes.TrimRight(t.withoutLineNumbers(), " \t\n")), "\u00a0", " ")
	for line, rest, found := strings.Cut(code, "\n"); found && dom.Blank(line); line, rest, found = strings.Cut(code, "\n") {
		code = rest
	}
	return code
}

// withoutLineNumbers knows a gutter that has no telling name by its counting every line.
func (t *codeText) withoutLineNumbers() []byte {
	if len(t.numbers) < 2 || len(t.numbers) < bytes.Count(bytes.TrimSpace(t.out), []byte("\n"))+1 {
		return t.out
	}
	var code []byte
	first, copied := 0, 0
	for i, at := range t.numbers {
		number, _ := strconv.Atoi(string(bytes.TrimSpace(t.out[at[0]:at[1]])))
		if i == 0 {
			first = number
		}
		if number != first+i {
			return t.out
		}
		code, copied = append(code, t.out[copied:at[0]]...), at[1]
	}
	return append(code, t.out[copied:]...)
}

// inline notes n if it may be a line number. A highlighter's mark for a number in the code is not one.
func (t *codeText) inline(n *html.Node, preformatted bool) {
	start := len(t.out)
	t.children(n, preformatted)
	text, isLeaf := t.out[start:], n.FirstChild != nil && n.FirstChild.Type == html.TextNode
	if isLeaf && (start == 0 || t.out[start-1] == '\n') && len(text) < 8 && !bytes.Contains(text, []byte("\n")) && onlyNumbers(n) &&
		!dom.Has(n, "style") && dom.Has(n, "class") && !dom.HasClass(n, "token", "hljs-number", "mi", "m", "hl", "lit", "dv", "cm-number", "pl-c1") {
		t.numbers = append(t.numbers, [2]int{start, len(t.out)})
	}
}

func (t *codeText) children(parent *html.Node, preformatted bool) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			if preformatted || !dom.Blank(n.Data) || !besideBlock(n) {
				t.write(n.Data)
			}
		case n.DataAtom == atom.Br:
			t.write("\n")
			t.owed = !preformatted
		case isCodeWidget(n):
		case dom.IsBlock(n) && !dom.IsCell(n) || isLineOfCode(n):
			t.line(n, preformatted || n.DataAtom == atom.Pre)
		default:
			t.inline(n, preformatted)
		}
	}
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
	start, isLine := len(t.out), n.DataAtom == atom.Li || n.DataAtom == atom.Tr || isLineOfCode(n)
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
		readLook(dom.Attr(n, "style")).is(ownLine))
}

func isCodeWidget(n *html.Node) bool {
	if n.DataAtom == atom.Td && dom.Preceding(n) == nil && dom.Following(n) != nil || n.DataAtom != atom.Code && hasGutterName(n) {
		if onlyNumbers(n) && !isLineOfCode(n) {
			return true
		}
	}
	if n.DataAtom != atom.Em && n.DataAtom != atom.A && !dom.IsBlock(n) && (len(n.Attr) == 0 || dom.Hints(n)&dom.Copy == 0) {
		return false
	}
	// A line of the code may itself say "copy": a widget also has the name, or is not in English.
	label, short := dom.Label(n)
	return short && isCopyLabel(label) && (dom.Hints(n)&dom.Copy != 0 || label[0] > 0x7F && !isLineOfCode(n))
}
