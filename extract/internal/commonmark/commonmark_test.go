package commonmark

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
	"webfetch/internal/awkward"
)

func gather(source string) (*markdown.Body, Page, error) {
	page, err := Read(context.Background(), []byte(source), false)
	if err != nil {
		return nil, page, err
	}
	links := markdown.NewLinks("https://a.example/", "", "", "")
	body, err := markdown.Gather(context.Background(), page.Body, links, true)
	return body, page, err
}

// check holds each source against what the writer makes of it. In both, ´ stands for a backtick.
func check(t *testing.T, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		body, _, err := gather(strings.ReplaceAll(source, "´", "`"))
		if err != nil {
			t.Errorf("%q: %v", source, err)
			continue
		}
		got := strings.NewReplacer("`", "´", "&lt;", "<").Replace(body.Write(body.Blocks...))
		if got != want {
			t.Errorf("%q\n got %q\nwant %q", source, got, want)
		}
	}
}

func checkUnchanged(t *testing.T, sources ...string) {
	t.Helper()
	for _, source := range sources {
		check(t, map[string]string{source: source})
	}
}

func TestCommonMark(t *testing.T) {
	checkUnchanged(t, "*a* **b** ~~c~~ ´d´", "> a\n\n---\n\n3. b", "´´´go\na\n\n\tb\n´´´", "| a | b |\n| --- | --- |\n| c | d |")
	check(t, map[string]string{
		"a\r\nb  \r\nc": "a b  \nc",
		"# a\r\rb":      "# a\n\nb",
		"[a](/b?c&d) ![e](f) <https://g.example>": "[a](https://a.example/b?c&d) e https://g.example",
		"a\n\n    b\n      c":                     "a\n\n´´´\nb\n  c\n´´´",
		"  1.  a\n\n    ´´´\n    b\n    ´´´":      "1. a\n\n´´´\nb\n´´´",
		"a\n    b":                   "a b",
		"a\n    ´´´\n    b\n    ´´´": "a\n\n´´´\nb\n´´´",
	})
}

func TestHeadingsTakeTheirNames(t *testing.T) {
	for _, name := range []string{"{#b_c}", "{ #b_c }", "{: #b_c }", `\{#b_c}`, "{/* #b_c */}"} {
		body, page, _ := gather("## a " + name)
		if id := dom.Attr(page.Body.FirstChild, "id"); id != "b_c" || body.Text() != "a\n" {
			t.Errorf("%s: id %q, text %q", name, id, body.Text())
		}
	}
	checkUnchanged(t, "## {#b}", "## a {#b} c", "## a {#b", "## a {#b c}", "## a {b}")
}

func TestFrontMatter(t *testing.T) {
	for source, want := range map[string]string{
		"---\ntitle: \"A: b\"\nc: d\n---\ne": "A: b|c: d\ne\n",
		"+++\ntitle = 'A'\n+++ \ne":          "A|e\n",
		"---\n# note\ntitle: A\n---\n# B":    "|# note\ntitle: A\nB\n",
		"---\ntitle: >\n  A\n---\n":          "|title: >\n  A\n",
		"---\ntitle_of: A\n---":              "|title_of: A\n",
		"---\na b: c\n---\n":                 "|a b: c\n",
		"---\ntitle: A":                      "|title: A\n",
	} {
		body, page, _ := gather(source)
		if got := page.Title + "|" + body.Text(); got != want {
			t.Errorf("%q: got %q", source, got)
		}
	}
}

func TestOnlyTagsOfLayoutAreTags(t *testing.T) {
	checkUnchanged(t, "List<B> of <name> at <address>", "A <script> tag", "FROM <table> WHERE", "a <b and c> d",
		"cp <source> <your-key>", "Wrap it in <Suspense>.\n\n´´´\n</Suspense>\n´´´", "Use <Link /> here")
	check(t, map[string]string{
		"a <b>c</b><BR>d<!-- e -->":                          "a **c**  \nd",
		"<div>a < b &amp; *c*</div>":                         `a < b & \*c\*`,
		"<div><style>a</style><script>b\n\n</script>c</div>": "c",
		"<a href=/b>\n  <img alt=c src=d>\n</a>":             "[c](https://a.example/b)",
		"<ul><li>a<li>b</ul>":                                "- a\n- b",
		"<pre>\n a\n\n- b</pre>":                             "´´´\n a\n\n- b\n´´´",
		"<table>x<tr><th>a<th>b<tr><td>c<td>d</table>":       "x\n\n| a | b |\n| --- | --- |\n| c | d |",
		"<Tip>´<pre>´</Tip>\n\n# a\n\n´</pre>´":              "> **Tip**\n>\n> ´<pre>´\n\n# a\n\n´</pre>´",
		"<td>a</td><td>b</td>":                               "a\n\nb",
		"a <code title=b>c\n\n## d":                          "a ´c´\n\n## d",
		"<div align=center>\n# a\n</div>":                    "# a",
	})
}

func TestWhatHTMLHidesIsDropped(t *testing.T) {
	const seen = "The gauge was read at dawn."
	for _, hidden := range []string{
		"<div hidden>\n\n## a\n\n´´´\nb\n´´´\n\n</div>",
		"<div style='display:none'>\n\n- a\n  </div>",
		"<span hidden>a</span>",
		"<div style={{color: 'red', display: 'none'}}>a</div>",
		"<!--\n\n´´´\na\n´´´\n\n-->",
		"<!--\n\na\n\n--> <b></b>",
		"{/*\n\na\n\n*/}",
	} {
		check(t, map[string]string{seen + "\n\n" + hidden + "\n\n" + seen: seen + "\n\n" + seen})
	}
}

func TestComponents(t *testing.T) {
	check(t, map[string]string{
		"<Tip>a *b*</Tip>\nc":                                              "> **Tip**\n>\n> a *b*\n\nc",
		"<Note title='a'>\n## b\n</Note>\nc":                               "**Note: a**\n\n## b\n\n---\n\nc",
		"<Tabs>\n<Tab value=a label=B>\n\n      c\n</Tab></Tabs>":          "**B**\n\nc",
		"<Card\n  title={'a'}\n\n  href=\"/b\" icon={<C />}\n/>":           "[**a**](https://a.example/b)",
		"<ParamField query=a type={int} required>b</ParamField>":           "**a** (query; type: int; required)\n\nb",
		"<Code lang=js code={´a\n\n  b´} />\n## c":                         "**Code** (lang: js)\n\n´´´js\na\n\n  b\n´´´\n\n## c",
		"<Table rows={[\n{a: '}'}]} />":                                    "**Table**\n\n´´´jsx\nrows={[\n{a: '}'}]}\n´´´",
		"a <Tooltip tip=b>c</Tooltip>{' '}<Link to=/d>e</Link>":            "a c (tip: b) [e](https://a.example/d)",
		"<Badge>a</Badge> b\nc <Icon icon=check size={1} />":               "a b c (Icon; check)",
		"<Step title={<b>a</b>}>\n    b:\n    - c\n</Step>\n\n    d":       "**a**\n\nb:\n\n- c\n\n´´´\nd\n´´´",
		"<Tabs items={['a', \"b\"]}>\n<Tab>c</Tab>\n<Tab>d</Tab>\n</Tabs>": "**a**\n\nc\n\n**b**\n\nd",
		"<Frame>{´a\n\n  *b*´}</Frame>":                                    "´´´\na\n\n  *b*\n´´´",
		"<Frame>\n</Frame>\n<div>\n*a*\n\n    b\n</div>":                   "*a*\n\nb",
		"<details><summary>a</summary>\n*b*\n</details>":                   "**a**\n\n*b*",
		"<div className=a>\n\n    <p>*b*</p>\n</div>":                      "*b*",
	})
}

func TestImportsGoAndExportsAreCode(t *testing.T) {
	long := "export const A = () => {\n\n" + strings.Repeat("b", maxInlineExport) + "\n}"
	check(t, map[string]string{
		"import {\n  A } from 'a';\nimport \"b\"\n\n    c": "c",
		"export const a = {\n\nb: 1}\n\nc":                 "´´´jsx\nexport const a = {\n\nb: 1}\n´´´\n\nc",
		long + "\n\nc":                                     "c\n\n---\n\n´´´jsx\n" + long + "\n´´´",
	})
	checkUnchanged(t, "import it from 'a' first", "import it\n\nthen from 'a'", "export A=b", "export const a = {")
}

func TestContainersAndFootnotes(t *testing.T) {
	check(t, map[string]string{
		"::: tip A\nb\n:::\nc":                       "> **tip: A**\n>\n> b\n\nc",
		"::::note[A]\n:::info\nb\n:::\n::::":         "> **note: A**\n>\n> > **info**\n> >\n> > b",
		"::: a.b\n\nc":                               "**a.b**\n\nc",
		"!!! note \"A\"\n\n    b\n\n    c\n\nd":      "> **note: A**\n>\n> b\n>\n> c\n\nd",
		"=== \"A\"\n\t´´´\n\tb\n\t´´´\n===  \"C\"\n": "**A**\n\n´´´\nb\n´´´\n\n**C**",
		"a\n\n:   b\n\n    c":                        "a\n\n: b\n\nc",
		"<div markdown>\n*a*\n</div>":                "*a*",
		"a[^1]\n[^1]: b (c)\n[^2]: d\n\n    e":       "a[^1]\n\n\\[^1]: b (c)\n\n\\[^2]: d\n\ne",
	})
}

func TestAFenceGivesItsLanguageAndItsName(t *testing.T) {
	for info, want := range map[string]string{
		"js{1,3}":                         "js|",
		"js:line-numbers {2} [a b.js]":    "js|a b.js",
		`jsx filename="a/[b].js" copy`:    "jsx|a/[b].js",
		`sh Get it icon="x y" theme={no}`: "sh|Get it",
		`title="a"`:                       "|a",
		"{.c++}":                          "c++|",
		"rust,ignore":                     "rust|",
		"js:a.js":                         "js|a.js",
	} {
		if language, caption := readInfo(info); language+"|"+caption != want {
			t.Errorf("%s: %q, %q", info, language, caption)
		}
	}
}

func TestAFenceIsExactInsideAnything(t *testing.T) {
	type wrapper struct{ open, indent, end string }
	wrappers := []wrapper{
		{"<Tabs>", "", "</Tabs>"}, {"<Tab\n  title={'a'}>", "  ", "</Tab>"}, {"<Step>text", "    ", "</Step>"},
		{"<Note>\n", "\t", "</Note>"}, {"<details>\n<summary>a</summary>", "  ", "</details>"},
		{"<table class=a><tr><td>b<td>", "", "</table>"}, {"::: tip", "", ":::"}, {"!!! note", "    ", ""},
		{"- item\n", "  ", ""}, {"> text", "> ", ""},
	}
	lines := []string{"1", "2", "  a *b*", "</Tab>", "<div hidden>", ":::", "# c", "{/* d */}", "$ e", "import 'f'"}
	rapid.Check(t, func(t *rapid.T) {
		code := strings.Join(rapid.SliceOfN(rapid.SampledFrom(lines), 1, 4).Draw(t, "lines"), "\n")
		source := "```\n" + code + "\n```"
		for _, w := range rapid.SliceOfNDistinct(rapid.SampledFrom(wrappers), 1, 4, rapid.ID).Draw(t, "wrappers") {
			source = w.open + "\n" + w.indent + strings.ReplaceAll(source, "\n", "\n"+w.indent) + "\n" + w.end
		}
		body, _, err := gather(source + "\n\n## After")
		if err != nil {
			t.Fatal(err)
		}
		var found []string
		for _, block := range body.Blocks {
			if block.Kind == markdown.Code || block.Kind == markdown.Heading {
				found = append(found, body.TextOf(block))
			}
		}
		if fmt.Sprintf("%q", found) != fmt.Sprintf("%q", []string{code, "After"}) {
			t.Fatalf("%s\ngives %q", source, found)
		}
	})
}

func TestTeXIsToldFromPrices(t *testing.T) {
	checkUnchanged(t, `$a_1*b_2*$ c`, "$", "$5", "$ a^2$", "$5^$6", "$five$", "$a^´b´$")
	check(t, map[string]string{
		"$$a\nb$$ c":                     "$$a b$$\n\nc",
		"$a^[b](c)$":                     "$a^[b](https://a.example/c)$",
		`<span class=a>b</span> $\{c\}$`: `b $\{c\}$`,
	})
}

func TestWhatWouldCostTooMuchIsRefused(t *testing.T) {
	for name, source := range map[string]string{
		"lines":       strings.Repeat("a\n", maxNodes+1),
		"marks":       strings.Repeat("[a", 20_000),
		"nesting":     strings.Repeat("> ", 2*maxNesting) + "a",
		"cells":       strings.Repeat("|", 1000) + strings.Repeat("\na", 1000),
		"definitions": strings.Repeat("[a]: b\n", 5000),
		"targets":     "[a]: " + strings.Repeat("b", 100_000) + strings.Repeat("\n\n[a]", 100),
		"tags":        strings.Repeat("<div>", maxDepth) + "</div>",
	} {
		if _, err := Read(t.Context(), []byte(source), false); !errors.Is(err, ErrTooIntricate) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, _, err := gather(strings.Repeat("a\n", 5000)); err != nil {
		t.Errorf("a long paragraph: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, []byte("a"), false); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestMemoryGrowsWithTheSourceAlone(t *testing.T) {
	for _, size := range []int{40 << 10, 400 << 10} {
		for name, source := range awkward.Markdown(size) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, _ = Read(t.Context(), []byte(source), false)
			runtime.ReadMemStats(&after)
			if allocated := after.TotalAlloc - before.TotalAlloc; allocated > uint64(100*size+32<<20) {
				t.Errorf("%s of %d bytes: %d MiB allocated", name, size, allocated>>20)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("---\ntitle: a\n---\nimport A from 'a'\n\nexport const b = {}\n\n# c {#d}\n\n[^1]: e\n\n:   f $g^2$ {/* h */}")
	f.Add("<Tabs a={[1]} {...b}>\n\t<Tab title='c'>d\n    ```js title=\"e\"\n    f\n    ```\n</Tab><G h />\n</Tabs>")
	f.Add("<table><tr><td><pre>a\n\n</pre><td hidden>\n\n- <a href=b>c</table>\n\n|<p>d|\n|-|\n|</p>*<Li>e*</Li>|")
	f.Add("::: tip[a]\n!!! b \"c\"\n    > <svg></svg><img\n    > alt=d>\n=== \"e\"\n:::\n<!-- f -->")
	f.Fuzz(func(t *testing.T, source string) {
		body, _, err := gather(source)
		if err != nil && !errors.Is(err, ErrTooIntricate) {
			t.Fatal(err)
		}
		if err == nil && len(body.Text()) > 10*len(source)+100 {
			t.Errorf("%d bytes of text", len(body.Text()))
		}
	})
}
