package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"webfetch/guard"
	"webfetch/internal/sealed"
)

func TestEveryHopSendsTheSameHeadersToTheJudgedAddress(t *testing.T) {
	s := newSite(t)
	s.redirect("/a", "//www.example.com/100%")
	s.serve("/100%", sealed.Response(200, "hello", "Content-Type: text/plain"))
	r, err := s.get("/a")
	if err != nil || string(r.Body) != "hello" || r.ContentType != "text/plain" || r.URL.String() != "https://www.example.com/100%" {
		t.Fatalf("got %+v, %v", r, err)
	}
	const rest = "User-Agent: test\r\nAccept: text/html\r\n" +
		"Accept-Language: zh\r\nAccept-Encoding: gzip\r\nConnection: close\r\n\r\n"
	if want := []string{"GET /a HTTP/1.1\r\nHost: example.com\r\n" + rest, "GET /100% HTTP/1.1\r\nHost: www.example.com\r\n" + rest}; !slices.Equal(s.requests, want) {
		t.Errorf("sent %q", s.requests)
	}
	if !slices.Equal(s.lookups, []string{"example.com.", "www.example.com."}) || !slices.Equal(s.dialled, []string{sealed.Public + ":443", sealed.Public + ":443"}) {
		t.Errorf("looked up %v and dialled %v", s.lookups, s.dialled)
	}
}

func TestAClientNeedsNoSettings(t *testing.T) {
	s := newSite(t)
	s.serve("/", sealed.Response(200, "hello", "Content-Type: image/png"))
	for _, maxBytes := range []int{0, -1} {
		s.Client = Client{MaxBytes: maxBytes, Network: s.Network, Authorities: s.Authorities}
		if r, err := s.get("/"); err != nil || string(r.Body) != "hello" || r.Cut || strings.Contains(s.requests[0], ": \r") {
			t.Errorf("got %+v, %v after sending %q", r, err, s.requests)
		}
	}
}

func TestAHeaderCannotStartAnother(t *testing.T) {
	const two = "a\r\nCookie: b"
	for _, headers := range []Headers{{UserAgent: two}, {Accept: two}, {AcceptLanguage: two}} {
		s := newSite(t)
		s.Headers = headers
		if _, err := s.get("/"); err == nil || len(s.lookups) > 0 {
			t.Errorf("%+v: got %v after looking up %v", headers, err, s.lookups)
		}
	}
}

func TestAnUpgradedRedirectIsStillJudged(t *testing.T) {
	for to, want := range map[string]int{"http://www.example.com:80/end": 2, "http://inside.example.com/end": 1, "http://example.com:81/end": 1} {
		s := newSite(t)
		s.UpgradeHTTP = true
		s.redirect("/", to)
		s.serve("/end", sealed.Response(200, "end"))
		if _, err := s.get("/"); (err == nil) != (want == 2) || !slices.Equal(s.dialled, slices.Repeat([]string{sealed.Public + ":443"}, want)) {
			t.Errorf("%s: got %v after dialling %v", to, err, s.dialled)
		}
	}
}

func TestARefusalCarriesItsStatusAndWait(t *testing.T) {
	const date = "\r\nDate: Mon, 01 Jan 2024 10:00:00 GMT"
	for retryAfter, want := range map[string]time.Duration{
		"120": 2 * time.Minute, "-1": 0, "soon": 0, "99999999999999999999": 0,
		"Mon, 01 Jan 2024 10:01:30 GMT" + date: 90 * time.Second,
		"Mon, 01 Jan 2024 09:00:00 GMT" + date: 0,
		"Mon, 01 Jan 2024 10:01:30 GMT":        0,
	} {
		s := newSite(t)
		s.serve("/", sealed.Response(429, "", "Retry-After: "+retryAfter))
		_, err := s.get("/")
		if got, ok := errors.AsType[*StatusError](err); !ok || *got != (StatusError{429, want}) {
			t.Errorf("%q: got %#v", retryAfter, err)
		}
	}
}

func TestANameThatTurnsPrivateIsRefusedOnTheNextHop(t *testing.T) {
	s := newSite(t)
	s.redirect("/a", "/b")
	answer := sealed.Public
	s.Network.Lookup = func(context.Context, string) ([]netip.Addr, error) {
		defer func() { answer = sealed.Private }()
		return []netip.Addr{netip.MustParseAddr(answer)}, nil
	}
	if _, err := s.get("/a"); !errors.Is(err, guard.ErrPrivate) || !slices.Equal(s.dialled, []string{sealed.Public + ":443"}) {
		t.Errorf("got %v after dialling %v", err, s.dialled)
	}
}

func TestTheWrongPeerIsSentNothing(t *testing.T) {
	s := newSite(t)
	client, server := s.link()
	s.Network.Connect = func(context.Context, netip.AddrPort) (net.Conn, error) { return client, nil }
	_, err := s.get("/")
	if sent, _ := io.ReadAll(server); err == nil || len(sent) > 0 {
		t.Errorf("got %v after sending %d bytes", err, len(sent))
	}
}

func TestBadRedirectsAreNotDialled(t *testing.T) {
	for _, to := range []string{"", "https://inside.example.com/", "https://10.0.0.5/", "http://example.com/", "//example.com:444/", "//u@example.com/"} {
		s := newSite(t)
		s.redirect("/", to)
		if _, err := s.get("/"); err == nil || len(s.dialled) != 1 {
			t.Errorf("%q: got %v after dialling %v", to, err, s.dialled)
		}
	}
}

func TestRedirectsOfBothKindsShareOneCount(t *testing.T) {
	s := newSite(t)
	s.serve("/0", sealed.Response(200, "end"))
	for i, status := range []int{301, 303, 307, 308} {
		s.serve(fmt.Sprint("/", i+1), sealed.Response(status, "", fmt.Sprint("Location: ", i)))
	}
	if _, err := s.get("/4"); err == nil {
		t.Error("followed four redirects")
	}
	if r, err := s.get("/3"); string(r.Body) != "end" {
		t.Errorf("three redirects: %v", err)
	}
	second, _ := s.get("/2")
	third, err := s.Follow(t.Context(), second, "0")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := s.Follow(t.Context(), third, "0"); err == nil {
		t.Error("followed a fourth redirect from the body")
	}
}

func TestUnprovenServersGetNoRequest(t *testing.T) {
	later := time.Now().Add(time.Hour)
	for name, spoil := range map[string]func(*site, *sealed.Authority){
		"other name": func(s *site, a *sealed.Authority) { s.tls.Certificates[0] = a.Issue(later, "example.org") },
		"expired": func(s *site, a *sealed.Authority) {
			s.tls.Certificates[0] = a.Issue(time.Now().Add(-time.Hour), "example.com")
		},
		"unknown root": func(s *site, _ *sealed.Authority) {
			s.tls.Certificates[0] = sealed.NewAuthority("trusted").Issue(later, "example.com")
		},
		"not a system root": func(s *site, _ *sealed.Authority) { s.Authorities = nil },
		"without the key": func(s *site, a *sealed.Authority) {
			s.tls.Certificates[0].PrivateKey = a.Issue(later, "example.com").PrivateKey
		},
		"TLS 1.1": func(s *site, _ *sealed.Authority) {
			s.tls.MinVersion, s.tls.MaxVersion = tls.VersionTLS10, tls.VersionTLS11
		},
	} {
		for _, newest := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
			s, trusted := newSite(t), sealed.NewAuthority("trusted")
			s.Authorities = append(s.Authorities, trusted.Certificate)
			s.serve("/", sealed.Response(200, "x"))
			s.tls.MaxVersion = newest
			if _, err := s.get("/"); err != nil {
				t.Fatalf("control: %v", err)
			}
			spoil(s, trusted)
			if _, err := s.get("/"); err == nil || len(s.requests) != 1 {
				t.Errorf("%s: got %v, and %d requests", name, err, len(s.requests))
			}
		}
	}
}

func TestALaterHopMustProveItselfToo(t *testing.T) {
	later, stranger := time.Now().Add(time.Hour), sealed.NewAuthority("stranger")
	for name, c := range map[string]struct {
		host  string
		spoil func(*tls.Certificate)
	}{
		"other name": {"example.org", func(*tls.Certificate) {}},
		"unknown root": {"example.com", func(served *tls.Certificate) {
			*served = stranger.Issue(later, "example.com")
		}},
		"without the key": {"example.com", func(served *tls.Certificate) {
			served.PrivateKey = stranger.Issue(later, "example.com").PrivateKey
		}},
	} {
		s := newSite(t)
		s.serve("/", sealed.Response(200, "x"))
		first, err := s.get("/")
		if err != nil {
			t.Fatal(err)
		}
		c.spoil(&s.tls.Certificates[0])
		if _, err := s.Follow(t.Context(), first, "//"+c.host+"/"); err == nil || len(s.requests) != 1 {
			t.Errorf("%s: got %v, and %d requests", name, err, len(s.requests))
		}
	}
}

func TestACertificateIsTracedOnceInACallAndAgainInTheNext(t *testing.T) {
	s := newSite(t)
	s.serve("/", sealed.Response(200, "x"))
	first, err := s.get("/")
	if err != nil {
		t.Fatal(err)
	}
	s.Authorities = nil // so that tracing it fails
	if _, err := s.Follow(t.Context(), first, "//www.example.com/"); err != nil {
		t.Errorf("in the same call: %v", err)
	}
	if _, err := s.get("/"); err == nil {
		t.Error("a later call took it on trust")
	}
}

func TestAProxyResolvesAndTheCertificateIsStillChecked(t *testing.T) {
	s := newSite(t)
	s.Proxy, _ = guard.ParseUpstream("inside-proxy:3128")
	s.serve("/", sealed.Response(200, "through"))
	s.serve("no.example.com:443", sealed.Response(403, "unregistered"))
	for _, host := range []string{"example.com", "example.org"} {
		s.routes[host+":443"] = func(conn net.Conn) {
			_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n")
			s.answer(tls.Server(conn, s.tls))
		}
	}
	if r, err := s.get("/"); string(r.Body) != "through" || !slices.Equal(s.lookups, []string{"inside-proxy"}) {
		t.Errorf("got %q, %v after looking up %v", r.Body, err, s.lookups)
	}
	for host, cause := range map[string]string{"no.example.com": "proxy: it answered 403", "example.org": "certificate"} {
		if _, err := s.Get(t.Context(), mustURL(t, "https://"+host)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", host, err)
		} else if _, told := errors.AsType[*StatusError](err); told {
			t.Errorf("%s: the proxy's status passes for the site's", host)
		}
	}
}

func TestDeadlines(t *testing.T) {
	// drip sends head, and then a byte every so often.
	drip := func(head string, every time.Duration) func(*site) {
		return func(s *site) {
			s.routes["/"] = func(conn net.Conn) {
				for _, err := io.WriteString(conn, head); err == nil; _, err = io.WriteString(conn, "a") {
					time.Sleep(every)
				}
			}
		}
	}
	for name, c := range map[string]struct {
		stall   func(*site)
		seconds time.Duration
	}{
		"look-up": {func(s *site) {
			s.Network.Lookup = func(ctx context.Context, _ string) ([]netip.Addr, error) { <-ctx.Done(); return nil, ctx.Err() }
		}, 20},
		"connect": {func(s *site) {
			s.Network.Connect = func(ctx context.Context, _ netip.AddrPort) (net.Conn, error) { <-ctx.Done(); return nil, ctx.Err() }
		}, 5},
		"handshake": {func(s *site) {
			s.tls.GetConfigForClient = func(*tls.ClientHelloInfo) (*tls.Config, error) { time.Sleep(time.Minute); return nil, io.EOF }
		}, 8},
		"silent head":   {drip("HTTP/1.1 200 OK\r\n", time.Minute), 8},
		"half a line":   {drip("HTTP/1.1 2", time.Minute), 8},
		"silent body":   {drip("HTTP/1.1 200 OK\r\n\r\nsome", time.Minute), 8},
		"silent chunk":  {drip("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n5", time.Minute), 8},
		"dripping head": {drip("HTTP/1.1 200 OK\r\nX: ", 3*time.Second), 20},
		"dripping body": {drip("HTTP/1.1 200 OK\r\n\r\n", 3*time.Second), 20},
		"slow hops": {func(s *site) {
			s.routes["/"] = func(conn net.Conn) {
				time.Sleep(7 * time.Second)
				_, _ = conn.Write(sealed.Response(302, "", "Location: /"))
			}
		}, 20},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s, start := newPipedSite(t), time.Now()
				c.stall(s)
				if _, err := s.get("/"); !errors.Is(err, ErrTimeout) || time.Since(start) != c.seconds*time.Second {
					t.Errorf("got %v after %v", err, time.Since(start))
				}
				time.Sleep(time.Hour) // for the server to finish
			})
		})
	}
}

func TestCancellingEndsAFetchAndIsNotACutBody(t *testing.T) {
	s := newSite(t)
	ctx, cancel := context.WithCancel(t.Context())
	s.routes["/"] = func(conn net.Conn) {
		_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\nsome")
		cancel()
		_, _ = io.Copy(io.Discard, conn)
	}
	if _, err := s.Get(ctx, mustURL(t, sealed.Site)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
