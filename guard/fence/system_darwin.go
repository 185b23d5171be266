package fence

import (
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	descriptorFolder = "/dev/fd"
	openForSearch    = unix.O_RDONLY
	// The profile goes by names, whether or not they exist.
	needsPlaceholders = false
)

func executable() (string, error) { return os.Executable() }

func enclose(s *site) (*step, error) {
	if err := s.resolveFiles(); err != nil {
		return nil, err
	}
	return encloseInSeatbelt(s, "/usr/bin/sandbox-exec")
}

func confine(p plan, fence channel) (func() report, error) { return confineInSeatbelt(p, fence) }

// onThrowawayThread needs none: the profile holds for the whole process.
func onThrowawayThread(work func()) { work() }

// awaitPendingSignals can only wait: macOS promises no order within a group.
func awaitPendingSignals() { time.Sleep(30 * time.Millisecond) }

func isIgnored(sig syscall.Signal) bool { return signal.Ignored(sig) }

func fileClock() time.Time { return time.Now() }

func countsSubfolders(string) bool { return false }

func streamSocket(family int) (int, error) { return unix.Socket(family, unix.SOCK_STREAM, 0) }

// otherPaths finds none: macOS has no bind mounts.
func otherPaths(string) ([]string, error) { return nil, nil }

func socketpair() ([2]int, error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err == nil {
		unix.CloseOnExec(pair[0])
		unix.CloseOnExec(pair[1])
	}
	return pair, err
}

// stopSelf uses the one signal that the runtime has no handler for.
func stopSelf(syscall.Signal) { _ = unix.Kill(unix.Getpid(), unix.SIGSTOP) }

// dieBy gets rid of the runtime's handlers by becoming a shell.
func dieBy(sig syscall.Signal) {
	_ = syscall.Exec("/bin/sh", []string{"sh", "-c", "kill -" + strconv.Itoa(int(sig)) + " $$"}, nil)
}
