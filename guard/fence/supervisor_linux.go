package fence

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The filter hands a few calls to the supervisor, which runs in the keeper and
// makes them on the tree's behalf. A caller can change its arguments after they
// were read, so the supervisor lets a call go on only if it is harmless with any.

// notification is struct seccomp_notif.
type notification struct {
	id         uint64
	pid, flags uint32
	call, arch uint32
	address    uint64
	args       [6]uint64
}

// response is struct seccomp_notif_resp.
type response struct {
	id    uint64
	value int64
	errno int32 // negative
	flags uint32
}

// newDescriptor is struct seccomp_notif_addfd.
type newDescriptor struct {
	id                              uint64
	flags, source, number, openMode uint32
}

type supervisor struct {
	listener int
	// patient says that a caller waits for its answer through signals (Linux 5.19).
	patient bool
	// proc is the tree's /proc.
	proc int
	// sockets are the admitted ones, opened at the start: the tree may be able to
	// put a link in the place of one.
	sockets []int
}

func (s *supervisor) ioctl(request uintptr, argument unsafe.Pointer) (int, syscall.Errno) {
	result, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(s.listener), request, uintptr(argument))
	return int(result), errno
}

// canGiveDescriptors asks about a call that does not exist.
func (s *supervisor) canGiveDescriptors() bool {
	_, errno := s.ioctl(unix.SECCOMP_IOCTL_NOTIF_ADDFD, unsafe.Pointer(&newDescriptor{source: uint32(s.listener)}))
	return errno == unix.ENOENT
}

// serve runs until the tree has ended. Without it the calls fail with ENOSYS.
func (s *supervisor) serve() {
	defer closeFD(s.listener)
	for {
		state := []unix.PollFd{{Fd: int32(s.listener), Events: unix.POLLIN}}
		_, err := unix.Poll(state, -1)
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil || state[0].Revents&unix.POLLHUP != 0 {
			return
		}
		n := new(notification)
		if _, errno := s.ioctl(unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(n)); errno == 0 {
			go s.handle(n) // a connection may have to wait
		}
	}
}

func (s *supervisor) handle(n *notification) {
	all := conventions()
	c := all[slices.IndexFunc(all, func(c convention) bool { return c.arch == n.arch })]
	switch n.call {
	case c.kill:
		s.signalGroup(n)
	case c.ioctl:
		s.giveTerminal(n)
	case c.socket:
		s.makeUnixSocket(n)
	case c.connect:
		s.connect(n)
	}
}

func (s *supervisor) answer(n *notification, value int, err error) {
	r := &response{id: n.id, value: int64(value)}
	if err != nil {
		errno, _ := errors.AsType[syscall.Errno](err)
		r.value, r.errno = 0, -int32(max(errno, unix.EPERM))
	}
	_, _ = s.ioctl(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(r))
}

// letPass has the kernel make the call itself, which it can from Linux 5.5 on.
func (s *supervisor) letPass(n *notification) {
	r := &response{id: n.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
	if _, errno := s.ioctl(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(r)); errno == unix.EINVAL {
		s.answer(n, 0, unix.EPERM)
	}
}

func (s *supervisor) open(format string, args ...any) *os.File {
	fd, _ := unix.Openat(s.proc, fmt.Sprintf(format, args...), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	return os.NewFile(uintptr(fd), "proc") // nil after a failure, and then every method fails
}

// memory returns as much of the caller's memory as could be read.
func (s *supervisor) memory(n *notification, address, length uint64) []byte {
	file, data := s.open("%d/mem", n.pid), make([]byte, length)
	defer func() { _ = file.Close() }()
	read, _ := file.ReadAt(data, int64(address))
	return data[:read]
}

// field returns a value from a file of the caller's that has "name: value" lines.
func (s *supervisor) field(n *notification, path, name string, base int) uint64 {
	file := s.open("%d/%s", n.pid, path)
	defer func() { _ = file.Close() }()
	text, _ := io.ReadAll(file)
	_, value, _ := strings.Cut(string(text), "\n"+name+":\t")
	value, _, _ = strings.Cut(value, "\n")
	number, _ := strconv.ParseUint(value, base, 32)
	return number
}

// signalGroup is kill(0, sig). The command starts in the fence's process group,
// which has members outside, and here the number 0. Only the tree's get the signal.
func (s *supervisor) signalGroup(n *notification) {
	inFencesGroup := func(pid int) bool {
		group, err := unix.Getpgid(pid)
		return err == nil && group == 0
	}
	group, err := unix.Getpgid(int(n.pid))
	if err != nil {
		s.answer(n, 0, err)
		return
	}
	if group != 0 { // there is no way back into a group that has no number
		s.letPass(n)
		return
	}
	sig, caller := syscall.Signal(int32(n.args[1])), int(s.field(n, "status", "Tgid", 10))
	processes := s.open(".")
	names, err := processes.Readdirnames(0)
	_ = processes.Close()
	if err != nil || caller <= 1 {
		s.answer(n, 0, unix.EPERM)
		return
	}
	for _, name := range names {
		if pid, _ := strconv.Atoi(name); pid > 1 && pid != caller && inFencesGroup(pid) {
			_ = unix.Kill(pid, sig)
		}
	}
	if s.patient {
		s.answer(n, 0, unix.Kill(caller, sig))
		return
	}
	// The signal would interrupt the call, and have it made again.
	s.answer(n, 0, nil)
	_ = unix.Kill(caller, sig)
}

// giveTerminal is tcsetpgrp(3). At exit a shell gives the terminal back to the group
// that it started in, and dash fails if it cannot. The fence does that for it.
func (s *supervisor) giveTerminal(n *notification) {
	if bytes.Equal(s.memory(n, n.args[2], 4), make([]byte, 4)) {
		s.answer(n, 0, nil)
	} else {
		s.letPass(n)
	}
}

// makeUnixSocket answers with half of a pair, which can never have another peer.
// It only holds the number until [supervisor.connect] puts a connection there.
func (s *supervisor) makeUnixSocket(n *notification) {
	pair, err := socketpair()
	if err != nil {
		s.answer(n, 0, err)
		return
	}
	closeFD(pair[1])
	defer closeFD(pair[0])
	number, err := s.give(n, newDescriptor{source: uint32(pair[0])}, n.args[1])
	s.answer(n, number, err)
}

// give copies a descriptor to the caller, with the O_NONBLOCK and O_CLOEXEC of mode.
func (s *supervisor) give(n *notification, d newDescriptor, mode uint64) (int, error) {
	if err := unix.SetNonblock(int(d.source), mode&unix.O_NONBLOCK != 0); err != nil {
		return 0, err
	}
	d.id, d.openMode = n.id, uint32(mode&unix.O_CLOEXEC)
	number, errno := s.ioctl(unix.SECCOMP_IOCTL_NOTIF_ADDFD, unsafe.Pointer(&d))
	if errno != 0 {
		return 0, errno
	}
	return number, nil
}

// connect lets all but a unix address pass: the tree has no socket that could use one.
func (s *supervisor) connect(n *notification) {
	address := s.memory(n, n.args[1], min(uint64(uint32(n.args[2])), unix.SizeofSockaddrUnix))
	if len(address) < 2 || binary.NativeEndian.Uint16(address) != unix.AF_UNIX {
		s.letPass(n)
		return
	}
	path, _, _ := strings.Cut(string(address[2:]), "\x00")
	connection, err := s.dial(n, path)
	if err == nil {
		number := uint32(n.args[0])
		replacement := newDescriptor{flags: unix.SECCOMP_ADDFD_FLAG_SETFD, source: uint32(connection), number: number}
		_, err = s.give(n, replacement, s.field(n, fmt.Sprint("fdinfo/", number), "flags", 8))
		closeFD(connection)
	}
	s.answer(n, 0, err)
}

// dial connects to the admitted socket that the caller means by path.
func (s *supervisor) dial(n *notification, path string) (int, error) {
	start := "cwd"
	if strings.HasPrefix(path, "/") {
		start = "root"
	}
	var meant unix.Stat_t
	if err := unix.Fstatat(s.proc, fmt.Sprintf("%d/%s/%s", n.pid, start, path), &meant, 0); err != nil {
		return -1, err
	}
	i := slices.IndexFunc(s.sockets, func(socket int) bool {
		var admitted unix.Stat_t
		return unix.Fstat(socket, &admitted) == nil && admitted.Dev == meant.Dev && admitted.Ino == meant.Ino
	})
	if i < 0 {
		return -1, unix.EACCES
	}
	fd, err := streamSocket(unix.AF_UNIX)
	if err != nil {
		return -1, err
	}
	if err := unix.Connect(fd, &unix.SockaddrUnix{Name: fmt.Sprint(descriptorFolder, "/", s.sockets[i])}); err != nil {
		closeFD(fd)
		return -1, err
	}
	return fd, nil
}
