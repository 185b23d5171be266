package feed

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

const (
	// maxProlog is how far into a text the root of a feed may start.
	maxProlog = 4 << 10
	// maxFields bounds the entries, fields and attributes of a feed together, and maxAttributes those of one field.
	maxFields     = 200_000
	maxAttributes = 16
	// maxTagBytes is far more than any tag of a feed needs. The attributes of a longer one are not read.
	maxTagBytes = 16 << 10
)

// field is an element of a feed or of an entry.
type field struct {
	name    string // in lower case, with its prefix
	attrs   []html.Attribute
	content string // as written
}

// record is a feed or an entry.
type record struct {
	base   string // its xml:base
	fields []field
}

// scanner reads the tags of XML, and passes over all else.
type scanner struct {
	src        string
	tokens     *html.Tokenizer
	start, end int // of the tag

	kind html.TokenType // ErrorToken at the end
	name string         // without the prefix that stands for Atom

	atomPrefix string
}

func newScanner(src string) *scanner {
	tokens := html.NewTokenizer(strings.NewReader(src))
	tokens.AllowCDATA(true)
	return &scanner{src: src, tokens: tokens, atomPrefix: "atom:"}
}

// next moves to the next tag, and reports whether there is one.
func (s *scanner) next() bool {
	for {
		s.kind = s.tokens.Next()
		s.start = s.end
		s.end += len(s.tokens.Raw())
		switch s.kind {
		case html.ErrorToken:
			s.name = ""
			return false
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			s.tokens.NextIsNotRawText()
			name, _ := s.tokens.TagName()
			s.learnAtomPrefix()
			s.name = strings.TrimPrefix(string(name), s.atomPrefix)
			return true
		}
	}
}

// learnAtomPrefix notes a prefix that the tag binds to Atom. Other prefixes are known by their usual names.
func (s *scanner) learnAtomPrefix() {
	before, _, found := strings.Cut(s.src[s.start:s.end], `="http://www.w3.org/2005/Atom"`)
	if at := strings.LastIndex(before, "xmlns"); found && at >= 0 {
		if prefix, isPrefixed := strings.CutPrefix(before[at:], "xmlns:"); isPrefixed {
			s.atomPrefix = strings.ToLower(prefix) + ":"
		}
	}
}

// opening returns the field that the tag opens, without its content.
func (s *scanner) opening() field {
	f := field{name: s.name}
	for hasMore := s.end-s.start <= maxTagBytes; hasMore && len(f.attrs) < maxAttributes; {
		var key, value []byte
		key, value, hasMore = s.tokens.TagAttr()
		if len(key) > 0 && !bytes.HasPrefix(key, []byte("xmlns")) {
			f.attrs = append(f.attrs, html.Attribute{Key: string(key), Val: string(value)})
		}
	}
	return f
}

// field reads the element that the tag opens. One that is left open ends where an entry starts or ends, and the
// scanner stays at that tag. Otherwise it moves to the tag after the element.
func (s *scanner) field() field {
	f := s.opening()
	name, from := s.name, s.end
	depth := 0
	if s.kind == html.StartTagToken {
		depth = 1
	}
	for depth > 0 && s.next() && !isEntry(s.name) {
		switch {
		case s.name != name:
		case s.kind == html.StartTagToken:
			depth++
		case s.kind == html.EndTagToken:
			depth--
		}
	}
	f.content = s.src[from:max(from, s.start)]
	if depth == 0 {
		s.next()
	}
	return f
}

func isEntry(name string) bool { return name == "item" || name == "entry" }

// Is reports whether text is a feed, by its root element.
func Is(text []byte) bool {
	prolog := text[:min(len(text), maxProlog)]
	if !dom.ContainsAny(string(prolog), "<rss", "<feed", ":feed", ":RDF") {
		return false
	}
	s := newScanner(string(prolog))
	s.next()
	switch s.name {
	case "rss", "feed":
		return true
	case "rdf:rdf":
		return bytes.Contains(prolog, []byte("purl.org/rss/1.0")) || bytes.Contains(prolog, []byte("netscape.com/rdf"))
	}
	return false
}

// scan returns the fields of a feed and its entries, and whether those are all of them.
func scan(src string) (head record, entries []record, isWhole bool) {
	s := newScanner(src)
	s.next()
	head.base = s.opening().attr("xml:base")
	s.next()
	current := &head
	for count := 0; s.kind != html.ErrorToken; count++ {
		if count >= maxFields {
			return head, entries, false
		}
		switch {
		case isEntry(s.name) && s.kind == html.StartTagToken:
			entries = append(entries, record{base: s.opening().attr("xml:base")})
			current = &entries[len(entries)-1]
		case isEntry(s.name):
			current = &head
		case s.kind == html.EndTagToken, s.name == "channel", s.name == "media:group": // their fields count as they are
		default:
			f := s.field()
			count += len(f.attrs)
			current.fields = append(current.fields, f)
			continue
		}
		s.next()
	}
	return head, entries, true
}

func (f field) attr(key string) string {
	for _, a := range f.attrs {
		if a.Key == key {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}

// child returns the first element of that name in f, or a field with no name.
func (f field) child(name string) field {
	if !strings.Contains(f.content, name+">") {
		return field{}
	}
	for s := newScanner(f.content); s.next(); {
		if s.name[strings.IndexByte(s.name, ':')+1:] == name && s.kind == html.StartTagToken {
			return s.field()
		}
	}
	return field{}
}
