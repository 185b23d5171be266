package style

import "strings"

// sign is a reason to work out part of an element's style. Most elements have none, and cost next to nothing.
type sign uint16

const (
	signUndisplayed sign = 1 << iota
	signInvisible
	signTransparent
	signMoved
	signClipped
	signFlattened
	signIndented
	signSmall
	signBlended // the text's colour is none, or that of a background declared with it
	signColour  // any colour, which counts only where the page has no styles that we lack
	signBlock
	signStruck
	signLines
	signShifted
	signLettered

	hidesBox = signUndisplayed | signTransparent | signMoved | signClipped | signFlattened
)

func summarise(declarations []declaration) (slots slotSet, signs sign) {
	var ink, paper *declaration
	for i := range declarations {
		d := &declarations[i]
		slots.add(d.slot)
		signs |= d.sign()
		switch d.slot {
		case slotColour:
			ink = d
		case slotBackgroundColour:
			paper = d
		}
	}
	if ink != nil && paper != nil && (ink.value == paper.value || (ink.read().is|paper.read().is)&unknown == 0 && ink.read().colour.blendsWith(paper.read().colour)) {
		signs |= signBlended
	}
	return slots, signs
}

// sign is asked of every declaration that might apply, so it reads a value only if a glance cannot clear it.
func (d *declaration) sign() sign {
	when := func(s sign, suspect bool) sign {
		if suspect && d.read().is&on != 0 {
			return s
		}
		return 0
	}
	switch v := d.value; d.slot {
	case slotDisplay:
		if d.read().is&on != 0 {
			return signUndisplayed
		} else if d.read().is&ownLine != 0 {
			return signBlock
		}
	case slotContentVisibility:
		return when(signUndisplayed, true)
	case slotVisibility:
		if d.read().is&on != 0 {
			return signInvisible
		}
	case slotOpacity:
		if d.read().is&on != 0 {
			return signTransparent
		}
	case slotFilter:
		return when(signTransparent, !isPlain(v))
	case slotTransform, slotTranslate, slotScale:
		if strings.IndexByte(v, '0') >= 0 || hasLongNumber(v) {
			if m := d.read(); m.is&on != 0 || isFar(m.x) || isFar(m.y) {
				return signMoved
			}
		}
	case slotTop, slotRight, slotBottom, slotLeft, slotMarginTop, slotMarginLeft:
		if hasLongNumber(v) && isFar(d.read().x) {
			return signMoved
		}
	case slotClip, slotClipPath:
		return when(signClipped, true)
	case slotWidth, slotMaxWidth, slotHeight, slotMaxHeight:
		return when(signFlattened, len(v) < 2 || v[0]-'1' >= 9 || v[1]-'0' >= 10)
	case slotTextIndent:
		return when(signIndented, true)
	case slotFontSize:
		if len(v) >= 2 && v[0]-'1' < 9 && v[1]-'0' < 10 && v[len(v)-1] != '%' && !d.shorthand {
			break // ten or more of any unit
		}
		if m := d.read(); m.is&(unknown|inherits) == 0 && (m.is&relative != 0 && m.x < smallFactor || m.is&relative == 0 && m.x <= tinyFont) {
			return signSmall
		}
	case slotColour, slotFillColour:
		if (len(v) != len("#rgb") && len(v) != len("#rrggbb") || v[0] != '#') && d.read().is&(unknown|inherits) == 0 && d.read().colour.isClear() {
			return signBlended
		}
		return signColour
	case slotBackgroundColour, slotAll:
		return signColour
	case slotWhiteSpace:
		return when(signLines, v != "nowrap")
	case slotVerticalAlign:
		return when(signShifted, strings.HasPrefix(v, "su"))
	case slotNumbering:
		return when(signLettered, strings.Contains(v, "er-"))
	case slotDecoration:
		return when(signStruck, len(v) >= len("line-through"))
	}
	return 0
}

// hasLongNumber reports whether a value might be a length of hundreds of pixels: it has three digits
// in a row, or a minus and two.
func hasLongNumber(value string) bool {
	run := 0
	for _, c := range []byte(value) {
		if c-'0' >= 10 && c != '-' && c != 'e' {
			run = 0
		} else if run++; run == 3 {
			return true
		}
	}
	return false
}
