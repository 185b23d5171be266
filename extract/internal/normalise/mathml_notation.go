package normalise

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// isInvisibleOperator recognises MathML's characters for application, times, a separator and plus.
func isInvisibleOperator(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) == len("\u2061") && text >= "\u2061" && text <= "\u2064"
}

// operator writes an invisible one where leaving it out would join two things into one.
func (w *texWriter) operator(n *html.Node) {
	switch text, _ := dom.Label(n); text {
	case "\u2061":
		w.WriteByte(' ')
	case "\u2062":
		if next := dom.Following(n); next != nil && w.wouldJoin(next) {
			w.WriteString("×")
		}
	case "\u2063":
		w.WriteByte(',')
	case "\u2064":
		w.WriteByte('+')
	default:
		w.children(n, "")
	}
}

// wouldJoin reports whether a factor would be read as more digits, or as the fraction of a mixed number.
func (w *texWriter) wouldJoin(factor *html.Node) bool {
	return startsWithDigit(firstText(factor)) || factor.Data == "mfrac" && endsInDigit(w.String())
}

// multiscripts writes a base with pairs of a subscript and a superscript: after it, and from mprescripts on before it.
func (w *texWriter) multiscripts(n *html.Node) {
	parts := dom.Elements(n)
	if len(parts) == 0 {
		return
	}
	after, before := parts[1:], parts[:0]
	if i := slices.IndexFunc(after, func(c *html.Node) bool { return c.Data == "mprescripts" }); i >= 0 {
		after, before = after[:i], after[i+1:]
	}
	w.scripts(before, false)
	w.element(parts[0])
	w.scripts(after, true)
}

// scripts writes pairs of a subscript and a superscript. Each pair has an empty base, unless one comes just before.
func (w *texWriter) scripts(scripts []*html.Node, afterBase bool) {
	for i, script := range scripts {
		opener := "^{"
		if i%2 == 0 {
			opener = "_{"
			if i > 0 || !afterBase {
				w.WriteString("{}")
			}
		}
		if script.FirstChild != nil {
			w.WriteString(opener)
			w.element(script)
			w.WriteByte('}')
		}
	}
}

// fenced repeats the last of its separators, if it has any.
func (w *texWriter) fenced(n *html.Node) {
	separators := []rune(strings.Join(strings.Fields(attrOr(n, "separators", ",")), ""))
	w.symbols(attrOr(n, "open", "("))
	for i, part := range dom.Elements(n) {
		if i > 0 && len(separators) > 0 {
			w.symbols(string(separators[min(i, len(separators))-1]))
		}
		w.element(part)
	}
	w.symbols(attrOr(n, "close", ")"))
}

// application writes content MathML, whose first child is the operator.
func (w *texWriter) application(n *html.Node) {
	parts := dom.Elements(n)
	if len(parts) == 0 {
		return
	}
	name := parts[0].Data
	sign := infix(name)
	switch {
	case parts[0].FirstChild != nil:
		w.element(parts[0])
	case sign == "":
		w.WriteString(`\mathrm{` + dom.Fold(name) + "}")
	}
	w.WriteByte('(')
	for i, part := range parts[1:] {
		isUnary := len(parts) == 2 && sign != ""
		if i > 0 || isUnary {
			w.WriteString(cmp.Or(sign, ","))
		}
		w.WriteByte('{')
		w.element(part)
		w.WriteByte('}')
	}
	w.WriteByte(')')
}

func infix(operator string) string {
	return map[string]string{
		"plus": "+", "minus": "-", "times": "×", "divide": "/", "power": "^",
		"eq": "=", "neq": "≠", "lt": "<", "gt": ">", "leq": "≤", "geq": "≥",
	}[operator]
}

// variant returns the template for the typeface of n, which tells a vector from a number, and ℝ from R.
func variant(n *html.Node) string {
	switch dom.Attr(n, "mathvariant") {
	case "bold", "bold-italic":
		return `\mathbf{@}`
	case "double-struck":
		return `\mathbb{@}`
	case "script", "bold-script":
		return `\mathcal{@}`
	case "fraktur", "bold-fraktur":
		return `\mathfrak{@}`
	}
	if n.Data != "mstyle" && utf8.RuneCountInString(firstText(n)) > 1 {
		return `\mathrm{@}`
	}
	return "@"
}

func enclosure(notation string) string {
	switch {
	case strings.Contains(notation, "radical"):
		return `\sqrt{@}`
	case strings.Contains(notation, "strike"):
		return `\cancel{@}`
	case notation == "" || strings.Contains(notation, "longdiv"):
		return `\overline{)@}`
	case notation == "top":
		return `\overline{@}`
	case notation == "bottom":
		return `\underline{@}`
	case notation == "actuarial":
		return `\overline{@}|`
	}
	return `\boxed{@}`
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
