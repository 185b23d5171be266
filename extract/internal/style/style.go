// Package style works out what a browser would show of a page, from the page's own CSS.
//
// It runs a true cascade, but only for the properties that can hide text or change its meaning, and only on
// demand. Whatever it cannot judge counts as "maybe", and text is hidden only if it is hidden either way.
package style

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
)

// Hiding says how an element is kept from a reader.
type Hiding uint8

// The ways to hide.
const (
	Shown       Hiding = iota
	SwitchedOff        // display:none and the like, which a script or a click may undo
	Faded              // it keeps its place in the layout, as a page that waits for its script does
	Unreadable         // off the screen, or clipped to nothing
)

// Trait is a set of facts about how an element is laid out.
type Trait uint16

// The traits.
const (
	Illegible    Trait = 1 << iota // its own text cannot be read, though that of its descendants may
	Displayed                      // the page gives it a display, which overrules what its class suggests
	OwnLine                        // an inline element that is laid out as a block
	GapBefore                      // there is room between it and what it touches in the markup
	GapAfter                       // the same on its other side
	Struck                         // by a line through it
	KeepsLines                     // line ends in its text are shown
	Monospace                      // known only with KeepsLines
	Raised                         // as an exponent
	Lowered                        // as an index
	Lettered                       // a list or an item that is counted in letters
	Roman                          // or in Roman numerals
	Capitals                       // known only with one of those two
	Unselectable                   // known only to Inline
)

// Look is what an element's style does to its text. The zero Look is that of most elements.
type Look struct {
	Hiding Hiding
	Traits Trait
	Cause  *Cause // of Hiding or Illegible
}

// Is reports whether the look has any of the traits.
func (l Look) Is(t Trait) bool { return l.Traits&t != 0 }

// Cause is the declaration that hides something.
type Cause struct{ selector, property, value string }

func (c *Cause) String() string {
	if c.value == "" {
		return c.property
	}
	if c.selector == "" {
		return `style="` + c.property + ":" + dom.Squeeze(c.value) + `"`
	}
	return dom.Squeeze(c.selector) + " {" + c.property + ":" + dom.Squeeze(c.value) + "}"
}

func (o outcome) cause() *Cause {
	if o.winner == nil {
		return &Cause{property: "the default colours"}
	}
	c := &Cause{property: o.winner.property, value: o.winner.value}
	if o.rule != nil {
		c.selector = o.rule.text
	}
	return c
}

// Inline returns what the style attribute of n alone says of OwnLine and Unselectable.
func Inline(n *html.Node) (look Look) {
	for _, d := range readDeclarations(nil, dom.Attr(n, "style")) {
		if d.slot == slotUserSelect && d.read().is&on != 0 {
			look.Traits |= Unselectable
		} else if d.slot == slotDisplay && d.read().is&ownLine != 0 {
			look.Traits |= OwnLine
		}
	}
	return look
}

// Read returns the looks of a page's elements. It must see the tree as it was parsed, and does not change it.
// Styles that hide the whole body wait for a script, and are ignored.
func Read(page *parse.Page) map[*html.Node]Look {
	return read(page).looks
}

func read(page *parse.Page) *reader {
	r := &reader{looks: map[*html.Node]Look{}, matcher: matcher{shared: sharedSteps}, partial: page.LinksStylesheet}
	if len(page.Styles) > 0 {
		r.readSheets(page)
	}
	r.mayBeDark = slices.ContainsFunc(page.Meta, func(m parse.Meta) bool {
		return m.Name == "color-scheme" && strings.Contains(m.Content, "dark")
	})
	r.children(&element{node: page.Root})
	return r
}

type reader struct {
	looks     map[*html.Node]Look
	index     index
	matcher   matcher
	names     []name // of the elements yet to be visited
	trees     map[*html.Node]name
	partial   bool // the page has styles that we lack
	mayBeDark bool
}

func (r *reader) readSheets(page *parse.Page) {
	sheets := sheetReader{index: &r.index, media: map[string]verdict{}}
	r.names = listNames(page.Root)
	for _, h := range r.names {
		sheets.names.add(h)
	}
	layers := []*layer{{}} // the outermost of each tree
	r.trees = map[*html.Node]name{nil: 0}
	for _, sheet := range page.Styles {
		shadow, applies := placeOf(sheet.Element)
		tree, known := r.trees[shadow]
		if !known {
			tree, layers = name(len(layers)), append(layers, &layer{})
			r.trees[shadow] = tree
		}
		if applies = min(applies, sheets.mediaHolds(sheet.Media)); applies != no {
			sheets.read(sheet.CSS, 0, context{layer: layers[tree], tree: tree, applies: applies})
		}
	}
	for _, outermost := range layers {
		outermost.number(1)
	}
	r.partial = r.partial || sheets.imports
	r.index.shelve(r.signs())
}

// placeOf returns the shadow root that a style element lies in, if any. What noscript holds may show
// text that would otherwise wait for a script, but it hides nothing from those who run scripts.
func placeOf(style *html.Node) (shadow *html.Node, applies verdict) {
	applies = yes
	for n := style; n != nil; n = n.Parent {
		if n.DataAtom == atom.Noscript {
			applies = maybe
		} else if isShadowRoot(n) {
			return n, applies
		}
	}
	return nil, applies
}

// signs returns those that count on this page.
func (r *reader) signs() sign {
	if r.partial {
		return ^signColour
	}
	return ^sign(0)
}

// element is an element on the path from the root to the one in hand.
type element struct {
	node          *html.Node
	parent, child *element // child is used again for each of the children
	names         []name
	tree          name
	lineage       lineage // the names of it and its ancestors

	implied, inline []declaration // by attributes such as hidden, and by the style attribute
	candidates      []candidate
	signs           sign
	slots           slotSet // that any of those might set
	gathered        bool    // candidates has the rules without signs too

	inBody    bool
	isSlotted bool // it is a shadow root or lies beside one, so it inherits from elements that are not its ancestors
	inherited
	memo
	size, ink, paper outcome // none is known unless it is settled
}

// noTree is for a shadow tree without styles.
const noTree = ^name(0)

// enter sets up the next child of parent.
func (r *reader) enter(n *html.Node, parent *element) *element {
	if parent.child == nil {
		parent.child = &element{parent: parent}
	}
	e := parent.child
	e.node, e.tree, e.inherited, e.memo = n, parent.tree, parent.inherited, memo{}
	e.implied, e.inline, e.candidates, e.signs, e.slots, e.gathered = e.implied[:0], e.inline[:0], e.candidates[:0], 0, 0, false
	e.inBody = parent.inBody || parent.node.DataAtom == atom.Body
	e.isSlotted = parent.isHost
	if r.names != nil {
		end := slices.Index(r.names, 0)
		e.names, r.names = r.names[:end], r.names[end+1:]
		if n.FirstChild != nil {
			e.lineage = parent.lineage
			for _, h := range e.names {
				e.lineage.add(h)
			}
		}
	}
	if isShadowRoot(n) {
		parent.isHost, e.isSlotted, e.gathered = true, true, true
		if e.tree = r.trees[n]; e.tree == 0 {
			e.tree = noTree
		}
		return e
	}
	r.gather(e, true)
	e.signs &= r.signs()
	e.readAttributes()
	return e
}

func (e *element) readAttributes() {
	imply := func(s slot, cause string, m meaning) {
		e.implied = append(e.implied, declaration{property: cause, slot: s, known: true, meaning: m})
	}
	n := e.node
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "style":
			e.inline = arrange(readDeclarations(e.inline, a.Val))
		case "hidden":
			imply(slotDisplay, "the hidden attribute", meaning{is: on})
		case "popover":
			imply(slotDisplay, "a closed popover", meaning{is: on})
		case "color", "text":
			if n.DataAtom == atom.Font && a.Key == "color" || n.DataAtom == atom.Body && a.Key == "text" {
				imply(slotColour, "the "+a.Key+" attribute", readColour(strings.ToLower(a.Val)))
			}
		case "bgcolor":
			imply(slotBackgroundColour, "the bgcolor attribute", readColour(strings.ToLower(a.Val)))
		case "background":
			imply(slotBackgroundImage, "the background attribute", meaning{is: on})
		}
	}
	if n.DataAtom == atom.Dialog && !dom.Has(n, "open") {
		imply(slotDisplay, "a closed dialog", meaning{is: on})
	}
	for _, own := range [...][]declaration{e.implied, e.inline} {
		if len(own) > 0 {
			slots, signs := summarise(own)
			e.slots, e.signs = e.slots|slots, e.signs|signs
		}
	}
}

// children visits the children of e, and reports whether any shows through an invisible e.
func (r *reader) children(e *element) (showsThrough bool) {
	var invisible []*html.Node
	for n := e.node.FirstChild; n != nil; n = n.NextSibling {
		if n.Type != html.ElementNode {
			continue
		}
		if r.visit(r.enter(n, e)) {
			showsThrough = true
		} else if e.invisible != nil {
			invisible = append(invisible, n)
		}
	}
	if showsThrough {
		for _, n := range invisible {
			if look := r.looks[n]; look.Hiding == Shown {
				r.looks[n] = Look{Hiding: Faded, Traits: look.Traits, Cause: e.invisible}
			}
		}
	}
	return showsThrough
}

// visit records the looks of e and what is in it. It reports whether any of that escapes visibility:hidden.
func (r *reader) visit(e *element) (visible bool) {
	var look Look
	if e.inBody && (e.node.FirstChild != nil || e.signs&(hidesBox|signInvisible) != 0) {
		if e.signs&hidesBox != 0 {
			look.Hiding, look.Cause = r.boxHiding(e)
		}
		r.inherit(e)
		look.Traits = r.layout(e)
		if cause := r.illegibility(e); cause != nil && look.Hiding == Shown {
			look.Traits, look.Cause = look.Traits|Illegible, cause
		}
	}
	visible = r.children(e) && look.Hiding != SwitchedOff || e.invisible == nil
	switch {
	case e.invisible == nil || look.Hiding == SwitchedOff:
	case visible && look.Hiding == Shown:
		look.Traits, look.Cause = look.Traits|Illegible, e.invisible
	case !visible && e.parent.invisible == nil: // only the outermost, so that it can be brought back whole
		look.Hiding, look.Cause = Faded, e.invisible
	}
	if look != (Look{}) {
		r.looks[e.node] = look
	}
	return visible
}
