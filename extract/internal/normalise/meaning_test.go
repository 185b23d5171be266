package normalise_test

import "testing"

// linked makes a page one whose stylesheet is missing, so that names have to stand in for it.
const linked = `<link rel=stylesheet href=a.css>`

func TestIconsThatStateAFact(t *testing.T) {
	row := func(a, b string) string {
		return `<table><tr><th>Tree<th>Sun<th>Shade<tr><td>Elm<td>` + a + `<td>` + b + `</table>`
	}
	want := func(a, b string) string {
		return "| Tree | Sun | Shade |⏎| --- | --- | --- |⏎| Elm | " + a + " | " + b + " |"
	}
	check(t, [][2]string{
		{row(`<i class="fa fa-check" aria-hidden=true></i>`, `<svg class="lucide lucide-x"></svg>`), want("✓", "✗")},
		{row(`<span title=Always></span>`, `<span class=sr-only>Never</span>`), want("Always", "Never")},
		{row(`<input type=checkbox checked>`, `<span class=material-icons>close</span>`), want("✓", "✗")},
		{row(`4<span class=sr-only>Sort</span>`, `<span class=sr-only>This is far too long to be the label of an icon</span>`), want("4", "")},
		{row(`4`, `<span class=form-check></span><span hidden>No</span>`), want("4", "")},
		{`<p><i class=material-icons>warning</i> Tap <i class=material-icons>settings</i> first.`, "Tap *settings* first."},
		{`<div><img alt="Rated 2 out of 5"></div><div><img alt="A 5 star hotel"></div>`, "Rated 2 out of 5"},
		{`<p>Tap the <img alt=Gear> icon. <img alt=Elm> Or the <img alt=a.png> one.`, "Tap the [Gear] icon. Or the one."},
		{`<div role=img aria-label="4 out of 5"><i></i></div><div role=img aria-label="Figure 3"></div><div role=img aria-label="2 stars">2/5</div>`, "4 out of 5⏎⏎2/5"},
	})
}

func TestFiguresKeepTheirValue(t *testing.T) {
	check(t, [][2]string{
		{`<p>3<span class=sr-only>/</span>4 and<span class=sr-only>/</span> 1`, "3/4 and 1"},
		{`<p data-count=1,200>0<p data-count=7>3<p data-target=#a1>0`, "1,200⏎⏎3⏎⏎0"},
		{`<p><span class=timeago title="2021-03-04T10:00:00.000Z"></span>`, "2021-03-04T10:00:00Z"},
		{`<p class=price>$<b>459</b><sup>.99</sup>`, "$**459**.99"},
		{linked + `<p><span class=Price_was__x1>$9</span> $7`, "~~$9~~ $7"},
		{linked + `<p><span class=old-price>$9</span>`, "$9"},
		{linked + `<p><span class=old-price>$9 $7</span> <span class=has-old-price>$5</span> <span class=price-group--strike>$3</span>`, "$9 $7 $5 $3"},
		{linked + `<div><span>Views</span><span>120</span><span>Replies</span></div><div><span>20</span><span>24</span></div><div><span>mp</span><span>3</span></div>`, "Views 120 Replies⏎⏎2024⏎⏎mp3"},
		{linked + `<p><a href=b>Ada</a><span>295</span>`, "[Ada](b) 295"},
	})
}

func TestFormulasWithoutMathML(t *testing.T) {
	katex := func(inner string) string {
		return `<p><span class=katex><span class=katex-html aria-hidden=true>` + inner + `</span></span>`
	}
	stack := func(kind, table, parts string) string {
		return `<span class=` + kind + `><span class="` + table + `"><span class=vlist>` + parts + `</span></span></span>`
	}
	check(t, [][2]string{
		{katex("x" + stack("msupsub", "vlist-t vlist-t2", "<span>i</span>")), "$x_{i}$"},
		{katex("x" + stack("msupsub", "vlist-t vlist-t2", "<span>i</span><span>2</span>")), "$x_{i}^{2}$"},
		{katex(stack("mfrac", "vlist-t", "<span>2</span><span></span><span>1</span>") + stack("sqrt", "vlist-t", "<span>y</span>")), `$\frac{1}{2}\sqrt{y}$`},
		{katex(stack("mtable", "vlist-t", "<span>a</span>")), "a"},
		{`<p><img alt="" src="/equation?tex=a+%2B+b&x=1">`, "$a + b$"},
	})
}

func TestWhatAButtonOffersMoreOf(t *testing.T) {
	const list = `<ul><li>Elm<li hidden>Oak</ul>`
	check(t, [][2]string{
		{list + `<button>Show all</button>`, "- Elm⏎- Oak"},
		{list + `<button>Order</button>`, "- Elm"},
		{list + `<a href=b>More</a>`, "- Elm⏎⏎[More](b)"},
		{`<p>Elm</p><p hidden>Oak</p><button>More</button>`, "Elm"},
		{`<ul><li>Sun<li>Shade</ul><div><div>Elm</div><div hidden>Oak</div></div>`, "- Sun⏎- Shade⏎⏎Elm"},
		{`<div class=slider><div class="slide slick-cloned" aria-hidden=true>Oak</div><div class=slide>Elm</div></div>`, "Elm"},
		{`<p class="hidden print:block">Elm<p class="hidden max-md:block">Ash<p class="d-none d-lg-flex">Oak`, "Oak"},
	})
}

func TestAHiddenCopyDoesNotPushOutTheVisibleOne(t *testing.T) {
	check(t, [][2]string{
		{`<div hidden><video src=b></video></div><video src=b></video>`, "[Video](b)"},
		{`<div hidden><pre>a</pre></div><textarea readonly>a</textarea>`, "```⏎a⏎```"},
	})
}

func TestAHeaderJoinsOnlyTheTableThatItHeads(t *testing.T) {
	const header = `<div><table><tr><th>Tree<th>Age</table></div>`
	check(t, [][2]string{
		{header + `<table><tr><th>Bush<th>Age<tr><td>Box<td>4</table>`, "Tree Age⏎⏎| Bush | Age |⏎| --- | --- |⏎| Box | 4 |"},
		{header + `<table><tr><td>Box<td>4<td>5</table>`, "Tree Age⏎⏎Box 4 5"},
	})
}

func TestOtherLabelsOfLists(t *testing.T) {
	check(t, [][2]string{
		{`<ol start=10 style="list-style:cjk-ideographic"><li>甲<li value=21>乙</ol>`, "- 十. 甲⏎- 二十一. 乙"},
		{`<ol style="list-style:none"><li>Counted by a style</ol>`, "1. Counted by a style"},
		{`<ol><li data-list=bullet>Elm</ol>`, "- Elm"},
		{"<code>a<br>\nb</code>", "```⏎a⏎b⏎```"},
	})
}

func TestALinkOpensThePanelAfterIt(t *testing.T) {
	check(t, [][2]string{
		{`<div><a href=#b>Size</a></div><div id=b hidden>Tall</div>`, "[Size](#b)⏎⏎Tall"},
		{`<div><a href=#c>Size</a></div><div id=b hidden>Tall</div>`, "[Size](#c)"},
		{`<h2><span class=permalink><a href=#a>◆</a></span>open()</h2>`, "## open()"},
	})
}
