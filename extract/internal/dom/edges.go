package dom

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// edgeDepth bounds the way down to the text at an element's edge.
const edgeDepth = 8

// TextAtStart returns the text node with which n begins, or "" if it begins with something else.
func TextAtStart(n *html.Node) string {
	for range edgeDepth {
		if n.FirstChild != nil {
			n = n.FirstChild
		}
	}
	return OwnText(n)
}

// TextAtEnd returns the text node with which n ends, or "" if it ends with something else.
func TextAtEnd(n *html.Node) string {
	for range edgeDepth {
		if n.LastChild != nil {
			n = n.LastChild
		}
	}
	return OwnText(n)
}

// OwnText returns the text of a text node, and "" for any other node.
func OwnText(n *html.Node) string {
	if n.Type != html.TextNode {
		return ""
	}
	return n.Data
}

// IsText reports whether n, which may be nil, is a text node that is more than white space.
func IsText(n *html.Node) bool { return n != nil && n.Type == html.TextNode && !Blank(n.Data) }

// IsOnlyChild reports whether n has nothing but white space beside it.
func IsOnlyChild(n *html.Node) bool { return Preceding(n) == nil && Following(n) == nil }

// HasLetter reports whether s holds a letter of any script.
func HasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

// HasDigit reports whether s holds a digit of any script.
func HasDigit(s string) bool { return strings.ContainsFunc(s, unicode.IsDigit) }
