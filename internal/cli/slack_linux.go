package cli

import (
	"syscall"
	"time"
)

// timerSlack is nothing beside our deadlines, the shortest of which is 250 ms.
const timerSlack = 4 * time.Millisecond

// relaxTimers lets the kernel wake this process's timers late. The runtime's
// monitor thread otherwise wakes every 70 µs while work starts, at about a tenth
// of a call's CPU time. Where the kernel refuses, only that time is lost.
func relaxTimers() {
	if inherited, _, _ := syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_GET_TIMERSLACK, 0, 0); inherited >= uintptr(timerSlack) {
		return // which spares a signal to each thread
	}
	_, _, _ = syscall.AllThreadsSyscall(syscall.SYS_PRCTL, syscall.PR_SET_TIMERSLACK, uintptr(timerSlack), 0)
}
