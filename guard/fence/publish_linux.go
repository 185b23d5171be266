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
// in that network can make. The keeper is that process. The host's own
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

// startSocketMaker runs in the keeper, and sends the fence a channel to ask on.
func startSocketMaker(fence channel) error {
	var requests channel
	pair, err := socketpair()
	if err == nil {
		requests, err = openChannel(pair[0])
	}
	if err != nil {
		return fmt.Errorf("cannot make the channel for --publish: %w", err)
	}
	go makeSockets(requests)
	return fence.sendSocket(pair[1])
}

// makeSockets answers each address family that it reads with a new TCP socket.
func makeSockets(fence channel) {
	for family := make([]byte, 1); ; {
		if _, err := fence.Read(family); err != nil {
			return
		}
		fd, err := streamSocket(int(family[0]))
		if err != nil || unix.SetNonblock(fd, true) != nil || fence.sendSocket(fd) != nil {
			_, _ = fence.Write([]byte{msgReady}) // any answer but a socket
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
