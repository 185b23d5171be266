package normalise

import (
	"context"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

const (
	// maxPassSteps bounds the nodes that the passes look into, all told. A node counts once for each
	// element around it that a pass asks about, so only a page that nests such elements by the
	// hundred comes near. The remaining passes are then skipped.
	maxPassSteps = 3_000_000
	// maxAddedNodes bounds the nodes that the passes make out of text: 10 MiB.
	maxAddedNodes = 90_000
	// stepsPerCheck is how often the passes look at their context, which takes a lock.
	stepsPerCheck = 1 << 12
	// bytesPerNode is how much text takes a pass as long as a node does.
	bytesPerNode = 32
)

// budget counts the work of one call, so that where the passes stop depends on the page alone.
type budget struct {
	ctx          context.Context
	steps, added int
}

func newBudget(ctx context.Context) budget { return budget{ctx: ctx} }

// spend reports whether the passes may go on.
func (b *budget) spend(steps int) bool {
	if (b.steps+steps)/stepsPerCheck != b.steps/stepsPerCheck && b.ctx.Err() != nil {
		b.steps = maxPassSteps
	}
	b.steps += steps
	return b.steps < maxPassSteps
}

// spendOn pays for a look at everything in root.
func (b *budget) spendOn(root *html.Node) bool {
	steps := 0
	for n := root; n != nil && b.steps < maxPassSteps; n = dom.Next(n, root) {
		steps += 1 + len(n.Data)/bytesPerNode
	}
	return b.spend(steps)
}

// addNodes reports whether there is room for more nodes.
func (b *budget) addNodes(count int) bool {
	b.added += count
	return b.added <= maxAddedNodes
}

// roomForContent is addNodes for nodes without which something is lost.
func (s *survey) roomForContent(count int) bool {
	room := s.addNodes(count)
	s.page.Partial = s.page.Partial || !room
	return room
}
