package normalise

import (
	"strings"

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
	return setting{before: wordsBefore, after: wordsAfter, alone: !textBefore && !textAfter}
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
			n = n.Parent
			if !isInline(n) {
				break
			}
			continue
		}
		n = next
		if breaksLine(n) {
			break
		}
		content := firstText(n)
		if dom.HasLetter(content) && isPhrase(n) {
			return true, true
		}
		text = text || content != ""
	}
	return false, text
}

// isPhrase reports whether n is prose, or markup within prose. A span is that only if it holds several words.
func isPhrase(n *html.Node) bool {
	const minWeight = 12
	switch n.DataAtom {
	case atom.A, atom.Button:
		return false
	case atom.B, atom.Strong, atom.I, atom.Em, atom.Code, atom.Mark, atom.Q, atom.Cite:
		return true
	}
	if n.Type == html.TextNode {
		return true
	}
	return n.FirstChild != nil && dom.Weight(opening(dom.OwnText(n.FirstChild))) >= minWeight
}

// firstText returns the opening of the first text in root that is not blank.
func firstText(root *html.Node) string {
	const reach = 16 // nodes
	n := root
	for i := 0; i < reach && n != nil; i++ {
		if dom.IsText(n) {
			return opening(strings.TrimSpace(n.Data))
		}
		n = dom.Next(n, root)
	}
	return ""
}

// opening is as much of a text as its neighbours need to look at.
func opening(text string) string {
	const maxBytes = 120
	return text[:min(len(text), maxBytes)]
}

func breaksLine(n *html.Node) bool { return dom.IsBlock(n) || n.DataAtom == atom.Br }

// blockOf returns the block whose line n is on, or nil if n is not in the tree.
func blockOf(n *html.Node) *html.Node { return dom.Closest(n.Parent, maxDepth, dom.IsBlock) }
