package markdown

import (
	"context"
	"math"
	"strings"
	"unicode/utf8"
)

// Size is an amount of text, in both of the measures that limit a page.
type Size struct {
	Units int // of UTF-16
	Bytes int
}

// SizeOf measures text.
func SizeOf[T string | []byte](text T) Size {
	units := len(text)
	for i := range len(text) {
		if c := text[i]; c >= 0xF0 {
			units++
		} else if c&0xC0 == 0x80 {
			units--
		}
	}
	return Size{units, len(text)}
}

// Plus returns the sum of two sizes.
func (s Size) Plus(o Size) Size { return Size{s.Units + o.Units, s.Bytes + o.Bytes} }

// Minus returns what is left of s after o.
func (s Size) Minus(o Size) Size { return Size{s.Units - o.Units, s.Bytes - o.Bytes} }

// Over returns the nth part of s.
func (s Size) Over(n int) Size { return Size{s.Units / n, s.Bytes / n} }

// Holds reports whether o fits in s.
func (s Size) Holds(o Size) bool { return o.Units <= s.Units && o.Bytes <= s.Bytes }

// Prefix returns the longest start of text that fits in s.
func (s Size) Prefix(text string) string {
	for i, r := range text {
		if r > 0xFFFF {
			s.Units--
		}
		if s.Units--; s.Units < 0 || i+utf8.RuneLen(r) > s.Bytes {
			return text[:i]
		}
	}
	return text
}

const (
	// A block that would fit on the next page moves there whole, unless that leaves more than
	// this part of a page empty, and more than a paragraph of ordinary length.
	wastedPart = 5
	minWasted  = 600
	// Headings move to the next page with their text, and a table's header is repeated, up to this part of a page.
	carriedPart = 3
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
		if len(p.out) == 0 { // only white space was left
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
		b := blocks[i]
		if rest.To != 0 {
			b = rest
		}
		b = p.adapt(b)
		leads := p.leads(b)
		if heads.index >= 0 && !p.room.Over(carriedPart).Holds(heads.left.Minus(p.left)) {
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
				return p.after(blocks[i], b, cut, i)
			}
		}
		switch {
		case len(p.out) == 0: // a link or a nesting that no page could hold
			b.Kind, b.container, p.noLinks = Paragraph, 0, true
			cut := p.cut(b)
			p.noLinks = false
			return p.after(blocks[i], b, max(cut, b.From+1), i)
		case !atTop && heads.index >= 0:
			p.position = heads.position
			return heads.index, Block{}
		}
		return i, rest
	}
	return i, Block{}
}

// after returns where the next page starts once part, which is of blocks[i], has been written up to cut.
func (p *pager) after(whole, part Block, cut, i int) (int, Block) {
	if cut < whole.To && p.text[cut] == '\n' {
		cut++
	}
	if cut >= whole.To {
		return i + 1, Block{}
	}
	return i, p.body.Part(Block{From: part.From, To: whole.To, Kind: whole.Kind, Rank: whole.Rank, container: whole.container,
		detail: whole.detail, column: part.column}, cut, whole.To)
}

// Part narrows a block to a stretch of it.
func (b *Body) Part(block Block, from, to int) Block {
	if block.Kind == Row {
		block.column += int32(strings.Count(b.Text()[block.From:from], "\t"))
	}
	block.From, block.To = from, to
	return block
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
		frame := t.width * len("  | --- |  |")
		p.table, p.tooWide, p.noHeaders = b.detail, !p.room.Holds(Size{frame + frame/2, frame + frame/2}), false
		if len(t.header) > 0 {
			_, fits := p.body.Fit(t.header, p.room.Over(2))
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
	size := SizeOf(p.out[len(before.out):])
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
		share := math.Min(float64(p.left.Units)/float64(p.overflow.Units), float64(p.left.Bytes)/float64(p.overflow.Bytes))
		size = max(0, min(size-1, int(float64(size)*share)))
	}
}

// BreakBefore returns the best place to cut a block that is not far before limit: between cells or
// lines, else after a sentence, a record or a word, and outside links and code if it can.
func (b *Body) BreakBefore(block Block, limit int) int {
	if limit >= block.To {
		return block.To
	}
	text := b.Text()
	for limit > block.From && !utf8.RuneStart(text[limit]) {
		limit--
	}
	near := limit - (limit-block.From)/4
	if block.Kind == Code {
		if i := strings.LastIndexByte(text[block.From:limit+1], '\n'); i > 0 && (block.From+i >= near || b.lineEndsSoon(block, limit)) {
			return block.From + i
		}
	}
	for _, stop := range [...]struct {
		text string
		kept int
	}{{"\t", 1}, {"\n", 0}, {". ", 2}, {"。", 3}, {"},", 2}, {"><", 1}, {" ", 1}, {"，", 3}, {",", 1}} {
		for i := strings.LastIndex(text[near:limit], stop.text); i > 0; i = strings.LastIndex(text[near:near+i], stop.text) {
			if b.spans[b.spanAt(near+i)].isPlain() {
				return near + i + stop.kept
			}
		}
	}
	const longestWord = 40
	from := max(block.From, min(near, limit-longestWord))
	if i := strings.LastIndexAny(text[from:limit], " \t"); i >= 0 {
		return from + i + 1
	}
	return limit
}

// lineEndsSoon reports whether the line that holds offset at is of ordinary length, and so is not to be parted.
func (b *Body) lineEndsSoon(block Block, at int) bool {
	const ordinaryLine = 500
	return block.To-at < ordinaryLine || strings.IndexByte(b.Text()[at:at+ordinaryLine], '\n') >= 0
}

func (s style) isPlain() bool { return s.link == 0 && s.form == prose }
