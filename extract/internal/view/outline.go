package view

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"webfetch/extract/internal/markdown"
)

// Outline lists the sections that start after the first page, as `2: “Name”, “Name”; 3: “Name”`, within room.
// starts is the first block of each page. Every page gets its foremost heading before any gets a second.
func Outline(body *markdown.Body, blocks []markdown.Block, starts []int, room markdown.Size) string {
	var entries []entry
	for page := 1; page < len(starts); page++ {
		end := len(blocks)
		if page+1 < len(starts) {
			end = starts[page+1]
		}
		entries = append(entries, entriesOf(blocks, starts[page], end, page+1)...)
	}
	var list strings.Builder
	page := 0
	for _, e := range choose(entries, len(starts), room, func(e entry) string { return quote(body, blocks[e.block]) }) {
		if e.page == page {
			list.WriteString(", ")
		} else if page = e.page; list.Len() > 0 {
			list.WriteString("; " + strconv.Itoa(page) + ": ")
		} else {
			list.WriteString(strconv.Itoa(page) + ": ")
		}
		list.WriteString(e.text)
	}
	return list.String()
}

// OutlineSize is the most that [Outline] can need of room, however the blocks are paged.
func OutlineSize(body *markdown.Body, blocks []markdown.Block, room markdown.Size) (size markdown.Size) {
	for _, b := range blocks {
		if isSection(b) {
			if size = size.Plus(entrySize(quote(body, b), true)); !room.Holds(size) {
				return room
			}
		}
	}
	return size
}

// Contents lists the sections of the whole page with their anchors, within room.
func (p *Structure) Contents(room markdown.Size) []markdown.Block {
	entries := slices.DeleteFunc(entriesOf(p.blocks, 0, len(p.blocks), 1), func(e entry) bool { return e.block == p.headline })
	var lines []markdown.Block
	for _, e := range choose(entries, 1, room, func(e entry) string { return nameOf(p.body, p.blocks[e.block]) + p.anchorFor(e.block) }) {
		line := p.label(nameOf(p.body, p.blocks[e.block]), p.anchorFor(e.block))
		line.Rank = 0
		lines = append(lines, line)
	}
	return lines
}

type entry struct {
	block, page int
	rank        uint8 // 0 for the foremost of its page
	place       int   // among those of its rank on its page
	text        string
}

func isSection(b markdown.Block) bool { return b.Rank > 0 && b.Rank <= markdown.TermRank }

// entriesOf returns the headings in a range of blocks, or its first term if it has none.
func entriesOf(blocks []markdown.Block, from, to, page int) (entries []entry) {
	var places [markdown.TermRank + 1]int
	for i := from; i < min(to, len(blocks)); i++ {
		if b := blocks[i]; b.Kind == markdown.Heading {
			entries = append(entries, entry{block: i, page: page, rank: b.Rank, place: places[b.Rank]})
			places[b.Rank]++
		}
	}
	if len(entries) == 0 {
		if term := slices.IndexFunc(blocks[min(from, len(blocks)):min(to, len(blocks))], isSection); term >= 0 {
			return []entry{{block: from + term, page: page}}
		}
		return nil
	}
	foremost := slices.MinFunc(entries, func(a, b entry) int { return cmp.Compare(a.rank, b.rank) })
	entries[slices.Index(entries, foremost)].rank = 0
	return entries
}

// choose returns the entries that matter most and fit in room, in the order of the page.
func choose(entries []entry, pages int, room markdown.Size, text func(entry) string) []entry {
	// When not every page can be named, those that are stand evenly apart.
	spread := func(e entry) int { return -bits.TrailingZeros(uint(e.page - 2)) }
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.place, b.place), cmp.Compare(spread(a), spread(b)), cmp.Compare(a.block, b.block))
	})
	for i := range entries {
		entries[i].text = text(entries[i])
		size := entrySize(entries[i].text, entries[i].rank == 0 && pages > 1)
		if !room.Holds(size) {
			entries = entries[:i]
			break
		}
		room = room.Minus(size)
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.block, b.block) })
	return entries
}

func entrySize(text string, withPage bool) markdown.Size {
	if withPage {
		return markdown.SizeOf(text).Plus(markdown.SizeOf("; 99999: "))
	}
	return markdown.SizeOf(text).Plus(markdown.SizeOf(", "))
}

// quote returns a heading as markdown that can end neither its quotation nor the note that it stands in.
func quote(body *markdown.Body, b markdown.Block) string {
	return markdown.Escape("“" + strings.Map(func(r rune) rune {
		switch r {
		case '[':
			return '('
		case ']':
			return ')'
		case '“', '”', '"':
			return '\''
		}
		return r
	}, nameOf(body, b)) + "”")
}
