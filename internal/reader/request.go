package reader

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxRequestBytes = 64 << 10
	maxFindLength   = 200 // in characters
)

// Request is all that an untrusted caller may choose.
type Request struct {
	URL  string
	Page int    // 0 when the caller named none
	Find string // words to look for in the whole visible page
	Full bool   // all that a visitor sees, not only the main content

	// Fragment is URL's, as written and without "#". The [Reader] fills it in.
	Fragment string
}

// ParseRequest reads {"url": "https://…", "page": 2, "find": "…", "full": true}.
// Every error is a [BadURL].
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
	page, pageErr := decodePage(fields["page"])
	find, findErr := decodeFind(fields["find"])
	full, fullErr := decodeFull(fields["full"])
	return Request{URL: *url, Page: page, Find: find, Full: full}, cmp.Or(pageErr, findErr, fullErr)
}

func decodePage(raw json.RawMessage) (int, error) {
	var page *float64 // JSON has one kind of number, and some callers write 2.0
	if !decodeLiteral(raw, &page) || page != nil && (*page < 1 || *page != math.Trunc(*page)) {
		return 0, errors.New(`"page" must be a whole number from 1`)
	}
	if page == nil {
		return 0, nil
	}
	return int(min(*page, math.MaxInt32)), nil
}

func decodeFind(raw json.RawMessage) (string, error) {
	var words string
	if raw != nil && json.Unmarshal(raw, &words) != nil {
		return "", errors.New(`"find" must be a string`)
	}
	return ParseFind(words)
}

// ParseFind checks the words of a search. Blank words ask for none.
func ParseFind(words string) (string, error) {
	words = strings.TrimSpace(words)
	if !utf8.ValidString(words) || utf8.RuneCountInString(words) > maxFindLength {
		return "", errors.New("the words to find must be UTF-8, and at most 200 characters")
	}
	return words, nil
}

func decodeFull(raw json.RawMessage) (full bool, err error) {
	if !decodeLiteral(raw, &full) {
		return false, errors.New(`"full" must be true or false`)
	}
	return full, nil
}

// decodeLiteral reads an optional number or boolean. Models and shells put them
// in quotes, and PowerShell writes "True".
func decodeLiteral(raw json.RawMessage, into any) (ok bool) {
	var quoted *string
	if json.Unmarshal(raw, &quoted) == nil && quoted != nil {
		raw = []byte(strings.ToLower(*quoted))
	}
	return raw == nil || json.Unmarshal(raw, into) == nil
}
