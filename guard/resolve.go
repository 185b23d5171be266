package guard

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"time"
)

const (
	// bothFamiliesTime is how long the A and AAAA answers are awaited together.
	// A working resolver seldom needs as long, even to make up a DNS64 answer.
	bothFamiliesTime = time.Second
	// lastCallTime lets a resolver that was only slow send its AAAA answer too.
	lastCallTime = 250 * time.Millisecond
)

// PrivateError is [ErrPrivate] for a name, with the address that refused it.
type PrivateError struct {
	Host Host
	Addr netip.Addr
}

func (e PrivateError) Error() string {
	return fmt.Sprintf("%s resolves to %s: %v", e.Host, e.Addr, ErrPrivate)
}

func (e PrivateError) Unwrap() error { return ErrPrivate }

// Resolve looks host up and judges every address. One that is neither public nor
// in a range that the operator registered for host refuses the whole name, with
// a [PrivateError].
func (n Network) Resolve(ctx context.Context, host Host, port uint16, registered ...netip.Prefix) (Target, error) {
	if host == (Host{}) {
		return Target{}, errors.New("no host to resolve")
	}
	target, err := n.lookUp(ctx, host.name+".", port) // the dot keeps search domains out
	for _, addr := range target.addrs {
		holds := func(r netip.Prefix) bool { return r.Contains(addr.Addr()) }
		if !IsPublic(addr.Addr()) && !target.translates(addr) && !slices.ContainsFunc(registered, holds) {
			return Target{}, PrivateError{host, addr.Addr()}
		}
	}
	return target, err
}

// translates reports whether addr is what DNS64 makes of one of t's public IPv4
// addresses (RFC 6052), and so leads to that address.
func (t Target) translates(addr netip.AddrPort) bool {
	if !within(addr.Addr(), "64:ff9b::/96") {
		return false
	}
	embedded := netip.AddrFrom4([4]byte(addr.Addr().AsSlice()[12:]))
	return IsPublic(embedded) && slices.Contains(t.addrs, netip.AddrPortFrom(embedded, addr.Port()))
}

// lookUp returns addresses that nothing has judged yet.
func (n Network) lookUp(ctx context.Context, name string, port uint16) (Target, error) {
	lookup := n.Lookup
	if lookup == nil {
		lookup = systemLookup
	}
	found, err := lookup(ctx, name)
	if err != nil {
		return Target{}, err
	}
	if len(found) == 0 {
		return Target{}, fmt.Errorf("%s has no address", name)
	}
	var target Target
	for _, addr := range found {
		target.addrs = append(target.addrs, netip.AddrPortFrom(addr, port))
	}
	return target, nil
}

func systemLookup(ctx context.Context, name string) ([]netip.Addr, error) {
	found, err := lookUpFamilies(ctx, name, net.DefaultResolver.LookupNetIP)
	for i, addr := range found {
		// The resolver hands back some plain IPv4 in mapped form. Unmapped, an
		// address is both judged and dialled as IPv4.
		found[i] = addr.Unmap()
	}
	return found, err
}

// lookUpFamilies asks for all addresses, and settles for IPv4 where AAAA queries
// go unanswered, which the resolver would wait 10 s for. Only one answer is ever
// used. Two look-ups from the start would not do: the one for "ip6" hides mapped
// addresses, which must be judged.
func lookUpFamilies(ctx context.Context, name string, lookup func(ctx context.Context, network, name string) ([]netip.Addr, error)) ([]netip.Addr, error) {
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	ipv4 := make(chan []netip.Addr, 1)
	defer time.AfterFunc(bothFamiliesTime, func() {
		if found, err := lookup(ctx, "ip4", name); err == nil {
			ipv4 <- found
			time.AfterFunc(lastCallTime, giveUp)
		}
	}).Stop()
	found, err := lookup(ctx, "ip", name)
	if err != nil && len(ipv4) > 0 {
		return <-ipv4, nil
	}
	return found, err
}
