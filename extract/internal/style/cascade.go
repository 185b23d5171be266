package style

import (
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
		b.declarations = arrange(readDeclarations(nil, b.source))
	}
	return b.declarations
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

// claims appends the claims on a slot of e.
func (r *reader) claims(list []claim, e *element, s slot) []claim {
	var floor rank // of the best sure claim so far
	add := func(declarations []declaration, from *rule, applies verdict, own rank) {
		for i := range declarations {
			d := &declarations[i]
			if d.slot != s && d.slot != slotAll || d.read().is&invalid != 0 {
				continue
			}
			c := claim{d, from, own, applies}
			if from != nil {
				c.rank = from.rank(d.important)
			}
			if d.important {
				c.rank |= importantRank
			}
			if c.rank < floor {
				continue
			}
			if list = append(list, c); applies == yes {
				floor = c.rank
			}
		}
	}
	if len(e.implied) > 0 {
		add(e.implied, nil, yes, attributeRank)
	}
	for i := range e.candidates {
		if c := &e.candidates[i]; c.slots.has(s) && r.judge(c, e) != no {
			add(c.read(), c.rule, c.matches, 0)
		}
	}
	if len(e.inline) > 0 {
		add(e.inline, nil, yes, inlineRank)
	}
	return list
}

func (r *reader) judge(c *candidate, e *element) verdict {
	if !c.judged {
		if c.compiled == nil {
			c.compiled = r.matcher.compile(c.text, c.list.outer)
		}
		c.judged, c.matches = true, min(c.applies, r.matcher.matches(c.compiled, e.node))
		if c.matches == yes && (!c.compiled.understood || !r.matcher.isUnderstood(c.list)) {
			c.matches = maybe
		}
	}
	return c.matches
}

// mightSet reports whether anything might set a slot of e. It must come before claims.
func (r *reader) mightSet(e *element, s slot) bool {
	// Where all the page's styles are at hand, every rule with a colour has a sign.
	isColour := s == slotColour || s == slotFillColour || s == slotBackgroundColour
	if !e.gathered && (r.partial || !isColour) {
		signs := e.signs
		r.gather(e, false)
		e.gathered, e.signs = true, signs
	}
	return e.slots.has(s)
}

// best returns the highest claim that surely applies, which has no declaration if there is none.
func best(claims []claim) (winner claim) {
	for _, c := range claims {
		if c.applies == yes { // claims leaves out those below an earlier one
			winner = c
		}
	}
	return winner
}

// value runs the cascade for one slot.
func (r *reader) value(e *element, s slot) outcome {
	if !r.mightSet(e, s) && s != slotDisplay {
		return outcome{meaning: meaning{is: inherits}, sure: inherits, possible: inherits, settled: true}
	}
	// Once the steps are spent an element may still ask about itself, but not be asked by child after child.
	if e.asked++; !r.matcher.spend(len(e.candidates)/4) && e.asked > 2*int(slotCount) && len(e.candidates) > shortShelf {
		return outcome{meaning: meaning{is: unknown}, possible: unknown}
	}
	var room [4]claim
	claims := r.claims(room[:0], e, s)
	winner := best(claims)
	o := outcome{meaning: meaning{is: inherits}, settled: true, winner: winner.declaration, rule: winner.rule}
	if winner.declaration != nil {
		o.meaning = winner.read()
	} else if s == slotDisplay {
		o.is |= defaultDisplay(e)
	}
	o.sure, o.possible = o.is, o.is
	for _, c := range claims {
		if c.applies == maybe && c.rank >= winner.rank {
			other := c.read()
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
