package parse

import (
	"strconv"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// tagTable holds what the start tags of a page said. html.Parse makes five allocations for each
// attribute and reads every byte of it three times, so it is given none of them.
//
// Most tags become exactly one element each, in the order in which they were written, and are found
// again by that. A tag that the parser may drop, imply or copy carries its place in the table: <a 12>.
type tagTable struct {
	ordered, placed []tagEntry
	// placeAll is for the few pages on which the parser changes the order.
	placeAll bool

	chunks     [][]html.Attribute
	attributes int
}

// tagEntry has no pointers and takes 16 bytes, as there is one for nearly every element.
type tagEntry struct {
	written, real atom.Atom // real is 0 unless the parser was given another name
	chunk         uint16
	from, to      uint16 // its attributes in that chunk
	style         uint16 // for a style element, its place in Page.Styles, counted from 1
}

// attributesPerChunk are made room for in one allocation, of 16 KiB.
const attributesPerChunk = 340

// keepsItsOrder reports whether the parser makes one element of each such tag, and none without one.
func keepsItsOrder(name string) bool {
	switch name {
	case "p", "form", "select", "html", "head", "body":
		return false
	}
	return kindOf(name)&(formatting|tablePart) == 0
}

// appendStartTag writes a start tag for the parser, and keeps its entry and attributes.
func (t *tagTable) appendStartTag(out []byte, name string, attrs []attribute, entry tagEntry) []byte {
	if len(attrs) > 0 {
		if len(t.chunks) == 0 || len(t.chunks[len(t.chunks)-1])+len(attrs) > attributesPerChunk {
			t.chunks = append(t.chunks, make([]html.Attribute, 0, attributesPerChunk))
		}
		last := len(t.chunks) - 1
		entry.chunk, entry.from = uint16(last), uint16(len(t.chunks[last]))
		t.chunks[last] = appendDecoded(t.chunks[last], attrs)
		entry.to, t.attributes = uint16(len(t.chunks[last])), t.attributes+len(attrs)
	}
	out = append(append(out, '<'), name...)
	switch {
	case !t.placeAll && keepsItsOrder(name):
		entry.written = atomOf(name)
		t.ordered = append(t.ordered, entry)
	case entry != tagEntry{}:
		out = strconv.AppendInt(append(out, ' '), int64(t.place(entry)), 10)
	}
	return append(out, tagEnd(name)...)
}

// tagEnd closes the tag of a void element in so many words, since inside MathML it would stay open.
func tagEnd(name string) string {
	if kindOf(name)&void != 0 {
		return "/>"
	}
	return ">"
}

func appendEndTag(out []byte, name string) []byte {
	return append(append(append(out, "</"...), name...), '>')
}

func (t *tagTable) place(entry tagEntry) int {
	t.placed = append(t.placed, entry)
	return len(t.placed) - 1
}

// at looks up a place that appendStartTag wrote.
func (t *tagTable) at(place string) *tagEntry {
	i, _ := strconv.Atoi(place)
	return &t.placed[i]
}

// restore gives each element of the parser's tree its attributes and its real name. It fails if the
// elements are not in the order of their tags. An element that is out of place in a table is moved
// ahead of the table, so the names alone show that.
func (t *tagTable) restore(page *Page) (ok bool) {
	ordered := t.ordered
	for n := page.Root; n != nil; n = dom.Next(n, nil) {
		var entry *tagEntry
		switch {
		case n.Type != html.ElementNode:
			continue
		case len(n.Attr) > 0:
			entry, n.Attr = t.at(n.Attr[0].Key), nil
		case t.placeAll || !keepsItsOrder(n.Data):
			continue
		case len(ordered) == 0 || ordered[0].written != n.DataAtom:
			return false
		default:
			entry, ordered = &ordered[0], ordered[1:]
		}
		if entry.to > entry.from {
			n.Attr = t.chunks[entry.chunk][entry.from:entry.to:entry.to]
		}
		if entry.real != 0 {
			dom.Rename(n, entry.real)
		}
		if entry.style > 0 {
			page.Styles[entry.style-1].Element = n
		}
	}
	return len(ordered) == 0
}
