//go:build !linux && !darwin

package fence

import (
	"fmt"
	"os"
	"runtime"
)

// Run refuses: there is no fence for this system.
func Run(Policy, []string) (Outcome, error) {
	return Outcome{status: ExitSetup}, fmt.Errorf("there is no fence for %s: use Linux (WSL 2 will do) or macOS", runtime.GOOS)
}

// Step refuses, as [Run] does.
func Step([]string) int {
	fmt.Fprintln(os.Stderr, "webfetch: there is no fence for", runtime.GOOS)
	return ExitSetup
}

// Repeat returns the status to exit with.
func (o Outcome) Repeat() int { return o.status }
