package normalise_test

import (
	"strings"
	"testing"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/normalise"
)

func TestATableOfDataStaysAndOneForLayoutGoes(t *testing.T) {
	const row, head, rule = "<tr><td>a<td>b", "<tr><th>A<th>B", "| ---"
	bulky := []string{tooLong, strings.Repeat("<p>x", 13), "<h3>x</h3><p>x<p>x<p>x", "<table><tr><td>x</table>"}
	for _, cell := range bulky {
		expect(t, rule, false, "<table>"+row+"<tr><td>a<td>"+cell, "<table>"+head+"<tr><td>"+cell+"<td>"+cell, "<table><tr><th>A<tr><td>a<tr><td>"+cell)
		expect(t, rule, true, "<table>"+head+"<tr><td>a<td>"+cell)
	}
	expect(t, rule, true,
		"<table>"+row+row,
		"<table>"+row+"<tr><td>a<td><p>x<p>x<p>x",
		"<table>"+row+"<tr><td>a<td><h3>x</h3><p>x",
		"<table>"+row+"<tr><td>a<td><ul>"+strings.Repeat("<li>x", 13),
		"<table>"+strings.Repeat(row, 5)+"<tr><td>a<td>"+tooLong,
		"<table><tr><th>A<tr><td>a<tr><td>b",
		"<div role=table><div role=rowgroup><div role=row><i role=columnheader>A</i> <i role=columnheader>B</i></div></div><div role=row><i role=cell>a</i><i role=gridcell>b</i><i></i>",
	)
	const roleRow = "<div role=row><i role=cell>a</i><i role=cell>b</i></div>"
	expect(t, rule, true, "<div role=grid>"+roleRow+roleRow)
	expect(t, rule, false,
		"<table role=presentation>"+row+row,
		"<table role=none>"+row+row,
		"<table><tr><td>a<td>b<td>c<td>d",
		"<table>"+row+"<tr><td>a<td>",
		"<table>"+head+"<tr><td>a<td>",
		"<table>"+row+strings.Repeat("<tr><td>a", 3),
		"<table>"+strings.Repeat(row, 5)+"<tr><td>a<td><table><tr><td>x</table>",
		"<table><tr><td>a<tr><td>b<tr><td>c",
		"<table><tr><th>A<tr><td>a",
		"<table><tr><th>A<tr><th>B<tr><td>a",
		"<table><tr><td>a<tr><th>B<tr><td>c",
		"<div role=list>"+roleRow+roleRow,
		"<div role=table>Text"+roleRow+roleRow,
		"<div role=table><p>"+tooLong+"</p>"+roleRow+roleRow,
		"<div role=table><i role=cell>a</i>"+roleRow+roleRow,
		"<div role=table><i role=rowheader>a</i>"+roleRow+roleRow,
		"<div role=table><div role=row>"+roleRow+"</div>"+roleRow+roleRow,
	)
	check(t, [][2]string{
		{"<table><tr><td>Price<td>4</table>", "Price 4"},
		{"<table role=none><caption>Pears</caption>" + row + row + "</table>", "Pears⏎⏎a b⏎⏎a b"},
		{"<table><tr><td>a<td>b<br>c</table>", "a⏎⏎b⏎c"},
		{"<table><tr><td>a<td>" + longProse + "</table>", "a⏎⏎" + longProse},
	})
	expect(t, "a\n\n", true, "<table><tr><td>a<td>"+tooLong)
}

func TestAnIconInACellIsReadByItsLabel(t *testing.T) {
	const table = "<table><tr><th>A<th>B<tr><td>a<td>b<tr><td>a<td>"
	expect(t, "Yes", true, table+"<img alt=Yes>", table+"<svg aria-label=Yes><title>No</title></svg>", table+"<svg><title>Yes</title></svg>", table+"<svg></svg><img alt=Yes>")
	expect(t, "Yes", false, table+"<img alt=Yes>b", table+"<img alt=Yes>"+tooLong, "<p><svg><title>Yes</title></svg>")
}

func TestWhatIsNeverTextIsLeftOut(t *testing.T) {
	check(t, [][2]string{
		{`<p><ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby><canvas>No canvas</canvas><meter>3</meter><noembed>No</noembed><template>Row</template>`, "漢"},
		{`<div role=heading aria-level=3>a</div><div role=heading aria-level=7>b</div><div role=heading aria-level=0>c</div><div role=heading aria-level=12>d</div>` +
			`<h4 role=heading>e</h4>`, "### a⏎⏎## b⏎⏎## c⏎⏎## d⏎⏎#### e"},
		{"<p>a\u2062b\u200bc<p><u>a</u> <u>b</u>", "abc⏎⏎a b"},
	})
}

func TestStreamedSegmentsTakeTheirPlaces(t *testing.T) {
	const waiting, script = `<!--$?--><template id="B:0"></template>`, `<script>$RC("B:0","S:0")</script>`
	const segment = `<div hidden id="S:0">two </div>` + script
	check(t, [][2]string{
		{`<div>one ` + waiting + `Loading<!--/$-->three</div>` + segment, "one two three"},
		{`<div>one ` + waiting + `<!--$-->Still<!--/$-->loading<!--/$-->three</div>` + segment, "one two three"},
		{`<div>one <template id="B:0"></template>three</div>` + segment, "one two three"},
		{`<div><template id="B:0"></template>three</div>` + segment, "two three"},
		{`<div>one <!--$--><template id="P:0"></template>three<!--/$--></div>` + segment, "one two three"},
		{`<div>one <template id="X:0"></template><template id=a></template><template id="P:1"></template>three</div>` + segment, "one three"},
		{`<div>one <template id="P:0"></template>three <template id="P:0"></template></div>` + segment, "one two three"},
		{`<div>one ` + waiting + `<template id="P:1"></template><!--/$--></div><div hidden id="S:1">x</div>` + segment, "one two"},
		{`<p>one</p><div hidden id="S:0"><template id="P:0"></template>two</div>` + script, "one"},
	})
}

func TestSlotsTakeTheirHostsChildren(t *testing.T) {
	const open = `<x-a><template shadowrootmode=open>`
	check(t, [][2]string{
		{open + `<slot>none</slot>|<slot>second</slot></template><u>a</u> <u>b</u></x-a>`, `a b|second`},
		{open + `<b>Title</b> <slot>none</slot></template> </x-a>`, "**Title** none"},
	})
}

func TestAFragmentStillFindsItsPlace(t *testing.T) {
	for _, markup := range []string{
		`<h2><a name=here href=#here>Soil</a></h2>`,
		`<h2><a name=other id=here href=#here>Soil</a></h2>`,
		`<a name=here><p>Soil</p></a>`,
		`<a name=other id=here><p>Soil</p></a>`,
		`<ul><a name=here><li>Soil</li></a></ul>`,
		`<p>Soil<sup><a href=#n><i id=here>1</i></a></sup>`,
		`<p><span id=here data-tex=x></span>`,
		`<pre><span id=here>a</span></pre>`,
		`<div class=tabs><i id=here>Go</i><i>C</i></div><div>One</div><div>Two</div>`,
	} {
		page := parsed(markup)
		if err := normalise.Apply(t.Context(), page); err != nil {
			t.Fatal(err)
		}
		found := 0
		for n := range page.Body.Descendants() {
			if dom.Attr(n, "id") == "here" {
				found++
			}
		}
		if found != 1 {
			t.Errorf("%d places in %s", found, markup)
		}
	}
}

func TestAFootnoteLeavesItsSentenceOnlyWhenAMarkerOpensIt(t *testing.T) {
	const note, title = "In a warm year.", ` title="In a warm year only."`
	for markup, marker := range map[string]string{
		`<sup` + title + `>a</sup>`:                                 "a",
		`<span` + title + `>†</span>`:                               "†",
		`<span` + title + `>[注1]</span>`:                            "注1",
		`<span` + title + `>注</span>`:                               "注",
		`<span class=ref` + title + `>2</span>`:                     "2",
		`<button` + title + `>2</button>`:                           "2",
		`<button class=footnote` + title + `></button>`:             "1",
		`<a href="javascript:;"` + title + `><sup>2</sup></a>`:      "2",
		`<sup data-mynote="In a warm year only.">2</sup>`:           "2",
		`<sup data-tip="In a <b>warm</b> year<br>only.">2</sup>`:    "2",
		`<sup data-tip="<p>In a warm</p><p>year only.</p>">2</sup>`: "2",
		`<sup` + title + `>2</sup><sup class=footnote>3</sup>`:      "2",
	} {
		expect(t, marker+`] In a warm year only.`, true, "<p>Ripe"+markup+" pears.")
	}
	const moved = "Ripe[2] pears.⏎[2] " + note
	check(t, [][2]string{
		{`<p>Ripe<a href=#x>2</a><span class=sidenote>` + note + `</span> pears.`, moved},
		{`<p>Ripe<i class=footnote>2</i><span class=sidenote>` + note + `</span> pears.`, moved},
		{`<p>Ripe<sup>2</sup><span class=tooltip hidden>` + note + `</span> pears.`, moved},
		{`<p>Ripe<span class=tooltip><sup>2</sup> <span hidden>` + note + `</span></span> pears.`, moved},
		{`<p>Ripe<sup title="The title is only a preview">2</sup><span class=sidenote>` + note + `</span> pears.`, moved},
		{`<p>Ripe<sup title="The title is only a preview">2</sup><span class=tooltip hidden>` + note + `</span> pears.`, moved},
		{`<p>Ripe<sup class=footnote title="` + note + `">2</sup> pears.`, moved},
		{`<p>Ripe<sup>2</sup><span class=sidenote><span class=sr-only>Note:</span>` + note + `<button>Close</button></span> pears.`, moved},
		{`<p>Ripe<a class=footnote href=#n>2</a> pears.<div hidden id=n><p>In a</p><p>warm year.</div>`, moved},
		{`<p>Ripe<sup>2</sup><span class=sidenote>By the <em>m</em><sup>2</sup> <code>sown</code></span> pears.`, "Ripe[2] pears.⏎[2] By the *m*² `sown`"},
		{`<p>Ripe<sup>2</sup><span class=sidenote>Warm in <b>2</b> years.</span> pears.`, "Ripe[2] pears.⏎[2] Warm in 2 years."},
		{`<p>Ripe<sup title="在温暖的年份才会成熟">2</sup>`, "Ripe[2]⏎[2] 在温暖的年份才会成熟"},
		{`<p>Ripe<sup title="If a<b in a warm year">2</sup>`, `Ripe[2]⏎[2] If a&lt;b in a warm year`},
		{`<p>Ripe <b>2</b> <span class=sidenote>` + note + `</span>`, "Ripe **2** [1]⏎[1] " + note},
		{`<p>Ripe <i class=references>` + note + `</i>`, "Ripe *" + note + "*"},
		{`<p>Ripe <span class=footnote>Ibid.</span> <span class=footnote>1234 5678</span>`, "Ripe Ibid. 1234 5678"},
		{`<p><span class=footnote>` + note + `</span>`, note},
		{`<div class=footnotes><p>See <span class=footnote>` + note + `</span>`, "See " + note},
		{`<p>Ripe<sup>2</sup> <span class=tooltip>` + note + `</span>`, "Ripe² " + note},
	})
	expect(t, "warm", false,
		`<p>Ripe<span`+title+`>2</span>`,
		`<p>Ripe<sup`+title+`>1234</sup>`,
		`<p>Ripe<sup`+title+`>ab</sup>`,
		`<p>Ripe<sup`+title+`>!</sup>`,
		`<p>Ripe<sup`+title+`>.</sup>`,
		`<p>Ripe<sup title="A warm year">2</sup>`,
		`<p>Ripe<sup data-noteid="In a warm year only." data-x="In a warm year only." note="In a warm year only." title=x>2</sup>`,
		`<p>Ripe<sup><a href=/b`+title+`>2</a></sup>`,
		`<p><sup`+title+`>2</sup> Ripe`,
		`<p>Ripe <code><sup`+title+`>2</sup></code>`,
		`<p>Ripe<sup><a href=#n>2</a></sup><p id=n hidden>`+note,
		`<p>Ripe<sup><a href=n class=footnote>2</a></sup><p id=n hidden>`+note,
		`<p>Ripe<span class=footnote><span hidden>`+note+`</span></span>`,
		`<p>Ripe<sup>far</sup><span class=footnote hidden>`+note,
		`<p>Ripe<i></i><span class=footnote hidden>`+note,
		`<p>Ripe<label>far</label><span class=footnote hidden>`+note,
	)
	expect(t, `] The orchard`, true, `<p>Ripe<span class=sidenote>`+tooLong+`</span> pears.`)
	expect(t, "footnote above", true, `<p>Ripe<sup title="As the footnote above says, they ripen in a warm year.">2</sup>`)
}
