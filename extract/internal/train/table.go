package main

import (
	"slices"

	"webfetch/extract/internal/content"
)

const bins = 64

// table holds the features of every labelled block, each reduced to one of a few ranges.
type table struct {
	width         int
	edges         [][]float32 // by feature; bin b holds the values above edges[b-1], up to edges[b]
	cells         []uint8
	page          []int32
	target, count []float32
}

func (t *table) row(i int) []uint8 { return t.cells[i*t.width:][:t.width] }

func tabulate(examples []*example, layouts []*content.Layout) *table {
	t := &table{}
	row := make([]float32, 0, content.MaxFeatures)
	eachRow := func(wanted func(count float32) bool, visit func(page, block int)) {
		for page, e := range examples {
			for block, count := range e.count {
				if count > 0 && wanted(count) {
					row = layouts[page].Features(row[:0], block)
					visit(page, block)
				}
			}
		}
	}
	// Edges follow the blocks that count most, by taking a row each time enough count has passed.
	var samples [content.MaxFeatures][]float32
	passed := float32(0)
	eachRow(func(count float32) bool {
		if passed += count; passed < 0.1 {
			return false
		}
		passed = 0
		return true
	}, func(_, _ int) {
		for f, value := range row {
			samples[f] = append(samples[f], value)
		}
	})
	t.width = len(row)
	for _, values := range samples[:t.width] {
		t.edges = append(t.edges, quantiles(values))
	}
	eachRow(func(float32) bool { return true }, func(page, block int) {
		for f, value := range row {
			bin, _ := slices.BinarySearch(t.edges[f], value)
			t.cells = append(t.cells, uint8(bin))
		}
		t.page = append(t.page, int32(page))
		t.target, t.count = append(t.target, examples[page].target[block]), append(t.count, examples[page].count[block])
	})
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
