package meta

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// publicationDate asks each source in turn, from the most to the least trustworthy. The day of the
// last change never stands in for it.
func publicationDate(tags metaTags, linked linkedData, seen seen, line byline, address string) string {
	stated := firstDate(linked.published, tags.first("article:published_time"), tags.named(isPublicationName), linked.pagePublished)
	inPath := dateInPath(address)
	if stated == "" {
		return cmp.Or(line.date, inPath, firstDate(tags.first("date", "dc.date", "dcterms.date", "ms.date")), markedDate(seen.dated))
	}
	// Metadata is in UTC, or has the day on which the site was last built; the byline and the URL are the author's.
	if line.date != "" && line.close && daysBetween(line.date, stated) >= -1 {
		return line.date
	}
	if days := daysBetween(inPath, stated); inPath != "" && days >= -1 && days <= 1 {
		return inPath
	}
	return stated
}

func isPublicationName(name string) bool {
	return dom.ContainsAny(name, "publish", "pubdate", "pub-date", "pub_date", "publication", "issued", "created", "release_date", "citation_date") &&
		!strings.Contains(name, "publisher")
}

func firstDate(texts ...string) string {
	for _, text := range texts {
		if date, _, _ := findDate(text); date != "" {
			return date
		}
	}
	return ""
}

func daysBetween(from, to string) int {
	start, _ := time.Parse(time.DateOnly, from)
	end, _ := time.Parse(time.DateOnly, to)
	return int(end.Sub(start).Hours() / 24)
}

// byline is the date that stands by the headline.
type byline struct {
	date  string
	close bool // it stands alone, right under the headline
}

// readByline looks in the short lines that follow the headline, and in those just before it.
func readByline(headline, body *html.Node) byline {
	if headline == nil {
		return byline{}
	}
	const reach, closeBy = 400, 80
	passed := 0
	for n, steps := dom.After(headline, body), 0; n != nil && passed < reach && steps < 400; n, steps = dom.Next(n, body), steps+1 {
		if date := shownDate(n); date != "" {
			return byline{date, passed < closeBy && len(n.Data) < 50}
		}
		if n.Type == html.TextNode {
			passed += min(150, dom.Weight(n.Data))
		}
	}
	header := headline
	for level := 0; level < 3 && header.Parent != nil && header.Parent != body; level++ {
		header = header.Parent
	}
	passed = 0
	for n, steps := previous(headline), 0; n != nil && header != headline && n != header && passed < closeBy && steps < 40; n, steps = previous(n), steps+1 {
		if date := shownDate(n); date != "" {
			return byline{date: date}
		}
		if n.Type == html.TextNode {
			passed += dom.Weight(n.Data)
		}
	}
	return byline{}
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
func shownDate(n *html.Node) string {
	text := n.Data
	if n.Type == html.ElementNode {
		if text = cmp.Or(dom.Attr(n, "datetime"), dom.Attr(n, "content")); text == "" && n.DataAtom == atom.Abbr {
			text = dom.Attr(n, "title")
		}
	}
	if len(text) > 400 || dom.Weight(text) > 130 {
		return ""
	}
	for {
		date, start, end := findDate(text)
		if date == "" || isPublication(n, text[:start]) {
			return date
		}
		text = text[end:]
	}
}

// isPublication judges a date in n by the words before it, and by the names of its element.
func isPublication(n *html.Node, label string) bool {
	for before, steps := previous(n), 0; before != nil && steps < 8 && len(dom.Fold(label)) <= len("mon"); before, steps = previous(before), steps+1 {
		if before.Type == html.TextNode {
			label = before.Data[max(0, len(before.Data)-60):] + label
		}
	}
	label = strings.ToLower(strings.TrimSpace(label))
	label = label[max(0, len(label)-30):]
	if dom.ContainsAny(label, "today", "current time", "it is currently", "aktuelle zeit", "今天", "joined", "join date", "regist", "founded", "member since", "注册", "截止",
		"updat", "modifi", "edited", "reviewed", "aktualis", "geändert", "zuletzt", "mis à jour", "更新", "修改", "编辑于") {
		return false
	}
	marked := dom.Closest(n, 1, dom.Hinted(dom.Updated))
	return marked == nil || dom.ContainsAny(dom.Attr(marked, "class"), "published", "entry-date", "date updated")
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
		case i+2 < len(fields) && len(fields[i+2].text) == 2 && (fields[i+1].gap+fields[i+2].gap == "--" || strings.HasPrefix(u.Path[fields[i+2].at+2:], "/")):
			date = format(f.number, fields[i+1].number, fields[i+2].number)
		}
		if date != "" {
			return date
		}
	}
	return ""
}

// markedDate trusts the elements that are marked as dates, wherever they are, unless they differ, as on an index.
func markedDate(dated []*html.Node) string {
	agreed := ""
	for _, n := range dated {
		if dom.Closest(n, 6, dom.Hinted(dom.Comment|dom.Promotion)) != nil || dom.Closest(n, 8, dom.Is(atom.Aside)) != nil {
			continue
		}
		date := ""
		for c, steps := n, 0; c != nil && date == "" && steps < 20; c, steps = dom.Next(c, n), steps+1 {
			date = shownDate(c)
		}
		if date != "" && agreed != "" && date != agreed {
			return ""
		}
		agreed = cmp.Or(agreed, date)
	}
	return agreed
}
