package markdown

import (
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"webfetch/internal/urltext"
)

// maxTarget is far past any link that can be followed.
const maxTarget = 4096

// Links makes a page's links absolute without revealing where a redirect led.
type Links struct {
	base *url.URL // nil: relative links stay as text
	self *url.URL // what a link to the page itself points at

	baseLength int
	// What goes before a simple reference that starts with "/", with "#" or with a name.
	origin, page, folder string
}

// NewLinks takes the URL that the caller asked for, the one that answered, and the base and
// canonical URLs that the page states. Any may be empty.
func NewLinks(asked, served, base, canonical string) Links {
	var links Links
	from, at := absolute(asked), absolute(served)
	switch {
	case from != nil && at == nil:
		links = Links{base: from, self: from}
	case from != nil && siteOf(from) == siteOf(at):
		at.Host = from.Host
		links = Links{base: at, self: from}
	default:
		links = Links{base: absolute(canonical), self: from}
	}
	if stated := reference(base); stated != nil && base != "" {
		switch {
		case links.base != nil:
			stated = links.base.ResolveReference(stated)
		case stated.Scheme == "":
			stated.Scheme = "https"
		}
		if isWeb(stated) {
			// A base with no path of its own would carry over the query of the URL that answered.
			if links.base = stated; !strings.HasPrefix(strings.TrimSpace(base), "#") {
				links.self = stated
			}
		}
	}
	if links.self == nil {
		links.self = links.base
	}
	for _, u := range [...]*url.URL{links.base, links.self} {
		if u != nil {
			links.baseLength = max(links.baseLength, escapedLength(u.String()))
		}
	}
	links.origin = strings.TrimSuffix(links.resolveInFull("/x"), "/x")
	links.page = strings.TrimSuffix(links.resolveInFull("#x"), "#x")
	links.folder = strings.TrimSuffix(links.resolveInFull("x"), "x")
	return links
}

// mostBytes is about the most that href can resolve to.
func (l Links) mostBytes(href string) int {
	if urltext.HasScheme(href) {
		return escapedLength(href)
	}
	return escapedLength(href) + l.baseLength
}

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

func siteOf(u *url.URL) string { return strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.") }

func isWeb(u *url.URL) bool { return (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" }

func absolute(s string) *url.URL {
	if u := reference(s); u != nil && isWeb(u) {
		return u
	}
	return nil
}

// Resolve returns href as a markdown destination, or "" if it should stay as text.
func (l Links) Resolve(href string) string {
	// Most links need no parsing.
	rest, isAbsolute := strings.CutPrefix(href, "https://")
	before := l.folder
	switch {
	case !isSimple(rest):
		return l.resolveInFull(href)
	case isAbsolute && isWordByte(rest[0]):
		return href
	case isAbsolute:
		before = ""
	case href[0] == '/':
		before = l.origin
	case href[0] == '#':
		before = l.page
	}
	if before == "" || len(before)+len(href) > maxTarget {
		return l.resolveInFull(href)
	}
	return before + href
}

// isSimple reports whether a reference has nothing to escape or to simplify.
func isSimple(ref string) bool {
	previous := byte('/')
	for i := range len(ref) {
		switch c := ref[i]; {
		case isWordByte(c) || c == '-' || c == '_':
		case c == '.' && previous != '/', c == '/' && (previous != '/' || i == 0):
		case c == '#' && i < len(ref)-1 && strings.IndexByte(ref[i+1:], '#') < 0:
		default:
			return false
		}
		previous = ref[i]
	}
	return ref != "" && len(ref) < maxTarget/2
}

func (l Links) resolveInFull(href string) string {
	u := reference(href)
	if u == nil {
		return ""
	}
	base := l.base
	if u.Scheme == "" && u.Host == "" && u.Path == "" && u.RawQuery == "" {
		if base = l.self; u.Fragment == "" {
			return "" // a button that a script works
		}
	}
	switch {
	case u.Scheme == "mailto" || u.Scheme == "tel" || u.Scheme == "ftp":
	case u.Scheme != "" && !isWeb(u):
		return ""
	case u.Scheme == "" && u.Host != "" && base == nil:
		u.Scheme = "https"
	case base != nil:
		u = base.ResolveReference(u)
	case u.Scheme == "":
		return ""
	}
	if strings.ContainsFunc(u.Host, func(r rune) bool { return r >= utf8.RuneSelf }) {
		if host, err := idna.Punycode.ToASCII(strings.ToLower(u.Host)); err == nil && u.Port() == "" {
			u.Host = host
		}
	}
	return destination(u.String())
}

// reference parses a URL as a browser would accept it, which net/url alone does not.
func reference(s string) *url.URL {
	if s = strings.TrimSpace(s); len(s) > maxTarget {
		return nil
	}
	if strings.ContainsAny(s, "\t\n\r") {
		s = strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(s)
	}
	pathEnd := strings.IndexAny(s+"?", "?#")
	s = strings.ReplaceAll(s[:pathEnd], `\`, "/") + s[pathEnd:]
	hostEnd := authorityLength(s)
	rest := s[hostEnd:]
	clean := s[:hostEnd] + urltext.EscapeFunc(rest, func(i int) bool {
		return strings.IndexByte("\"<>\\^`{|}[]", rest[i]) >= 0 || rest[i] == '%' && !isEscape(rest[i:])
	})
	u, err := url.Parse(clean)
	if err != nil && hostEnd == 0 && !urltext.HasScheme(s) {
		u, _ = url.Parse("./" + clean) // a colon in the first segment of a path
	}
	return u
}

func authorityLength(s string) int {
	start := strings.Index(s[:min(len(s), len("https://"))], "//")
	if start < 0 || start > 0 && s[start-1] != ':' {
		return 0
	}
	return start + 2 + strings.IndexAny(s[start+2:]+"/", "/?#")
}

func isEscape(s string) bool {
	isHex := func(c byte) bool { return c-'0' < 10 || (c|0x20)-'a' < 6 }
	return len(s) > 2 && isHex(s[1]) && isHex(s[2])
}

// destination makes a URL safe between parentheses.
func destination(target string) string {
	if len(target) > maxTarget || strings.ContainsAny(target, "<>\" `|\\") || strings.Contains(target, "](") || strings.Contains(target, "![") {
		return ""
	}
	depth := 0
	for i := range len(target) {
		switch target[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth < 0 || depth > 1 {
			break
		}
	}
	if depth != 0 {
		return strings.ReplaceAll(strings.ReplaceAll(target, "(", "%28"), ")", "%29")
	}
	return target
}
