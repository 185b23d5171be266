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

// predict returns how likely a reader is to want each block.
func (f forest) predict(ctx context.Context, v *Evidence) []float32 {
	estimate := make([]float32, len(v.Blocks))
	var rows [batchSize]keys
	var blocks [batchSize]int32
	var features Features
	for next := int32(0); next < v.All().To && ctx.Err() == nil; {
		count := 0
		for ; next < v.All().To && count < batchSize; next++ {
			if !v.continuesMenu(next) {
				v.Describe(&features, next)
				for feature, value := range features.Row() {
					rows[count][feature] = keyOf(value)
				}
				blocks[count], count = next, count+1
			}
		}
		sums := f.sums(&rows, count)
		for i, sum := range sums[:count] {
			estimate[blocks[i]] = Sigmoid(float32(sum) * leafUnit)
		}
	}
	for i := range v.All().To {
		if v.continuesMenu(i) {
			estimate[i] = estimate[i-1]
		}
	}
	return estimate
}

// continuesMenu reports whether block i is one more link of a list, which takes the estimate of the
// one before. Such links are half of a page's blocks, and share one fate anyway.
func (v *Evidence) continuesMenu(i int32) bool {
	const judgedEvery = 8
	isItem := func(b *Block) bool { return b.linked == b.Weight && b.Facts == 0 }
	return i%judgedEvery != 0 && isItem(&v.Blocks[i]) && isItem(&v.Blocks[i-1]) && v.places[i].slot == v.places[i-1].slot && v.zones(i)&inHeading == 0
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
