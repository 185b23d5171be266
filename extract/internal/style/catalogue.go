package style

import "golang.org/x/net/html"

// rule is one selector of a style rule, with one run of its declarations.
type rule struct {
	liveSelector
	*block
	compiled *selector // nil until an element might match
	next     *rule     // on its shelf
}

// isByName reports whether the rule's subject has a class, an id or an attribute, and so was written for
// particular elements.
func (r *rule) isByName() bool { return r.rarity > byTag }

// catalogue files rules under the name that their subject needs.
type catalogue struct {
	shelves map[shelfKey]*shelf
	names   nameSet // those with a shelf, which are quicker to ask than the map
}

type shelfKey struct {
	subject name
	tree    tree
}

type shelf struct {
	first    *rule
	count    int
	lastSeen *html.Node
}

// anyElement is the subject of rules such as "*" and ":not(p)".
const anyElement name = 0

func (c *catalogue) add(r *rule) {
	if c.shelves == nil {
		c.shelves = map[shelfKey]*shelf{}
	}
	key := shelfKey{r.subject, r.tree}
	s := c.shelves[key]
	if s == nil {
		s = &shelf{}
		c.shelves[key] = s
		c.names.add(r.subject)
	}
	r.next = s.first
	s.first = r
	s.count++
}

// gather adds the rules of a catalogue that might match e to its candidates.
func (r *reader) gather(e *element, from *catalogue) {
	if from.names.has(anyElement) {
		r.gatherShelf(e, from.shelves[shelfKey{anyElement, e.tree}])
	}
	for _, h := range e.names {
		if from.names.has(h) {
			r.gatherShelf(e, from.shelves[shelfKey{h, e.tree}])
		}
	}
}

func (r *reader) gatherShelf(e *element, s *shelf) {
	if s == nil || s.lastSeen == e.node { // a class may be written twice
		return
	}
	s.lastSeen = e.node
	r.spend(s.count)
	for rule := s.first; rule != nil && !r.isSpent(); rule = rule.next {
		if e.parent.lineage.hasAll(&rule.ancestors) {
			r.spend(2) // for the memory, which each level of the tree keeps
			e.candidates = append(e.candidates, candidate{rule: rule})
			e.include(rule.properties, rule.signs)
		}
	}
}
