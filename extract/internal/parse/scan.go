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
	i := 0
	if rest == "" || rest[0] != '<' {
		if i = strings.IndexByte(rest, '<'); i < 0 {
			s.at = len(s.src)
			return rest, "", endOfInput
		}
	}
	text, rest = rest[:i], rest[i:]
	s.at += i
	start := s.at
	switch {
	case len(rest) > 1 && dom.IsLetter(rest[1]):
		kind = s.tag(1, startTag)
	case len(rest) > 2 && rest[1] == '/' && dom.IsLetter(rest[2]):
		kind = s.tag(2, endTag)
	case strings.HasPrefix(rest, "<!--"):
		s.at, kind = start+commentLength(rest), comment
	case s.cdata && strings.HasPrefix(rest, cdataStart):
		s.skipPast(cdataEnd)
		kind = cdataSection
	case len(rest) > 1 && (rest[1] == '!' || rest[1] == '?' || rest[1] == '/' && len(rest) > 2):
		s.skipPast(">")
		kind = comment
	default:
		s.at, kind = start+1, strayBracket
	}
	return text, s.src[start:s.at], kind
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
		if s[at-2:at] == "--" || at >= len("<!----!") && s[at-3:at] == "--!" {
			return at + 1
		}
	}
}

// tag reads a tag whose name starts at offset. A tag that the input cuts short does not count.
func (s *scanner) tag(offset int, kind token) token {
	src, i := s.src, s.at+offset
	s.name, i = lowerName(src, i, false)
	s.attrs, s.selfClosing = s.attrs[:0], false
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
	start, upper := i, false
	for ; i < len(src); i++ {
		c := src[i]
		if c >= 'a' {
			continue
		}
		if c == '=' && stopAtEquals && i > start || endsName(c) {
			break
		}
		upper = upper || c-'A' < 26
	}
	if upper {
		return strings.ToLower(src[start:i]), i
	}
	return src[start:i], i
}

func (s *scanner) attribute(start int) (end int) {
	src := s.src
	var a attribute
	a.key, end = lowerName(src, start, true)
	if i := skipSpace(src, end); i < len(src) && src[i] == '=' {
		i = skipSpace(src, i+1)
		if i < len(src) && (src[i] == '"' || src[i] == '\'') {
			size := strings.IndexByte(src[i+1:], src[i])
			if size < 0 {
				return len(src)
			}
			a.value, end = src[i+1:i+1+size], i+size+2
		} else {
			for end = i; end < len(src) && !dom.IsSpace(src[end]) && src[end] != '>'; {
				end++
			}
			a.value = src[i:end]
		}
	}
	if (len(s.attrs) < maxTagAttributes || mayHide(a.key)) && !s.has(a.key) {
		s.attrs = append(s.attrs, a)
	}
	return end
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
	if s.at += end; end < len(rest) {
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
		if at += i; startsTag(s[at:], "</", name) {
			return at
		}
	}
}

func startsTag(s, opening, name string) bool {
	end := len(opening) + len(name)
	return len(s) > end && s[len(opening)]|0x20 == name[0] && s[:len(opening)] == opening &&
		endsName(s[end]) && strings.EqualFold(s[len(opening):end], name)
}

// scriptLength finds the end of a script. Between "<!--" and "-->", a "<script>" hides one "</script>".
func scriptLength(s string) int {
	escaped, nested := false, false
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
			escaped, nested = false, false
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
