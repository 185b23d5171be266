package fetch

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpguts"

	"webfetch/guard"
)

// cookieJars holds the cookies of one call. Each host has a jar of its own, so no
// Domain attribute can carry a cookie to another.
type cookieJars map[guard.Host]*cookiejar.Jar

// keep stores the Set-Cookie lines that u answered with.
func (jars cookieJars) keep(u guard.URL, lines []string) {
	for _, line := range lines {
		cookie, ok := parseCookie(line)
		if !ok {
			continue
		}
		if jars[u.Host()] == nil {
			jars[u.Host()], _ = cookiejar.New(nil) // it has no way to fail
		}
		jars[u.Host()].SetCookies(jarURL(u), []*http.Cookie{cookie})
	}
}

// header returns the value of the Cookie header for u, or "".
func (jars cookieJars) header(u guard.URL) string {
	jar := jars[u.Host()]
	if jar == nil {
		return ""
	}
	var pairs []string
	for _, cookie := range jar.Cookies(jarURL(u)) {
		pairs = append(pairs, cookie.Name+"="+cookie.Value)
	}
	return strings.Join(pairs, "; ")
}

// parseCookie leaves only the attributes to net/http, which refuses or requotes
// names and values that browsers send back as they came, such as JSON.
func parseCookie(line string) (*http.Cookie, bool) {
	pair, attributes, _ := strings.Cut(line, ";")
	name, value, isPair := strings.Cut(pair, "=")
	if !isPair || !httpguts.ValidHeaderFieldValue(pair) {
		return nil, false
	}
	cookie, err := http.ParseSetCookie("name=value;" + attributes)
	if err != nil {
		return nil, false
	}
	cookie.Name, cookie.Value = trimBlanks(name), trimBlanks(value)
	return cookie, true
}

// jarURL leaves the path escaped, as a browser matches it.
func jarURL(u guard.URL) *url.URL {
	path, _, _ := strings.Cut(u.RequestURI(), "?")
	return &url.URL{Scheme: "https", Host: u.Host().String(), Path: path}
}
