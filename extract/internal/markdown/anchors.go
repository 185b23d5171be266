package markdown

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// Anchor is an element that a fragment can name.
type Anchor struct {
	Name     string
	From, To int // its text; they are equal if it has none
	Tag      atom.Atom
	Depth    int  // in the tree
	IsBlock  bool // it starts a line
	IsMain   bool // it says that it holds the page's content
}

// openedAnchors is the range in Body.Anchors that one element added.
type openedAnchors struct{ from, to int }

// openAnchors records the names of n, where its text is about to start.
func (g *gatherer) openAnchors(n *html.Node) openedAnchors {
	if !g.withAnchors {
		return openedAnchors{}
	}
	first := len(g.Anchors)
	for i := range n.Attr {
		a := &n.Attr[i]
		isName := a.Key == "id" || a.Key == "name" && n.DataAtom == atom.A
		if isName && a.Val != "" {
			g.Anchors = append(doubled(g.Anchors), g.anchor(n, a.Val))
		}
	}
	return openedAnchors{first, len(g.Anchors)}
}

func (g *gatherer) anchor(n *html.Node, name string) Anchor {
	from := g.text.Len()
	if g.oneLine() || g.term { // a permalink at the end of a heading belongs to it, not to what follows
		from = g.from
	}
	return Anchor{
		Name:    name,
		From:    from,
		To:      from,
		Tag:     n.DataAtom,
		Depth:   g.depth,
		IsBlock: dom.IsBlock(n),
		IsMain:  n.DataAtom == atom.Main || n.DataAtom == atom.Body || dom.Attr(n, "role") == "main",
	}
}

func (g *gatherer) closeAnchors(opened openedAnchors) {
	for i := opened.from; i < opened.to; i++ {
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
