package fence

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"webfetch/internal/sealed"
)

// BenchmarkStart takes turns between "true" and "webfetch fence -- true". Each
// written folder is a git repository.
func BenchmarkStart(b *testing.B) {
	b.Run("plain", func(b *testing.B) { benchmarkStart(b) })
	b.Run("checkout", func(b *testing.B) {
		work := b.TempDir()
		check(exec.Command("git", "clone", must(sealed.ModuleRoot()), work).Run())
		benchmarkStart(b, "--write", work, "--hide", b.TempDir())
	})
	// 100,000 files, in that many folders at the bottom of a tree that forks ten ways.
	for _, digits := range []int{3, 4} {
		b.Run(fmt.Sprintf("100000-files-in-1e%d-folders", digits), func(b *testing.B) {
			work := b.TempDir()
			for i := range 100_000 {
				name := fmt.Sprintf("%05d", i)
				folder := filepath.Join(work, strings.Join(strings.Split(name[:digits], ""), "/"))
				check(os.MkdirAll(folder, 0o755))
				check(os.WriteFile(filepath.Join(folder, name), nil, 0o644))
			}
			check(exec.Command("git", "init", work).Run())
			benchmarkStart(b, "--write", work, "--hide", b.TempDir())
		})
	}
}

func benchmarkStart(b *testing.B, flags ...string) {
	program := must(exec.LookPath("true"))
	commands := [2][]string{{program}, slices.Concat([]string{sealed.Binary(b, runtime.GOARCH), "fence"}, flags, []string{"--", program})}
	var spent [2][]time.Duration
	for b.Loop() {
		for i, argv := range commands {
			began := time.Now()
			check(exec.Command(argv[0], argv[1:]...).Run())
			spent[i] = append(spent[i], time.Since(began))
		}
	}
	median := func(times []time.Duration) float64 { slices.Sort(times); return times[len(times)/2].Seconds() * 1000 }
	bare, fenced := median(spent[0]), median(spent[1])
	b.ReportMetric(bare, "bare-ms")
	b.ReportMetric(fenced-bare, "added-ms")
	b.ReportMetric(fenced/bare, "fenced/bare")
}
