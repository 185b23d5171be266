package proxy

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/netip"
	"strings"
	"syscall"
	"testing"
	"time"

	"webfetch/guard"
)

// disguised is a loopback connection that claims to have reached addr.
type disguised struct {
	net.Conn
	addr netip.AddrPort
}

func (d disguised) RemoteAddr() net.Addr { return net.TCPAddrFromAddrPort(d.addr) }

func TestDecisions(t *testing.T) {
	const public, private = "93.184.216.34", "10.0.0.5"
	site, calls := origin(t, echo), make(chan string, 10)
	network := guard.Network{
		Lookup: func(_ context.Context, name string) (addrs []netip.Addr, _ error) {
			calls <- name
			for _, addr := range map[string][]string{"example.com.": {public}, "mixed.example.net.": {public, private}, "git.example.net.": {private}, "split.example.net.": {private, "10.0.1.5"}}[name] {
				addrs = append(addrs, netip.MustParseAddr(addr))
			}
			return addrs, nil
		},
		Connect: func(_ context.Context, addr netip.AddrPort) (net.Conn, error) {
			calls <- addr.String()
			if addr.Port() == 81 {
				return nil, errors.New("nobody there")
			}
			if addr.Port() == 82 {
				return nil, syscall.EMFILE
			}
			return disguised{must(net.Dial("tcp", site.String())), addr}, nil
		},
	}
	registry := registryOf(t, "example.com", "example.com:81", "*.example.net", "*:22", private+":8080",
		"example.com:82", "git.example.net=10.0.0.0/24", "split.example.net=10.0.0.0/24")
	for _, c := range []struct {
		request, status string
		reason          Reason
		calls           string
	}{
		{connect("Example.com:443"), "200 Connection established", Registered, "example.com. " + public + ":443"},
		{"CONNECT example.com:443 HTTP/1.0\n\n", "200 Connection established", Registered, "example.com. " + public + ":443"},
		{connect(private + ":8080"), "200 Connection established", Registered, private + ":8080"},
		{connect(public + ":22"), "200 Connection established", Registered, public + ":22"},
		{connect("git.example.net:443"), "200 Connection established", Registered, "git.example.net. " + private + ":443"},
		{connect("git.example.net:22"), "502 dial-failed", PrivateAddress, "git.example.net."},
		{connect("split.example.net:443"), "502 dial-failed", PrivateAddress, "split.example.net."},
		{connect(private + ":443"), "403 unregistered", Unregistered, ""},
		{connect("example.com:82"), "503 too-many-tunnels", TooManyTunnels, "example.com. " + public + ":82"},
		{connect("secret.example.org:443"), "403 unregistered", Unregistered, ""},
		{connect("example.com:8080"), "403 unregistered", Unregistered, ""},
		{connect(public + ":443"), "403 unregistered", Unregistered, ""},
		{connect("mixed.example.net:443"), "502 dial-failed", PrivateAddress, "mixed.example.net."},
		{connect(private + ":22"), "502 dial-failed", PrivateAddress, ""},
		{connect("[::ffff:127.0.0.1]:22"), "502 dial-failed", PrivateAddress, ""},
		{connect("none.example.net:443"), "502 dial-failed", DialFailed, "none.example.net."},
		{connect("example.com:81"), "502 dial-failed", DialFailed, "example.com. " + public + ":81"},
		{connect("example.com"), "400 bad-authority", BadAuthority, ""},
		{connect("2130706433:22"), "400 bad-authority", BadAuthority, ""},
		{connect("１２７。０。０。１:22"), "400 bad-authority", BadAuthority, ""},
		{connect("a@example.com:443"), "400 bad-authority", BadAuthority, ""},
		{connect("\x1b[2J.com:22"), "400 bad-authority", BadAuthority, ""},
		{"CONNECT example.com:443\r\n\r\n", "400 bad-authority", BadAuthority, ""},
		{"CONNECT example.com:443 HTTP/1.1\r\nX: " + strings.Repeat("x", 1<<20), "400 bad-authority", BadAuthority, ""},
		{"GET http://example.com/ HTTP/1.1\r\n\r\n", "405 method-not-connect", MethodNotConnect, ""},
		{"\x05\x01\x00", "405 method-not-connect", MethodNotConnect, ""},
	} {
		r := start(t, Config{Registry: registry, Network: network})
		status, body := send(r.addr, c.request).answer()
		event := <-r.events
		var made []string
		for len(calls) > 0 {
			made = append(made, <-calls)
		}
		if status != c.status || event.Reason != c.reason || strings.Join(made, " ") != c.calls || (event.Verdict == "allow") != (body == "") {
			t.Errorf("%.60q: got %s, %+v, calls %q", c.request, status, event, made)
		}
		if body != "" && (!strings.HasPrefix(body, status[4:]+": ") || strings.Count(body, "\n") != 1) {
			t.Errorf("%.60q: body %q", c.request, body)
		}
		if want := fmt.Sprintf("dial-failed: could not connect to %s\n", joinHostPort(event.Host, event.Port)); status[:3] == "502" && body != want {
			t.Errorf("%.60q: body %q tells more than %q", c.request, body, want)
		}
	}
}

// The origin answers only after the client's half-close, with enough to be spliced.
func TestTunnelCarriesEarlyDataAndHalfClose(t *testing.T) {
	payload := make([]byte, 3<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(payload)
	site := origin(t, func(conn *net.TCPConn) { _, _ = conn.Write(append(must(io.ReadAll(conn)), "end"...)) })
	direct := start(t, Config{Registry: registryOf(t, site.String())})
	relay := startWith(t, Config{}, func(s *Server, l net.Listener) { s.Relay(l, direct.addr) })
	for _, r := range []rig{direct, relay} {
		c := send(r.addr, connect(site.String())+"early")
		c.answer()
		must(c.conn.Write(payload))
		_ = c.conn.CloseWrite()
		if got := must(io.ReadAll(c)); string(got) != "early"+string(payload)+"end" {
			t.Errorf("%d bytes came back, or other ones", len(got))
		}
		var log bytes.Buffer
		for range 2 {
			event := <-r.events
			event.Time = time.Time{}
			_ = event.WriteLine(&log)
		}
		want := fmt.Sprintf(`{"time":"0001-01-01T00:00:00Z","id":1,"event":"decision","host":"127.0.0.1","port":%d,"verdict":"allow","reason":"registered"}
{"time":"0001-01-01T00:00:00Z","id":1,"event":"close","host":"127.0.0.1","port":%[1]d,"bytes_up":3145733,"bytes_down":3145736}
`, site.Port())
		if log.String() != want {
			t.Errorf("log:\n%swant:\n%s", &log, want)
		}
	}
}

func TestBrokenClientEndsTheTunnel(t *testing.T) {
	silent := make(chan struct{})
	defer close(silent)
	site := origin(t, func(*net.TCPConn) { <-silent })
	r := start(t, Config{Registry: registryOf(t, site.String())})
	c := r.open(t, site)
	_ = errors.Join(c.conn.SetLinger(0), c.conn.Close())
	if <-r.events; (<-r.events).Kind != "close" {
		t.Error("no close event")
	}
}

func TestHeaderTimeIsBounded(t *testing.T) {
	r := start(t, Config{HeadTimeout: 200 * time.Millisecond})
	if said := must(io.ReadAll(send(r.addr, ""))); len(said) > 0 || len(r.events) > 0 {
		t.Errorf("a silent client was answered %q or logged", said)
	}
	if _, body := send(r.addr, "CONNECT example.com:443 HTTP/1.1\r\n").answer(); !strings.Contains(body, "took longer") {
		t.Errorf("got %q", body)
	}
}

func TestTunnelsAreBounded(t *testing.T) {
	site := origin(t, echo)
	r := start(t, Config{Registry: registryOf(t, site.String()), MaxTunnels: 2})
	first := r.open(t, site)
	second := r.open(t, site)
	if status, _ := send(r.addr, "").answer(); status != "503 too-many-tunnels" {
		t.Errorf("the third client got %s", status)
	}
	_ = first.conn.Close()
	eventually(t, "the slot is free again", func() bool { return len(r.slots) == 1 })
	r.open(t, site)
	r.Shutdown(0)
	if _, err := second.ReadByte(); !errors.Is(err, io.EOF) {
		t.Errorf("after Shutdown a tunnel reads %v", err)
	}
}

func TestRelayRecordsTheRefusal(t *testing.T) {
	decider := start(t, Config{})
	r := startWith(t, Config{}, func(s *Server, l net.Listener) { s.Relay(l, decider.addr) })
	status, body := send(r.addr, connect("example.com:443")).answer()
	if event := <-r.events; status != "403 unregistered" || !strings.Contains(body, "allow list") || event.Reason != Unregistered || event.Host != "example.com" {
		t.Errorf("got %s, %q, %+v", status, body, event)
	}
}

func TestRefusalsSayWhatWouldAdmit(t *testing.T) {
	var r Refusals
	for _, key := range []struct {
		host   string
		port   uint16
		reason Reason
	}{
		{"a.example", 443, Unregistered}, {"::1", 80, Unregistered}, {"a.example", 443, Unregistered},
		{"10.0.0.5", 443, PrivateAddress}, {"b.example", 80, MethodNotConnect}, {"", 0, BadAuthority}, {"127.0.0.1", 1, Published},
	} {
		r.Add(Event{Verdict: "deny", Host: key.host, Port: key.port, Reason: key.reason})
	}
	r.Add(Event{Verdict: "allow", Host: "c.example", Port: 443, Reason: Registered})
	const want = `refused a.example:443 (2 times): admit it with --allow a.example:443
refused [::1]:80: admit it with --allow '[::1]:80'
refused 10.0.0.5:443: admit it with --allow 10.0.0.5:443
refused b.example:80: plain HTTP is not carried; use https:// and --allow b.example:443
refused a request: it named no valid host and port`
	if got := strings.Join(r.Lines(), "\n"); got != want {
		t.Errorf("got:\n%s", got)
	}
	for port := range uint16(1000) {
		r.Add(Event{Verdict: "deny", Host: "d.example", Port: port, Reason: Unregistered})
	}
	if lines := r.Lines(); len(lines) != maxListed+1 || !strings.Contains(lines[maxListed], "955 more") {
		t.Errorf("%d lines, the last %q", len(lines), lines[len(lines)-1])
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never true:", what)
		}
	}
}

func TestCapacityLeavesDescriptorsOver(t *testing.T) {
	for _, c := range []struct{ free, tunnels, pipes int }{{0, 1, 0}, {56, 20, 0}, {1016, 486, 7}, {4088, 1974, 31}, {1 << 20, 4096, 32}} {
		if tunnels, pipes := capacity(c.free, defaultMaxTunnels); tunnels != c.tunnels || pipes != c.pipes {
			t.Errorf("%+v: got %d tunnels and %d pipes", c, tunnels, pipes)
		}
	}
}
