package style

// sign is a reason to work out part of an element's style. Most elements have none, and cost next to nothing.
type sign uint16

const (
	signUndisplayed sign = 1 << iota // display:none, content-visibility:hidden
	signInvisible                    // visibility:hidden
	signTransparent                  // next to no opacity
	signMoved                        // a shift that may take it off the screen, or a scale of nothing
	signClipped                      // a clip that leaves nothing
	signFlattened                    // no width or no height
	signIndented                     // a text-indent far to the left
	signSmall                        // a font that may be too small to read
	signBlended                      // the text's colour is none, or that of a background declared with it
	signColour                       // any colour, which counts only where the page has no styles that we lack
	signBlock                        // a display that starts a line
	signStruck                       // a line through the text
	signLines                        // a white-space that keeps line ends
	signShifted                      // vertical-align: super or sub
	signLettered                     // a list that is counted in letters or Roman numerals
	signRedefined                    // a display for a class such as "hidden", whose usual meaning would be assumed

	hidesBox = signUndisplayed | signTransparent | signMoved | signClipped | signFlattened
)

// summarise returns what a block sets, and what it gives reason to look into.
func summarise(declarations []declaration) (properties propertySet, signs sign) {
	var ink, paper *declaration
	for i := range declarations {
		d := &declarations[i]
		properties.add(d.property)
		signs |= d.sign()
		switch d.property {
		case propColour:
			ink = d
		case propBackgroundColour:
			paper = d
		}
	}
	if ink != nil && paper != nil && mayBlend(ink, paper) {
		signs |= signBlended
	}
	return properties, signs
}

func mayBlend(ink, paper *declaration) bool {
	return !ink.has(unknown) && !paper.has(unknown) && ink.colour.blendsWith(paper.colour)
}

// sign returns what a declaration gives reason to look into.
func (d *declaration) sign() sign {
	switch d.property {
	case propDisplay:
		if d.has(ownLine) {
			return signBlock
		}
	case propTransform, propTranslate, propTop, propRight, propBottom, propLeft, propMarginTop, propMarginLeft:
		if isFar(d.x) || isFar(d.y) {
			return signMoved
		}
	case propFontSize:
		if maySayTiny(d.meaning) {
			return signSmall
		}
	case propColour, propFillColour:
		if !d.has(unknown|inherits) && d.colour.isClear() {
			return signBlended
		}
		return signColour
	case propBackgroundColour, propAll:
		return signColour
	}
	if d.has(on) {
		return signWhenOn(d.property)
	}
	return 0
}

func maySayTiny(size meaning) bool {
	switch {
	case size.has(unknown | inherits):
		return false
	case size.has(relative):
		return size.x < smallFactor
	}
	return size.x <= tinyFont
}

// signWhenOn returns the sign of a property whose value has the flag on.
func signWhenOn(p property) sign {
	switch p {
	case propDisplay, propContentVisibility:
		return signUndisplayed
	case propVisibility:
		return signInvisible
	case propOpacity, propFilter:
		return signTransparent
	case propTransform, propScale:
		return signMoved
	case propClip, propClipPath:
		return signClipped
	case propWidth, propMaxWidth, propHeight, propMaxHeight:
		return signFlattened
	case propTextIndent:
		return signIndented
	case propWhiteSpace:
		return signLines
	case propVerticalAlign:
		return signShifted
	case propNumbering:
		return signLettered
	case propDecoration:
		return signStruck
	}
	return 0
}
