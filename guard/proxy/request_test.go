package proxy

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"testing/iotest"
)

// However a request is cut into reads it has the same header, and what is
// parsed from it can be printed and parsed again.
func FuzzRequest(f *testing.F) {
	for _, seed := range []string{
		"CONNECT example.com:443 HTTP/1.1\r\nHost: other.example\r\n\r\nearly",
		"CONNECT [::1]:1 HTTP/1.0\n\n",
		"CONNECT \x1b]0;x\a.com:443 HTTP/1.1\r\n\r\n",
		"GET http://例子.中国/ HTTP/1.1\r\n\r\n",
		"\x16\x03\x01",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		data, length, err := readHead(bytes.NewReader(input))
		if !bytes.HasPrefix(input, data) || len(data) > maxHeadBytes || length > len(data) {
			t.Fatalf("read %q with a header of %d bytes", data, length)
		}
		if err != nil {
			return
		}
		to, err := parseRequest(data)
		if to != (authority{}) && !inert(to.String()) {
			t.Fatalf("host %q", to)
		}
		if err != nil {
			if strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' || r > '~' }) {
				t.Fatalf("message %q", err)
			}
			return
		}
		if _, slowly, err := readHead(iotest.OneByteReader(bytes.NewReader(input))); err != nil || slowly != length {
			t.Fatalf("byte by byte the header is %d bytes, not %d (%v)", slowly, length, err)
		}
		if again, err := parseAuthority(to.String()); err != nil || again != to {
			t.Fatalf("%v came back as %v, %v", to, again, err)
		}
	})
}

func TestHeadLimitIsExact(t *testing.T) {
	for size, want := range map[int]error{maxHeadBytes: nil, maxHeadBytes + 1: errHeadTooLong} {
		if _, _, err := readHead(strings.NewReader(strings.Repeat("A", size-4) + "\r\n\r\n")); !errors.Is(err, want) {
			t.Errorf("%d bytes: got %v, want %v", size, err, want)
		}
	}
}
