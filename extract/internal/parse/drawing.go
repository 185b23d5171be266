package parse

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

// drawing writes an svg element without its content. It keeps its names and its label, which a
// title element may give, since an icon can be the whole of a table's cell.
func (t *trimmer) drawing(isEmpty bool) {
	kept := [...]attribute{{"id", t.value("id")}, {"class", t.value("class")}, {"aria-label", t.value("aria-label")}}
	if label := &kept[2].value; !isEmpty {
		*label = cmp.Or(*label, t.skipDrawing())
	}
	t.attrs = append(t.attrs[:0], slices.DeleteFunc(kept[:], func(a attribute) bool { return a.value == "" })...)
	t.open("embed", atom.Svg, 0)
}

// skipDrawing moves to the end of the svg element just opened, and returns its first title. One
// that is never closed ends, as in a browser, at the first tag that can only be HTML.
func (t *trimmer) skipDrawing() (title string) {
	t.cdata = true
	drawings, islands, links := 1, 0, 0 // how many are open; an island is where HTML may stand
	for drawings > 0 {
		text, markup, kind := t.next()
		if kind == endOfInput {
			break
		}
		if kind != startTag && kind != endTag || kind == startTag && t.selfClosing && kindOf(t.name) == 0 {
			continue
		}
		step := 1
		if kind == endTag {
			step = -1
		}
		switch name := strings.TrimPrefix(t.name, "svg:"); {
		case name == "svg":
			drawings += step
		case name == "title" || name == "desc" || name == "foreignobject":
			if islands = max(0, islands+step); name == "title" && kind == endTag {
				title = cmp.Or(title, text)
			}
		case name == "style" && kind == endTag: // which applies to the whole page
			t.style(text)
		case name == "a" && links+step >= 0:
			links += step
		case islands == 0 && (kindOf(name) != 0 || name == "span") && name != "image" && name != "font":
			t.at -= len(markup)
			return title
		}
	}
	return title
}
