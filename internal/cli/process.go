package cli

import (
	"math/bits"
	"runtime"
	"runtime/debug"
)

// oneCallMemory leaves room under 128 MiB for the program's own pages, and for
// the collector to catch up.
const oneCallMemory = 80 << 20

// oneCallProcessors stop the threads from growing with the host's cores. The work
// can use only one, but start-up mostly ends on the second, and to retire that
// one with its part-filled heap costs over a hundred page faults.
const oneCallProcessors = 2

// tuneForOneCall suits the runtime to a process that reads one page and exits.
// To have no thread to spare, start with GOMAXPROCS=1. Garbage is left to the
// exit, unless there is much of it.
func tuneForOneCall() {
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), oneCallProcessors))
	relaxTimers()
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(oneCallMemory)
	useHugePage()
}

const (
	// servingProcessors are enough for a small page to pass two large ones.
	servingProcessors = 4
	// servingGCPercent lets a few calls pass between collections, and not each start one.
	servingGCPercent = 300
	// servingMemory makes the collector keep up with several large pages at once,
	// which a 32-bit build has no room to let lie.
	servingMemory = oneCallMemory << (2 * (bits.UintSize / 64))
)

// tuneForServing suits the runtime to a process that reads pages for a long time.
func tuneForServing() {
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), servingProcessors))
	relaxTimers()
	debug.SetGCPercent(servingGCPercent)
	debug.SetMemoryLimit(servingMemory)
}
