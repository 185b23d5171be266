package parse

import (
	"slices"
	"strconv"
)

const (
	// maxNodes take 48 MiB on 64 bits, and hold a table of 20,000 rows and ten columns.
	// An attribute counts as half a node. An element counts twice if it has a place in the table of
	// tags, and once more if it is a block or a row, for which the later stages keep a record.
	maxNodes      = 450_000
	maxAttributes = 400_000
	maxTags       = 2 * maxNodes
	// maxSteps bounds the depth times the number of tags, which is what the parser spends, and any
	// later pass that searches inside each element.
	maxSteps = 12_000_000
	// minDepth is allowed however many tags there are. maxDepth is safely under the parser's limit.
	minDepth, maxDepth = 32, 400
)

// tamer rewrites a skeleton that is large, deep or badly nested into one that costs the parser
// linear time: every element is closed by its own end tag, in order, and none is ever copied.
// It nests as the parser does, except that formatting ends with the block that it began in.
type tamer struct {
	scanner
	tags      *tagTable
	bare      map[string]string // places for formatting elements without attributes, by name
	out       []byte
	standards bool
	open      []openElement
	depth     int // how many of the open elements the parser has open too
	maxDepth  int
	nodes     int
}

type openElement struct {
	name string
	kind kind
	// early is set once its end tag has been written ahead of time, to make room.
	early bool
	// late is set when its end tag came while a block inside it was open. It ends with that block.
	late bool
}

// tame returns the new skeleton, and whether all of the old one fitted the budget.
func tame(skeleton string, tags *tagTable, r risk) (tamed []byte, whole bool) {
	t := tamer{
		scanner:   scanner{src: skeleton},
		tags:      tags,
		bare:      map[string]string{},
		out:       make([]byte, 0, len(skeleton)+len(skeleton)/4),
		standards: r.standards,
		maxDepth:  min(max(maxSteps/max(1, r.tags), minDepth), maxDepth),
		nodes:     tags.attributes / 2,
	}
	for t.nodes < maxNodes {
		text, markup, kind := t.next()
		if text != "" {
			t.copyNode(text)
		}
		switch kind {
		case endOfInput:
			return t.out, true
		case startTag:
			t.start()
		case endTag:
			t.end(text != "")
		default:
			t.copyNode(markup)
		}
	}
	return t.out, false
}

// copyNode writes a text or a comment as it is.
func (t *tamer) copyNode(markup string) {
	t.out = append(t.out, markup...)
	t.nodes++
}

// start handles the start tag in hand.
func (t *tamer) start() {
	name := t.name
	kind := kindOf(name)
	place := ""
	if len(t.attrs) > 0 {
		place = t.attrs[0].key
	}
	switch {
	case name == "body":
		t.out = append(t.out, "<body>"...)
		return
	case kind&tablePart != 0:
		if !t.enterTable(name) {
			t.out = append(t.out, ' ')
			return
		}
	case name == "form" && t.find(0, name) >= 0:
		return
	case kind == formatting:
		place = t.renamed(place, name)
	}
	t.endImplied(name, kind)
	t.push(name, place)
}

// renamed returns a place in the table that gives a formatting element its name back.
func (t *tamer) renamed(place, name string) string {
	if place == "" {
		if t.bare[name] == "" {
			t.bare[name] = strconv.Itoa(t.tags.place(tagEntry{}))
		}
		place = t.bare[name]
	}
	t.tags.at(place).real = atomOf(name)
	return place
}

// endImplied closes what a start tag closes without being told to.
func (t *tamer) endImplied(name string, kind kind) {
	switch name {
	case "li":
		t.closeFrom(t.findItem(name))
	case "dd", "dt":
		t.closeFrom(t.findItem("dd", "dt"))
	case "a", "nobr":
		t.endInline(name)
	case "button", "select":
		t.closeFrom(t.find(barrier, name))
	case "option", "rt", "rp", "rb":
		t.closeTop("option", "rt", "rp", "rb")
	case "table": // directly inside another, it ends that one
		if i := t.find(barrier, name); i >= 0 {
			t.closeFrom(i)
		}
	}
	if kind&block != 0 && (name != "table" || t.standards) {
		t.closeFrom(t.find(barrier|special, "p"))
	}
	if isHeading(name) {
		t.closeTop(headings...)
	}
}

var headings = []string{"h1", "h2", "h3", "h4", "h5", "h6"}

func isHeading(name string) bool { return len(name) == 2 && slices.Contains(headings, name) }

// enterTable makes the top element the one that a part of a table belongs in, if there is a table.
func (t *tamer) enterTable(name string) bool {
	table := t.findTablePart("table")
	if table < 0 || t.open[table].early {
		return false
	}
	depth := table + 1
	// need goes one level down, into an element with one of the names, and opens the implied one if there is none.
	need := func(implied string, names ...string) {
		if depth == len(t.open) || !slices.Contains(names, t.open[depth].name) {
			t.closeFrom(depth)
			t.write(implied, "")
		}
		depth++
	}
	switch name {
	case "col":
		need("colgroup", "colgroup")
	case "tr", "td", "th":
		need("tbody", "tbody", "thead", "tfoot")
		if name != "tr" {
			need("tr", "tr")
		}
	}
	t.closeFrom(depth)
	return true
}

// end handles the end tag in hand.
func (t *tamer) end(afterText bool) {
	name := t.name
	kind := kindOf(name)
	switch {
	case name == "template":
		t.closeFrom(t.find(0, name))
	case name == "table" || kind&tablePart != 0:
		t.closeFrom(t.findTablePart(name))
	case name == "p":
		i := t.find(barrier|special, name)
		if i < 0 && afterText { // it still ends the line
			t.push(name, "")
			i = len(t.open) - 1
		}
		t.closeFrom(i)
	case name == "li":
		if i := t.find(barrier, name, "ul", "ol"); i >= 0 && t.open[i].name == name {
			t.closeFrom(i)
		}
	case isHeading(name):
		t.closeFrom(t.find(barrier, headings...))
	case name == "form":
		t.endInline(name)
	case kind&structural != 0:
		t.closeFrom(t.find(barrier, name))
	case kind == formatting:
		t.endInline(name)
	default:
		t.closeFrom(t.find(structural, name))
	}
}

// endInline ends an element without ending the blocks that are open inside it.
func (t *tamer) endInline(name string) {
	if i := t.find(structural, name); i >= 0 {
		t.closeFrom(i)
		return
	}
	if i := t.find(barrier, name); i >= 0 {
		t.open[i].late = true
	}
}

// find returns the innermost open element with one of the names, or -1. It looks past none of the kinds in stop.
func (t *tamer) find(stop kind, names ...string) int {
	for i, e := range slices.Backward(t.open) {
		if !e.late && slices.Contains(names, e.name) {
			return i
		}
		if e.kind&stop != 0 {
			break
		}
	}
	return -1
}

func (t *tamer) findTablePart(name string) int {
	if i := t.find(0, name, "table", "template"); i >= 0 && t.open[i].name == name {
		return i
	}
	return -1
}

// findItem returns the list item that a new one ends, or -1.
func (t *tamer) findItem(names ...string) int {
	for i, e := range slices.Backward(t.open) {
		if slices.Contains(names, e.name) {
			return i
		}
		isSeenThrough := e.name == "div" || e.name == "p" || e.name == "address"
		if e.kind&structural != 0 && !isSeenThrough {
			break
		}
	}
	return -1
}

func (t *tamer) push(name, place string) {
	if t.depth >= t.maxDepth && kindOf(name)&(void|tablePart) == 0 {
		t.makeRoom()
	}
	t.write(name, place)
}

// write opens an element, and counts it as maxNodes says.
func (t *tamer) write(name, place string) {
	e := openElement{name: name, kind: kindOf(name)}
	t.out = append(t.out, '<')
	t.out = append(t.out, e.writtenName()...)
	t.nodes++
	if place != "" {
		t.out = append(t.out, ' ')
		t.out = append(t.out, place...)
		t.nodes++
	}
	t.out = append(t.out, tagEnd(name)...)
	if e.kind&block != 0 || e.kind == tablePart {
		t.nodes++
	}
	if e.kind&void == 0 {
		t.open = append(t.open, e)
		t.depth++
	}
}

// writtenName hides a formatting element from the parser, which would copy it.
func (e openElement) writtenName() string {
	if e.kind == formatting {
		return "span"
	}
	return e.name
}

// makeRoom ends the inner half of the open elements early. The outer half, which may be what hides
// the text, stays open. The inner ones are remembered for as long as searching them is cheap, so
// that their own end tags do not close the outer ones.
func (t *tamer) makeRoom() {
	for i := len(t.open) - 1; t.depth > t.maxDepth/2; i-- {
		t.writeEnd(&t.open[i])
	}
	if remembered := 4 * t.maxDepth; len(t.open) > remembered {
		t.open = t.open[:remembered-t.maxDepth]
	}
}

func (t *tamer) writeEnd(e *openElement) {
	if !e.early {
		t.out = appendEndTag(t.out, e.writtenName())
		t.depth--
		e.early = true
	}
}

func (t *tamer) closeTop(names ...string) {
	if top := len(t.open) - 1; top >= 0 && slices.Contains(names, t.open[top].name) {
		t.closeFrom(top)
	}
}

// closeFrom closes the open element at i, if i is not -1, and all inside it.
func (t *tamer) closeFrom(i int) {
	if i < 0 {
		return
	}
	for top := len(t.open) - 1; top >= 0 && (top >= i || t.open[top].late); top-- {
		t.writeEnd(&t.open[top])
		t.open = t.open[:top]
	}
}
