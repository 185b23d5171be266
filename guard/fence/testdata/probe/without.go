//go:build linux

package main

import (
	"os"
	"runtime"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// without runs command on a kernel that seems to lack the listed features. The
// filter goes by this build's call numbers and, for Landlock, by everyone's.
func without(features string, command []string) {
	runtime.LockOSThread()
	check(unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	for feature := range strings.SplitSeq(features, ",") {
		switch feature {
		case "landlock":
			fail(unix.SYS_LANDLOCK_CREATE_RULESET, unix.BPF_JGE, 0, unix.ENOSYS)
		case "landlock-enforcement":
			fail(unix.SYS_LANDLOCK_RESTRICT_SELF, unix.BPF_JGE, 0, unix.E2BIG)
		case "namespaces":
			fail(unix.SYS_CLONE, unix.BPF_JSET, unix.CLONE_NEWUSER, unix.EPERM)
		case "mounts":
			fail(unix.SYS_MOUNT_SETATTR, unix.BPF_JGE, 0, unix.ENOSYS)
		case "seccomp":
			fail(unix.SYS_SECCOMP, unix.BPF_JGE, 0, unix.EINVAL)
		case "supervisor":
			failOn(1, unix.SYS_SECCOMP, unix.BPF_JSET, unix.SECCOMP_FILTER_FLAG_NEW_LISTENER, unix.EBUSY)
		case "patience":
			failOn(1, unix.SYS_SECCOMP, unix.BPF_JSET, unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, unix.EINVAL)
		case "pids":
			fail(unix.SYS_CLONE, unix.BPF_JSET, unix.CLONE_NEWPID, unix.EINVAL)
		case "proc":
			fail(unix.SYS_MOUNT, unix.BPF_JGE, 0, unix.EPERM)
		case "inotify":
			fail(unix.SYS_INOTIFY_INIT1, unix.BPF_JGE, 0, unix.EMFILE)
		case "connect":
			fail(unix.SYS_CONNECT, unix.BPF_JGE, 0, unix.EPERM)
		default:
			panic("no feature named " + feature)
		}
	}
	check(unix.Exec(command[0], command, os.Environ()))
}

// fail has a system call return errno when its first argument passes the test.
func fail(number uint32, test uint16, operand uint32, errno unix.Errno) {
	failOn(0, number, test, operand, errno)
}

func failOn(argument, number uint32, test uint16, operand uint32, errno unix.Errno) {
	const load = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
	rules := []unix.SockFilter{
		{Code: load, K: 0},
		{Code: unix.BPF_JMP | unix.BPF_JEQ, K: number, Jf: 3},
		{Code: load, K: 16 + 8*argument},
		{Code: unix.BPF_JMP | test, K: operand, Jf: 1},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(errno)},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
	}
	program := &unix.SockFprog{Len: uint16(len(rules)), Filter: &rules[0]}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(program))); errno != 0 {
		panic(errno)
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
