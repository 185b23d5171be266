package proxy

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"
)

func TestEveryKindOfRefusalHasItsAdvice(t *testing.T) {
	for want, event := range map[string]Event{
		"--allow a.example:443=10.0.0.5": {Host: "a.example", Port: 443, Reason: PrivateAddress, private: netip.MustParseAddr("10.0.0.5")},
		"only CONNECT":                   {Reason: MethodNotConnect},
		"too many connections":           {Reason: TooManyTunnels},
		"could not be reached":           {Host: "a.example", Port: 443, Reason: DialFailed},
	} {
		var r Refusals
		event.Verdict = "deny"
		if r.Add(event); !strings.Contains(r.Lines()[0], want) {
			t.Errorf("got %s, want %s", r.Lines(), want)
		}
	}
}

func TestABadAuthorityNamesTheRule(t *testing.T) {
	for text, want := range map[string]string{"a.example": "host:port", "[10.0.0.5]:443": "brackets must hold"} {
		if _, err := parseAuthority(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestARequestThatEndsEarlyIsToldSo(t *testing.T) {
	c := send(start(t, Config{}).addr, "CONNECT a.example:443 HTTP/1.1\r\n")
	_ = c.conn.CloseWrite()
	if _, body := c.answer(); !strings.Contains(body, "ended inside its header") {
		t.Errorf("got %q", body)
	}
}

func TestATunnelOutlivesTheTimeForItsHeader(t *testing.T) {
	const limit = time.Second
	target := origin(t, echo)
	c := start(t, Config{Registry: registryOf(t, target.String()), HeadTimeout: limit}).open(t, target)
	time.Sleep(limit + limit/10)
	_, _ = io.WriteString(c.conn, "late\n")
	if line, err := c.ReadString('\n'); line != "late\n" {
		t.Errorf("got %q, %v", line, err)
	}
}

func TestARelayAnswersForAProxyThatDoesNot(t *testing.T) {
	rude := origin(t, func(conn *net.TCPConn) {
		_, _ = io.WriteString(conn, "hello\r\n\r\n")
		_, _ = io.Copy(io.Discard, conn)
	})
	listener, dead := listenLocally(t)
	_ = listener.Close()
	for _, c := range []struct {
		via           netip.AddrPort
		request, want string
	}{{rude, connect("a.example:443"), "502"}, {dead, connect("a.example:443"), "502"}, {rude, "GET / HTTP/1.1\r\n\r\n", "405"}} {
		relay := startWith(t, Config{}, func(s *Server, l net.Listener) { s.Relay(l, c.via) })
		if status, _ := send(relay.addr, c.request).answer(); !strings.Contains(status, c.want) {
			t.Errorf("%q: got %s", c.request, status)
		}
	}
}

func TestAForwardedPortCarriesDataOrIsReset(t *testing.T) {
	service := origin(t, echo)
	forwarded := startWith(t, Config{}, func(s *Server, l net.Listener) { s.Forward(l, service) })
	if line, _ := send(forwarded.addr, "hello\n").ReadString('\n'); line != "hello\n" {
		t.Errorf("got %q", line)
	}
	if event := <-forwarded.events; event.Verdict != "allow" || event.Port != service.Port() {
		t.Errorf("logged %+v", event)
	}
	for _, reason := range []Reason{Published, DialFailed} {
		connected := make(chan struct{})
		var config Config
		config.Network.Connect = func(context.Context, netip.AddrPort) (net.Conn, error) { <-connected; return nil, io.ErrClosedPipe }
		r := startWith(t, config, func(s *Server, l net.Listener) {
			if reason == Published {
				s.Publish(l, service, func(ctx context.Context) (net.Conn, error) { return config.Network.Connect(ctx, service) })
			} else {
				s.Forward(l, service)
			}
		})
		c := send(r.addr, "")
		close(connected)
		if _, err := c.ReadByte(); err == nil || errors.Is(err, io.EOF) {
			t.Errorf("%s passes for an empty answer: %v", reason, err)
		}
		if event := <-r.events; event.Verdict != "deny" || event.Reason != reason {
			t.Errorf("logged %+v", event)
		}
	}
}

func TestAHeadEndsAtItsFirstEmptyLineHoweverThatEnds(t *testing.T) {
	for _, head := range []string{"CONNECT a\nb\n\n", "CONNECT a\r\nb\n\r\n"} {
		if _, length, err := readHead(strings.NewReader(head + "rest")); length != len(head) || err != nil {
			t.Errorf("%q: %d bytes, %v", head, length, err)
		}
	}
}
