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
	*Structure
	units     []unit
	firstUnit []int32 // by block
}

func newSearch(p *Structure) *search {
	s := &search{Structure: p, units: make([]unit, 0, len(p.blocks)), firstUnit: make([]int32, len(p.blocks))}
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
func (p *Structure) Find(ctx context.Context, query string) (Found, error) {
	s := newSearch(p)
	if err := s.rank(ctx, cleanQuery(query)); err != nil {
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
		if !isSection(s.blocks[first]) { // the lines that lead in may be the end of something else
			anchor = s.anchorFor(int(s.units[i].block))
		}
		passage = append(s.signature(start, int(s.units[i].block)), passage...)
		if label := trail + "#" + anchor; label != lastLabel && label != "#" {
			passage = slices.Insert(passage, 0, s.label(trail, anchor))
		}
		// Rows that follow each other share their header.
		passage[0].Ruled = found.Shown > 0 && (passage[0].Kind != markdown.Row || found.Blocks[len(found.Blocks)-1].Kind != markdown.Row)
		if head := s.blocks[first]; isSection(head) && end < len(s.units) && int(s.units[end].from) < head.Reach {
			passage = append(passage, s.body.Line(0, "…", ""))
		}
		found.Blocks, found.Shown, lastLabel = append(found.Blocks, passage...), found.Shown+1, trail+"#"+anchor
		found.Anchored = found.Anchored || anchor != ""
		total += int(s.units[end-1].to-s.units[start].from) + perPassage
	}
	return found, nil
}

// label says where a passage is.
func (p *Structure) label(trail, anchor string) markdown.Block {
	if anchor != "" {
		anchor = "#" + strings.ReplaceAll(anchor, " ", "%20")
	}
	label := p.body.Line(0, trail, anchor)
	label.Rank = markdown.LabelRank // so that no page ends with it
	return label
}

// ranked returns the units that match fairly, best first. Equals keep the order of the page,
// except that what stands above the headline comes last.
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
	place := func(i int32) int {
		if int(s.units[i].block) < s.headline {
			return len(s.units) + int(i)
		}
		return int(i)
	}
	slices.SortFunc(ranked, func(a, b int32) int {
		return cmp.Or(cmp.Compare(s.units[b].score, s.units[a].score), cmp.Compare(place(a), place(b)))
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
