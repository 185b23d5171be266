package style

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// inherited is what an element passes on. Unlike display:none, a descendant can undo these, and layouts rely
// on that.
type inherited struct {
	invisible, indented *Cause
	// The size and the colours are worked out only for text that has one of these signs on itself or above it.
	suspect    sign
	keepsLines bool
	confined   confinement
}

// lazyOutcome is an inherited value that is worked out at most once for an element.
type lazyOutcome struct {
	outcome
	known bool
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
		e.invisible = r.inheritedCause(e, propVisibility, e.invisible)
		if e.invisible != e.parent.invisible && r.value(e, propAnimation).possibly(on) {
			e.invisible = nil
		}
	}
	if e.signs&signIndented != 0 || e.indented != nil {
		// An indent moves the lines of a block. An inline element goes with its line, and has no say.
		if r.hasBox(e) {
			e.indented = r.inheritedCause(e, propTextIndent, e.indented)
		}
		if r.isStyledElsewhere(e) && e.indented == e.parent.indented && dom.IsBlock(e.node) {
			e.indented = nil
		}
	}
	if e.signs&signLines != 0 || e.keepsLines {
		o := r.value(e, propWhiteSpace)
		e.keepsLines = o.surely(on) || (e.keepsLines && o.isUnset())
	}
}

func (r *reader) inheritedCause(e *element, p property, fromParent *Cause) *Cause {
	switch o := r.value(e, p); {
	case o.isUnset(), o.surely(on) && fromParent != nil:
		return fromParent
	case o.surely(on):
		return o.cause()
	}
	return nil
}

// isStyledElsewhere reports whether rules that we lack are likely to be about e.
func (r *reader) isStyledElsewhere(e *element) bool {
	if e.isSlotted {
		return true
	}
	if !r.partial {
		return false
	}
	return !e.inBody || dom.Has(e.node, "class") || dom.Has(e.node, "id")
}

// illegibility returns why the text directly in e cannot be read, or nil.
func (r *reader) illegibility(e *element) *Cause {
	isSuspect := e.indented != nil || e.suspect != 0
	if !isSuspect || !hasOwnText(e.node) {
		return nil
	}
	if e.indented != nil {
		return e.indented
	}
	if e.suspect&signSmall != 0 {
		size := r.fontSize(e)
		isRaisedByBrowser := size.has(relative) && size.x != 0
		if size.settled && size.x <= tinyFont && !isRaisedByBrowser {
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
	if !e.size.known {
		o := r.value(e, propFontSize)
		switch {
		case o.isUnset():
			// "font-size:0" on a list closes the gaps between its items, which have their size from another rule.
			o = r.fontSize(e.parent)
			mayHaveOwnSize := r.isStyledElsewhere(e) || r.isStyledElsewhere(e.parent) || e.node.DataAtom == atom.Button
			o.settled = o.settled && !mayHaveOwnSize
		case o.has(relative) && o.x > 0:
			factor := o.x
			parent := r.fontSize(e.parent)
			settled := o.settled && parent.settled
			if factor >= smallFactor {
				o = parent
			}
			o.is = parent.is
			o.x = factor * parent.x
			o.settled = settled
		}
		if !e.inBody { // a script may be about to set it
			o.x = max(o.x, defaultFontSize)
		}
		e.size = lazyOutcome{o, true}
	}
	return e.size.outcome
}

// ink returns the colour of the text in e.
func (r *reader) ink(e *element) outcome {
	if e.parent == nil {
		return outcome{meaning: meaning{colour: black()}, settled: true}
	}
	if !e.ink.known {
		o := r.value(e, propFillColour)
		if o.isUnset() {
			o = r.value(e, propColour)
		}
		if o.isUnset() {
			hasBrowsers := o.winner == nil && (e.node.DataAtom == atom.A || hasOwnColours(e.node))
			o = r.ink(e.parent)
			o.settled = o.settled && !hasBrowsers && !r.isStyledElsewhere(e)
		}
		e.ink = lazyOutcome{o, true}
	}
	return e.ink.outcome
}

// hasOwnColours reports whether a browser gives the element both a colour and a background.
func hasOwnColours(n *html.Node) bool {
	return n.DataAtom == atom.Button || n.DataAtom == atom.Mark || n.DataAtom == atom.Dialog
}

// paper returns the nearest background behind e.
func (r *reader) paper(e *element) outcome {
	if e.parent == nil {
		return outcome{meaning: meaning{colour: white()}, settled: !r.mayBeDark}
	}
	if !e.paper.known {
		o := r.value(e, propBackgroundColour)
		if o.settled && o.colour[3] == 0 {
			hasBrowsers := o.winner == nil && hasOwnColours(e.node)
			o = r.paper(e.parent)
			o.settled = o.settled && !hasBrowsers && !r.isStyledElsewhere(e)
		}
		e.paper = lazyOutcome{o, true}
	}
	return e.paper.outcome
}

// blends reports whether text of this colour surely cannot be told from what is behind it.
func (r *reader) blends(e *element, ink colour) bool {
	if ink.isClear() {
		// A sheet that we lack might clip the background to the letters.
		mayBePainted := r.partial && r.value(e, propBackgroundImage).possibly(on)
		return !mayBePainted && !r.mayStandOut(e)
	}
	paper := r.paper(e)
	if !paper.settled || !ink.blendsWith(paper.colour) {
		return false
	}
	return !r.mayStandOut(e) && !r.mayLieOverPicture(e)
}

// mayStandOut reports whether e or an ancestor may draw the letters in some way other than by their colour.
func (r *reader) mayStandOut(e *element) bool {
	for a := e; a.parent != nil; a = a.parent {
		r.spend(stepsPerAncestor)
		if r.anyPossible(a, propTextShadow, propTextStroke, propBackgroundClip, propColourScheme) {
			return true
		}
	}
	return false
}

// mayLieOverPicture reports whether something other than the nearest background colour may be behind e.
func (r *reader) mayLieOverPicture(e *element) bool {
	for a := e; a.parent != nil; a = a.parent {
		if r.anyPossible(a, propBackgroundImage, propBoxShadow) {
			return true
		}
		isPainted := r.value(a, propBackgroundColour).colour[3] != 0
		bringsItsOwn := a == e && isPainted
		if a.inBody && !bringsItsOwn && r.mayOverlap(a) {
			return true
		}
		if isPainted {
			break
		}
	}
	return false
}

// mayOverlap reports whether e, or something in it, may have been laid over a picture or another element.
func (r *reader) mayOverlap(e *element) bool {
	isMoved := r.value(e, propTransform).possibly(relative) || r.value(e, propMarginTop).x < 0
	return isMoved || r.value(e, propPosition).possibly(on) || r.value(e, propDisplay).possibly(stacks)
}
