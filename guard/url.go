package guard

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"webfetch/internal/urltext"
)

// MaxURLLength is the longest URL admitted, in characters.
const MaxURLLength = 2048

const scheme = "https://"

var errTooLong = errors.New("the URL is longer than 2,048 characters")

// URL is an https URL on port 443 with a [Host], and no userinfo or fragment.
//
// It does not use net/url, which refuses a stray "%", leaves the query
// unescaped and can decode "%2F": servers expect what a browser sends.
type URL struct {
	host  Host
	path  string // escaped, starts with "/"
	query string // escaped, empty or starts with "?"
}

// ParseURL narrows raw, ignoring white space around it. The error names the
// rule that was broken and never repeats the input.
func ParseURL(raw string) (URL, error) {
	raw = TrimURL(raw)
	sent, fragment, _ := strings.Cut(raw, "#")
	switch {
	case !utf8.ValidString(raw):
		return URL{}, errors.New("the URL is not valid UTF-8")
	case utf8.RuneCountInString(raw) > MaxURLLength:
		return URL{}, errTooLong
	case strings.ContainsFunc(sent, unicode.IsSpace) || strings.ContainsFunc(sent+fragment, unicode.IsControl):
		return URL{}, errors.New("the URL holds white space or a control character; write a space as %20")
	}
	return URL{}.Follow(sent)
}

// Follow resolves a redirect's target against u and narrows the result like any
// other URL. As in a browser, spaces and the bytes of a legacy encoding are
// escaped as they stand, and tabs and line ends are dropped.
func (u URL) Follow(ref string) (URL, error) {
	ref, _, _ = strings.Cut(TrimURL(ref), "#")
	if utf8.RuneCountInString(ref) > MaxURLLength {
		return URL{}, errTooLong
	}
	for _, dropped := range []string{"\t", "\r", "\n"} {
		ref = strings.ReplaceAll(ref, dropped, "")
	}
	path, query := ref, ""
	if i := strings.IndexByte(ref, '?'); i >= 0 {
		path, query = ref[:i], urltext.Escape(ref[i:], `"<>'`)
	}
	switch {
	case hasPrefixFold(path, scheme):
		return absolute(path[len(scheme):], query)
	case u == URL{} || urltext.HasScheme(path):
		return URL{}, errors.New("the URL must start with https://")
	case strings.HasPrefix(slashed(path), "//"):
		return absolute(path[2:], query)
	case ref == "":
		return u, nil
	case path == "":
		return URL{u.host, u.path, query}, nil
	case path[0] != '/' && path[0] != '\\':
		path = u.path[:strings.LastIndexByte(u.path, '/')+1] + path
	}
	return URL{u.host, cleanPath(path), query}, nil
}

// Upgrade spells an http:// URL, and its port 80 if it names that, as https://.
// Any other text stays as it is. The result has yet to be narrowed.
func Upgrade(raw string) string {
	const plain = "http://"
	if raw = TrimURL(raw); !hasPrefixFold(raw, plain) {
		return raw
	}
	rest := raw[len(plain):]
	end := strings.IndexAny(rest+"/", "/?#")
	return scheme + strings.TrimSuffix(rest[:end], ":80") + rest[end:]
}

// Complete puts https:// before an address that was typed without a scheme. The
// result has yet to be narrowed.
func Complete(raw string) string {
	raw = TrimURL(raw)
	// By its colon alone, "example.com:443" would have a scheme.
	if _, rest, _ := strings.Cut(raw, ":"); raw == "" || urltext.HasScheme(raw) && strings.HasPrefix(rest, "/") {
		return raw
	}
	return scheme + strings.TrimPrefix(raw, "//")
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// TrimURL removes the white space, visible or not, that copying leaves around a URL.
func TrimURL(raw string) string {
	return strings.TrimFunc(raw, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' })
}

// Host returns the name to resolve, and to verify the certificate against.
func (u URL) Host() Host { return u.host }

// RequestURI returns the path and query, in printable ASCII.
func (u URL) RequestURI() string { return u.path + u.query }

// String returns the URL as it is requested.
func (u URL) String() string { return scheme + u.host.name + u.RequestURI() }

// absolute narrows what stands between "//" and the query.
func absolute(rest, query string) (URL, error) {
	authority, path, _ := strings.Cut(rest, "/")
	if strings.Contains(authority, "@") {
		return URL{}, errors.New("the URL must not hold a user name or password")
	}
	name, port, hasPort := strings.Cut(authority, ":")
	host, err := ParseHost(name)
	if err != nil {
		return URL{}, err
	}
	if hasPort && port != "443" {
		return URL{}, errors.New("the port must be 443, or left out")
	}
	return URL{host, cleanPath("/" + path), query}, nil
}

func slashed(path string) string { return strings.ReplaceAll(path, `\`, "/") }

// cleanPath removes dot segments from an absolute path and escapes it, by the
// WHATWG URL rules. Unlike path.Clean it keeps doubled and final slashes.
func cleanPath(path string) string {
	segments := strings.Split(slashed(path)[1:], "/")
	var kept []string
	for i, segment := range segments {
		switch strings.ReplaceAll(strings.ToLower(segment), "%2e", ".") {
		case "..":
			kept = kept[:max(len(kept)-1, 0)]
		case ".":
		default:
			kept = append(kept, segment)
			continue
		}
		if i == len(segments)-1 {
			kept = append(kept, "")
		}
	}
	return urltext.Escape("/"+strings.Join(kept, "/"), "\"<>`{}^")
}
