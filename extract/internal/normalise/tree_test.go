package normalise_test

import (
	"context"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/normalise"
)

// checkTree compares the body that is left for selection, which weighs elements that markdown would not show.
func checkTree(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		page := parsed("<!doctype html><body>" + c[0])
		if err := normalise.Apply(context.Background(), page); err != nil {
			t.Fatal(err)
		}
		var tree strings.Builder
		for n := range page.Body.ChildNodes() {
			writeTree(&tree, n)
		}
		if got := tree.String(); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", shortened(c[0]), shortened(got), c[1])
		}
	}
}

// writeTree writes an element as tag#id(content).
func writeTree(to *strings.Builder, n *html.Node) {
	if to.WriteString(n.Data); n.Type == html.TextNode {
		return
	}
	if dom.Has(n, "id") {
		to.WriteString("#" + dom.Attr(n, "id"))
	}
	to.WriteString("(")
	for c := range n.ChildNodes() {
		writeTree(to, c)
	}
	to.WriteString(")")
}

func TestWhatSaysNothingLeavesNoElementBehind(t *testing.T) {
	checkTree(t, [][2]string{
		{`<p>:<wbr>:<source><track><link rel=x><meta name=x><noembed>x</noembed>`, "p(::)"},
		{`<p><meta itemprop=name content=x><link itemprop=url href=x>`, "p(meta()link())"},
		{`<script src=/embed/lib.js></script><script type=math/tex></script>`, ""},
		{`<textarea>Your message</textarea><textarea readonly> </textarea>`, ""},
		{`<select id=s><option>Sort</select>`, ""},
		{`<p>:<svg aria-label=Logo></svg>`, "p(:)"},
		{`<table><tr><td>:<svg class=logo></svg></table>`, "div(div(div(div(: ))))"},
		{`<div><button></button><button>#</button><button aria-controls=x></button></div>`, "div()"},
		{`<audio src=a.mp3></audio><audio src=a.mp3></audio>`, "div(a(Audio))"},
		{`<ol><a name=x><li>1</li></a></ol>`, "ol(li(1)span#x())"},
		{`<div> <p>1</p> <b>2</b> <p>3</p> </div>`, "div(p(1) b(2) p(3))"},
		{`<p><math hidden><mi>x</mi></math>`, "p()"},
	})
}

func TestRareElementsBecomeCommonOnes(t *testing.T) {
	checkTree(t, [][2]string{
		{`<xmp><b></xmp>`, "pre(<b>)"},
		{`<iframe srcdoc="<p>1"></iframe>`, "div(p(1))"},
		{`<object>1</object>`, "object(1)"},
		{`<video>No player.</video>`, "img()"},
		{`<p><i class=material-icons>save</i>`, "p(img())"},
		{`<p>One <button>two</button> three`, "p(One span(two) three)"},
		{`<h2><button>Pears</button></h2>`, "h2(span(Pears))"},
		{`<div><button>£4</button></div>`, "div(span( £4 ))"},
		{`<h2><a href=#x>Pears</a></h2><h2><a href=#y name=y>Plums</a></h2>`, "h2(span(Pears))h2(span#y(Plums))"},
		{`<x-a><template shadowrootmode=open><slot></slot></template><b> </b></x-a>`, "x-a(span(b( )))"},
		{`<p>Ripe<sup><a href=#n>1</a></sup>`, "p(Ripespan(span([1])))"},
		{`<table><tr><td>1<td>2</table>`, "div(div(div(span(1 )span(2 ))))"},
		{`<table><tr><td>1</table>`, "div(div(div(div(1 ))))"},
		{`<div><a name=x><p>1</p></a></div><ul><a name=y><p>2</p></a></ul><div><a name=z><li>3</li></a></div>`, "div(div#x(p(1)))ul(div#y(p(2)))div(div#z(li(3)))"},
		{`<pre style=text-decoration:line-through>1</pre><div style=text-decoration:line-through><pre>2</pre></div>`, "pre(1)div(pre(2))"},
		{`<div><!--$?--><template id=B:0></template>Wait<!--/$--></div><div hidden id=S:0>1</div>`, "div(1)"},
		{`<div class=tabs><a href=#a id=l><b>A</b><i>!</i></a><a href=#b>B</a></div><div id=a>1</div><pre id=b>2</pre>`, "div()div#a(p(strong#l(span(A)span(!)))1)p(strong(B))pre#b(2)"},
	})
}

func TestAHeaderThatJoinsItsTableLeavesNothingBehind(t *testing.T) {
	checkTree(t, [][2]string{{`<table><tr><th>1<th>2</table><table><tr><td>3<td>4</table>`, "table(thead(tr(th(1)th(2)))tbody(tr(td(3)td(4))))"}})
}

// A pass may come to an element that an earlier one took out of the tree, alone or with what is around it.
func TestPassesPutUpWithWhatHasBeenRemoved(t *testing.T) {
	expect(t, "MARK", false, afterStory(
		`<p hidden>MARK <a href=#x>§</a>`,
		`<p hidden><input type=checkbox disabled>MARK`,
		`<span hidden>MARK <a href=#x>§</a></span>`,
		`<div><template shadowrootmode=open aria-hidden=true>MARK</template></div>`,
		`<span hidden><button>MARK</button></span>`,
		`<span hidden class=price><sup>99</sup>MARK</span>`,
		`<div class=cookie-banner role=dialog>We use cookies. <p class=sr-only>MARK 12</p><button>Accept</button></div>`,
	)...)
}

func TestStylesAddNothingWithinCodeOrBetweenBlocks(t *testing.T) {
	checkTree(t, [][2]string{
		{`<p><kbd>1<span style=display:block>2</span><span style=vertical-align:super>3</span></kbd>`, "p(kbd(1span(2)span(3)))"},
		{linkedSheet + `<div class=flex><u>12</u><p>34</p></div>`, "div(u(12)p(34))"},
		{linkedSheet + `<div class=flex>12<u>34</u></div><div class=flex><u></u><u>56</u></div>`, "div(12u(34))div(u()u(56))"},
	})
	check(t, [][2]string{{`<p><math><mi>y</mi><msup style=display:block><mi>x</mi><mn>2</mn></msup><msub style=text-decoration:line-through><mi>x</mi><mn>3</mn></msub></math>`, "$yx^{2}x_{3}$"}})
}
