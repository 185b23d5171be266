package normalise

import (
	"bytes"
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// change is a stretch of code that is shown as added or removed, by its colour or by a sign that a style sheet draws.
type change struct {
	from, to int
	sign     byte
}

// signOf returns '+' or '-' for an element that marks a change, and otherwise 0.
func signOf(n *html.Node) byte {
	switch {
	case n.DataAtom == atom.Ins:
		return '+'
	case n.DataAtom == atom.Del:
		return '-'
	case len(n.Attr) == 0:
		return 0
	}
	if sign := writtenSign(cmp.Or(dom.Attr(n, "data-code-marker"), dom.Attr(n, "data-type-marker"), dom.Attr(n, "data-marker"))); sign != 0 {
		return sign
	}
	names := dom.Attr(n, "class") + " " + dom.Attr(n, "data-line-type") + " " + dom.Attr(n, "data-diff")
	isLine := dom.ContainsAny(names, "line_holder", "line_content")
	switch {
	case dom.NameHasWord(names, "add", "added", "addition", "addedline", "ins", "insert", "inserted", "insertion", "plus") || isLine && dom.HasClass(n, "new"):
		return '+'
	case dom.NameHasWord(names, "del", "delete", "deleted", "deletion", "deletedline", "remove", "removed", "minus") || isLine && dom.HasClass(n, "old"):
		return '-'
	}
	return 0
}

func writtenSign(text string) byte {
	switch strings.TrimSpace(text) {
	case "+":
		return '+'
	case "-", "−":
		return '-'
	}
	return 0
}

// withSigns puts a sign before each line that changed as a whole, and a space before the others.
// It leaves alone code that has no such line, or that spells out its signs.
func withSigns(code []byte, changes []change) (signed []byte, isDiff bool) {
	var out bytes.Buffer
	missing, at := false, 0
	for line := range bytes.Lines(code) {
		from, to := at+len(line)-len(bytes.TrimLeft(line, " \t")), at+len(bytes.TrimRight(line, " \t\n"))
		at += len(line)
		for len(changes) > 0 && changes[0].to <= at-len(line) {
			changes = changes[1:]
		}
		switch {
		case len(changes) > 0 && changes[0].from <= from && to <= changes[0].to && changes[0].from < at:
			isDiff, missing = true, missing || !bytes.HasPrefix(bytes.TrimSpace(line), []byte{changes[0].sign})
			out.WriteByte(changes[0].sign)
		case !bytes.HasPrefix(line, []byte("@@")) && from < to:
			out.WriteByte(' ')
		}
		out.Write(line)
	}
	if !missing {
		return code, false
	}
	return out.Bytes(), isDiff
}

// maxCodeColumns are those of a diff side by side: a number, a sign and the code, twice, and one for comments.
const maxCodeColumns = 7

// splitRow returns the cells of a row that hold code, each with the sign that it or a cell before it gives.
func splitRow(row *html.Node) (cells []*html.Node, signs []byte) {
	var pending byte
	for cell := range row.ChildNodes() {
		if !dom.IsCell(cell) {
			continue
		}
		isLast := dom.Following(cell) == nil
		isCode := isLast && !isGutterCell(cell) || dom.ClassHasWord(cell, "code", "content") && !isGutterCell(cell) && !dom.ClassHasWord(cell, "marker")
		if label := firstText(cell); !isCode && (onlyNumbers(cell) || writtenSign(label) != 0 && isOnlyText(cell, label)) {
			pending = cmp.Or(writtenSign(label), signInside(cell), pending)
			continue
		}
		cells, signs, pending = append(cells, cell), append(signs, cmp.Or(signOf(cell), pending, signOf(row))), 0
	}
	return cells, signs
}

func isOnlyText(n *html.Node, text string) bool {
	label, _ := dom.Label(n)
	return label == text
}

func signInside(cell *html.Node) byte {
	if marked := dom.Find(cell, func(n *html.Node) bool { return dom.Has(n, "data-type-marker") }); marked != nil {
		return signOf(marked)
	}
	return writtenSign(dom.Attr(cell, "data-marker"))
}

func isGutterCell(cell *html.Node) bool {
	return hasGutterName(cell) || dom.HasClass(cell, "diff-marker") || dom.Has(cell, "data-line-number") && !dom.ClassHasWord(cell, "code", "content", "text")
}

// row writes the code in a table's row. Side by side, a line that is the same on both sides is written once.
func (t *codeText) row(row *html.Node) {
	cells, signs := splitRow(row)
	if len(cells) == 2 && signs[0] == signs[1] && dom.Text(cells[0]) == dom.Text(cells[1]) {
		cells = cells[:1]
	}
	for i, cell := range cells {
		if len(cells) > 1 && firstText(cell) == "" && signs[i] == 0 { // the blank that faces an added or a removed line
			continue
		}
		t.noteChange(signs[i], func() { t.line(cell, false) })
	}
}

// noteChange records what write adds as a change, unless it lies within one.
func (t *codeText) noteChange(sign byte, write func()) {
	if sign == 0 || t.inChange {
		write()
		return
	}
	from := len(t.out)
	t.inChange = true
	write()
	t.inChange = false
	t.changes = append(t.changes, change{from, len(t.out), sign})
}
