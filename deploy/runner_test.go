//go:build linux && amd64

package deploy

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"webfetch/internal/awkward"
	"webfetch/internal/sealed"
)

const (
	bodyCap   = 4 << 20
	pageBytes = 64_000
	peakKiB   = 128 << 10
)

// A runner starts a command as the skill runner does.
type runner struct {
	memoryLimit string // prlimit's name for the limit that holds the 256 MiB
	uid         int
	command     []string
	env         []string
}

// spareUID returns one of a few user ids that nothing else runs as. The task
// limit counts per user, across the machine, so runners must not share one.
func spareUID(n int) int { return 100_000_000 + os.Getpid()*8 + n }

// call returns the outcome of one request, and the peak memory in KiB. That is
// read by GNU time, since a child of this large process would inherit its peak.
func (r runner) call(t *testing.T, url string) (result, int) {
	t.Helper()
	peakFile, id := filepath.Join(t.TempDir(), "peak"), strconv.Itoa(r.uid)
	cmd := exec.Command("time", slices.Concat([]string{
		"-qf%M", "-o", peakFile,
		"prlimit", "--" + r.memoryLimit + "=268435456", "--nproc=16", "--nofile=64", "--fsize=16777216", "--core=0",
		"setpriv", "--reuid=" + id, "--regid=" + id, "--clear-groups",
	}, r.command)...)
	cmd.Dir = "/"
	cmd.Env = append([]string{"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=/nonexistent", "LANG=C.UTF-8"}, r.env...)
	cmd.Stdin = strings.NewReader(fmt.Sprintf(`{"url": %q}`, url))
	got := run(t, cmd)
	peak, err := strconv.Atoi(strings.TrimSpace(read(t, peakFile)))
	must(t, err)
	return got, peak
}

func TestUnderTheRunnersLimits(t *testing.T) {
	need(t, "time", "prlimit", "setpriv")
	if probe, _ := (runner{"as", spareUID(0), []string{"python3", "-c", ""}, nil}).call(t, ""); probe.status != 0 {
		sealed.Unavailable(t, "needs root, to change user, and a system python3: "+probe.stderr)
	}
	small, large := sealed.Binary(t, "386"), sealed.Binary(t, "amd64")
	sealed.Run(t, func(w *sealed.World) {
		shim := installSkill(t, filepath.Join(w.Dir, "386"), read(t, small))
		largeShim := installSkill(t, filepath.Join(w.Dir, "amd64"), read(t, large))
		manyCores := []string{"GOMAXPROCS=64"}

		const sentence = "The keeper read the gauge at dawn and wrote the height of the tide in the log."
		article := w.Serve("/article", sealed.Response(200, "<title>Tides</title><article>"+strings.Repeat("<p>"+sentence+"</p>", 2000)))
		shapes := map[string]string{}
		for name, markup := range awkward.Shapes(bodyCap) {
			shapes[name] = w.Serve("/shape"+strconv.Itoa(len(shapes)), sealed.Response(200, markup))
		}

		for name, r := range map[string]runner{
			"directly":                  {"as", spareUID(1), []string{small}, nil},
			"directly on 64 cores":      {"as", spareUID(2), []string{small}, manyCores},
			"by the shim":               {"as", spareUID(3), shim, nil},
			"by the shim on 64 cores":   {"as", spareUID(4), shim, manyCores},
			"64-bit under a data limit": {"data", spareUID(5), largeShim, manyCores},
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				note := "\n[Note:"
				if len(r.command) > 1 {
					note = "\n[说明:"
				}
				got, _ := r.call(t, article)
				if got.status != 0 || got.stderr != "" {
					t.Fatalf("an article: status %d, stdout %.80q, stderr %.400q", got.status, got.stdout, got.stderr)
				}
				contains(t, got.stdout, "# Tides\n", sentence, note)

				for _, shape := range slices.Sorted(maps.Keys(shapes)) {
					got, peak := r.call(t, shapes[shape])
					markdown := got.status == 0 && got.stdout != "" && len(got.stdout) <= pageBytes
					// Any other code would mean that the markup was never parsed.
					code := got.status == 2 && slices.Contains([]string{"E_NO_CONTENT\n", "E_TOO_LARGE\n"}, got.stdout)
					if (!markdown && !code) || got.stderr != "" || peak > peakKiB {
						t.Errorf("%s: status %d, peak %d KiB, stdout %.80q, stderr %.400q", shape, got.status, peak, got.stdout, got.stderr)
					}
					t.Logf("%s: %d MiB", shape, peak>>10)
				}
			})
		}
	})
}
