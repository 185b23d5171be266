package normalise

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/hidden"
)

const (
	// maxTabs has room for a sample in every language that an API has a client for. More is a menu.
	maxTabs = 40
	// maxLabelWeight is a few words. More is the text of a panel.
	maxLabelWeight = 60
)

// tabs puts every panel of a set of tabs under its label.
type tabs struct {
	hidden *hidden.Set
	ids    *elementsByID
}

// label moves each label of a bar to the top of its panel, and keeps the panels as content.
// It also takes a panel that carries its own label, from which a script would build the bar.
func (t tabs) label(bar *html.Node) {
	title := cmp.Or(dom.Attr(bar, "data-title"), dom.Attr(bar, "data-label"))
	if title != "" && !t.hidden.Keeps(bar) && dom.IsBlock(bar) {
		t.labelByTitle(bar, title)
		return
	}
	labels := tabLabels(bar)
	if len(labels) < 2 {
		return
	}
	panels := t.panelsByID(labels)
	if panels == nil {
		panels = panelsByOrder(bar, len(labels))
	}
	if onlyFilters(bar, panels) {
		t.hidden.Keep(panels[0])
		dom.Drop(bar)
		return
	}
	for i, panel := range panels {
		if !dom.Inside(panel, bar) && !dom.Inside(bar, panel) {
			t.addLabel(panel, labels[i])
		}
	}
}

func (t tabs) labelByTitle(panel *html.Node, title string) {
	isLabelItself := dom.Attr(panel, "role") == "tab" || panel.DataAtom == atom.Li
	if isLabelItself || panel.FirstChild == nil || dom.Weight(title) > maxLabelWeight {
		return
	}
	t.addLabel(panel, dom.New(atom.Span, dom.NewText(dom.Visible(title))))
}

// onlyFilters recognises a bar of buttons that all act on one panel.
func onlyFilters(bar *html.Node, panels []*html.Node) bool {
	sharePanel := len(panels) > 1 && panels[0] == panels[1]
	return sharePanel && !holds(bar, atom.A) && !dom.Inside(panels[0], bar)
}

// unnamedBars finds bars by their shape: the first label is marked as chosen, and only the first panel is shown.
func (t tabs) unnamedBars() (bars []*html.Node) {
	for second := range t.hidden.SwitchedOff() {
		if t.hidden.Keeps(second) || second.Parent == nil || !dom.IsBlock(second) {
			continue
		}
		first := dom.Preceding(second)
		if first == nil || first.DataAtom != second.DataAtom || t.hidden.Conceals(first) {
			continue
		}
		if bar := barBefore(first); bar != nil && !t.hidden.Conceals(bar) {
			bars = append(bars, bar)
		}
	}
	return bars
}

// barBefore returns what stands before a panel, without its wrappers, if it starts with a chosen label.
func barBefore(panel *html.Node) *html.Node {
	outer := dom.Closest(panel, maxWrappers-1, hasPreceding)
	if outer == nil {
		return nil
	}
	bar := innermost(dom.Preceding(outer))
	label := firstElement(bar)
	if label == nil || !dom.ClassHasWord(label, "on", "active", "current", "cur", "curr", "selected", "this") {
		return nil
	}
	return bar
}

// addLabel moves label to the top of panel, as one bold line.
func (t tabs) addLabel(panel, label *html.Node) {
	t.hidden.Keep(panel)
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
	for c := range bar.ChildNodes() {
		if c.Type != html.ElementNode {
			continue
		}
		text, short := dom.Label(c)
		isLabel := short && dom.Weight(text) <= maxLabelWeight && !looksLikePanel(c)
		if !isLabel || len(labels) == maxTabs {
			return nil
		}
		if text != "" {
			labels = append(labels, c)
		}
	}
	return labels
}

func looksLikePanel(n *html.Node) bool {
	return dom.Attr(n, "role") == "tabpanel" || n.DataAtom == atom.Pre || holds(n, atom.Pre, atom.Ul, atom.Table)
}

// panelsByID returns the block that each label points at, or nil if one points at none.
func (t tabs) panelsByID(labels []*html.Node) []*html.Node {
	var panels []*html.Node
	for _, label := range labels {
		id := targetOfLabel(label)
		if id == "" {
			return nil
		}
		panel := t.ids.get(id)
		if panel == nil || !dom.IsBlock(panel) || dom.IsHeading(panel) {
			return nil
		}
		panels = append(panels, panel)
	}
	return panels
}

func targetOfLabel(label *html.Node) string {
	if id := dom.TargetID(label); id != "" {
		return id
	}
	if control := dom.Find(label, func(n *html.Node) bool { return dom.TargetID(n) != "" }); control != nil {
		return dom.TargetID(control)
	}
	return ""
}

// panelsByOrder looks after the bar for as many like elements as it has labels.
func panelsByOrder(bar *html.Node, count int) []*html.Node {
	if link := dom.Find(bar, dom.Is(atom.A)); link != nil && strings.Contains(dom.Attr(link, "href"), "/") {
		return nil // the tabs are other pages
	}
	outer := dom.Closest(bar, maxWrappers-1, hasFollowing)
	if outer == nil {
		return nil
	}
	first := dom.Following(outer)
	for depth := 0; depth < maxWrappers && first != nil; depth++ {
		if panels := likeSiblings(first, count); len(panels) == count {
			return panels
		}
		first = dom.Find(first, func(*html.Node) bool { return true })
	}
	return nil
}

// likeSiblings returns the run of possible panels with one tag that starts at first. It stops at one more than count.
func likeSiblings(first *html.Node, count int) []*html.Node {
	isWrapper := (dom.IsBlock(first) || first.DataAtom == 0) && !dom.Is(atom.P, atom.Li)(first)
	if !isWrapper {
		return nil
	}
	var run []*html.Node
	for n := first; n != nil && len(run) <= count; n = dom.Following(n) {
		if n.Type != html.ElementNode || n.Data != first.Data {
			break
		}
		run = append(run, n)
	}
	return run
}
