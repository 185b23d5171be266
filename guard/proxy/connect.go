package proxy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"strings"
	"syscall"
	"time"

	"webfetch/guard"
)

const established = "HTTP/1.1 200 Connection established\r\n\r\n"

var errUnregistered = errors.New("not on the allow list")

// Serve answers CONNECT requests on listener, in the background.
func (s *Server) Serve(listener net.Listener) {
	s.accept(listener, func(c *session) {
		data, length, ok := c.readRequest()
		if !ok {
			return
		}
		upstream, err := s.reach(c.to)
		switch {
		case errors.Is(err, errUnregistered):
			c.refuse(Unregistered, err)
		case errors.Is(err, guard.ErrPrivate):
			c.refuse(PrivateAddress, err)
		case err != nil:
			c.refuse(DialFailed, err)
		default:
			defer s.hold(upstream)()
			c.decide(Registered, nil)
			_, _ = io.WriteString(c.client, established)
			early, _ := upstream.Write(data[length:])
			c.tunnel(upstream, Traffic{Up: int64(early)})
		}
	})
}

// readRequest sets c.to from a CONNECT request, and returns what [readHead]
// does. Anything else it refuses. A client that says nothing is not logged:
// that is how a health check looks.
func (c *session) readRequest() (data []byte, length int, ok bool) {
	_ = c.client.SetReadDeadline(time.Now().Add(c.server.config.HeadTimeout))
	data, length, err := readHead(c.client)
	_ = c.client.SetReadDeadline(time.Time{})
	switch {
	case len(data) == 0:
		return nil, 0, false
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = fmt.Errorf("the request's header took longer than %v", c.server.config.HeadTimeout)
	case err == nil:
		c.to, err = parseRequest(data)
	case !errors.Is(err, errHeadTooLong):
		err = errors.New("the request ended inside its header")
	}
	switch {
	case errors.Is(err, errNotConnect):
		c.refuse(MethodNotConnect, err)
	case err != nil:
		c.refuse(BadAuthority, err)
	}
	return data, length, err == nil
}

// reach connects to a host. It looks up no name that the registry does not admit.
func (s *Server) reach(to authority) (net.Conn, error) {
	registry := s.registry.Load()
	ranges, admitted := registry.match(to)
	if !admitted {
		return nil, fmt.Errorf("%s is %w", to, errUnregistered)
	}
	ctx, cancel := context.WithTimeout(s.lifetime, reachTimeout)
	defer cancel()
	var target guard.Target
	var err error
	switch literal := netip.AddrPortFrom(to.addr, to.port); {
	case !literal.IsValid():
		target, err = s.config.Network.Resolve(ctx, to.name, to.port, ranges...)
	case registry.names(to):
		target = guard.Registered(literal)
	default:
		target, err = guard.Judge(literal)
	}
	if err != nil {
		return nil, err
	}
	return s.config.Network.Dial(ctx, target)
}

func (c *session) refuse(reason Reason, cause error) {
	// The resolver keeps only the text of its errors.
	if reason == DialFailed && strings.Contains(cause.Error(), syscall.EMFILE.Error()) {
		reason, cause = TooManyTunnels, errors.New("the proxy is out of file descriptors")
	}
	c.decide(reason, cause)
	text := cause.Error()
	if reason == PrivateAddress || reason == DialFailed {
		// One answer for both, or a client could map the private network.
		reason, text = DialFailed, "could not connect to "+c.to.String()
	}
	_, _ = c.client.Write(refusal(reason, text))
	// Closing on unread input resets the connection, which can cost a client
	// that is still sending the answer.
	closeWrite(c.client)
	_ = c.client.SetReadDeadline(time.Now().Add(time.Second))
	_, _ = io.Copy(io.Discard, c.client)
}

func statuses() map[Reason]int {
	return map[Reason]int{BadAuthority: 400, Unregistered: 403, MethodNotConnect: 405, DialFailed: 502, TooManyTunnels: 503}
}

// refusal names the reason in the status line too, the only part that most
// clients show of a failed CONNECT.
func refusal(reason Reason, text string) []byte {
	body := fmt.Sprintf("%s: %s\n", reason, text)
	return fmt.Appendf(nil, "HTTP/1.1 %d %s\r\nAllow: CONNECT\r\nConnection: close\r\n"+
		"Content-Type: text/plain; charset=utf-8\r\nContent-Length: %d\r\n\r\n%s", statuses()[reason], reason, len(body), body)
}
