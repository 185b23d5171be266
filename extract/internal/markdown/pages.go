package markdown

import (
	"cmp"
	"context"
)

const (
	// A block that would fit on the next page moves there whole, unless that leaves more than
	// this part of a page empty, and more than a paragraph of ordinary length.
	wastedPart = 5
	minWasted  = 600
	// Headings move to the next page with their text up to this part of a page.
	// A table's frame leaves as much for the text of its rows.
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

// MayFit is false if the text of blocks alone is too much for room. It writes nothing to find that out.
func MayFit(blocks []Block, room Size) bool { return textLength(blocks) <= max(0, room.mostBytes()) }

// Fit writes blocks if they fit in room.
func (b *Body) Fit(blocks []Block, room Size) (markdown string, ok bool) {
	if !MayFit(blocks, room) {
		return "", false
	}
	size := textLength(blocks)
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
	usualBytes := min(room.Bytes, room.Units+room.Units/4)
	p := pager{writer: newWriter(b, usualBytes), room: room, left: firstRoom, table: -1}
	var paging Paging
	for at := (cursor{}); at.index < len(blocks); p.turnPage() {
		start := at.firstNotBegun()
		at = p.fill(ctx, blocks, at)
		if ctx.Err() != nil {
			return Paging{}, ctx.Err()
		}
		if len(p.out) == 0 { // only white space was left
			continue
		}
		paging.Starts = append(paging.Starts, start)
		if len(paging.Starts) == wanted {
			paging.Markdown = string(p.out)
		}
	}
	return paging, nil
}

// cursor is where a page starts.
type cursor struct {
	index int   // of the block
	rest  Block // what is left of it, if an earlier page has its start
}

func (c cursor) firstNotBegun() int {
	if c.rest == (Block{}) {
		return c.index
	}
	return c.index + 1
}

type pager struct {
	*writer
	room, left Size
	overflow   Size // of the last block that did not fit

	table   int32 // the last one that was measured
	tooWide bool
}

func (p *pager) turnPage() {
	p.position = position{out: p.out[:0]}
	p.left = p.room
	p.laterPage = true
}

// trailingHeads is a run of headings at the end of a page. They move to the next if their text does.
type trailingHeads struct {
	exist  bool
	index  int      // of the first
	before position // of the page without them
	left   Size
}

// fill writes one page, and returns where the next starts.
func (p *pager) fill(ctx context.Context, blocks []Block, at cursor) cursor {
	var heads trailingHeads
	for ; at.index < len(blocks); at = (cursor{index: at.index + 1}) {
		if at.index%blocksPerCheck == 0 && ctx.Err() != nil {
			break
		}
		whole := cmp.Or(at.rest, blocks[at.index])
		b := p.adapt(whole)
		isHead := p.staysWithNext(b)
		if !p.room.Over(carriedPart).Holds(heads.left.Minus(p.left)) {
			heads.exist = false
		}
		if isHead && !heads.exist {
			heads = trailingHeads{exist: true, index: at.index, before: p.position, left: p.left}
		}
		if !p.try(b) {
			return p.endPage(at, whole, &heads)
		}
		if !isHead {
			heads.exist = false
		}
	}
	return at
}

// endPage deals with a block that does not fit, and returns where the next page starts.
func (p *pager) endPage(at cursor, whole Block, heads *trailingHeads) cursor {
	b := p.adapt(whole)
	onlyHeads := heads.exist && len(heads.before.out) == 0
	atTop := len(p.out) == 0 || onlyHeads
	if atTop || p.worthCutting(b) {
		if cut := p.cut(b); cut > b.From {
			return p.after(at.index, whole, cut)
		}
	}
	if len(p.out) == 0 {
		return p.after(at.index, whole, p.cutAsBareText(b))
	}
	if heads.exist && !atTop {
		p.position = heads.before
		return cursor{index: heads.index}
	}
	return at
}

// cutAsBareText is cut for a link or a nesting that no page could hold. It always moves on, so that paging ends.
func (p *pager) cutAsBareText(b Block) int {
	b.Kind = Paragraph
	b.container = 0
	p.noLinks = true
	cut := p.cut(b)
	p.noLinks = false
	return max(cut, b.From+1)
}

// after returns where the next page starts once b, the rest of the block at index, has been written up to cut.
func (p *pager) after(index int, b Block, cut int) cursor {
	if cut < b.To && p.text[cut] == '\n' {
		cut++
	}
	if cut >= b.To {
		return cursor{index: index + 1}
	}
	return cursor{index: index, rest: p.body.Part(b, cut, b.To)}
}

// staysWithNext reports whether b must not be the last block of a page.
func (p *pager) staysWithNext(b Block) bool {
	header := p.body.HeaderOf(b)
	isHeaderRow := len(header) > 0 && b.From < header[len(header)-1].To
	return b.Rank > 0 || isHeaderRow
}

// adapt returns b as it is written on pages of this size: a row of too wide a table becomes a paragraph.
func (p *pager) adapt(b Block) Block {
	if b.Kind != Row {
		return b
	}
	if b.detail != p.table {
		p.measureTable(b.detail)
	}
	if p.tooWide {
		b.Kind = Paragraph
	}
	return b
}

func (p *pager) measureTable(index int32) {
	t := &p.body.tables[index]
	p.table = index
	frame := t.width * len("  | --- |  |") // an empty header, the line under it and an empty row
	forFrame := p.room.Minus(p.room.Over(carriedPart))
	p.tooWide = !forFrame.Holds(Size{frame, frame})
	p.noHeaders = false
	if len(t.header) > 0 {
		_, fits := p.body.Fit(t.header, p.room.Over(headerPart))
		p.noHeaders = !fits
	}
}

// try writes b if all of it fits.
func (p *pager) try(b Block) bool {
	if b.To-b.From > p.left.mostBytes() {
		return false
	}
	before := p.position
	p.limit = len(p.out) + p.left.mostBytes()
	p.block(b)
	size := p.body.measure(p.out[len(before.out):])
	if !p.left.Holds(size) {
		before.out = p.out[:len(before.out)] // the buffer may have grown, and is kept
		p.position = before
		p.overflow = size
		return false
	}
	p.left = p.left.Minus(size)
	return true
}

// worthCutting reports whether a block that does not fit should start on this page all the same.
func (p *pager) worthCutting(b Block) bool {
	if !p.left.Holds(p.room.Over(wastedPart)) {
		return false
	}
	text := p.text[b.From:b.To]
	fitsNoPage := len(p.room.Prefix(text)) < len(text)
	cutsWell := b.Kind != Row && b.Rank == 0
	return fitsNoPage || cutsWell && p.left.Units > minWasted
}

// cut writes as much of b as fits, and returns the offset that it got to.
func (p *pager) cut(b Block) int {
	part := b
	size := len(p.left.Prefix(p.text[b.From:b.To]))
	for {
		part.To = p.body.BreakBefore(b, b.From+size)
		if part.To == part.From || p.try(part) {
			return part.To
		}
		// Markup made it too long. Try again with the share of the text that would have fitted.
		tried := min(part.To, p.reached) - part.From
		fitted := int(float64(tried) * p.left.shareOf(p.overflow))
		size = max(0, min(tried-1, fitted))
	}
}
