package markdown

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func parsed(t *testing.T, markup string) *html.Node {
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func checkShapes(t *testing.T, shapes map[string]string) {
	t.Helper()
	for markup, want := range shapes {
		if got := strings.ReplaceAll(written(parsed(t, markup)), "https://example.com", ""); got != want {
			t.Errorf("%s\n got %q\nwant %q", markup, got, want)
		}
		if body := gathered(t, markup); body.Write(body.Blocks...) != written(parsed(t, markup)) {
			t.Errorf("%s is written otherwise when its anchors are kept", markup)
		}
	}
}

func TestEmphasisIsWhereCommonMarkReadsIt(t *testing.T) {
	checkShapes(t, map[string]string{
		"<b>提示：</b>请":                        "**提示**：请",
		"说<b>「注意」</b>然后":                     "说「**注意**」然后",
		"<b>Note:</b> go":                    "**Note:** go",
		"。<b>、</b>字":                         "。、字",
		"a<b>:</b>b":                         "a:b",
		"<b><code>x</code></b>字":             "**`x`** 字",
		"字<b><code>x</code></b>":             "字`x`",
		"was<del>£89</del>£64":               "was ~~£89~~£64",
		"<s>a <b>b</b></s>":                  "~~a b~~",
		"<b>a <i>b</i> c</b>":                "**a *b* c**",
		"<b>see <a href=/x>this</a> now</b>": "**see [this](/x) now**",
		"<a href=/x><b>a:</b></a>b":          "[**a:**](/x)b",
		"<h2><b>a</b> <i>b</i> #</h2>":       `## a *b* \#`,
	})
}

func TestEscapesAreFew(t *testing.T) {
	checkShapes(t, map[string]string{
		"a_b, 变量_名, 2 * 3, a < b, [1], C:\\dir, ~5, R&amp;D; a|b":   `a_b, 变量_名, 2 * 3, a < b, [1], C:\dir, ~5, R&D\; a|b`,
		"https://a.example/_x_(y)/~z":                               "https://a.example/_x_(y)/~z",
		"&lt;b> https://a.example/&lt;b> &lt;b>":                    `&lt;b> https://a.example/&lt;b> &lt;b>`,
		"WWW.a.example/<i>x</i>&lt;b>":                              `WWW.a.example/*x*&lt;b>`,
		"1. a<br>- b<br><b>2. c</b>":                                "1\\. a  \n\\- b  \n**2. c**",
		"List&lt;<a href=/x>T</a>> &lt;<a href=javascript:x>b</a>>": `List&lt;[T](/x)> &lt;b>`,
		"[a]: b":                          `\[a]: b`,
		"[NOTE: a]<p><a href=/x>说明：b</a>": " \\[NOTE: a]\n\n[ 说明：b](/x)",
		"Go!<a href=/x>a</a>":             "Go! [a](/x)",
	})
}

func TestLiveCodeHasNothingAroundItToMisread(t *testing.T) {
	checkShapes(t, map[string]string{
		"<b>a</b> [ $ <a href=/x><code>&lt;img></code></a>":             "a \\[ \\$ [`<img>`](/x)",
		"https://a.example/ or https://b.example/<code>&lt;img></code>": "https\\://a.example/ or https\\://b.example/`<img>`",
		"<del>a</del> <code>&lt;img></code>":                            `~~a~~ &lt;img>`,
		"www.a.example/<code>&lt;img></code>":                           "www\\.a.example/`<img>`",
		"<a href=javascript:x><code>a</code></a><code>&lt;img></code>":  "`a` `<img>`",
		"<code>&lt;a></code> as in these:":                              "`<a>` as in these:",
		"<code>vec![1]</code>":                                          "`vec![1]`",
		"<code>vec![1]</code> <a href=/x>a</a>":                         "`vec!\\[1]` [a](/x)",
		"<pre>![a](b) ![c]\n![d]</pre>":                                 "```\n!\\[a](b) ![c]\n![d]\n```",
		"<a href=/x><code>a]: b</code></a>":                             `[a\]: b](/x)`,
		`<table><tr><th><code>a\|b</code></table>`:                      "| a\\\\\\|b |\n| --- |",
	})
}

func TestFormulasAreInert(t *testing.T) {
	checkShapes(t, map[string]string{
		"<math>a&lt;b ![c](d) `</math>":                 "$a< b ! [c] (d) ‘$",
		"<a href=/x><math>a]</math></a>":                `[a\]](/x)`,
		`<table><tr><th><math>\|a\| |b|</math></table>`: "| $\\Vert a\\Vert  \\|b\\|$ |\n| --- |",
	})
}

func TestListsKeepTheirLabels(t *testing.T) {
	checkShapes(t, map[string]string{
		`<ol type=a><li><ol type=i><li></ol>b</ol>`:                          "- a. b",
		"<ol type=A start=26><li>a<li><li>b</ol>":                            "- Z. a\n- AB. b",
		"<ol style='list-style: lower-roman' start=1949><li><p>a<p>b</ol>":   "- mcmxlix. a\n\n  b",
		"<ol type=a><li><ol type=I><li>a</ol><li><pre>b</pre></ol>":          "- a.\n  - I. a\n- b.\n\n  ```\n  b\n  ```",
		"<ol reversed start=0><li>a<li>b</ol>":                               "0. a\n\n- -1. b",
		"<ul><li>a<ol start=2><li>b</ol></ul>":                               "- a\n\n  2. b",
		"<ul><li>a<ol><li><ol start=2><li>b</ol></ol></ul>":                  "- a\n\n  1. 2. b",
		"<table><tr><th><ol><li>a<li>b</ol><ul><li>c</ul><th>d</th></table>": "| 1. a<br>2. b<br>• c | d |\n| --- | --- |",
	})
}

func TestTablesAreAsABrowserShowsThem(t *testing.T) {
	checkShapes(t, map[string]string{
		"<table><tfoot><tr><td>c<tbody><tr><td>b<thead><tr><td>a</table>":          "| a |\n| --- |\n| b |\n| c |",
		"<table><tr><td rowspan=2><b>a</b><td>b<td rowspan=0>c<tr><td>d</table>":   "|  |  |  |\n| --- | --- | --- |\n| **a** | b | c |\n| **a** | d | c |",
		"<table><tr><th colspan=2>a<th>b<tr><td><td><tr><td><td>c</table><p>after": "| a |  | b |\n| --- | --- | --- |\n|  | c |  |\n\nafter",
	})
}

func TestWhatLinksAndIndentationAddIsBounded(t *testing.T) {
	links := NewLinks("https://example.com/"+strings.Repeat("a", 4000)+"/", "", "", "")
	body, err := Gather(t.Context(), parsed(t, strings.Repeat("<a href=x>a</a> b ", 6000)+"end"), links, false)
	if got := body.Write(body.Blocks...); err != nil || !body.Partial || len(got) > maxAdded+1<<20 || !strings.HasSuffix(got, "a b a b end") {
		t.Errorf("%d bytes of links, %v", len(got), err)
	}
	if got := written(parsed(t, strings.Repeat("<blockquote>", 100)+"<pre>"+strings.Repeat("a\n", 500_000))); len(got) > maxAdded {
		t.Errorf("%d bytes of code", len(got))
	}
}
