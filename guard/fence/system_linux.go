package fence

import (
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	descriptorFolder = "/proc/self/fd"
	selfPath         = "/proc/self/exe"
	openForSearch    = unix.O_PATH
	// A mount needs something to cover.
	needsPlaceholders = true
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

// streamSocket avoids socketcall too.
func streamSocket(family int) (int, error) {
	fd, _, errno := unix.RawSyscall(unix.SYS_SOCKET, uintptr(family), unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if errno != 0 {
		return -1, errno
	}
	return int(fd), nil
}

// fileClock is the clock of files' times, which lags behind the usual one.
func fileClock() time.Time {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_REALTIME_COARSE, &now)
	return time.Unix(now.Unix())
}

func countsSubfolders(path string) bool {
	var stat unix.Statfs_t
	_ = unix.Statfs(path, &stat)
	return stat.Type == unix.EXT4_SUPER_MAGIC || stat.Type == unix.XFS_SUPER_MAGIC || stat.Type == unix.TMPFS_MAGIC
}

// sigaction is the kernel's struct, which starts with the handler.
type sigaction [16]uintptr

func swapAction(sig syscall.Signal, action, old *sigaction) {
	const sigsetBytes = 8
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION,
		uintptr(sig), uintptr(unsafe.Pointer(action)), uintptr(unsafe.Pointer(old)), sigsetBytes, 0, 0)
}

// isIgnored asks the kernel: signal.Ignored does not know of an inherited SIGTSTP.
func isIgnored(sig syscall.Signal) bool {
	const ignore = 1
	var action sigaction
	swapAction(sig, nil, &action)
	return action[0] == ignore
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
	var byDefault, saved sigaction // all zeros is SIG_DFL
	swapAction(sig, &byDefault, &saved)
	_ = unix.Tgkill(unix.Getpid(), unix.Gettid(), sig) // acts before it returns
	swapAction(sig, &saved, nil)
}
