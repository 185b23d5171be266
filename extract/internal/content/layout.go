package content

import (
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

	info        meta.Info
	texts       []*html.Node
	pictures    []picture
	description []uint32 // its first words
	titleHash   uint32
}

// Range is a half-open range of indexes.
type Range struct{ From, To int32 }

// Count returns how many indexes r holds.
func (r Range) Count() int32 { return r.To - r.From }

// Contains reports whether i is in r.
func (r Range) Contains(i int32) bool { return i >= r.From && i < r.To }

// include widens r, which may be empty, to the end of a later range.
func (r *Range) include(later Range) {
	if r.To == 0 {
		r.From = later.From
	}
	r.To = later.To
}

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
}

// Block is a run of text with no block boundary in it.
type Block struct {
	Words  Range
	Owner  int32 // the deepest element that holds all of it
	Weight int32
	texts  Range
	box    int32 // the nearest block element
	textStats

	// How much of its weight is of each kind. Local links go to a place on this page.
	linked, local, offsite, code int32

	Facts      Fact
	AfterImage bool
}

// picture is an image, and the block that follows it.
type picture struct {
	node   *html.Node
	before int32
}

// Text returns the text of block i.
func (l *Layout) Text(i int32) string {
	var text []byte
	nodes := l.textsOf(i)
	last := nodes[len(nodes)-1]
	for n := nodes[0]; ; n = dom.Next(n, nil) {
		if n.Type == html.TextNode {
			text = append(text, n.Data...)
		} else if n.DataAtom == atom.Br || dom.IsCell(n) {
			text = append(text, ' ')
		}
		if n == last {
			return dom.Squeeze(string(text))
		}
	}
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

// LineWeight is what a block counts for beyond its text, for being a line of its own.
const LineWeight = 10

// Size is the room that b takes in an answer.
func (b *Block) Size() float32 { return float32(b.Weight + LineWeight) }

// IsLink reports whether most of b is links.
func (b *Block) IsLink() bool { return b.linked*2 > b.Weight }

// prose is the weight of b if it reads as sentences.
func (b *Block) prose() float32 {
	const sentence, unpunctuated = 50, 120
	isPunctuated := b.stops+b.commas > 0
	if b.Weight < sentence || !isPunctuated && b.Weight < unpunctuated {
		return 0
	}
	return float32(b.Weight - b.linked)
}

// flag is 1 for true, so that a condition can be a feature or be counted.
func flag(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

// ratio is a share that stays finite, and small, when the whole is next to nothing.
func ratio(part, whole float32) float32 { return part / (whole + 1) }
