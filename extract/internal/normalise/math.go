package normalise

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/hidden"
)

// formulas reads the formulas that have markup of their own.
type formulas struct{ hidden *hidden.Set }

// holdsFormula reports whether the text in n is that of a formula. After pruning, any script with text is TeX.
func holdsFormula(n *html.Node) bool { return n.DataAtom == atom.Math || n.DataAtom == atom.Script }

// normalise replaces a formula, with every rendering of it that a library left, by its TeX.
func (f formulas) normalise(n *html.Node) {
	tex, display := formulaSource(n)
	if tex == "" {
		if isTeXScript(n) {
			dom.Drop(n)
		}
		if n.DataAtom == atom.Img {
			spellImage(n)
		}
		if n.Data == "mjx-container" && dom.Blank(dom.Text(n)) { // only the outlines of its letters are left
			showText(n, "[formula]")
		}
		// A rendering by KaTeX that cannot be read back is still all there is.
		if dom.HasClass(n, "katex-html") {
			f.hidden.Keep(n)
		}
		return
	}
	root := n
	for parent := root.Parent; parent != nil && isFormulaWrapper(parent); parent = root.Parent {
		root = parent
		display = display || isDisplayed(root)
	}
	if root.Parent == nil {
		return
	}
	if isTeXScript(n) {
		for before := dom.Preceding(root); before != nil && isMathJaxOutput(before); before = dom.Preceding(root) {
			dom.Remove(before)
		}
	}
	tex = dom.Visible(strings.TrimSpace(tex))
	if found, ok := delimitedTeX(tex, 0); ok && found.end == len(tex) {
		tex, display = found.tex, display || found.display
	}
	if inner, wrapped := strings.CutPrefix(tex, `{\displaystyle `); wrapped && strings.HasSuffix(inner, "}") {
		tex = inner[:len(inner)-1]
	}
	formula := dom.NewFormula(tex, display)
	if f.hidden.Conceals(root) {
		dom.Remove(root)
		return
	}
	if id := dom.Attr(root, "id"); id != "" {
		dom.SetAttr(formula, "id", id)
	}
	dom.Replace(root, formula)
}

func formulaSource(n *html.Node) (tex string, display bool) {
	display = isDisplayed(n)
	if tex := cmp.Or(dom.Attr(n, "data-math"), dom.Attr(n, "data-tex"), dom.Attr(n, "data-latex"), dom.Attr(n, "data-formula")); tex != "" {
		switch tex {
		case "inline", "block", "display", "true":
		default:
			return tex, display || n.DataAtom == atom.Div
		}
	}
	switch {
	case isTeXScript(n):
		return dom.Text(n), strings.Contains(dom.Attr(n, "type"), "display")
	case n.DataAtom == atom.Math:
		annotation := dom.Find(n, func(c *html.Node) bool {
			return c.Data == "annotation" && strings.Contains(strings.ToLower(dom.Attr(c, "encoding")), "tex") && !strings.HasPrefix(dom.Attr(c, "encoding"), "text/")
		})
		if annotation != nil {
			return dom.Text(annotation), display
		}
		if alt := dom.Attr(n, "alttext"); alt != "" {
			return alt, display
		}
		return mathMLToTeX(n), display
	case n.DataAtom == atom.Img:
		if dom.Closest(n, 1, dom.Hinted(dom.Math)) != nil || dom.ContainsAny(dom.Attr(n, "src"), "latex", "tex=", "mimetex", "mathtex", "/math/") {
			return cmp.Or(dom.Attr(n, "alt"), texInAddress(dom.Attr(n, "src"))), display
		}
	case dom.HasClass(n, "katex-mathml") && firstElement(n) == nil:
		return strippedSource(dom.Text(n)), display
	case dom.HasClass(n, "katex-html") && n.Parent.Parent != nil: // or else the formula has been replaced already
		tex, _ := renderedTeX(n)
		return tex, display
	case n.FirstChild != nil && n.FirstChild == n.LastChild && n.FirstChild.Type == html.TextNode:
		// Source that waits for a script to render it.
		if text := n.FirstChild.Data; dom.HasClass(n, "math", "math-inline", "math-display", "katex-eq", "latex", "tex") &&
			strings.ContainsAny(text, `\^_=`) && (n.DataAtom == atom.Span || n.DataAtom == atom.Div || n.DataAtom == atom.Code) {
			return text, display || n.DataAtom == atom.Div
		}
	}
	return "", false
}

// texInAddress returns what a server that draws formulas is asked for.
func texInAddress(src string) string {
	_, query, _ := strings.Cut(src, ".latex?")
	if query == "" {
		_, query, _ = strings.Cut(src, "tex=")
		query, _, _ = strings.Cut(strings.ReplaceAll(query, "+", " "), "&")
	}
	tex, _ := url.PathUnescape(strings.ReplaceAll(query, "&space;", " "))
	return tex
}

func isTeXScript(n *html.Node) bool {
	return n.DataAtom == atom.Script && strings.HasPrefix(strings.ToLower(dom.Attr(n, "type")), "math/tex")
}

func isDisplayed(n *html.Node) bool {
	mode := cmp.Or(dom.Attr(n, "display"), dom.Attr(n, "data-display"))
	return mode == "block" || mode == "true" || dom.ContainsAny(strings.ToLower(dom.Attr(n, "class")), "display", "math-block", "element-block")
}

func isFormulaWrapper(n *html.Node) bool {
	return strings.HasPrefix(n.Data, "mjx-") || isMathJaxOutput(n) || dom.HasClass(n, "katex", "katex-mathml", "katex-display",
		"MJX_Assistive_MathML", "mwe-math-element", "mwe-math-mathml-a11y")
}

func isMathJaxOutput(n *html.Node) bool {
	return dom.HasClass(n, "MathJax", "MathJax_Preview", "MathJax_Display", "MathJax_CHTML", "MathJax_SVG", "MathJax_SVG_Display", "MJXc-display")
}
