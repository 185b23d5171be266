package sealed

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"slices"
	"time"
)

// Authority is a certificate that can sign others. It needs no namespace.
type Authority struct {
	Certificate *x509.Certificate
	key         *ecdsa.PrivateKey
	chain       [][]byte // what a server sends after its own certificate
}

// NewAuthority makes a root.
func NewAuthority(name string) *Authority {
	return new(Authority).sign(authorityTemplate(name))
}

// Intermediate makes an authority under a.
func (a *Authority) Intermediate(name string) *Authority {
	return a.sign(authorityTemplate(name))
}

// Issue makes a server's certificate for names, valid until notAfter.
func (a *Authority) Issue(notAfter time.Time, names ...string) tls.Certificate {
	leaf := a.sign(&x509.Certificate{
		Subject:     pkix.Name{CommonName: names[0]},
		DNSNames:    names,
		NotAfter:    notAfter,
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	})
	return tls.Certificate{Certificate: leaf.chain, PrivateKey: leaf.key}
}

// PEM returns the certificate as it stands in a bundle.
func (a *Authority) PEM() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: a.Certificate.Raw})
}

func authorityTemplate(name string) *x509.Certificate {
	return &x509.Certificate{
		Subject:               pkix.Name{CommonName: name},
		NotAfter:              time.Now().AddDate(0, 0, 2),
		KeyUsage:              x509.KeyUsageCertSign,
		IsCA:                  true,
		BasicConstraintsValid: true,
	}
}

// sign gives template a new key. Under the zero Authority it signs itself.
func (a *Authority) sign(template *x509.Certificate) *Authority {
	template.NotBefore = time.Now().AddDate(0, 0, -2)
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	parent, signer := a.Certificate, a.key
	if parent == nil {
		parent, signer = template, key
	}
	der := must(x509.CreateCertificate(rand.Reader, template, parent, key.Public(), signer))
	signed := &Authority{Certificate: must(x509.ParseCertificate(der)), key: key}
	if a.Certificate != nil {
		signed.chain = slices.Concat([][]byte{der}, a.chain)
	}
	return signed
}

// must is for calls that only a mistake in this file can fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
