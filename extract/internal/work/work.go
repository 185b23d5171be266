// Package work counts what the passes over a tree spend. It never reads the clock, so where they stop depends on the
// page alone.
package work

import (
	"context"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

const (
	// MaxSteps bounds the nodes that the passes look into, all told. A node counts once for each element around it
	// that a pass asks about, so only a page that nests such elements by the hundred comes near.
	MaxSteps = 3_000_000
	// MaxAddedNodes bounds the nodes that the passes make out of text: 10 MiB.
	MaxAddedNodes = 90_000
	// stepsPerCheck is how often a budget looks at its context, which takes a lock.
	stepsPerCheck = 1 << 12
	// bytesPerNode is how much text takes a pass as long as a node does.
	bytesPerNode = 32
)

// Budget is what one call may still spend on one tree.
type Budget struct {
	ctx   context.Context
	steps int
	added int
	lost  bool
}

// NewBudget returns a whole budget, which runs out soon after ctx ends.
func NewBudget(ctx context.Context) *Budget { return &Budget{ctx: ctx} }

// Spend pays for steps, and reports whether the passes may go on.
func (b *Budget) Spend(steps int) bool {
	isCheckDue := (b.steps+steps)/stepsPerCheck != b.steps/stepsPerCheck
	if isCheckDue && b.ctx.Err() != nil {
		b.steps = MaxSteps
	}
	b.steps += steps
	return !b.Spent()
}

// SpendOn is Spend for a look at everything in root.
func (b *Budget) SpendOn(root *html.Node) bool {
	if b.Spent() {
		return false
	}
	steps := 0
	for n := root; n != nil; n = dom.Next(n, root) {
		steps += 1 + len(n.Data)/bytesPerNode
	}
	return b.Spend(steps)
}

// Spent reports whether no steps are left.
func (b *Budget) Spent() bool { return b.steps >= MaxSteps }

// AddNodes pays for nodes that are about to be made, and reports whether there is room for them.
func (b *Budget) AddNodes(count int) bool {
	b.added += count
	return b.added <= MaxAddedNodes
}

// AddContent is AddNodes for nodes without which something is lost.
func (b *Budget) AddContent(count int) bool {
	hasRoom := b.AddNodes(count)
	if !hasRoom {
		b.lost = true
	}
	return hasRoom
}

// LostContent reports whether AddContent has ever refused.
func (b *Budget) LostContent() bool { return b.lost }
