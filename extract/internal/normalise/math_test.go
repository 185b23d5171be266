package normalise_test

import (
	"strings"
	"testing"

	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/normalise"
)

// checkFormulas compares the text of each piece of markup, with formulas in ‹›, or in «» if they are displayed.
func checkFormulas(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		page := parsed("<body>" + c[0])
		if err := normalise.Apply(t.Context(), page); err != nil {
			t.Fatal(err)
		}
		for n := page.Body; n != nil; n = dom.Next(n, page.Body) {
			if n.DataAtom == atom.Math && dom.Has(n, "display") {
				dom.SetText(n, "«"+dom.Text(n)+"»")
			} else if n.DataAtom == atom.Math {
				dom.SetText(n, "‹"+dom.Text(n)+"›")
			}
		}
		if got := dom.Squeeze(dom.Text(page.Body)); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestAFormulaIsReadOnceFromItsSource(t *testing.T) {
	const mathML = `<math alttext="x^2"><mi>y</mi></math>`
	checkFormulas(t, [][2]string{
		{mathML, "‹x^2›"},
		{`<math display=block><semantics><mi>y</mi><annotation encoding=application/x-TeX> x^2 </annotation></semantics></math>`, "«x^2»"},
		{`<math><semantics><mi encoding=tex>y</mi><annotation encoding=text/plain>why</annotation><annotation encoding=maple>z</annotation></semantics></math>`, "‹y›"},
		{`<math><mi>y</mi><annotation encoding=tex style=display:none>x^2</annotation></math>`, "‹x^2›"},
		{`<math><mi aria-hidden=true>y</mi></math>`, "‹y›"},
		{`<span class=katex-display><span class=katex>` + mathML + `<span>x2</span></span></span>`, "«x^2»"},
		{`<mjx-container display=true><mjx-math>x2</mjx-math>` + mathML + `</mjx-container>`, "«x^2»"},
		{`<span class=MathJax><math display=block alttext=x></math>x</span>`, "«x»"},
		{`a <span class=katex><span class=katex-html aria-hidden=true>x</span></span><span class=math aria-hidden=true>y</span>`, "a ‹x›"},
		{`<i>a</i><span class=MathJax_Preview>x</span><span class=MathJax>x</span><script type=math/tex>x</script>`, "a‹x›"},
		{`<span class=MathJax>y</span>` + mathML, "y‹x^2›"},
		{`<script type="math/tex; mode=display">x</script><script type=math/tex></script>`, "«x»"},
		{`a<span hidden data-tex=x>x</span>`, "a"},
		{`<span data-tex=x>y</span><div data-latex=x>y</div><span class=math-block data-math=x>y</span>`, "‹x›«x»«x»"},
		{`<span data-math=inline>y</span><code><span data-tex=x>y</span><span class=math>a=b</span></code>`, "yya=b"},
		{`<span data-tex="$$x^2$$"></span><span class=display data-tex="\(x\)"></span><span data-tex="\(x\) y"></span>`, `«x^2»«x»‹\(x\) y›`},
		{`<span data-tex="{\displaystyle x}"></span><span data-tex="{\displaystyle x} y"></span><span data-tex="{x}"></span>`, `‹x›‹{\displaystyle x} y›‹{x}›`},
		{`<span data-tex="\begin{array}x\end{array}"></span>`, `‹\begin{array}x\end{array}›`},
		{`<img class=math alt=x><img src=/latex.php alt=y><img src=a.png alt=z>`, "‹x›‹y›"},
		{`<img class=emoji alt=🍐><img class=emoji alt="` + longProse + `"><span class=emoji alt=x>y</span>`, "🍐y"},
		{`<span class=math>a=b</span><div class=latex>a=b</div><span class=math-display>a=b</span>`, "‹a=b›«a=b»«a=b»"},
		{`<span class=math>Sums </span><p class=math>a=b </p><span class=formula>a=b </span><span class=math>a=<i>b</i></span>`, "Sums a=b a=b a=b"},
	})
}

func TestTeXInProseIsToldFromPricesAndVariables(t *testing.T) {
	checkFormulas(t, [][2]string{
		{`So $x^2$, \(y\) and \[ z \] or $$a + b$$.`, "So ‹x^2›, ‹y› and «z» or «a + b»."},
		{`$ \frac{a}{b} $ $$ a = b $$`, `‹\frac{a}{b}› «a = b»`},
		{`\$5 or $x_1$`, `\$5 or ‹x_1›`},
		{`a \begin{align}x\end{align} b`, `a «\begin{align}x\end{align}» b`},
		{`$$a<br>= b$$ c<br>d`, "«a = b» cd"},
		{`\[a<br>b<br>c\]`, "«a b c»"},
		{`\begin{cases}a<br>b\end{cases}`, `«\begin{cases}a b\end{cases}»`},
		{"<div style=white-space:pre-wrap>$x^2$\ny", "‹x^2›y"},
		{`$$a<i>b</i>c$$`, "$$abc$$"},
		{`<code>$x^2$</code><kbd>$x^2$</kbd><samp>$x^2$</samp><tt>$x^2$</tt>`, strings.Repeat("$x^2$", 4)},
	})
	for _, prose := range []string{
		`$5 or $6`, `$5*$6`, `$a_b$c`, `$a_b$_c`, `$a_b${c}`, `$a_b and $ c`, `$a \ b $ c`, `$five$`, `$$ is dear and $$`, `$$and-dearer-than-we-thought$$`,
		`$$$$`, `\( \)`, `\(open`, `\begin{document}x\end{document}`, `\begin{align}x`, `C:\`,
	} {
		checkFormulas(t, [][2]string{{prose, prose}})
	}
}

func TestEveryMathMLNotationHasItsTeX(t *testing.T) {
	const a, b, c, two = "<mi>a</mi>", "<mi>b</mi>", "<mi>c</mi>", "<mn>2</mn>"
	for _, n := range [][2]string{
		{"<msqrt>" + a + b, `\sqrt{ab}`},
		{"<mroot>" + a + b, `\sqrt[b]{a}`},
		{"<mfrac>" + a + b, `\frac{a}{b}`},
		{"<mfrac>" + a, `\frac{a}{}`},
		{"<mfrac linethickness=2px>" + a + b, `\frac{a}{b}`},
		{"<mfrac linethickness=0pt>" + a + b, `\genfrac{}{}{0pt}{}{a}{b}`},
		{"<msup><mrow>" + a + b + "</mrow>" + c, `{ab}^{c}`},
		{"<msup>", `{}^{}`},
		{"<munder>" + a + b, `a_{b}`},
		{"<msubsup>" + a + b + c, `a_{b}^{c}`},
		{"<mover>" + a + "<mo>^</mo>", `\hat{a}`},
		{"<mover>" + a + "<mo>¯</mo>", `\bar{a}`},
		{"<mover>" + a + "<mo>→</mo>", `\vec{a}`},
		{"<mover>" + a + "<mo>~</mo>", `\tilde{a}`},
		{"<mover>" + a + "<mo>˙</mo>", `\dot{a}`},
		{"<mover>" + a + b, `\overset{b}{a}`},
		{"<mfenced>" + a + b, `(a,b)`},
		{"<mfenced open={ close='' separators=''>" + a + b, `\{ab`},
		{"<mfenced separators='; ,'>" + a + b + c + a, `(a;b,c,a)`},
		{"<mtable> <mtr> <mtd>" + a + "</mtd><mtd>" + b + "</mtd></mtr><mtr><mtd>" + c, `\begin{matrix}a & b \\ c\end{matrix}`},
		{"<mtext>5% \\</mtext><mspace></mspace><mglyph alt=g></mglyph><mphantom>" + a, `\text{5\% \backslash } g`},
		{"<maction>" + a + b, `a`},
		{"<mi>sin</mi><mo>\u2061</mo>" + a + "<mo>\u2063</mo>" + two + "<mo>\u2064</mo>" + b, `\mathrm{sin} a,2+b`},
		{two + "<mo>\u2062</mo>" + a + "<mo>\u2062</mo>" + two + two + "<mo>\u2062</mo>", `2a×2\,2`},
		{a + "<mo>\u2062</mo><mfrac>" + a + b + "</mfrac>" + two + "<mo>\u2062</mo><mfrac>" + a + b, `a\frac{a}{b}2×\frac{a}{b}`},
		{"<mi mathvariant=bold>a</mi><mi mathvariant=double-struck>R</mi><mi mathvariant=script>L</mi><mi mathvariant=fraktur>g</mi>", `\mathbf{a}\mathbb{R}\mathcal{L}\mathfrak{g}`},
		{"<mstyle><mn>12</mn>", `12`},
		{"<menclose notation=radical>" + a, `\sqrt{a}`},
		{"<menclose notation=updiagonalstrike>" + a, `\cancel{a}`},
		{"<menclose>" + a, `\overline{)a}`},
		{"<menclose notation=longdiv>" + a, `\overline{)a}`},
		{"<menclose notation=top>" + a, `\overline{a}`},
		{"<menclose notation=bottom>" + a, `\underline{a}`},
		{"<menclose notation=actuarial>" + a, `\overline{a}|`},
		{"<menclose notation=box>" + a, `\boxed{a}`},
		{"<mmultiscripts>" + a + b + "<none/><none/>" + c + "<mprescripts/>" + b + c, `{}_{b}^{c}a_{b}{}^{c}`},
		{a + "<mmultiscripts></mmultiscripts><apply></apply>", `a`},
		{"<apply><minus/>" + a, `(-{a})`},
		{"<apply><plus/>" + a + b, `({a}+{b})`},
		{"<apply><sin/>" + a, `\mathrm{sin}({a})`},
		{"<apply><ci>f</ci>" + a + b, `f({a},{b})`},
	} {
		checkFormulas(t, [][2]string{{"<math display=block>" + n[0], "«" + n[1] + "»"}})
	}
}
