package proxy

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/netip"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func listenLocally(t testing.TB) (net.Listener, netip.AddrPort) {
	listener := must(net.Listen("tcp4", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	return listener, netip.MustParseAddrPort(listener.Addr().String())
}

// origin is a server on loopback that runs handle for each client.
func origin(t testing.TB, handle func(*net.TCPConn)) netip.AddrPort {
	listener, addr := listenLocally(t)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				handle(conn.(*net.TCPConn))
				_ = conn.Close()
			}()
		}
	}()
	return addr
}

// echo keeps clear of io.Copy's splice, whose pooled pipes would look like a leak.
func echo(conn *net.TCPConn) {
	_, _ = io.CopyBuffer(struct{ io.Writer }{conn}, struct{ io.Reader }{conn}, make([]byte, 4096))
}

// rig is a running proxy.
type rig struct {
	*Server
	addr   netip.AddrPort
	events chan Event
}

func start(t testing.TB, config Config) rig { return startWith(t, config, (*Server).Serve) }

func startWith(t testing.TB, config Config, serve func(*Server, net.Listener)) rig {
	events := make(chan Event, 100)
	if config.Record == nil {
		config.Record = func(e Event) { events <- e }
	}
	server := New(config)
	listener, addr := listenLocally(t)
	serve(server, listener)
	t.Cleanup(func() { server.Shutdown(0) })
	return rig{server, addr, events}
}

// client is a connection to a rig, which a stuck test cannot hold for ever.
type client struct {
	conn *net.TCPConn
	*bufio.Reader
}

func send(to netip.AddrPort, request string) client {
	conn := must(net.DialTCP("tcp", nil, net.TCPAddrFromAddrPort(to)))
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	_, _ = io.WriteString(conn, request)
	return client{conn, bufio.NewReader(conn)}
}

func connect(target string) string {
	return "CONNECT " + target + " HTTP/1.1\r\nHost: ignored.example\r\n\r\n"
}

// answer returns the status line, and the body of a refusal.
func (c client) answer() (status, body string) {
	response := must(http.ReadResponse(c.Reader, nil)) //nolint:bodyclose // closing would read the tunnel to its end
	if response.StatusCode != http.StatusOK {
		body = string(must(io.ReadAll(response.Body)))
		_ = c.conn.Close()
	}
	return response.Status, body
}

func (r rig) open(t testing.TB, target netip.AddrPort) client {
	c := send(r.addr, connect(target.String()))
	if status, body := c.answer(); body != "" {
		t.Fatal(status, body)
	}
	return c
}
