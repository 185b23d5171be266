package normalise

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"webfetch/extract/internal/parse"
	"webfetch/extract/internal/work"
)

func pageOf(t *testing.T, markup string) *parse.Page {
	t.Helper()
	page, err := parse.HTML(t.Context(), []byte("<!doctype html><body>"+markup), false)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// only runs the passes up to the survey, and then those that are named.
func only(t *testing.T, markup string, names ...string) *job {
	t.Helper()
	names = append(names, "streaming", "styles", "prune", "survey")
	chosen := slices.DeleteFunc(slices.Clone(passes[:]), func(p pass) bool { return !slices.Contains(names, p.name) })
	j, err := apply(t.Context(), pageOf(t, markup), chosen)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func markupOf(t *testing.T, root *html.Node) string {
	t.Helper()
	var b strings.Builder
	for n := range root.ChildNodes() {
		if err := html.Render(&b, n); err != nil {
			t.Fatal(err)
		}
	}
	return b.String()
}

func TestEachPassWorksAlone(t *testing.T) {
	for name, c := range map[string]struct{ markup, want string }{
		"blocks":       {`<span class=block>a</span>`, `<div class="block">a</div>`},
		"addresses":    {`<b data-cfemail=00614062>x</b>`, `>a@b</span>`},
		"emoji":        {`<p>a<img class=emoji alt=☺>`, `a☺`},
		"ratings":      {`<span role=img aria-label="4 stars"></span>`, `> 4 stars <`},
		"grids":        {`<div><p><b></b><b>A</b><b>B</b><p><b>c</b><b>1</b><b>2</b><p><b>d</b><b>3</b><b>4</b></div>`, `<th><b>A`},
		"icons":        {`<p><i class=down></i>9%`, `▼`},
		"variants":     {`<span class=a>1 vote</span><span class=b>2 votes</span><span class=c>3 votes</span>.`, `2 votes</span>.`},
		"falls":        {`<b class=down>9%</b>`, `▼`},
		"pieces":       {`<div>$4</div><div>.50</div>`, `$4.50`},
		"empty links":  {`<p>See:</p><a href=b title="A pear"></a>`, `>A pear<`},
		"pictures":     {`<p>See:</p><img alt="A pear on a tree">`, `[Image: A pear on a tree]`},
		"counters":     {`<b data-to=12>0</b>`, `>12</b>`},
		"exponents":    {`10<span style=vertical-align:super>6</span>`, `>6</sup>`},
		"tooltips":     {`graft<span role=tooltip>a joint</span>`, `> (a joint)<`},
		"spacing":      {`<b>ab</b><b style=margin-left:1em>cd</b>`, `</b> <b`},
		"line ends":    {"<p style=white-space:pre-wrap>a\nb", `a<br/>b`},
		"list markers": {`<ol style=list-style:upper-roman><li>a</ol>`, `type="I"`},
		"strikes":      {`<span class=line-through>a</span>`, `<del>a</del>`},
		"formulas":     {`<span data-tex=x^2></span>`, `<math>x^2</math>`},
		"tabs":         {`<ul class=tabs><li>A<li>B</ul><div>1</div><div>2</div>`, `<p><strong>B</strong></p>2`},
		"consent":      {`<p>a</p><div class=cookies><button>Accept</button></div><p>b`, `<p>a</p><p>b</p>`},
		"hidden text":  {`<p>a<b hidden>b</b>c`, `<p>ac</p>`},
		"shadow roots": {`<p><template shadowrootmode=open>a<slot></slot></template>b`, `a<span>b</span>`},
		"embeds":       {`<audio><source src=a.mp3></audio>`, `<a href="a.mp3"`},
		"times":        {`<time datetime=2020-01-02></time>`, `> 2020-01-02 <`},
		"cents":        {`<p class=price>4<sup>50</sup>`, `4<span>.50</span>`},
		"controls":     {`<p>Press <button>Go</button> now`, `<span>Go</span>`},
		"copy buttons": {`<p>a</p><div class=copy>Copy</div><p>b`, `<p>a</p><p>b</p>`},
		"code":         {`<pre><b>a</b><br>b</pre>`, "<pre>a\nb</pre>"},
		"anchors":      {`<h2>A<a href=#a>¶</a></h2>`, `<h2>A</h2>`},
		"cards":        {`<a href=b><h2>A</h2></a>`, `<h2><a href="b">A</a></h2>`},
		"tables":       {`<table><tr><td>a</table>`, `<div>a </div>`},
		"raw TeX":      {`<p>\(x\)`, `<math>x</math>`},
	} {
		if got := markupOf(t, only(t, c.markup).page.Body); strings.Contains(got, c.want) {
			t.Errorf("%s: the work is done without the pass: %s", name, got)
		}
		if got := markupOf(t, only(t, c.markup, name).page.Body); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s in it", name, got, c.want)
		}
	}
}

func TestTheManualListsThePassesInTheirOrder(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/extraction.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(strings.ToLower(string(manual)), "## normalising")
	for _, p := range passes {
		var found bool
		if _, rest, found = strings.Cut(rest, "\n| "+strings.ToLower(p.name)+" |"); !found {
			t.Fatalf("%q is missing, or out of its place", p.name)
		}
	}
}

func TestACancelledCallListsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ListHidden(ctx, pageOf(t, "<p>a")); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func TestAPageStaysPartialWhateverFitsLater(t *testing.T) {
	page := pageOf(t, "<!--$--><p>a<audio src=a.mp3></audio>")
	page.Partial, page.Streamed = true, true
	if err := Apply(t.Context(), page); err != nil || !page.Partial {
		t.Errorf("it is whole again, or the error is %v", err)
	}
}

// Every listed node is paid for from the budget, which ordinary markup must leave to the nodes that need it.
func TestOrdinaryMarkupGivesThePassesNothingToDo(t *testing.T) {
	for markup, want := range map[string]int{
		`<p class=a>Text <a href=/b title="A page">link</a> <b title="A word">bold</b> <span class=a lang=en>1</span><div role=list></div>`:   0,
		`<p><b title=x><i>1</i><i>2</i></b><b title=x><a></a></b><b title=x>1` + strings.Repeat(" ", 9) + `</b><i class=a role=nodialog></i>`: 0,
		`<kbd><a href=#a>a</a><b class="anchor math copy footnote" alt=a title=a>1</b>$</kbd>`:                                                0,
		`<table role=table></table>`:                            1,
		`<math><mi class=math alt=x>$</mi><math></math></math>`: 1,
		`<p><sup><b>a</b></sup><a>b</a>`:                        1,
	} {
		f := only(t, markup).found
		listed := slices.Concat(f.formulas, f.notices, f.copiers, f.rawTeX, f.anchors, f.tables, f.notes, f.raised)
		if got := len(listed) + len(f.embeds); got != want {
			t.Errorf("%d nodes are listed, want %d: %s", got, want, markup)
		}
	}
}

func TestLinesStopBeingBrokenWhenThereIsNoRoom(t *testing.T) {
	j := only(t, `<p style=white-space:pre-wrap>`+strings.Repeat("a\n", work.MaxAddedNodes), "line ends")
	if nodes := len(slices.Collect(j.page.Body.Descendants())); nodes > work.MaxAddedNodes+2 {
		t.Errorf("there are %d nodes", nodes)
	}
}

func TestIDsAreGatheredOnlyWhenOneIsAskedFor(t *testing.T) {
	j := only(t, `<ul class=tabs><li>A<li>B</ul><p>Ripe<sup class=footnote>1</sup>`, "tabs", "footnote texts")
	if j.ids.elements != nil {
		t.Errorf("they are %v", j.ids.elements)
	}
	if j.ids.get("") != nil {
		t.Error("an element without an id has the empty one")
	}
}

func TestSearchingForFormulasAndReadingNotesIsPaidFor(t *testing.T) {
	j := only(t, `<p>`+strings.Repeat("$ a ", 2000)+`\(x\)`)
	text := j.found.rawTeX[0]
	j.budget.Spend(work.MaxSteps - 1)
	rawTeX{j.budget}.mark(text)
	if text.PrevSibling != nil {
		t.Error("the search went on with no steps left")
	}
	g := newNoteGatherer(j.hidden, j.ids, j.budget)
	g.add(text.Parent, "1", text.Parent)
	if len(g.footnotes) > 0 {
		t.Error("a note was copied with no steps left")
	}
}

func TestOnlyTheFourInvisibleOperatorsCount(t *testing.T) {
	for text, want := range map[string]bool{"\u2061": true, "\u2064": true, "\n\u2064\n": true, "\u2060": false, "\u2066": false, "\u2062\u200b": false} {
		if isInvisibleOperator(text) != want {
			t.Errorf("%q: got %v", text, !want)
		}
	}
}

func TestWhatIsNestedTooDeepBecomesText(t *testing.T) {
	body := pageOf(t, `<p><b>a</b>b`).Body
	prune(body, maxDepth, false)
	if got := markupOf(t, body); got != "<p>ab</p>" {
		t.Errorf("got %s", got)
	}
}

func TestTheFirstTextIsSoughtOnlyNearTheStart(t *testing.T) {
	for markup, want := range map[string]string{"<p><b> </b>a": "a", "<p>" + strings.Repeat("<b></b>", 16) + "a": ""} {
		if got := firstText(pageOf(t, markup).Body); got != want {
			t.Errorf("%s: got %q", markup, got)
		}
	}
	if got := likeSiblings(pageOf(t, strings.Repeat("<div></div>", 50)).Body.FirstChild, 2); len(got) != 3 {
		t.Errorf("%d panels are gone through for two labels", len(got))
	}
}
