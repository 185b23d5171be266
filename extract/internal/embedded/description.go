package embedded

import (
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
	"webfetch/extract/internal/meta"
)

// maxSnippet is the weight of the longest description that is written for a search engine. A longer one is the post.
const maxSnippet = 320

// descriptionOf returns the longest text that a page states about itself in its head.
func descriptionOf(info meta.Info) string {
	text := info.WholeDescription
	if dom.ContainsAny(text, `\x0a`, `\x26`, `\n\n`) { // the template took the attribute for a script's string
		text = html.UnescapeString(literal.Unescape(text))
	}
	return strings.TrimSpace(text)
}

// isSnippet reports whether p was written for a search engine: it is short, and is cut off, or repeats the description
// or the title. A short post is its own description too, but its field says that it is the post.
func (r *reader) isSnippet(p passage) bool {
	if p.weight > maxSnippet {
		return false
	}
	if p.isCutOff() {
		return !p.isBody
	}
	folded := dom.Fold(p.text)
	repeatsTitle := len(r.ties.titles) > 0 && strings.Contains(folded, r.ties.titles[0])
	if repeatsTitle && r.shown.all > maxNotices && !r.isPlayed() {
		return true
	}
	description := dom.Fold(r.description)
	isTheDescription := strings.Contains(description, folded) && 5*len(folded) > 4*len(description)
	return isTheDescription && !p.isBody && !r.isPlayed()
}

// snippet returns the description, unless it is known, or is one that an app has for all its addresses.
func (r *reader) snippet() []passage {
	p := newPassage(r.markupOf(r.description))
	if !r.info.IsOfOneThing || !r.shown.isShell() || p.isEmpty() || r.known.has(p.text) || r.namesHost(p.text) {
		return nil
	}
	return []passage{p}
}

// namesHost reports whether a text ends with the site's address, as a slogan does.
func (r *reader) namesHost(text string) bool {
	address, err := url.Parse(r.info.URL)
	return err == nil && dom.WithinSite(address.Hostname(), text[strings.LastIndexByte(text, ' ')+1:])
}
