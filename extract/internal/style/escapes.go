package style

import (
	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// An element that is flattened or off the screen takes its content with it, except for what is positioned back
// into view.

// confinement is what an element passes on about the nearest such ancestor.
type confinement struct {
	escapes       *[]*html.Node // the descendants that are in view after all; nil if there is no such ancestor
	isMoved       bool          // the ancestor is off the screen, and not flattened
	holdsAbsolute bool          // it, or an element between, is what "position:absolute" refers to
	holdsFixed    bool          // the same for "position:fixed"
}

// confine starts to watch the descendants of e, if e is hidden in a way that they can escape.
func (e *element) confine(by sign) {
	e.confined = confinement{}
	if by == signFlattened || by == signMoved {
		e.confined = confinement{escapes: new([]*html.Node), isMoved: by == signMoved}
	}
}

// watchForEscape notes whether e, which is not hidden itself, escapes a confining ancestor.
func (r *reader) watchForEscape(e *element) {
	if c := e.confined; c.escapes != nil && r.isBackInView(e) {
		*c.escapes = append(*c.escapes, e.node)
		e.confined = confinement{}
	}
}

func (r *reader) isBackInView(e *element) bool {
	position := r.value(e, propPosition)
	isFree := position.possibly(outOfFlow) && !e.confined.holdsAbsolute
	if position.possibly(fixed) {
		isFree = !e.confined.holdsFixed
	}
	if !e.confined.isMoved {
		return isFree
	}
	// With no offset of its own it stays where it would have been.
	if isFree && r.hasOffset(e) {
		return true
	}
	x, y := r.shifts(e)
	return x.sum >= farShift || y.sum >= farShift
}

func (r *reader) hasOffset(e *element) bool {
	for p := propTop; p <= propLeft; p++ {
		if !r.value(e, p).isUnset() {
			return true
		}
	}
	return false
}

// noteHold records whether e is what its positioned descendants refer to.
func (r *reader) noteHold(e *element) {
	c := &e.confined
	if c.escapes == nil {
		return
	}
	c.holdsFixed = c.holdsFixed || r.value(e, propTransform).surely(relative)
	c.holdsAbsolute = c.holdsAbsolute || c.holdsFixed || r.value(e, propPosition).surely(on)
}

// hideAround hides what is in root as look says, but for the escapes and the way down to them.
// It returns the look that root has then.
func (r *reader) hideAround(root *html.Node, look Look, escapes []*html.Node) Look {
	isEscape := map[*html.Node]bool{} // false for an element that only holds one
	for _, n := range escapes {
		isEscape[n] = true
		for n = n.Parent; n != root; n = n.Parent {
			if _, isListed := isEscape[n]; isListed {
				break
			}
			isEscape[n] = false
		}
	}
	dom.Walk(root, func(n *html.Node) bool {
		escapes, isOnTheWay := isEscape[n]
		own := r.looks[n]
		switch {
		case n == root:
			return true
		case n.Type != html.ElementNode || escapes || own.Hiding != Shown:
			return false
		case isOnTheWay:
			r.looks[n] = Look{Traits: own.Traits | Illegible, Cause: look.Cause}
			return true
		}
		r.looks[n] = Look{Hiding: look.Hiding, Traits: own.Traits, Cause: look.Cause}
		return false
	})
	return Look{Traits: look.Traits | Illegible, Cause: look.Cause}
}
