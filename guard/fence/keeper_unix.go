//go:build linux || darwin

package fence

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// The keeper is the command's parent, and on Linux the first process of the
// tree's PID namespace. It starts the command, passes signals to it, and tells
// the fence when it stops or ends.

// confiner is the system's part: it confines the calling thread, and returns
// what clears up after the command.
type confiner func(plan, channel) (clearUp func() report, err error)

// report is what the keeper has to tell when the tree has ended.
type report struct {
	// cutShort says that the tree was ended for the sake of a file.
	cutShort bool
	notes    []string
}

type keeper struct {
	fence   channel
	plan    plan
	signals *witness
	clearUp func() report
	command int
	ended   atomic.Bool // after which the pid may be another process's
}

func keepTree(fence channel, confine confiner) int {
	k := &keeper{fence: fence, signals: newWitness()}
	var status syscall.WaitStatus
	var err error
	// Linux confines one thread, and what that thread starts.
	onThrowawayThread(func() {
		err = k.prepare(confine)
		if err == nil {
			status = k.startCommand()
		}
	})
	if err != nil {
		_, _ = fmt.Fprintf(fence, "%c%v", msgFailed, err)
		return ExitSetup
	}
	if k.command > 0 {
		go k.passOnSignals()
		status = k.awaitCommand()
	}
	k.sendReport(status, k.clearUp())
	return 0
}

// prepare returns once the fence has given leave.
func (k *keeper) prepare(confine confiner) (err error) {
	k.plan, err = k.fence.receivePlan()
	if err != nil {
		return err
	}
	k.clearUp, err = confine(k.plan, k.fence)
	if err != nil {
		return err
	}
	_, _ = k.fence.Write([]byte{msgReady})
	_, err = k.fence.expect(msgGo)
	return err
}

// startCommand sets k.command, or returns the status of a command that cannot run.
func (k *keeper) startCommand() syscall.WaitStatus {
	path, argv := k.plan.line[0], k.plan.line[1:]
	attr := &syscall.ProcAttr{Env: k.plan.env, Files: []uintptr{0, 1, 2}}
	k.signals.begin()
	pid, err := syscall.ForkExec(path, argv, attr)
	if errors.Is(err, syscall.ENOEXEC) {
		// A script with no "#!" line, as execvp(3) runs it.
		pid, err = syscall.ForkExec("/bin/sh", append([]string{"sh", "--", path}, argv[1:]...), attr)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "webfetch fence: cannot run %q: %v\n", path, err)
		return syscall.WaitStatus(statusOfExec(err) << 8)
	}
	k.command = pid
	return 0
}

// passOnSignals sends the command, in order, each signal of the fence's that it
// has not had already. It kills the command when the fence is gone.
func (k *keeper) passOnSignals() {
	k.signals.includeIgnored()
	for number := make([]byte, 1); ; {
		if _, err := k.fence.Read(number); err != nil {
			k.signal(unix.SIGKILL)
			return
		}
		sig := syscall.Signal(number[0])
		group, _ := unix.Getpgid(k.command)
		delivered := k.signals.wasForGroup(sig) && group == unix.Getpgrp()
		if !delivered {
			k.signal(sig)
		}
	}
}

func (k *keeper) signal(sig syscall.Signal) {
	if !k.ended.Load() {
		_ = unix.Kill(k.command, sig)
	}
}

// awaitCommand also reaps the orphans that a first process inherits.
func (k *keeper) awaitCommand() (status syscall.WaitStatus) {
	defer k.ended.Store(true)
	for {
		pid, err := syscall.Wait4(-1, &status, unix.WUNTRACED, nil)
		switch {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			return ExitSetup << 8
		case pid != k.command:
		case status.Exited() || status.Signaled():
			return status
		default:
			_ = k.fence.sendStatus(msgStopped, status, "")
		}
	}
}

func (k *keeper) sendReport(status syscall.WaitStatus, r report) {
	kind := byte(msgEnded)
	if r.cutShort {
		kind = msgCutShort
	}
	if k.fence.sendStatus(kind, status, strings.Join(r.notes, "\n")) != nil {
		ignoreTerminalStops()
		for _, note := range r.notes {
			fmt.Fprintln(os.Stderr, "webfetch fence:", note)
		}
	}
}
