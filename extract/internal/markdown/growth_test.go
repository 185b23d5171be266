package markdown

import (
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// mostGrowth is what a byte of markup can become, outside the one allowance for targets and indentation:
// a line of five bytes under the deepest nesting.
const mostGrowth = 12

func TestOutputAndMemoryGrowInProportionToTheInput(t *testing.T) {
	around := rapid.SampledFrom([]string{
		"<p>", "<pre>", "<code>", "<b><i><del>", "<table><tr><td>", "<table><tr><td><pre>", "<h2>", "<math>",
		"<ol type=i start=3888>", strings.Repeat("<blockquote>", maxDepth),
	})
	parts := rapid.SampledFrom([]string{
		"a", "&lt;a", "&", ";", "`", "|", "\t", "*", "![](", "<br>", "<li>", "<q>a</q>", "<td colspan=9>", "<tr>", "<sup>x</sup>",
	})
	rapid.Check(t, func(rt *rapid.T) {
		repeated := strings.Join(rapid.SliceOfN(parts, 1, 3).Draw(rt, "parts"), "")
		markup := around.Draw(rt, "around") + strings.Repeat(repeated, 200)
		root := parsed(t, markup)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		out := written(root)
		runtime.ReadMemStats(&after)
		allocated := int(after.TotalAlloc - before.TotalAlloc)
		if len(out) > mostGrowth*len(markup) || allocated > 16<<10+10*mostGrowth*len(markup) {
			rt.Fatalf("%d bytes give %d, and allocate %d", len(markup), len(out), allocated)
		}
	})
}

func TestTargetsAreCountedAsTheyAreWritten(t *testing.T) {
	for _, sign := range []string{"(", " x", "é", "%", "["} {
		href := "/" + strings.Repeat(sign, 1300/len(sign))
		markup := "<a href='" + href + "'>" + strings.Repeat("a<br>", 12_000) + "</a>"
		if got := written(parsed(t, markup)); len(got) > maxAdded+mostGrowth*len(markup) {
			t.Errorf("%q: %d bytes give %d", sign, len(markup), len(got))
		}
	}
}
