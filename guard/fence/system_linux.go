package fence

import (
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	descriptorFolder = "/proc/self/fd"
	selfPath         = "/proc/self/exe"
)

func executable() (string, error) { return selfPath, nil }

// socketpair calls the kernel directly: on 386 unix.Socketpair goes through
// socketcall, which the filter refuses.
func socketpair() ([2]int, error) {
	var pair [2]int32
	if _, _, errno := unix.RawSyscall6(unix.SYS_SOCKETPAIR, unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0, uintptr(unsafe.Pointer(&pair)), 0, 0); errno != 0 {
		return [2]int{}, errno
	}
	return [2]int{int(pair[0]), int(pair[1])}, nil
}

func stopSelf(sig syscall.Signal) { raise(sig) }

func dieBy(sig syscall.Signal) {
	_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) // a core_pattern pipe ignores the limit
	raise(sig)
}

// raise has the kernel take sig's default action on this process. signal.Reset
// would leave the runtime's handler, which prints a trace for some signals and
// ignores others.
func raise(sig syscall.Signal) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	// All zeros is SIG_DFL, whatever the layout of struct sigaction.
	var byDefault, saved [8]uint64
	const sigsetBytes = 8
	swap := func(action, old *[8]uint64) {
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(sig), uintptr(unsafe.Pointer(action)), uintptr(unsafe.Pointer(old)), sigsetBytes, 0, 0)
	}
	swap(&byDefault, &saved)
	_ = unix.Tgkill(unix.Getpid(), unix.Gettid(), sig) // acts before it returns
	swap(&saved, nil)
}
