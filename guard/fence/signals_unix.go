//go:build linux || darwin

package fence

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// The fence and the command share a process group, so that pipelines and job
// control work as they would without it. A signal for the group (Ctrl-C) thus
// reaches the command by itself, while one for the fence's pid must be passed
// on. Go does not tell the two apart, so a third member of the group, the
// witness, reports what it receives: what it saw too was for the group.

// witnessWindow is how far apart two sightings of one signal may be.
const witnessWindow = 50 * time.Millisecond

type sighting struct {
	signal syscall.Signal
	at     time.Time
}

func catchSignals() <-chan sighting {
	caught, seen := make(chan os.Signal, 32), make(chan sighting, 64)
	signal.Notify(caught,
		unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGABRT, unix.SIGTERM, unix.SIGUSR1, unix.SIGUSR2, unix.SIGALRM,
		unix.SIGWINCH, unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU, unix.SIGCONT)
	go func() {
		for sig := range caught {
			seen <- sighting{sig.(syscall.Signal), time.Now()}
		}
	}()
	return seen
}

// testify is the witness: it writes each signal's number until the fence ends.
func testify(parent channel) int {
	go func() {
		for seen := range catchSignals() {
			_, _ = parent.Write([]byte{byte(seen.signal)})
		}
	}()
	_, _ = parent.Read(make([]byte, 1))
	return 0
}

// startWitness returns the witness's reports. Without a witness there are none,
// and the worst that follows is a signal delivered twice.
func startWitness(self string) (reports <-chan sighting, dismiss func()) {
	seen := make(chan sighting, 64)
	witness, err := startStep(self, []string{"signal-witness", WitnessStep}, nil, noStdio(), nil)
	if err != nil {
		return seen, func() {}
	}
	go func() {
		for number := make([]byte, 1); ; {
			if _, err := witness.Read(number); err != nil {
				return
			}
			seen <- sighting{syscall.Signal(number[0]), time.Now()}
		}
	}()
	return seen, func() {
		_ = unix.Kill(witness.pid, unix.SIGKILL)
		_, _ = wait(witness.pid, 0)
	}
}

// passOn sends the command each caught signal that it has not had already, in order.
func passOn(pid int, caught, reports <-chan sighting, ended <-chan struct{}) {
	lastSeen := map[syscall.Signal]time.Time{}
	for {
		select {
		case <-ended:
			return
		case report := <-reports:
			lastSeen[report.signal] = report.at
		case own := <-caught:
			sig, earliest, timeout := own.signal, own.at.Add(-witnessWindow), time.After(time.Until(own.at.Add(witnessWindow)))
			for waiting := true; waiting && lastSeen[sig].Before(earliest); {
				select {
				case report := <-reports:
					lastSeen[report.signal] = report.at
				case <-timeout:
					waiting = false
				case <-ended:
					return
				}
			}
			if group, _ := unix.Getpgid(pid); lastSeen[sig].Before(earliest) || group != unix.Getpgrp() {
				_ = unix.Kill(pid, sig)
			}
		}
	}
}

// standIn passes signals to the command and stops when it stops, until it ends.
func standIn(pid int, caught <-chan sighting, self string) (Outcome, error) {
	reports, dismiss := startWitness(self)
	defer dismiss()
	ended := make(chan struct{})
	defer close(ended)
	go passOn(pid, caught, reports, ended)
	// With a handler for it, a background job's write to the terminal would spin.
	defer signal.Ignore(unix.SIGTTOU)
	for {
		switch status, err := wait(pid, unix.WUNTRACED); {
		case err != nil:
			return Outcome{status: ExitSetup}, fmt.Errorf("lost track of the command: %w", err)
		case status.Signaled():
			return Outcome{128 + int(status.Signal()), int(status.Signal())}, nil
		case status.Exited():
			return Outcome{status: status.ExitStatus()}, nil
		case unix.WaitStatus(status).StopSignal() != unix.SIGSTOP || hasTerminal():
			// Away from a terminal, SIGSTOP comes from someone who will continue the
			// command by its own pid, and would leave a stopped fence behind.
			stopSelf(unix.WaitStatus(status).StopSignal())
		}
	}
}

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
