//go:build linux || darwin

package fence

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// Step runs the part of a fence that args[0] names and returns its exit status.
// A step has no rights that its caller lacks.
func Step(args []string) int {
	switch {
	case args[0] == SSHStep && len(args) >= 2:
		return becomeSSH(args[1], args[2:])
	case args[0] == ConnectStep && len(args) == 4:
		return connectStdio(args[1], args[2], args[3])
	case args[0] == KeeperStep && isInherited(channelFD):
		if fence, err := openChannel(channelFD); err == nil {
			return keepTree(fence, confine)
		}
	}
	fmt.Fprintf(os.Stderr, "webfetch: %s is an inner step of \"webfetch fence\"; run that instead\n", args[0])
	return ExitSetup
}

// isInherited tells the caller's descriptor from the runtime's, which are close-on-exec.
func isInherited(fd uintptr) bool {
	flags, err := unix.FcntlInt(fd, unix.F_GETFD, 0)
	return err == nil && flags&unix.FD_CLOEXEC == 0
}
