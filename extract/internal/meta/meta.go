package meta

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
)

// maxTitle is in characters.
const maxTitle = 300

// Info is a page's metadata. Anything unknown is empty.
type Info struct {
	Title, Site, Date string
	Headline          *html.Node // the heading at the top of the content
	TitleNode         *html.Node // what shows the title, if anything does: the headline or a part of it
	Description       string
	Types             string // schema.org and Open Graph types, in lower case
	ArticleBody       string // from JSON-LD
	URL               string
	Next              string // the address in the head's link to what comes next, as written
	Offer             Offer
}

// sources are the places in which a page speaks of itself.
type sources struct {
	tags   metaTags
	linked linkedData
	titles titles
	seen   candidates
	body   *html.Node
	url    string
}

// Read gathers the metadata of a normalised page that was asked for at url.
func Read(page *parse.Page, url string) Info {
	s := gatherSources(page, url)
	info := Info{
		Description: s.tags.first("description", "og:description", "twitter:description"),
		Types:       strings.ToLower(s.linked.types + " " + s.tags.first("og:type")),
		ArticleBody: s.linked.body,
		URL:         s.url,
		Next:        page.Next,
	}
	names := s.siteNames()
	stated := s.titles.withoutSite(names)
	headline := s.headline(stated, names)
	line := readByline(headline.node, s.body)

	info.Headline = headline.node
	if headline.node == nil || !line.isDated() && headline.isSlogan(stated, info) {
		info.Title = cmp.Or(stated, s.titles.tab, s.titles.social)
	} else {
		info.Title = headline.text
		info.TitleNode = headline.shown
	}
	info.Site = s.site(info.Title)
	info.Date = s.publicationDate(line)
	info.Offer = offerOf(s.tags, s.linked, info.Types)
	return info
}

func gatherSources(page *parse.Page, url string) *sources {
	s := &sources{
		tags:   page.Meta,
		linked: readLinkedData(page.LinkedData),
		seen:   findCandidates(page.Body),
		body:   page.Body,
		url:    cmp.Or(url, page.Canonical),
	}
	s.titles = titles{
		tab:    withoutTrailer(Clean(page.Title)),
		social: withoutTrailer(s.tags.first("og:title", "twitter:title", "articletitle")),
		linked: s.linked.headline,
	}
	return s
}

// Clean makes one visible line, of bounded length, of a title or a name.
func Clean(s string) string {
	const maxRead = 20 * maxTitle // white space and invisible characters may be most of it
	s = shorten(strings.TrimSpace(s), maxRead)
	return shorten(dom.Squeeze(dom.Visible(s)), maxTitle)
}

// shorten cuts s after so many characters, and marks the cut.
func shorten(s string, characters int) string {
	for i := range s {
		if characters == 0 {
			return s[:i] + "…"
		}
		characters--
	}
	return s
}
