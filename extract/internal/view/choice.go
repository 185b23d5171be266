package view

import (
	"math"
	"slices"

	"webfetch/extract/internal/markdown"
)

// Sizes, in units.
const (
	// What marks and a label are taken to add to a passage, and a line end to a piece.
	perPassage = 20
	perLabel   = 60
	perPiece   = 2

	shortAnswer = 1800   // mentions of a name are added to its entry up to this
	maxLater    = 60_000 // the matches that are given after the first answer
)

// Sizes, in bytes of plain text.
const (
	cutEntry     = 3500 // how much is given of the best entry, if not all of it fits
	otherEntry   = 1000 // and of others of the same name
	wholeSection = 2500 // a section this small comes whole with the best match, and is never scattered
	maxLead      = 900
)

const (
	// alike is the share of the best match that makes another about as good.
	alike = 0.85
	// perWord is how many pieces an answer owes to each word of the query.
	perWord = 2
	// maxRefused is how many pieces may fail to fit before an answer is taken to be full.
	maxRefused = 30
)

// choice is the pieces of one answer.
type choice struct {
	*search
	taken  []int32
	turns  []int32 // by piece: when it was taken, from 1, or else 0
	turn   int32
	budget int // units
	spent  int
	isFull bool // something did not fit the budget
}

func (s *search) newChoice(budget int) *choice {
	return &choice{search: s, turns: make([]int32, len(s.pieces)), budget: budget}
}

// choose takes the best pieces that fit in a budget, and the best one even if it does not.
func (s *search) choose(budget int) *choice {
	c := s.newChoice(budget)
	if s.namesEntry() {
		c.takeEntries()
	} else {
		c.takeMatches()
	}
	return c
}

// namesEntry reports whether the query is the name of an entry.
func (s *search) namesEntry() bool { return s.verdicts[s.best].isEntry }

// takeEntries makes the short answer for a name: its entries, then a few mentions.
func (c *choice) takeEntries() {
	head := int(c.pieces[c.best].block)
	whole := c.entry(head, len(c.text))
	if len(c.ranked) > 1 && c.isNamesake(int(c.ranked[1])) {
		whole = c.entry(head, cutEntry)
	}
	c.takeBest(whole, c.entry(head, min(cutEntry, c.budget-c.budget/4)), c.entry(head, 0))
	c.takeRanked(c.budget, 1, otherEntry, c.isNamesake)
	c.takeRanked(min(c.budget, shortAnswer), 1, smallEntry, func(i int) bool {
		return c.isAsGood(i) && c.roles[c.pieces[i].block] == forText
	})
}

// isNamesake reports whether piece i heads an entry that answers about as well as the best.
func (s *search) isNamesake(i int) bool {
	return s.verdicts[i].isEntry && s.verdicts[i].score >= alike*s.verdicts[s.best].score
}

// isAsGood reports whether piece i has about as much of the query as the best.
func (s *search) isAsGood(i int) bool { return s.verdicts[i].own >= alike*s.verdicts[s.best].own }

// takeMatches fills the budget. Half way, it sees to the words that the best matches lack, and to the lead.
func (c *choice) takeMatches() {
	all := func(int) bool { return true }
	c.takeBest(c.around(c.best, min(wholeSection, c.budget/2)), c.around(c.best, 0))
	c.takeRanked(c.budget/2, 1, smallEntry, all)
	for wanted := 1; wanted <= perWord; wanted++ {
		for _, word := range c.words {
			c.cover(word.holders, wanted)
		}
	}
	if slices.ContainsFunc(c.words, func(word askedWord) bool { return word.isTopic }) {
		c.takeLead()
	}
	c.takeRanked(c.budget, maxRefused, smallEntry, all)
}

// takeBest takes the first of some runs around the best piece that fits, or else that piece alone.
func (c *choice) takeBest(runs ...run) {
	for _, r := range runs {
		if c.take(r, c.budget) {
			return
		}
	}
	c.take(run{c.best, c.best + 1}, math.MaxInt)
}

// takeRanked takes the wanted pieces, best first, until some have not fitted in limit.
func (c *choice) takeRanked(limit, refusals, maxEntry int, isWanted func(i int) bool) {
	for _, piece := range c.ranked {
		i := int(piece)
		if c.has(i) || !isWanted(i) {
			continue
		}
		if !c.take(c.around(i, maxEntry), limit) {
			refusals--
		}
		if refusals == 0 {
			return
		}
	}
}

// cover takes the best of the pieces that have a word, unless as many as are wanted have been taken.
func (c *choice) cover(holders []int32, wanted int) {
	left := slices.DeleteFunc(slices.Clone(holders), func(i int32) bool { return c.has(int(i)) })
	if len(left) == 0 || len(holders)-len(left) >= wanted {
		return
	}
	best := int(slices.MinFunc(left, c.byScore))
	c.take(c.around(best, 0), c.budget)
}

// takeLead takes the opening paragraph, which answers most of what is asked about a page's topic.
func (c *choice) takeLead() {
	if c.lead == len(c.blocks) {
		return
	}
	b := c.blocks[c.lead]
	c.take(c.runOf(b.From, min(b.To, b.From+maxLead)), c.budget)
}

func (c *choice) has(i int) bool { return i >= 0 && i < len(c.turns) && c.turns[i] != 0 }

// take adds the pieces of a run if no more than limit is then spent, and reports whether it did.
func (c *choice) take(r run, limit int) bool {
	cost := c.costOf(r, limit-c.spent)
	if c.spent+cost > limit {
		c.isFull = c.isFull || limit == c.budget
		return false
	}
	c.spent += cost
	c.turn++
	for i := r.start; i < r.end; i++ {
		if !c.has(i) {
			c.turns[i] = c.turn
			c.taken = append(c.taken, int32(i))
		}
	}
	return true
}

// costOf returns about what a run would add to the answer. It stops counting once that is over most.
func (c *choice) costOf(r run, most int) (cost int) {
	standsApart := !c.has(r.start-1) && !c.has(r.end)
	if standsApart && c.blockOf(r.start).Kind != markdown.Row {
		cost = perPassage
		if c.home(r.start) != c.headline {
			cost += perLabel
		}
	}
	for i := r.start; i < r.end && cost <= most; i++ {
		if !c.has(i) {
			cost += markdown.SizeOf(c.textOf(i)).Units + perPiece
		}
	}
	return cost
}

// rest chooses what c had no room for and is as good as its best: entries of the same name, or pieces that
// have the whole query. It also counts the pieces about as good that are in neither choice.
func (c *choice) rest() (later *choice, more int) {
	later = c.newChoice(maxLater)
	for _, piece := range c.ranked {
		i := int(piece)
		if c.has(i) || later.has(i) || !c.isAsGood(i) {
			continue
		}
		if c.isOwed(i) && !later.isFull {
			later.take(c.without(c.around(i, 0), i), later.budget)
		}
		if !later.has(i) {
			more++
		}
	}
	return later, more
}

func (s *search) isOwed(i int) bool {
	if s.namesEntry() {
		return s.isNamesake(i)
	}
	return s.verdicts[i].own >= alike && s.roles[s.pieces[i].block] == s.roles[s.pieces[s.best].block]
}

// without narrows a run to the pieces around piece i that are not in c.
func (c *choice) without(r run, i int) run {
	free := run{i, i + 1}
	for free.start > r.start && !c.has(free.start-1) {
		free.start--
	}
	for free.end < r.end && !c.has(free.end) {
		free.end++
	}
	return free
}
