package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/work"
)

const (
	// maxFormula, in bytes, and maxFormulaNodes bound the search for a closing delimiter.
	// They hold a derivation of twenty lines.
	maxFormula, maxFormulaNodes = 4000, 40
	// maxPlainFormula is the length up to which anything between "$$" is a formula, such as "a + b".
	maxPlainFormula = 20
)

// rawFormula is a formula within a text, from the start of its first delimiter to the end of its last.
type rawFormula struct {
	start, end int
	tex        string
	display    bool
}

// rawTeX reads the formulas that wait in plain text for a script to render them.
type rawTeX struct{ budget *work.Budget }

func mayHoldTeX(text string) bool {
	return strings.IndexByte(text, '$') >= 0 || strings.IndexByte(text, '\\') >= 0
}

// mark turns the formulas that a text holds between TeX delimiters into formula elements,
// so that they are not escaped as prose.
func (r rawTeX) mark(text *html.Node) {
	joinBrokenFormula(text)
	for at := 0; ; {
		i := strings.IndexAny(text.Data[at:], `$\`)
		if i < 0 {
			return
		}
		found, ok := delimitedTeX(text.Data, at+i)
		if !ok {
			// The search for a closing delimiter is a fast one, over bytes.
			const bytesPerStep = 64
			at = min(len(text.Data), at+i+2)
			searched := min(len(text.Data)-at, maxFormula)
			if !r.budget.Spend(searched / bytesPerStep) {
				return
			}
			continue
		}
		const nodesPerFormula = 3
		if !r.budget.AddNodes(nodesPerFormula) {
			return
		}
		text.Parent.InsertBefore(dom.NewText(text.Data[:found.start]), text)
		text.Parent.InsertBefore(dom.NewFormula(found.tex, found.display), text)
		text.Data = text.Data[found.end:]
		at = 0
	}
}

// joinBrokenFormula mends a displayed formula that a blog engine cut into lines with br.
func joinBrokenFormula(text *html.Node) {
	closer := missingCloser(text.Data)
	if closer == "" {
		return
	}
	var lines []string
	for n := text.NextSibling; n != nil && len(lines) < maxFormulaNodes; n = n.NextSibling {
		if n.DataAtom == atom.Br {
			lines = append(lines, "\n")
			continue
		}
		if n.Type != html.TextNode {
			return
		}
		lines = append(lines, n.Data)
		if strings.Contains(n.Data, closer) {
			for range lines {
				dom.Remove(text.NextSibling)
			}
			text.Data += strings.Join(lines, "")
			return
		}
	}
}

// missingCloser returns the delimiter that would end a displayed formula which text leaves open, or "".
func missingCloser(text string) string {
	switch {
	case strings.Count(text, "$$")%2 == 1:
		return "$$"
	case strings.Count(text, `\[`) > strings.Count(text, `\]`):
		return `\]`
	case strings.Contains(text, `\begin{`) && !strings.Contains(text, `\end{`):
		return `\end{`
	}
	return ""
}

var delimiters = [...]struct {
	open, close string
	display     bool
}{{"$$", "$$", true}, {`\[`, `\]`, true}, {`\(`, `\)`, false}, {"$", "$", false}}

// delimitedTeX reads the formula that starts at s[at], if one does.
func delimitedTeX(s string, at int) (rawFormula, bool) {
	rest := s[at:min(len(s), at+maxFormula)]
	if strings.HasPrefix(rest, `\begin{`) {
		tex := mathEnvironment(rest)
		return rawFormula{start: at, end: at + len(tex), tex: tex, display: true}, tex != ""
	}
	for _, d := range delimiters {
		after, opens := strings.CutPrefix(rest, d.open)
		if !opens {
			continue
		}
		tex, tail, closes := strings.Cut(after, d.close)
		if !closes || strings.Trim(tex, "$ \n") == "" {
			break
		}
		if d.open[0] == '$' && !looksLikeTeX(tex, tail, d.display) {
			break
		}
		end := at + len(d.open) + len(tex) + len(d.close)
		return rawFormula{start: at, end: end, tex: strings.TrimSpace(tex), display: d.display}, true
	}
	return rawFormula{}, false
}

// mathEnvironment returns the environment with which s begins, or "" if it is not closed or is not mathematics.
func mathEnvironment(s string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(s, `\begin{`), "}")
	if !dom.ContainsAny(name, "equation", "align", "gather", "eqnarray", "multline", "matrix", "cases") {
		return ""
	}
	closer := `\end{` + name + "}"
	index := strings.Index(s, closer)
	if index < 0 {
		return ""
	}
	return s[:index+len(closer)]
}

// looksLikeTeX tells a formula from two prices, or two shell variables, in one sentence. tail is what follows it.
func looksLikeTeX(tex, tail string, display bool) bool {
	if display {
		isPlain := len(tex) < maxPlainFormula && !strings.HasPrefix(tex, " ")
		return isPlain || strings.ContainsAny(tex, `\^_={`)
	}
	if tail != "" && opensPriceOrVariable(tail[0]) {
		return false
	}
	isTight := strings.TrimSpace(tex) == tex
	hasCommand := strings.Contains(tex, `\`) && strings.ContainsAny(tex, "{^_")
	return hasCommand || isTight && strings.ContainsAny(tex, `\^_{<*`)
}

// opensPriceOrVariable reports whether a dollar sign before c starts something, rather than ends a formula.
func opensPriceOrVariable(c byte) bool {
	return dom.IsDigit(c) || dom.IsLetter(c) || strings.IndexByte("_{", c) >= 0
}
