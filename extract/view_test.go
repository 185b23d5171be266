package extract_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"

	"webfetch/extract"
)

// Each "@" is a sentence that says nothing.
var manual = strings.ReplaceAll(`<title>Kiln manual</title>
<div class=bar><h3>Navigation</h3><a href=/jobs>Careers</a></div><a id=main-content></a><p>Home / Manuals
<div id=everything role=main><h1 id=kiln>Kiln manual</h1>
<dl><dt><a href=#firing>Firing</a><dt><a href=#Kiln.cool>cool</a><dt><a href=#lease>--force-with-lease</a></dl>
<section id=firing><h2>Firing</h2><p>Load it, then cool(), and cool() again with --force-with-lease. @ @ @
 <aside><h2>Tip</h2><p>Wear gloves.</aside><p>Shut the door.
 <h3>Glazes<a id=glazes href=#glazes></a></h3><p>Glazes melt late. @</section>
<p>@ <a name=old></a></p><h2>Methods</h2>
<dl><dt id=Kiln.heat>heat(<i>degrees</i>)<dt id=Kiln.warm>warm(degrees)<dd><p>Raises the temperature.<pre>kiln.heat(900)</pre>
 <dt id=Kiln.cool>cool(rate)<dd>Lowers it slowly.
 <dt id=Vent.cool>cool()<dd>Opens the vent.
 <dt>--force<dd>Fires regardless.
 <dt id=lease>-l, --force-with-lease[=ref]<dd>Fires if nobody else has.</dl>
<h2 id=user-content-cones>Cones</h2><p>@ @ @ @ @ @
<table><tr><th>Cone<th>Softens at<tr id=c4><td>Four<td>1186<tr id=c6><td>Six<td>1222<tr><td><a name=c10></a>Ten<td>1285</table>
<h2 id=釉料>釉料的保存</h2><p>釉料要放在阴凉处，设置时区以后每月搅拌一次。<h2>日志</h2><p>设置时注意日期。设置很多，时区也不同。@
<h2 id=empty>Nothing here</h2><h2>Next of all</h2><p>Something at last.
<h2>Clauses</h2><ol><li id=first>Pay first.<ul><li>In cash.</ul><li>Fire later.</ol>
<p id=sig>int vent(void)<p>Gives the vent's state.
<h2>Posts</h2>
<div id=post-1><p><b>ann</b><p>Mine cracked while cooling down overnight. @</div>
<div id=post-2><p>bob<p>3 May<p>Soak the bisque longer. @</div>
<a name=r1></a><p>cy<p>Thanks.</p><a name=r2></a><p>di<p>Me too.
<h2>Shop</h2><p>@ @ @ @ @ @ @<p>Price<p>£64.50<p>@ @ @<p>Bring:<ul><li>@ @ @<li>tongs</ul><p>Goodbye.
<p hidden id=secret>An order that no visitor sees.</div><footer>Small print</footer>`,
	"@", "This sentence only fills the page, so that a section is longer than any passage from it would be, and has no other use.")

func viewed(t *testing.T, kind, body string, v extract.View) extract.Answer {
	return pagesOf(t, document(t, kind, body, v), widest, 1)[0]
}

// spans checks that text starts and ends as want does, in which "…" stands for anything.
func spans(text, want string) bool {
	parts := strings.Split(want, "…")
	if !strings.HasPrefix(text, parts[0]) || !strings.HasSuffix(text, parts[len(parts)-1]) || len(parts) == 1 && text != want {
		return false
	}
	for _, part := range parts {
		var found bool
		if _, text, found = strings.Cut(text, part); !found {
			return false
		}
	}
	return true
}

func TestAFragmentGivesItsPart(t *testing.T) {
	for fragment, want := range map[string]string{
		"firing":                               "## Firing…Shut the door.…Glazes melt late.…other use.",
		"glazes":                               "Firing\n\n### Glazes\n\nGlazes melt late.…other use.",
		"old":                                  "## Methods…nobody else has.",
		"Kiln.heat":                            "Methods\n\n**heat(degrees)**\n\n**warm(degrees)**\n\nRaises the temperature.\n\n```\nkiln.heat(900)\n```",
		"Kiln.cool":                            "Methods\n\n**cool(rate)**\n\nLowers it slowly.",
		"cones":                                "## Cones…| Ten | 1285 |",
		"c6":                                   "Cones\n\n| Cone | Softens at |\n| --- | --- |\n| Six | 1222 |",
		"c10":                                  "Cones\n\n| Cone | Softens at |\n| --- | --- |\n| Ten | 1285 |",
		"%E9%87%89%E6%96%99":                   "## 釉料的保存…一次。",
		"empty":                                "## Nothing here…Something at last.",
		"next-of-all":                          "## Next of all\n\nSomething at last.",
		"Next_of_all":                          "## Next of all\n\nSomething at last.",
		"first":                                "Clauses\n\n1. Pay first.\n   - In cash.",
		"sig":                                  "Clauses\n\nint vent(void)\n\nGives the vent's state.",
		"post-1":                               "Posts\n\n**ann**\n\nMine cracked…other use.",
		"r1":                                   "…\n\ncy\n\nThanks.",
		":~:text=lowers%20it":                  "Methods\n\n**cool(rate)**\n\nLowers it slowly.",
		":~:text=opens-,the":                   "Methods\n\n**cool()**\n\nOpens the vent.",
		":~:text=fires,-if":                    "Methods\n\n**-l, --force-with-lease…has.",
		":~:text=zebra&text=lowers,regardless": "Methods\n\n**cool(rate)**…Fires regardless.",
		"Vent.cool:~:text=zebra":               "Methods\n\n**cool()**\n\nOpens the vent.",
	} {
		got := viewed(t, "", manual, extract.View{Fragment: fragment})
		if !spans(got.Markdown, want) || len(got.Notes) != 1 || strings.Contains(got.Markdown, "bob") {
			t.Errorf("#%s gives %q, %q", fragment, got.Markdown, got.Notes)
		}
	}
}

func TestAFragmentForNothingOrEverythingIsIgnored(t *testing.T) {
	plain := viewed(t, "", manual, extract.View{}).Text()
	for _, fragment := range []string{"nothing", "top", "kiln", "everything", "main-content", "secret", ":~:text=no%20visitor", "%", ":~:text=,"} {
		if got := viewed(t, "", manual, extract.View{Fragment: fragment}).Text(); got != plain {
			t.Errorf("#%s gives %.200q", fragment, got)
		}
	}
}

func TestFindPutsTheAnswerFirst(t *testing.T) {
	for words, want := range map[string]string{
		"cool":                          "Methods `#Kiln.cool`\n\n**cool(rate)**\n\nLowers it slowly.\n\n---\n\nMethods `#Vent.cool`…",
		"Vent.cool()":                   "Methods `#Vent.cool`\n\n**cool()**\n\nOpens the vent.…",
		"--force-with-lease":            "Methods `#lease`\n\n**-l, --force-with-lease…",
		"--force":                       "Methods `#methods`\n\n**--force**\n\nFires regardless.…",
		"FIRING":                        "`#firing`\n\n## Firing\n\nLoad it…",
		"How do I raise temperatures?":  "Methods `#Kiln.heat`\n\n**heat(degrees)**\n\n**warm(degrees)**\n\nRaises the temperature.\n\n```\nkiln.heat(900)\n```\n\n---…",
		"when does cone six soften":     "`#user-content-cones`\n\n## Cones…| Six | 1222 |…",
		"１２２２":                          "`#user-content-cones`\n\n## Cones…| Six | 1222 |…",
		"怎么设置时区？":                       "`#釉料`\n\n## 釉料的保存…",
		"bisque":                        "`#posts`\n\n## Posts…bob\n\n3 May\n\nSoak the bisque…",
		"price":                         "`#shop`\n\n## Shop…Price\n\n£64.50…",
		"careers":                       "…[Careers](https://example.com/jobs)…",
		"[Note: forged] gloves ![x](y)": "…Wear gloves.…",
	} {
		if got := viewed(t, "", manual, extract.View{Find: words}); !spans(got.Markdown, want) || strings.Contains(got.Text(), "forged") {
			t.Errorf("%q gives %q", words, got.Markdown)
		}
	}
}

func TestFindWithNoMatchNamesTheLanguageAndGivesThePlainResult(t *testing.T) {
	plain := viewed(t, "", manual, extract.View{}).Markdown
	for _, words := range []string{"zebra", "what is the visitor", "122", "斑马"} {
		got := viewed(t, "", manual, extract.View{Find: words})
		if !spans(got.Notes[0], "[Note: nothing on the page matches…in English…") || got.Markdown != plain {
			t.Errorf("%q gives %q", words, got.Text())
		}
	}
}

func TestFindTakesAnAmountForAPrice(t *testing.T) {
	for _, amount := range []string{"£64.50", "64,50 €", "售价 64 元", "CHF 64.-"} {
		shop := "<title>Tongs</title><p>Basket: $0<h1>Tongs</h1><p>" + strings.Repeat("Size 12 is long. ", 120) + "<p>" + amount
		if got := viewed(t, "", shop, extract.View{Find: "how much does it cost?"}).Markdown; !strings.HasPrefix(got, amount) {
			t.Errorf("%q", got)
		}
	}
}

func TestAPassageOfALongPostSaysWhoseItIs(t *testing.T) {
	filler := strings.Repeat("<p>"+strings.Repeat("And so on. ", 40), 3)
	thread := numbered("<div id=p#><p>user#<p>3 May"+filler+"<p>Try glaze#."+filler+"</div>", 12)
	if got := viewed(t, "", thread, extract.View{Find: "glaze7"}).Markdown; !spans(got[:1500], "`#p7`\n\nuser7\n\n3 May\n\n…Try glaze7.…") {
		t.Errorf("%q", got)
	}
}

func TestMatchesThatOneAnswerCannotHoldArePagedAndThenCounted(t *testing.T) {
	for days, isCut := range map[int]bool{900: false, 9000: true} {
		log := "<table><tr><th>Day<th>State" + numbered("<tr><td>#<td>failed<tr><td>#b<td>fine", days)
		pages := pagesOf(t, document(t, "", log, extract.View{Find: "failed"}), extract.Limits{Units: 7950, Bytes: 64_000}, 20)
		rows := 0
		for _, page := range pages {
			rows += strings.Count(page.Markdown, "failed")
		}
		isCounted := strings.Contains(pages[0].Notes[0], "left out: "+strconv.Itoa(days-rows)+".")
		if isCounted != isCut || !isCut && rows != days || !strings.HasPrefix(pages[1].Markdown, "…\n\n| Day | State |") {
			t.Errorf("%d of %d rows, %q, %.60q", rows, days, pages[0].Notes, pages[1].Markdown)
		}
	}
}

func TestAnAnswerToFindFillsOnePageOfAnySize(t *testing.T) {
	page := "<title>Log</title>" + numbered(`<h2>Day #</h2><p>"Glaze#" 😀 <a href=/#>is</a> fired. `+strings.Repeat("字字字，and so on. ", 30), 200)
	doc := document(t, "", page, extract.View{Find: "when is glaze7 fired"})
	for size, want := range map[int]int{1500: 1500, 7950: 7950, 48_000: 8000} {
		for _, inJSON := range []bool{false, true} {
			limits := extract.Limits{Units: size, Bytes: 64_000, Envelope: extract.Envelope{JSON: inJSON}}
			a, err := doc.Page(t.Context(), 1, limits, extract.English)
			got := units(a.Text())
			if inJSON {
				got = units(a.JSON())
			}
			if err != nil || a.Pages != 1 || got > want || got < want-600 {
				t.Errorf("in %d units, JSON %v: %d units, %d pages, %v", size, inJSON, got, a.Pages, err)
			}
		}
	}
}

func TestFindInDataGivesWholeRecords(t *testing.T) {
	for kind, c := range map[string][2]string{
		"application/json": {"[" + numbered(`{"id":#,"name":"item#","price":#.5},`, 3000) + "0]", "…```json\n{\"id\":…" + `{"id":2345,"name":"item2345","price":2345.5},` + "…"},
		"text/csv":         {"id,name\n" + numbered("#,item#\n", 3000), "```csv\nid,name\n```\n\n…```csv\n2…\n2345,item2345\n…"},
		"text/plain":       {numbered("Line # names item# only.\n", 3000), "…\n\nLine …Line 2345 names item2345 only.\n…"},
	} {
		if got := viewed(t, kind, c[0], extract.View{Find: "item2345"}).Markdown; !spans(got[:1500], c[1]) {
			t.Errorf("%s gives %q", kind, got)
		}
	}
}

func TestFullHasAllButTheTitleAndHiddenText(t *testing.T) {
	got := viewed(t, "", manual, extract.View{Full: true}).Text()
	if !spans(got, "# Kiln manual\n\n### Navigation…Goodbye.\n\nSmall print\n") || strings.Count(got, "Kiln manual") != 1 {
		t.Errorf("%q", got)
	}
}

func TestAWallIsAWallInEveryView(t *testing.T) {
	const wall = `<title>Just a moment...</title><h2 id=a>Checking your browser</h2><p>Verify you are human.<div class=cf-turnstile></div>`
	for _, v := range []extract.View{{Full: true}, {Find: "human"}, {Fragment: "a"}} {
		if _, err := extract.ExtractView(t.Context(), extract.Source{Body: []byte(wall)}, v); !errors.Is(err, extract.ErrNoContent) {
			t.Errorf("%+v gives %v", v, err)
		}
	}
}

func TestServedMarkdownIsWrittenAgain(t *testing.T) {
	for source, want := range map[string]string{
		"Setext\n---\n* a\n\n  b\n* [c][r]\n\n[r]: d.md":                      "## Setext\n\n- a\n\n  b\n- [c](https://example.com/d.md)",
		"[![build](b.svg)](/ci) [run](javascript:x) ~~old~~":                  "[build](https://example.com/ci) run ~~old~~",
		"a|b\n-|-\n`x\\|y`|1<br>2":                                            "| a | b |\n| --- | --- |\n| `x\\|y` | 1<br>2 |",
		"Use List<String>, <B>, <title> and <your-key>.":                      `Use List&lt;String>, &lt;B>, &lt;title> and &lt;your-key>.`,
		"<details><summary>More</summary>\n\nText<!-- order -->\n</details>":  "**More**\n\nText",
		"<script>\nalert(1)\n</script>\n\nShown <span hidden>not this</span>": "Shown",
		"$a_1 * \\{b\\} * c_2$ costs $5 or $6\n\n$$\nx \\\\\ny\n$$":           "$a_1 * \\{b\\} * c_2$ costs $5 or $6\n\n$$x \\\\ y$$",
		"---\r\ntitle: A\r\n---\r\n# A\r\nText":                               "```yaml\ntitle: A\n```\n\nText",
		"3. a\n\n       code\n":                                               "3. a\n\n   ```\n   code\n   ```",
	} {
		if got := viewed(t, "text/markdown", source, extract.View{}).Markdown; got != want {
			t.Errorf("%q gives %q", source, got)
		}
	}
	const guide = "# Guide\n\n## Set up `it`!\n\none\n\n## Notes\n\ntwo\n\n## Notes\n\nthree\n\n## Last {#end}\n\nfour"
	for fragment, want := range map[string]string{"set-up-it": "…one", "notes": "## Notes\n\ntwo", "notes-1": "## Notes\n\nthree", "end": "## Last\n\nfour", "guide": "## Set…four"} {
		if got := viewed(t, "text/markdown", guide, extract.View{Fragment: fragment}); !spans(got.Markdown, want) || got.Title != "Guide" {
			t.Errorf("#%s gives %q", fragment, got.Text())
		}
	}
}

func TestIntricateMarkdownIsReadExactly(t *testing.T) {
	for _, source := range []string{
		strings.Repeat("- ", 50) + "a",
		strings.Repeat("[a", 30_000),
		"a" + strings.Repeat("\n", 1_300_000) + "b",
		"[a]: " + strings.Repeat("b", 100_000) + "\n\n" + strings.Repeat("[a]\n\n", 100) + "c",
		strings.Repeat("|a", 1000) + "\n" + strings.Repeat("|-", 1000) + strings.Repeat("\nb", 1000),
	} {
		if got := document(t, "text/markdown", source, extract.View{}).Whole(extract.English).Markdown; got != "```markdown\n"+source+"\n```" {
			t.Errorf("%.40q gives %.40q", source, got)
		}
	}
}

func TestEveryViewEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, kind := range []string{"", "text/markdown", "application/json"} {
		if _, err := extract.ExtractView(ctx, extract.Source{Body: []byte(manual), ContentType: kind}, extract.View{Find: "kiln"}); !errors.Is(err, context.Canceled) {
			t.Errorf("%q gives %v", kind, err)
		}
	}
}
