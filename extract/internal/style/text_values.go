package style

import (
	"slices"
	"strings"

	"webfetch/extract/internal/dom"
)

func readTextValue(p property, terms []string, shorthand bool) meaning {
	first := terms[0]
	switch p {
	case propTextIndent:
		n, _ := pixels(first, narrowBox)
		return onIf(n <= -farShift)
	case propFontSize:
		if shorthand {
			return readFont(terms)
		}
		return readFontSize(first)
	case propFontFamily:
		return onIf(slices.ContainsFunc(terms, func(term string) bool {
			return dom.ContainsAny(term, "mono", "consolas", "courier", "menlo")
		}))
	case propWhiteSpace:
		return onIf(strings.HasPrefix(first, "pre") || first == "break-spaces")
	case propDecoration:
		return onIf(slices.Contains(terms, "line-through"))
	case propVerticalAlign:
		return onIf(first == "super" || first == "sub")
	case propNumbering:
		return onIf(slices.ContainsFunc(terms, func(term string) bool {
			return strings.HasPrefix(term, "lower-") || strings.HasPrefix(term, "upper-")
		}))
	case propUserSelect:
		return onIf(first == "none")
	case propColour, propFillColour:
		if first == "currentcolor" {
			return meaning{is: inherits}
		}
		return readColour(first)
	case propBackgroundColour, propBackgroundImage:
		return readBackground(terms, p)
	case propBackgroundClip:
		return onIf(slices.Contains(terms, "text"))
	case propColourScheme:
		return onIf(slices.Contains(terms, "dark"))
	}
	return onIf(first != "none") // a shadow or a stroke
}

// readFont finds the size in the font shorthand, after any style and weight. A family must follow it.
func readFont(terms []string) meaning {
	for _, term := range terms[:len(terms)-1] {
		n, measure, isNumber := dimension(term)
		isWeight := measure == "" && n != 0
		if isNumber && !isWeight && measure != "deg" {
			return readFontSize(term)
		}
		if term == "/" {
			break
		}
	}
	return meaning{is: unknown}
}

// largeRoot is the size of a rem, for telling whether text is tiny. Pages for phones enlarge it by script,
// and then write ordinary text in ".12rem".
const largeRoot = 40

func readFontSize(word string) meaning {
	n, measure, ok := dimension(word)
	switch {
	case word == "smaller" || word == "larger":
		return meaning{is: inherits}
	case !ok, n < 0, measure == "" && n != 0:
		return meaning{is: unknown}
	case measure == "rem":
		return meaning{x: n * largeRoot}
	case measure == "em" || measure == "ex" || measure == "ch":
		return meaning{is: relative, x: n}
	case measure == "%":
		return meaning{is: relative, x: n / 100}
	}
	n, ok = pixels(word, 0)
	if !ok {
		return meaning{is: unknown}
	}
	return meaning{x: n}
}

// readBackground reads the colour or the image, from its own property or from the shorthand.
func readBackground(terms []string, p property) (m meaning) {
	for _, term := range terms {
		function, _, isCall := call(term)
		isImage := isCall && dom.ContainsAny(function, "url", "gradient", "image", "paint", "element", "fade")
		if p == propBackgroundImage {
			m.is |= onIf(isImage).is
			continue
		}
		_, _, isLength := dimension(term)
		if !isImage && !isLength && !isBackgroundKeyword(term) {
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
