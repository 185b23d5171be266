package guard_test

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"webfetch/guard"
)

// stubConn is a connection that claims a peer and counts being closed.
type stubConn struct {
	net.Conn
	peer   netip.AddrPort
	closed *atomic.Int32
}

func (c stubConn) RemoteAddr() net.Addr { return net.TCPAddrFromAddrPort(c.peer) }
func (c stubConn) Close() error         { c.closed.Add(1); return nil }

func answering(addrs ...string) guard.Network {
	return guard.Network{Lookup: func(_ context.Context, name string) (found []netip.Addr, _ error) {
		if name != "example.com." {
			return nil, errors.New("asked about " + name)
		}
		for _, addr := range addrs {
			found = append(found, netip.MustParseAddr(addr))
		}
		return found, nil
	}}
}

func resolve(t *testing.T, network guard.Network) (guard.Target, error) {
	t.Helper()
	host, _ := guard.ParseHost("example.com")
	return network.Resolve(t.Context(), host, 8443)
}

func TestOnePrivateAddressRefusesTheName(t *testing.T) {
	for _, addrs := range [][]string{{"10.0.0.5"}, {"93.184.216.34", "10.0.0.5"}, {"::1", "93.184.216.34"}, {"::ffff:10.0.0.5"},
		// Not what DNS64 makes of a public address of the same name.
		{"64:ff9b::93.184.216.34"}, {"93.184.216.35", "64:ff9b::93.184.216.34"}, {"64:ff9b::10.0.0.5", "10.0.0.5"},
		{"93.184.216.34", "64:ff9b::10.0.0.5"}, {"93.184.216.34", "64:ff9b:1::93.184.216.34"}, {"93.184.216.34", "64:ff9b::1:93.184.216.34"},
	} {
		network := answering(addrs...)
		network.Connect = func(context.Context, netip.AddrPort) (net.Conn, error) {
			t.Fatal("dialled")
			return nil, nil
		}
		target, err := resolve(t, network)
		if !errors.Is(err, guard.ErrPrivate) {
			t.Errorf("%v: %v", addrs, err)
		}
		if _, err := network.Dial(t.Context(), target); err == nil {
			t.Errorf("%v: the refused target can be dialled", addrs)
		}
	}
	if _, err := resolve(t, answering()); err == nil || errors.Is(err, guard.ErrPrivate) {
		t.Errorf("no address: %v", err)
	}
}

func TestARegisteredRangeAdmitsItsOwnAddressesAlone(t *testing.T) {
	host, _ := guard.ParseHost("example.com")
	for other, admitted := range map[string]bool{"93.184.216.34": true, "10.0.1.5": false, "64:ff9b::10.0.0.5": false} {
		_, err := answering("10.0.0.5", other).Resolve(t.Context(), host, 443, netip.MustParsePrefix("10.0.0.0/24"))
		if refused, _ := errors.AsType[guard.PrivateError](err); (err == nil) != admitted || !admitted && refused.Addr != netip.MustParseAddr(other) {
			t.Errorf("%s: %v", other, err)
		}
	}
}

func TestADNS64AddressIsDialled(t *testing.T) {
	network := answering("93.184.216.34", "64:ff9b::93.184.216.34")
	network.Connect = func(_ context.Context, addr netip.AddrPort) (net.Conn, error) {
		if addr.Addr().Is4() {
			return nil, errors.New("no route")
		}
		return stubConn{peer: addr}, nil
	}
	target, err := resolve(t, network)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := network.Dial(t.Context(), target); err != nil {
		t.Error(err)
	}
}

func TestDial(t *testing.T) {
	// An address's last number picks its behaviour.
	const good, silent, refusing, impostor, slow = "93.184.216.1", "93.184.216.2", "93.184.216.3", "93.184.216.4", "93.184.216.5"
	const silentSix = "2606:2800::2"
	deadFamily := slices.Repeat([]string{silentSix}, 8)
	for name, c := range map[string]struct {
		addrs  []string
		peer   string // empty for failure
		after  time.Duration
		closed int32
	}{
		"one":                    {addrs: []string{good}, peer: good},
		"silent first":           {addrs: []string{silent, good}, peer: good, after: 250 * time.Millisecond},
		"a dead family first":    {addrs: append(deadFamily, good), peer: good, after: 250 * time.Millisecond},
		"refusing first":         {addrs: []string{refusing, good}, peer: good},
		"slow one still wins":    {addrs: []string{slow, refusing}, peer: slow, after: time.Second},
		"late loser is closed":   {addrs: []string{slow, good}, peer: good, after: 250 * time.Millisecond, closed: 1},
		"peer is someone else":   {addrs: []string{impostor}, closed: 1},
		"all refusing":           {addrs: []string{refusing, refusing}},
		"silent":                 {addrs: []string{silent}, after: 5 * time.Second},
		"one deadline for three": {addrs: []string{silent, silent, silent}, after: 5 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var closed atomic.Int32
				network := answering(c.addrs...)
				network.Connect = func(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
					switch addr.Addr().String() {
					case silent, silentSix:
						<-ctx.Done()
						return nil, ctx.Err()
					case refusing:
						return nil, errors.New("refused")
					case impostor:
						addr = netip.MustParseAddrPort("10.0.0.5:8443")
					case slow:
						time.Sleep(time.Second)
					}
					return stubConn{peer: addr, closed: &closed}, nil
				}
				target, _ := resolve(t, network)
				start := time.Now()
				conn, err := network.Dial(t.Context(), target)
				if (err == nil) != (c.peer != "") || err == nil && conn.RemoteAddr().String() != c.peer+":8443" || time.Since(start) != c.after {
					t.Errorf("got %v, %v after %v", conn, err, time.Since(start))
				}
				time.Sleep(time.Minute)
				if closed.Load() != c.closed {
					t.Errorf("closed %d connections, want %d", closed.Load(), c.closed)
				}
			})
		})
	}
}

func TestTheFamiliesAreDialledInTurn(t *testing.T) {
	const six, four = "2606:2800::", "93.184.216."
	for _, c := range []struct{ found, want []string }{
		{
			found: []string{six + "1", six + "2", six + "3", six + "4", four + "1", four + "2"},
			want:  []string{six + "1", four + "1", six + "2", four + "2", six + "3", six + "4"},
		},
		{
			found: []string{four + "1", six + "1", six + "2", six + "3"},
			want:  []string{four + "1", six + "1", six + "2", six + "3"},
		},
	} {
		var dialled []string
		network := answering(c.found...)
		network.Connect = func(_ context.Context, addr netip.AddrPort) (net.Conn, error) {
			dialled = append(dialled, addr.Addr().String())
			return nil, errors.New("refused")
		}
		synctest.Test(t, func(t *testing.T) {
			target, _ := resolve(t, network)
			if _, err := network.Dial(t.Context(), target); err == nil || !slices.Equal(dialled, c.want) {
				t.Errorf("dialled %v, want %v; %v", dialled, c.want, err)
			}
		})
	}
}

func TestARegisteredLiteralGivesTheRawConnection(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	conn, err := guard.Network{}.Dial(t.Context(), guard.Registered(netip.MustParseAddrPort(listener.Addr().String())))
	if _, raw := conn.(*net.TCPConn); !raw {
		t.Fatalf("got %T, %v", conn, err)
	}
	_ = conn.Close()
}

func TestParseUpstream(t *testing.T) {
	for s, valid := range map[string]bool{
		"127.0.0.1:3128": true, "http://127.0.0.1:3128/": true, "[::1]:1": true, " localhost:65535\n": true, //nolint:gocritic // the white space is the case
		"": false, "127.0.0.1": false, ":3128": false, "a:0": false, "a:65536": false, "u:p@a:1": false, "socks5://a:1": false, "https://a:1": false,
	} {
		if _, err := guard.ParseUpstream(s); (err == nil) != valid {
			t.Errorf("ParseUpstream(%q): %v", s, err)
		}
	}
}
