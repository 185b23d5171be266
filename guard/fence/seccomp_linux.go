package fence

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A network namespace does not hold every socket: unix sockets with a path and
// AF_VSOCK lead out of it. So the filter lists the sockets that may be made. It
// also refuses io_uring, which makes sockets without a system call, and the
// ioctls that type into the terminal for the unfenced shell to read.

// convention is one way to call the kernel. A 64-bit kernel runs 32-bit programs
// too, under other numbers, so every build filters all of these.
type convention struct{ arch, socket, socketpair, ioctl, clone, unshare, setns, kill, connect uint32 }

func conventions() []convention {
	return []convention{
		{unix.AUDIT_ARCH_X86_64, 41, 53, 16, 56, 272, 308, 62, 42},
		{unix.AUDIT_ARCH_I386, 359, 360, 54, 120, 310, 346, 37, 362},
		{unix.AUDIT_ARCH_AARCH64, 198, 199, 29, 220, 97, 268, 129, 203},
		{unix.AUDIT_ARCH_ARM, 281, 288, 54, 120, 337, 375, 37, 283},
	}
}

const (
	callIoUringSetup = 425 // under every convention
	callClone3       = 435 // likewise
	callSocketcall   = 102 // i386 only
	x32Bit           = 0x40000000

	// socketcall's first argument.
	subcallSocket     = 1
	subcallSocketpair = 8

	socketTypeMask = 0xf // the rest is SOCK_CLOEXEC and SOCK_NONBLOCK

	// Offsets in struct seccomp_data. Those of the arguments are their low
	// halves, which is all that the kernel reads of an int.
	atCall, atArch, atArg0, atArg1 = 0, 4, 16, 24

	allow  = unix.SECCOMP_RET_ALLOW
	refuse = unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)
	// Programs fall back gracefully from a call that the kernel seems to lack.
	absent = unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)
	ask    = unix.SECCOMP_RET_USER_NOTIF
)

type program = []unix.SockFilter

// filterRules say what other layers see to, and what the run needs.
type filterRules struct {
	// Landlock judges unix sockets, and signals to the process group.
	unixSockets, groupSignals bool
	// mounted keeps the tree in its mount namespace: from another, it could rename
	// what is a mount point only in this one.
	mounted bool
	// someSockets and terminal have the supervisor make the calls for --allow-socket,
	// and those that hand over the terminal.
	someSockets, terminal bool
	// unsupervised says that the kernel would not give the filter a supervisor.
	unsupervised bool
}

func filter(r filterRules) program {
	families := []uint32{unix.AF_INET, unix.AF_INET6, unix.AF_NETLINK}
	// A datagram pair can send to any path; a stream pair is tied for good.
	loadType := slices.Concat(load(atArg1), op(unix.BPF_ALU|unix.BPF_AND|unix.BPF_K, socketTypeMask))
	pairs := slices.Concat(loadType, oneOf([]uint32{unix.SOCK_STREAM, unix.SOCK_SEQPACKET}, allow, refuse))
	if r.unixSockets {
		families, pairs = append(families, unix.AF_UNIX), verdict(allow)
	}
	sockets := oneOf(families, allow, refuse)
	if r.someSockets {
		sockets = slices.Concat(when(unix.AF_UNIX, loadType, oneOf([]uint32{unix.SOCK_STREAM}, ask, refuse)), sockets)
	}
	ioctls := oneOf([]uint32{unix.TIOCSTI, unix.TIOCLINUX}, refuse, allow)
	if r.terminal && !r.unsupervised {
		ioctls = slices.Concat(when(unix.TIOCSPGRP, verdict(ask)), ioctls)
	}
	ownGroup := uint32(ask)
	if r.unsupervised {
		ownGroup = unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)
	}
	all := load(atArch)
	for _, c := range conventions() {
		calls := slices.Concat(load(atCall),
			when(c.socket, load(atArg0), sockets),
			when(c.socketpair, load(atArg0), when(unix.AF_UNIX, pairs), verdict(refuse)),
			when(c.ioctl, load(atArg1), ioctls),
			when(callIoUringSetup, verdict(absent)))
		if r.someSockets {
			calls = slices.Concat(calls, when(c.connect, verdict(ask)))
		}
		if !r.groupSignals {
			calls = slices.Concat(calls, when(c.kill, load(atArg0), oneOf([]uint32{0}, ownGroup, allow)))
		}
		if r.mounted {
			unlessNewMounts := slices.Concat(load(atArg0), jump(unix.BPF_JSET, unix.CLONE_NEWNS, verdict(refuse)), verdict(allow))
			calls = slices.Concat(calls, when(c.clone, unlessNewMounts), when(c.unshare, unlessNewMounts), when(c.setns, verdict(refuse)),
				when(callClone3, verdict(absent))) // its flags are in memory
		}
		switch c.arch {
		case unix.AUDIT_ARCH_X86_64:
			calls = slices.Concat(calls, jump(unix.BPF_JGE, x32Bit, verdict(absent)))
		case unix.AUDIT_ARCH_I386:
			// socketcall keeps the family in memory, where a filter cannot look.
			calls = slices.Concat(calls, when(callSocketcall, load(atArg0), oneOf([]uint32{subcallSocket, subcallSocketpair}, refuse, allow)))
		}
		all = slices.Concat(all, when(c.arch, calls, verdict(allow)))
	}
	return slices.Concat(all, verdict(unix.SECCOMP_RET_KILL_PROCESS))
}

func op(code uint16, k uint32) program { return program{{Code: code, K: k}} }
func load(offset uint32) program       { return op(unix.BPF_LD|unix.BPF_W|unix.BPF_ABS, offset) }
func verdict(action uint32) program    { return op(unix.BPF_RET|unix.BPF_K, action) }

// jump runs body, which must end in a verdict, if the loaded value passes the test.
func jump(test uint16, k uint32, body program) program {
	return append(program{{Code: unix.BPF_JMP | test | unix.BPF_K, K: k, Jf: uint8(len(body))}}, body...)
}

func when(value uint32, body ...program) program {
	return jump(unix.BPF_JEQ, value, slices.Concat(body...))
}

func oneOf(values []uint32, then, otherwise uint32) (p program) {
	for _, value := range values {
		p = append(p, when(value, verdict(then))...)
	}
	return append(p, verdict(otherwise)...)
}

// applyFilter filters this thread and whatever it starts, and starts the supervisor
// if the rules need one.
func applyFilter(r filterRules, sockets []int) error {
	if !slices.Contains([]string{"amd64", "386", "arm64", "arm"}, runtime.GOARCH) {
		return fmt.Errorf("there is none for %s, only for x86 and Arm", runtime.GOARCH)
	}
	if r.groupSignals && !r.someSockets && !r.terminal {
		_, err := install(filter(r), 0)
		return err
	}
	proc, err := unix.Open("/proc", unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	const listener = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER
	s := &supervisor{proc: proc, sockets: sockets, patient: true}
	s.listener, err = install(filter(r), listener|unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
	if err != nil {
		s.patient = false
		s.listener, err = install(filter(r), listener)
	}
	switch {
	case r.someSockets && (err != nil || !s.canGiveDescriptors()):
		return errors.New("--allow-socket needs Linux 7.1 with Landlock, or else Linux 5.9 and no other " +
			"seccomp supervisor around this process, such as a container's or WSL's")
	case err != nil: // a process can have only one supervisor
		r.unsupervised = true
		_, err = install(filter(r), 0)
		return err
	}
	go s.serve()
	return nil
}

func install(p program, flags uintptr) (listener int, err error) {
	prog := unix.SockFprog{Len: uint16(len(p)), Filter: &p[0]}
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&prog)))
	if errno != 0 {
		return -1, errno
	}
	return int(fd), nil
}
