//go:build linux

// Package e2e tests the built binary from outside, in a sealed namespace.
package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"webfetch/internal/sealed"
)

func prose(from, to int) string {
	var text strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&text, "<p>Survey %d of the orchard found the pear trees in good health, although the gardener thought that the old north wall would need mending before the frost.</p>", i)
	}
	return text.String()
}

func article(inner string) string {
	return `<!doctype html><title>Orchard</title><meta property="og:site_name" content="Almanac">` +
		`<meta property="article:published_time" content="2023-09-14T08:00:00Z"><nav><a href="/shop">Shop</a></nav>` +
		"<article><h1>Orchard</h1>" + prose(0, 4) + inner + "</article>"
}

func html(body string, headers ...string) []byte {
	return sealed.Response(200, body, append(headers, "Content-Type: text/html")...)
}

func redirect(to string) []byte { return sealed.Response(302, "", "Location: "+to) }

func refresh(to string) []byte {
	return html(`<meta http-equiv="refresh" content="0; url=` + to + `">`)
}

// zipped compresses text and then so many mebibytes of spaces.
func zipped(text string, padding int) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	spaces := bytes.Repeat([]byte(" "), 1<<20)
	for range padding {
		_, _ = w.Write(spaces)
	}
	_ = w.Close()
	return out.String()
}

// caller starts the binary as a supervisor does.
type caller struct {
	argv []string
	env  []string
}

type outcome struct {
	status         int
	stdout, stderr string
	peakMiB        int // never below this process's own, which the kernel counts in
}

func (c caller) with(args ...string) caller {
	return caller{append(c.argv[:len(c.argv):len(c.argv)], args...), c.env}
}

func (c caller) run(t *testing.T, stdin string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), c.argv[0], c.argv[1:]...)
	cmd.Env = append([]string{"LANG=C.UTF-8"}, c.env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String(), int(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10)}
}

func request(url string, page int) string { return fmt.Sprintf(`{"url": %q, "page": %d}`, url, page) }

// reads requires a page whose output holds every one of wanted.
func (c caller) reads(t *testing.T, url string, wanted ...string) string {
	t.Helper()
	o := c.run(t, request(url, 1))
	if o.status != 0 || o.stderr != "" {
		t.Fatalf("%s: %+v", url, o)
	}
	for _, want := range wanted {
		if !strings.Contains(o.stdout, want) {
			t.Errorf("%s: no %q in:\n%.2000s", url, want, o.stdout)
		}
	}
	return o.stdout
}

func (c caller) fails(t *testing.T, url, code string) {
	t.Helper()
	if o := c.run(t, request(url, 1)); o.status != 2 || o.stdout != code+"\n" || o.stderr != "" {
		t.Errorf("%s: got %+v, want %s alone", url, o, code)
	}
}
