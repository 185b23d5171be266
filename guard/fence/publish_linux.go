package fence

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"webfetch/guard"
)

// To connect inward takes a socket of the tree's network, which only a process
// in that network can make. The socket maker is that process. The host's own
// connections never go in: the tree could point them elsewhere.

func listenOnHost(ports []uint16) (listeners []net.Listener, err error) {
	for _, port := range ports {
		listener, err := net.Listen("tcp4", loopback(port).String())
		if err != nil {
			return nil, fmt.Errorf("--publish %d: %w on the host; use another port", port, innermost(err))
		}
		listeners = append(listeners, listener)
	}
	return listeners, nil
}

// startSocketMaker runs in the confined step, and sends the parent the maker's
// channel. The maker becomes the step's sibling, so that the command has no
// child it does not know of, and leaves the group that the terminal signals.
func startSocketMaker(parent channel) error {
	sys := &syscall.SysProcAttr{Cloneflags: unix.CLONE_PARENT, Setpgid: true}
	maker, err := startStep(selfPath, []string{"socket-maker", SocketsStep}, nil, noStdio(), sys)
	if err == nil {
		_, err = maker.expect(msgReady)
	}
	if err != nil {
		return fmt.Errorf("cannot start the helper for --publish: %w", err)
	}
	raw, err := maker.SyscallConn()
	if err != nil {
		return err
	}
	fd := -1
	_ = raw.Control(func(open uintptr) { fd, _ = unix.FcntlInt(open, unix.F_DUPFD_CLOEXEC, 0) })
	return parent.sendSocket(fd)
}

// makeSockets answers each address family that it reads with a new TCP socket.
func makeSockets(parent channel) int {
	// Or the tree could reach this program's file, past the mounts, as /proc/PID/exe.
	if unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) != nil {
		return ExitSetup
	}
	_, _ = parent.Write([]byte{msgReady})
	for family := make([]byte, 1); ; {
		if _, err := parent.Read(family); err != nil {
			return 0
		}
		// On 386 unix.Socket goes through socketcall, which the filter refuses.
		fd, _, errno := unix.RawSyscall(unix.SYS_SOCKET, uintptr(family[0]), unix.SOCK_STREAM|unix.SOCK_NONBLOCK, 0)
		if errno != 0 || parent.sendSocket(int(fd)) != nil {
			_, _ = parent.Write([]byte{msgReady}) // any answer but a socket
		}
	}
}

type socketMaker struct {
	asking  sync.Mutex
	channel channel
}

// dialer connects to port inside. A server on "localhost" may have either address.
func (m *socketMaker) dialer(port uint16) func(context.Context) (net.Conn, error) {
	return func(ctx context.Context) (net.Conn, error) {
		conn, err := m.dial(ctx, unix.AF_INET, loopback(port))
		if errors.Is(err, unix.ECONNREFUSED) {
			if conn, err := m.dial(ctx, unix.AF_INET6, netip.AddrPortFrom(netip.IPv6Loopback(), port)); err == nil {
				return conn, nil
			}
		}
		return conn, err
	}
}

// dial swaps the dialer's new socket for one from inside, before it connects.
func (m *socketMaker) dial(ctx context.Context, family byte, addr netip.AddrPort) (net.Conn, error) {
	m.asking.Lock()
	_, _ = m.channel.Write([]byte{family})
	inside, err := m.channel.expect(msgSocket)
	m.asking.Unlock()
	if err != nil {
		return nil, fmt.Errorf("no socket from inside the fence: %w", err)
	}
	defer closeFD(inside)
	dialer := net.Dialer{Timeout: guard.ConnectTimeout, Control: func(_, _ string, raw syscall.RawConn) error {
		var swapErr error
		err := raw.Control(func(fd uintptr) { swapErr = unix.Dup3(inside, int(fd), unix.O_CLOEXEC) })
		return errors.Join(err, swapErr)
	}}
	return dialer.DialContext(ctx, "tcp", addr.String())
}
