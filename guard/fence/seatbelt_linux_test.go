package fence

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"webfetch/guard/proxy"
)

// TestMain lets the test program play the macOS step.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == ConfineStep {
		os.Exit(becomeCommand(must(openChannel(channelFD)), os.Args[2:], func(p plan, _ channel) error { return proveSeatbelt(p) }))
	}
	os.Exit(m.Run())
}

// Scripts stand in for sandbox-exec: this tests the start-up, not Seatbelt.
func TestSeatbeltStartsOnlyUnderAProvenProfile(t *testing.T) {
	inLab(t, func(l lab) {
		for _, c := range []struct{ sandboxExec, failure, output string }{
			{`shift 2; exec ` + l.probe + ` without connect "$@"`, "<nil>", "ran\n"},
			{`shift 2; exec "$@"`, "the self-test made a direct connection", ""},
			{`echo "sandbox-exec: profile too long" >&2; exit 65`, "exit status 65", "sandbox-exec: profile too long\n"},
		} {
			out := must(os.Create(l.file("", 0o644)))
			s := &site{
				server: proxy.New(proxy.Config{}),
				self:   must(os.Executable()),
				line:   []string{"/bin/sh", "sh", "-c", "echo ran"},
				stdio:  &stdio{fds: [3]uintptr{0, out.Fd(), out.Fd()}},
			}
			child, err := encloseInSeatbelt(s, l.file("#!/bin/sh\n"+c.sandboxExec, 0o755))
			if err == nil {
				child.release()
				must(wait(child.pid, 0))
			}
			s.server.Shutdown(0)
			if got := string(must(os.ReadFile(out.Name()))); got != c.output || !strings.Contains(fmt.Sprint(err), c.failure) {
				l.Errorf("%s: got %v and the output %q", c.sandboxExec, err, got)
			}
		}
	})
}
