package normalise_test

import (
	"fmt"
	"strings"
	"testing"

	"webfetch/extract/internal/normalise"
)

// These tests hold each rule to its own ground: markup that differs from its case in one point is left alone.

func TestAnImageIsSpeltOnlyWhereItIsAWord(t *testing.T) {
	expect(t, "Save", true, `<p>Press <img alt=Save> to go on`, `<p><img alt="Save 4 out of 5">`)
	expect(t, "Save", false,
		`<p>Press <img alt="Save the file before you leave"> to go on`, `<p>Press <img alt=Save.png> to go on`, `<p><img alt=Save> to go on`, `<p>Press <img alt=Save>`,
		`<p>Done. <img alt=Save> Go on`, `<p><img alt="Save 4 out of 5 pears for the long winter evenings">`,
		`<p>a<svg aria-label=Save></svg>`, `<p class=math>a<svg aria-label=Save></svg>`, `<p><svg aria-label=Save></svg>`,
	)
	check(t, [][2]string{
		{`<p>Press <img alt=12> now`, "Press now"},
		{`<p>a <svg class=math aria-label=x></svg> <span class=math><svg aria-label=y></svg></span><svg class=math></svg>`, "a $x$ $y$"},
		{`<p>Press <i class=material-icons>save</i> now<p><i class=material-icons>save</i><p><i class=material-icons>two words</i><p><i class=x>word</i>`, "Press *save* now⏎⏎*two words*⏎⏎*word*"},
	})
}

func TestACellWithOnlyAnIconSaysWhatItMeans(t *testing.T) {
	for cell, want := range map[string]string{
		`<input type=checkbox checked>`: "✓", `<input type=checkbox title=No>`: "", `<i class="fa fa-check"></i>`: "✓", `<i class=form-check></i>`: "", `<i class=fa-times></i>`: "✗",
		`<i class=bi-x></i>`: "✗", `<i class=bi-xbox></i>`: "", `<a title=Edit></a>`: "", `<i class=material-icons>done</i>`: "✓", `<i class=fa-check aria-hidden=true></i>`: "✓",
		`<i class=fa-check hidden></i>`: "", `<i class=sr-only>Yes</i>`: "Yes", `<i class=hidden>Yes</i>`: "", `<i class=sr-only>Yes, in every plan that we sell, and in those to come</i>`: "",
		`<p class=sr-only>Yes</p>`: "Yes", `<i class=fa-check aria-hidden=true>star</i>`: "",
	} {
		expect(t, "| x | "+want+" |", true, "<table><tr><th>A<th>B<tr><td>a<td>b<tr><td>x<td>"+cell)
	}
}

func TestStarsAreReadByTheirLabel(t *testing.T) {
	expect(t, "4", true, `<div role=img aria-label="4 stars"></div>`, `<span role=img class=rating aria-label=4>★★★★☆</span>`)
	expect(t, "4", false, `<div role=img aria-label="4 pears"></div>`, `<div role=img aria-label="4 stars">Good</div>`,
		`<div role=img aria-label="4 stars over the orchard on a clear night in May"></div>`, `<div role=img aria-label="4 stars">`+tooLong)
	expect(t, "stars", false, `<div role=img aria-label=stars></div>`)
}

func TestAFormerPriceIsStruckOnlyBesideAnother(t *testing.T) {
	for class, struck := range map[string]bool{
		"old-price": true, "x priceWas": true, "compare-at-price": true, "price--compare-at": true, "gold-price": false, "has-old-price": false, "price old-stock-rice": false, "price": false,
	} {
		expect(t, "~~", struck, linkedSheet+`<p><span class="`+class+`">£9</span> £8`)
	}
	expect(t, "~~", false, `<p><span class=old-price>£9</span> £8`, linkedSheet+`<p><span class=old-price>£9</span>`, linkedSheet+`<p><span class=old-price>£9 £8</span>`)
}

func TestTheRestOfAListIsKeptBeforeAButtonThatOffersIt(t *testing.T) {
	const list = `<ul><li>a<li hidden>MARK</ul>`
	expect(t, "MARK", true, afterStory(
		list+`<button>Show more</button>`, list+`<button>展开</button>`, `<table><tr><td>a<tr hidden><td>MARK</table><button>All</button>`,
		`<p>a <span hidden>MARK</span></p><button>More</button>`, `<div><a href=#a>Why?</a><div id=a hidden>MARK`, `<div><h3><a href=#a>Why?</a></h3><div id=a hidden>MARK`,
		`<div class=faq><nav class=w-dropdown-list hidden>MARK`,
	)...)
	expect(t, "MARK", false, afterStory(
		list, list+`<button>Order</button>`, list+`<a href=/b>More</a>`, list+`<button hidden>More</button>`, list+`<button>Order more pears for the long winter evenings</button>`,
		`<ul><li hidden>MARK</ul><button>More</button>`, `<ul><li>a<li style=opacity:0>MARK</ul><button>More</button>`, `<div>a<p hidden>MARK</p></div><button>More</button>`,
		`<div><a href=#b>Why?</a><div id=a hidden>MARK`, `<div><nav class=w-dropdown-list hidden>MARK`, `<div class=faq><nav class=dropdown hidden>MARK`,
	)...)
	for markup, want := range map[string]string{`3@/@4`: "3/4", `3@+@4`: "3+4", `3@x@4`: "34", `a@/@4`: "a4", `3@/@b`: "3b", `3@/<i>x</i>@4`: "34", `3@@4`: "34", `3@/@`: "3", `@/@4`: "4"} {
		check(t, [][2]string{{"<p>" + strings.Replace(strings.Replace(markup, "@", "<span class=sr-only>", 1), "@", "</span>", 1), want}})
	}
}

func TestCodeLaidOutInRowsKeepsEachLineExact(t *testing.T) {
	const ln = "<td class=ln>1"
	for markup, code := range map[string]string{
		"<div><div><i>1</i> <b>a</b>\n<b>b</b></div><div><i>2</i><b>   c</b></div></div>":                          " a⏎b⏎   c",
		"<div><div class=code-line>\n<i class=ln>1</i>\n<b>a</b>\n</div><div class=code-line>b</div></div>":        "a⏎b",
		"<div><div class=code-line><i>1</i> a</div><div class=code-line><i>b</i> c</div></div>":                    "1 a⏎b c",
		"<div><div class=code-line><i>b</i> c</div><div class=code-line><i>1</i> a</div></div>":                    "b c⏎1 a",
		"<div><div><i>1</i><i>a</i>;</div><div><i>2</i><i>2</i><i>  3</i>b</div><div><i>3</i>  c</div></div>":      "a;⏎  3b⏎  c",
		"<div class=cm-content><div><i>1</i> a</div><div><i>2</i> b</div></div>":                                   "1 a⏎2 b",
		"<div class=cm-content>\n <div>a</div> b <div>c</div> <i>d</i></div>":                                      "a⏎ b ⏎c⏎d",
		"<div class=cm-content><div>\n<i>a</i></div><div><i>b</i> <div>c</div></div><div></div><div>d</div></div>": "a⏎b⏎c⏎d",
		"<table><tr>" + ln + "<td><pre><div>a</div>\n\n<div>b</div></pre></table>":                                 "a⏎⏎b",
		"<pre><ul> <li>a</li> <li>b</li> </ul><table> <tr> <td>c</td> </tr> </table></pre>":                        "a⏎b⏎c",
		"<pre><i class=line>a</i><i class=line>\nb</i></pre>":                                                      "a⏎⏎b",
		"<pre>a <i class=line>b</i>c</pre>":                                                                        "a b⏎c",
		"<pre><i><code>a</code><code>b</code></i></pre>":                                                           "ab",
		"<pre><code>a</code><code>b</code>c</pre>":                                                                 "a⏎b⏎c",
		"<pre><i class=x>a</i> c\n<i class=x>1</i> b</pre>":                                                        "a c⏎1 b",
		"<pre><i class=x><b>1</b></i> a\n<i class=x><b>2</b></i> b</pre>":                                          "1 a⏎2 b",
		"<pre><i class=x>复制</i></pre>":                                                                             "复制",
		"<pre><b style=display:block>a</b><b style=text-decoration:line-through>b</b></pre>":                       "a⏎b",
		"<pre><code><span data-line>a</span><span data-line>b</span><span>c</span>d</code></pre>":                  "a⏎b⏎cd",
		"<code>a<br>\nb</code>":                                                          "a⏎b",
		"<div><pre>1\n2\n3</pre><code>a<br>b</code></div>":                               "a⏎b",
		"<div hidden><pre>a</pre></div><textarea readonly>a</textarea>":                  "a",
		"<textarea readonly>a</textarea><div hidden><pre>a</pre></div>":                  "a",
		"<table><tr>" + ln + "<td>a<td class=ln>9</table>":                               "a",
		"<table><tr>" + ln + "<td class='code ln'>7<td class=code-marker>8<td>a</table>": "a",
		"<table><tr>" + ln + "<td class=code data-line-number=1>42</table>":              "42",
		"<table><tr><td>1<td>a<tr><td><td>  b</table>":                                   "a⏎  b",
	} {
		check(t, [][2]string{{markup, fenced("", code)}})
	}
	check(t, [][2]string{
		{"<div><div class='line added'>a</div><div class='line removed'>b</div><div class=line>c</div></div>", fenced("diff", "+a⏎-b⏎ c")},
		{"<div><div class='line removed'>a</div><div class='line added'>b</div><div class=line>c</div></div>", fenced("diff", "-a⏎+b⏎ c")},
		{"<pre><code>a</code> <code class=go>b</code></pre>", fenced("go", "a b")},
		{"<table><tr>" + ln + "<td><pre class=go>a</pre></table>", fenced("go", "a")},
		{"<pre>1\n2</pre><p>a", fenced("", "1⏎2") + "⏎⏎a"},
	})
	expect(t, "```", false,
		"<ol class=code><li>a<li>b</ol>", "<div class='x code-'><p>a</div>", "<div><div class=line>a</div></div>", "<div>x<div class=code-line>a</div><div class=code-line>b</div></div>",
		"<div><div>a</div><div><i>2</i>  b</div></div>", "<div><div><i>1</i></div><div><i>2</i>  b</div><div>c</div></div>", "<div><div><i>:</i>a</div><div><i>:</i>  b</div></div>",
		"<div class=syntax><div class=gutter>a</div><div>  b</div></div>", "<div><div class=code-row>a</div><div class=code-row>b</div></div>",
		"<div><div><i>1</i><i>a</i></div><div><div>a</div><div>  b</div></div></div>", "<div><div><i>1</i></div> <div class=x><div>a</div></div></div>",
		"<table><tr><th class=ln>No<td>a</table>", "<table><tr>"+strings.Repeat(ln, 8)+"<td>a</table>", "<table class=diff><tr>"+ln+"<td>a<td>b<td>c</table>", "<table><tr>"+ln+ln+"</table>",
		"<table>"+strings.Repeat("<tr><td>a<td>b", 4)+"<tr>"+ln+"<td>a</table>", "<table><tr><td>a<td>b<tr><td>1 2<td><code>a</code></table>", "<table class=diff></table>",
	)
	expect(t, "MARK", true, story+"<div aria-hidden=true><div><div class=code-line>MARK "+longProse+"</div><div class=code-line>b</div></div></div>")
}

func TestOnlyWordsOnTheSameLineMakeASentence(t *testing.T) {
	const button = " <button>MARK</button> "
	expect(t, "MARK", true, `<div><b>One</b>`+button+`<em>two</em>`, `<div><b> <i>One</i></b>`+button+`two`)
	expect(t, "MARK", false, `<div>One<div>`+button+`</div>two`, `<div><span><u>A span of several words</u></span>`+button+`<span><u>A span of several words</u></span>`,
		`<table><tr><td><a href=b>Pears</a><i></i>`+button)
	check(t, [][2]string{
		{`<div>One <button class=x><b>two</b></button><i>s</i> three <button> </button> four</div>`, "One **two**s three four"},
		{`<div class=accordion><button></button><div>a</div></div>`, "a"},
		{`<p><input type=checkbox disabled>a<ul><li><p><input type=checkbox disabled>b<li><label><input type=checkbox>c</label><li><p>d<input type=checkbox disabled><li><b><input type=checkbox disabled>e`,
			"a⏎⏎- ☐ b⏎- c⏎- d⏎- **e**"},
		{`<div hidden><video src=b></video></div><video src=b></video>`, "[Video](b)"},
		{`<p><time data-time=1600000000></time>`, "2020-09-13T12:26:40Z"},
		{`<a href=b> <p>Text</p></a>`, "[Text](b)"},
		{`<p>a<i> </i>b<div><u>c</u> <p>d</p> <u>e</u></div>`, "a b⏎⏎c⏎⏎d⏎⏎e"},
		{"<p style=white-space:pre-wrap>\n<u>a</u>\n", "a"},
		{`<div role=table><div role=row><i role=rowheader>a</i><i role=cell>b</i></div><div role=row><i role=rowheader>c</i><i role=cell>d</i></div></div>`, "|  |  |⏎| --- | --- |⏎| a | b |⏎| c | d |"},
		{`<div class=tabs><b class=hidden-xs>Go</b><b>C</b></div><div>One</div><pre>Two</pre>`, "**GoC**⏎⏎One⏎⏎```⏎Two⏎```"},
		{`<div class=tabs><a href=#>Go</a><a href=#>C</a></div><div>One</div><div hidden>Two</div>`, "**Go**⏎⏎One⏎⏎**C**⏎⏎Two"},
	})
	checkFormulas(t, [][2]string{
		{`$$a<br>b<br>= c$$`, "«a b = c»"},
		{`\begin{cases}a<br>b<br>c\end{cases}`, `«\begin{cases}a b c\end{cases}»`},
		{`<code class=math>a=b</code><span class=math></span><math><mi>a` + "\u200b" + `</mi><mo>` + "\u2060" + `</mo><mo>` + "\u2066" + `</mo><mtext>$x^2$</mtext></math>`, `a=b‹a\text{\$x^2\$}›`},
	})
}

func TestAFootnoteIsFoundUnderAnyOfItsNames(t *testing.T) {
	const note = "In a warm year."
	for _, markup := range []string{
		`<p>Ripe<sup>2</sup><small class=note hidden>` + note + `</small> pears.`,
		`<p>Ripe<sup>2</sup><sup class=note hidden>` + note + `</sup> pears.`,
		`<p>Ripe<label>2</label><input type=checkbox><span class=sidenote>` + note + `</span> pears.`,
		`<p>Ripe<button popovertarget=n>2</button> pears.</p><div id=n popover>` + note,
		`<p>Ripe<sup><a href=#n>2</a></sup> pears.</p><div class=footnotes hidden><p id=n> <b>2</b> ` + note,
		`<p>Ripe<a class=footnote href=#nowhere title="` + note + `">2</a> pears.`,
		`<p>Ripe<a class=footnote href=#n>2</a> pears.</p><div role=tabpanel hidden id=n>` + note,
	} {
		check(t, [][2]string{{markup, "Ripe[2] pears.⏎[2] " + note}})
	}
	check(t, [][2]string{
		{`<p>Ripe<button></button><span class=footnote hidden>` + note + `</span>`, "Ripe[1]⏎[1] " + note},
		{`<p>Ripe<a class=footnote href=#n>2</a> and<a class=footnote href=#n>2</a></p><div hidden id=n>` + note, "Ripe[2] and[2]⏎[2] " + note},
		{`<p>Ripe<i>2</i><span class=footnote hidden>` + note + `</span>`, "Ripe*2*"},
		{`<p>Ripe<sup>2</sup><b class=note hidden>` + note + `</b>`, "Ripe²"},
		{`<p>Ripe<sup>2</sup><span hidden>` + note + `</span>`, "Ripe²"},
		{`<p>Ripe<sup>2</sup><span class=sidenote>See <i>§</i> twelve</span>`, "Ripe[2]⏎[2] See *§* twelve"},
		{`<p>Ripe<sup title="In a warm year only.">2</sup><span hidden>` + note + `</span>`, "Ripe[2]⏎[2] In a warm year only."},
		{`<p>Ripe<sup title="In a warm year only.">2</sup><span class=note> or so</span>`, "Ripe[2] or so⏎[2] In a warm year only."},
		{`<div>Ripe<div class=footnote>` + note + `</div></div>`, "Ripe[1]⏎[1] " + note},
	})
}

func TestWhatIsBroughtBackIsNotListedAsHidden(t *testing.T) {
	if text, dropped := afterStyles(t, `<div hidden>`+paragraph); text != longProse || len(dropped) > 0 {
		t.Errorf("%q, and %d dropped", text, len(dropped))
	}
}

func TestAPageWithTooManySegmentsOrEmbedsSaysSo(t *testing.T) {
	for unit, count := range map[string]int{`<template id="P:%d"></template>`: 2001, `<embed src=%d>`: 30_001} {
		var markup strings.Builder
		for i := range count {
			fmt.Fprintf(&markup, unit, i)
		}
		if page := parsed("<body>" + markup.String()); normalise.Apply(t.Context(), page) != nil || !page.Partial {
			t.Errorf("%s: not partial", unit)
		}
	}
}

func TestOnlyAProductsVariantsAreListed(t *testing.T) {
	const options = `<option value="">Choose<option value=s>S<option> <option>M</select>`
	check(t, [][2]string{
		{`<p><select name=size>` + options, "S / M"},
		{`<p><select name=page-size>` + options, ""},
		{`<p><select name=size>` + strings.Repeat("<option>S", 31), ""},
	})
}

func TestStylesAndScriptsCompleteOnlyWhatIsTheirs(t *testing.T) {
	const raised = `<span style="vertical-align:super">`
	check(t, [][2]string{
		{`<p>10` + raised + `6</span> a` + raised + `new this year</span> b` + raised + `<u>1</u></span> c` + raised + `1<u>2</u></span> d<sup>` + raised + `2</span></sup>`, "10⁶ anew this year b1 c12 d²"},
		{`<p>10<u style="vertical-align:super">6</u>`, "106"},
		{`<style>ol{list-style:upper-roman}</style><ol><li>a</ol>`, "- I. a"},
		{`<p>Scion<span role=tooltip>the top</span>, stock<span class=tooltiptext>the root</span>`, "Scion (the top), stock (the root)"},
		{`<p><span role=tooltip>One</span> <span role=tooltip>two</span><span role=tooltip>3</span><p>4<span role=tooltip>four</span>`, "One two3⏎⏎4four"},
		{`<p><span data-count=40>0<u>1</u></span> <span data-count=40><u>0</u></span>`, "01 0"},
		{`<div pdfsrc=a>Text</div><div pdfsrc=about:blank></div><div pdfsrc=""></div><div pdfsrc=b></div>`, "Text⏎⏎[Embedded content](b)"},
		{`<div class=whitespace-pre>a</div>`, "a"},
		{`<p>a<iframe srcdoc=b></iframe>c<iframe src=/ads/d></iframe>e`, "a⏎⏎b⏎⏎ce"},
		{`<p>Text<span class=sr-only>4.5</span><b><span aria-hidden=true>4.5</span></b>`, "Text**4.5**"},
		{`<p>One <button><u>two</u></button>. <a href=b>Three</a><p><button>Four</button>`, "One two. [Three](b)"},
		{`<div id=a class=tabs><div id=b><span data-tab=b>Go</span></div><span data-tab=a>C</span></div>`, "Go⏎⏎C"},
		{`<x-a><template shadowrootmode=open><x-b><template shadowrootmode=open><slot name=n>none</slot></template></x-b></template><i slot=n>lost</i></x-a>`, "none"},
		{`<x-a><template shadowrootmode=open><slot>none</slot></template><hr></x-a>a`, "a"},
		{`<p>a<link itemprop=x href=b><style>p{}</style><textarea>b</textarea><select><option>c</select>`, "a"},
		{`<div class=popup role=alert>Text<button>Accept</button></div><div id=x-dialog-y>More<button>Accept</button></div>`, "Text⏎⏎More"},
		{`<p><span class=line-through>a</span></p><pre class=x style="text-decoration:line-through">b</pre>`, "~~a~~⏎⏎" + fenced("", "b")},
	})
	checkFormulas(t, [][2]string{
		{`<span class=katex><span class=katex-mathml>x2 x^2</span></span>`, "x2 x^2"},
		{`<span class=katex><span class=katex-html>a<span class=mfrac>b</span></span></span>`, "ab"},
		{`<span class=katex><span class=katex-html><span class=mfrac><span class=vlist><i>a</i><i>b</i><i>c</i></span></span></span></span>`, "abc"},
		{`<span class=katex><span class=katex-html><span class=sqrt><span class=vlist><i class=vlist>a</i></span></span></span></span>`, "a"},
		{`\begin{cases}a\end{cases} b<br>\end{c}`, `«\begin{cases}a\end{cases}» b\end{c}`},
	})
}

func TestAnIconDoesNotReplaceTheTextOfItsCell(t *testing.T) {
	const table = "<table><tr><th>A<th>B<tr><td>a<td>b<tr><td>x<td>"
	for cell, want := range map[string]string{
		`<i></i><i class=fa-check></i>`: "✓", `<i class=fa-check></i>` + strings.Repeat("<i></i>", 20) + "Most": "✓ Most", `<i class=material-icons>done<u>!</u></i>`: "*done!*",
	} {
		expect(t, "| x | "+want+" |", true, table+cell)
	}
}

func TestAPriceInPiecesBeforeABareSignIsReadAndListed(t *testing.T) {
	if text, dropped := afterStyles(t, `<p><span class=sr-only>12,99</span><i>12</i><sup>99</sup> €`); text != "12,99 €" || len(dropped) != 2 {
		t.Errorf("%q, and %d dropped", text, len(dropped))
	}
}

func TestTheMarksOfStreamingDoNotPartASentence(t *testing.T) {
	check(t, [][2]string{{`<p>Press <!--$--><img alt=Save><!--/$--> to go on`, "Press [Save] to go on"}})
}
