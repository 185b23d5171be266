package normalise

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/dom"
)

// detached is a hidden node that has been taken out of the tree, and the empty text that marks its place.
type detached struct {
	hiddenNode
	place *html.Node
}

// sentenceWeight is the least that a run of text weighs to count as prose.
const sentenceWeight = 30

// restoreHiddenPage puts hidden text back when it is the page itself: a wrapper that waits for
// hydration, an article behind a dialog, posts in noscript. A page that shows prose of its own
// never qualifies merely by hiding more of it.
func restoreHiddenPage(body *html.Node, gone []detached) {
	var best detached
	most := 0
	for _, d := range gone {
		if d.node.Type != html.ElementNode || d.node.FirstChild == nil || d.hints&dom.Overlay != 0 && d.hints&dom.Content == 0 {
			continue
		}
		if found := measure(d.node); found.prose > most {
			best, most = d, found.prose
		}
	}
	if most < 2*sentenceWeight {
		return
	}
	shown, hidden := measure(body), measure(best.node)
	isPage := hidden.landmark && !shown.landmark && most > shown.prose
	isBody := shown.prose < sentenceWeight ||
		best.how != switchedOff && best.how != unreadable && best.hints&dom.Content != 0 && most > 2*shown.prose
	if !isPage && !isBody {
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

type measures struct {
	prose    int  // weight of the sentences outside links and page furniture
	landmark bool // there is a top heading, or a main or article element with prose
}

func measure(root *html.Node) measures {
	var m measures
	m.add(root)
	return m
}

// add returns the weight of the inline text of n, which its parent block has yet to count.
func (m *measures) add(n *html.Node) (inline int) {
	switch n.DataAtom {
	case atom.A, atom.Nav, atom.Footer, atom.Aside, atom.Button, atom.Dialog:
		return 0
	case atom.H1:
		m.landmark = true
		return 0
	}
	if n.Type == html.TextNode {
		return dom.Weight(n.Data)
	}
	before := m.prose
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		inline += m.add(c)
	}
	if !dom.IsBlock(n) && n.Parent != nil {
		return inline
	}
	if inline >= sentenceWeight {
		m.prose += inline
	}
	if m.prose > before && n.DataAtom != atom.Body && n.Parent != nil {
		if hints := dom.Hints(n); hints&(dom.Footer|dom.Navigation) != 0 && hints&dom.Content == 0 && m.prose-before < 10*sentenceWeight {
			m.prose = before
		}
	}
	m.landmark = m.landmark || m.prose > before && (n.DataAtom == atom.Main || n.DataAtom == atom.Article)
	return 0
}
