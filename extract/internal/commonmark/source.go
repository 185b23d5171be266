package commonmark

import (
	"strings"

	"github.com/yuin/goldmark/v2/text"
)

// source is the text that is being parsed, and what is known of it so far.
type source struct {
	*meter
	text    string
	mdxEnd  int            // up to here the text is MDX, which has no indented code
	lastEnd map[string]int // where the last end tag of each name is; made on first use
}

// line returns what is left of the reader's line without its indentation, and where in the text that starts.
func (s *source) line(reader text.Reader) (line string, start int) {
	_, segment := reader.PeekLine()
	line = strings.TrimLeft(s.text[segment.Start:segment.Stop], " \t")
	return line, segment.Stop - len(line)
}

// endOf returns where the last end tag of a name is, or 0 if there is none.
func (s *source) endOf(name string) int {
	if s.lastEnd == nil {
		s.findEnds()
	}
	return s.lastEnd[name]
}

func (s *source) findEnds() {
	s.lastEnd = map[string]int{}
	for at := 0; ; {
		i := strings.Index(s.text[at:], "</")
		if i < 0 {
			return
		}
		at += i + len("</")
		name, _ := identify(nameAt(s.text[at:]))
		if s.lastEnd[name] == 0 {
			s.spend(1, 0)
		}
		s.lastEnd[name] = at
	}
}

func opensFence(line string) bool {
	info := strings.TrimLeft(line, "`")
	return strings.HasPrefix(line, "```") && !strings.Contains(info, "`") || strings.HasPrefix(line, "~~~")
}

// opensBlock reports whether a line starts as a list, a quote, a heading or a container does.
func opensBlock(line string) bool {
	marks := [...]string{"- ", "* ", "+ ", "1. ", "> ", "# ", "## ", "### ", "#### ", ":::", "!!! ", "??? ", `=== "`}
	for _, mark := range marks {
		if strings.HasPrefix(line, mark) {
			return true
		}
	}
	return false
}

// pieceAt returns the tag that text starts with, and its size, or 0. A comment, or the whole of an unseen
// element, is a tag without a name.
func (s *source) pieceAt(text string) (_ tag, size int) {
	t, isTag := s.tagAt(text)
	switch {
	case !isTag:
		size = s.commentSize(text)
	case t.isUnseen() && s.endOf(t.name) > 0:
		size = s.sizeThrough(text, "</"+t.raw[1:1+len(t.name)]+">")
	}
	if size > 0 {
		return tag{raw: text[:size]}, size
	}
	return t, len(t.raw)
}
