package normalise

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// mathMLToTeX writes presentation MathML as TeX. Symbols stay as their Unicode characters.
func mathMLToTeX(n *html.Node) string {
	var w texWriter
	w.children(n, "")
	return w.String()
}

type texWriter struct{ strings.Builder }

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
		if strings.ContainsRune("{}%#&$_", r) {
			w.WriteByte('\\')
		}
		w.WriteRune(r)
	}
}

func (w *texWriter) element(n *html.Node) {
	switch n.Data {
	case "annotation", "annotation-xml", "mphantom", "none", "mprescripts":
	case "mi":
		if name, _ := dom.Label(n); utf8.RuneCountInString(name) > 1 {
			w.fill(`\mathrm{@}`, n)
		} else {
			w.children(n, "")
		}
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
		if thickness := dom.Attr(n, "linethickness"); thickness != "" && isAtMost(thickness, 0) {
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
		w.symbols(attrOr(n, "open", "("))
		w.children(n, ",")
		w.symbols(attrOr(n, "close", ")"))
	case "mtable":
		w.WriteString(`\begin{matrix}`)
		w.children(n, ` \\ `)
		w.WriteString(`\end{matrix}`)
	case "mtr", "mlabeledtr":
		w.children(n, " & ")
	default:
		w.children(n, "")
	}
}

// fill writes a template in which 1, 2 and 3 are the children of n, @ is all of them, and < is the
// first as the base of a script.
func (w *texWriter) fill(template string, n *html.Node) {
	parts := dom.Elements(n)
	for i := range len(template) {
		switch c := template[i]; {
		case c == '@':
			w.children(n, "")
		case c == '<' && len(parts) > 0 && len(parts[0].Data) == len("mi"):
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

func accent(over *html.Node) string {
	mark := ""
	if parts := dom.Elements(over); len(parts) == 2 {
		mark, _ = dom.Label(parts[1])
	}
	switch mark {
	case "^", "ˆ", "\u0302":
		return `\hat{1}`
	case "¯", "ˉ", "‾", "―", "_", "\u0304":
		return `\bar{1}`
	case "→", "\u20d7":
		return `\vec{1}`
	case "~", "˜", "\u0303":
		return `\tilde{1}`
	case "˙", ".", "\u0307":
		return `\dot{1}`
	}
	return `\overset{2}{1}`
}

func attrOr(n *html.Node, key, fallback string) string {
	if dom.Has(n, key) {
		return dom.Attr(n, key)
	}
	return fallback
}
