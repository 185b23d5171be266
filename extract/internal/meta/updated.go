package meta

import (
	"cmp"

	"golang.org/x/net/html"
)

// lastChange returns the day on which the page says that it was last changed. The one in the byline is the author's.
func (s *sources) lastChange(headline *html.Node) string {
	return cmp.Or(shownChange(headline, s.body), firstDate(
		s.linked.modified,
		s.tags.first("article:modified_time", "og:updated_time", "datemodified"),
		s.tags.first("dcterms.modified", "dc.date.modified", "dateupdate"),
	))
}

func shownChange(headline, body *html.Node) string {
	if headline == nil {
		return ""
	}
	for n := range under(headline, body) {
		for day := range datesIn(n) {
			if namesChange(labelOf(n, day.before)) && !isSample(n, day.before, day.after) && !isOfAnEntry(n, headline) {
				return day.date
			}
		}
	}
	return ""
}
