//go:build linux || darwin

package fence

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"runtime"
	"slices"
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
	caught caughtSignals
	// undo removes what the run has put on the host.
	undo []func()
	// inspect looks over the protected files, where the keeper has not.
	inspect func(keeperDied bool) []string
}

// Run runs command inside the fence and waits for it. If it returns an error,
// the command never ran. Run takes over the process's signals, so the caller
// should report what it has to and then exit with [Outcome.Repeat].
func Run(policy Policy, command []string) (Outcome, error) {
	// Linux signals the keeper when the thread that started it ends.
	runtime.LockOSThread()
	path, err := exec.LookPath(command[0])
	if err != nil && !errors.Is(err, exec.ErrDot) { // a shell obeys "." in PATH too
		return Outcome{status: statusOfExec(err)}, fmt.Errorf("cannot run %q: %w", command[0], errors.Unwrap(err))
	}
	failed := Outcome{status: ExitSetup}
	s := &site{Policy: policy, server: proxy.New(policy.Proxy), line: append([]string{path}, command...)}
	defer s.server.Shutdown(exitGrace)
	defer s.tidyUp()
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
	// The system's own part: afterwards the keeper is confined and its proxy serves.
	keeper, err := enclose(s)
	if err != nil {
		return failed, err
	}
	if sig := s.caught.interruption(); sig != 0 {
		_ = keeper.abandon(nil)
		return endedBy(sig), nil
	}
	return s.attend(keeper), nil
}

func endedBy(sig syscall.Signal) Outcome { return Outcome{status: 128 + int(sig), signal: int(sig)} }

// attend lets the command run, and looks at what it has left.
func (s *site) attend(keeper *step) Outcome {
	began := fileClock()
	status, r, err := keeper.standIn(s.caught.queue)
	outcome := Outcome{status: status.ExitStatus()}
	if status.Signaled() {
		outcome = endedBy(status.Signal())
	}
	if err != nil {
		r = report{cutShort: true, notes: []string{err.Error()}}
	}
	trusted := s.files.gitFolders
	if r.cutShort {
		outcome, trusted = Outcome{status: 128 + int(syscall.SIGKILL)}, nil
	}
	outcome.Notes = slices.Concat(r.notes, s.inspect(err != nil),
		s.files.settleEmptyFolders(), s.files.nameArmedRepositories(began, trusted))
	s.tidyUp()
	if err == nil {
		_, _ = wait(keeper.pid, 0) // it has been taking the namespaces down meanwhile
	}
	return outcome
}

func (s *site) resolveFiles() (err error) {
	var release func()
	s.files, release, err = resolveFiles(s.Policy)
	s.undo = append(s.undo, release)
	return err
}

func (s *site) tidyUp() {
	for _, undo := range s.undo {
		undo()
	}
	s.undo = nil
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
