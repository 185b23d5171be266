package parse

import (
	"bytes"
	"slices"
)

// noteSelectedAttributes keeps a rule such as [data-secret]{display:none} able to match.
func (t *trimmer) noteSelectedAttributes(css []byte) {
	const maxSelected = 32
	for len(t.selected) < maxSelected {
		i := bytes.IndexByte(css, '[')
		if i < 0 {
			return
		}
		css = css[i+1:]
		end := bytes.IndexAny(css[:min(len(css), 40)], "]=~|^$* ")
		if end <= 0 {
			continue
		}
		name := css[:end]
		rule, _, _ := bytes.Cut(css[:min(len(css), 300)], []byte("}"))
		if (bytes.Contains(rule, []byte("display")) || bytes.Contains(rule, []byte("hidden"))) && !t.isSelected(name) {
			t.selected = append(t.selected, name)
		}
	}
}

func (t *trimmer) isSelected(key []byte) bool {
	return slices.ContainsFunc(t.selected, func(name []byte) bool { return bytes.Equal(name, key) })
}

// reads reports whether any stage looks at this attribute of the current tag.
func (t *trimmer) reads(key []byte) bool {
	switch string(key) {
	case "class", "id", "style", "hidden", "aria-hidden":
		return true
	}
	switch string(t.name) {
	case "b", "big", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u":
		// The parser copies these with their attributes into every block that they are left open across.
		return string(key) == "color"
	case "code":
		return string(key) == "data-lang" || string(key) == "data-language"
	}
	switch string(key) {
	case "href", "role", "itemprop", "datetime", "pubdate", "colspan", "rowspan", "start", "reversed", "open", "popover",
		"aria-controls", "aria-labelledby", "aria-level", "aria-modal", "data-target", "data-bs-target", "data-state",
		"data-lang", "data-language", "data-title", "data-label", "data-tab", "data-line-number", "data-w-id", "data-aos",
		"data-math", "data-tex", "data-latex", "data-formula", "data-display", "alttext", "display", "encoding",
		"mathvariant", "close", "separators", "linethickness", "shadowrootmode", "bgcolor", "background", "alt", "x-show":
		return true
	case "src":
		return string(t.name) == "img"
	case "title":
		return string(t.name) == "abbr" || string(t.name) == "span"
	case "lang":
		return string(t.name) == "pre"
	case "value":
		return string(t.name) == "li"
	case "type", "checked":
		return string(t.name) == "input" || string(t.name) == "ol"
	case "content":
		return t.value("itemprop") != nil || t.value("property") != nil
	}
	return t.isSelected(key)
}
