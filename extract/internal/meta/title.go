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

// siteNames takes the end of the tab for the site's name when the page states the rest as a title by itself.
func (t titles) siteNames(site, address string, headings []*html.Node) siteNames {
	names := siteNames{dom.Fold(site), hostName(address)}
	head, tail, _ := cutAtLastSeparator(t.tab)
	if names.stated != "" || head == "" || names.match(head) {
		return names
	}
	if folded := dom.Fold(head); t.social != "" && !strings.Contains(t.social, tail) || slices.ContainsFunc(headings, func(n *html.Node) bool {
		label, _ := dom.Label(n)
		return dom.IsHeading(n) && dom.Fold(label) == folded
	}) {
		names.stated = dom.Fold(tail)
	}
	return names
}

// withoutSite returns the first stated title that is more than the site's name, less that name.
func (t titles) withoutSite(names siteNames) string {
	for _, title := range [...]string{t.social, t.linked, t.tab} {
		if title = names.strip(title); title != "" && !names.match(title) {
			return title
		}
	}
	return ""
}

// How far a heading agrees with a stated title, from 0 to 1, and what it needs that for.
const (
	nearlySame   = 0.9  // an h1 that looks like the site's name or masthead
	mostlyAgrees = 0.6  // anything but an h1
	partlyAgrees = 0.3  // an h1 in a footer, an aside or a dialog
	barelyAgrees = 0.15 // an h1 that is too short for a headline, outside the main content
)

const (
	// topEdge lets an h1 that half agrees beat a lesser heading that agrees in full, which is often a breadcrumb.
	topEdge = 0.5
	// headingEdge breaks the tie between a heading and an element that is only named as a title.
	headingEdge = 0.05
	// minHeadlineWeight and minDatedWeight are more than "Menu" or "News" weighs.
	minHeadlineWeight, minDatedWeight = 12, 10
)

// heading is an element that may show the title.
type heading struct {
	node, shown *html.Node // the element, and the part of it that is the title
	text        string
	agreement   float64 // with the stated titles
}

// bestHeading returns the heading that a reader would call the title, if there is one.
func (t titles) bestHeading(candidates []*html.Node, names siteNames) heading {
	var stated []string
	for _, title := range [...]string{t.linked, t.social, t.tab} {
		if title = names.strip(title); title != "" && !names.match(title) && !slices.Contains(stated, dom.Fold(title)) {
			stated = append(stated, dom.Fold(title))
		}
	}
	var best heading
	bestScore := 0.0
	for _, n := range candidates {
		h := heading{node: n, shown: cmp.Or(statedPart(n, stated), n)}
		if h.text, _ = dom.Label(h.shown); utf8.RuneCountInString(h.text) > maxTitle {
			continue
		}
		if score := h.score(stated, names); score > bestScore {
			best, bestScore = h, score
		}
		if best.agreement == 1 && best.node.DataAtom == atom.H1 {
			break
		}
	}
	return best
}

// datedHeading is for a page whose stated title says little, such as a section's name: the headline
// is then the one heading with a date right under it. An index has several.
func datedHeading(candidates []*html.Node, body *html.Node) heading {
	var found heading
	for _, n := range candidates {
		text, _ := dom.Label(n)
		if dom.Weight(text) < minDatedWeight || utf8.RuneCountInString(text) > maxTitle || dom.Inside(n, found.node) ||
			dom.Find(n, dom.Is(atom.A)) != nil || !readByline(n, body).close {
			continue
		}
		if found.node != nil {
			return heading{}
		}
		found = heading{node: n, shown: n, text: text}
	}
	return found
}

// statedPart returns the part of an h1 that is the whole stated title, where the rest is a kicker, a tag or a subtitle.
func statedPart(n *html.Node, stated []string) *html.Node {
	if n.DataAtom != atom.H1 || n.FirstChild == n.LastChild {
		return nil
	}
	for c, left := n.FirstChild, 8; c != nil && left > 0; c, left = c.NextSibling, left-1 {
		if label, _ := dom.Label(c); label != "" && slices.Contains(stated, dom.Fold(label)) {
			return c
		}
	}
	return nil
}

// score is above zero for a heading that can be the title. It sets the agreement.
func (h *heading) score(stated []string, names siteNames) float64 {
	folded, isTop := dom.Fold(h.text), h.node.DataAtom == atom.H1
	for _, title := range stated {
		if isTop || strings.Contains(title, folded) {
			h.agreement = max(h.agreement, likeness(folded, title))
		}
	}
	switch {
	case folded == "" || !isTop && h.agreement < mostlyAgrees:
		return 0
	case !isTop && dom.IsHeading(h.node):
		return h.agreement + headingEdge
	case !isTop:
		return h.agreement - headingEdge
	case h.agreement < nearlySame && (names.match(h.text) || isMasthead(h.node)),
		h.agreement < partlyAgrees && dom.Closest(h.node, 8, isBesideContent) != nil,
		h.agreement < barelyAgrees && len(stated) > 0 && dom.Weight(h.text) < minHeadlineWeight && dom.Closest(h.node, 4, dom.Is(atom.Main, atom.Article)) == nil:
		return 0
	}
	return topEdge + h.agreement
}

func isMasthead(h1 *html.Node) bool {
	if dom.Closest(h1, 1, dom.Hinted(dom.Logo)) != nil || dom.ContainsAny(dom.Attr(h1, "class")+dom.Attr(h1, "id"), "site-title", "site-name", "blog-title") {
		return true
	}
	link := cmp.Or(dom.Find(h1, dom.Is(atom.A)), dom.Closest(h1, 2, dom.Is(atom.A)))
	if link == nil {
		return false
	}
	home, err := url.Parse(dom.Attr(link, "href"))
	return err == nil && home.RawQuery == "" && (home.Path == "/" || home.Path == "" && home.Host != "")
}

func isBesideContent(n *html.Node) bool {
	return n.DataAtom == atom.Footer || n.DataAtom == atom.Aside || n.DataAtom == atom.Nav || dom.Attr(n, "role") == "dialog"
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
