package markdown

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// Spans may fill this many places for each real cell; past that they are ignored.
	maxSpread = 8
	// A value under a rowspan is repeated in each row, unless it is longer than this.
	maxRepeated = 120
)

// span is a cell that reaches into later rows.
type span struct {
	text string
	rows int
}

// grid puts cells in their columns.
type grid struct {
	rows  [][]string
	above []span // by column
	spare int    // places that spans and padding may still fill
	width int
}

func (r *renderer) table(n *html.Node) {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if c.DataAtom == atom.Caption {
			r.node(c)
		}
	}
	rows := dom.Rows(n)
	g := grid{spare: 256}
	for _, row := range rows {
		for c := row.FirstChild; c != nil; c = c.NextSibling {
			g.spare += maxSpread
		}
	}
	headed, size := false, len(r.out)
	for i, row := range rows {
		if i > 0 && row.Parent != rows[i-1].Parent {
			g.above = nil // a span ends with its row group
		}
		first := len(g.rows) == 0
		isHeader := first && isHeaderRow(row)
		if size += g.add(row, r.cell); size+r.linked > maxOutput {
			r.linked += size // the output is not whole
			break
		}
		headed = headed || isHeader && len(g.rows) > 0
	}
	if len(g.rows) == 0 {
		return
	}
	if !headed {
		g.rows = append([][]string{nil}, g.rows...)
	}
	r.tight = false
	r.startBlock()
	for i, row := range g.rows {
		padding := g.width - len(row)
		if g.spare -= padding; g.spare < 0 && i > 0 {
			padding = 0 // short rows are valid too
		}
		line := "|"
		if len(row) > 0 {
			line = "| " + strings.Join(row, " | ") + " |"
		}
		r.writeLine([]byte(line + strings.Repeat("  |", padding)))
		if i == 0 {
			r.writeLine([]byte("|" + strings.Repeat(" --- |", g.width)))
		}
	}
}

func (r *renderer) cell(n *html.Node) string {
	r.inCell, r.line.breakAs = true, "<br>"
	r.children(n)
	r.inCell, r.line.breakAs = false, ""
	return string(bytes.ReplaceAll(r.line.take(), []byte("|"), []byte(`\|`)))
}

// isHeaderRow reports whether every cell with text is a th, or is all bold.
func isHeaderRow(row *html.Node) bool {
	if row.Parent.DataAtom == atom.Thead {
		return true
	}
	for _, cell := range dom.Elements(row) {
		if cell.DataAtom == atom.Th || !hasText(cell) {
			continue
		}
		bold := dom.Find(cell, dom.Is(atom.B, atom.Strong))
		if bold == nil {
			return false
		}
		label, _ := dom.Label(cell)
		if boldLabel, _ := dom.Label(bold); boldLabel != label {
			return false
		}
	}
	return true
}

// add places one row, and returns the bytes that it adds.
func (g *grid) add(row *html.Node, render func(*html.Node) string) (size int) {
	var cells []string
	fillSpans := func() {
		for i := len(cells); i < len(g.above) && g.above[i].rows > 0 && g.spare > 0; i++ {
			cells = append(cells, g.above[i].text)
			g.above[i].rows--
			g.spare--
		}
	}
	for n := row.FirstChild; n != nil; n = n.NextSibling {
		if !dom.IsCell(n) {
			continue
		}
		fillSpans()
		text := render(n)
		size += len(text)
		down := intAttr(n, "rowspan", 1)
		if down == 0 {
			down = 1 << 16
		}
		across := max(1, min(intAttr(n, "colspan", 1), g.spare, 1000))
		g.spare -= across - 1
		for range across {
			if down > 1 {
				g.reach(len(cells), text, down-1)
			}
			cells, text = append(cells, text), ""
		}
	}
	for fillSpans(); len(cells) < len(g.above) && g.spare > 0; fillSpans() {
		cells = append(cells, "")
		g.spare--
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if size > 0 {
		g.rows, g.width = append(g.rows, cells), max(g.width, len(cells))
	}
	for _, cell := range cells {
		size += min(len(cell), maxRepeated)
	}
	return size
}

func (g *grid) reach(column int, text string, rows int) {
	for len(g.above) <= column {
		g.above = append(g.above, span{})
	}
	if len(text) > maxRepeated {
		text = ""
	}
	g.above[column] = span{text, rows}
}
