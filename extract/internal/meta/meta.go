// Package meta finds what a page says about itself: title, site and date.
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

// Read gathers the metadata of a normalised page that was asked for at url.
func Read(page *parse.Page, url string) Info {
	tags, linked, seen := metaTags(page.Meta), readLinkedData(page.LinkedData), findCandidates(page.Body)
	info := Info{
		Site:        cmp.Or(Clean(html.UnescapeString(tags.first("og:site_name"))), linked.site),
		Description: tags.first("description", "og:description", "twitter:description"),
		Types:       strings.ToLower(linked.types + " " + tags.first("og:type")),
		ArticleBody: linked.body,
		URL:         cmp.Or(url, page.Canonical),
	}
	info.Next, info.Offer = page.Next, offerOf(tags, linked, info.Types)
	stated := titles{tab: withoutTrailer(Clean(page.Title)), social: withoutTrailer(tags.first("og:title", "twitter:title", "articletitle")), linked: linked.headline}
	names := stated.siteNames(cmp.Or(info.Site, linked.publisher, tags.first("application-name")), info.URL, seen.headings)
	title := stated.withoutSite(names)
	heading := stated.bestHeading(seen.headings, names)
	if heading.node == nil && dom.Weight(title) < 15 {
		heading = datedHeading(seen.headings, page.Body)
	}
	line := readByline(heading.node, page.Body)
	info.Headline, info.Title, info.TitleNode = heading.node, heading.text, heading.shown
	// A top heading with no byline, unlike the stated title, is a slogan. An article's headline may differ more.
	unlike := line.date == "" && (heading.agreement < 0.1 || heading.agreement < 0.4 && !dom.ContainsAny(info.Types, "article", "posting"))
	if heading.node == nil || unlike && info.Description != "" && dom.Weight(title) >= 12 {
		info.Title, info.TitleNode = cmp.Or(title, stated.tab, stated.social), nil
	}
	if info.Site == "" || strings.Contains(info.Site, "://") {
		info.Site = cmp.Or(stated.siteBeside(info.Title), linked.publisher, tags.first("sitename"))
	}
	if dom.Fold(info.Site) == dom.Fold(info.Title) {
		info.Site = ""
	}
	info.Site = shortSiteName(info.Site, info.Title)
	info.Date = publicationDate(tags, linked, seen, line, info.URL)
	return info
}

type metaTags []parse.Meta

// first returns the content of the first of the names that the page has.
func (tags metaTags) first(names ...string) string {
	for _, name := range names {
		for _, tag := range tags {
			if tag.Name == name {
				if content := Clean(html.UnescapeString(tag.Content)); content != "" {
					return content
				}
			}
		}
	}
	return ""
}

// named returns the content of the first tag whose name fits and that holds a date.
func (tags metaTags) named(fits func(name string) bool) string {
	for _, tag := range tags {
		if len(tag.Content) < 60 && fits(tag.Name) && firstDate(tag.Content) != "" {
			return tag.Content
		}
	}
	return ""
}

// Clean makes one visible line, of bounded length, of a title or a name.
func Clean(s string) string {
	return shorten(dom.Squeeze(dom.Visible(shorten(strings.TrimSpace(s), 20*maxTitle))), maxTitle)
}

func shorten(s string, runes int) string {
	for i := range s {
		if runes--; runes < 0 {
			return s[:i] + "…"
		}
	}
	return s
}

// Refresh returns the target of an immediate meta refresh, or "".
func Refresh(page *parse.Page) string {
	for _, tag := range page.Meta {
		if tag.Name != "refresh" {
			continue
		}
		content := strings.TrimSpace(strings.ReplaceAll(tag.Content, "&amp;", "&"))
		target := strings.TrimLeft(content, "0123456789.")
		// A second's delay is a stand-in for none; a longer one leaves time to read the page.
		if seconds, _, _ := strings.Cut(content[:len(content)-len(target)], "."); target == content || strings.TrimLeft(seconds, "0") > "1" || len(seconds) > 1 {
			continue
		}
		target = strings.TrimLeft(target, ";, \t\n")
		if key, value, found := strings.Cut(target, "="); found && strings.EqualFold(strings.TrimSpace(key), "url") {
			target = value
		}
		return strings.Trim(strings.ReplaceAll(target, "&#39;", "'"), "'\" \t\n")
	}
	return ""
}
