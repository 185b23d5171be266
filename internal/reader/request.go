package reader

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxRequestBytes = 64 << 10

// Request is all that an untrusted caller may choose.
type Request struct {
	URL  string
	Page int // 0 when the caller named none
}

// ParseRequest reads {"url": "https://…", "page": 2}. Every error is a [BadURL].
func ParseRequest(r io.Reader) (Request, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxRequestBytes+1))
	if err != nil {
		return Request{}, WithCode(BadURL, err)
	}
	request, err := decodeRequest(data)
	if err != nil {
		return Request{}, WithCode(BadURL, err)
	}
	return request, nil
}

func decodeRequest(data []byte) (Request, error) {
	if len(data) > maxRequestBytes {
		return Request{}, errors.New("the request is longer than 64 KiB")
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	// A map, because a struct would also match "URL" and "Url".
	var fields map[string]json.RawMessage
	if err != nil || !utf8.Valid(data) || json.Unmarshal(data, &fields) != nil {
		return Request{}, errors.New("the request is not one JSON object")
	}
	var url *string
	if json.Unmarshal(fields["url"], &url) != nil || url == nil {
		return Request{}, errors.New(`the request needs a string "url"`)
	}
	raw := fields["page"]
	if raw == nil || string(raw) == "null" {
		return Request{URL: *url}, nil
	}
	var page float64 // JSON has one kind of number, and some callers write 2.0
	if json.Unmarshal(raw, &page) != nil || page < 1 || page != math.Trunc(page) {
		return Request{}, errors.New(`"page" must be a whole number from 1`)
	}
	return Request{URL: *url, Page: int(min(page, math.MaxInt32))}, nil
}
