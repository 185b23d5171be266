package view

import (
	"sort"
	"strings"
	"unicode/utf8"

	"webfetch/extract/internal/markdown"
)

// Sizes, in bytes of plain text.
const (
	maxWholeText  = 400  // a longer paragraph is cut into sentences
	minSentences  = 150  // shorter sentences stay together
	maxSentence   = 800  // text that goes on for longer has no sentences
	maxWholeBlock = 1500 // a longer row, heading or piece of code is cut into windows
	window        = 400
)

// piece is what is scored and chosen: a block, or a few sentences or lines of a long one.
type piece struct {
	from, to, block int32
}

func (p piece) size() int { return int(p.to - p.from) }

// cutPage is a page in pieces.
type cutPage struct {
	*Structure
	pieces      []piece
	firstPieces []int32 // by block, and one more for the end
}

func cutUp(p *Structure) *cutPage {
	c := &cutPage{
		Structure:   p,
		pieces:      make([]piece, 0, len(p.blocks)+len(p.text)/window),
		firstPieces: make([]int32, 0, len(p.blocks)+1),
	}
	for i, b := range p.blocks {
		c.firstPieces = append(c.firstPieces, int32(len(c.pieces)))
		c.cutBlock(b, int32(i))
	}
	c.firstPieces = append(c.firstPieces, int32(len(c.pieces)))
	return c
}

func (c *cutPage) cutBlock(b markdown.Block, index int32) {
	isProse := b.Kind == markdown.Paragraph && b.Rank == 0
	size := b.To - b.From
	isWhole := size <= maxWholeText || !isProse && size <= maxWholeBlock
	if isWhole {
		c.pieces = append(c.pieces, piece{int32(b.From), int32(b.To), index})
		return
	}
	for rest := b; rest.From < b.To; {
		length := window
		if isProse {
			length = sentencesLength(c.text[rest.From:b.To])
		}
		end := c.body.BreakBefore(rest, rest.From+length)
		c.pieces = append(c.pieces, piece{int32(rest.From), int32(end), index})
		rest.From = end
		if end < b.To && c.text[end] == '\n' {
			rest.From++
		}
	}
}

// sentencesLength returns how much of a paragraph's text makes its next piece.
func sentencesLength(text string) int {
	const fullStop = "。"
	const minRest = 40
	for i := minSentences; i < len(text)-minRest; i++ {
		switch {
		case i > maxSentence:
			return window
		case text[i] == '\n', text[i] == ' ' && partsSentences(text[:i], text[i+1]):
			return i + 1
		case text[i] == fullStop[0] && strings.HasPrefix(text[i:], fullStop):
			return i + len(fullStop)
		}
	}
	return len(text)
}

// partsSentences reports whether a space stands between two sentences, and not after an initial or "e.g.".
// A bracket is the end of a footnote's mark.
func partsSentences(before string, next byte) bool {
	last := before[len(before)-1]
	if last != '.' && last != ']' {
		return false
	}
	beforeLetter := before[len(before)-3]
	afterInitial := last == '.' && (beforeLetter == ' ' || beforeLetter == '.')
	startsSentence := next-'A' < 26 || next >= utf8.RuneSelf
	return startsSentence && !afterInitial
}

// pieceAt returns the index of the piece that holds an offset, else of the next, else of the last.
func (c *cutPage) pieceAt(offset int) int {
	return sort.Search(len(c.pieces)-1, func(i int) bool { return int(c.pieces[i].to) > offset })
}

// blockOf returns the whole block that piece i is of.
func (c *cutPage) blockOf(i int) markdown.Block { return c.blocks[c.pieces[i].block] }

func (c *cutPage) textOf(i int) string { return c.text[c.pieces[i].from:c.pieces[i].to] }

func (c *cutPage) startsBlock(i int) bool { return int(c.firstPieces[c.pieces[i].block]) == i }

func (c *cutPage) endsBlock(i int) bool { return int(c.firstPieces[c.pieces[i].block+1]) == i+1 }

// opensSection reports whether piece i starts a heading or a term.
func (c *cutPage) opensSection(i int) bool { return isSection(c.blockOf(i)) && c.startsBlock(i) }

func (c *cutPage) isItem(i int) bool { return c.inList(int(c.pieces[i].block)) }

func (c *cutPage) inSameTable(i, j int) bool { return c.body.SameTable(c.blockOf(i), c.blockOf(j)) }

func (c *cutPage) isHeader(i int) bool {
	b := c.blockOf(i)
	header := c.body.HeaderOf(b)
	return len(header) > 0 && b.From <= header[len(header)-1].From
}

// run is the pieces from start up to end.
type run struct{ start, end int }

// runOf returns the pieces of a stretch of text that starts and ends between blocks.
func (c *cutPage) runOf(from, to int) run {
	end := sort.Search(len(c.pieces), func(i int) bool { return int(c.pieces[i].from) >= to })
	return run{c.pieceAt(from), end}
}

// sizeOf returns the bytes of text in a run.
func (c *cutPage) sizeOf(r run) int { return int(c.pieces[r.end-1].to - c.pieces[r.start].from) }

// blocksOf returns a run as blocks, with the pieces of each joined again.
func (c *cutPage) blocksOf(r run) (blocks []markdown.Block) {
	for i := r.start; i < r.end; i++ {
		p := c.pieces[i]
		if i > r.start && !c.startsBlock(i) {
			blocks[len(blocks)-1].To = int(p.to)
		} else {
			blocks = append(blocks, c.body.Part(c.blockOf(i), int(p.from), int(p.to)))
		}
	}
	return blocks
}
