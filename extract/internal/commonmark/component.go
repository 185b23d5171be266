package commonmark

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxDetail is the longest expression that stays in a label's line.
const maxDetail = 120

// label is what the attributes of a component say. Its code is not at hand, so they are all that is known of it.
type label struct {
	title, target string
	details       []string    // "key: value", or the key alone
	code          []attribute // values of several lines
	tabs          []string    // the names of its children, as Nextra gives them
}

func labelOf(t tag) label {
	var l label
	titleKey := ""
	for _, key := range [...]string{"title", "label", "name", "summary", "caption", "path", "body", "query", "header"} {
		if title := t.attr(key); title != "" {
			l.title = withoutTags(title)
			titleKey = key
			break
		}
	}
	for _, a := range t.attrs {
		isLong := len(a.value) > maxDetail || strings.Contains(a.value, "\n")
		switch {
		case a.key == titleKey && isPlaceOfParameter(a.key):
			l.details = append(l.details, a.key)
		case a.key == titleKey, isOnlyForLooks(a.key), a.key == "title" && a.value == "":
		case (a.key == "href" || a.key == "to") && !a.isExpression:
			l.target = a.value
		case t.name == "Tabs" && a.key == "items" && stringsOf(a.value) != nil:
			l.tabs = stringsOf(a.value)
		case a.key == "code" || a.isExpression && isLong:
			l.code = append(l.code, a)
		case a.value == "":
			l.details = append(l.details, a.key)
		case a.key == "value" && isLayout(t.name): // the id of a tab
			l.title = cmp.Or(l.title, a.value)
		default:
			l.details = append(l.details, a.key+": "+a.value)
		}
	}
	return l
}

// stringsOf returns the items of a short array of simple strings, or nil.
func stringsOf(array string) []string {
	const maxArray = 2000
	if len(array) > maxArray {
		return nil
	}
	var items []string
	for item := range strings.SplitSeq(strings.Trim(array, "[],"+spaces), ",") {
		item = strings.TrimSpace(item)
		if unquote(item) == item {
			return nil
		}
		items = append(items, unquote(item))
	}
	return items
}

// withoutTags returns the words of a title that is JSX, and any other as it is.
func withoutTags(title string) string {
	if !strings.HasPrefix(title, "<") || !strings.Contains(title, "</") {
		return title
	}
	var words strings.Builder
	for piece := range strings.SplitSeq(title, "<") {
		_, text, _ := strings.Cut(piece, ">")
		words.WriteString(text)
	}
	return words.String()
}

// isPlaceOfParameter reports whether a key says where in a request the parameter that it names goes.
func isPlaceOfParameter(key string) bool {
	return key == "path" || key == "body" || key == "query" || key == "header"
}

func isOnlyForLooks(key string) bool {
	switch strings.ToLower(key) {
	case "class", "classname", "style", "icon", "icontype", "color", "cols", "columns", "width", "height", "img",
		"horizontal", "arrow", "defaultopen", "groupid", "synckey", "querystring", "storagekey", "dark", "key", "id",
		"size":
		return true
	}
	return false
}

// isLayout reports whether the name of a component tells a reader nothing.
func isLayout(name string) bool {
	switch strings.ToLower(name) {
	case "tabs", "tab", "tabitem", "tabs.tab", "steps", "step", "cards", "card", "cards.card", "linkcard", "columns",
		"column", "accordions", "accordion", "frame", "paramfield", "responsefield", "clientonly", "v-pre", "raw":
		return true
	}
	return hasSuffixFold(name, "group") || hasSuffixFold(name, "grid")
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

// component builds the start tag of a component that stands at a place in the source.
func (b *builder) component(t tag, at int, isAlone bool) {
	hasEnd := !t.isEmpty && b.source.endOf(t.name) > at
	switch {
	case isAlone && hasEnd:
		b.openComponent(t, t.name)
	case isAlone && t.isEmpty && len(t.attrs) > 0:
		b.openComponent(t, t.name)
		b.pop()
	case hasEnd:
		b.openPhrase(t)
	case t.isEmpty && len(t.attrs) > 0:
		b.addPhrase(inBrackets(t))
	default:
		b.addText(t.raw)
	}
}

// openComponent opens a block that starts with the label of t, and that an end tag of the given name closes.
func (b *builder) openComponent(t tag, closer string) {
	l := labelOf(t)
	isNamed := !isLayout(t.name)
	block := dom.New(atom.Div)
	if id := t.attr("id"); id != "" {
		dom.SetAttr(block, "id", id)
	}
	b.endRun()
	if outer := b.top(); len(outer.tabs) > 0 {
		l.title = cmp.Or(l.title, outer.tabs[0])
		outer.tabs = outer.tabs[1:]
	}
	b.push(opened{node: block, name: closer, isAside: isNamed, tabs: l.tabs})

	words := []string{l.title}
	if isNamed || l.title == "" && l.target != "" {
		words = []string{t.name, l.title}
	}
	b.labelLine(strings.Join(slices.DeleteFunc(words, isBlank), ": "), l)
	for _, a := range l.code {
		if a.isExpression {
			b.fence(a.key+"={"+a.value+"}", "jsx")
		} else {
			b.fence(strings.Trim(a.value, "\n"), cmp.Or(t.attr("lang"), t.attr("language")))
		}
	}
}

func (b *builder) labelLine(words string, l label) {
	if words == "" && len(l.details) == 0 {
		return
	}
	name := dom.New(atom.Strong, dom.NewText(words))
	if l.target != "" {
		link := newLink(l.target)
		link.AppendChild(name)
		name = link
	}
	const parts = 4 // the link, the bold words, and two texts
	b.elements += parts
	b.add(dom.New(atom.P, name, detailsOf(l.details)))
}

func detailsOf(details []string) *html.Node {
	if len(details) == 0 {
		return dom.NewText("")
	}
	return dom.NewText(" (" + strings.Join(details, "; ") + ")")
}

// all returns all but the target of l, for a line of text.
func (l label) all() []string {
	var all []string
	if l.title != "" {
		all = append(all, l.title)
	}
	all = append(all, l.details...)
	for _, a := range l.code {
		all = append(all, a.key+": "+a.value)
	}
	return all
}

// inBrackets stands for an empty component in a sentence or a cell, where it is a badge or an icon.
func inBrackets(t tag) *html.Node {
	l := labelOf(t)
	words := slices.Concat([]string{t.name, t.attr("icon")}, l.all())
	phrase := newLink(l.target) // with no target it is text
	phrase.AppendChild(dom.NewText("(" + strings.Join(slices.DeleteFunc(words, isBlank), "; ") + ")"))
	return phrase
}

// openPhrase opens a component in a sentence, such as a link or a tooltip. What its attributes say comes after it.
func (b *builder) openPhrase(t tag) {
	l := labelOf(t)
	phrase := dom.New(atom.Span)
	if l.target != "" {
		phrase = newLink(l.target)
	}
	b.startRun()
	b.push(opened{node: phrase, name: t.name})
	b.elements++
	phrase.Parent.InsertBefore(detailsOf(l.all()), phrase.NextSibling)
}
