package commonmark

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// codeIndent is the indentation that makes code in CommonMark.
const codeIndent = 4

// margin holds blocks that are indented without being code.
type margin struct {
	*ast.Blockquote
	width     int
	container tag    // the admonition or tab of MkDocs that it is, if any
	footnote  string // or the label of its footnote
}

// marginParser takes indentation off in MDX, and from a block that directly follows text or a tag.
type marginParser struct{ *source }

func (marginParser) Trigger() []byte                             { return nil }
func (marginParser) CanInterruptParagraph() bool                 { return true }
func (marginParser) CanAcceptIndentedLine() bool                 { return true }
func (marginParser) Close(ast.Node, text.Reader, parser.Context) {}

func (p marginParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	width := pc.BlockIndent()
	if width < codeIndent {
		return nil, parser.NoChildren
	}
	line, start := p.line(reader)
	last := pc.LastOpenedBlock().Node
	markup, followsMarkup := last.(*markupBlock)
	followsText := ast.IsParagraph(last)
	var opens bool
	switch {
	case opensFence(line):
		_, followsList := parent.LastChild().(*ast.List) // it was meant for the last item
		isAttached := followsText || followsMarkup || followsList
		opens = start < p.mdxEnd || isAttached
	case followsMarkup && markup.runsOn: // it has ended the HTML
		opens = !isBlank(line)
	case start < p.mdxEnd && followsText:
		opens = p.interruptsText(line, start)
	default:
		opens = start < p.mdxEnd && !isBlank(line)
	}
	if !opens {
		p.spend(1, 0) // for the code that it may be
		return nil, parser.NoChildren
	}
	return p.openMargin(parent, reader, width)
}

func (p marginParser) openMargin(parent ast.Node, reader text.Reader, width int) (ast.Node, parser.State) {
	p.spendOnBlock(parent)
	skipIndent(reader, width)
	return &margin{Blockquote: ast.NewBlockquote(), width: width}, parser.HasChildren
}

// interruptsText reports whether an indented line would end a paragraph if it were not indented.
func (p marginParser) interruptsText(line string, start int) bool {
	if opensBlock(line) {
		return true
	}
	end, _ := p.runOfTags(start, true)
	return end > start
}

func (p marginParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	m := node.(*margin)
	line, _ := reader.PeekLine()
	indent, _ := util.IndentWidth(line, reader.LineOffset())
	goesOn := indent >= m.width || util.IsBlank(line) || p.isMidBlock(m, reader, pc)
	if !goesOn {
		return parser.Close
	}
	skipIndent(reader, min(indent, m.width))
	return parser.Continue | parser.HasChildren
}

// isMidBlock reports whether a fence or a tag in the margin has yet to end, whatever the indentation of its lines.
func (p marginParser) isMidBlock(m *margin, reader text.Reader, pc parser.Context) bool {
	last := pc.LastOpenedBlock().Node
	if last.Parent() != ast.Node(m) {
		return false
	}
	switch last := last.(type) {
	case *ast.CodeBlock:
		return last.CodeBlockKind == ast.CodeBlockKindFenced
	case *markupBlock:
		_, start := p.line(reader)
		return start < last.end
	}
	return false
}

func skipIndent(reader text.Reader, width int) {
	line, _ := reader.PeekLine()
	size, padding := util.IndentPosition(line, reader.LineOffset(), width)
	reader.AdvanceAndSetPadding(size, padding)
}

// tabbedFenceParser takes a tab off the lines of a fence that it indents by less than four columns, as it may
// in a list. goldmark would take one column off, and leave the others in the code.
type tabbedFenceParser struct{ marginParser }

func (tabbedFenceParser) Trigger() []byte             { return []byte("`~") }
func (tabbedFenceParser) CanAcceptIndentedLine() bool { return false }

func (p tabbedFenceParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := p.line(reader); pc.BlockIndent() == pc.BlockOffset() || !opensFence(line) {
		return nil, parser.NoChildren
	}
	return p.openMargin(parent, reader, pc.BlockIndent())
}

// labelledMarginParser reads the blocks whose content is indented under a label: a footnote, and in MkDocs
// a definition, `!!! note "Title"`, `??? note` and `=== "Tab"`.
type labelledMarginParser struct{ marginParser }

func (labelledMarginParser) Trigger() []byte             { return []byte("[:!?=") }
func (labelledMarginParser) CanAcceptIndentedLine() bool { return false }

func (p labelledMarginParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := p.line(reader)
	m := margin{width: codeIndent, footnote: footnoteLabel(line)}
	if m.footnote != "" {
		rest := strings.TrimLeft(line[len(m.footnote):], " \t")
		reader.Advance(pc.BlockOffset() + len(line) - len(rest))
	} else {
		m.container = admonition(strings.TrimSpace(line))
		if m.container.name == "" {
			return nil, parser.NoChildren
		}
		m.width += pc.BlockIndent()
		reader.AdvanceToEOL()
	}
	m.Blockquote = ast.NewBlockquote()
	return &m, parser.HasChildren
}

// footnoteLabel returns the "[^name]:" that line starts with, or the colon of a definition, or "".
func footnoteLabel(line string) string {
	if strings.HasPrefix(line, ":   ") {
		return ":"
	}
	if !strings.HasPrefix(line, "[^") {
		return ""
	}
	end := strings.IndexAny(line, "] \t")
	if end <= len("[^") || !strings.HasPrefix(line[end:], "]:") {
		return ""
	}
	return line[:end+len("]:")]
}

// admonition returns the component that a line of MkDocs opens, or one without a name.
func admonition(line string) tag {
	mark, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	switch mark {
	case "!!!", "???", "???+":
		kind := wordAt(rest, "-_")
		return titled(kind, rest[len(kind):])
	case "===", "===+", "===!":
		if unquote(rest) != rest {
			return titled("Tab", rest)
		}
	}
	return tag{}
}

// titled returns a component as if it had been written as a tag.
func titled(name, title string) tag {
	return tag{name: name, attrs: []attribute{{key: "title", value: unquote(strings.TrimSpace(title))}}}
}

// containerLine opens or closes a container of VitePress or Docusaurus: "::: tip Title", ":::tip[Title]", ":::".
type containerLine struct {
	*ast.ThematicBreak
	opens tag // without a name, if it closes one
}

type containerParser struct{}

func (containerParser) Trigger() []byte                             { return []byte(":") }
func (containerParser) CanInterruptParagraph() bool                 { return true }
func (containerParser) CanAcceptIndentedLine() bool                 { return false }
func (containerParser) Close(ast.Node, text.Reader, parser.Context) {}

func (containerParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}

func (containerParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	raw, _ := reader.PeekLine()
	line := strings.TrimSpace(util.BytesToReadOnlyString(raw))
	rest := strings.TrimSpace(strings.TrimLeft(line, ":"))
	kind := nameAt(rest)
	isSentence := kind == "" && rest != "" || strings.HasSuffix(rest, ":::")
	if !strings.HasPrefix(line, ":::") || isSentence {
		return nil, parser.NoChildren
	}
	title := rest[len(kind):]
	if strings.HasPrefix(title, "[") && strings.HasSuffix(title, "]") {
		title = title[1 : len(title)-1]
	}
	reader.AdvanceToEOL()
	return &containerLine{ast.NewThematicBreak(), titled(kind, title)}, parser.NoChildren
}
