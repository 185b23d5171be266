package normalise

import (
	"strconv"
	"strings"

	"webfetch/extract/internal/dom"
)

// trait is a fact about an element's style that matters to what a reader sees.
type trait uint32

const (
	undisplayed trait = 1 << iota
	ownLine
	flexible
	invisible
	transparent
	animated
	tinyText
	positioned
	farLeft
	farUp
	farRight
	farMargin
	farIndent
	clipped
	clippedByPath
	shrunk
	noHeight
	noMaxHeight
	noWidth
	stretched // its size comes from somewhere other than its width and height
	cropped
	keepsLines
	monospace
	unselectable
	paintedText
	contentSkipped

	offScreen = farLeft | farUp | farRight
	flattened = noHeight | noMaxHeight | noWidth
	// concealing traits are those that make the rest of an element's style worth working out.
	concealing = undisplayed | invisible | transparent | tinyText | offScreen | farMargin | farIndent |
		clipped | clippedByPath | shrunk | flattened | contentSkipped
)

// look is the part of a style that is understood: which traits it declares, and which of those hold.
type look struct {
	declared, holds, important trait
	colour, background         string
}

func (l look) is(t trait) bool { return l.holds&t != 0 }

// apply lays a later or more specific style over l.
func (l *look) apply(over look) {
	wins := over.declared &^ (l.important &^ over.important)
	l.declared |= wins
	l.holds = l.holds&^wins | over.holds&wins
	l.important |= over.important
	if over.colour != "" {
		l.colour = over.colour
	}
	if over.background != "" {
		l.background = over.background
	}
}

// readLook reads CSS declarations such as "display:none; color:red".
func readLook(css string) look {
	var l look
	for css != "" {
		var declaration string
		declaration, css, _ = strings.Cut(css, ";")
		property, value, _ := strings.Cut(declaration, ":")
		if property = strings.ToLower(strings.TrimSpace(property)); !understood(property) {
			continue
		}
		value, _, important := strings.Cut(value, "!")
		one := readDeclaration(property, strings.ToLower(strings.TrimSpace(value)))
		if important {
			one.important = one.declared
		}
		l.apply(one)
	}
	return l
}

func understood(property string) bool {
	switch property {
	case "display", "visibility", "content-visibility", "opacity", "filter", "transition", "animation", "animation-name", "will-change",
		"transform", "scale", "font-size", "font", "font-family", "position", "left", "top", "right", "margin-left", "margin-top",
		"text-indent", "clip", "clip-path", "height", "max-height", "width", "max-width", "padding-top", "padding-bottom", "padding-left",
		"flex", "flex-grow", "min-height", "min-width",
		"overflow", "overflow-y", "white-space", "user-select", "-webkit-user-select", "color", "background",
		"background-color", "background-image", "background-clip", "-webkit-background-clip":
		return true
	}
	return false
}

func when(t trait, holds bool) look {
	if holds {
		return look{declared: t, holds: t}
	}
	return look{declared: t}
}

func readDeclaration(property, value string) look {
	switch property {
	case "display":
		return look{declared: undisplayed | ownLine | flexible, holds: displayTraits(value)}
	case "visibility":
		return when(invisible, value == "hidden" || value == "collapse")
	case "content-visibility":
		return when(contentSkipped, value == "hidden")
	case "opacity":
		return when(transparent, isAtMost(value, 0.05))
	case "filter":
		return when(transparent, true).only(strings.HasPrefix(value, "opacity(0)"))
	case "transition", "animation", "animation-name", "will-change":
		return when(animated, value != "none")
	case "transform":
		if dom.ContainsAny(value, "scale(0)", "scalex(0)", "scaley(0)", "scale(0,", "(-999", "(-1000") {
			return when(shrunk, true)
		}
		return look{declared: shrunk | animated, holds: animated}
	case "scale":
		return when(shrunk, value == "0")
	case "font-size", "font":
		size, _, _ := strings.Cut(value, "/")
		if strings.HasSuffix(size, "rem") { // pages for phones often set the root's size to 100 px
			return when(tinyText, isAtMost(size, 0.8))
		}
		return when(tinyText, isAtMost(size, 2))
	case "font-family":
		return when(monospace, dom.ContainsAny(value, "mono", "consolas", "courier", "menlo"))
	case "white-space":
		return when(keepsLines, strings.HasPrefix(value, "pre") || value == "break-spaces")
	case "user-select", "-webkit-user-select":
		return when(unselectable, value == "none")
	case "color":
		return look{colour: canonicalColour(value)}
	case "background", "background-color", "background-image":
		return look{background: canonicalColour(value)}
	case "background-clip", "-webkit-background-clip":
		return when(paintedText, value == "text")
	}
	return readGeometry(property, value)
}

func (l look) only(condition bool) look {
	if condition {
		return l
	}
	return look{}
}

func displayTraits(value string) trait {
	if strings.Contains(strings.TrimRight(value, `\09/`), `\`) { // only "none" is worth disguising by escapes
		return undisplayed
	}
	switch value {
	case "none":
		return undisplayed
	case "flex", "grid":
		return ownLine | flexible
	case "block", "list-item", "table":
		return ownLine
	}
	return 0
}

func readGeometry(property, value string) look {
	const far = -900
	switch property {
	case "position":
		return when(positioned, value != "static")
	case "left":
		return when(farLeft, isAtMost(value, far/2) || isAtMost("-"+value, 5*far))
	case "top":
		return when(farUp, isAtMost(value, far))
	case "right":
		return when(farRight, isAtMost(value, far))
	case "margin-left", "margin-top":
		return when(farMargin, true).only(isAtMost(value, 3*far))
	case "text-indent":
		return when(farIndent, isAtMost(value, far))
	case "clip":
		return when(clipped, strings.HasPrefix(value, "rect(") && strings.Trim(value, "rect(01px, )") == "")
	case "clip-path":
		return when(clippedByPath, dom.ContainsAny(value, "inset(50%", "inset(100%", "circle(0)", "circle(0px", "circle(0%"))
	case "height":
		return when(noHeight, isAtMost(value, 1))
	case "max-height":
		return when(noMaxHeight, isAtMost(value, 1))
	case "width", "max-width":
		return when(noWidth, isAtMost(value, 1))
	case "padding-top", "padding-bottom":
		return when(stretched, true).only(strings.HasSuffix(value, "%"))
	case "padding-left": // which takes back a far margin, to spread a background
		return when(stretched, true).only(isAtMost("-"+value, 3*far))
	case "flex", "flex-grow", "min-height", "min-width":
		return when(stretched, true).only(value != "" && value[0] >= '1' && value[0] <= '9')
	case "overflow", "overflow-y":
		return when(cropped, value == "hidden" || value == "clip")
	}
	return look{}
}

// isAtMost reports whether value is a number or length of at most limit pixels.
func isAtMost(value string, limit float64) bool {
	digits := strings.TrimRight(value, "abcdefghijklmnopqrstuvwxyz%")
	if digits == "" || digits[0] > '9' || digits[len(digits)-1] > '9' || digits[len(digits)-1] < '0' {
		return false
	}
	n, err := strconv.ParseFloat(digits, 64)
	switch value[len(digits):] {
	case "", "px", "pt":
	case "%":
		n *= 0.16
	default:
		n *= 16
	}
	return err == nil && n <= limit
}
