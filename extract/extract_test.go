package extract_test

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"webfetch/extract"
	"webfetch/extract/internal/content"
	"webfetch/extract/internal/engine"
)

const article = `<title>Frost | Orchard</title><nav><a href="/jobs">Vacancies</a></nav><article><h1>Frost</h1>
<p>Frost is the main worry in April, when the blossom is open and a single clear night can take half the crop.</p>
<p>The growers watch <a href="forecast">the forecast</a> closely, and light burners along the lowest rows when it falls below zero.</p>
<p>By morning the smoke lies flat over the valley, and everyone walks the rows to see which flowers have turned brown.</p></article>`

// This holds for either engine.
func TestAnArticle(t *testing.T) {
	doc, err := extract.Extract(t.Context(), extract.Source{Body: []byte(article), Asked: "https://example.com/notes/frost", Cut: true})
	if err != nil {
		t.Fatal(err)
	}
	if all := doc.Whole(extract.English); all.Title != "Frost" || all.Site != "Orchard" || !doc.Partial || !strings.HasPrefix(all.Markdown, "Frost is the main") ||
		!strings.Contains(all.Markdown, "[the forecast](https://example.com/notes/forecast)") || strings.Contains(all.Markdown, "Vacancies") {
		t.Errorf("%+v", all)
	}
}

func TestARefreshCountsOnlyWithoutContent(t *testing.T) {
	const refresh = `<meta http-equiv="Refresh" content="0; url=/next">`
	var target *extract.RefreshError
	_, err := extract.Extract(t.Context(), extract.Source{Body: []byte(refresh + `<p>This page has <a href="/next">moved</a>.`)})
	if !errors.As(err, &target) || target.Target != "/next" || !errors.Is(err, extract.ErrNoContent) {
		t.Errorf("a stub gives %v", err)
	}
	if _, err := extract.Extract(t.Context(), extract.Source{Body: []byte(refresh + article)}); err != nil {
		t.Errorf("an article gives %v", err)
	}
}

func TestACancelledCallGivesNoDocument(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := extract.Extract(ctx, extract.Source{Body: []byte(article)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestExplainShowsEachBlock(t *testing.T) {
	var b strings.Builder
	if err := extract.Explain(t.Context(), extract.Source{Body: []byte(article)}, &b); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{`(?m)^0\.\d\d drop cost +nav +Vacancies$`, `drop title +h1 +Frost\n`, `keep \S+ +p +By morning`} {
		if !regexp.MustCompile(line).MatchString(b.String()) {
			t.Errorf("no %s in\n%s", line, b.String())
		}
	}
}

func TestALongPageKeepsEveryParagraph(t *testing.T) {
	for _, unit := range []string{
		"<p>Tree # was grafted in spring, staked in summer, and gave its first fruit four years later.</p>",
		"Tree # was grafted in spring, staked in summer, and gave its first fruit four years later.<br><br>",
		"<section><h2>A row</h2><p>Tree # 在春天嫁接，夏天立桩，四年以后才第一次结果。</p></section>",
		"<p><a href=/tree/#>Tree # and its record</a></p>",
	} {
		for _, count := range []int{60, 600, 6000} {
			page := "<title>Trees</title><nav>" + strings.Repeat("<a href=/>Menu</a> ", 40) + "</nav><div><h1>Trees</h1>"
			var body strings.Builder
			for i := range count {
				body.WriteString(strings.ReplaceAll(unit, "#", strconv.Itoa(i)))
			}
			doc, err := extract.Extract(engine.With(t.Context(), content.Trained()), extract.Source{Body: []byte(page + body.String() + "</div><footer>Small print</footer>")})
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.Count(doc.Whole(extract.English).Markdown, "Tree "); got != count {
				t.Errorf("%d of %d × %q", got, count, unit)
			}
		}
	}
}

func TestOneStrayByteInALongTextIsNotAWrongEncoding(t *testing.T) {
	long := strings.Repeat("The rows were walked at dawn. ", 100)
	for text, want := range map[string]bool{"caf\xe9 open": true, long + "caf\xe9 open": false, long + "caf\xe9 cr\xe8me": true, "果园\xe6": false} {
		if doc, err := extract.Extract(t.Context(), extract.Source{Body: []byte(text), ContentType: "text/plain"}); err != nil || doc.Garbled != want {
			t.Errorf("%q: garbled is %v, %v", text[max(0, len(text)-20):], doc.Garbled, err)
		}
	}
}
