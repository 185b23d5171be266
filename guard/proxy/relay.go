package proxy

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"time"

	"webfetch/guard"
)

// Relay passes listener's CONNECT requests on to the proxy at via, which alone
// decides. Its answers are recorded, so that a fence can list the refusals.
func (s *Server) Relay(listener net.Listener, via netip.AddrPort) {
	s.accept(listener, func(c *session) {
		request, requestLength, ok := c.readRequest()
		if !ok {
			return
		}
		upstream, err := s.config.Network.Dial(s.lifetime, guard.Registered(via))
		if err != nil {
			c.refuse(DialFailed, err)
			return
		}
		defer s.hold(upstream)()
		_, _ = upstream.Write(request)
		_ = upstream.SetReadDeadline(time.Now().Add(2 * reachTimeout))
		answer, answerLength, err := readHead(upstream)
		_ = upstream.SetReadDeadline(time.Time{})
		var minor, status int
		if err == nil {
			_, err = fmt.Sscanf(string(answer), "HTTP/1.%d %d", &minor, &status)
		}
		if err != nil {
			c.refuse(DialFailed, fmt.Errorf("the proxy at %s gave no HTTP answer", via))
			return
		}
		if status/100 != 2 {
			c.decide(reasonFor(status), fmt.Errorf("the proxy at %s answered %d", via, status))
			_, _ = c.client.Write(answer)
			s.join(c.client, upstream)
			return
		}
		c.decide(Registered, nil)
		_, _ = c.client.Write(answer)
		c.tunnel(upstream, Traffic{int64(len(request) - requestLength), int64(len(answer) - answerLength)})
	})
}

func reasonFor(status int) Reason {
	for reason, code := range statuses() {
		if code == status {
			return reason
		}
	}
	return DialFailed
}

// Forward joins listener's clients to a service that the operator registered.
func (s *Server) Forward(listener net.Listener, service netip.AddrPort) {
	s.forward(listener, service, Registered, func(ctx context.Context) (net.Conn, error) {
		return s.config.Network.Dial(ctx, guard.Registered(service))
	})
}

// Publish joins listener's clients to a server inside a fence, which dial reaches.
func (s *Server) Publish(listener net.Listener, at netip.AddrPort, dial func(context.Context) (net.Conn, error)) {
	s.forward(listener, at, Published, dial)
}

func (s *Server) forward(listener net.Listener, to netip.AddrPort, reason Reason, dial func(context.Context) (net.Conn, error)) {
	s.accept(listener, func(c *session) {
		c.to = authority{addr: to.Addr(), port: to.Port()}
		upstream, err := dial(s.lifetime)
		if err != nil {
			if reason != Published {
				reason = DialFailed
			}
			c.decide(reason, err)
			if tcp, ok := c.client.(*net.TCPConn); ok {
				_ = tcp.SetLinger(0) // a reset, so that it cannot pass for an empty answer
			}
			return
		}
		defer s.hold(upstream)()
		c.decide(reason, nil)
		c.tunnel(upstream, Traffic{})
	})
}
