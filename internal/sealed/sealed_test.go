package sealed_test

import (
	"io"
	"net"
	"net/http"
	"slices"
	"testing"

	"webfetch/internal/sealed"
)

func TestWorldServesTrustedPagesAndHasNoOtherLink(t *testing.T) {
	sealed.Run(t, func(w *sealed.World) {
		devices, err := net.Interfaces()
		if err != nil {
			t.Fatal(err)
		}
		for _, device := range devices {
			if device.Flags&net.FlagUp != 0 && device.Flags&net.FlagLoopback == 0 {
				t.Fatalf("%s is up", device.Name)
			}
		}
		w.Name("example.com", sealed.Private)
		client := http.Client{Transport: new(http.Transport)}
		reply, err := client.Get(w.Serve("/a?b", sealed.Response(200, "hello")))
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = reply.Body.Close() }()
		body, _ := io.ReadAll(reply.Body)
		seen := w.Seen()
		if string(body) != "hello" || !slices.Contains(seen.Lookups, "example.com") || !slices.Equal(seen.Reached, []string{sealed.Private}) {
			t.Errorf("got %q after %+v", body, seen)
		}
	})
}

func TestNewWorldRefusesTheHostsNamespace(t *testing.T) {
	if _, err := sealed.NewWorld(); err == nil {
		t.Fatal("no error")
	}
}
