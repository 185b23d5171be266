package markdown

import (
	"iter"
	"sort"
	"strings"
)

// Kind is the way in which a block is written.
type Kind uint8

// The kinds of block. From Code on, the text is exact and has lines of its own.
const (
	Paragraph Kind = iota // "\n" is a line break
	Heading
	Row  // "\t" ends a cell, and "\n" is a line break in one
	Code // in a fence
	bare // plain text that no renderer would act on
)

// The ranks that follow those of the six levels of heading.
const (
	TermRank  = 7 // a dt or a summary
	LabelRank = 8 // a short line that is all bold
)

// Block is a stretch of a body's text. A copy with a narrower stretch is a block too.
type Block struct {
	From, To int   // offsets in the text
	Reach    int   // where the entry that it heads ends
	Rank     uint8 // 1 to LabelRank if it heads an entry, or 0
	Kind     Kind
	Ruled    bool   // a thematic break comes before it
	Seam     uint16 // the depth of the innermost element that holds both it and the block before it

	container int32 // 0 is none
	detail    int32 // a row's table, or the language of code
	column    int32 // where a part of a row starts
}

// Body is what a page says, ready to be written. Nothing in it points into the tree.
type Body struct {
	Blocks  []Block
	Anchors []Anchor // by where they start, if they were asked for
	Partial bool     // some links are left as text, since their targets came to too much

	text       strings.Builder
	spans      []span // they cover the text
	containers []container
	tables     []table
	languages  []string
	hrefs      []string
	targets    []string // those of hrefs that WithTargets has resolved, so that the writer need not
	links      Links
	inJSON     bool
}

// span is the text from the end of the span before it.
type span struct {
	end int32
	style
}

type style struct {
	link  int32 // an index of hrefs plus one, or 0 for none
	marks marks
	form  form
}

// form is what a span's text is.
type form uint8

const (
	prose form = iota
	codeSpan
	formula
	displayFormula
)

type table struct {
	header []Block
	width  int
	padded bool // short rows are filled with empty cells
}

// Text returns the plain text that the blocks' offsets refer to.
func (b *Body) Text() string { return b.text.String() }

// TextOf returns the plain text of a block.
func (b *Body) TextOf(block Block) string { return b.Text()[block.From:block.To] }

// Linked returns how many bytes of a block are the text of links.
func (b *Body) Linked(block Block) (size int) {
	for s := range b.stretches(block.From, block.To) {
		if s.link != 0 {
			size += s.to - s.from
		}
	}
	return size
}

// Item returns the stretch of the innermost list item that holds a block.
func (b *Body) Item(block Block) (from, to int, ok bool) {
	for i := block.container; i != 0; i = b.containers[i].parent {
		if c := &b.containers[i]; c.isItem() {
			return c.from, c.to, true
		}
	}
	return 0, 0, false
}

// HeaderOf returns the header rows of a row's table.
func (b *Body) HeaderOf(block Block) []Block {
	if block.Kind != Row {
		return nil
	}
	return b.tables[block.detail].header
}

// SameTable reports whether two blocks are rows of one table.
func (b *Body) SameTable(x, y Block) bool {
	return x.Kind == Row && y.Kind == Row && x.detail == y.detail
}

// Line makes a block that is not on the page: a heading of the given level, or a paragraph for 0.
// It holds text and then code, either of which may be empty.
func (b *Body) Line(level int, text, code string) Block {
	l := line{body: b, flat: true}
	from := b.text.Len()
	l.text(text + " ")
	l.code(code)
	block := Block{From: from, To: b.text.Len(), Rank: uint8(level)}
	if level > 0 {
		block.Kind = Heading
	}
	b.put("\n", style{})
	return block
}

// spanAt returns the index of the span that holds an offset.
func (b *Body) spanAt(offset int) int {
	return sort.Search(len(b.spans), func(i int) bool { return int(b.spans[i].end) > offset })
}

// stretch is text that has one style.
type stretch struct {
	from, to int
	style
}

// stretches yields the parts of the spans that lie between two offsets.
func (b *Body) stretches(from, to int) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		for i, at := b.spanAt(from), from; at < to; i++ {
			s := stretch{from: at, to: min(int(b.spans[i].end), to), style: b.spans[i].style}
			if !yield(s) {
				return
			}
			at = s.to
		}
	}
}

// put appends text.
func (b *Body) put(s string, st style) {
	b.text.Grow(len(s)) // which doubles, where writing alone adds a quarter
	b.text.WriteString(s)
	if last := len(b.spans) - 1; last >= 0 && b.spans[last].style == st {
		b.spans[last].end = int32(b.text.Len())
	} else {
		b.spans = append(doubled(b.spans), span{int32(b.text.Len()), st})
	}
}

// doubled makes room for one more element, with less copying than append on a long slice.
func doubled[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return append(make([]T, 0, max(16, 2*len(s))), s...)
}
