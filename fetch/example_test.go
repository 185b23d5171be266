package fetch_test

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"

	"webfetch/fetch"
	"webfetch/guard"
	"webfetch/internal/sealed"
)

func ExampleClient_Get() {
	site := http.NewServeMux()
	site.Handle("/old", http.RedirectHandler("/tides", http.StatusFound))
	site.HandleFunc("/tides", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "High water at 06:12, low water at 12:30.")
	})
	client, stop := localClient(site) // for the internet, use a zero fetch.Client
	defer stop()
	client.MaxBytes = 19

	u, err := guard.ParseURL("https://example.com/old")
	if err != nil {
		panic(err)
	}
	response, err := client.Get(context.Background(), u)
	if err != nil {
		panic(err)
	}
	fmt.Println(response.URL, response.ContentType)
	fmt.Printf("%q, cut: %v\n", response.Body, response.Cut)
	// Output:
	// https://example.com/tides text/plain; charset=utf-8
	// "High water at 06:12", cut: true
}

func ExampleStatusError() {
	client, stop := localClient(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "30")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	defer stop()

	u, err := guard.ParseURL("https://example.com/")
	if err != nil {
		panic(err)
	}
	_, err = client.Get(context.Background(), u)
	if refusal, ok := errors.AsType[*fetch.StatusError](err); ok {
		fmt.Println(refusal.StatusText(), refusal.RetryAfter)
	}
	// Output: 429 Too Many Requests 30s
}

// localClient returns a client for which example.com is site, served on loopback.
func localClient(site http.Handler) (client fetch.Client, stop func()) {
	server := httptest.NewTLSServer(site)
	client.Authorities = []*x509.Certificate{server.Certificate()}
	client.Network.Lookup = func(context.Context, string) ([]netip.Addr, error) {
		return []netip.Addr{netip.MustParseAddr(sealed.Public)}, nil
	}
	client.Network.Connect = func(_ context.Context, addr netip.AddrPort) (net.Conn, error) {
		conn, err := net.Dial("tcp", server.Listener.Addr().String())
		if err != nil {
			return nil, err
		}
		return sealed.ClaimPeer(conn, addr), nil
	}
	return client, server.Close
}
