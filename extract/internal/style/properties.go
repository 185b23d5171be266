package style

import "strings"

// property is a longhand property that bears on what a reader sees.
type property uint8

const (
	propDisplay property = iota
	propVisibility
	propContentVisibility
	propOpacity
	propFilter
	propTransition // of the opacity
	propWillChange
	propAnimation
	propTransform
	propTranslate
	propScale
	propPosition
	propFloat
	propTop // the sides are in the order of CSS
	propRight
	propBottom
	propLeft
	propMarginTop
	propMarginRight
	propMarginBottom
	propMarginLeft
	propPaddingTop
	propPaddingRight
	propPaddingBottom
	propPaddingLeft
	propWidth
	propMaxWidth
	propMinWidth
	propHeight
	propMaxHeight
	propMinHeight
	propFlex
	propOverflowX
	propOverflowY
	propClip
	propClipPath
	propTextIndent
	propFontSize
	propFontFamily
	propWhiteSpace
	propDecoration
	propVerticalAlign
	propNumbering
	propUserSelect
	propColour
	propFillColour
	propBackgroundColour
	propBackgroundImage
	propBackgroundClip
	propTextShadow
	propTextStroke
	propBoxShadow
	propColourScheme
	propAll // "all", which puts every property in doubt
	propOther
)

type propertySet uint64

func (s *propertySet) add(one property)     { *s |= 1 << one }
func (s propertySet) has(one property) bool { return s&(1<<one|1<<propAll) != 0 }

// propertiesOf returns the run of properties that a declaration sets. Most names are of no account.
func propertiesOf(name string) (first, last property, isOurs bool) {
	name = strings.TrimPrefix(strings.ToLower(name), "-webkit-")
	switch name {
	case "all":
		return propAll, propAll, true
	case "inset":
		return propTop, propLeft, true
	case "margin":
		return propMarginTop, propMarginLeft, true
	case "padding":
		return propPaddingTop, propPaddingLeft, true
	case "overflow":
		return propOverflowX, propOverflowY, true
	case "font":
		return propFontSize, propFontFamily, true
	case "background":
		return propBackgroundColour, propBackgroundImage, true
	}
	p := propertyOf(name)
	return p, p, p != propOther
}

func propertyOf(name string) property {
	switch name {
	case "display":
		return propDisplay
	case "visibility":
		return propVisibility
	case "content-visibility":
		return propContentVisibility
	case "opacity":
		return propOpacity
	case "filter":
		return propFilter
	case "transition", "transition-property":
		return propTransition
	case "will-change":
		return propWillChange
	case "animation", "animation-name":
		return propAnimation
	case "transform":
		return propTransform
	case "translate":
		return propTranslate
	case "scale":
		return propScale
	case "position":
		return propPosition
	case "float":
		return propFloat
	case "top":
		return propTop
	case "right":
		return propRight
	case "bottom":
		return propBottom
	case "left", "inset-inline-start":
		return propLeft
	case "margin-top":
		return propMarginTop
	case "margin-right", "margin-inline-end":
		return propMarginRight
	case "margin-left", "margin-inline-start", "margin-inline":
		return propMarginLeft
	case "padding-top", "padding-block", "padding-block-start":
		return propPaddingTop
	case "padding-right":
		return propPaddingRight
	case "padding-bottom", "padding-block-end":
		return propPaddingBottom
	case "padding-left", "padding-inline", "padding-inline-start":
		return propPaddingLeft
	case "width", "inline-size":
		return propWidth
	case "max-width", "max-inline-size":
		return propMaxWidth
	case "min-width", "min-inline-size":
		return propMinWidth
	case "height", "block-size":
		return propHeight
	case "max-height", "max-block-size":
		return propMaxHeight
	case "min-height", "min-block-size":
		return propMinHeight
	case "flex", "flex-grow", "flex-basis", "box-flex":
		return propFlex
	case "overflow-x":
		return propOverflowX
	case "overflow-y":
		return propOverflowY
	case "clip":
		return propClip
	case "clip-path":
		return propClipPath
	case "text-indent":
		return propTextIndent
	case "font-size":
		return propFontSize
	case "font-family":
		return propFontFamily
	case "white-space", "white-space-collapse":
		return propWhiteSpace
	case "text-decoration", "text-decoration-line":
		return propDecoration
	case "vertical-align":
		return propVerticalAlign
	case "list-style", "list-style-type":
		return propNumbering
	case "user-select":
		return propUserSelect
	case "color":
		return propColour
	case "text-fill-color":
		return propFillColour
	case "background-color":
		return propBackgroundColour
	case "background-image":
		return propBackgroundImage
	case "background-clip":
		return propBackgroundClip
	case "text-shadow":
		return propTextShadow
	case "text-stroke", "text-stroke-width":
		return propTextStroke
	case "box-shadow":
		return propBoxShadow
	case "color-scheme":
		return propColourScheme
	}
	return propOther
}
