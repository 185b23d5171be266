package cli

import (
	"syscall"
	"time"
	"unsafe"
)

const (
	// timerSlack is nothing beside our deadlines, the shortest of which is 250 ms.
	timerSlack = 4 * time.Millisecond
	// spareSignals is over twice the threads that a process has at its start.
	spareSignals = 16
)

// relaxTimers lets the kernel wake this process's timers late. The runtime's
// monitor thread otherwise wakes every 70 µs while work starts, at about 6% of a
// call's CPU time. Where it cannot be done, only that time is lost.
func relaxTimers() {
	inherited, _, _ := syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_GET_TIMERSLACK, 0, 0)
	if inherited >= uintptr(timerSlack) {
		return
	}
	// The runtime sends each thread a queued signal, and waits for ever if the kernel drops one.
	if canQueueSignals(spareSignals) {
		_, _, _ = syscall.AllThreadsSyscall(syscall.SYS_PRCTL, syscall.PR_SET_TIMERSLACK, uintptr(timerSlack), 0)
	}
}

// canQueueSignals reports whether this user may queue that many more signals. The kernel charges a timer as one.
// To read the count in /proc instead costs 1.5% of a call.
func canQueueSignals(count int) bool {
	for range count {
		var id int32
		_, _, errno := syscall.RawSyscall(syscall.SYS_TIMER_CREATE, 0, 0, uintptr(unsafe.Pointer(&id)))
		if errno != 0 {
			return false
		}
		defer syscall.RawSyscall(syscall.SYS_TIMER_DELETE, uintptr(id), 0, 0) //nolint:errcheck // it is never set
	}
	return true
}
