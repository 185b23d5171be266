//go:build linux

package main

import (
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"

	"webfetch/internal/sealed"
)

const (
	pageURL  = sealed.Site + "/page"
	shimFile = "/web-fetch/scripts/fetch.py"
)

// peerTuning is what an expert could set for the peer, to match what webfetch does
// for itself: one processor, no collection, and no second copy of each root certificate.
var peerTuning = []string{"GOMAXPROCS=1", "GOGC=off", "SSL_CERT_DIR=/nonexistent"}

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

func (b *bench) binary() string    { return b.programs + "/webfetch" }
func (b *bench) binary386() string { return b.programs + "/skill/webfetch" }
func (b *bench) savedPage() string { return b.world.Dir + "/page.html" }

func (b *bench) shim(stdin string) call {
	return process(stdin, b.python, "-I", "-B", b.programs+"/skill"+shimFile)
}

func (b *bench) extract(p page, url string, flags ...string) call {
	return process("", slices.Concat([]string{b.binary(), "extract", "--url", url, "--content-type", p.ContentType}, flags, []string{b.savedPage()})...)
}

func (b *bench) peer(env []string, saved ...string) call {
	return processWith(env, "", append([]string{b.programs + "/peer", pageURL}, saved...)...)
}

func (b *bench) chosen(fronts ...front) []front {
	return slices.DeleteFunc(fronts, func(f front) bool { return !strings.Contains(f.name, b.only) })
}

func (b *bench) fronts(p page) []front {
	return b.chosen(
		front{name: "stdin JSON", call: process(request(pageURL), b.binary())},
		front{name: "URL", call: process("", b.binary(), pageURL)},
		front{name: "extract", call: b.extract(p, pageURL), saved: true},
		front{name: "MCP call", call: b.mcp.fetch(pageURL)},
		front{name: "386", call: process(request(pageURL), b.binary386())},
		front{name: "386 through the shim", call: b.shim(request(pageURL))},
		front{name: "inside fence", call: process("", b.binary(), "fence", "--allow", "example.com", "--",
			"/bin/sh", "-c", `exec "$0" --proxy "$HTTPS_PROXY" "$1"`, b.binary(), pageURL)})
}

// measure serves and saves p, and returns the cost on it of each front and of each other call.
func (b *bench) measure(p page, fronts []front, others ...call) (ours, theirs []cost, err error) {
	b.world.Seen() // or its log grows without end
	b.world.Serve("/page", sealed.Response(200, string(p.zipped), "Content-Type: "+p.ContentType, "Content-Encoding: gzip"))
	html, err := p.html()
	if err == nil {
		err = os.WriteFile(b.savedPage(), html, 0o644)
	}
	if err != nil {
		return nil, nil, err
	}
	calls := slices.Clone(others)
	for _, f := range fronts {
		calls = append(calls, f.call)
	}
	costs, err := cheapest(b.rounds, calls...)
	if err != nil {
		return nil, nil, err
	}
	return costs[len(others):], costs[:len(others)], nil
}

// compare holds each front against the peer.
func (b *bench) compare(set pageSet) error {
	fronts := b.fronts(page{})
	if len(fronts) == 0 {
		return nil
	}
	trials := map[string][]trial{}
	for _, p := range set.pages {
		ours, peers, err := b.measure(p, b.fronts(p), b.peer(nil), b.peer(peerTuning),
			b.peer(nil, b.savedPage(), p.ContentType), b.peer(peerTuning, b.savedPage(), p.ContentType))
		if err != nil {
			return err
		}
		for i, f := range fronts {
			t := trial{ours: ours[i], peer: peers[0], tunedPeer: peers[1]}
			if f.saved {
				t.peer, t.tunedPeer = peers[2], peers[3]
			}
			if !t.peer.refused && !t.ours.refused { // giving up is no way to win
				trials[f.name] = append(trials[f.name], t)
			}
		}
	}
	printTable(fmt.Sprintf("%s, %d pages", set.name, len(set.pages)), peerColumns, fronts, trials)
	return nil
}

func (b *bench) viewFronts(p page) []front {
	entry := p.Labels.Lookups[0]
	return b.chosen(
		front{name: "view by find", call: b.extract(p, pageURL, "--find", entry.Find)},
		front{name: "view by fragment", call: b.extract(p, pageURL+"#"+url.PathEscape(entry.Anchor))},
		front{name: "view in full", call: b.extract(p, pageURL, "--full")})
}

// views holds find, a fragment and full against a plain call. They run through
// extract, since a download would cost the same in each and hide the difference.
func (b *bench) views(manuals []page) error {
	if len(manuals) == 0 {
		fmt.Println("\nThe corpus has no manuals, so find, a fragment and full were not timed.")
		return nil
	}
	fronts := b.viewFronts(manuals[0])
	if len(fronts) == 0 {
		return nil
	}
	pages := append(largest(manuals, 1), manuals[:min(len(manuals), b.pages/5)]...)
	trials := map[string][]trial{}
	for _, p := range pages {
		ours, others, err := b.measure(p, b.viewFronts(p), b.extract(p, pageURL), b.peer(nil, b.savedPage(), p.ContentType))
		if err != nil {
			return err
		}
		for i, f := range fronts {
			t := trial{ours: ours[i], plainCall: others[0], peer: others[1]}
			if t.ours.refused || t.plainCall.refused {
				return fmt.Errorf("%s, or a plain call, gave a code on the page with %q", f.name, p.Labels.Lookups[0].Find)
			}
			trials[f.name] = append(trials[f.name], t)
		}
	}
	printTable(fmt.Sprintf("manuals, %d pages", len(pages)), viewColumns, fronts, trials)
	return nil
}

// starts holds a call that ends at once against a program that does nothing.
func (b *bench) starts() error {
	b.world.Name("inside.example.com", sealed.Private)
	badURL, emptyScript := request("http://example.com/"), b.world.Dir+"/empty.py"
	// It ends as the shim does, without shutting Python down.
	if err := os.WriteFile(emptyScript, []byte("import os; os._exit(0)"), 0o644); err != nil {
		return err
	}
	names := []string{"an empty Go program", "a bad URL", "a private address", "a bad URL, 386", "an empty Python script", "a bad URL, through the shim"}
	costs, err := cheapest(30*b.rounds, process("", b.programs+"/empty"),
		process(badURL, b.binary()), process(request("https://inside.example.com/"), b.binary()),
		process(badURL, b.binary386()), process("", b.python, "-I", "-B", emptyScript), b.shim(badURL))
	if err != nil {
		return err
	}
	printHeader("start-up", "CPU ms", "times an empty Go program")
	for i, name := range names {
		printLine(name, costs[i].cpuMillis(), times(costs[i].cpu, costs[0].cpu))
	}
	return nil
}

// scaling shows whether time grows faster than the page.
func (b *bench) scaling() error {
	const paragraphs = 1000
	var costs [2][]cost
	for i, n := range []int{paragraphs, 10 * paragraphs} {
		p := generated(article(englishSentence, n), "utf-8")
		var err error
		if costs[i], _, err = b.measure(p, b.fronts(p)); err != nil {
			return err
		}
	}
	printHeader("growth", fmt.Sprintf("CPU ms at %d kB", len(article(englishSentence, paragraphs))/1000), "at ten times that", "ratio")
	for i, f := range b.fronts(page{}) {
		small, large := costs[0][i], costs[1][i]
		if small.refused || large.refused {
			return fmt.Errorf("%s could not read the generated page", f.name)
		}
		printLine(f.name, small.cpuMillis(), large.cpuMillis(), times(large.cpu, small.cpu))
	}
	return nil
}
