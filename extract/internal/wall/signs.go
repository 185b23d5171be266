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
	// maxShellWeight is the text outside links that a wall may have, with a footer under it. A page with more is
	// not searched for signs.
	maxShellWeight = 3 * maxCheckWeight
	// maxWallLinks leaves room for the vendor's name, its terms and a help page.
	maxWallLinks = 6
)

// challengeWidgets leaves out a heading or a section about captchas, and the badge of one that only watches.
const challengeWidgets = `#challenge-form, #challenge-running, #challenge-stage, #challenge-container,
	#challenge-body-text, [id*=cf-chl], #sec-if-cpt-container, div[id*=captcha i], form[id*=captcha i],
	img[src*=captcha i], div[class*=captcha i]:not(.grecaptcha-badge), input[name*=captcha i], [action*=captcha i],
	[action*=challenge], [data-sitekey], .cf-turnstile, [class*=geetest], .nc-container, altcha-widget`

// Signs are what the tree says of being a wall. They are read before selection prunes it.
type Signs struct {
	Preview Preview
	IsShort bool // it has so little outside its links that it may be a wall

	scripted  bool
	editorial bool // it has a date, or its headline is that of an article
	tab       string

	// The rest is known only of a short page.
	Source      Source
	own         ownText
	challenged  bool // there is the widget or the script of a bot check
	bare        bool // there is no menu, no structured content and no form to fill in
	habits      int  // how many of the other habits of a bot check it has
	mountEmpty  bool // there is an empty element for a script to fill
	hasMount    bool // there is such an element, empty or not
	hasHeading  bool
	hasPassword bool
	hasField    bool
	hasPictures bool
	isSkeletal  bool // it has no title and no link, and only a handful of elements
}

// ReadSigns reads a normalised page.
func ReadSigns(page *parse.Page, info meta.Info) Signs {
	s := Signs{
		Preview:   previewOf(page, info.Headline),
		IsShort:   !weighsMore(page.Body, maxShellWeight),
		scripted:  len(page.Scripts) > 0,
		editorial: info.Date != "" || dom.Closest(info.Headline, 3, dom.Is(atom.Article)) != nil,
		tab:       strings.ToLower(page.Title),
	}
	if !s.IsShort {
		return s
	}
	body := goquery.NewDocumentFromNode(page.Body)
	count := func(selector string) int { return body.Find(selector).Length() }
	scripts := shortScripts(page)
	s.Source = findSource(page)
	s.own = readOwnText(page.Body, page.Title+info.Site+info.Description)
	if info.Offer != (meta.Offer{}) { // which is given with the text
		s.own.weight++
		s.own.statement = true
	}
	s.challenged = slices.ContainsFunc(scripts, isChallengeScript) || count(challengeWidgets) > 0
	s.bare = isBare(count)
	s.habits = countHabits(page, scripts, info)
	s.mountEmpty = dom.Find(page.Body, isEmptyMount) != nil
	s.hasPassword = count("input[type=password i]") > 0
	s.hasMount = dom.Find(page.Body, isNamedAsMount) != nil
	s.hasHeading = count("h1, h2, h3") > 0
	s.hasField = count("input:not([type=hidden i])") > 0
	s.hasPictures = count("img, video") > 0
	s.isSkeletal = dom.Blank(page.Title) && isSkeletal(count)
	return s
}

// shortScripts leaves out an app's code and data, which may be megabytes, and do a little of everything.
func shortScripts(page *parse.Page) []string {
	const maxBytes = 64 << 10
	return slices.DeleteFunc(slices.Clone(page.Scripts), func(script string) bool { return len(script) > maxBytes })
}

func isBare(count func(selector string) int) bool {
	allowedFields := 1 // for the letters of a picture
	if count("[data-sitekey]") > 0 {
		allowedFields = 0
	}
	return count("input[type=text], input:not([type])") <= allowedFields &&
		count("a[href]") <= maxWallLinks &&
		count("pre, table, dl, input[type=password], input[type=email]") == 0
}

func isSkeletal(count func(selector string) int) bool {
	const maxElements = 4
	return count("a[href], h1, h2, p, li, pre") == 0 && count(":not(script, style, link, meta)") <= maxElements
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
	return dom.ContainsAny(script, "_cf_chl_opt", "/orchestrate/", "challenges.cloudflare.com", "captcha-delivery.com",
		"captcha.px-cdn", "captcha.awswaf", "AwsWafIntegration.checkForceRefresh", "_Incapsula_Resource?CWUDNSAI",
		"_Incapsula_Resource?SWUDNSAI", "hcaptcha.com/1/api", "ddos-guard/js-challenge", "anubis/static", "sgcaptcha")
}

// isEmptyMount recognises the element in which an app would draw the page, while it has nothing to say.
func isEmptyMount(n *html.Node) bool {
	if !isNamedAsMount(n) {
		return false
	}
	label, short := dom.Label(n)
	return short && (label == "" || isPlaceholder(strings.ToLower(label)))
}

func isNamedAsMount(n *html.Node) bool {
	if n.Type != html.ElementNode {
		return false
	}
	switch n.Data {
	case "redoc", "rapi-doc", "elements-api":
		return true
	case "div", "main", "section":
		// Dialogs and widgets have mounts of their own, such as "modal-root" and "fb-root".
		id := dom.Attr(n, "id")
		isForWidget := dom.Hints(n)&(dom.Overlay|dom.Consent) != 0 || dom.NameHasWord(id, "fb", "portal", "toast")
		return dom.NameHasWord(id, "app", "root", "next", "nuxt", "gatsby", "mount", "swagger", "redoc") && !isForWidget
	}
	return n.DataAtom == 0 && dom.NameHasWord(n.Data, "app", "root")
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
