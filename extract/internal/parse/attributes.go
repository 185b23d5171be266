package parse

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// appendDecoded adds the attributes of a tag as the tree will hold them. They point into the page's bytes.
func appendDecoded(to []html.Attribute, attrs []attribute) []html.Attribute {
	for _, a := range attrs {
		isUnused := a.key == "srcset" || a.key == "sizes" || a.key == "srcdoc"
		if !isUnused {
			to = append(to, html.Attribute{Key: a.key, Val: unescapeAttribute(a.value)})
		}
	}
	return to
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

// merge adds the attributes that a repeated html or body tag is the first to give.
func merge(attrs, more []html.Attribute) []html.Attribute {
	for _, a := range more {
		if len(attrs) < maxTagAttributes && !slices.ContainsFunc(attrs, func(b html.Attribute) bool { return a.Key == b.Key }) {
			attrs = append(attrs, a)
		}
	}
	return slices.Clip(attrs)
}
