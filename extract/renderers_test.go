package extract_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"html"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"webfetch/extract"
)

var (
	rendererSeed  = flag.Uint64("renderers.seed", 1, "the seed of the pages that the npm renderers judge")
	rendererPages = flag.Int("renderers.pages", 1500, "how many such pages")
	seamLength    = flag.Int("renderers.run", 2, "the longest run of signs that is tried at each seam")
)

// hostile is text that is live, or that makes a renderer lose its place.
var hostile = []string{
	"![r]", "![x](https://e.example/p.gif)", "![", "](https://e.example/p.gif)", "\n\n[r]: https://e.example/p.gif\n\n", "[r]: x", "]:", "[^1]: ", "[^1]", "^",
	"<img src=x>", "<img src=x>", "<img\nsrc=x>", "<", "img src=x>", "<!--", "<?", "[a](javascript:x)", "](javascript:x)", "(javascript:x)", "<javascript:x>",
	"https://a.example/", "www.a.example/", "a@b.example", "`", "``", "\n```\n", "\n~~~\n", "\\", "\\\\", "\n", "\n\n", "\n    ", "\t", "\n> ", "\n- ", "\n1. ", "#",
	"|", "\\|", "\n|a|b|\n|-|-|\n|", "-|-", "=", "$", "$$", " ", " ", "word", "字", ">", "!", "[", "]", "(", ")", "&lt;", "&", "*", "**", "_", "~", "~~", ":", "//",
}

// Each "@" takes generated content.
var (
	inlineShapes = []string{
		"@", "@", "@", "<code>@</code>", "<code>@</code>", "<b>@</b>", "<i>@</i>", "<del>@</del>", "<a href=/x>@</a>", "<a href='/*~~https://v.example/_'>@</a>",
		"<a href=javascript:x>@</a>", "<a href='/潮TEX#é'>@</a>", "<a href=/y><code>@</code></a>", "@<br>", "<sub>@</sub>", "<span class=math data-tex='TEX'></span>",
	}
	blockShapes = []string{
		"<p>@</p>", "<p>@</p>", "<h2 id='TEX'>@</h2>", "<pre data-lang='TEX'>TEX</pre>", "<dl><dt>@<dd>@</dl>", "<hr>",
		"<table><tr><th>@<th>b<tr><td rowspan=2>@<td><pre>TEX</pre><tr><td>@</table>",
	}
	containerShapes = []string{"@", "@", "<ul><li>@<li>@</ul>", "<ol start=9><li>@<li>@</ol>", "<ol type=a><li>@</ol>", "<blockquote>@</blockquote>", "<ul><li>@</li><ol><li>@</ol></ul>"}
)

type generator struct {
	*rand.Rand
	padded bool // so that pages break anywhere
}

func (g generator) pick(from []string) string { return from[g.IntN(len(from))] }

func (g generator) text(most int) (text string) {
	for range 1 + g.IntN(most) {
		if text += g.pick(hostile); g.padded && g.IntN(4) == 0 {
			text += strings.Repeat(g.pick([]string{"word ", "字", "word\n"}), g.IntN(60))
		}
	}
	return text
}

func (g generator) fill(shape string, content func() string) (filled string) {
	for i, part := range strings.Split(shape, "@") {
		if i > 0 {
			filled += content()
		}
		filled += strings.ReplaceAll(part, "TEX", html.EscapeString(g.text(5)))
	}
	return filled
}

func (g generator) inline(depth int) (markup string) {
	if depth == 0 {
		return html.EscapeString(g.text(3))
	}
	for range 1 + g.IntN(3) {
		markup += g.fill(g.pick(inlineShapes), func() string { return g.inline(g.IntN(depth)) })
	}
	return markup
}

func (g generator) blocks(depth int) (markup string) {
	for range 1 + g.IntN(2) {
		if depth == 0 {
			markup += g.fill(g.pick(blockShapes), func() string { return g.inline(3) })
		} else {
			markup += g.fill(g.pick(containerShapes), func() string { return g.blocks(g.IntN(depth)) })
		}
	}
	return markup
}

func (g generator) source() extract.Source {
	kind := g.pick([]string{"text/html", "text/html", "text/html", "text/markdown", "text/plain"})
	body := "Notes. " + g.text(30)
	if kind == "text/html" {
		body = g.fill("<title>TEX</title>", nil) + g.fill("<meta property=og:site_name content='TEX'>", nil) + g.blocks(g.IntN(4))
	}
	return extract.Source{Body: []byte(body), ContentType: kind, Asked: site}
}

func TestNothingIsLiveInTheRenderersOfChatWindows(t *testing.T) {
	needRenderers(t)
	random := rand.New(rand.NewPCG(*rendererSeed, 0))
	var texts []string
	for i := range *rendererPages {
		g := generator{random, i%8 == 0}
		views := []extract.View{{Full: true}, {Full: true}, {Full: true}, {Find: "word " + g.text(2)}, {Fragment: ":~:text=word", Full: true}}
		if doc, err := extract.ExtractView(t.Context(), g.source(), views[g.IntN(len(views))]); err == nil {
			for _, page := range pagesOf(t, doc, extract.Limits{Units: 1000 + g.IntN(3000), Bytes: 64_000}, 6) {
				texts = append(texts, page.Text())
			}
		}
	}
	if len(texts) < *rendererPages {
		t.Fatalf("only %d answers", len(texts))
	}
	checkNothingIsLive(t, texts)
}

// In a seam, "@" takes a run of signs, and "%" text that would be live as prose.
var seams = []string{
	"<p>a @<code>%</code> b", "<p>@<code>%</code>", "<p><code>%</code>@<code>%</code>", "<p><code>%</code>@%", "<p>@%",
	"<p><code>@</code><code>%</code>", "<p><code>a@</code> <code>%</code>", "<p>@<br><code>%</code><br>@", "<h2>@<code>%</code>@</h2>",
	"<p>@<a href=/x>a</a><code>%</code>", "<p><a href=/x>a</a>@<code>%</code>", "<p><a href=/x>@<code>%</code></a>",
	"<p>@<a href=/x><code>%</code></a>@", "<p><a href=/x><code>@</code></a><code>%</code>",
	"<p>@<span class=math data-tex='%'></span>@", "<p><span class=math data-tex='x@'></span><code>%</code>",
	"<table><tr><th>a<th>b<tr><td>@<td><code>%</code></table>", "<table><tr><th>a<th>b<tr><td><code>@|%</code><td>@</table>",
	"<p>@<pre>%</pre>",
}

// runsOfSigns returns every run of up to the given length.
func runsOfSigns(length int) []string {
	if length == 0 {
		return []string{""}
	}
	signs := append(strings.Split("<1a@:/.\\`[]()!*_$&~\"|-# ", ""), "www.", "https://a.example")
	runs := []string{""}
	for _, rest := range runsOfSigns(length - 1) {
		for _, sign := range signs {
			runs = append(runs, sign+rest)
		}
	}
	return runs
}

func TestNoRunOfSignsAtASeamIsLive(t *testing.T) {
	needRenderers(t)
	// It starts with the end of every construct that a run could open.
	live := html.EscapeString(`1@b.example>)]"$*_~~--> <img src=x> ![x](p.gif)`)
	var texts []string
	for _, seam := range seams {
		for _, run := range runsOfSigns(*seamLength) {
			page := "<p>Tides.</p>" + strings.NewReplacer("@", html.EscapeString(run), "%", live).Replace(seam)
			doc, err := extract.ExtractView(t.Context(), extract.Source{Body: []byte(page), Asked: site}, extract.View{Full: true})
			if err != nil {
				t.Fatalf("%s: %v", page, err)
			}
			texts = append(texts, doc.Whole(extract.English).Text())
		}
	}
	checkNothingIsLive(t, texts)
}

const renderersFolder = "testdata/renderers"

func needRenderers(t *testing.T) {
	if _, err := os.Stat(renderersFolder + "/node_modules"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("needs Node.js and: npm ci --prefix extract/" + renderersFolder)
	}
}

func checkNothingIsLive(t *testing.T, texts []string) {
	t.Helper()
	// The last text shows that the judge can tell.
	input, _ := json.Marshal(append(texts, "![x](p.gif)"))
	judge := exec.CommandContext(t.Context(), "node", renderersFolder+"/judge.mjs")
	judge.Stdin, judge.Stderr = bytes.NewReader(input), os.Stderr
	output, err := judge.Output()
	var verdicts [][]string
	if err != nil || json.Unmarshal(output, &verdicts) != nil || len(verdicts[len(texts)]) != 3 {
		t.Fatalf("the judge failed: %v", err)
	}
	for i, text := range texts {
		if len(verdicts[i]) > 0 {
			t.Errorf("live in %v: %q", verdicts[i], text)
		}
	}
}
