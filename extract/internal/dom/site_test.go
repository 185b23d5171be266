package dom

import "testing"

func TestSites(t *testing.T) {
	for _, c := range []struct {
		host, site   string
		same, within bool
	}{
		{"example.com", "example.com", true, true},
		{"WWW.Example.com.", "example.com", true, true},
		{"example.com", "www.example.com", true, true},
		{"docs.example.com", "www.example.com", false, true},
		{"example.com", "docs.example.com", false, false},
		{"notexample.com", "example.com", false, false},
		{"example.com.example.org", "example.com", false, false},
		{"example.com", "", false, false},
		{"", "", false, false},
	} {
		if got := SameSite(c.host, c.site); got != c.same {
			t.Errorf("SameSite(%q, %q) = %v", c.host, c.site, got)
		}
		if got := WithinSite(c.host, c.site); got != c.within {
			t.Errorf("WithinSite(%q, %q) = %v", c.host, c.site, got)
		}
	}
}
