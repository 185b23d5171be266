package fence

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"strings"
	"testing"

	"webfetch/guard/proxy"
)

// TestMain lets the test program play the macOS step.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == KeeperStep {
		os.Exit(keepTree(must(openChannel(channelFD)), confineInSeatbelt))
	}
	os.Exit(m.Run())
}

// Scripts stand in for sandbox-exec: this tests the start-up, not Seatbelt.
func TestSeatbeltStartsOnlyUnderAProvenProfile(t *testing.T) {
	inLab(t, func(l lab) {
		const enforcing = `shift 2; exec PROBE without connect "$@"`
		for _, c := range []struct {
			sandboxExec, failure, output string
			hidden                       []string
		}{
			{enforcing, "<nil>", "ran\n", nil},
			{enforcing, "the self-test could see", "", []string{l.Dir}},
			{`shift 2; exec "$@"`, "the self-test made a direct connection", "", nil},
			{`echo "sandbox-exec: profile too long" >&2; exit 65`, "exit status 65", "sandbox-exec: profile too long\n", nil},
		} {
			out := must(os.Create(l.file("", 0o644)))
			s := &site{
				files:  files{hidden: c.hidden},
				server: proxy.New(proxy.Config{}),
				self:   must(os.Executable()),
				line:   []string{"/bin/sh", "sh", "-c", `case $(command -v ssh) in ""|*/webfetch-*/ssh) echo ran; esac`},
				stdio:  &stdio{fds: [3]uintptr{0, out.Fd(), out.Fd()}},
			}
			child, err := encloseInSeatbelt(s, l.file("#!/bin/sh\n"+strings.Replace(c.sandboxExec, "PROBE", l.probe, 1), 0o755))
			if err == nil {
				s.attend(child)
			}
			s.tidyUp()
			s.server.Shutdown(0)
			if got := string(must(os.ReadFile(out.Name()))); got != c.output || !strings.Contains(fmt.Sprint(err), c.failure) {
				l.Errorf("%s: got %v and the output %q", c.sandboxExec, err, got)
			}
		}
	})
}

func TestHostDoorRefusesWhileTheProxyIsDead(t *testing.T) {
	inLab(t, func(l lab) {
		via, d := loopback(3128), must(newHostDoor())
		startProxy := func() *proxy.Server {
			server := proxy.New(proxy.Config{})
			server.Serve(l.listen("tcp", via.String()))
			return server
		}
		answers := func(want string) func() bool {
			return func() bool {
				conn, err := net.Dial("tcp", d.Addr().String())
				if err != nil {
					return strings.Contains(err.Error(), want)
				}
				defer func() { _ = conn.Close() }()
				_, _ = fmt.Fprint(conn, "CONNECT example.com:443 HTTP/1.1\r\n\r\n")
				status, _ := bufio.NewReader(conn).ReadString('\n')
				return strings.Contains(status, want)
			}
		}
		decider, s := startProxy(), &site{Policy: Policy{Via: via}, server: proxy.New(proxy.Config{})}
		check(s.serve(d))
		l.eventually("the proxy answers", answers("403"))
		decider.Shutdown(0)
		l.eventually("connections are refused", answers("connection refused"))
		startProxy()
		l.eventually("the restarted proxy answers", answers("403"))
		s.server.Shutdown(0)
	})
}

func TestStopSignal(t *testing.T) {
	const stopped, darwinSIGSTOP = 0x7f, 17
	if got := stopSignal(darwinSIGSTOP<<8 | stopped); got != darwinSIGSTOP {
		t.Errorf("got %d", got)
	}
}
