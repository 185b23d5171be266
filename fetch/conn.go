package fetch

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"time"

	"webfetch/guard"
)

const httpsPort = 443

// dial connects to host, or to the proxy if there is one.
func (c *Client) dial(ctx context.Context, host guard.Host) (net.Conn, error) {
	if c.proxied() {
		return c.dialProxy(ctx)
	}
	target, err := c.Network.Resolve(ctx, host, httpsPort)
	if err != nil {
		return nil, err
	}
	return c.Network.Dial(ctx, target)
}

func (c *Client) dialProxy(ctx context.Context) (conn net.Conn, err error) {
	target, err := c.Network.Locate(ctx, c.Proxy)
	if err == nil {
		conn, err = c.Network.Dial(ctx, target)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrProxy, err)
	}
	return conn, nil
}

func (c *Client) proxied() bool { return c.Proxy != guard.Upstream{} }

// secure turns a connection from dial into one with host, proven by its certificate.
func (c *Client) secure(conn net.Conn, host guard.Host, proven *provenLeaves) (net.Conn, error) {
	if c.proxied() {
		if err := tunnel(conn, host); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrProxy, err)
		}
	}
	secured := tls.Client(conn, &tls.Config{
		ServerName: host.String(),
		MinVersion: tls.VersionTLS12,
		NextProtos: []string{"http/1.1"},
		// IIS and Azure renegotiate TLS 1.2 to ask for a client's certificate, and then
		// do without one. crypto/tls refuses a server that changes its own on the way.
		Renegotiation: tls.RenegotiateOnceAsClient,
		// The built-in check loads every root first, which costs more than all the
		// rest of a fetch, and on some systems opens connections of its own.
		// VerifyConnection makes the same check in its place.
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			return proven.verify(state.PeerCertificates, host.String(), c.Authorities)
		},
	})
	return secured, secured.Handshake()
}

// tunnel asks the proxy on conn for host. Nothing can follow the proxy's answer
// before the client has spoken, so buffering it loses no byte.
func tunnel(conn net.Conn, host guard.Host) error {
	answer, err := exchange(conn, fmt.Sprintf("CONNECT %s:%d HTTP/1.1\r\nHost: %[1]s:%[2]d\r\n\r\n", host, httpsPort))
	if err != nil {
		return err
	}
	if answer.status/100 != 2 {
		return fmt.Errorf("it answered %s for %s", answer.refusal().StatusText(), host)
	}
	return nil
}

// idleConn gives up on a peer that has been silent for idleTimeout. It keeps that
// error, because line readers above it would report a malformed line instead.
type idleConn struct {
	net.Conn
	expired error
}

func (c *idleConn) Read(p []byte) (int, error) {
	if c.expired != nil {
		return 0, c.expired
	}
	_ = c.SetReadDeadline(time.Now().Add(idleTimeout)) // fails only once closed, as Read then does
	n, err := c.Conn.Read(p)
	if isTimeout(err) {
		c.expired = err
	}
	return n, err
}
