//go:build linux || darwin

package fence

import (
	"errors"

	"golang.org/x/sys/unix"
)

// withTerminal calls use with the controlling terminal, and reports whether there is one.
func withTerminal(use func(fd int)) bool {
	fd, err := unix.Open("/dev/tty", unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err == nil {
		use(fd)
		closeFD(fd)
	}
	return err == nil
}

func hasTerminal() bool { return withTerminal(func(int) {}) }

// foregroundGroup returns 0 if there is none.
func foregroundGroup() (group int) {
	withTerminal(func(fd int) { group, _ = unix.IoctlGetInt(fd, unix.TIOCGPGRP) })
	return group
}

// reclaimTerminal takes it from a group that has ended. A shell inside cannot give
// it back, because the caller's group has no number in the tree's namespace.
func reclaimTerminal() {
	if group := foregroundGroup(); group > 1 && errors.Is(unix.Kill(-group, 0), unix.ESRCH) {
		withTerminal(func(fd int) { _ = unix.IoctlSetPointerInt(fd, unix.TIOCSPGRP, unix.Getpgrp()) })
	}
}
