package view

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"strings"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
)

// A unit that has every term scores 1 before these apply.
const (
	inTrail     = 0.6  // a term that only a heading above it has
	inNeighbour = 0.25 // a term that only the unit before or after it has
	repeated    = 1.1  // a term that it has more than once
	acrossWords = 0.25 // a pair of characters that is no word
	forOpening  = 1.15 // it is the first under its head, which is where a thing is defined
	forHead     = 1.3  // it heads an entry
	forLinks    = 0.4  // it is mostly links, as a table of contents is
	forLong     = 0.9  // it is longer than longUnit, and so has more words by chance

	// Added when the query is what the unit defines, and not only something that it mentions.
	isAnchor     = 3.0
	isName       = 3.0
	isPartOfName = 2.0 // its last word, or one of several spellings
	sameCase     = 0.5
	asLine       = 0.4 // the share of these for a row, an item or a line that heads nothing

	longUnit = 600 // bytes
	maxLead  = 200 // bytes of a line in which a name is sought
)

// rank scores every unit that has a term of the query.
func (s *search) rank(ctx context.Context, query string) error {
	lower, terms := lowerCase(s.text), termsOf(query)
	weights, total := make([]float32, len(terms)), float32(0)
	var hits []hit
	for i, t := range terms {
		if err := ctx.Err(); err != nil {
			return err
		}
		if hits = s.hits(t, lower, hits[:0]); asksPrice(t.word) {
			hits = s.withAmounts(hits)
		}
		if len(hits) == 0 {
			continue
		}
		weights[i] = float32(math.Log(1 + (float64(len(s.units))+1)/float64(len(hits))))
		if straddles(terms, i, lower) {
			weights[i] *= acrossWords
		}
		total += weights[i]
		for _, h := range hits {
			s.units[h.unit].terms |= 1 << i
			s.units[h.unit].score += float32(weights[i] * h.quality) // the conversion keeps processors from fusing the two steps
		}
	}
	sum := func(terms uint64) (weight float32) {
		for ; terms != 0; terms &= terms - 1 {
			weight += weights[bits.TrailingZeros64(terms)]
		}
		return weight
	}
	name := newName(query)
	for i := range s.units {
		u := &s.units[i]
		if u.terms == 0 {
			continue
		}
		above := s.termsAbove(i) &^ u.terms
		beside := (s.units[max(0, i-1)].terms | s.units[min(len(s.units)-1, i+1)].terms) &^ (u.terms | above)
		u.score = s.weigh(u, (u.score+float32(inTrail*sum(above))+float32(inNeighbour*sum(beside)))/total, name)
	}
	return nil
}

// straddles reports whether a pair of characters is the end of one word and the start of the next,
// which makes it rare without making it telling.
func straddles(terms []term, i int, lower string) bool {
	if i == 0 || i == len(terms)-1 {
		return false
	}
	first, size := utf8.DecodeRuneInString(terms[i].word)
	if !isPaired(first) || !strings.HasSuffix(terms[i-1].word, string(first)) || !strings.HasPrefix(terms[i+1].word, terms[i].word[size:]) {
		return false
	}
	return strings.Count(lower, terms[i].word) <= min(strings.Count(lower, terms[i-1].word), strings.Count(lower, terms[i+1].word))
}

type hit struct {
	unit    int32
	quality float32
}

// hits appends the units that have a term, in order.
func (s *search) hits(t term, lower string, found []hit) []hit {
	for at, u := 0, 0; ; at += len(t.stem) {
		i := strings.Index(lower[at:], t.stem)
		if at += i; i < 0 {
			return found
		}
		quality := t.quality(s.text, lower, at)
		for u < len(s.units)-1 && int(s.units[u].to) <= at {
			u++
		}
		switch last := len(found) - 1; {
		case quality == 0:
		case last >= 0 && int(found[last].unit) == u:
			found[last].quality = max(found[last].quality, quality*repeated)
			if quality == wholeWord { // nothing more can be learnt from this unit
				at = max(at, int(s.units[u].to)-len(t.stem))
			}
		default:
			found = append(found, hit{int32(u), quality})
		}
	}
}

// withAmounts adds the short units that state an amount of money: a shop seldom calls its price one.
func (s *search) withAmounts(found []hit) []hit {
	named := found
	for i, u := range s.units {
		if len(named) > 0 && int(named[0].unit) == i {
			named = named[1:]
		} else if s.size(i) <= shortLine && holdsAmount(s.text[u.from:u.to]) {
			found = append(found, hit{int32(i), wholeWord * repeated})
		}
	}
	return found
}

// termsAbove returns the terms in the heads of the entries around a unit, and in a row's header.
func (s *search) termsAbove(unit int) (terms uint64) {
	block := s.units[unit].block
	for head, depth := s.parents[block], 0; head != none && depth < maxTrail; head, depth = s.parents[head], depth+1 {
		terms |= s.units[s.firstUnit[head]].terms
	}
	for _, row := range s.body.HeaderOf(s.blocks[block]) {
		terms |= s.units[s.unitAt(row.From)].terms
	}
	return terms
}

// weigh applies what a unit is to the share of the query that it has.
func (s *search) weigh(u *unit, score float32, query name) float32 {
	b := s.part(*u)
	if b.To-b.From > longUnit {
		score *= forLong
	}
	if b.Rank == 0 && u.block > 0 && s.parents[u.block] == u.block-1 {
		score *= forOpening
	}
	text := s.body.TextOf(b)
	isLinks := b.Kind != markdown.Heading && 2*s.body.Linked(b) > len(text)
	startsLinked := s.body.Linked(s.body.Part(b, b.From, b.From+1)) > 0
	var defines float32
	for line := range strings.Lines(text) {
		if b.Kind == markdown.Row {
			line, _, _ = strings.Cut(line, "\t")
		}
		// In plain text, data and code, any line may be a heading, a key or a declaration.
		if defines = max(defines, query.definedBy(strings.TrimSpace(line[:min(len(line), maxLead)]))); b.Kind < markdown.Code {
			break
		}
	}
	if bare := query.withoutDashes(); defines == 0 && b.Rank > 0 && bare != query {
		defines = min(isPartOfName, bare.definedBy(text[:min(len(text), maxLead)]))
	}
	if s.hasAnchor(b, query) {
		defines, isLinks, startsLinked = max(defines, isAnchor), false, false
	}
	switch {
	case isLinks && (b.Rank == 0 || s.body.Linked(b) >= len(text)-len(text)/10):
		return score * forLinks
	case b.Rank > 0:
		return float32(score*forHead) + defines
	case startsLinked:
		return score
	}
	return score + float32(asLine*defines)
}

// hasAnchor reports whether an anchor at a block spells the query: a method's often has its class, where its text does not.
func (s *search) hasAnchor(b markdown.Block, query name) bool {
	const maxAnchors = 8
	anchors := s.body.Anchors[s.anchorsAt(b.From):]
	for _, a := range anchors[:min(len(anchors), maxAnchors)] {
		if a.From >= b.To {
			break
		}
		if strings.EqualFold(a.Name, query.text) || strings.HasSuffix(a.Name, query.text) && a.Name[len(a.Name)-len(query.text)-1] == '.' {
			return true
		}
	}
	return false
}

// name is a query, taken for the name of an entry.
type name struct{ text, lower string }

func newName(query string) name { return name{query, lowerCase(query)} }

// withoutDashes is an option as a list of settings names it.
func (n name) withoutDashes() name { return newName(cmp.Or(strings.TrimLeft(n.text, "-"), n.text)) }

// definedBy says how surely a heading, signature or first cell defines the name.
func (n name) definedBy(lead string) (score float32) {
	lower := lowerCase(lead)
	for from := 0; ; {
		i := strings.Index(lower[from:], n.lower)
		if i < 0 {
			return score
		}
		start := from + i
		from = start + len(n.lower)
		before, after := lower[:start], strings.TrimLeft(lower[from:], " ")
		this := float32(0)
		switch {
		case !isBoundary(lower, start) || !isBoundary(lower, from) || strings.Contains(before, "("):
		case after != "" && !strings.ContainsAny(after[:1], `([<=,:{|"`) && !strings.HasPrefix(after, "（") && !strings.HasPrefix(after, "：") &&
			dom.Fold(after) != "" && (n.text[0] != '-' || lower[from] != ' '): // only an option is followed by words
		case !strings.ContainsFunc(before, func(r rune) bool { return isPaired(r) || isInWord(r) && r > '9' }):
			this = isName
		case strings.ContainsAny(before[len(before)-1:], " .:*&#/") || strings.HasSuffix(before, " --"):
			this = isPartOfName
		}
		if this > 0 && lead[start:from] == n.text {
			this += sameCase
		}
		score = max(score, this)
	}
}
