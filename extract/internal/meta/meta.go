package meta

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
)

// maxTitle is in characters.
const maxTitle = 300

// Info is a page's metadata. Anything unknown is empty.
type Info struct {
	Title, Site, Author string
	Date, Updated       string     // YYYY-MM-DD
	Headline            *html.Node // the heading at the top of the content
	TitleNode           *html.Node // what shows the title, if anything does: the headline or a part of it
	Description         string     // one line
	Types               string     // schema.org and Open Graph types, in lower case
	ArticleBody         string     // from JSON-LD
	URL                 string
	Next                string // the address in the head's link to what comes next, as written
	FullText            string // the address of a paper's PDF, as written
	Offer               Offer

	// These are what the page's data is searched by.
	OwnTitles        []string // the titles that are more than the site's name
	WholeDescription string   // the longest that the head states, with its lines; or a title that is the whole post
	IsOfOneThing     bool     // the head describes this page, and not the whole site
	LacksDate        bool     // it is an article or keeps a place for a date, but its markup has none
}

// Byline is what another source knows of a page. Anything unknown is empty.
type Byline struct{ Title, Author, Account, Date, Updated string }

// Complete fills in what is still unknown. A change counts only if it is later than the publication.
func (info *Info) Complete(b Byline) {
	if info.Headline == nil && b.Title != "" {
		info.Title = b.Title
	}
	if dom.Fold(b.Author) != dom.Fold(info.Site) {
		info.Author = cmp.Or(info.Author, b.Author)
	}
	if !strings.Contains(info.Author, b.Account) && info.Author != "" {
		info.Author += " (" + b.Account + ")"
	}
	if b.Date != info.Updated { // which the page gave as the day of a change
		info.Date = cmp.Or(info.Date, b.Date)
	}
	info.Updated = cmp.Or(info.Updated, b.Updated)
	if info.Updated <= info.Date {
		info.Updated = ""
	}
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
		Description:      s.tags.first("description", "og:description", "twitter:description"),
		WholeDescription: s.tags.longest("description", "og:description", "twitter:description"),
		Types:            strings.ToLower(s.linked.types + " " + s.tags.first("og:type")),
		ArticleBody:      s.linked.body,
		URL:              s.url,
		Next:             page.Next,
		FullText:         s.tags.first("citation_pdf_url"),
	}
	names := s.siteNames()
	line := s.readTitle(&info, names)
	info.Offer = offerOf(s.tags, s.linked, info.Types)
	info.IsOfOneThing = len(info.OwnTitles) > 0 && s.describesOneThing()

	info.Complete(Byline{Date: s.publicationDate(line), Updated: s.lastChange(info.Headline)})
	isArticle := dom.ContainsAny(info.Types, "article", "posting")
	info.Author = s.author(info.Headline, isArticle || info.Date != "", names)
	info.LacksDate = info.Date == "" && (isArticle || s.seen.hasEmptyDate) && !isFrontPage(s.url)
	return info
}

// readTitle sets the title, the site and what goes with them, and returns the headline's byline.
func (s *sources) readTitle(info *Info, names siteNames) byline {
	stated := s.titles.withoutSite(names)
	headline := s.headline(stated, names)
	line := readByline(headline.node, s.body)
	info.Headline = headline.node
	if headline.node == nil || !line.isDated() && headline.isSlogan(stated, *info) {
		info.Title = cmp.Or(stated, s.titles.tab, s.titles.social)
	} else {
		info.Title = headline.text
		info.TitleNode = headline.shown
	}
	for _, title := range [...]string{info.Title, stated, s.titles.tab} {
		if stated != "" && title != "" && !slices.Contains(info.OwnTitles, title) {
			info.OwnTitles = append(info.OwnTitles, title)
		}
	}
	info.Site = s.site(info.Title)
	if info.TitleNode != nil {
		info.Title += headline.suffix
	}
	if post := s.tags.longest("og:title"); isWholePost(post) {
		info.Title = openingOf(post)
		info.TitleNode = nil
		if len(post) > len(info.WholeDescription) {
			info.WholeDescription = post
		}
	}
	return line
}

// describesOneThing reports whether the tags for link previews name a kind of thing, or an address within the site.
func (s *sources) describesOneThing() bool {
	if kind := s.tags.first("og:type"); kind != "" && kind != "website" {
		return true
	}
	address := s.tags.first("og:url")
	return address != "" && !isFrontPage(address)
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
		social: withoutTrailer(s.tags.first("og:title", "twitter:title", "articletitle", "citation_title")),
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
