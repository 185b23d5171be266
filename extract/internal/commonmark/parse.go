package commonmark

import (
	"bytes"
	"context"
	"errors"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
	"golang.org/x/net/html"

	"webfetch/extract/internal/parse"
)

// ErrTooIntricate means that reading the text as markdown would cost too much.
var ErrTooIntricate = errors.New("the markdown is too intricate")

// Page is served markdown, ready to be gathered.
type Page struct {
	Title string // what the front matter states, unless the text has a title of its own
	Body  *html.Node
}

// Read parses src, which must not change afterwards. It tells MDX by its marks, or from the start with isMDX.
// It fails with [ErrTooIntricate] or ctx's error.
func Read(ctx context.Context, src []byte, isMDX bool) (page Page, err error) {
	m := &meter{ctx: ctx}
	defer func() {
		if m.err != nil {
			_ = recover()
			page, err = Page{}, m.err
		}
	}()
	if bytes.IndexByte(src, '\r') >= 0 {
		src = bytes.ReplaceAll(src, []byte("\r\n"), []byte("\n"))
		src = bytes.ReplaceAll(src, []byte("\r"), []byte("\n"))
	}
	m.spend(bytes.Count(src, []byte("\n"))/linesPerNode, 0)
	matter, rest := cutFrontMatter(util.BytesToReadOnlyString(src))
	s := &source{text: rest, meter: m}
	if isMDX {
		s.mdxEnd = len(rest)
	}
	root := newParser(s).ParseStringSource(rest)

	built, err := parse.HTML(ctx, nil, false) // an empty page
	if err != nil {
		return Page{}, err
	}
	b := newBuilder(s, built.Body)
	if !startsWithTitle(root) {
		page.Title = matter.cutTitle()
	}
	b.fence(matter.text, matter.language)
	b.children(root)
	page.Body = built.Body
	return page, b.finish(ctx, built)
}

func startsWithTitle(root ast.Node) bool {
	for n := range root.Children() {
		if heading, ok := n.(*ast.Heading); ok {
			return heading.Level == 1
		}
	}
	return false
}

// newParser lists every parser in the order in which it is asked.
func newParser(s *source) parser.Parser {
	blocks := inOrder[parser.BlockParser](
		blockMeter{meter: s.meter},
		containerParser{},
		parser.NewSetextHeadingParser(),
		parser.NewThematicBreakParser(),
		parser.NewListParser(),
		parser.NewListItemParser(),
		parser.NewATXHeadingParser(),
		tabbedFenceParser{marginParser{s}},
		parser.NewFencedCodeBlockParser(),
		parser.NewBlockquoteParser(),
		labelledMarginParser{marginParser{s}},
		markupParser{s},
		taggedLineParser{parser.NewParagraphParser(), s},
		moduleParser{markupParser{s}},
		marginParser{s},
		parser.NewCodeBlockParser(),
		parser.NewParagraphParser(),
	)
	inlines := inOrder[parser.InlineParser](
		s.meter,
		formulaParser{},
		parser.NewCodeSpanParser(),
		parser.NewLinkParser(),
		parser.NewAutoLinkParser(),
		inlineTagParser{s},
		parser.NewEmphasisParser(),
	)
	transformers := inOrder[parser.ParagraphTransformer](s.meter, parser.LinkReferenceParagraphTransformer)
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(transformers...),
		parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser()),
	)
}

// inOrder ranks parsers as they are listed, and ahead of those of goldmark's extensions.
func inOrder[T any](parsers ...T) []util.PrioritizedValue[T] {
	ranked := make([]util.PrioritizedValue[T], len(parsers))
	for i, p := range parsers {
		ranked[i] = util.Prioritized(p, i)
	}
	return ranked
}
