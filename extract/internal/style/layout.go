package style

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// layout returns the traits of e that change how its text is to be written.
func (r *reader) layout(e *element) (traits Trait) {
	n := e.node
	if e.keepsLines {
		traits |= KeepsLines
		if r.isMonospace(e) {
			traits |= Monospace
		}
	}
	if e.signs&signStruck != 0 && r.value(e, slotDecoration).surely(on) {
		traits |= Struck
	}
	if e.signs&signUndisplayed != 0 || len(e.inline) > 0 && e.slots.has(slotDisplay) {
		if o := r.value(e, slotDisplay); !o.surely(on) && (!o.settled || o.winner != nil && (o.rule == nil || o.rule.byName)) {
			traits |= Displayed
		}
	}
	if e.signs&signLettered != 0 {
		traits |= numbering(r.value(e, slotNumbering))
	}
	if dom.IsBlock(n) {
		return traits
	}
	if e.signs&signShifted != 0 {
		if o := r.value(e, slotVerticalAlign); o.surely(on) && o.winner.value == "sub" {
			traits |= Lowered
		} else if o.surely(on) {
			traits |= Raised
		}
	}
	if e.signs&signBlock != 0 && n.DataAtom != atom.A && r.value(e, slotDisplay).surely(ownLine) && !r.isInRow(e) {
		traits |= OwnLine
	}
	if touches(n.PrevSibling) && r.standsApart(e, slotMarginLeft, slotPaddingLeft) {
		traits |= GapBefore
	}
	if touches(n.NextSibling) && r.standsApart(e, slotMarginRight, slotPaddingRight) {
		traits |= GapAfter
	}
	return traits
}

func numbering(o outcome) (traits Trait) {
	if !o.surely(on) {
		return 0
	}
	if strings.Contains(o.winner.value, "upper-") {
		traits = Capitals
	}
	if strings.Contains(o.winner.value, "roman") {
		return traits | Roman
	}
	return traits | Lettered
}

func (r *reader) isMonospace(e *element) bool {
	const levels = 3 // editors set the font on a wrapper or two above the lines
	for range levels {
		if o := r.value(e, slotFontFamily); !o.isUnset() || !e.inBody {
			return o.surely(on)
		}
		e = e.parent
	}
	return false
}

// isInRow reports whether a block may yet share its line: it floats, or it is in an inline box.
func (r *reader) isInRow(e *element) bool {
	if r.value(e, slotFloat).possibly(on) {
		return true
	}
	parent := r.value(e.parent, slotDisplay)
	return parent.winner != nil && !parent.possibly(ownLine|unsized|tablePart)
}

// touches reports whether a sibling could run into an inline element, with no space between their texts.
func touches(sibling *html.Node) bool {
	switch {
	case sibling == nil:
		return false
	case sibling.Type == html.TextNode:
		return sibling.Data != "" && !dom.IsSpace(sibling.Data[0]) && !dom.IsSpace(sibling.Data[len(sibling.Data)-1])
	}
	return sibling.FirstChild != nil && !dom.IsBlock(sibling)
}

// standsApart reports whether the layout leaves a gap on one side of an inline element.
func (r *reader) standsApart(e *element, margin, padding slot) bool {
	if r.value(e, slotDisplay).surely(ownLine|tablePart) || r.isBlockified(e) {
		return true
	}
	// Beside bare text a margin is only for looks: a highlighted part of a word, a key cap before a comma.
	sibling := e.node.PrevSibling
	if margin == slotMarginRight {
		sibling = e.node.NextSibling
	}
	if sibling.Type != html.ElementNode {
		return false
	}
	_, spaced := r.firstSure(e, margin, padding)
	return spaced
}
