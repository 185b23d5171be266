package guard

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// Upstream is a proxy that the operator named. It usually has a private address,
// so it is not judged; never make one from a request. The zero Upstream is none.
type Upstream struct {
	literal netip.Addr
	name    string // when there is no literal
	port    uint16
}

// ParseUpstream reads HOST:PORT, alone or as proxy variables spell it: http://HOST:PORT/.
func ParseUpstream(s string) (Upstream, error) {
	host, digits, err := net.SplitHostPort(strings.TrimSuffix(strings.TrimPrefix(TrimURL(s), "http://"), "/"))
	port, portErr := strconv.ParseUint(digits, 10, 16)
	if err != nil || portErr != nil || port == 0 {
		return Upstream{}, errors.New("want HOST:PORT, such as 127.0.0.1:3128")
	}
	if literal, err := netip.ParseAddr(host); err == nil {
		return Upstream{literal: literal, port: uint16(port)}, nil
	}
	name, err := ASCIIName(host)
	if err != nil {
		return Upstream{}, err
	}
	return Upstream{name: name, port: uint16(port)}, nil
}

// Locate finds the addresses of the operator's proxy.
func (n Network) Locate(ctx context.Context, proxy Upstream) (Target, error) {
	if proxy.literal.IsValid() {
		return Registered(netip.AddrPortFrom(proxy.literal, proxy.port)), nil
	}
	return n.lookUp(ctx, proxy.name, proxy.port)
}
