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

// Preview says whether a page gives only the opening of its text.
type Preview int

// The kinds of preview.
const (
	NoPreview Preview = iota
	FreeRest          // the rest is for those who log in or open an app
	PaidRest
)

func previewOf(page *parse.Page, headline *html.Node) Preview {
	start := cmp.Or(headline, page.Body)
	isMarked := StatesThatItIsPaid(page)
	search := gateSearch{start: start, paragraph: start, reach: gateReach, fullReach: gateReach}
	if isMarked {
		search.fullReach = markedGateReach
	}
	search.run(page.Body)
	isMarked = isMarked || search.named
	isGated := search.gate != nil && (isMarked || !isInSignup(search.gate))
	isSuspect := isMarked || search.folded
	isPreview := isGated || (isSuspect && isCutShort(page.Body, start))
	if !isPreview {
		return NoPreview
	}
	if isMarked || (isGated && search.asksMoney) {
		return PaidRest
	}
	return FreeRest
}

// StatesThatItIsPaid reports whether a meta tag or JSON-LD says so.
func StatesThatItIsPaid(page *parse.Page) bool {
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
	gate      *html.Node // the block that asks to pay or to log in for the rest
	named     bool       // an element there is named as a paywall
	folded    bool       // a line there offers the rest in an app, or to followers
	asksMoney bool       // the gate does

	start     *html.Node // the headline, or the body
	paragraph *html.Node // the last running text, or start
	before    *html.Node // the one before the gate
	reach     int        // how many more texts to look at
	fullReach int
	searched  int
}

func (s *gateSearch) run(body *html.Node) {
	for n := s.start; n != nil && s.searched < maxSearched; {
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
	if text == "" {
		return
	}
	isInReach := s.reach > 0 || dom.IsHeading(n.Parent)
	if isInReach && s.gate == nil && len(text) <= maxGateBytes {
		s.tryAsGate(n, text)
	}
	if len(text) < minParagraphBytes || blockOf(n) == s.gate {
		s.reach--
		return
	}
	s.paragraph = blockOf(n)
	s.reach = s.fullReach
	s.searched += len(text)
	if s.gate != nil && s.goesOnPastGate() {
		s.gate = nil
	}
}

// tryAsGate notes a text that speaks of the rest of the article, in a line that names a way to get it.
func (s *gateSearch) tryAsGate(n *html.Node, text string) {
	block := blockOf(n)
	isMidParagraph := block == s.paragraph && block.DataAtom == atom.P
	if isMidParagraph || block == s.start || !speaksOfTheRest(text) {
		return
	}
	line, _ := dom.Label(block)
	line = withoutQuotations(strings.ToLower(line))
	asksMoney := dom.HasWord(line, payKeys[:]...)
	switch {
	case len(line) > maxGateBytes || !speaksOfTheRest(line):
	case asksMoney, dom.HasWord(line, logins[:]...), dom.HasWord(line, freeKeys[:]...):
		s.asksMoney = asksMoney
		s.gate = block
		s.before = s.paragraph
	case dom.HasWord(line, foldKeys[:]...):
		s.folded = true
	}
}

// goesOnPastGate reports whether the last paragraph belongs to the same text as the one before the gate.
// A gate ahead of all running text is only a label.
func (s *gateSearch) goesOnPastGate() bool {
	return s.before == s.start || s.paragraph.Parent == s.before.Parent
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
