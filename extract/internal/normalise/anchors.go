package normalise

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// mayBeAnchor is the survey's test.
func mayBeAnchor(n *html.Node, hints dom.Hint) bool {
	if hints&dom.Permalink != 0 {
		return true
	}
	return n.DataAtom == atom.A && (hints&dom.Footnote != 0 || strings.Contains(dom.Attr(n, "href"), "#"))
}

// normaliseAnchor removes permalink and edit widgets and the way back from a footnote, and turns a
// footnote marker into "[1]", which cannot be read as part of the number before it.
func normaliseAnchor(n *html.Node) {
	label, short := dom.Label(n)
	if !short {
		return
	}
	heading := dom.Closest(n.Parent, 2, dom.IsHeading)
	switch {
	case isWidget(n, label, heading):
		dom.Drop(n)
	case n.DataAtom != atom.A || !strings.HasPrefix(dom.Attr(n, "href"), "#"):
	case heading != nil && !isRaised(n):
		if name := dom.Attr(n, "name"); name != "" && !dom.Has(n, "id") {
			dom.SetAttr(n, "id", name)
		}
		dom.Rename(n, atom.Span)
	case label != "" && utf8.RuneCountInString(label) <= maxMarkerLength && (isRaised(n) || dom.Hints(n)&dom.Footnote != 0):
		showMarker(n, label)
	}
}

// isWidget tells a widget from a link with the same label: "edit" in a sentence, "^" in a table of operators.
func isWidget(n *html.Node, label string, heading *html.Node) bool {
	if dom.HasClass(n, "mw-editsection", "mw-cite-backlink") {
		return true
	}
	isSign, isWord := isWidgetSign(label), isWidgetWord(label)
	if !isSign && !isWord || label == "" && heading == nil || dom.IsHeading(n) || dom.Is(atom.Dt, atom.Td, atom.Th, atom.Code)(n) {
		return false
	}
	if label == "" || strings.ContainsAny(label, "¶🔗⚓↩⤴") { // these mean nothing else
		return !dom.IsBlock(n) && (n.DataAtom == atom.A || !settingOf(n).midSentence())
	}
	named := dom.ClassHasWord(n, "headerlink", "permalink", "anchor", "anchorjs", "editsection", "hash", "edit", "backlink", "backref", "reversefootnote", "footnote")
	around, block := settingOf(n), blockOf(n)
	switch {
	case around.midSentence() && (isWord || !named) || block == nil:
		return false
	case around.alone:
		return named && heading == nil && !dom.Is(atom.Dt, atom.Td, atom.Th, atom.Li)(block) || isSign && heading != nil && named
	case isWord && !strings.HasPrefix(label, "["):
		return named && (heading != nil || block.DataAtom != atom.P) || heading != nil && pointsAt(n, heading)
	}
	return named || heading != nil || block.DataAtom == atom.Dt || pointsAt(n, block) || label == "^" && !around.before || label == "↑"
}

// pointsAt reports whether a link leads to the block that it stands in, or to the section which that opens.
func pointsAt(link, block *html.Node) bool {
	_, id, _ := strings.Cut(dom.Attr(link, "href"), "#")
	return id != "" && (id == dom.Attr(block, "id") || id == dom.Attr(link, "id") || block.Parent != nil && id == dom.Attr(block.Parent, "id"))
}

func isWidgetSign(label string) bool {
	switch strings.Trim(label, "[]()\ufe0e\ufe0f ") {
	case "", "#", "##", "¶", "§", "🔗", "⚓", "↩", "↑", "⤴", "^", "∞", "◆":
		return true
	}
	return false
}

func isWidgetWord(label string) bool {
	switch strings.ToLower(strings.Trim(label, "[]() ")) {
	case "link", "permalink", "anchor", "edit", "edit source", "edit section", "edit this section", "编辑", "編輯", "編集", "bearbeiten":
		return true
	}
	return false
}
