package extract

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
	"webfetch/extract/internal/parse"
)

const (
	// A wall says little. Anything longer is content, even if it is about walls.
	maxWallWeight = 700
	maxStubWeight = 150
)

// isStub reports whether a body is too short to be more than a pointer to something else.
func isStub(body string) bool {
	return len(body) < 10*maxStubWeight && dom.Weight(withoutTargets(body)) < maxStubWeight
}

func withoutTargets(markdown string) string {
	var b strings.Builder
	for markdown != "" {
		before, after, _ := strings.Cut(markdown, "](")
		b.WriteString(before)
		_, markdown, _ = strings.Cut(after, ")")
	}
	return b.String()
}

// wallSigns are what the tree says of being a wall, read before selection prunes it.
type wallSigns struct {
	challenged bool // there is the widget of a bot check
	mountEmpty bool // there is an empty element for a script to fill
	scripted   bool
	editorial  bool // it has a date, or its headline is that of an article
}

func readWallSigns(page *parse.Page, info meta.Info) wallSigns {
	return wallSigns{
		challenged: dom.Find(page.Body, isChallenge) != nil,
		mountEmpty: dom.Find(page.Body, isEmptyMount) != nil,
		scripted:   page.Scripted,
		editorial:  info.Date != "" || dom.Closest(info.Headline, 3, dom.Is(atom.Article)) != nil,
	}
}

func isChallenge(n *html.Node) bool {
	return dom.ContainsAny(dom.Attr(n, "id"), "challenge-", "captcha") ||
		dom.HasClass(n, "cf-turnstile", "g-recaptcha", "h-captcha", "geetest_holder", "nc-container")
}

func isEmptyMount(n *html.Node) bool {
	if id := dom.Attr(n, "id"); id != "app" && id != "root" && id != "__next" && id != "__nuxt" && n.Data != "app-root" {
		return false
	}
	label, short := dom.Label(n)
	return short && (label == "" || isPlaceholder(strings.ToLower(label)))
}

// isWall reports whether the selected text is only what stands between a visitor and the page.
func (w wallSigns) isWall(title, body string) bool {
	if len(body) > 20*maxWallWeight {
		return false
	}
	text := withoutTargets(body)
	weight := dom.Weight(text)
	if weight > 2*maxWallWeight {
		return false
	}
	title, text = strings.ToLower(title), strings.ReplaceAll(strings.ToLower(dom.Squeeze(text)), "’", "'")
	switch {
	case dom.Fold(text) == "" || w.mountEmpty && isStub(body) && isOnlyChrome(body):
		return true
	case w.editorial && !w.challenged && weight > 50 || strings.Contains(body, "```"):
		return false
	case isWallTitle(title) || isCookieNotice(title, text) || isPlaceholder(text) && (w.scripted || weight < 20):
		return true
	}
	// A wall speaks to the visitor and keeps to the subject; an article quotes it.
	said := withoutQuotations(title + " " + text)
	signs := 2 * countPhrases(said, demands[:])
	if w.challenged {
		signs++
	}
	return signs > 0 && weight <= maxWallWeight && signs+min(3, countPhrases(said, subjects[:])) >= 2+weight/160
}

// isOnlyChrome reports whether every line is links, a copyright notice or a placeholder.
func isOnlyChrome(body string) bool {
	for line := range strings.Lines(strings.ToLower(body)) {
		line = strings.Trim(line, "-#* \n")
		isLinks := strings.HasPrefix(line, "[") && strings.HasSuffix(line, ")")
		if line != "" && !isLinks && !dom.ContainsAny(line, "©", "copyright", "rights reserved", "版权", "icp备") && !isPlaceholder(line) {
			return false
		}
	}
	return true
}

func withoutQuotations(text string) string {
	quoted := false
	return strings.Map(func(r rune) rune {
		if quoted != strings.ContainsRune("\"“”「」«»", r) {
			quoted = true
			return -1
		}
		quoted = false
		return r
	}, text)
}
