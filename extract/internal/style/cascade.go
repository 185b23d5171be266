package style

import (
	"strings"

	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// candidate is a rule that might match an element. It is matched only if one of its slots is asked for.
type candidate struct {
	*rule
	judged  bool
	matches verdict
}

// outcome is what the cascade makes of one slot of one element: the value of the best declaration that surely
// applies, and what the doubtful ones above it might change.
type outcome struct {
	meaning
	sure, possible fact
	settled        bool // nothing doubtful says otherwise
	winner         *declaration
	rule           *rule // nil for the element's own attributes
}

func (o outcome) surely(f fact) bool   { return o.sure&f != 0 }
func (o outcome) possibly(f fact) bool { return o.possible&(f|unknown) != 0 }

// isUnset reports whether nothing at all might set the slot.
func (o outcome) isUnset() bool { return o.settled && o.is&inherits != 0 }

func (b *block) read() []declaration {
	if b.declarations == nil {
		b.declarations = lastOfEach(readDeclarations(nil, b.source))
	}
	return b.declarations
}

// lastOfEach drops the declarations that a later one of the same block overrules, so that a long block
// costs an element no more than a short one.
func lastOfEach(list []declaration) []declaration {
	if len(list) <= int(slotCount) {
		return list
	}
	var seen [2]slotSet // normal and important
	kept := len(list)
	for i := len(list) - 1; i >= 0; i-- {
		set := &seen[0]
		if list[i].important {
			set = &seen[1]
		}
		if d := &list[i]; d.slot == slotCustom || !set.has(d.slot) && d.read().is&invalid == 0 {
			set.add(d.slot)
			kept--
			list[kept] = *d
		}
	}
	return list[kept:]
}

// rank orders declarations as the cascade does: by importance, the style attribute, layer, specificity and order.
type rank uint64

const (
	importantRank rank = 1 << 63
	inlineRank    rank = 1 << 62
	layerShift         = 49
	weightShift        = 19
	maxOrder           = 1<<weightShift - 1
	// attributeRank is for hidden, bgcolor and the like, which any rule overrules.
	attributeRank rank = 1
)

func (r *rule) rank(important bool) rank {
	if r.layer == nil { // a stand-in
		return inlineRank - 1
	}
	layer := r.layer.rank
	if important {
		layer = maxLayers - layer
	}
	return rank(layer)<<layerShift | rank(r.compiled.specificity)<<weightShift | rank(min(r.order+1, maxOrder))
}

// claim is a declaration that applies to an element, or might.
type claim struct {
	*declaration
	rule    *rule
	rank    rank
	applies verdict
}

// claims appends the claims on a slot of e. For a custom property, only those with its name.
func (r *reader) claims(list []claim, e *element, s slot, custom string) []claim {
	add := func(declarations []declaration, from *rule, applies verdict, own rank) {
		r.matcher.shared = max(-1, r.matcher.shared-len(declarations)/8)
		for i := range declarations {
			d := &declarations[i]
			if d.slot != s || s == slotCustom && d.property != custom || d.read().is&invalid != 0 {
				continue
			}
			c := claim{d, from, own, applies}
			if from != nil {
				c.rank = from.rank(d.important)
			}
			if d.important {
				c.rank |= importantRank
			}
			list = append(list, c)
		}
	}
	if !e.gathered {
		e.gathered = true
		r.gather(e, false)
	}
	add(e.implied, nil, yes, attributeRank)
	for i := range e.candidates {
		if c := &e.candidates[i]; c.slots.has(s) && r.judge(c, e) != no {
			add(c.read(), c.rule, c.matches, 0)
		}
	}
	add(e.inline, nil, yes, inlineRank)
	return list
}

func (r *reader) judge(c *candidate, e *element) verdict {
	if !c.judged {
		if c.compiled == nil {
			c.compiled = compile(c.text, c.list.outer)
		}
		c.judged, c.matches = true, min(c.applies, r.matcher.matches(c.compiled, e.node))
		if c.matches == yes && (!c.compiled.understood || !c.list.isUnderstood()) {
			c.matches = maybe
		}
	}
	return c.matches
}

// best returns the highest claim that surely applies, which has no declaration if there is none.
func best(claims []claim) (winner claim) {
	for _, c := range claims {
		if c.applies == yes && c.rank >= winner.rank {
			winner = c
		}
	}
	return winner
}

// value runs the cascade for one slot.
func (r *reader) value(e *element, s slot) outcome {
	var room [8]claim
	claims := r.claims(room[:0], e, s, "")
	winner := best(claims)
	o := outcome{meaning: meaning{is: inherits}, settled: true, winner: winner.declaration, rule: winner.rule}
	if winner.declaration != nil {
		o.meaning = r.meaningOf(winner.declaration, e)
	} else if s == slotDisplay {
		o.is |= defaultDisplay(e)
	}
	o.sure, o.possible = o.is, o.is
	for _, c := range claims {
		if c.applies == maybe && c.rank >= winner.rank {
			other := r.meaningOf(c.declaration, e)
			o.sure, o.possible, o.settled = o.sure&other.is, o.possible|other.is, o.settled && other == o.meaning
		}
	}
	if o.possible&unknown != 0 {
		o.sure, o.settled = 0, false
	}
	return o
}

func defaultDisplay(e *element) fact {
	switch e.node.DataAtom {
	case atom.Table, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr, atom.Td, atom.Th:
		return tablePart
	case atom.Button, atom.Img, atom.Input, atom.Math:
		return 0
	}
	if dom.IsBlock(e.node) {
		return ownLine
	}
	return unsized
}

func (r *reader) meaningOf(d *declaration, e *element) meaning {
	m := d.read()
	if m.is&variable != 0 {
		if value, ok := r.substitute(d.value, e, 0); ok {
			if m = d.interpret(value); m.is&invalid != 0 {
				m.is = unknown
			}
		}
	}
	return m
}

// maxValueBytes bounds what variables may expand to. Each can double the one before.
const maxValueBytes = 512

// substitute replaces each var() in value. It is not ok if a variable is in doubt.
func (r *reader) substitute(value string, e *element, depth int) (string, bool) {
	for done := ""; ; {
		if r.matcher.shared < 0 || depth > maxNesting || len(done)+len(value) > maxValueBytes {
			return "", false
		}
		r.matcher.shared -= ownSteps + len(value)
		start := strings.Index(value, "var(")
		if start < 0 {
			return done + value, true
		}
		end := groupEnd(value, start+len("var"))
		custom, fallback, _ := strings.Cut(value[start+len("var("):end], ",")
		text, owner, ok := r.custom(e, strings.TrimSpace(custom))
		if owner == nil {
			text, owner, ok = fallback, e, ok && fallback != "" && !r.partial
		}
		if ok {
			text, ok = r.substitute(text, owner, depth+1)
		}
		if !ok {
			return "", false
		}
		done, value = done+value[:start]+" "+text+" ", value[min(end+1, len(value)):]
	}
}

// custom returns the value of a custom property, and the element that sets it, or nil if none does.
func (r *reader) custom(e *element, property string) (value string, owner *element, ok bool) {
	for ; e.parent != nil; e = e.parent {
		if r.matcher.shared -= 1 + len(e.candidates); r.matcher.shared < 0 || e.isSlotted {
			return "", nil, false
		}
		var room [4]claim
		claims := r.claims(room[:0], e, slotCustom, property)
		winner := best(claims)
		for _, c := range claims {
			if c.applies == maybe && c.rank >= winner.rank {
				return "", nil, false
			}
		}
		if winner.declaration != nil {
			return winner.value, e, winner.value != "initial" && winner.value != "inherit"
		}
	}
	return "", nil, true
}
