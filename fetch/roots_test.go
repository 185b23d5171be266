package fetch

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"io"
	"testing"

	"webfetch/internal/sealed"
)

func TestOnlyTheRootsThatAChainNamesAreLoaded(t *testing.T) {
	root, other, namesake := sealed.NewAuthority("root"), sealed.NewAuthority("other"), sealed.NewAuthority("root")
	bundle := bytes.Join([][]byte{
		other.PEM(),
		bytes.ReplaceAll(root.PEM(), []byte("\n"), []byte("\r\n")),
		bytes.ReplaceAll(namesake.PEM(), []byte("CERTIFICATE"), []byte("TRUSTED CERTIFICATE")), // crypto/x509 skips these
		other.PEM(),
	}, []byte("# a comment\n"))
	want := x509.NewCertPool()
	want.AddCert(root.Certificate)
	if got := rootsNamedBy([]*x509.Certificate{root.Intermediate("issuer").Certificate}, bytes.NewReader(bundle)); !got.Equal(want) {
		t.Error("loaded other roots than the one named")
	}
}

// A root that the scan missed would still be trusted, but slowly.
func TestTheScanFindsEveryRootOfThisSystem(t *testing.T) {
	file := openBundle()
	if file == nil {
		t.Skip("this system has no bundle file")
	}
	defer func() { _ = file.Close() }()
	bundle, _ := io.ReadAll(file)
	for block, rest := pem.Decode(bundle); block != nil; block, rest = pem.Decode(rest) {
		root, err := x509.ParseCertificate(block.Bytes)
		if err != nil || !bytes.Equal(root.RawIssuer, root.RawSubject) {
			continue
		}
		if rootsNamedBy([]*x509.Certificate{root}, bytes.NewReader(bundle)).Equal(x509.NewCertPool()) {
			t.Errorf("missed %s", root.Subject)
		}
	}
}
