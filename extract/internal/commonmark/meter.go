package commonmark

import (
	"bytes"
	"context"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

const (
	// maxNodes bounds what goldmark makes: blocks, lines of text, cells and marks.
	maxNodes = 300_000
	// linesPerNode lines of code take the memory of one node.
	linesPerNode = 4
	// maxScanned bounds how far all parsers together may read ahead, in bytes.
	maxScanned = 150_000_000
	// maxNesting bounds the open lists, items, quotes and margins, each of which is asked about every line.
	maxNesting = 40
	// maxElements bounds the nodes and attributes that the builder makes, and maxDepth how deep they nest.
	maxElements = 400_000
	maxDepth    = 400
	// spareTargetBytes is how much more than the source link definitions that are used many times may come to.
	spareTargetBytes = 1 << 20
)

// meter counts work, and ends it by a panic, since goldmark has no other way out. [Read] recovers.
// It is also a parser that parses nothing, and is asked first at every mark.
type meter struct {
	ctx            context.Context
	nodes, scanned int
	err            error
}

func (m *meter) spend(nodes, scanned int) {
	m.nodes += min(nodes, maxNodes+1)
	m.scanned += min(scanned, maxScanned+1)
	m.require(m.nodes <= maxNodes && m.scanned <= maxScanned)
}

// require ends the work if it has passed a bound, or if its context has ended.
func (m *meter) require(isWithinBound bool) {
	m.err = m.ctx.Err()
	if !isWithinBound {
		m.err = ErrTooIntricate
	}
	if m.err != nil {
		panic(m.err)
	}
}

func (m *meter) Trigger() []byte { return []byte("[]`<*_~${") }

func (m *meter) Parse(parent ast.Node, _ text.Reader, _ parser.Context) ast.Node {
	lines := parent.(ast.BlockNode).Source()
	m.spend(1, lines[len(lines)-1].Stop-lines[0].Start)
	return nil
}

// Transform pays for the lines of a paragraph. It may be a table, whose rows are all padded to the widest,
// or link definitions, each of which moves the lines after it.
func (m *meter) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	const bytesPerMove = 8
	lines := paragraph.Source()
	width := 0
	for _, line := range lines {
		content := line.Bytes(reader.Source())
		width = max(width, bytes.Count(content, []byte("|")))
		m.spend(1+width, 0)
		if bytes.HasPrefix(content, []byte("[")) {
			m.spend(0, bytesPerMove*len(lines))
		}
	}
}

// blockMeter is asked first at every line that may open a block other than a paragraph.
type blockMeter struct {
	parser.BlockParser // never reached, since Open opens nothing
	meter              *meter
}

func (blockMeter) Trigger() []byte             { return []byte(">-+*_0123456789#`~:!?=[<{ie") }
func (blockMeter) CanInterruptParagraph() bool { return true }
func (blockMeter) CanAcceptIndentedLine() bool { return false }

func (b blockMeter) Open(parent ast.Node, _ text.Reader, _ parser.Context) (ast.Node, parser.State) {
	b.meter.spendOnBlock(parent)
	return nil, parser.NoChildren
}

func (m *meter) spendOnBlock(parent ast.Node) {
	depth := 0
	for ; parent != nil; parent = parent.Parent() {
		depth++
	}
	m.require(depth <= maxNesting)
	m.spend(1, 0)
}
