package style

import (
	"slices"
	"strings"
)

// verdict is the answer to a question that we may be unable to judge. min is "and", and max is "or".
type verdict int8

const (
	no verdict = iota
	maybe
	yes
)

func (v verdict) not() verdict { return yes - v }

func verdictOf(holds bool) verdict {
	if holds {
		return yes
	}
	return no
}

// maxNesting bounds the recursion into rules, conditions and selectors. Real sheets stay under ten.
const maxNesting = 24

// mediaHolds answers a list of media queries for a desktop screen.
func mediaHolds(queries string) verdict {
	if len(words(queries)) == 0 {
		return yes
	}
	result := no
	for query := range commaSeparated(queries) {
		result = max(result, conditionHolds(words(query), mediaFeatureHolds, 0))
	}
	return result
}

// supportsHolds answers an @supports condition.
func supportsHolds(condition string) verdict {
	return conditionHolds(words(condition), isSupported, 0)
}

// isSupported vouches only for the displays, which are the values that are checked in full.
func isSupported(terms []string) verdict {
	if len(terms) < 3 || terms[0] != "display" {
		return maybe
	}
	isPrefixed := terms[2][0] == '-'
	if !isPrefixed && !readDisplay(terms[2:]).has(invalid) {
		return yes
	}
	return maybe
}

// conditionHolds evaluates terms joined by "and", "or" and "not". Each innermost bracket goes to feature.
func conditionHolds(terms []string, feature func([]string) verdict, depth int) verdict {
	if len(terms) == 0 {
		return no
	}
	either := slices.Contains(terms, "or")
	result := verdictOf(!either)
	for i, term := range terms {
		switch term {
		case "and", "or", "not", "only":
			continue
		}
		holds := termHolds(term, feature, depth)
		if i > 1 && terms[i-1] == "not" { // as in "screen and not (hover)"
			holds = holds.not()
		}
		if either {
			result = max(result, holds)
		} else {
			result = min(result, holds)
		}
	}
	if terms[0] == "not" {
		return result.not()
	}
	return result
}

// termHolds evaluates a media type or a bracket.
func termHolds(term string, feature func([]string) verdict, depth int) verdict {
	function, inside, isGroup := call(term)
	if !isGroup {
		return verdictOf(term == "screen" || term == "all")
	}
	if function != "" || depth == maxNesting {
		return maybe
	}
	inner := words(inside)
	isCondition := len(inner) > 0 && (inner[0] == "not" || inner[0][0] == '(')
	if isCondition {
		return conditionHolds(inner, feature, depth+1)
	}
	return feature(inner)
}

func mediaFeatureHolds(terms []string) verdict {
	if len(terms) != 3 || terms[1] != ":" {
		return rangeHolds(terms)
	}
	name, value := terms[0], terms[2]
	switch name {
	case "prefers-color-scheme":
		return verdictOf(value == "light")
	case "prefers-reduced-motion":
		return verdictOf(value == "no-preference")
	case "orientation":
		return verdictOf(value == "landscape")
	case "forced-colors":
		return verdictOf(value == "none")
	}
	if name, ok := strings.CutPrefix(name, "min-"); ok {
		return rangeHolds([]string{name, ">", "=", value})
	}
	if name, ok := strings.CutPrefix(name, "max-"); ok {
		return rangeHolds([]string{name, "<", "=", value})
	}
	return rangeHolds([]string{name, "=", value})
}

// rangeHolds evaluates a chain such as "400px < width <= 70em".
func rangeHolds(terms []string) verdict {
	result := yes
	operator := ""
	compared := false
	var left float32
	for _, term := range terms {
		right, ok := pixels(term, 0)
		switch term {
		case "<", ">", "=":
			operator += term
			continue
		case "width", "device-width":
			right = screenWidth
		case "height", "device-height":
			right = screenHeight
		default:
			if !ok {
				return maybe
			}
		}
		if operator != "" {
			result = min(result, verdictOf(compares(left, operator, right)))
			compared = true
		}
		left = right
		operator = ""
	}
	if !compared || !slices.ContainsFunc(terms, isScreenSize) {
		return maybe
	}
	return result
}

func compares(left float32, operator string, right float32) bool {
	switch {
	case left < right:
		return operator[0] == '<'
	case left > right:
		return operator[0] == '>'
	}
	return strings.HasSuffix(operator, "=")
}

func isScreenSize(term string) bool {
	return strings.HasSuffix(term, "width") || strings.HasSuffix(term, "height")
}
