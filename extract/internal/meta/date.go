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

const (
	// bylineReach is the weight of text after the headline within which a date is its byline's: a
	// standfirst, a caption and the author. A long text counts as no more than maxStandfirstWeight.
	bylineReach, maxStandfirstWeight = 400, 150
	// bylineNodes is the same reach in nodes, which share buttons and pictures use up.
	bylineNodes = 400
	// closeBy is the weight of an author's name and a section's.
	closeBy = 80
	// maxDateAlone is the bytes of a date with its weekday and time.
	maxDateAlone = 50
	// maxBylineWeight is that of a line with author, source and date. A longer text is prose.
	maxBylineWeight = 130
	// labelReach is how many bytes before a date can say what it is the date of.
	labelReach = 30
)

// publicationDate asks each source in turn, from the most to the least trustworthy. The day of the
// last change never stands in for it.
func publicationDate(tags metaTags, linked linkedData, seen candidates, line byline, address string) string {
	stated := firstDate(linked.published, tags.first("article:published_time"), tags.named(isPublicationName), linked.pagePublished)
	inPath := dateInPath(address)
	if stated == "" {
		return cmp.Or(line.date, inPath, firstDate(tags.first("date", "dc.date", "dcterms.date", "ms.date")), markedDate(seen.dated))
	}
	// Metadata is in UTC, or has the day on which the site was last built; the byline and the URL are the author's.
	if line.close && daysBetween(line.date, stated) >= -1 {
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
	passed := 0
	for n, steps := dom.After(headline, body), 0; n != nil && passed < bylineReach && steps < bylineNodes; n, steps = dom.Next(n, body), steps+1 {
		if date := shownDate(n); date != "" {
			if isOfAnEntry(n, headline) {
				return byline{}
			}
			return byline{date, passed < closeBy && len(n.Data) < maxDateAlone}
		}
		if n.Type == html.TextNode {
			passed += min(maxStandfirstWeight, dom.Weight(n.Data))
		}
	}
	header := headline
	for level := 0; level < 3 && header.Parent != nil && header.Parent != body; level++ {
		header = header.Parent
	}
	passed = 0
	for n, steps := previous(headline), 0; n != nil && header != headline && n != header && passed < closeBy && steps < bylineNodes/10; n, steps = previous(n), steps+1 {
		if date := shownDate(n); date != "" {
			return byline{date: date}
		}
		if n.Type == html.TextNode {
			passed += dom.Weight(n.Data)
		}
	}
	return byline{}
}

// isOfAnEntry reports whether a date belongs to the first of a list of dated links, as on an index.
// The posts of a thread are dated too, but they are longer, or repeat the headline.
func isOfAnEntry(date, headline *html.Node) bool {
	const levels, minEntries, maxRowWeight = 5, 3, 150
	title, _ := dom.Label(headline)
	isEntry := func(n *html.Node) bool {
		text, short := dom.Label(n)
		if !short || strings.Contains(text, title) || dom.Find(n, dom.Is(atom.A)) == nil {
			return false
		}
		heading := dom.Find(n, dom.Is(atom.H2, atom.H3))
		return (heading != nil && dom.Find(heading, dom.Is(atom.A)) != nil || dom.Is(atom.Li, atom.Tr)(n) && dom.Weight(text) <= maxRowWeight) && showsDate(n)
	}
	return dom.Closest(date, levels, func(first *html.Node) bool {
		count := 0
		for n := first; n != nil && count < minEntries && n.Type == html.ElementNode && n.Data == first.Data && isEntry(n); n = dom.Following(n) {
			count++
		}
		return count == minEntries
	}) != nil
}

func showsDate(root *html.Node) bool {
	for n := range root.Descendants() {
		if shownDate(n) != "" {
			return true
		}
	}
	return false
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
	if len(text) > 4*maxBylineWeight || dom.Weight(text) > maxBylineWeight {
		return ""
	}
	for {
		date, start, end := findDate(text)
		if date == "" || isPublication(n, text[:start]) && !isSample(n, text[:start], text[end:]) {
			return date
		}
		text = text[end:]
	}
}

// isSample reports whether a date is one that the text talks about: a value in code, or part of a sentence.
func isSample(n *html.Node, before, after string) bool {
	if dom.Closest(n, 4, dom.Is(atom.Code, atom.Pre, atom.Kbd, atom.Samp, atom.Tt, atom.Var, atom.Q, atom.Blockquote)) != nil {
		return true
	}
	before, after = strings.ToLower(before), strings.TrimSpace(after)
	isQuoted := strings.ContainsAny(before[max(0, len(before)-1):], `"'`+"`") || strings.HasSuffix(before, "“") || strings.HasSuffix(before, "「")
	const minSentenceWeight = 20 // more than a weekday and a time of day
	isSentence := (strings.HasSuffix(after, ".") || strings.HasSuffix(after, "。")) && dom.Weight(before+after) > minSentenceWeight &&
		!dom.ContainsAny(before, "post", "publi", "written", "by ", "veröffentlicht", "geschrieben", "erstellt", "von ", "发布", "发表", "来源")
	return isQuoted || isSentence
}

// isPublication judges a date in n by the words before it, and by the names of its element.
func isPublication(n *html.Node, label string) bool {
	for before, steps := previous(n), 0; before != nil && steps < 8 && len(dom.Fold(label)) <= len("mon"); before, steps = previous(before), steps+1 {
		if before.Type == html.TextNode {
			label = before.Data[max(0, len(before.Data)-2*labelReach):] + label
		}
	}
	label = strings.ToLower(strings.TrimSpace(label))
	label = label[max(0, len(label)-labelReach):]
	if dom.ContainsAny(label, "e.g.", "example", "such as", "default", "format:", "deadline", "closing", "closes", "apply by", "due date", "expire", "until", "z. b.", "z.b.", "例如", "示例", "比如", "如：", "默认", "格式") {
		return false
	}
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
		case len(f.text) != 4 || i+1 == len(fields):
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
