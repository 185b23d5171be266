package parse

import (
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The pieces are those that some step writes out longer than they came, or reads more than once.
func TestMemoryGrowsInStepWithTheInput(t *testing.T) {
	openings := rapid.SampledFrom([]string{
		"", "<xmp>", "<textarea readonly>", "<math><![CDATA[", `<iframe srcdoc="`, "<table>", "<p><b id=a><i><u>",
		`<iframe srcdoc="<iframe srcdoc='`, `<meta name=a property=b itemprop=c http-equiv=d content="`,
	})
	pieces := rapid.SampledFrom([]string{"&", "<", "'", "\xff", "\x00", "&lt;", "<p>x", "<b>", "<td>", "<a b c>", "</p>"})
	rapid.Check(t, func(t *rapid.T) {
		piece := strings.Join(rapid.SliceOfN(pieces, 1, 3).Draw(t, "piece"), "")
		src := []byte(openings.Draw(t, "opening") + strings.Repeat(piece, 50_000/len(piece)) + `'>">`)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		text, _ := Decode(src, "text/html", true)
		if _, err := HTML(t.Context(), text, false); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		// A tag of three bytes is a node of over a hundred, and the copies that risk allows come on top.
		const bytesPerByte, forCopies = 200, maxCopies * 200
		if used := after.TotalAlloc - before.TotalAlloc; used > uint64(bytesPerByte*len(src)+forCopies) {
			t.Fatalf("%d bytes take %d", len(src), used)
		}
	})
}
