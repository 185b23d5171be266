package markdown

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// phrase writes an inline element.
func (r *renderer) phrase(n *html.Node) {
	switch n.DataAtom {
	case atom.Br:
		if r.line.breaking && !r.inCell && r.heading == 0 {
			r.endParagraph()
		} else {
			r.line.lineBreak()
		}
	case atom.B, atom.Strong:
		r.styled(n, style{bold: r.heading == 0})
	case atom.I, atom.Em:
		r.styled(n, style{italic: true})
	case atom.Del, atom.S, atom.Strike:
		r.styled(n, style{struck: true})
	case atom.A:
		r.link(n)
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		r.codeSpan(n)
	case atom.Q:
		r.line.text("“")
		r.children(n)
		r.line.text("”")
	case atom.Sup:
		r.script(n, "^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
	case atom.Sub:
		r.script(n, "_", "₀₁₂₃₄₅₆₇₈₉₊₋₋")
	case atom.Math:
		r.formula(n)
	default:
		r.children(n)
	}
}

func (r *renderer) styled(n *html.Node, add style) {
	outer := r.line.wanted
	r.line.wanted = outer.with(add)
	r.children(n)
	r.line.wanted = outer
}

func (r *renderer) link(n *html.Node) {
	target := ""
	if dom.Has(n, "href") && hasText(n) {
		target = r.target(n)
	}
	// Two links that touch are apart on the screen, unless the writing has no spaces.
	if before := n.PrevSibling; before != nil && before.DataAtom == atom.A && r.line.open.link != target && r.line.open.link != "" {
		r.line.softSpace()
	}
	r.styled(n, style{link: target})
}

func (r *renderer) target(link *html.Node) string {
	target := r.links.Resolve(dom.Attr(link, "href"))
	r.linked += len(target)
	return target
}

func hasText(root *html.Node) bool {
	for n := root.FirstChild; n != nil; n = dom.Next(n, root) {
		if n.Type == html.TextNode && !dom.Blank(n.Data) {
			return true
		}
	}
	return false
}

func (r *renderer) codeSpan(n *html.Node) {
	if dom.Find(n, dom.IsBlock) != nil {
		r.children(n)
		return
	}
	text := dom.Text(n)
	if link := dom.Find(n, dom.Is(atom.A)); link != nil && dom.Text(link) == text {
		outer := r.line.wanted
		r.line.wanted = outer.with(style{link: r.target(link)})
		defer func() { r.line.wanted = outer }()
	}
	r.line.code(text)
}

// script marks an exponent or an index, which as plain digits would change the number before it.
func (r *renderer) script(n *html.Node, mark, digits string) {
	const plain = "0123456789+-−"
	label, short := dom.Label(n)
	switch {
	case !short || len(label) > 40 || dom.Fold(label) == "" && strings.Trim(label, plain) != "" || label == "" ||
		strings.HasPrefix(label, "[") || isOrdinalSuffix(label):
		r.children(n)
	case strings.Trim(label, plain) == "" && dom.Find(n, dom.Is(atom.A, atom.Sup, atom.Sub)) == nil:
		from, to := []rune(plain), []rune(digits)
		r.line.text(strings.Map(func(c rune) rune { return to[slices.Index(from, c)] }, label))
	default:
		r.line.verbatim(mark + "{")
		r.children(n)
		r.line.verbatim("}")
	}
}

func isOrdinalSuffix(s string) bool {
	switch s {
	case "st", "nd", "rd", "th", "er", "ère", "ème", "TM", "SM":
		return true
	}
	return false
}

func (r *renderer) formula(n *html.Node) {
	tex := inertTeX(dom.Text(n))
	switch {
	case tex == "":
	case dom.Attr(n, "display") != "block":
		r.line.verbatim("$" + tex + "$")
	case r.inCell || r.heading > 0:
		r.line.verbatim("$$" + tex + "$$")
	default:
		r.endParagraph()
		r.line.verbatim("$$" + tex + "$$")
		r.endParagraph()
	}
}

// inertTeX puts a formula on one line, and breaks up what markdown would read as a tag, a link or
// code by spaces and synonyms that TeX ignores.
func inertTeX(tex string) string {
	var b strings.Builder
	for line := range strings.SplitSeq(tex, "\n") {
		for i := range len(line) {
			c := line[i]
			if c == '%' && (i == 0 || line[i-1] != '\\') && len(line) < len(tex) {
				break // a comment, which would take the next line with it
			}
			if c == '`' {
				b.WriteString("‘")
				continue
			}
			b.WriteByte(c)
			if rest := line[i:]; opensTag(rest) || strings.HasPrefix(rest, "![") || strings.HasPrefix(rest, "](") {
				b.WriteByte(' ')
			}
		}
		b.WriteByte(' ')
	}
	tex = dom.Squeeze(b.String())
	if strings.HasSuffix(tex, `\`) {
		tex += " "
	}
	return tex
}
