package fence

import (
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

const descriptorFolder = "/dev/fd"

func executable() (string, error) { return os.Executable() }

func enclose(s *site) (*step, error) { return encloseInSeatbelt(s, "/usr/bin/sandbox-exec") }

func confine(p plan, _ channel) error { return proveSeatbelt(p) }

// otherPaths finds none: macOS has no bind mounts.
func otherPaths(string) ([]string, error) { return nil, nil }

// makeSockets has no work: the tree shares the host's loopback.
func makeSockets(channel) int { return ExitSetup }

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
