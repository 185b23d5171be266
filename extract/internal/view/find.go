package view

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"

	"webfetch/extract/internal/markdown"
)

// Sizes, in bytes of plain text.
const (
	maxWholeBlock = 3000 // a longer block is searched in windows
	window        = 400
	maxFirstEntry = 3500 // how much of its entry comes with the best heading
	maxEntry      = 1000 // and with the others
	smallEntry    = 700  // an entry this small comes whole with any match in it
	minPassage    = 250  // a shorter match comes with what follows it, which may be its value
	shortLine     = 100  // such as a post's author or a value's label
	perPassage    = 80   // what a trail and an anchor are taken to add

	// Passages that are about as good as the best are given up to the first total, and fair ones up to the second.
	maxGood = 12_000
	maxFair = 1800
)

// The shares of the best score that make a passage good or fair.
const (
	good = 0.85
	fair = 0.3
)

// Found is the answer to a search.
type Found struct {
	Blocks []markdown.Block
	Shown  int // passages
	More   int // fair matches that are not in them

	Anchored bool // some passage has an anchor
}

// unit is what is scored: a block, or a window of a long one.
type unit struct {
	terms           uint64
	from, to, block int32
	score           float32
	taken           bool
}

type search struct {
	*Page
	units     []unit
	firstUnit []int32 // by block
}

func newSearch(p *Page) *search {
	s := &search{Page: p, units: make([]unit, 0, len(p.blocks)), firstUnit: make([]int32, len(p.blocks))}
	for i, b := range p.blocks {
		s.firstUnit[i] = int32(len(s.units))
		size := window
		if b.To-b.From <= maxWholeBlock {
			size = maxWholeBlock
		}
		for rest := b; rest.From < b.To; {
			end := p.body.BreakBefore(rest, rest.From+size)
			s.units = append(s.units, unit{from: int32(rest.From), to: int32(end), block: int32(i)})
			if rest.From = end; end < b.To && p.text[end] == '\n' {
				rest.From++
			}
		}
	}
	return s
}

// Find returns the passages that match a query best, best first, each under its trail and its anchor.
// It fails only if ctx ends.
func (p *Page) Find(ctx context.Context, query string) (Found, error) {
	query = cleanQuery(query)
	if query == "" || len(p.blocks) == 0 {
		return Found{}, nil
	}
	s := newSearch(p)
	if err := s.rank(ctx, query); err != nil {
		return Found{}, err
	}
	var found Found
	ranked, total, lastLabel := s.ranked(), 0, ""
	for _, i := range ranked {
		if s.units[i].taken {
			continue
		}
		if isGood := s.units[i].score >= good*s.units[ranked[0]].score; total >= maxGood || !isGood && total >= maxFair {
			found.More++
			continue
		}
		limit := maxEntry
		if found.Shown == 0 {
			limit = maxFirstEntry
		}
		start, end := s.around(int(i), limit)
		for j := start; j < end; j++ {
			s.units[j].taken = true
		}
		passage, first := s.blocksOf(start, end), int(s.units[start].block)
		trail, anchor := s.trail(first), s.anchorFor(first)
		if label := trail + "#" + anchor; label != lastLabel && label != "#" {
			passage = slices.Insert(passage, 0, s.label(trail, anchor))
		}
		// Rows that follow each other share their header.
		passage[0].Ruled = found.Shown > 0 && (passage[0].Kind != markdown.Row || found.Blocks[len(found.Blocks)-1].Kind != markdown.Row)
		if head := s.blocks[first]; head.Rank > 0 && end < len(s.units) && int(s.units[end].from) < head.Reach {
			passage = append(passage, s.body.Line(0, "…", ""))
		}
		found.Blocks, found.Shown, lastLabel = append(found.Blocks, passage...), found.Shown+1, trail+"#"+anchor
		found.Anchored = found.Anchored || anchor != ""
		total += int(s.units[end-1].to-s.units[start].from) + perPassage
	}
	return found, nil
}

func (s *search) label(trail, anchor string) markdown.Block {
	if anchor != "" {
		anchor = "#" + strings.ReplaceAll(anchor, " ", "%20")
	}
	label := s.body.Line(0, trail, anchor)
	label.Rank = markdown.LabelRank // so that no page ends with it
	return label
}

// ranked returns the units that match fairly, best first and otherwise in the order of the page.
func (s *search) ranked() (ranked []int32) {
	var best float32
	for _, u := range s.units {
		best = max(best, u.score)
	}
	for i, u := range s.units {
		if u.score > 0 && u.score >= fair*best {
			ranked = append(ranked, int32(i))
		}
	}
	slices.SortFunc(ranked, func(a, b int32) int {
		return cmp.Or(cmp.Compare(s.units[b].score, s.units[a].score), cmp.Compare(a, b))
	})
	return ranked
}

func (s *search) unitAt(offset int) int {
	return sort.Search(len(s.units)-1, func(i int) bool { return int(s.units[i].to) > offset })
}

func (s *search) part(u unit) markdown.Block {
	b := s.blocks[u.block]
	b.From, b.To = int(u.from), int(u.to)
	return b
}

// around returns the range of units that make unit i a passage of up to about limit bytes.
func (s *search) around(i, limit int) (start, end int) {
	b := s.blocks[s.units[i].block]
	free := func(j int) bool { return j >= 0 && j < len(s.units) && !s.units[j].taken }
	size := func(j int) int { return int(s.units[j].to - s.units[j].from) }
	start, end = i, i+1
	if size(i) < b.To-b.From {
		if free(start-1) && s.units[start-1].block == s.units[i].block {
			start--
		}
		if free(end) && s.units[end].block == s.units[i].block {
			end++
		}
		return start, end
	}
	if head := int(s.parents[s.units[i].block]); b.Rank == 0 && head != none && head != s.headline && s.blocks[head].Reach-s.blocks[head].From <= smallEntry {
		if first := int(s.firstUnit[head]); !slices.ContainsFunc(s.units[first:i], func(u unit) bool { return u.taken }) {
			start, b = first, s.blocks[head]
		}
	}
	reach := 0
	switch {
	case b.Rank > 0:
		reach = s.reach(int(s.units[start].block))
	case b.Kind == markdown.Row && len(s.body.HeaderOf(b)) > 0 && b.From <= s.body.HeaderOf(b)[0].From:
		reach = len(s.text) // the name of a column: the rows under it are the answer
	case b.Kind == markdown.Row || s.body.Linked(b) == b.To-b.From:
		return start, end
	default:
		if start = s.leadIn(i); free(start-1) && s.parents[s.units[start].block] == s.units[start-1].block && int(s.units[start-1].block) != s.headline {
			start--
		}
	}
	for ; free(end); end++ {
		last, next := s.part(s.units[end-1]), s.part(s.units[end])
		length := last.To - int(s.units[start].from)
		var wanted bool
		if reach > 0 {
			wanted = next.From < reach && (b.Kind != markdown.Row || next.Kind == markdown.Row)
		} else {
			introduces := strings.HasSuffix(s.text[:last.To], ":") || strings.HasSuffix(s.text[:last.To], "：")
			wanted = next.Kind != markdown.Heading && next.Rank != markdown.TermRank && next.Rank != markdown.LabelRank &&
				(last.To-b.From < minPassage || introduces || next.Kind == markdown.Code && end == i+1 || s.isItemAfterItem(last, next) && end > i+1)
		}
		// What is under a heading matters more than the limit, until there is some of it.
		if !wanted || length+size(end) > limit && length >= minPassage && (end > i+1 || size(end) > maxEntry) {
			break
		}
	}
	return start, end
}

func (s *search) isItemAfterItem(last, next markdown.Block) bool {
	_, _, lastIsItem := s.body.Item(last)
	_, _, nextIsItem := s.body.Item(next)
	return lastIsItem && nextIsItem
}

// leadIn returns the first of the units that say whose or what unit i is: a few short lines, or the sentence before code.
func (s *search) leadIn(i int) int {
	const maxLines = 3
	b := s.part(s.units[i])
	if from, _, isItem := s.body.Item(b); isItem && from == b.From {
		return i
	}
	start := i
	for ; start > max(0, i-maxLines) && !s.units[start-1].taken; start-- {
		before := s.part(s.units[start-1])
		limit := shortLine
		if start == i && b.Kind == markdown.Code {
			limit = window
		}
		if before.Kind != markdown.Paragraph || before.Rank > 0 || before.To-before.From > limit {
			break
		}
	}
	return start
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
