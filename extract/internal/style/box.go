package style

// Shifts, in pixels, that take an element off the screen.
const (
	// farShift is for an element out of the flow, which is as narrow as its text. "left:-999px" is the idiom.
	farShift = 900
	// farInFlow is for one in the flow, which may be as wide as the screen and far down the page.
	farInFlow = 2000
	// farAway is to the right, where a reader could scroll a little way.
	farAway = 5000
)

func isFar(shift float32) bool { return shift <= -farShift || shift >= farAway }

// boxHiding says whether e is hidden with all that is in it.
func (r *reader) boxHiding(e *element) (Hiding, *Cause) {
	if e.signs&signUndisplayed != 0 {
		if o := r.value(e, slotDisplay); o.surely(on) {
			return SwitchedOff, o.cause()
		}
		if o := r.value(e, slotContentVisibility); o.surely(on) && r.hasBox(e) {
			return SwitchedOff, o.cause()
		}
	}
	hiding, o := Shown, outcome{}
	found := func(h Hiding, s sign, test func(*element) (outcome, bool)) {
		if hiding == Shown && e.signs&s != 0 {
			if by, hides := test(e); hides {
				hiding, o = h, by
			}
		}
	}
	found(Faded, signTransparent, r.isTransparent)
	found(Unreadable, signClipped, r.isClipped)
	found(SwitchedOff, signFlattened, r.isFlattened)
	found(Unreadable, signMoved, r.isMovedAway)
	if hiding == Shown || r.value(e, slotAnimation).possibly(on) { // which may end with it in view
		return Shown, nil
	}
	return hiding, o.cause()
}

// firstSure returns the first of the slots that is surely on.
func (r *reader) firstSure(e *element, slots ...slot) (outcome, bool) {
	for _, s := range slots {
		if o := r.value(e, s); o.surely(on) {
			return o, true
		}
	}
	return outcome{}, false
}

func (r *reader) anyPossible(e *element, slots ...slot) bool {
	for _, s := range slots {
		if r.value(e, s).possibly(on) {
			return true
		}
	}
	return false
}

// hasBox reports whether sizes and transforms surely apply to e.
func (r *reader) hasBox(e *element) bool {
	return !r.value(e, slotDisplay).possibly(unsized) || r.isBlockified(e)
}

// isBlockified reports whether e is laid out as a block whatever its display.
func (r *reader) isBlockified(e *element) bool {
	return r.value(e, slotPosition).surely(outOfFlow) || r.value(e, slotFloat).surely(on) || r.value(e.parent, slotDisplay).surely(arranges)
}

func (r *reader) isTransparent(e *element) (outcome, bool) {
	o, transparent := r.firstSure(e, slotOpacity, slotFilter)
	return o, transparent && !r.fadesIn(e)
}

// fadesIn reports whether a transparent element is the first frame of an entrance that a script will start.
// A transition that a sheet gives to all elements of a tag says nothing of this one.
func (r *reader) fadesIn(e *element) bool {
	transition := r.value(e, slotTransition)
	if transition.surely(on) && (transition.rule == nil || transition.rule.byName) || r.value(e, slotWillChange).surely(on) {
		return true
	}
	transform := r.value(e, slotTransform)
	return transform.surely(relative) && !transform.surely(on) && !isFar(transform.x) && !isFar(transform.y)
}

func (r *reader) isClipped(e *element) (outcome, bool) {
	if o := r.value(e, slotClip); o.surely(on) && r.value(e, slotPosition).surely(outOfFlow) {
		return o, true
	}
	return r.firstSure(e, slotClipPath)
}

// isFlattened reports whether e has no width or no height, and crops what overflows it.
func (r *reader) isFlattened(e *element) (outcome, bool) {
	o, flat := r.isFlat(e, slotHeight, slotOverflowY, slotPaddingTop)
	if !flat {
		o, flat = r.isFlat(e, slotWidth, slotOverflowX, slotPaddingRight)
	}
	return o, flat && r.hasBox(e) && !r.value(e, slotDisplay).possibly(tablePart)
}

// isFlat looks along one axis. The slots for the greatest and the least size follow size.
func (r *reader) isFlat(e *element, size, overflow, padding slot) (outcome, bool) {
	o, flat := r.firstSure(e, size+1)
	if !flat {
		o, flat = r.firstSure(e, size)
		flat = flat && !r.value(e, slotFlex).possibly(on)
	}
	if !flat || r.anyPossible(e, size+2, padding, padding+2) {
		return o, false
	}
	// An axis that is not cropped scrolls if the other does, which comes to the same.
	return o, r.value(e, overflow).surely(on) || r.value(e, slotOverflowX+slotOverflowY-overflow).surely(scrolls)
}

// isMovedAway reports whether e is scaled to nothing or lies off the screen.
func (r *reader) isMovedAway(e *element) (outcome, bool) {
	var x, y shift
	position, hasBox := r.value(e, slotPosition), r.hasBox(e)
	if hasBox {
		if o, shrunk := r.firstSure(e, slotTransform, slotScale); shrunk {
			return o, true
		}
		for _, s := range [...]slot{slotTransform, slotTranslate} {
			o := r.value(e, s)
			x.add(o, o.x)
			y.add(o, o.y)
		}
		top := r.value(e, slotMarginTop)
		y.add(top, top.x)
	}
	if position.surely(on) {
		x.addOffset(r.value(e, slotLeft), r.value(e, slotRight))
		y.addOffset(r.value(e, slotTop), r.value(e, slotBottom))
	}
	for _, s := range [...]slot{slotMarginLeft, slotPaddingLeft} { // padding takes back a margin, to spread a background
		o := r.value(e, s)
		x.add(o, o.x)
	}
	if top := r.value(e, slotPaddingTop); hasBox {
		y.add(top, top.x)
	}
	far := float32(farInFlow)
	if position.surely(outOfFlow) {
		far = farShift
	}
	// The track of a carousel is far to the left, and reaches the screen all the same.
	reaches := r.value(e, slotWidth).x+x.sum > 0 || r.value(e, slotDisplay).possibly(arranges) && !position.surely(outOfFlow)
	if !x.doubtful && (x.sum <= -far && !reaches || x.sum >= farAway) {
		return x.largest, true
	}
	return y.largest, !y.doubtful && y.sum <= -far && r.value(e, slotHeight).x+y.sum <= 0
}

// shift adds up what moves an element along one axis.
type shift struct {
	sum, most float32
	largest   outcome
	doubtful  bool
}

func (s *shift) add(o outcome, by float32) {
	s.sum, s.doubtful = s.sum+by, s.doubtful || !o.settled
	if size := max(by, -by); size > s.most {
		s.most, s.largest = size, o
	}
}

// addOffset adds left or top, or else the offset from the other side. Both together stretch the element.
func (s *shift) addOffset(near, far outcome) {
	if near.x != 0 || !near.settled {
		s.add(near, near.x)
		s.doubtful = s.doubtful || far.x < 0 && (near.x < 0 || near.x >= farAway)
	} else if near.isUnset() || near.winner.value == "auto" {
		s.add(far, -far.x)
		s.doubtful = s.doubtful || far.x > 0 && far.x < farAway // it is measured from an edge that may be far down
	}
}
