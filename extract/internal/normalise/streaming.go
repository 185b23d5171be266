package normalise

import (
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
)

// placeStreamedSegments does what React's inline scripts would: it moves each hidden segment
// "S:n" to its placeholder, "B:n" (which has loading text to drop) or "P:n".
func placeStreamedSegments(page *parse.Page) {
	if !page.Streamed {
		return
	}
	ids := elementsByID{root: page.Body}
	placeholders := goquery.NewDocumentFromNode(page.Body).Find("template[id]").Nodes
	const maxSegments = 2000 // each may make the tree deeper, and is checked against all that it lies in
	page.Partial = page.Partial || len(placeholders) > maxSegments
	for _, placeholder := range placeholders[:min(len(placeholders), maxSegments)] {
		id := dom.Attr(placeholder, "id")
		at := strings.LastIndexByte(id, ':') - 1
		if at < 0 || id[at] != 'B' && id[at] != 'P' {
			continue
		}
		segment := ids.get(id[:at] + "S" + id[at+1:])
		if segment == nil || segment.Parent == nil || placeholder.Parent == nil || dom.Inside(placeholder, segment) {
			continue
		}
		if before := placeholder.PrevSibling; id[at] == 'B' && before != nil && before.Type == html.CommentNode {
			removeFallback(placeholder)
		}
		dom.MoveChildren(segment, placeholder.Parent, placeholder)
		dom.Remove(segment)
	}
}

// removeFallback removes what stands between a placeholder and the comment that ends its boundary.
func removeFallback(placeholder *html.Node) {
	depth := 0
	for n := placeholder.NextSibling; n != nil; n = placeholder.NextSibling {
		if n.Type == html.CommentNode {
			if n.Data != "/$" {
				depth++
			} else if depth--; depth < 0 {
				return
			}
		}
		dom.Remove(n)
	}
}
