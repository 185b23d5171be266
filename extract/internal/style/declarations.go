package style

import (
	"strings"
)

// declaration is what one declaration says of one slot. A shorthand makes several.
type declaration struct {
	property, value string
	meaning         meaning
	slot            slot
	shorthand       bool
	important       bool
	known           bool // meaning has been worked out
}

// maxDeclarations bounds the memory for a block.
const maxDeclarations = 4096

// readDeclarations appends the declarations in css that set a slot.
func readDeclarations(list []declaration, css string) []declaration {
	for i := 0; i < len(css); {
		if len(list) > maxDeclarations {
			list = arrange(list)
		}
		start := skipBlank(css, i)
		colon := nameEnd(css, start)
		property := css[start:colon]
		if colon < len(css) && css[colon] == '\\' {
			property, colon = escapedName(css, start)
		}
		colon = skipBlank(css, colon)
		end := skimTo(css, colon, semicolon)
		if i = end + 1; colon == end || css[colon] != ':' {
			continue
		}
		if first, last := slotsOf(property); first <= last {
			d := declaration{property: property, shorthand: first < last}
			d.value, d.important = cutImportant(css[colon+1 : end])
			for d.slot = first; d.slot <= last; d.slot++ {
				list = append(list, d)
			}
		}
	}
	return list
}

// arrange drops the declarations that a later one of the same block overrules, so that a long block costs an
// element no more than a short one.
func arrange(list []declaration) []declaration {
	var normal, important slotSet
	kept := len(list)
	for i := len(list) - 1; i >= 0; i-- {
		d, seen := &list[i], &normal
		if d.important {
			seen = &important
		}
		if *seen&(1<<d.slot) == 0 && (d.slot > slotVisibility && d.value != "" || d.read().is&invalid == 0) {
			seen.add(d.slot)
			kept--
			list[kept] = *d
		}
	}
	return list[:copy(list, list[kept:])]
}

func cutImportant(value string) (string, bool) {
	if before, plain := strings.CutSuffix(value, "!important"); plain {
		return strings.TrimSpace(before), true
	}
	if strings.IndexByte(value, '!') >= 0 {
		at := strings.LastIndexByte(value, '!')
		if after := words(value[at+1:]); len(after) == 1 && strings.EqualFold(after[0], "important") {
			return strings.TrimSpace(value[:at]), true
		}
	}
	return strings.TrimSpace(value), false
}
