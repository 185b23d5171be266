package style

import (
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// candidate is a rule that might match an element. It is matched only if one of its properties is asked for.
type candidate struct {
	*rule
	judged  bool
	matches verdict
}

// outcome is what the cascade makes of one property of one element: the value of the best declaration that
// surely applies, and what the doubtful ones above it might change.
type outcome struct {
	meaning
	sure, possible flag
	settled        bool // nothing doubtful says otherwise
	winner         *declaration
	rule           *rule // nil for the element's own attributes
}

func (o outcome) surely(f flag) bool   { return o.sure&f != 0 }
func (o outcome) possibly(f flag) bool { return o.possible&(f|unknown) != 0 }

// isUnset reports whether nothing at all might set the property.
func (o outcome) isUnset() bool { return o.settled && o.has(inherits) }

// isForThisElement reports whether the winner was written for this element or its class, and not for a whole tag.
func (o outcome) isForThisElement() bool {
	return o.winner != nil && (o.rule == nil || o.rule.isByName())
}

func (o outcome) cause() *Cause {
	if o.winner == nil {
		return &Cause{name: "the default colours"}
	}
	c := &Cause{name: o.winner.name, value: o.winner.value}
	if o.rule != nil {
		c.selector = o.rule.text
		c.AwaitsScript = o.rule.compiled.awaitsScript()
	}
	return c
}

// rank orders declarations as the cascade does: by importance, the style attribute, layer, specificity and order.
type rank uint64

const (
	importantRank rank = 1 << 63
	inlineRank    rank = 1 << 62
	layerShift         = 49
	weightShift        = 19
	// attributeRank is for hidden, bgcolor and the like, which any rule overrules.
	attributeRank rank = 1
)

// rank is that of a declaration in the rule, but for importantRank. Importance reverses the order of layers.
func (r *rule) rank(important bool) rank {
	layer := r.layer.rank
	if important {
		layer = maxLayers - layer
	}
	return rank(layer)<<layerShift | rank(r.compiled.specificity)<<weightShift | rank(r.order)
}

// claim is a declaration that applies to an element, or might.
type claim struct {
	*declaration
	rule    *rule
	rank    rank
	applies verdict
}

// appendClaims adds those of the declarations that set p. source says where they come from.
func appendClaims(claims []claim, p property, declarations []declaration, source claim) []claim {
	for i := range declarations {
		d := &declarations[i]
		if d.property != p && d.property != propAll {
			continue
		}
		c := source
		c.declaration = d
		if c.rule != nil {
			c.rank = c.rule.rank(d.important)
		}
		if d.important {
			c.rank |= importantRank
		}
		claims = append(claims, c)
	}
	return claims
}

// claims appends all the claims on one property of e.
func (r *reader) claims(claims []claim, e *element, p property) []claim {
	r.spend(len(e.candidates) / 4)
	claims = appendClaims(claims, p, e.implied, claim{rank: attributeRank, applies: yes})
	for i := range e.candidates {
		c := &e.candidates[i]
		if c.properties.has(p) && r.judge(c, e) != no {
			r.spend(len(c.declarations) / 4)
			claims = appendClaims(claims, p, c.declarations, claim{rule: c.rule, applies: c.matches})
		}
	}
	return appendClaims(claims, p, e.inline, claim{rank: inlineRank, applies: yes})
}

// judge says whether a candidate applies to e.
func (r *reader) judge(c *candidate, e *element) verdict {
	if c.judged {
		return c.matches
	}
	if c.compiled == nil {
		c.compiled = r.compile(c.text, c.list.outer)
	}
	c.judged = true
	c.matches = min(c.applies, r.matches(c.compiled, e.node))
	if c.matches == yes {
		isAccepted := c.compiled.understood && r.isUnderstood(c.list)
		if !isAccepted {
			c.matches = maybe
		}
	}
	return c.matches
}

// gatherTheRest completes the candidates of e with the rules that have no sign.
func (r *reader) gatherTheRest(e *element) {
	if e.gathered {
		return
	}
	signs := e.signs
	r.gather(e, &r.unsigned)
	e.signs = signs // theirs don't count on this page
	e.gathered = true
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

// value runs the cascade for one property.
func (r *reader) value(e *element, p property) outcome {
	r.gatherTheRest(e)
	if r.isSpent() {
		return outcome{meaning: meaning{is: unknown}, possible: unknown}
	}
	var room [8]claim
	claims := room[:0]
	if e.properties.has(p) {
		claims = r.claims(claims, e, p)
	}
	winner := best(claims)
	o := outcome{meaning: meaning{is: inherits}, settled: true, winner: winner.declaration, rule: winner.rule}
	if winner.declaration != nil {
		o.meaning = winner.meaning
	} else if p == propDisplay {
		o.is |= defaultDisplay(e)
	}
	o.sure, o.possible = o.is, o.is
	for _, c := range claims {
		if c.applies == maybe && c.rank >= winner.rank {
			o.sure &= c.is
			o.possible |= c.is
			o.settled = o.settled && c.meaning == o.meaning
		}
	}
	if o.possible&unknown != 0 {
		o.sure = 0
		o.settled = false
	}
	return o
}

func defaultDisplay(e *element) flag {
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
