//go:build linux || darwin

package fence

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// The fence and the command share a process group, so that pipelines and job
// control work as they would without it. A signal for the group (Ctrl-C) thus
// reaches the command by itself, while one for the fence's pid must be passed
// on. Go does not tell the two apart, but the keeper is in the group as well:
// what it received too was for the group.

// witness remembers the signals that this process has had.
type witness struct {
	listening sync.WaitGroup
	caught    chan os.Signal
	seen      map[os.Signal]bool
}

// newWitness leaves out the signals that the caller ignores: with a handler
// here, the command would not inherit that.
func newWitness() *witness {
	w := &witness{caught: make(chan os.Signal, 256), seen: map[os.Signal]bool{}}
	w.listening.Go(func() {
		for _, sig := range passedSignals() {
			if !isIgnored(sig.(syscall.Signal)) {
				signal.Notify(w.caught, sig)
			}
		}
	})
	return w
}

// begin forgets the signals that came too early for the command.
func (w *witness) begin() {
	w.listening.Wait()
	w.collect()
	clear(w.seen)
}

func (w *witness) includeIgnored() { signal.Notify(w.caught, passedSignals()...) }

// wasForGroup reports whether sig has come since the last such question.
func (w *witness) wasForGroup(sig syscall.Signal) bool {
	awaitPendingSignals()
	w.collect()
	seen := w.seen[sig]
	delete(w.seen, sig)
	return seen
}

func (w *witness) collect() {
	for len(w.caught) > 0 {
		w.seen[<-w.caught] = true
	}
}
