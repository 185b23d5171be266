package commonmark

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"golang.org/x/net/html/atom"
)

// markupBlock is lines of tags and text in which markdown means nothing.
type markupBlock struct {
	*ast.HTMLBlock
	end      int  // it takes every line that starts before this place
	runsOn   bool // and then, as HTML does in CommonMark, lines up to a blank one
	isModule bool // it is JavaScript
}

// markupParser takes the place of goldmark's parser of HTML blocks, which would swallow a fence after a tag.
type markupParser struct{ *source }

func (markupParser) Trigger() []byte                             { return []byte("<{") }
func (markupParser) CanInterruptParagraph() bool                 { return true }
func (markupParser) CanAcceptIndentedLine() bool                 { return false }
func (markupParser) Close(ast.Node, text.Reader, parser.Context) {}

func (p markupParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, start := p.line(reader)
	end, onlyTags := p.runOfTags(start, ast.IsParagraph(pc.LastOpenedBlock().Node))
	if end == start {
		return nil, parser.NoChildren
	}
	first, isTag := p.tagAt(p.text[start:])
	isHTML := p.mdxEnd == 0 && isTag && !first.isComponent()
	// Otherwise text after the tags makes a paragraph, unless a paragraph could not hold the tags.
	spansLines := strings.Contains(p.text[start:end], "\n") || p.endOfPre(start) > 0
	if onlyTags || isHTML || spansLines {
		return p.open(&markupBlock{end: end, runsOn: isHTML && !first.isUnseen()}, reader)
	}
	return nil, parser.NoChildren
}

func (p markupParser) open(block *markupBlock, reader text.Reader) (ast.Node, parser.State) {
	block.HTMLBlock = ast.NewHTMLBlock(ast.HTMLBlockKind6)
	p.take(block, reader)
	return block, parser.NoChildren
}

func (p markupParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	block := node.(*markupBlock)
	line, start := p.line(reader)
	if start >= block.end && (!block.runsOn || p.endsHTML(line, start)) {
		return parser.Close
	}
	p.take(block, reader)
	return parser.Continue | parser.NoChildren
}

func (p markupParser) take(block *markupBlock, reader text.Reader) {
	_, segment := reader.PeekLine()
	block.Value.AppendSegment(segment)
	if !block.isModule && segment.Stop >= block.end {
		block.end = max(block.end, p.endOfPre(segment.Start))
	}
	reader.AdvanceToEOL()
}

// endsHTML reports whether a line after HTML is markdown again, even with no blank line between them.
func (p markupParser) endsHTML(line string, start int) bool {
	if opensFence(line) || opensBlock(line) {
		return true
	}
	t, isTag := p.tagAt(p.text[start:])
	if !isTag {
		return isBlank(line) || strings.HasSuffix(strings.TrimRight(p.text[:start], spaces), "</summary>")
	}
	return t.isComponent() && p.standsAlone(t, start)
}

// endOfPre returns where the last pre element that opens in the rest of a line ends, or 0.
func (s *source) endOfPre(from int) int {
	line, _, _ := strings.Cut(s.text[from:], "\n")
	at := strings.LastIndex(line, "<pre")
	if at < 0 || s.endOf("pre") < from+at || nameAt(line[at+1:]) != "pre" {
		return 0
	}
	if before := strings.TrimSpace(line[:at]); before != "" && !strings.HasSuffix(before, ">") {
		return 0 // a sentence names the tag
	}
	return from + at + s.sizeThrough(s.text[from+at:], "</pre>")
}

// runOfTags returns the end of the comments and the tags of blocks that stand at start, one after another, and
// whether the line ends there.
func (s *source) runOfTags(start int, isInParagraph bool) (end int, endsLine bool) {
	end = start
	for {
		rest := strings.TrimLeft(s.text[end:], " \t")
		if rest == "" || rest[0] == '\n' {
			return end, true
		}
		at := len(s.text) - len(rest)
		size := s.blockTagSize(at, isInParagraph && at == start)
		if size == 0 {
			return end, false
		}
		end = at + size
	}
}

// blockTagSize returns the size of what stands at a place, if that is a comment, an unseen element, a
// template, or a tag that opens or closes a block.
func (s *source) blockTagSize(at int, isInParagraph bool) int {
	if size := s.templateSize(s.text[at:]); size > 0 && at < s.mdxEnd {
		return size
	}
	t, size := s.pieceAt(s.text[at:])
	if t.name == "" {
		return size
	}
	if t.isJSX() {
		s.mdxEnd = len(s.text)
	}
	// HTML holds markdown once there has been a component, or where MkDocs says so.
	if t.isBlock() && s.mdxEnd > 0 || t.has("markdown") {
		s.mdxEnd = max(s.mdxEnd, s.endOf(t.name))
	}
	switch {
	case t.isComponent() && s.standsAlone(t, at):
		s.mdxEnd = max(s.mdxEnd, s.endOf(t.name))
		return len(t.raw)
	case t.isBlock() && !s.isPlaceholder(t, at):
		return len(t.raw)
	case t.isPhrase() && !isInParagraph && s.wrapsLines(t, at):
		return len(t.raw)
	}
	return 0
}

// wrapsLines reports whether t, which stands at a place, ends its line and has its other half on another.
func (s *source) wrapsLines(t tag, at int) bool {
	return !t.isEmpty && s.fillsLine(at+len(t.raw)) && s.endOf(t.name) >= at
}

// isPlaceholder reports whether t, which stands at a place, is a word in angle brackets, as in "FROM <table>".
func (s *source) isPlaceholder(t tag, at int) bool {
	switch t.element {
	case atom.P, atom.Li, atom.Dt, atom.Dd, atom.Td, atom.Th, atom.Tr, atom.Hr, atom.Thead, atom.Tbody:
		return false // these need no end tag
	}
	isBareStart := !t.isEnd && !t.isEmpty && !t.hasValues()
	return isBareStart && s.endOf(t.name) < at
}

// standsAlone reports whether the tag of a component is that of a block, and not part of a sentence.
func (s *source) standsAlone(t tag, at int) bool {
	after := at + len(t.raw)
	switch {
	case t.isEnd:
		return true
	case t.isEmpty:
		return s.fillsLine(after) || strings.HasPrefix(strings.TrimLeft(s.text[after:], " "), "<")
	case s.endOf(t.name) < after:
		return false
	}
	line, _, _ := strings.Cut(s.text[after:], "\n")
	s.spend(0, len(line))
	_, rest, _ := strings.Cut(line, "</"+t.name+">")
	return isBlank(rest) || strings.HasPrefix(strings.TrimLeft(rest, " "), "<")
}

// fillsLine reports whether nothing follows a place on its line.
func (s *source) fillsLine(at int) bool {
	rest := strings.TrimLeft(s.text[at:], " \t")
	return rest == "" || rest[0] == '\n'
}

// taggedLineParser starts a new paragraph at a line in which text follows the tag of a block.
type taggedLineParser struct {
	parser.BlockParser // of paragraphs
	source             *source
}

func (taggedLineParser) Trigger() []byte             { return []byte("<") }
func (taggedLineParser) CanInterruptParagraph() bool { return true }

// taggedAttribute on a paragraph says that the tags at its start are those of blocks.
const taggedAttribute = "tagged"

func (p taggedLineParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, start := p.source.line(reader)
	if end, _ := p.source.runOfTags(start, true); end == start {
		return nil, parser.NoChildren
	}
	paragraph, state := p.BlockParser.Open(parent, reader, pc)
	paragraph.SetAttribute(taggedAttribute, text.MultiLineValue{})
	return paragraph, state
}

// inlineTag is a tag in a paragraph, a heading or a cell.
type inlineTag struct {
	*ast.RawHTML
	tag
	at int
}

// inlineTagParser takes the place of goldmark's, which cannot read JSX. It drops comments and unseen elements.
type inlineTagParser struct{ *source }

func (inlineTagParser) Trigger() []byte { return []byte("<{") }

func (p inlineTagParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	_, segment := block.PeekLine()
	lines := parent.(ast.BlockNode).Source()
	rest := p.text[segment.Start:lines[len(lines)-1].Stop]
	if strings.HasPrefix(rest, `{" "}`) || strings.HasPrefix(rest, `{' '}`) {
		block.Advance(len(`{" "}`))
		return ast.NewText(text.NewSingleLineValueFromString(" ", text.IdentityDecoder))
	}
	t, size := p.pieceAt(rest)
	if size == 0 {
		return nil
	}
	p.spend(1+len(t.attrs), 0)
	advanceTo(block, segment.Start+size)
	return &inlineTag{ast.NewRawHTML(text.MultiLineValue{}), t, segment.Start}
}

// advanceTo moves a paragraph's reader to a place in the source.
func advanceTo(block text.Reader, place int) {
	line, segment := block.PeekLine()
	for len(line) > 0 && segment.Stop < place {
		block.AdvanceLine()
		line, segment = block.PeekLine()
	}
	block.Advance(max(0, place-segment.Start))
}
