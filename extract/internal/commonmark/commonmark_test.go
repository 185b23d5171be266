package commonmark

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	"webfetch/internal/awkward"
)

func check(t *testing.T, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		got, err := ToHTML(t.Context(), []byte(source))
		if err != nil || strings.TrimSuffix(strings.TrimPrefix(string(got), "<p>"), "</p>") != want {
			t.Errorf("%q\n got %q, %v\nwant %q", source, got, err, want)
		}
	}
}

func TestEachConstructBecomesItsElement(t *testing.T) {
	check(t, map[string]string{
		"*a* **b** ~~c~~ `<d>`": "<em>a</em> <strong>b</strong> <del>c</del> <code>&lt;d&gt;</code>",
		"a\nb  \nc":             "a\nb<br>c",
		"[a](/b?c&d) ![e](f) <https://g.example>":     `<a href="/b?c&amp;d">a</a> e https://g.example`,
		"> a\n\n***\n\n3. b\n\n- c":                   `<blockquote><p>a</p></blockquote><hr><ol start="3"><li><p>b</p></li></ol><ul><li><p>c</p></li></ul>`,
		"```go\n\na\n```":                             "<pre data-lang=\"go\">\n\na</pre>",
		"a|b\n-|-\nc|d":                               "<table><thead><td>a</td><td>b</td></thead><tr><td>c</td><td>d</td></tr></table>",
		"## a {#b}":                                   `<h2>a <span id="b"></span></h2>`,
		"## {#b}\n## a {#b} c\n## a {#b\n## a {#b c}": "<h2>{#b}</h2><h2>a {#b} c</h2><h2>a {#b</h2><h2>a {#b c}</h2>",
		"---\na: b\n---\nc":                           `<pre data-lang="yaml">a: b</pre><p>c`,
		"a: b\n---\n":                                 "<h2>a: b</h2>",
		"---\na: b":                                   "<hr><p>a: b",
		"---\na\n---\n":                               "<hr><h2>a</h2>",
		"---\na b: c\n---\n":                          "<hr><h2>a b: c</h2>",
	})
}

func TestOnlyTagsOfLayoutStayTags(t *testing.T) {
	check(t, map[string]string{
		"a<b>c</b><BR><!-- d -->":                        "a<b>c</b><BR>",
		"List<B> of <name> at <address>":                 "List&lt;B&gt; of &lt;name&gt; at &lt;address&gt;",
		"<div>a < b &amp; c</div>":                       "<div>a &lt; b &amp; c</div>",
		"<div><style>a</style><script>b</script>c</div>": "<div>c</div>",
		"A <script> tag":                                 "A &lt;script&gt; tag",
		"<div></script>a<br>b</div>":                     "<div>&lt;/script&gt;a<br>b</div>",
		"<div><title><b>a</b></div>":                     "<div>&lt;title&gt;<b>a</b></div>",
		"<div><a b":                                      "<div>&lt;a b",
	})
}

func TestTeXIsToldFromPrices(t *testing.T) {
	check(t, map[string]string{
		`$a_1*b_2*$ c`: `<script type="math/tex">a_1*b_2*</script> c`,
		`$a^2$`:        `<script type="math/tex">a^2</script>`,
		"$$a\nb$$ c":   "<script type=\"math/tex; mode=display\">a\nb</script> c",
		`$a^2\$`:       `$a^2$`,
		"$a^`b`$":      "$a^<code>b</code>$",
		"$a^[b](c)$":   `$a^<a href="c">b</a>$`,
		"$a^</script$": "$a^&lt;/script$",
		"$a^<!$":       "$a^&lt;!$",
	})
	for _, prose := range []string{"$", "$5", "$ a^2$", "$a^2 $", "$5^$6", "$five$", "$$a", "$$$$"} {
		check(t, map[string]string{prose: prose})
	}
}

func TestWhatWouldCostTooMuchIsRefused(t *testing.T) {
	for name, source := range map[string]string{
		"lines":       strings.Repeat("\n", maxNodes+1),
		"marks":       strings.Repeat("[a", 20_000),
		"nesting":     strings.Repeat("> ", 2*maxNesting) + "a",
		"cells":       strings.Repeat("|", 1000) + strings.Repeat("\na", 1000),
		"definitions": strings.Repeat("[a]: b\n", 5000),
		"targets":     "[a]: " + strings.Repeat("b", 100_000) + strings.Repeat("\n\n[a]", 100),
	} {
		if _, err := ToHTML(t.Context(), []byte(source)); !errors.Is(err, ErrTooIntricate) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := ToHTML(t.Context(), []byte(strings.Repeat("a\n", 5000))); err != nil {
		t.Errorf("a long paragraph: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ToHTML(ctx, []byte("a")); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestMemoryGrowsWithTheSourceAlone(t *testing.T) {
	for _, size := range []int{40 << 10, 400 << 10, 4 << 20} {
		for name, source := range awkward.Markdown(size) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			markup, _ := ToHTML(t.Context(), []byte(source))
			runtime.ReadMemStats(&after)
			allocated := after.TotalAlloc - before.TotalAlloc
			if len(markup) > 2*size+1<<20 || allocated > uint64(30*size+24<<20) {
				t.Errorf("%s of %d bytes: %d of HTML, %d MiB allocated", name, size, len(markup), allocated>>20)
			}
		}
	}
}
