package content

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

// sign is how a link says that it leads on, from the weakest to the surest.
type sign uint8

const (
	noSign       sign = iota
	numberSign        // its text is a number
	nextSign          // "Next", which a blog or a manual also says of another text
	nextPageSign      // "Next page"
	relSign           // rel=next, which is as vague as "Next"
)

// nextPage returns the address, as written, at which a page goes on, or "".
func nextPage(body *html.Node, info meta.Info) string {
	here, _, _ := strings.Cut(info.URL, "#")
	best, surest := "", noSign
	consider := func(href string, s sign) {
		if href = strings.TrimSpace(href); s > surest && leadsOn(here, href, s) {
			best, surest = href, s
		}
	}
	consider(info.Next, relSign)
	for n := body; n != nil && surest < relSign; n = dom.Next(n, body) {
		if n.DataAtom == atom.A {
			consider(dom.Attr(n, "href"), signOf(n))
		}
	}
	return best
}

func signOf(link *html.Node) sign {
	const longest, firstNodes = 32, 4 // a pager's link is short, and has little in it but an icon
	label := ""
	for n, left := link.FirstChild, firstNodes; n != nil && left > 0 && label == ""; n, left = dom.Next(n, link), left-1 {
		if n.Type == html.TextNode {
			label = strings.TrimSpace(n.Data)
		}
	}
	if len(label) <= len("›") { // an arrow, or nothing
		label = cmp.Or(dom.Attr(link, "aria-label"), dom.Attr(link, "title"), label)
	}
	if strings.Contains(dom.Attr(link, "rel"), "next") {
		return relSign
	}
	if label == "" || len(label) > longest {
		return noSign
	}
	var buffer [longest]byte
	folded := buffer[:0]
	for i := range len(label) {
		if c := label[i]; c >= utf8.RuneSelf || dom.IsLetter(c) {
			folded = append(folded, c|0x20*byte(flag(c < utf8.RuneSelf)))
		}
	}
	switch string(bytes.TrimRight(folded, "›»→\u00a0")) {
	case "nextpage", "gotonextpage", "下一页", "下一頁", "下页", "nächsteseite", "pagesuivante", "páginasiguiente", "次のページ", "다음페이지":
		return nextPageSign
	case "next", "older", "olderposts", "olderentries", "olderupdates", "oldernews", "more", "loadmore", "weiter", "nächste", "suivant", "suivante", "siguiente", "次へ", "다음":
		return nextSign
	case "", "page":
		return numberSign
	}
	return noSign
}

// leadsOn reports whether href is a later page of the text at here. The weaker the sign, the more its address must say so.
func leadsOn(here, href string, s sign) bool {
	address, _, _ := strings.Cut(href, "#")
	if address == "" || address == here || strings.HasPrefix(address, "javascript:") {
		return false
	}
	series, number := pageOf(here)
	theirs, theirNumber := pageOf(address)
	theirs = strings.TrimLeft(theirs, "./")
	// What ends a first page's address may be an id, and no page number.
	follows := theirNumber == 2 && theirs != "" && strings.HasSuffix(trimPageEnding(here), theirs) || theirNumber == max(number, 1)+1 && strings.HasSuffix(series, theirs)
	switch s {
	case numberSign:
		return follows
	case nextPageSign:
		return true
	}
	return follows || (theirNumber > number || theirNumber > 0 && !strings.HasSuffix(series, theirs)) && dom.ContainsAny(strings.ToLower(address), "page", "seite") ||
		dom.ContainsAny(address, "start=", "offset=", "after=", "cursor=")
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
