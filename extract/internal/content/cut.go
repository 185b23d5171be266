package content

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

// cutter builds a Layout.
type cutter struct {
	*Layout
	words wordReader
	site  string // the end of the page's host, which its other hosts share

	open    bool  // the last block takes more text
	shallow int32 // the outermost element that has been current since that block began
	breaks  int   // the line breaks since the last text
}

const (
	// maxLines bounds the memory and time of selection. A page with more is a data set or a book,
	// beside which its menus are nothing.
	maxLines = 60_000
	// mostCounted keeps a count within 16 bits.
	mostCounted = 1000
)

// Cut divides a normalised body into blocks. A page past maxLines gives none, and so is kept whole.
func Cut(body *html.Node, info meta.Info) *Layout {
	l := &Layout{info: info, Headline: -1}
	size := measure(body)
	if size.lines > maxLines {
		return l
	}
	l.reserve(size)
	c := cutter{Layout: l, site: siteOf(info.URL)}
	c.readStatements(size.textBytes)
	c.element(body, -1, 0)
	l.linkWider()
	if l.Headline < 0 {
		l.Headline = l.findTitle()
	}
	l.placeZones()
	l.findFacts()
	return l
}

// treeCounts says how large a tree is.
type treeCounts struct{ elements, texts, lines, textBytes int }

func measure(body *html.Node) treeCounts {
	size := treeCounts{elements: 1}
	for n := body; n != nil; n = dom.Next(n, body) {
		switch {
		case n.Type != html.TextNode:
			size.elements += int(flag(n.FirstChild != nil))
			size.lines += int(flag(n.DataAtom == atom.Br || startsBlock(n)))
		case !dom.Blank(n.Data):
			size.texts++
			size.textBytes += len(n.Data)
		}
	}
	return size
}

// reserve makes room for a usual page of that size, so that the lists are seldom copied as they grow.
func (l *Layout) reserve(size treeCounts) {
	const mostTokens = 1 << 18
	l.Elements = make([]Element, 0, size.elements)
	l.Blocks = make([]Block, 0, min(size.texts, 2*size.lines))
	l.texts = make([]*html.Node, 0, size.texts)
	l.Names = make([]uint32, 0, min(4*size.elements, mostTokens))
	l.Words = make([]uint32, 0, min(5*size.texts, mostTokens))
}

func (l *Layout) linkWider() {
	for i := range l.Elements {
		e := &l.Elements[i]
		e.Wider = max(0, e.Parent)
		if parent := &l.Elements[e.Wider]; parent.Blocks == e.Blocks {
			e.Wider = parent.Wider
		}
	}
}

// findTitle returns the block that shows the title where no heading does, or -1. Of several, such as
// the end of a breadcrumb trail, it is the last before any prose.
func (l *Layout) findTitle() int32 {
	found := int32(-1)
	for i := range l.All().To {
		switch b := &l.Blocks[i]; {
		case l.isTitle(b) && !b.IsLink():
			found = i
		case found >= 0 && b.prose() > 0:
			return found
		}
	}
	return found
}

// isTitle reports whether b has just the words of the page's title.
func (l *Layout) isTitle(b *Block) bool { return l.titleHash != 0 && b.hash == l.titleHash }

// readStatements reads what the page says about itself, for its blocks to be compared with.
func (c *cutter) readStatements(textBytes int) {
	r := wordReader{longWords: newHashSet(len(c.info.Title) + len(c.info.Description))}
	r.readAll(c.info.Title)
	c.titleHash = r.hash
	r.readAll(c.info.Description)
	c.description = slices.Clone(r.firstWords())

	c.words = wordReader{topic: r.longWords, pairs: newHashSet(textBytes)}
}

// startsBlock is false for a cell: a row of a data table is one block.
func startsBlock(n *html.Node) bool { return dom.IsBlock(n) && !dom.IsCell(n) }

// element cuts n, which lies in the element parent and in the block element box.
func (c *cutter) element(n *html.Node, parent, box int32) {
	isBlock := startsBlock(n)
	switch {
	case isBlock:
		c.endBlock()
	case n.DataAtom == atom.Br:
		c.lineBreak(parent)
	case n.DataAtom == atom.Img:
		c.pictures = append(c.pictures, picture{n, c.All().To})
	}
	if n.FirstChild == nil && parent >= 0 {
		return
	}
	index := int32(len(c.Elements))
	c.Elements = append(c.Elements, c.describe(n, parent))
	if isBlock {
		box = index
	}
	c.children(n, index, box)
	if parent >= 0 {
		c.closeElement(index)
	}
	if isBlock {
		c.endBlock()
	} else if dom.IsCell(n) {
		c.words.endWord()
	}
}

func (c *cutter) children(n *html.Node, index, box int32) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.TextNode {
			c.text(child, index, box)
			continue
		}
		c.element(child, index, box)
		c.shallow = min(c.shallow, index)
	}
}

// closeElement hands an element's blocks on to its parent, or forgets an element that has none.
func (c *cutter) closeElement(index int32) {
	e := &c.Elements[index]
	if e.Blocks.To == 0 {
		c.Names = c.Names[:e.Names.From]
		c.Elements = c.Elements[:index]
		return
	}
	c.Elements[e.Parent].Blocks.include(e.Blocks)
	if e.node == c.info.Headline {
		c.Headline = e.Blocks.From
	}
}

// lineBreak ends the block at an empty line, unless that would split a row or a heading.
func (c *cutter) lineBreak(parent int32) {
	c.breaks++
	if c.breaks > 1 && c.Elements[parent].zones&(inTable|inHeading) == 0 {
		c.endBlock()
	}
	c.words.endWord()
}

func (c *cutter) text(n *html.Node, parent, box int32) {
	if dom.Blank(n.Data) {
		c.words.endWord()
		return
	}
	if !c.open {
		c.startBlock(parent, box)
	}
	c.breaks = 0
	c.texts = append(c.texts, n)

	index := c.All().To - 1
	e := &c.Elements[parent]
	e.Blocks.include(Range{index, index + 1})
	b := &c.Blocks[index]
	b.Owner = c.shallow
	b.texts.To = int32(len(c.texts))
	b.addWeight(c.words.read(n.Data), e.zones)
}

func (b *Block) addWeight(weight int32, zones zone) {
	in := func(z zone) int32 { return weight * int32(flag(zones&z != 0)) }
	b.Weight += weight
	b.linked += in(inLink)
	b.local += in(inLocalLink)
	b.offsite += in(inOffsiteLink)
	b.code += in(inCode | inInlineCode)
}

func (c *cutter) startBlock(parent, box int32) {
	c.Blocks = append(c.Blocks, Block{
		Owner:      parent,
		box:        box,
		texts:      Range{From: int32(len(c.texts))},
		AfterImage: len(c.pictures) > 0 && c.pictures[len(c.pictures)-1].before == c.All().To,
	})
	c.open = true
	c.shallow = parent
	c.words.reset()
}

func (c *cutter) endBlock() {
	if !c.open {
		return
	}
	c.open = false
	c.words.endWord()
	b := &c.Blocks[len(c.Blocks)-1]
	b.textStats = c.words.textStats
	b.Weight = max(1, b.Weight)
	b.Words.From = int32(len(c.Words))
	c.Words = c.words.appendTokens(c.Words)
	b.Words.To = int32(len(c.Words))
}
