package fetch

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"slices"
)

// ErrNoIssuer marks an untrusted certificate that came without its issuer's.
// Browsers download or remember the one that is missing; we open no connection
// that a certificate names.
var ErrNoIssuer = errors.New("the server did not send its intermediate certificate")

// IgnoreEnvironment removes the variables through which Go would trust other
// roots or older algorithms. Call it before the first fetch.
func IgnoreEnvironment() {
	for _, name := range []string{"SSL_CERT_FILE", "SSL_CERT_DIR", "GODEBUG"} {
		_ = os.Unsetenv(name) // fails only on a malformed name
	}
}

// ParseAuthorities reads a file of PEM certificates, or one in DER, as Windows
// and macOS export them.
func ParseAuthorities(file []byte) ([]*x509.Certificate, error) {
	var der []byte
	for block, rest := pem.Decode(bytes.TrimPrefix(file, []byte("\ufeff"))); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			der = append(der, block.Bytes...)
		}
	}
	if der == nil {
		der = file
	}
	authorities, err := x509.ParseCertificates(der)
	if err != nil || len(authorities) == 0 {
		return nil, errors.New("want a file of certificates, in PEM or DER")
	}
	return authorities, nil
}

// provenLeaves are the servers' certificates that one call has traced to a root.
// Most redirects stay with one certificate, and tracing it again would be half
// of what a hop costs a 32-bit build.
type provenLeaves []*x509.Certificate

// verify checks a chain for host. Only the check of the name depends on the host,
// and the handshake still makes the server prove that it holds the leaf's key.
func (p *provenLeaves) verify(chain []*x509.Certificate, host string, authorities []*x509.Certificate) error {
	leaf := chain[0]
	if slices.ContainsFunc(*p, leaf.Equal) {
		return leaf.VerifyHostname(host)
	}
	if err := verifyChain(chain, host, authorities, rootSources()); err != nil {
		return err
	}
	*p = append(*p, leaf)
	return nil
}

// verifyChain checks a server's certificates as crypto/tls would, against each
// source of roots in turn until one suffices. It is always Go's own verifier that
// runs, since no source gives a pool that stands for the system's.
func verifyChain(chain []*x509.Certificate, host string, authorities []*x509.Certificate, sources []rootSource) (err error) {
	options := x509.VerifyOptions{DNSName: host, Intermediates: x509.NewCertPool()}
	for _, certificate := range chain[1:] {
		options.Intermediates.AddCert(certificate)
	}
	for _, source := range sources {
		options.Roots = source(chain)
		for _, authority := range authorities {
			options.Roots.AddCert(authority)
		}
		if _, err = chain[0].Verify(options); err == nil {
			return nil
		}
	}
	_, untrusted := errors.AsType[x509.UnknownAuthorityError](err)
	if untrusted && !slices.ContainsFunc(chain, func(c *x509.Certificate) bool { return bytes.Equal(c.RawSubject, chain[0].RawIssuer) }) {
		return fmt.Errorf("%w: %w", ErrNoIssuer, err)
	}
	return err
}
