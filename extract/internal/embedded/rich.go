package embedded

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
)

// setting is what the container of a value says of it.
type setting uint8

const (
	amongData setting = iota // nothing, so only a sentence counts as text
	amongBlocks
	inLine
)

// rich returns a tree of rich text, or of a page's modules, as HTML. Editors differ in their names, but all have nodes
// that hold either a text or more nodes.
func (r *reader) rich(v *literal.Value, in setting) string {
	if !r.spend(1 + len(v.Items)) {
		return ""
	}
	switch {
	case v.Kind == literal.String:
		return r.leaf(v.Text, in)
	case isElement(v):
		return r.reactElement(v)
	case isFile(v):
		return r.file(v)
	case v.Kind == literal.List:
		return r.joinItems(v, func(item *literal.Value) string { return r.richItem(v, item, in) })
	case v.Kind == literal.Object && !r.isAnotherThing(v):
		return r.node(v, in)
	}
	return ""
}

// joinItems joins the markup of each item of v, while the budget lasts.
func (r *reader) joinItems(v *literal.Value, markupOf func(*literal.Value) string) string {
	var all strings.Builder
	for _, item := range v.Items {
		markup := markupOf(item)
		all.WriteString(markup)
		if !r.spendOnCopy(markup) {
			break
		}
	}
	return all.String()
}

func (r *reader) richItem(list, item *literal.Value, in setting) string {
	if list.Key == "items" && item.Kind == literal.String && in != amongData {
		return element("li", r.leaf(item.Text, inLine))
	}
	return r.rich(item, in)
}

// leaf returns a string, unless it is no text, or is a sentence that this passage already has.
func (r *reader) leaf(text string, in setting) string {
	isToken := !strings.Contains(text, " ") && dom.ContainsAny(text, "_", "://")
	switch {
	case in == inLine:
		return r.run(text)
	case isSentence(text):
		if r.said[text] {
			return ""
		}
		r.said[text] = true
	case in == amongData || isToken:
		return ""
	}
	return r.markupOf(text)
}

// run returns a piece of a line, which may have tags of its own.
func (r *reader) run(text string) string {
	switch {
	case !r.spendOnText(text):
		return ""
	case strings.Contains(text, "</"):
		return text
	}
	return strings.ReplaceAll(html.EscapeString(text), "\n", "<br>")
}

// settingOf returns that of a field, in a node that has the given one.
func (r *reader) settingOf(field *literal.Value, in setting) setting {
	switch field.Key {
	case "runs", "spans", "nodes", "children", "segments", "ops", "rich_text":
		return inLine
	case "data", "items", "fields", "props", "rendered":
		if field.Kind != literal.List || field.Key == "items" {
			return in
		}
	}
	roles := r.roles(field)
	switch {
	case !roles.has(prose | parts):
		return amongData
	case field.IsContainer():
		return max(in, amongBlocks)
	case roles.isOnly(prose | parts):
		return in
	}
	return amongData
}

func isFile(v *literal.Value) bool {
	return v.Kind == literal.List && (v.Key == "lines" || strings.HasSuffix(v.Key, "Lines"))
}

// file returns a list of lines as code.
func (r *reader) file(lines *literal.Value) string {
	return element("pre", r.joinItems(lines, func(line *literal.Value) string {
		return html.EscapeString(cmp.Or(line.Text, r.line(line))) + "\n"
	}))
}

func (r *reader) node(node *literal.Value, in setting) string {
	const codeLevels = 4
	switch tag := tagOf(node); tag {
	case "br":
		return "<br>"
	case "pre":
		code := cmp.Or(node.TextOf("code"), node.Field("data").TextOf("code"), r.joined(node, codeLevels, maxMarkup))
		r.spendOnText(code)
		return element("pre", html.EscapeString(code))
	case "a":
		return `<a href="` + html.EscapeString(r.addressOf(node)) + `">` + r.fields(node, inLine) + "</a>"
	case "":
		return r.module(node, in)
	default:
		return element(tag, r.fields(node, inLine))
	}
}

// module returns a node whose type says nothing. If it has a title and a text, it is a section.
func (r *reader) module(node *literal.Value, in setting) string {
	if node.Field("children") != nil {
		in = amongBlocks
	}
	markup := r.fields(node, in)
	isPieceOfLine := in == inLine && len(markup) < maxPiece
	if markup == "" || isPieceOfLine {
		return markup
	}
	heading := r.nearest(node, 1, 0, func(field *literal.Value) string {
		if !r.roles(field).isOnly(title) && field.Key != "question" {
			return ""
		}
		return r.line(field)
	})
	if heading != "" && !r.ties.isTitle(heading) {
		markup = element("h2", html.EscapeString(heading)) + markup
	}
	return element("div", markup)
}

// maxPiece is the bytes past which a node of no known type is a paragraph, even in a list of a line's pieces.
const maxPiece = 400

// fields returns the texts in a node, less those that repeat an earlier one in another format.
func (r *reader) fields(node *literal.Value, in setting) string {
	var earlier string
	var said *known
	return r.joinItems(node, func(field *literal.Value) string {
		if !r.mayHoldText(field) {
			return ""
		}
		markup := r.rich(field, r.settingOf(field, in))
		if markup == "" || earlier == "" {
			earlier = cmp.Or(earlier, markup)
			return markup
		}
		if said == nil {
			r.spendOnText(earlier)
			said = newKnown(textOfMarkup(earlier))
		}
		if !r.spendOnText(markup) {
			return ""
		}
		text := textOfMarkup(markup)
		if said.has(text) {
			return ""
		}
		said.add(text)
		return markup
	})
}

// mayHoldText reports whether the name of a field leaves room for it to be part of a text.
func (r *reader) mayHoldText(field *literal.Value) bool {
	if field.Key == "dangerouslySetInnerHTML" { // outside an element of the page, it is a script or a style sheet
		return false
	}
	return !r.roles(field).has(offLimits | person | talk | technical | title | name | address | identity | moment)
}

// isSentence tells running text from a label, a token, and code or style.
func isSentence(text string) bool {
	const minWeight, reach = 60, 1000
	text = text[:min(len(text), reach)]
	if dom.Weight(text) < minWeight || dom.ContainsAny(text, "function", "=>", ";}", "{\n", "<svg", "<link", "{{") {
		return dom.ContainsAny(text, "</p>", "</li>")
	}
	const minSpaces = 6
	return strings.Count(text, " ") >= minSpaces || strings.ContainsAny(text, "，。")
}

// tagOf returns the element for a node of rich text, or "" if its type says nothing.
func tagOf(node *literal.Value) string {
	kind := typeOf(node)
	if kind == "block" { // Portable Text
		kind = cmp.Or(dom.Fold(node.TextOf("style")), "p")
		if node.Field("listItem") != nil {
			kind = "li"
		}
	}
	switch kind {
	case "p", "ul", "ol", "li", "h2", "h3", "h4", "a", "strong", "em", "table", "tr", "td", "th", "pre", "br":
		return kind
	case "paragraph", "normal", "unstyled":
		return "p"
	case "text", "span":
		return "span"
	case "link", "hyperlink":
		return "a"
	case "inlinecode":
		return "code"
	case "code", "codeblock":
		return "pre"
	case "hardbreak", "linebreak", "break":
		return "br"
	case "tablerow":
		return "tr"
	case "tablecell", "tableheader", "tableheadercell":
		return "td"
	case "orderedlist", "numberedlist":
		return "ol"
	case "heading3", "headerthree":
		return "h3"
	}
	switch {
	case kind == "h1" || strings.HasPrefix(kind, "head"):
		return "h2"
	case strings.HasSuffix(kind, "listitem"):
		return "li"
	case strings.HasSuffix(kind, "list"):
		return "ul"
	case strings.HasSuffix(kind, "quote"):
		return "blockquote"
	}
	return ""
}
