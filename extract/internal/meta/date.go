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
func (s *sources) publicationDate(line byline) string {
	stated := firstDate(
		s.linked.published,
		s.tags.first("article:published_time"),
		s.tags.dated(isPublicationName),
		s.linked.pagePublished,
	)
	inPath := dateInPath(s.url)
	if stated == "" {
		ofAnyKind := firstDate(s.tags.first("date", "dc.date", "dcterms.date", "ms.date"))
		return cmp.Or(line.date, inPath, ofAnyKind, markedDate(s.seen.dated), s.dateInPreview())
	}
	// Metadata is in UTC, or has the day on which the site was last built; the byline and the URL are the author's.
	if line.close && daysBetween(line.date, stated) >= -1 {
		return line.date
	}
	if inPath != "" && areWithinADay(inPath, stated) {
		return inPath
	}
	return stated
}

// dateInPreview reads the byline with which social sites open the preview of a post: "Ada on May 8, 2021: …".
func (s *sources) dateInPreview() string {
	const maxBytes = 120
	opening, _, _ := strings.Cut(s.tags.first("og:description"), ":")
	isOnlyPreviewed := len(s.seen.headings) == 0 && s.tags.first("og:type") == "article"
	if !isOnlyPreviewed || len(opening) > maxBytes {
		return ""
	}
	date, start, end := findDate(opening)
	if end != len(opening) || !strings.HasSuffix(opening[:start], " on ") {
		return ""
	}
	return date
}

func isPublicationName(name string) bool {
	return !strings.Contains(name, "publisher") && dom.ContainsAny(name, "publish", "publication",
		"pubdate", "pub-date", "pub_date", "issued", "created", "release_date", "citation_date")
}

// Day returns the first whole date in a short text as YYYY-MM-DD, or "".
func Day(text string) string {
	if len(text) > maxDateAlone {
		return ""
	}
	return firstDate(text)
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

// areWithinADay reports whether two dates can be the same moment in two time zones.
func areWithinADay(a, b string) bool {
	days := daysBetween(a, b)
	return days >= -1 && days <= 1
}

// dateInPath reads /2024/03/05/, /2024/0305/, 2024-03-05 and /20240305/.
func dateInPath(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	fields := splitFields(u.Path)
	for i := range fields {
		if date := openingDate(fields[i:], u.Path); date != "" {
			return date
		}
	}
	return ""
}

// openingDate returns the date with which these fields of a path start, if any.
func openingDate(fields []field, path string) string {
	first := fields[0]
	if len(first.text) == len("20240305") && first.number > 2000_00_00 {
		return format(first.number/10000, first.number/100%100, first.number%100)
	}
	if len(first.text) != len("2024") || len(fields) < 2 {
		return ""
	}
	second := fields[1]
	if len(second.text) == len("0305") && second.gap == "/" {
		return format(first.number, second.number/100, second.number%100)
	}
	if len(fields) < 3 || len(fields[2].text) != len("05") {
		return ""
	}
	// In /2024/03/10-best-pears the third number is no day.
	third := fields[2]
	isFolder := strings.HasPrefix(path[third.end():], "/")
	if isFolder || second.gap+third.gap == "--" {
		return format(first.number, second.number, third.number)
	}
	return ""
}

// markedDate trusts the elements that are marked as dates, wherever they are, unless they differ, as on a listing.
func markedDate(dated []*html.Node) string {
	agreed := ""
	for _, n := range dated {
		if isOfSomethingElse(n) {
			continue
		}
		date := openingShownDate(n)
		if date != "" && agreed != "" && date != agreed {
			return ""
		}
		agreed = cmp.Or(agreed, date)
	}
	return agreed
}

// isOfSomethingElse reports whether n stands in a comment, a teaser or a side box.
func isOfSomethingElse(n *html.Node) bool {
	const namedLevels, asideLevels = 6, 8
	return dom.Closest(n, namedLevels, dom.Hinted(dom.Comment|dom.Promotion)) != nil ||
		dom.Closest(n, asideLevels, dom.Is(atom.Aside)) != nil
}

// openingShownDate returns the date that the first few nodes of root show.
func openingShownDate(root *html.Node) string {
	const maxNodes = 20
	for n := range following(root, root, maxNodes) {
		if date := shownDate(n); date != "" {
			return date
		}
	}
	return ""
}
