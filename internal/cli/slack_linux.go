package cli

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"
)

const (
	// timerSlack is nothing beside our deadlines, the shortest of which is 250 ms.
	timerSlack = 4 * time.Millisecond
	// spareSignals is several times the threads that a process has at its start.
	spareSignals = 64
)

// relaxTimers lets the kernel wake this process's timers late. The runtime's
// monitor thread otherwise wakes every 70 µs while work starts, at about 8% of a
// call's CPU time. Where it cannot be done, only that time is lost.
func relaxTimers() {
	inherited, _, _ := syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_GET_TIMERSLACK, 0, 0)
	if inherited >= uintptr(timerSlack) {
		return
	}
	// The runtime sends each thread a queued signal, and waits for ever if the kernel drops one.
	if signalRoom() >= spareSignals {
		_, _, _ = syscall.AllThreadsSyscall(syscall.SYS_PRCTL, syscall.PR_SET_TIMERSLACK, uintptr(timerSlack), 0)
	}
}

// signalRoom returns how many more signals this user may queue, or 0 if that is unknown.
func signalRoom() uint64 {
	status, _ := os.ReadFile("/proc/self/status") // an error leaves nothing to scan
	_, counts, _ := strings.Cut(string(status), "\nSigQ:")
	var queued, limit uint64
	if _, err := fmt.Sscanf(counts, "%d/%d", &queued, &limit); err != nil || queued > limit {
		return 0
	}
	return limit - queued
}
