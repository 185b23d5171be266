package markdown

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxLabel is the longest bold line, in bytes, that is taken for a heading in all but name.
const maxLabel = 120

// entry is a heading, term or label whose end has not been reached.
type entry struct{ block, scope int }

// boundsEntries reports whether an entry that starts in n ends with it, and does not end those around it.
// A section does neither: page builders put a heading in one and its text in the next.
func boundsEntries(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Dl, atom.Dd, atom.Li, atom.Details, atom.Blockquote, atom.Aside, atom.Nav, atom.Footer, atom.Main, atom.Article:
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
	switch rank := g.Blocks[last].Rank; {
	case rank == 1:
		g.closeEntries(0, rank)
	case rank != TermRank || last == 0 || g.Blocks[last-1].Rank != TermRank:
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
		head.Reach, g.entries = g.from, g.entries[:last]
	}
}

// Anchor is an element that a fragment can name.
type Anchor struct {
	Name     string
	From, To int // its text; they are equal if it has none
	Tag      atom.Atom
	Depth    int  // in the tree
	IsBlock  bool // it starts a line
	IsMain   bool // it says that it holds the page's content
}

// openAnchors records the names of n, and returns their range in g.Anchors.
func (g *gatherer) openAnchors(n *html.Node) (added [2]int) {
	if !g.withAnchors {
		return added
	}
	added[0] = len(g.Anchors)
	for i := range n.Attr {
		if a := &n.Attr[i]; a.Val != "" && (a.Key == "id" || a.Key == "name" && n.DataAtom == atom.A) {
			from := g.text.Len()
			if g.oneLine() || g.term { // a permalink at the end of a heading belongs to it, not to what follows
				from = g.from
			}
			g.Anchors = append(doubled(g.Anchors), Anchor{Name: a.Val, From: from, To: from, Tag: n.DataAtom, Depth: g.depth, IsBlock: dom.IsBlock(n),
				IsMain: n.DataAtom == atom.Main || n.DataAtom == atom.Body || dom.Attr(n, "role") == "main"})
		}
	}
	added[1] = len(g.Anchors)
	return added
}

func (g *gatherer) closeAnchors(added [2]int) {
	for i := added[0]; i < added[1]; i++ {
		g.Anchors[i].To = g.text.Len()
	}
}

// textWithin returns the text of code, which is about to be added, and records the anchors in it.
func (g *gatherer) textWithin(root *html.Node) string {
	if only := root.FirstChild; only == root.LastChild && only.Type == html.TextNode {
		return only.Data
	}
	var text strings.Builder
	for n := root.FirstChild; n != nil; n = dom.Next(n, root) {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		} else {
			g.openAnchors(n)
		}
	}
	return text.String()
}
