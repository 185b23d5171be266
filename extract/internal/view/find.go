package view

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"webfetch/extract/internal/markdown"
)

const (
	// maxTries is how often an answer that fits is written again to fill its room better.
	maxTries = 5
	// slack is the share of its room that an answer may leave empty.
	slack = 0.02
)

// search is a page with its pieces ranked against a query.
type search struct {
	*cutPage
	query    query
	topic    haystack // the title
	leaders  []int32  // by block
	roles    []role   // by block
	lead     int      // the block that opens the running text
	ellipsis markdown.Block
	columns  markdown.Block // the line that names them, in a file of records

	folded       string  // the pieces without accents, and a line end after each
	lower        string  // the same in lower case
	foldedStarts []int32 // by piece, and one more for the end

	verdicts []verdict   // by piece
	words    []askedWord // by word of the query
	best     int         // the piece that matches best
	ranked   []int32     // the pieces that are worth giving, best first
}

// Found is a search that matched. It adds labels to the body, so it is not safe for concurrent use.
type Found struct{ search *search }

// Passages is the answer to a search.
type Passages struct {
	Body        *markdown.Body   // to write them with
	First       []markdown.Block // they fit the room that was given, unless not even the best piece does
	Later       []markdown.Block // matches as good as the best, for which First had no room
	More        int              // matches about as good that are in neither
	Anchored    bool             // some passage has an anchor
	LostTargets bool             // some link gives only its words
}

// Find ranks the page against a query. It returns nil if nothing matches, and fails only if ctx ends.
func (p *Structure) Find(ctx context.Context, query string) (*Found, error) {
	s := &search{cutPage: cutUp(p), query: parseQuery(query), leaders: leadersOf(p), roles: rolesOf(p)}
	s.topic = newHaystack(p.title)
	s.fold()
	matches, err := s.rank(ctx)
	if !matches {
		return nil, err
	}
	if !s.namesEntry() {
		s.lead = s.findLead()
		s.addSetting()
	}
	s.sort()
	s.ellipsis = s.body.Line(0, "…", "")
	return &Found{s}, nil
}

func (s *search) sort() {
	for i, v := range s.verdicts {
		if v.score > 0 && (v.own > 0 || !s.namesEntry()) {
			s.ranked = append(s.ranked, int32(i))
		}
	}
	slices.SortFunc(s.ranked, s.byScore)
}

// byScore orders pieces best first, and equals as on the page.
func (s *search) byScore(a, b int32) int {
	return cmp.Or(cmp.Compare(s.verdicts[b].score, s.verdicts[a].score), cmp.Compare(a, b))
}

// LacksMostWords reports whether half or more of the query's words are nowhere on the page.
func (f *Found) LacksMostWords() bool {
	lacking := 0
	for _, word := range f.search.words {
		if !word.isFound {
			lacking++
		}
	}
	return 2*lacking >= len(f.search.words)
}

// RepeatFirstLine puts the first line of a file, which names the columns of its records, above passages from it.
func (f *Found) RepeatFirstLine() {
	const maxNames = 2000 // bytes
	s := f.search
	file := s.blocks[0]
	if end := strings.IndexByte(s.body.TextOf(file), '\n'); end > 0 && end <= maxNames {
		s.columns = s.body.Part(file, file.From, file.From+end)
	}
}

// Passages returns the best passages, best first, each under its trail and its anchor.
// If inJSON, they fit the room once they are a string of JSON.
func (f *Found) Passages(room markdown.Size, inJSON bool) (result Passages) {
	first := f.search.fill(room, inJSON)
	later, more := first.rest()
	result.More = more
	result.First, result.Anchored = first.compose()
	result.Later, _ = later.compose()
	result.Body, result.LostTargets = f.search.withTargets(slices.Concat(result.First, result.Later))
	return result
}

// fill chooses as much as fits in room once it is written. What labels, marks and links add is
// known only then, so each try corrects the budget for the next.
func (s *search) fill(room markdown.Size, inJSON bool) *choice {
	var best *choice
	enough, tooMuch := 0, 2*room.Units
	budget := room.Units
	for try := 0; budget > enough && (try < maxTries || best == nil); try++ {
		c := s.choose(budget)
		filled := c.shareOf(room, inJSON)
		switch {
		case filled > 1:
			tooMuch = min(budget, c.spent)
		case !c.isFull || filled > 1-slack:
			return c
		default:
			best = c
			enough = budget
		}
		budget = int(float64(c.spent) / filled * (1 - slack/2))
		if budget <= enough || budget >= tooMuch || try >= maxTries {
			budget = (enough + tooMuch) / 2
		}
	}
	if best == nil {
		return s.choose(0)
	}
	return best
}

// shareOf returns how much of room a choice takes when it is written, in the measure that is scarcer.
func (c *choice) shareOf(room markdown.Size, inJSON bool) float64 {
	blocks, _ := c.compose()
	body, _ := c.withTargets(blocks)
	if inJSON {
		body = body.InJSON()
	}
	size := body.Measure(blocks)
	return max(float64(size.Units)/float64(room.Units), float64(size.Bytes)/float64(room.Bytes))
}
