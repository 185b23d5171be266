package commonmark

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// tree is the elements that have been made, and those that are still open.
type tree struct {
	meter    *meter
	stack    []opened
	elements int
	// How many fences and headings have been made. They decide how the elements around them are shown.
	fences, headings int
	// In a paragraph, phrases need a p around them. It is made on demand, since a tag may end it.
	isInParagraph bool
}

// opened is an element that is open.
type opened struct {
	node     *html.Node
	name     string // of the tag that opened it, and that can close it
	isOwn    bool   // it is markdown's own, which no tag can close
	isClosed bool   // its end tag came inside one of markdown's own elements, and it ends with that
	holdsRun bool   // it is the p of a paragraph, or inside one
	isAside  bool   // a reader must see where it ends

	tabs []string // the names that it has for the tabs to come

	fences, headings int // those of the tree when it was opened
}

func (t *tree) top() *opened { return &t.stack[len(t.stack)-1] }

// add puts n at the end of the open element. What has no place in a table goes before it, as in a browser.
func (t *tree) add(n *html.Node) {
	t.elements += 1 + len(n.Attr)
	t.meter.require(t.elements <= maxElements)
	parent := t.top().node
	if !holdsOnlyCells(parent) || isPartOfTable(n) {
		parent.AppendChild(n)
		return
	}
	for parent.DataAtom != atom.Table {
		parent = parent.Parent
	}
	parent.Parent.InsertBefore(n, parent)
}

// addPhrase is add for what is not a block.
func (t *tree) addPhrase(n *html.Node) {
	t.startRun()
	t.add(n)
}

func (t *tree) addText(text string) {
	isBetweenBlocks := holdsOnlyCells(t.top().node) || t.isInParagraph && !t.top().holdsRun
	if text == "" || isBetweenBlocks && isBlank(text) {
		return
	}
	t.addPhrase(dom.NewText(text))
}

// startRun opens the p of a paragraph, unless it is open.
func (t *tree) startRun() {
	if t.isInParagraph && !t.top().holdsRun {
		t.push(opened{node: dom.New(atom.P), holdsRun: true})
	}
}

// endRun closes the p of a paragraph, and all that tags have opened in it.
func (t *tree) endRun() {
	for t.top().holdsRun && !t.top().isOwn {
		t.pop()
	}
	t.popClosed()
}

func (t *tree) push(o opened) {
	t.meter.require(len(t.stack) < maxDepth)
	t.add(o.node)
	o.holdsRun = o.holdsRun || t.top().holdsRun
	o.fences = t.fences
	o.headings = t.headings
	t.stack = append(t.stack, o)
}

// within makes one of markdown's own elements, and calls fill while it is open.
func (t *tree) within(n *html.Node, fill func()) {
	depth := len(t.stack)
	t.push(opened{node: n, isOwn: true})
	fill()
	t.popTo(depth)
	t.popClosed()
}

func (t *tree) popTo(depth int) {
	for len(t.stack) > depth {
		t.pop()
	}
}

// popClosed ends the elements whose end tags have come, as far as markdown's own allow.
func (t *tree) popClosed() {
	for i := len(t.stack) - 1; !t.stack[i].isOwn; i-- {
		if t.stack[i].isClosed {
			t.popTo(i)
		}
	}
}

func (t *tree) pop() {
	o := *t.top()
	t.stack = t.stack[:len(t.stack)-1]
	holdsFence := t.fences > o.fences
	switch {
	case o.node.DataAtom == atom.Table && holdsFence:
		unwrapTable(o.node)
	case !o.isAside || !o.isClosed:
	case holdsFence || t.headings > o.headings: // which a quote would put a mark before
		o.node.AppendChild(dom.New(atom.Hr))
	default:
		dom.Rename(o.node, atom.Blockquote)
	}
}

// find returns the index of the innermost open element that has one of the names, or 0. It looks no further out
// than an element that has the name of a bound.
func (t *tree) find(names []string, bounds ...string) int {
	const bytesPerStep = 4
	t.meter.spend(0, bytesPerStep*len(t.stack))
	for i := len(t.stack) - 1; i > 0; i-- {
		switch o := &t.stack[i]; {
		case o.isClosed:
		case slices.Contains(names, o.name):
			return i
		case slices.Contains(bounds, o.name):
			return 0
		}
	}
	return 0
}

// end closes what find finds, and reports whether there was any.
func (t *tree) end(names []string, bounds ...string) bool {
	i := t.find(names, bounds...)
	if i > 0 {
		t.stack[i].isClosed = true
		t.popClosed()
	}
	return i > 0
}

// holdsOnlyCells reports whether n is a table, or a part of one outside its cells.
func holdsOnlyCells(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Table, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr:
		return true
	}
	return false
}

func isPartOfTable(n *html.Node) bool {
	return n.DataAtom != atom.Table && (holdsOnlyCells(n) || dom.IsCell(n) || n.DataAtom == atom.Caption)
}

// unwrapTable makes blocks of the cells of a table, since a cell of markdown cannot hold a fence.
func unwrapTable(n *html.Node) {
	if holdsOnlyCells(n) {
		for c := range n.ChildNodes() {
			unwrapTable(c)
		}
	}
	dom.Rename(n, atom.Section)
}
