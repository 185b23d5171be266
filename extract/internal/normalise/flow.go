package normalise

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// This file tells whether something without text, such as a picture or a card, stands in the flow of an article.

// outermostWithoutText returns n, or the outermost of its wrappers that hold no text, up to a cell.
func outermostWithoutText(n *html.Node) *html.Node {
	const maxLevels = 6
	for range maxLevels {
		if n.Parent.Parent == nil || n.Parent.DataAtom == atom.Body || dom.IsCell(n) {
			break
		}
		if firstText(n.Parent) != "" || hasText(n.Parent) {
			break
		}
		n = n.Parent
	}
	return n
}

// outermostOf returns n, or the outermost of its wrappers that hold nothing else.
func outermostOf(n *html.Node) *html.Node {
	for range maxWrappers {
		if n.Parent != nil && n.Parent.DataAtom != atom.Body && dom.IsOnlyChild(n) {
			n = n.Parent
		}
	}
	return n
}

// textBefore returns the last text before n among its siblings: an inline node, or the innermost block that ends with
// it. It is nil if there is none nearby.
func textBefore(n *html.Node) *html.Node {
	const reach = 4 // room for line breaks and other pictures
	for range reach {
		n = dom.Preceding(n)
		if n == nil {
			return nil
		}
		if firstText(n) != "" {
			return lastBlockOf(n)
		}
	}
	return nil
}

// lastBlockOf goes down through plain wrappers, to the last block in them.
func lastBlockOf(n *html.Node) *html.Node {
	for range maxWrappers {
		last := n.LastChild
		isWrapper := dom.Is(atom.Div, atom.Section)(n) && last != nil && dom.IsBlock(last)
		if isWrapper && firstText(last) != "" {
			n = last
		}
	}
	return n
}

// introduces reports whether the text of n ends by pointing at what follows.
func introduces(n *html.Node) bool {
	const tailBytes = 40
	text, _ := dom.Label(n)
	if strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：") {
		return true
	}
	tail := strings.ToLower(text[max(0, len(text)-tailBytes):])
	return dom.HasWord(tail, "below", "as follows", "如下", "下图", "如图", "见图", "下圖", "如圖")
}

// isRunningText recognises a sentence that is not all links, and what else stands in an article only: a lower
// heading, or code.
func isRunningText(n *html.Node) bool {
	const minWeight = 40
	if dom.IsHeading(n) {
		return n.DataAtom != atom.H1 && !holds(n, atom.A)
	}
	text, short := dom.Label(n)
	if !short || n.DataAtom == atom.Pre {
		return dom.Is(atom.P, atom.Pre)(n) || n.Type == html.TextNode
	}
	weight := dom.Weight(text)
	if link := dom.Find(n, dom.Is(atom.A)); link != nil {
		linked, _ := dom.Label(link)
		weight -= dom.Weight(linked)
	}
	last, _ := utf8.DecodeLastRuneInString(text)
	isSentence := weight >= minWeight || weight > 1 && strings.ContainsRune(".。", last)
	return isSentence && !dom.Is(atom.A, atom.Li, atom.Figure, atom.Header, atom.Nav)(n)
}

func isLinkToAnotherPage(link *html.Node) bool {
	href := dom.Attr(link, "href")
	return isWebAddress(href) && !strings.HasPrefix(href, "#")
}
