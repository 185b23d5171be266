package wall

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
	"webfetch/extract/internal/parse"
)

// challengeWidgets leaves out a heading or a section about captchas, and the badge of one that only watches.
const challengeWidgets = `#challenge-form, #challenge-running, #challenge-stage, #challenge-container,
	#challenge-body-text, [id*=cf-chl], #sec-if-cpt-container, div[id*=captcha i], form[id*=captcha i],
	img[src*=captcha i], div[class*=captcha i]:not(.grecaptcha-badge), input[name*=captcha i], [action*=captcha i],
	[action*=challenge], [data-sitekey], .cf-turnstile, [class*=geetest], .nc-container, altcha-widget`

// isChallengeScript knows the scripts and frames that only a bot check loads. The same vendors have
// others that watch ordinary pages.
func isChallengeScript(script string) bool {
	return dom.ContainsAny(script, "_cf_chl_opt", "/orchestrate/", "challenges.cloudflare.com", "captcha-delivery.com",
		"captcha.px-cdn", "captcha.awswaf", "AwsWafIntegration.checkForceRefresh", "_Incapsula_Resource?CWUDNSAI",
		"_Incapsula_Resource?SWUDNSAI", "hcaptcha.com/1/api", "ddos-guard/js-challenge", "anubis/static", "sgcaptcha")
}

// countHabits counts what bot checks do and few other pages: they keep search engines out, have
// the host for a headline, quote a reference, set a cookie and load themselves again.
func countHabits(page *parse.Page, scripts []string, info meta.Info) (count int) {
	runs := func(code ...string) bool {
		return slices.ContainsFunc(scripts, func(script string) bool { return dom.ContainsAny(script, code...) })
	}
	headline, _ := dom.Label(cmp.Or(dom.Find(page.Body, dom.IsHeading), page.Body))
	address, err := url.Parse(info.URL)
	for _, has := range [...]bool{
		slices.ContainsFunc(page.Meta, keepsEnginesOut),
		err == nil && dom.SameSite(headline, address.Hostname()),
		quotesReference(page.Body),
		runs("document.cookie=", "document.cookie ="),
		runs("location.reload", ".submit()") || slices.ContainsFunc(page.Meta, reloads),
	} {
		if has {
			count++
		}
	}
	return count
}

func keepsEnginesOut(m parse.Meta) bool {
	return m.Name == "robots" && strings.Contains(strings.ToLower(m.Content), "noindex")
}

func reloads(m parse.Meta) bool {
	return m.Name == "refresh" && !strings.Contains(strings.ToLower(m.Content), "url")
}

// quotesReference looks for the long hexadecimal number by which a request can be traced.
func quotesReference(body *html.Node) bool {
	const minDigits = 16
	isOutside := func(r rune) bool { return !strings.ContainsRune("0123456789abcdef.-", r) }
	for n := range body.Descendants() {
		for word := range strings.FieldsFuncSeq(n.Data, isOutside) {
			if len(word) >= minDigits && strings.ContainsAny(word, "abcdef") {
				return true
			}
		}
	}
	return false
}
