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
	open           bool  // the last block takes more text
	shallow        int32 // the outermost element that has been current since that block began
	breaks         int
	link, lastLink int32
	words          wordReader
	site           string // the end of the page's host, which its other hosts share
}

// maxLines bounds the memory and time of selection. A page with more is a data set or a book,
// beside which its menus are nothing.
const maxLines = 60_000

// Cut divides a normalised body into blocks. A page past maxLines gives none, and so is kept whole.
func Cut(body *html.Node, info meta.Info) *Layout {
	elements, texts, lines, textBytes := 1, 0, 0, 0
	for n := body; n != nil; n = dom.Next(n, body) {
		if n.Type != html.TextNode {
			elements += int(flag(n.FirstChild != nil))
			lines += int(flag(n.DataAtom == atom.Br || startsBlock(n)))
		} else if !dom.Blank(n.Data) {
			texts, textBytes = texts+1, textBytes+len(n.Data)
		}
	}
	if lines > maxLines {
		return &Layout{info: info, Headline: -1}
	}
	const mostReserved = 1 << 18
	l := &Layout{
		info: info, Headline: -1,
		Elements: make([]Element, 0, elements), Blocks: make([]Block, 0, min(texts, 2*lines)), texts: make([]*html.Node, 0, texts),
		Names: make([]uint32, 0, min(4*elements, mostReserved)), Words: make([]uint32, 0, min(5*texts, mostReserved)),
	}
	c := cutter{Layout: l, site: siteOf(info.URL)}
	c.readStatements(textBytes)
	c.element(body, -1, 0)
	for i := range l.Elements {
		e := &l.Elements[i]
		if e.Wider = max(0, e.Parent); l.Elements[e.Wider].Blocks == e.Blocks {
			e.Wider = l.Elements[e.Wider].Wider
		}
	}
	if l.Headline < 0 {
		l.Headline = l.findTitle()
	}
	l.placeZones()
	l.findFacts()
	return l
}

// findTitle returns the block that shows the title where no heading does, or -1. Of several, such as
// the end of a breadcrumb trail, it is the last before any prose.
func (l *Layout) findTitle() int32 {
	found := int32(-1)
	for i := range l.All().To {
		switch b := &l.Blocks[i]; {
		case b.hash == l.titleHash && l.titleHash != 0 && !b.IsLink():
			found = i
		case found >= 0 && b.prose() > 0:
			return found
		}
	}
	return found
}

// readStatements reads what the page says about itself, for its blocks to be compared with.
func (c *cutter) readStatements(textBytes int) {
	// Less than a paragraph is a summary. What follows the first pages adds little but cost.
	const leastStated, mostStated = 200, 30_000
	r := wordReader{longWords: newHashSet(len(c.info.Title) + len(c.info.Description))}
	r.readAll(c.info.Title)
	c.title, c.titleHash = slices.Clone(r.firstWords()), r.hash
	r.readAll(c.info.Description)
	c.description = slices.Clone(r.firstWords())
	c.words = wordReader{topic: r.longWords, pairs: newHashSet(textBytes)}
	if stated := c.info.ArticleBody; len(stated) > leastStated {
		stated = stated[:min(len(stated), mostStated)]
		r = wordReader{pairs: newHashSet(len(stated))}
		r.readAll(stated)
		c.words.statedPairs, c.hasStatedText = r.pairs, true
	}
}

// startsBlock is false for a cell: a row of a data table is one block.
func startsBlock(n *html.Node) bool { return dom.IsBlock(n) && !dom.IsCell(n) }

func (c *cutter) element(n *html.Node, parent, box int32) {
	isBlock := startsBlock(n)
	switch {
	case isBlock:
		c.endBlock()
	case n.DataAtom == atom.Br:
		if c.breaks++; c.breaks > 1 && c.Elements[parent].zones&(inTable|inHeading) == 0 {
			c.endBlock()
		}
		c.words.endWord()
	case n.DataAtom == atom.Img:
		c.pictures = append(c.pictures, picture{n, int32(len(c.Blocks))})
	}
	if n.FirstChild == nil && parent >= 0 {
		return
	}
	index, pictures, names := int32(len(c.Elements)), len(c.pictures), len(c.Names)
	c.Elements = append(c.Elements, c.describe(n, parent))
	if isBlock {
		box = index
	}
	if n.DataAtom == atom.A {
		c.link = index
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.TextNode {
			c.text(child, index, box)
		} else {
			c.element(child, index, box)
			c.shallow = min(c.shallow, index)
		}
	}
	e := &c.Elements[index]
	e.images = int16(min(len(c.pictures)-pictures, mostCounted))
	switch {
	case e.Blocks.To == 0 && parent >= 0:
		c.Elements, c.Names = c.Elements[:index], c.Names[:names]
	case parent >= 0:
		c.Elements[parent].hold(e.Blocks)
		if n == c.info.Headline {
			c.Headline = e.Blocks.From
		}
	}
	if isBlock {
		c.endBlock()
	} else if dom.IsCell(n) {
		c.words.endWord()
	}
}

// mostCounted keeps a count within 16 bits.
const mostCounted = 1000

func (e *Element) hold(blocks Range) {
	if e.Blocks.To == 0 {
		e.Blocks.From = blocks.From
	}
	e.Blocks.To = blocks.To
}

func (c *cutter) text(n *html.Node, parent, box int32) {
	if dom.Blank(n.Data) {
		c.words.endWord()
		return
	}
	if !c.open {
		afterImage := len(c.pictures) > 0 && c.pictures[len(c.pictures)-1].before == int32(len(c.Blocks))
		c.Blocks = append(c.Blocks, Block{Owner: parent, box: box, texts: Range{From: int32(len(c.texts))}, afterImage: afterImage})
		c.open, c.shallow, c.lastLink = true, parent, -1
		c.words.reset()
	}
	index := int32(len(c.Blocks) - 1)
	b, e := &c.Blocks[index], &c.Elements[parent]
	c.texts = append(c.texts, n)
	c.breaks, b.Owner, b.texts.To = 0, c.shallow, int32(len(c.texts))
	e.hold(Range{index, index + 1})

	weight := c.words.read(n.Data)
	b.Weight += weight
	if e.zones&inLink != 0 {
		if b.linked += weight; c.link != c.lastLink {
			b.links, c.lastLink = min(b.links, mostCounted)+1, c.link
		}
	}
	b.local += weight * int32(flag(e.zones&inLocalLink != 0))
	b.offsite += weight * int32(flag(e.zones&inOffsiteLink != 0))
	b.bold += weight * int32(flag(e.zones&inBold != 0))
	b.italic += weight * int32(flag(e.zones&inItalic != 0))
	b.code += weight * int32(flag(e.zones&(inCode|inInlineCode) != 0))
}

func (c *cutter) endBlock() {
	if !c.open {
		return
	}
	c.words.endWord()
	b := &c.Blocks[len(c.Blocks)-1]
	b.textStats, b.Weight = c.words.textStats, max(1, b.Weight)
	b.Words.From = int32(len(c.Words))
	words := c.words.firstWords()
	c.Words = append(c.Words, words...)
	// How a block opens and closes says more than the same words would elsewhere in it: "Read more:".
	if len(words) > 0 {
		c.Words = append(c.Words, mix(words[0], 1))
	}
	if len(words) > 1 {
		c.Words = append(c.Words, mix(mix(words[0], 2), words[1]), mix(c.words.last, 3))
	}
	b.Words.To = int32(len(c.Words))
	c.open = false
}
