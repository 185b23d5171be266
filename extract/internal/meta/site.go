package meta

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

const (
	// maxUnstatedName is the weight up to which the end of a title is taken for a site that is named nowhere else.
	maxUnstatedName = 25
	// maxNameInTab is the weight past which it is a slogan.
	maxNameInTab = 40
)

// site returns the name of the site, for a page with this title.
func (s *sources) site(title string) string {
	site := s.statedSite()
	if site == "" || strings.Contains(site, "://") {
		site = cmp.Or(s.titles.siteBeside(title), s.linked.publisher, s.tags.first("sitename"))
	}
	if dom.Fold(site) == dom.Fold(title) {
		return ""
	}
	return shortSiteName(site, title)
}

func (s *sources) statedSite() string {
	site := html.UnescapeString(s.tags.first("og:site_name")) // templates often escape it twice
	return cmp.Or(Clean(site), s.linked.site)
}

// shortSiteName takes off a site's name the page's title, which some repeat in it, and the credit for its software.
func shortSiteName(site, title string) string {
	const maxSiteName = 100 // characters
	site = withoutTrailer(site)
	if head, tail, _ := cutAtLastSeparator(site); head == title && tail != "" {
		site = tail
	}
	return shorten(site, maxSiteName)
}

// siteBeside returns the name that stands with the title in the tab, if there is one.
func (t titles) siteBeside(title string) string {
	head, tail, _ := cutAtLastSeparator(t.tab)
	first, middle, _ := cutAtLastSeparator(head)
	isShortOpening := first == "" && dom.Weight(head) < min(maxUnstatedName, dom.Weight(tail))
	switch {
	case isSlogan(tail) && strings.Contains(first, title): // "Title | Site | Slogan"
		head, tail = first, middle
	case tail == title && isShortOpening: // "Site | Title"
		return head
	}
	opensWithTitle := title != "" && strings.Contains(dom.Fold(head), dom.Fold(title))
	if !opensWithTitle || dom.Weight(tail) > maxNameInTab {
		return ""
	}
	return tail
}

// isSlogan tells what a site says of itself from what it is called.
func isSlogan(text string) bool {
	const maxWords = 6
	isChineseSentence := dom.Weight(text) > maxUnstatedName && dom.ContainsAny(text, "的", "，", "！")
	return strings.Count(text, " ") >= maxWords || isChineseSentence
}

// siteNames are the names that the site goes by: the one that it states, folded, and its host.
type siteNames struct{ stated, host string }

// siteNames takes the end of the tab for the site's name when the page states the rest as a title by itself.
func (s *sources) siteNames() siteNames {
	stated := cmp.Or(s.statedSite(), s.linked.publisher, s.tags.first("application-name"))
	names := siteNames{stated: dom.Fold(stated), host: hostName(s.url)}
	head, tail, _ := cutAtLastSeparator(s.titles.tab)
	if names.stated != "" || head == "" || names.match(head) {
		return names
	}
	socialLacksTail := s.titles.social != "" && !strings.Contains(s.titles.social, tail)
	if socialLacksTail || s.hasHeading(head) {
		names.stated = dom.Fold(tail)
	}
	return names
}

func (s *sources) hasHeading(text string) bool {
	folded := dom.Fold(text)
	return slices.ContainsFunc(s.seen.headings, func(n *html.Node) bool {
		label, _ := dom.Label(n)
		return dom.IsHeading(n) && dom.Fold(label) == folded
	})
}

func hostName(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return dom.Site(u.Hostname())
}

// match reports whether text is the stated name, the host, or one of the host's labels but the last.
func (s siteNames) match(text string) bool {
	folded := dom.Fold(text)
	if folded == s.stated || folded == dom.Fold(s.host) {
		return folded != ""
	}
	lastDot := max(0, strings.LastIndexByte(s.host, '.'))
	for label := range strings.SplitSeq(s.host[:lastDot], ".") {
		if folded == dom.Fold(label) {
			return true
		}
	}
	return false
}

// strip takes the site's and the section's names off a stated title.
func (s siteNames) strip(title string) string {
	const maxNames = 3
	for range maxNames {
		head, tail, strong := cutAtLastSeparator(title)
		switch {
		case head == "":
			return title
		case s.match(head) && !s.match(tail):
			return tail
		case !s.match(tail) && !s.looksLikeName(head, tail, strong):
			return s.withoutOpeningName(title)
		}
		title = head
	}
	return title
}

// looksLikeName judges the tail of a title by its length beside the head's.
func (s siteNames) looksLikeName(head, tail string, afterStrongSeparator bool) bool {
	headWeight, tailWeight := dom.Weight(head), dom.Weight(tail)
	if afterStrongSeparator {
		return tailWeight < 2*headWeight
	}
	return s.stated == "" && tailWeight <= maxUnstatedName && tailWeight < headWeight
}

func (s siteNames) withoutOpeningName(title string) string {
	if first, rest, _ := strings.Cut(title, " | "); s.match(first) && rest != "" {
		return rest
	}
	return title
}
