package parse

import (
	"bytes"
	"slices"

	"webfetch/extract/internal/dom"
)

// scanner finds where tags, comments and raw text begin and end, by the rules of the HTML
// tokenizer. It decodes nothing and builds nothing: that is html.Parse's work.
type scanner struct {
	src []byte
	at  int

	name        []byte // of the last tag, in lower case
	attrs       []attribute
	selfClosing bool
}

type attribute struct {
	key, value []byte
	whole      []byte // as written, with its quotes
}

type token int

const (
	endOfInput token = iota
	strayBracket
	startTag
	endTag
	comment
)

// maxAttributes is far above any real tag, and keeps one endless tag from filling memory.
const maxAttributes = 2048

func isSpace(c byte) bool  { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }
func endsName(c byte) bool { return c <= '>' && (isSpace(c) || c == '/' || c == '>') }

// next returns the text up to the next piece of markup, that markup, and its kind.
func (s *scanner) next() (text, markup []byte, kind token) {
	rest := s.src[s.at:]
	i := 0
	if len(rest) == 0 || rest[0] != '<' {
		if i = bytes.IndexByte(rest, '<'); i < 0 {
			s.at = len(s.src)
			return rest, nil, endOfInput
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
	case bytes.HasPrefix(rest, []byte("<!--")):
		s.at, kind = start+commentLength(rest), comment
	case len(rest) > 1 && (rest[1] == '!' || rest[1] == '?' || rest[1] == '/' && len(rest) > 2):
		s.skipPast('>')
		kind = comment
	default:
		s.at, kind = start+1, strayBracket
	}
	return text, s.src[start:s.at], kind
}

func (s *scanner) skipPast(c byte) {
	if i := bytes.IndexByte(s.src[s.at:], c); i >= 0 {
		s.at += i + 1
	} else {
		s.at = len(s.src)
	}
}

func commentLength(b []byte) int {
	for at := len("<!--"); ; at++ {
		i := bytes.IndexByte(b[at:], '>')
		if i < 0 {
			return len(b)
		}
		at += i
		if string(b[at-2:at]) == "--" || at >= len("<!----!") && string(b[at-3:at]) == "--!" {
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
func lowerName(src []byte, i int, stopAtEquals bool) ([]byte, int) {
	start, upper := i, false
	for ; i < len(src); i++ {
		c := src[i]
		if c >= 'a' {
			continue
		}
		if endsName(c) || c == '=' && stopAtEquals && i > start {
			break
		}
		upper = upper || c-'A' < 26
	}
	if upper {
		return bytes.ToLower(src[start:i]), i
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
			size := bytes.IndexByte(src[i+1:], src[i])
			if size < 0 {
				return len(src)
			}
			a.value, end = src[i+1:i+1+size], i+size+2
		} else {
			from := i
			for i < len(src) && !isSpace(src[i]) && src[i] != '>' {
				i++
			}
			if a.value = src[from:i]; i == from {
				s.add(a, start, end)
				return i
			}
			end = i
		}
	}
	s.add(a, start, end)
	return end
}

func (s *scanner) add(a attribute, start, end int) {
	if len(s.attrs) < maxAttributes {
		a.whole = s.src[start:end]
		s.attrs = append(s.attrs, a)
	}
}

func skipSpace(src []byte, i int) int {
	for i < len(src) && isSpace(src[i]) {
		i++
	}
	return i
}

// value returns an attribute of the last tag, with its entities still encoded.
func (s *scanner) value(key string) []byte {
	for i := range s.attrs {
		if string(s.attrs[i].key) == key {
			return s.attrs[i].value
		}
	}
	return nil
}

func (s *scanner) has(key string) bool {
	return slices.ContainsFunc(s.attrs, func(a attribute) bool { return string(a.key) == key })
}

// opensRawText reports whether what follows the last start tag is text, whatever it looks like.
func (s *scanner) opensRawText() bool {
	switch string(s.name) {
	case "script", "style", "title", "textarea", "iframe", "noembed", "noframes", "xmp", "plaintext":
		return true
	}
	return false
}

// rawText returns the content of the raw-text element just opened, and moves past its end tag.
func (s *scanner) rawText() []byte {
	name, rest := s.name, s.src[s.at:]
	end := len(rest)
	switch string(name) {
	case "plaintext":
	case "script":
		end = scriptLength(rest)
	default:
		end = indexTag(rest, "</", name)
	}
	if s.at += end; end < len(rest) {
		s.tag(len("</"), endTag)
	}
	return rest[:end]
}

// indexTag returns where the tag first occurs, or len(b).
func indexTag(b []byte, opening string, name []byte) int {
	for at := 0; ; at++ {
		i := bytes.IndexByte(b[at:], '<')
		if i < 0 {
			return len(b)
		}
		if at += i; startsTag(b[at:], opening, name) {
			return at
		}
	}
}

func startsTag(b []byte, opening string, name []byte) bool {
	end := len(opening) + len(name)
	return len(b) > end && b[len(opening)]|0x20 == name[0] && string(b[:len(opening)]) == opening &&
		endsName(b[end]) && bytes.EqualFold(b[len(opening):end], name)
}

// scriptLength finds the end of a script. Between "<!--" and "-->", a "<script>" hides one "</script>".
func scriptLength(b []byte) int {
	script := []byte("script")
	escaped, nested := false, false
	for at := 0; at < len(b); at++ {
		if !escaped {
			i := bytes.IndexByte(b[at:], '<')
			if i < 0 {
				break
			}
			at += i
		}
		switch rest := b[at:]; {
		case b[at] == '>' && string(b[at-2:at]) == "--":
			escaped, nested = false, false
		case b[at] != '<':
		case startsTag(rest, "</", script):
			if !nested {
				return at
			}
			nested = false
		case escaped:
			nested = nested || startsTag(rest, "<", script)
		default:
			escaped = bytes.HasPrefix(rest, []byte("<!--"))
		}
	}
	return len(b)
}
