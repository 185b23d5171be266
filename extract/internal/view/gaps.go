package view

import "webfetch/extract/internal/markdown"

// appendRuns adds the blocks of a passage, with "…" wherever its section has more.
// A table stays in one piece, so the rows that it lacks are marked once, after it.
func (s *search) appendRuns(blocks []markdown.Block, runs []run) []markdown.Block {
	if s.startsMidway(runs[0].start) {
		blocks = append(blocks, s.ellipsis)
	}
	lacksRows := false
	for i, r := range runs {
		for _, b := range s.blocksOf(r) {
			if lacksRows && !s.body.SameTable(blocks[len(blocks)-1], b) {
				blocks = append(blocks, s.ellipsis)
				lacksRows = false
			}
			b.Ruled = false // a rule parts passages
			blocks = append(blocks, b)
		}
		isLast := i == len(runs)-1
		switch {
		case !isLast && s.continuesTable(r.end-1, runs[i+1].start):
			lacksRows = true
		case !isLast || lacksRows || s.endsMidway(runs[0].start, r.end-1):
			blocks = append(blocks, s.ellipsis)
			lacksRows = false
		}
	}
	return blocks
}

func (s *search) continuesTable(before, after int) bool {
	return s.endsBlock(before) && s.startsBlock(after) && s.inSameTable(before, after)
}

// startsMidway reports whether piece i is within a paragraph, a list or a table.
func (s *search) startsMidway(i int) bool {
	if i == 0 {
		return false
	}
	inList := s.isItem(i) && s.isItem(i-1)
	inTable := s.inSameTable(i-1, i) && !s.isHeader(i-1)
	return !s.startsBlock(i) || inList || inTable
}

// endsMidway reports whether the section of a passage goes on after its last piece.
// Its subsections count if the passage has the heading, and so could pass for the whole.
func (s *search) endsMidway(first, last int) bool {
	next := last + 1
	if next == len(s.pieces) {
		return false
	}
	home := s.home(first)
	if home == none {
		return !s.opensSection(next)
	}
	goesOn := int(s.pieces[next].from) < s.blocks[home].Reach
	hasHeading := int(s.firstPieces[home]) >= first
	return !s.endsBlock(last) || goesOn && (hasHeading || !s.opensSection(next))
}
