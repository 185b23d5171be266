package guard

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"
)

const (
	// ConnectTimeout bounds [Network.Dial], over all of a target's addresses.
	ConnectTimeout = 5 * time.Second
	// headStart is how long one address is tried alone (RFC 8305, section 5).
	headStart = 250 * time.Millisecond
)

// ErrPrivate marks a name that has an address outside the public internet. It
// is for the operator: a caller who can tell it from a failed connection can
// map the network.
var ErrPrivate = errors.New("not a public address")

// Target is the addresses that a connection may go to. The zero Target has none.
type Target struct{ addrs []netip.AddrPort }

// Registered admits one address and port unjudged, because the operator wrote
// that very literal in the configuration. Never pass it a value that came from
// a request or from DNS.
func Registered(addr netip.AddrPort) Target {
	return Target{[]netip.AddrPort{unmapped(addr)}}
}

// Judge admits an IP literal if it is public, and otherwise fails with [ErrPrivate].
func Judge(addr netip.AddrPort) (Target, error) {
	if !IsPublic(addr.Addr()) {
		return Target{}, fmt.Errorf("%s: %w", addr.Addr(), ErrPrivate)
	}
	return Target{[]netip.AddrPort{addr}}, nil
}

// Network resolves and dials. The zero Network uses the system; tests replace
// the two calls, and every check still applies to what they return.
type Network struct {
	Lookup  func(ctx context.Context, name string) ([]netip.Addr, error)
	Connect func(ctx context.Context, addr netip.AddrPort) (net.Conn, error)
}

// Dial connects to whichever of target's addresses answers first, and confirms
// the peer before a byte is sent. The connection is not wrapped: on the system's
// network it is a [*net.TCPConn]. Once Dial returns, ctx has no effect on it.
func (n Network) Dial(ctx context.Context, target Target) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, ConnectTimeout)
	defer cancel()
	switch len(target.addrs) {
	case 0:
		return nil, errors.New("no judged address to dial")
	case 1:
		return n.dialOne(ctx, target.addrs[0])
	}
	return n.race(ctx, familiesInTurn(target.addrs))
}

// familiesInTurn alternates IPv4 and IPv6, starting with the resolver's first
// choice, so that a dead family costs one head start (RFC 8305, section 4).
func familiesInTurn(addrs []netip.AddrPort) []netip.AddrPort {
	var preferred, other, ordered []netip.AddrPort
	for _, addr := range addrs {
		if addr.Addr().Is4() == addrs[0].Addr().Is4() {
			preferred = append(preferred, addr)
		} else {
			other = append(other, addr)
		}
	}
	for i := range max(len(preferred), len(other)) {
		if i < len(preferred) {
			ordered = append(ordered, preferred[i])
		}
		if i < len(other) {
			ordered = append(ordered, other[i])
		}
	}
	return ordered
}

// race starts the next address when the one before fails or has had its head
// start. The caller cancels ctx afterwards, which ends the losers.
func (n Network) race(ctx context.Context, waiting []netip.AddrPort) (net.Conn, error) {
	type outcome struct {
		conn net.Conn
		err  error
	}
	outcomes := make(chan outcome)
	attempt := func(addr netip.AddrPort) {
		conn, err := n.dialOne(ctx, addr)
		select {
		case outcomes <- outcome{conn, err}:
		case <-ctx.Done():
			if err == nil {
				_ = conn.Close()
			}
		}
	}
	for unfinished := len(waiting); ; {
		var next <-chan time.Time
		if len(waiting) > 0 {
			go attempt(waiting[0])
			waiting, next = waiting[1:], time.After(headStart)
		}
		select {
		case o := <-outcomes:
			if unfinished--; o.err == nil || unfinished == 0 {
				return o.conn, o.err
			}
		case <-next:
		case <-ctx.Done():
			return nil, fmt.Errorf("no address answered: %w", ctx.Err())
		}
	}
}

func (n Network) dialOne(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
	connect := n.Connect
	if connect == nil {
		connect = systemConnect
	}
	conn, err := connect(ctx, addr)
	if err != nil {
		return nil, err
	}
	if peer, ok := conn.RemoteAddr().(*net.TCPAddr); !ok || unmapped(peer.AddrPort()) != addr {
		_ = conn.Close()
		return nil, fmt.Errorf("dialled %s but reached %s", addr, conn.RemoteAddr())
	}
	return conn, nil
}

func systemConnect(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "tcp", addr.String())
}

func unmapped(addr netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port())
}
