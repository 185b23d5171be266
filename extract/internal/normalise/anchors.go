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
		keepAnchorName(n)
		dom.Rename(n, atom.Span)
	case isFootnoteLink(n, label):
		showMarker(n, label)
	}
}

// keepAnchorName lets a fragment still find a link that is about to get another tag.
func keepAnchorName(link *html.Node) {
	if name := dom.Attr(link, "name"); name != "" && dom.Attr(link, "id") == "" {
		dom.SetAttr(link, "id", name)
	}
}

func isFootnoteLink(link *html.Node, label string) bool {
	if label == "" || utf8.RuneCountInString(label) > maxMarkerLength {
		return false
	}
	return isRaised(link) || dom.Hints(link)&dom.Footnote != 0
}

// isWidget tells a widget from a link with the same label: "edit" in a sentence, "^" in a table of operators.
// heading is the one that n stands in, or nil.
func isWidget(n *html.Node, label string, heading *html.Node) bool {
	switch {
	case dom.HasClass(n, "mw-editsection", "mw-cite-backlink"):
		return true
	case !isWidgetSign(label) && !isWidgetWord(label):
		return false
	case label == "" && heading == nil:
		return false
	case dom.IsHeading(n) || dom.Is(atom.Dt, atom.Td, atom.Th, atom.Code)(n):
		return false
	case label == "" || strings.ContainsAny(label, "¶🔗⚓↩⤴"): // these mean nothing else
		return !dom.IsBlock(n) && (n.DataAtom == atom.A || !settingOf(n).midSentence())
	}
	return actsAsWidget(n, label, heading)
}

// actsAsWidget judges, by its names and its place, an element whose label could also be a word or a sign of the text.
func actsAsWidget(n *html.Node, label string, heading *html.Node) bool {
	block := blockOf(n)
	if block == nil {
		return false
	}
	around := settingOf(n)
	isNamed := isNamedAsWidget(n)
	isWord := isWidgetWord(label)
	switch {
	case around.midSentence() && (isWord || !isNamed):
		return false
	case around.alone && heading != nil: // a word alone is the heading's text
		return isNamed && !isWord
	case around.alone:
		return isNamed && !dom.Is(atom.Dt, atom.Td, atom.Th, atom.Li)(block)
	}
	isBareWord := isWord && !strings.HasPrefix(label, "[")
	switch {
	case isBareWord && heading != nil:
		return isNamed || pointsAt(n, heading)
	case isBareWord:
		return isNamed && block.DataAtom != atom.P
	}
	isInTitle := heading != nil || block.DataAtom == atom.Dt
	isWayBack := label == "↑" || label == "^" && !around.before
	if isInTitle || isWayBack {
		return true
	}
	return isNamed || pointsAt(n, block)
}

func isNamedAsWidget(n *html.Node) bool {
	return dom.ClassHasWord(n, "headerlink", "permalink", "anchor", "anchorjs", "editsection", "hash", "edit",
		"backlink", "backref", "reversefootnote", "footnote")
}

// pointsAt reports whether a link goes to the block that it stands in, or to the section which that opens.
func pointsAt(link, block *html.Node) bool {
	_, id, _ := strings.Cut(dom.Attr(link, "href"), "#")
	isTarget := func(n *html.Node) bool { return dom.Attr(n, "id") == id }
	return id != "" && (isTarget(link) || dom.Closest(block, 1, isTarget) != nil)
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
	case "link", "permalink", "anchor", "edit", "edit source", "edit section", "edit this section",
		"编辑", "編輯", "編集", "bearbeiten":
		return true
	}
	return false
}
