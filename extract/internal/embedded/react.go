package embedded

import (
	"cmp"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/literal"
)

// isElement recognises an element of React as its server writes it: ["$", tag, key, properties].
func isElement(v *literal.Value) bool {
	return v.Kind == literal.List && len(v.Items) >= 4 && v.Items[0].Text == "$"
}

// articles returns the article of each stream of elements.
func (r *reader) articles() []passage {
	var all []passage
	for _, root := range r.roots {
		if p := r.article(root, nil); p.weight >= minLooselyNamed {
			all = append(all, p)
		}
	}
	return all
}

// article returns the longest element under v that is an article, the main content, or has the page's title for a
// heading. box is the outermost element around v.
func (r *reader) article(v, box *literal.Value) passage {
	if isElement(v) {
		box = cmp.Or(box, v)
		switch v.Items[1].Text {
		case "article", "main":
			return r.passageOf(v)
		case "h1":
			if r.ties.isTitle(r.passageOf(v).text) {
				return r.passageOf(box)
			}
		}
	}
	var longest passage
	for _, item := range v.Items {
		around := box
		if item.Key != "" && item.Key != "children" { // a property, which is not drawn in its place
			around = nil
		}
		if isFallback(item.Key) || r.roles(item).has(offLimits) {
			continue
		}
		if p := r.article(item, around); p.weight > longest.weight {
			longest = p
		}
	}
	return longest
}

// isFallback recognises the properties that hold what would be shown in the place of the page.
func isFallback(key string) bool {
	switch key {
	case "notFound", "forbidden", "unauthorized", "fallback", "loading":
		return true
	}
	return false
}

// reactElement returns an element as HTML. Of a component, which only its script could draw, it gives the children,
// or else the texts among its properties.
func (r *reader) reactElement(v *literal.Value) string {
	tag, properties := atom.Lookup([]byte(v.Items[1].Text)), v.Items[3]
	children := properties.Field("children")
	switch tag {
	case atom.Script, atom.Style, atom.Title, atom.Meta, atom.Link, atom.Template, atom.Noscript, atom.Svg,
		atom.Nav, atom.Footer, atom.Aside, atom.Form:
		return ""
	case atom.Br:
		return "<br>"
	case 0, atom.Html, atom.Body:
		if children == nil {
			return r.component(properties)
		}
		tag = atom.Span
		if properties.TextOf("href") != "" {
			tag = atom.A
		}
	}
	inner := properties.Field("dangerouslySetInnerHTML").TextOf("__html")
	if !r.spendOnText(inner) {
		return ""
	}
	opening := "<" + tag.String() + r.attributes(properties) + ">"
	return opening + inner + r.children(children) + "</" + tag.String() + ">"
}

func (r *reader) component(properties *literal.Value) string {
	return r.joinItems(properties, func(property *literal.Value) string {
		if isFallback(property.Key) || !r.mayHoldText(property) {
			return ""
		}
		return r.rich(property, r.settingOf(property, amongData))
	})
}

// attributes returns those that say where an element leads, and whether it is shown.
func (r *reader) attributes(properties *literal.Value) string {
	style := ""
	for _, key := range [...]string{"display", "visibility"} {
		if value := properties.Field("style").TextOf(key); value != "" {
			style += key + ":" + value + ";"
		}
	}
	all := attribute("class", properties.TextOf("className")) + attribute("style", style)
	for _, key := range [...]string{"id", "href", "hidden", "aria-hidden"} {
		all += attribute(key, properties.TextOf(key))
	}
	r.spendOnText(all)
	return all
}

func attribute(key, value string) string {
	if value == "" || value == "false" {
		return ""
	}
	return " " + key + `="` + html.EscapeString(value) + `"`
}

func (r *reader) children(v *literal.Value) string {
	switch {
	case v == nil || !r.spend(1):
		return ""
	case isElement(v):
		return r.reactElement(v)
	case v.Kind == literal.List && v.Text == "":
		return r.joinItems(v, r.children)
	case v.Kind == literal.Bool || !r.spendOnText(v.Text):
		return ""
	}
	return html.EscapeString(v.Text)
}
