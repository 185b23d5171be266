package fetch

import (
	"bufio"
	"bytes"
	"crypto/x509"
	"encoding/base64"
	"encoding/binary"
	"encoding/pem"
	"io"
	"iter"
	"os"
	"runtime"
	"slices"

	"golang.org/x/crypto/x509roots/fallback/bundle"
)

// rootSource returns a new pool, never nil, of roots that may have issued chain.
type rootSource func(chain []*x509.Certificate) *x509.CertPool

// rootSources returns where this system's roots come from, the quickest first.
func rootSources() []rootSource {
	switch runtime.GOOS {
	case "darwin", "ios", "windows":
		// Their stores can be used only through their own verifiers, which
		// download whatever URL a certificate gives for its issuer.
		return []rootSource{builtInRoots}
	case "linux":
		return []rootSource{bundleFileRoots, allSystemRoots} // a subset, then the whole
	}
	return []rootSource{allSystemRoots}
}

// builtInRoots are Mozilla's, with the dates after which it distrusts some.
func builtInRoots(chain []*x509.Certificate) *x509.CertPool {
	return namedAmong(bundle.Roots(), chain)
}

func namedAmong(roots iter.Seq[bundle.Root], chain []*x509.Certificate) *x509.CertPool {
	pool := x509.NewCertPool()
	for root := range roots {
		addIfNamed(pool, chain, root.Certificate, root.Constraint)
	}
	return pool
}

// addIfNamed spares parsing a root in which none of chain's issuers is named.
func addIfNamed(pool *x509.CertPool, chain []*x509.Certificate, der []byte, constraint func([]*x509.Certificate) error) {
	if slices.ContainsFunc(chain, func(c *x509.Certificate) bool { return bytes.Contains(der, c.RawIssuer) }) {
		if root, err := x509.ParseCertificate(der); err == nil {
			pool.AddCertWithConstraint(root, constraint)
		}
	}
}

func allSystemRoots([]*x509.Certificate) *x509.CertPool {
	pool, err := x509.SystemCertPool()
	if err != nil {
		return x509.NewCertPool()
	}
	return pool
}

func bundleFileRoots(chain []*x509.Certificate) *x509.CertPool {
	file := openBundle()
	if file == nil {
		return x509.NewCertPool()
	}
	defer func() { _ = file.Close() }()
	return rootsNamedBy(chain, file)
}

// openBundle opens the file that crypto/x509 reads first on Linux, or returns nil.
func openBundle() *os.File {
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

const (
	beginCertificate = "-----BEGIN CERTIFICATE-----"
	// A root's name starts within 60 bytes. This many characters of PEM hold
	// that and its first nameProbeBytes.
	headChars      = 136
	nameProbeBytes = 32
	// maxRootChars is several times the longest root in use.
	maxRootChars = 16 << 10
)

// rootsNamedBy returns the certificates of a PEM file that chain names as issuers.
// Of the others it decodes only the head. A root that it misses, in an odd file,
// is found by the next source.
func rootsNamedBy(chain []*x509.Certificate, file io.Reader) *x509.CertPool {
	pool := x509.NewCertPool()
	var head []byte
	for text := bufio.NewReaderSize(file, maxRootChars); ; {
		start, _ := text.Peek(len(beginCertificate) + headChars)
		if encoded, ok := bytes.CutPrefix(start, []byte(beginCertificate)); ok {
			head, _ = base64.StdEncoding.AppendDecode(head[:0], encoded) // an error only marks the cut
			if slices.ContainsFunc(chain, func(c *x509.Certificate) bool {
				return bytes.Contains(head, c.RawIssuer[:min(len(c.RawIssuer), nameProbeBytes)])
			}) {
				whole, _ := text.Peek(maxRootChars)
				if block, _ := pem.Decode(whole); block != nil && block.Type == "CERTIFICATE" && len(block.Headers) == 0 {
					addIfNamed(pool, chain, block.Bytes, nil)
				}
			}
			if len(head) > 4 && head[1] == 0x82 { // DER's mark for a length in two bytes
				_, _ = text.Discard(base64.StdEncoding.EncodedLen(int(binary.BigEndian.Uint16(head[2:]))))
			}
		}
		if _, err := text.ReadSlice('\n'); err != nil {
			return pool
		}
	}
}
