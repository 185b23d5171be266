package fetch

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"webfetch/guard"
	"webfetch/internal/sealed"
)

// site is a real TLS server behind a client's injected resolver and dialer.
type site struct {
	Client
	t      *testing.T
	tls    *tls.Config
	routes map[string]func(net.Conn)
	// link returns the two ends of a new connection.
	link func() (client, server net.Conn)

	mu                         sync.Mutex
	lookups, dialled, requests []string
}

// newSite serves on loopback. Names that start with "inside" are private.
func newSite(t *testing.T) *site {
	s := newPipedSite(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	s.link = func() (net.Conn, net.Conn) {
		client, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		server, _ := listener.Accept()
		return client, server
	}
	return s
}

// newPipedSite serves in memory, so that it can run on synctest's clock.
func newPipedSite(t *testing.T) *site {
	root := sealed.NewAuthority("test root")
	certificate := root.Intermediate("test issuer").Issue(time.Now().Add(time.Hour), "example.com", "*.example.com")
	s := &site{t: t, link: net.Pipe, routes: map[string]func(net.Conn){}, tls: &tls.Config{Certificates: []tls.Certificate{certificate}}}
	s.Client = Client{
		Headers: Headers{"test", "text/html", "zh"}, MaxBytes: 1000, Authorities: []*x509.Certificate{root.Certificate},
		Readable: func(contentType string) bool { return contentType != "image/png" },
	}
	s.Network.Lookup = func(_ context.Context, name string) ([]netip.Addr, error) {
		s.record(&s.lookups, name)
		if strings.HasPrefix(name, "inside") {
			return []netip.Addr{netip.MustParseAddr(sealed.Private)}, nil
		}
		return []netip.Addr{netip.MustParseAddr(sealed.Public)}, nil
	}
	s.Network.Connect = func(_ context.Context, addr netip.AddrPort) (net.Conn, error) {
		s.record(&s.dialled, addr.String())
		client, server := s.link()
		if addr.Port() == httpsPort {
			go s.answer(tls.Server(server, s.tls))
		} else {
			go s.answer(server) // as a proxy
		}
		return sealed.ClaimPeer(client, addr), nil
	}
	return s
}

func (s *site) record(log *[]string, entry string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*log = append(*log, entry)
}

func (s *site) answer(conn net.Conn) {
	defer func() { _ = conn.Close() }()
	if head, target, err := sealed.ReadHead(conn); err == nil {
		s.record(&s.requests, head)
		s.routes[target](conn)
	}
}

func (s *site) serve(path string, reply []byte) {
	s.routes[path] = func(conn net.Conn) { _, _ = conn.Write(reply) }
}

func (s *site) redirect(path, to string) {
	s.serve(path, sealed.Response(302, "", "Location: "+to, "Set-Cookie: a=b"))
}

func (s *site) get(path string) (Response, error) {
	return s.Get(s.t.Context(), mustURL(s.t, sealed.Site+path))
}

func mustURL(t *testing.T, raw string) guard.URL {
	t.Helper()
	u, err := guard.ParseURL(raw)
	if err != nil {
		t.Fatal(err)
	}
	return u
}
