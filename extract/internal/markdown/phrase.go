package markdown

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// phrase gathers an inline element.
func (g *gatherer) phrase(n *html.Node) {
	switch n.DataAtom {
	case atom.Br:
		if g.line.breaking {
			g.endParagraph()
		} else {
			g.line.lineBreak()
		}
	case atom.B, atom.Strong:
		g.marked(n, bold)
	case atom.I, atom.Em:
		if g.term { // the slanted parameters of a signature would fill it with asterisks
			g.children(n)
		} else {
			g.marked(n, italic)
		}
	case atom.Del, atom.S, atom.Strike:
		g.marked(n, struck)
	case atom.A:
		g.link(n)
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		g.codeSpan(n)
	case atom.Q:
		g.quotation(n)
	case atom.Sup:
		g.script(n, "^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
	case atom.Sub:
		g.script(n, "_", "₀₁₂₃₄₅₆₇₈₉₊₋₋")
	case atom.Math:
		g.formula(n)
	default:
		g.children(n)
	}
}

func (g *gatherer) marked(n *html.Node, mark marks) {
	outer := g.line.wanted
	g.line.wanted.marks |= mark
	g.children(n)
	g.line.wanted = outer
}

func (g *gatherer) quotation(n *html.Node) {
	if hasText(n) {
		g.line.text("“")
		g.children(n)
		g.line.text("”")
	}
}

func (g *gatherer) link(n *html.Node) {
	outer := g.line.wanted
	if hasText(n) {
		g.linkTo(n)
	}
	// Two links that touch are apart on the screen, unless the writing has no spaces.
	touchesLink := n.PrevSibling != nil && n.PrevSibling.DataAtom == atom.A && g.line.previous.link != 0
	if touchesLink && g.line.previous.link != g.line.wanted.link {
		g.line.softSpace()
	}
	g.children(n)
	g.line.wanted = outer
}

// linkTo makes the text to come a link. Its target is resolved only if it is ever written.
func (g *gatherer) linkTo(link *html.Node) {
	href := dom.Attr(link, "href")
	if href == "" || len(href) > maxTarget {
		return
	}
	if len(g.hrefs) == 0 || g.hrefs[len(g.hrefs)-1] != href {
		g.hrefs = append(doubled(g.hrefs), href)
	}
	g.line.wanted.link = int32(len(g.hrefs))
}

// codeSpan keeps code in one piece, so a link in it counts only if it holds all of it.
func (g *gatherer) codeSpan(n *html.Node) {
	var link *html.Node
	for c := n.FirstChild; c != nil; c = dom.Next(c, n) {
		if dom.IsBlock(c) {
			g.children(n)
			return
		}
		if link == nil && c.DataAtom == atom.A {
			link = c
		}
	}
	outer := g.line.wanted
	text := g.textWithin(n)
	if link != nil && dom.Text(link) == text {
		g.linkTo(link)
	}
	g.line.code(text)
	g.line.wanted = outer
}

// script marks an exponent or a subscript, which as plain digits would change the number before it.
func (g *gatherer) script(n *html.Node, mark, digits string) {
	const plain = "0123456789+-−"
	const maxScript = 40     // bytes; anything longer is small print
	label, _ := dom.Label(n) // empty if it is long
	isNumber := label != "" && strings.Trim(label, plain) == ""
	isOnlySigns := !isNumber && dom.Fold(label) == "" // such as "®" or "†"
	readsWellAsIs := isOnlySigns || strings.HasPrefix(label, "[") || isOrdinalSuffix(label)
	switch {
	case readsWellAsIs || len(label) > maxScript:
		g.children(n)
	case isNumber && dom.Find(n, dom.Is(atom.A, atom.Sup, atom.Sub)) == nil:
		from, to := []rune(plain), []rune(digits)
		g.line.text(strings.Map(func(c rune) rune { return to[slices.Index(from, c)] }, label))
	default:
		g.line.text(mark + "{")
		g.children(n)
		g.line.text("}")
	}
}

func isOrdinalSuffix(s string) bool {
	switch s {
	case "st", "nd", "rd", "th", "er", "ère", "ème", "TM", "SM":
		return true
	}
	return false
}

func (g *gatherer) formula(n *html.Node) {
	tex := oneLineTeX(dom.Visible(dom.Text(n)))
	switch {
	case tex == "":
	case dom.Attr(n, "display") != "block":
		g.line.add(tex, formula)
	case g.oneLine():
		g.line.add(tex, displayFormula)
	default:
		g.endParagraph()
		g.line.add(tex, displayFormula)
		g.endParagraph()
	}
}

// oneLineTeX drops comments, each of which would take the next line with it.
func oneLineTeX(tex string) string {
	if !strings.Contains(tex, "\n") {
		return dom.Squeeze(tex)
	}
	var b strings.Builder
	for text := range strings.SplitSeq(tex, "\n") {
		b.WriteString(withoutTeXComment(text) + " ")
	}
	return dom.Squeeze(b.String())
}

func withoutTeXComment(line string) string {
	for i := range len(line) {
		isEscaped := i > 0 && line[i-1] == '\\'
		if line[i] == '%' && !isEscaped {
			return line[:i]
		}
	}
	return line
}
