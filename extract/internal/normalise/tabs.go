package normalise

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/style"
)

const (
	// maxTabs has room for a sample in every language that an API has a client for. More is a menu.
	maxTabs = 40
	// maxLabelWeight is a few words. More is the text of a panel.
	maxLabelWeight = 60
	// maxWrappers is how many elements may lie around a bar, its panels or a code block.
	maxWrappers = 3
)

// labelTabs moves each label of a tab bar to the top of its panel, and marks the panels as content.
func (s *survey) labelTabs(bar *html.Node) {
	if title := cmp.Or(dom.Attr(bar, "data-title"), dom.Attr(bar, "data-label")); title != "" && !s.shown[bar] && dom.IsBlock(bar) {
		if dom.Weight(title) <= maxLabelWeight && bar.FirstChild != nil && dom.Attr(bar, "role") != "tab" && bar.DataAtom != atom.Li {
			s.addLabel(bar, dom.New(atom.Span, dom.NewText(dom.Visible(title))))
		}
		return
	}
	labels := tabLabels(bar)
	if len(labels) < 2 {
		return
	}
	panels := s.panelsByID(labels)
	if panels == nil {
		panels = panelsByOrder(bar, len(labels))
	}
	if len(panels) > 1 && panels[0] == panels[1] && dom.Find(bar, dom.Is(atom.A)) == nil && !dom.Inside(panels[0], bar) { // they only filter one panel
		s.shown[panels[0]] = true
		dom.Drop(bar)
		return
	}
	for i, panel := range panels {
		if !dom.Inside(panel, bar) && !dom.Inside(bar, panel) {
			s.addLabel(panel, labels[i])
		}
	}
}

// unnamedTabBars finds bars by their shape: one label is marked as chosen, and of the panels that follow, only the first is shown.
func (s *survey) unnamedTabBars() (bars []*html.Node) {
	isChosen := func(n *html.Node) bool {
		return classHasWord(n, "on", "active", "current", "cur", "curr", "selected", "this")
	}
	for _, h := range s.hidden {
		if h.how != style.SwitchedOff || s.shown[h.node] || h.node.Parent == nil || !dom.IsBlock(h.node) {
			continue
		}
		first := dom.Preceding(h.node)
		if first == nil || first.DataAtom != h.node.DataAtom || s.concealed(first) {
			continue
		}
		outer := dom.Closest(first, maxWrappers-1, func(n *html.Node) bool { return dom.Preceding(n) != nil })
		if outer == nil {
			continue
		}
		bar := dom.Preceding(outer)
		for depth := 0; depth < maxWrappers && bar.FirstChild != nil && firstElement(bar) != nil && isOnlyChild(firstElement(bar)); depth++ {
			bar = firstElement(bar)
		}
		if label := firstElement(bar); label != nil && isChosen(label) && !s.concealed(bar) {
			bars = append(bars, bar)
		}
	}
	return bars
}

func (s *survey) addLabel(panel, label *html.Node) {
	s.shown[panel] = true
	dom.Walk(label, func(n *html.Node) bool {
		if dom.IsBlock(n) {
			n.AppendChild(dom.NewText(" "))
		}
		if n.Type == html.ElementNode && n.DataAtom != atom.Code {
			dom.Rename(n, atom.Span)
		}
		return true
	})
	dom.Remove(label)
	dom.Rename(label, atom.Strong)
	label.Attr = slices.DeleteFunc(slices.Clone(label.Attr), func(a html.Attribute) bool { return a.Key != "id" })
	if panel.DataAtom == atom.Pre && panel.Parent != nil {
		panel.Parent.InsertBefore(dom.New(atom.P, label), panel)
	} else {
		panel.InsertBefore(dom.New(atom.P, label), panel.FirstChild)
	}
}

// tabLabels returns the children of bar if each of them is a short label.
func tabLabels(bar *html.Node) []*html.Node {
	var labels []*html.Node
	for c := bar.FirstChild; c != nil; c = c.NextSibling {
		if c.Type != html.ElementNode {
			continue
		}
		text, ok := dom.Label(c)
		if !ok || len(labels) == maxTabs || dom.Weight(text) > maxLabelWeight || dom.Attr(c, "role") == "tabpanel" ||
			c.DataAtom == atom.Pre || dom.Find(c, dom.Is(atom.Pre, atom.Ul, atom.Table)) != nil {
			return nil
		}
		if text != "" {
			labels = append(labels, c)
		}
	}
	return labels
}

func (s *survey) panelsByID(labels []*html.Node) []*html.Node {
	var panels []*html.Node
	for _, label := range labels {
		id := targetID(label)
		if control := dom.Find(label, func(n *html.Node) bool { return targetID(n) != "" }); id == "" && control != nil {
			id = targetID(control)
		}
		if id == "" || s.byID(id) == nil || !dom.IsBlock(s.byID(id)) || dom.IsHeading(s.byID(id)) {
			return nil
		}
		panels = append(panels, s.byID(id))
	}
	return panels
}

func targetID(control *html.Node) string {
	if id, isLocal := strings.CutPrefix(dom.Attr(control, "href"), "#"); isLocal && id != "" && !dom.Has(control, "aria-controls") {
		return id
	}
	return strings.TrimPrefix(cmp.Or(dom.Attr(control, "aria-controls"), dom.Attr(control, "data-bs-target"),
		dom.Attr(control, "data-target"), dom.Attr(control, "data-tab")), "#")
}

// panelsByOrder looks after the bar for as many like elements as it has labels.
func panelsByOrder(bar *html.Node, count int) []*html.Node {
	if link := dom.Find(bar, dom.Is(atom.A)); link != nil && strings.Contains(dom.Attr(link, "href"), "/") {
		return nil // the tabs lead to other pages
	}
	for level := 0; level < maxWrappers && bar != nil; level, bar = level+1, bar.Parent {
		first := dom.Following(bar)
		for depth := 0; depth < maxWrappers && first != nil; depth++ {
			if panels := likeSiblings(first, count); len(panels) == count {
				return panels
			}
			first = dom.Find(first, func(*html.Node) bool { return true })
		}
		if dom.Following(bar) != nil {
			break
		}
	}
	return nil
}

func likeSiblings(first *html.Node, count int) []*html.Node {
	var found []*html.Node
	for n := first; n != nil && len(found) <= count && n.Data == first.Data && n.Type == html.ElementNode; n = dom.Following(n) {
		if n.DataAtom == atom.P || n.DataAtom == atom.Li || !dom.IsBlock(n) && n.DataAtom != 0 {
			return nil
		}
		found = append(found, n)
	}
	return found
}
