package view

import (
	"slices"

	"webfetch/extract/internal/markdown"
)

const (
	// inRegion is the share of the mean score around a piece that is added to its own.
	inRegion    = 0.3
	regionReach = 3000 // bytes
	// maxMatch caps a score where it counts for others, since defining a name says nothing of the neighbours.
	maxMatch = 1.5

	// inOpening is the share of the best score that is added to the page's lead, and openingReach is how
	// far that carries. Both grow, to twice as much, the less the query says.
	inOpening    = 0.3
	openingReach = 1800 // bytes
	// inFactBox is the share of that for a table between the headline and the lead.
	inFactBox = 0.7
	// anyText is added to all running text from the lead on, so that no answer is left half empty.
	anyText = 1e-7
)

// addSetting scores pieces for where they stand. An answer often lacks the question's words,
// and is then most likely in a part of the page that has them, or in its opening.
func (s *search) addSetting() {
	region := s.regionScores()
	for i, p := range s.pieces {
		v := &s.verdicts[i]
		isTitle := int(p.block) == s.headline && i != s.best // it is printed above the answer
		if !isTitle && (v.isMatch || s.roles[p.block] == forText) {
			v.score += inRegion * region[i] * s.worth(int(p.block))
		} else {
			v.score = 0
		}
	}
	growth := 1 + s.vagueness()
	bonus := growth * inOpening * min(s.verdicts[s.best].score, maxMatch)
	boxBonus := inFactBox * bonus
	for i, p := range s.pieces {
		switch block := int(p.block); {
		case s.roles[block] != forText || block <= s.headline:
		case block >= s.lead:
			s.verdicts[i].score += bonus + anyText
			bonus = fade(bonus, p.size(), growth*openingReach)
		case s.blocks[block].Kind == markdown.Row:
			s.verdicts[i].score += boxBonus
			boxBonus = fade(boxBonus, p.size(), growth*openingReach)
		}
	}
}

// regionScores returns for each piece the mean score of the text before it, plus that of the text after it.
func (s *search) regionScores() []float32 {
	region := make([]float32, len(s.pieces))
	var mean float32
	pass := func(i int, p piece) {
		score := min(s.verdicts[i].score, maxMatch)
		mean = fade(mean, p.size(), regionReach) + score - fade(score, p.size(), regionReach)
		region[i] += mean
	}
	for i, p := range s.pieces {
		pass(i, p)
	}
	mean = 0
	for i, p := range slices.Backward(s.pieces) {
		pass(i, p)
	}
	return region
}

// vagueness is the share of the query's words that point to no part of the page: it lacks them, or is all about them.
func (s *search) vagueness() float32 {
	vague := 0
	for _, word := range s.words {
		if !word.isFound || word.isTopic {
			vague++
		}
	}
	return float32(vague) / float32(len(s.words))
}
