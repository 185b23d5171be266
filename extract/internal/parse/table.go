package parse

import (
	"strconv"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// tagTable holds what the start tags of a page said. html.Parse makes five allocations for each
// attribute and reads every byte of it three times, so it is given none of them. A tag carries
// only its place in the table, as in <a 12>, which survives when the parser moves or copies it.
type tagTable struct {
	entries    []tagEntry
	chunks     [][]html.Attribute
	attributes int // how many the tags had in all
}

// tagEntry has no pointers and takes 12 bytes, as there is one for nearly every element.
type tagEntry struct {
	real     atom.Atom // 0 unless the parser was given another name
	chunk    uint16
	from, to uint16 // its attributes in that chunk
	style    uint16 // for a style element, its place in Page.Styles, counted from 1
}

// attributesPerChunk are made room for in one allocation, of 16 KiB.
const attributesPerChunk = 340

// appendStartTag writes a start tag for the parser, and keeps its entry and attributes.
func (t *tagTable) appendStartTag(out []byte, name string, attrs []attribute, entry tagEntry) []byte {
	if len(attrs) > 0 {
		t.keepAttributes(attrs, &entry)
	}
	out = append(out, '<')
	out = append(out, name...)
	if entry != (tagEntry{}) {
		out = append(out, ' ')
		out = strconv.AppendInt(out, int64(t.place(entry)), 10)
	}
	return append(out, tagEnd(name)...)
}

// keepAttributes decodes attrs into the last chunk, and notes in entry where they are.
func (t *tagTable) keepAttributes(attrs []attribute, entry *tagEntry) {
	last := len(t.chunks) - 1
	if last < 0 || len(t.chunks[last])+len(attrs) > attributesPerChunk {
		t.chunks = append(t.chunks, make([]html.Attribute, 0, attributesPerChunk))
		last++
	}
	entry.chunk = uint16(last)
	entry.from = uint16(len(t.chunks[last]))
	t.chunks[last] = appendDecoded(t.chunks[last], attrs)
	entry.to = uint16(len(t.chunks[last]))
	t.attributes += len(attrs)
}

// tagEnd closes the tag of a void element in so many words, since inside MathML it would stay open.
func tagEnd(name string) string {
	if kindOf(name)&void != 0 {
		return "/>"
	}
	return ">"
}

func appendEndTag(out []byte, name string) []byte {
	out = append(out, "</"...)
	out = append(out, name...)
	return append(out, '>')
}

// place adds an entry, and returns the number by which a tag refers to it.
func (t *tagTable) place(entry tagEntry) int {
	t.entries = append(t.entries, entry)
	return len(t.entries) - 1
}

// at looks up a place that appendStartTag wrote.
func (t *tagTable) at(place string) *tagEntry {
	i, _ := strconv.Atoi(place)
	return &t.entries[i]
}

// restore gives each element of the parser's tree its attributes and its real name.
func (t *tagTable) restore(page *Page) {
	for n := page.Root; n != nil; n = dom.Next(n, nil) {
		if n.Type != html.ElementNode || len(n.Attr) == 0 {
			continue
		}
		entry := t.at(n.Attr[0].Key)
		n.Attr = nil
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
}
