package normalise

import (
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/work"
)

// mathMLToTeX writes presentation MathML as TeX. Symbols stay as their Unicode characters.
func mathMLToTeX(n *html.Node, budget *work.Budget) string {
	w := texWriter{budget: budget}
	w.children(n, "")
	return w.String()
}

type texWriter struct {
	strings.Builder
	budget *work.Budget
}

func (w *texWriter) children(n *html.Node, separator string) {
	first := true
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if c.Type == html.TextNode {
			w.symbols(strings.TrimSpace(c.Data))
			continue
		}
		if !first {
			w.WriteString(separator)
		}
		first = false
		w.element(c)
	}
}

func (w *texWriter) symbols(text string) {
	for _, r := range text {
		switch {
		case r == '\\':
			if w.budget.AddContent(1) { // its name is eleven times as long
				w.WriteString(`\backslash `)
			}
		case strings.ContainsRune("{}%#&$_", r):
			w.WriteString(`\` + string(r))
		default:
			w.WriteRune(r)
		}
	}
}

func (w *texWriter) element(n *html.Node) {
	switch n.Data {
	case "annotation", "annotation-xml", "mphantom", "none", "mprescripts":
	case "mi", "mstyle", "ci":
		w.fill(variant(n), n)
	case "mo":
		w.operator(n)
	case "mn", "cn":
		if endsInDigit(w.String()) { // two numbers side by side are not one
			w.WriteString(`\,`)
		}
		w.children(n, "")
	case "mglyph":
		w.symbols(dom.Attr(n, "alt"))
	case "semantics", "maction":
		w.fill("1", n)
	case "menclose":
		w.fill(enclosure(dom.Attr(n, "notation")), n)
	case "mmultiscripts":
		w.multiscripts(n)
	case "apply":
		w.application(n)
	case "mtext", "ms":
		w.WriteString(`\text{`)
		w.symbols(dom.Text(n))
		w.WriteByte('}')
	case "mspace":
		w.WriteByte(' ')
	case "msqrt":
		w.fill(`\sqrt{@}`, n)
	case "mroot":
		w.fill(`\sqrt[2]{1}`, n)
	case "mfrac":
		if hasNoRule(n) {
			w.fill(`\genfrac{}{}{0pt}{}{1}{2}`, n)
		} else {
			w.fill(`\frac{1}{2}`, n)
		}
	case "msup":
		w.fill("<^{2}", n)
	case "msub", "munder":
		w.fill("<_{2}", n)
	case "msubsup", "munderover":
		w.fill("<_{2}^{3}", n)
	case "mover":
		w.fill(accent(n), n)
	case "mfenced":
		w.fenced(n)
	case "mtable", "mstack":
		w.WriteString(`\begin{matrix}`)
		w.children(n, ` \\ `)
		w.WriteString(`\end{matrix}`)
	case "mtr", "mlabeledtr":
		w.children(n, " & ")
	default:
		w.children(n, "")
	}
}

// hasNoRule recognises a fraction that is drawn without its line, as a binomial coefficient is.
func hasNoRule(fraction *html.Node) bool {
	thickness := dom.Attr(fraction, "linethickness")
	return thickness != "" && strings.Trim(thickness, "0.ptxem%") == ""
}

// fill writes a template in which 1, 2 and 3 are the children of n, @ is all of them, and < is the
// first as the base of a script.
func (w *texWriter) fill(template string, n *html.Node) {
	parts := dom.Elements(n)
	for i := range len(template) {
		switch c := template[i]; {
		case c == '@':
			w.children(n, "")
		case c == '<' && len(parts) > 0 && isToken(parts[0]):
			w.element(parts[0])
		case c == '<':
			w.fill("{1}", n)
		case c >= '1' && c <= '3':
			if int(c-'1') < len(parts) {
				w.element(parts[c-'1'])
			}
		default:
			w.WriteByte(c)
		}
	}
}

// isToken recognises mi, mn, mo and the like, which need no braces. Only their names have two letters.
func isToken(n *html.Node) bool { return len(n.Data) == len("mi") }
