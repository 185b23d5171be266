//go:build linux || darwin

package fence

import (
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// The fence and the command share a process group, so that pipelines and job
// control work as they would without it. A signal for the group (Ctrl-C) thus
// reaches the command by itself, while one for the fence's pid must be passed
// on. Go does not tell the two apart, so the fence asks a third member of the
// group, the witness: what it received too was for the group.

const (
	// witnessDelay spares the briefest commands the cost of a third process.
	witnessDelay = 3 * time.Millisecond
	// witnessWait lets a signal find its way through the witness's runtime.
	witnessWait = 30 * time.Millisecond
	// answerWait is for a witness that somebody has stopped.
	answerWait = 500 * time.Millisecond
)

func catchSignals() <-chan os.Signal {
	caught := make(chan os.Signal, 32)
	signal.Notify(caught,
		unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGABRT, unix.SIGTERM, unix.SIGUSR1, unix.SIGUSR2, unix.SIGALRM,
		unix.SIGWINCH, unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU, unix.SIGCONT)
	return caught
}

// witnessSignals is the witness. Asked a signal's number, it repeats the number if it
// has had that signal since the last such question, and otherwise answers 0.
func witnessSignals(parent channel) int {
	caught, seen := catchSignals(), map[os.Signal]bool{}
	for number := make([]byte, 1); ; {
		if _, err := parent.Read(number); err != nil {
			return 0
		}
		asked, timeout := syscall.Signal(number[0]), time.After(witnessWait)
		for waiting := true; len(caught) > 0 || waiting && !seen[asked]; {
			select {
			case sig := <-caught:
				seen[sig] = true
			case <-timeout:
				waiting = false
			}
		}
		if !seen[asked] {
			number[0] = 0
		}
		delete(seen, asked)
		_, _ = parent.Write(number)
	}
}

// wasForGroup asks the witness. Without one it says no, and the worst that
// follows is a signal delivered twice.
func wasForGroup(witness *step, sig syscall.Signal) bool {
	if witness == nil {
		return false
	}
	number := []byte{byte(sig)}
	_, _ = witness.Write(number)
	// Twice, because the fence itself may spend one wait stopped by Ctrl-Z.
	for range 2 {
		_ = witness.SetReadDeadline(time.Now().Add(answerWait))
		if _, err := witness.Read(number); err == nil {
			return number[0] != 0
		}
	}
	_ = witness.Close() // a late answer would be taken for the next
	return false
}

// passOn sends the command each caught signal that it has not had already, in order.
func passOn(pid int, caught <-chan os.Signal, witness *step, ended *atomic.Bool) {
	for received := range caught {
		sig := received.(syscall.Signal)
		group, _ := unix.Getpgid(pid)
		// A background job can earn these before the witness is up, and passed on
		// late they would stop it again.
		fromTerminal := (sig == unix.SIGTTIN || sig == unix.SIGTTOU) && hasTerminal()
		if delivered := (wasForGroup(witness, sig) || fromTerminal) && group == unix.Getpgrp(); !delivered && !ended.Load() {
			_ = unix.Kill(pid, sig)
		}
	}
}

// standIn passes signals to the command and stops when it stops, until it ends.
func standIn(pid int, caught <-chan os.Signal, self string) (Outcome, error) {
	var ended atomic.Bool // after which the pid may be another process's
	started := make(chan *step, 1)
	summons := time.AfterFunc(witnessDelay, func() {
		witness, _ := startStep(self, []string{"signal-witness", WitnessStep}, nil, noStdio(), nil)
		started <- witness
		passOn(pid, caught, witness, &ended)
	})
	defer func() {
		if ended.Store(true); summons.Stop() {
			return
		}
		if witness := <-started; witness != nil {
			_ = unix.Kill(witness.pid, unix.SIGKILL)
			_, _ = wait(witness.pid, 0)
		}
	}()
	// With a handler for it, a background job's write to the terminal would spin.
	defer signal.Ignore(unix.SIGTTOU)
	for {
		switch status, err := wait(pid, unix.WUNTRACED); {
		case err != nil:
			return Outcome{status: ExitSetup}, fmt.Errorf("lost track of the command: %w", err)
		case status.Signaled():
			return Outcome{status: 128 + int(status.Signal()), signal: int(status.Signal())}, nil
		case status.Exited():
			return Outcome{status: status.ExitStatus()}, nil
		case stopSignal(status) != unix.SIGSTOP || hasTerminal():
			// Away from a terminal, SIGSTOP comes from someone who will continue the
			// command by its own pid, and would leave a stopped fence behind.
			stopSelf(stopSignal(status))
		}
	}
}

// stopSignal reads the status itself: on macOS, syscall's StopSignal gives -1 for SIGSTOP.
func stopSignal(status syscall.WaitStatus) syscall.Signal { return syscall.Signal(status >> 8 & 0xff) }

func hasTerminal() bool {
	fd, err := unix.Open("/dev/tty", unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err == nil {
		closeFD(fd)
	}
	return err == nil
}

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
