package extract_test

import (
	"errors"
	"strings"
	"testing"

	"webfetch/extract"
)

func TestAShortPageIsAWallOnlyIfItActsAsOne(t *testing.T) {
	const (
		finnish  = `<p>Tämä kestää vain hetken, ja sivu avautuu sen jälkeen itsestään.</p>`
		frost    = `<p>Frost is the great worry of April, when the apple trees are in flower.</p>`
		captcha  = `<div class=g-recaptcha></div>`
		noindex  = `<meta name=robots content=noindex>`
		cookie   = `<script>document.cookie="a"</script>`
		robot    = `<p>Please confirm that you are not a robot, and then we will let you in to read the page.`
		consent  = `<p>We use cookies on this site. Accept them to go on.`
		dated    = `<meta name=date content=2020-03-05>`
		manyRows = `<input><input type=text>`
	)
	for isWall, pages := range map[bool][]string{
		true: {
			finnish + captcha + `<input>`,
			noindex + cookie + `<meta http-equiv=refresh content=5>` + finnish,
			noindex + cookie + finnish + `<p>Your browser`,
			robot, dated + `<p>Are you a robot?`, dated + captcha + robot,
			`<title>Just a moment...</title>` + finnish,
			`<title>安全验证</title>` + finnish,
			`<title>Just a moment...</title><h1>Tarkistamme yhteyttäsi</h1>` + finnish,
			consent,
			`<p>Loading…`, `<script src=a.js></script><p>Loading the orchard planner…`, `<script src=a.js></script><p>Loading the orchard planner...`,
			`<div id=app></div><p>© Orchard`, `<div id=root>Loading</div><ul><li><a href=/a>Shop</a></ul>`,
			`<p>* * *`,
		},
		false: {
			finnish + captcha + manyRows,
			finnish + captcha + `<table><tr><td>a<td>b<tr><td>c<td>d</table>`,
			strings.Repeat(finnish, 14) + captcha,
			dated + finnish + captcha,
			noindex + cookie + finnish,
			`<meta name=robots content=all><meta name=keywords content=noindex>` + cookie + `<meta http-equiv=refresh content=5>` + finnish,
			noindex + cookie + `<meta http-equiv=refresh content="60;url=/a">` + finnish,
			noindex + cookie + finnish + `<p>1234567890123456 facade`,
			noindex + finnish + `<p>Your browser verifies cookies`,
			noindex + cookie + finnish + `<p>Your browser` + manyRows,
			dated + robot, `<article><h1>Robots</h1>` + robot, robot + `<pre>check()</pre>`, robot + strings.Repeat(frost, 5),
			`<p>The box said “I am not a robot”, so she ticked it.`,
			`<title>身份验证</title>` + finnish, `<title>安全</title>` + finnish, `<title>如何在果园网站上配置安全验证</title>` + finnish,
			`<title>Just a moment...</title><h1>Tarkistamme yhteyttäsi</h1>` + finnish + manyRows,
			`<title>Just a moment...</title>` + strings.Repeat(frost, 30),
			`<title>Cookie policy</title>` + consent, consent + frost + frost, `<p>Cookies need butter. Collect them when cool.`, `<p>“We use cookies”, it said of its privacy.`,
			`<title>Just a moment...</title>` + strings.Repeat(finnish, 14) + manyRows + `<h1>Tarkistamme yhteyttäsi</h1>`,
			`<p>We use pears. Accept no other.`,
			`<p>Loading the orchard planner…`, `<script src=a.js></script><p>Loading docks are closed today.`, `<script src=a.js></script><p>Loading pears into crates takes two people and a steady hand`,
			`<div id=app></div><p>Closed today`, `<div id=app>© Orchard</div>`, `<div id=app></div><p><a href=/a>Shop</a> is closed`, `<div id=app></div><p>Closed (today)`,
		},
	} {
		for _, markup := range pages {
			if _, err := extract.ExtractView(t.Context(), extract.Source{Body: []byte(markup)}, extract.View{Full: true}); errors.Is(err, extract.ErrNoContent) != isWall {
				t.Errorf("%.300s: %v", markup, err)
			}
		}
	}
}

func TestTextStatedForMachinesStandsInOnlyForAShell(t *testing.T) {
	const story = "Frost is the great worry of April, when the apple trees are in flower."
	stated := func(text string) string {
		return `<script type=application/ld+json>{"@type":"Article","articleBody":"` + text + `"}</script>`
	}
	for markup, want := range map[string]string{
		stated(`if a<b\nthen c`):                                             "if a&lt;b  \nthen c",
		stated(`<p>Late <b>frost</b></p>`):                                   "Late **frost**",
		stated(story) + "<p>Please confirm that you are not a robot.":        story,
		stated(story) + "<p>Subscribe":                                       "Subscribe\n\n" + story,
		stated(strings.Repeat(story, 20)) + "<p>" + strings.Repeat(story, 3): strings.Repeat(story, 3),
	} {
		if got := viewed(t, "", markup, extract.View{Full: true}).Markdown; got != want {
			t.Errorf("%.150s: got %.100q", markup, got)
		}
	}
	if _, err := extract.Extract(t.Context(), extract.Source{Body: []byte(stated("<p></p>"))}); !errors.Is(err, extract.ErrNoContent) {
		t.Errorf("nothing stated: %v", err)
	}
}

func TestServedMarkdownHasATitleOnlyIfItOpensWithAPlainOne(t *testing.T) {
	for source, want := range map[string]string{
		"# Frost\n\na": "Frost", "---\r\na: b\r\n---\r\n# Frost\n\na": "Frost", "# Frost": "", "## Frost\n\na": "", "a\n\n# Frost\n\na": "", "# [Frost](https://example.com/)\n\na": "",
		"# " + strings.Repeat("a", 400) + "\n\na": "",
	} {
		if got := viewed(t, "text/markdown", source, extract.View{}).Title; got != want {
			t.Errorf("%.40q: got %.40q", source, got)
		}
	}
	for _, kind := range []string{"text/markdown", "text/plain", "application/json"} {
		if _, err := extract.Extract(t.Context(), extract.Source{Body: []byte(" \n"), ContentType: kind}); !errors.Is(err, extract.ErrNoContent) {
			t.Errorf("blank %s: %v", kind, err)
		}
	}
}

func TestOnlyManyLostCharactersGetTheNoteOnEncoding(t *testing.T) {
	for body, garbled := range map[string]bool{
		"caf\xe9 noir": true, "果园日志\xe6": false, strings.Repeat("果", 30) + "\xff\xff a": false, strings.Repeat("word ", 500) + "\xff\xff a": true,
	} {
		if doc, err := extract.Extract(t.Context(), extract.Source{Body: []byte(body), ContentType: "text/plain"}); err != nil || doc.Garbled != garbled {
			t.Errorf("%.30q: garbled is %v, %v", body, doc.Garbled, err)
		}
	}
}

func TestRecordsComeWithTheNamesOfTheirColumnsOnce(t *testing.T) {
	records := "name,count\n" + strings.Repeat("pear,1\n", 1000) + "plum,2\n"
	for _, c := range []struct {
		kind, body, find string
		names            int
	}{
		{"text/csv", records, "plum", 1}, {"text/tab-separated-values", records, "plum", 1}, {"text/csv", records, "count", 1}, {"text/x-log", records, "plum", 0},
		{"text/csv", strings.Repeat("a,", 1500) + records, "plum", 0}, {"text/csv", strings.ReplaceAll(records, "\n", " "), "plum", 0},
	} {
		if got := viewed(t, c.kind, c.body, extract.View{Find: c.find}).Markdown; strings.Count(got[:500], "name,count") != c.names {
			t.Errorf("%s, %q: %.60q", c.kind, c.find, got)
		}
	}
}

type failingWriter struct{ writes int }

func (w *failingWriter) Write([]byte) (int, error) { w.writes++; return 0, errors.ErrUnsupported }

func TestExplainSaysWhyThereIsNothingToList(t *testing.T) {
	for kind, want := range map[string]string{"text/plain": "kept whole", "": "no readable content"} {
		var listing strings.Builder
		if err := extract.Explain(t.Context(), extract.Source{Body: []byte("<p>"), ContentType: kind}, &listing); err != nil || !strings.Contains(listing.String(), want) {
			t.Errorf("%q: %v, %s", kind, err, &listing)
		}
	}
	var w failingWriter
	if err := extract.Explain(t.Context(), extract.Source{Body: []byte(article)}, &w); !errors.Is(err, errors.ErrUnsupported) || w.writes != 1 {
		t.Errorf("%v after %d writes", err, w.writes)
	}
}

func TestEachNoteSaysWhatCanBeDoneNext(t *testing.T) {
	const sections = "<h2>Pears</h2><p>Ripe in September, in most years.<h2>Plums</h2><p>Ripe in August, in most years."
	for _, c := range []struct{ body, find, want string }{
		{sections, "August", "Add an #anchor"}, {"<p>Ripe in August", "August", "marks a gap.]"},
		{sections, "quince", "try synonyms"}, {"<p>Ripe in August." + strings.Repeat(" Or <a href=/a>later</a>.", 20), "August", "lack their addresses"},
	} {
		if notes := viewed(t, "", c.body, extract.View{Find: c.find}).Notes; len(notes) != 1 || !strings.Contains(notes[0], c.want) {
			t.Errorf("%q in %.20s: %q", c.find, c.body, notes)
		}
	}
	doc, limits := document(t, "text/plain", strings.Repeat("Pears ripen.\n", 100), extract.View{}), extract.Limits{Units: extract.MinUnits}
	if last, err := doc.Page(t.Context(), 2, limits, extract.English); err != nil || !strings.HasSuffix(last.Text(), "page 2 of 2, the last.]\n") {
		t.Errorf("%v, %q", err, last.Notes)
	}
	if _, err := doc.Page(t.Context(), 0, limits, extract.English); err == nil {
		t.Error("there is a page 0")
	}
}

func TestAWallMayHaveAnyChromeAroundIt(t *testing.T) {
	const planner = "<script src=a.js></script><div id=app>Loading</div>"
	for markup, isWall := range map[string]bool{
		planner + "<h2><a href=/a>Shop</a></h2><p>© Orchard":                                                                              true,
		planner + strings.Repeat("<p><a href=/a>A link to the shop</a>", 20):                                                              false,
		"<h1>Access denied</h1><p>Tämä kestää vain hetken.<input><input>":                                                                 true,
		"<p>“Wait”, and confirm that you are not a robot.":                                                                                true,
		"<p>Complete the captcha.<input><input><div class=g-recaptcha></div>" + strings.Repeat("<p>Halla on huhtikuun suurin huoli.", 12): true,
		"<p>We use your privacy settings.":                                                                                                false,
		"<p>本网站使用cookie。果园的梨熟了。欢迎前来采摘。":                                                                                                   false,
	} {
		if _, err := extract.ExtractView(t.Context(), extract.Source{Body: []byte(markup)}, extract.View{Full: true}); errors.Is(err, extract.ErrNoContent) != isWall {
			t.Errorf("%.200s: %v", markup, err)
		}
	}
}

func TestAPageOfLinksIsContentHoweverLongTheirTargets(t *testing.T) {
	const stated = `<script type=application/ld+json>{"@type":"Article","articleBody":"A summary"}</script>`
	for count, partial := range map[int]bool{10: false, 5000: true} {
		src := extract.Source{Body: []byte(stated + strings.Repeat("<a href=x>pear</a> or ", count)), Asked: "https://example.com/" + strings.Repeat("a", 4000) + "/"}
		doc, err := extract.ExtractView(t.Context(), src, extract.View{Full: true})
		if err != nil || doc.Partial != partial || !partial && !strings.Contains(doc.Whole(extract.English).Markdown, "[pear]") {
			t.Errorf("%d links: partial %v, %v", count, doc.Partial, err)
		}
	}
}

func TestAnOutlineStaysShortOnALargePage(t *testing.T) {
	doc := document(t, "", strings.Repeat("<h2>A heading of some length</h2><p>Pears ripen.", 2000), extract.View{Full: true})
	first, err := doc.Page(t.Context(), 1, extract.Limits{Units: 40_000, Bytes: 200_000}, extract.English)
	if err != nil || len(first.Notes) != 2 || units(first.Notes[0]) > 1500 {
		t.Errorf("%v, %.2000q", err, first.Notes)
	}
}

func TestTheNoteOnAnchorsIsInChineseToo(t *testing.T) {
	doc := document(t, "", "<h2>Pears</h2><p>Ripe in September.<h2>Plums</h2><p>Ripe in August.", extract.View{Find: "August"})
	if notes := doc.Whole(extract.Chinese).Notes; len(notes) != 1 || !strings.Contains(notes[0], "#锚点") {
		t.Errorf("%q", notes)
	}
}

func TestExplainNamesThePageAndReadsItAsItsTypeSays(t *testing.T) {
	var out strings.Builder
	src := extract.Source{Body: []byte(`<title>Pears</title><p hidden=""/><p>Ripe in September, in most years.</p><div hidden=""/>Plums`), ContentType: "application/xhtml+xml"}
	if err := extract.Explain(t.Context(), src, &out); err != nil || !strings.HasPrefix(out.String(), "title: Pears\n") || strings.Contains(out.String(), "hidden by") {
		t.Errorf("%v, %s", err, &out)
	}
}
