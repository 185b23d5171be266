//go:build linux

package e2e

import (
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"webfetch/internal/sealed"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The runner allows 256 MiB of address space and 16 tasks, on hosts of any size.
func TestContractUnderTheRunnersLimits(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the runner's build is for x86")
	}
	binary := sealed.Binary(t, "386")
	if err := exec.Command(binary, "--version").Run(); errors.Is(err, syscall.ENOEXEC) {
		sealed.Unavailable(t, "this kernel does not run 32-bit programs")
	}
	// The limit on tasks does not bind root, and only root can become another user.
	if os.Geteuid() != 0 {
		sealed.Unavailable(t, "needs root, to run as a user of its own")
	}
	c := caller{env: []string{"GOMAXPROCS=64"}, argv: []string{
		"/usr/bin/prlimit", "--as=268435456", "--nproc=16", "--nofile=64", "--fsize=16777216",
		"/usr/bin/setpriv", "--reuid=10007", "--regid=10007", "--clear-groups", binary,
	}}
	sealed.Run(t, func(w *sealed.World) {
		runChecks(t, w, c, contract)
		t.Run("a cap that the build cannot hold", func(t *testing.T) {
			bomb := html(zipped("<p>"+strings.Repeat("\xff", 30<<20), 0), "Content-Encoding: gzip")
			c.with("--max-bytes", "67108864").reads(t, w.Serve("/bomb", bomb), "[Note: only part")
		})
	})
}

func TestTrustComesFromTheSystemAlone(t *testing.T) {
	c := caller{argv: []string{sealed.Binary(t, runtime.GOARCH)}}
	sealed.Run(t, func(w *sealed.World) {
		url := w.Serve("/", html(article("")))
		bundle, err := os.ReadFile(sealed.Bundle)
		must(t, err)
		elsewhere := filepath.Join(t.TempDir(), "roots.pem")
		must(t, os.WriteFile(elsewhere, bundle, 0o644))
		c.env = []string{"SSL_CERT_FILE=" + elsewhere, "SSL_CERT_DIR=" + filepath.Dir(elsewhere)}

		folder := filepath.Dir(sealed.Bundle)
		must(t, syscall.Mount("tmpfs", folder, "tmpfs", 0, ""))
		c.fails(t, url, "E_UNFETCHABLE")
		must(t, os.WriteFile(sealed.Bundle, sealed.NewAuthority("sealed root").PEM(), 0o644)) // the right name, another key
		c.fails(t, url, "E_UNFETCHABLE")
		c.with("--ca-file", elsewhere).reads(t, url)

		must(t, os.WriteFile(folder+"/local.pem", bundle, 0o644))
		c.reads(t, url)
		must(t, os.Remove(sealed.Bundle))
		c.reads(t, url)
	})
}

func TestAMissingIntermediateIsNamed(t *testing.T) {
	c := caller{argv: []string{sealed.Binary(t, runtime.GOARCH)}}
	sealed.Run(t, func(w *sealed.World) {
		served := &w.TLS.Certificates[0]
		served.Certificate = served.Certificate[:1]
		if o := c.with(sealed.Site).run(t, ""); o.stdout != "E_UNFETCHABLE\n" || !strings.Contains(o.stderr, "intermediate certificate") || !strings.Contains(o.stderr, "full chain") {
			t.Errorf("a person is told %+v", o)
		}
	})
}

func TestNamesAreLookedUpAsTheyStand(t *testing.T) {
	c := caller{argv: []string{sealed.Binary(t, runtime.GOARCH)}}
	sealed.Run(t, func(w *sealed.World) {
		w.Serve("/", html(article("")))
		must(t, w.Cover("/etc/resolv.conf", []byte("nameserver 127.0.0.1\nsearch example.net\noptions ndots:5\n")))
		must(t, w.Cover("/etc/hosts", []byte(sealed.Private+" inside.example.com\n"+sealed.Public+" listed.example.com\n")))
		c.fails(t, "https://inside.example.com/", "E_UNFETCHABLE")
		c.reads(t, "https://listed.example.com/")
		c.reads(t, sealed.Site)
		if seen := w.Seen(); !slices.Equal(slices.Compact(seen.Lookups), []string{"example.com"}) || slices.Contains(seen.Reached, sealed.Private) {
			t.Errorf("saw %+v", seen)
		}
	})
}

func TestOnlyTheFlagSelectsAProxy(t *testing.T) {
	c := caller{argv: []string{sealed.Binary(t, runtime.GOARCH)}}
	sealed.Run(t, func(w *sealed.World) {
		url := w.Serve("/", html(article("")))
		listener, err := net.Listen("tcp", "127.0.0.1:3128")
		must(t, err)
		asked := make(chan string, 10)
		go relay(listener, asked)

		c.env = []string{"HTTPS_PROXY=http://127.0.0.1:3128", "ALL_PROXY=http://127.0.0.1:3128"}
		if c.reads(t, url); len(asked) > 0 {
			t.Fatal("the environment selected the proxy")
		}
		w.Seen()
		c.with("--proxy", "localhost:3128").reads(t, url, "Survey 3 ")
		if head := <-asked; !strings.HasPrefix(head, "CONNECT example.com:443 ") {
			t.Errorf("asked %q", head)
		}
		must(t, listener.Close())
		c.with("--proxy", "127.0.0.1:3128").fails(t, url, "E_UNFETCHABLE")
		if seen := w.Seen(); len(seen.Lookups) > 0 || len(seen.Reached) != 1 {
			t.Errorf("went round the proxy: %+v", seen)
		}
	})
}

// relay is a CONNECT proxy that leads to the world's server, whatever is asked.
func relay(listener net.Listener, asked chan<- string) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		head, _, _ := sealed.ReadHead(client)
		asked <- head
		if server, err := net.Dial("tcp", sealed.Public+":443"); err == nil {
			_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
			go func() { _, _ = io.Copy(server, client) }()
			_, _ = io.Copy(client, server)
			_ = server.Close()
		}
		_ = client.Close()
	}
}

// The other deadlines are tested on an injected clock; this one waits on a real socket.
func TestASilentServerTimesOut(t *testing.T) {
	c := caller{argv: []string{sealed.Binary(t, runtime.GOARCH)}}
	sealed.Run(t, func(w *sealed.World) {
		c.fails(t, w.Handle("/", func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) }), "E_TIMEOUT")
	})
}

func TestACallEndsWhereNoSignalCanBeQueued(t *testing.T) {
	binary := sealed.Binary(t, runtime.GOARCH)
	sealed.Run(t, func(w *sealed.World) {
		url := w.Serve("/", html(article("")))
		for _, limit := range []string{"--sigpending=0", "--sigpending=1"} {
			c := caller{argv: []string{"/usr/bin/timeout", "-sKILL", "30", "/usr/bin/prlimit", limit, binary}}
			c.reads(t, url, "Survey 3 ")
		}
	})
}
