package normalise

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/hidden"
	"webfetch/extract/internal/work"
)

// formulas reads the formulas that have markup of their own.
type formulas struct {
	hidden *hidden.Set
	budget *work.Budget
}

// holdsFormula reports whether the text in n is that of a formula. After pruning, any script with text is TeX.
func holdsFormula(n *html.Node) bool { return n.DataAtom == atom.Math || n.DataAtom == atom.Script }

// normalise replaces a formula, with every rendering of it that a library left, by its TeX.
func (f formulas) normalise(n *html.Node) {
	tex, display := f.source(n)
	if tex == "" {
		f.withoutSource(n)
		return
	}
	root := n
	for root.Parent != nil && isFormulaWrapper(root.Parent) {
		root = root.Parent
		display = display || isDisplayed(root)
	}
	if root.Parent == nil {
		return
	}
	if isTeXScript(n) {
		removeRenderingsBefore(root)
	}
	if f.hidden.Conceals(root) {
		dom.Remove(root)
		return
	}
	tex, isDelimitedAsDisplay := bareTeX(tex)
	formula := dom.NewFormula(tex, display || isDelimitedAsDisplay)
	if id := dom.Attr(root, "id"); id != "" {
		dom.SetAttr(formula, "id", id)
	}
	dom.Replace(root, formula)
}

// withoutSource makes the best of an element that has no TeX.
func (f formulas) withoutSource(n *html.Node) {
	switch {
	case isTeXScript(n):
		dom.Drop(n)
	case n.Data == "mjx-container" && dom.Blank(dom.Text(n)): // only the outlines of its letters are left
		showText(n, "[formula]")
	case dom.HasClass(n, "katex-html"): // a rendering that cannot be read back is still all there is
		f.hidden.Keep(n)
	}
}

// removeRenderingsBefore removes what MathJax 2 has drawn ahead of the script with the source.
func removeRenderingsBefore(source *html.Node) {
	for n := dom.Preceding(source); n != nil && isMathJaxOutput(n); n = dom.Preceding(source) {
		dom.Remove(n)
	}
}

// bareTeX takes off what a source has around its formula, and reports whether that said to display it.
func bareTeX(source string) (tex string, display bool) {
	tex = dom.Visible(strings.TrimSpace(source))
	if found, ok := delimitedTeX(tex, 0); ok && found.end == len(tex) {
		tex, display = found.tex, found.display
	}
	if inner, wrapped := strings.CutPrefix(tex, `{\displaystyle `); wrapped && strings.HasSuffix(inner, "}") {
		tex = strings.TrimSuffix(inner, "}")
	}
	return tex, display
}

// source returns the TeX that n holds or stands for, or "".
func (f formulas) source(n *html.Node) (tex string, display bool) {
	display = isDisplayed(n)
	if tex := texInAttribute(n); tex != "" {
		return tex, display || n.DataAtom == atom.Div
	}
	switch {
	case isTeXScript(n):
		return dom.Text(n), strings.Contains(dom.Attr(n, "type"), "display")
	case n.DataAtom == atom.Math:
		return texOfMathML(n, f.budget), display
	case n.DataAtom == atom.Img:
		return texOfImage(n), display
	case dom.HasClass(n, "katex-mathml") && firstElement(n) == nil:
		return strippedSource(dom.Text(n)), display
	case dom.HasClass(n, "katex-html") && n.Parent.Parent != nil: // or else the formula has been replaced already
		tex, _ := renderedTeX(n, 0)
		return tex, display
	case waitsToBeRendered(n):
		return n.FirstChild.Data, display || n.DataAtom == atom.Div
	}
	return "", false
}

func texInAttribute(n *html.Node) string {
	tex := cmp.Or(
		dom.Attr(n, "data-math"),
		dom.Attr(n, "data-tex"),
		dom.Attr(n, "data-latex"),
		dom.Attr(n, "data-formula"),
	)
	switch tex {
	case "inline", "block", "display", "true": // these only say that it is one
		return ""
	}
	return tex
}

func texOfMathML(math *html.Node, budget *work.Budget) string {
	if annotation := dom.Find(math, isTeXAnnotation); annotation != nil {
		return dom.Text(annotation)
	}
	if alt := dom.Attr(math, "alttext"); alt != "" {
		return alt
	}
	return mathMLToTeX(math, budget)
}

func isTeXAnnotation(n *html.Node) bool {
	if n.Data != "annotation" {
		return false
	}
	encoding := dom.Attr(n, "encoding")
	return strings.Contains(strings.ToLower(encoding), "tex") && !strings.HasPrefix(encoding, "text/")
}

func texOfImage(img *html.Node) string {
	src := dom.Attr(img, "src")
	isDrawnFromTeX := dom.ContainsAny(src, "latex", "tex=", "mimetex", "mathtex", "/math/")
	if !isDrawnFromTeX && dom.Closest(img, 1, dom.Hinted(dom.Math)) == nil {
		return ""
	}
	return cmp.Or(dom.Attr(img, "alt"), texInAddress(src))
}

// waitsToBeRendered recognises an element whose text is a source for a script.
func waitsToBeRendered(n *html.Node) bool {
	text := onlyText(n)
	if text == nil || !dom.Is(atom.Span, atom.Div, atom.Code)(n) {
		return false
	}
	isNamed := dom.HasClass(n, "math", "math-inline", "math-display", "katex-eq", "latex", "tex")
	return isNamed && strings.ContainsAny(text.Data, `\^_=`)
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
	if mode == "block" || mode == "true" {
		return true
	}
	return dom.ContainsAny(strings.ToLower(dom.Attr(n, "class")), "display", "math-block", "element-block")
}

func isFormulaWrapper(n *html.Node) bool {
	if strings.HasPrefix(n.Data, "mjx-") || isMathJaxOutput(n) {
		return true
	}
	return dom.HasClass(n, "katex", "katex-mathml", "katex-display", "MJX_Assistive_MathML", "mwe-math-element",
		"mwe-math-mathml-a11y")
}

func isMathJaxOutput(n *html.Node) bool {
	return dom.HasClass(n, "MathJax", "MathJax_Preview", "MathJax_Display", "MathJax_CHTML", "MathJax_SVG",
		"MathJax_SVG_Display", "MJXc-display")
}
