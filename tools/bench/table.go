//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// A trial is the cost on one page of a front, and of what it is held against.
type trial struct{ ours, peer, tunedPeer, plainCall cost }

func ourCPU(t trial) float64         { return t.ours.cpuMillis() }
func cpuRatio(t trial) float64       { return times(t.peer.cpu, t.ours.cpu) }
func timesPlainCall(t trial) float64 { return times(t.ours.cpu, t.plainCall.cpu) }

// A column sums up one figure over all of a front's trials.
type column struct {
	title   string
	figure  func(trial) float64
	summary func(pages []float64) any
}

func percentile(pages []float64, p int) float64 {
	return slices.Sorted(slices.Values(pages))[len(pages)*p/100]
}

func median(pages []float64) any { return percentile(pages, 50) }

// medianAndLow also gives the value that 95% of pages reach.
func medianAndLow(pages []float64) any {
	return fmt.Sprintf("%.2f / %.2f", percentile(pages, 50), percentile(pages, 5))
}

var peerColumns = []column{
	{"read by both", ourCPU, func(pages []float64) any { return len(pages) }},
	{"CPU ratio", cpuRatio, medianAndLow},
	{"to the tuned peer", func(t trial) float64 { return times(t.tunedPeer.cpu, t.ours.cpu) }, medianAndLow},
	{"wall ratio", func(t trial) float64 { return times(t.peer.wall, t.ours.wall) }, medianAndLow},
	{"CPU ms", ourCPU, median},
	{"peer", func(t trial) float64 { return t.peer.cpuMillis() }, median},
	{"tuned peer", func(t trial) float64 { return t.tunedPeer.cpuMillis() }, median},
	{"peak MiB", func(t trial) float64 { return t.ours.peakMiB() }, median},
	{"peer", func(t trial) float64 { return t.peer.peakMiB() }, median},
}

var viewColumns = []column{
	{"CPU ratio", cpuRatio, medianAndLow},
	{"CPU ms", ourCPU, median},
	{"times a plain call", timesPlainCall, median},
	{"on the largest page", timesPlainCall, func(pages []float64) any { return pages[0] }},
	{"at most", timesPlainCall, func(pages []float64) any { return slices.Max(pages) }},
}

func printTable(title string, columns []column, fronts []front, trials map[string][]trial) {
	titles := []string{title}
	for _, c := range columns {
		titles = append(titles, c.title)
	}
	printHeader(titles...)
	for _, f := range fronts {
		cells := []any{f.name}
		for _, c := range columns {
			var pages []float64
			for _, t := range trials[f.name] {
				pages = append(pages, c.figure(t))
			}
			if len(pages) > 0 {
				cells = append(cells, c.summary(pages))
			}
		}
		printLine(cells...)
	}
}

func times(a, b time.Duration) float64 { return float64(a) / float64(b) }

func printHeader(titles ...string) {
	fmt.Printf("\n| %s |\n|---%s|\n", strings.Join(titles, " | "), strings.Repeat("|--:", len(titles)-1))
}

func printLine(cells ...any) {
	for _, cell := range cells {
		if number, ok := cell.(float64); ok {
			cell = fmt.Sprintf("%.2f", number)
		}
		fmt.Print("| ", cell, " ")
	}
	fmt.Println("|")
}
