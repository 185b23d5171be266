package content

import (
	"context"
	"math"
	"slices"
)

// forest is a run of trees in a Model.
type forest string

const (
	// batchSize rows fit in the processor's first cache beside a tree.
	batchSize = 16
	// A block whose log-odds pass settled, either way, skips the remaining trees.
	settled       = 4.5 / leafUnit
	treesPerCheck = 10
)

// keys are a row's features as integers in the same order, which compare without a branch.
type keys = [math.MaxUint8 + 1]int32

func keyOf(x float32) int32 {
	bits := int32(math.Float32bits(x + 0)) // adding zero turns -0 into 0
	return (bits ^ int32(uint32(bits>>31)>>1)) >> 1
}

func (f forest) predict(ctx context.Context, v *Evidence) []float32 {
	estimate := make([]float32, len(v.Blocks))
	var rows [batchSize]keys
	var features Features
	for start := 0; start < len(estimate) && ctx.Err() == nil; start += batchSize {
		count := min(batchSize, len(estimate)-start)
		for i := range count {
			v.Describe(&features, int32(start+i))
			for feature, value := range features.Row() {
				rows[i][feature] = keyOf(value)
			}
		}
		sums := f.sums(&rows, count)
		for i, sum := range sums[:count] {
			estimate[start+i] = Sigmoid(float32(sum) * leafUnit)
		}
	}
	return estimate
}

func (f forest) sums(rows *[batchSize]keys, count int) (sums [batchSize]int32) {
	var open [batchSize + 3]uint8
	for i := range count {
		open[i] = uint8(i)
	}
	for t := 0; t < len(f)/treeSize && count > 0; t++ {
		tree := f[t*treeSize:][:treeSize]
		// Four rows at a time, so that their steps do not wait for each other.
		for i := 0; i < count; i += 4 {
			a, b, c, d := &rows[open[i]%batchSize], &rows[open[i+1]%batchSize], &rows[open[i+2]%batchSize], &rows[open[i+3]%batchSize]
			w, x, y, z := uint32(1), uint32(1), uint32(1), uint32(1)
			for range Depth {
				w, x, y, z = tree.step(w, a), tree.step(x, b), tree.step(y, c), tree.step(z, d)
			}
			reached := [...]uint32{w, x, y, z}
			for j, n := range reached[:min(4, count-i)] {
				at := 5*leaves + 2*(n%leaves)
				sums[open[i+j]%batchSize] += int32(int16(uint16(tree[at]) | uint16(tree[at+1])<<8))
			}
		}
		if t%treesPerCheck == treesPerCheck-1 {
			count = len(slices.DeleteFunc(open[:count], func(i uint8) bool { return max(sums[i], -sums[i]) >= settled }))
		}
	}
	return sums
}

// step returns the child of node n, in the first tree of f, that a row goes to.
func (f forest) step(n uint32, row *keys) uint32 {
	n %= leaves
	b := f[leaves+4*n:][:4]
	threshold := uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
	return 2*n + (threshold-uint32(row[f[n]]))>>31
}
