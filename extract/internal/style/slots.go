package style

import "strings"

// slot is a longhand property that bears on what a reader sees.
type slot uint8

const (
	slotDisplay slot = iota
	slotVisibility
	slotContentVisibility
	slotOpacity
	slotFilter
	slotTransition // of the opacity
	slotWillChange
	slotAnimation
	slotTransform
	slotTranslate
	slotScale
	slotPosition
	slotFloat
	slotTop // the sides are in the order of CSS
	slotRight
	slotBottom
	slotLeft
	slotMarginTop
	slotMarginRight
	slotMarginBottom
	slotMarginLeft
	slotPaddingTop
	slotPaddingRight
	slotPaddingBottom
	slotPaddingLeft
	slotWidth
	slotMaxWidth
	slotMinWidth
	slotHeight
	slotMaxHeight
	slotMinHeight
	slotFlex
	slotOverflowX
	slotOverflowY
	slotClip
	slotClipPath
	slotTextIndent
	slotFontSize
	slotFontFamily
	slotWhiteSpace
	slotDecoration
	slotVerticalAlign
	slotNumbering
	slotUserSelect
	slotColour
	slotFillColour
	slotBackgroundColour
	slotBackgroundImage
	slotBackgroundClip
	slotTextShadow
	slotTextStroke
	slotBoxShadow
	slotColourScheme
	slotAll // the property "all", which puts every slot in doubt
	slotCount
)

type slotSet uint64

func (s *slotSet) add(one slot)     { *s |= 1 << one }
func (s slotSet) has(one slot) bool { return s&(1<<(one&63)|1<<slotAll) != 0 }

// slotsOf returns the run of slots that a property sets. It is empty for the many that are of no account.
func slotsOf(property string) (first, last slot) {
	switch property = strings.TrimPrefix(lower(property), "-webkit-"); property {
	case "all":
		return slotAll, slotAll
	case "inset":
		return slotTop, slotLeft
	case "margin":
		return slotMarginTop, slotMarginLeft
	case "padding":
		return slotPaddingTop, slotPaddingLeft
	case "overflow":
		return slotOverflowX, slotOverflowY
	case "font":
		return slotFontSize, slotFontFamily
	case "background":
		return slotBackgroundColour, slotBackgroundImage
	}
	if one := slotOf(property); one != slotCount {
		return one, one
	}
	return 1, 0
}

func slotOf(property string) slot {
	switch property {
	case "display":
		return slotDisplay
	case "visibility":
		return slotVisibility
	case "content-visibility":
		return slotContentVisibility
	case "opacity":
		return slotOpacity
	case "filter":
		return slotFilter
	case "transition", "transition-property":
		return slotTransition
	case "will-change":
		return slotWillChange
	case "animation", "animation-name":
		return slotAnimation
	case "transform":
		return slotTransform
	case "translate":
		return slotTranslate
	case "scale":
		return slotScale
	case "position":
		return slotPosition
	case "float":
		return slotFloat
	case "top":
		return slotTop
	case "right":
		return slotRight
	case "bottom":
		return slotBottom
	case "left", "inset-inline-start":
		return slotLeft
	case "margin-top":
		return slotMarginTop
	case "margin-right", "margin-inline-end":
		return slotMarginRight
	case "margin-left", "margin-inline-start", "margin-inline":
		return slotMarginLeft
	case "padding-top", "padding-block", "padding-block-start":
		return slotPaddingTop
	case "padding-right":
		return slotPaddingRight
	case "padding-bottom", "padding-block-end":
		return slotPaddingBottom
	case "padding-left", "padding-inline", "padding-inline-start":
		return slotPaddingLeft
	case "width", "inline-size":
		return slotWidth
	case "max-width", "max-inline-size":
		return slotMaxWidth
	case "min-width", "min-inline-size":
		return slotMinWidth
	case "height", "block-size":
		return slotHeight
	case "max-height", "max-block-size":
		return slotMaxHeight
	case "min-height", "min-block-size":
		return slotMinHeight
	case "flex", "flex-grow", "flex-basis", "box-flex":
		return slotFlex
	case "overflow-x":
		return slotOverflowX
	case "overflow-y":
		return slotOverflowY
	case "clip":
		return slotClip
	case "clip-path":
		return slotClipPath
	case "text-indent":
		return slotTextIndent
	case "font-size":
		return slotFontSize
	case "font-family":
		return slotFontFamily
	case "white-space", "white-space-collapse":
		return slotWhiteSpace
	case "text-decoration", "text-decoration-line":
		return slotDecoration
	case "vertical-align":
		return slotVerticalAlign
	case "list-style", "list-style-type":
		return slotNumbering
	case "user-select":
		return slotUserSelect
	case "color":
		return slotColour
	case "text-fill-color":
		return slotFillColour
	case "background-color":
		return slotBackgroundColour
	case "background-image":
		return slotBackgroundImage
	case "background-clip":
		return slotBackgroundClip
	case "text-shadow":
		return slotTextShadow
	case "text-stroke", "text-stroke-width":
		return slotTextStroke
	case "box-shadow":
		return slotBoxShadow
	case "color-scheme":
		return slotColourScheme
	}
	return slotCount
}
