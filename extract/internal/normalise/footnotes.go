package normalise

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// maxMarkerLength, in characters, has room for "[note 1]".
	maxMarkerLength = 8
	// minNoteWeight is less than any note weighs, even "Ibid., 12", and more than a marker does.
	minNoteWeight = 7
)

// footnote is one that opens on click or stands in the margin. Its text is in an attribute, in the
// middle of the sentence, or in a hidden element.
type footnote struct {
	marker *html.Node
	text   *html.Node // a copy, so that it outlives the removal of hidden text
}

// isNoteAttribute names the attributes from which scripts fill a footnote's bubble.
func isNoteAttribute(key string) bool {
	switch key {
	case "title", "data-content", "data-bs-content", "data-original-title", "data-tooltip", "data-tippy-content", "data-tip", "data-text", "data-fn":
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
	mark := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(bareMarker(label), "注"), "note"))
	isSign := func(r rune) bool { return unicode.IsNumber(r) || strings.ContainsRune("*†‡§※⊕", r) }
	return mark != "" && utf8.RuneCountInString(mark) <= 3 && strings.TrimFunc(mark, isSign) == "" ||
		len(mark) == 1 && dom.IsLetter(mark[0]) || bareMarker(label) == "注"
}

func isRaised(n *html.Node) bool {
	return dom.Closest(n, 1, dom.Is(atom.Sup)) != nil || dom.Find(n, dom.Is(atom.Sup)) != nil
}

func isNamedNote(n *html.Node) bool {
	return dom.Hints(n)&dom.Footnote != 0 || dom.HasClass(n, "ltx_note") || n.DataAtom == 0 && strings.HasSuffix(n.Data, "note")
}

// mayBeNote knows the names that mean a footnote only beside a marker.
func mayBeNote(n *html.Node) bool {
	return dom.Hints(n)&(dom.Callout|dom.Overlay) != 0 || classHasWord(n, "fn", "ref", "tooltiptext")
}

// isNoteCandidate is the survey's quick test.
func isNoteCandidate(n *html.Node, hints dom.Hint) bool {
	switch {
	case hints&dom.Footnote != 0 || n.DataAtom == atom.A && n.Parent.DataAtom == atom.Sup:
		return true
	case n.DataAtom == 0:
		return isNamedNote(n)
	}
	return hints&(dom.Callout|dom.Overlay) != 0 && (n.DataAtom == atom.Span || n.DataAtom == atom.Sup || n.DataAtom == atom.Small)
}

// showMarker leaves n as a span that reads "[1]".
func showMarker(n *html.Node, label string) {
	if n.Parent.DataAtom == atom.Sup {
		dom.Rename(n.Parent, atom.Span)
	}
	dom.LeaveAnchors(n, n)
	showText(n, "["+bareMarker(label)+"]")
}

// gatherFootnote finds the text of a footnote that n marks or holds, while hidden text is still in the tree.
func (s *survey) gatherFootnote(n *html.Node) {
	label, short := dom.Label(n)
	if !short && !isNamedNote(n) || blockOf(n) == nil || s.gathered[n] || dom.IsBlock(n) && !s.standsInProse(n) {
		return
	}
	if short && (isMarker(label) || label == "" && (n.DataAtom == atom.Button || isNamedNote(n))) {
		s.gatherByMarker(n, label)
	} else if isHidden := s.concealed(n) || dom.Find(n, s.concealed) != nil; (isNamedNote(n) || isHidden && mayBeNote(n)) &&
		n.DataAtom != atom.A && n.DataAtom != atom.Button && s.standsInProse(n) {
		s.gatherInPlace(n)
	}
}

// standsInProse reports whether n follows words on its line, outside the list of notes.
func (s *survey) standsInProse(n *html.Node) bool {
	words, _ := scanLine(n, false)
	return words && dom.Closest(blockOf(n), 2, isNamedNote) == nil
}

func (s *survey) gatherByMarker(marker *html.Node, label string) {
	named := dom.Closest(marker, 1, isNamedNote) != nil
	if !named && !isRaised(marker) && marker.DataAtom != atom.Button && !classHasWord(marker, "fn", "note", "ref") && !strings.ContainsAny(label, "[*†‡注") {
		return
	}
	href := dom.Attr(marker, "href")
	id, isLocal := strings.CutPrefix(href, "#")
	if id = cmp.Or(dom.Attr(marker, "popovertarget"), dom.Attr(marker, "aria-controls"), id); id != "" && (isLocal || href == "") && s.byID(id) != nil {
		if target := s.byID(id); !s.gathered[target] && !dom.Inside(marker, target) && dom.Closest(target, 3, s.concealed) != nil &&
			(named || dom.Has(marker, "popovertarget") && s.standsInProse(marker) || dom.Closest(target, 2, isNamedNote) != nil) {
			s.gathered[target] = true
			s.addFootnote(marker, label, target)
			dom.SetText(target, "")
		}
		return
	}
	if href != "" && !isLocal && !strings.HasPrefix(href, "javascript:") || dom.Closest(marker, 1, s.hasNoteBeside) != nil {
		return
	}
	least := minNoteWeight
	if !named { // more than the "required" of a form's asterisk
		least *= 2
	}
	for _, a := range marker.Attr {
		if isNoteAttribute(a.Key) && dom.Weight(a.Val) >= least && !isPointer(a.Val) && s.standsInProse(marker) {
			s.addFootnote(marker, label, dom.New(atom.Span, dom.NewText(dom.Visible(withoutTags(a.Val)))))
			return
		}
	}
}

// isPointer recognises a title such as "Jump to footnote 3", and an attribute that holds a name.
func isPointer(value string) bool {
	const maxBytes = 40
	return len(value) <= maxBytes && (hasWord(value, "footnote") || !strings.ContainsFunc(value, func(r rune) bool { return r == ' ' || dom.Unspaced(r) }))
}

func (s *survey) hasNoteBeside(marker *html.Node) bool {
	next := dom.Following(marker)
	return next != nil && (isNamedNote(next) || mayBeNote(next) && s.concealed(next)) && !holdsOnlyAMarker(next)
}

// withoutTags reads an attribute that may hold markup.
func withoutTags(value string) string {
	if !strings.Contains(value, "</") {
		return value
	}
	var text strings.Builder
	for z := html.NewTokenizer(strings.NewReader(value)); z.Next() != html.ErrorToken; {
		if token := z.Token(); token.Type == html.TextToken {
			text.WriteString(token.Data)
		} else if token.DataAtom == atom.P || token.DataAtom == atom.Br {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// gatherInPlace takes a note out of its sentence. Its marker stands just before it, or is its own first text.
func (s *survey) gatherInPlace(note *html.Node) {
	if dom.Weight(dom.Text(note)) < minNoteWeight || !hasLetter(dom.Text(note)) {
		return
	}
	marker := dom.Preceding(note)
	if marker != nil && marker.DataAtom == atom.Input {
		marker = dom.Preceding(marker)
	}
	if marker != nil && marker.Type == html.ElementNode {
		label, _ := dom.Label(marker)
		opens := dom.Is(atom.Label, atom.Button)(marker)
		if isMarker(label) && (opens || isRaised(marker) || isNamedNote(marker) || marker.DataAtom == atom.A || label[0] == '[') || label == "" && opens {
			s.addFootnote(marker, label, note)
			dom.Drop(note)
			return
		}
	}
	if label := firstText(note); isMarker(label) {
		s.addFootnote(note, label, note)
	} else if hasWord(note.Data+" "+dom.Attr(note, "class"), "footnote", "sidenote", "marginnote") && !s.concealed(note) && dom.Find(note, s.concealed) == nil {
		s.addFootnote(note, "", note)
	}
}

func (s *survey) addFootnote(marker *html.Node, label string, source *html.Node) {
	if label == "" { // a style sheet counts them
		label = strconv.Itoa(len(s.footnotes) + 1)
	}
	text := dom.New(atom.Span)
	if !s.spendOn(source) || !s.copyNote(text, source) {
		return
	}
	// The note may open with its marker, even twice.
	for n := range text.Descendants() {
		if n.Type != html.TextNode || dom.Blank(n.Data) {
			continue
		} else if bareMarker(n.Data) != bareMarker(label) {
			break
		}
		n.Data = ""
	}
	text.InsertBefore(dom.NewText("["+bareMarker(label)+"] "), text.FirstChild)
	s.gathered[marker] = true
	s.footnotes = append(s.footnotes, footnote{marker, text})
	showMarker(marker, label)
}

// copyNote copies the content of from as one line, and reports whether there was room.
func (s *survey) copyNote(to, from *html.Node) bool {
	for n := range from.ChildNodes() {
		if !s.roomForContent(1) {
			return false
		}
		label := firstText(n)
		switch {
		case n.Type == html.TextNode:
			to.AppendChild(dom.NewText(n.Data))
		case n.DataAtom == atom.Button || n.DataAtom == atom.A && isWidgetSign(label) || dom.HasClass(n, "sr-only", "visually-hidden", "screen-reader-text"):
		case dom.Is(atom.A, atom.Em, atom.I, atom.Code, atom.Math, atom.Sub, atom.Del, atom.S)(n) || n.DataAtom == atom.Sup && to.FirstChild != nil:
			inner := dom.New(n.DataAtom)
			if to.AppendChild(inner); dom.Has(n, "href") {
				dom.SetAttr(inner, "href", dom.Attr(n, "href"))
			}
			if !s.copyNote(inner, n) {
				return false
			}
		case !s.copyNote(to, n):
			return false
		case breaksLine(n):
			to.AppendChild(dom.NewText(" "))
		}
	}
	return true
}

// placeFootnotes puts each note whose marker is still there on a line at the end of the marker's block.
func (s *survey) placeFootnotes() {
	for _, note := range s.footnotes {
		if block := blockOf(note.marker); block != nil {
			block.AppendChild(dom.New(atom.Br))
			block.AppendChild(note.text)
		}
	}
}
