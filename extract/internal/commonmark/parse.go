// Package commonmark reads served markdown. It gives HTML, since markdown may hold any, so that the page
// then takes the way of every other: hidden text is dropped, and the one writer writes what is left.
package commonmark

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// goldmark is quadratic on some inputs, so its work is counted.
const (
	// maxNodes bounds the size of its tree: lines, cells and marks. Two megabytes of a manual stay within it.
	maxNodes = 250_000
	// maxScanned bounds how far it may read ahead from all marks together, in bytes.
	maxScanned = 150_000_000
	// maxNesting bounds the open lists, items and quotes, each of which is asked about every line.
	maxNesting = 40
)

// ErrTooIntricate means that reading the text as markdown would cost too much.
var ErrTooIntricate = errors.New("the markdown is too intricate")

// ToHTML fails with [ErrTooIntricate] or ctx's error.
func ToHTML(ctx context.Context, src []byte) (markup []byte, err error) {
	m := &meter{ctx: ctx}
	defer func() {
		if m.err != nil {
			_ = recover()
			markup, err = nil, m.err
		}
	}()
	m.spend(bytes.Count(src, []byte("\n")), 0)
	w := htmlWriter{out: make([]byte, 0, len(src)+len(src)/2), limit: maxGrowth*len(src) + spareBytes}
	w.escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&#34;")
	w.src = w.frontMatter(src)
	w.node(parser.New(
		parser.WithBlockParsers(util.Prioritized[parser.BlockParser](blockMeter{meter: m}, 0)),
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](m, 0), util.Prioritized[parser.InlineParser](formulaParser{}, 1)),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](m, 0)),
		parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser()),
	).Parse(w.src))
	if w.isFull {
		return nil, ErrTooIntricate
	}
	return w.out, nil
}

// meter is a parser that parses nothing. It is asked first at every mark, and so can end a parse.
type meter struct {
	ctx            context.Context
	nodes, scanned int
	err            error
}

func (m *meter) spend(nodes, scanned int) {
	m.nodes, m.scanned = m.nodes+min(nodes, maxNodes+1), m.scanned+min(scanned, maxScanned+1)
	if m.err = m.ctx.Err(); m.nodes > maxNodes || m.scanned > maxScanned {
		m.err = ErrTooIntricate
	}
	if m.err != nil {
		panic(m.err) // goldmark has no other way out; ToHTML recovers
	}
}

func (m *meter) Trigger() []byte { return []byte("[]`<*_~$") }

func (m *meter) Parse(parent ast.Node, _ text.Reader, _ parser.Context) ast.Node {
	lines := parent.(ast.BlockNode).Source()
	m.spend(1, lines[len(lines)-1].Stop-lines[0].Start)
	return nil
}

// Transform pays for a paragraph that may be a table, whose rows are all padded to the widest, or
// link definitions, each of which moves the lines after it.
func (m *meter) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines, width := paragraph.Source(), 0
	for _, line := range lines {
		content := line.Bytes(reader.Source())
		width = max(width, bytes.Count(content, []byte("|")))
		if m.spend(width, 0); bytes.HasPrefix(content, []byte("[")) {
			m.spend(0, 8*len(lines))
		}
	}
}

type blockMeter struct {
	parser.BlockParser // never reached, since Open opens nothing
	meter              *meter
}

func (blockMeter) Trigger() []byte             { return []byte(">-+*0123456789") }
func (blockMeter) CanInterruptParagraph() bool { return true }
func (blockMeter) CanAcceptIndentedLine() bool { return false }

func (b blockMeter) Open(parent ast.Node, _ text.Reader, _ parser.Context) (ast.Node, parser.State) {
	depth := 0
	for ; parent != nil; parent = parent.Parent() {
		depth++
	}
	if b.meter.spend(1, 0); depth > maxNesting {
		b.meter.spend(maxNodes, 0)
	}
	return nil, parser.NoChildren
}
