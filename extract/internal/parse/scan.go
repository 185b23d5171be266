package parse

import (
	"strings"

	"webfetch/extract/internal/dom"
)

// scanner finds where tags, comments and raw text begin and end, by the rules of the HTML
// tokenizer. It decodes nothing and builds nothing.
type scanner struct {
	src   string
	at    int
	cdata bool // CDATA sections are text here, as in XML, MathML and SVG

	name        string // of the last tag, in lower case
	attrs       []attribute
	selfClosing bool
}

// attribute has its key in lower case, and its value with entities still encoded.
type attribute struct{ key, value string }

type token int

const (
	endOfInput token = iota
	strayBracket
	startTag
	endTag
	comment
	cdataSection
)

const (
	cdataStart = "<![CDATA["
	cdataEnd   = "]]>"
)

// maxTagAttributes is far above any real tag. Every stage searches an element's attributes in turn.
const maxTagAttributes = 128

func endsName(c byte) bool { return c <= '>' && (c == '>' || dom.IsSpace(c) || c == '/') }

// next returns the text up to the next piece of markup, that markup, and its kind.
func (s *scanner) next() (text, markup string, kind token) {
	rest := s.src[s.at:]
	length := strings.IndexByte(rest, '<')
	if length < 0 {
		s.at = len(s.src)
		return rest, "", endOfInput
	}
	s.at += length
	start := s.at
	kind = s.markup()
	return rest[:length], s.src[start:s.at], kind
}

// markup moves past whatever the "<" in hand opens, and returns its kind.
func (s *scanner) markup() token {
	rest := s.src[s.at:]
	isClosing := len(rest) > 2 && rest[1] == '/'
	switch {
	case len(rest) > 1 && dom.IsLetter(rest[1]):
		return s.tag(len("<"), startTag)
	case isClosing && dom.IsLetter(rest[2]):
		return s.tag(len("</"), endTag)
	case strings.HasPrefix(rest, "<!--"):
		s.at += commentLength(rest)
		return comment
	case s.cdata && strings.HasPrefix(rest, cdataStart):
		s.skipPast(cdataEnd)
		return cdataSection
	case isClosing, strings.HasPrefix(rest, "<!"), strings.HasPrefix(rest, "<?"):
		s.skipPast(">")
		return comment
	}
	s.at++
	return strayBracket
}

func (s *scanner) skipPast(end string) {
	_, rest, _ := strings.Cut(s.src[s.at:], end)
	s.at = len(s.src) - len(rest)
}

func commentLength(s string) int {
	for at := len("<!--"); ; at++ {
		i := strings.IndexByte(s[at:], '>')
		if i < 0 {
			return len(s)
		}
		at += i
		endsWithBang := at >= len("<!----!") && s[at-3:at] == "--!"
		if s[at-2:at] == "--" || endsWithBang {
			return at + 1
		}
	}
}

// tag reads a tag whose name starts at offset. A tag that the input cuts short does not count.
func (s *scanner) tag(offset int, kind token) token {
	src := s.src
	name, i := lowerName(src, s.at+offset, false)
	s.name = name
	s.attrs = s.attrs[:0]
	s.selfClosing = false
	for i < len(src) {
		switch c := src[i]; {
		case c == '>':
			s.at = i + 1
			return kind
		case endsName(c):
			s.selfClosing = c == '/'
			i++
		default:
			s.selfClosing = false
			i = s.attribute(i)
		}
	}
	s.at = len(src)
	return endOfInput
}

// lowerName reads the name at i, in lower case.
func lowerName(src string, i int, stopAtEquals bool) (string, int) {
	start := i
	upper := false
	for ; i < len(src); i++ {
		c := src[i]
		if c >= 'a' {
			continue
		}
		startsValue := c == '=' && stopAtEquals && i > start
		if startsValue || endsName(c) {
			break
		}
		upper = upper || ('A' <= c && c <= 'Z')
	}
	if upper {
		return strings.ToLower(src[start:i]), i
	}
	return src[start:i], i
}

// attribute reads the attribute at start, and keeps it unless the tag has too many or has it already.
func (s *scanner) attribute(start int) (end int) {
	var a attribute
	a.key, end = lowerName(s.src, start, true)
	if i := skipSpace(s.src, end); i < len(s.src) && s.src[i] == '=' {
		a.value, end = attributeValue(s.src, skipSpace(s.src, i+1))
	}
	hasRoom := len(s.attrs) < maxTagAttributes || mayHide(a.key)
	if hasRoom && !s.has(a.key) {
		s.attrs = append(s.attrs, a)
	}
	return end
}

// attributeValue reads the value at start, in quotes or bare.
func attributeValue(src string, start int) (value string, end int) {
	if start < len(src) && (src[start] == '"' || src[start] == '\'') {
		quoted := src[start+1:]
		size := strings.IndexByte(quoted, src[start])
		if size < 0 {
			return "", len(src)
		}
		return quoted[:size], start + size + len(`""`)
	}
	end = start
	for end < len(src) && !dom.IsSpace(src[end]) && src[end] != '>' {
		end++
	}
	return src[start:end], end
}

// mayHide names the attributes that padding a tag must not push out.
func mayHide(key string) bool {
	return key == "hidden" || key == "style" || key == "class" || key == "id"
}

func skipSpace(src string, i int) int {
	for i < len(src) && dom.IsSpace(src[i]) {
		i++
	}
	return i
}

// value returns an attribute of the last tag, with its entities still encoded.
func (s *scanner) value(key string) string {
	for i := range s.attrs {
		if s.attrs[i].key == key {
			return s.attrs[i].value
		}
	}
	return ""
}

func (s *scanner) has(key string) bool {
	for i := range s.attrs {
		if s.attrs[i].key == key {
			return true
		}
	}
	return false
}

// opensRawText reports whether what follows the last start tag is text, whatever it looks like.
func (s *scanner) opensRawText() bool {
	switch s.name {
	case "script", "style", "title", "textarea", "iframe", "noembed", "noframes", "xmp", "plaintext":
		return true
	}
	return false
}

// rawText returns the content of the raw-text element just opened, and moves past its end tag.
func (s *scanner) rawText() string {
	rest := s.src[s.at:]
	end := len(rest)
	switch s.name {
	case "plaintext":
	case "script":
		end = scriptLength(rest)
	default:
		end = indexEndTag(rest, s.name)
	}
	s.at += end
	if end < len(rest) {
		closing := scanner{src: s.src, at: s.at} // so that the attributes of the start tag stay
		closing.tag(len("</"), endTag)
		s.at = closing.at
	}
	return rest[:end]
}

// indexEndTag returns where the end tag first occurs, or len(s).
func indexEndTag(s, name string) int {
	for at := 0; ; at++ {
		i := strings.IndexByte(s[at:], '<')
		if i < 0 {
			return len(s)
		}
		at += i
		if startsTag(s[at:], "</", name) {
			return at
		}
	}
}

// startsTag reports whether s starts with "<" or "</", as opening says, and then the whole name.
func startsTag(s, opening, name string) bool {
	end := len(opening) + len(name)
	if len(s) <= end || !endsName(s[end]) {
		return false
	}
	return strings.HasPrefix(s, opening) && strings.EqualFold(s[len(opening):end], name)
}

// scriptLength finds the end of a script. Between "<!--" and "-->", a "<script>" hides one "</script>".
func scriptLength(s string) int {
	var escaped, nested bool
	for at := 0; at < len(s); at++ {
		if !escaped {
			i := strings.IndexByte(s[at:], '<')
			if i < 0 {
				break
			}
			at += i
		}
		switch rest := s[at:]; {
		case s[at] == '>' && s[at-2:at] == "--":
			escaped = false
			nested = false
		case s[at] != '<':
		case startsTag(rest, "</", "script"):
			if !nested {
				return at
			}
			nested = false
		case escaped:
			nested = nested || startsTag(rest, "<", "script")
		default:
			escaped = strings.HasPrefix(rest, "<!--")
		}
	}
	return len(s)
}
