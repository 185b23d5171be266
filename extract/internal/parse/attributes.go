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
	at := strings.IndexByte(value, '&')
	if at < 0 {
		return value
	}
	var b strings.Builder
	b.Grow(len(value))
	for at >= 0 {
		text, length := entityAt(value[at:])
		b.WriteString(value[:at])
		b.WriteString(text)
		value = value[at+length:]
		at = strings.IndexByte(value, '&')
	}
	b.WriteString(value)
	return b.String()
}

// entityAt reads what follows the "&" that s starts with. It returns the text that is meant, and its length in s.
func entityAt(s string) (text string, length int) {
	// These two are nearly all, and the library allocates for each.
	if strings.HasPrefix(s, "&amp;") {
		return "&", len("&amp;")
	}
	if strings.HasPrefix(s, "&quot;") {
		return `"`, len("&quot;")
	}
	isNumeric := strings.HasPrefix(s, "&#")
	length = len("&")
	if isNumeric {
		length = len("&#")
	}
	for length < len(s) && isLetterOrDigit(s[length]) {
		length++
	}
	isQueryKey := !isNumeric && strings.HasPrefix(s[length:], "=")
	if strings.HasPrefix(s[length:], ";") {
		length++
	}
	entity := s[:length]
	text = html.UnescapeString(entity)
	// In an attribute, a name counts only as a whole: "&notes" is not "¬es".
	leavesRest := len(text) > 1 && text[len(text)-1] == entity[length-1]
	if isQueryKey || (leavesRest && !isNumeric) {
		return entity, length
	}
	return text, length
}

func isLetterOrDigit(c byte) bool { return dom.IsLetter(c) || ('0' <= c && c <= '9') }

// merge adds the attributes that a repeated html or body tag is the first to give.
func merge(attrs, more []html.Attribute) []html.Attribute {
	for _, a := range more {
		isGiven := slices.ContainsFunc(attrs, func(b html.Attribute) bool { return a.Key == b.Key })
		if !isGiven && len(attrs) < maxTagAttributes {
			attrs = append(attrs, a)
		}
	}
	return slices.Clip(attrs)
}
