package view

import (
	"strings"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
)

// Sizes, in bytes of plain text.
const (
	smallEntry = 700  // an entry this small comes whole with any piece of it
	smallPost  = 1500 // and so does a post
	smallCard  = 400  // and an element that holds a short line and more
	minPassage = 250  // a shorter match comes with what follows it, which may be its value
	shortLine  = 100  // such as a post's author or a value's label
)

// maxLeadIn is how many short lines may say whose or what the text after them is.
const maxLeadIn = 3

// around returns the run that piece i cannot be understood without. An entry of up to maxEntry bytes comes whole.
func (c *cutPage) around(i, maxEntry int) run {
	block := int(c.pieces[i].block)
	b := c.blocks[block]
	if c.opensSection(i) && block != c.headline {
		return c.entry(block, maxEntry)
	}
	if post, ok := c.post(block); ok && post.To-post.From <= smallPost {
		return c.runOf(post.From, post.To)
	}
	if head := c.parent(block); head != none && head != c.headline {
		if whole := c.wholeEntry(head); i < whole.end && c.sizeOf(whole) <= maxEntry {
			return whole
		}
	}
	if c.endsBlock(i) && c.introducesList(block) {
		return c.withItems(i, maxEntry)
	}
	if from, to, isItem := c.body.Item(b); isItem && to-from <= maxEntry && !c.isMenuItem(i) {
		return c.withIntroduced(c.runOf(from, to))
	}
	isWhole := c.startsBlock(i) && c.endsBlock(i)
	switch {
	case c.isHeader(i):
		return c.withFirstRows(i)
	case b.Kind == markdown.Paragraph && isWhole && c.pieces[i].size() <= shortLine:
		return c.aroundLine(i)
	case b.Kind == markdown.Paragraph:
		return c.withIntroduced(run{i, i + 1})
	case isWhole:
		return run{i, i + 1}
	}
	// A window may start or end in the middle of a record.
	return run{max(i-1, int(c.firstPieces[block])), min(i+2, int(c.firstPieces[block+1]))}
}

// entry returns the entry that a block heads, or about limit bytes of it.
func (c *cutPage) entry(head, limit int) run {
	whole := c.wholeEntry(head)
	r := run{whole.start, int(c.firstPieces[head]) + 1}
	for r.end < whole.end {
		if c.sizeOf(r) >= minPassage && c.sizeOf(run{r.start, r.end + 1}) > limit {
			break
		}
		r.end++
	}
	return r
}

// wholeEntry returns the entry that a block heads, with the terms before it that share its definition.
func (c *cutPage) wholeEntry(head int) run {
	first := c.firstOfEntry(head)
	for first > max(0, head-maxLeadIn) && sharesEntry(c.blocks[first-1], c.blocks[head]) {
		first--
	}
	return c.runOf(c.blocks[first].From, c.anchoredReach(head))
}

// anchoredReach is reach, but ends with the element that wraps the entry, if that has the head's anchor:
// what follows is not what the anchor leads to, and is often the page's footer.
func (p *Structure) anchoredReach(head int) int {
	b, reach := p.blocks[head], p.reach(head)
	for _, a := range p.anchorsFrom(b.From) {
		if a.From > b.From {
			break
		}
		if a.IsBlock && a.To > b.To+maxWrapped {
			reach = min(reach, a.To)
		}
	}
	return reach
}

// withFirstRows returns a header row with the first rows under it: a column's name says nothing by itself.
func (c *cutPage) withFirstRows(i int) run {
	r := run{i, i + 1}
	for r.end < len(c.pieces) && c.inSameTable(i, r.end) && c.sizeOf(r) < minPassage {
		r.end++
	}
	return r
}

// aroundLine is around for a short line, which may be a label or a value. It comes with its card or,
// where the page has none, with the lines beside it.
func (c *cutPage) aroundLine(i int) run {
	r := run{i, i + 1}
	if c.isMenuItem(i) {
		return r
	}
	if card := c.card(int(c.pieces[i].block), smallCard); card.end-card.start > 1 {
		return c.withIntroduced(card)
	}
	if c.isItem(i) {
		return c.withIntroduced(r)
	}
	for r.start > max(0, i-maxLeadIn) && c.mayLabelNext(r.start-1) {
		r.start--
	}
	for c.goesOnAfter(r) && c.sizeOf(run{i, r.end}) < minPassage {
		r.end++
	}
	return c.withIntroduced(r)
}

func (c *cutPage) isMenuItem(i int) bool {
	return c.isItem(i) && c.body.Linked(c.blockOf(i)) == c.pieces[i].size()
}

// introducesList reports whether a block ends with a colon, and a list follows it.
func (p *Structure) introducesList(block int) bool {
	opensList := block+1 < len(p.blocks) && p.inList(block+1) && !p.inList(block)
	return opensList && introduces(p.body.TextOf(p.blocks[block]))
}

// withItems returns piece i with the start of the list after it, up to about limit bytes.
func (c *cutPage) withItems(i, limit int) run {
	r := run{i, i + 2}
	for r.end < len(c.pieces) {
		_, to, isItem := c.body.Item(c.blockOf(r.end))
		if !isItem || to-int(c.pieces[i].from) > limit {
			break
		}
		r.end = c.runOf(int(c.pieces[r.end].from), to).end
	}
	return r
}

// withIntroduced adds to a run the code after it, or the start of what it announces with a colon.
func (c *cutPage) withIntroduced(r run) run {
	if c.goesOnAfter(r) && (introduces(c.textOf(r.end-1)) || c.blockOf(r.end).Kind == markdown.Code) {
		r.end++
	}
	return r
}

// goesOnAfter reports whether text follows a run, and not a heading or a label.
func (c *cutPage) goesOnAfter(r run) bool { return r.end < len(c.pieces) && c.blockOf(r.end).Rank == 0 }

// mayLabelNext reports whether piece i is a short line that may say what the next one is.
func (c *cutPage) mayLabelNext(i int) bool {
	return isShortLine(c.blockOf(i)) && !c.isItem(i) && c.goesOnAfter(run{i, i + 1})
}

func isShortLine(b markdown.Block) bool {
	return b.Kind == markdown.Paragraph && !isSection(b) && b.To-b.From <= shortLine
}

func introduces(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// card returns the largest element around a block that has up to limit bytes and is not the whole page,
// or else the block.
func (c *cutPage) card(block, limit int) run {
	first, last := block, block
	for {
		outerFirst, outerLast, ok := c.elementAround(first, last, limit)
		if !ok || outerLast-outerFirst == len(c.blocks)-1 {
			return run{int(c.firstPieces[first]), int(c.firstPieces[last+1])}
		}
		first, last = outerFirst, outerLast
	}
}

// post returns the outermost element around a block that has a numbered anchor and could be one person's post.
func (c *cutPage) post(block int) (post markdown.Anchor, ok bool) {
	const largePost = 8000
	b := c.blocks[block]
	if b.Kind == markdown.Row {
		return post, false
	}
	for a := range c.holders(block) {
		size := a.To - a.From
		if size > largePost {
			break
		}
		holdsMore := a.IsBlock && size > b.To-b.From+1
		if holdsMore && strings.ContainsFunc(a.Name, dom.IsDigit) {
			post, ok = a, true
		}
	}
	return post, ok
}
