//go:build linux && amd64

package deploy

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"webfetch/internal/awkward"
	"webfetch/internal/sealed"
)

const (
	bodyCap   = 4 << 20
	pageBytes = 64_000
	peakKiB   = 128 << 10
	taskLimit = 16
)

// A launcher starts a command as the runner's launcher does.
type launcher struct {
	memoryLimit string // prlimit's name for the limit that holds the 256 MiB
	uid         int
	command     []string
}

// spareID returns one of a few user or group ids that nothing else runs as. The
// task limit counts per user, across the machine, so launchers must not share one.
func spareID(n int) int { return 100_000_000 + os.Getpid()*8 + n }

func asUser(uid, gid int, argv ...string) []string {
	return append([]string{"setpriv", fmt.Sprint("--reuid=", uid), fmt.Sprint("--regid=", gid), "--clear-groups"}, argv...)
}

func underLimits(memoryLimit string, argv ...string) []string {
	return append([]string{"prlimit", "--" + memoryLimit + "=268435456", fmt.Sprint("--nproc=", taskLimit),
		"--nofile=64", "--fsize=16777216", "--core=0"}, argv...)
}

// call returns the outcome of one request, and the peak memory in KiB. That is
// read by GNU time, since a child of this large process would inherit its peak.
func (l launcher) call(t *testing.T, request map[string]any) (result, int) {
	t.Helper()
	input, err := json.Marshal(request)
	must(t, err)
	peakFile := filepath.Join(t.TempDir(), "peak")
	timed := []string{"time", "-qf%M", "-o", peakFile}
	got := run(t, cleanCommand(string(input), slices.Concat(timed, asUser(l.uid, l.uid), underLimits(l.memoryLimit), l.command)...))
	peak, err := strconv.Atoi(strings.TrimSpace(read(t, peakFile)))
	must(t, err)
	return got, peak
}

// occupy keeps n tasks of uid running until the test ends.
func occupy(t *testing.T, uid, n int) {
	t.Helper()
	for range n {
		task := exec.Command("sleep", "600")
		task.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(uid)}}
		startUntilCleanup(t, task)
	}
}

func startUntilCleanup(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
}

// inRunner calls body in a sealed namespace that has the skill and its binary installed.
func inRunner(t *testing.T, body func(w *sealed.World, shim []string)) {
	t.Helper()
	need(t, "time", "prlimit", "setpriv", python)
	if probe := run(t, cleanCommand("", asUser(spareID(0), spareID(0), "true")...)); probe.status != 0 {
		sealed.Unavailable(t, "needs root, to change user: "+probe.stderr)
	}
	read(t, skillSource+"/scripts/fetch.py")
	binary := sealed.Binary(t, "386")
	sealed.Run(t, func(w *sealed.World) { body(w, installSkill(t, w, read(t, binary))) })
}

const reading = "Reading %d: 港口的潮位仪在夜里记录了异常🌊🌊🌊，值班人员逐条核对了读数。"

// serveLog serves an article of n numbered readings, in sections of 50.
func serveLog(w *sealed.World, n int) string {
	page := "<title>Tides</title><nav><a href=/>Harbour office</a></nav><article><h1>Tides</h1>"
	for i := range n {
		if i%50 == 0 {
			page += fmt.Sprintf("<h2 id=night-%d>Night %[1]d</h2>", i/50)
		}
		page += "<p>" + fmt.Sprintf(reading, i) + "</p>"
	}
	return w.Serve("/log", sealed.Response(200, page+"</article>"))
}

func TestFiveTasksAreEnoughAndFewerGiveACode(t *testing.T) {
	inRunner(t, func(w *sealed.World, shim []string) {
		request, l := map[string]any{"url": serveLog(w, 10)}, launcher{"as", spareID(0), shim}
		occupy(t, l.uid, taskLimit-5)
		for range 20 {
			if got, _ := l.call(t, request); got.status != 0 || got.stderr != "" {
				t.Fatalf("with room for five tasks: %+v", got)
			}
		}
		for room := 4; room >= -1; room-- {
			occupy(t, l.uid, 1)
			if got, _ := l.call(t, request); got != (result{status: 2, stdout: "E_TIMEOUT\n"}) {
				t.Errorf("with room for %d tasks: %+v", room, got)
			}
		}
	})
}

func TestAwkwardMarkupUnderTheRunnersLimits(t *testing.T) {
	large := sealed.Binary(t, "amd64")
	inRunner(t, func(w *sealed.World, shim []string) {
		article := serveLog(w, 10)
		shapes := map[string]string{}
		for name, markup := range awkward.Shapes(bodyCap) {
			shapes[name] = w.Serve("/shape"+strconv.Itoa(len(shapes)), sealed.Response(200, markup))
		}
		for name, l := range map[string]launcher{
			"by the shim":               {"as", spareID(1), shim},
			"directly on 64 cores":      {"as", spareID(2), []string{"env", "GOMAXPROCS=64", installedBinary}},
			"64-bit under a data limit": {"data", spareID(3), []string{"env", "GOMAXPROCS=1", large}},
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				got, _ := l.call(t, map[string]any{"url": article})
				contains(t, got.stdout, "# Tides\n", fmt.Sprintf(reading, 9))

				for _, shape := range slices.Sorted(maps.Keys(shapes)) {
					got, peak := l.call(t, map[string]any{"url": shapes[shape]})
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
