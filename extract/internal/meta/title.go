package meta

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// titles are the ones that a page states outside its body.
type titles struct{ tab, social, linked string }

// withoutSite returns the first stated title that is more than the site's name, less that name.
func (t titles) withoutSite(names siteNames) string {
	for _, title := range [...]string{t.social, t.linked, t.tab} {
		title = names.strip(title)
		if title != "" && !names.match(title) {
			return title
		}
	}
	return ""
}

// folded returns each different title that is more than the site's name, folded and less that name.
func (t titles) folded(names siteNames) []string {
	var all []string
	for _, title := range [...]string{t.linked, t.social, t.tab} {
		title = names.strip(title)
		if title == "" || names.match(title) {
			continue
		}
		if folded := dom.Fold(title); !slices.Contains(all, folded) {
			all = append(all, folded)
		}
	}
	return all
}

// How far a heading agrees with a stated title, from 0 to 1, and what it needs that for.
const (
	nearlySame   = 0.9  // an h1 that looks like the site's name or masthead
	mostlyAgrees = 0.6  // anything but an h1
	fairlyAgrees = 0.4  // an h1 with no byline, to be the title of a page that is no article
	partlyAgrees = 0.3  // an h1 in a footer, an aside or a dialog
	barelyAgrees = 0.15 // an h1 that is too short for a headline, outside the main content
	hardlyAgrees = 0.1  // an h1 with no byline, to be the title of an article
)

const (
	// topEdge lets an h1 that half agrees beat a lesser heading that agrees in full, which is often a breadcrumb.
	topEdge = 0.5
	// headingEdge breaks the tie between a heading and an element that is only named as a title.
	headingEdge = 0.05
	// minHeadlineWeight and minDatedWeight are more than "Menu" or "News" weighs.
	minHeadlineWeight, minDatedWeight = 12, 10
	// minTellingWeight is more than the name of a section weighs.
	minTellingWeight = 15
)

// heading is an element that may show the title.
type heading struct {
	node, shown *html.Node // the element, and the part of it that is the title
	text        string
	suffix      string  // a year or a number that the heading adds to the text
	agreement   float64 // with the stated titles
}

// headline returns the heading that a reader would call the title, if there is one.
func (s *sources) headline(stated string, names siteNames) heading {
	best := bestHeading(s.seen.headings, s.titles.folded(names), names)
	if best.node == nil && dom.Weight(stated) < minTellingWeight {
		return datedHeading(s.seen.headings, s.body)
	}
	return best
}

// isSlogan reports whether a headline that has no byline is too unlike the stated title to stand for it.
// An article's headline may differ more, since editors word the two apart.
func (h heading) isSlogan(stated string, info Info) bool {
	needed := fairlyAgrees
	if dom.ContainsAny(info.Types, "article", "posting") {
		needed = hardlyAgrees
	}
	isStatedWithCare := info.Description != "" && dom.Weight(stated) >= minHeadlineWeight
	return isStatedWithCare && h.agreement < needed
}

func bestHeading(candidates []*html.Node, stated []string, names siteNames) heading {
	var best heading
	bestScore := 0.0
	for _, n := range candidates {
		h := heading{node: n, shown: cmp.Or(statedPart(n, stated), n)}
		h.text, _ = dom.Label(h.shown)
		folded := dom.Fold(h.text)
		if folded == "" || utf8.RuneCountInString(h.text) > maxTitle {
			continue
		}
		h.agreement = agreement(n, folded, stated)
		if h.agreement < nearlySame && isTeaser(n, candidates) {
			continue
		}
		if score := h.score(len(stated) > 0, names); score > bestScore {
			best, bestScore = h, score
		}
		if best.agreement == 1 && best.node.DataAtom == atom.H1 {
			break
		}
	}
	return best.withoutStub()
}

// datedHeading is for a page whose stated title says little, such as a section's name: the headline
// is then the one heading with a date right under it. A listing has several.
func datedHeading(candidates []*html.Node, body *html.Node) heading {
	var found heading
	for _, n := range candidates {
		text, _ := dom.Label(n)
		fits := dom.Weight(text) >= minDatedWeight && utf8.RuneCountInString(text) <= maxTitle
		if !fits || dom.Inside(n, found.node) {
			continue
		}
		if hasLink(n) || !readByline(n, body).close {
			continue
		}
		if found.node != nil {
			return heading{}
		}
		found = heading{node: n, shown: n, text: text}
	}
	return found
}

// isTeaser reports whether an h1 is a link, and one of several that are made alike, as on a blog's front page.
func isTeaser(h1 *html.Node, candidates []*html.Node) bool {
	const minTeasers = 3
	leadsAway := func(n *html.Node) bool {
		link := cmp.Or(dom.Find(n, dom.Is(atom.A)), dom.Closest(n, 1, dom.Is(atom.A)))
		return link != nil && !strings.HasPrefix(dom.Attr(link, "href"), "#") && dom.Has(link, "href")
	}
	if h1.DataAtom != atom.H1 || !leadsAway(h1) {
		return false
	}
	count := 0
	for _, n := range candidates {
		isAlike := n.DataAtom == atom.H1 && dom.Attr(n, "class") == dom.Attr(h1, "class")
		if count < minTeasers && isAlike && leadsAway(n) {
			count++
		}
	}
	return count == minTeasers
}

func hasLink(n *html.Node) bool { return dom.Find(n, dom.Is(atom.A)) != nil }

// statedPart returns the part of an h1 that is the whole stated title, where the rest is a kicker, a tag or a subtitle.
func statedPart(n *html.Node, stated []string) *html.Node {
	const maxParts = 8
	if n.DataAtom != atom.H1 || n.FirstChild == n.LastChild {
		return nil
	}
	part := n.FirstChild
	for i := 0; part != nil && i < maxParts; i++ {
		if label, _ := dom.Label(part); label != "" && slices.Contains(stated, dom.Fold(label)) {
			return part
		}
		part = part.NextSibling
	}
	return nil
}

// withoutStub takes in what would be left of the heading, where that could not stand alone: a label such as "Title:"
// goes, and a year or a number joins the title.
func (h heading) withoutStub() heading {
	const maxStubWeight = 12
	if h.shown == h.node {
		return h
	}
	whole, _ := dom.Label(h.node)
	before, after, _ := strings.Cut(whole, h.text)
	rest := strings.TrimSpace(before + after)
	switch {
	case dom.Weight(rest) > maxStubWeight:
	case strings.HasSuffix(rest, ":") || strings.HasSuffix(rest, "："):
		h.shown = h.node
	case before == "" && strings.ContainsFunc(rest, dom.IsDigit) && strings.ContainsAny(rest, "(（#+"):
		h.shown = h.node
		h.suffix = " " + rest
	}
	return h
}

// agreement compares a heading's folded text with the stated titles. Only an h1 may be worded differently.
func agreement(n *html.Node, folded string, stated []string) float64 {
	best := 0.0
	for _, title := range stated {
		if n.DataAtom == atom.H1 || strings.Contains(title, folded) {
			best = max(best, likeness(folded, title))
		}
	}
	return best
}

// score is above zero for a heading that can be the title.
func (h heading) score(isTitleStated bool, names siteNames) float64 {
	switch {
	case h.node.DataAtom == atom.H1 && h.isOfTheSite(isTitleStated, names):
		return 0
	case h.node.DataAtom == atom.H1:
		return h.agreement + topEdge
	case h.agreement < mostlyAgrees:
		return 0
	case dom.IsHeading(h.node):
		return h.agreement + headingEdge
	}
	return h.agreement - headingEdge
}

// isOfTheSite reports whether an h1 heads the site or one of its boxes, and not this page.
func (h heading) isOfTheSite(isTitleStated bool, names siteNames) bool {
	const boxLevels, contentLevels = 8, 4
	switch {
	case h.agreement >= nearlySame:
		return false
	case names.match(h.text) || isMasthead(h.node):
		return true
	case h.agreement < partlyAgrees && dom.Closest(h.node, boxLevels, isBesideContent) != nil:
		return true
	}
	isStrayWord := isTitleStated && h.agreement < barelyAgrees && dom.Weight(h.text) < minHeadlineWeight
	return isStrayWord && dom.Closest(h.node, contentLevels, dom.Is(atom.Main, atom.Article)) == nil
}

// isMasthead reports whether an h1 is named as the site's, or links to its front page.
func isMasthead(h1 *html.Node) bool {
	names := dom.Attr(h1, "class") + dom.Attr(h1, "id")
	isSiteTitle := dom.ContainsAny(names, "site-title", "site-name", "blog-title")
	if isSiteTitle || dom.Closest(h1, 1, dom.Hinted(dom.Logo)) != nil {
		return true
	}
	link := cmp.Or(dom.Find(h1, dom.Is(atom.A)), dom.Closest(h1, 2, dom.Is(atom.A)))
	return link != nil && isFrontPage(dom.Attr(link, "href"))
}

func isFrontPage(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.RawQuery != "" {
		return false
	}
	return u.Path == "/" || u.Path == "" && u.Host != ""
}

func isBesideContent(n *html.Node) bool {
	return dom.Is(atom.Footer, atom.Aside, atom.Nav)(n) || dom.Attr(n, "role") == "dialog"
}

// likeness is the share of their short runs of letters that two folded texts have in common.
func likeness(a, b string) float64 {
	if a == b {
		return 1
	}
	if strings.Contains(a, b) || strings.Contains(b, a) {
		const floor, span = 0.2, 0.75 // so that a part counts for something, and never for the whole
		return floor + span*float64(min(len(a), len(b)))/float64(max(len(a), len(b)))
	}
	const gram = 5 // bytes: a short word, or nearly two ideographs
	shared := 0
	for i := 0; i+gram <= len(a); i++ {
		if strings.Contains(b, a[i:i+gram]) {
			shared++
		}
	}
	return nearlySame * float64(shared) / float64(max(len(a), len(b)))
}
