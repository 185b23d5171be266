//go:build linux || darwin

package fence

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// withholdDescriptors keeps what this process inherited from its children.
// close_range would need Linux 5.11; the listing works on every kernel.
func withholdDescriptors() error {
	open, err := os.Open(descriptorFolder)
	if err != nil {
		return fmt.Errorf("cannot list open files: %w; mount /proc", err)
	}
	defer func() { _ = open.Close() }()
	names, err := open.Readdirnames(0)
	for _, name := range names {
		if fd, _ := strconv.Atoi(name); fd > 2 {
			unix.CloseOnExec(fd)
		}
	}
	return err
}

// stdio is the command's standard descriptors: the caller's own, but for a
// socket that could be pointed elsewhere, which is replaced by a pipe. A socket
// stays in the network where it was made, whoever holds it.
type stdio struct {
	fds     [3]uintptr
	inner   []*os.File
	outputs []*os.File
	copying sync.WaitGroup
}

func newStdio() (*stdio, error) {
	s := &stdio{fds: [3]uintptr{0, 1, 2}}
	var previous unix.Stat_t
	for fd, outer := range []*os.File{os.Stdin, os.Stdout, os.Stderr} {
		var stat unix.Stat_t
		if err := unix.Fstat(fd, &stat); err != nil {
			return nil, os.NewSyscallError("fstat", err)
		}
		switch kind := stat.Mode & unix.S_IFMT; {
		case kind == unix.S_IFDIR:
			return nil, fmt.Errorf("%s is a folder, which would lead past --write; redirect it from a file", outer.Name())
		case kind != unix.S_IFSOCK || isTied(fd):
		case fd == 2 && stat.Ino == previous.Ino && stat.Dev == previous.Dev:
			s.fds[2] = s.fds[1] // one pipe keeps the order of the two streams
		default:
			if err := s.replace(fd, outer); err != nil {
				return nil, err
			}
		}
		previous = stat
	}
	return s, nil
}

// isTied reports whether fd is a connected unix stream, which can never have
// another peer. Node and systemd give their children those.
func isTied(fd int) bool {
	kind, _ := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TYPE)
	peer, _ := unix.Getpeername(fd)
	_, local := peer.(*unix.SockaddrUnix)
	return local && kind == unix.SOCK_STREAM
}

func (s *stdio) replace(fd int, outer *os.File) error {
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	inner := writer
	if fd == 0 {
		inner = reader
		go func() { copyPlainly(writer, outer); _ = writer.Close() }()
	} else {
		s.outputs = append(s.outputs, reader)
		s.copying.Go(func() { copyOutput(outer, reader) })
	}
	s.fds[fd], s.inner = inner.Fd(), append(s.inner, inner) // Fd makes it blocking
	return nil
}

// copyPlainly hides the files' types from io.Copy, whose splice holds the
// pipe's lock while it waits for the socket.
func copyPlainly(to io.Writer, from io.Reader) {
	_, _ = io.Copy(struct{ io.Writer }{to}, struct{ io.Reader }{from})
}

// copyOutput copies until finish interrupts it, and then what the pipe still
// holds. It does not wait for the pipe's end, which a daemon may keep open.
func copyOutput(to io.Writer, pipe *os.File) {
	defer func() { _ = pipe.Close() }()
	copyPlainly(to, pipe)
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			rest := make([]byte, 1<<20) // the most that a pipe can be made to hold
			if n, _ := unix.Read(int(fd), rest); n > 0 {
				_, _ = to.Write(rest[:n])
			}
		})
	}
}

// finish delivers the output that the command left behind.
func (s *stdio) finish() {
	for _, pipe := range s.outputs {
		_ = pipe.SetReadDeadline(time.Now())
	}
	s.copying.Wait()
	for _, inner := range s.inner {
		_ = inner.Close()
	}
}
