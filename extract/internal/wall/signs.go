package wall

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
	"webfetch/extract/internal/parse"
)

const (
	// maxShellWeight is the text outside links that a wall may have, with a footer under it. A page with more is not searched for signs.
	maxShellWeight = 3 * maxCheckWeight
	// maxWallLinks leaves room for the vendor's name, its terms and a help page.
	maxWallLinks = 6
)

// challengeWidgets leaves out a heading or a section about captchas, and the badge of one that only watches.
const challengeWidgets = `#challenge-form, #challenge-running, #challenge-stage, #challenge-container, #challenge-body-text, [id*=cf-chl],
	#sec-if-cpt-container, div[id*=captcha i], form[id*=captcha i], img[src*=captcha i], div[class*=captcha i]:not(.grecaptcha-badge),
	input[name*=captcha i], [action*=captcha i], [action*=challenge], [data-sitekey], .cf-turnstile, [class*=geetest], .nc-container, altcha-widget`

// Signs are what the tree says of being a wall, in any language. They are read before selection prunes it.
type Signs struct {
	challenged bool // there is the widget or the script of a bot check
	bare       bool // there is no menu, no structured content and no form to fill in
	habits     int  // how many of the other habits of a bot check it has
	mountEmpty bool // there is an empty element for a script to fill
	scripted   bool
	editorial  bool // it has a date, or its headline is that of an article
	tab        string
}

// ReadSigns reads a normalised page.
func ReadSigns(page *parse.Page, info meta.Info) Signs {
	signs := Signs{
		scripted:  len(page.Scripts) > 0,
		editorial: info.Date != "" || dom.Closest(info.Headline, 3, dom.Is(atom.Article)) != nil,
		tab:       strings.ToLower(page.Title),
	}
	if weighsMore(page.Body, maxShellWeight) {
		return signs
	}
	body := goquery.NewDocumentFromNode(page.Body)
	signs.challenged = slices.ContainsFunc(page.Scripts, isChallengeScript) || body.Find(challengeWidgets).Length() > 0
	fields := body.Find("input[type=text], input:not([type])").Length()
	if body.Find("[data-sitekey]").Length() == 0 {
		fields-- // one may be for the letters of a picture
	}
	signs.bare = fields <= 0 && body.Find("a[href]").Length() <= maxWallLinks && body.Find("pre, table, dl, input[type=password], input[type=email]").Length() == 0
	signs.mountEmpty = slices.ContainsFunc(body.Find("#app, #root, #__next, #__nuxt, app-root").Nodes, isEmptyMount)
	signs.habits = countHabits(page, info)
	return signs
}

// weighsMore counts the text outside links, and stops as soon as it knows.
func weighsMore(root *html.Node, limit int) bool {
	for n := root; n != nil && limit >= 0; {
		if n.Type == html.TextNode {
			limit -= dom.Weight(n.Data)
		}
		if n.DataAtom == atom.A {
			n = dom.After(n, root)
		} else {
			n = dom.Next(n, root)
		}
	}
	return limit < 0
}

// isChallengeScript knows the scripts and frames that only a bot check loads. The same vendors have
// others that watch ordinary pages.
func isChallengeScript(script string) bool {
	return dom.ContainsAny(script, "_cf_chl_opt", "/orchestrate/", "challenges.cloudflare.com", "captcha-delivery.com", "captcha.px-cdn", "captcha.awswaf",
		"AwsWafIntegration.checkForceRefresh", "_Incapsula_Resource?CWUDNSAI", "_Incapsula_Resource?SWUDNSAI", "hcaptcha.com/1/api", "ddos-guard/js-challenge", "anubis/static", "sgcaptcha")
}

func isEmptyMount(n *html.Node) bool {
	label, short := dom.Label(n)
	return short && (label == "" || isPlaceholder(strings.ToLower(label)))
}

// countHabits counts what bot checks do and few other pages: they keep search engines out, have
// the host for a headline, quote a reference, set a cookie and load themselves again.
func countHabits(page *parse.Page, info meta.Info) (count int) {
	states := func(name string, fits func(string) bool) bool {
		return slices.ContainsFunc(page.Meta, func(m parse.Meta) bool { return m.Name == name && fits(strings.ToLower(m.Content)) })
	}
	runs := func(code ...string) bool {
		return slices.ContainsFunc(page.Scripts, func(script string) bool { return dom.ContainsAny(script, code...) })
	}
	headline, _ := dom.Label(cmp.Or(dom.Find(page.Body, dom.IsHeading), page.Body))
	address, err := url.Parse(info.URL)
	for _, has := range [...]bool{
		states("robots", func(content string) bool { return strings.Contains(content, "noindex") }),
		err == nil && dom.SameSite(headline, address.Hostname()),
		quotesReference(page.Body),
		runs("document.cookie=", "document.cookie ="),
		runs("location.reload", ".submit()") || states("refresh", func(content string) bool { return !strings.Contains(content, "url") }),
	} {
		if has {
			count++
		}
	}
	return count
}

// quotesReference looks for the long hexadecimal number by which a request can be traced.
func quotesReference(body *html.Node) bool {
	const minDigits = 16
	for n := range body.Descendants() {
		for word := range strings.FieldsFuncSeq(n.Data, func(r rune) bool { return !strings.ContainsRune("0123456789abcdef.-", r) }) {
			if len(word) >= minDigits && strings.ContainsAny(word, "abcdef") {
				return true
			}
		}
	}
	return false
}
