package meta

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// candidates lists the visible elements that may show the title or the date.
type candidates struct {
	headings []*html.Node
	dated    []*html.Node
}

// maxListed reaches past the menus of a portal to its article. Each candidate is compared with the stated titles.
const maxListed = 80

func findCandidates(body *html.Node) candidates {
	var s candidates
	lesser := 0
	dom.Walk(body, func(n *html.Node) bool {
		if n.Type != html.ElementNode {
			return false
		}
		var hints dom.Hint
		if len(n.Attr) > 0 && (n.FirstChild != nil || dom.Has(n, "content")) {
			hints = dom.Hints(n)
		}
		if n.DataAtom == atom.H1 && len(s.headings) < 2*maxListed {
			s.headings = append(s.headings, n)
		} else if (dom.IsHeading(n) || hints&dom.Title != 0) && lesser < maxListed {
			s.headings = append(s.headings, n)
			lesser++
		}
		if (n.DataAtom == atom.Time || hints&dom.Date != 0) && len(s.dated) < maxListed {
			s.dated = append(s.dated, n)
		}
		return n.DataAtom != atom.Nav && n.DataAtom != atom.Pre || strings.Contains(dom.Attr(n, "class"), "title")
	})
	return s
}
