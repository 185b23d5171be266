package style

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
)

// reader works out the looks of one page.
type reader struct {
	matcher
	looks map[*html.Node]Look

	// Every element looks at the rules with a sign. It gathers the many others only when a cascade is run.
	signed, unsigned catalogue
	names            []name // of the elements yet to be visited
	trees            map[*html.Node]tree
	attribute        tokenizer // for one style attribute after another

	partial   bool // the page has styles that we lack
	mayBeDark bool
}

// tree is the document or one of its shadow trees. Each has only its own rules.
type tree int32

const (
	documentTree tree = 0
	unstyledTree tree = -1
)

func read(page *parse.Page) *reader {
	r := &reader{looks: map[*html.Node]Look{}, partial: page.LinksStylesheet}
	r.steps = pageSteps
	r.mayBeDark = slices.ContainsFunc(page.Meta, func(m parse.Meta) bool {
		return m.Name == "color-scheme" && strings.Contains(m.Content, "dark")
	})
	if len(page.Styles) > 0 {
		r.names = listNames(page.Root)
		r.fileRules(page.Styles)
	}
	r.children(&element{node: page.Root})
	return r
}

// fileRules reads the sheets into the catalogues.
func (r *reader) fileRules(styles []parse.Style) {
	sheets := newSheetReader(&r.budget, r.names)
	sheets.readAll(styles)
	r.trees = sheets.trees
	r.partial = r.partial || sheets.imports
	for _, rule := range sheets.rules {
		if rule.signs&r.signsThatCount() != 0 {
			r.signed.add(rule)
		} else {
			r.unsigned.add(rule)
		}
	}
}

// signsThatCount leaves out ordinary colours where a sheet that we lack may give the background.
func (r *reader) signsThatCount() sign {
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
	tree          tree
	lineage       lineage // the names of it and its ancestors

	implied, inline []declaration // by attributes such as hidden, and by the style attribute
	candidates      []candidate
	signs           sign
	properties      propertySet // that any of those might set
	gathered        bool        // candidates has the rules without signs too

	inBody    bool
	isHost    bool // of a shadow tree
	isSlotted bool // it is a shadow root or lies beside one, so it inherits from elements that are not its ancestors
	inherited
	size, ink, paper lazyOutcome
}

// reuseFor makes e stand for n, the next child of its parent. It keeps the memory of its lists.
func (e *element) reuseFor(n *html.Node) {
	parent := e.parent
	e.node = n
	e.tree = parent.tree
	e.implied = e.implied[:0]
	e.inline = e.inline[:0]
	e.candidates = e.candidates[:0]
	e.signs = 0
	e.properties = 0
	e.gathered = false
	e.inBody = parent.inBody || parent.node.DataAtom == atom.Body
	e.isHost = false
	e.isSlotted = parent.isHost
	e.inherited = parent.inherited
	e.size.known, e.ink.known, e.paper.known = false, false, false
}

// enter sets up the next child of parent.
func (r *reader) enter(n *html.Node, parent *element) *element {
	if parent.child == nil {
		parent.child = &element{parent: parent}
	}
	e := parent.child
	e.reuseFor(n)
	if r.names != nil {
		r.takeNames(e)
	}
	if isShadowRoot(n) {
		r.enterShadowTree(e)
		return e
	}
	r.gather(e, &r.signed)
	e.signs &= r.signsThatCount()
	r.readAttributes(e)
	return e
}

// takeNames gives e the next element's names from the list.
func (r *reader) takeNames(e *element) {
	end := slices.Index(r.names, 0)
	e.names = r.names[:end]
	r.names = r.names[end+1:]
	if e.node.FirstChild == nil {
		return
	}
	e.lineage = e.parent.lineage
	for _, h := range e.names {
		e.lineage.add(h)
	}
}

func (r *reader) enterShadowTree(root *element) {
	root.parent.isHost = true
	root.isSlotted = true
	root.gathered = true // no rule is for the root itself
	root.tree = unstyledTree
	if own, isStyled := r.trees[root.node]; isStyled {
		root.tree = own
	}
}

// readAttributes reads the style attribute of e, and those that imply a style.
func (r *reader) readAttributes(e *element) {
	n := e.node
	for i := range n.Attr {
		switch a := &n.Attr[i]; {
		case a.Key == "style":
			r.attribute.reset(a.Val)
			e.inline = readDeclarations(e.inline, &r.attribute)
		case a.Key == "hidden":
			e.imply(propDisplay, "the hidden attribute", meaning{is: on})
		case a.Key == "popover":
			e.imply(propDisplay, "a closed popover", meaning{is: on})
		case a.Key == "color" && n.DataAtom == atom.Font, a.Key == "text" && n.DataAtom == atom.Body:
			e.imply(propColour, "the "+a.Key+" attribute", readColour(strings.ToLower(a.Val)))
		case a.Key == "bgcolor":
			e.imply(propBackgroundColour, "the bgcolor attribute", readColour(strings.ToLower(a.Val)))
		case a.Key == "background":
			e.imply(propBackgroundImage, "the background attribute", meaning{is: on})
		}
	}
	if n.DataAtom == atom.Dialog && !dom.Has(n, "open") {
		e.imply(propDisplay, "a closed dialog", meaning{is: on})
	}
	e.include(summarise(e.implied))
	e.include(summarise(e.inline))
}

func (e *element) imply(p property, cause string, m meaning) {
	e.implied = append(e.implied, declaration{name: cause, property: p, meaning: m})
}

// include notes what some declarations might do to e.
func (e *element) include(properties propertySet, signs sign) {
	e.properties |= properties
	e.signs |= signs
}

// children visits the children of e, and reports whether any shows through an invisible e.
func (r *reader) children(e *element) (showsThrough bool) {
	var invisible []*html.Node
	for n := e.node.FirstChild; n != nil && !r.isSpent(); n = n.NextSibling {
		if n.Type != html.ElementNode {
			continue
		}
		visible := r.visit(r.enter(n, e))
		if visible {
			showsThrough = true
		} else if e.invisible != nil {
			invisible = append(invisible, n)
		}
	}
	if !showsThrough {
		return false
	}
	// e stays for the sake of what shows, so its other children are hidden one by one.
	for _, n := range invisible {
		if look := r.looks[n]; look.Hiding == Shown {
			r.looks[n] = Look{Hiding: Faded, Traits: look.Traits, Cause: e.invisible}
		}
	}
	return true
}

// visit records the looks of e and what is in it. It reports whether any of that escapes visibility:hidden.
func (r *reader) visit(e *element) (visible bool) {
	look := r.ownLook(e)
	showsThrough := r.children(e) && look.Hiding != SwitchedOff
	if escapes := e.confined.escapes; look.Hiding != Shown && escapes != nil && len(*escapes) > 0 {
		look = r.hideAround(e.node, look, *escapes)
	}
	if showsThrough && e.invisible != nil && e.invisible != e.parent.invisible {
		e.invisible.Veiled = e.node
	}
	switch {
	case e.invisible == nil || look.Hiding == SwitchedOff:
	case showsThrough && look.Hiding == Shown:
		look.Traits |= Illegible
		look.Cause = e.invisible
	case !showsThrough && e.parent.invisible == nil: // only the outermost, so that it can be brought back whole
		look.Hiding = Faded
		look.Cause = e.invisible
	}
	if look != (Look{}) {
		r.looks[e.node] = look
	}
	return showsThrough || e.invisible == nil
}

// ownLook returns the look of e but for visibility:hidden, which depends on what is in it.
func (r *reader) ownLook(e *element) (look Look) {
	mayBeHidden := e.signs&(hidesBox|signInvisible) != 0
	mayMatter := e.node.FirstChild != nil || mayBeHidden
	if !e.inBody || !mayMatter {
		return look
	}
	var by sign
	if e.signs&hidesBox != 0 {
		look.Hiding, look.Cause, by = r.boxHiding(e)
	}
	if look.Hiding == Shown {
		r.watchForEscape(e)
	} else {
		e.confine(by)
	}
	r.noteHold(e)
	r.inherit(e)
	look.Traits = r.layout(e)
	if cause := r.illegibility(e); cause != nil && look.Hiding == Shown {
		look.Traits |= Illegible
		look.Cause = cause
	}
	return look
}
