package style

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// inherited is what an element passes on. Unlike display:none, a descendant can undo these, and layouts rely on that.
type inherited struct {
	invisible, indented *Cause
	// The size and the colours are worked out only for text that has one of these signs on itself or above it.
	suspect    sign
	keepsLines bool
}

// memo says what has been worked out for an element.
type memo struct {
	hasSize, hasInk, hasPaper bool
	asked                     int  // how many times its cascade has been run
	isHost                    bool // of a shadow tree
}

const (
	// tinyFont is the largest size, in pixels, at which text cannot be read.
	tinyFont = 2
	// smallFactor is the relative size under which it is worth seeing what a font comes to.
	smallFactor = 0.6
)

// inherit brings what e passes on up to date.
func (r *reader) inherit(e *element) {
	e.suspect |= e.signs & (signSmall | signBlended | signColour)
	if e.signs&signInvisible != 0 || e.invisible != nil {
		e.invisible = r.inheritedCause(e, slotVisibility, e.invisible)
		if e.invisible != e.parent.invisible && r.value(e, slotAnimation).possibly(on) {
			e.invisible = nil
		}
	}
	if e.signs&signIndented != 0 || e.indented != nil {
		// An indent moves the lines of a block. An inline element goes with its line, and has no say.
		if r.hasBox(e) {
			e.indented = r.inheritedCause(e, slotTextIndent, e.indented)
		}
		if r.isStyledElsewhere(e) && e.indented == e.parent.indented && dom.IsBlock(e.node) {
			e.indented = nil
		}
	}
	if e.signs&signLines != 0 || e.keepsLines {
		o := r.value(e, slotWhiteSpace)
		e.keepsLines = o.surely(on) || e.keepsLines && o.isUnset()
	}
}

func (r *reader) inheritedCause(e *element, s slot, fromParent *Cause) *Cause {
	switch o := r.value(e, s); {
	case o.isUnset(), o.surely(on) && fromParent != nil:
		return fromParent
	case o.surely(on):
		return o.cause()
	}
	return nil
}

// isStyledElsewhere reports whether rules that we lack are likely to be about e.
func (r *reader) isStyledElsewhere(e *element) bool {
	return e.isSlotted || r.partial && (dom.Has(e.node, "class") || dom.Has(e.node, "id") || !e.inBody)
}

// illegibility returns why the text directly in e cannot be read, or nil.
func (r *reader) illegibility(e *element) *Cause {
	if e.indented == nil && e.suspect == 0 || !hasOwnText(e.node) {
		return nil
	}
	if e.indented != nil {
		return e.indented
	}
	if e.suspect&signSmall != 0 {
		if size := r.fontSize(e); size.settled && size.x <= tinyFont && (size.x == 0 || size.is&relative == 0) {
			return size.cause()
		}
	}
	if e.suspect&(signBlended|signColour) != 0 {
		if ink := r.ink(e); ink.settled && r.blends(e, ink.colour) {
			return ink.cause()
		}
	}
	return nil
}

func hasOwnText(n *html.Node) bool {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if c.Type == html.TextNode && !dom.Blank(c.Data) {
			return true
		}
	}
	return false
}

// fontSize is relative for as long as it is a share of the browser's default, with no length on the way.
// A browser draws such text at 6 px or more, unless its size is zero.
func (r *reader) fontSize(e *element) outcome {
	if e.parent == nil {
		return outcome{meaning: meaning{is: relative, x: defaultFontSize}, settled: true}
	}
	if !e.hasSize {
		o := r.value(e, slotFontSize)
		switch {
		case o.isUnset():
			// "font-size:0" on a list closes the gaps between its items, which have their size from another rule.
			o = r.fontSize(e.parent)
			o.settled = o.settled && !r.isStyledElsewhere(e) && !r.isStyledElsewhere(e.parent) && e.node.DataAtom != atom.Button
		case o.is&relative != 0 && o.x > 0:
			factor, parent := o.x, r.fontSize(e.parent)
			settled := o.settled && parent.settled
			if factor >= smallFactor {
				o = parent
			}
			o.is, o.x, o.settled = parent.is, factor*parent.x, settled
		}
		if !e.inBody { // a script may be about to set it
			o.x = max(o.x, defaultFontSize)
		}
		e.size, e.hasSize = o, true
	}
	return e.size
}

// ink returns the colour of the text in e.
func (r *reader) ink(e *element) outcome {
	if e.parent == nil {
		return outcome{meaning: meaning{colour: black()}, settled: true}
	}
	if !e.hasInk {
		o := r.value(e, slotFillColour)
		if o.isUnset() {
			o = r.value(e, slotColour)
		}
		if o.isUnset() {
			ownColour := o.winner == nil && hasOwnColours(e.node) || r.isStyledElsewhere(e)
			o = r.ink(e.parent)
			o.settled = o.settled && !ownColour
		}
		e.ink, e.hasInk = o, true
	}
	return e.ink
}

// hasOwnColours reports whether a browser gives the element colours other than its parent's.
func hasOwnColours(n *html.Node) bool {
	return n.DataAtom == atom.A || n.DataAtom == atom.Button || n.DataAtom == atom.Mark || n.DataAtom == atom.Dialog
}

// paper returns the nearest background behind e.
func (r *reader) paper(e *element) outcome {
	if e.parent == nil {
		return outcome{meaning: meaning{colour: white()}, settled: !r.mayBeDark}
	}
	if !e.hasPaper {
		o := r.value(e, slotBackgroundColour)
		if o.settled && o.colour[3] == 0 {
			ownColour := o.winner == nil && hasOwnColours(e.node) && e.node.DataAtom != atom.A || r.isStyledElsewhere(e)
			o = r.paper(e.parent)
			o.settled = o.settled && !ownColour
		}
		e.paper, e.hasPaper = o, true
	}
	return e.paper
}

// blends reports whether text of this colour surely cannot be told from what is behind it.
func (r *reader) blends(e *element, ink colour) bool {
	if !ink.isClear() {
		if paper := r.paper(e); !paper.settled || !ink.blendsWith(paper.colour) {
			return false
		}
	}
	behind := !ink.isClear() // whether what the ancestor paints still shows behind the text
	for a := e; a.parent != nil; a = a.parent {
		if !r.matcher.spend(ownSteps) && a != e && a != e.parent {
			return !behind
		}
		if r.anyPossible(a, slotTextShadow, slotTextStroke, slotBackgroundClip, slotColourScheme) || ink.isClear() && r.mayPaintText(a, e) {
			return false
		}
		if behind {
			painted := r.value(a, slotBackgroundColour).colour[3] != 0
			if r.anyPossible(a, slotBackgroundImage, slotBoxShadow) || (a != e || !painted) && a.inBody && r.mayOverlap(a) {
				return false
			}
			behind = !painted
		}
	}
	return true
}

// mayPaintText reports whether a sheet that we lack might clip the background of a to clear text in e.
func (r *reader) mayPaintText(a, e *element) bool {
	return a == e && r.partial && r.value(a, slotBackgroundImage).possibly(on)
}

// mayOverlap reports whether e, or something in it, may have been laid over a picture or another element.
func (r *reader) mayOverlap(e *element) bool {
	return r.value(e, slotPosition).possibly(on) || r.value(e, slotDisplay).possibly(stacks) ||
		r.value(e, slotTransform).possibly(relative) || r.value(e, slotMarginTop).x < 0
}
