package commonmark

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const spaces = " \t\n"

// tag is a tag of HTML or JSX.
type tag struct {
	raw     string
	name    string    // in lower case, if it is HTML's
	element atom.Atom // 0 unless it is HTML's
	attrs   []attribute
	isEnd   bool // </name>
	isEmpty bool // <name/>
}

type attribute struct {
	key, value   string
	isExpression bool // the value is JavaScript, and not just a string
}

// scanTag reads the tag that s starts with. If there is none, size tells how far it looked.
func scanTag(s string) (t tag, size int, ok bool) {
	const maxAttributes = 100
	rest, isEnd := strings.CutPrefix(s[1:], "/")
	name := nameAt(rest)
	if name == "" {
		return tag{}, 1, false
	}
	t = tag{isEnd: isEnd}
	t.name, t.element = identify(name)
	rest = rest[len(name):]
	for {
		next := strings.TrimLeft(rest, spaces)
		t.isEmpty = strings.HasPrefix(next, "/>")
		if t.isEmpty || strings.HasPrefix(next, ">") {
			size = len(s) - len(next) + strings.IndexByte(next, '>') + 1
			t.raw = s[:size]
			return t, size, true
		}
		// Only the first attribute needs a space before it, since `a="b"c="d"` is common.
		isApart := len(next) < len(rest) || len(t.attrs) > 0
		if !isApart || isEnd || len(t.attrs) == maxAttributes {
			return tag{}, len(s) - len(next), false
		}
		var a attribute
		a, rest, ok = scanAttribute(next)
		if !ok {
			return tag{}, len(s) - len(rest), false
		}
		t.attrs = append(t.attrs, a)
	}
}

// nameAt returns the name of a tag that s starts with, or "".
func nameAt(s string) string {
	if s == "" || !dom.IsLetter(s[0]) {
		return ""
	}
	return wordAt(s, ".-_")
}

// wordAt returns the letters, digits and given signs that s starts with.
func wordAt(s, signs string) string {
	for i := range len(s) {
		isDigit := s[i]-'0' < 10
		if !dom.IsLetter(s[i]) && !isDigit && strings.IndexByte(signs, s[i]) < 0 {
			return s[:i]
		}
	}
	return s
}

// identify tells HTML's names, which are in one case, from those of components, such as Code and Table.
func identify(name string) (string, atom.Atom) {
	lower := strings.ToLower(name)
	if name != lower && name != strings.ToUpper(name) {
		return name, 0
	}
	if element := atom.Lookup([]byte(lower)); element != 0 {
		return lower, element
	}
	return name, 0
}

// scanAttribute reads the attribute that s starts with. If there is none, rest is what it did not look at.
func scanAttribute(s string) (a attribute, rest string, ok bool) {
	if strings.HasPrefix(s, "{...") {
		size, ok := skipBrackets(s)
		return attribute{key: s[:size]}, s[size:], ok
	}
	a.key = wordAt(s, ".-_:@#")
	value, hasValue := strings.CutPrefix(strings.TrimLeft(s[len(a.key):], spaces), "=")
	value = strings.TrimLeft(value, spaces)
	switch {
	case a.key == "" || value == "":
		return a, s, false
	case !hasValue:
		return a, s[len(a.key):], true
	case value[0] == '{':
		size, ok := skipBrackets(value)
		if ok {
			code := strings.TrimSpace(value[1 : size-1])
			a.value = unquote(code)
			a.isExpression = a.value == code
		}
		return a, value[size:], ok
	case value[0] == '"' || value[0] == '\'':
		a.value, rest, ok = strings.Cut(value[1:], value[:1])
	default:
		end := strings.IndexAny(value, spaces+"<>`")
		if end < 0 {
			end = len(value)
		}
		a.value, rest, ok = value[:end], value[end:], end > 0
	}
	a.value = unescapeAttribute(a.value)
	return a, rest, ok
}

// unescapeAttribute leaves alone what only looks like an entity in an address, such as "&copy=1".
func unescapeAttribute(value string) string {
	if !strings.Contains(value, ";") {
		return value
	}
	return html.UnescapeString(value)
}

// skipBrackets returns the size of the JavaScript that s starts with, from a bracket to its match.
func skipBrackets(s string) (size int, ok bool) {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
				return i + 1, true
			}
		case '"', '\'', '`':
			i += stringSize(s[i:]) - 1
		}
	}
	return len(s), false
}

// stringSize returns the size of the string that s starts with. A quote that its line does not close is an
// apostrophe in a comment or in JSX text, and has the size 1.
func stringSize(s string) int {
	for i := 1; i < len(s); i++ {
		switch {
		case s[i] == s[0]:
			return i + 1
		case s[i] == '\\':
			i++
		case s[i] == '\n' && s[0] != '`':
			return firstLineOrQuote(s[:i])
		}
	}
	return len(s)
}

// firstLineOrQuote skips a whole line in which a quote is escaped, lest each of those read the line again.
func firstLineOrQuote(line string) int {
	if strings.IndexByte(line[1:], line[0]) >= 0 {
		return len(line)
	}
	return 1
}

// attr returns the value of an attribute, or "".
func (t tag) attr(key string) string {
	for _, a := range t.attrs {
		if strings.EqualFold(a.key, key) {
			return a.value
		}
	}
	return ""
}

func (t tag) has(key string) bool {
	return slices.ContainsFunc(t.attrs, func(a attribute) bool { return a.key == key })
}

// isComponent reports whether t is named as JSX and Vue name their components.
func (t tag) isComponent() bool {
	isCapitalised := t.name[0]-'A' < 26
	return t.element == 0 && (isCapitalised || strings.Contains(t.name, "-"))
}

// isJSX reports whether t could not be HTML.
func (t tag) isJSX() bool {
	for _, a := range t.attrs {
		if a.key == "className" || a.isExpression && a.key == "style" {
			return true
		}
	}
	return false
}

// isBlock reports whether t is one of HTML's blocks that documents use for layout.
func (t tag) isBlock() bool {
	switch t.element {
	case atom.Body, atom.Address, atom.Form, atom.Dir, atom.Menu, atom.Dialog, atom.Header, atom.Main:
		return false
	}
	return dom.IsBlock(&html.Node{DataAtom: t.element})
}

// isPhrase reports whether t is one of HTML's inline elements that documents use.
func (t tag) isPhrase() bool {
	switch t.element {
	case atom.A, atom.B, atom.Strong, atom.I, atom.Em, atom.U, atom.S, atom.Del, atom.Ins, atom.Strike, atom.Mark,
		atom.Small, atom.Big, atom.Span, atom.Font, atom.Code, atom.Kbd, atom.Samp, atom.Tt, atom.Var, atom.Sub,
		atom.Sup, atom.Q, atom.Abbr, atom.Cite, atom.Ruby, atom.Rt, atom.Rp, atom.Picture, atom.Colgroup:
		return true
	}
	return false
}

// isVoid reports whether t is HTML that holds nothing. A bare <source> is more likely a placeholder.
func (t tag) isVoid() bool {
	switch t.element {
	case atom.Br, atom.Wbr, atom.Hr, atom.Img:
		return true
	case atom.Source, atom.Col:
		return t.attr("src") == "" && (t.isEmpty || len(t.attrs) > 0)
	}
	return false
}

// isUnseen reports whether t opens an element whose content is not text.
func (t tag) isUnseen() bool {
	isOpen := !t.isEnd && !t.isEmpty
	return isOpen && (t.element == atom.Script || t.element == atom.Style || t.element == atom.Svg)
}

// commentSize returns the size of the comment of HTML or MDX that s starts with, or 0.
func (m *meter) commentSize(s string) int {
	var closer string
	switch {
	case strings.HasPrefix(s, "<!--"):
		closer = "-->"
	case strings.HasPrefix(s, "{/*"):
		closer = "*/}"
	default:
		return 0
	}
	return m.sizeThrough(s, closer)
}

// templateSize returns the size of the template of several lines, "{`…`}", that s starts with, or 0.
// It is how MDX gives code to a component.
func (m *meter) templateSize(s string) int {
	if !strings.HasPrefix(s, "{`") {
		return 0
	}
	end := 1 + stringSize(s[1:])
	m.spend(0, end)
	if !strings.HasPrefix(s[end:], "}") || !strings.Contains(s[:end], "\n") {
		return 0
	}
	return end + 1
}

// sizeThrough returns the size of s up to the end of closer, or 0 if it has none.
func (m *meter) sizeThrough(s, closer string) int {
	before, _, found := strings.Cut(s, closer)
	m.spend(0, len(before))
	if !found {
		return 0
	}
	return len(before) + len(closer)
}

// tagAt is scanTag, paid for.
func (m *meter) tagAt(s string) (tag, bool) {
	if !strings.HasPrefix(s, "<") {
		return tag{}, false
	}
	t, size, ok := scanTag(s)
	m.spend(0, size*(1+len(t.attrs)/8))
	return t, ok
}

// hasValues tells <a name="x"> from "a <b and c> d".
func (t tag) hasValues() bool {
	return slices.ContainsFunc(t.attrs, func(a attribute) bool { return a.value != "" || a.key == "hidden" })
}
