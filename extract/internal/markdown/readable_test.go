package markdown

import (
	"net/url"
	"testing"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

func TestLettersInAnAddressStayReadable(t *testing.T) {
	links := NewLinks("https://example.com/潮/", "", "", "")
	for href, want := range map[string]string{
		"位":                         "/潮/位",
		"/%e4%bd%8d/Käse#%E4%BD%8D": "/位/Käse#位",
		"/ज्वार":                    "/ज्वार",
		"/s?q=位":                    "/s?q=%E4%BD%8D",
		"/a b（位）":                   "/a%20b%EF%BC%88位%EF%BC%89",
		"/%B3%B1%E4%BD":             "/%B3%B1%E4%BD",
		"/%41%3C%5B":                "/%41%3C%5B",
		"/a\u3164\u202e\ufe0f":      "/a%E3%85%A4%E2%80%AE%EF%B8%8F",
	} {
		if got := links.Resolve(href); got != "https://example.com"+want {
			t.Errorf("%s: got %s", href, got)
		}
	}
}

func FuzzReadable(f *testing.F) {
	f.Add("%E4%BD%8D%E4%BD/%c3%a4%25%3C")
	f.Fuzz(func(t *testing.T, path string) {
		escaped := escapeAfterHost(path)
		got := unescapeLetters(escaped)
		before, _ := url.PathUnescape(escaped)
		after, _ := url.PathUnescape(got)
		if before != after || !utf8.ValidString(got) || dom.Visible(got) != got || isLive(got) {
			t.Errorf("%q gives %q", escaped, got)
		}
	})
}
