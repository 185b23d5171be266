package main

import (
	"math/rand/v2"
	"slices"

	"webfetch/extract/internal/content"
)

const bins = 64

// table holds the features of the labelled blocks, each reduced to one of a few ranges.
type table struct {
	edges        [content.FeatureCount][]float32 // bin b holds the values above edges[b-1], up to edges[b]
	rows         [][content.FeatureCount]uint8
	page         []int32
	target, cost []float32
}

func tabulate(examples []*example, evidence []*content.Evidence) *table {
	// Most blocks cost next to nothing. Each of those is drawn by its cost, and stands for the ones left out.
	const leastCost = 0.01
	random := rand.New(rand.NewPCG(5, 6))
	t := &table{}
	var blocks []int32
	for page, e := range examples {
		for block, cost := range e.cost {
			if random.Float32()*leastCost < cost {
				blocks = append(blocks, int32(block))
				t.page = append(t.page, int32(page))
				t.target = append(t.target, e.target[block])
				t.cost = append(t.cost, max(cost, leastCost))
			}
		}
	}
	var features content.Features
	describe := func(row int) *[content.FeatureCount]float32 {
		evidence[t.page[row]].Describe(&features, blocks[row])
		return features.Row()
	}
	// Edges follow the blocks that cost most, by taking a row each time enough cost has passed.
	const costPerSample = 0.25
	var samples [content.FeatureCount][]float32
	passed := float32(0)
	for row, cost := range t.cost {
		passed += cost
		if passed >= costPerSample || row == 0 {
			passed = 0
			for f, value := range describe(row) {
				samples[f] = append(samples[f], value)
			}
		}
	}
	for f, values := range samples {
		t.edges[f] = quantiles(values)
	}
	t.rows = make([][content.FeatureCount]uint8, len(blocks))
	for row := range t.rows {
		for f, value := range describe(row) {
			bin, _ := slices.BinarySearch(t.edges[f], value)
			t.rows[row][f] = uint8(bin)
		}
	}
	return t
}

func quantiles(values []float32) []float32 {
	slices.Sort(values)
	edges := []float32{values[0]}
	for i := 1; i < bins-1; i++ {
		edges = append(edges, values[i*len(values)/(bins-1)])
	}
	return slices.Compact(edges)
}
