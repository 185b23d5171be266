// Package cli holds the commands, one to a file: flags in, text out.
package cli

import "webfetch/guard/fence"

// exitFailure is the status of a command that could not do its job.
const exitFailure = 2

// Main runs the command that args name and returns its exit status.
func Main(args []string) int {
	command := ""
	if len(args) > 0 {
		command = args[0]
	}
	switch command {
	case "proxy":
		return runProxy(args[1:])
	case "fence":
		return runFence(args[1:])
	case fence.KeeperStep, fence.SSHStep, fence.ConnectStep:
		return fence.Step(args)
	default:
		return runReader(args)
	}
}
