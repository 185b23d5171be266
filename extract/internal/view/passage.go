package view

import (
	"slices"
	"strings"

	"webfetch/extract/internal/markdown"
)

// Sizes, in bytes of plain text.
const (
	smallEntry = 700  // an entry this small comes whole with any match in it
	smallPost  = 1500 // and so does an element with an anchor of its own
	largePost  = 8000 // a larger one is not taken for a post
	minPassage = 250  // a shorter match comes with what follows it, which may be its value
	shortLine  = 100  // such as a post's author or a value's label
	maxLeadIn  = 3    // of such lines
)

// around returns the range of units that make unit i a passage of up to about limit bytes.
func (s *search) around(i, limit int) (start, end int) {
	block := s.units[i].block
	b, header := s.blocks[block], s.body.HeaderOf(s.blocks[block])
	switch {
	case s.size(i) < b.To-b.From:
		return s.withWindowsBeside(i)
	case len(header) > 0 && b.From == header[0].From: // the name of a column: the rows under it are the answer
		return i, s.extend(i, i, limit, func(_, next markdown.Block) bool { return next.Kind == markdown.Row })
	case b.Kind == markdown.Row:
		return i, i + 1
	case isSection(b):
		reach := s.reach(int(block))
		return i, s.extend(i, i, limit, func(_, next markdown.Block) bool { return next.From < reach })
	}
	if from, to := s.smallHolder(int(block)); from < to {
		start, end = s.unitAt(from), s.unitAt(to-2)+1 // a stretch ends after the line end of its last block
		if !slices.ContainsFunc(s.units[start:end], func(u unit) bool { return u.taken }) {
			return start, end
		}
	}
	if b.Rank == 0 && s.body.Linked(b) == b.To-b.From {
		return i, i + 1
	}
	start = s.leadIn(i)
	return start, s.extend(start, i, limit, func(last, next markdown.Block) bool {
		_, _, afterItem := s.body.Item(last)
		_, _, isItem := s.body.Item(next)
		introduces := strings.HasSuffix(s.text[:last.To], ":") || strings.HasSuffix(s.text[:last.To], "：")
		if last.From == b.From {
			introduces = introduces || next.Kind == markdown.Code
		} else {
			introduces = introduces || afterItem && isItem
		}
		return next.Rank == 0 && (introduces || last.To-b.From < minPassage)
	})
}

func (s *search) isFree(i int) bool { return i >= 0 && i < len(s.units) && !s.units[i].taken }

func (s *search) size(i int) int { return int(s.units[i].to - s.units[i].from) }

// withWindowsBeside keeps a match at the edge of a window from losing its record or sentence.
func (s *search) withWindowsBeside(i int) (start, end int) {
	start, end = i, i+1
	if s.isFree(i-1) && s.units[i-1].block == s.units[i].block {
		start--
	}
	if s.isFree(end) && s.units[end].block == s.units[i].block {
		end++
	}
	return start, end
}

// smallHolder returns the stretch of the post or entry that a block is in, if that is small and holds more than the block.
func (s *search) smallHolder(block int) (from, to int) {
	b := s.blocks[block]
	for a := range s.holders(block) {
		if a.To-a.From > smallPost {
			break
		} else if a.IsBlock && a.To-a.From > b.To-b.From+1 {
			from, to = a.From, a.To
		}
	}
	if head := int(s.parents[block]); from == to && head != none && head != s.headline && s.blocks[head].Reach-s.blocks[head].From <= smallEntry {
		return s.blocks[head].From, s.blocks[head].Reach
	}
	return from, to
}

// signature returns the first lines of the post that a block is in, which say whose it is, if a
// passage that begins at unit start would lack them.
func (s *search) signature(start, block int) []markdown.Block {
	first := none
	for a := range s.holders(block) {
		if a.To-a.From > largePost {
			break
		} else if a.IsBlock && withoutDigits(a.Name) != a.Name {
			first = s.unitAt(a.From)
		}
	}
	if first == none || s.blocks[block].Kind == markdown.Row {
		return nil
	}
	end := first
	for end < min(start, first+maxLeadIn) && s.size(end) <= shortLine {
		end++
	}
	if first < end && end < start {
		return append(s.blocksOf(first, end), s.body.Line(0, "…", ""))
	}
	return s.blocksOf(first, end)
}

// leadIn returns the first of the units that say whose or what unit i is: a few short lines, the
// sentence before code, and a heading or signature just before those.
func (s *search) leadIn(i int) int {
	b := s.part(s.units[i])
	if from, _, _ := s.body.Item(b); from == b.From || b.Rank > 0 {
		return i
	}
	start := i
	for start > i-maxLeadIn && s.isFree(start-1) && int(s.units[start-1].block) != s.headline {
		before, limit := s.part(s.units[start-1]), shortLine
		if start == i && b.Kind == markdown.Code {
			limit = window
		}
		if before.Rank > 0 {
			return start - 1
		} else if before.Kind != markdown.Paragraph || s.size(start-1) > limit {
			break
		}
		start--
	}
	return start
}

// extend returns the end of a passage that goes on after unit i for as long as its blocks are wanted.
func (s *search) extend(start, i, limit int, wanted func(last, next markdown.Block) bool) (end int) {
	for end = i + 1; s.isFree(end) && wanted(s.part(s.units[end-1]), s.part(s.units[end])); end++ {
		// What is under a heading matters more than the limit, until there is some of it.
		if length := int(s.units[end-1].to - s.units[start].from); length >= minPassage && length+s.size(end) > limit {
			break
		}
	}
	return end
}

// blocksOf returns a range of units, with the windows of one block joined.
func (s *search) blocksOf(start, end int) (blocks []markdown.Block) {
	for i := start; i < end; i++ {
		u := s.units[i]
		if i > start && u.block == s.units[i-1].block {
			blocks[len(blocks)-1].To = int(u.to)
		} else {
			blocks = append(blocks, s.body.Part(s.blocks[u.block], int(u.from), int(u.to)))
		}
	}
	return blocks
}
