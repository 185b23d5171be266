package parse

import (
	"bytes"
	"context"
	"io"
	"math/bits"
	"runtime/metrics"
	"time"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// The parser can clone hundreds of elements for one tag, so counting input bounds nothing.
// These bounds are on what it really spends.
const (
	maxParseTime = 700 * time.Millisecond
	// The later stages need as much again for each node, and a node is smaller on 32 bits.
	maxParseBytes = (16 + 10*bits.UintSize/32) << 20
	// A tree of maxParseBytes has more objects than this. Downloads that run meanwhile allocate
	// many bytes in few objects, and must not use up the budget.
	minParseObjects = 150_000
	// tagsPerRead is how far the parser can run between two checks.
	tagsPerRead = 32
)

type budget struct {
	ctx            context.Context
	deadline       time.Time
	samples        [2]metrics.Sample
	bytes, objects uint64 // allocated before the parse
	over           bool
}

func newBudget(ctx context.Context) *budget {
	b := &budget{ctx: ctx, deadline: time.Now().Add(maxParseTime)}
	b.samples[0].Name, b.samples[1].Name = "/gc/heap/allocs:bytes", "/gc/heap/allocs:objects"
	b.bytes, b.objects = b.allocated()
	return b
}

func (b *budget) allocated() (bytes, objects uint64) {
	metrics.Read(b.samples[:])
	return b.samples[0].Value.Uint64(), b.samples[1].Value.Uint64()
}

func (b *budget) exhausted() bool {
	if !b.over {
		bytes, objects := b.allocated()
		b.over = bytes-b.bytes > maxParseBytes && objects-b.objects > minParseObjects ||
			time.Until(b.deadline) < 0 || b.ctx.Err() != nil
	}
	return b.over
}

// cutAtClonedAttributes ends the tree where its attributes come to far more than the input held.
// Clones share their strings, so they cost the parser little, but every later stage reads each one.
func cutAtClonedAttributes(root *html.Node, inputSize int) (cut bool) {
	left := inputSize + 2<<20
	dom.Walk(root, func(n *html.Node) bool {
		for _, a := range n.Attr {
			left -= len(a.Val)
		}
		if left < 0 {
			dom.Remove(n)
		}
		return left >= 0
	})
	return left < 0
}

// meteredReader hands the parser a few tags at a time, and ends the input once the budget is spent.
type meteredReader struct {
	src           []byte
	at, lastStart int
	budget        *budget
}

func (r *meteredReader) Read(p []byte) (int, error) {
	if r.at == len(r.src) || r.at > 0 && r.budget.exhausted() {
		return 0, io.EOF
	}
	window := r.src[r.at:min(len(r.src), r.at+len(p))]
	size := 0
	for range tagsPerRead {
		i := bytes.IndexByte(window[size:], '>')
		if i < 0 {
			size = len(window)
			break
		}
		size += i + 1
	}
	r.lastStart = r.at
	r.at += copy(p, window[:size])
	return size, nil
}
