package reader_test

import (
	"context"
	"net/netip"
	"testing"

	"webfetch/internal/reader"
)

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("broken") }

func TestAPanicEndsAsACode(t *testing.T) {
	var r reader.Reader
	r.Client.Network.Lookup = func(context.Context, string) ([]netip.Addr, error) { panic("broken") }
	if _, err := r.Read(t.Context(), reader.Request{URL: "https://example.com/"}); err == nil || reader.CodeOf(err) != reader.Unfetchable {
		t.Errorf("Read: %v", err)
	}
	if _, err := r.ReadSaved(t.Context(), reader.Saved{Body: panickingReader{}}); reader.CodeOf(err) != reader.NoContent {
		t.Errorf("ReadSaved: %v", err)
	}
}
