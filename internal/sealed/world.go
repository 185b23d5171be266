package sealed

import (
	"crypto/tls"
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

const (
	// Public is the address that names have unless [World.Name] says otherwise.
	Public = "93.184.216.34"
	// Private is served like Public, so a guard that fails is seen to fail.
	Private = "10.0.0.5"
	// Site is where [World.Serve] puts its pages. Every other host has them too.
	Site = "https://example.com"
	// Bundle is the file of root certificates that gains the world's own.
	Bundle = "/etc/ssl/certs/ca-certificates.crt"
)

// World is the inside of the namespace: DNS on 127.0.0.1:53 and HTTPS on port
// 443 of every address. Its methods are safe for concurrent use.
type World struct {
	// TLS holds a trusted certificate for example.com, *.example.com and
	// *.example.net, for servers that a test starts on other ports.
	TLS *tls.Config
	// Dir is a scratch folder that any user can read.
	Dir string

	dns   net.PacketConn
	https net.Listener

	mu     sync.Mutex
	routes map[string]func(net.Conn)
	names  map[string]func() []string
	log    Log
}

// Log is what a [World] has seen, oldest first.
type Log struct {
	Lookups  []string // the name in each DNS query, without the final dot
	Reached  []string // the address that each HTTPS connection came to
	Requests []string // the head of each request
}

// NewWorld sets up the namespaces made by [Command]. It refuses to touch any other.
func NewWorld() (*World, error) {
	if !Inside() {
		return nil, errors.New("not started by sealed.Command")
	}
	if err := furnish(Public, Private); err != nil {
		return nil, err
	}
	roots, err := os.ReadFile(Bundle)
	if err != nil {
		return nil, err
	}
	root := NewAuthority("sealed root")
	site := root.Intermediate("sealed intermediate").Issue(time.Now().AddDate(0, 0, 1), "example.com", "*.example.com", "*.example.net")
	w := &World{
		TLS:    &tls.Config{Certificates: []tls.Certificate{site}, MinVersion: tls.VersionTLS12},
		routes: map[string]func(net.Conn){},
		names:  map[string]func() []string{},
	}
	if w.Dir, err = publicTempDir(); err != nil {
		return nil, err
	}
	err = errors.Join(
		w.Cover("/etc/resolv.conf", []byte("nameserver 127.0.0.1\n")),
		w.Cover("/etc/hosts", []byte("127.0.0.1 localhost\n")),
		w.Cover("/etc/nsswitch.conf", []byte("passwd: files\ngroup: files\nhosts: files dns\n")),
		w.Cover(Bundle, append(roots, root.PEM()...)))
	if err != nil {
		return nil, err
	}
	if w.dns, err = net.ListenPacket("udp", "127.0.0.1:53"); err != nil {
		return nil, err
	}
	if w.https, err = net.Listen("tcp", ":443"); err != nil {
		return nil, err
	}
	go w.serveDNS()
	go w.serveHTTPS()
	return w, nil
}

// Close stops the servers and removes the scratch folder.
func (w *World) Close() {
	_ = errors.Join(w.dns.Close(), w.https.Close(), os.RemoveAll(w.Dir))
}

// YieldHTTPS frees port 443 for a server of the test's own. DNS goes on.
func (w *World) YieldHTTPS() error { return w.https.Close() }

// Cover gives an existing file other content, inside the namespace only.
func (w *World) Cover(path string, content []byte) error {
	source := filepath.Join(w.Dir, filepath.Base(path))
	if err := os.WriteFile(source, content, 0o644); err != nil {
		return err
	}
	return bind(source, path)
}

// Seen returns what has arrived since the last call.
func (w *World) Seen() Log {
	w.mu.Lock()
	defer w.mu.Unlock()
	seen := w.log
	w.log = Log{}
	return seen
}

// Name gives host these IPv4 addresses, or none at all.
func (w *World) Name(host string, addrs ...string) {
	w.NameFunc(host, func() []string { return slices.Clone(addrs) })
}

// NameFunc has answer called for each A query about host.
func (w *World) NameFunc(host string, answer func() []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.names[host] = answer
}

// Serve answers requests for path, query included, with the bytes of reply, and
// returns the URL.
func (w *World) Serve(path string, reply []byte) string {
	return w.Handle(path, func(conn net.Conn) { _, _ = conn.Write(reply) })
}

// Handle is like Serve, but hands over the connection once the request's head
// has been read, and closes it afterwards.
func (w *World) Handle(path string, answer func(net.Conn)) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.routes[path] = answer
	return Site + path
}
