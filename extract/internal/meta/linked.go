package meta

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// maxLinkedData bounds the JSON that is decoded, which takes many times its size in memory.
const maxLinkedData = 512 << 10

// linkedData is what the page's JSON-LD says about the page itself.
type linkedData struct {
	headline, site, publisher, body, types string
	published, pagePublished, modified     string
	authors                                []string          // names, or the ids of people
	people                                 map[string]string // names by id
	product                                string
	offers                                 offers
	otherProducts                          bool // more than one has an offer
}

// thing is a schema.org item. Any property may be a value, an object or a list, hence the any.
type thing struct {
	Type          any             `json:"@type"`
	Graph         []thing         `json:"@graph"`
	MainEntity    json.RawMessage `json:"mainEntity"`
	Headline      any             `json:"headline"`
	Name          any             `json:"name"`
	Publisher     any             `json:"publisher"`
	Author        any             `json:"author"`
	ID            any             `json:"@id"`
	DateModified  any             `json:"dateModified"`
	ArticleBody   any             `json:"articleBody"`
	DatePublished any             `json:"datePublished"`
	DateCreated   any             `json:"dateCreated"`
	Offers        any             `json:"offers"`
	Variants      []thing         `json:"hasVariant"`
}

func readLinkedData(scripts [][]byte) linkedData {
	data := linkedData{people: map[string]string{}}
	left := maxLinkedData
	for _, script := range scripts {
		text := jsonIn(script)
		if len(text) == 0 || len(text) > left {
			continue
		}
		left -= len(text)
		// Templates put raw line ends inside strings, which JSON forbids.
		for i, c := range text {
			if c < ' ' {
				text[i] = ' '
			}
		}
		data.addJSON(text, true)
	}
	for i, author := range data.authors {
		data.authors[i] = cmp.Or(data.people[author], author)
	}
	return data
}

// jsonIn returns a script without the comment or CDATA marks around its value.
func jsonIn(script []byte) []byte {
	const markReach = 40
	opening, closing := "[{", "]}"
	if bytes.Contains(script[:min(len(script), markReach)], []byte("CDATA")) {
		opening, closing = "{", "}"
	}
	start, end := bytes.IndexAny(script, opening), bytes.LastIndexAny(script, closing)
	if start < 0 || end < start {
		return nil
	}
	return script[start : end+1]
}

func (d *linkedData) addJSON(text []byte, outermost bool) {
	things := make([]thing, 1)
	// An error leaves what could be read, which is all that is wanted.
	if text[0] == '[' {
		_ = json.Unmarshal(text, &things)
	} else {
		_ = json.Unmarshal(text, &things[0])
	}
	for i := range things {
		d.add(&things[i], outermost)
		for j := range things[i].Graph {
			d.add(&things[i].Graph[j], outermost)
		}
	}
}

func (d *linkedData) add(t *thing, outermost bool) {
	const maxTypes = 500 // bytes
	kind := textOf(t.Type)
	if len(d.types) < maxTypes {
		d.types += " " + kind
	}
	switch {
	case t.isProduct(kind):
		d.addProduct(t)
	case kind == "Person":
		d.people[textOf(t.ID)] = line(t.Name)
	case kind == "WebSite":
		d.site = cmp.Or(d.site, line(t.Name))
	case t.isWriting(kind):
		d.headline = cmp.Or(d.headline, line(t.Headline), line(t.Name))
		d.publisher = cmp.Or(d.publisher, line(t.Publisher))
		d.body = cmp.Or(d.body, textOf(t.ArticleBody))
		d.published = cmp.Or(d.published, textOf(t.DatePublished), textOf(t.DateCreated))
		d.modified = cmp.Or(d.modified, textOf(t.DateModified))
		d.addAuthors(t.Author)
	case kind == "Book":
		d.addAuthors(t.Author)
	case strings.HasSuffix(kind, "Page"):
		d.pagePublished = cmp.Or(d.pagePublished, textOf(t.DatePublished))
		if outermost && len(t.MainEntity) > 0 && t.MainEntity[0] == '{' {
			d.addJSON(t.MainEntity, false)
		}
	}
}

func (t *thing) isProduct(kind string) bool {
	isForSale := t.Offers != nil && t.Headline == nil
	return strings.HasPrefix(kind, "Product") || isForSale && dom.HasWord(kind, "Book", "Car", "Vehicle")
}

// isWriting reports whether t is an article or the like. A question with no date is one of a list of FAQs.
func (t *thing) isWriting(kind string) bool {
	if kind == "Question" && textOf(t.DateCreated) != "" {
		return true
	}
	return t.Headline != nil || dom.ContainsAny(kind, "Article", "Posting", "Report", "Recipe", "HowTo", "Blog")
}

// addAuthors takes those of the first item that has any.
func (d *linkedData) addAuthors(value any) {
	if len(d.authors) > 0 {
		return
	}
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	for _, author := range list {
		person, _ := author.(map[string]any)
		if name := cmp.Or(line(author), textOf(person["@id"])); name != "" {
			d.authors = append(d.authors, name)
		}
	}
}

func (d *linkedData) addProduct(t *thing) {
	if t.Offers == nil && t.Variants == nil {
		return
	}
	// Plug-ins often describe one product twice.
	name := dom.Fold(line(t.Name))
	if d.offers.lowest > 0 {
		d.otherProducts = d.otherProducts || name != d.product
		return
	}
	d.product = name
	d.offers.addLinked(t.Offers)
	for i := range t.Variants {
		d.offers.addLinked(t.Variants[i].Offers)
	}
}

// line returns a property as one clean line.
func line(value any) string { return Clean(html.UnescapeString(textOf(value))) }

// textOf returns a property's text: that of its first value, or the name of the item that it is.
func textOf(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case []any:
		if len(v) > 0 {
			return textOf(v[0])
		}
	case map[string]any:
		return textOf(v["name"])
	}
	return ""
}
