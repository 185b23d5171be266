package style

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// layout returns the traits of e that change how its text is to be written.
func (r *reader) layout(e *element) (traits Trait) {
	if e.keepsLines {
		traits |= KeepsLines
		if r.isMonospace(e) {
			traits |= Monospace
		}
	}
	if e.signs&signStruck != 0 && r.value(e, propDecoration).surely(on) {
		traits |= Struck
	}
	if r.isDisplayed(e) {
		traits |= Displayed
	}
	if e.signs&signLettered != 0 {
		traits |= numbering(r.value(e, propNumbering))
	}
	if !dom.IsBlock(e.node) {
		traits |= r.inlineLayout(e)
	}
	return traits
}

// isDisplayed reports whether the page may give e a display of its own, which is not "none".
func (r *reader) isDisplayed(e *element) bool {
	mayHaveOneInline := len(e.inline) > 0 && e.properties.has(propDisplay)
	if e.signs&(signUndisplayed|signRedefined) == 0 && !mayHaveOneInline {
		return false
	}
	o := r.value(e, propDisplay)
	return !o.surely(on) && (!o.settled || o.isForThisElement())
}

// inlineLayout returns the traits that only an inline element has.
func (r *reader) inlineLayout(e *element) (traits Trait) {
	n := e.node
	if e.signs&signShifted != 0 {
		if o := r.value(e, propVerticalAlign); o.surely(on) && o.winner.value == "sub" {
			traits |= Lowered
		} else if o.surely(on) {
			traits |= Raised
		}
	}
	mayBeBlock := e.signs&signBlock != 0 && n.DataAtom != atom.A
	if mayBeBlock && r.value(e, propDisplay).surely(ownLine) && !r.isInRow(e) {
		traits |= OwnLine
	}
	if touches(n.PrevSibling) && r.standsApart(e, propMarginLeft, propPaddingLeft) {
		traits |= GapBefore
	}
	if touches(n.NextSibling) && r.standsApart(e, propMarginRight, propPaddingRight) {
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
		if o := r.value(e, propFontFamily); !o.isUnset() || !e.inBody {
			return o.surely(on)
		}
		e = e.parent
	}
	return false
}

// isInRow reports whether a block may yet share its line: it floats, or it is in an inline box.
func (r *reader) isInRow(e *element) bool {
	if r.value(e, propFloat).possibly(on) {
		return true
	}
	parent := r.value(e.parent, propDisplay)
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
func (r *reader) standsApart(e *element, margin, padding property) bool {
	if r.value(e, propDisplay).surely(ownLine|tablePart) || r.isBlockified(e) {
		return true
	}
	// Beside bare text a margin is only for looks: a highlighted part of a word, a key cap before a comma.
	sibling := e.node.PrevSibling
	if margin == propMarginRight {
		sibling = e.node.NextSibling
	}
	if sibling.Type != html.ElementNode {
		return false
	}
	_, spaced := r.firstSure(e, margin, padding)
	return spaced
}
