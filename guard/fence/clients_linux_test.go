package fence

import (
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"webfetch/internal/sealed"
)

func page(body string) []byte { return sealed.Response(200, body, "Content-Type: text/plain") }

func TestClientsWork(t *testing.T) {
	inLab(t, func(l lab) {
		const head = "1111111111111111111111111111111111111111"
		url := l.Serve("/", page("The page came through the fence.\n"))
		l.Serve("/repo/info/refs?service=git-upload-pack", page(head+"\trefs/heads/main\n"))
		l.Serve("/repo/HEAD", page("ref: refs/heads/main\n"))
		l.Serve("/thing", sealed.Response(200, `{"name":"thing","dist-tags":{"latest":"1.2.3"},"versions":{"1.2.3":{"name":"thing","version":"1.2.3"}}}`))
		for _, c := range []struct {
			want string
			argv []string
		}{
			{"came through", []string{"curl", "-sS", url}},
			{head, []string{"git", "ls-remote", url + "repo"}},
			{"1.2.3", []string{"npm", "view", "thing", "version", "--registry", url, "--cafile", sealed.Bundle, "--no-update-notifier", "--fetch-retries=0"}},
			{"came through", []string{"python3", "-c", "import sys, urllib.request as r; print(r.urlopen(sys.argv[1]).read())", url}},
			{"came through", []string{"sh", "-c", `"$0" --proxy "${HTTPS_PROXY#http://}" "$1"`, l.webfetch, url}},
		} {
			l.run(c.argv[0], func(l lab) {
				l.need(c.argv[0])
				for _, l.without = range []string{"", "landlock"} {
					cmd := l.fence(append([]string{"--allow", "example.com", "--"}, c.argv...)...)
					// Version managers find their programs through the real home.
					cmd.Env = append(cmd.Env, "HOME="+os.Getenv("HOME"), "npm_config_cache="+l.folder(), "npm_config_userconfig=/dev/null",
						"GIT_CONFIG_GLOBAL=/dev/null", "SSL_CERT_FILE="+sealed.Bundle, "https_proxy=http://127.0.0.1:1", "npm_config_https_proxy=http://127.0.0.1:1")
					l.expectWords(cmd, c.want)
				}
			})
		}
	})
}

func TestRefusalsAreListedAndLogged(t *testing.T) {
	inLab(t, func(l lab) {
		l.need("curl")
		l.Name("inner.example.com", sealed.Private)
		log := filepath.Join(l.Dir, "log")
		const script = `curl -s https://secret.example.net https://secret.example.net https://inner.example.com
printf 'CONNECT \033]0;x\007.com:443 HTTP/1.1\r\n\r\n' | curl -s --noproxy '*' "telnet://${HTTPS_PROXY#http://}" >/dev/null`
		l.expect(l.fence("--allow", "*.example.com", "--log", log, "--", "sh", "-c", script), strings.Join([]string{
			"webfetch fence: refused secret.example.net:443 (2 times): admit it with --allow secret.example.net:443",
			"webfetch fence: refused inner.example.com:443: its address is private; if you expect that one, admit it with --allow inner.example.com:443=10.0.0.5",
			"webfetch fence: refused a request: it named no valid host and port",
		}, "\n"))
		if seen := l.Seen(); !slices.Equal(slices.Compact(seen.Lookups), []string{"inner.example.com"}) || len(seen.Reached) > 0 {
			l.Errorf("only the registered name may be looked up, and nothing reached: %+v", seen)
		}
		if text := string(must(os.ReadFile(log))); strings.Count(text, `"verdict":"deny"`) != 4 || !strings.Contains(text, `"reason":"private-address"`) {
			l.Errorf("log:\n%s", text)
		}
	})
}

func TestPublishAndHostServices(t *testing.T) {
	inLabWith(t, true, func(l lab) {
		l.onEachPath(bothDirections)
		if l.webfetch32 != "" {
			l.webfetch = l.webfetch32
			l.run("386", bothDirections)
		}
	})
}

// Each sender exits as soon as it has written, and nothing may be lost by that.
func bothDirections(l lab) {
	for _, inside := range []string{"127.0.0.1:8080", "[::1]:8080", ":8080"} {
		server := l.start(l.fence("--publish", "8080", "--", l.probe, "serve", inside))
		server.expect("ready")
		if _, err := net.Dial("tcp", sealed.Public+":8080"); err == nil {
			l.Error("the port is published beyond loopback")
		}
		conn := must(net.Dial("tcp", "127.0.0.1:8080"))
		if got := must(io.ReadAll(conn)); len(got) != 1<<20 {
			l.Errorf("the server on %s sent %d bytes", inside, len(got))
		}
		_ = conn.Close()
		server.expect("ok")
		check(server.Wait())
	}
	for _, addr := range []string{"127.0.0.1:11434", "[::1]:11434", "127.0.0.2:80"} {
		service := l.listen("tcp", addr)
		client := l.start(l.fence("--allow", addr, "--", l.probe, "tcp", addr))
		client.expect("ok")
		conn := must(service.Accept())
		if got := string(must(io.ReadAll(conn))); got != "hello" {
			l.Errorf("%s received %q", addr, got)
		}
		_ = conn.Close()
		check(client.Wait())
	}
}
