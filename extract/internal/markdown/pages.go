package markdown

import (
	"cmp"
	"context"
	"unicode/utf8"
)

const (
	// A block that would fit on the next page moves there whole, unless that leaves more than
	// this part of a page empty, and more than a paragraph of ordinary length.
	wastedPart = 5
	minWasted  = 600
	// Headings move to the next page with their text up to this part of a page, and a table leaves as much for its rows' text.
	carriedPart = 3
	// A table's header is repeated up to this part of a page.
	headerPart = 2
	// blocksPerCheck is how much is written between two looks at the context.
	blocksPerCheck = 256
)

// Paging is a run of blocks cut into pages.
type Paging struct {
	Markdown string // of the page that was asked for, if there is one
	Starts   []int  // for each page, the index of the first block that has not begun before it
}

// Fit writes blocks if they fit in room.
func (b *Body) Fit(blocks []Block, room Size) (markdown string, ok bool) {
	size := 0
	for _, block := range blocks {
		if size += block.To - block.From; size > min(room.Bytes, utf8.UTFMax*room.Units) {
			return "", false
		}
	}
	p := pager{writer: newWriter(b, size+size/2), left: room}
	for _, block := range blocks {
		if !p.try(block) {
			return "", false
		}
	}
	return string(p.out), true
}

// Paginate cuts blocks into pages that fit in room, the first in firstRoom, and keeps the wanted one, counted from 1.
// It fails only if ctx ends.
func (b *Body) Paginate(ctx context.Context, blocks []Block, firstRoom, room Size, wanted int) (Paging, error) {
	p := pager{writer: newWriter(b, min(room.Bytes, room.Units+room.Units/4)), room: room, left: firstRoom, table: -1}
	var paging Paging
	for i, rest := 0, (Block{}); i < len(blocks); p.position, p.left = (position{out: p.out[:0]}), room {
		if rest.To == 0 {
			paging.Starts = append(paging.Starts, i)
		} else {
			paging.Starts = append(paging.Starts, i+1)
		}
		if i, rest = p.fill(ctx, blocks, i, rest); ctx.Err() != nil {
			return Paging{}, ctx.Err()
		}
		if p.laterPage = true; len(p.out) == 0 { // only white space was left
			paging.Starts = paging.Starts[:len(paging.Starts)-1]
		} else if len(paging.Starts) == wanted {
			paging.Markdown = string(p.out)
		}
	}
	return paging, nil
}

type pager struct {
	*writer
	room, left Size
	overflow   Size // of the last block that did not fit

	table   int32 // the last one that was measured
	tooWide bool
}

// fill writes one page, from blocks[i] or else from what is left of it. It returns the same for the next page.
func (p *pager) fill(ctx context.Context, blocks []Block, i int, rest Block) (int, Block) {
	// Where the run of headings that the page ends with starts.
	var heads struct {
		position
		left  Size
		index int
	}
	heads.index = -1
	for ; i < len(blocks); i, rest = i+1, (Block{}) {
		if i%blocksPerCheck == 0 && ctx.Err() != nil {
			break
		}
		whole := cmp.Or(rest, blocks[i])
		b := p.adapt(whole)
		leads := p.leads(b)
		if !p.room.Over(carriedPart).Holds(heads.left.Minus(p.left)) {
			heads.index = -1
		}
		if leads && heads.index < 0 {
			heads.position, heads.left, heads.index = p.position, p.left, i
		}
		if p.try(b) {
			if !leads {
				heads.index = -1
			}
			continue
		}
		atTop := len(p.out) == 0 || heads.index >= 0 && len(heads.out) == 0
		if atTop || p.worthCutting(b) {
			if cut := p.cut(b); cut > b.From {
				return p.after(i, whole, cut)
			}
		}
		switch {
		case len(p.out) == 0: // a link or a nesting that no page could hold
			b.Kind, b.container, p.noLinks = Paragraph, 0, true
			cut := p.cut(b)
			p.noLinks = false
			return p.after(i, whole, max(cut, b.From+1)) // paging ends, whatever the room
		case !atTop && heads.index >= 0:
			p.position = heads.position
			return heads.index, Block{}
		}
		return i, rest
	}
	return i, Block{}
}

// after returns where the next page starts once b, the rest of block i, has been written up to cut.
func (p *pager) after(i int, b Block, cut int) (int, Block) {
	if cut < b.To && p.text[cut] == '\n' {
		cut++
	}
	if cut >= b.To {
		return i + 1, Block{}
	}
	return i, p.body.Part(b, cut, b.To)
}

// leads reports whether b must not be the last block of a page.
func (p *pager) leads(b Block) bool {
	header := p.body.HeaderOf(b)
	return b.Rank > 0 || len(header) > 0 && b.From < header[len(header)-1].To
}

// adapt decides how the table of a row is written on pages of this size.
func (p *pager) adapt(b Block) Block {
	if b.Kind != Row {
		return b
	}
	if t := &p.body.tables[b.detail]; b.detail != p.table {
		frame := t.width * len("  | --- |  |") // an empty header, the line under it and an empty row
		p.table, p.tooWide, p.noHeaders = b.detail, !p.room.Minus(p.room.Over(carriedPart)).Holds(Size{frame, frame}), false
		if len(t.header) > 0 {
			_, fits := p.body.Fit(t.header, p.room.Over(headerPart))
			p.noHeaders = !fits
		}
	}
	if p.tooWide {
		b.Kind = Paragraph
	}
	return b
}

// try writes b if all of it fits.
func (p *pager) try(b Block) bool {
	if b.To-b.From > min(p.left.Bytes, utf8.UTFMax*p.left.Units) {
		return false
	}
	before := p.position
	p.limit = len(p.out) + min(p.left.Bytes, utf8.UTFMax*p.left.Units)
	p.block(b)
	size := p.body.measure(p.out[len(before.out):])
	if !p.left.Holds(size) {
		before.out = p.out[:len(before.out)]
		p.position, p.overflow = before, size
		return false
	}
	p.left = p.left.Minus(size)
	return true
}

// worthCutting reports whether a block that does not fit should start on this page all the same.
func (p *pager) worthCutting(b Block) bool {
	wasted := p.room.Over(wastedPart)
	if !p.left.Holds(wasted) {
		return false
	}
	text := p.text[b.From:b.To]
	return len(p.room.Prefix(text)) < len(text) || b.Kind != Row && b.Rank == 0 && p.left.Units > minWasted
}

// cut writes as much of b as fits, and returns the offset that it got to.
func (p *pager) cut(b Block) int {
	whole := b
	for size := len(p.left.Prefix(p.text[b.From:b.To])); ; {
		if b.To = p.body.BreakBefore(whole, b.From+size); b.To == b.From || p.try(b) {
			return b.To
		}
		size = min(b.To, p.reached) - b.From
		share := min(float64(p.left.Units)/float64(p.overflow.Units), float64(p.left.Bytes)/float64(p.overflow.Bytes))
		size = max(0, min(size-1, int(float64(size)*share)))
	}
}
