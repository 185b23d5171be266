package markdown

import (
	"bytes"
	"slices"
	"time"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// maxMarkupSteps bounds the size of goldmark's tree: it counts lines, cells and marks.
const maxMarkupSteps = 150_000

// parseMarkdown parses src with raw HTML switched off, as it will be once it is escaped. It returns
// nil if that takes too long.
func parseMarkdown(src []byte, tables bool, deadline time.Time) (doc ast.Node) {
	dog := &watchdog{deadline: deadline, steps: bytes.Count(src, []byte("\n"))}
	options := []parser.Option{
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(inOrder[parser.BlockParser](blockWatchdog{watchdog: dog}, parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(),
			parser.NewListParser(), parser.NewListItemParser(), parser.NewCodeBlockParser(), parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(), parser.NewParagraphParser())...),
		parser.WithInlineParsers(inOrder[parser.InlineParser](dog, parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser())...),
		parser.WithParagraphTransformers(inOrder(parser.LinkReferenceParagraphTransformer)...),
	}
	if tables {
		dog.steps += tableCells(src)
		options = append(options, parser.WithExtensions(extension.NewTableParser()))
	}
	defer func() {
		if recover() != nil {
			doc = nil
		}
	}()
	dog.step()
	return parser.New(options...).Parse(src)
}

func inOrder[T any](parsers ...T) []util.PrioritizedValue[T] {
	ranked := make([]util.PrioritizedValue[T], len(parsers))
	for i, p := range parsers {
		ranked[i] = util.Prioritized(p, i)
	}
	return ranked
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
		code := codeRanges(doc, src)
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

func codeRanges(doc ast.Node, src []byte) []text.Index {
	var ranges []text.Index
	eachNode(doc, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.CodeBlock:
			for _, line := range n.Value.Segments() {
				ranges = append(ranges, text.NewIndexFromSegment(line))
			}
		case *ast.CodeSpan:
			// A span that runs over a line end is not trusted: a tag at the start of a line opens
			// an HTML block before any span is looked for.
			if lines := n.Value.Indices(); len(lines) > 0 && src[lines[0].Start-1] == '`' && bytes.HasPrefix(src[lines[len(lines)-1].Stop:], []byte("`")) &&
				!bytes.Contains(src[lines[0].Start:lines[len(lines)-1].Stop], []byte("\n")) {
				ranges = append(ranges, lines...)
			}
		}
	})
	return ranges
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
	size := len(src)
	eachNode(parseMarkdown(src, false, time.Now().Add(maxCheckTime)), func(n ast.Node) {
		link, isLink := n.(*ast.Link)
		if !isLink || link.Destination.IsEmpty() || link.Destination.IsOwned() {
			return
		}
		href, at := link.Destination.Value(src), link.Destination.Index()
		if size < maxOutput && !hasScheme(href) {
			if target := l.Resolve(href); target != "" {
				edits, size = append(edits, edit{at.Start, at.Stop, target}), size+len(target)
			}
		}
	})
	slices.SortFunc(edits, func(a, b edit) int { return a.start - b.start })
	var out []byte
	copied := 0
	for _, e := range slices.Compact(edits) {
		out, copied = append(append(out, src[copied:e.start]...), e.target...), e.end
	}
	return string(append(out, src[copied:]...))
}
