package extract_test

import (
	"strings"
	"testing"

	"webfetch/extract"
)

const logbook = "https://www.example.com/log/today"

// firstPage returns page 1 of markup, in a fragment so that selection has no say, with or without later pages.
func firstPage(t *testing.T, markup string, isLong bool, v extract.View) string {
	t.Helper()
	if isLong {
		markup += strings.Repeat("<p>The gauge was read at dawn, and again at dusk.</p>", 100)
	}
	v.Fragment = "part"
	page := strings.Repeat("<p>Other words stand ahead of that part.</p>", 300) + "<h2 id=part>Part</h2>" + markup
	doc, err := extract.ExtractView(t.Context(), extract.Source{Body: []byte(page), Asked: logbook}, v)
	if err != nil {
		t.Fatal(err)
	}
	return pagesOf(t, doc, extract.Limits{Units: 3000, Bytes: 9000}, 1)[0].Text()
}

func TestTextComesBeforeAddresses(t *testing.T) {
	const (
		always = iota
		ifShort
		never
	)
	sentence := func(link string) string { return "<p>The crew wrote about " + link + " before the storm came in.</p>" }
	for name, c := range map[string]struct {
		markup string
		kept   int
		isSaid bool
	}{
		"another site":         {sentence("<a href=https://example.org/X>tides</a>"), always, false},
		"this site":            {sentence("<a href=https://example.com/X>tides</a>"), ifShort, true},
		"this page":            {"<ul><li><a href=#X>tides</a></ul>", ifShort, true},
		"an attachment":        {sentence("<a href=/X.PDF>tides</a>"), always, false},
		"a line":               {"<p>Read on.<br>See <a href=/X>the tides</a>", always, false},
		"a heading":            {"<h3>All that is known of <a href=/X>tides</a></h3>", always, false},
		"an item's subject":    {"<ul><li>《<a href=/X>tides</a>》, a book of tables for every port</ul>", always, false},
		"a mention in an item": {"<ul><li>A book of <a href=/X>tides</a> for every port</ul>", ifShort, true},
		"a row's subject":      {"<table><tr><th>a<th>b<tr><td>1<td><a href=/X>tides</a></table>", always, false},
		"a row's other link":   {"<table><tr><th>a<th>b<tr><td><a href=/X>tides</a><td><a href=/y>Spring storms</a></table>", ifShort, true},
		"a tracker":            {"<p><a href=https://example.org/X" + strings.Repeat("7", 300) + ">tides</a>", never, true},
		"a search":             {sentence("<a href='https://find.example.com/X?q=Tides&from=7'>tides</a>"), never, false},
		"a search by path":     {sentence("<a href=/X/search/tides>tides</a>"), never, false},
		"another search":       {"<p><a href='/X?q=storms'>tides</a>", always, false},
		"a search elsewhere":   {sentence("<a href='https://example.org/X?q=tides'>tides</a>"), always, false},
	} {
		for _, isLong := range []bool{false, true} {
			got := firstPage(t, c.markup, isLong, extract.View{})
			isKept := c.kept == always || c.kept == ifShort && !isLong
			if strings.Contains(got, "X") != isKept || !strings.Contains(got, "tides") {
				t.Errorf("%s, long %v: %.400s", name, isLong, got)
			}
			if strings.Contains(got, "without their addresses") != (c.isSaid && !isKept) {
				t.Errorf("%s, long %v: the note is wrong in %.400s", name, isLong, got)
			}
			if full := firstPage(t, c.markup, isLong, extract.View{Full: true}); !strings.Contains(full, "X") {
				t.Errorf("%s: full gives %.400s", name, full)
			}
		}
	}
}

func TestALinkThatRepeatsTheOneBeforeGivesItsWords(t *testing.T) {
	got := firstPage(t, "<h3><a href=/X>Tides</a></h3><p>A book of tables. <a href=/X>Read it</a>", false, extract.View{})
	if strings.Count(got, "/X") != 1 || !strings.Contains(got, "tables. Read it") {
		t.Error(got)
	}
	// The first has lost its target, so the second is no repeat.
	got = firstPage(t, "<p>The crew wrote of <a href=/X>tides</a> in spring.<p><a href=/X>Read it</a>", true, extract.View{})
	if strings.Count(got, "/X") != 1 || !strings.Contains(got, "[Read it](") {
		t.Error(got)
	}
}

func TestAResultThatFitsWithoutItsAddressesIsOneAnswer(t *testing.T) {
	line := "<p>The crew wrote about <a href=/" + strings.Repeat("a", 200) + "#>tides</a> before the storm came in."
	var markup strings.Builder
	for _, letter := range "abcdefghijklmnopqrst" {
		markup.WriteString(strings.Replace(line, "#", string(letter), 1))
	}
	if got := firstPage(t, markup.String(), false, extract.View{}); strings.Count(got, "tides") != 20 || strings.Contains(got, "page 1") {
		t.Error(got)
	}
}
