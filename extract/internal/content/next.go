package content

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

// How surely a link leads to the rest of this page. Blogs and manuals also call another text "next".
const (
	notNext = iota
	nextByNumber
	nextByLabel
	nextByRel
)

// nextPage returns the address, as written, at which a page goes on, or "".
func nextPage(body *html.Node, info meta.Info) string {
	here, _, _ := strings.Cut(info.URL, "#")
	series, number := pageOf(here)
	best, sureness := "", notNext
	consider := func(href string, isRel bool, link *html.Node) {
		href = strings.TrimSpace(href)
		address, _, _ := strings.Cut(href, "#")
		if address == "" || address == here || strings.HasPrefix(href, "javascript:") {
			return
		}
		theirs, theirNumber := pageOf(address)
		follows := theirNumber == max(number, 1)+1 && strings.HasSuffix(series, strings.TrimLeft(theirs, "./"))
		isPaged := follows || theirNumber > max(number, 1) && dom.ContainsAny(strings.ToLower(address), "page", "seite") || dom.ContainsAny(address, "start=", "offset=", "after=", "cursor=")
		found := notNext
		switch label := labelOf(link, isPaged); {
		case isRel && isPaged:
			found = nextByRel
		case dom.ContainsAny(label, "nextpage", "下一页", "下一頁", "下页", "nächsteseite", "pagesuivante", "次のページ", "다음페이지"),
			isPaged && (strings.HasPrefix(label, "next") || strings.HasPrefix(label, "older") || label == "more" || label == "weiter" || label == "suivant"):
			found = nextByLabel
		case follows && (label == strconv.Itoa(theirNumber) || label == ""):
			found = nextByNumber
		}
		if found > sureness {
			best, sureness = href, found
		}
	}
	consider(info.Next, true, nil)
	for n := body; n != nil && sureness < nextByRel; n = dom.Next(n, body) {
		if n.DataAtom == atom.A {
			consider(dom.Attr(n, "href"), strings.Contains(dom.Attr(n, "rel"), "next"), n)
		}
	}
	return best
}

// labelOf returns the folded text of a link that may be part of a pager.
func labelOf(link *html.Node, isPaged bool) string {
	if link == nil {
		return ""
	}
	if !isPaged { // most links are not, and reading each one's label would cost too much
		const longest = len("Nächste Seite » ")
		if text := link.FirstChild; text == nil || text.Type != html.TextNode || len(text.Data) > longest+4 || !dom.ContainsAny(text.Data, "age", "eite", "页", "頁", "ペ", "페") {
			return ""
		}
	}
	label, _ := dom.Label(link)
	return dom.Fold(label + dom.Attr(link, "aria-label"))
}

// pageOf splits an address into its page number, or 0, and what all the pages of its series share.
// It knows ?page=2, /page/2/, /page-2, /2/ and _2.html.
func pageOf(address string) (series string, number int) {
	const maxDigits = 4
	for end := len(address); ; {
		end = strings.LastIndexFunc(address[:end], isDigit) + 1
		if end == 0 {
			return trimPageEnding(address), 0
		}
		before, after := strings.TrimRightFunc(address[:end], isDigit), address[end:]
		stem := strings.TrimRight(before, "=/-_")
		named := false
		for _, word := range [...]string{"page", "Page", "seite", "?p", "&p", "pg", "pn"} {
			if rest, ok := strings.CutSuffix(stem, word); ok && !named {
				stem, named = rest, true
			}
		}
		isLast := trimPageEnding(after) == "" && end-len(before) <= 2 && len(stem) == len(before)-1 && before[len(stem)] != '='
		if named && end-len(before) <= maxDigits || isLast {
			number, _ = strconv.Atoi(address[len(before):end])
			return trimPageEnding(strings.TrimRight(stem, "?&/-_") + after), number
		}
		end = len(before)
	}
}

func trimPageEnding(address string) string {
	for _, ending := range [...]string{"/", ".html", ".shtml", ".htm", "/index"} {
		address = strings.TrimSuffix(address, ending)
	}
	return address
}
