package style

import (
	"slices"
	"strings"

	"webfetch/extract/internal/dom"
)

func readTextValue(s slot, terms []string, shorthand bool) meaning {
	first := terms[0]
	switch s {
	case slotTextIndent:
		n, _ := pixels(first, narrowBox)
		return onIf(n <= -farShift)
	case slotFontSize:
		if shorthand {
			return readFont(terms)
		}
		return readFontSize(first)
	case slotFontFamily:
		return onIf(slices.ContainsFunc(terms, func(term string) bool {
			return dom.ContainsAny(term, "mono", "consolas", "courier", "menlo")
		}))
	case slotWhiteSpace:
		return onIf(strings.HasPrefix(first, "pre") || first == "break-spaces")
	case slotDecoration:
		return onIf(slices.Contains(terms, "line-through"))
	case slotVerticalAlign:
		return onIf(first == "super" || first == "sub")
	case slotNumbering:
		return onIf(slices.ContainsFunc(terms, func(term string) bool { return strings.HasPrefix(term, "lower-") || strings.HasPrefix(term, "upper-") }))
	case slotUserSelect:
		return onIf(first == "none")
	case slotColour, slotFillColour:
		if first == "currentcolor" {
			return meaning{is: inherits}
		}
		return readColour(first)
	case slotBackgroundColour, slotBackgroundImage:
		return readBackground(terms, s)
	case slotBackgroundClip:
		return onIf(slices.Contains(terms, "text"))
	case slotColourScheme:
		return onIf(slices.Contains(terms, "dark"))
	}
	return onIf(first != "none") // a shadow or a stroke
}

// readFont finds the size in the font shorthand, after any style and weight. A family must follow it.
func readFont(terms []string) meaning {
	for _, term := range terms[:len(terms)-1] {
		if n, unit, ok := dimension(term); ok && (unit != "" || n == 0) && unit != "deg" {
			return readFontSize(term)
		} else if term == "/" {
			break
		}
	}
	return meaning{is: unknown}
}

// largeRoot is the size of a rem, for telling whether text is tiny. Pages for phones enlarge it by script,
// and then write ordinary text in ".12rem".
const largeRoot = 40

func readFontSize(word string) meaning {
	n, unit, ok := dimension(word)
	switch {
	case word == "smaller" || word == "larger":
		return meaning{is: inherits}
	case !ok || n < 0 || unit == "" && n != 0:
		return meaning{is: unknown}
	case unit == "rem":
		return meaning{x: n * largeRoot}
	case unit == "em" || unit == "ex" || unit == "ch":
		return meaning{is: relative, x: n}
	case unit == "%":
		return meaning{is: relative, x: n / 100}
	}
	if n, ok = pixels(word, 0); !ok {
		return meaning{is: unknown}
	}
	return meaning{x: n}
}

// readBackground reads the colour or the image, from its own property or from the shorthand.
func readBackground(terms []string, s slot) (m meaning) {
	for _, term := range terms {
		function, _, isCall := call(term)
		isImage := isCall && dom.ContainsAny(function, "url", "gradient", "image", "paint", "element", "fade")
		if s == slotBackgroundImage {
			m.is |= onIf(isImage).is
		} else if _, _, isLength := dimension(term); !isImage && !isLength && !isBackgroundKeyword(term) {
			m = readColour(term)
		}
	}
	return m
}

func isBackgroundKeyword(term string) bool {
	switch term {
	case "none", ",", "/", "top", "right", "bottom", "left", "center", "scroll", "fixed", "auto", "cover", "contain":
		return true
	}
	return strings.Contains(term, "repeat") || strings.HasSuffix(term, "-box")
}
