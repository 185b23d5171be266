package view

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"webfetch/extract/internal/markdown"
)

// listed is a section that an outline may name.
type listed struct {
	block, page int
	rank        uint8 // 0 for the foremost of its page
	place       int   // among those of its rank on its page
	text        string
}

// Outline lists the sections that start after the first page, as `2: “Name”, “Name”; 3: “Name”`, within room.
// starts is the first block of each page. Every page gets its foremost heading before any gets a second.
func Outline(body *markdown.Body, blocks []markdown.Block, starts []int, room markdown.Size) string {
	var sections []listed
	for i := 1; i < len(starts); i++ {
		end := len(blocks)
		if i+1 < len(starts) {
			end = starts[i+1]
		}
		sections = append(sections, sectionsOf(blocks, starts[i], end, i+1)...)
	}
	quoted := func(s listed) string { return quote(body, blocks[s.block]) }
	return joinByPage(choose(sections, room, quoted))
}

func joinByPage(sections []listed) string {
	var list strings.Builder
	for i, s := range sections {
		switch {
		case i == 0:
			list.WriteString(strconv.Itoa(s.page) + ": ")
		case s.page != sections[i-1].page:
			list.WriteString("; " + strconv.Itoa(s.page) + ": ")
		default:
			list.WriteString(", ")
		}
		list.WriteString(s.text)
	}
	return list.String()
}

// OutlineSize is the most that [Outline] can need of room, however the blocks are paged.
func OutlineSize(body *markdown.Body, blocks []markdown.Block, room markdown.Size) (size markdown.Size) {
	for _, b := range blocks {
		if !isSection(b) {
			continue
		}
		size = size.Plus(listedSize(quote(body, b), true))
		if !room.Holds(size) {
			return room
		}
	}
	return size
}

// sectionsOf returns the headings in a range of blocks, or its first term if it has none.
func sectionsOf(blocks []markdown.Block, from, to, page int) (sections []listed) {
	var places [markdown.TermRank + 1]int
	onPage := blocks[min(from, len(blocks)):min(to, len(blocks))]
	for i, b := range onPage {
		if b.Kind == markdown.Heading {
			sections = append(sections, listed{block: from + i, page: page, rank: b.Rank, place: places[b.Rank]})
			places[b.Rank]++
		}
	}
	if len(sections) > 0 {
		foremost := slices.MinFunc(sections, func(a, b listed) int { return cmp.Compare(a.rank, b.rank) })
		sections[slices.Index(sections, foremost)].rank = 0
		return sections
	}
	if term := slices.IndexFunc(onPage, isSection); term >= 0 {
		return []listed{{block: from + term, page: page}}
	}
	return nil
}

// choose returns the sections that matter most and fit in room, with their text, in the order of the page.
func choose(sections []listed, room markdown.Size, text func(listed) string) (chosen []listed) {
	slices.SortFunc(sections, byImportance)
	for _, s := range sections {
		s.text = text(s)
		size := listedSize(s.text, s.rank == 0)
		if !room.Holds(size) {
			break
		}
		room = room.Minus(size)
		chosen = append(chosen, s)
	}
	slices.SortFunc(chosen, func(a, b listed) int { return cmp.Compare(a.block, b.block) })
	return chosen
}

func byImportance(a, b listed) int {
	// When not every page can be named, those that are stand evenly apart: 2, then 10, then 6 and 14.
	roundness := func(s listed) int { return bits.TrailingZeros(uint(s.page - 2)) }
	return cmp.Or(
		cmp.Compare(a.rank, b.rank),
		cmp.Compare(a.place, b.place),
		cmp.Compare(roundness(b), roundness(a)),
		cmp.Compare(a.block, b.block),
	)
}

func listedSize(text string, withPage bool) markdown.Size {
	if withPage {
		return markdown.SizeOf(text).Plus(markdown.SizeOf("; 99999: "))
	}
	return markdown.SizeOf(text).Plus(markdown.SizeOf(", "))
}

// quote returns a heading as markdown that can end neither its quotation nor the note that it stands in.
func quote(body *markdown.Body, b markdown.Block) string {
	return markdown.Escape("“" + strings.Map(withinQuotes, nameOf(body, b)) + "”")
}

func withinQuotes(r rune) rune {
	switch r {
	case '[':
		return '('
	case ']':
		return ')'
	case '“', '”', '"':
		return '\''
	}
	return r
}
