package fetch

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
)

const (
	maxHeadBytes = 64 << 10
	// A body declared at more than this many times the cap is not worth starting.
	tooLargeFactor = 8
	// Framing and poor compression may make a body this many times its size.
	wireFactor = 2
)

// answer is a response whose body is still on the connection. It needs no
// closing: the connection is used once, and closed by whoever opened it.
type answer struct {
	*http.Response
	wire *io.LimitedReader
}

// exchange sends request and reads the head of the final response. With one
// request to a connection, http.Transport would add only goroutines and a log.
func exchange(conn io.ReadWriter, request string) (answer, error) {
	if _, err := io.WriteString(conn, request); err != nil {
		return answer{}, err
	}
	wire := &io.LimitedReader{R: conn, N: maxHeadBytes}
	for buffered := bufio.NewReader(wire); ; {
		response, err := http.ReadResponse(buffered, nil) //nolint:bodyclose // closing would read the rest
		switch {
		case err != nil && wire.N == 0:
			return answer{}, errors.New("the response's headers pass 64 KiB")
		case err != nil:
			return answer{}, fmt.Errorf("reading the response: %w", err)
		case response.StatusCode/100 != 1 || response.StatusCode == http.StatusSwitchingProtocols:
			return answer{response, wire}, nil
		}
	}
}

// readBody returns up to limit decoded bytes. A body that breaks off is cut, not
// failed, unless none of it arrived.
func (a answer) readBody(limit int) (body []byte, cut bool, err error) {
	if a.ContentLength > tooLargeFactor*int64(limit) {
		return nil, false, fmt.Errorf("%w: %d bytes, with a cap of %d", ErrTooLarge, a.ContentLength, limit)
	}
	a.wire.N = wireFactor*int64(limit) + maxHeadBytes
	var decoded io.Reader = a.Body
	size := a.ContentLength
	switch coding := a.compression(); coding {
	case "":
	case "gzip", "x-gzip":
		decoded, size = &gzipMembers{source: bufio.NewReader(a.Body)}, size*usualGzipRatio
	default:
		return nil, false, fmt.Errorf("the body's encoding is %.40q, and only gzip was offered", coding)
	}
	body, cut, err = ReadCapped(decoded, limit, size)
	if err != nil && len(body) == 0 {
		return nil, false, fmt.Errorf("reading the body: %w", err)
	}
	return body, cut || err != nil || a.wire.N == 0 || a.isPart(), nil //nolint:nilerr // a body that breaks off is cut, not failed
}

// compression lists the compressions in Content-Encoding. Servers also write
// "none" or a charset there, and browsers pass over such words.
func (a answer) compression() string {
	var named []string
	for coding := range strings.SplitSeq(strings.ToLower(strings.Join(a.Header.Values("Content-Encoding"), ",")), ",") {
		switch coding = strings.TrimSpace(coding); strings.TrimPrefix(coding, "x-") {
		case "gzip", "deflate", "br", "zstd", "compress", "dcb", "dcz", "aes128gcm", "exi", "pack200-gzip", // IANA's list
			"bzip2", "lz4", "lzma", "sdch", "snappy", "xz":
			named = append(named, coding)
		}
	}
	return strings.Join(named, ",")
}

// isPart reports whether the server sent a range, unasked, that is not the whole.
func (a answer) isPart() bool {
	if a.StatusCode != http.StatusPartialContent {
		return false
	}
	var last, length int64
	_, err := fmt.Sscanf(a.Header.Get("Content-Range"), "bytes 0-%d/%d", &last, &length)
	return err != nil || last+1 < length
}
