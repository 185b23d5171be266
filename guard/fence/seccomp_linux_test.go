package fence

import (
	"encoding/binary"
	"runtime"
	"testing"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// judge runs the filter in a BPF interpreter, which reaches the conventions that
// this machine lacks and the families that a test should not open.
func judge(rules filterRules, arch, call, arg0, arg1 uint32) uint32 {
	var instructions []bpf.Instruction
	for _, i := range filter(rules) {
		instructions = append(instructions, bpf.RawInstruction{Op: i.Code, Jt: i.Jt, Jf: i.Jf, K: i.K}.Disassemble())
	}
	var data []byte
	const junk = 0xdeadbeef // the instruction pointer, and the arguments' high halves
	for _, word := range []uint32{call, arch, junk, junk, arg0, junk, arg1, junk} {
		data = binary.BigEndian.AppendUint32(data, word) // the interpreter's order
	}
	return uint32(must(must(bpf.NewVM(instructions)).Run(data)))
}

func TestFilter(t *testing.T) {
	for _, landlock := range []bool{false, true} {
		expect := func(want, arch, call, arg0, arg1 uint32) {
			t.Helper()
			if got := judge(filterRules{unixSockets: landlock, mounted: true, terminal: true}, arch, call, arg0, arg1); got != want {
				t.Errorf("landlock=%v arch=%#x call %d(%d, %#x): got %#x, want %#x", landlock, arch, call, arg0, arg1, got, want)
			}
		}
		allowIf := map[bool]uint32{true: allow, false: refuse}
		for _, c := range conventions() {
			for family := range uint32(64) {
				listed := family == unix.AF_INET || family == unix.AF_INET6 || family == unix.AF_NETLINK
				expect(allowIf[listed || family == unix.AF_UNIX && landlock], c.arch, c.socket, family, unix.SOCK_STREAM)
				expect(allowIf[family == unix.AF_UNIX], c.arch, c.socketpair, family, unix.SOCK_SEQPACKET)
			}
			expect(allow, c.arch, c.socketpair, unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK)
			expect(allowIf[landlock], c.arch, c.socketpair, unix.AF_UNIX, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC)
			expect(allowIf[landlock], c.arch, c.socketpair, unix.AF_UNIX, unix.SOCK_RAW) // a datagram socket by another name
			expect(refuse, c.arch, c.ioctl, 0, unix.TIOCSTI)
			expect(refuse, c.arch, c.ioctl, 0, unix.TIOCLINUX)
			expect(allow, c.arch, c.ioctl, 0, unix.TIOCGWINSZ)
			expect(absent, c.arch, unix.SYS_IO_URING_SETUP, 0, 0)
			expect(allow, c.arch, 1, unix.AF_VSOCK, unix.TIOCSTI)
		}
		for subcall := range uint32(21) {
			expect(allowIf[subcall != 1 && subcall != 8], unix.AUDIT_ARCH_I386, 102, subcall, 0)
		}
		expect(absent, unix.AUDIT_ARCH_X86_64, x32Bit|41, unix.AF_UNIX, 0)
		expect(absent, unix.AUDIT_ARCH_X86_64, x32Bit|514, 0, unix.TIOCSTI)
		expect(unix.SECCOMP_RET_KILL_PROCESS, unix.AUDIT_ARCH_RISCV64, 198, unix.AF_INET, 0)
	}
}

func TestFilterKeepsTheTreeUnderItsMounts(t *testing.T) {
	const user, mounts = unix.CLONE_NEWUSER, unix.CLONE_NEWNS
	for _, c := range conventions() {
		for _, call := range []struct{ number, flags, want uint32 }{
			{c.clone, user | mounts, refuse}, {c.unshare, mounts, refuse}, {c.setns, 0, refuse}, {unix.SYS_CLONE3, 0, absent},
			{c.clone, user, allow}, {c.unshare, user, allow},
		} {
			with, without := judge(filterRules{mounted: true}, c.arch, call.number, call.flags, 0), judge(filterRules{}, c.arch, call.number, call.flags, 0)
			if with != call.want || without != allow {
				t.Errorf("arch=%#x %+v: got %#x, and %#x without mounts", c.arch, call, with, without)
			}
		}
	}
}

func TestFilterAsksTheSupervisorOnlyWhereItMust(t *testing.T) {
	all := filterRules{mounted: true, someSockets: true, terminal: true}
	const notPermitted = unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)
	for _, c := range conventions() {
		for _, call := range []struct {
			rules                    filterRules
			number, arg0, arg1, want uint32
		}{
			{all, c.kill, 0, 9, ask}, {all, c.kill, 7, 9, allow},
			{filterRules{groupSignals: true}, c.kill, 0, 9, allow}, {filterRules{unsupervised: true}, c.kill, 0, 9, notPermitted},
			{all, c.ioctl, 0, unix.TIOCSPGRP, ask}, {filterRules{terminal: true, unsupervised: true}, c.ioctl, 0, unix.TIOCSPGRP, allow},
			{all, c.socket, unix.AF_UNIX, unix.SOCK_STREAM | unix.SOCK_CLOEXEC, ask}, {all, c.socket, unix.AF_UNIX, unix.SOCK_DGRAM, refuse},
			{all, c.socket, unix.AF_INET, unix.SOCK_STREAM, allow}, {all, c.socket, unix.AF_VSOCK, unix.SOCK_STREAM, refuse},
			{all, c.connect, 3, 0, ask}, {filterRules{}, c.connect, 3, 0, allow},
		} {
			if got := judge(call.rules, c.arch, call.number, call.arg0, call.arg1); got != call.want {
				t.Errorf("arch=%#x %+v: got %#x", c.arch, call, got)
			}
		}
	}
}

func TestConventionMatchesThisBuild(t *testing.T) {
	index := map[string]int{"amd64": 0, "386": 1, "arm64": 2, "arm": 3}[runtime.GOARCH]
	if c := conventions()[index]; c != (convention{c.arch, unix.SYS_SOCKET, unix.SYS_SOCKETPAIR, unix.SYS_IOCTL, unix.SYS_CLONE, unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_KILL, unix.SYS_CONNECT}) {
		t.Errorf("wrong numbers: %+v", c)
	}
}
