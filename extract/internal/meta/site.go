package meta

import (
	"net/url"
	"strings"

	"webfetch/extract/internal/dom"
)

const (
	// maxUnstatedName is the weight up to which the end of a title is taken for a site that the page names nowhere else.
	maxUnstatedName = 25
	// maxNameInTab is the weight past which it is a slogan.
	maxNameInTab = 40
)

// siteNames are the folded names that the site goes by.
type siteNames struct{ stated, host string }

func hostName(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.")
}

func (s siteNames) match(text string) bool {
	folded := dom.Fold(text)
	if folded == s.stated || folded == dom.Fold(s.host) {
		return folded != ""
	}
	for label := range strings.SplitSeq(s.host[:max(0, strings.LastIndexByte(s.host, '.'))], ".") {
		if folded == dom.Fold(label) {
			return true
		}
	}
	return false
}

// strip takes the site's and the section's names off a stated title.
func (s siteNames) strip(title string) string {
	for range 3 {
		head, tail, strong := cutAtLastSeparator(title)
		switch {
		case head == "":
			return title
		case s.match(head) && !s.match(tail):
			return tail
		case s.match(tail) || strong && dom.Weight(tail) < 2*dom.Weight(head) || dom.Weight(tail) <= maxUnstatedName && dom.Weight(tail) < dom.Weight(head) && s.stated == "":
			title = head
		default:
			if first, rest, _ := strings.Cut(title, " | "); s.match(first) && rest != "" {
				return rest
			}
			return title
		}
	}
	return title
}

// withoutTrailer removes what a forum or a blog adds after the site's name: its software, or the number of the page.
func withoutTrailer(title string) string {
	const separators = " -–—|｜_·•（([【"
	for range 3 {
		lower, end := strings.Map(lowerASCII, title), -1
		for _, credit := range [...]string{"powered by", "proudly powered by", "技术支持", "just another wordpress", "手机版", "触屏版", "discuz! board"} {
			at := strings.LastIndex(lower, credit)
			head := strings.TrimRight(lower[:max(0, at)], " ")
			// In a headline, as in "Ferries powered by wind", no separator comes before it.
			if len(lower) == len(title) && strings.TrimRight(head, separators) != head && isTrailer(lower[at+len(credit):]) {
				end = max(end, at)
			}
		}
		if head, tail, _ := cutAtLastSeparator(title); end < 0 && isPageNumber(tail) {
			end = len(head)
		}
		if end < 0 || strings.TrimRight(title[:end], separators) == "" {
			break
		}
		title = strings.TrimRight(title[:end], separators)
	}
	return title
}

func lowerASCII(r rune) rune {
	if r >= 'A' && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}

// isTrailer reports whether what follows a credit is short enough to be the name of a program, and the end of the title.
func isTrailer(rest string) bool {
	const maxProgramName = 28 // "Invision Power Board 3.4"
	return len(rest) <= maxProgramName && !strings.Contains(rest, " - ") && !strings.Contains(rest, "|")
}

func isPageNumber(text string) bool {
	switch strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ' ' || r >= '0' && r <= '9' }), "") {
	case "page", "pageof", "seite", "página", "pagina", "第页":
		return strings.ContainsAny(text, "0123456789")
	}
	return false
}

// shortSiteName takes off a site's name the page's title, which some repeat in it, and the credit for its software.
func shortSiteName(site, title string) string {
	const maxSiteName = 100 // characters
	site = withoutTrailer(site)
	if head, tail, _ := cutAtLastSeparator(site); head == title && tail != "" {
		site = tail
	}
	return shorten(site, maxSiteName)
}

// cutAtLastSeparator splits "Headline | Site". A strong separator is one that headlines do not use.
func cutAtLastSeparator(title string) (head, tail string, strong bool) {
	at, width := -1, 0
	for i, separator := range [...]string{"|", "｜", " :: ", " » ", " · ", " • ", "_", " - ", " – ", " — ", "--", "-"} {
		found := strings.LastIndex(title, separator)
		if found < at+width || found < 0 || (separator == "_" || separator[0] == '-') && !besideIdeograph(title, found) {
			continue
		}
		at, width, strong = found, len(separator), i <= 6
	}
	if at <= 0 {
		return "", "", false
	}
	return strings.TrimSpace(title[:at]), strings.TrimSpace(title[at+width:]), strong
}

// besideIdeograph reports whether the mark at i is followed by a name in Chinese or Japanese, as in "标题_网站".
func besideIdeograph(title string, i int) bool {
	if i <= 0 || !strings.ContainsFunc(title[i:], dom.Unspaced) {
		return false
	}
	return title[i-1] > 0x7F || title[i+1] > 0x7F && title[i] == '_'
}

// siteBeside returns the name that stands with the title in the tab, if there is one.
func (t titles) siteBeside(title string) string {
	head, tail, _ := cutAtLastSeparator(t.tab)
	if rest, name, _ := cutAtLastSeparator(head); isSlogan(tail) && strings.Contains(rest, title) {
		head, tail = rest, name
	} else if tail == title && rest == "" && dom.Weight(head) < min(maxUnstatedName, dom.Weight(tail)) {
		return head
	}
	if title == "" || !strings.Contains(dom.Fold(head), dom.Fold(title)) || dom.Weight(tail) > maxNameInTab {
		return ""
	}
	return tail
}

// isSlogan tells what a site says of itself from what it is called.
func isSlogan(text string) bool {
	const maxWords = 6
	return strings.Count(text, " ") >= maxWords || dom.Weight(text) > maxUnstatedName && dom.ContainsAny(text, "的", "，", "！")
}
