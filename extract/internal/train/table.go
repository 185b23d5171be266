package main

import (
	"math/rand/v2"
	"slices"

	"webfetch/extract/internal/content"
)

const bins = 64

// table holds the features of the labelled blocks, each reduced to one of a few ranges.
type table struct {
	edges [content.FeatureCount][]float32 // bin b holds the values above edges[b-1], up to edges[b]

	// By row:
	rows         [][content.FeatureCount]uint8
	page, block  []int32   // which example it is from, and which block of that
	target, cost []float32 // as in an example
}

func tabulate(examples []*example, evidence []*content.Evidence) *table {
	t := drawRows(examples)
	t.findEdges(evidence)
	t.rows = make([][content.FeatureCount]uint8, len(t.block))
	for row := range t.rows {
		for f, value := range t.describe(row, evidence) {
			bin, _ := slices.BinarySearch(t.edges[f], value)
			t.rows[row][f] = uint8(bin)
		}
	}
	return t
}

// drawRows chooses the blocks to learn from. Most cost next to nothing: each of those is drawn by its
// cost, and stands for the ones left out.
func drawRows(examples []*example) *table {
	const leastCost = 0.01
	random := rand.New(rand.NewPCG(5, 6))
	t := &table{}
	for page, e := range examples {
		for block, cost := range e.cost {
			if random.Float32()*leastCost < cost {
				t.page = append(t.page, int32(page))
				t.block = append(t.block, int32(block))
				t.target = append(t.target, e.target[block])
				t.cost = append(t.cost, max(cost, leastCost))
			}
		}
	}
	return t
}

// findEdges follows the blocks that cost most, by taking a row each time enough cost has passed.
func (t *table) findEdges(evidence []*content.Evidence) {
	const costPerSample = 0.25
	var samples [content.FeatureCount][]float32
	var passed float32
	for row, cost := range t.cost {
		passed += cost
		if passed < costPerSample && row > 0 {
			continue
		}
		passed = 0
		for f, value := range t.describe(row, evidence) {
			samples[f] = append(samples[f], value)
		}
	}
	for f, values := range samples {
		t.edges[f] = quantiles(values)
	}
}

func (t *table) describe(row int, evidence []*content.Evidence) [content.FeatureCount]float32 {
	var features content.Features
	evidence[t.page[row]].Describe(&features, t.block[row])
	return *features.Row()
}

func quantiles(values []float32) []float32 {
	slices.Sort(values)
	edges := []float32{values[0]}
	for i := 1; i < bins-1; i++ {
		edges = append(edges, values[i*len(values)/(bins-1)])
	}
	return slices.Compact(edges)
}
