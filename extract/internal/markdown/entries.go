package markdown

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxLabel is the longest bold line, in bytes, that is taken for a heading in all but name.
const maxLabel = 120

// entry is a heading, term or label whose end has not been reached.
type entry struct {
	block int // its index
	scope int // how many elements around it bound entries
}

// boundsEntries reports whether an entry that starts in n ends with it, and does not end those around it.
// A section does neither: page builders put a heading in one and its text in the next.
func boundsEntries(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Dl, atom.Dd, atom.Li, atom.Details, atom.Blockquote:
		return true
	case atom.Aside, atom.Nav, atom.Footer, atom.Main, atom.Article:
		return true
	case atom.Div:
		role := dom.Attr(n, "role")
		return role == "main" || role == "navigation" || role == "complementary"
	}
	return false
}

func (g *gatherer) leaveScope() {
	g.endParagraph()
	g.closeEntries(g.scope, 0)
	g.scope--
}

// isLabel reports whether the paragraph being gathered is short and all bold.
func (g *gatherer) isLabel() bool {
	if g.text.Len()-g.from > maxLabel {
		return false
	}
	for i := len(g.spans) - 1; i >= 0 && int(g.spans[i].end) > g.from; i-- {
		if g.spans[i].marks&bold == 0 {
			return false
		}
	}
	return true
}

// openEntry starts the entry of the last block. Terms in a row share what follows them, and
// nothing holds a first-level heading.
func (g *gatherer) openEntry() {
	last := len(g.Blocks) - 1
	rank := g.Blocks[last].Rank
	followsTerm := last > 0 && g.Blocks[last-1].Rank == TermRank
	switch {
	case rank == 1:
		g.closeEntries(0, rank)
	case rank != TermRank || !followsTerm:
		g.closeEntries(g.scope, rank)
	}
	g.entries = append(g.entries, entry{last, g.scope})
}

// closeEntries ends the open entries of a scope that do not outrank rank.
func (g *gatherer) closeEntries(scope int, rank uint8) {
	for last := len(g.entries) - 1; last >= 0; last-- {
		head := &g.Blocks[g.entries[last].block]
		if g.entries[last].scope < scope || head.Rank < rank {
			return
		}
		head.Reach = g.from
		g.entries = g.entries[:last]
	}
}
