package tool

import (
	"context"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// pending is the set of calls that have no reply yet.
type pending struct {
	mu      sync.Mutex
	ids     map[jsonrpc.ID]bool
	removed chan struct{} // wakes the one caller of wait
}

func newPending() *pending {
	return &pending{ids: map[jsonrpc.ID]bool{}, removed: make(chan struct{}, 1)}
}

func (p *pending) add(id jsonrpc.ID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ids[id] = true
}

func (p *pending) remove(id jsonrpc.ID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.ids, id)
	select {
	case p.removed <- struct{}{}:
	default:
	}
}

func (p *pending) isEmpty() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.ids) == 0
}

// wait returns when the set is empty, or ctx ends.
func (p *pending) wait(ctx context.Context) {
	for !p.isEmpty() {
		select {
		case <-p.removed:
		case <-ctx.Done():
			return
		}
	}
}
