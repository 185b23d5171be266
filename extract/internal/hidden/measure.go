package hidden

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// sentenceWeight is the least that a run of text weighs to count as prose.
	sentenceWeight = 30
	// maxMenuProse is the most prose that an element may hold and still be the footer or menu that it is named as.
	maxMenuProse = 10 * sentenceWeight
)

// measures say how much there is to read in a part of the page.
type measures struct {
	text       int // weight of everything outside menus, footers and the like
	prose      int // weight of the sentences outside links and those
	body       int // the most prose that one element holds in itself and its children
	paragraphs int
	headings   int
	headline   bool // there is a top heading
	article    bool // there is a main or article element with prose
	enough     int  // the prose at which to stop, if not 0
}

func measure(root *html.Node) measures {
	var m measures
	m.add(root)
	return m
}

// worth counts a list of links for a little, since a page may be nothing else.
func (m *measures) worth() int { return m.prose + m.text/8 }

func (m *measures) hasLandmark() bool { return m.headline || m.article }

// add measures n. For an inline node it returns the weight of its text, which its block has yet to count. For a
// block it returns the weight of the paragraph that it is, if it is one.
func (m *measures) add(n *html.Node) (inline, paragraph int) {
	switch n.DataAtom {
	case atom.Nav, atom.Footer, atom.Aside, atom.Button, atom.Dialog:
		return 0, 0
	case atom.A:
		for c := n.FirstChild; c != nil; c = dom.Next(c, n) {
			m.text += dom.Weight(dom.OwnText(c))
		}
		return 0, 0
	case atom.H1:
		m.headline = true
		return 0, 0
	case atom.H2, atom.H3, atom.H4:
		m.headings++
	}
	if n.Type == html.TextNode {
		inline = dom.Weight(n.Data)
		m.text += inline
		return inline, 0
	}
	proseBefore := m.prose
	inline, body := m.addChildren(n)
	if !dom.IsBlock(n) && n.Parent != nil {
		return inline, 0
	}
	if inline >= sentenceWeight {
		paragraph = inline
		m.prose += paragraph
		m.paragraphs++
	}
	m.body = max(m.body, body+paragraph)
	if own := m.prose - proseBefore; own > 0 && own < maxMenuProse && isNamedAsMenu(n) {
		m.prose = proseBefore
	}
	if m.prose > proseBefore && (n.DataAtom == atom.Main || n.DataAtom == atom.Article) {
		m.article = true
	}
	return 0, paragraph
}

// addChildren sums what add returns for the children of n. It stops once there is enough prose, and so much of it in
// n that n cannot turn out to be a menu.
func (m *measures) addChildren(n *html.Node) (inline, paragraphs int) {
	stop := max(m.enough, m.prose+maxMenuProse)
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if m.enough > 0 && m.prose >= stop {
			break
		}
		text, paragraph := m.add(c)
		inline += text
		paragraphs += paragraph
	}
	return inline, paragraphs
}

func isNamedAsMenu(n *html.Node) bool {
	if n.DataAtom == atom.Body || n.Parent == nil {
		return false
	}
	hints := dom.Hints(n)
	return hints&(dom.Footer|dom.Navigation) != 0 && hints&dom.Content == 0
}
