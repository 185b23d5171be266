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

// sign is how a link says that the text goes on, from the weakest to the surest.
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
	var best string
	var surest sign
	consider := func(href string, s sign) {
		href = strings.TrimSpace(href)
		if s > surest && continuesAt(here, href, s) {
			best = href
			surest = s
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

// labelOf returns a link's first text or, if that is an arrow or nothing, what it says to a screen reader.
func labelOf(link *html.Node) string {
	const firstNodes = 4 // a pager's link has little in it but an icon
	label := ""
	n := link.FirstChild
	for range firstNodes {
		if n == nil || label != "" {
			break
		}
		if n.Type == html.TextNode {
			label = strings.TrimSpace(n.Data)
		}
		n = dom.Next(n, link)
	}
	if len(label) > len("›") {
		return label
	}
	return cmp.Or(dom.Attr(link, "aria-label"), dom.Attr(link, "title"), label)
}

func signOf(link *html.Node) sign {
	const longest = 32
	if strings.Contains(dom.Attr(link, "rel"), "next") {
		return relSign
	}
	label := labelOf(link)
	if label == "" || len(label) > longest {
		return noSign
	}
	var buffer [longest]byte
	folded := buffer[:0]
	for i := range len(label) {
		switch c := label[i]; {
		case c >= utf8.RuneSelf:
			folded = append(folded, c)
		case dom.IsLetter(c):
			folded = append(folded, c|0x20)
		}
	}
	switch string(bytes.TrimRight(folded, "›»→\u00a0")) {
	case "nextpage", "gotonextpage", "下一页", "下一頁", "下页",
		"nächsteseite", "pagesuivante", "páginasiguiente", "次のページ", "다음페이지":
		return nextPageSign
	case "next", "older", "olderposts", "olderentries", "olderupdates", "oldernews", "more", "loadmore",
		"weiter", "nächste", "suivant", "suivante", "siguiente", "次へ", "다음":
		return nextSign
	case "", "page":
		return numberSign
	}
	return noSign
}

// continuesAt reports whether href is a later page of the text at here.
// The weaker the sign, the more its address must say so.
func continuesAt(here, href string, s sign) bool {
	address, _, _ := strings.Cut(href, "#")
	if address == "" || address == here || strings.HasPrefix(address, "javascript:") {
		return false
	}
	if host := hostOf(address); host != "" && !isOfSite(host, siteOf(here)) {
		return false
	}
	series, number := pageOf(here)
	theirs, theirNumber := pageOf(address)
	theirs = strings.TrimLeft(theirs, "./")
	// What ends a first page's address may be an id, and no page number.
	isSecond := theirNumber == 2 && theirs != "" && strings.HasSuffix(trimPageEnding(here), theirs)
	inSeries := strings.HasSuffix(series, theirs)
	follows := isSecond || inSeries && theirNumber == max(number, 1)+1
	switch s {
	case numberSign:
		return follows
	case nextPageSign:
		return true
	}
	isLater := theirNumber > number || theirNumber > 0 && !inSeries
	isLaterPage := isLater && dom.ContainsAny(strings.ToLower(address), "page", "seite")
	return follows || isLaterPage || dom.ContainsAny(address, "start=", "offset=", "after=", "cursor=")
}

// pageOf splits an address into its page number, or 0, and what all the pages of its series share.
// It knows ?page=2, /page/2/, /page-2, /2/ and _2.html.
func pageOf(address string) (series string, number int) {
	const maxDigits = 4
	for end := len(address); ; {
		end = strings.LastIndexFunc(address[:end], dom.IsDigit) + 1
		if end == 0 {
			return trimPageEnding(address), 0
		}
		before, after := strings.TrimRightFunc(address[:end], dom.IsDigit), address[end:]
		digits := end - len(before)
		stem, named := cutPageWord(strings.TrimRight(before, "=/-_"))
		afterOneSeparator := len(stem) == len(before)-1 && before[len(stem)] != '='
		isLast := afterOneSeparator && digits <= 2 && trimPageEnding(after) == ""
		if named && digits <= maxDigits || isLast {
			number, _ = strconv.Atoi(address[len(before):end])
			return trimPageEnding(strings.TrimRight(stem, "?&/-_") + after), number
		}
		end = len(before)
	}
}

// cutPageWord removes from the end of s a word that announces a page number.
func cutPageWord(s string) (rest string, found bool) {
	for _, word := range [...]string{"page", "Page", "seite", "?p", "&p", "pg", "pn"} {
		if rest, found := strings.CutSuffix(s, word); found {
			return rest, true
		}
	}
	return s, false
}

func trimPageEnding(address string) string {
	for _, ending := range [...]string{"/", ".html", ".shtml", ".htm", "/index"} {
		address = strings.TrimSuffix(address, ending)
	}
	return address
}
