//go:build linux

package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"webfetch/internal/sealed"
)

const pageURL = sealed.Site + "/page"

type bench struct {
	settings
	world  *sealed.World
	python string
	mcp    *mcpServer
}

// front is one way to call webfetch.
type front struct {
	name  string
	call  call
	saved bool // it needs no network, and nor does the peer that it is held against
}

func request(url string) string { return fmt.Sprintf(`{"url": %q}`, url) }

func (b *bench) savedPage() string { return b.world.Dir + "/page.html" }

// offer makes p the page that every front reads, and returns the chosen fronts.
func (b *bench) offer(p page) ([]front, error) {
	b.world.Seen() // or its log grows without end
	b.world.Serve("/page", sealed.Response(200, string(p.zipped), "Content-Type: "+p.contentType, "Content-Encoding: gzip"))
	binary, skill := b.programs+"/webfetch", b.programs+"/skill"
	return slices.DeleteFunc([]front{
		{name: "stdin JSON", call: process(request(pageURL), binary)},
		{name: "URL", call: process("", binary, pageURL)},
		{name: "extract", call: process("", binary, "extract", "--url", pageURL, "--content-type", p.contentType, b.savedPage()), saved: true},
		{name: "MCP call", call: b.mcp.fetch(pageURL)},
		{name: "386", call: process(request(pageURL), skill+"/bin/webfetch")},
		{name: "386 through the shim", call: process(request(pageURL), b.python, "-I", "-B", skill+"/scripts/fetch.py")},
		{name: "inside fence", call: process("", binary, "fence", "--allow", "example.com", "--",
			"/bin/sh", "-c", `exec "$0" --proxy "$HTTPS_PROXY" "$1"`, binary, pageURL)},
	}, func(f front) bool { return !strings.Contains(f.name, b.only) }), p.save(b.savedPage())
}

// measure returns the cost on p of each call in others, then that of each front.
func (b *bench) measure(p page, others ...call) ([]front, []cost, error) {
	fronts, err := b.offer(p)
	if err != nil {
		return nil, nil, err
	}
	for _, f := range fronts {
		others = append(others, f.call)
	}
	costs, err := cheapest(b.rounds, others...)
	return fronts, costs, err
}

// pair is the peer's cost and ours on one page.
type pair struct{ peer, ours cost }

func (b *bench) compare(set pageSet) error {
	peer := b.programs + "/peer"
	var fronts []front
	pairs := map[string][]pair{}
	for _, p := range set.pages {
		chosen, costs, err := b.measure(p, process("", peer, pageURL), process("", peer, pageURL, b.savedPage()))
		if err != nil {
			return err
		}
		fronts = chosen
		for i, f := range fronts {
			both := pair{costs[0], costs[2+i]}
			if f.saved {
				both.peer = costs[1]
			}
			if !both.peer.refused && !both.ours.refused { // giving up is no way to win
				pairs[f.name] = append(pairs[f.name], both)
			}
		}
	}
	fmt.Printf("\n| %s, %d pages | read by both | CPU ratio | 95%% | wall ratio | 95%% | CPU ms | peer | peak MiB | peer |\n", set.name, len(set.pages))
	fmt.Println("|---" + strings.Repeat("|--:", 9) + "|")
	for _, f := range fronts {
		printRow(f.name, pairs[f.name])
	}
	return nil
}

func printRow(name string, pairs []pair) {
	if len(pairs) == 0 {
		fmt.Printf("| %s | 0 |\n", name)
		return
	}
	at := func(percentile int, of func(pair) float64) float64 {
		values := make([]float64, len(pairs))
		for i, p := range pairs {
			values[i] = of(p)
		}
		slices.Sort(values)
		return values[len(values)*percentile/100]
	}
	cpu := func(p pair) float64 { return p.peer.cpu.Seconds() / p.ours.cpu.Seconds() }
	wall := func(p pair) float64 { return p.peer.wall.Seconds() / p.ours.wall.Seconds() }
	fmt.Printf("| %s | %d | %.2f | %.2f | %.2f | %.2f | %.1f | %.1f | %.1f | %.1f |\n", name, len(pairs),
		at(50, cpu), at(5, cpu), at(50, wall), at(5, wall),
		at(50, func(p pair) float64 { return p.ours.cpuMillis() }), at(50, func(p pair) float64 { return p.peer.cpuMillis() }),
		at(50, func(p pair) float64 { return float64(p.ours.peakKiB) / 1024 }), at(50, func(p pair) float64 { return float64(p.peer.peakKiB) / 1024 }))
}

func (c cost) cpuMillis() float64 { return c.cpu.Seconds() * 1000 }

// refusals holds saying no against a Go program that does nothing.
func (b *bench) refusals() error {
	b.world.Name("inside.example.com", sealed.Private)
	binary := b.programs + "/webfetch"
	costs, err := cheapest(30*b.rounds, process("", b.programs+"/empty"),
		process(request("http://example.com/"), binary), process(request("https://inside.example.com/"), binary))
	if err != nil {
		return err
	}
	fmt.Print("\n| refusal | CPU ms | times an empty Go program |\n|---|--:|--:|\n")
	for i, name := range []string{"(the empty program)", "bad URL", "private address"} {
		fmt.Printf("| %s | %.2f | %.2f |\n", name, costs[i].cpuMillis(), costs[i].cpuMillis()/costs[0].cpuMillis())
	}
	return nil
}

// scaling shows whether time grows faster than the page.
func (b *bench) scaling() error {
	const paragraphs = 1000
	html := article(englishSentence, paragraphs)
	fronts, small, err := b.measure(generated(html, "utf-8"))
	_, large, err2 := b.measure(generated(article(englishSentence, 10*paragraphs), "utf-8"))
	if err := errors.Join(err, err2); err != nil {
		return err
	}
	fmt.Printf("\n| growth | CPU ms at %d kB | at ten times that | ratio |\n|---|--:|--:|--:|\n", len(html)/1000)
	for i, f := range fronts {
		if small[i].refused || large[i].refused {
			return fmt.Errorf("%s could not read the generated page", f.name)
		}
		fmt.Printf("| %s | %.1f | %.1f | %.1f |\n", f.name, small[i].cpuMillis(), large[i].cpuMillis(), large[i].cpuMillis()/small[i].cpuMillis())
	}
	return nil
}
