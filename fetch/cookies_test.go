package fetch

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"webfetch/guard"
	"webfetch/internal/sealed"
)

// newCookieSite has a client that keeps cookies, and a page at /end.
func newCookieSite(t *testing.T) *site {
	s := newSite(t)
	s.Cookies, s.MaxRedirects = true, 10
	s.serve("/end", sealed.Response(200, "end"))
	return s
}

func (s *site) redirectSetting(path, to string, cookies ...string) {
	headers := []string{"Location: " + to}
	for _, cookie := range cookies {
		headers = append(headers, "Set-Cookie: "+cookie)
	}
	s.serve(path, sealed.Response(302, "", headers...))
}

// cookiesSent returns the Cookie header of each request so far.
func (s *site) cookiesSent() (sent []string) {
	for _, request := range s.requests {
		_, rest, _ := strings.Cut(request, "\r\nCookie: ")
		value, _, _ := strings.Cut(rest, "\r\n")
		sent = append(sent, value)
	}
	return sent
}

func TestACookieReachesNoOtherHost(t *testing.T) {
	s := newCookieSite(t)
	s.redirectSetting("/", "//www.example.com/1", "top=1; Domain=example.com")
	s.redirectSetting("/1", "//idp.example.com/2", "www=1; Domain=.example.com", "planted=1; Domain=idp.example.com")
	s.redirectSetting("/2", "//www.example.com/3", "idp=1")
	s.redirectSetting("/3", "//example.com/end")
	_, err := s.get("/")
	if want := []string{"", "", "", "www=1", "top=1"}; err != nil || !slices.Equal(s.cookiesSent(), want) {
		t.Errorf("sent %q, want %q; %v", s.cookiesSent(), want, err)
	}
}

func TestACookieReachesNoLaterCall(t *testing.T) {
	s := newCookieSite(t)
	s.redirectSetting("/", "/end", "a=1; Max-Age=3600")
	for _, path := range []string{"/", "/end", "/"} {
		if _, err := s.get(path); err != nil {
			t.Fatal(err)
		}
	}
	if want := []string{"", "a=1", "", "", "a=1"}; !slices.Equal(s.cookiesSent(), want) {
		t.Errorf("sent %q, want %q", s.cookiesSent(), want)
	}
}

func TestACookieFollowsARedirectFromTheBody(t *testing.T) {
	s := newCookieSite(t)
	s.serve("/", sealed.Response(200, "wait", "Set-Cookie: a=1"))
	first, _ := s.get("/")
	_, err := s.Follow(t.Context(), first, "/end")
	if err != nil || !slices.Equal(s.cookiesSent(), []string{"", "a=1"}) {
		t.Errorf("sent %q; %v", s.cookiesSent(), err)
	}
}

func TestCookiesGoBackAsABrowserSendsThem(t *testing.T) {
	for set, want := range map[string]string{ // "|" starts another line
		"a=1; Secure; HttpOnly; SameSite=Strict|b = 2": "a=1; b=2",
		"a=1|a=2":              "a=2",
		"a=1|a=; Max-Age=0":    "",
		`a[0]={"k": "潮, \"x"}`: `a[0]={"k": "潮, \"x"}`,
		`a="1"`:                `a="1"`,
		"a=1; Expires=Thu, 01 Jan 1970 00:00:00 GMT": "",
		"a=1; Path=/other|b=2; Path=/end":            "b=2",
		"a=1\x01|b=2\rX-Forged: 1|nonsense|c=3":      "c=3",
	} {
		s := newCookieSite(t)
		s.redirectSetting("/", "/end", strings.Split(set, "|")...)
		if _, err := s.get("/"); err != nil || s.cookiesSent()[1] != want {
			t.Errorf("%q: sent %q, want %q; %v", set, s.cookiesSent(), want, err)
		}
	}
}

func TestEveryHopOfALongChainIsJudged(t *testing.T) {
	for hops := 1; hops <= 11; hops++ {
		s := newCookieSite(t)
		for i := 1; i < hops; i++ {
			s.redirect(fmt.Sprint("/", i), fmt.Sprint("/", i+1))
		}
		s.redirect(fmt.Sprint("/", hops), "//inside.example.com/end")
		_, err := s.get("/1")
		judged := errors.Is(err, guard.ErrPrivate) && len(s.lookups) == hops+1
		tooMany := err != nil && err.Error() == "more than 10 redirects"
		if hops <= 10 && !judged || hops > 10 && !tooMany {
			t.Errorf("%d hops: got %v after %d look-ups", hops, err, len(s.lookups))
		}
		if !slices.Equal(s.dialled, slices.Repeat([]string{sealed.Public + ":443"}, hops)) {
			t.Errorf("%d hops: dialled %v", hops, s.dialled)
		}
	}
}

func FuzzCookie(f *testing.F) {
	f.Add("a=1; Path=/; Domain=example.com")
	f.Add("a=1\r\nX: 2")
	f.Fuzz(func(t *testing.T, line string) {
		jars, u := cookieJars{}, mustURL(t, sealed.Site)
		jars.keep(u, []string{line})
		if sent := jars.header(u); strings.ContainsAny(sent, "\r\n\x00;") {
			t.Errorf("sends %q", sent)
		}
		if sent := jars.header(mustURL(t, "https://www.example.com")); sent != "" {
			t.Errorf("sends %q to another host", sent)
		}
	})
}
