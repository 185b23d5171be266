package embedded

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
)

// labelOf returns our name for a fact that a reader may come for, by its folded key. Most are those of schema.org.
func labelOf(key string) string {
	switch key {
	case "director", "directors":
		return "Director"
	case "actor", "actors", "cast":
		return "Cast"
	case "byartist", "performer":
		return "Artist"
	case "inalbum", "partofseries":
		return "Part of"
	case "genre", "genres":
		return "Genre"
	case "translator":
		return "Translator"
	case "isbn", "isbn13":
		return "ISBN"
	case "numberofpages", "numpages":
		return "Pages"
	case "numberofepisodes":
		return "Episodes"
	case "award", "awards":
		return "Awards"
	case "releasedate":
		return "Released"
	case "duration", "timerequired":
		return "Duration"
	case "aggregaterating":
		return "Rating"
	case "viewcount", "playcount":
		return "Views"
	case "likecount":
		return "Likes"
	case "preptime":
		return "Preparation"
	case "cooktime":
		return "Cooking"
	case "totaltime":
		return "Total time"
	case "recipeyield", "servings":
		return "Yield"
	case "startdate", "startsat":
		return "Starts"
	case "enddate", "endsat", "validthrough":
		return "Ends"
	case "joblocation", "location", "address", "venue":
		return "Place"
	case "hiringorganization":
		return "Employer"
	case "basesalary":
		return "Salary"
	case "recipeingredient", "ingredients":
		return ingredients
	case "recipeinstructions", "instructions", "step", "steps":
		return steps
	}
	return ""
}

// These two are lists under a heading. The others are a line each.
const ingredients, steps = "Ingredients", "Steps"

// facts returns what the page's own records state in short. Where the page shows much of that, it is left to the page,
// which words numbers and times in its own way.
func (r *reader) facts() []passage {
	var lines, lists []passage
	var labels []string
	shown, unshown := 0, 0
	for _, own := range r.records {
		for _, field := range withDetails(own.Value) {
			label := labelOf(dom.Fold(field.Key))
			if label == "" || slices.Contains(labels, label) {
				continue
			}
			values := r.valuesOf(field, label)
			if len(values) == 0 {
				continue
			}
			labels = append(labels, label)
			known := r.countKnown(values)
			shown += known
			unshown += len(values) - known
			switch {
			case known == len(values):
			case label == ingredients || label == steps:
				lists = append(lists, listUnder(label, values))
			default:
				line := label + ": " + strings.Join(values, ", ")
				lines = append(lines, newPassage(element("p", html.EscapeString(line))))
			}
		}
	}
	if shown > unshown/2 {
		return nil
	}
	return append(lines, lists...)
}

// withDetails returns the fields of a record, and those of the objects in which records often gather their facts.
func withDetails(v *literal.Value) []*literal.Value {
	fields := v.Items
	for _, key := range [...]string{"details", "stats", "statistics"} {
		if group := v.Field(key); group != nil {
			fields = slices.Concat(fields, group.Items)
		}
	}
	return fields
}

func (r *reader) countKnown(values []string) int {
	count := 0
	for _, value := range values {
		if r.known.share(value) > 0.5 {
			count++
		}
	}
	return count
}

func listUnder(label string, values []string) passage {
	var items strings.Builder
	for _, value := range values {
		items.WriteString(element("li", html.EscapeString(value)))
	}
	tag := "ul"
	if label == steps {
		tag = "ol"
	}
	return newPassage(element("h2", label) + element(tag, items.String()))
}

// valuesOf returns a fact as one text or several.
func (r *reader) valuesOf(v *literal.Value, label string) []string {
	const maxValues = 100
	if !r.spend(len(v.Items)) || !r.spendOnText(v.Text) {
		return nil
	}
	if section := v.Field("itemListElement"); section != nil {
		v = section
	}
	text := ""
	switch v.Kind {
	case literal.List:
		var values []string
		for _, item := range v.Items[:min(len(v.Items), maxValues)] {
			values = append(values, r.valuesOf(item, label)...)
		}
		return slices.Compact(values)
	case literal.Object:
		text = r.summaryOf(v)
	case literal.String, literal.Number:
		text = v.Text
	}
	if label == "Duration" || strings.HasPrefix(text, "PT") {
		text = duration(text)
	}
	text = dom.Squeeze(textOfMarkup(text))
	if text == "" || text == "0" {
		return nil
	}
	return []string{text}
}

// summaryOf words an item of schema.org: a step, a rating, a sum of money, a place, or anything with a name.
func (r *reader) summaryOf(v *literal.Value) string {
	if rating := v.TextOf("ratingValue"); rating != "" {
		if best := v.TextOf("bestRating"); best != "" {
			rating += " of " + best
		}
		if count := cmp.Or(v.TextOf("ratingCount"), v.TextOf("reviewCount")); count != "" {
			rating += " (" + count + " ratings)"
		}
		return rating
	}
	if text := v.TextOf("text"); text != "" {
		return text
	}
	var words []string
	for _, key := range [...]string{"name", "address", "streetAddress", "addressLocality", "addressRegion",
		"currency", "value", "minValue", "maxValue", "unitText"} {
		if field := v.Field(key); field != nil {
			words = append(words, r.valuesOf(field, "")...)
		}
	}
	return strings.Join(words, ", ")
}

// duration words PT1H30M. It gives nothing for a bare number, which may be seconds or minutes.
func duration(text string) string {
	iso, isISO := strings.CutPrefix(text, "PT")
	if !isISO || strings.Trim(iso, "0123456789HMS.") != "" {
		if strings.Trim(text, "0123456789.") == "" {
			return ""
		}
		return text
	}
	return strings.NewReplacer("H", " h ", "M", " min ", "S", " s").Replace(iso)
}
