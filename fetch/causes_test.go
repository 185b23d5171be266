package fetch

import (
	"context"
	"crypto/x509"
	"errors"
	"net"
	"net/netip"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"webfetch/guard"
	"webfetch/internal/sealed"
)

func TestARefusedRedirectSaysWhy(t *testing.T) {
	s := newSite(t)
	s.redirect("/plain", "http://example.com/")
	s.redirect("/loop", "/loop")
	s.serve("/", sealed.Response(200, "x"))
	for path, cause := range map[string]string{"/plain": "refused a redirect", "/loop": "more than 3 redirects"} {
		if _, err := s.get(path); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", path, err)
		}
	}
	first, _ := s.get("/")
	if _, err := s.Follow(t.Context(), first, "ftp://example.com/"); err == nil || !strings.Contains(err.Error(), "refused a redirect") {
		t.Errorf("from the body: %v", err)
	}
	if r, err := s.Follow(t.Context(), first, "/"); err != nil || string(r.Body) != "x" {
		t.Errorf("got %q, %v", r.Body, err)
	}
}

func TestAProxyThatFailsIsNamedAndIsNoTimeout(t *testing.T) {
	for name, spoil := range map[string]func(*site){
		"refuses": func(s *site) {
			s.Network.Connect = func(context.Context, netip.AddrPort) (net.Conn, error) {
				return nil, &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}
			}
		},
		"hangs up": func(s *site) { s.serve("example.com:443", nil) },
	} {
		s := newSite(t)
		s.Proxy, _ = guard.ParseUpstream("inside-proxy:3128")
		spoil(s)
		if _, err := s.get("/"); !errors.Is(err, ErrProxy) || errors.Is(err, ErrTimeout) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheEnvironmentChoosesNoRoots(t *testing.T) {
	names := []string{"SSL_CERT_FILE", "SSL_CERT_DIR", "GODEBUG"}
	for _, name := range names {
		t.Setenv(name, "x")
	}
	IgnoreEnvironment()
	for _, name := range names {
		if _, set := os.LookupEnv(name); set {
			t.Errorf("%s is still set", name)
		}
	}
}

func TestTheFirstSourceOfRootsThatSufficesIsTheLastAsked(t *testing.T) {
	root, asked := sealed.NewAuthority("root"), 0
	source := func([]*x509.Certificate) *x509.CertPool {
		pool := x509.NewCertPool()
		if asked++; asked == 2 {
			pool.AddCert(root.Certificate)
		}
		return pool
	}
	chain := chainOf(t, root.Issue(time.Now().Add(time.Hour), "example.com"))
	if err := verifyChain(chain, "example.com", nil, []rootSource{source, source, source}); err != nil || asked != 2 {
		t.Errorf("%v after asking %d", err, asked)
	}
}

func TestLinuxFindsARootInItsBundleBeforeLoadingThemAll(t *testing.T) {
	text, err := os.ReadFile("/etc/ssl/certs/ca-certificates.crt")
	if err != nil || runtime.GOOS != "linux" {
		t.Skip("this system has no Debian bundle")
	}
	roots, err := ParseAuthorities(text)
	if err != nil {
		t.Skip("the bundle holds a certificate that Go cannot read")
	}
	sources, empty := rootSources(), x509.NewCertPool()
	if quick, whole := sources[0](roots[:1]), sources[len(sources)-1](nil); quick.Equal(empty) || whole.Equal(empty) || len(roots) > 1 && quick.Equal(whole) {
		t.Error("the quick source is not a part of the whole")
	}
}
