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
	// A block whose log-odds pass one of these skips the remaining trees. No bar is near them.
	surelyWanted, surelyNot = 2.5 / leafStep, -4 / leafStep
	treesPerCheck           = 10
)

// keys are a row's features as integers in the same order, which compare without a branch.
type keys = [maxFeatures]int32

// maxFeatures is a power of two, which makes a remainder by it cheap. FeatureCount must not pass it.
const maxFeatures = 128

var _ [maxFeatures - FeatureCount]struct{}

// keyOf halves its result, so that the difference of two keys cannot overflow.
func keyOf(x float32) int32 {
	bits := int32(math.Float32bits(x + 0))  // adding zero turns -0 into 0
	flipped := int32(uint32(bits>>31) >> 1) // the bits of a negative number run the other way
	return (bits ^ flipped) >> 1
}

// batch is blocks that go through the trees together.
type batch struct {
	rows   [batchSize]keys
	blocks [batchSize]int32
	count  int
}

// predict returns how likely a reader is to want each block.
func (f forest) predict(ctx context.Context, v *Evidence) []float32 {
	estimate := make([]float32, len(v.Blocks))
	var b batch
	for next := int32(0); next < v.All().To && ctx.Err() == nil; {
		next = b.fill(v, next)
		sums := f.sums(&b)
		for i, sum := range sums[:b.count] {
			estimate[b.blocks[i]] = Sigmoid(float32(sum) * leafStep)
		}
	}
	for i := range v.All().To {
		if v.continuesMenu(i) {
			estimate[i] = estimate[i-1]
		}
	}
	return estimate
}

// fill takes the blocks from next on that need the trees, and returns where it stopped.
func (b *batch) fill(v *Evidence, next int32) int32 {
	var features Features
	for b.count = 0; next < v.All().To && b.count < batchSize; next++ {
		if v.continuesMenu(next) {
			continue
		}
		v.Describe(&features, next)
		row := &b.rows[b.count]
		for feature, value := range features.Row() {
			row[feature] = keyOf(value)
		}
		b.blocks[b.count] = next
		b.count++
	}
	return next
}

// continuesMenu reports whether block i is one more link of a list, which takes the estimate of the
// one before. Such links are half of a page's blocks, and share one fate anyway.
func (v *Evidence) continuesMenu(i int32) bool {
	const judgedEvery = 8
	if i%judgedEvery == 0 || v.zones(i)&inHeading != 0 {
		return false
	}
	return v.Blocks[i].isBareLink() && v.Blocks[i-1].isBareLink() && v.places[i].peers == v.places[i-1].peers
}

func (b *Block) isBareLink() bool { return b.linked == b.Weight && b.Facts == 0 }

// sums returns the log-odds of each row, in steps of leafStep.
// Each remainder by batchSize or leaves changes nothing, and spares a bounds check.
func (f forest) sums(b *batch) (sums [batchSize]int32) {
	var open [batchSize + 3]uint8 // the rows that are not settled, and room to read four at a time
	count := b.count
	for i := range count {
		open[i] = uint8(i)
	}
	isSettled := func(row uint8) bool { return sums[row] >= surelyWanted || sums[row] <= surelyNot }
	for t := 0; t < len(f)/treeSize && count > 0; t++ {
		tree := f[t*treeSize:][:treeSize]
		// Four rows at a time, so that their steps do not wait for each other.
		for i := 0; i < count; i += 4 {
			row0, row1 := &b.rows[open[i]%batchSize], &b.rows[open[i+1]%batchSize]
			row2, row3 := &b.rows[open[i+2]%batchSize], &b.rows[open[i+3]%batchSize]
			n0, n1, n2, n3 := uint32(1), uint32(1), uint32(1), uint32(1)
			for range Depth {
				n0, n1, n2, n3 = tree.step(n0, row0), tree.step(n1, row1), tree.step(n2, row2), tree.step(n3, row3)
			}
			reached := [...]uint32{n0, n1, n2, n3}
			for j, n := range reached[:min(4, count-i)] {
				sums[open[i+j]%batchSize] += tree.leaf(n)
			}
		}
		if t%treesPerCheck == treesPerCheck-1 {
			count = len(slices.DeleteFunc(open[:count], isSettled))
		}
	}
	return sums
}

// step returns the child of node n, in the first tree of f, that a row goes to.
func (f forest) step(n uint32, row *keys) uint32 {
	n %= leaves
	b := f[thresholdsAt+4*n:][:4]
	threshold := uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
	return 2*n + (threshold-uint32(row[f[n]%maxFeatures]))>>31
}

// leaf returns the value of node n, which is a leaf of the first tree of f.
func (f forest) leaf(n uint32) int32 {
	at := leavesAt + 2*(n%leaves)
	return int32(int16(uint16(f[at]) | uint16(f[at+1])<<8))
}
