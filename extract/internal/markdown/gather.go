package markdown

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// maxAdded bounds the bytes that link targets, and the indentation of code, add to a page's text.
	// The largest real lists of links add a third of this.
	maxAdded = 16 << 20
	// maxHeading is the longest heading that may hold blocks. A longer one was left unclosed.
	maxHeading = 300
	// nodesPerCheck is how much work is done between two looks at the context.
	nodesPerCheck = 4096
)

// Gather reads a normalised tree, and leaves it as it is. It fails only if ctx ends.
func Gather(ctx context.Context, root *html.Node, links Links, withAnchors bool) (*Body, error) {
	body := &Body{links: links, containers: make([]container, 1, 16)}
	body.text.Grow(4 << 10)
	g := gatherer{Body: body, ctx: ctx, line: line{body: body}, withAnchors: withAnchors, spare: maxAdded}
	g.node(root)
	g.endParagraph()
	g.closeEntries(0, 0)
	g.limitLinks()
	slices.SortStableFunc(g.Anchors, func(a, b Anchor) int { return a.From - b.From })
	return body, ctx.Err()
}

// gatherer walks a tree once, and adds its text to a body.
type gatherer struct {
	*Body
	ctx     context.Context
	nodes   int // seen so far
	stopped bool
	spare   int // of maxAdded

	line      line
	from      int // where the block being gathered starts
	container int32
	lists     int32 // seen so far
	ruled     bool  // a thematic break comes before the next block
	term      bool  // the next paragraph is a term

	entries     []entry // those that are open
	scope       int     // how many open elements bound entries
	depth       int     // in the tree
	seam        int     // the least depth between the last block and the next one's text
	withAnchors bool
}

// oneLine reports whether blocks must share a line, as in a table cell or a heading.
func (g *gatherer) oneLine() bool { return g.line.inCell || g.line.flat }

func (g *gatherer) children(n *html.Node) {
	g.depth++
	for c := n.FirstChild; c != nil && !g.stopped; c = c.NextSibling {
		g.node(c)
	}
	g.depth--
	if g.text.Len() == g.from {
		g.seam = min(g.seam, g.depth)
	}
}

func (g *gatherer) node(n *html.Node) {
	g.nodes++
	if g.nodes%nodesPerCheck == 0 {
		g.stopped = g.ctx.Err() != nil
	}
	if n.Type == html.TextNode {
		g.line.text(n.Data)
		return
	}
	isBlock := dom.IsBlock(n)
	if isBlock {
		g.endParagraph()
	}
	anchors := g.openAnchors(n)
	isEmpty := n.FirstChild == nil && n.DataAtom != atom.Br && n.DataAtom != atom.Hr
	switch {
	case isEmpty:
	case !isBlock:
		g.phrase(n)
	case g.oneLine():
		g.flatBlock(n)
		g.endParagraph()
	default:
		g.block(n)
		g.endParagraph()
	}
	g.closeAnchors(anchors)
}

func (g *gatherer) block(n *html.Node) {
	if boundsEntries(n) {
		g.scope++
		defer g.leaveScope()
	}
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		g.heading(n)
	case atom.Pre:
		g.codeBlock(n)
	case atom.Ul, atom.Ol, atom.Menu, atom.Dir:
		g.list(n)
	case atom.Li:
		g.contain(container{list: -1, number: bullet}, n)
	case atom.Blockquote:
		g.contain(container{}, n)
	case atom.Table:
		g.table(n)
	case atom.Hr:
		g.ruled = g.container == 0
	case atom.Dt, atom.Summary:
		g.term = true
		g.marked(n, bold)
		g.endParagraph()
		g.term = false
	default:
		g.children(n)
	}
}

func (g *gatherer) flatBlock(n *html.Node) {
	switch {
	case n.DataAtom == atom.Pre:
		for text := range strings.SplitSeq(g.textWithin(n), "\n") {
			g.line.codeLine(text)
			g.line.lineBreak()
		}
	case dom.IsList(n) && g.line.inCell:
		g.list(n)
	default:
		g.children(n)
	}
}

func (g *gatherer) heading(n *html.Node) {
	label, isShort := dom.Label(n)
	wasLeftOpen := !isShort || len(label) > maxHeading && holdsBlock(n)
	if wasLeftOpen {
		g.children(n)
		return
	}
	g.line.flat = true
	g.children(n)
	g.line.flat = false
	if g.line.started {
		g.endBlock(Block{Kind: Heading, Rank: uint8(dom.HeadingLevel(n))})
	}
}

func (g *gatherer) endParagraph() {
	switch {
	case g.oneLine():
		g.line.lineBreak()
	case !g.line.started:
	case g.term:
		g.endBlock(Block{Rank: TermRank})
	case g.isLabel():
		g.endBlock(Block{Rank: LabelRank})
	default:
		g.endBlock(Block{})
	}
}

// endBlock makes a block of the text since the last one.
func (g *gatherer) endBlock(b Block) {
	b.From, b.To = g.from, g.text.Len()
	b.container = g.container
	b.Ruled = g.ruled
	b.Seam = uint16(g.seam)
	g.seam = g.depth
	g.Blocks = append(doubled(g.Blocks), b)
	if b.Rank > 0 {
		g.openEntry()
	}
	g.put("\n", style{})
	g.line.end()
	g.from = g.text.Len()
	g.ruled, g.term = false, false
}

// writeLabel gives an item's label a line of its own, ahead of a block that cannot start with it.
func (g *gatherer) writeLabel() {
	if label := g.line.label; label != "" {
		g.line.label = ""
		g.line.text(label)
		g.endParagraph()
	}
}

func (g *gatherer) codeBlock(n *html.Node) {
	text := dom.Visible(g.textWithin(n))
	if dom.Blank(text) {
		return
	}
	g.writeLabel()
	outer := g.container
	indentation := strings.Count(text, "\n") * int(g.containers[outer].indent)
	if indentation > g.spare/2 {
		g.container = 0 // the code leaves its list or quote
	} else {
		g.spare -= indentation
	}
	g.put(text, style{})
	g.languages = append(g.languages, dom.Attr(n, "data-lang"))
	g.endBlock(Block{Kind: Code, detail: int32(len(g.languages) - 1)})
	g.container = outer
}

// contain gathers the children of n in a quote or an item.
func (g *gatherer) contain(c container, n *html.Node) {
	outer := g.container
	if g.containers[outer].indent >= maxIndent {
		g.children(n)
		return
	}
	c.parent = outer
	c.from = g.from
	c.indent = g.containers[outer].indent + int32(c.markerLength())
	g.containers = append(doubled(g.containers), c)
	own := int32(len(g.containers) - 1)
	g.container = own
	g.children(n)
	g.endParagraph()
	g.containers[own].to = g.from
	g.container = outer
	if c.from == g.from { // selection leaves many that are empty
		g.containers = g.containers[:own]
	}
}

// limitLinks turns links into text once their targets, which are written again for each span, are too much.
func (g *gatherer) limitLinks() {
	for i := range g.spans {
		s := &g.spans[i]
		if s.link == 0 {
			continue
		}
		g.spare -= g.links.mostBytes(g.hrefs[s.link-1])
		if g.spare < 0 {
			g.spare = 0
			g.Partial = true
			s.link = 0
		}
	}
}

func holdsBlock(root *html.Node) bool {
	for n := root.FirstChild; n != nil; n = dom.Next(n, root) {
		if dom.IsBlock(n) {
			return true
		}
	}
	return false
}

func hasText(root *html.Node) bool {
	for n := root.FirstChild; n != nil; n = dom.Next(n, root) {
		if n.Type == html.TextNode && !dom.Blank(n.Data) {
			return true
		}
	}
	return false
}
