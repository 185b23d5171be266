// Package content chooses the main content of a page, and prunes the rest from its tree.
//
// One walk cuts the tree into blocks of text. A linear model scores each block by its words and by
// the names of the elements around it; boosted trees then judge it by those scores, by its shape
// and by its surroundings; and rules of structure have the last word.
package content

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

// Page is a tree cut into blocks.
type Page struct {
	Blocks   []Block
	Elements []Element // parents before children; the first is the body
	Names    []uint32  // hashed words of tags, classes and ids
	Words    []uint32  // hashed first words of each block

	info     meta.Info
	texts    []*html.Node
	headline int // the block that shows the title, or -1
}

// Range is a half-open range of indexes.
type Range struct{ From, To int32 }

func (r Range) count() int32          { return r.To - r.From }
func (r Range) contains(i int32) bool { return i >= r.From && i < r.To }

// Element is an element that holds text.
type Element struct {
	Names  Range
	Parent int32
	blocks Range
	wider  int32 // the nearest ancestor that holds more blocks
	node   *html.Node
	path   uint32 // equal for elements that a template repeats
	hints  dom.Hint
	zones  zone
	depth  int16
	images int16
}

// Block is a run of text with no block boundary in it.
type Block struct {
	Words  Range
	Owner  int32 // the deepest element that holds all of it
	Weight int32
	texts  Range
	box    int32 // the nearest block element
	textStats
	linked, bold, italic int32
	signature            uint32 // the names of the element that shows an author, if the block starts with one
	links                int16
	afterImage           bool
}

// zone is a set of the regions that an element lies in.
type zone uint32

const (
	inNav zone = 1 << iota
	inHeader
	inFooter
	inAside
	inMain
	inArticle
	inForm
	inFigure
	inCaption
	inItem
	inTable
	inQuote
	inCode
	inHeading
	inComment
	inOverlay
	inPromotion
	inAuthor
	inDate
	inCallout
	inFootnote
	inFoldable
	inCard
	inLink
	inBold
	inItalic
	inLandmarkFurniture // nav or footer by its tag or role, or by being named just that
)

type cutter struct {
	*Page
	open      bool  // the last block takes more text
	shallow   int32 // the outermost element that has been current since that block began
	breaks    int
	lastLink  int32
	link      int32
	sawImage  bool
	imageSeen int16
	words     wordReader
}

// Cut divides a normalised body into blocks.
func Cut(body *html.Node, info meta.Info) *Page {
	elements, texts := 1, 0
	for n := body; n != nil; n = dom.Next(n, body) {
		if n.Type != html.TextNode {
			elements++
		} else if !dom.Blank(n.Data) {
			texts++
		}
	}
	page := &Page{
		info: info, headline: -1,
		Elements: make([]Element, 0, elements), Blocks: make([]Block, 0, texts),
		texts: make([]*html.Node, 0, texts), Names: make([]uint32, 0, min(4*elements, 1<<18)), Words: make([]uint32, 0, min(5*texts, 1<<18)),
	}
	c := cutter{Page: page}
	c.element(body, -1, 0)
	c.endBlock()
	for i := range page.Elements {
		e := &page.Elements[i]
		if e.wider = max(0, e.Parent); i > 0 && page.Elements[e.wider].blocks == e.blocks {
			e.wider = page.Elements[e.wider].wider
		}
	}
	return page
}

func (c *cutter) element(n *html.Node, parent, box int32) {
	isBlock := dom.IsBlock(n) && !dom.IsCell(n) // a row of a data table is one block
	switch {
	case isBlock:
		c.endBlock()
	case n.DataAtom == atom.Br:
		if c.breaks++; c.breaks > 1 && c.Elements[parent].zones&(inTable|inHeading) == 0 {
			c.endBlock()
		}
		c.words.endWord()
	case n.DataAtom == atom.Img:
		c.sawImage = true
		c.imageSeen++
	}
	if n.FirstChild == nil && parent >= 0 {
		return
	}
	index, images, names := int32(len(c.Elements)), c.imageSeen, len(c.Names)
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
	e.images = c.imageSeen - images
	switch {
	case e.blocks.To == 0 && parent >= 0:
		c.Elements, c.Names = c.Elements[:index], c.Names[:names]
	case parent >= 0:
		c.Elements[parent].hold(e.blocks)
		if n == c.info.Headline {
			c.headline = int(e.blocks.From)
		}
	}
	if isBlock {
		c.endBlock()
	} else if dom.IsCell(n) {
		c.words.endWord()
	}
}

func (e *Element) hold(blocks Range) {
	if e.blocks.To == 0 {
		e.blocks.From = blocks.From
	}
	e.blocks.To = blocks.To
}

func (c *cutter) text(n *html.Node, parent, box int32) {
	if dom.Blank(n.Data) {
		c.words.endWord()
		return
	}
	if !c.open {
		c.Blocks = append(c.Blocks, Block{Owner: parent, box: box, texts: Range{From: int32(len(c.texts))}, afterImage: c.sawImage})
		c.open, c.shallow, c.sawImage, c.lastLink = true, parent, false, -1
		c.words.reset()
	}
	index := int32(len(c.Blocks) - 1)
	b, e := &c.Blocks[index], &c.Elements[parent]
	c.texts = append(c.texts, n)
	c.breaks, b.Owner, b.texts.To = 0, c.shallow, int32(len(c.texts))
	e.hold(Range{index, index + 1})

	if e.zones&(inAuthor|inDate) == inAuthor && b.signature == 0 && b.Weight < 12 {
		b.signature = c.namesOf(parent)
	}
	weight := c.words.read(n.Data)
	b.Weight += weight
	if e.zones&inLink != 0 {
		if b.linked += weight; c.link != c.lastLink {
			b.links, c.lastLink = min(b.links, 1000)+1, c.link
		}
	}
	if e.zones&inBold != 0 {
		b.bold += weight
	}
	if e.zones&inItalic != 0 {
		b.italic += weight
	}
}

func (c *cutter) endBlock() {
	if !c.open {
		return
	}
	c.words.endWord()
	b := &c.Blocks[len(c.Blocks)-1]
	b.textStats, b.Weight = c.words.textStats, max(1, b.Weight)
	if b.Weight == 1 { // the initial that stands in for a portrait
		b.signature = 0
	}
	b.Words.From = int32(len(c.Words))
	c.Words = append(c.Words, c.words.first[:c.words.kept]...)
	b.Words.To = int32(len(c.Words))
	c.open = false
}

// Text returns the text of block i.
func (p *Page) Text(i int) string {
	var text []byte
	for _, n := range p.texts[p.Blocks[i].texts.From:p.Blocks[i].texts.To] {
		if before := n.PrevSibling; before == nil && dom.IsCell(n.Parent) || before != nil && (before.DataAtom == atom.Br || before.Type == html.TextNode) {
			text = append(text, ' ')
		}
		text = append(text, n.Data...)
		if after := dom.After(n, nil); after != nil && (after.Type == html.TextNode && dom.Blank(after.Data) || dom.IsCell(after) || after.DataAtom == atom.Br) {
			text = append(text, ' ')
		}
	}
	return dom.Squeeze(string(text))
}
