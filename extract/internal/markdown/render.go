// Package markdown writes a normalised tree as markdown, and keeps images and raw HTML out of any markdown.
package markdown

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// maxOutput bounds what long link targets and deep indentation can make of a page.
	maxOutput = 8 << 20
	// maxIndent is the deepest nesting, in bytes of line prefix; deeper lists and quotes are flattened.
	maxIndent = 48
)

// Render returns the markdown of root, and whether it is all of it.
func Render(root *html.Node, links Links) (text string, whole bool) {
	r := renderer{links: links, out: make([]byte, 0, 8<<10)}
	r.node(root)
	r.endParagraph()
	return string(r.out), !r.full()
}

// full counts link targets twice, since resolving them is most of what a page of links costs.
func (r *renderer) full() bool { return len(r.out)+len(r.line.out)+r.linked > maxOutput }

// renderer writes blocks. Containers are written lazily, so that one with no text leaves no trace.
type renderer struct {
	links  Links
	linked int // bytes of link targets so far
	out    []byte
	line   inline // the paragraph being gathered

	prefix  []byte // what starts a line inside the open lists and quotes
	lead    []byte // the same for the next line, with the markers of items that have no line yet
	written int    // how much of prefix the previous line had
	tight   bool   // the next block follows with no blank line
	rule    bool   // a thematic break comes before the next block
	heading int
	inCell  bool // everything goes on one line
	inItem  bool
}

func (r *renderer) children(n *html.Node) {
	for c := n.FirstChild; c != nil && !r.full(); c = c.NextSibling {
		r.node(c)
	}
}

func (r *renderer) node(n *html.Node) {
	switch {
	case n.Type == html.TextNode:
		r.line.text(n.Data)
	case n.FirstChild == nil && n.DataAtom != atom.Br && n.DataAtom != atom.Hr:
		if dom.IsBlock(n) {
			r.endParagraph()
		}
	case dom.IsBlock(n):
		r.endParagraph()
		r.block(n)
		r.endParagraph()
	default:
		r.phrase(n)
	}
}

func (r *renderer) block(n *html.Node) {
	if r.inCell || r.heading > 0 {
		r.flatBlock(n)
		return
	}
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		r.headingBlock(n)
	case atom.Pre:
		r.code(dom.Text(n), dom.Attr(n, "data-lang"))
	case atom.Ul, atom.Ol, atom.Menu, atom.Dir:
		r.list(n)
	case atom.Li:
		r.container("- ", "  ", n)
	case atom.Blockquote:
		r.container("> ", "> ", n)
	case atom.Table:
		r.table(n)
	case atom.Hr:
		r.rule = len(r.prefix) == 0
	case atom.Dt, atom.Summary:
		r.styled(n, style{bold: true})
	default:
		r.children(n)
	}
}

// flatBlock writes a block where there can be no new line: in a table cell or a heading.
func (r *renderer) flatBlock(n *html.Node) {
	switch n.DataAtom {
	case atom.Pre:
		for line := range strings.SplitSeq(dom.Text(n), "\n") {
			r.line.codeLine(line)
			r.line.lineBreak()
		}
	case atom.Li:
		if label, short := dom.Label(n); r.inCell && (label != "" || !short) {
			r.line.text("• ")
			r.line.glued = true
		}
		r.children(n)
	default:
		r.children(n)
	}
}

func (r *renderer) headingBlock(n *html.Node) {
	// An unclosed heading tag swallows the paragraphs after it.
	if label, short := dom.Label(n); !short || len(label) > 300 && dom.Find(n, dom.IsBlock) != nil {
		r.children(n)
		return
	}
	r.heading, r.line.breakAs = dom.HeadingLevel(n), " "
	r.children(n)
	if text := r.line.take(); len(text) > 0 {
		r.startBlock()
		r.writeLine([]byte(Heading(r.heading, string(text))))
	}
	r.heading, r.line.breakAs = 0, ""
}

func (r *renderer) endParagraph() {
	if r.inCell || r.heading > 0 {
		r.line.lineBreak()
		return
	}
	text := r.line.take()
	if len(text) == 0 {
		return
	}
	r.startBlock()
	for line := range bytes.SplitSeq(text, []byte("\n")) {
		r.writeLine(escapeLineStart(line))
	}
}

// startBlock separates the block to come from the one before.
func (r *renderer) startBlock() {
	if len(r.out) > 0 && !r.tight {
		r.out = append(append(r.out, '\n'), bytes.TrimRight(r.prefix[:r.written], " ")...)
		if r.rule {
			r.out = append(r.out, "\n---\n"...)
		}
	}
	r.tight, r.rule = false, false
}

func (r *renderer) writeLine(line []byte) {
	if len(r.out) > 0 {
		r.out = append(r.out, '\n')
	}
	if len(line) == 0 {
		r.out = append(r.out, bytes.TrimRight(r.lead, " ")...)
	} else {
		r.out = append(append(r.out, r.lead...), line...)
	}
	r.lead, r.written = append(r.lead[:0], r.prefix...), len(r.prefix)
}

// container writes n with a marker on its first line and an indent on the others.
func (r *renderer) container(marker, indent string, n *html.Node) {
	size := len(r.prefix)
	if size < maxIndent {
		r.lead, r.prefix = append(r.lead, marker...), append(r.prefix, indent...)
	}
	outer := r.inItem
	r.inItem = indent != "> "
	if dom.IsList(n) { // a list that the page put beside its item, not in it
		r.node(n)
	} else {
		r.children(n)
	}
	r.endParagraph()
	r.inItem = outer
	r.lead, r.prefix, r.written = r.lead[:size], r.prefix[:size], min(r.written, size)
}

func (r *renderer) code(text, language string) {
	if dom.Blank(text) {
		return
	}
	fence := strings.Repeat("`", max(3, longestRun(text, '`')+1))
	// An indented fence holds the same code, and none of its lines starts as a note does.
	indent := ""
	if len(r.prefix) == 0 && slices.ContainsFunc(noteStarts[:], func(start string) bool { return strings.Contains(text, start) }) {
		indent = " "
	}
	r.startBlock()
	r.writeLine([]byte(indent + fence + safeLanguage(language)))
	for line := range strings.SplitSeq(text, "\n") {
		if r.writeLine([]byte(indent + line)); r.full() {
			break
		}
	}
	r.writeLine([]byte(indent + fence))
}

func safeLanguage(name string) string {
	if strings.ContainsAny(name, "`<[ \n\t") || len(name) > 24 {
		return ""
	}
	return dom.Visible(name)
}

func longestRun(s string, c byte) int {
	longest := 0
	for {
		i := strings.IndexByte(s, c)
		if i < 0 {
			return longest
		}
		rest := strings.TrimLeft(s[i:], string(c))
		longest, s = max(longest, len(s)-i-len(rest)), rest
	}
}
