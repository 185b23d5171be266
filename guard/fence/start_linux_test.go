package fence

import (
	"os/exec"
	"runtime"
	"testing"
	"time"

	"webfetch/internal/sealed"
)

// BenchmarkStart takes turns between "true" and "webfetch fence -- true".
func BenchmarkStart(b *testing.B) {
	program := must(exec.LookPath("true"))
	commands := [2][]string{{program}, {sealed.Binary(b, runtime.GOARCH), "fence", "--", program}}
	var spent [2]time.Duration
	for b.Loop() {
		for i, argv := range commands {
			began := time.Now()
			check(exec.Command(argv[0], argv[1:]...).Run())
			spent[i] += time.Since(began)
		}
	}
	b.ReportMetric(spent[0].Seconds()*1000/float64(b.N), "bare-ms")
	b.ReportMetric(spent[1].Seconds()*1000/float64(b.N), "fenced-ms")
	b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "fenced/bare")
}
