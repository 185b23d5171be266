package view

import (
	"cmp"
	"slices"

	"webfetch/extract/internal/markdown"
)

const (
	// earlyShare is how much of an answer is kept strictly best first.
	earlyShare = 0.45
	// maxEarly is the size, in bytes, up to which a passage there takes in lesser text beside it.
	maxEarly = 1200
)

// passage is pieces of one section, which stand under one label in the order of the page.
type passage struct {
	runs []run
	size int // bytes
}

// compose returns a choice as blocks, and reports whether any passage has an anchor.
func (c *choice) compose() (blocks []markdown.Block, anchored bool) {
	for _, p := range c.passages() {
		runs := c.withLeaders(p.runs)
		first := int(c.pieces[runs[0].start].block)
		last := int(c.pieces[runs[len(runs)-1].end-1].block)
		trail := c.trail(c.headOfCard(first))
		anchor := c.anchorFor(first, last)
		start := len(blocks)
		if trail+anchor != "" {
			blocks = append(blocks, c.label(trail, anchor))
		}
		blocks = c.appendRuns(blocks, runs)
		blocks[start].Ruled = start > 0
		anchored = anchored || anchor != ""
	}
	return c.underColumns(blocks), anchored
}

// underColumns puts the names of a file's columns above blocks from it, unless they start with them.
func (s *search) underColumns(blocks []markdown.Block) []markdown.Block {
	if s.columns.To == 0 || len(blocks) == 0 || blocks[0].From == s.columns.From {
		return blocks
	}
	return slices.Insert(blocks, 0, s.columns)
}

// takenRun is a run, and the turn at which its best piece was taken.
type takenRun struct {
	run
	turn int32
}

// runs returns the chosen pieces as runs, best first.
func (c *choice) runs() (runs []takenRun) {
	slices.Sort(c.taken)
	for _, piece := range c.taken {
		i := int(piece)
		if !c.staysWithPrevious(i) {
			runs = append(runs, takenRun{run{i, i}, c.turns[i]})
		}
		last := &runs[len(runs)-1]
		last.end++
		last.turn = min(last.turn, c.turns[i])
	}
	slices.SortStableFunc(runs, func(a, b takenRun) int { return cmp.Compare(a.turn, b.turn) })
	return runs
}

// staysWithPrevious reports whether piece i was taken with the one before it, or goes on its paragraph.
func (c *choice) staysWithPrevious(i int) bool {
	if !c.has(i - 1) {
		return false
	}
	goesOnParagraph := !c.startsBlock(i) && c.blockOf(i).Kind == markdown.Paragraph
	return goesOnParagraph || c.turns[i] == c.turns[i-1]
}

// home returns the head of the section that piece i is in or opens, or none.
func (s *search) home(i int) int {
	block := s.headOfCard(int(s.pieces[i].block))
	if isSection(s.blocks[block]) {
		return block
	}
	return s.parent(block)
}

// place is what the runs of one passage have in common, so that one trail and one anchor fit them all.
type place struct {
	home         int
	isPastAnchor bool
}

func (s *search) placeOf(r run) place {
	home := s.home(r.start)
	return place{home, home != none && int(s.pieces[r.end-1].to) > s.anchoredReach(home)}
}

// passages gathers the runs. The best matches stay short and apart, so that the next best come soon.
// The other runs follow in one passage for each section, which saves labels and reads in order.
func (c *choice) passages() []*passage {
	runs := c.runs()
	total := 0
	for _, r := range runs {
		total += c.sizeOf(r.run)
	}
	var early, late []*passage
	latestEarly, lateOf := map[place]*passage{}, map[place]*passage{}
	passed := 0
	for i, r := range runs {
		at := c.placeOf(r.run)
		isEarly := i == 0 || float64(passed) < earlyShare*float64(total) && c.hasTerm(r.run)
		p := latestEarly[at]
		switch {
		case p != nil && c.joins(r.run, p, isEarly && p == early[len(early)-1]):
		case isEarly:
			p = new(passage)
			early = append(early, p)
			latestEarly[at] = p
		case lateOf[at] == nil:
			p = new(passage)
			late = append(late, p)
			lateOf[at] = p
		default:
			p = lateOf[at]
		}
		p.runs = append(p.runs, r.run)
		p.size += c.sizeOf(r.run)
		passed += c.sizeOf(r.run)
	}
	return c.concat(early, slices.DeleteFunc(late, c.isBareHeading))
}

// concat puts the late passages after the early ones. If the two that meet are of one section, they become one,
// unless that puts much lesser text ahead of the better.
func (s *search) concat(early, late []*passage) []*passage {
	if len(early) == 0 || len(late) == 0 {
		return append(early, late...)
	}
	last, next := early[len(early)-1], late[0]
	ahead := 0
	for _, r := range next.runs {
		if r.start < last.runs[0].start {
			ahead += s.sizeOf(r)
		}
	}
	if ahead <= maxEarly && s.placeOf(last.runs[0]) == s.placeOf(next.runs[0]) {
		last.runs = append(last.runs, next.runs...)
		late = late[1:]
	}
	return append(early, late...)
}

// hasTerm reports whether a run has any of the query itself.
func (s *search) hasTerm(r run) bool {
	return slices.ContainsFunc(s.verdicts[r.start:r.end], func(v verdict) bool { return v.own > 0 })
}

// isBareHeading reports whether a passage is a heading that came along for text which stands in another.
func (s *search) isBareHeading(p *passage) bool {
	r := p.runs[0]
	isOnePiece := len(p.runs) == 1 && r.end == r.start+1
	return isOnePiece && s.opensSection(r.start) && !s.hasTerm(r)
}

// joins reports whether a run is added to an early passage of its section.
// If the run would come next anyway, it may make the passage as long as it likes.
func (c *choice) joins(r run, p *passage, comesNext bool) bool {
	if c.isInSmallSection(r.start) {
		return true
	}
	last := p.runs[len(p.runs)-1]
	sameTable := c.inSameTable(last.end-1, r.start)
	follows := last.end == r.start || sameTable && last.end < r.start
	if follows && comesNext {
		return true
	}
	isBeside := follows || sameTable || r.end == last.start
	return isBeside && p.size+c.sizeOf(r) <= maxEarly
}

func (s *search) isInSmallSection(i int) bool {
	home := s.home(i)
	return home != none && home != s.headline && s.blocks[home].Reach-s.blocks[home].From <= wholeSection
}

// withLeaders returns runs in the order of the page, with the lines that say what each is about.
func (s *search) withLeaders(runs []run) (joined []run) {
	all := slices.Clone(runs)
	for _, r := range runs {
		for _, leader := range s.leadersOfPiece(r.start) {
			all = append(all, run{leader, leader + 1})
		}
	}
	slices.SortFunc(all, func(a, b run) int { return cmp.Compare(a.start, b.start) })
	for _, r := range all {
		if last := len(joined) - 1; last >= 0 && r.start <= joined[last].end {
			joined[last].end = max(joined[last].end, r.end)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}
