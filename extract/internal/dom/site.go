package dom

import "strings"

// Site returns the name by which hosts are compared: in lower case, without "www." or a final dot.
// The host has no port, as url.URL.Hostname gives it.
func Site(host string) string {
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	return strings.TrimPrefix(host, "www.")
}

// SameSite reports whether two hosts are the same, "www." aside. An unknown host is like no other.
func SameSite(a, b string) bool {
	site := Site(a)
	return site != "" && site == Site(b)
}

// WithinSite reports whether host is site or one of its subdomains.
func WithinSite(host, site string) bool {
	site = Site(site)
	subdomain, found := strings.CutSuffix(Site(host), site)
	if site == "" || !found {
		return false
	}
	return subdomain == "" || strings.HasSuffix(subdomain, ".")
}
