//go:build linux || darwin

package fence

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/netip"
	"time"

	"webfetch/guard"
)

// revivalPoll is how often a dead proxy is looked for.
const revivalPoll = 50 * time.Millisecond

// door is the listener at which the tree finds its proxy.
type door interface {
	net.Listener
	// pause has connections refused until resume.
	pause()
	resume() error
}

func dialVia(via netip.AddrPort) (net.Conn, error) {
	conn, err := guard.Network{}.Dial(context.Background(), guard.Registered(via))
	if err != nil {
		return nil, fmt.Errorf("no proxy answers at %s: %w; start \"webfetch proxy --listen %[1]s\" or leave --via out", via, innermost(err))
	}
	return conn, nil
}

// serve puts the fence's own proxy behind d, or the one that --via names.
func (s *site) serve(d door) error {
	if !s.Via.IsValid() {
		s.server.Serve(d)
		return nil
	}
	lifeline, err := dialVia(s.Via)
	if err == nil {
		s.server.Relay(d, s.Via)
		go shadow(d, s.Via, lifeline)
	}
	return err
}

// shadow has d listen only while the proxy at via does, so that the tree is
// refused as it would be by the dead proxy itself. An idle connection tells of
// the death at once.
func shadow(d door, via netip.AddrPort, lifeline net.Conn) {
	for {
		said, _ := io.Copy(io.Discard, lifeline)
		_ = lifeline.Close()
		if said > 0 { // the proxy is full, and logs each attempt
			time.Sleep(time.Second)
		}
		time.Sleep(time.Millisecond) // a dying process closes its sockets one by one
		if lifeline, _ = dialVia(via); lifeline != nil {
			continue
		}
		d.pause()
		for lifeline == nil {
			time.Sleep(revivalPoll)
			lifeline, _ = dialVia(via)
		}
		for d.resume() != nil {
			time.Sleep(revivalPoll)
		}
	}
}
