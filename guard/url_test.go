package guard_test

import (
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"webfetch/guard"
)

// badURLs maps a word that the error must hold to the URLs that earn it.
var badURLs = map[string][]string{
	"https://": {"", "example.com", "//example.com/", "/path", "http://example.com/", "ftp://example.com/", "file:///etc/passwd",
		"https:example.com", "https:/example.com", `https:\\example.com`, "javascript:alert(1)", "httpſ://example.com/", "#", "?a"},
	"user name": {"https://u:p@example.com/", "https://@example.com/", "https://example.com@example.net/", `https://example.com\@example.net/`},
	"port":      {"https://example.com:8443/", "https://example.com:80/", "https://example.com:/", "https://example.com:+443/", "https://example.com:443:443/"},
	"IP address": {"https://127.0.0.1/", "https://2130706433/", "https://0177.0.0.1/", "https://0x7f000001/", "https://0x7f.0x1/", "https://127.1/",
		"https://１２７。０。０。１/", "https://①②⑦.0.0.1/", "https://localhost/", "https://example.c0m/", "https://example.c-m/", "https://93.184.216.34/"},
	"only letters": {"https://[::1]/", "https://[::ffff:7f00:1]/", "https://ex%61mple.com/", "https://example.com／＠example.net/",
		`https://example.com\path`, "https://*.example.com/"},
	"empty":         {"https://", "https:///x", "https://example.com./", "https://.example.com/", "https://a..example.com/", "https://example.com。/"},
	"white space":   {"https://example.com/a b", "https://example.com/a\r\nX: y", "https://example.com/\x00", "https://exa\tmple.com/", "https://example.com/\u00a0x", "https://example.com/\x7f", "https://example.com/#a\nb"},
	"2,048":         {"https://example.com/" + strings.Repeat("a", 2029), "https://example.com/#" + strings.Repeat("a", 2028)},
	"63":            {"https://" + strings.Repeat("a", 64) + ".com/"},
	"253":           {"https://" + strings.Repeat("abcdefghi.", 25) + "info/"},
	"UTF-8":         {"https://example.com/\xff"},
	"international": {"https://a\u200db.example.com/", "https://a\ufffd.com/"},
}

func TestBadURLsAreRefusedForTheRightReason(t *testing.T) {
	for reason, urls := range badURLs {
		for _, raw := range urls {
			if u, err := guard.ParseURL(raw); err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("ParseURL(%.60q) = %v, %v; want an error about %q", raw, u, err, reason)
			}
		}
	}
}

func TestURLsAreWrittenAsABrowserWould(t *testing.T) {
	longest := "https://example.com/" + strings.Repeat("中", 2028)
	for raw, want := range map[string]string{
		"https://example.com":                    "https://example.com/",
		"\ufeff HTTPS://EXAMPLE.com:443/A#b\r\n": "https://example.com/A",
		"https://example.com?q=a/../b":           "https://example.com/?q=a/../b",
		"https://example.com#@example.net":       "https://example.com/",
		"https://example.com/#one two":           "https://example.com/",
		"https://example.com/@user":              "https://example.com/@user",
		"https://example.com/a%2Fb/中":            "https://example.com/a%2Fb/%E4%B8%AD",
		"https://example.com/100%":               "https://example.com/100%",
		"https://example.com/s?q=潮&x=a%20b'":     "https://example.com/s?q=%E6%BD%AE&x=a%20b%27",
		"https://example.com/Foo_(b)'{x}?{x}":    "https://example.com/Foo_(b)'%7Bx%7D?{x}",
		`https://example.com/a\b//c/%2E%2e/d/.`:  "https://example.com/a/b//d/",
		"https://my_blog.r3---sn.example.com/":   "https://my_blog.r3---sn.example.com/",
		"https://Bücher.example/":                "https://xn--bcher-kva.example/",
		"https://faß.de/":                        "https://xn--fa-hia.de/",
		"https://例子。中国/":                         "https://xn--fsqu00a.xn--fiqs8s/",
		"https://printer.local/":                 "https://printer.local/",
		longest:                                  "https://example.com/" + strings.Repeat("%E4%B8%AD", 2028),
	} {
		if u, err := guard.ParseURL(raw); err != nil || u.String() != want {
			t.Errorf("ParseURL(%.60q) = %.60v, %v; want %.60s", raw, u, err, want)
		}
	}
}

func TestFollow(t *testing.T) {
	base, _ := guard.ParseURL("https://example.com/b/c/d?q")
	for ref, want := range map[string]string{
		"g":                             "https://example.com/b/c/g",
		"./g/":                          "https://example.com/b/c/g/",
		"../../../g":                    "https://example.com/g",
		"..":                            "https://example.com/b/",
		"/100%":                         "https://example.com/100%",
		"?y":                            "https://example.com/b/c/d?y",
		"#s":                            "https://example.com/b/c/d?q",
		"/wiki/Help:A":                  "https://example.com/wiki/Help:A",
		"?next=http://a":                "https://example.com/b/c/d?next=http://a",
		"/\xb3\xb1":                     "https://example.com/%B3%B1",
		"//example.net":                 "https://example.net/",
		`/\example.net/x`:               "https://example.net/x",
		"HTTPS://example.net/x#y":       "https://example.net/x",
		"http://example.com/":           "",
		"mailto:a@example.com":          "",
		"//10.0.0.5/":                   "",
		"//u@example.com/":              "",
		"//example.com:444/":            "",
		"/a b\u3000c?d e#f g":           "https://example.com/a%20b%E3%80%80c?d%20e",
		"/a\r\n\tb\x00":                 "https://example.com/ab%00",
		"//exa mple.com/":               "",
		"/" + strings.Repeat("a", 2048): "",
	} {
		u, err := base.Follow(ref)
		if want == "" && err == nil || want != "" && u.String() != want {
			t.Errorf("Follow(%q) = %v, %v; want %q", ref, u, err, want)
		}
	}
}

func TestTypedAddressesAreReadAsHTTPS(t *testing.T) {
	for typed, want := range map[string]string{
		"HTTP://example.com/a?b=http://c": "https://example.com/a?b=http://c",
		"http://example.com:80?a:80":      "https://example.com/?a:80",
		"http://example.com/a:80":         "https://example.com/a:80",
		"example.com":                     "https://example.com/",
		"example.com:443/a":               "https://example.com/a",
		"example.com/?next=https://a":     "https://example.com/?next=https://a",
		"//example.com/a":                 "https://example.com/a",
		"https://example.com/a":           "https://example.com/a",
		"http://example.com:8080/":        "",
		"https://example.com:80/":         "",
		"http://u@example.com/":           "",
		"http://10.0.0.5/":                "",
		"ftp://example.com/":              "",
		"mailto:a@example.com":            "",
		"localhost":                       "",
		"/etc/passwd":                     "",
	} {
		u, err := guard.ParseURL(guard.Upgrade(guard.Complete(typed)))
		if want == "" && err == nil || want != "" && u.String() != want {
			t.Errorf("%q: got %v, %v; want %q", typed, u, err, want)
		}
	}
}

// FuzzNarrowing holds whatever is admitted, directly or as a redirect, to a second
// statement of the rules, and to net/url's reading of the host.
func FuzzNarrowing(f *testing.F) {
	for _, urls := range badURLs {
		for _, raw := range urls {
			f.Add(raw)
		}
	}
	f.Add("https://例子.example.com:443/a/../b?c#d")
	narrow := regexp.MustCompile(`^https://([a-z0-9_-]+\.)+([a-z]+|xn--[a-z0-9_-]*)/[!"$-~]*$`)
	base, _ := guard.ParseURL("https://example.com/a/b?c")
	f.Fuzz(func(t *testing.T, raw string) {
		for _, parse := range []func(string) (guard.URL, error){guard.ParseURL, base.Follow} {
			u, err := parse(raw)
			if err != nil {
				continue
			}
			if _, err := netip.ParseAddr(u.Host().String()); err == nil || !narrow.MatchString(u.String()) {
				t.Fatalf("admitted %q", u)
			}
			if other, err := url.Parse(u.String()); err == nil && other.Host != u.Host().String() {
				t.Fatalf("net/url finds host %q in %q", other.Host, u)
			}
			if again, err := guard.ParseURL(u.String()); again != u && len(u.String()) <= guard.MaxURLLength {
				t.Fatalf("%q parses again as %q, %v", u, again, err)
			}
		}
	})
}
