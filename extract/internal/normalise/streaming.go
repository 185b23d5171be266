package normalise

import (
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
)

// maxSegments is small, since each may make the tree deeper, and is checked against all that it lies in.
const maxSegments = 2000

// placeStreamedSegments does what React's inline scripts would: it moves each hidden segment to its placeholder.
func placeStreamedSegments(page *parse.Page) {
	if !page.Streamed {
		return
	}
	placeholders := goquery.NewDocumentFromNode(page.Body).Find("template[id]").Nodes
	if len(placeholders) > maxSegments {
		placeholders = placeholders[:maxSegments]
		page.Partial = true
	}
	ids := elementsByID{root: page.Body}
	for _, placeholder := range placeholders {
		placeSegment(placeholder, &ids)
	}
}

// placeSegment moves the segment "S:n" to the placeholder "P:n", or to "B:n", which has loading text to drop.
func placeSegment(placeholder *html.Node, ids *elementsByID) {
	id := dom.Attr(placeholder, "id")
	at := strings.LastIndexByte(id, ':') - 1
	if at < 0 || id[at] != 'B' && id[at] != 'P' {
		return
	}
	segment := ids.get(id[:at] + "S" + id[at+1:])
	if segment == nil || segment.Parent == nil {
		return
	}
	if placeholder.Parent == nil || dom.Inside(placeholder, segment) {
		return
	}
	before := placeholder.PrevSibling
	if id[at] == 'B' && before != nil && before.Type == html.CommentNode {
		removeFallback(placeholder)
	}
	dom.MoveChildren(segment, placeholder.Parent, placeholder)
	dom.Remove(segment)
}

// removeFallback removes what stands between a placeholder and the comment that ends its boundary.
func removeFallback(placeholder *html.Node) {
	depth := 0
	for n := placeholder.NextSibling; n != nil; n = placeholder.NextSibling {
		switch {
		case n.Type != html.CommentNode:
		case n.Data != "/$":
			depth++
		case depth == 0:
			return
		default:
			depth--
		}
		dom.Remove(n)
	}
}
