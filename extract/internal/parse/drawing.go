package parse

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// drawing writes an svg element without its content. An icon can be the whole of a table's cell, so it keeps what
// tells one from another: its names, its label, which a title element may give, its sprite and the start of its markup.
func (t *trimmer) drawing(tagSize int, isEmpty bool) {
	const maxMarkup = 2000 // bytes
	start := t.at - tagSize
	kept := make([]attribute, 0, 10)
	for _, key := range [...]string{"id", "class", "style", "title", "data-icon", "data-testid"} {
		kept = append(kept, attribute{key, t.value(key)})
	}
	label := t.value("aria-label")
	var title, sprite string
	if !isEmpty {
		title, sprite = t.skipDrawing()
	}
	kept = append(kept,
		attribute{"aria-label", cmp.Or(label, title)},
		attribute{"href", sprite},
		attribute{string(dom.Drawing), t.src[start:min(t.at, start+maxMarkup)]},
	)
	t.attrs = append(t.attrs[:0], slices.DeleteFunc(kept, func(a attribute) bool { return a.value == "" })...)
	t.open("embed", atom.Svg, 0)
}

// skipDrawing moves to the end of the svg element just opened, and returns its first title and the first sprite that
// it uses. One that is never closed ends, as in a browser, at the first tag that can only be HTML.
func (t *trimmer) skipDrawing() (title, sprite string) {
	t.cdata = true
	drawings := 1
	var islands, links int // how many are open; an island is where HTML may stand
	for drawings > 0 {
		text, markup, kind := t.next()
		if kind == endOfInput {
			break
		}
		if kind == startTag && t.name == "use" {
			sprite = cmp.Or(sprite, t.value("href"), t.value("xlink:href"))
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
			return title, sprite
		}
	}
	return title, sprite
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
