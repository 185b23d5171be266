package wall

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"webfetch/extract/internal/dom"
)

// Landing is the kind of place that a redirect led to, in place of the page that was asked for.
type Landing int

// The landings.
const (
	AsAsked Landing = iota // or at the page's new address
	AtFrontPage
	AtLogin
)

// LandingOf compares the URL that was asked for with the one that answered.
func LandingOf(asked, served string) Landing {
	if asked == served || asked == "" || served == "" {
		return AsAsked
	}
	from, fromErr := url.Parse(asked)
	to, toErr := url.Parse(served)
	switch {
	case fromErr != nil || toErr != nil:
	case isLoginAddress(to) && !isLoginAddress(from):
		return AtLogin
	case isFrontPage(to) && !isFrontPage(from) && !movedToOwnHost(from, to):
		return AtFrontPage
	}
	return AsAsked
}

// segmentsOf returns the parts of a path in lower case, without their extensions.
func segmentsOf(u *url.URL) (segments []string) {
	for segment := range strings.SplitSeq(strings.ToLower(u.Path), "/") {
		if segment != "" {
			segments = append(segments, strings.TrimSuffix(segment, path.Ext(segment)))
		}
	}
	return segments
}

func firstLabel(u *url.URL) string {
	label, _, _ := strings.Cut(dom.Site(u.Hostname()), ".")
	return label
}

func isLoginAddress(u *url.URL) bool {
	namesLogin := func(name string) bool {
		switch dom.Fold(name) {
		case "login", "signin", "logon", "wplogin", "servicelogin", "authwall", "authorize", "passport", "sso":
			return true
		}
		return false
	}
	return namesLogin(firstLabel(u)) || slices.ContainsFunc(segmentsOf(u), namesLogin)
}

// isFrontPage allows for a language and a name such as "index.html", and for a query that picks no page.
func isFrontPage(u *url.URL) bool {
	for _, segment := range segmentsOf(u) {
		switch segment {
		case "index", "home", "default", "portal":
		default:
			if !isLanguageTag(segment) {
				return false
			}
		}
	}
	for key := range u.Query() {
		if picksAPage(strings.ToLower(key)) {
			return false
		}
	}
	return true
}

// isLanguageTag recognises "en" and "zh-cn".
func isLanguageTag(segment string) bool {
	language, region, _ := strings.Cut(strings.ReplaceAll(segment, "_", "-"), "-")
	return len(language) == 2 && len(region) <= len("hans") && !dom.HasDigit(segment)
}

func picksAPage(key string) bool {
	switch key {
	case "p", "page", "q", "s", "title", "mod", "view", "id", "tid", "aid":
		return true
	}
	return strings.HasSuffix(key, "_id") && !strings.HasPrefix(key, "utm_")
}

// movedToOwnHost recognises a part of a site that has become a site: /docs is now at docs.example.com.
func movedToOwnHost(from, to *url.URL) bool {
	segments := segmentsOf(from)
	return len(segments) == 1 && segments[0] == firstLabel(to)
}
