package reader

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"

	"webfetch/extract"
	"webfetch/fetch"
	"webfetch/guard"
)

// Policy is what a [Reader] takes from its caller and from sites. No policy
// changes where a connection may go.
type Policy bool

const (
	// Closed is the contract with a supervisor: https:// URLs, and pages alone.
	Closed Policy = false
	// Helpful serves the operator. It reads http:// and a bare host as https://,
	// and takes data and source code as well.
	Helpful Policy = true
)

// client returns base, set to follow p.
func (p Policy) client(base fetch.Client) *fetch.Client {
	base.Readable, base.UpgradeHTTP = p.reads, p == Helpful
	base.Headers.Accept = "text/html,application/xhtml+xml,text/markdown;q=0.9,text/plain;q=0.8"
	if p == Helpful {
		base.Headers.Accept += ",*/*;q=0.7" // or an API answers 406
	}
	return &base
}

func (p Policy) parseURL(raw string) (guard.URL, error) {
	if p == Helpful {
		raw = guard.Upgrade(guard.Complete(raw))
	}
	u, err := guard.ParseURL(raw)
	if err != nil {
		return guard.URL{}, WithCode(BadURL, err)
	}
	return u, nil
}

func (p Policy) reads(contentType string) bool {
	switch kind := extract.MediaType(contentType); kind {
	case "", "text/html", "application/xhtml+xml", "text/plain", "text/markdown":
		return true
	default:
		return p == Helpful && isText(kind)
	}
}

func isText(mediaType string) bool {
	group, format, _ := strings.Cut(mediaType, "/")
	if group == "text" {
		return format != "event-stream" // which never ends
	}
	switch strings.TrimPrefix(format[strings.LastIndexByte(format, '+')+1:], "x-") {
	case "json", "ndjson", "jsonl", "jsonlines", "json5", "xml", "xml-dtd", "yaml", "toml", "csv", "sql", "graphql",
		"javascript", "ecmascript", "typescript", "sh", "shellscript", "csh", "python", "perl", "ruby", "php", "httpd-php",
		"tcl", "tex", "latex", "bibtex", "troff", "subrip", "n-triples", "n-quads":
		return group == "application"
	}
	return false
}

const (
	sniffedBytes = 512 // as many as browsers look at
	// One byte in ten of compressed data is a control that no text uses. In
	// text, such bytes are far rarer than one in this many.
	bytesPerStrayControl = 32
)

// refuseBinary fails a body that is no text, whatever its type says: a PDF or an
// image would otherwise come out as pages of noise.
func refuseBinary(body []byte, contentType string) error {
	head := body[:min(len(body), sniffedBytes)]
	controls := 0
	for _, c := range head {
		if c < ' ' && bytes.IndexByte([]byte("\t\n\f\r\x1b"), c) < 0 {
			controls++
		}
	}
	if controls*bytesPerStrayControl <= len(head) && !bytes.HasPrefix(head, []byte("%PDF-")) {
		return nil
	}
	// Text of a declared type gets the benefit of the doubt: it may be UTF-16.
	sniffed := http.DetectContentType(head)
	if strings.HasPrefix(sniffed, "text/") || sniffed == "application/octet-stream" && extract.MediaType(contentType) != "" {
		return nil
	}
	return fmt.Errorf("%w: its bytes are %s", fetch.ErrContentType, sniffed)
}
