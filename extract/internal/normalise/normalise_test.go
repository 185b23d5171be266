package normalise_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/normalise"
)

// check compares the markdown of each piece of markup, in which ⏎ stands for the end of a line.
func check(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		got := strings.NewReplacer("  \n", "⏎", "\\\n", "⏎", "\n", "⏎", `\[`, "[", `\]`, "]", `\*`, "*", "https://example.com/a/", "").Replace(written(parsed("<body>" + c[0])))
		if got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestControls(t *testing.T) {
	check(t, [][2]string{
		{`<div>A <span><button class=tooltip-anchor>graft</button></span> takes a year.</div>`, "A graft takes a year."},
		{`<li><button>Scion</button> is the upper part.`, "- Scion is the upper part."},
		{`<div>It is called a <button>whip</button>.</div>`, "It is called a whip."},
		{`<div class=tabs><button aria-controls=p>All</button><button aria-controls=p>Some</button></div><div id=p>Trees</div>`, "Trees"},
		{`<p><button>Order</button><b>Delivery</b> is free.`, "Order **Delivery** is free."},
		{`<p>Press <button>Edit</button> or <input type=submit value=Save> to go on.`, "Press Edit or Save to go on."},
		{`<p>Run <code>ls</code><button class=copy>Copy</button> to see.`, "Run `ls` to see."},
		{`<p>Make a <span class=copy>copy</span> first.<h3 class=copy>copy</h3><div><a class=copy>Copy</a></div>`, "Make a copy first.⏎⏎### copy"},
		{`<p>Sown in <select><option>May<option selected>June</select> each year.<div><select><option>Sort</select></div>`, "Sown in June each year."},
		{`<div><button>赞同 161</button><button>Share</button><button>$4.50</button><button disabled>Sold out</button></div>`, "赞同 161 $4.50 Sold out"},
		{`<div><button class=state-badge>Open</button><button>Open</button><button class=user-name>ada</button></div>`, "Open ada"},
		{`<div class=pagination><button>1</button><button>2</button></div><input readonly value="pip install graft"><input value=query>`, "pip install graft"},
		{`<table><tr><th><button>Tree</button><th>Age<tr><td><button>Elm</button><td>4</table>`, "| Tree | Age |⏎| --- | --- |⏎| Elm | 4 |"},
	})
}

func TestAnchors(t *testing.T) {
	check(t, [][2]string{
		{`<p>Use <a href=#edit>edit</a> and <a class=anchor href=#l>link</a> with <a href=#s>§</a> twelve.`, "Use [edit](#edit) and [link](#l) with [§](#s) twelve."},
		{`<h2><a class=anchor href=#link>Link</a></h2><h2 id=edit>Edit</h2><h2>Add a <a href=#x>link</a></h2>`, "## Link⏎⏎## Edit⏎⏎## Add a link"},
		{`<ol><a name=left-open><li>Prune<li>Feed</ol>`, "1. Prune⏎2. Feed"},
		{`<ul><li><a href=#xor>^</a><li><a href=#a>anchor</a></ul>`, "- [^](#xor)⏎- [anchor](#a)"},
		{`<h2 id=a>Pruning <a href=#a>link</a></h2><h2>Pests<a href=#b>#</a></h2><h2>Soil <a class=edit href=/e>edit</a></h2><p>Text <a href=#p>¶</a>`, "## Pruning⏎⏎## Pests⏎⏎## Soil⏎⏎Text"},
	})
}

func TestFootnotes(t *testing.T) {
	check(t, [][2]string{
		{`<p>Ripe<sup><a href=# data-content="<p>Or <b>nearly</b> so.</p>">3</a></sup> pears.`, "Ripe[3] pears.⏎[3] Or nearly so."},
		{`<p>Ripe<label for=n></label><input id=n type=checkbox><span class=sidenote>See <a href=b>the chart</a>.</span> pears.`, "Ripe[1] pears.⏎[1] See [the chart](b)."},
		{`<p>Ripe<span class=ltx_note><sup>2</sup><span><sup>2</sup><span>2</span>In a warm year.</span></span> pears.`, "Ripe[2] pears.⏎[2] In a warm year."},
		{`<p>Ripe<sup>4</sup><span class=footnote-text hidden>In a warm year.</span> pears.`, "Ripe[4] pears.⏎[4] In a warm year."},
		{`<p>Ripe<sup><a href=#n>5</a></sup> pears.</p><div class=footnotes hidden><p id=n>In a warm year. <a href=#r>↩</a></div>`, "Ripe[5] pears.⏎[5] In a warm year."},
		{`<p>Ripe<button class=footnote-button popovertarget=n>6</button> pears.</p><div id=n popover>In a warm year.</div>`, "Ripe[6] pears.⏎[6] In a warm year."},
		{`<p>Ripe<a class=footnote href=#n title="In a warm year.">1</a> pears.<ol><li id=n>In a warm year.</ol>`, "Ripe[1] pears.⏎⏎1. In a warm year."},
		{`<p>Ripe<span class=fn-ref data-fn="In a warm year only.">7</span> pears<span class=footnote data-content="Or plums."></span>.`, "Ripe[7] pears[2].⏎[7] In a warm year only.⏎[2] Or plums."},
		{`<p>Ripe<span class=note><button>8</button><span hidden>In a warm year.</span></span> pears<d-footnote>Or else plums.</d-footnote>.`, "Ripe[8] pears[2].⏎[8] In a warm year.⏎[2] Or else plums."},
		{`<p>Ripe<span>[9]</span><span class=refbody hidden>In a warm year.</span> by the m<sup>2</sup><span class=note> of orchard floor</span>`, "Ripe[9] by the m² of orchard floor⏎[9] In a warm year."},
		{`<p>Ripe<sup class=footnote title="Jump to footnote 1" data-note=note-number-1>1</sup>`, "Ripe¹"},
		// Nothing that a reader can see opens these.
		{`<p>Ripe<span class=footnote hidden>Never shown.</span><span hidden>or <sup title="Never shown either.">1</sup></span> pears.`, "Ripe pears."},
		{`<p>Page <a href=# title="Go to the second page">2</a>`, "Page 2"},
		{`<p>Name <abbr title=required>*</abbr>`, "Name *"},
	})
}

func TestEmbeds(t *testing.T) {
	check(t, [][2]string{
		{`<iframe src=about:blank data-src=https://v.example/video/7 title="Whip graft"></iframe>`, "[Video: Whip graft](https://v.example/video/7)"},
		{`<video><source src=a.mp4>No player.</video><audio src=a.mp3></audio><object data=a.pdf>No viewer.</object><audio src=a.mp3></audio>`, "[Video](a.mp4)⏎⏎[Audio](a.mp3)⏎⏎[Embedded content](a.pdf)"},
		{`<script src=https://git.example/-/snippets/81.js></script><script src=https://git.example/embed/lib.min.js></script>`, "[Embedded content](https://git.example/-/snippets/81)"},
		{`<iframe src=a width=1></iframe><iframe src=/ads/b></iframe><iframe src=c hidden></iframe><video src=d autoplay loop></video><video src=blob:e></video>`, ""},
		{`<iframe src=a width=300 height=250></iframe><iframe src=/widget/b></iframe><iframe src=/embed/c title="Fit a button" height=80></iframe>`, "[Embedded content: Fit a button](https://example.com/embed/c)"},
		{`<object><a href=b>Wrapped</a></object><iframe src=a srcdoc="<style>p{color:red}</style><p>Inner"></iframe>`, "[Wrapped](b)⏎⏎Inner"},
		{`<x-a><template shadowrootmode=open><slot name=n>No name</slot>, <x-b><template shadowrootmode=open>(<slot></slot>)</template><slot>none</slot></x-b></template>` +
			` <i slot=other>lost</i>elm</x-a>`, "No name, (elm)"},
	})
}

func TestRestoredText(t *testing.T) {
	check(t, [][2]string{
		{`<a href="/cdn-cgi/l/email-protection#016041632f62"><span data-cfemail=016041632f62>[email protected]</span></a>`, "[a@b.c](mailto:a@b.c)"},
		{`<a href="/cdn-cgi/l/email-protection#016041632f62">[email&#160;protected]</a>`, "[a@b.c](mailto:a@b.c)"},
		{`<p><time data-time=1600000000 datetime=2021-03-04T05:06:07.890Z></time><p><span class=date data-time=1600000000000></span><p><time datetime=soon></time>`, "2021-03-04T05:06:07Z⏎⏎2020-09-13T12:26:40Z"},
		{`<p>4 March 2021<time datetime=2021-03-04></time><p><time itemprop=dateModified datetime=2022-01-01></time>`, "4 March 2021"},
		{`<p class=price>63<sup>07</sup> lei<p class=price>1.063<sup>07</sup><p>10<sup>12</sup>`, "63.07 lei⏎⏎1.063,07⏎⏎10¹²"},
	})
}

func TestDiffsAndFileViews(t *testing.T) {
	const diff = "```diff⏎ a⏎-  b⏎+  c⏎```"
	check(t, [][2]string{
		{`<pre><span class=line>a</span>` + "\n" + `<span class="line diff remove">  b</span>` + "\n" + `<span class="line diff add">  c</span></pre>`, diff},
		{"<pre>a\n<del>  b</del>\n<ins>  c</ins></pre>", diff},
		{`<table><tr><td class=lines-num>1<td class=lines-num>1<td class=lines-type-marker><td class=lines-code>a` +
			`<tr><td class=lines-num>2<td class=lines-num><td class=lines-type-marker><span data-type-marker=-></span><td class=lines-code>  b` +
			"<tr class=add-code><td class=lines-num><td class=lines-num>2<td class=lines-type-marker><td class=lines-code>\n  <code>  c</code>\n</table>", diff},
		{`<table class=diff><tr><td class=diff-marker><td>a<td class=diff-marker><td>a<tr><td class=diff-marker>−<td>  b<td class=diff-marker data-marker=+><td>  c</table>`, diff},
		{`<div class=diff><div class=diff-line><span class=line-number>1</span>a</div><div class="diff-line removed">  b</div><div class="diff-line added">  c</div></div>`, diff},
		{"<pre>a\n<span class='token deleted'>-b</span>\n<ins>c</ins>d</pre>", "```⏎a⏎-b⏎cd⏎```"},
		{"<div aria-hidden=true><div class=gutter><div>1</div><div>2</div><div>3</div></div><div><div>a:</div><div>\n</div><div>  b</div></div></div><textarea readonly>a:\n\n  b</textarea>", "```⏎a:⏎⏎  b⏎```"},
		{"<textarea readonly>a\n b</textarea><pre>a\n b</pre>", "```⏎a⏎ b⏎```"},
		{`<table><tr><th>1<td>a<tr class=line-removed><th>2<td>  b<tr class=line-added><th>2<td>  c</table>`, diff},
		{`<div><div><i>1</i><i>1</i><b>a</b></div><div class=minus><i>2</i><i></i><b>  b</b></div><div class=plus><i></i><i>2</i><b>  c</b></div></div>`, diff},
		{`<div><div><div>1</div><div>2</div></div><div><div>a:</div><div>  b</div></div></div>`, "```⏎a:⏎  b⏎```"},
		{`<ol class=code><li>a:<li>  b</ol><div><div data-line=1>c:</div><div data-line=2>  d</div></div>`, "```⏎a:⏎  b⏎```⏎⏎```⏎c:⏎  d⏎```"},
		{"<div><div><b>1</b> Pear</div><div><b>2</b>\n    Plum</div></div>", "**1** Pear⏎⏎**2** Plum"},
		{`<div class=fragment><div class=line>a &lt; b</div><div class=ttc>Tooltip</div></div>`, "```⏎a < b⏎```"},
		{`<table><tr><td class=gutter><td><p>Dear grower,</table>`, "Dear grower,"},
		{`<div class=code-sample><div>  Caption</div><div><pre>a</pre></div></div>`, "Caption⏎⏎```⏎a⏎```"},
		{`<table class=diff><tr><th>Kind<th>Days<tr><td>Pear<td>4<tr><td>Plum<td>5</table>`, "| Kind | Days |⏎| --- | --- |⏎| Pear | 4 |⏎| Plum | 5 |"},
	})
}

func TestMathML(t *testing.T) {
	var cases [][2]string
	for markup, want := range map[string]string{
		`<mmultiscripts><mi>C</mi><none/><mo>+</mo><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>`:         `{}_{6}^{14}C^{+}`,
		`<mn>2</mn><mo>&#x2062;</mo><mn>3</mn><mo>&#x2062;</mo><mi>x</mi><mo>&#x2063;</mo><mn>4</mn><mn>5</mn>`: `2×3x,4\,5`,
		`<mn>1</mn><mo>&#x2064;</mo><mfrac><mn>1</mn><mn>2</mn></mfrac>`:                                        `1+\frac{1}{2}`,
		`<mfenced separators="; |"><mi>a</mi><mi>b</mi><mi>c</mi><mi>d</mi></mfenced>`:                          `(a;b|c|d)`,
		`<menclose notation=updiagonalstrike><mi mathvariant=double-struck>R</mi></menclose>`:                   `\cancel{\mathbb{R}}`,
		`<maction><mi>a</mi><mtext>tip</mtext></maction><apply><divide/><cn>1</cn><cn>2</cn></apply>`:           `a({1}/{2})`,
	} {
		cases = append(cases, [2]string{"<math>" + markup + "</math>", "$" + want + "$"})
	}
	check(t, cases)
}

func TestAnchorsOutliveTheirElements(t *testing.T) {
	page := parsed(`<h2>A<a id=permalink href=#a>¶</a> <a name=named href=#a>B</a></h2><p>C<sup><a id=marker href=#n>1</a></sup><button id=button>Go</button>` +
		`<math id=formula><mi>x</mi></math><pre><span id=line>d</span></pre><a name=card href=e><p>E</p></a>` +
		`<div class=tabs><b id=tab>F</b><b>G</b></div><div>f</div><div>g</div>`)
	written(page)
	ids := map[string]bool{}
	for n := range page.Body.Descendants() {
		ids[dom.Attr(n, "id")] = true
	}
	for id := range strings.FieldsSeq("permalink named marker button formula line card tab") {
		if !ids[id] {
			t.Errorf("%s is gone", id)
		}
	}
}

func TestAPageCannotForgeAMark(t *testing.T) {
	page := parsed(`<div href=a "is card" is&#32;card is card>A</div><a href=b><p>B</p></a>`)
	written(page)
	if dom.Marked(page.Body.FirstChild, dom.Card) || !dom.Marked(page.Body.LastChild, dom.Card) {
		t.Error("only the link around a block is a card")
	}
}

func TestDenseFormulasAddABoundedNumberOfNodes(t *testing.T) {
	page := parsed(strings.Repeat(`\(a\)`, 100_000))
	if err := normalise.Apply(t.Context(), page); err != nil {
		t.Fatal(err)
	}
	nodes := 0
	for range page.Body.Descendants() {
		nodes++
	}
	if text := dom.Text(page.Body); nodes > 100_000 || strings.Count(text, "a") != 100_000 {
		t.Errorf("%d nodes, %d bytes", nodes, len(text))
	}
}

func TestWhatTheBudgetLeavesOutIsNotLostInSilence(t *testing.T) {
	for _, markup := range []string{
		strings.Repeat("<div class=tabs>", 300) + strings.Repeat("<i></i>", 11_000),
		`<p>Ripe<span class=sidenote>In a warm year` + strings.Repeat("<i>.</i>", 50_000),
	} {
		page := parsed(markup)
		if err := normalise.Apply(t.Context(), page); err != nil || !page.Partial {
			t.Errorf("%.40s: partial %v, %v", markup, page.Partial, err)
		}
	}
}

func TestACancelledCallEndsInAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := normalise.Apply(ctx, parsed("<p>a")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNoBlankTextStaysBetweenBlocks(t *testing.T) {
	page := parsed("<div><p>a</p><canvas></canvas>\n<p>b</p></div>")
	if written(page); dom.Text(page.Body) != "ab" {
		t.Errorf("got %q", dom.Text(page.Body))
	}
}
