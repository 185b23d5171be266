package feed

import (
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

const (
	cdataStart = "<![CDATA["
	cdataEnd   = "]]>"
)

// value returns what the content of f stands for in XML. Content with elements of its own is markup already,
// and keeps its entities.
func (f field) value() string {
	if !strings.ContainsAny(f.content, "<&") {
		return strings.TrimSpace(f.content)
	}
	var value strings.Builder
	value.Grow(len(f.content))
	for rest := f.content; rest != ""; {
		var text, data string
		text, rest, _ = strings.Cut(rest, cdataStart)
		data, rest, _ = strings.Cut(rest, cdataEnd)
		if holdsTag(text) {
			value.WriteString(text)
		} else {
			unescape(&value, text)
		}
		value.WriteString(data)
	}
	return strings.TrimSpace(value.String())
}

// unescape writes text with its entities decoded. They must end in ";", since addresses often have a bare "&copy=1".
func unescape(out *strings.Builder, text string) {
	const maxEntity = len("&CounterClockwiseContourIntegral;")
	for {
		at := strings.IndexByte(text, '&')
		if at < 0 {
			out.WriteString(text)
			return
		}
		out.WriteString(text[:at])
		text = text[at:]
		end := 1 + strings.IndexAny(text[1:min(len(text), maxEntity)], ";&= ")
		if text[end] != ';' {
			out.WriteByte('&')
			text = text[1:]
			continue
		}
		out.WriteString(decodeEntity(text[:end+1]))
		text = text[end+1:]
	}
}

// decodeEntity spares the library's copying for the entities that make up most of a feed's.
func decodeEntity(entity string) string {
	switch entity {
	case "&lt;":
		return "<"
	case "&gt;":
		return ">"
	case "&amp;":
		return "&"
	case "&quot;":
		return `"`
	}
	return html.UnescapeString(entity)
}

// holdsTag tells HTML from text that has a word in angle brackets, such as "Vec<T>" or "<ada@example.com>".
func holdsTag(text string) bool {
	starts := [...]string{"/", "br>", "br/", "br ", "p>", "p ", "img ", "a href", "li>", "div ", "!--"}
	for {
		_, after, found := strings.Cut(text, "<")
		if !found {
			return false
		}
		start := strings.ToLower(after[:min(len(after), len("a href"))])
		for _, known := range starts {
			if strings.HasPrefix(start, known) {
				return true
			}
		}
		text = after
	}
}

// isHTML reports whether value, which is that of f, is HTML. RSS does not say.
func (f field) isHTML(value string) bool {
	if f.isPlain() {
		return false
	}
	return strings.Contains(f.attr("type"), "html") || holdsTag(value)
}

func (f field) isPlain() bool { return f.attr("type") == "text" || f.attr("type") == "text/plain" }

// plain returns value, which is that of f and is not HTML, as text. It is decoded a second time, since most
// feeds escape such text as HTML without saying so.
func (f field) plain(value string) string {
	if f.isPlain() || !strings.Contains(value, "&") {
		return value
	}
	var out strings.Builder
	unescape(&out, value)
	return out.String()
}

// line returns the value of f as one line of plain text.
func (f field) line() string {
	value := f.value()
	// A title that only names a tag does not close it.
	hasElements := dom.ContainsAny(value, "</", "/>") || strings.Contains(f.attr("type"), "html")
	if f.isPlain() || !hasElements {
		return dom.Squeeze(f.plain(value))
	}
	var line strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(value))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			line.Write(tokens.Text())
		} else if name, _ := tokens.TagName(); !isPhrase(string(name)) {
			line.WriteByte(' ')
		}
	}
	return dom.Squeeze(line.String())
}

func isPhrase(name string) bool {
	switch name {
	case "a", "b", "i", "em", "strong", "span", "code", "sub", "sup", "font":
		return true
	}
	return false
}
