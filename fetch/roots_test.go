package fetch

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"slices"
	"testing"
	"time"

	"golang.org/x/crypto/x509roots/fallback/bundle"

	"webfetch/internal/sealed"
)

func TestOnlyTheRootsThatAChainNamesAreLoaded(t *testing.T) {
	root, other, namesake := sealed.NewAuthority("root"), sealed.NewAuthority("other"), sealed.NewAuthority("root")
	file := bytes.Join([][]byte{
		other.PEM(),
		bytes.ReplaceAll(root.PEM(), []byte("\n"), []byte("\r\n")),
		bytes.ReplaceAll(namesake.PEM(), []byte("CERTIFICATE"), []byte("TRUSTED CERTIFICATE")), // crypto/x509 skips these
		bytes.Replace(namesake.PEM(), []byte("\n-----END"), []byte("!\n-----END"), 1),
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Headers: map[string]string{"A": "b"}, Bytes: namesake.Certificate.Raw}),
		other.PEM(),
	}, []byte("# a comment\n"))
	want := x509.NewCertPool()
	want.AddCert(root.Certificate)
	if got := rootsNamedBy([]*x509.Certificate{root.Intermediate("issuer").Certificate}, bytes.NewReader(file)); !got.Equal(want) {
		t.Error("loaded other roots than the one named")
	}
}

func TestTheBuiltInRootsAreMozillasWithTheirConstraints(t *testing.T) {
	for root := range bundle.Roots() {
		certificate, err := x509.ParseCertificate(root.Certificate)
		if err != nil {
			t.Fatal(err)
		}
		if builtInRoots([]*x509.Certificate{certificate}).Equal(x509.NewCertPool()) {
			t.Errorf("missed %s", certificate.Subject)
		}
	}
	root := sealed.NewAuthority("root")
	chain := chainOf(t, root.Issue(time.Now().Add(time.Hour), "example.com"))
	distrusted := func(chain []*x509.Certificate) *x509.CertPool {
		return namedAmong(slices.Values([]bundle.Root{{Certificate: root.Certificate.Raw, Constraint: func([]*x509.Certificate) error { return io.EOF }}}), chain)
	}
	if verifyChain(chain, "example.com", nil, []rootSource{distrusted}) == nil {
		t.Error("a constraint was dropped")
	}
}

func chainOf(t *testing.T, served tls.Certificate) []*x509.Certificate {
	chain, err := x509.ParseCertificates(slices.Concat(served.Certificate...))
	if err != nil {
		t.Fatal(err)
	}
	return chain
}

// builtInRoots is what macOS and Windows use.
func TestAPrivateAuthorityAndAMissingIntermediate(t *testing.T) {
	root := sealed.NewAuthority("root")
	issuer := root.Intermediate("issuer")
	whole := chainOf(t, issuer.Issue(time.Now().Add(time.Hour), "example.com"))
	for _, sources := range [][]rootSource{{builtInRoots}, rootSources()} {
		for name, c := range map[string]struct {
			chain            []*x509.Certificate
			host             string
			trusted          []*x509.Certificate
			passes, noIssuer bool
		}{
			"trusted":                   {whole, "example.com", []*x509.Certificate{root.Certificate}, true, false},
			"untrusted":                 {whole, "example.com", nil, false, false},
			"no intermediate":           {whole[:1], "example.com", []*x509.Certificate{root.Certificate}, false, true},
			"the intermediate is given": {whole[:1], "example.com", []*x509.Certificate{issuer.Certificate}, true, false},
			"another name":              {whole[:1], "example.org", []*x509.Certificate{issuer.Certificate}, false, false},
		} {
			if err := verifyChain(c.chain, c.host, c.trusted, sources); (err == nil) != c.passes || errors.Is(err, ErrNoIssuer) != c.noIssuer {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestAuthoritiesAreReadAsPeopleSaveThem(t *testing.T) {
	a, b := sealed.NewAuthority("a"), sealed.NewAuthority("b")
	key := string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: []byte("x")}))
	for file, want := range map[string]int{
		"\ufeff" + string(a.PEM()) + "# b\n" + key + string(b.PEM()): 2, string(a.Certificate.Raw): 1, "": 0, "text": 0, key: 0,
	} {
		if got, err := ParseAuthorities([]byte(file)); len(got) != want || (err == nil) != (want > 0) {
			t.Errorf("%.40q: got %d, %v", file, len(got), err)
		}
	}
}

// A root that the scan missed would still be trusted, but slowly.
func TestTheScanFindsEveryRootOfThisSystem(t *testing.T) {
	file := openBundle()
	if file == nil {
		t.Skip("this system has no bundle file")
	}
	defer func() { _ = file.Close() }()
	text, _ := io.ReadAll(file)
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		root, err := x509.ParseCertificate(block.Bytes)
		if err != nil || !bytes.Equal(root.RawIssuer, root.RawSubject) {
			continue
		}
		if rootsNamedBy([]*x509.Certificate{root}, bytes.NewReader(text)).Equal(x509.NewCertPool()) {
			t.Errorf("missed %s", root.Subject)
		}
	}
}
