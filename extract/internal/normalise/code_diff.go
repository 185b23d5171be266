package normalise

import (
	"bytes"
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// change is a stretch of code that is shown as added or removed, by its colour or by a sign that a style draws.
type change struct {
	stretch
	sign byte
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
	marker := cmp.Or(dom.Attr(n, "data-code-marker"), dom.Attr(n, "data-type-marker"), dom.Attr(n, "data-marker"))
	return cmp.Or(writtenSign(marker), namedSign(n))
}

func namedSign(n *html.Node) byte {
	names := dom.Attr(n, "class") + " " + dom.Attr(n, "data-line-type") + " " + dom.Attr(n, "data-diff")
	switch {
	case dom.NameHasWord(names, "add", "added", "addition", "addedline", "plus",
		"ins", "insert", "inserted", "insertion"):
		return '+'
	case dom.NameHasWord(names, "del", "delete", "deleted", "deletion", "deletedline", "remove", "removed", "minus"):
		return '-'
	case !dom.ContainsAny(names, "line_holder", "line_content"): // GitLab's, which alone are "new" or "old"
		return 0
	case dom.HasClass(n, "new"):
		return '+'
	case dom.HasClass(n, "old"):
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
	at := 0
	for line := range bytes.Lines(code) {
		for len(changes) > 0 && changes[0].to <= at {
			changes = changes[1:]
		}
		trimmed := bytes.TrimSpace(line)
		switch {
		case len(changes) > 0 && changes[0].covers(line, at):
			isDiff = isDiff || !bytes.HasPrefix(trimmed, []byte{changes[0].sign})
			out.WriteByte(changes[0].sign)
		case len(trimmed) > 0 && !bytes.HasPrefix(line, []byte("@@")):
			out.WriteByte(' ')
		}
		out.Write(line)
		at += len(line)
	}
	if !isDiff {
		return code, false
	}
	return out.Bytes(), true
}

// covers reports whether c holds all but the white space of the line that starts at the index.
func (c change) covers(line []byte, index int) bool {
	end := index + len(line)
	from := end - len(bytes.TrimLeft(line, " \t"))
	to := index + len(bytes.TrimRight(line, " \t\n"))
	return c.from <= from && to <= c.to && c.from < end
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
	t.changes = append(t.changes, change{stretch{from, len(t.out)}, sign})
}
