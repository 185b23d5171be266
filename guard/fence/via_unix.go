//go:build linux || darwin

package fence

import (
	"context"
	"fmt"
	"net"
	"net/netip"

	"webfetch/guard"
)

func dialVia(via netip.AddrPort) (net.Conn, error) {
	conn, err := guard.Network{}.Dial(context.Background(), guard.Registered(via))
	if err != nil {
		return nil, fmt.Errorf("no proxy answers at %s: %w; start \"webfetch proxy --listen %[1]s\" or leave --via out", via, innermost(err))
	}
	return conn, nil
}
