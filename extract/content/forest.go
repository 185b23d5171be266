package content

import "math"

// forest is a run of trees in a Model.
type forest string

const (
	// batchSize rows fit in the processor's first cache beside a tree.
	batchSize = 32
	// A block whose log-odds pass settled, either way, skips the remaining trees.
	settled       = 4.5 / leafUnit
	treesPerCheck = 10
)

type row = [MaxFeatures]float32

func (f forest) predict(l *Layout) []float32 {
	estimate := make([]float32, len(l.Blocks))
	rows := new([batchSize]row)
	for start := 0; start < len(estimate); start += batchSize {
		count := min(batchSize, len(estimate)-start)
		for i := range count {
			l.Features(rows[i][:0], start+i)
		}
		for i, sum := range f.sums(rows, count)[:count] {
			estimate[start+i] = Sigmoid(float32(sum) * leafUnit)
		}
	}
	return estimate
}

func (f forest) sums(rows *[batchSize]row, count int) *[batchSize]int32 {
	var sums [batchSize]int32
	var open, node [batchSize]uint8
	for i := range count {
		open[i] = uint8(i)
	}
	for t := 0; t < len(f)/treeSize && count > 0; t++ {
		tree := f[t*treeSize:][:treeSize]
		for i := range count {
			node[i%batchSize] = 1
		}
		// Level by level, so that the rows' steps do not wait for each other.
		for range Depth {
			for i := range count {
				n := uint(node[i%batchSize]) % leaves
				bits := tree[leaves+4*n:][:4]
				threshold := math.Float32frombits(uint32(bits[0]) | uint32(bits[1])<<8 | uint32(bits[2])<<16 | uint32(bits[3])<<24)
				right := uint(0)
				if rows[open[i%batchSize]%batchSize][tree[n]] > threshold {
					right = 1
				}
				node[i%batchSize] = uint8(2*n + right)
			}
		}
		kept := 0
		for i, index := range open[:count] {
			leaf := tree[5*leaves+2*(uint(node[i])%leaves):][:2]
			sums[index] += int32(int16(uint16(leaf[0]) | uint16(leaf[1])<<8))
			if t%treesPerCheck != treesPerCheck-1 || max(sums[index], -sums[index]) < settled {
				open[kept] = index
				kept++
			}
		}
		count = kept
	}
	return &sums
}
