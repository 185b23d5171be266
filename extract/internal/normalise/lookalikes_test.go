package normalise_test

import (
	"strings"
	"testing"
)

// These tests give each pass markup that only resembles its case, or is its case in a rarer form.

func TestLinksThatOnlyLookLikeWidgets(t *testing.T) {
	check(t, [][2]string{
		{`<h2>Pears <code class=anchor href=#x>plums</code></h2>`, "## Pears `plums`"},
		{`<h2>Pears <a href=#x></a> and plums</h2>`, "## Pears and plums"},
	})
	checkTree(t, [][2]string{
		{`<p><a href=#x><img></a>`, "p(a(img()))"},
		{`<h2><a href=#x><img></a>Pears</h2>`, "h2(Pears)"},
	})
}

func TestControlsThatOnlyLookLikeContent(t *testing.T) {
	check(t, [][2]string{
		{`<select name=size><option value="">Choose<option value=s>S<option> <option>M</select>`, "S / M"},
		{`<select name=page-size><option>10<option>20</select>`, ""},
		{`<select name=size>` + strings.Repeat("<option>S", 31) + `</select>`, ""},
		{`<div>Pears <button>§</button></div><p><button>¶</button> Plums<h2><button>[edit]</button></h2><p><button>#</button> Figs`, "Pears⏎⏎Plums⏎⏎Figs"},
		{`<div>Is it <button><p>ripe</p><p>or not?</p></button> to pick</div>`, "Is it⏎⏎ripe⏎⏎or not?⏎⏎to pick"},
		{`<div>Pears are ripe <button>Order</button></div>`, "Pears are ripe"},
	})
}

func TestNotesThatOnlyLookLikeFootnotes(t *testing.T) {
	const note = "In a warm year only."
	check(t, [][2]string{
		{`<p>Ripe<sup title="` + note + `"><b>1</b> or <b>2</b></sup>`, "Ripe^{**1** or **2**}"},
		{`<p>Ripe<sup><a href=#n>1</a></sup><span class=tooltiptext hidden>` + note + `</span>`, "Ripe[1]"},
		{`<p>Ripe<sup title="` + note + `">1</sup><span class=ref hidden>Never shown.</span>`, "Ripe¹"},
		{`<p>Ripe<sup title="` + note + `">1</sup><span class=footnote>In a cold year.</span>`, "Ripe[1]⏎[1] In a cold year."},
		{`<p>Ripe<sup><a href=n title="` + note + `">1</a></sup>`, "Ripe^{[1](n)}"},
		{`<p>Ripe<sup>1</sup><span class=tooltip hidden>` + note + `</span>`, "Ripe[1]⏎[1] " + note},
		{`<p>Ripe<sup>1</sup><span class=tooltip hidden>` + tooLong + `</span>`, "Ripe¹"},
		{`<p>Ripe<span class=note title="` + note + `"></span>`, "Ripe"},
		{`<p>Ripe<button class=footnote>See the note on pears</button>.`, "RipeSee the note on pears."},
		{`<div>Ripe<sup>1</sup><div class=footnote>` + note + `</div></div>`, "Ripe[1]⏎[1] " + note},
		{`<div class=footnote title="` + note + `">1</div>`, "1"},
		{`<p>Ripe <span class=sidenote>` + note + `</span>`, "Ripe [1]⏎[1] " + note},
		{`<p>Ripe<u><span class=sidenote>` + note + `</span></u>`, "Ripe[1]⏎[1] " + note},
		{`<p>Ripe<span class=footnote id=n hidden><a class=footnote href=#n>1</a></span>`, "Ripe"},
		{`<p>Ripe<sup class=footnote title="` + note + `" data-note="` + note + `">1</sup>`, "Ripe[1]⏎[1] " + note},
		{`<p>Ripe<sup>1</sup><span class=footnote> <b>1</b> In <em>a</em> year<br>of 2 m<sup>2</sup></span>`, "Ripe[1]⏎[1] In *a* year of 2 m²"},
		{`<p>Ripe<sup>1</sup><span class=footnote><sup>a</sup> ` + note + `</span>`, "Ripe[1]⏎[1] a " + note},
		{`<p>Ripe<sup class=footnote href=# title="` + note + `">1</sup><i id="">x</i>`, "Ripe[1]*x*⏎[1] " + note},
	})
	expect(t, "[1] The orchard", true, `<p>Ripe<span class=sidenote>`+tooLong+`</span>`)
	expect(t, "Never", false, `<p>Ripe<sup class=x-footnote id=a>1</sup><sup><a href=#b>2</a></sup><p id=b hidden>Never shown.`, `<p>Ripe<sup id=a>1</sup><span hidden class=sidenote-x></span><b class=fn hidden>Never shown.</b>`)
}

func TestANoteThatThereIsNoRoomForIsNotGivenInPart(t *testing.T) {
	for _, around := range []string{"em", "b"} {
		page := parsed(`<p>Ripe<sup>1</sup><span class=footnote hidden><` + around + `>MARK` + strings.Repeat("<br>x", 45_001) + `</span>`)
		if got := written(page); strings.Contains(got, "MARK") || !page.Partial {
			t.Errorf("in %s, partial is %v: %.40s", around, page.Partial, got)
		}
	}
}

func TestAHeaderJoinsOnlyTheTableThatFitsUnderIt(t *testing.T) {
	const header, rows = `<table><tr><th>A<th>B</table>`, `<table><tr><td>1<td>2<tr><td>3<td>4</table>`
	const joined = "| A | B |"
	expect(t, joined, true, header+rows, `<table><thead><tr><td>A<td>B</table>`+rows, header+`<div><div>`+rows, `<table><tr><th>A<th>B<th></table>`+rows)
	expect(t, joined, false,
		header, header+`<div></div>`+rows, header+`<table></table>`, header+strings.Repeat(`<div>`, 5)+rows,
		header+`<table><tr><td>1<td>2<td>3<tr><td>4<td>5<td>6</table>`, `<table><tr><td>A<td>B</table>`+rows,
	)
	expect(t, "A B", true, header+`<table></table>`, header+`<table><tr><td>1<td>2<td>3</table>`, header+`<p>Pears`, header)
}

func TestOnlyRowsOfCellsMakeATable(t *testing.T) {
	const row = `<div role=row><div role=cell>1</div><div role=cell>2</div></div>`
	expect(t, "| 1 | 2 |", true, `<div role=table><div role=rowgroup>`+row+row+`</div></div>`)
	expect(t, "|", false,
		`<div role=list>`+row+row+`</div>`, `<div role=table><p>Pears</p>`+row+row+`<i></i></div>`, `<pre role=table>`+row+row+`</pre>`,
		`<div role=table><div role=rowgroup><div role=rowgroup>`+row+row+`</div></div></div>`,
	)
	expect(t, "| 3 | 4 |", true, `<table><tr><td>1<td>`+strings.Repeat("<b>x</b>", 13)+`<tr><td>3<td>4</table>`)
}

func TestIconsAreNamedUnderAHeaderOrAmongData(t *testing.T) {
	const tick = `<td><i class=fa-check></i>`
	expect(t, "| ✓ | ✓ |", true, `<table><tr><th>A<th>B<tr>`+tick+tick+`</table>`)
	expect(t, "✓", false, `<table><tr><td>A<td><a href=b>B</a><tr>`+tick+tick+`</table>`, `<table><tr><th><th><tr>`+tick+tick+`</table>`)
	for cell, want := range map[string]string{
		`<svg aria-label=Yes><title>No</title></svg>`: "Yes", `<b></b><i class=fa-check></i>`: "✓", `<i class=fa-check></i>4`: "✓ 4",
		`<i class=fa-check></i>` + strings.Repeat("<i></i>", 20) + "4": "✓ 4", `<i class=fa-check></i>` + strings.Repeat("<i></i>", 400) + "4": "✓ 4",
		`<i class=sr-only>Yes, in every plan that we sell, and in those to come</i><i class=fa-check></i>`: "✓",
	} {
		expect(t, "| x | "+want+" |", true, "<table><tr><th>A<th>B<tr><td>a<td>b<tr><td>x<td>"+cell)
	}
	checkTree(t, [][2]string{
		{`<p><i class=sr-only>Yes</i>`, "p()"},
		{`<table><tr><td><i aria-hidden=true></i><i class=sr-only>Yes, in every plan we sell</i></table>`, "div(div(div(div( ))))"},
		{`<table><tr><td><svg aria-label=Yes></svg></table>`, "div(div(div(div( ))))"},
		{`<p><svg class=math></svg><i class=material-icons><b></b></i>`, "p(i(b()))"},
	})
}

func TestStylesShiftAndBracketOnlyWhatTheyFit(t *testing.T) {
	const raised = `<span style=vertical-align:super>`
	check(t, [][2]string{
		{`<p>10` + raised + `6</span>`, "10⁶"},
		{`<p>Pears ` + raised + `New this week</span>`, "Pears New this week"},
		{`<p>Pears ` + raised + `<u>2</u></span>`, "Pears 2"},
		{`<p>Pears ` + raised + `2<u>3</u></span>`, "Pears 23"},
		{`<p>10<sup>` + raised + `6</span></sup>`, "10⁶"},
		{`<p>A scion<span role=tooltip>a shoot</span> or stock<span class=tooltiptext>a root</span>`, "A scion (a shoot) or stock (a root)"},
		{`<p><span role=tooltip>a shoot</span> <span role=tooltip>a root</span>`, "a shoot a root"},
		{`<p>Pears<span role=tooltip>!</span><p>*<span role=tooltip>ripe</span>`, "Pears!⏎⏎*ripe"},
		{`<p>A scion<u role=tooltip>s</u>`, "A scions"},
	})
	expect(t, "A. Pears", true, `<ol style=list-style-type:upper-alpha><li>Pears`)
	checkTree(t, [][2]string{
		{`<div><p>1</p><span style=margin:9px><i>2</i></span><p>3</p></div>`, "div(p(1)span(i(2))p(3))"},
		{`<div style=display:flex><i>1</i><p>2</p><i>3</i><!-- --></div>`, "div(i(1)p(2)i(3))"},
		{"<p style=white-space:pre-wrap>\n<b>1</b>\n<b>2</b>\n", "p(\nb(1)br()b(2)\n)"},
		{"<p><span style=display:block;float:none><b>1</b></span>", "p(div(b(1)))"},
	})
}

func TestTouchingElementsArePartedOnlyWhereTheyWouldMakeANewWord(t *testing.T) {
	for markup, want := range map[string]string{
		`<span>Forum</span><span>26</span>`: "Forum 26", `<span>Forum</span><span>s</span>`: "Forums", `<span>26</span><span>KB</span>`: "26KB",
		`<span>26</span><u>3</u>`: "26 3", `<a>26</a><a>3</a>`: "26 3", `<span>26</span><span>3</span>`: "263", `<span>Forum</span><u>s</u>`: "Forums",
	} {
		check(t, [][2]string{{linkedSheet + "<div>" + markup, want}})
	}
	check(t, [][2]string{
		{linkedSheet + `<div class=flex>Pear<u>s</u></div><div class=flex><img><u>26</u></div>`, "Pears⏎⏎26"},
		{linkedSheet + `<div class=line-through><p>Pears</p></div>`, "Pears"},
	})
}

func TestFormulasAreReadOnlyFromTheirSource(t *testing.T) {
	stack := func(kind, parts string) string {
		return `<p><span class=katex-html aria-hidden=true><span class=` + kind + `><span class=vlist>` + parts + `</span></span></span>`
	}
	expect(t, "$", false,
		stack("mfrac", `<i>1</i><i>2</i><i>3</i>`), stack("sqrt", `<i class=vlist>1</i>`), `<p><span class=katex-html>x<span class=mfrac>1</span></span>`,
		`<p><span class=katex-html>x<b><i class=vlist>1</i></b></span>`, `<p><span class=katex-html>x<span class=mfrac><i class=vlist><b>1</b><b>2</b><b>3</b></i></span></span>`,
		`<p><span class=katex-html>x<span class=sqrt><i class=vlist><b class=vlist>1</b></i></span></span>`,
		`<p><span class=katex-mathml>x2 x^2</span>`, `<p><span class=math><a_b></a_b></span>`, `<p><b class=math>a_b</b>`, `<p><span class=math type=math/tex>ab</span>`,
		"<p><span class=katex-mathml><b>x\n\nx^2</b></span>", `<p><code><img class=math alt=x></code>`,
	)
	check(t, [][2]string{
		{`<p><code class=language-math>a</code> <math><mi encoding=tex>x</mi><mo>+</mo><mi>y</mi></math>`, "`a` $x+y$"},
		{"<p><math><mi>a</mi><mo> \u2062 </mo><mo>\u200b</mo><mo>\u2066</mo><mi>b</mi></math>", "$ab$"},
		{`<p>\begin{x}b\end{x}<br>\end{y}<p>\a<br>\end{y}`, `\begin{x}b\end{x}⏎\end{y}⏎⏎\a⏎\end{y}`},
	})
}

func TestTabsAreLabelledOnlyWhereBarAndPanelsFit(t *testing.T) {
	const bar, panels = `<ul><li class=on>A<li>B</ul>`, `<div>1</div><div hidden>MARK</div>`
	expect(t, "MARK", true, afterStory(`<div>`+bar+panels, `<div><div>`+bar+`</div>`+panels)...)
	expect(t, "MARK", false, afterStory(
		`<div>`+bar+`<div>1</div><div style=opacity:0>MARK</div>`, `<div>`+bar+`<div hidden>1</div><div hidden>MARK</div>`,
		`<div><ul hidden><li class=on>A<li>B</ul>`+panels, `<div>`+bar+`<x-a>1</x-a><x-a hidden>MARK</x-a>`,
		`<div>`+strings.Repeat(`<div>`, 4)+bar+strings.Repeat(`</div>`, 4)+panels,
	)...)
	const tabs = `<ul class=tabs><li>A<li>B</ul>`
	expect(t, "**A**", true, tabs+`<div>1</div><div>2</div>`, `<div class=tabs><a href=#a>A</a> and <a href=#b>B</a></div><div id=a>1</div><div id=b>2</div>`)
	expect(t, "**A**", false,
		tabs+`<div>1</div><div>2</div><div>3</div>`, `<div><div><div>`+tabs+`</div></div></div><div>1</div><div>2</div>`, tabs+`<div><div><div><div>1</div><div>2</div>`,
		`<div class=tabs><div><ul><li>A</ul></div><div>B</div></div><section>1</section><section>2</section>`,
		`<div class=tabs><a href=#a>A</a><a href=#b>B</a></div><h2 id=a>1</h2><p>x<h2 id=b>2</h2>`,
		`<div class=tabs><a href=a>A</a><a href=b>B</a></div><p id=a>1<p id=b>2`,
		`<div id=a><div class=tabs><a href=#a>A</a><a href=#b>B</a></div></div><p id=b>2`,
		`<div class=tabs><div id=a><a href=#a>A</a></div><a href=#b>B</a></div><p id=b>2`,
	)
	expect(t, "**A**\n\n1", true, `<div class=tabs><a href=#a>A</a><a href=#b>B</a></div><div id=a>1</div><div id=b>2</div><div id=a>3</div>`,
		`<div class=tabs><a href=#a class=sr-only-focusable>A</a><a href=#b>B</a></div><div id=a>1</div><div id=b>2</div>`)
}

func TestCodeThatOnlyLooksNumbered(t *testing.T) {
	check(t, [][2]string{
		{"<pre><i class=x>1</i> a\n<ins><i class=x>2</i> b</ins></pre>", fenced("diff", " 1 a⏎+2 b")},
		{"<div><div class=x>" + tooLong + "</div><div class=x></div></div><div><hr><pre>a</pre></div>", strings.TrimSpace(tooLong) + "⏎⏎---⏎⏎" + fenced("", "a")},
		{"<pre><b data-line>a</b><b data-line>b</b></pre>", fenced("", "ab")},
		{"<pre><code><b data-line>a</b><b data-line>b</b></code></pre>", fenced("", "ab")},
		{"<pre><span data-line>a</span><span data-line>b</span></pre>", fenced("", "ab")},
		{"<pre class=language-" + strings.Repeat("x", 60) + ">a</pre>", fenced("", "a")},
		{"<div><div class=code-line>a</div><div class=code-line><div></div><i></i></div><div class=code-line>b</div><hr></div>", fenced("", "a⏎⏎b")},
		{"<table><tr><td class=ln>1<td>+ <b>a</b><td>b</table>", "1 + **a** b"},
		{"<div><div class=code-line><i>1</i>2<i>a</i></div><div class=code-line><i>2</i>b</div></div>", fenced("", "2a⏎b")},
	})
	expect(t, "```", false,
		"<div class=whitespace-pre>a</div>", "<p><code style=display:block></code>", "<div><div class='code-line'>a</div> </div>",
		"<div><div class='code row diner'>a</div><div class='code row diner'>b</div></div>", "<div><i>1</i></div><div class=x>a</div>",
		"<table><tr><td>a<td><code>b</code></table>", "<table><tr><td class=ln>1<td class=code>a<td>b<td>c</table>",
	)
}

func TestFiguresAreRestoredOnlyWhereAScriptWould(t *testing.T) {
	check(t, [][2]string{
		{`<p><span data-count=40>0<u>5</u></span>`, "05"},
		{`<p class=price><sup>99</sup>`, "⁹⁹"},
		{`<p><span pdfsrc=a.pdf>Read</span> <span pdfsrc=javascript:x></span>`, "Read"},
		{`<p><span class=sr-only>$12.99</span><i>12</i><i>99</i><i></i>`, "$12.99"},
	})
	check(t, [][2]string{
		{`<p>12 pears<span><u aria-hidden=true>12</u></span>`, "12 pears"},
		{`<p>12 pears<span>:<u aria-hidden=true>12</u></span>`, "12 pears:12"},
		{`<p>12 pears` + strings.Repeat("<u>.</u>", 5) + `<u aria-hidden=true>12</u>`, "12 pears.....12"},
	})
}

func TestAFramesetIsAListOfItsFrames(t *testing.T) {
	expect(t, "[Frame](https://example.com/a/b)", true, `<frameset><frame src=b></frameset>`)
}

func TestAPassLooksOnlySoFar(t *testing.T) {
	const row = "<div class=line>a</div>"
	expect(t, "```", true, "<div>"+strings.Repeat(row, 199)+"<div class=line>  b</div>")
	expect(t, "```", false, "<div>"+strings.Repeat(row, 200)+"<div class=line>  b</div>", "<div>"+row+"<div class=line>"+strings.Repeat("<i></i>", 16)+"  b</div>")
	expect(t, "MARK", false, "<div><b>"+strings.Repeat("<i></i>", 16)+"One</b> <button>MARK</button>", "<div><span><a-very-long-name>One</a-very-long-name></span> <button>MARK</button> <span><a-very-long-name>two")
	expect(t, `$$a`, false, "<p>$$"+strings.Repeat("<br>a^2", 21)+"<br>$$")
	expect(t, "Pear s", false, linkedSheet+`<div class="flex `+strings.Repeat("a ", 1100)+`"><u>Pear</u><u>s</u>`)
}

func TestRarerFormsOfCode(t *testing.T) {
	check(t, [][2]string{
		{"<pre><i class=line>a</i><i hidden>x</i>\n<i class=line>b</i></pre>", fenced("", "a⏎b")},
		{"<table><tr><td>1<br>2<br>3<td><code>a<br>b<br>c</code></table>", fenced("", "a⏎b⏎c")},
		{"<div><div class=code-line><i class=ln>7</i>\n<b>a</b></div><div class=code-line>b</div></div>", fenced("", "a⏎b")},
		{"<div><div class=code-line>a<u><b>b</b>\n</u>c</div><div class=code-line>d</div></div>", fenced("", "ab⏎c⏎d")},
		{"<code>a<div>b</div>\n\n<div>c</div></code>", fenced("", "a⏎b⏎⏎c")},
		{"<p><code class=math>a^2</code>", "`a^2`"},
	})
	expect(t, "```", false,
		"<div><div class=line><b>  </b><i>1</i>a</div><div class=line><i>2</i>b</div></div>",
		"<div><div><i>.</i>a</div><div><i>.</i>  b</div></div>",
	)
}

func TestRarerFormsOfNotesAndPieces(t *testing.T) {
	const note = "In a warm year only."
	check(t, [][2]string{
		{`<p>Ripe<button data-content="` + note + `" class=x><i>1</i></button>`, "Ripe[1]⏎[1] " + note},
		{`<p>Ripe<sup>1</sup><span class=footnote> <i> </i><b>1</b> ` + note + `</span>`, "Ripe[1]⏎[1] " + note},
		{`<p><span class=sr-only>$12.99</span><u>12</u><u>99</u><u>!</u>`, "$12.99!"},
	})
	checkTree(t, [][2]string{
		{`<p><span class=sr-only>$12.99</span><u>12</u><u>99</u><img>`, "p(span($12.99)img())"},
		{`<div class=tabs><a href=#a><b><i>A</i></b></a><a href=#b>B</a></div><div id=a>1</div><div id=b>2</div>`, "div()div#a(p(strong(span(span(A))))1)div#b(p(strong(B))2)"},
		{`<div><b style=display:block>1</b><!--$--></div><div><b style=display:block>2</b><p>3</p></div>`, "div(b(1))div(b(2)p(3))"},
		{`<frameset></frameset>`, "div()"},
	})
	expect(t, "| x |  | y |", true, "<table><tr><th>A<th>B<th>C<tr><td>a<td>b<td>c<tr><td>x<td style=opacity:0>z<td>y")
	expect(t, "|  |  | y |", true, "<table><tr><th>A<th>B<th>C<tr><td>a<td>b<td>c<tr><td colspan=2 style=opacity:0>z<td>y")
	if fault := trimmingFault("<xmp>a\n b</xmp><iframe src=/embed/a>No frames.</iframe>"); fault != "" {
		t.Error(fault)
	}
}

func TestAnUnnamedBarNeedsLikePanelsOfWhichTheFirstIsShown(t *testing.T) {
	const bar = `<div><ul><li class=on><a href=#a>A</a><li><a href=#b>B</a></ul>`
	expect(t, "MARK", true, story+bar+`<div id=a>1</div><div id=b hidden>MARK</div>`)
	expect(t, "MARK", false, afterStory(bar+`<section id=a>1</section><div id=b hidden>MARK</div>`, bar+`<div id=a hidden>1</div><div id=b hidden>MARK</div>`)...)
}

func TestOnlyBlocksCountAsThePanelsOfAnAccordion(t *testing.T) {
	panel := func(tag string) string {
		return "<h3>Why?</h3><" + tag + " class=x hidden>MARK " + sentence + "</" + tag + ">"
	}
	expect(t, "MARK", true, story+panel("div")+panel("div")+panel("div"))
	expect(t, "MARK", false, story+panel("div")+panel("div")+panel("span"))
}
