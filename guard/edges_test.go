package guard_test

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"testing"
	"testing/synctest"

	"webfetch/guard"
)

func TestHostsWithOddBytesAreRefused(t *testing.T) {
	for _, name := range []string{"a{b.example.com", "a~b.example.com", "a\xff.example.com"} {
		if host, err := guard.ParseHost(name); err == nil {
			t.Errorf("%q is admitted as %q", name, host)
		}
	}
}

func TestWhatCopyingLeavesAroundAnAddressIsIgnored(t *testing.T) {
	for typed, want := range map[string]string{"\u200b example.com\u200b": "https://example.com", " https://example.com\n": "https://example.com", " ": ""} {
		if got := guard.Complete(typed); got != want {
			t.Errorf("%q: got %q", typed, got)
		}
	}
	base, _ := guard.ParseURL("https://example.com/a/b")
	if u, _ := base.Follow(`\c`); u.String() != "https://example.com/c" {
		t.Errorf("a backslash leads to %s", u)
	}
}

func TestAFailedLookUpGivesItsCauseAndNoTarget(t *testing.T) {
	cause, lookups := errors.New("the resolver is down"), 0
	network := guard.Network{Lookup: func(context.Context, string) ([]netip.Addr, error) {
		lookups++
		return []netip.Addr{netip.MustParseAddr("93.184.216.34")}, cause
	}}
	if _, err := network.Resolve(t.Context(), guard.Host{}, 443); err == nil || lookups > 0 {
		t.Errorf("no host: %v after %d look-ups", err, lookups)
	}
	if _, err := resolve(t, network); !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
}

func TestAProxyIsFoundByItsLiteralOrItsName(t *testing.T) {
	network := guard.Network{Connect: func(_ context.Context, addr netip.AddrPort) (net.Conn, error) { return stubConn{peer: addr}, nil }}
	network.Lookup = func(context.Context, string) ([]netip.Addr, error) {
		return []netip.Addr{netip.MustParseAddr("10.0.0.6")}, nil
	}
	for proxy, want := range map[string]string{"10.0.0.5:3128": "10.0.0.5:3128", "proxy:3128": "10.0.0.6:3128"} {
		upstream, _ := guard.ParseUpstream(proxy)
		target, _ := network.Locate(t.Context(), upstream)
		if conn, err := network.Dial(t.Context(), target); err != nil || conn.RemoteAddr().String() != want {
			t.Errorf("%s: got %v, %v", proxy, conn, err)
		}
	}
}

func TestTheLosersOfARaceEndWithIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network, ended := answering("93.184.216.1", "93.184.216.2"), make(chan error, 1)
		network.Connect = func(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
			if addr.Addr().As4()[3] == 2 {
				return stubConn{peer: addr}, nil
			}
			<-ctx.Done()
			ended <- ctx.Err()
			return nil, ctx.Err()
		}
		target, _ := resolve(t, network)
		if _, err := network.Dial(t.Context(), target); err != nil || !errors.Is(<-ended, context.Canceled) {
			t.Errorf("the silent address was waited out: %v", err)
		}
	})
}
