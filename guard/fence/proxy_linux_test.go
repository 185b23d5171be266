package fence

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"webfetch/internal/sealed"
)

const proxyAddress = "127.0.0.1:3128"

// connect asks the running proxy for a tunnel, keeps it, and returns the status.
func (l lab) connect(target string) string {
	conn := must(net.Dial("tcp", proxyAddress))
	l.Cleanup(func() { _ = conn.Close() })
	check(conn.SetDeadline(time.Now().Add(20 * time.Second)))
	_, _ = fmt.Fprintf(conn, "CONNECT %s HTTP/1.1\r\n\r\n", target)
	return strings.Fields(must(bufio.NewReader(conn).ReadString('\n')))[1]
}

func TestProxyReloadsOnHangUp(t *testing.T) {
	inLab(t, func(l lab) {
		l.Name("git.example.com", sealed.Private)
		list, log := l.file("old.example.com\n", 0o644), l.file("", 0o644)
		proxy := l.start(l.command(l.webfetch, "proxy", "--listen", proxyAddress, "--allow", "example.com", "--allow-file", list, "--log", log))
		proxy.expect(proxyAddress)
		expect := func(want string) {
			l.Helper()
			if got := fmt.Sprint(l.connect("example.com:443"), " ", l.connect("old.example.com:443"), " ", l.connect("git.example.com:443")); got != want {
				l.Errorf("got %s, want %s", got, want)
			}
		}
		expect("200 200 403")

		check(os.WriteFile(list, []byte("git.example.com=10.0.0.0/24\n"), 0o644))
		check(os.Rename(log, log+".1"))
		check(proxy.Process.Signal(syscall.SIGHUP))
		l.eventually("the new list is in force", func() bool { return l.connect("git.example.com:443") == "200" })
		expect("200 403 200")
		if text := string(must(os.ReadFile(log))); !strings.Contains(text, "old.example.com") {
			l.Errorf("the new log holds:\n%s", text)
		}

		check(os.WriteFile(list, []byte("old.example.com\nbad:x\n"), 0o644))
		check(proxy.Process.Signal(syscall.SIGHUP))
		if said := proxy.line(); !strings.Contains(said, "old list stays") || !strings.Contains(said, "line 2") {
			l.Errorf("the proxy said %q", said)
		}
		check(os.Remove(list))
		check(os.Symlink("/dev/null", list)) // like a pipe, it would read as an empty list
		check(proxy.Process.Signal(syscall.SIGHUP))
		if said := proxy.line(); !strings.Contains(said, "regular file") {
			l.Errorf("the proxy said %q", said)
		}
		expect("200 403 200")
	})
}

func TestProxyOutOfDescriptorsAnswers503(t *testing.T) {
	inLab(t, func(l lab) {
		for _, limit := range []int{64, 4096} {
			l.run(fmt.Sprint(limit), func(l lab) {
				const service = "127.0.0.1:8000"
				l.listen("tcp", service)
				script := fmt.Sprintf(`ulimit -n %d; exec "$0" proxy --listen %s --allow %s --log /dev/null`, limit, proxyAddress, service)
				l.start(l.command("sh", "-c", script, l.webfetch)).expect(proxyAddress)
				answers := map[string]int{}
				for range limit/2 + 10 {
					answers[l.connect(service)]++
				}
				if l.Log(answers); len(answers) != 2 || answers["200"] < limit/4 || answers["503"] < 10 {
					l.Error("every client must get 200 or 503")
				}
			})
		}
	})
}

func TestProxySaysWhatGoesWrongAndEndsWhenAsked(t *testing.T) {
	inLab(t, func(l lab) {
		log := l.file("", 0o644)
		proxy := l.start(l.command(l.webfetch, "proxy", "--listen", proxyAddress, "--log", log))
		proxy.expect(proxyAddress)
		l.expectWords(l.command(l.webfetch, "proxy", "--listen", proxyAddress), "already in use", "[exit status 2]")
		check(os.Remove(log))
		check(os.Mkdir(log, 0o755))
		check(proxy.Process.Signal(syscall.SIGHUP))
		if said := proxy.line(); !strings.Contains(said, "old log stays") {
			l.Errorf("the proxy said %q", said)
		}
		check(proxy.Process.Signal(syscall.SIGTERM))
		if err := proxy.Wait(); err != nil {
			l.Errorf("the proxy ended with %v", err)
		}
	})
}
