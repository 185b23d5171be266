package meta

import (
	"iter"
	"strings"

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
)

// byline is the date that stands by the headline.
type byline struct {
	date  string
	close bool // it stands alone, right under the headline
}

func (b byline) isDated() bool { return b.date != "" }

// readByline looks in the short lines that follow the headline, and in those just before it.
func readByline(headline, body *html.Node) byline {
	if headline == nil {
		return byline{}
	}
	for n, distance := range under(headline, body) {
		date := shownDate(n)
		if date == "" {
			continue
		}
		if isOfAnEntry(n, headline) {
			return byline{}
		}
		return byline{date: date, close: distance < closeBy && len(n.Data) < maxDateAlone}
	}
	for n := range above(headline, body) {
		if date := shownDate(n); date != "" {
			return byline{date: date}
		}
	}
	return byline{}
}

// under yields the nodes after the headline that a byline can reach, each with the weight of the text in between.
func under(headline, body *html.Node) iter.Seq2[*html.Node, int] {
	return func(yield func(*html.Node, int) bool) {
		distance := 0
		for n := range following(dom.After(headline, body), body, bylineNodes) {
			if distance >= bylineReach || !yield(n, distance) {
				return
			}
			if n.Type == html.TextNode {
				distance += min(maxStandfirstWeight, dom.Weight(n.Data))
			}
		}
	}
}

// above yields the nodes just before the headline that are in one box with it, the nearest first.
func above(headline, body *html.Node) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		box := boxAround(headline, body)
		if box == headline {
			return
		}
		distance := 0
		for n := range preceding(headline, bylineNodes/10) {
			if n == box || distance >= closeBy || !yield(n) {
				return
			}
			if n.Type == html.TextNode {
				distance += dom.Weight(n.Data)
			}
		}
	}
}

// boxAround returns the ancestor of the headline that would be its header. That is never the body.
func boxAround(headline, body *html.Node) *html.Node {
	const levels = 3
	box := headline
	for range levels {
		if box.Parent != nil && box.Parent != body {
			box = box.Parent
		}
	}
	return box
}

// following yields at most limit nodes of root, in document order from first.
func following(first, root *html.Node, limit int) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		n := first
		for range limit {
			if n == nil || !yield(n) {
				return
			}
			n = dom.Next(n, root)
		}
	}
}

// preceding yields at most limit nodes before start, against document order.
func preceding(start *html.Node, limit int) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		n := start
		for range limit {
			n = previous(n)
			if n == nil || !yield(n) {
				return
			}
		}
	}
}

// previous returns the node before n in document order.
func previous(n *html.Node) *html.Node {
	if n.PrevSibling == nil {
		return n.Parent
	}
	n = n.PrevSibling
	for n.LastChild != nil {
		n = n.LastChild
	}
	return n
}

// isOfAnEntry reports whether a date belongs to the first of a list of dated links, as on a listing.
func isOfAnEntry(date, headline *html.Node) bool {
	const levels = 7
	title, _ := dom.Label(headline)
	return dom.Closest(date, levels, func(n *html.Node) bool { return startsEntries(n, title) }) != nil
}

func startsEntries(first *html.Node, title string) bool {
	const minEntries = 3
	n := first
	for range minEntries {
		isAlike := n != nil && n.Type == html.ElementNode && n.Data == first.Data
		if !isAlike || !isEntry(n, title) {
			return false
		}
		n = dom.Following(n)
	}
	return true
}

// isEntry reports whether n is a dated link. The posts of a thread are too, but are longer, or repeat the title.
func isEntry(n *html.Node, title string) bool {
	const maxRowWeight = 150
	text, short := dom.Label(n)
	if !short || strings.Contains(text, title) || !hasLink(n) {
		return false
	}
	heading := dom.Find(n, func(c *html.Node) bool { return dom.Is(atom.H2, atom.H3)(c) || dom.Hints(c)&dom.Title != 0 })
	isTeaser := heading != nil && hasLink(heading)
	isRow := dom.Is(atom.Li, atom.Tr)(n) && dom.Weight(text) <= maxRowWeight
	return (isTeaser || isRow) && showsDate(n)
}

func showsDate(root *html.Node) bool {
	for n := range root.Descendants() {
		if shownDate(n) != "" {
			return true
		}
	}
	return false
}
