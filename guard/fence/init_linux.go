package fence

import (
	"errors"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// This file holds what the keeper does as the first process of a PID namespace.

// onThrowawayThread runs work on a thread that ends with it, so that whatever
// work does to its thread stays there.
func onThrowawayThread(work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		if unix.Gettid() != unix.Getpid() {
			work()
			return
		}
		// The main thread never ends. While it is held, another has to do.
		onThrowawayThread(work)
		runtime.UnlockOSThread()
	}()
	<-done
}

// killTree kills every other process of the namespace. None can fork past it.
func killTree() {
	if unix.Getpid() == 1 { // anywhere else, that would be all of the user's
		_ = unix.Kill(-1, unix.SIGKILL)
	}
}

// endTree returns when the keeper is the only process left.
func endTree() {
	killTree()
	for {
		if _, err := wait(-1, unix.WALL); errors.Is(err, unix.ECHILD) {
			return
		}
	}
}

// awaitPendingSignals returns when each signal that was sent to this process so
// far has reached its channel. That covers one for the group that the fence has
// had: the kernel serves a group's newest members first.
func awaitPendingSignals() {
	// Both the kernel and the runtime hand out lower numbers first.
	const marker = syscall.Signal(63)
	arrived := make(chan os.Signal, 1)
	signal.Notify(arrived, marker)
	defer signal.Stop(arrived)
	flush := func() {
		if unix.Kill(unix.Getpid(), marker) == nil {
			<-arrived
		}
	}
	flush()
	// Another thread may have taken a signal, and still be in its handler.
	_, _, _ = syscall.AllThreadsSyscall(unix.SYS_GETPID, 0, 0, 0)
	flush()
}
