package proxy

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
)

func registryOf(t testing.TB, entries ...string) (r Registry) {
	t.Helper()
	for _, entry := range entries {
		if err := r.Add(entry); err != nil {
			t.Fatalf("%q: %v", entry, err)
		}
	}
	return r
}

func TestRegistryMatches(t *testing.T) {
	for _, c := range []struct{ entry, admitted, refused string }{
		{"example.com", "example.com:443 EXAMPLE.com:443 example.com.:443", "example.com:80 a.example.com:443 notexample.com:443 example.com.evil.net:443"},
		{" Example.COM.:8443\t", "example.com:8443", "example.com:443"},
		{"*.example.com", "a.example.com:443 a.b.example.com:443", "example.com:443 aexample.com:443 a.example.com:80"},
		{"*.cn:80", "a.cn:80", "a.cn:443 cn.com:80"},
		{"*", "example.com:443 93.184.216.34:443", "example.com:22"},
		{"*:22", "example.com:22", "example.com:443"},
		{"Bücher.example", "xn--bcher-kva.example:443 bücher.example:443", "bucher.example:443"},
		{"*.xn--fiqs8s", "例子.中国:443", "例子.cn:443"},
		{"*.中国", "a.xn--fiqs8s:443", "a.cn:443"},
		{"10.0.0.5:8080", "10.0.0.5:8080 [::ffff:10.0.0.5]:8080", "10.0.0.5:443 10.0.0.6:8080"},
		{"::1", "[0:0::1]:443", "[::1]:80 127.0.0.1:443"},
		{"[::1]", "[::1]:443", "[::2]:443"},
	} {
		r := registryOf(t, c.entry)
		for want, list := range map[bool]string{true: c.admitted, false: c.refused} {
			for text := range strings.FieldsSeq(list) {
				to, err := parseAuthority(text)
				if _, admitted := r.match(to); err != nil || admitted != want {
					t.Errorf("entry %q, request %q: want admitted=%v (%v)", c.entry, text, want, err)
				}
				if _, admitted := new(Registry).match(to); admitted {
					t.Errorf("the empty registry admits %q", text)
				}
			}
		}
	}
}

func TestRangesAddUp(t *testing.T) {
	r := registryOf(t, "Git.corp.example = 10.0.0.0/24", "git.corp.example=[fd00::1]", "git.corp.example",
		"git.corp.example:8443=10.0.1.5", "*.corp.example=10.2.0.0/16", "*")
	for target, want := range map[string]string{
		"git.corp.example:443":  "[10.0.0.0/24 fd00::1/128 10.2.0.0/16]",
		"git.corp.example:8443": "[10.0.1.5/32]",
		"npm.corp.example:443":  "[10.2.0.0/16]",
		"corp.example:443":      "[]",
	} {
		if ranges, admitted := r.match(must(parseAuthority(target))); !admitted || fmt.Sprint(ranges) != want {
			t.Errorf("%s: got %v, %v", target, ranges, admitted)
		}
	}
}

func TestBadEntriesNameTheCause(t *testing.T) {
	for entry, want := range map[string]string{
		"":                        "empty",
		"https://example.com":     "not a URL",
		"10.0.0.0/8":              "range",
		"a.com,b.com":             "one entry",
		"example.com:":            "port",
		"example.com:0":           "port",
		"example.com:65536":       "port",
		"example.com:+443":        "port",
		"example.com:*":           "port",
		"*:https":                 "port",
		"*example.com":            "wildcard",
		"a.*.com":                 "wildcard",
		"*.*.com":                 "only letters",
		"*.":                      "domain name",
		"*.0.0.1":                 "domain name",
		".example.com":            "dot",
		"localhost:11434":         "127.0.0.1:PORT",
		"0.0.0.0:80":              "names no host",
		"127.1:80":                "domain name",
		"[fe80::1%eth0]:443":      "zone",
		"[example.com]:443":       "brackets",
		"user@example.com:443":    "only letters",
		"a.com=":                  "one address or range",
		"a.com=10.0.0.5:8443":     "the port before it",
		"a.com=10.0.0.5,10.0.0.6": "one address",
		"a.com=fe80::1%eth0":      "one address",
		"a.com=::ffff:10.0.0.5":   "one address",
		"a.com=10.0.0.5/24":       "write 10.0.0.0/24 or 10.0.0.5",
		"a.com=0.0.0.0/0":         "one network",
		"a.com=::/0":              "one network",
		"*=10.0.0.0/8":            "only a name",
		"10.0.0.5=10.0.0.0/8":     "only a name",
	} {
		if err := new(Registry).Add(entry); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a message with %q", entry, err, want)
		}
	}
}

func TestAllowFile(t *testing.T) {
	var r Registry
	err := r.AddLines(strings.NewReader("\ufeff# hosts\r\n\r\n example.com # the site\r\n[::1]:80\n127.0.0.1:11434\n10.0.0.5\nEXAMPLE.com:443"))
	if got := fmt.Sprint(r.Len(), r.Loopback(), err); got != "4 [127.0.0.1:11434 [::1]:80] <nil>" {
		t.Errorf("got %s", got)
	}
	for file, want := range map[string]string{
		"a.com\r\n\r\n# c\r\nb.com:x\r\n":      `line 4: "b.com:x": the port`,
		"\xff\xfea\x00.\x00":                   "line 1: the file is UTF-16",
		"a.com\n\x1b[2J.com":                   `line 2: "\x1b[2J.com"`,
		"a.com\n" + strings.Repeat("x", 1<<17): "line 2: ",
	} {
		if err := new(Registry).AddLines(strings.NewReader(file)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// An entry's normal form is printable and stable, and only a literal entry can
// vouch for an address.
func FuzzRegistry(f *testing.F) {
	for _, seed := range []string{"example.com", "*.中国:80\r\n# c\n*", "[::ffff:1.2.3.4]:1", "::1", "１２７。０。０。１", "*.a.:1", "a.cn:1=10.0.0.0/8"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		var r Registry
		_ = r.AddLines(strings.NewReader(file))
		for e := range r.entries {
			text := joinHostPort(e.host, e.port)
			if again, err := parseEntry(text); err != nil || again != e || !inert(strings.TrimPrefix(text, "*")) {
				t.Fatalf("%q came back as %v, %v", text, again, err)
			}
			if addr, err := netip.ParseAddr(e.host); err == nil && !strings.Contains(file, ":") && !strings.Contains(file, addr.String()) {
				t.Fatalf("%q registered the address %v", file, addr)
			}
		}
	})
}

func inert(text string) bool {
	return strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789._-:[]") == ""
}
