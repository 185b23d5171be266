//go:build unix

package proxy

import (
	"math"
	"os"
	"syscall"
)

// freeDescriptors returns how many more files this process may open.
func freeDescriptors() int {
	limit := syscall.Rlimit{Cur: math.MaxInt32}
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit)
	open, _ := os.ReadDir("/dev/fd")
	return int(min(limit.Cur, math.MaxInt32)) - len(open)
}
