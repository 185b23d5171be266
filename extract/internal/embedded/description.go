package embedded

import (
	"net/url"
	"slices"
	"strings"

	"webfetch/extract/internal/dom"
)

// maxSnippet is the weight of the longest description that is written for a search engine. A longer one is the post.
const maxSnippet = 320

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
	isTheDescription := 5*len(folded) > 4*len(r.ties.description) && strings.Contains(r.ties.description, folded)
	return isTheDescription && !p.isBody && !r.isPlayed()
}

// isSourceOfDescription reports whether the description is p with a tail for search engines.
func (r *reader) isSourceOfDescription(p passage) bool {
	return p.weight >= minPlainlyNamed && !p.isCutOff() && strings.HasPrefix(r.ties.description, dom.Fold(p.text))
}

// snippet returns the description, unless it is known, or is one that an app has for all its addresses.
func (r *reader) snippet() []passage {
	p := newPassage(r.markupOf(r.description))
	isOfThisPage := (r.info.IsOfOneThing || r.hasDatedRecord()) && !r.namesHost(p.text)
	saysNothing := r.known.has(p.text) || dom.Fold(r.info.Title) == r.ties.description
	if !isOfThisPage || saysNothing || !r.shown.isShell() {
		return nil
	}
	return []passage{p}
}

// hasDatedRecord reports whether a record with the page's title and description has a day of publication,
// as an app's has not.
func (r *reader) hasDatedRecord() bool {
	return slices.ContainsFunc(r.records, func(own record) bool {
		holdsBoth := own.isTitled && own.continued != nil
		return holdsBoth && r.dayOf(own.Value, 1, published, r.day) != ""
	})
}

// namesHost reports whether a text ends with the site's address, as a slogan does.
func (r *reader) namesHost(text string) bool {
	address, err := url.Parse(r.info.URL)
	return err == nil && dom.WithinSite(address.Hostname(), text[strings.LastIndexByte(text, ' ')+1:])
}
