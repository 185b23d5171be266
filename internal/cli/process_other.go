//go:build !linux

package cli

func relaxTimers() {}

func useHugePage() {}
