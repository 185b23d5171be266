package normalise

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxMarkerLength, in characters, has room for "[note 1]".
const maxMarkerLength = 8

// isNoteCandidate is the survey's test for an element that may be a footnote or its marker.
func isNoteCandidate(n *html.Node, hints dom.Hint) bool {
	isRaisedLink := n.DataAtom == atom.A && n.Parent.DataAtom == atom.Sup
	switch {
	case hints&dom.Footnote != 0 || isRaisedLink:
		return true
	case n.DataAtom == 0:
		return isNamedNote(n)
	}
	return hints&(dom.Callout|dom.Overlay) != 0 && dom.Is(atom.Span, atom.Sup, atom.Small)(n)
}

// isNoteAttribute names the attributes from which scripts fill a footnote's bubble.
func isNoteAttribute(key string) bool {
	switch key {
	case "title", "data-content", "data-bs-content", "data-original-title", "data-tooltip", "data-tippy-content",
		"data-tip", "data-text", "data-fn":
		return true
	}
	return strings.HasPrefix(key, "data-") && strings.Contains(key, "note") && !strings.HasSuffix(key, "id")
}

// holdsOnlyAMarker is a quick test, for the many elements that have a title.
func holdsOnlyAMarker(n *html.Node) bool {
	for n.FirstChild != nil && n.FirstChild == n.LastChild {
		n = n.FirstChild
	}
	return n.Type == html.TextNode && len(n.Data) <= maxMarkerLength && isMarker(n.Data)
}

func bareMarker(label string) string { return strings.Trim(label, "[]()（）【】. \n\t\u00a0") }

// isMarker recognises 12, a, [注1] and †.
func isMarker(label string) bool {
	const maxSigns = 3
	bare := bareMarker(label)
	mark := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(bare, "注"), "note"))
	switch {
	case mark == "":
		return bare == "注"
	case len(mark) == 1 && dom.IsLetter(mark[0]):
		return true
	}
	isSign := func(r rune) bool { return unicode.IsNumber(r) || strings.ContainsRune("*†‡§※⊕", r) }
	return utf8.RuneCountInString(mark) <= maxSigns && strings.TrimFunc(mark, isSign) == ""
}

func isRaised(n *html.Node) bool {
	return dom.Closest(n, 1, dom.Is(atom.Sup)) != nil || holds(n, atom.Sup)
}

func isNamedNote(n *html.Node) bool {
	isCustomNote := n.DataAtom == 0 && strings.HasSuffix(n.Data, "note")
	return isCustomNote || dom.Hints(n)&dom.Footnote != 0 || dom.HasClass(n, "ltx_note")
}

// mayBeNote knows the names that mean a footnote only beside a marker.
func mayBeNote(n *html.Node) bool {
	return dom.Hints(n)&(dom.Callout|dom.Overlay) != 0 || dom.ClassHasWord(n, "fn", "ref", "tooltiptext")
}

// standsInProse reports whether n follows words on its line, outside the list of notes.
func standsInProse(n *html.Node) bool {
	words, _ := scanLine(n, false)
	return words && dom.Closest(blockOf(n), 2, isNamedNote) == nil
}

// looksLikeMarker tells a marker from a number or a letter that is only text.
func looksLikeMarker(n *html.Node, label string) bool {
	isNamed := dom.Closest(n, 1, isNamedNote) != nil || dom.ClassHasWord(n, "fn", "note", "ref")
	isSetOff := isRaised(n) || n.DataAtom == atom.Button || strings.ContainsAny(label, "[*†‡注")
	return isNamed || isSetOff
}

// markerBefore returns the marker that stands just before a note, or nil. Its label is "" if a style sheet counts it.
func markerBefore(note *html.Node) (marker *html.Node, label string) {
	marker = dom.Preceding(note)
	if marker != nil && marker.DataAtom == atom.Input { // which holds the state of the note
		marker = dom.Preceding(marker)
	}
	if marker == nil || marker.Type != html.ElementNode {
		return nil, ""
	}
	label, _ = dom.Label(marker)
	opens := dom.Is(atom.Label, atom.Button)(marker)
	if label == "" && opens {
		return marker, ""
	}
	isClickable := opens || marker.DataAtom == atom.A
	isSetOff := isRaised(marker) || isNamedNote(marker) || strings.HasPrefix(label, "[")
	if isMarker(label) && (isClickable || isSetOff) {
		return marker, label
	}
	return nil, ""
}

// showMarker leaves n as a span that reads "[1]".
func showMarker(n *html.Node, label string) {
	if n.Parent.DataAtom == atom.Sup {
		dom.Rename(n.Parent, atom.Span)
	}
	dom.LeaveAnchors(n, n)
	showText(n, "["+bareMarker(label)+"]")
}
