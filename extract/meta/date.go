package meta

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/dom"
)

// publicationDate asks each source in turn, from the most to the least trustworthy.
func publicationDate(tags metaTags, linked linkedData, seen seen, info Info, body *html.Node) string {
	for _, stated := range [...]string{
		linked.published,
		tags.first("article:published_time", "og:published_time", "og:article:published_time", "article:published", "published_time"),
		tags.first("datepublished", "pubdate", "publishdate", "publish_date", "publish-date", "publication_date", "og:pubdate", "og:release_date",
			"citation_publication_date", "citation_date", "dc.date.issued", "dcterms.issued", "parsely-pub-date", "sailthru.date", "bytedance:published_time"),
		linked.pagePublished,
	} {
		if date, _ := findDate(stated); date != "" {
			return date
		}
	}
	if date := bylineDate(info.Headline, body); date != "" {
		return date
	}
	if date := dateInPath(info.URL); date != "" {
		return date
	}
	if date, _ := findDate(tags.first("date", "dc.date", "dcterms.date", "dcterms.created", "dc.date.created", "datecreated")); date != "" {
		return date
	}
	return markedDate(seen.dated)
}

// bylineDate looks in the short lines that follow the headline, and in those just before it.
func bylineDate(headline, body *html.Node) string {
	if headline == nil {
		return ""
	}
	before, left := "", 400
	for n, steps := dom.After(headline, body), 0; n != nil && left > 0 && steps < 400; n, steps = dom.Next(n, body), steps+1 {
		if date := shownDate(n, before); date != "" {
			return date
		}
		if n.Type == html.TextNode && !dom.Blank(n.Data) {
			before, left = n.Data, left-min(150, dom.Weight(n.Data))
		}
	}
	left = 60
	for n, steps := previous(headline), 0; n != nil && n != body && left > 0 && steps < 40; n, steps = previous(n), steps+1 {
		if dom.Closest(n, 5, func(box *html.Node) bool {
			return box.DataAtom != atom.Body && dom.Closest(headline, 3, func(h *html.Node) bool { return h == box }) != nil
		}) == nil {
			break
		}
		if date := shownDate(n, ""); date != "" {
			return date
		}
		if n.Type == html.TextNode {
			left -= dom.Weight(n.Data)
		}
	}
	return ""
}

// previous returns the node before n in document order.
func previous(n *html.Node) *html.Node {
	if n.PrevSibling == nil {
		return n.Parent
	}
	for n = n.PrevSibling; n.LastChild != nil; {
		n = n.LastChild
	}
	return n
}

// shownDate returns the date that a time element or a short text gives, unless it is labelled as some other date.
func shownDate(n *html.Node, before string) string {
	text := n.Data
	if n.Type == html.ElementNode {
		if text = cmp.Or(dom.Attr(n, "datetime"), dom.Attr(n, "content")); text == "" && n.DataAtom == atom.Abbr {
			text = dom.Attr(n, "title")
		}
	}
	if len(text) > 400 || dom.Weight(text) > 130 {
		return ""
	}
	date, at := findDate(text)
	if date == "" {
		return ""
	}
	label := strings.TrimSpace(text[:at])
	if dom.Fold(label) == "" {
		label = before
	}
	label = strings.ToLower(label[max(0, len(label)-30):])
	if dom.ContainsAny(label, "updat", "modifi", "edited", "reviewed", "aktualis", "geändert", "mis à jour", "更新", "修改", "编辑于", "today", "今天", "joined", "注册", "截止") {
		return ""
	}
	marked := dom.Closest(n, 1, dom.Hinted(dom.Updated))
	if marked != nil && !dom.ContainsAny(dom.Attr(marked, "class"), "published", "entry-date", "date updated") {
		return ""
	}
	return date
}

// dateInPath reads /2024/03/05/, 2024-03-05 and /20240305/.
func dateInPath(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	fields := splitFields(u.Path)
	for i, f := range fields {
		date := ""
		switch {
		case len(f.text) == 8 && f.number > 20000000:
			date = format(f.number/10000, f.number/100%100, f.number%100)
		case len(f.text) != 4 || f.number < 0 || i+1 == len(fields):
		case len(fields[i+1].text) == 4 && fields[i+1].gap == "/":
			date = format(f.number, fields[i+1].number/100, fields[i+1].number%100)
		case i+2 < len(fields) && len(fields[i+2].text) == 2 && (fields[i+1].gap == fields[i+2].gap && fields[i+1].gap == "-" || strings.HasPrefix(u.Path[fields[i+2].at+2:], "/")):
			date = format(f.number, fields[i+1].number, fields[i+2].number)
		}
		if date != "" {
			return date
		}
	}
	return ""
}

// markedDate trusts the elements that are marked as dates, wherever they are, if they all agree.
func markedDate(dated []*html.Node) string {
	agreed := ""
	for _, n := range dated {
		if dom.Closest(n, 6, dom.Hinted(dom.Comment|dom.Promotion)) != nil || dom.Closest(n, 8, dom.Is(atom.Aside)) != nil {
			continue
		}
		date := shownDate(n, "")
		if label, _ := dom.Label(n); date == "" {
			date = shownDate(&html.Node{Type: html.TextNode, Data: label, Parent: n}, "")
		}
		if date != "" && agreed != "" && date != agreed {
			return ""
		}
		agreed = cmp.Or(agreed, date)
	}
	return agreed
}
