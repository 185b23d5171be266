package embedded

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
)

const (
	// entryLevels is how far into an item of a list its title and its address may lie.
	entryLevels = 6
	// minEntries make a list.
	minEntries = 3
)

// entries returns the lists of titled things under v that are not yet known: a playlist, a folder, a channel's shelves.
func (r *reader) entries(v *literal.Value, inListing bool) []passage {
	roles := r.roles(v)
	if roles.has(offLimits | person) {
		return nil
	}
	isListing := roles.has(listing) || inListing && roles.has(parts)
	var found []passage
	var rest []*literal.Value
	for _, item := range v.Items {
		inner := r.entries(item, isListing)
		if len(inner) == 0 {
			rest = append(rest, item)
			continue
		}
		if heading := r.titleOf(item, 1); heading != "" && !r.ties.isTitle(heading) {
			inner[0].markup = element("h2", html.EscapeString(heading)) + inner[0].markup
		}
		found = append(found, inner...)
	}
	if v.Kind == literal.List && isListing && len(rest) >= minEntries {
		if list := r.list(rest); !list.isEmpty() {
			found = append(found, list)
		}
	}
	return found
}

// list returns items as a list, if most of them have a title that the page does not show, and can be opened.
func (r *reader) list(items []*literal.Value) passage {
	var markup strings.Builder
	var titles []string
	isListed := map[string]bool{}
	for _, item := range items {
		if item.Kind != literal.Object {
			continue
		}
		title := cmp.Or(r.titleOf(item, entryLevels), r.captionOf(item))
		if title == "" || isListed[title] || r.known.has(title) || !r.spendOnText(title) {
			continue
		}
		address := r.addressOf(item)
		if address != "" || r.hasIdentity(item) {
			isListed[title] = true
			titles = append(titles, title)
			line := slices.Concat([]string{link(title, address)}, r.detailsOf(item))
			markup.WriteString(element("li", strings.Join(line, " · ")))
		}
	}
	if len(titles) < minEntries || 2*len(titles) < len(items) {
		return passage{}
	}
	r.known.add(strings.Join(titles, " "))
	return newPassage(element("ul", markup.String()))
}

// captionOf returns the words under a picture or a video that has no title.
func (r *reader) captionOf(item *literal.Value) string {
	return r.nearest(item, 1, 0, func(field *literal.Value) string {
		if field.Key != "desc" && field.Key != "caption" {
			return ""
		}
		return r.line(field)
	})
}

func (r *reader) hasIdentity(item *literal.Value) bool {
	return r.nearest(item, 2, person, func(field *literal.Value) string {
		if !r.roles(field).has(identity) && field.Key != "uri" {
			return ""
		}
		return field.Text
	}) != ""
}

// addressOf returns where an item leads, if it says so in full or from the site's root.
func (r *reader) addressOf(item *literal.Value) string {
	const maxBytes = 300
	return r.nearest(item, 2*entryLevels, person, func(field *literal.Value) string {
		isAddress := strings.HasPrefix(field.Text, "/") || strings.HasPrefix(field.Text, "http")
		isNamedSo := r.roles(field).isOnly(address) || field.Key == "uri"
		if !isAddress || !isNamedSo || len(field.Text) > maxBytes {
			return ""
		}
		return field.Text
	})
}

// detailsOf returns, as markup, who made an item, when, how long it plays and how often it did.
func (r *reader) detailsOf(item *literal.Value) []string {
	const levels = 4
	details := []string{r.authorOf(item, levels), r.dayOf(item, levels, published, r.day)}
	for _, key := range [...]string{"publishedtime", "length", "duration", "viewcount"} {
		details = append(details, r.nearest(item, levels, person, func(field *literal.Value) string {
			// Only a text that is worded for people says what its number counts.
			if field.Kind != literal.Object || !strings.HasPrefix(dom.Fold(field.Key), key) {
				return ""
			}
			return r.line(field)
		}))
	}
	details = slices.DeleteFunc(details, func(detail string) bool { return detail == "" || r.ties.isTitle(detail) })
	for i := range details {
		details[i] = html.EscapeString(details[i])
	}
	return details
}
