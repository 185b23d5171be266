package view

import (
	"slices"
	"strings"

	"webfetch/extract/internal/markdown"
)

// maxUnaskedTarget is the longest target that is kept for a link which does not match, in bytes.
const maxUnaskedTarget = 300

// withTargets returns the body in which, among blocks, only the links that answer the query keep their targets.
// lost reports whether that takes an address which the reader might miss.
func (s *search) withTargets(blocks []markdown.Block) (_ *markdown.Body, lost bool) {
	terms := s.termsForLinks()
	var last string
	body := s.body.WithTargets(blocks, func(link markdown.Link) bool {
		target := link.Target()
		if target == "" || target == last {
			return false
		}
		words := newHaystack(link.Words())
		if slices.ContainsFunc(terms, words.has) || s.belongsToMatch(link, target) {
			last = target
			return true
		}
		lost = true
		return false
	})
	return body, lost
}

// termsForLinks returns the words of the query, less those of the title if there are others: most links have them.
func (s *search) termsForLinks() []term {
	words := slices.DeleteFunc(slices.Clone(s.query.terms), func(t term) bool { return t.kind != aWord })
	telling := slices.DeleteFunc(slices.Clone(words), s.isTopic)
	if len(telling) == 0 {
		return words
	}
	whole := lowerCase(s.query.text)
	return append(telling, term{word: whole, stem: whole})
}

// belongsToMatch reports whether a link to another page is what a match offers: it is in a row or a line that has
// the whole query ("Linux | Download"), or is a line under a heading that has some of it ("Downloads").
func (s *search) belongsToMatch(link markdown.Link, target string) bool {
	isWithinPage := strings.HasPrefix(target, s.body.Address()+"#")
	if isWithinPage || len(target) > maxUnaskedTarget {
		return false
	}
	i := s.pieceAt(link.From)
	b, v := s.blockOf(i), s.verdicts[i]
	isLine := b.Rank != markdown.TermRank && b.To-b.From <= shortLine
	if isLine && v.own >= alike {
		return true
	}
	isWholeBlock := link.From == b.From && link.To == b.To
	return isWholeBlock && v.isMatch
}
