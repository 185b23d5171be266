package normalise

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/work"
)

const (
	// maxFormula, in bytes, and maxFormulaNodes bound the search for a closing delimiter. They hold a derivation of twenty lines.
	maxFormula, maxFormulaNodes = 4000, 40
	// maxPlainFormula is the length up to which anything between "$$" is a formula, such as "a + b".
	maxPlainFormula = 20
)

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
			if at = min(len(text.Data), at+i+2); !r.budget.Spend(min(len(text.Data)-at, maxFormula) / bytesPerStep) {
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
		text.Data, at = text.Data[found.end:], 0
	}
}

// joinBrokenFormula mends a displayed formula that a blog engine cut into lines with br.
func joinBrokenFormula(text *html.Node) {
	var closer string
	switch s := text.Data; {
	case strings.Count(s, "$$")%2 == 1:
		closer = "$$"
	case strings.Count(s, `\[`) > strings.Count(s, `\]`):
		closer = `\]`
	case strings.Contains(s, `\begin{`) && !strings.Contains(s, `\end{`):
		closer = `\end{`
	default:
		return
	}
	var lines []string
	for n := text.NextSibling; n != nil && len(lines) < maxFormulaNodes && (n.Type == html.TextNode || n.DataAtom == atom.Br); n = n.NextSibling {
		if n.DataAtom == atom.Br {
			lines = append(lines, "\n")
			continue
		}
		if lines = append(lines, n.Data); strings.Contains(n.Data, closer) {
			for range lines {
				dom.Remove(text.NextSibling)
			}
			text.Data += strings.Join(lines, "")
			return
		}
	}
}

// delimitedTeX reads the formula that starts at s[at], if one does.
func delimitedTeX(s string, at int) (rawFormula, bool) {
	rest := s[at:min(len(s), at+maxFormula)]
	if name, isEnvironment := strings.CutPrefix(rest, `\begin{`); isEnvironment {
		name, _, _ = strings.Cut(name, "}")
		closer := `\end{` + name + "}"
		end := strings.Index(rest, closer) + len(closer)
		isMath := dom.ContainsAny(name, "equation", "align", "gather", "eqnarray", "multline", "matrix", "cases")
		return rawFormula{at, at + end, rest[:min(end, len(rest))], true}, isMath && end >= len(closer)
	}
	for _, d := range [...]struct {
		open, close string
		display     bool
	}{{"$$", "$$", true}, {`\[`, `\]`, true}, {`\(`, `\)`, false}, {"$", "$", false}} {
		after, opens := strings.CutPrefix(rest, d.open)
		if !opens {
			continue
		}
		tex, tail, closes := strings.Cut(after, d.close)
		ok := closes && strings.Trim(tex, "$ \n") != "" && (d.open[0] != '$' || looksLikeTeX(tex, tail, d.display))
		return rawFormula{at, at + len(d.open) + len(tex) + len(d.close), strings.TrimSpace(tex), d.display}, ok
	}
	return rawFormula{}, false
}

// looksLikeTeX tells a formula from two prices, or two shell variables, in one sentence.
func looksLikeTeX(tex, tail string, display bool) bool {
	if display {
		return strings.ContainsAny(tex, `\^_={`) || len(tex) < maxPlainFormula && !strings.HasPrefix(tex, " ")
	}
	glued := tail != "" && (tail[0]-'0' < 10 || dom.IsLetter(tail[0]) || tail[0] == '_' || tail[0] == '{')
	tight := strings.TrimSpace(tex) == tex
	return !glued && (tight && strings.ContainsAny(tex, `\^_{<*`) || strings.Contains(tex, `\`) && strings.ContainsAny(tex, "{^_"))
}
