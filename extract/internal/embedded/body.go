package embedded

import (
	"cmp"
	"slices"
	"strings"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
)

const (
	// minPlainlyNamed is the weight of a text that is taken from a field such as "description": a short sentence.
	minPlainlyNamed = 20
	// minLooselyNamed is that for a field such as "introCopyHtml": more than a line of the interface.
	minLooselyNamed = 150
)

// bodiesOf returns the texts of one of the page's own records. Where it has no more than a summary, it is the head of
// the page, and the article may lie beside it. That is a guess, and so only for a page that shows nothing.
func (r *reader) bodiesOf(own record) []passage {
	found := r.namedTexts(own.Value)
	if own.continued != nil {
		found = append(found, r.bodyOf(own.continued))
	}
	isComplete := slices.ContainsFunc(found, func(p passage) bool { return p.isBody || p.isArticle() })
	mayLieBeside := r.lacksArticle() && own.Field("@type") == nil && !r.isPlayed()
	if isComplete || !mayLieBeside {
		return found
	}
	found = append(found, r.nestedTexts(own.Value, 0)...)
	scopes := append(slices.Clone(own.around), own.Value)
	for _, scope := range slices.Backward(scopes) {
		if r.isPaid(scope) {
			break
		}
		article := r.longestArticle(scope)
		if !article.isEmpty() {
			found = append(found, article)
		}
		if article.isArticle() {
			break
		}
	}
	return found
}

// isPlayed reports whether the page is a video, a song or a profile, which has no article.
func (r *reader) isPlayed() bool { return dom.ContainsAny(r.info.Types, "video", "music.", "profile") }

// namedTexts returns the fields of a record that are named as its text.
func (r *reader) namedTexts(v *literal.Value) []passage {
	var found []passage
	for _, field := range v.Items {
		roles := r.roles(field)
		if !roles.isProse() || roles.has(listing) {
			continue
		}
		p := r.bodyOf(field)
		isPlain := roles.isOnly(prose|parts) && (p.weight >= minPlainlyNamed || p.isBody)
		isLoose := p.weight >= minLooselyNamed && (field.Kind == literal.String || p.isArticle())
		if p.isProse() && (isPlain || isLoose) {
			found = append(found, p)
		}
	}
	return found
}

// nestedTexts returns the texts that lie a few objects deep in a record, such as a folder's readme or a file's lines.
func (r *reader) nestedTexts(v *literal.Value, level int) []passage {
	const maxLevel = 3
	var found []passage
	for _, field := range v.Items {
		if !r.spend(1) || !r.mayHoldText(field) {
			continue
		}
		roles := r.roles(field)
		switch {
		case level > 0 && roles.has(prose) && roles.isOnly(prose|parts):
			if p := r.bodyOf(field); p.weight >= minLooselyNamed || isFile(field) {
				found = append(found, p)
			}
		case level < maxLevel && field.Kind == literal.Object && !r.isAnotherThing(field):
			found = append(found, r.nestedTexts(field, level+1)...)
		}
	}
	return found
}

// longestArticle returns the longest item of v that is named as text or, failing that, reads as an article.
// Each container is searched once.
func (r *reader) longestArticle(v *literal.Value) passage {
	var named, other passage
	if r.searched[v] {
		return passage{}
	}
	r.searched[v] = true
	for _, item := range v.Items {
		isString := item.Kind == literal.String
		if !r.mayHoldText(item) || isString && !isSentence(item.Text) {
			continue
		}
		p := r.passageOf(item)
		isNamedSo := r.roles(item).isOnly(prose|parts) && p.weight >= minLooselyNamed
		switch {
		case isNamedSo && p.isArticle() && p.weight > named.weight:
			named = p
		case (isNamedSo || p.isArticle()) && p.weight > other.weight:
			other = p
		}
	}
	return cmp.Or(named, other)
}

func (r *reader) bodyOf(field *literal.Value) passage {
	p := r.passageOf(field)
	key := strings.ToLower(field.Key)
	p.isBody = dom.ContainsAny(key, "content", "body", "caption") || dom.HasWord(key, "text")
	return p
}

// isAnotherThing reports whether a node is no part of the page's text: it is withheld, or it is a teaser, which has a
// title of its own and leads elsewhere, or it is somebody's post.
func (r *reader) isAnotherThing(v *literal.Value) bool {
	if r.isPaid(v) || r.isFlagged(v, hidden) {
		return true
	}
	leadsAway := slices.ContainsFunc(v.Items, func(field *literal.Value) bool {
		return r.roles(field).has(address|author) || field.Key == "slug" || field.Key == "handle"
	})
	if !leadsAway || tagOf(v) != "" {
		return false
	}
	other := r.titleOf(v, 1)
	isOwn := slices.ContainsFunc(r.records, func(own record) bool { return own.Value == v })
	return !isOwn && !r.ties.isTitle(other) && (other != "" || r.authorOf(v, 1) != "")
}
