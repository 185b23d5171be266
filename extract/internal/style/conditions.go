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

// maxNesting bounds the recursion into rules, conditions, selectors and variables. Real sheets stay under ten.
const maxNesting = 24

// mediaHolds answers a list of media queries for a desktop screen.
func mediaHolds(queries string) verdict {
	queries = strings.ToLower(queries)
	if skipBlank(queries, 0) == len(queries) {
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
	return conditionHolds(words(strings.ToLower(condition)), isSupported, 0)
}

// isSupported vouches only for the displays, which are the values that are checked in full.
func isSupported(terms []string) verdict {
	if len(terms) > 2 && terms[0] == "display" && readDisplay(terms[2:]).is&invalid == 0 && terms[2][0] != '-' {
		return yes
	}
	return maybe
}

// conditionHolds evaluates terms joined by "and", "or" and "not". Each innermost bracket goes to feature.
func conditionHolds(terms []string, feature func([]string) verdict, depth int) verdict {
	if len(terms) == 0 {
		return no
	}
	negated, either := terms[0] == "not", slices.Contains(terms, "or")
	result := verdictOf(!either)
	for i, term := range terms {
		holds := maybe
		switch name, inside, isGroup := call(term); {
		case term == "and" || term == "or" || term == "not" || term == "only":
			continue
		case !isGroup:
			holds = verdictOf(term == "screen" || term == "all")
		case name != "" || depth == maxNesting:
		default:
			if inner := words(inside); len(inner) > 0 && (inner[0] == "not" || inner[0][0] == '(') {
				holds = conditionHolds(inner, feature, depth+1)
			} else {
				holds = feature(inner)
			}
		}
		if i > 1 && terms[i-1] == "not" { // as in "screen and not (hover)"
			holds = holds.not()
		}
		if either {
			result = max(result, holds)
		} else {
			result = min(result, holds)
		}
	}
	if negated {
		return result.not()
	}
	return result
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
	result, operator, compared := yes, "", false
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
			holds := left < right && operator[0] == '<' || left > right && operator[0] == '>' || left == right && strings.HasSuffix(operator, "=")
			result, compared = min(result, verdictOf(holds)), true
		}
		left, operator = right, ""
	}
	if !compared || !slices.ContainsFunc(terms, isScreenSize) {
		return maybe
	}
	return result
}

func isScreenSize(term string) bool {
	return strings.HasSuffix(term, "width") || strings.HasSuffix(term, "height")
}
