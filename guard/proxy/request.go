package proxy

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
)

const maxHeadBytes = 16 << 10

var (
	errHeadTooLong = errors.New("the request's header is longer than 16 KiB")
	errNotConnect  = errors.New("this proxy carries only CONNECT tunnels; use an https:// URL")
)

// readHead reads until an HTTP header has ended. It returns all that it read,
// and the header's length: a client may send tunnel data without waiting.
func readHead(from io.Reader) (data []byte, length int, err error) {
	for line := 0; err == nil; {
		if len(data) == maxHeadBytes {
			return data, 0, errHeadTooLong
		}
		data = slices.Grow(data, 512)
		var n int
		n, err = from.Read(data[len(data):min(cap(data), maxHeadBytes)])
		data = data[:len(data)+n]
		if n > 0 && (data[0] < 'A' || data[0] > 'z') {
			// A TLS or SOCKS greeting has no end of line to wait for.
			return data, len(data), nil
		}
		for i := len(data) - n; i < len(data); i++ {
			if data[i] != '\n' {
				continue
			}
			if i == line || i == line+1 && data[line] == '\r' {
				return data, i + 1, nil
			}
			line = i + 1
		}
	}
	return data, 0, err
}

// parseRequest returns where a CONNECT leads. Only the request line counts, so
// no header can steer it. With errNotConnect it returns the host of a plain
// http:// request, if there is one, for the log.
func parseRequest(head []byte) (authority, error) {
	line, _, _ := bytes.Cut(head, []byte("\n"))
	method, rest, _ := strings.Cut(strings.TrimSuffix(string(line), "\r"), " ")
	target, version, _ := strings.Cut(rest, " ")
	if method != "CONNECT" {
		host, _, _ := strings.Cut(strings.TrimPrefix(target, "http://"), "/")
		to, _ := parseAuthority(withPort(host, 80))
		return to, errNotConnect
	}
	if version != "HTTP/1.1" && version != "HTTP/1.0" {
		return authority{}, errors.New("the request line must be CONNECT host:port HTTP/1.1")
	}
	return parseAuthority(target)
}
