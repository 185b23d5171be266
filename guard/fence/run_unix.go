//go:build linux || darwin

package fence

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"webfetch/guard/proxy"
)

// exitGrace lets what the command sent just before its end arrive.
const exitGrace = time.Second

// site is one run's means, as the systems' own parts see them.
type site struct {
	Policy
	files  files
	server *proxy.Server
	self   string   // this program
	line   []string // the command's path, then its arguments from the name on
	stdio  *stdio
}

// Run runs command inside the fence and waits for it. If it returns an error,
// the command never ran. Run takes over the process's signals, so the caller
// should report what it has to and then exit with [Outcome.Repeat].
func Run(policy Policy, command []string) (Outcome, error) {
	// Linux ends the command when the thread that started it ends.
	runtime.LockOSThread()
	path, err := exec.LookPath(command[0])
	if err != nil && !errors.Is(err, exec.ErrDot) { // a shell obeys "." in PATH too
		return Outcome{status: statusOfExec(err)}, fmt.Errorf("cannot run %q: %w", command[0], errors.Unwrap(err))
	}
	failed := Outcome{status: ExitSetup}
	s := &site{Policy: policy, server: proxy.New(policy.Proxy), line: append([]string{path}, command...)}
	defer s.server.Shutdown(exitGrace)
	if s.files, err = resolveFiles(policy); err != nil {
		return failed, err
	}
	if s.self, err = executable(); err != nil {
		return failed, err
	}
	if err := withholdDescriptors(); err != nil {
		return failed, err
	}
	if s.stdio, err = newStdio(); err != nil {
		return failed, err
	}
	defer s.stdio.finish()
	// The system's own part: afterwards the step is confined and its proxy serves.
	child, err := enclose(s)
	if err != nil {
		return failed, err
	}
	signals := catchSignals()
	child.release()
	outcome, err := standIn(child.pid, signals, s.self)
	outcome.Notes = s.files.setAside()
	return outcome, err
}

func statusOfExec(err error) int {
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return exitNotFound
	}
	return exitNotExecutable
}

// innermost returns the bare errno in err, for a message that names the object itself.
func innermost(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}

// release lets the step become the command, and returns when it has: its end of
// the channel closes on exec.
func (c *step) release() {
	_, _ = c.Write([]byte{msgGo})
	_, _ = io.Copy(io.Discard, c)
	_ = c.Close()
}
