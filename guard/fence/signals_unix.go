//go:build linux || darwin

package fence

import (
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func passedSignals() []os.Signal {
	return []os.Signal{
		unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGABRT, unix.SIGTERM, unix.SIGUSR1, unix.SIGUSR2, unix.SIGALRM,
		unix.SIGWINCH, unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU, unix.SIGCONT,
	}
}

// caughtSignals are the fence's own.
type caughtSignals struct {
	queue chan os.Signal
	// fatal are those that would have ended it.
	fatal []os.Signal
}

func catchSignals() caughtSignals {
	c := caughtSignals{queue: make(chan os.Signal, 32)}
	c.fatal = slices.DeleteFunc([]os.Signal{unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGTERM}, signal.Ignored)
	signal.Notify(c.queue, passedSignals()...)
	return c
}

// interruption returns a fatal signal that has come so far, or 0, and drops the others.
func (c caughtSignals) interruption() syscall.Signal {
	for len(c.queue) > 0 {
		if sig := <-c.queue; slices.Contains(c.fatal, sig) {
			return sig.(syscall.Signal)
		}
	}
	return 0
}

// ignoreTerminalStops comes before the last words: with a handler for SIGTTOU, a
// background job's write to the terminal would spin.
func ignoreTerminalStops() { signal.Ignore(unix.SIGTTOU) }

// standIn gives the keeper leave. It tells it of each signal and stops when the
// command stops, until the tree has ended. An error means that the keeper died.
func (c *step) standIn(caught <-chan os.Signal) (syscall.WaitStatus, report, error) {
	inForeground := foregroundGroup() == unix.Getpgrp()
	_, _ = c.Write([]byte{msgGo})
	go func() {
		for sig := range caught {
			_, _ = c.Write([]byte{byte(sig.(syscall.Signal))})
		}
	}()
	kind, status, notes, err := c.receiveStatus()
	for err == nil && kind == msgStopped {
		// Away from a terminal, SIGSTOP comes from someone who will continue the
		// command by its own pid, and would leave a stopped fence behind.
		if stopSignal(status) != unix.SIGSTOP || hasTerminal() {
			stopSelf(stopSignal(status))
		}
		kind, status, notes, err = c.receiveStatus()
	}
	ignoreTerminalStops()
	r := report{kind == msgCutShort, strings.FieldsFunc(notes, func(c rune) bool { return c == '\n' })}
	if err != nil {
		status, _ = wait(c.pid, 0)
		err = fmt.Errorf("the command was ended, because the process that keeps it died (%s)", describe(status))
	}
	if inForeground {
		reclaimTerminal()
	}
	return status, r, err
}

// stopSignal reads the status itself: on macOS, syscall's StopSignal gives -1 for SIGSTOP.
func stopSignal(status syscall.WaitStatus) syscall.Signal { return syscall.Signal(status >> 8 & 0xff) }

// Repeat ends this process by the signal that ended the command: a shell leaves
// a loop after Ctrl-C only then. Otherwise it returns the status to exit with.
func (o Outcome) Repeat() int {
	if o.signal != 0 {
		// The fence's core dump would overwrite the command's.
		_ = unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{})
		dieBy(syscall.Signal(o.signal))
	}
	return o.status
}
