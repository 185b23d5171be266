//go:build linux

package e2e

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"webfetch/fetch"
	"webfetch/internal/awkward"
	"webfetch/internal/sealed"
)

type check func(t *testing.T, w *sealed.World, c caller)

// contract holds for every build, with or without the runner's limits.
var contract = map[string]check{
	"article":      readsAnArticle,
	"redirects":    followsRedirectsWithoutRevealingThem,
	"guard":        reachesOnlyJudgedAddresses,
	"codes":        givesEachFailureItsCode,
	"bodies":       notesCutBodies,
	"policy":       helpsAllButASupervisor,
	"cookies":      followsCookieChainsForAllButASupervisor,
	"untyped":      readsUntypedSourceAsText,
	"paging":       pagesWithNothingLost,
	"flags":        obeysTheOperator,
	"awkward page": survivesAwkwardMarkup,
}

func runChecks(t *testing.T, w *sealed.World, c caller, checks map[string]check) {
	for name, check := range checks {
		t.Run(name, func(t *testing.T) {
			w.Seen()
			check(t, w, c)
		})
	}
}

func TestContract(t *testing.T) {
	c := caller{argv: []string{sealed.Binary(t, runtime.GOARCH)}}
	sealed.Run(t, func(w *sealed.World) { runChecks(t, w, c, contract) })
}

func readsAnArticle(t *testing.T, w *sealed.World, c caller) {
	url := w.Serve("/a%2Fb/%E6%A2%A8/100%", html(article(`<p>The gardener goes on in <a href="two">the second part</a>, with <img src="/i.png"> a map of the beds.</p>`+prose(4, 6))))
	out := c.reads(t, " https://EXAMPLE.com:443/a%2Fb/梨/100%#top\n", "Survey 3 ", "[the second part](https://example.com/a%2Fb/梨/two)")
	if !strings.HasPrefix(out, "# Orchard\n\nAlmanac · 2023-09-14\n\n") || regexp.MustCompile(`Shop|i\.png|\[Note:`).MatchString(out) {
		t.Errorf("got:\n%s", out)
	}
	if o := c.with(url).run(t, ""); o.stdout != out {
		t.Errorf("the URL as an argument gives %+v", o)
	}
	c.reads(t, w.Serve("/gbk", sealed.Response(200, "\xc0\xe6\xca\xf7", "Content-Type: text/plain; charset=gbk")), "梨树")
}

func followsRedirectsWithoutRevealingThem(t *testing.T, w *sealed.World, c caller) {
	w.Serve("/end/", html(article(`<p>The gardener goes on in <a href="two">the second part</a>, with a map of the beds.</p>`+prose(4, 6))))
	w.Serve("/1", refresh("end/"))
	w.Serve("/2", redirect("//www.example.com/1"))
	c.reads(t, w.Serve("/3", refresh("/2")), "(https://example.com/end/two)")
	c.fails(t, w.Serve("/4", redirect("/3")), "E_UNFETCHABLE")
	out := c.reads(t, w.Serve("/away", redirect("https://far.example.net/end/")), "the second part")
	if regexp.MustCompile(`example\.net|/end|two\)`).MatchString(out) {
		t.Errorf("reveals the redirect:\n%s", out)
	}
}

func reachesOnlyJudgedAddresses(t *testing.T, w *sealed.World, c caller) {
	w.Serve("/", html(article("")))
	for _, url := range []string{"http://example.com/", "https://" + sealed.Private, "https://localhost/", "https://u@example.com/"} {
		c.fails(t, url, "E_BAD_URL")
	}
	if seen := w.Seen(); len(seen.Lookups) > 0 {
		t.Errorf("bad URLs caused %+v", seen)
	}
	for _, addrs := range [][]string{{}, {"127.0.0.1"}, {sealed.Public, sealed.Private}, {sealed.Private}} {
		w.Name("inside.example.com", addrs...)
		c.fails(t, "https://inside.example.com/", "E_UNFETCHABLE")
	}
	for _, to := range []string{"https://inside.example.com/", "https://" + sealed.Private, "http://example.com/"} {
		c.fails(t, w.Serve("/hop", redirect(to)), "E_UNFETCHABLE")
		c.fails(t, w.Serve("/hop", refresh(to)), "E_UNFETCHABLE")
	}
	w.NameFunc("rebinding.example.com", func() []string {
		w.Name("rebinding.example.com", sealed.Private)
		return []string{sealed.Public}
	})
	c.reads(t, "https://rebinding.example.com/")
	c.fails(t, "https://example.org/", "E_UNFETCHABLE") // not in the certificate
	if seen := w.Seen(); !slices.Equal(seen.Reached, slices.Repeat([]string{sealed.Public}, 8)) || len(seen.Requests) != 7 {
		t.Errorf("reached %v with %d requests", seen.Reached, len(seen.Requests))
	}
	o := c.with("https://inside.example.com/").run(t, "")
	if o.stdout != "E_UNFETCHABLE\n" || !strings.Contains(o.stderr, "not a public address") || !strings.Contains(o.stderr, "--proxy") {
		t.Errorf("a person is told %+v", o)
	}
}

func givesEachFailureItsCode(t *testing.T, w *sealed.World, c caller) {
	for code, replies := range map[string][][]byte{
		"E_UNFETCHABLE": {sealed.Response(503, "x"), html("x", "Content-Encoding: br"), []byte("\x1b[2J\r\n\r\n"), nil},
		"E_NOT_HTML":    {sealed.Response(200, "x", "Content-Type: image/png"), sealed.Response(200, "%PDF-1.4 x")},
		"E_TOO_LARGE":   {[]byte("HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n")},
		"E_NO_CONTENT":  {html(""), html(`<div id="root"></div><script src="/app.js"></script>`)},
	} {
		for _, reply := range replies {
			url := w.Serve("/failing", reply)
			c.fails(t, url, code)
			if o := c.with(url).run(t, ""); o.status != 2 || o.stdout != code+"\n" || !strings.HasPrefix(o.stderr, "webfetch: ") || strings.Contains(o.stderr, "\x1b") {
				t.Errorf("%s: a person is told %+v", code, o)
			}
		}
	}
}

func helpsAllButASupervisor(t *testing.T, w *sealed.World, c caller) {
	const data = `{"pears": [1, 2], "note": "<b>ripe</b>"}`
	url := w.Serve("/data", sealed.Response(200, data, "Content-Type: application/json"))
	c.fails(t, url, "E_NOT_HTML")
	c.fails(t, "example.com/data", "E_BAD_URL")
	w.Seen()
	for _, typed := range []string{url, "http://example.com/data", "example.com/data", w.Serve("/plain", redirect("http://example.com/data"))} {
		if o := c.with(typed).run(t, ""); !strings.Contains(o.stdout, data) {
			t.Errorf("%s: %+v", typed, o)
		}
	}
	for _, head := range w.Seen().Requests {
		if !strings.Contains(head, "User-Agent: webfetch/") || !strings.Contains(head, "*/*") {
			t.Errorf("sent %q", head)
		}
	}
	if o := c.with(w.Serve("/busy", sealed.Response(429, "", "Retry-After: 30"))).run(t, ""); !strings.Contains(o.stderr, "Wait 30 seconds") {
		t.Errorf("a person is told %+v", o)
	}
}

func followsCookieChainsForAllButASupervisor(t *testing.T, w *sealed.World, c caller) {
	w.Serve("/hop0", html(article("")))
	hop := func(n int) string { return fmt.Sprint(sealed.Site, "/hop", n) }
	for n := 1; n <= 11; n++ {
		w.Serve(fmt.Sprint("/hop", n), sealed.Response(302, "", "Location: "+hop(n-1), "Set-Cookie: seen=1"))
	}
	withCookie := func() int { return strings.Count(strings.Join(w.Seen().Requests, ""), "\r\nCookie: seen=1\r\n") }

	c.reads(t, hop(3))
	c.fails(t, hop(4), "E_UNFETCHABLE")
	if n := withCookie(); n != 0 {
		t.Errorf("a supervisor's calls sent %d cookies", n)
	}
	if o := c.with(hop(10)).run(t, ""); !strings.Contains(o.stdout, "Survey 3 ") || withCookie() != 10 {
		t.Errorf("ten hops: %+v", o)
	}
	if o := c.with(hop(11)).run(t, ""); !strings.Contains(o.stderr, "more than 10 redirects") {
		t.Errorf("eleven hops: %+v", o)
	}
}

func readsUntypedSourceAsText(t *testing.T, w *sealed.World, c caller) {
	const source = "#include <stdio.h>\n\nint less(int a, int b) { return a<b && b>0; }"
	c.reads(t, w.Serve("/less.c", sealed.Response(200, source)), source)
	c.reads(t, w.Serve("/untyped", sealed.Response(200, "\n"+article(""))), "# Orchard\n")
}

func notesCutBodies(t *testing.T, w *sealed.World, c caller) {
	const gzipped = "Content-Encoding: gzip"
	page := article(prose(4, 40))
	if out := c.reads(t, w.Serve("/whole", html(zipped(page, 0), gzipped)), "Survey 39 "); strings.Contains(out, "[Note:") {
		t.Errorf("a whole page has a note:\n%s", out)
	}
	plain, packed := html(page), zipped(page, 0)
	for _, reply := range [][]byte{plain[:len(plain)-900], html(packed[:len(packed)-20], gzipped), html(zipped(page, 32), gzipped)} {
		c.reads(t, w.Serve("/cut", reply), "Survey 3 ", "\n[Note:")
	}
}

func pagesWithNothingLost(t *testing.T, w *sealed.World, c caller) {
	url := w.Serve("/long", html(article(prose(4, 700))))
	var joined string
	for page := 1; page <= 3; page++ {
		o := c.run(t, request(url, page))
		if o.status != 0 || len(o.stdout) > 48_000 {
			t.Fatalf("page %d: status %d, %d bytes", page, o.status, len(o.stdout))
		}
		joined += o.stdout
	}
	for i := range 700 {
		if n := strings.Count(joined, fmt.Sprintf("Survey %d ", i)); n != 1 {
			t.Fatalf("paragraph %d appears %d times", i, n)
		}
	}
	if o := c.run(t, request(url, 4)); o.stdout != "E_NO_CONTENT\n" {
		t.Errorf("past the end: %+v", o)
	}
	c.with("--all").reads(t, url, "Survey 0 ", "Survey 699 ")
}

func obeysTheOperator(t *testing.T, w *sealed.World, c caller) {
	url := w.Serve("/flags", html(article(prose(4, 40))))
	c.reads(t, url)
	c.with("--lang", "zh", "--user-agent", "Mine/2", "--max-bytes", "2000").reads(t, url, "\n[说明")
	requests := w.Seen().Requests
	for i, want := range []string{
		`User-Agent: AgentXRayBot/1 \(\+https://www\.kzgai\.cloud/\)\r\n.*\nAccept-Language: en\r`,
		`User-Agent: Mine/2\r\n.*\nAccept-Language: zh-CN,zh;q=0\.9,en;q=0\.8\r`,
	} {
		if !regexp.MustCompile(want).MatchString(requests[i]) {
			t.Errorf("sent %q", requests[i])
		}
	}
	if out := c.with("--page-size", "1000").reads(t, url, "[Note: page 1 of"); len(out) > 1020 { // a few characters are not ASCII
		t.Errorf("%d bytes", len(out))
	}
	c.with("--max-bytes=100").fails(t, url, "E_TOO_LARGE")
}

func survivesAwkwardMarkup(t *testing.T, w *sealed.World, c caller) {
	for name, url := range serveAwkward(t, w) {
		o := c.run(t, request(url, 1))
		t.Logf("%s: %d MiB", name, o.peakMiB)
		answered := o.status == 0 && len(o.stdout) <= 64_000 || o.status == 2 && o.stdout == "E_NO_CONTENT\n"
		if !answered || o.stderr != "" || o.peakMiB > 128 {
			t.Errorf("%s: status %d, %d bytes, %d MiB, stderr %.300q", name, o.status, len(o.stdout), o.peakMiB, o.stderr)
		}
	}
}

// serveAwkward returns the URL of each awkward shape, as large as the cap. It
// serves them from files, since this process's peak counts into its children's.
func serveAwkward(t *testing.T, w *sealed.World) map[string]string {
	urls := map[string]string{}
	serve := func(name string, reply []byte) {
		file := filepath.Join(w.Dir, name)
		must(t, os.WriteFile(file, reply, 0o644))
		urls[name] = w.Handle("/"+name, func(conn net.Conn) {
			reply, _ := os.ReadFile(file)
			_, _ = conn.Write(reply)
		})
	}
	for name, page := range awkward.Shapes(fetch.DefaultMaxBytes) {
		serve(name, html(page))
	}
	for name, page := range awkward.Markdown(fetch.DefaultMaxBytes) {
		serve("markdown-"+name, sealed.Response(200, page, "Content-Type: text/markdown"))
	}
	for name, page := range awkward.Feeds(fetch.DefaultMaxBytes) {
		serve("feed-"+name, html(page)) // the one type under which every front reads a feed
	}
	debug.FreeOSMemory()
	must(t, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)) // resets the peak
	return urls
}
