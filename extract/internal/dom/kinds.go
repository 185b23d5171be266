package dom

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// IsBlock reports whether n starts and ends a line of its own.
func IsBlock(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Div, atom.P, atom.Li, atom.Ul, atom.Ol, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
		atom.Section, atom.Article, atom.Main, atom.Aside, atom.Nav, atom.Header, atom.Footer, atom.Body,
		atom.Table, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr, atom.Td, atom.Th, atom.Caption,
		atom.Dl, atom.Dt, atom.Dd, atom.Pre, atom.Blockquote, atom.Figure, atom.Figcaption, atom.Hr,
		atom.Details, atom.Summary, atom.Form, atom.Fieldset, atom.Legend, atom.Address, atom.Center,
		atom.Hgroup, atom.Menu, atom.Dir, atom.Dialog, atom.Marquee:
		return true
	}
	return false
}

// HeadingLevel returns 1 to 6 for a heading and 0 for anything else.
func HeadingLevel(n *html.Node) int {
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return int(n.Data[1] - '0')
	}
	return 0
}

// IsHeading reports whether n is one of h1 to h6.
func IsHeading(n *html.Node) bool { return HeadingLevel(n) > 0 }

// IsList reports whether n is a bulleted or numbered list.
func IsList(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Ul, atom.Ol, atom.Menu, atom.Dir:
		return true
	}
	return false
}

// IsCell reports whether n is a table cell.
func IsCell(n *html.Node) bool { return n.DataAtom == atom.Td || n.DataAtom == atom.Th }

// IsDialog reports whether n is a dialog, by its tag or its role.
func IsDialog(n *html.Node) bool {
	return n.DataAtom == atom.Dialog || strings.HasSuffix(Attr(n, "role"), "dialog")
}

// Rows returns a table's own rows, without those of tables inside it.
func Rows(table *html.Node) []*html.Node {
	var rows []*html.Node
	Walk(table, func(n *html.Node) bool {
		if n.DataAtom == atom.Tr {
			rows = append(rows, n)
		}
		return n.DataAtom == atom.Tbody || n.DataAtom == atom.Thead || n.DataAtom == atom.Tfoot
	})
	return rows
}

// NewFormula makes the one form in which mathematics reaches the renderer: a math element that holds TeX.
func NewFormula(tex string, display bool) *html.Node {
	n := New(atom.Math, NewText(tex))
	if display {
		n.Attr = []html.Attribute{{Key: "display", Val: "block"}}
	}
	return n
}
