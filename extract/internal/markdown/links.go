package markdown

import (
	"cmp"
	"net/url"
	"strings"

	"webfetch/extract/internal/dom"
	"webfetch/internal/urltext"
)

// maxTarget is far past any link that can be followed.
const maxTarget = 4096

// Links makes a page's links absolute without revealing where a redirect led.
type Links struct {
	base *url.URL // nil: relative links stay as text
	self *url.URL // what a link to the page itself points at

	baseLength int // the most that either adds to a target
	// What goes before a simple reference that starts with "/", with "#" or with a name.
	origin, page, folder string
}

// NewLinks takes the URL that the caller asked for, the one that answered, and the base and
// canonical URLs that the page states. Any may be empty.
func NewLinks(asked, served, base, canonical string) Links {
	links := Links{self: absolute(asked)}
	links.base = pageAddress(links.self, absolute(served), canonical)
	links.applyBase(base)
	links.self = cmp.Or(links.self, links.base)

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

// pageAddress returns the address of the page as far as the caller may know it, or nil.
func pageAddress(asked, served *url.URL, canonical string) *url.URL {
	switch {
	case asked == nil:
	case served == nil:
		return asked
	case dom.SameSite(asked.Hostname(), served.Hostname()):
		served.Host = asked.Host
		return served
	}
	return absolute(canonical)
}

// applyBase follows the page's base element, if that gives a web address.
func (l *Links) applyBase(href string) {
	base := reference(href)
	if href == "" || base == nil {
		return
	}
	switch {
	case l.base != nil:
		base = l.base.ResolveReference(base)
	case base.Scheme == "":
		base.Scheme = "https"
	}
	if !isWeb(base) {
		return
	}
	l.base = base
	// A base with no path of its own would carry over the query of the URL that answered.
	if !strings.HasPrefix(strings.TrimSpace(href), "#") {
		l.self = base
	}
}

// mostBytes is about the most that href can resolve to.
func (l Links) mostBytes(href string) int {
	if urltext.HasScheme(href) {
		return escapedLength(href)
	}
	return escapedLength(href) + l.baseLength
}

// Resolve returns href as a markdown destination, or "" if it should stay as text.
func (l Links) Resolve(href string) string {
	if target := l.resolveSimple(href); target != "" {
		return target
	}
	return l.resolveInFull(href)
}

// resolveSimple resolves the links that need no parsing, which are most. It returns "" for the others.
func (l Links) resolveSimple(href string) string {
	rest, isAbsolute := strings.CutPrefix(href, "https://")
	if !isSimple(rest) {
		return ""
	}
	var before string
	switch {
	case isAbsolute && isWordByte(rest[0]):
		return href
	case isAbsolute:
		return ""
	case href[0] == '/':
		before = l.origin
	case href[0] == '#':
		before = l.page
	default:
		before = l.folder
	}
	if before == "" || len(before)+len(href) > maxTarget {
		return ""
	}
	return before + href
}

// isSimple reports whether a reference has nothing to escape or to simplify.
func isSimple(ref string) bool {
	for i := range len(ref) {
		if !isWordByte(ref[i]) && !isSimpleSign(ref, i) {
			return false
		}
	}
	return ref != "" && len(ref) < maxTarget/2
}

func isSimpleSign(ref string, i int) bool {
	followsSlash := i > 0 && ref[i-1] == '/'
	switch ref[i] {
	case '-', '_':
		return true
	case '.':
		return i > 0 && !followsSlash
	case '/':
		return !followsSlash
	case '#':
		fragment := ref[i+1:]
		return fragment != "" && !strings.Contains(fragment, "#")
	}
	return false
}

func (l Links) resolveInFull(href string) string {
	ref := reference(href)
	if ref == nil {
		return ""
	}
	base := l.base
	if namesNoOtherPage(ref) {
		if ref.Fragment == "" {
			return "" // a button that a script works
		}
		base = l.self
	}
	target := resolveAgainst(base, ref)
	if target == nil {
		return ""
	}
	return readable(destination(withASCIIHost(target).String()))
}

func namesNoOtherPage(ref *url.URL) bool {
	hasOrigin := ref.Scheme != "" || ref.Host != ""
	return !hasOrigin && ref.Path == "" && ref.RawQuery == ""
}

// resolveAgainst returns nil for a scheme that is not safe, and for a relative reference if base is nil.
func resolveAgainst(base, ref *url.URL) *url.URL {
	switch {
	case ref.Scheme == "mailto", ref.Scheme == "tel", ref.Scheme == "ftp":
		return ref
	case ref.Scheme != "" && !isWeb(ref):
		return nil
	case base != nil:
		return base.ResolveReference(ref)
	case ref.Host == "":
		return nil
	}
	ref.Scheme = cmp.Or(ref.Scheme, "https")
	return ref
}
