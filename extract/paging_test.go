package extract_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"webfetch/extract"
)

const site = "https://example.com/"

func document(t failer, kind, body string, v extract.View) extract.Document {
	doc, err := extract.ExtractView(context.Background(), extract.Source{Body: []byte(body), ContentType: kind, Asked: site}, v)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return doc
}

func fullPages(t failer, body string, units int) []extract.Answer {
	return pagesOf(t, document(t, "", body, extract.View{Full: true}), extract.Limits{Units: units, Bytes: 64_000}, 1000)
}

// numbered repeats unit, with a new number in place of each "#".
func numbered(unit string, count int) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(strings.ReplaceAll(unit, "#", fmt.Sprint(i)))
	}
	return all.String()
}

func TestPagesJoinBackIntoTheWhole(t *testing.T) {
	word := regexp.MustCompile(`w\d+x`)
	shapes := [][3]string{
		{"<p>", " ", "</p>"}, {"<p><b>", " ", "</b></p>"}, {"<p>", "<br>", "</p>"}, {"<pre>", "\n\n", "</pre>"}, {"<pre>", " ", "</pre>"}, {"<h2>", "</h2><h3>", "</h2>"},
		{"<table><tr><th>head<th>b<tr><td>a<td>", "<tr><td>a<td>", "</table>"}, {"<table><tr><th>head<th>b" + strings.Repeat("<tr><td>a<td>b", 4) + "<tr><td>a<td>", " ", "</table>"},
		{"<ol><li>", "<li>", "</ol>"}, {"<ol start=8><li>a<ul><li><blockquote><pre>", "\n", "</pre></blockquote></ul><li>b</ol>"},
		{"<p><a href=/a>", "</a> and <a href=/b>", "</a></p>"}, {"<p><code>", " ", "</code></p>"},
	}
	rapid.Check(t, func(t *rapid.T) {
		filler := rapid.SampledFrom([]string{"and so on and on, and on", "字字字字字字字字字字。", "😀😀😀 &lt;b> and ![x"}).Draw(t, "filler")
		body, next := "<title>Title</title>", 0
		for range rapid.IntRange(1, 5).Draw(t, "blocks") {
			shape := rapid.SampledFrom(shapes).Draw(t, "shape")
			parts := make([]string, rapid.SampledFrom([]int{1, 5, 30, 90}).Draw(t, "size"))
			for i := range parts {
				parts[i], next = fmt.Sprintf("w%dx %s", next, filler), next+1
			}
			body += shape[0] + strings.Join(parts, shape[1]) + shape[2]
		}
		doc := document(t, "", body, extract.View{Full: true})
		doc.Partial, doc.Garbled = true, rapid.Bool().Draw(t, "garbled")
		limits := extract.Limits{Units: rapid.IntRange(1000, 4000).Draw(t, "units"), Bytes: rapid.IntRange(2000, 6000).Draw(t, "bytes")}
		var joined string
		pages := pagesOf(t, doc, limits, 1000)
		for _, page := range pages {
			joined += page.Markdown + "\n"
			if page.Pages != len(pages) || strings.Count(page.Markdown, "```")%2 != 0 {
				t.Fatalf("page %d of %d has a wrong count or an open fence", page.Page, page.Pages)
			}
			if page.Markdown[0] == '|' && !strings.HasPrefix(page.Markdown, "| head | b |\n| --- | --- |\n") {
				t.Fatalf("page %d starts with a row and no header: %q", page.Page, page.Markdown)
			}
			if chinese, _ := doc.Page(context.Background(), page.Page, limits, extract.Chinese); chinese.Markdown != page.Markdown {
				t.Fatalf("page %d depends on the language", page.Page)
			} else {
				checkPage(t, chinese, limits)
			}
		}
		if got := word.FindAllString(joined, -1); !slices.Equal(got, word.FindAllString(body, -1)) {
			t.Fatalf("the pages have %d of %d words: %s", len(got), next, joined)
		}
	})
}

func TestALineWithNoSpacesIsCutWithoutLoss(t *testing.T) {
	for unit, want := range map[string]string{"x": "x", "汉": "汉", "😀": "😀", "x*": `x\*`} {
		var joined string
		for _, page := range fullPages(t, "<p>"+strings.Repeat(unit, 5000), 1000) {
			joined += page.Markdown
		}
		if joined != strings.Repeat(want, 5000) {
			t.Errorf("%q: %d bytes", unit, len(joined))
		}
	}
}

func TestPagesAreFilledWell(t *testing.T) {
	sentence := "The keeper read gauge # at dawn. "
	for name, body := range map[string]string{
		"paragraphs":      numbered("<p>"+sentence+sentence, 500),
		"long paragraphs": numbered("<p>"+strings.Repeat(sentence, 150), 8),
		"code":            numbered("<p>Then:<pre>"+strings.Repeat(sentence+"\n", 150)+"</pre>", 8),
		"links":           "<p>" + numbered("<a href=/a/long/way/down/#>#</a> ", 1000),
	} {
		pages := fullPages(t, body, 8000)
		for _, page := range pages[:len(pages)-1] {
			if size := units(page.Text()); size < 6300 {
				t.Errorf("%s: page %d has %d units", name, page.Page, size)
			}
		}
	}
}

func TestAnOrdinaryBlockIsNeverCut(t *testing.T) {
	for _, page := range fullPages(t, numbered("<p>Start "+strings.Repeat("and so on. ", 35)+"End.", 20), 1000) {
		if !strings.HasPrefix(page.Markdown, "Start") || !strings.HasSuffix(page.Markdown, "End.") {
			t.Errorf("%q", page.Markdown)
		}
	}
}

func TestWhatLeadsStaysWithWhatFollows(t *testing.T) {
	text := strings.Repeat("word ", 50) + "end"
	for _, unit := range []string{
		"<h2>Part #</h2><h3>Start</h3><p>" + text, "<dl><dt>Term #<dd>" + text + "</dl>", "<p><b>Label #</b><p>" + text,
		"<table><tr><th>Name #<th>Text<tr><td>a<td>" + text + "</table>",
	} {
		for units := 1000; units < 1300; units += 23 {
			for _, page := range fullPages(t, numbered(unit, 12), units) {
				if !strings.HasSuffix(strings.TrimSuffix(page.Markdown, " |"), "end") {
					t.Fatalf("a page of %d ends with %q", units, page.Markdown[len(page.Markdown)-40:])
				}
			}
		}
	}
}

func TestAHeadingIsNeverAPageOfItsOwn(t *testing.T) {
	for size := 600; size < 950; size += 50 {
		pages := fullPages(t, "<title>"+strings.Repeat("T", 100)+"</title><h2>"+strings.Repeat("Head ", 50)+"</h2><p>"+strings.Repeat("word ", size/5)+"<p>"+strings.Repeat("more ", 150), 1000)
		if !strings.Contains(pages[0].Markdown, "word") {
			t.Fatalf("page 1 is %q", pages[0].Markdown)
		}
	}
}

func TestACutSparesLinksAndLinesOfCode(t *testing.T) {
	for body, end := range map[string]string{
		"<p>" + numbered("<a href=/#>one two three four five six</a> ", 200): "six](…)",
		"<pre>" + numbered(strings.Repeat("a ", 180)+"end\n", 20):            "end\n```",
	} {
		for _, page := range fullPages(t, body, 1070) {
			if last := page.Markdown[len(page.Markdown)-35:]; !spans(last, "…"+end) {
				t.Errorf("page %d ends with %q", page.Page, last)
			}
		}
	}
}

func TestPassagesArePagedWithNoOutline(t *testing.T) {
	doc := document(t, "", numbered("<h2>Kiln #</h2><p>"+strings.Repeat("word ", 40), 60), extract.View{Find: "kiln"})
	if notes := pagesOf(t, doc, extract.Limits{Units: 4000, Bytes: 64_000}, 9)[0].Notes; len(notes) != 2 || !strings.Contains(notes[1], "page 1 of") {
		t.Errorf("%q", notes)
	}
}

func TestAPageStartsInContext(t *testing.T) {
	long := numbered("word# ", 300)
	for body, want := range map[string]string{
		"<blockquote><pre data-lang=go>" + numbered("line #\n", 200):                                                  "> ```go\n> line ",
		"<p>" + long[:700] + "<hr><p>Next " + long[:400]:                                                              "---\n\nNext",
		"<p>Post<hr><p>" + long:                                                                                       "word",
		"<table><tr><th>A<th>B<tr><th colspan=2>Group" + numbered("<tr><td>x<td>#", 200):                              "| A | B |\n| --- | --- |\n| x | ",
		"<ol start=7><li>a<ul><li><p>" + long:                                                                         "word",
		"<table><thead><tr><th>A<th>B<tr><th>m<th>kg<tbody>" + numbered("<tr><td>#<td>x", 200):                        "| A | B |\n| --- | --- |\n| m | kg |\n| ",
		"<table><tr><th>A<th>B<tr><td>1<td>" + long + strings.Repeat("<tr><td>1<td>2", 9):                             "| A | B |\n| --- | --- |\n|  | word",
		"<table><tr><th>A<th>" + long[:700] + numbered("<tr><td>#<td>x", 200):                                         "|  |  |\n| --- | --- |\n| ",
		"<table><tr>" + strings.Repeat("<th>h", 200) + strings.Repeat("<tr>"+strings.Repeat("<td>c", 200), 3) + "<p>": `h \| h`,
		"<p>" + long[:500] + "<p><a href=/" + strings.Repeat("a", 2000) + ">far</a> away":                             "far away",
	} {
		if got := fullPages(t, body, 1000)[1].Markdown; !strings.HasPrefix(got, want) {
			t.Errorf("page 2 of %.60q starts %.60q", body, got)
		}
	}
}

func TestTheLayoutOfAPage(t *testing.T) {
	doc := document(t, "", `<title>Frost</title><meta property=og:site_name content=Orchard><meta property=article:published_time content=2024-03-05>`+
		strings.Repeat("<p>A short paragraph.", 3000), extract.View{Full: true})
	doc.Partial = true
	pages := pagesOf(t, doc, widest, 9)
	if text := pages[0].Text(); !strings.HasPrefix(text, "# Frost\n\nOrchard · 2024-03-05\n\n[Note: only part of this page could be read.]\n\nA short") ||
		!strings.HasSuffix(text, "paragraph.\n\n[Note: page 1 of 2. Ask again with \"page\": 2 for the rest.]\n") {
		t.Errorf("%.120q … %q", text, text[len(text)-90:])
	}
	if whole := doc.Whole(extract.Chinese); whole.Markdown != pages[0].Markdown+"\n\n"+pages[1].Markdown || whole.Pages != 1 || !strings.HasPrefix(whole.Notes[0], "[说明:") {
		t.Errorf("whole: %d bytes, notes %q", len(whole.Markdown), whole.Notes)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := doc.Page(cancelled, 2, widest, extract.English); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call gives %v", err)
	}
}

func TestALongTitleLeavesRoom(t *testing.T) {
	pages := fullPages(t, "<title>"+strings.Repeat("*", 290)+"</title><meta property=og:site_name content="+strings.Repeat("😀", 90)+">"+numbered("<p>Line #", 300), 1000)
	if !strings.HasSuffix(pages[0].Title, "…") || len(pages[0].Markdown) < 600 {
		t.Errorf("%+v", pages[0])
	}
}

func TestPageOneEndsWithAnOutline(t *testing.T) {
	section := "<h2>Part # [a] <q>b</q></h2>" + strings.Repeat("<h3>Step</h3><p>"+strings.Repeat("word ", 100), 4)
	pages := fullPages(t, numbered(section, 40), 8000)
	outline := pages[0].Notes[0]
	if !strings.HasPrefix(outline, "[Note: later sections, by page. 2: “") || units(outline) > units(pages[0].Text())/10 || len(pages[1].Notes) != 1 {
		t.Fatalf("%q, then %q", pages[0].Notes, pages[1].Notes)
	}
	listed := regexp.MustCompile(`(\d+): “Part (\d+) \(a\) 'b'”`).FindAllStringSubmatch(outline, -1)
	if len(listed) < len(pages)-2 {
		t.Errorf("%d of %d pages in %q", len(listed), len(pages), outline)
	}
	for _, entry := range listed {
		if n := slices.IndexFunc(pages, func(p extract.Answer) bool { return strings.Contains(p.Markdown, "## Part "+entry[2]+" ") }); fmt.Sprint(n+1) != entry[1] {
			t.Errorf("%s is on page %d", entry[0], n+1)
		}
	}
}

func TestOtherTypesAreReadExactly(t *testing.T) {
	minified := "[" + numbered(`{"id":#,"name":"a_b <i> #"},`, 300) + "0]"
	for kind, c := range map[string][2]string{
		"application/ld+json":       {minified, "```json\n" + minified + "\n```"},
		"application/rss+xml":       {"<?xml version='1.0' encoding='gbk'?><a>\xb9\xfb</a>", "```xml\n<?xml version='1.0' encoding='gbk'?><a>果</a>\n```"},
		"text/x-python":             {"\n  x = '```'\n", "````python\n  x = '```'\n````"},
		"text/plain":                {"Dear Ann,\nhello.\n\nBob", "Dear Ann,\nhello.\n\nBob"},
		"text/plain; charset=utf-8": {"Steps:\n1. go", "```\nSteps:\n1. go\n```"},
		"text/plain;":               {"a &amp; b", "```\na &amp; b\n```"},
		"text/csv":                  {"a\n[Note: x]", " ```csv\n a\n [Note: x]\n ```"},
	} {
		if got := document(t, kind, c[0], extract.View{}).Whole(extract.English).Markdown; got != c[1] {
			t.Errorf("%s gives %.200q", kind, got)
		}
	}
	var joined string
	for _, page := range pagesOf(t, document(t, "application/json", minified, extract.View{}), narrowest, 100) {
		joined += strings.TrimSuffix(strings.TrimPrefix(page.Markdown, "```json\n"), "\n```")
	}
	if joined != minified {
		t.Errorf("the pages hold %q", joined)
	}
}
