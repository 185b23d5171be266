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
	published, pagePublished               string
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
	ArticleBody   any             `json:"articleBody"`
	DatePublished any             `json:"datePublished"`
	DateCreated   any             `json:"dateCreated"`
	Offers        any             `json:"offers"`
	Variants      []thing         `json:"hasVariant"`
}

func readLinkedData(scripts [][]byte) linkedData {
	var data linkedData
	left := maxLinkedData
	for _, script := range scripts {
		start, end := bytes.IndexAny(script, "[{"), bytes.LastIndexAny(script, "]}")
		if bytes.Contains(script[:min(len(script), 40)], []byte("CDATA")) {
			start, end = bytes.IndexByte(script, '{'), bytes.LastIndexByte(script, '}')
		}
		if start < 0 || end < start || end-start > left {
			continue
		}
		left -= end - start
		// Templates put raw line ends inside strings, which JSON forbids.
		script = script[start : end+1]
		for i, c := range script {
			if c < ' ' {
				script[i] = ' '
			}
		}
		data.addJSON(script, true)
	}
	return data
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
	kind := textOf(t.Type)
	if len(d.types) < 500 {
		d.types += " " + kind
	}
	switch {
	case strings.HasPrefix(kind, "Product") || t.Offers != nil && t.Headline == nil && dom.ContainsAny(kind, "Book", "Car", "Vehicle"):
		d.addProduct(t)
	case kind == "WebSite":
		d.site = cmp.Or(d.site, line(t.Name))
	case dom.ContainsAny(kind, "Article", "Posting", "Report", "Recipe", "HowTo", "Blog") || kind == "Question" && textOf(t.DateCreated) != "" || t.Headline != nil:
		d.headline = cmp.Or(d.headline, line(t.Headline), line(t.Name))
		d.publisher = cmp.Or(d.publisher, line(t.Publisher))
		d.body = cmp.Or(d.body, textOf(t.ArticleBody))
		d.published = cmp.Or(d.published, textOf(t.DatePublished), textOf(t.DateCreated))
	case strings.HasSuffix(kind, "Page"):
		d.pagePublished = cmp.Or(d.pagePublished, textOf(t.DatePublished))
		if outermost && len(t.MainEntity) > 0 && t.MainEntity[0] == '{' {
			d.addJSON(t.MainEntity, false)
		}
	}
}

func (d *linkedData) addProduct(t *thing) {
	if t.Offers == nil && t.Variants == nil {
		return
	}
	// Plug-ins often describe one product twice.
	name := dom.Fold(line(t.Name))
	d.otherProducts = d.otherProducts || d.offers.lowest > 0 && name != d.product
	if d.offers.lowest == 0 {
		d.product = name
		d.offers.addLinked(t.Offers)
		for i := range t.Variants {
			d.offers.addLinked(t.Variants[i].Offers)
		}
	}
}

func line(value any) string { return Clean(html.UnescapeString(textOf(value))) }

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
