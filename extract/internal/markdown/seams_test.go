package markdown

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

func TestMarksThatTouchStayUnambiguous(t *testing.T) {
	checkShapes(t, map[string]string{
		"a<b> (b)</b> <b>(c)</b> <b>!</b> d":         "a **(b) (c) !** d",
		"<b>!</b> a":                                 "**!** a",
		"<del>a.</del>b":                             "~~a.~~ b",
		"<b>a <i>(b)</i> (<i>c</i>)</b>":             "**a *(b)* (*c*)**",
		"<b>a<i>b</i> (<i>(c)</i></b>":               "**ab ((c)**",
		"a<del><code>b</code></del>":                 "a ~~`b`~~",
		"<b>a.</b><code>b</code>":                    "**a.**`b`",
		"<b><code>a</code></b><a href=/x>b</a>":      "**`a`**[b](/x)",
		"<b>a <a href=/x>b</a></b><a href=/x> c</a>": "**a [b](/x)** [c](/x)",
		"<b>a~</b> b~":                               `**a\~** b~`,
		"a *<b>b</b>":                                `a \*b`,
		"a &lt;<code>b</code> &lt;<b>c</b>":          "a &lt;`b` &lt;**c**",
		"<a href=/x>a &lt;<b>b</b></a>":              `[a &lt;**b**](/x)`,
		"https://a.example/&lt;1 https://a.example/*a https://a.example/~~a":        `https://a.example/<1 https://a.example/\*a https://a.example/~~a`,
		"https://a.example/&lt;a>&lt;b>":                                            "https://a.example/&lt;a>&lt;b>",
		"b:c https://a.example/* d <code>&lt;a></code>":                             "b:c https\\://a.example/\\* d `<a>`",
		"<code>a![</code> <code>](b)</code>":                                        "`a!\\[` `](b)`",
		"<code>a![</code> <code>b</code> ](c)":                                      "`a![` `b` ]\\(c)",
		"<code>a!b</code> <i>c</i> <a href=/x><math>d</math></a> <code>e\\|</code>": "`a!b` *c* [$d$](/x) `e\\|`",
		"[Nope: a]<p>a]: b<p>aNote: b":                                              "[Nope: a]\n\na]: b\n\naNote: b",
		"<code><i>a</i></code> <code><a href=/x>b</a><a href=/y></a></code>":        "`a` [`b`](/x)",
		"<code>a\u200bb</code>c<code></code>d\u0080e":                               "`ab`cd e",
		"果\n\t园":                                     "果园",
		"<h2>a<ol><li>b</ol></h2>":                   "## a b",
		"<h2>" + strings.Repeat("a", 2100) + "</h2>": strings.Repeat("a", 2100),
		"a<p># b &lt;<b>c</b>":                       "a\n\n\\# b &lt;**c**",
		"<b>a~b</b> &lt;1 <b>c</b>":                  "**a~b** <1 **c**",
		"a. <code>&lt;a></code> b:c":                 "a. `<a>` b:c",
		"<code>&lt;a></code> <a href=/x>a:b</a> c":   "`<a>` [a:b](/x) c",
		"a:<a href=#>//b</a> <code>&lt;a></code>":    "a\\://b `<a>`",
		"&lt;<code>1@b.example> &lt;img></code>":     "&lt;`1@b.example> <img>`",
		"<pre>aNote: b</pre>":                        "```\naNote: b\n```",
		"<h2>a<ol type=a><li>b</ol></h2>":            "## a b",
		"a<q><b></b></q><code>\u200b</code>b":        "ab",
		"<b>a</b><del>b<code>c</code></del>":         "**a**~~b`c`~~",
		"<b><a href=/x>a</a>.</b>b":                  "[**a**](/x).b",
		"<a href=/a>果\n</a><a href=/b>园</a>  园":      "[果](/a)[园](/b) 园",
		"<code><b><a href=/x>a</a></b></code>":       "[`a`](/x)",
		"a<math display=block> </math>b":             "ab",
	})
}

func TestListsAndTablesAtTheirSeams(t *testing.T) {
	checkShapes(t, map[string]string{
		"<ul>a<li>b</li><p>c</p></ul>":                                             "a\n\n- b\n\nc",
		"<ol type=a><li><li>b</ol>":                                                "- b. b",
		"<ol style='list-style:none;content:lower-alpha'><li>a</ol>":               "1. a",
		"<ul><li>a<ul><li><blockquote>b</blockquote></ul></ul>":                    "- a\n  - > b",
		"<ul><li><pre>a</pre>b</ul>":                                               "- ```\n  a\n  ```\n\n  b",
		"<table><tr><th>a<ul><li>b</li>c</ul><math display=block>d</math></table>": "| a<br>• b<br>c<br>$$d$$ |\n| --- |",
		"<table><tr> <th>a</th> <th>b</th> <tr> <td>c</td> <td>d</td></table>":     "| a | b |\n| --- | --- |\n| c | d |",
		"<table><tr><td><th>a<th>b<tr><td><td>c<td rowspan=2><tr><td>d</table>":    "|  | a | b |\n| --- | --- | --- |\n|  | c |  |\n| d |  |  |",
		"<ul><li>a</li><li></li><ul><li>b</ul></ul>":                               "- a\n  - b",
		"<ul><li>a</li>b<ul><li>c</ul></ul>":                                       "- a\n\nb\n\n- c",
		"<blockquote><ul><ul><li>a</ul></ul></blockquote>":                         "> - a",
		"<ol type=a><li><ul><li></ul>b</ol>":                                       "- a. b",
		"<ol type=a><li><ul><li>b</ul></ol>":                                       "- - a. b",
		"<ol type=a><li><math>%\n</math></ol>b":                                    "b",
		"<ol type=a><li><table><tr><td></table>b</ol>":                             "- a. b",
		"<table><tr><th>a<td rowspan=2><tr><td>b</table>":                          "| a |\n| --- |\n| b |",
		"<table><tr><th>a<th rowspan=3>b<tr><td colspan=2>c<tr><td>d</table>":      "| a | b |\n| --- | --- |\n| c |  |\n| d | b |",
	})
	rows := strings.Repeat("<tr><td colspan=3>a<td>b", 300)
	if got := written(parsed(t, "<table>"+rows)); !strings.HasSuffix(got, "| a |  |  | b |") {
		t.Errorf("a long table loses its columns: %q", got[len(got)-30:])
	}
}

func TestOddAddressesAreEscapedOrLeftAsText(t *testing.T) {
	links := NewLinks("https://example.com/a/b", "", "%zz:", "")
	for href, want := range map[string]string{
		"c/../d": "https://example.com/a/d", "/c/./d": "https://example.com/c/d", "/%4z%z4": "https://example.com/%254z%25z4", "gopher://example.com/": "", "//cdn.example": "https://cdn.example",
		"https://" + strings.Repeat("a", maxTarget): "", strings.Repeat("./", maxTarget): "",
		"https://a b/": "", "https://a\"b/": "", "/" + strings.Repeat("a", maxTarget-5): "",
	} {
		if got := links.Resolve(href); got != want {
			t.Errorf("%.40s: got %.60q", href, got)
		}
	}
	if got := NewLinks("", "https://example.com/secret", "", "https://example.com/a").Resolve("#b"); got != "https://example.com/a#b" {
		t.Errorf("with only a canonical address: %q", got)
	}
	long := "https://example.com/" + strings.Repeat("a", maxTarget-100) + "/"
	for _, c := range []struct{ asked, base, canonical, href, want string }{
		{"", "", "https://example.com/", "a", "https://example.com/a"},
		{"", "https://a b/", "https://a b/", "a", ""},
		{"", "/a/", "", "b", ""},
		{"http://example.com/", "", "", "//cdn.example/", "http://cdn.example/"},
		{"", "", "", "https://a.果:81/", "https://a.%E6%9E%9C:81/"},
		{long, "", "", strings.Repeat("b", 200), ""},
	} {
		if got := NewLinks(c.asked, "", c.base, c.canonical).Resolve(c.href); got != c.want {
			t.Errorf("%.60v: got %.60q", c, got)
		}
	}
	if destination("a![b")+destination("a](b)") != "" {
		t.Error("a target may open an image or end a link")
	}
	if got := NewLinks("", "", "ftp://example.com/", "").Resolve("a"); got != "" {
		t.Errorf("against a base that is no web page: %q", got)
	}
}

func pagesOf(t *testing.T, markup string, units int) (pages []string, starts []int) {
	t.Helper()
	body, room := gathered(t, markup), Size{units, 4 * units}
	for n := 1; n == 1 || n <= len(starts); n++ {
		paging, err := body.Paginate(t.Context(), body.Blocks, room, room, n)
		if err != nil || !room.Holds(SizeOf(paging.Markdown)) {
			t.Fatalf("page %d: %v, %d bytes", n, err, len(paging.Markdown))
		}
		pages, starts = append(pages, paging.Markdown), paging.Starts
	}
	return pages, starts
}

func TestWherePagesBreak(t *testing.T) {
	words := func(count int) string { return strings.Repeat("word ", count) }
	for name, c := range map[string]struct {
		markup string
		units  int
		starts string
	}{
		"a block too long for any page starts at once": {"<p>a<p>" + words(30) + "<p>b", 100, "[0 2]"},
		"a heading moves with its text":                {"<p>" + words(12) + "<h2>a</h2><p>" + words(12), 100, "[0 1]"},
		"a heading that has some text stays":           {"<p>" + words(12) + "<h2>a</h2><p>b<p>" + words(12), 100, "[0 3]"},
		"a long run of headings fills the page":        {"<p>a" + strings.Repeat("<h2>word word</h2>", 9), 100, "[0 7]"},
		"rows fill the page":                           {"<p>" + words(8) + "<table><tr><th>a" + strings.Repeat("<tr><td>word word", 4), 100, "[0 5]"},
		"a row that fits a page is not cut":            {"<p>" + words(200) + "<table><tr><td>" + words(300), 2000, "[0 1]"},
		"nor is a term":                                {"<p>" + words(200) + "<dl><dt>" + words(300), 2000, "[0 1]"},
	} {
		if _, starts := pagesOf(t, c.markup, c.units); fmt.Sprint(starts) != c.starts {
			t.Errorf("%s: pages start at blocks %v", name, starts)
		}
	}
	if pages, _ := pagesOf(t, "<table>"+strings.Repeat("<tr>"+strings.Repeat("<td>a", 12), 3), 100); strings.Contains(pages[0], "---") || !strings.HasPrefix(pages[0], `a \| a`) {
		t.Errorf("a table too wide for a page: %q", pages)
	}
	if pages, _ := pagesOf(t, "<table><tr><td>-"+strings.Repeat("<td>a", 6), 100); !strings.HasPrefix(pages[0], `\- \| a`) {
		t.Errorf("a table whose frame would fill the page: %q", pages)
	}
	if pages, _ := pagesOf(t, "<p><a href=/"+strings.Repeat("x", 200)+">a</a><p><a href=/b>b</a>", 100); fmt.Sprint(pages) != "[a [b](https://example.com/b)]" {
		t.Errorf("a link too long for a page: %q", pages)
	}
	if pages, _ := pagesOf(t, "<p>"+strings.Repeat("果", 250), 100); strings.Join(pages, "") != strings.Repeat("果", 250) {
		t.Errorf("characters are split: %q", pages)
	}
}

// An index has thousands of links, and parsing each would be most of the writer's time.
func TestOrdinaryLinksAreResolvedWithoutParsing(t *testing.T) {
	links := NewLinks("https://example.com/a/b", "", "", "")
	for _, href := range []string{"https://example.org/a-b_c.html", "/a/b", "#a", "a/b#c"} {
		if allocations := testing.AllocsPerRun(10, func() { links.Resolve(href) }); allocations > 1 {
			t.Errorf("%s takes %v allocations", href, allocations)
		}
	}
}

func TestBlocksOfCodeShareOneAllowanceForIndentation(t *testing.T) {
	code := "<pre>" + strings.Repeat("a\n", maxAdded/maxIndent/3) + "</pre>"
	if got := written(parsed(t, strings.Repeat("<blockquote>", maxDepth)+strings.Repeat(code, 4))); len(got) > maxAdded {
		t.Errorf("%d bytes of code", len(got))
	}
}

func TestWhatTheViewsLearnOfABlock(t *testing.T) {
	if b := gathered(t, "<details><summary>a</summary><h2>b</h2><p>c").Blocks; b[0].Reach != b[1].From {
		t.Error("a heading does not end the term before it")
	}
	if gathered(t, "<b>a<br>b</b>").Blocks[0].Rank != 0 {
		t.Error("two bold lines are taken for a label")
	}
	if body := gathered(t, "<table><tr><th>a<th>b<th>c<tr><td><th id=x>d<th>e<tr><td>f"); len(body.HeaderOf(body.Blocks[2])) != 2 || len(body.Anchors) != 1 {
		t.Error("a second header row with an empty corner, or the anchor of its cell, is lost")
	}
	if body := gathered(t, "<a href="+strings.Repeat("a", maxTarget+1)+">a</a>"); body.Linked(body.Blocks[0]) != 0 {
		t.Error("a target that no one can follow makes a link")
	}
	if got := written(dom.Find(parsed(t, "<b>a</b>"), dom.Is(atom.B))); got != "**a**" {
		t.Errorf("a root that is no block gives %q", got)
	}
	if body := Exact(strings.Repeat("a", 80)+"\n"+strings.Repeat("b\t", 400), ""); body.BreakBefore(body.Blocks[0], 100) != 80 {
		t.Error("code is cut within a line, though one ends nearby")
	}
	code := "<pre>" + strings.Repeat("a\n", maxAdded/maxIndent) + "</pre>"
	if body := gathered(t, strings.Repeat("<blockquote>", maxDepth)+code+"b"); !strings.HasPrefix(body.Write(body.Blocks[1]), "> ") {
		t.Error("text leaves its quote with the code before it")
	}
}

func TestBlocksThatAreChosenApartAreWrittenApart(t *testing.T) {
	body := gathered(t, "<table><tr><th>a<tr><td>b<tr><td>c</table><blockquote><p>d<p>e</blockquote><h2>f g</h2><ul><li><blockquote><p>h<p>i")
	b := body.Blocks
	b[2].Ruled, b[4].Ruled = true, true
	for want, blocks := range map[string][]Block{
		"| a |\n| --- |\n| b |\n\n---\n\n| a |\n| --- |\n| c |": b[1:3],
		"> i\n\n- > h": {b[7], b[6]},
		"> d\n>\n> e":  b[3:5],
		"## f":         {body.Part(b[5], b[5].From, b[5].From+2)},
	} {
		if got := body.Write(blocks...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
