package embedded

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
)

// fillWidgets gives each empty element that stands for a formula or a quoted post the text that its attribute holds.
// It is the element's place on the page that ties the text to it.
func (r *reader) fillWidgets(body *html.Node) {
	const maxWidgets = 2000
	count := 0
	dom.Walk(body, func(n *html.Node) bool {
		if n.FirstChild != nil || n.DataAtom != atom.Div && n.DataAtom != atom.Span {
			return true
		}
		for _, a := range n.Attr {
			if strings.HasPrefix(a.Val, `{"`) && count < maxWidgets {
				count++
				r.fillWidget(n, a.Val)
			}
		}
		return false
	})
}

func (r *reader) fillWidget(n *html.Node, source string) {
	const maxBytes = 20_000
	isFormula := dom.Hints(n)&dom.Math != 0
	isQuote := dom.HasWord(strings.ToLower(dom.Attr(n, "class")), "tweet", "embed", "embedded", "quote")
	if !isFormula && !isQuote || len(source) > maxBytes {
		return
	}
	roots, _ := literal.Read([]string{source})
	if len(roots) == 0 {
		return
	}
	if isFormula {
		if tex := formulaIn(roots[0]); tex != "" {
			n.AppendChild(dom.NewFormula(tex, n.DataAtom == atom.Div))
		}
	} else if quote := r.quoteOf(roots[0]); quote != nil {
		n.AppendChild(quote)
	}
}

func formulaIn(v *literal.Value) string {
	for _, field := range v.Items {
		if dom.ContainsAny(strings.ToLower(field.Key), "expression", "latex", "formula", "equation") || field.Key == "tex" {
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
