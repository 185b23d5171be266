package view

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"webfetch/extract/internal/markdown"
)

// pageOf takes markup in which "@" is 400 bytes of filler.
func pageOf(t *testing.T, markup string) *Structure {
	root, err := html.Parse(strings.NewReader(strings.ReplaceAll(markup, "@", strings.Repeat("lorem ips ", 40))))
	if err != nil {
		t.Fatal(err)
	}
	body, err := markdown.Gather(t.Context(), root, markdown.NewLinks("https://example.com/", "", "", ""), true)
	if err != nil {
		t.Fatal(err)
	}
	return New(body, "")
}

// In each page one rule alone puts the block with the "✓" ahead of an earlier one.
func TestEachRuleOfRanking(t *testing.T) {
	for rule, c := range map[string]struct{ query, markup string }{
		"a rare word":           {"red kiln", "<p>red<h2>x</h2><p>y<p>red<h2>x</h2><p>y<p>kiln ✓"},
		"the whole word":        {"timeout", "<p>timeouts<p>timeout ✓"},
		"another form":          {"shelf", "<p>bookshelf<p>bookShelf ✓"},
		"the phrase":            {"red kiln", "<p>a kiln, red<p>a red kiln here ✓"},
		"repetition":            {"kiln", "<p>a kiln x<p>a kiln by a kiln ✓"},
		"a short block":         {"kiln", "<p>a kiln @@<p>a kiln x ✓"},
		"the opening":           {"kiln", "<h2>A</h2><p>x<p>a kiln x<h2>B</h2><p>a kiln x ✓"},
		"the trail":             {"gas kiln", "<h2>Wood</h2><p>x<p>a kiln x<h2>On gas and so on</h2><p>x<p>a kiln x ✓<p>x<p>gas x<p>gas x<p>gas x<p>gas x"},
		"a neighbour":           {"gas kiln", "<p>a kiln x<p>x<p>a kiln x ✓<p>on gas x<p>x<p>gas x<p>gas x"},
		"a header":              {"cost kiln", "<p>a kiln x<p>x<table><tr><th>a<th>net cost x<tr><td>x<td>y<tr><td>a kiln x ✓<td>z</table><p>x<p>cost x"},
		"no links":              {"kiln", "<p><a href=/x>a kiln x</a><p>a kiln x ✓"},
		"a heading":             {"kiln", "<p>a kiln x<h2>a kiln x ✓</h2>"},
		"the whole name":        {"kiln", "<h2>gas kiln</h2><h2>2.1 kiln ✓</h2>"},
		"the end of a name":     {"fire", "<h2>fire up</h2><h2>static int fire(x) ✓</h2>"},
		"no parameter":          {"heat", "<h2>fire(int heat)</h2><h2>int heat ✓</h2>"},
		"the same case":         {"Kiln", "<h2>kiln</h2><h2>Kiln ✓</h2>"},
		"an anchor":             {"Vent.cool", "<h2>see Vent.cool too</h2><h2 id=kiln.Vent.cool>cool(x) ✓</h2>"},
		"an option's setting":   {"--save-exact", "<p>also --save-exact here<h2>save-exact ✓</h2>"},
		"a line of plain text":  {"termination", "<pre>on termination x</pre><pre>✓\n  8. Termination.\nx</pre>"},
		"a first cell":          {"six", "<p>a six x<table><tr><td>six<td>✓</table>"},
		"no pair across words":  {"设置时区", "<p>配置时<p>甲<p>时区 ✓<p>甲<p>设置<p>甲<p>设置<p>甲<p>设置<p>甲<p>时区"},
		"a word with no ending": {"установка", "<p>x<p>об установке ✓"},
	} {
		s := newSearch(pageOf(t, c.markup))
		if err := s.rank(t.Context(), c.query); err != nil {
			t.Fatal(err)
		}
		if best := s.body.TextOf(s.part(s.units[s.ranked()[0]])); !strings.Contains(best, "✓") {
			t.Errorf("%s: %.40q is first", rule, best)
		}
	}
}

func TestWhereAPartEnds(t *testing.T) {
	for markup, want := range map[string]string{
		"<p id=a>one<p id=b>@ two<p id=c>three":                                     "two",
		"<a name=a></a><p>Part<h2>B</h2><p>one<h2>C</h2>":                           "one",
		"<p>@<ul><li>x <span id=a></span>y<li>one</ul><h2>B</h2>":                   "one",
		"<p id=a>one<h2>B</h2><p>two":                                               "one",
		"<div id=a><h2>A</h2><p>edit</div><p>one<h2>B</h2><p>@":                     "one",
		"<div id=a><h3>Re</h3><p>@ one</div><p>two<h3>Re</h3><p>@":                  "one",
		"<div id=a><p>@@@ one</div><p>two":                                          "",
		"<p>@<h2 id=a>A</h2><ul><li><h2>B</h2></ul><p>one<section><h2>C</h2><p>@":   "one",
		"<p>@<pre>x <span id=a>y</span> one</pre><h2>B</h2>":                        "one",
		"<p>@<table><tbody id=a><tr><td>x<td>one</table><table><tr><td>two</table>": "one",
	} {
		p, got := pageOf(t, markup), ""
		if part := p.Section("a"); part != nil {
			got = p.body.TextOf(part[len(part)-1])
		}
		if !strings.HasSuffix(got, want) || want == "" && got != "" {
			t.Errorf("%s ends with %q", markup, got)
		}
	}
}

func TestAnOutlineThatCannotNameEveryPageSpansThemAll(t *testing.T) {
	var markup string
	var starts []int
	for i := range 18 {
		markup, starts = markup+fmt.Sprintf("<h2>%c</h2>", 'a'+i), append(starts, i)
	}
	body := pageOf(t, markup).body
	if got := Outline(body, body.Blocks, starts, markdown.Size{Units: 40, Bytes: 100}); got != "2: “b”; 10: “j”; 18: “r”" {
		t.Errorf("%q", got)
	}
}
