package reader

import (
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
	// follows long chains of redirects with their cookies, and takes data and
	// source code as well.
	Helpful Policy = true
)

// helpfulRedirects is enough for a DOI link that passes a publisher's cookie check.
const helpfulRedirects = 10

// client returns base, set to follow p.
func (p Policy) client(base fetch.Client) *fetch.Client {
	base.Readable = p.reads
	base.UpgradeHTTP = p == Helpful
	base.Cookies = p == Helpful
	base.MaxRedirects = fetch.DefaultMaxRedirects
	base.Headers.Accept = "text/html,application/xhtml+xml,text/markdown;q=0.9,text/plain;q=0.8"
	if p == Helpful {
		base.MaxRedirects = helpfulRedirects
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
