package markdown

import (
	"bytes"
	"slices"
	"time"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxMarkupSteps bounds the size of goldmark's tree: it counts lines, cells and marks.
const maxMarkupSteps = 150_000

// parseMarkdown parses src with raw HTML switched off, as it will be once it is escaped. It returns
// nil if that takes too long.
func parseMarkdown(src []byte, tables bool, deadline time.Time) (doc ast.Node) {
	dog := &watchdog{deadline: deadline, steps: bytes.Count(src, []byte("\n"))}
	options := []parser.Option{
		parser.WithBlockParsers(
			util.Prioritized(blockWatchdog{watchdog: dog}, 0),
			util.Prioritized(parser.NewSetextHeadingParser(), 100), util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300), util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500), util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700), util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000)),
		parser.WithInlineParsers(util.Prioritized(dog, 0), util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200), util.Prioritized(parser.NewAutoLinkParser(), 300)),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	}
	if tables {
		dog.steps += tableCells(src)
		options = append(options, parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)))
	}
	defer func() {
		if recover() != nil {
			doc = nil
		}
	}()
	dog.step()
	return parser.NewParser(options...).Parse(text.NewReader(src))
}

// tableCells is at least the number of cells that goldmark would make, as it pads every row to the header's width.
func tableCells(src []byte) int {
	cells, width := 0, 0
	for line := range bytes.Lines(src) {
		if len(line) == 1 {
			width = 0
		}
		width = max(width, bytes.Count(line, []byte("|")))
		cells = min(cells+width, maxMarkupSteps)
	}
	return cells
}

// watchdog is a parser that parses nothing. It is asked first at every mark, and so can end a parse.
type watchdog struct {
	deadline time.Time
	steps    int
}

func (w *watchdog) step() {
	if w.steps++; w.steps > maxMarkupSteps || time.Until(w.deadline) < 0 {
		panic("markdown is too intricate to check")
	}
}

func (w *watchdog) Trigger() []byte { return []byte("[]`<!") }

func (w *watchdog) Parse(ast.Node, text.Reader, parser.Context) ast.Node {
	w.step()
	return nil
}

type blockWatchdog struct {
	parser.BlockParser // never reached, since Open opens nothing
	watchdog           *watchdog
}

func (blockWatchdog) Trigger() []byte             { return []byte(">-+*[0123456789") }
func (blockWatchdog) CanInterruptParagraph() bool { return true }
func (blockWatchdog) CanAcceptIndentedLine() bool { return false }

func (b blockWatchdog) Open(ast.Node, text.Reader, parser.Context) (ast.Node, parser.State) {
	b.watchdog.step()
	return nil, parser.NoChildren
}

// outsideCode returns those of the offsets that are not in code. Renderers with and without
// tables pair backticks differently, and both must agree.
func outsideCode(src []byte, offsets []int, deadline time.Time) (live []int, ok bool) {
	for _, tables := range []bool{false, true} {
		if tables && !bytes.Contains(src, []byte("|")) {
			break
		}
		doc := parseMarkdown(src, tables, deadline)
		if doc == nil {
			return nil, false
		}
		code := codeSegments(doc)
		for _, at := range offsets {
			for len(code) > 0 && code[0].Stop <= at {
				code = code[1:]
			}
			if len(code) == 0 || at < code[0].Start {
				live = append(live, at)
			}
		}
	}
	slices.Sort(live)
	return slices.Compact(live), true
}

func codeSegments(doc ast.Node) []text.Segment {
	var segments []text.Segment
	eachNode(doc, func(n ast.Node) {
		switch n.Kind() {
		case ast.KindCodeBlock, ast.KindFencedCodeBlock:
			segments = append(segments, n.Lines().Sliced(0, n.Lines().Len())...)
		case ast.KindText:
			if t, isText := n.(*ast.Text); isText && n.Parent().Kind() == ast.KindCodeSpan {
				segments = append(segments, t.Segment)
			}
		}
	})
	return segments
}

// eachNode visits the tree in order without recursing: quotes can nest as deep as the text is long.
func eachNode(n ast.Node, visit func(ast.Node)) {
	for n != nil {
		visit(n)
		if n.HasChildren() {
			n = n.FirstChild()
			continue
		}
		for n != nil && n.NextSibling() == nil {
			n = n.Parent()
		}
		if n != nil {
			n = n.NextSibling()
		}
	}
}

// ResolveIn makes the links of ready-made markdown absolute, where that can be done.
func (l Links) ResolveIn(markdown string) string {
	src := []byte(markdown)
	if !bytes.Contains(src, []byte("](")) && !bytes.Contains(src, []byte("]:")) {
		return markdown
	}
	type edit struct {
		start, end int
		target     string
	}
	var edits []edit
	eachNode(parseMarkdown(src, false, time.Now().Add(maxCheckTime)), func(n ast.Node) {
		link, isLink := n.(*ast.Link)
		if !isLink || len(link.Destination) == 0 {
			return
		}
		// goldmark keeps no position for a destination, but it is a slice of the source.
		start := cap(src) - cap(link.Destination)
		if start < 0 || start >= len(src) || &src[start] != &link.Destination[0] {
			return
		}
		href := string(util.UnescapePunctuations(link.Destination))
		if target := l.Resolve(href); target != "" && !hasScheme(href) {
			edits = append(edits, edit{start, start + len(link.Destination), target})
		}
	})
	slices.SortFunc(edits, func(a, b edit) int { return a.start - b.start })
	var out []byte
	copied := 0
	for _, e := range slices.Compact(edits) {
		if len(out) < maxOutput {
			out, copied = append(append(out, src[copied:e.start]...), e.target...), e.end
		}
	}
	return string(append(out, src[copied:]...))
}
