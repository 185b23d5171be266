package parse

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// tagTable holds what the start tags of a page said. html.Parse makes five allocations for each
// attribute and reads every byte of it three times, so it is given only a tag's place in this
// table: <a 12>. The attributes themselves point into the page's bytes.
type tagTable struct {
	entries    []tagEntry
	spare      []html.Attribute // room for the next tags' attributes
	attributes int
}

type tagEntry struct {
	attrs []html.Attribute
	tag   atom.Atom // the element's real name, if the parser was given another
	style int32     // for a style element, its place in Page.Styles, counted from 1
}

// attributesAtOnce is how many attributes one allocation makes room for: 12 KiB.
const attributesAtOnce = 256

// decode returns the attributes of a tag as the tree will hold them.
func (t *tagTable) decode(attrs []attribute) []html.Attribute {
	if len(t.spare) < len(attrs) {
		t.spare = make([]html.Attribute, max(attributesAtOnce, len(attrs)))
	}
	count := 0
	for _, a := range attrs {
		if a.key == "srcset" || a.key == "sizes" || a.key == "srcdoc" {
			continue
		}
		if t.spare[count].Key, t.spare[count].Val = a.key, a.value; !isScriptData(a) {
			t.spare[count].Val = unescapeAttribute(a.value)
		}
		count++
	}
	decoded := t.spare[:count:count]
	t.spare, t.attributes = t.spare[count:], t.attributes+count
	return decoded
}

// isScriptData recognises the JSON that pages keep in attributes. It is mostly entities, and is left encoded.
func isScriptData(a attribute) bool {
	const minBytes = 200 // more than a style rule would spell out
	return len(a.value) > minBytes && (strings.HasPrefix(a.value, "{&") || strings.HasPrefix(a.value, "[{&"))
}

// unescapeAttribute leaves the "&copy=1" of a URL alone, which html.UnescapeString would not.
func unescapeAttribute(value string) string {
	first := strings.IndexByte(value, '&')
	if first < 0 {
		return value
	}
	var b strings.Builder
	b.Grow(len(value))
	for at := first; at >= 0; at = strings.IndexByte(value, '&') {
		b.WriteString(value[:at])
		value = value[at:]
		end := 1
		for end < len(value) && (dom.IsLetter(value[end]) || value[end]-'0' < 10 || end == 1 && value[end] == '#') {
			end++
		}
		inQuery := strings.HasPrefix(value[end:], "=") && value[1] != '#'
		if strings.HasPrefix(value[end:], ";") {
			end++
		}
		b.WriteString(unescapeEntity(value[:end], inQuery))
		value = value[end:]
	}
	b.WriteString(value)
	return b.String()
}

func unescapeEntity(entity string, inQuery bool) string {
	if entity == "&amp;" {
		return "&"
	}
	text := html.UnescapeString(entity)
	// In an attribute, a name counts only as a whole: "&notes" is not "¬es".
	isPrefix := len(text) > 1 && text[len(text)-1] == entity[len(entity)-1] && entity[1] != '#'
	if inQuery || isPrefix {
		return entity
	}
	return text
}

// appendStartTag writes a start tag for the parser, with a place in the table if it needs one.
func (t *tagTable) appendStartTag(out []byte, name string, entry tagEntry) []byte {
	out = append(append(out, '<'), name...)
	if len(entry.attrs) > 0 || entry.tag != 0 || entry.style != 0 {
		out = strconv.AppendInt(append(out, ' '), int64(t.add(entry)), 10)
	}
	return append(out, '>')
}

func appendEndTag(out []byte, name string) []byte {
	return append(append(append(out, "</"...), name...), '>')
}

func (t *tagTable) add(entry tagEntry) (place int) {
	t.entries = append(t.entries, entry)
	return len(t.entries) - 1
}

// entry looks up the place that appendStartTag wrote.
func (t *tagTable) entry(place string) *tagEntry {
	i, _ := strconv.Atoi(place)
	return &t.entries[i]
}

// restore gives each element of the parser's tree its attributes and its real name.
func (t *tagTable) restore(page *Page) {
	for n := page.Root; n != nil; n = dom.Next(n, nil) {
		if n.Type != html.ElementNode || len(n.Attr) == 0 {
			continue
		}
		entry := t.entry(n.Attr[0].Key)
		if n.Attr = entry.attrs; entry.tag != 0 {
			dom.Rename(n, entry.tag)
		}
		if entry.style > 0 {
			page.Styles[entry.style-1].Element = n
		}
	}
}

// merge adds the attributes that a repeated html or body tag is the first to give.
func merge(attrs, more []html.Attribute) []html.Attribute {
	for _, a := range more {
		if len(attrs) < maxTagAttributes && !slices.ContainsFunc(attrs, func(b html.Attribute) bool { return a.Key == b.Key }) {
			attrs = append(attrs, a)
		}
	}
	return slices.Clip(attrs)
}
