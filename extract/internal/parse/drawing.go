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
	id := t.value("id")
	class := t.value("class")
	label := t.value("aria-label")
	if !isEmpty {
		title := t.skipDrawing()
		label = cmp.Or(label, title)
	}
	t.attrs = append(t.attrs[:0], attribute{"id", id}, attribute{"class", class}, attribute{"aria-label", label})
	t.attrs = slices.DeleteFunc(t.attrs, func(a attribute) bool { return a.value == "" })
	t.open("embed", atom.Svg, 0)
}

// skipDrawing moves to the end of the svg element just opened, and returns its first title. One
// that is never closed ends, as in a browser, at the first tag that can only be HTML.
func (t *trimmer) skipDrawing() (title string) {
	t.cdata = true
	drawings := 1
	var islands, links int // how many are open; an island is where HTML may stand
	for drawings > 0 {
		text, markup, kind := t.next()
		if kind == endOfInput {
			break
		}
		isTag := kind == startTag || kind == endTag
		isEmptyShape := kind == startTag && t.selfClosing && kindOf(t.name) == 0
		if !isTag || isEmptyShape {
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
			islands = max(0, islands+step)
			if name == "title" && kind == endTag {
				title = cmp.Or(title, text)
			}
		case name == "style" && kind == endTag: // which applies to the whole page
			t.style(text)
		case name == "a" && links+step >= 0:
			links += step
		case islands == 0 && isOnlyHTML(name):
			t.at -= len(markup)
			return title
		}
	}
	return title
}

// isOnlyHTML reports whether a tag is one of HTML's that SVG does not have too.
func isOnlyHTML(name string) bool {
	switch name {
	case "image", "font":
		return false
	case "span":
		return true
	}
	return kindOf(name) != 0
}
