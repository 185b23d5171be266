package embedded

import (
	"slices"
	"strings"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
	"webfetch/extract/internal/wall"
)

// content returns all that is taken, in the order in which it is to be read.
func (r *reader) content() (passages []passage, isDescription bool) {
	if !r.shown.isShell() && len(r.records) == 0 && len(r.description) <= maxSnippet {
		return nil, false
	}
	r.known = newKnown(dom.Text(r.page.Body))
	if r.isPaidPage() {
		return r.snippet(), true
	}
	var text, facts []passage
	if r.shown.isShell() || r.isWork() {
		facts = r.facts()
	}
	if r.shown.isThin() || len(facts) > 0 {
		text = r.text()
	}
	more := r.collections(weightOf(text))
	isLoneText := len(text) == 1 && len(more) == 0
	hasFactsOfAWork := len(facts) > 0 && r.isWork()
	switch {
	case isLoneText && text[0].isCutOff() && r.ties.opensAsDescription(text[0].text):
		return append(text, facts...), true
	case len(text) > 0:
	case len(more) == 0 && !hasFactsOfAWork:
		snippet := r.snippet()
		if len(snippet) == 0 {
			return nil, false
		}
		return append(snippet, facts...), true
	case r.shown.isShell():
		text = r.snippet()
	}
	return slices.Concat(text, facts, more), false
}

// text returns the page's own text, if its data has more of that than its markup.
func (r *reader) text() []passage {
	var all []passage
	if r.shown.isShell() {
		all = r.articles()
	}
	for _, own := range r.records {
		all = append(all, r.bodiesOf(own)...)
	}
	isPost := len(r.info.OwnTitles) > 0 && dom.Weight(r.description) > maxSnippet
	if isPost && !slices.ContainsFunc(all, r.isSourceOfDescription) {
		all = append(all, newPassage(r.markupOf(r.description)))
	}
	all = slices.DeleteFunc(all, r.isSnippet)
	text, added := r.withoutKnown(all)
	isLittle := added < max(r.shown.prose, minArticle)
	lacksCaption := r.isPlayed() && r.shown.prose < maxNotices
	isWanted := !isLittle || lacksCaption || r.shown.isShell() || r.isWork()
	if !isWanted {
		return nil
	}
	return text
}

// withoutKnown returns the passages that are mostly new, and the weight that they add. The longest is judged first, so
// that its summaries and its copies in other formats are then known.
func (r *reader) withoutKnown(all []passage) (taken []passage, added int) {
	byWeight := make([]*passage, len(all))
	for i := range all {
		byWeight[i] = &all[i]
	}
	slices.SortStableFunc(byWeight, func(a, b *passage) int { return b.weight - a.weight })
	for _, p := range byWeight {
		share := r.known.share(p.text)
		if share > 0.6 {
			*p = passage{}
			continue
		}
		r.known.add(p.text)
		added += int(float64(p.weight) * (1 - share))
	}
	return slices.DeleteFunc(all, passage.isEmpty), added
}

// collections returns the posts of a thread or a chat, or the entries of a page that is nothing but a list.
func (r *reader) collections(textWeight int) []passage {
	var found []passage
	roots := r.tied
	if r.shown.isShell() && len(roots) == 0 {
		roots = r.roots
	}
	if r.shown.isShell() {
		found = r.quotedPosts()
	}
	if r.shown.isShell() || r.isThread() {
		for _, root := range roots {
			found = append(found, r.posts(root)...)
		}
	}
	mayBeList := r.shown.isShell() && !r.shown.isOneThing && textWeight < maxThin
	if len(found) > 0 || !mayBeList {
		return found
	}
	for _, root := range r.tied {
		found = append(found, r.entries(root, false)...)
	}
	for i := 1; i < len(found); i++ {
		if strings.HasPrefix(found[i].markup, "<ul>") { // or it would pass for more of the list before it
			found[i].markup = "<hr>" + found[i].markup
		}
	}
	return found
}

func weightOf(passages []passage) int {
	total := 0
	for _, p := range passages {
		total += p.weight
	}
	return total
}

// isPaidPage reports whether the markup says so, or one of the page's own records or its terms.
func (r *reader) isPaidPage() bool {
	return r.isGated || wall.StatesThatItIsPaid(r.page) || slices.ContainsFunc(r.records, r.isPaidRecord)
}

func (r *reader) isPaidRecord(own record) bool {
	return r.isPaid(own.Value) || slices.ContainsFunc(own.Items, func(field *literal.Value) bool {
		isTerms := dom.ContainsAny(strings.ToLower(field.Key), "access", "restrict", "paywall", "rights", "meter")
		return isTerms && r.isPaid(field)
	})
}
