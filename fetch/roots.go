package fetch

import (
	"bufio"
	"bytes"
	"crypto/x509"
	"encoding/base64"
	"io"
	"os"
	"runtime"
	"slices"
)

// IgnoreEnvironment removes the variables through which Go would trust other
// roots or older algorithms. Call it before the first fetch.
func IgnoreEnvironment() {
	for _, name := range []string{"SSL_CERT_FILE", "SSL_CERT_DIR", "GODEBUG"} {
		_ = os.Unsetenv(name) // fails only on a malformed name
	}
}

// verifyChain checks a server's certificates as crypto/tls would. With nil roots
// it first tries the few system roots that the chain names. They are a subset of
// the system's, so this admits nothing more; and if they do not suffice, the
// system has the last word.
func verifyChain(chain []*x509.Certificate, host string, roots *x509.CertPool) error {
	options := x509.VerifyOptions{DNSName: host, Intermediates: x509.NewCertPool()}
	for _, certificate := range chain[1:] {
		options.Intermediates.AddCert(certificate)
	}
	if roots == nil {
		if bundle := openBundle(); bundle != nil {
			options.Roots = rootsNamedBy(chain, bundle)
			_ = bundle.Close()
			if _, err := chain[0].Verify(options); err == nil {
				return nil
			}
		}
	}
	options.Roots = roots
	_, err := chain[0].Verify(options)
	return err
}

// openBundle opens the file that crypto/x509 reads first on Linux, or returns
// nil. Other systems keep trust, and distrust, in stores of their own.
func openBundle() *os.File {
	if runtime.GOOS != "linux" {
		return nil
	}
	for _, path := range []string{
		"/etc/ssl/certs/ca-certificates.crt",
		"/etc/pki/tls/certs/ca-bundle.crt",
		"/etc/ssl/ca-bundle.pem",
	} {
		if file, err := os.Open(path); err == nil {
			return file
		}
	}
	return nil
}

// rootsNamedBy returns the bundle's certificates that contain the name of one of
// chain's issuers. Only those are parsed, and crypto/x509 is what parses them.
func rootsNamedBy(chain []*x509.Certificate, bundle io.Reader) *x509.CertPool {
	const begin, end = "-----BEGIN CERTIFICATE-----", "-----END CERTIFICATE-----"
	blocks := bufio.NewScanner(bundle)
	blocks.Buffer(make([]byte, 16<<10), bufio.MaxScanTokenSize)
	blocks.Split(func(data []byte, _ bool) (int, []byte, error) {
		if i := bytes.Index(data, []byte(end)); i >= 0 {
			return i + len(end), data[:i+len(end)], nil
		}
		return 0, nil, nil
	})
	pool := x509.NewCertPool()
	var der []byte
	for blocks.Scan() {
		_, encoded, _ := bytes.Cut(blocks.Bytes(), []byte(begin))
		// The names come early: in this many characters for all but odd roots,
		// which the caller's second try finds. An error only marks the cut.
		der, _ = base64.StdEncoding.AppendDecode(der[:0], encoded[:min(len(encoded), 512)])
		if slices.ContainsFunc(chain, func(c *x509.Certificate) bool { return bytes.Contains(der, c.RawIssuer) }) {
			pool.AppendCertsFromPEM(blocks.Bytes())
		}
	}
	return pool
}
