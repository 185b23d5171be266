package literal

import (
	"encoding/base64"
	"net/url"
	"strings"
)

// unpack opens the strings under v that hold data, and resolves the formats that hold references.
func (b *budget) unpack(v *Value, depth int) {
	if depth > maxDepth {
		v.Items = nil
		return
	}
	if v.Kind == String {
		b.open(v, depth)
	}
	switch {
	case b.isSpent():
	case isTable(v):
		v.become(b.resolveTable(v.Items, depth))
	case isCache(v):
		v.become(b.resolveCache(v, depth))
	}
	for _, item := range v.Items {
		b.unpack(item, depth+1)
	}
}

// open makes a string the container that it spells, if it does. Its text stays, since it may be meant as text.
func (b *budget) open(v *Value, depth int) {
	source := decoded(v.Text)
	if !isJSON(source) {
		return
	}
	if inner := b.parse(source, depth); inner.IsContainer() {
		v.become(inner)
	}
}

// isJSON tells data from a text that starts with a bracket, by its first and last marks.
func isJSON(s string) bool {
	s = strings.TrimSpace(s)
	if len(s) < len(`["a"]`) {
		return false
	}
	switch s[0] {
	case '{':
		return s[len(s)-1] == '}' && strings.HasPrefix(strings.TrimSpace(s[1:]), `"`)
	case '[':
		return s[len(s)-1] == ']' && strings.ContainsAny(strings.TrimSpace(s[1:])[:1], `"{[`)
	}
	return false
}

// How `{"` starts when it is percent-encoded, and in base64.
const percentStart, base64Start = "%7B%22", "eyJ"

// IsEncoded reports whether a source is JSON whose words cannot be seen until it is read.
func IsEncoded(source string) bool {
	source = strings.TrimSpace(source)
	return strings.HasPrefix(source, percentStart) || strings.HasPrefix(source, base64Start)
}

// decoded returns encoded JSON as it was, and anything else as it is.
func decoded(source string) string {
	if !IsEncoded(source) {
		return source
	}
	encoded := strings.TrimSpace(source)
	if strings.HasPrefix(encoded, percentStart) {
		text, _ := url.PathUnescape(encoded)
		return text
	}
	text, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return ""
	}
	return string(text)
}
