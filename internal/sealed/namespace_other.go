//go:build !linux

package sealed

import (
	"errors"
	"os/exec"
)

var errNeedsLinux = errors.New("a sealed namespace needs Linux")

func isolate(*exec.Cmd) error { return errNeedsLinux }
func furnish(...string) error { return errNeedsLinux }
func bind(_, _ string) error  { return errNeedsLinux }
