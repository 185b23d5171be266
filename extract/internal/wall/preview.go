package wall

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
)

// Nine in ten of the pages that are marked as paid are served whole, and many free ones ask for a subscription. So
// a preview needs a gate where its text stops, or else the mark together with a text that is cut short.

const (
	// minParagraphBytes make a text running text.
	minParagraphBytes = 100
	// gateReach is how many texts after the running text a gate may stand, as it does under a heading and a price.
	gateReach = 8
	// markedGateReach is for the few pages that are marked as paid, and so worth a longer search.
	markedGateReach = 60
	// maxGateBytes is a sentence or two.
	maxGateBytes = 240
	// maxPreviewWeight is a few paragraphs.
	maxPreviewWeight = 1000
	// maxWeightWithTeasers adds the other paragraphs of a preview's page. More may be an article in many wrappers.
	maxWeightWithTeasers = 3 * maxPreviewWeight
	// maxSearched is the running text, in bytes, within which a preview ends.
	maxSearched = 30_000
)

// isPreview reports whether the page gives only the opening of its text.
func isPreview(page *parse.Page, headline *html.Node) bool {
	start := cmp.Or(headline, page.Body)
	isMarked := statesThatItIsPaid(page)
	search := gateSearch{fullReach: gateReach}
	if isMarked {
		search.fullReach = markedGateReach
	}
	search.run(page.Body, start)
	isMarked = isMarked || search.named
	if search.gate != nil && (isMarked || !isInSignup(search.gate)) {
		return true
	}
	return isMarked && isCutShort(page.Body, start)
}

func statesThatItIsPaid(page *parse.Page) bool {
	isLocked := func(m parse.Meta) bool {
		return (m.Name == "article:content_tier" && m.Content == "locked") ||
			(m.Name == "isaccessibleforfree" && strings.EqualFold(m.Content, "false"))
	}
	return slices.ContainsFunc(page.Meta, isLocked) || slices.ContainsFunc(page.LinkedData, deniesBeingFree)
}

func deniesBeingFree(linkedData []byte) bool {
	_, value, _ := bytes.Cut(linkedData, []byte(`"isAccessibleForFree"`))
	value = bytes.TrimLeft(value, ": \t\r\n\"")
	value = bytes.TrimPrefix(value, []byte("https://schema.org/"))
	return bytes.HasPrefix(value, []byte("false")) || bytes.HasPrefix(value, []byte("False"))
}

// gateSearch goes through the texts of a page, and looks at those that closely follow running text.
type gateSearch struct {
	gate  *html.Node // the block that asks to pay or to log in for the rest
	named bool       // an element there is named as a paywall

	paragraph *html.Node // the last running text
	before    *html.Node // the one before the gate
	reach     int        // how many more texts to look at
	fullReach int
	searched  int
}

func (s *gateSearch) run(body, start *html.Node) {
	for n := start; n != nil && s.searched < maxSearched; {
		if n.DataAtom == atom.Nav || n.DataAtom == atom.Footer || n.DataAtom == atom.Pre {
			n = dom.After(n, body)
			continue
		}
		if n.Type == html.TextNode {
			s.readText(n)
		} else if s.reach > 0 && isNamedAsPaywall(n) {
			s.named = true
		}
		n = dom.Next(n, body)
	}
}

func (s *gateSearch) readText(n *html.Node) {
	text := strings.TrimSpace(n.Data)
	mayBeGate := s.reach > 0 && s.gate == nil && len(text) <= maxGateBytes
	switch {
	case text == "":
	case mayBeGate && !s.isMidParagraph(n) && isGate(n):
		s.gate = blockOf(n)
		s.before = s.paragraph
	case len(text) >= minParagraphBytes:
		s.paragraph = blockOf(n)
		s.reach = s.fullReach
		s.searched += len(text)
		if s.gate != nil && s.goesOnPastGate() {
			s.gate = nil
		}
	default:
		s.reach--
	}
}

// isMidParagraph reports whether a text is a link or the like in the last running text.
func (s *gateSearch) isMidParagraph(n *html.Node) bool {
	return s.paragraph.DataAtom == atom.P && blockOf(n) == s.paragraph
}

// goesOnPastGate reports whether the last paragraph belongs to the same text as the one before the gate.
func (s *gateSearch) goesOnPastGate() bool {
	return s.paragraph != s.gate && s.paragraph.Parent == s.before.Parent
}

func blockOf(n *html.Node) *html.Node {
	for !dom.IsBlock(n) && n.Parent != nil {
		n = n.Parent
	}
	return n
}

func isNamedAsPaywall(n *html.Node) bool {
	classes := dom.Classes(n)
	isNamed := strings.Contains(classes, "wall") && dom.ContainsAny(classes, "paywall", "Paywall", "regwall")
	return isNamed && n.DataAtom != atom.P // some sites give the class to each paragraph that they serve
}

// isGate reports whether a text speaks of the rest of the article, in a line that names a way to get it.
func isGate(text *html.Node) bool {
	if !speaksOfTheRest(strings.TrimSpace(text.Data)) {
		return false
	}
	line, _ := dom.Label(blockOf(text))
	line = withoutQuotations(strings.ToLower(line))
	return len(line) <= maxGateBytes && speaksOfTheRest(line) && dom.HasWord(line, keys[:]...)
}

// isInSignup reports whether a gate stands over the field for a newsletter, which free blogs word in the same way.
func isInSignup(gate *html.Node) bool {
	isAddressField := func(n *html.Node) bool { return n.DataAtom == atom.Input && dom.Attr(n, "type") == "email" }
	return gate.Parent != nil && dom.Find(gate.Parent, isAddressField) != nil
}

// isCutShort reports whether the longest run of paragraphs from start on is short, or trails off.
func isCutShort(body, start *html.Node) bool {
	weights := map[*html.Node]int{} // by the grandparent of a paragraph, which may have a wrapper of its own
	var most, all int
	var ending string
	for n := start; n != nil; n = dom.Next(n, body) {
		if n.Type != html.TextNode || n.Parent.DataAtom == atom.A {
			continue
		}
		block := blockOf(n)
		if block.DataAtom != atom.P && len(n.Data) < minParagraphBytes {
			continue
		}
		run := cmp.Or(block.Parent.Parent, block.Parent)
		weight := dom.Weight(n.Data)
		all += weight
		weights[run] += weight
		if weights[run] > most {
			most = weights[run]
			ending = strings.TrimSpace(n.Data)
		}
	}
	isShort := most <= maxPreviewWeight && all <= maxWeightWithTeasers
	return isShort || strings.HasSuffix(ending, "...") || strings.HasSuffix(ending, "…")
}
