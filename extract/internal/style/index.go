package style

import "golang.org/x/net/html"

// index files rules under the name that their subject needs.
type index struct {
	rules   []*rule
	unread  map[shelfKey]*rule
	late    map[shelfKey]int // how many rules came after maxRules
	shelves map[shelfKey]*shelf
	filled  [2]nameSet // the names that have a shelf of each kind
}

// shelfKey parts the rules that carry a sign, which every element looks at, from the many others.
type shelfKey struct {
	subject, tree name
	signed        bool
}

type shelf struct {
	first    *rule
	count    int
	lastSeen *html.Node
	standIn  *rule // for all of them, once there are no steps left to go through them
}

const (
	// maxRules bounds memory. It counts only the rules that might matter, of which real pages have a few thousand.
	maxRules = 20_000
	// shortShelf is how many rules of one name are still gone through when the page's steps are spent.
	shortShelf = 8
	// anyElement is the subject of rules such as "*" and ":not(p)".
	anyElement name = 0
)

func (x *index) add(b *block, declarations []declaration) {
	for _, live := range b.list.live {
		if len(x.rules) < maxRules || len(x.rules) < 2*maxRules && x.isFirstOfMany(live.subject, b) {
			x.rules = append(x.rules, &rule{text: live.text, block: b, subject: live.subject, ancestors: live.ancestors, byName: live.rarity > byTag})
		} else {
			x.unreadRule(live.subject, b.tree).standFor(declarations)
		}
	}
}

// isFirstOfMany lets each name have a few more rules past maxRules, so that padding spoils only its own names.
func (x *index) isFirstOfMany(subject name, b *block) bool {
	key := shelfKey{subject, b.tree, b.signs&^signColour != 0}
	if x.late == nil {
		x.late = map[shelfKey]int{}
	}
	x.late[key]++
	return x.late[key] <= shortShelf
}

// addUnread stands in for CSS that was passed over, which might say anything about what it is nested in or any other element.
func (x *index) addUnread(in context) {
	x.unreadRule(anyElement, in.tree).standFor([]declaration{{slot: slotAll}})
}

func (x *index) unreadRule(subject, tree name) *rule {
	key := shelfKey{subject: subject, tree: tree}
	if x.unread[key] == nil {
		if x.unread == nil {
			x.unread = map[shelfKey]*rule{}
		}
		x.unread[key] = newStandIn(subject, tree)
	}
	return x.unread[key]
}

// newStandIn makes a rule that might match, and might outrank all others of its importance.
func newStandIn(subject, tree name) *rule {
	return &rule{subject: subject, compiled: unknownSelector(), byName: true,
		block: &block{signs: signColour, declarations: []declaration{}, context: context{tree: tree, applies: maybe}}}
}

// standFor makes r doubt each property that one of the declarations might set to something that shows text.
func (r *rule) standFor(declarations []declaration) {
	for i := range declarations {
		d := &declarations[i]
		if d.sign()&(signUndisplayed|signInvisible) != 0 && d.read().is&on != 0 {
			continue
		}
		if r.slots&(1<<d.slot) != 0 {
			for j := range r.declarations {
				if own := &r.declarations[j]; own.slot == d.slot {
					own.important = own.important || d.important
				}
			}
			continue
		}
		r.slots.add(d.slot)
		r.declarations = append(r.declarations, declaration{slot: d.slot, important: d.important, known: true, meaning: meaning{is: unknown}})
	}
}

// shelve files the rules, once it is known which signs count on this page.
func (x *index) shelve(signs sign) {
	x.shelves = make(map[shelfKey]*shelf, len(x.rules)/2)
	file := func(r *rule) {
		key := shelfKey{r.subject, r.tree, r.signs&signs != 0}
		s := x.shelves[key]
		if s == nil {
			s = &shelf{}
			x.shelves[key] = s
			x.names(key.signed).add(r.subject)
		}
		r.next, s.first = s.first, r
		s.count++
	}
	for _, r := range x.rules {
		file(r)
	}
	for _, r := range x.unread { // at most one to a shelf, so their order is of no account
		file(r)
	}
}

func (x *index) names(signed bool) *nameSet {
	if signed {
		return &x.filled[1]
	}
	return &x.filled[0]
}

// gather adds the rules of one kind that might match e to its candidates.
func (r *reader) gather(e *element, signed bool) {
	if r.index.shelves == nil {
		return
	}
	filled := r.index.names(signed)
	if filled.has(anyElement) {
		r.gatherShelf(e, shelfKey{anyElement, e.tree, signed})
	}
	for _, h := range e.names {
		if filled.has(h) {
			r.gatherShelf(e, shelfKey{h, e.tree, signed})
		}
	}
}

func (r *reader) gatherShelf(e *element, key shelfKey) {
	s := r.index.shelves[key]
	if s == nil || s.lastSeen == e.node { // a class may be written twice
		return
	}
	s.lastSeen = e.node
	if !r.matcher.spend(s.count) && s.count > shortShelf {
		e.consider(s.summary())
		return
	}
	ancestors := &e.parent.lineage
	for rule := s.first; rule != nil; rule = rule.next {
		a := &rule.ancestors
		if a[0] == 0 || ancestors.has(a[0]) && (a[1] == 0 || ancestors.has(a[1]) && (a[2] == 0 || ancestors.has(a[2]))) {
			e.consider(rule)
		}
	}
}

func (e *element) consider(r *rule) {
	e.candidates = append(e.candidates, candidate{rule: r})
	e.signs, e.slots = e.signs|r.signs, e.slots|r.slots
}

func (s *shelf) summary() *rule {
	if s.standIn == nil {
		s.standIn = newStandIn(s.first.subject, s.first.tree)
		for r := s.first; r != nil; r = r.next {
			s.standIn.standFor(r.read())
		}
	}
	return s.standIn
}
