package normalise

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// setting is what shares an element's line with it. It tells a word of a sentence from a widget with the same label.
type setting struct {
	before, after bool // there are words on that side, outside links and buttons
	alone         bool // there is no other text at all
}

func (s setting) inSentence() bool  { return s.before || s.after }
func (s setting) midSentence() bool { return s.before && s.after }

func settingOf(n *html.Node) setting {
	if dom.IsBlock(n) {
		return setting{alone: true}
	}
	wordsBefore, textBefore := scanLine(n, false)
	wordsAfter, textAfter := scanLine(n, true)
	return setting{wordsBefore, wordsAfter, !textBefore && !textAfter}
}

// scanLine looks along the line from n, in one direction, until it finds words.
func scanLine(n *html.Node, forwards bool) (words, text bool) {
	const reach = 12 // nodes: room for punctuation and a few other terms
	for range reach {
		next := n.PrevSibling
		if forwards {
			next = n.NextSibling
		}
		if next == nil {
			if n = n.Parent; n == nil || dom.IsBlock(n) {
				break
			}
			continue
		}
		if n = next; breaksLine(n) {
			break
		}
		content := firstText(n)
		text = text || content != ""
		if n.DataAtom != atom.A && n.DataAtom != atom.Button && hasLetter(content) && (n.Type == html.TextNode || isPhrase(n)) {
			return true, true
		}
	}
	return false, text
}

// isPhrase reports whether n is markup within prose. A span is that only if it holds several words.
func isPhrase(n *html.Node) bool {
	switch n.DataAtom {
	case atom.B, atom.Strong, atom.I, atom.Em, atom.Code, atom.Mark, atom.Q, atom.Cite:
		return true
	}
	const minWeight = 12
	return n.FirstChild != nil && n.FirstChild.Type == html.TextNode && dom.Weight(opening(n.FirstChild.Data)) >= minWeight
}

// firstText returns the opening of the first text in root that is not blank.
func firstText(root *html.Node) string {
	const reach = 16 // nodes
	for n, left := root, reach; n != nil && left > 0; n, left = dom.Next(n, root), left-1 {
		if n.Type == html.TextNode && !dom.Blank(n.Data) {
			return opening(strings.TrimSpace(n.Data))
		}
	}
	return ""
}

// opening is as much of a text as its neighbours need to look at.
func opening(text string) string {
	const maxBytes = 120
	return text[:min(len(text), maxBytes)]
}

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }
func hasDigit(s string) bool  { return strings.ContainsFunc(s, unicode.IsDigit) }

func breaksLine(n *html.Node) bool { return dom.IsBlock(n) || n.DataAtom == atom.Br }

// blockOf returns the block whose line n is on, or nil if n is not in the tree.
func blockOf(n *html.Node) *html.Node { return dom.Closest(n.Parent, maxDepth, dom.IsBlock) }

// hasWord reports whether one of the words is in names such as "codeLine is-added".
func hasWord(names string, words ...string) bool {
	var w dom.Words
	for w.Reset(names); w.Next(); {
		for _, word := range words {
			if string(w.Bytes()) == word {
				return true
			}
		}
	}
	return false
}

func classHasWord(n *html.Node, words ...string) bool { return hasWord(dom.Attr(n, "class"), words...) }

// showText makes text the content of n, which becomes a span and keeps its names.
func showText(n *html.Node, text string) {
	dom.Rename(n, atom.Span)
	dom.SetText(n, dom.Visible(text))
}
