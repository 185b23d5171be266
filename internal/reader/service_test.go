package reader

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"webfetch/extract"
	"webfetch/internal/sealed"
)

// hangUp at the end of a reply closes its connection.
const hangUp = "<!-- gone -->"

// serving returns a service whose site is in memory, so that it can run on
// synctest's clock, and the count of its downloads. With a nil reply it stays silent.
func serving(reply func(path string, download int32) []byte) (*Service, *atomic.Int32) {
	root, downloads := sealed.NewAuthority("root"), new(atomic.Int32)
	config := &tls.Config{Certificates: []tls.Certificate{root.Issue(time.Now().AddDate(0, 0, 1), "example.com")}}
	r := Reader{Policy: Helpful}
	r.Client.Authorities = []*x509.Certificate{root.Certificate}
	r.Client.Network.Lookup = func(context.Context, string) ([]netip.Addr, error) {
		return []netip.Addr{netip.MustParseAddr(sealed.Public)}, nil
	}
	r.Client.Network.Connect = func(_ context.Context, addr netip.AddrPort) (net.Conn, error) {
		client, server := net.Pipe()
		go func() {
			conn := tls.Server(server, config)
			_, path, _ := sealed.ReadHead(conn)
			sent := reply(path, downloads.Add(1))
			_, _ = conn.Write(sent)
			if bytes.HasSuffix(sent, []byte(hangUp)) {
				_ = conn.Close()
			}
			_, _ = io.Copy(io.Discard, conn)
		}()
		return sealed.ClaimPeer(client, addr), nil
	}
	return NewService(r), downloads
}

// edition is a page of several answers, with JSON-LD, which extraction rewrites in place.
func edition(_ string, download int32) []byte {
	paragraph := fmt.Sprintf("<P>Edition %d tells of pears &amp; apples, and how they came through the winter.</P>", download)
	return sealed.Response(200, "<title>Orchard</title><script type=application/ld+json>{\n\"@type\": \"Article\"}</script><article id=a>"+strings.Repeat(paragraph, 1000))
}

func TestFollowUpsReadTheKeptPage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service, _ := serving(edition)
		for i, step := range []struct {
			after   time.Duration
			request Request
			edition int
		}{
			{0, Request{URL: "example.com", Page: 2}, 1},
			{0, Request{URL: "example.com"}, 2},
			{0, Request{URL: "example.com", Page: 1}, 3},
			{0, Request{URL: "https://EXAMPLE.com/#a"}, 3},
			{0, Request{URL: "example.com", Full: true}, 3},
			{0, Request{URL: "example.com/other", Page: 2}, 4},
			{keptTime - 1, Request{URL: "example.com", Page: 2}, 3}, // which renews it
			{keptTime - 1, Request{URL: "example.com", Find: "pears"}, 3},
			{2, Request{URL: "example.com", Find: "pears"}, 5},
		} {
			time.Sleep(step.after)
			result, err := service.Read(t.Context(), step.request)
			if want := fmt.Sprintf("Edition %d tells of pears & apples", step.edition); err != nil || !strings.Contains(result.Text(), want) {
				t.Fatalf("step %d: %v, %.200q", i, err, result.Text())
			}
		}
		if source, _ := service.recent.find("https://example.com/", false); !bytes.HasSuffix(edition("", 5), source.Body) {
			t.Error("extraction changed the kept bytes")
		}
	})
}

func TestAPageThatFailedIsNotKept(t *testing.T) {
	service, downloads := serving(func(string, int32) []byte { return sealed.Response(200, "<div id=app></div>") })
	for range 2 {
		_, _ = service.Read(t.Context(), Request{URL: "example.com", Page: 2})
	}
	if downloads.Load() != 2 {
		t.Errorf("%d downloads", downloads.Load())
	}
}

func TestKeptPagesAreBoundedInNumberAndSize(t *testing.T) {
	var r recent
	kept := func(url string) bool { _, ok := r.find(url, false); return ok }
	for i := range keptPages {
		r.keep(extract.Source{Asked: fmt.Sprint(i)}, 0)
	}
	kept("0")
	r.keep(extract.Source{Asked: "new"}, 0)
	if kept("1") || !kept("0") || !kept("2") {
		t.Error("dropped another page than the least recently used")
	}
	half := make([]byte, keptBytes/2)
	for _, url := range []string{"a", "b", "c"} {
		r.keep(extract.Source{Asked: url, Body: half}, 0)
	}
	if kept("a") || !kept("b") || !kept("c") {
		t.Errorf("keeps %d bytes", r.size())
	}
}

func TestCallsAreBoundedAndCancellingFreesAPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service, downloads := serving(func(string, int32) []byte { return nil })
		places := cap(service.calls)
		var cancels []context.CancelFunc
		for range places + 2 {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			cancels = append(cancels, cancel)
			go func() { _, _ = service.Read(ctx, Request{URL: "example.com"}) }()
			synctest.Wait()
		}
		for _, step := range []struct{ cancel, started int }{{places, places}, {0, places + 1}, {1, places + 1}} {
			cancels[step.cancel]()
			if synctest.Wait(); int(downloads.Load()) != step.started {
				t.Errorf("with call %d cancelled, %d have started", step.cancel, downloads.Load())
			}
		}
	})
}

func TestAnOrdinaryPagePassesLargeOnesWhichWaitWithoutADeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		service, _ := serving(func(path string, _ int32) []byte {
			return sealed.Response(200, "pears"+strings.Repeat(" ", smallBody*strings.Count(path, "large")), "Content-Type: text/plain")
		})
		for range largeRenders {
			_ = service.large.take(t.Context())
		}
		large := make(chan error, 1)
		go func() {
			_, err := service.Read(t.Context(), Request{URL: "example.com/large"})
			large <- err
		}()
		time.Sleep(time.Hour)
		if _, err := service.Read(t.Context(), Request{URL: "example.com"}); err != nil || len(large) > 0 {
			t.Errorf("%v, with %d large pages done", err, len(large))
		}
		service.large.free()
		if err := <-large; err != nil || len(service.large) != largeRenders-1 {
			t.Errorf("%v, with %d places taken", err, len(service.large))
		}
	})
}

func TestTheBackstopEndsInATimeoutAndNeverInOtherText(t *testing.T) {
	for name, work := range map[string]func(context.Context){
		"deaf":        func(context.Context) { time.Sleep(time.Hour) },
		"stops short": func(ctx context.Context) { <-ctx.Done() },
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			text, err := within(t.Context(), time.Second, func(ctx context.Context) (string, error) { work(ctx); return "some", nil })
			if text != "" || CodeOf(err) != Timeout || time.Since(start) != time.Second {
				t.Errorf("%s: got %q, %v after %v", name, text, err, time.Since(start))
			}
			time.Sleep(time.Hour)
		})
	}
	if _, err := within(t.Context(), time.Hour, func(context.Context) (int, error) { panic("broken") }); CodeOf(err) != NoContent {
		t.Errorf("a panic gives %v", err)
	}
}
