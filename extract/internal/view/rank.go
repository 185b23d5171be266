package view

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"webfetch/extract/internal/markdown"
)

// What a term's rarity is multiplied by.
const (
	asPart      = 0.3 // it is a phrase or a character, and so counts beside its words
	inTitle     = 0.6 // the whole page is about it
	acrossWords = 0.4 // it is a pair of characters that is no word
)

// The share of a term's weight that a piece gets. One that has the term once gets about 1.
const (
	repeated     = 0.3 // added, at most, if it has it more often
	byLength     = 0.2 // added or taken, at most, since a long piece has more words by chance
	inTrail      = 0.6 // if a heading, a leader or a header above it has it
	alsoInTrail  = 0.3 // added if both do
	perLevel     = 0.8 // of that, for each heading that is nearer
	inNeighbour  = 0.6 // if the piece before or after it has it
	acrossHeads  = 0.3 // of that, if a heading stands between them
	averagePiece = 250 // bytes
)

// After how many bytes half of a neighbour's share is left. What follows a word says more of it than what precedes.
const (
	reachOn   = 450
	reachBack = 200
)

// What the score of a piece is multiplied by, for what it is.
const (
	asHead        = 1.2
	asFirst       = 1.05 // under its head, which is where a thing is defined
	asLinks       = 0.4
	asCitation    = 0.3
	aboveHeadline = 0.7
	asLine        = 0.4 // of the score for defining a name, if it heads nothing
)

// verdict is what ranking finds out about a piece.
type verdict struct {
	own     float32 // the share of the query that it has itself
	score   float32
	isMatch bool // it has a term, or stands under something that does
	isEntry bool // it heads the entry that the query names
}

// askedWord is what ranking finds out about a word of the query.
type askedWord struct {
	holders []int32 // the pieces that have it, or its rarest pair of characters
	isFound bool    // in any form
	isTopic bool    // the title has it
}

// rank scores every piece, and reports whether anything matches.
func (s *search) rank(ctx context.Context) (matches bool, err error) {
	s.verdicts = make([]verdict, len(s.pieces))
	s.words = make([]askedWord, len(s.query.words))
	found := make([]occurrences, len(s.pieces))
	nearby := make([]float32, len(s.pieces))
	var total float32
	for i, t := range s.query.terms {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		s.locate(t, found)
		count := countFound(found)
		if count == 0 {
			continue
		}
		if t.kind == aWord {
			s.noteWord(t, found)
			matches = true
		}
		weight := s.weightOf(i, count)
		total += weight
		s.spread(found, nearby)
		s.credit(weight, found, nearby)
	}
	if matches {
		s.weighKinds(total)
	}
	return matches, nil
}

func countFound(found []occurrences) (count int) {
	for _, f := range found {
		if f.count > 0 {
			count++
		}
	}
	return count
}

func (s *search) noteWord(t term, found []occurrences) {
	var holders []int32
	for i, f := range found {
		if f.quality >= otherForm {
			holders = append(holders, int32(i))
		}
	}
	word := &s.words[t.from]
	if !word.isFound || len(holders) < len(word.holders) {
		word.holders = holders
	}
	word.isFound = true
	word.isTopic = word.isTopic || s.isTopic(t)
}

// isTopic reports whether the title has a term.
func (s *search) isTopic(t term) bool { return s.topic.has(t) }

// weightOf returns what term i counts for, if count pieces have it. Its rarity is that of BM25.
func (s *search) weightOf(i, count int) float32 {
	t := s.query.terms[i]
	weight := float32(math.Log(1 + (float64(len(s.pieces)-count)+0.5)/(float64(count)+0.5)))
	if t.kind != aWord {
		weight *= asPart
	}
	if s.isTopic(t) {
		weight *= inTitle
	}
	if straddles(s.query.terms, i, s.lower) {
		weight *= acrossWords
	}
	return weight
}

// straddles reports whether a pair of characters is the end of one word and the start of the next,
// which makes it rare without making it telling.
func straddles(terms []term, i int, lower string) bool {
	if i == 0 || i == len(terms)-1 {
		return false
	}
	before, pair, after := terms[i-1].word, terms[i].word, terms[i+1].word
	first, size := utf8.DecodeRuneInString(pair)
	overlaps := strings.HasSuffix(before, pair[:size]) && strings.HasPrefix(after, pair[size:])
	if !isPaired(first) || terms[i+1].kind != aWord || !overlaps {
		return false
	}
	count := countUpTo(lower, pair, len(lower))
	return countUpTo(lower, before, count) == count && countUpTo(lower, after, count) == count
}

func countUpTo(text, word string, most int) (count int) {
	for range offsetsOf(text, word) {
		count++
		if count == most {
			break
		}
	}
	return count
}

// fade returns what is left of a value after size bytes, if half is left after reach.
func fade(value float32, size int, reach float32) float32 {
	const negligible = 1e-6 // and processors are slow on the smallest numbers
	if value < negligible {
		return 0
	}
	return value * reach / (reach + float32(size))
}

// spread works out how near each piece is to one that has a term.
func (s *search) spread(found []occurrences, nearby []float32) {
	var carried float32
	for i, p := range s.pieces {
		if carried > 0 && s.opensSection(i) {
			carried *= acrossHeads
		}
		nearby[i] = carried
		carried = max(found[i].quality, fade(carried, p.size(), reachOn))
	}
	carried = 0
	for i, p := range slices.Backward(s.pieces) {
		nearby[i] = max(nearby[i], carried)
		carried = max(found[i].quality, fade(carried, p.size(), reachBack))
		if carried > 0 && s.opensSection(i) {
			carried *= acrossHeads
		}
	}
}

// credit adds a term to the score of each piece. A piece counts it once, from where it counts most,
// so one that has all words in or around it beats one that has a few of them often.
func (s *search) credit(weight float32, found []occurrences, nearby []float32) {
	for i, p := range s.pieces {
		v, f := &s.verdicts[i], found[i]
		above := s.qualityAbove(int(p.block), found)
		share := max(inNeighbour*nearby[i], inTrail*above)
		if f.count > 0 {
			often := 1 + repeated*(1-1/f.count)
			short := 1 - byLength + fade(2*byLength, p.size(), averagePiece)
			share = max(share, f.quality*often*short) + alsoInTrail*above
			v.own += weight * f.quality
		}
		v.score += weight * share
		v.isMatch = v.isMatch || f.count > 0 || above > 0
	}
}

// qualityAbove returns how well a term occurs in the headings, the leaders and the header above a block.
func (s *search) qualityAbove(block int, found []occurrences) (quality float32) {
	share := float32(1)
	head := s.parent(block)
	for range maxTrail {
		if head == none || head == s.headline {
			break
		}
		quality = max(quality, share*found[s.firstPieces[head]].quality)
		share *= perLevel
		head = s.parent(head)
	}
	leader := s.leaders[block]
	for range maxLeaders {
		if leader == none {
			break
		}
		quality = max(quality, found[s.firstPieces[leader+1]-1].quality)
		leader = s.leaders[leader]
	}
	if b := s.blocks[block]; b.Kind == markdown.Row && !s.isHeader(int(s.firstPieces[block])) {
		for _, row := range s.body.HeaderOf(b) {
			quality = max(quality, found[s.pieceAt(row.From)].quality)
		}
	}
	return quality
}

// weighKinds turns each score into a share of total, applies what its piece is, and finds the best.
func (s *search) weighKinds(total float32) {
	asked := newName(s.query.text)
	var bestScore float32
	for i, p := range s.pieces {
		v := &s.verdicts[i]
		v.own /= total
		v.score *= s.worth(int(p.block)) / total
		if v.own == 0 {
			continue
		}
		if int(p.block) != s.headline {
			s.weighDefinition(i, asked)
		}
		if v.score > bestScore {
			s.best = i
			bestScore = v.score
		}
	}
}

// worth returns what the score of a block is multiplied by.
func (s *search) worth(block int) float32 {
	worth := float32(1)
	switch s.roles[block] {
	case forLinks:
		worth = asLinks
	case forCiting:
		worth = asCitation
	}
	switch {
	case block <= s.headline:
		return worth * aboveHeadline
	case s.blocks[block].Rank > 0:
		return worth * asHead
	case block > 0 && s.parent(block) == block-1:
		return worth * asFirst
	}
	return worth
}

// weighDefinition adds to the score of piece i if it defines the name that was asked for.
func (s *search) weighDefinition(i int, asked name) {
	v, p := &s.verdicts[i], s.pieces[i]
	b := s.blockOf(i)
	startsLinked := s.body.Linked(s.body.Part(b, int(p.from), int(p.from)+1)) > 0
	var defines float32
	switch {
	case s.hasAnchorFor(i, asked):
		v.score = max(v.score, v.own) // a link to itself makes no menu of it
		defines = max(isName, s.definedByPiece(i, asked))
	case s.roles[p.block] != forText, b.Rank == 0 && startsLinked:
		return
	default:
		defines = s.definedByPiece(i, asked)
	}
	if b.Rank == 0 {
		defines *= asLine
	}
	v.isEntry = isSection(b) && defines >= isPartOfName && s.hasText(int(p.block))
	if v.isEntry {
		v.score = s.worth(int(p.block)) // so that namesakes keep the order of the page
	}
	v.score += defines
}

// hasText reports whether the entry of a head starts with more than a menu.
func (s *search) hasText(head int) bool {
	const maxLooked = 20
	end := min(s.blockAt(s.reach(head)), head+maxLooked)
	return end > head && slices.Contains(s.roles[head+1:end], forText)
}
