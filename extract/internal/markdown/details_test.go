package markdown

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
)

func gathered(t *testing.T, markup string) *Body {
	t.Helper()
	body, err := Gather(t.Context(), parsed(t, markup), NewLinks("https://example.com/", "", "", ""), true)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func TestWhiteSpaceCollapsesAsInABrowser(t *testing.T) {
	checkShapes(t, map[string]string{
		"a \u00a0\u2003\u3000\u1680b\x01c\u0085d é" + " ":        "a b c d é",
		"果\n园 果\n a\n果 <b>\n园</b>":                               "果园 果 a 果**园**",
		"果\n<span> 园</span> 果":                                   "果园 果",
		"a<br>b<br><br>c<br>":                                    "a  \nb\n\nc",
		"<br>a<h2>b<br>c<p>d</p>e</h2><h3> </h3>":                "a\n\n## b c d e",
		"<b>a<br>b</b>":                                          "**a**  \n**b**",
		"a<code> b\tc\n d </code>e<code> </code>f<code></code>g": "a `b c d` e fg",
		"<code>a\u00a0 b</code>":                                 "`a  b`",
		"<a href=/a>a</a><a href=/b>b</a><a href=/b>c</a>":       "[a](/a) [bc](/b)",
		"<a href=/a>果</a><a href=/b>园</a>":                       "[果](/a)[园](/b)",
		"<b><a href=/a>a</a></b><a href=/b>b</a>":                "[**a**](/a)[b](/b)",
		"<a name=a>a</a><a href=/b>b</a>":                        "a[b](/b)",
		"<a href=/a>a</a> <a href=/b></a> <a href=/a>b</a>":      "[a b](/a)",
	})
}

func TestPhrasesKeepTheirMeaning(t *testing.T) {
	long := strings.Repeat("word ", 70) + "end"
	checkShapes(t, map[string]string{
		"<q>a</q><q> </q>": "“a”",
		"H<sub>2</sub>O 10<sup>−3</sup> Na<sup>+</sup>":                "H₂O 10⁻³ Na⁺",
		"x<sup>n+1</sup> x<sub>i</sub>":                                "x^{n+1} x_{i}",
		"2<sup>2<sup>2</sup></sup>":                                    "2^{2²}",
		"a<sup><a href=/n>1</a></sup>":                                 "a^{[1](/n)}",
		"1<sup>st</sup> a<sup>®</sup> b<sup>[1]</sup><sup> </sup>c":    "1st a® b[1] c",
		"<sup>" + long + "</sup>":                                      long,
		"<code><a href=/a>a</a></code> <code><a href=/b>b</a>c</code>": "[`a`](/a) `bc`",
		"<code>a<p>b</p></code>":                                       "a\n\nb",
		"<code>`a</code> <code>a`</code> <code>a``b`c</code>":          "`` `a `` `` a` `` ```a``b`c```",
		"a<math display=block>x</math>b<math> </math>":                 "a\n\n$$x$$\n\nb",
		"<h2>a <math display=block>x</math></h2>":                      "## a $$x$$",
		"<math>a % one %\n% two\nb \\% c</math> <math>5%</math>":       `$a b \% c$ $5%$`,
		`<math>a\</math> <math>\|a|</math>`:                            `$a\ $ $\|a|$`,
		"<dl><dt>f(<i>a</i>)<dd><i>b</i></dl>":                         "**f(a)**\n\n*b*",
		"<dl><dt></dt><dt> <dd><i>b</i></dl>":                          "*b*",
		"<h2>" + long + "</h2>":                                        "## " + long,
		"<h2><p>" + long + "</h2>":                                     long,
		"<h2>C#</h2><h2>#</h2>":                                        "## C#\n\n## \\#",
		"a<hr>b<blockquote>c<hr>d</blockquote>":                        "a\n\n---\n\nb\n\n> c\n>\n> d",
		"<hr>a":                                                        "a",
		"<pre> </pre><pre data-lang='a b'>a</pre><pre data-lang=c++>b</pre><pre data-lang=š>c</pre>": "```\na\n```\n\n```c++\nb\n```\n\n```\nc\n```",
		"<pre data-lang=" + strings.Repeat("a", 30) + ">a</pre>":                                     "```\na\n```",
		"<pre>\\[Note: a]</pre><ul><li><pre>[Note: b]</pre></ul>":                                    " ```\n \\[Note: a]\n ```\n\n- ```\n  [Note: b]\n  ```",
	})
}

func TestOnlyWhatARendererWouldActOnIsEscaped(t *testing.T) {
	for _, prose := range []string{
		"#1 a", "-5", "+1", "= a", ": a", "1.5", "12", "1 a", "[a] b", "[Notes] a", "[Note] a", "[No", "aNote: b", "a (b) c!", "a; &; b", `a\ b\é`, "a_{1}", "a &lt;", "a &lt;1", "5$ www.a a:/b",
	} {
		checkShapes(t, map[string]string{prose: strings.ReplaceAll(prose, "&lt;", "<")})
	}
	checkShapes(t, map[string]string{
		"> a<br>| b<br>## c<br>+ d<br>==<br>:-:<br>1) e<br>2.": "\\> a  \n\\| b  \n\\## c  \n\\+ d  \n\\==  \n\\:-:  \n1\\) e  \n2\\.",
		"&amp;#38; ![a](b) a~~b":                               `&#38\; !\[a]\(b) a\~\~b`,
		"&lt;/a &lt;!a &lt;?a":                                 `&lt;/a &lt;!a &lt;?a`,
		"_{a} b _{c} _d_":                                      `\_{a} b \_{c} \_d\_`,
		"~a":                                                   `\~a`,
		"https://a.example/a_ b_ 果_":                           `https://a.example/a_ b\_ 果\_`,
		"https://a.example/果_ a:_b":                            `https://a.example/果\_ a:\_b`,
		"<ul><li>[Note: a]</ul>":                               `- \[Note: a]`,
		"a <a href=/x>Note: b</a>":                             "a [Note: b](/x)",
		"<code>![a](b)</code> <i>c</i>":                        "`!\\[a](b)` c",
		"<code>](a)</code> <i>b</i>":                           "`](a)` b",
		"<code>a[0](</code><i>b</i>":                           "`a[0](`b",
		"<code>a[b] f(c) &lt; d</code> <i>e</i>":               "`a[b] f(c) < d` *e*",
		"b~c d_{e} www.a.example f. <code>&lt;a></code> g~h":   "b\\~c d\\_{e} www\\.a.example f. `<a>` g~h",
		"$$ a<br>$ b":                                          "\\$$ a  \n$ b",
		"<math>x</math> <code>&lt;a></code> <code>b</code>":    "$x$ &lt;a> `b`",
	})
}

func TestPlainTextIsFencedOnlyIfARendererCouldActOnIt(t *testing.T) {
	for text, want := range map[string]string{
		"\n \nR&D\n\nb\n\n": "R&D\n\nb", "a; b": "a; b", " \n": "", "&amp;": "```\n&amp;\n```", "a*": "```\na*\n```", "\n  a": "```\n  a\n```", "a\n# b": "```\na\n# b\n```",
	} {
		if body := Plain(text); body.Write(body.Blocks...) != want {
			t.Errorf("%q: got %q", text, body.Write(body.Blocks...))
		}
	}
}

func TestListsCountAsABrowserDoes(t *testing.T) {
	checkShapes(t, map[string]string{
		"<ol reversed><li>a<li>b</ol>":                                    "2. a\n1. b",
		"<ol start=x><li>a<li value=7>b<li>c</ol>":                        "1. a\n7. b\n8. c",
		"<ol start=1000000000><li>a</ol><ol start=-1000000000><li>b</ol>": "1. a\n\n1. b",
		"<ol style=list-style-type:lower-alpha><li>a<li style=list-style:upper-latin>b<li style=list-style:upper-roman>c<li style=list-style:decimal>d</ol>": "- a. a\n- B. b\n- III. c\n\n4. d",
		"<ul type=disc><li>a</ul><ol type=x><li>b</ol>":                      "- a\n\n1. b",
		"<ol type=i start=4000><li>a</ol><ol type=a start=0><li>b</ol>":      "- 4000\\. a\n\n- 0\\. b",
		"<ul><li>a</li><li></li><ul><li>b</ul>c</ul>d":                       "- a\n  - b\n\nc\n\nd",
		"<ul><ul><li>a</ul>b<li>c</ul>":                                      "- a\n\nb\n\n- c",
		"<li>a<li>b":                                                         "- a\n- b",
		"<ul><li>a<blockquote>b</blockquote></ul>":                           "- a\n\n  > b",
		"<blockquote>a<ul><li>b</ul></blockquote><blockquote>c</blockquote>": "> a\n>\n> - b\n\n> c",
		"<ul><li><table><tr><th>a</table><ul><li>b</ul></ul>":                "- | a |\n  | --- |\n\n  - b",
		"<ol type=a><li><table><tr><th>a</table></ol>":                       "- a.\n\n  | a |\n  | --- |",
		"<ol type=a><li><img></li></ol>b":                                    "b",
	})
	if got := written(parsed(t, strings.Repeat("<blockquote>", 40)+"a</blockquote>b")); got != strings.Repeat("> ", 24)+"a\n"+strings.Repeat("> ", 23)+">\n"+strings.Repeat("> ", 24)+"b" {
		t.Errorf("deep quotes: %q", got)
	}
}

func TestCellsAndHeaders(t *testing.T) {
	const rule, blank = "\n| --- | --- |\n", "|  |  |"
	long := strings.Repeat("a", maxRepeated+1)
	checkShapes(t, map[string]string{
		"<table><caption>c</caption><tr><td> <b>a</b><td><strong>b</strong><tr><td>c</table>": "c\n\n| **a** | **b** |" + rule + "| c |  |",
		"<table><tr><td><b>a</b>b<td><b>c</b></table>":                                        blank + rule + "| **a**b | **c** |",
		"<table><tr><td>a<b>b</b><td><b>c</b></table>":                                        blank + rule + "| a**b** | **c** |",
		"<table><tr><td><th>a<tr><th>b<td>c</table>":                                          "|  | a |" + rule + "| b | c |",
		"<table><tr><td>a<td>b<tr><th>c<th>d</table>":                                         blank + rule + "| a | b |\n| c | d |",
		"<table><tr><th>a</table><table><tr><th>b</table><table><tr><td></table>":             "| a |\n| --- |\n\n| b |\n| --- |",
		"<table><thead><tr><td rowspan=2>a<td>b<tbody><tr><td>c<td>d</table>":                 "| a | b |" + rule + "| c | d |",
		"<table><tr><th>a<th rowspan=2>b<tr><td>c<tr><td>d</table>":                           "| a | b |" + rule + "| c | b |\n| d |  |",
		"<table><tr><th>a<th rowspan=3>b<tr><td><tr><td>d</table>":                            "| a | b |" + rule + "| d | b |",
		"<table><tr><th rowspan=2>" + long + "<th>b<tr><td>c</table>":                         "| " + long + " | b |" + rule + "|  | c |",
		"<table><tr><th rowspan=2 colspan=2>a<th>b<tr><td>c</table>":                          "| a |  | b |\n| --- | --- | --- |\n| a |  | c |",
		"<table><tr><th><b>a<br>b</b><p>c</p><pre>d|\n\te \n\n</pre></table>":                 "| **a<br>b**<br>c<br>`d\\|`<br>`    e` |\n| --- |",
	})
	for rows, want := range map[string]int{
		"<tr><th>a<th>b": 2, "<tr><th>a": 1, "<tr><td><b>a</b><td><b>b</b>": 1, strings.Repeat("<tr><th>a<th>b", 5): maxHeaderRows, "<tr><td>a<td>b<tr><th>a<th>b": 1,
	} {
		if body := gathered(t, "<table><tr><th>A<th>B"+rows); len(body.HeaderOf(body.Blocks[0])) != want {
			t.Errorf("%s: %d header rows", rows, len(body.HeaderOf(body.Blocks[0])))
		}
	}
	for _, rows := range []string{
		strings.Repeat("<tr><td colspan=1000>a<td>b", 300), "<tr>" + strings.Repeat("<td rowspan=0>a", 300) + strings.Repeat("<tr><td>b", 300),
		"<tr>" + strings.Repeat("<td>a", 300) + strings.Repeat("<tr><td>b", 300), "<tr><td>a" + strings.Repeat("<td rowspan=0>"+long[1:], 300) + strings.Repeat("<tr><td>b", 300),
	} {
		if got := written(parsed(t, "<table>"+rows)); len(got) > 150_000 {
			t.Errorf("%.40s spreads to %d bytes", rows, len(got))
		}
	}
}

func TestWhereAnEntryEnds(t *testing.T) {
	for markup, want := range map[string]string{
		"<h2>A</h2>b<h3>c</h3>d<h2>e</h2>":                      "A b c d",
		"<section><h2>A</h2></section>b<h1>c</h1>":              "A b",
		"<div role=main><h2>A</h2>b</div>c":                     "A b",
		"<div role=navigation><h2>A</h2>b</div>c":               "A b",
		"<div role=complementary><h2>A</h2>b</div>c":            "A b",
		"<h2>A</h2><aside><h2>b</h2></aside>c<article><h1>d":    "A b c",
		"<dl><dt>A<dt>b<dd>c<dt>d</dl>":                         "A b c",
		"<ul><li><h2>A</h2>b<li>c</ul>":                         "A b",
		"<p><b>A</b><p>b <b>c</b><p><b>d</b>":                   "A b c",
		"<p><b>A</b><p><b>" + strings.Repeat("b", 130) + "</b>": "A " + strings.Repeat("b", 130),
	} {
		body := gathered(t, markup)
		if head := body.Blocks[0]; strings.Join(strings.Fields(body.Text()[head.From:head.Reach]), " ") != want {
			t.Errorf("%s: %q", markup, body.Text()[head.From:head.Reach])
		}
	}
}

func TestAnAnchorKnowsItsText(t *testing.T) {
	for markup, want := range map[string]string{
		"x<p id=a>one</p>y":                        "one",
		"x <a name=a>one</a><input name=a id=''>":  "one",
		"<h2>one<a id=a></a></h2>":                 "one",
		"<dl><dt>one<a id=a></a></dl>":             "one",
		"<ul><li>x<li id=a>one</ul>":               "one",
		"<ul><li>x<li id=a></ul>":                  "",
		"<table><tr><td>x<tr id=a><td>one</table>": "one",
	} {
		body := gathered(t, markup)
		if len(body.Anchors) != 1 || strings.TrimSpace(body.Text()[body.Anchors[0].From:body.Anchors[0].To]) != want || body.Anchors[0].IsMain {
			t.Errorf("%s: %+v", markup, body.Anchors)
		}
	}
	for _, markup := range []string{"<main id=a>x", "<body id=a>x", "<div role=main id=a>x"} {
		if !gathered(t, markup).Anchors[0].IsMain {
			t.Errorf("%s does not hold the content", markup)
		}
	}
}

func TestABlockIsCutAtTheBestPlaceNearTheLimit(t *testing.T) {
	const lead = "Lorem-ipsum-dolor-sit-amet-consectetur-adipiscing-elit-sed-do-eiusmod-tempor-incididunt"
	// The limit is at "¦", and the cut belongs at "|".
	for _, markup := range []string{
		lead + ". |a b, c¦d", lead + "。|果，园¦果", lead + "},|a,b¦c", lead + ",|a¦b", lead + "|¦abc", lead + "|<br>a. b¦c",
		lead + " |<a href=/x>a. b¦c</a>", lead + " |<code>a. b¦c</code>", "<a href=/x>" + lead + " |a¦b</a>", "a |bcdefghijklmnop¦q",
		"<pre>a|\n" + lead + "¦b</pre>", "<pre>a|\n" + lead + "¦b\n" + strings.Repeat("c", 600) + "</pre>", "<pre>a\n" + lead + "|¦" + strings.Repeat("c", 600) + "</pre>",
		"<pre>" + lead + "|\na b¦" + strings.Repeat("c", 600) + "</pre>",
	} {
		body := gathered(t, strings.NewReplacer("|", "", "¦", "").Replace(markup))
		limit := strings.Index(gathered(t, strings.ReplaceAll(markup, "|", "")).Text(), "¦")
		want := strings.Index(gathered(t, strings.ReplaceAll(markup, "¦", "")).Text(), "|")
		if got := body.BreakBefore(body.Blocks[0], limit); got != want {
			t.Errorf("%.130s: cut at %d, want %d", markup, got, want)
		}
	}
}

func TestEveryPartOfATableSaysWhatItsColumnsAre(t *testing.T) {
	body := gathered(t, "<table><tr><th>A<th>B<tr><th>kg<th>m<tr><td>1<td>two words</table>")
	row := body.Blocks[2]
	if got := body.Write(body.Part(row, row.To-len("words"), row.To)); got != "| A | B |\n| --- | --- |\n| kg | m |\n|  | words |" {
		t.Errorf("the end of a row: %q", got)
	}
	if got := body.Write(body.Blocks[1]); got != "| A | B |\n| --- | --- |\n| kg | m |" {
		t.Errorf("the second header: %q", got)
	}
	head := body.Blocks[0]
	if got := body.Write(body.Part(head, head.From, head.From+1)) + "\n" + body.Write(body.Part(head, head.To-1, head.To)); got != "|  |  |\n| --- | --- |\n| A |  |\n|  |  |\n| --- | --- |\n|  | B |" {
		t.Errorf("the halves of a header: %q", got)
	}
	if got := body.Write(row, body.Blocks[1]); strings.Count(got, "---") != 4 {
		t.Errorf("rows out of order: %q", got)
	}
}

func TestLinksResolveAsInABrowser(t *testing.T) {
	const asked = "https://example.com/a/b?q"
	for _, c := range []struct{ served, base, href, want string }{
		{href: "ma\nilto:a@example.com", want: "mailto:a@example.com"},
		{href: "tel:123", want: "tel:123"},
		{href: "ftp://example.com/a", want: "ftp://example.com/a"},
		{href: "https:a"}, {href: "#"}, {href: "data:text/html,a"}, {href: "//exa mple.com/"}, {href: "/" + strings.Repeat("é", maxTarget/3)},
		{href: "?r", want: "https://example.com/a/b?r"},
		{href: `\c?d\e`, want: "https://example.com/c?d%5Ce"},
		{href: "1:2", want: "https://example.com/a/1:2"},
		{href: "/%zz%4a%4", want: "https://example.com/%25zz%4a%254"},
		{href: "/a(b)", want: "https://example.com/a(b)"},
		{href: "/a((b))", want: "https://example.com/a%28%28b%29%29"},
		{href: "/a)(", want: "https://example.com/a%29%28"},
		{href: "https://Bücher.example/", want: "https://xn--bcher-kva.example/"},
		{href: "http://[::1]/[a]", want: "http://[::1]/%5Ba%5D"},
		{href: "a//[b]", want: "https://example.com/a/a//%5Bb%5D"},
		{base: "/c/", href: "#d", want: "https://example.com/c/#d"},
		{base: "javascript:a", href: "c", want: "https://example.com/a/c"},
		{served: "https://www.example.com/c?secret", base: "#x", href: "#d", want: asked + "#d"},
		{served: "https://other.example/c", href: "d"},
		{served: "https://other.example/c", base: "/d/", href: "e"},
		{served: "https://other.example/c", href: "//cdn.example/d", want: "https://cdn.example/d"},
		{served: "https://other.example/c", href: "http://cdn.example/d", want: "http://cdn.example/d"},
		{served: "https://other.example/c", base: "//cdn.example/d/", href: "e", want: "https://cdn.example/d/e"},
	} {
		if got := NewLinks(asked, c.served, c.base, "").Resolve(c.href); got != c.want {
			t.Errorf("%.200s: got %.80q", fmt.Sprintf("%+v", c), got)
		}
	}
}

func TestSizesCountUnitsAndBytes(t *testing.T) {
	const text = "a果😀b"
	if got := SizeOf(text); got != (Size{5, 9}) {
		t.Errorf("%+v", got)
	}
	for room, want := range map[Size]string{{3, 99}: "a果", {4, 99}: "a果😀", {99, 3}: "a", {5, 9}: text} {
		if got := room.Prefix(text); got != want || !room.Holds(SizeOf(got)) || room.Holds(SizeOf(text)) != (got == text) {
			t.Errorf("%+v holds %q", room, got)
		}
	}
}

func TestACancelledCallStopsGatheringAndPaging(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, markup := range []string{strings.Repeat("<p>a", 3*nodesPerCheck), "<ul>" + strings.Repeat("<li>a", 3*nodesPerCheck), "<table><tr>" + strings.Repeat("<td>a", 3*nodesPerCheck)} {
		if body, err := Gather(ctx, parsed(t, markup), Links{}, false); !errors.Is(err, context.Canceled) || len(body.Text()) > 2*nodesPerCheck {
			t.Errorf("%.20s: %v after %d bytes", markup, err, len(body.Text()))
		}
	}
	body, room := gathered(t, "a"), Size{100, 100}
	if _, err := body.Paginate(ctx, body.Blocks, room, room, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("paging: %v", err)
	}
}
