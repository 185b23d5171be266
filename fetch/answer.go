package fetch

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httputil"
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
	head
	rest *bufio.Reader     // what follows the head
	wire *io.LimitedReader // bounds what rest may take from the connection
}

// exchange sends request and reads the head of the final response. With one
// request to a connection, http.Transport would add only goroutines and a log.
func exchange(conn io.ReadWriter, request string) (answer, error) {
	if _, err := io.WriteString(conn, request); err != nil {
		return answer{}, err
	}
	wire := &io.LimitedReader{R: conn, N: maxHeadBytes}
	rest := bufio.NewReader(wire)
	for {
		head, err := readHead(rest)
		switch {
		case err != nil && wire.N == 0:
			return answer{}, errors.New("the response's headers pass 64 KiB")
		case err != nil:
			return answer{}, fmt.Errorf("reading the response: %w", err)
		case !head.isInterim():
			return answer{head, rest, wire}, nil
		}
	}
}

// readBody returns up to limit decoded bytes. A body that breaks off is cut, not
// failed, unless none of it arrived.
func (a answer) readBody(limit int) (body []byte, cut bool, err error) {
	sent, size, err := a.framedBody()
	if err != nil {
		return nil, false, err
	}
	if size > tooLargeFactor*int64(limit) {
		return nil, false, fmt.Errorf("%w: %d bytes, with a cap of %d", ErrTooLarge, size, limit)
	}
	a.wire.N = wireFactor*int64(limit) + maxHeadBytes
	decoded := sent
	switch coding := a.compression(); coding {
	case "":
	case "gzip", "x-gzip":
		decoded, size = &gzipMembers{source: bufio.NewReader(sent)}, size*usualGzipRatio
	default:
		return nil, false, fmt.Errorf("the body's encoding is %.40q, and only gzip was offered", coding)
	}
	body, cut, err = ReadCapped(decoded, limit, size)
	if err != nil && len(body) == 0 {
		return nil, false, fmt.Errorf("reading the body: %w", err)
	}
	endedEarly := err != nil || a.wire.N == 0
	return body, cut || endedEarly || a.isPart(), nil
}

// framedBody returns the body as it is sent, and its length, or -1 if none is declared.
func (a answer) framedBody() (io.Reader, int64, error) {
	if a.status == http.StatusNoContent {
		return http.NoBody, 0, nil
	}
	if a.isChunked() {
		return httputil.NewChunkedReader(a.rest), -1, nil
	}
	length, err := a.contentLength()
	if length < 0 {
		return a.rest, -1, err
	}
	return &declaredBody{io.LimitedReader{R: a.rest, N: length}}, length, nil
}
