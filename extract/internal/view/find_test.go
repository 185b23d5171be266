package view

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"webfetch/extract/internal/markdown"
)

var oneAnswer = markdown.Size{Units: 7500, Bytes: 30_000}

func searched(t testing.TB, markup, query string) *Found {
	found, err := pageOf(t, markup).Find(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// passagesOf cuts an answer at its rules.
func passagesOf(blocks []markdown.Block) (passages [][]markdown.Block) {
	for i, b := range blocks {
		if i == 0 || b.Ruled {
			passages = append(passages, nil)
		}
		passages[len(passages)-1] = append(passages[len(passages)-1], b)
	}
	return passages
}

// bestAlone spells the best match with all that it cannot do without, and nothing that fills the answer.
func bestAlone(t *testing.T, markup, query string) string {
	s := searched(t, markup, query).search
	c := s.newChoice(oneAnswer.Units)
	c.takeBest(s.around(s.best, smallEntry))
	blocks, _ := c.compose()
	return spelt(s.Structure, blocks)
}

func TestWhatComesWithAMatch(t *testing.T) {
	rows := strings.Repeat("<tr><td>x<td>y", 20)
	for markup, want := range map[string]string{
		// Lines and cards.
		"<p>@<p>a<p>b<p>c<p>d<p>kiln<p>e<p>@<p>@":                                 "b|c|d|kiln|e|@|…",
		"<p>@<div><p>£4<p>pot</div><div><p>£5<p>kiln</div><div><p>£6<p>urn</div>": "£5|kiln|…",
		"<p>@<p><b>Ann</b><p>kiln @<p>@":                                          "Ann|kiln @|…",
		"<p>@<p>Run:<pre>kiln</pre>":                                              "Run:|kiln",
		"<p>kiln @<pre>a</pre><pre>b</pre>":                                       "kiln @|a|…",
		"<p>@@@@<div><p>Ann<p>4 stars</p><ul><li>@<li>@<li>kiln</ul></div>":       "Ann|4 stars|…|kiln",
		// Lists.
		"<p>Kiln tools:<ul><li>@<li>b</ul>":               "Kiln tools:|@|b",
		"<p>Never bring:<ul><li>@<li>@<li>kiln</ul>":      "Never bring:|…|kiln",
		"<p>@<ul><li>@<li>Hot<ul><li>@<li>kiln</ul></ul>": "…|Hot|…|kiln",
		// Tables.
		"<p>@<table><caption>Fees</caption><tr><th>A<th>B" + rows + "<tr><td>kiln<td>1</table>": "Fees|…|kiln\t1",
		"<table><tr><td>Name<td>Ann" + rows + "<tr><td>kiln<td>1</table>":                       "Name\tAnn|kiln\t1|…",
		"<table><tr><th>A<th>B<tr><td colspan=2>Gas<tr><td>x<td>y<tr><td>kiln<td>1</table>":     "Gas|kiln\t1|…",
		"<table><tr><th>a kiln<tr><td>a<tr><td>b</table><p>c":                                   "a kiln|a|b|…",
		// Entries and posts.
		"<h2>A</h2><p>@<p>kiln<h2>B</h2>":                        "#a|A|@|kiln",
		"<h2>A</h2><p>@<p>@<p>kiln @<h2>B</h2>":                  "A #a|kiln @",
		"<h2>kiln</h2><h2>B</h2><p>b<h2>C</h2>":                  "#kiln|kiln|B|b",
		"<h2>kiln</h2><p>@<h3>B</h3><p>@<p>@":                    "#kiln|kiln|@|B|…",
		"<p>@<div id=p1><p>@<p>kiln @<p>a</div><p>@":             "#p1|@|kiln @|a|…",
		"<p>@@@<div id=p1><p>Ann<p>@<p>@<p>@<p>@<p>kiln @</div>": "#p1|Ann|…|kiln @",
		// Where it is.
		"<p>@<h2><i id='a b'></i><i id=c></i>kiln</h2>":                       "#c|kiln",
		"<p>@<h2 id='a b%41'>kiln</h2>":                                       "#a%20b%2541|kiln",
		"<p>@<p id=" + strings.Repeat("a", 201) + ">kiln @":                   "kiln @",
		"<p id=a>@<h2>A</h2><p>kiln":                                          "A|kiln",
		"<p id=x>@<h2 id=x>A</h2><p>kiln":                                     "#a|A|kiln",
		"<h2>f(a)</h2><dl><dt>g (b)<dt>h (c)<dd><p>@<p>@<p>kiln @</dl>":       "f(a) › h #fa|kiln @",
		"<h2>a</h2><h3>b</h3><h4>c</h4><h5>d</h5><h6>e</h6><p>@<p>@<p>kiln @": "b › c › d › e #e|kiln @",
	} {
		if got := bestAlone(t, strings.ReplaceAll(markup, "kiln @", "kiln "+half), "kiln"); strings.ReplaceAll(got, half, "@") != want {
			t.Errorf("%.120s\n got %.200q\nwant %q", markup, got, want)
		}
	}
}

// half is filler that leaves its paragraph in one piece.
var half = strings.Repeat("dolor sit ", 20) + "amet."

func numbered(unit string, count int) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(strings.ReplaceAll(unit, "#", fmt.Sprint(i)))
	}
	return all.String()
}

func answer(t *testing.T, markup, query string) string {
	passages := searched(t, markup, query).Passages(oneAnswer, false)
	return passages.Body.Write(passages.First...)
}

func TestAQuestionFillsTheAnswerInAnyScript(t *testing.T) {
	for query, markup := range map[string]string{
		"when is glaze7 fired": numbered("<h2>Day #</h2><p>@<p>Use glaze#.<p>@", 60),
		"窑温多少":                 numbered("<p>第#天。"+strings.Repeat("这句话只是用来填满页面。", 30), 60) + "<p>窑温一千度。",
	} {
		if units := markdown.SizeOf(answer(t, markup, query)).Units; units > oneAnswer.Units || units < oneAnswer.Units*9/10 {
			t.Errorf("%s: %d units", query, units)
		}
	}
}

func TestANameGetsItsWholeEntryAndLittleElse(t *testing.T) {
	mentions := numbered("<h2>Day #</h2><p>We lit the kiln. @", 60)
	for paragraphs, whole := range map[int]bool{1: true, 15: true, 40: false} {
		got := answer(t, mentions+"<h2>Kiln</h2>"+strings.Repeat("<p>@", paragraphs)+"<p>The end.", "kiln")
		isShort := strings.Count(got, "We lit") < 4 && strings.HasPrefix(got, "`#kiln`\n\n## Kiln")
		if !isShort || strings.Contains(got, "The end.") != whole || strings.HasSuffix(got, "…") == whole {
			t.Errorf("%d paragraphs: %d bytes, ending in %q", paragraphs, len(got), got[len(got)-40:])
		}
	}
	for _, noEntry := range []string{"<h2>Buying a kiln</h2><p>Think.", "<h2>Kiln</h2><ul><li><a href=/a>Gas</a></ul>"} {
		if got := answer(t, mentions+noEntry, "kiln"); strings.Count(got, "We lit") < 10 {
			t.Errorf("%s is taken for an entry", noEntry)
		}
	}
}

func TestEachWordGetsAPassage(t *testing.T) {
	markup := numbered("<h2>Note #</h2><p>The battery and the display vary. "+half, 60) + numbered("<h2>Care #</h2><p>Mind the weight. @", 200)
	if got := answer(t, markup, "battery display weight"); !strings.Contains(got, "weight") {
		t.Error("no weight")
	}
}

func TestAQuestionOnTheTopicGetsTheLead(t *testing.T) {
	markup := "<h1>Title</h1><p>It began in 1901. " + half + numbered("<h2>Day #</h2><p>A new owner of Title came. "+half, 90)
	if got := answer(t, markup, "new owner of title"); !strings.Contains(got, "1901") || !strings.HasPrefix(got, "`#day") {
		t.Errorf("%.200s", got)
	}
}

func TestMenusFillNoAnswer(t *testing.T) {
	markup := "<ul>" + numbered("<li><a href=/#>Menu #</a>", 9) + "</ul><p>The kiln is hot. @"
	if got := answer(t, markup, "kiln"); strings.Contains(got, "Menu") {
		t.Errorf("%.200s", got)
	}
}

func TestEveryAnswerFitsAndEveryAnchorLeadsToItsPassage(t *testing.T) {
	parts := []string{
		"<h1>Title</h1>", "<h2>A</h2>", "<h3 id=a>kiln</h3>", "<h3 id=p1>B b</h3>", "<h2></h2>", "<a name=b-b></a>", "<p>kiln", "<p id=p2>£4", "<p>@", "<p>@ kiln. @ @ @",
		"<div id=p1>", "<div id=p3>", "<div>", "</div>", "<p>Bring:", "<ul><li>", "<li id=a>kiln", "</ul>", "<dl><dt id='x y'>kiln(a)<dd>", "</dl>", "<p><b>Ann</b>",
		"<table><tr><th>A<th>B<tr id=r><td>kiln<td>@<tr><td>x</table>", "<pre>@\n@\nkiln\n@\n@</pre>", "<aside>", "</aside>", "<p><a href=/a>kiln</a>", "<p>窑。\u0301",
	}
	rapid.Check(t, func(r *rapid.T) {
		markup := strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 60).Draw(r, "parts"), "")
		found := searched(t, markup, rapid.SampledFrom([]string{"kiln", "lorem kiln", "title price", "窑"}).Draw(r, "query"))
		if found == nil {
			return
		}
		s := found.search
		room := markdown.Size{Units: rapid.IntRange(2500, 8000).Draw(r, "units"), Bytes: 30_000}
		got := found.Passages(room, false)
		if text := got.Body.Write(got.First...); text == "" || !room.Holds(markdown.SizeOf(text)) {
			r.Fatalf("%d bytes", len(text))
		}
		for _, passage := range append(passagesOf(got.First), passagesOf(got.Later)...) {
			_, fragment, hasAnchor := strings.Cut(s.body.TextOf(passage[0]), "#")
			if !hasAnchor {
				continue
			}
			section := s.Section(fragment)
			for _, b := range passage[1:] {
				isOnPage := b.From < len(s.text)
				if len(section) < 2 || isOnPage && (b.From < section[1].From || b.To > section[len(section)-1].To) {
					r.Fatalf("#%s lacks %.40q", fragment, s.body.TextOf(b))
				}
			}
		}
	})
}

func TestASearchTakesMemoryInStepWithItsPage(t *testing.T) {
	for _, unit := range []string{"<p id=p#>kiln", "<h2>kiln</h2><p>#", "<ul><li>kiln #</ul>", "<table><tr><td>kiln<td>#</table>", "kiln #. Next "} {
		allocated := func(count int) uint64 {
			page := pageOf(t, numbered(unit, count))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			found, _ := page.Find(t.Context(), "kiln")
			found.Passages(oneAnswer, false)
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := allocated(2000), allocated(20_000); large > 15*small {
			t.Errorf("%s: %d bytes, then %d", unit, small, large)
		}
	}
}

func TestASearchEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := pageOf(t, "<p>kiln").Find(ctx, "kiln"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyLinksThatAnswerKeepTheirTargets(t *testing.T) {
	const markup = `<h1>Title</h1><p>@ See <a href=/yes1>kilns</a>, <a href=/no1>pots</a> and <a href=/no2>Title news</a>.
		<h2>Kiln plans</h2><ul><li><a href=/yes2>Gas</a><li><a href=#no3>Top</a></ul>
		<h2>Files</h2><table><tr><td>title kiln<td><a href=/yes3>PDF</a><tr><td>wheel<td><a href=/no4>PDF</a></table>`
	if got := answer(t, markup, "title kiln"); strings.Count(got, "/yes") != 3 || strings.Count(got, "](") != 3 {
		t.Error(got)
	}
}
