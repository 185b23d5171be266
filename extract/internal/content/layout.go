// Package content chooses the main content of a page, and prunes the rest from its tree.
//
// One walk cuts the tree into blocks of text. A linear model scores each block by its words and by
// the names of the elements around it, and boosted trees then estimate, from those scores and the
// block's surroundings, how likely a reader is to want it. No block is judged on that alone: the
// estimates decide which regions are content, and what is in a region stays unless a whole unit of
// it is clearly clutter.
package content

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

// Layout is a tree cut into blocks.
type Layout struct {
	Blocks   []Block
	Elements []Element // in document order; the first is the body
	Names    []uint32  // hashed words of tags, classes, ids and link paths
	Words    []uint32  // hashed first words of each block
	Headline int32     // the block that shows the title, or -1

	info               meta.Info
	texts              []*html.Node
	pictures           []picture
	title, description []uint32 // their first words
	titleHash          uint32
	hasStatedText      bool
}

// Range is a half-open range of indexes.
type Range struct{ From, To int32 }

// Count returns how many indexes r holds.
func (r Range) Count() int32 { return r.To - r.From }

// Contains reports whether i is in r.
func (r Range) Contains(i int32) bool { return i >= r.From && i < r.To }

// Element is an element that holds text.
type Element struct {
	Names   Range
	Blocks  Range
	Parent  int32
	Wider   int32 // the nearest ancestor that holds more blocks
	node    *html.Node
	path    uint32 // equal for elements that a template repeats at one depth
	stamp   uint32 // equal for those that it repeats at any depth, as it does nested replies
	article int32  // the nearest article element, or 0
	hints   dom.Hint
	zones   zone
	depth   int16
	images  int16
}

// Block is a run of text with no block boundary in it.
type Block struct {
	Words  Range
	Owner  int32 // the deepest element that holds all of it
	Weight int32
	texts  Range
	box    int32 // the nearest block element
	textStats
	linked, local, bold, italic, code int32 // weights; local links lead to a place on this page
	links                             int16
	Facts                             Fact
	afterImage                        bool
}

// picture is an image, and the block that follows it.
type picture struct {
	node   *html.Node
	before int32
}

// cutter builds a Layout.
type cutter struct {
	*Layout
	open           bool  // the last block takes more text
	shallow        int32 // the outermost element that has been current since that block began
	breaks         int
	link, lastLink int32
	words          wordReader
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
	c := cutter{Layout: l}
	c.readStatements(textBytes)
	c.element(body, -1, 0)
	c.endBlock()
	for i := range l.Elements {
		e := &l.Elements[i]
		if e.Wider = max(0, e.Parent); i > 0 && l.Elements[e.Wider].Blocks == e.Blocks {
			e.Wider = l.Elements[e.Wider].Wider
		}
	}
	l.placeZones()
	l.findFacts()
	return l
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

// Text returns the text of block i.
func (l *Layout) Text(i int32) string {
	var text []byte
	for _, n := range l.textsOf(i) {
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

func (l *Layout) textsOf(block int32) []*html.Node {
	return l.texts[l.Blocks[block].texts.From:l.Blocks[block].texts.To]
}

// All returns the range of every block.
func (l *Layout) All() Range { return Range{0, int32(len(l.Blocks))} }

// Around returns the smallest element that holds block i and more.
func (l *Layout) Around(i int32) int32 {
	owner := l.Blocks[i].Owner
	if l.Elements[owner].Blocks.Count() > 1 {
		return owner
	}
	return l.Elements[owner].Wider
}

func (l *Layout) zones(block int32) zone { return l.Elements[l.Blocks[block].Owner].zones }

func (l *Layout) boxOf(block int32) *Element { return &l.Elements[l.Blocks[block].box] }

// IsLink reports whether most of b is links.
func (b *Block) IsLink() bool { return b.linked*2 > b.Weight }

// prose is the weight of b if it reads as sentences.
func (b *Block) prose() float32 {
	const sentence, unpunctuated = 50, 120
	if b.Weight < sentence || b.stops+b.commas == 0 && b.Weight < unpunctuated {
		return 0
	}
	return float32(b.Weight - b.linked)
}

func flag(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

// ratio is a share that stays finite, and small, when the whole is next to nothing.
func ratio(part, whole float32) float32 { return part / (whole + 1) }
