package cli

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"webfetch/guard/proxy"
)

// redirect points a standard stream at a file until the test ends.
func redirect(t *testing.T, stream **os.File, path string, flag int) {
	t.Helper()
	file, err := os.OpenFile(path, flag, 0)
	if err != nil {
		t.Fatal(err)
	}
	before := *stream
	*stream = file
	t.Cleanup(func() { *stream, _ = before, file.Close() })
}

func stderrOf(t *testing.T, work func()) string {
	t.Helper()
	path := saved(t, nil)
	redirect(t, &os.Stderr, path, os.O_WRONLY)
	work()
	said, _ := os.ReadFile(path)
	return string(said)
}

func TestOutputThatCannotBeWrittenIsAFailure(t *testing.T) {
	redirect(t, &os.Stdout, saved(t, nil), os.O_RDONLY)
	status := 0
	if said := stderrOf(t, func() { status = writeOut("text") }); status != exitFailure || !strings.HasPrefix(said, "webfetch: write") {
		t.Errorf("status %d, %q", status, said)
	}
}

func TestALogThatLosesLinesSaysSoOnce(t *testing.T) {
	log := &eventLog{path: saved(t, nil)}
	said := stderrOf(t, func() {
		if err := log.open(); err != nil {
			t.Fatal(err)
		}
		rotated := log.file
		if err := log.open(); err != nil || rotated.Close() == nil {
			t.Errorf("the old file stays open; %v", err)
		}
		log.record(proxy.Event{})
		_ = log.file.Close()
		log.record(proxy.Event{})
		log.record(proxy.Event{})
	})
	if strings.Count(said, "losing lines") != 1 || !strings.Contains(said, "closed") {
		t.Errorf("%q", said)
	}
}

func TestAReleaseKnowsItsVersion(t *testing.T) {
	if got := currentVersion(); got != "devel" && !strings.HasPrefix(got, "v") {
		t.Errorf("an unstamped build is %q", got)
	}
	defer func(before string) { version = before }(version)
	if version = "v1.2.3"; currentVersion() != "v1.2.3" {
		t.Errorf("a stamped build is %q", currentVersion())
	}
}

func TestAServerOnALargeHostStaysSmall(t *testing.T) {
	processors, percent, limit := runtime.GOMAXPROCS(64), debug.SetGCPercent(100), debug.SetMemoryLimit(-1)
	tuneForServing()
	got := fmt.Sprint(runtime.GOMAXPROCS(processors), debug.SetGCPercent(percent), debug.SetMemoryLimit(limit))
	if want := fmt.Sprint(servingProcessors, servingGCPercent, servingMemory); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
