package normalise

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/hidden"
	"webfetch/extract/internal/work"
)

// minNoteWeight is less than any note weighs, even "Ibid., 12", and more than a marker does.
const minNoteWeight = 7

// footnote is one that opens on click or stands in the margin. Its text is in an attribute, in the middle of the
// sentence, or in a hidden element.
type footnote struct {
	marker *html.Node
	text   *html.Node // a copy, so that it outlives the removal of hidden text
}

// noteGatherer finds the texts of footnotes, while hidden text is still in the tree.
type noteGatherer struct {
	hidden    *hidden.Set
	ids       *elementsByID
	budget    *work.Budget
	footnotes []footnote
	taken     map[*html.Node]bool // the markers and texts of those
}

func newNoteGatherer(set *hidden.Set, ids *elementsByID, budget *work.Budget) *noteGatherer {
	return &noteGatherer{hidden: set, ids: ids, budget: budget, taken: map[*html.Node]bool{}}
}

// gather takes the footnote that n marks or holds, if any.
func (g *noteGatherer) gather(n *html.Node) {
	label, short := dom.Label(n)
	isCounted := short && label == "" && mayBeCounted(n)
	switch {
	case g.taken[n] || blockOf(n) == nil:
	case !short && !isNamedNote(n):
	case dom.IsBlock(n) && !standsInProse(n):
	case isMarker(label) || isCounted:
		g.gatherByMarker(n, label)
	case g.isNoteInPlace(n):
		g.gatherInPlace(n)
	}
}

// mayBeCounted reports whether an empty element may be a marker whose number a style sheet writes.
func mayBeCounted(n *html.Node) bool { return n.DataAtom == atom.Button || isNamedNote(n) }

func (g *noteGatherer) hidesSomething(n *html.Node) bool {
	return g.hidden.Conceals(n) || dom.Find(n, g.hidden.Conceals) != nil
}

func (g *noteGatherer) isNoteInPlace(n *html.Node) bool {
	isNote := isNamedNote(n) || mayBeNote(n) && g.hidesSomething(n)
	return isNote && !dom.Is(atom.A, atom.Button)(n) && standsInProse(n)
}

// gatherByMarker takes the note from the hidden element that marker points at, or else from one of its attributes.
func (g *noteGatherer) gatherByMarker(marker *html.Node, label string) {
	if !looksLikeMarker(marker, label) {
		return
	}
	href := dom.Attr(marker, "href")
	fragment, isLocal := strings.CutPrefix(href, "#")
	staysOnPage := isLocal || href == ""
	id := cmp.Or(dom.Attr(marker, "popovertarget"), dom.Attr(marker, "aria-controls"), fragment)
	if id != "" && staysOnPage && g.ids.get(id) != nil {
		g.gatherFromTarget(marker, label, g.ids.get(id))
		return
	}
	leavesPage := !staysOnPage && !strings.HasPrefix(href, "javascript:")
	if !leavesPage && dom.Closest(marker, 1, g.hasNoteBeside) == nil {
		g.gatherFromAttribute(marker, label)
	}
}

func (g *noteGatherer) gatherFromTarget(marker *html.Node, label string, target *html.Node) {
	if g.taken[target] || dom.Inside(marker, target) || dom.Closest(target, 3, g.hidden.Conceals) == nil {
		return
	}
	if !dom.Inside(target, g.ids.root) { // it lay in another note, and has been copied with that
		return
	}
	isNamed := dom.Closest(marker, 1, isNamedNote) != nil || dom.Closest(target, 2, isNamedNote) != nil
	popsUp := dom.Has(marker, "popovertarget") && standsInProse(marker)
	if isNamed || popsUp {
		g.taken[target] = true
		g.add(marker, label, target)
		dom.SetText(target, "")
	}
}

func (g *noteGatherer) hasNoteBeside(marker *html.Node) bool {
	next := dom.Following(marker)
	if next == nil || holdsOnlyAMarker(next) {
		return false
	}
	return isNamedNote(next) || mayBeNote(next) && g.hidden.Conceals(next)
}

func (g *noteGatherer) gatherFromAttribute(marker *html.Node, label string) {
	least := minNoteWeight
	if dom.Closest(marker, 1, isNamedNote) == nil {
		least *= 2 // more than the "required" of a form's asterisk
	}
	for _, a := range marker.Attr {
		isNote := isNoteAttribute(a.Key) && dom.Weight(a.Val) >= least && !isPointer(a.Val)
		if isNote && standsInProse(marker) {
			g.add(marker, label, dom.New(atom.Span, dom.NewText(dom.Visible(withoutTags(a.Val)))))
			return
		}
	}
}

// isPointer recognises a title such as "Jump to footnote 3", and an attribute that holds a name.
func isPointer(value string) bool {
	const maxBytes = 40
	if len(value) > maxBytes {
		return false
	}
	hasWords := strings.Contains(value, " ") || strings.ContainsFunc(value, dom.Unspaced)
	return !hasWords || dom.NameHasWord(value, "footnote")
}

// withoutTags reads an attribute that may hold markup.
func withoutTags(value string) string {
	if !strings.Contains(value, "</") {
		return value
	}
	var text strings.Builder
	for z := html.NewTokenizer(strings.NewReader(value)); z.Next() != html.ErrorToken; {
		switch token := z.Token(); {
		case token.Type == html.TextToken:
			text.WriteString(token.Data)
		case token.DataAtom == atom.P || token.DataAtom == atom.Br:
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// gatherInPlace takes a note out of its sentence. Its marker stands just before it, or is its own first text.
func (g *noteGatherer) gatherInPlace(note *html.Node) {
	if text := dom.Text(note); dom.Weight(text) < minNoteWeight || !dom.HasLetter(text) {
		return
	}
	if marker, label := markerBefore(note); marker != nil {
		g.add(marker, label, note)
		dom.Drop(note)
		return
	}
	if label := firstText(note); isMarker(label) {
		g.add(note, label, note)
		return
	}
	names := note.Data + " " + dom.Attr(note, "class")
	if dom.NameHasWord(names, "footnote", "sidenote", "marginnote") && !g.hidesSomething(note) {
		g.add(note, "", note)
	}
}

// add copies the text of a footnote from source, and leaves its marker as "[1]".
func (g *noteGatherer) add(marker *html.Node, label string, source *html.Node) {
	if label == "" { // a style sheet counts them
		label = strconv.Itoa(len(g.footnotes) + 1)
	}
	text := dom.New(atom.Span)
	if !g.budget.SpendOn(source) {
		return
	}
	if hadRoom := g.copyNote(text, source); !hadRoom {
		return
	}
	removeOpeningMarkers(text, label)
	text.InsertBefore(dom.NewText("["+bareMarker(label)+"] "), text.FirstChild)
	g.taken[marker] = true
	g.footnotes = append(g.footnotes, footnote{marker, text})
	showMarker(marker, label)
}

// removeOpeningMarkers is for a note that opens with its own marker, as some do twice.
func removeOpeningMarkers(note *html.Node, label string) {
	for n := range note.Descendants() {
		if !dom.IsText(n) {
			continue
		}
		if bareMarker(n.Data) != bareMarker(label) {
			return
		}
		n.Data = ""
	}
}

// copyNote copies the content of from as one line, and reports whether there was room.
func (g *noteGatherer) copyNote(to, from *html.Node) bool {
	for n := range from.ChildNodes() {
		if !g.budget.AddContent(1) {
			return false
		}
		if n.Type == html.TextNode {
			to.AppendChild(dom.NewText(n.Data))
			continue
		}
		if isNoteWidget(n) {
			continue
		}
		if hadRoom := g.copyNote(holderOfCopy(n, to), n); !hadRoom {
			return false
		}
		if breaksLine(n) {
			to.AppendChild(dom.NewText(" "))
		}
	}
	return true
}

// isNoteWidget recognises what closes a note, or goes back from it.
func isNoteWidget(n *html.Node) bool {
	isWayBack := n.DataAtom == atom.A && isWidgetSign(firstText(n))
	isForScreenReaders := dom.HasClass(n, "sr-only", "visually-hidden", "screen-reader-text")
	return isWayBack || n.DataAtom == atom.Button || isForScreenReaders
}

// holderOfCopy returns the element that takes the content of n: a new one in to if its tag means something, else to.
func holderOfCopy(n, to *html.Node) *html.Node {
	isExponent := n.DataAtom == atom.Sup && to.FirstChild != nil // at the start, it is the marker
	if !isExponent && !dom.Is(atom.A, atom.Em, atom.I, atom.Code, atom.Math, atom.Sub, atom.Del, atom.S)(n) {
		return to
	}
	holder := dom.New(n.DataAtom)
	if dom.Has(n, "href") {
		dom.SetAttr(holder, "href", dom.Attr(n, "href"))
	}
	to.AppendChild(holder)
	return holder
}

// placeFootnotes puts each note whose marker is still there on a line at the end of the marker's block.
func placeFootnotes(footnotes []footnote) {
	for _, note := range footnotes {
		if block := blockOf(note.marker); block != nil {
			block.AppendChild(dom.New(atom.Br))
			block.AppendChild(note.text)
		}
	}
}
