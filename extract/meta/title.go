package meta

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/dom"
)

// titles are the ones that a page states outside its body.
type titles struct{ tab, social, linked string }

// choose returns the heading that a reader would call the title, or failing that a stated title without the site's name.
func (t titles) choose(headings []*html.Node, site, address string) (string, *html.Node) {
	names := siteNames{dom.Fold(site), hostName(address)}
	var stated []string
	for _, title := range [...]string{t.linked, t.social, t.tab} {
		if title = names.strip(title); title != "" && !names.match(title) {
			stated = append(stated, dom.Fold(title))
		}
	}
	title, bestScore := "", 0.0
	var best *html.Node
	for _, n := range headings {
		label, _ := dom.Label(n)
		if len(label) > 600 {
			continue
		}
		if score := headingScore(n, label, stated, names); score > bestScore {
			title, best, bestScore = label, n, score
		}
	}
	if best != nil {
		return Clean(title), best
	}
	for _, title := range [...]string{t.social, t.linked, t.tab} {
		if title = names.strip(title); title != "" && !names.match(title) {
			return title, nil
		}
	}
	return cmp.Or(t.tab, t.social), nil
}

// headingScore is above zero for an element that can be the title.
func headingScore(n *html.Node, label string, stated []string, names siteNames) float64 {
	folded := dom.Fold(label)
	if folded == "" {
		return 0
	}
	agreement := 0.0
	for _, title := range stated {
		agreement = max(agreement, likeness(folded, title))
	}
	if n.DataAtom != atom.H1 {
		if agreement < 0.6 || !strings.Contains(strings.Join(stated, " "), folded) {
			return 0
		}
		if dom.IsHeading(n) {
			return agreement + 0.05
		}
		return agreement - 0.05
	}
	if agreement < 0.9 && (names.match(label) || isMasthead(n)) {
		return 0
	}
	score := 0.5 + agreement
	if agreement < 0.3 && dom.Closest(n, 8, isFurniture) != nil {
		score = 0
	}
	if agreement < 0.15 && len(stated) > 0 && dom.Weight(label) < 12 {
		score = 0
	}
	return score
}

func isMasthead(h1 *html.Node) bool {
	if dom.Closest(h1, 1, dom.Hinted(dom.Logo)) != nil || dom.ContainsAny(dom.Attr(h1, "class")+dom.Attr(h1, "id"), "site-title", "site-name", "blog-title") {
		return true
	}
	link := cmp.Or(dom.Find(h1, dom.Is(atom.A)), dom.Closest(h1, 2, dom.Is(atom.A)))
	if link == nil {
		return false
	}
	home, err := url.Parse(dom.Attr(link, "href"))
	return err == nil && home.RawQuery == "" && (home.Path == "/" || home.Path == "" && home.Host != "")
}

func isFurniture(n *html.Node) bool {
	return n.DataAtom == atom.Footer || n.DataAtom == atom.Aside || n.DataAtom == atom.Nav || dom.Attr(n, "role") == "dialog"
}

// likeness is the share of their character pairs that two folded texts have in common.
func likeness(a, b string) float64 {
	if a == b {
		return 1
	}
	if strings.Contains(a, b) || strings.Contains(b, a) {
		return 0.2 + 0.75*float64(min(len(a), len(b)))/float64(max(len(a), len(b)))
	}
	const gram = 5
	shared := 0
	for i := 0; i+gram <= len(a); i++ {
		if strings.Contains(b, a[i:i+gram]) {
			shared++
		}
	}
	return 0.9 * float64(shared) / float64(max(len(a), len(b)))
}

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
