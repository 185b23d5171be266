//go:build !linux

package proxy

import "net"

// splice moves nothing here, so the caller goes on copying.
func (*Server) splice(_, _ net.Conn) (int64, error) { return 0, nil }
