package embedded

import (
	"slices"
	"strings"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
	"webfetch/extract/internal/meta"
)

// ties are what a page shows or states of itself, by which its own record is known among all the others.
type ties struct {
	titles      []string // folded; the first is without the site's name
	description string   // folded
	opening     string   // its first words
	ids         []string
	probes      []string
}

func tiesOf(info meta.Info, description string) ties {
	const openingBytes, minOpening = 90, 24
	t := ties{ids: idsIn(info.URL), description: dom.Fold(description)}
	t.probes = slices.Clone(t.ids)
	for _, stated := range info.OwnTitles {
		t.titles = append(t.titles, dom.Fold(stated))
		t.probes = append(t.probes, probesFor(stated)...)
	}
	if len(t.description) >= minOpening {
		t.opening = t.description[:min(len(t.description), openingBytes)]
		t.probes = append(t.probes, probesFor(description[:min(len(description), openingBytes)])...)
	}
	slices.Sort(t.probes)
	t.probes = slices.Compact(t.probes)
	return t
}

// isTitle reports whether text is one of the page's titles, or most of one.
func (t ties) isTitle(text string) bool {
	const minPart = 9 // bytes: three ideographs
	folded := dom.Fold(text)
	return folded != "" && slices.ContainsFunc(t.titles, func(title string) bool {
		isMostOfIt := len(folded) >= minPart && 5*len(folded) >= 3*len(title) && strings.Contains(title, folded)
		return folded == title || isMostOfIt
	})
}

// opensAsDescription reports whether text starts with the words that the page's description starts with.
func (t ties) opensAsDescription(text string) bool {
	const reach = 600 // bytes, of which markup may be most
	if t.opening == "" || len(text) < len(t.opening) {
		return false
	}
	text = text[:min(len(text), reach)]
	if strings.Contains(text, "<") {
		text = textOfMarkup(text)
	}
	return strings.HasPrefix(dom.Fold(text), t.opening)
}

// record is an object that is about the page itself.
type record struct {
	*literal.Value
	around    []*literal.Value // the few containers that hold it, the nearest last
	continued *literal.Value   // the field that goes on where the description ends, if any
	hasID     bool             // it holds the id in the page's address
	isTitled  bool             // it holds the page's title
}

// maxRecords is more than the copies that a page's data has of one record.
const maxRecords = 24

// findRecords adds the page's own records under v, which the trail leads to.
func (r *reader) findRecords(v *literal.Value, trail []*literal.Value) {
	const levelsAround = 3
	if len(r.records) == maxRecords {
		return
	}
	if found, isOwn := r.asRecord(v); isOwn {
		found.around = slices.Clone(trail[max(0, len(trail)-levelsAround):])
		r.records = append(r.records, found)
	}
	trail = append(trail, v)
	for _, item := range v.Items {
		if item.IsContainer() && !r.roles(item).has(offLimits) {
			r.findRecords(item, trail)
		}
	}
}

func (r *reader) asRecord(v *literal.Value) (found record, isOwn bool) {
	if v.Kind != literal.Object || isOfTheSite(v) {
		return record{}, false
	}
	found.Value = v
	for _, field := range v.Items {
		roles := r.roles(field)
		switch {
		case roles.has(offLimits):
		case field.Key == "articleBody" && v.Field("@type") != nil: // JSON-LD, which is about its page
			isOwn = true
		case roles.isTitle() && r.ties.isTitle(r.line(field)):
			found.isTitled = true
		case roles.has(identity) || strings.HasSuffix(field.Key, "id"):
			found.hasID = found.hasID || !roles.has(person) && slices.Contains(r.ties.ids, field.Text)
		case field.Kind == literal.String && r.ties.opensAsDescription(field.Text):
			if found.continued == nil || len(field.Text) > len(found.continued.Text) {
				found.continued = field
			}
		}
	}
	return found, isOwn || found.hasID || found.isTitled || found.continued != nil
}

// isOfTheSite recognises the items of JSON-LD that may bear the page's title without being about it.
func isOfTheSite(v *literal.Value) bool {
	switch v.TextOf("@type") {
	case "WebSite", "ListItem", "BreadcrumbList", "ImageObject":
		return true
	}
	return false
}
