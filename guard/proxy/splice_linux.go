package proxy

import (
	"cmp"
	"errors"
	"io"
	"net"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	pipeBytes = 1 << 20
	// pipeIdle is how long a tunnel may be silent before it gives its pipe back.
	pipeIdle = time.Second
)

// splice moves from's bytes inside the kernel, and returns the error that ended
// them. It returns nil if the caller has to go on by copying.
func (s *Server) splice(to, from net.Conn) (total int64, err error) {
	select {
	case s.pipes <- struct{}{}:
		defer func() { <-s.pipes }()
	default:
		return 0, nil
	}
	sink, source := raw(to), raw(from)
	var pipe [2]int
	if sink == nil || source == nil || unix.Pipe2(pipe[:], unix.O_CLOEXEC|unix.O_NONBLOCK) != nil {
		return 0, nil
	}
	defer func() { _, _ = unix.Close(pipe[0]), unix.Close(pipe[1]) }()
	_, _ = unix.FcntlInt(uintptr(pipe[0]), unix.F_SETPIPE_SZ, pipeBytes) // a smaller pipe is only slower
	if peer, ok := to.RemoteAddr().(*net.TCPAddr); ok && peer.IP.IsLoopback() {
		_ = sink.Control(tuneForLoopback)
	}

	var moved int64
	var moveErr error
	move := func(in, out int) (done bool) {
		for {
			n, err := unix.Splice(in, nil, out, nil, pipeBytes, unix.SPLICE_F_NONBLOCK)
			if !errors.Is(err, unix.EINTR) {
				moved, moveErr = int64(n), err //nolint:unconvert // n is an int on 32-bit systems
				return !errors.Is(err, unix.EAGAIN)
			}
		}
	}
	fill := func(fd uintptr) bool { return move(int(fd), pipe[1]) }
	drain := func(fd uintptr) bool { return move(pipe[0], int(fd)) }
	defer func() { _ = from.SetReadDeadline(time.Time{}) }()
	for {
		_ = from.SetReadDeadline(time.Now().Add(pipeIdle))
		if err := source.Read(fill); errors.Is(err, os.ErrDeadlineExceeded) {
			return total, nil
		} else if err != nil || moved <= 0 {
			return total, cmp.Or(err, moveErr, io.EOF)
		}
		for held := moved; held > 0; held -= moved {
			if sink.Write(drain) != nil || moveErr != nil {
				return total, errUnwritable
			}
			total += moved
		}
	}
}

// tuneForLoopback drops what only helps on a real network: the pacing of BBR,
// where that is the default, and a long queue of unsent data.
func tuneForLoopback(fd uintptr) {
	_ = unix.SetsockoptString(int(fd), unix.IPPROTO_TCP, unix.TCP_CONGESTION, "reno")
	_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, 128<<10)
}

func raw(conn net.Conn) (socket syscall.RawConn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		socket, _ = tcp.SyscallConn()
	}
	return socket
}
