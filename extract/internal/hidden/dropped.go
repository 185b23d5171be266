package hidden

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

// Dropped is text that was removed as hidden.
type Dropped struct {
	Node *html.Node
	Text string
	Rule string // the declaration, class or attribute that hides it
}

// Dropped lists the text that was removed and has not been put back.
func (s *Set) Dropped() []Dropped {
	var dropped []Dropped
	for _, h := range s.gone {
		text := spacedText(h.node)
		if h.node.Parent == nil && text != "" {
			dropped = append(dropped, Dropped{Node: h.node, Text: text, Rule: s.ruleThatHides(h)})
		}
	}
	return dropped
}

func spacedText(root *html.Node) string {
	var parts []string
	for n := root; n != nil; n = dom.Next(n, root) {
		if n.Type == html.TextNode {
			parts = append(parts, n.Data)
		}
	}
	return dom.Squeeze(strings.Join(parts, " "))
}

func (s *Set) ruleThatHides(h hiddenNode) string {
	if h.node.Type == html.TextNode {
		return s.looks[h.owner].Cause.String()
	}
	look := s.looks[h.node]
	if look.Hiding != style.Shown {
		return look.Cause.String()
	}
	if how, class := hidingByClass(h.node, look); how != style.Shown {
		return "the class " + class
	}
	switch {
	case h.node.DataAtom == atom.Noscript:
		return "noscript"
	case dom.Attr(h.node, "aria-hidden") == "true":
		return "aria-hidden"
	}
	return "a copy for screen readers is read instead"
}
