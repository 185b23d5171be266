package style

import (
	"slices"
	"strings"
)

// meaning is what a value comes to, for our purposes.
type meaning struct {
	is     flag
	x, y   float32 // a length in pixels, a shift, or the factor of a relative font size
	colour colour
}

// flag is a set of things that a value says.
type flag uint16

const (
	// on answers the one question that we have of a property. It is set for display:none, a faint opacity, a size
	// of nothing, an overflow that crops, any animation, a margin that leaves room, a line through, a monospace font.
	on       flag = 1 << iota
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
	fixed     // position
	scrolls   // overflow, if only by script
)

func (m meaning) has(f flag) bool { return m.is&f != 0 }

func onIf(holds bool) meaning {
	if holds {
		return meaning{is: on}
	}
	return meaning{}
}

// interpret returns what the words of a value say of one property, which may be a part of a shorthand.
func interpret(p property, terms []string, shorthand bool) meaning {
	hasVariable := slices.ContainsFunc(terms, func(term string) bool { return strings.Contains(term, "var(") })
	if hasVariable || p == propAll {
		return meaning{is: unknown}
	}
	switch terms[0] {
	case "inherit", "unset", "initial", "revert", "revert-layer":
		return readGlobalKeyword(p, terms[0])
	}
	if p >= propTextIndent {
		return readTextValue(p, terms, shorthand)
	}
	return readBoxValue(p, terms, shorthand)
}

// readGlobalKeyword reads one of the keywords that every property takes.
func readGlobalKeyword(p property, keyword string) meaning {
	if p.isInherited() {
		if keyword == "inherit" || keyword == "unset" {
			return meaning{is: inherits}
		}
		return meaning{is: unknown}
	}
	isInitial := keyword == "initial" || keyword == "unset"
	if isInitial && p != propDisplay {
		return meaning{}
	}
	return meaning{is: unknown}
}

func (p property) isInherited() bool {
	switch p {
	case propVisibility, propTextIndent, propFontSize, propFontFamily, propWhiteSpace,
		propColour, propFillColour, propTextShadow, propTextStroke, propColourScheme:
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

func readBoxValue(p property, terms []string, shorthand bool) meaning {
	first := terms[0]
	switch p {
	case propDisplay:
		return readDisplay(terms)
	case propVisibility:
		return readVisibility(terms)
	case propContentVisibility:
		return onIf(first == "hidden")
	case propOpacity:
		return onIf(len(terms) == 1 && isFaint(first))
	case propFilter:
		return onIf(slices.ContainsFunc(terms, isFaintFilter))
	case propTransition, propWillChange:
		return onIf(coversOpacity(terms))
	case propAnimation, propFloat:
		return onIf(first != "none")
	case propTransform:
		return readTransform(terms)
	case propTranslate:
		return readTransformStep("translate", terms)
	case propScale:
		return readTransformStep("scale", terms)
	case propPosition:
		return readPosition(first)
	case propFlex:
		return onIf(first == "auto" || slices.ContainsFunc(terms, isPositive))
	case propOverflowX:
		return readOverflow(first)
	case propOverflowY:
		return readOverflow(terms[len(terms)-1])
	case propClip, propClipPath:
		return onIf(clipsAll(first))
	case propWidth, propMaxWidth, propHeight, propMaxHeight:
		return readSize(p, first)
	}
	if shorthand {
		first = sideOf(terms, int(p-propTop)%4)
	}
	return readLength(first)
}

func readVisibility(terms []string) meaning {
	if len(terms) == 1 {
		switch terms[0] {
		case "hidden", "collapse":
			return meaning{is: on}
		case "visible":
			return meaning{}
		}
	}
	return meaning{is: invalid}
}

func isFaintFilter(term string) bool {
	function, inside, _ := call(term)
	return function == "opacity" && isFaint(strings.TrimSpace(inside))
}

// coversOpacity reports whether a transition is for the opacity. One that names no property is for all.
func coversOpacity(terms []string) bool {
	_, _, startsWithTime := dimension(terms[0])
	namesNone := startsWithTime && len(terms) <= 3 && terms[0] != "0s"
	return namesNone || slices.Contains(terms, "opacity") || slices.Contains(terms, "all")
}

func readPosition(word string) meaning {
	switch word {
	case "absolute":
		return meaning{is: on | outOfFlow}
	case "fixed":
		return meaning{is: on | outOfFlow | fixed}
	}
	return onIf(word != "static")
}

func isPositive(word string) bool {
	n, _, _ := dimension(word)
	return n > 0
}

func readOverflow(word string) meaning {
	if word == "hidden" || word == "auto" || word == "scroll" {
		return meaning{is: on | scrolls}
	}
	return onIf(word == "clip")
}

// readSize is on for a width or a height that leaves no room for text.
func readSize(p property, word string) meaning {
	n, ok := pixels(word, screenWidth)
	isFlat := ok && n >= 0 && n <= 1
	// A percentage of a height that is not set is no height at all.
	mayBeUnset := p >= propHeight && strings.HasSuffix(word, "%")
	m := onIf(isFlat && !mayBeUnset)
	m.x = n
	return m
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
	var is flag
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
		case "table-cell", "table-row-group", "table-header-group", "table-footer-group",
			"table-column", "table-column-group":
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
