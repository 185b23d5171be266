package embedded

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
)

// fillWidgets gives each empty element that stands for a formula or a quoted post the text that its attribute holds.
// It is the element's place on the page that ties the text to it.
func (r *reader) fillWidgets(body *html.Node) (filled bool) {
	const maxWidgets = 2000
	count := 0
	for n := body; n != nil && count < maxWidgets; n = dom.Next(n, body) {
		if n.FirstChild != nil || n.DataAtom != atom.Div && n.DataAtom != atom.Span {
			continue
		}
		i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return strings.HasPrefix(a.Val, `{"`) })
		if i < 0 {
			continue
		}
		count++
		if content := r.widget(n, n.Attr[i].Val); content != nil {
			n.AppendChild(content)
			filled = true
		}
	}
	return filled
}

// widget returns the formula or the quotation that n stands for, or nil.
func (r *reader) widget(n *html.Node, source string) *html.Node {
	const maxBytes = 20_000
	isFormula := dom.Hints(n)&dom.Math != 0
	isQuote := dom.HasWord(strings.ToLower(dom.Attr(n, "class")), "tweet", "embed", "embedded", "quote")
	if !isFormula && !isQuote || len(source) > maxBytes {
		return nil
	}
	roots, _ := literal.Read([]string{source})
	if len(roots) == 0 {
		return nil
	}
	if !isFormula {
		return r.quoteOf(roots[0])
	}
	if tex := formulaIn(roots[0]); tex != "" {
		return dom.NewFormula(tex, n.DataAtom == atom.Div)
	}
	return nil
}

func formulaIn(v *literal.Value) string {
	for _, field := range v.Items {
		key := strings.ToLower(field.Key)
		if key == "tex" || dom.ContainsAny(key, "expression", "latex", "formula", "equation") {
			return strings.TrimSpace(field.Text)
		}
	}
	return ""
}

// quoteOf returns a post, with a line that names its author and links to it, or nil.
func (r *reader) quoteOf(v *literal.Value) *html.Node {
	text := r.nearest(v, 1, 0, func(field *literal.Value) string {
		if !r.roles(field).isOnly(prose) {
			return ""
		}
		return r.passageOf(field).text
	})
	who := cmp.Or(r.titleOf(v, 1), r.authorOf(v, 1))
	if text == "" || who == "" {
		return nil
	}
	source := dom.New(atom.A, dom.NewText(who))
	if address := r.addressOf(v); address != "" {
		dom.SetAttr(source, "href", address)
	}
	quote := dom.New(atom.Blockquote, dom.New(atom.P, dom.NewText(text)), dom.New(atom.P, dom.NewText("— "), source))
	dom.SetMark(quote, dom.FromData)
	return quote
}
