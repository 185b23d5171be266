package feed

import (
	"cmp"
	"slices"
	"strings"
)

// maxDetail is the longest value of a field that is not known, in bytes, that shares the line of the date.
const maxDetail = 200

// entry is what a record says. The feed itself is described in the same way.
type entry struct {
	title, link   string
	id            string // if it is also the entry's address
	date, updated string // as written
	authors       []string
	categories    []string
	details       []string // "name: value", of fields that are not known
	attachments   []attachment
	texts         []field // summaries and content
	comments      string  // their address
	next          string  // the address of the feed's next page
}

type attachment struct{ name, target string }

func readEntry(r record) entry {
	var e entry
	for _, f := range r.fields {
		e.read(f)
	}
	e.link = cmp.Or(e.link, e.id)
	if page, _, _ := strings.Cut(e.comments, "#"); page != e.link {
		e.attach("comments", e.comments)
	}
	return e
}

func (e *entry) read(f field) {
	switch f.name {
	case "title":
		e.title = cmp.Or(f.line(), e.title)
	case "dc:title", "itunes:title", "media:title":
		e.title = cmp.Or(e.title, f.line())
	case "link":
		e.readLink(f)
	case "feedburner:origlink":
		e.link = f.value()
	case "guid", "id":
		if id := f.value(); isWebAddress(id) && f.attr("ispermalink") != "false" {
			e.id = id
		}
	case "pubdate", "published", "issued", "dc:date", "dcterms:issued":
		e.date = cmp.Or(e.date, f.line())
	case "updated", "modified", "lastbuilddate", "dcterms:modified":
		e.updated = cmp.Or(e.updated, f.line())
	case "author", "dc:creator", "itunes:author":
		e.authors = appendNew(e.authors, cmp.Or(f.child("name").line(), f.line()))
	case "category", "dc:subject":
		e.categories = appendNew(e.categories, cmp.Or(f.attr("label"), f.attr("term"), f.line()))
	case "description", "summary", "subtitle", "tagline", "content", "content:encoded", "xhtml:body", "body",
		"fulltext", "full-text", "yandex:full-text", "dc:description", "itunes:summary", "itunes:subtitle",
		"media:description":
		e.attach(f.attr("type"), f.attr("src"))
		e.texts = append(e.texts, f)
	case "enclosure", "podcast:transcript":
		e.attach(f.attr("type"), f.attr("url"))
	case "media:content": // one of no stated type is a picture
		e.attach(cmp.Or(f.attr("type"), f.attr("medium"), "image"), f.attr("url"))
	case "comments":
		e.comments = f.value()
	default:
		e.readOther(f)
	}
}

func (e *entry) readLink(f field) {
	target := cmp.Or(f.attr("href"), f.value())
	switch rel := f.attr("rel"); rel {
	case "", "alternate":
		if e.link == "" || f.attr("type") == "text/html" && f.attr("hreflang") == "" {
			e.link = target
		}
	case "enclosure", "related":
		e.attach(cmp.Or(f.attr("title"), f.attr("type"), rel), target)
	case "next":
		e.next = target
	}
}

// attach adds a file that belongs to the entry. Pictures are left out, as they are of any page.
func (e *entry) attach(name, target string) {
	isKnown := slices.ContainsFunc(e.attachments, func(a attachment) bool { return a.target == target })
	if target == "" || isKnown || strings.HasPrefix(name, "image") || len(e.attachments) == maxListed {
		return
	}
	e.attachments = append(e.attachments, attachment{cmp.Or(name, "attachment"), target})
}

// readOther keeps a field that is not known, since that is where a feed of jobs, goods or quakes has its facts.
func (e *entry) readOther(f field) {
	if isForMachines(f.name) {
		return
	}
	value := f.line()
	name := f.name[strings.IndexByte(f.name, ':')+1:]
	if value == "" {
		value = f.attributes()
	}
	switch {
	case value == "", value == e.link, value == e.title, value == e.date, slices.Contains(e.authors, value):
	case len(value) > maxDetail && f.content == "":
	case len(value) > maxDetail:
		e.texts = append(e.texts, f)
	default:
		e.details = append(e.details, name+": "+value)
	}
}

// attributes returns those of f as text.
func (f field) attributes() string {
	pairs := make([]string, len(f.attrs))
	for i, a := range f.attrs {
		pairs[i] = a.Key + "=" + a.Val
	}
	return strings.Join(pairs, " ")
}

func isForMachines(name string) bool {
	prefix, _, _ := strings.Cut(name, ":")
	switch prefix {
	case "sy", "syn", "wfw", "feedburner", "webfeeds", "admin", "googleplay", "opensearch", "app", "thr", "yt", "gd",
		"rdf", "xhtml", "enc", "taxo":
		return true
	}
	switch name {
	case "generator", "docs", "ttl", "language", "dc:language", "image", "icon", "logo", "cloud", "items", "textinput",
		"skiphours", "skipdays", "webmaster", "managingeditor", "copyright", "rights", "dc:rights", "post-id", "site",
		"slash:comments", "itunes:explicit", "itunes:owner", "itunes:type", "itunes:episodetype", "itunes:keywords",
		"itunes:block", "itunes:new-feed-url", "podcast:guid", "podcast:locked", "media:credit", "media:rating",
		"media:thumbnail", "media:community", "itunes:image", "itunes:category", "snf:logo":
		return true
	}
	return false
}

// maxListed bounds the authors, the categories and the attachments of an entry, which are searched for twins.
const maxListed = 200

func appendNew(list []string, s string) []string {
	if s == "" || len(list) == maxListed || slices.Contains(list, s) {
		return list
	}
	return append(list, s)
}

func isWebAddress(s string) bool {
	return strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://")
}

// byline returns the short fields of e as one line.
func (e *entry) byline() string {
	parts := []string{e.date}
	if e.updated != "" && e.updated != e.date {
		parts = append(parts, "updated "+e.updated)
	}
	parts = append(parts, strings.Join(e.authors, ", "), strings.Join(e.categories, ", "))
	parts = append(parts, e.details...)
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}
