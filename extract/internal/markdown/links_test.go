package markdown

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestResolve(t *testing.T) {
	const asked = "https://example.com/short"
	for _, c := range []struct{ served, base, canonical, href, want string }{
		{"", "", "", "a/b?q=果 x", "https://example.com/a/b?q=%E6%9E%9C%20x"},
		{"", "", "", `\dir\a%2Fb`, "https://example.com/dir/a%2Fb"},
		{"", "", "", "12:30.html", "https://example.com/12:30.html"},
		{"", "", "", "https://例子.example/果", "https://xn--fsqu00a.example/果"},
		{"", "", "", "#", ""},
		{"", "", "", "file:///etc/passwd", ""},
		{"https://www.example.com/guide/?token=1", "", "", "next", "https://example.com/guide/next"},
		{"https://www.example.com/guide/?token=1", "", "", "#part", asked + "#part"},
		{"https://www.example.com/guide/", "v2/", "", "next", "https://example.com/guide/v2/next"},
		{"https://www.example.com/guide/?token=1", "#", "", "#part", asked + "#part"},
		{"https://far.example.net/landed/", "", "", "next", ""},
		{"https://far.example.net/landed/", "/v2/", "", "next", ""},
		{"https://far.example.net/landed/", "", "", "//cdn.example.org/x", "https://cdn.example.org/x"},
		{"https://far.example.net/landed/", "", "https://stated.example.org/a/", "next", "https://stated.example.org/a/next"},
		{"https://far.example.net/landed/", "https://base.example.org/b/", "https://stated.example.org/", "next", "https://base.example.org/b/next"},
	} {
		if got := NewLinks(asked, c.served, c.base, c.canonical).Resolve(c.href); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func FuzzResolve(f *testing.F) {
	for _, seed := range []string{"/a b", "mailto:a`b", "//x/%", "?(()", "https://a)b/", "tel:\x01"} {
		f.Add(seed)
	}
	links := NewLinks("https://example.com/", "https://far.example.net/secret/", "", "https://example.org/")
	f.Fuzz(func(t *testing.T, href string) {
		got := links.Resolve(href)
		if strings.ContainsAny(got, " \t\n<>`\\") || strings.Count(got, "(") != strings.Count(got, ")") || strings.HasPrefix(got, "javascript:") ||
			strings.Contains(got, "secret") && !strings.Contains(href, "s") {
			t.Errorf("%q gives %q", href, got)
		}
	})
}

func TestTheShortWayGivesWhatParsingGives(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"https://", "/", "#", ".", "a", "B-_", "?", ":", "%2f", " ", "(", ")"})
	rapid.Check(t, func(t *rapid.T) {
		base := rapid.SampledFrom([]string{"", "https://example.com", "https://example.com/a%2Fb/c(d)/e?f#g", "http://example.com:81/a/../(/"}).Draw(t, "base")
		links := NewLinks(base, "", "", "")
		for range 100 {
			if href := strings.Join(rapid.SliceOfN(pieces, 1, 5).Draw(t, "href"), ""); links.Resolve(href) != links.resolveInFull(href) {
				t.Fatalf("%q gives %q, not %q", href, links.Resolve(href), links.resolveInFull(href))
			}
		}
	})
}
