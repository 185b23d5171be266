//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"webfetch/internal/sealed"
)

// feature is a kind of call that the web pages of the corpus do not exercise.
type feature struct {
	name        string
	contentType string // HTML if empty
	find        string
	redirects   int
	// The body is head, then item again and again with its number in place of "№", then tail.
	head, item, tail string
}

const (
	articleHead = "<!doctype html><title>Tides</title><article><h1>Tides</h1>"
	section     = "<h2>Night №</h2><p>" + englishSentence + "It stood at № millimetres.</p>\n"
)

var features = []feature{
	{name: "a plain article", head: articleHead, item: section},
	{name: "find, with a question", head: articleHead, item: section, find: "How high did the gauge stand on night 7?"},
	{name: "three redirects", head: articleHead, item: section, redirects: 3},
	{
		name: "embedded data",
		head: `<!doctype html><title>A year of tides</title><div id="app"></div><script>window.STATE = {others: [`,
		item: `{id: №, label: 'Gauge №', flags: [1, 2, 3], picture: "https://example.com/gauges/№.jpg"},`,
		tail: `], post: {title: 'A year of tides', content: '` + strings.Repeat(englishSentence, 20) + `'}}</script>`,
	},
	{
		name:        "MDX",
		contentType: "text/markdown",
		item: "## Night №\n\n" + strings.Repeat("The gauge was read *three times* in the night. ", 8) +
			"\n\n<Tabs>\n<Tab title=\"Shell\">\n```sh\ngauge read №\n```\n</Tab>\n</Tabs>\n\n",
	},
	{
		name:        "a feed",
		contentType: "application/rss+xml",
		head:        `<rss version="2.0"><channel><title>Tides</title>`,
		item: "<item><title>Night №</title><link>https://example.com/№</link><description><![CDATA[" +
			englishSentence + englishSentence + "]]></description></item>",
		tail: "</channel></rss>",
	},
}

func (f feature) body(size int) string {
	var body strings.Builder
	body.WriteString(f.head)
	for i := 0; body.Len() < size; i++ {
		body.WriteString(strings.ReplaceAll(f.item, "№", fmt.Sprint(i)))
	}
	return body.String() + f.tail
}

// features times each feature through each front, on a small input and a large one.
func (b *bench) features() error {
	const small, large = 30_000, 3_000_000
	if b.only != "" && b.only != "features" {
		return nil
	}
	printHeader("CPU ms at 30 kB / 3 MB", "stdin JSON", "URL", "extract", "MCP call", "386 through the shim")
	for _, f := range features {
		few, err := b.timeFeature(f, small)
		if err != nil {
			return err
		}
		many, err := b.timeFeature(f, large)
		if err != nil {
			return err
		}
		line := []any{f.name}
		for i := range few {
			cell := fmt.Sprintf("%.1f / %.0f", few[i].cpuMillis(), many[i].cpuMillis())
			if few[i].refused || many[i].refused {
				cell = "a code"
			}
			line = append(line, cell)
		}
		printLine(line...)
	}
	return nil
}

func (b *bench) timeFeature(f feature, size int) ([]cost, error) {
	body := f.body(size)
	p := generated(body, "utf-8")
	p.ContentType = cmp.Or(f.contentType, p.ContentType)
	if err := os.WriteFile(b.savedPage(), []byte(body), 0o644); err != nil {
		return nil, err
	}
	// A path of its own, or the MCP server would answer find from another feature's page.
	path := fmt.Sprintf("/%x/%d", f.name, size)
	headers := []string{"Content-Type: " + p.ContentType, "Content-Encoding: gzip"}
	url := b.world.Serve(path, sealed.Response(200, string(p.zipped), headers...))
	for hop := range f.redirects {
		url = b.world.Serve(fmt.Sprint(path, "/", hop), sealed.Response(302, "", "Location: "+url))
	}
	arguments := map[string]any{"url": url, "find": f.find}
	request, _ := json.Marshal(arguments) // strings always encode
	return cheapest(b.rounds,
		process(string(request), b.binary()),
		process("", b.binary(), "--find", f.find, url),
		b.extract(p, url, "--find", f.find),
		b.mcp.call(arguments),
		b.shim(string(request)))
}
