package meta

import (
	"net/url"
	"strings"

	"webfetch/extract/internal/dom"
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
		case s.match(tail) || strong && dom.Weight(tail) < 2*dom.Weight(head) || dom.Weight(tail) <= 25 && dom.Weight(tail) < dom.Weight(head) && s.stated == "":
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

// cutAtLastSeparator splits "Headline | Site". A strong separator is one that headlines do not use.
func cutAtLastSeparator(title string) (head, tail string, strong bool) {
	at, width := -1, 0
	for i, separator := range [...]string{"|", "｜", " :: ", " » ", " · ", " • ", "_", " - ", " – ", " — ", "-"} {
		found := strings.LastIndex(title, separator)
		if found <= at || (separator == "_" || separator == "-") && !besideIdeograph(title, found) {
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

// siteBeside returns the name that follows the title in the tab, if there is one.
func (t titles) siteBeside(title string) string {
	head, tail, _ := cutAtLastSeparator(t.tab)
	if title == "" || !strings.Contains(dom.Fold(head), dom.Fold(title)) || dom.Weight(tail) > 40 {
		return ""
	}
	return tail
}
