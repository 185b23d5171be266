package fence

import (
	"os/exec"
	"runtime"
	"slices"
	"testing"
	"time"

	"webfetch/internal/sealed"
)

// BenchmarkStart takes turns between "true" and "webfetch fence -- true". The
// written folder is a git repository.
func BenchmarkStart(b *testing.B) {
	work, secrets := b.TempDir(), b.TempDir()
	check(exec.Command("git", "init", work).Run())
	b.Run("plain", func(b *testing.B) { benchmarkStart(b) })
	b.Run("write+hide", func(b *testing.B) { benchmarkStart(b, "--write", work, "--hide", secrets) })
}

func benchmarkStart(b *testing.B, flags ...string) {
	program := must(exec.LookPath("true"))
	commands := [2][]string{{program}, slices.Concat([]string{sealed.Binary(b, runtime.GOARCH), "fence"}, flags, []string{"--", program})}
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
