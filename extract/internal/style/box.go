package style

// Shifts, in pixels, that take an element off the screen.
const (
	// farShift is for an element out of the flow, which is as narrow as its text. "left:-999px" is the idiom.
	farShift = 900
	// farInFlow is for one in the flow, which may be as wide as the screen and far down the page.
	farInFlow = 2000
	// farAway is to the right.
	farAway = 5000
)

func isFar(shift float32) bool { return shift <= -farShift || shift >= farAway }

// boxHiding says whether e is hidden with what is in it, and by the way of which sign.
func (r *reader) boxHiding(e *element) (hiding Hiding, cause *Cause, by sign) {
	if e.signs&signUndisplayed != 0 {
		if o := r.value(e, propDisplay); o.surely(on) {
			return SwitchedOff, o.cause(), signUndisplayed
		}
		if o := r.value(e, propContentVisibility); o.surely(on) && r.hasBox(e) {
			return SwitchedOff, o.cause(), signUndisplayed
		}
	}
	hiding, o, by := r.concealment(e)
	if hiding == Shown || r.value(e, propAnimation).possibly(on) { // which may end with it in view
		return Shown, nil, 0
	}
	return hiding, o.cause(), by
}

// concealment tries the ways to hide that an animation could undo, each only if e has its sign.
func (r *reader) concealment(e *element) (Hiding, outcome, sign) {
	ways := [...]struct {
		sign   sign
		test   func(*reader, *element) (outcome, bool)
		hiding Hiding
	}{
		{signTransparent, (*reader).isTransparent, Faded},
		{signClipped, (*reader).isClipped, Unreadable},
		{signFlattened, (*reader).isFlattened, SwitchedOff},
		{signMoved, (*reader).isMovedAway, Unreadable},
	}
	for _, way := range ways {
		if e.signs&way.sign == 0 {
			continue
		}
		if o, hides := way.test(r, e); hides {
			return way.hiding, o, way.sign
		}
	}
	return Shown, outcome{}, 0
}

// firstSure returns the first of the properties that is surely on.
func (r *reader) firstSure(e *element, properties ...property) (outcome, bool) {
	for _, p := range properties {
		if o := r.value(e, p); o.surely(on) {
			return o, true
		}
	}
	return outcome{}, false
}

func (r *reader) anyPossible(e *element, properties ...property) bool {
	for _, p := range properties {
		if r.value(e, p).possibly(on) {
			return true
		}
	}
	return false
}

// hasBox reports whether sizes and transforms surely apply to e.
func (r *reader) hasBox(e *element) bool {
	return !r.value(e, propDisplay).possibly(unsized) || r.isBlockified(e)
}

// isBlockified reports whether e is laid out as a block whatever its display.
func (r *reader) isBlockified(e *element) bool {
	return r.value(e, propPosition).surely(outOfFlow) ||
		r.value(e, propFloat).surely(on) ||
		r.value(e.parent, propDisplay).surely(arranges)
}

func (r *reader) isTransparent(e *element) (outcome, bool) {
	o, transparent := r.firstSure(e, propOpacity, propFilter)
	return o, transparent && !r.fadesIn(e)
}

// fadesIn reports whether a transparent element is the first frame of an entrance that a script will start.
// A transition that a sheet gives to all elements of a tag says nothing of this one.
func (r *reader) fadesIn(e *element) bool {
	transition := r.value(e, propTransition)
	hasOwnTransition := transition.surely(on) && transition.isForThisElement()
	if hasOwnTransition || r.value(e, propWillChange).surely(on) {
		return true
	}
	transform := r.value(e, propTransform)
	hides := transform.surely(on) || isFar(transform.x) || isFar(transform.y)
	return transform.surely(relative) && !hides
}

func (r *reader) isClipped(e *element) (outcome, bool) {
	if o := r.value(e, propClip); o.surely(on) && r.value(e, propPosition).surely(outOfFlow) {
		return o, true
	}
	return r.firstSure(e, propClipPath)
}

// isFlattened reports whether e has no width or no height, and crops what overflows it.
func (r *reader) isFlattened(e *element) (outcome, bool) {
	o, flat := r.isFlat(e, vertical)
	if !flat {
		o, flat = r.isFlat(e, horizontal)
	}
	return o, flat && r.hasBox(e) && !r.value(e, propDisplay).possibly(tablePart)
}

// axis names the properties that size a box in one direction.
type axis struct {
	size, maxSize, minSize   property
	paddingStart, paddingEnd property
	overflow, overflowAcross property
}

var (
	vertical = axis{
		propHeight, propMaxHeight, propMinHeight, propPaddingTop, propPaddingBottom, propOverflowY, propOverflowX,
	}
	horizontal = axis{
		propWidth, propMaxWidth, propMinWidth, propPaddingLeft, propPaddingRight, propOverflowX, propOverflowY,
	}
)

func (r *reader) isFlat(e *element, a axis) (outcome, bool) {
	o, flat := r.firstSure(e, a.maxSize)
	if !flat {
		o, flat = r.firstSure(e, a.size)
		flat = flat && !r.value(e, propFlex).possibly(on)
	}
	if !flat || r.anyPossible(e, a.minSize, a.paddingStart, a.paddingEnd) {
		return o, false
	}
	// An axis that is not cropped scrolls if the other does, which comes to the same.
	return o, r.value(e, a.overflow).surely(on) || r.value(e, a.overflowAcross).surely(scrolls)
}

// isMovedAway reports whether e is scaled to nothing or lies off the screen.
func (r *reader) isMovedAway(e *element) (outcome, bool) {
	if o, shrunk := r.firstSure(e, propTransform, propScale); shrunk && r.hasBox(e) {
		return o, true
	}
	x, y := r.shifts(e)
	inFlow := !r.value(e, propPosition).surely(outOfFlow)
	far := float32(farShift)
	if inFlow {
		far = farInFlow
	}
	// The track of a carousel is far to the left, and reaches the screen all the same.
	mayBeTrack := inFlow && r.value(e, propDisplay).possibly(arranges)
	isOffLeft := x.sum <= -far && r.value(e, propWidth).x+x.sum <= 0 && !mayBeTrack
	// A visitor can scroll to the right, except to what is fixed.
	isOffRight := x.sum >= farAway && r.value(e, propPosition).surely(fixed)
	if !x.doubtful && (isOffLeft || isOffRight) {
		return x.largest, true
	}
	isOffTop := y.sum <= -far && r.value(e, propHeight).x+y.sum <= 0
	return y.largest, isOffTop && !y.doubtful
}

// shifts adds up all that moves e. Padding counts since it takes back a margin, to spread a background.
func (r *reader) shifts(e *element) (x, y shift) {
	if r.hasBox(e) {
		for _, p := range [...]property{propTransform, propTranslate} {
			o := r.value(e, p)
			x.add(o, o.x)
			y.add(o, o.y)
		}
		for _, p := range [...]property{propMarginTop, propPaddingTop} {
			o := r.value(e, p)
			y.add(o, o.x)
		}
	}
	if r.value(e, propPosition).surely(on) {
		x.addOffset(r.value(e, propLeft), r.value(e, propRight))
		y.addOffset(r.value(e, propTop), r.value(e, propBottom))
	}
	for _, p := range [...]property{propMarginLeft, propPaddingLeft} {
		o := r.value(e, p)
		x.add(o, o.x)
	}
	return x, y
}

// shift adds up what moves an element along one axis.
type shift struct {
	sum, most float32
	largest   outcome
	doubtful  bool
}

func (s *shift) add(o outcome, by float32) {
	s.sum += by
	s.doubtful = s.doubtful || !o.settled
	if size := max(by, -by); size > s.most {
		s.most = size
		s.largest = o
	}
}

// addOffset adds left or top, or else the offset from the other side. Both together stretch the element.
func (s *shift) addOffset(near, far outcome) {
	switch {
	case near.x != 0 || !near.settled:
		s.add(near, near.x)
		isStretched := far.x < 0 && (near.x < 0 || near.x >= farAway)
		s.doubtful = s.doubtful || isStretched
	case near.isUnset() || near.winner.value == "auto":
		s.add(far, -far.x)
		mayStayInView := far.x > 0 && far.x < farAway // it counts from an edge that may be far down
		s.doubtful = s.doubtful || mayStayInView
	}
}
