package style

import (
	"slices"
	"strings"
)

// meaning is what a value comes to, for our purposes.
type meaning struct {
	is     fact
	x, y   float32 // a length in pixels, a shift, or the factor of a relative font size
	colour colour
}

type fact uint16

const (
	// on is the one thing that is asked of most slots: it hides, crops, animates, strikes through, is monospace.
	on       fact = 1 << iota
	unknown       // it might be anything
	invalid       // a browser ignores the declaration
	inherits      // it is not set, or is set to its parent's
	relative      // to the parent's font size

	ownLine   // display: it starts and ends a line
	arranges  // display: flex or grid
	stacks    // display: grid, whose items may lie on each other
	unsized   // display: it has no box that a size or a transform would apply to
	tablePart // display
	outOfFlow // position
	scrolls   // overflow, if only by script
)

func onIf(holds bool) meaning {
	if holds {
		return meaning{is: on}
	}
	return meaning{}
}

func (d *declaration) read() meaning {
	if !d.known {
		d.meaning, d.known = d.interpret(d.value), true
	}
	return d.meaning
}

func (d *declaration) interpret(value string) meaning {
	value = lower(value)
	var terms []string
	switch {
	case d.slot == slotAll:
		return meaning{is: unknown}
	case strings.IndexByte(value, ' ') < 0 && value != "" && isPlain(value):
		terms = []string{value}
	case strings.Contains(value, "var("):
		return meaning{is: unknown}
	default:
		terms = words(value)
	}
	if len(terms) == 0 {
		return meaning{is: invalid}
	}
	switch isInherited := d.slot.isInherited(); terms[0] {
	case "inherit", "unset":
		if isInherited {
			return meaning{is: inherits}
		} else if terms[0] == "inherit" {
			return meaning{is: unknown}
		}
		fallthrough
	case "initial":
		if !isInherited && d.slot != slotDisplay {
			return meaning{}
		}
		fallthrough
	case "revert", "revert-layer":
		return meaning{is: unknown}
	}
	if d.slot >= slotTextIndent {
		return readTextValue(d.slot, terms, d.shorthand)
	}
	return readBoxValue(d.slot, terms, d.shorthand)
}

func (s slot) isInherited() bool {
	switch s {
	case slotVisibility, slotTextIndent, slotFontSize, slotFontFamily, slotWhiteSpace, slotColour, slotFillColour, slotTextShadow, slotTextStroke, slotColourScheme:
		return true
	}
	return false
}

// faintOpacity is the most at which text cannot be read.
const faintOpacity = 0.05

func isFaint(word string) bool {
	n, ok := pixels(word, 1)
	return ok && n <= faintOpacity
}

func readBoxValue(s slot, terms []string, shorthand bool) meaning {
	first := terms[0]
	switch s {
	case slotDisplay:
		return readDisplay(terms)
	case slotVisibility:
		if len(terms) > 1 || first != "hidden" && first != "collapse" && first != "visible" {
			return meaning{is: invalid}
		}
		return onIf(first != "visible")
	case slotContentVisibility:
		return onIf(first == "hidden")
	case slotOpacity:
		return onIf(len(terms) == 1 && isFaint(first))
	case slotFilter:
		return onIf(slices.ContainsFunc(terms, func(term string) bool {
			function, inside, _ := call(term)
			return function == "opacity" && isFaint(strings.TrimSpace(inside))
		}))
	case slotTransition, slotWillChange:
		_, _, startsWithTime := dimension(first) // and so is for all properties
		return onIf(startsWithTime && len(terms) <= 3 && first != "0s" || slices.Contains(terms, "opacity") || slices.Contains(terms, "all"))
	case slotAnimation, slotFloat:
		return onIf(first != "none")
	case slotTransform:
		return readTransform(terms)
	case slotTranslate:
		return readTransformStep("translate", terms)
	case slotScale:
		return readTransformStep("scale", terms)
	case slotPosition:
		if first == "absolute" || first == "fixed" {
			return meaning{is: on | outOfFlow}
		}
		return onIf(first != "static")
	case slotFlex:
		return onIf(slices.ContainsFunc(terms, func(term string) bool { n, _, _ := dimension(term); return n > 0 }) || first == "auto")
	case slotOverflowX, slotOverflowY:
		if s == slotOverflowY {
			first = terms[len(terms)-1]
		}
		if first == "hidden" || first == "auto" || first == "scroll" {
			return meaning{is: on | scrolls}
		}
		return onIf(first == "clip")
	case slotClip, slotClipPath:
		return onIf(clipsAll(first))
	case slotWidth, slotMaxWidth, slotHeight, slotMaxHeight:
		// A percentage of a height that is not set is no height at all.
		n, ok := pixels(first, screenWidth)
		m := onIf(ok && n >= 0 && n <= 1 && (s <= slotMaxWidth || !strings.HasSuffix(first, "%")))
		m.x = n
		return m
	}
	if shorthand {
		first = sideOf(terms, int(s-slotTop)%4)
	}
	return readLength(first)
}

// sideOf picks the top, right, bottom or left from one to four values.
func sideOf(terms []string, side int) string {
	switch {
	case side < len(terms):
		return terms[side]
	case side == 3 && len(terms) > 1:
		return terms[1]
	}
	return terms[0]
}

// narrowBox is what a percentage of an unknown width is taken of: small, since a large shift hides.
const narrowBox = 400

// readLength is on for a length that makes room for text.
func readLength(word string) meaning {
	n, ok := pixels(word, narrowBox)
	if !ok && word != "auto" && word != "none" {
		return meaning{is: unknown}
	}
	m := onIf(n > tinyFont)
	m.x = n
	return m
}

func readDisplay(terms []string) meaning {
	var is fact
	inline := false
	for _, term := range terms {
		switch term {
		case "none":
			is |= on
		case "block", "list-item", "table", "flow-root", "flow", "-webkit-box":
			is |= ownLine
		case "flex", "-webkit-flex":
			is |= ownLine | arranges
		case "grid":
			is |= ownLine | arranges | stacks
		case "inline-flex", "-webkit-inline-flex":
			is |= arranges
		case "inline-grid":
			is |= arranges | stacks
		case "inline", "contents", "ruby", "ruby-text", "math":
			inline = true
		case "inline-block", "inline-table", "-webkit-inline-box":
		case "table-row", "table-caption":
			is |= ownLine | tablePart
		case "table-cell", "table-row-group", "table-header-group", "table-footer-group", "table-column", "table-column-group":
			is |= tablePart
		default:
			return meaning{is: invalid}
		}
	}
	switch {
	case is&on != 0 && len(terms) > 1:
		is = invalid
	case inline && len(terms) == 1:
		is = unsized
	case inline:
		is &^= ownLine
	}
	return meaning{is: is}
}

// readTransform adds up the shifts. It is on if the element is scaled to nothing.
func readTransform(terms []string) (sum meaning) {
	for _, term := range terms {
		if function, inside, isCall := call(term); isCall {
			step := readTransformStep(function, arguments(inside))
			sum.is, sum.x, sum.y = sum.is|step.is|relative, sum.x+step.x, sum.y+step.y
		}
	}
	return sum
}

func readTransformStep(function string, args []string) (m meaning) {
	at := func(i int, whole float32) float32 {
		if i >= len(args) {
			return 0
		}
		n, ok := pixels(args[i], whole)
		if !ok {
			m.is |= unknown
			return whole
		}
		return n
	}
	const speck = 0.02 // the scale at which a headline is under a pixel high
	isSpeck := func(i int) bool { n := at(i, 1); return i < len(args) && max(n, -n) <= speck }
	vanishes := false
	switch function {
	case "translate", "translate3d", "translatex":
		m.x, m.y = at(0, narrowBox), at(1, 0)
	case "translatey":
		m.y = at(0, 0)
	case "scale", "scale3d", "scalex", "scaley":
		vanishes = isSpeck(0) || isSpeck(1)
	case "matrix":
		vanishes = isSpeck(0) && isSpeck(1) || isSpeck(2) && isSpeck(3)
		m.x, m.y = at(4, 0), at(5, 0)
	}
	m.is |= onIf(vanishes).is
	return m
}

// clipsAll reports whether a clip or a clip-path leaves nothing to read.
func clipsAll(shape string) bool {
	function, inside, _ := call(shape)
	args := arguments(inside)
	if end := slices.IndexFunc(args, func(arg string) bool { return arg == "round" || arg == "at" }); end >= 0 {
		args = args[:end]
	}
	if len(args) == 0 {
		return false
	}
	// A percentage outweighs any length that is likely beside it.
	const whole = 1e5
	var sides [4]float32
	for i := range sides {
		var ok bool
		if sides[i], ok = pixels(sideOf(args, i), whole); !ok {
			return false
		}
	}
	top, right, bottom, left := sides[0], sides[1], sides[2], sides[3]
	switch function {
	case "rect":
		return len(args) == 4 && (bottom-top <= 1 || right-left <= 1)
	case "inset":
		return top+bottom >= whole || left+right >= whole
	case "circle", "ellipse":
		return min(top, right) <= 1
	case "polygon":
		return isLine(args, 0) || isLine(args, 1)
	}
	return false
}

// isLine reports whether all points of a polygon have the same x (axis 0) or y (axis 1).
func isLine(coordinates []string, axis int) bool {
	for i := axis + 2; i < len(coordinates); i += 2 {
		a, okA := pixels(coordinates[i], screenWidth)
		b, okB := pixels(coordinates[axis], screenWidth)
		if !okA || !okB || a != b {
			return false
		}
	}
	return true
}
