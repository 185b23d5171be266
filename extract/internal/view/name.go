package view

import (
	"cmp"
	"strings"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
)

// How surely a line defines a name, and does not only mention it. A piece that has every term scores about 1.
const (
	endsTitle    = 0.5 // it is the last word of a heading
	isPartOfName = 2.0 // it ends a signature, or is one of several spellings
	isName       = 3.0 // it is the line, or the line's anchor
	sameCase     = 0.5 // added to these
)

// maxDefining is how many bytes of a line are searched for a name.
const maxDefining = 200

// name is a query, taken for the name of an entry.
type name struct{ text, lower string }

func newName(query string) name { return name{query, lowerCase(query)} }

// withoutDashes is an option as a list of settings names it.
func (n name) withoutDashes() name { return newName(cmp.Or(strings.TrimLeft(n.text, "-"), n.text)) }

// definedByPiece says how surely piece i defines a name.
func (s *search) definedByPiece(i int, n name) (score float32) {
	b := s.blockOf(i)
	text := s.foldedText(i)
	for line := range strings.Lines(text) {
		if b.Kind == markdown.Row {
			line, _, _ = strings.Cut(line, "\t")
		}
		score = max(score, n.definedBy(line, b.Kind == markdown.Heading))
		// In plain text, data and code, any line may be a heading, a key or a declaration.
		if b.Kind < markdown.Code {
			break
		}
	}
	if bare := n.withoutDashes(); score == 0 && b.Rank > 0 && bare != n {
		return min(isPartOfName, bare.definedBy(text, b.Kind == markdown.Heading))
	}
	return score
}

// hasAnchorFor reports whether an anchor at piece i spells a name.
// A method's anchor often has its class, where its text does not.
func (s *search) hasAnchorFor(i int, n name) bool {
	for _, a := range s.anchorsFrom(int(s.pieces[i].from)) {
		if a.From >= int(s.pieces[i].to) {
			break
		}
		owner, endsWithName := strings.CutSuffix(a.Name, n.text)
		isQualified := endsWithName && strings.HasSuffix(owner, ".")
		if isQualified || strings.EqualFold(a.Name, n.text) {
			return true
		}
	}
	return false
}

// definedBy says how surely a heading, a signature or a first cell defines the name.
func (n name) definedBy(line string, isHeading bool) (score float32) {
	line = strings.TrimSpace(line[:min(len(line), maxDefining)])
	lower := lowerCase(line)
	for end := 0; ; {
		i := strings.Index(lower[end:], n.lower)
		if i < 0 {
			return score
		}
		start := end + i
		end = start + len(n.lower)
		if !isBoundary(lower, start) || !isBoundary(lower, end) || !n.mayPrecede(lower[end:]) {
			continue
		}
		this := definedAfter(lower[:start], isHeading && !strings.Contains(lower, "("))
		if this > 0 && line[start:end] == n.text {
			this += sameCase
		}
		score = max(score, this)
	}
}

// mayPrecede reports whether text can follow a name where it is defined: parameters, a value or mere marks.
// Only an option is followed by words.
func (n name) mayPrecede(text string) bool {
	after := strings.TrimLeft(text, " ")
	if strings.IndexAny(after, `([<=,:{|"（：`) == 0 || dom.Fold(after) == "" {
		return true
	}
	return n.text[0] == '-' && text[0] == ' '
}

// definedAfter judges a name by what stands before it on its line.
func definedAfter(before string, inProse bool) float32 {
	isLetter := func(r rune) bool { return isPaired(r) || isInWord(r) && !dom.IsDigit(r) }
	switch {
	case strings.Contains(before, "("): // a parameter
		return 0
	case !strings.ContainsFunc(before, isLetter):
		return isName
	case inProse && strings.HasSuffix(before, " ") && !strings.HasSuffix(before, ", "):
		return endsTitle
	case strings.ContainsAny(before[len(before)-1:], " .:*&#/") || strings.HasSuffix(before, " --"):
		return isPartOfName
	}
	return 0
}
