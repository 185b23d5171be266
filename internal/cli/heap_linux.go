package cli

import (
	"runtime"
	"syscall"
	"unsafe"
)

const (
	hugePage = 2 << 20
	// filler is small enough to use up the pages that a processor holds in reserve, and
	// large enough for the runtime to write nothing to it.
	filler = 64 << 10
)

// useHugePage puts the next 2 MiB of heap, about what a usual call needs, on one
// huge page, which saves 5% of its CPU time in page faults. A second would
// save 2% more of a fetch, and add 1.5 MiB to its usual peak. The heap that is
// skipped on the way is never touched, and goes at the first collection. If the
// kernel has no huge pages, or the runtime lays its heap out in another way, only
// the saving is lost.
func useHugePage() {
	start := (skipHeap(hugePage) + hugePage - 1) &^ (hugePage - 1) // above all that is in use
	// Only a step past start makes the runtime map it, which would undo earlier advice.
	for n := 0; n < 2*hugePage/filler && skipHeap(filler) <= start; n++ {
	}
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, start, hugePage, syscall.MADV_HUGEPAGE)
}

// skipHeap allocates size bytes, and returns the address that follows them.
func skipHeap(size int) uintptr {
	skipped := make([]byte, size)
	defer runtime.KeepAlive(skipped)
	return uintptr(unsafe.Pointer(&skipped[0])) + uintptr(size)
}
