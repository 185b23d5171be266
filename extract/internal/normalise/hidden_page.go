package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

const (
	// sentenceWeight is the least that a run of text weighs to count as prose.
	sentenceWeight = 30
	// bodyWeight and bodyParagraphs are the least that an article has.
	bodyWeight     = 12 * sentenceWeight
	bodyParagraphs = 3
	// lead is how many times longer an article is than the longest thing beside it.
	lead = 3
)

// restoreHiddenPage puts hidden text back when it is the page itself: a wrapper that waits for
// hydration, an article behind a dialog or under its own headline, posts in noscript. A page that
// shows an article of its own never qualifies merely by hiding more.
func (s *survey) restoreHiddenPage(gone []hiddenNode) {
	var best hiddenNode
	var hidden measures
	for _, d := range gone {
		if d.node.Type != html.ElementNode || d.node.FirstChild == nil || d.hints&dom.Overlay != 0 && d.hints&dom.Content == 0 {
			continue
		}
		if found := measure(d.node); found.worth() > hidden.worth() {
			best, hidden = d, found
		}
	}
	if hidden.text < 2*sentenceWeight || !s.isThePage(best, hidden) {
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

func (s *survey) isThePage(h hiddenNode, hidden measures) bool {
	// Most pages show several times what they hide, and need not be measured to their end to tell.
	shown := measures{enough: 2 * max(hidden.prose, sentenceWeight)}
	shown.add(s.page.Body)
	switch {
	case shown.text < sentenceWeight:
		return true
	case hidden.prose < 2*sentenceWeight || shown.prose >= shown.enough:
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
	// A body that fades in leaves a headline and a few menus on show.
	return (h.how == style.Faded || h.how == decorative) && h.hints&dom.Content != 0 && hidden.prose > shown.prose && !shown.article ||
		h.how == style.Faded && hidden.headings > 0 && hidden.prose > max(bodyWeight, lead*shown.prose)
}

// isWaitingBody recognises an article that is hidden in the place made for it. Either that place is
// otherwise empty, or nothing on show comes near it: a standfirst and teasers are short, each on its own.
func (s *survey) isWaitingBody(h hiddenNode, hidden, shown measures) bool {
	if h.how == style.Unreadable || h.hints&(dom.Comment|dom.Consent|dom.Promotion|dom.Footer) != 0 || hidden.prose < bodyWeight {
		return false
	}
	holder := dom.Closest(h.place.Parent, 1, func(n *html.Node) bool {
		return n.DataAtom == atom.Article || n.DataAtom == atom.Main || n.DataAtom != atom.Body && dom.Hints(n)&dom.Content != 0
	})
	if holder != nil && hidden.prose > shown.prose && measure(holder).prose == 0 {
		return true
	}
	named := h.hints&dom.Content != 0 || h.node.DataAtom == atom.Article
	return shown.headline && hidden.paragraphs >= bodyParagraphs && hidden.body >= max(bodyWeight, lead*shown.body) &&
		(named || s.opensAsDescribed(h.node))
}

// opensAsDescribed reports whether the page's description of itself is taken from the text in root.
func (s *survey) opensAsDescribed(root *html.Node) bool {
	const compared = 60 // bytes, since descriptions are cut short
	text := dom.Fold(dom.Text(root))
	for _, m := range s.page.Meta {
		if m.Name == "description" || m.Name == "og:description" {
			stated := dom.Fold(html.UnescapeString(m.Content))
			return len(stated) >= compared && strings.Contains(text, stated[:compared])
		}
	}
	return false
}

type measures struct {
	text       int // weight of everything outside menus, footers and the like
	prose      int // weight of the sentences outside links and those
	body       int // the most prose that one element holds in itself and its children
	paragraphs int
	headings   int
	headline   bool // there is a top heading
	article    bool // there is a main or article element with prose
	landmark   bool // either of those
	enough     int  // the prose at which to stop, if not 0
}

// worth counts a list of links for a little, since a page may be nothing else.
func (m measures) worth() int { return m.prose + m.text/8 }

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
		for c := n.FirstChild; c != nil; c = dom.Next(c, n) {
			m.text += dom.Weight(textOf(c))
		}
		return 0, 0
	case atom.H1:
		m.landmark, m.headline = true, true
		return 0, 0
	case atom.H2, atom.H3, atom.H4:
		m.headings++
	}
	if n.Type == html.TextNode {
		inline = dom.Weight(n.Data)
		m.text += inline
		return inline, 0
	}
	before, body := m.prose, 0
	for c := n.FirstChild; c != nil && (m.enough == 0 || m.prose < max(m.enough, before+maxMenuProse)); c = c.NextSibling {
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
	if m.prose > before && m.prose-before < maxMenuProse && n.DataAtom != atom.Body && n.Parent != nil {
		if hints := dom.Hints(n); hints&(dom.Footer|dom.Navigation) != 0 && hints&dom.Content == 0 {
			m.prose = before
		}
	}
	m.article = m.article || m.prose > before && (n.DataAtom == atom.Main || n.DataAtom == atom.Article)
	m.landmark = m.landmark || m.article
	return 0, paragraph
}

// maxMenuProse is the most prose that an element may hold and still be the footer or menu that it is named as.
const maxMenuProse = 10 * sentenceWeight
