package markdown

import (
	"bytes"
	"strconv"
)

const (
	// maxIndent is the deepest nesting, in bytes of line prefix; deeper lists and quotes are flattened.
	maxIndent = 48
	// maxDepth is how many containers fit in maxIndent.
	maxDepth = maxIndent / 2
)

// container is a quote or a list item.
type container struct {
	parent   int32
	list     int32 // the same for the items of one list, and 0 for a quote
	number   int32 // or bullet
	indent   int32 // of the lines in it, its parents' included
	from, to int
}

const bullet = -1

func (c *container) isItem() bool { return c.list != 0 }

func (c *container) appendMarker(out []byte) []byte {
	switch {
	case !c.isItem():
		return append(out, "> "...)
	case c.number == bullet:
		return append(out, "- "...)
	}
	out = strconv.AppendInt(out, int64(c.number), 10)
	return append(out, ". "...)
}

func (c *container) markerLength() int {
	var marker [12]byte
	return len(c.appendMarker(marker[:0]))
}

func (c *container) appendIndent(out []byte) []byte {
	if !c.isItem() {
		return append(out, "> "...)
	}
	for range c.markerLength() {
		out = append(out, ' ')
	}
	return out
}

// nesting is the containers around a block. It is a value, so that a position can be kept by copying it.
type nesting struct {
	containers [maxDepth]int32 // outermost first
	depth      int
}

func (n *nesting) push(container int32) {
	n.containers[n.depth] = container
	n.depth++
}

// nestingOf returns the containers in which b is written, and how many of them it shares with the block before.
func (w *writer) nestingOf(b Block) (written nesting, shared int) {
	var outwards nesting
	for i := b.container; i != 0; i = w.body.containers[i].parent {
		outwards.push(i)
	}
	for level := outwards.depth - 1; level >= 0; level-- {
		i := outwards.containers[level]
		c := &w.body.containers[i]
		isOpen := written.depth == shared && w.open.containers[shared] == i
		switch {
		case isOpen:
			shared++
		case c.isItem() && b.From > c.from:
			// It started on another page. Its marker would be said twice, and its indentation alone would mean code.
			continue
		}
		written.push(i)
	}
	return written, shared
}

// enter parts b from the block before, and writes the markers of the containers that start with it.
func (w *writer) enter(b Block) {
	next, shared := w.nestingOf(b)
	opening := next.containers[shared:next.depth]
	w.prefix = w.prefix[:0]
	for _, i := range next.containers[:shared] {
		w.prefix = w.body.containers[i].appendIndent(w.prefix)
	}
	switch {
	case len(w.out) > 0:
		if len(opening) == 0 || !w.followsClosely(opening, shared) {
			w.blankLine()
		}
		if b.Ruled && shared == 0 {
			w.write("\n---\n")
		}
		w.newLine()
	case b.Ruled && w.laterPage: // it may be all that parts two posts
		w.write("---\n\n")
	}
	for _, i := range opening {
		w.out = w.body.containers[i].appendMarker(w.out)
		w.prefix = w.body.containers[i].appendIndent(w.prefix)
	}
	w.open = next
}

// followsClosely reports whether containers that open at the given depth need no blank line before them.
func (w *writer) followsClosely(opening []int32, depth int) bool {
	first := &w.body.containers[opening[0]]
	if !first.isItem() {
		return false
	}
	if depth < w.open.depth {
		sibling := &w.body.containers[w.open.containers[depth]]
		markedAlike := (first.number == bullet) == (sibling.number == bullet)
		return first.list == sibling.list && markedAlike
	}
	// Only a list that starts at one may interrupt a paragraph, and micromark asks that of the lists in it too.
	for _, i := range opening {
		inner := &w.body.containers[i]
		if inner.isItem() && inner.number != bullet && inner.number != 1 {
			return false
		}
	}
	isInItem := depth > 0 && w.body.containers[w.open.containers[depth-1]].isItem()
	return isInItem && w.last.Kind != Row
}

func (w *writer) newLine() {
	w.write("\n")
	w.out = append(w.out, w.prefix...)
}

func (w *writer) blankLine() {
	w.write("\n")
	w.out = append(w.out, bytes.TrimRight(w.prefix, " ")...)
}
