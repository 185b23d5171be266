//go:build linux

package e2e

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"webfetch/internal/sealed"
)

func textOf(result *mcp.CallToolResult) string { return result.Content[0].(*mcp.TextContent).Text }

func TestTheTypeScriptClient(t *testing.T) {
	const folder = "testdata/mcpclient"
	if _, err := os.Stat(folder + "/node_modules"); err != nil {
		sealed.Unavailable(t, `needs Node.js, and "npm ci" run in internal/e2e/`+folder)
	}
	binary := sealed.Binary(t, runtime.GOARCH)
	sealed.Run(t, func(w *sealed.World) {
		w.Name("inside.example.com", sealed.Private)
		w.Name("nowhere.example.com")
		const data, feed = `{"pears": [1, 2]}`, `<?xml version="1.0"?><rss><item><title>Pears</title></item></rss>`
		long := w.Serve("/", html(article(prose(4, 700))))
		calls := []struct {
			request string
			want    string // a pattern
		}{
			{request("https://inside.example.com/", 1), "^E_UNFETCHABLE: "},
			{request("https://nowhere.example.com/", 1), ""},
			{request(w.Serve("/in", redirect("http://inside.example.com/")), 1), ""},
			{request(w.Serve("/out", redirect("https://nowhere.example.com/")), 1), ""},
			{request("https://unrouted.example.com/", 1), ""},
			{`{"url": "http://example.com/", "page": "2"}`, "page 2 of "},
			{request(long, 99), `^E_NO_CONTENT: .*ends at page 6\.`},
			{request(w.Serve("/data", sealed.Response(200, data, "Content-Type: application/json")), 1), regexp.QuoteMeta("```json\n" + data + "\n```")},
			{request(w.Serve("/feed", sealed.Response(200, feed, "Content-Type: application/rss+xml")), 1), "\n## Pears\n"},
			{`{"url": "example.com/data", "find": "pears"}`, `\[1, 2\]`},
			{request(sealed.Site+"/missing", 1), "^E_UNFETCHABLE: .*404.*no such page"},
			{request(w.Serve("/busy", sealed.Response(429, "", "Retry-After: 30")), 1), "^E_UNFETCHABLE: .*429.*30 seconds"},
		}
		w.Name("unrouted.example.com", "93.184.216.35")
		node := exec.Command("node", folder+"/client.js", binary)
		for _, call := range calls {
			node.Args = append(node.Args, call.request)
		}
		node.Stderr = os.Stderr
		printed, err := node.Output()
		must(t, err)
		var got struct {
			Tools   []mcp.Tool
			Results []*mcp.CallToolResult
		}
		must(t, json.Unmarshal(printed, &got))
		if len(got.Tools) != 1 || got.Tools[0].Name != "fetch" || !got.Tools[0].Annotations.ReadOnlyHint || !*got.Tools[0].Annotations.OpenWorldHint {
			t.Errorf("tools: %+v", got.Tools)
		}
		for i, call := range calls {
			// With no pattern of its own, a call must give the very text of the first.
			want := cmp.Or(call.want, "^"+regexp.QuoteMeta(textOf(got.Results[0]))+"$")
			text := textOf(got.Results[i])
			if !regexp.MustCompile(want).MatchString(text) || got.Results[i].IsError != strings.HasPrefix(text, "E_") {
				t.Errorf("%s: %d bytes, %.500s", call.request, len(text), text)
			}
		}
		if seen := w.Seen(); slices.Contains(seen.Reached, sealed.Private) {
			t.Errorf("reached %v", seen.Reached)
		}
	})
}

func TestTheMCPServer(t *testing.T) {
	binary := sealed.Binary(t, runtime.GOARCH)
	sealed.Run(t, func(w *sealed.World) {
		server := exec.Command(binary, "mcp", "--lang", "zh")
		server.Stderr = os.Stderr
		session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
		must(t, err)
		defer func() { must(t, session.Close()) }()
		fetch := func(ctx context.Context, url string) string {
			result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "fetch", Arguments: map[string]any{"url": url}})
			if err != nil {
				return err.Error()
			}
			return textOf(result)
		}
		plain := w.Serve("/", html(zipped(article(prose(4, 40)), 0), "Content-Encoding: gzip"))
		want := caller{argv: []string{binary, "--lang", "zh"}}.reads(t, plain)
		readPlain := func(t *testing.T, times int) {
			for range times {
				if got := fetch(t.Context(), plain); got != want {
					t.Errorf("got %.300q", got)
					return
				}
			}
		}

		t.Run("memory stays flat", func(t *testing.T) {
			proc := fmt.Sprint("/proc/", server.Process.Pid)
			readPlain(t, 400)
			early, files := peakKiB(t, proc), openFiles(t, proc)
			readPlain(t, 1600)
			late := peakKiB(t, proc)
			t.Logf("peak: %d KiB after 400 calls, %d KiB after 2,000", early, late)
			if late > early+10<<10 || openFiles(t, proc) > files {
				t.Errorf("it grew; files went from %d to %d", files, openFiles(t, proc))
			}
		})
		t.Run("cancelling hangs up", func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			ended := make(chan error)
			fetch(ctx, w.Handle("/silent", func(conn net.Conn) {
				cancel()
				_ = conn.SetDeadline(time.Now().Add(6 * time.Second)) // before the server would give up by itself
				_, err := io.Copy(io.Discard, conn)
				ended <- err
			}))
			if errors.Is(<-ended, os.ErrDeadlineExceeded) {
				t.Error("the connection stayed open")
			}
			readPlain(t, 1)
		})
		t.Run("16 large calls give what one gives", func(t *testing.T) {
			url := w.Serve("/large", html(article(prose(4, 24_000))))
			alone := fetch(t.Context(), url)
			if !strings.Contains(alone, "Survey 40 ") || len(alone) > 20_000+1000 { // the notes are Chinese
				t.Fatalf("%d bytes: %.300q", len(alone), alone)
			}
			var calls sync.WaitGroup
			for range 16 {
				calls.Go(func() {
					if got := fetch(t.Context(), url); got != alone {
						t.Errorf("got %d bytes, and %d alone", len(got), len(alone))
					}
				})
			}
			calls.Wait()
		})
		t.Run("Chinese fits the limit on bytes", func(t *testing.T) {
			page := article(strings.Repeat("<p>"+strings.Repeat("梨树平安过冬，北墙还要修补。", 10), 300))
			if got := fetch(t.Context(), w.Serve("/zh", html(page))); len(got) < 30_000 || len(got) > 36_000 {
				t.Errorf("%d bytes", len(got))
			}
		})
		t.Run("awkward pages leave other calls whole", func(t *testing.T) {
			var calls sync.WaitGroup
			urls := serveAwkward(t, w)
			for _, name := range []string{"cloned-formatting", "merged-body", "tiny-paragraphs"} {
				alone := fetch(t.Context(), urls[name])
				calls.Go(func() {
					if got := fetch(t.Context(), urls[name]); got != alone {
						t.Errorf("%s: %.300q", name, got)
					}
				})
				calls.Go(func() { readPlain(t, 10) })
			}
			calls.Wait()
		})
	})
}

func TestThe32BitServerReadsAwkwardPagesFourAtATimeIn256MiB(t *testing.T) {
	binary := sealed.Binary(t, "386")
	sealed.Run(t, func(w *sealed.World) {
		server := exec.Command("prlimit", "--as=268435456", binary, "mcp")
		server.Stderr = os.Stderr
		client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
		session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
		must(t, err)
		urls := serveAwkward(t, w)
		for _, name := range []string{"ampersands", "markdown-escaped-text", "markdown-used-definition"} {
			var calls sync.WaitGroup
			for range 4 {
				calls.Go(func() {
					call := &mcp.CallToolParams{Name: "fetch", Arguments: map[string]any{"url": urls[name]}}
					if _, err := session.CallTool(t.Context(), call); err != nil {
						t.Errorf("%s: %v", name, err)
					}
				})
			}
			calls.Wait()
		}
		must(t, session.Close())
	})
}

func peakKiB(t *testing.T, proc string) (peak int) {
	status, err := os.ReadFile(proc + "/status")
	must(t, err)
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(rest, &peak)
	must(t, err)
	return peak
}

func openFiles(t *testing.T, proc string) int {
	files, err := os.ReadDir(proc + "/fd")
	must(t, err)
	return len(files)
}
