package fetch

import (
	"cmp"
	"fmt"

	"golang.org/x/net/http/httpguts"

	"webfetch/guard"
)

// Headers are the values that a request may vary. Each has a default, and one
// that would not stay on its line fails the fetch before any look-up.
type Headers struct {
	UserAgent, Accept, AcceptLanguage string
}

// request is all that is ever sent to a site.
func (h Headers) request(u guard.URL, cookies string) (string, error) {
	text := "GET " + u.RequestURI() + " HTTP/1.1\r\nHost: " + u.Host().String() + "\r\n"
	for _, field := range []struct{ name, value string }{
		{"User-Agent", cmp.Or(h.UserAgent, "webfetch")},
		{"Accept", cmp.Or(h.Accept, "*/*")},
		{"Accept-Language", cmp.Or(h.AcceptLanguage, "en")},
	} {
		if !httpguts.ValidHeaderFieldValue(field.value) {
			return "", fmt.Errorf("%s holds a control character", field.name)
		}
		text += field.name + ": " + field.value + "\r\n"
	}
	if cookies != "" {
		text += "Cookie: " + cookies + "\r\n"
	}
	return text + "Accept-Encoding: gzip\r\nConnection: close\r\n\r\n", nil
}
