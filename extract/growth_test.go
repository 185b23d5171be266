//go:build !trafilatura

package extract_test

import (
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"webfetch/extract"
)

// allocated returns the bytes that the first answer for a page allocates.
func allocated(t *testing.T, page string, v extract.View) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	doc, err := extract.ExtractView(t.Context(), extract.Source{Body: []byte(page), Asked: site}, v)
	if err == nil {
		_, _ = doc.Page(t.Context(), 1, widest, extract.English)
	}
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// The packages test their own steps. This covers those that add text to a whole page: selection's labels, days and
// quoted replies, the metadata, the choice of targets and the passages of a search.
func TestMemoryGrowsInProportionToThePage(t *testing.T) {
	parts := rapid.SampledFrom([]string{
		"<article class=comment>", "</article>", "<div class=reply data-depth=5 data-score=12>", "</div>",
		"<a class=author href=/u/ada>Ada</a>", "<time datetime=2024-03-05T10:00>3 hours ago</time>",
		"<p>The gauge was read at dawn, and again at dusk.</p>", "<h2 id=tides>Tides</h2>", "<dl><dt>ISBN<dd>978</dl>",
		"<span class=price>$5.00</span>", "<figure><img alt='A brass gauge'><figcaption>The gauge</figcaption></figure>",
		"<meta name=citation_author content=Ada>", "<ul><li><a href=/a>The gauge</a></ul>", "<table><tr><th>a<td>gauge</table>",
	})
	views := rapid.SampledFrom([]extract.View{{}, {}, {Find: "gauge dawn"}})
	rapid.Check(t, func(rt *rapid.T) {
		repeated := strings.Join(rapid.SliceOfN(parts, 1, 5).Draw(rt, "parts"), "")
		v := views.Draw(rt, "view")
		const head, few = "<title>Tides</title><h1>Tides</h1>", 50
		small := allocated(t, head+strings.Repeat(repeated, few), v)
		large := allocated(t, head+strings.Repeat(repeated, 10*few), v)
		if large > 20*small { // twice the proportion, for buffers that double
			rt.Fatalf("ten times the page allocates %d bytes, against %d", large, small)
		}
	})
}
