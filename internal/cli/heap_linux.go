package cli

import (
	"runtime"
	"syscall"
	"unsafe"
)

const (
	hugePage = 2 << 20
	// heapStep is how much the runtime maps at a time. Advice holds only for what is mapped already.
	heapStep = 4 << 20
	// filler is small enough to use up the pages that a processor holds in reserve, and
	// large enough for the runtime to write nothing to it.
	filler = 64 << 10
)

// useHugePages puts the next 4 to 8 MiB of heap, which is more than most calls
// need, on huge pages. Faulting the same memory in by 4 KiB costs a tenth of a
// call's CPU time. The heap that it skips is never touched, and goes at the first
// collection. If the kernel has no huge pages, or the runtime lays its heap out
// in another way, only that time is lost.
func useHugePages() {
	start := (skipHeap(heapStep+filler) + hugePage - 1) &^ (hugePage - 1) // which maps two steps
	for n := 0; n < heapStep/filler && skipHeap(filler) < start; n++ {
	}
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, start, 2*heapStep, syscall.MADV_HUGEPAGE)
}

// skipHeap allocates size bytes, and returns the address that follows them.
func skipHeap(size int) uintptr {
	skipped := make([]byte, size)
	defer runtime.KeepAlive(skipped)
	return uintptr(unsafe.Pointer(&skipped[0])) + uintptr(size)
}
