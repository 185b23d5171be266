package style

import (
	"sort"
	"strings"
)

// anyCustom stands for the custom properties that there was no room for.
const anyCustom = "--"

// withName returns the declarations of one custom property in an arranged block.
func withName(list []declaration, property string) []declaration {
	if last := len(list) - 1; last >= 0 && list[last].property == anyCustom {
		return list[last:]
	}
	start := sort.Search(len(list), func(i int) bool { return list[i].slot == slotCustom && list[i].property >= property })
	end := start
	for end < len(list) && list[end].property == property {
		end++
	}
	return list[start:end]
}

// maxValueBytes bounds what variables may expand to. Each can double the one before.
const maxValueBytes = 512

// substitute replaces each var() in value. It is not ok if a variable is in doubt.
func (r *reader) substitute(value string, e *element, depth int) (string, bool) {
	for done := ""; ; {
		if depth > maxNesting || len(done)+len(value) > maxValueBytes || !r.matcher.spend(ownSteps+len(value)) {
			return "", false
		}
		start := strings.Index(value, "var(")
		if start < 0 {
			return done + value, true
		}
		end := groupEnd(value, start+len("var"))
		custom, fallback, _ := strings.Cut(value[start+len("var("):end], ",")
		v := r.variable(e, strings.TrimSpace(custom))
		if v.owner == nil {
			v = variableValue{fallback, e, v.known && fallback != "" && !r.partial}
		}
		if !v.known {
			return "", false
		}
		text, ok := r.substitute(v.text, v.owner, depth+1)
		if !ok {
			return "", false
		}
		done, value = done+value[:start]+" "+text+" ", value[min(end+1, len(value)):]
	}
}

// variableValue is what a custom property comes to for an element.
type variableValue struct {
	text  string
	owner *element // that sets it; nil if none does
	known bool
}

func (r *reader) variable(e *element, property string) variableValue {
	if e.parent == nil {
		return variableValue{known: true}
	}
	if e.inBody {
		return r.findVariable(e, property)
	}
	v, found := e.variables[property]
	if !found {
		if v = r.findVariable(e, property); e.variables == nil {
			e.variables = map[string]variableValue{}
		}
		e.variables[property] = v
	}
	return v
}

func (r *reader) findVariable(e *element, property string) variableValue {
	if !r.matcher.spend(1+len(e.candidates)/4) || e.isSlotted {
		return variableValue{}
	}
	if r.mightSet(e, slotCustom) {
		var room [4]claim
		claims := r.claims(room[:0], e, slotCustom, property)
		winner := best(claims)
		for _, c := range claims {
			if c.applies == maybe && c.rank >= winner.rank {
				return variableValue{}
			}
		}
		if winner.declaration != nil {
			return variableValue{winner.value, e, winner.value != "initial" && winner.value != "inherit"}
		}
	}
	return r.variable(e.parent, property)
}
