package normalise

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// sentenceWeight is the least that a run of text weighs to count as prose.
const sentenceWeight = 30

// restoreHiddenPage puts hidden text back when it is the page itself: a wrapper that waits for
// hydration, an article behind a dialog, posts in noscript. A page that shows prose of its own
// never qualifies merely by hiding more of it.
func (s *survey) restoreHiddenPage(gone []hiddenNode) {
	var best hiddenNode
	var hidden measures
	for _, d := range gone {
		if d.node.Type != html.ElementNode || d.node.FirstChild == nil || d.hints&dom.Overlay != 0 && d.hints&dom.Content == 0 {
			continue
		}
		if found := measure(d.node); found.prose+found.text/8 > hidden.prose+hidden.text/8 {
			best, hidden = d, found
		}
	}
	if hidden.text < 2*sentenceWeight || !s.isThePage(best, hidden, measure(s.page.Body)) {
		return
	}
	places := make(map[*html.Node]*html.Node, len(gone))
	for _, d := range gone {
		places[d.node] = d.place
	}
	for n := best.node; n != nil; n = n.Parent {
		if place := places[n]; place != nil {
			dom.Replace(place, n)
		}
	}
	// Sections of one page are often hidden one by one, in the same way.
	class := dom.Attr(best.node, "class")
	for _, d := range gone {
		if d.node.Parent == nil && class != "" && d.how == best.how && dom.Attr(d.node, "class") == class && d.place.Parent == best.node.Parent {
			dom.Replace(d.place, d.node)
		}
	}
}

func (s *survey) isThePage(h hiddenNode, hidden, shown measures) bool {
	switch {
	case shown.text < sentenceWeight:
		return true
	case hidden.prose < 2*sentenceWeight:
		return false
	case s.isWaitingBody(h, hidden, shown):
		return true
	case hidden.landmark && !shown.landmark:
		return hidden.prose > shown.prose
	case shown.prose < sentenceWeight:
		return true
	case hidden.landmark && shown.prose < 5*sentenceWeight && !shown.article:
		return hidden.prose > 10*shown.prose
	}
	// A body that fades in leaves a headline and a little furniture on show.
	return (h.how == style.Faded || h.how == decorative) && h.hints&dom.Content != 0 && hidden.prose > shown.prose && !shown.article
}

// isWaitingBody recognises an article that is hidden under its own headline. It is named as content, it has
// several paragraphs, and nothing on show comes near it: a standfirst and teasers are short, each on its own.
func (s *survey) isWaitingBody(h hiddenNode, hidden, shown measures) bool {
	const (
		minBody       = 12 * sentenceWeight
		minParagraphs = 3
		minLead       = 3 // times the longest text on show
	)
	if h.how == style.Unreadable || h.hints&(dom.Comment|dom.Consent|dom.Promotion) != 0 || !shown.headline ||
		hidden.body < minBody || hidden.paragraphs < minParagraphs || hidden.body < minLead*shown.body {
		return false
	}
	return h.hints&dom.Content != 0 || h.node.DataAtom == atom.Article || dom.Closest(h.place.Parent, 1, func(n *html.Node) bool {
		return n.DataAtom == atom.Article || n.DataAtom != atom.Body && dom.Hints(n)&dom.Content != 0
	}) != nil
}

type measures struct {
	body       int // the most prose that one element holds in itself and its children
	paragraphs int
	headline   bool
	text       int  // weight of everything outside page furniture
	prose      int  // weight of the sentences outside links and page furniture
	article    bool // there is a main or article element with prose
	landmark   bool // that, or a top heading
}

func measure(root *html.Node) measures {
	var m measures
	m.add(root)
	return m
}

// add returns the weight of the inline text of n, which its parent block has yet to count, or else
// that of the paragraph that n is.
func (m *measures) add(n *html.Node) (inline, paragraph int) {
	switch n.DataAtom {
	case atom.Nav, atom.Footer, atom.Aside, atom.Button, atom.Dialog:
		return 0, 0
	case atom.A:
		m.text += dom.Weight(dom.Text(n))
		return 0, 0
	case atom.H1:
		m.landmark, m.headline = true, true
		return 0, 0
	}
	if n.Type == html.TextNode {
		inline = dom.Weight(n.Data)
		m.text += inline
		return inline, 0
	}
	before, body := m.prose, 0
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		text, prose := m.add(c)
		inline, body = inline+text, body+prose
	}
	if !dom.IsBlock(n) && n.Parent != nil {
		return inline, 0
	}
	if inline >= sentenceWeight {
		m.prose, m.paragraphs, paragraph = m.prose+inline, m.paragraphs+1, inline
	}
	m.body = max(m.body, body+paragraph)
	if m.prose > before && n.DataAtom != atom.Body && n.Parent != nil {
		if hints := dom.Hints(n); hints&(dom.Footer|dom.Navigation) != 0 && hints&dom.Content == 0 && m.prose-before < 10*sentenceWeight {
			m.prose = before
		}
	}
	m.article = m.article || m.prose > before && (n.DataAtom == atom.Main || n.DataAtom == atom.Article)
	m.landmark = m.landmark || m.article
	return 0, paragraph
}
