//go:build linux || darwin

package fence

import (
	"errors"
	"net"
	"sync/atomic"
)

var errPaused = errors.New("not listening for now")

// hostDoor is a [door] on the host's loopback. macOS cannot make a socket stop
// listening, so it is closed, and another takes its port.
type hostDoor struct {
	addr    *net.TCPAddr
	current atomic.Pointer[net.TCPListener]
	closed  atomic.Bool
}

func newHostDoor() (*hostDoor, error) {
	d := &hostDoor{addr: net.TCPAddrFromAddrPort(loopback(0))}
	if err := d.resume(); err != nil {
		return nil, err
	}
	d.addr = d.current.Load().Addr().(*net.TCPAddr)
	return d, nil
}

func (d *hostDoor) Addr() net.Addr { return d.addr }

func (d *hostDoor) Accept() (net.Conn, error) {
	conn, err := d.current.Load().Accept()
	if err != nil && !d.closed.Load() {
		err = errPaused
	}
	return conn, err
}

func (d *hostDoor) Close() error {
	d.closed.Store(true)
	return d.current.Load().Close()
}

func (d *hostDoor) pause() { _ = d.current.Load().Close() }

func (d *hostDoor) resume() error {
	listener, err := net.ListenTCP("tcp4", d.addr)
	if err != nil {
		return err
	}
	if d.current.Store(listener); d.closed.Load() {
		d.pause()
	}
	return nil
}
