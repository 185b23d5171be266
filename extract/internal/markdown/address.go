package markdown

import (
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"webfetch/extract/internal/dom"
	"webfetch/internal/urltext"
)

func isWeb(u *url.URL) bool { return (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" }

// absolute returns s if it is the address of a web page, or nil.
func absolute(s string) *url.URL {
	if u := reference(s); u != nil && isWeb(u) {
		return u
	}
	return nil
}

// reference parses a URL as a browser would accept it, which net/url alone does not. It returns nil if it cannot.
func reference(s string) *url.URL {
	s = strings.TrimSpace(s)
	if len(s) > maxTarget {
		return nil
	}
	if strings.ContainsAny(s, "\t\n\r") {
		s = strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(s)
	}
	pathEnd := strings.IndexAny(s+"?", "?#")
	s = strings.ReplaceAll(s[:pathEnd], `\`, "/") + s[pathEnd:]

	hostEnd := authorityLength(s)
	clean := s[:hostEnd] + escapeAfterHost(s[hostEnd:])
	u, err := url.Parse(clean)
	if err != nil && hostEnd == 0 && !urltext.HasScheme(s) {
		u, _ = url.Parse("./" + clean) // a colon in the first segment of a path
	}
	return u
}

// authorityLength returns how much of s is a scheme and a host.
func authorityLength(s string) int {
	slashes := strings.Index(s[:min(len(s), len("https://"))], "//")
	if slashes < 0 || slashes > 0 && s[slashes-1] != ':' {
		return 0
	}
	host := slashes + len("//")
	return host + strings.IndexAny(s[host:]+"/", "/?#")
}

// escapeAfterHost escapes what net/url refuses, and what markdown could act on.
func escapeAfterHost(s string) string {
	return urltext.EscapeFunc(s, func(i int) bool {
		if s[i] == '%' {
			return !isEscape(s[i:])
		}
		return strings.IndexByte("\"<>\\^`{|}[]", s[i]) >= 0
	})
}

func isEscape(s string) bool { return len(s) > 2 && isHexDigit(s[1]) && isHexDigit(s[2]) }

func isHexDigit(c byte) bool { return strings.IndexByte("0123456789abcdefABCDEF", c) >= 0 }

// escapedLength counts three for each byte of an address that could be written as an escape.
func escapedLength(address string) int {
	length := len(address)
	for i := range len(address) {
		if c := address[i]; !isWordByte(c) && strings.IndexByte("/.-_:", c) < 0 {
			length += len("%00") - 1
		}
	}
	return length
}

func withASCIIHost(u *url.URL) *url.URL {
	isASCII := !strings.ContainsFunc(u.Host, func(r rune) bool { return r >= utf8.RuneSelf })
	if isASCII || u.Port() != "" {
		return u
	}
	if host, err := idna.Punycode.ToASCII(strings.ToLower(u.Host)); err == nil {
		u.Host = host
	}
	return u
}

// destination makes a URL safe between parentheses, or returns "" if it cannot be.
func destination(target string) string {
	isUnsafe := strings.ContainsAny(target, "<>\" `|\\") || dom.ContainsAny(target, "](", "![")
	if isUnsafe || len(target) > maxTarget {
		return ""
	}
	if !hasSimpleParentheses(target) {
		return strings.NewReplacer("(", "%28", ")", "%29").Replace(target)
	}
	return target
}

// hasSimpleParentheses reports whether those of s come in pairs, with none inside another. All renderers read those.
func hasSimpleParentheses(s string) bool {
	isOpen := false
	for i := range len(s) {
		if s[i] != '(' && s[i] != ')' {
			continue
		}
		opens := s[i] == '('
		if opens == isOpen {
			return false
		}
		isOpen = opens
	}
	return !isOpen
}
