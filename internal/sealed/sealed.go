// Package sealed runs tests and benchmarks of the real binary in a small
// internet of their own: new network and mount namespaces with no outside link,
// where a [World] serves DNS and HTTPS on addresses given to the loopback device.
//
//	func TestSomething(t *testing.T) {
//		binary := sealed.Binary(t, runtime.GOARCH)
//		sealed.Run(t, func(w *sealed.World) {
//			url := w.Serve("/page", sealed.Response(200, body))
//			…
//		})
//	}
package sealed

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

const insideVariable = "WEBFETCH_SEALED"

// Inside reports whether this process descends from a [Command].
func Inside() bool { return os.Getenv(insideVariable) != "" }

// Command returns a command that runs this program again, with args, in new
// namespaces. There it is root, and should call [NewWorld].
func Command(args ...string) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, args...)
	cmd.Env = append(os.Environ(), insideVariable+"=1")
	return cmd, isolate(cmd)
}

// Run runs the calling test again in new namespaces, calls body only there, and
// reports its outcome. Whatever the test does before Run happens on both sides.
// Call it once per test; body may start subtests.
func Run(t *testing.T, body func(w *World)) {
	t.Helper()
	if Inside() {
		w, err := NewWorld()
		if err != nil {
			Unavailable(t, "cannot set up the namespace: "+err.Error())
		}
		t.Cleanup(w.Close)
		body(w)
		return
	}
	cmd, err := Command("-test.v", "-test.timeout=5m", "-test.run="+exactly(t.Name()))
	if err != nil {
		t.Skip(err)
	}
	out, err := cmd.CombinedOutput()
	switch _, ran := errors.AsType[*exec.ExitError](err); {
	case err != nil && !ran:
		Unavailable(t, "cannot create namespaces: "+err.Error())
	case err == nil && bytes.Contains(out, []byte("--- SKIP: "+t.Name()+" ")):
		t.Skipf("in the namespace:\n%s", out)
	case err != nil || !bytes.Contains(out, []byte("--- PASS: "+t.Name()+" ")):
		t.Fatalf("in the namespace (%v):\n%s", err, out)
	default:
		t.Logf("in the namespace:\n%s", out)
	}
}

// Unavailable skips a test for which the machine lacks something. With CI=true
// it fails instead, so that a gap in the set-up cannot pass for success.
func Unavailable(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// exactly returns the -test.run pattern for one test.
func exactly(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}
