package style

import "slices"

// readTransform adds up the shifts. It is on if the element is scaled to nothing.
func readTransform(terms []string) (sum meaning) {
	for _, term := range terms {
		if function, inside, isCall := call(term); isCall {
			step := readTransformStep(function, arguments(inside))
			sum.is |= step.is | relative
			sum.x += step.x
			sum.y += step.y
		}
	}
	return sum
}

func readTransformStep(function string, args []string) (m meaning) {
	// at converts an argument, of which a percentage is a share of whole.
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
	isSpeck := func(i int) bool {
		n := at(i, 1)
		return i < len(args) && max(n, -n) <= speck
	}
	vanishes := false
	switch function {
	case "translate", "translate3d", "translatex":
		m.x, m.y = at(0, narrowBox), at(1, 0)
	case "translatey":
		m.y = at(0, 0)
	case "scale", "scale3d", "scalex", "scaley":
		vanishes = isSpeck(0) || isSpeck(1)
	case "matrix":
		hasNoWidth := isSpeck(0) && isSpeck(1)
		hasNoHeight := isSpeck(2) && isSpeck(3)
		vanishes = hasNoWidth || hasNoHeight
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
		side, ok := pixels(sideOf(args, i), whole)
		if !ok {
			return false
		}
		sides[i] = side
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
