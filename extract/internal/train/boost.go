package main

import (
	"math"
	"math/rand/v2"

	"webfetch/extract/internal/content"
)

const (
	// More trees, at a lower rate, score little better and cost time on every call.
	trees        = 200
	learningRate = 0.09
	// Each tree sees this many features, this share of the pages, and about this many rows.
	featuresPerTree = content.FeatureCount * 2 / 5
	pageShare       = 0.7
	rowsPerSample   = 40_000
	// Costs add up to about one for each page, so these two are in pages.
	leafPenalty = 2
	minLeaf     = 0.25
)

// slope is the first and second derivative of the loss, for a row or summed over rows.
type slope struct{ gradient, curvature float32 }

func (s slope) plus(o slope) slope  { return slope{s.gradient + o.gradient, s.curvature + o.curvature} }
func (s slope) minus(o slope) slope { return slope{s.gradient - o.gradient, s.curvature - o.curvature} }
func (s slope) gain() float32       { return s.gradient * s.gradient / (s.curvature + leafPenalty) }

type sampledRow struct {
	index int32
	slope
}

// grower builds one tree.
type grower struct {
	*table
	features []int
	tree     content.Tree
	bin      [len(content.Tree{}.Feature)]uint8
}

// fitForest fits gradient-boosted trees to the logistic loss.
func fitForest(t *table) []content.Tree {
	random := rand.New(rand.NewPCG(3, 4))
	odds := make([]float32, len(t.rows))
	var forest []content.Tree
	for range trees {
		rows := t.sample(random, odds)
		g := grower{table: t, features: random.Perm(content.FeatureCount)[:featuresPerTree]}
		g.grow(1, rows, g.histogram(rows))
		for i := range odds {
			odds[i] += g.predict(&t.rows[i])
		}
		forest = append(forest, g.tree)
	}
	return forest
}

// sample draws the rows that one tree sees, given the log-odds of each by the trees so far.
func (t *table) sample(random *rand.Rand, odds []float32) []sampledRow {
	drawn := make([]bool, t.page[len(t.page)-1]+1)
	for page := range drawn {
		drawn[page] = random.Float64() < pageShare
	}
	rows := make([]sampledRow, 0, len(odds))
	var total float32
	for i, page := range t.page {
		if drawn[page] {
			p := content.Sigmoid(odds[i])
			s := slope{t.cost[i] * (p - t.target[i]), t.cost[i] * p * (1 - p)}
			rows = append(rows, sampledRow{int32(i), s})
			total += s.size()
		}
	}
	// Most rows are already right. Draw each by the size of its slope, and scale it to make up for that.
	kept := rows[:0]
	for _, r := range rows {
		chance := min(1, r.size()*rowsPerSample/total)
		if random.Float32() < chance {
			kept = append(kept, sampledRow{r.index, slope{r.gradient / chance, r.curvature / chance}})
		}
	}
	return kept
}

func (s slope) size() float32 { return max(s.gradient, -s.gradient) + s.curvature }

func (g *grower) predict(row *[content.FeatureCount]uint8) float32 {
	n := 1
	for range content.Depth {
		right := 0
		if row[g.tree.Feature[n]] > g.bin[n] {
			right = 1
		}
		n = 2*n + right
	}
	return g.tree.Leaf[n-len(g.tree.Leaf)]
}

type histogram [][bins]slope

func (g *grower) histogram(rows []sampledRow) histogram {
	h := make(histogram, len(g.features))
	for _, r := range rows {
		row := &g.rows[r.index]
		for i, f := range g.features {
			cell := &h[i][row[f]%bins]
			*cell = cell.plus(r.slope)
		}
	}
	return h
}

func (g *grower) grow(n int, rows []sampledRow, h histogram) {
	var total slope
	for _, s := range h[0] {
		total = total.plus(s)
	}
	if leaves := len(g.tree.Leaf); n >= leaves {
		g.tree.Leaf[n-leaves] = -learningRate * total.gradient / (total.curvature + leafPenalty)
		return
	}
	g.split(n, total, h)
	left := 0
	for i, r := range rows {
		if g.rows[r.index][g.tree.Feature[n]] <= g.bin[n] {
			rows[i], rows[left] = rows[left], r
			left++
		}
	}
	// The larger side's histogram is what the smaller one leaves.
	sides := [2][]sampledRow{rows[:left], rows[left:]}
	small := 0
	if left > len(rows)/2 {
		small = 1
	}
	part := g.histogram(sides[small])
	for i := range h {
		for b := range h[i] {
			h[i][b] = h[i][b].minus(part[i][b])
		}
	}
	g.grow(2*n+small, sides[small], part)
	g.grow(2*n+1-small, sides[1-small], h)
}

// split picks the test of node n. If none helps, every row goes left.
func (g *grower) split(n int, total slope, h histogram) {
	g.bin[n] = bins
	g.tree.Threshold[n] = math.MaxFloat32
	best := total.gain()
	for i, f := range g.features {
		var left slope
		for b, edge := range g.edges[f] {
			left = left.plus(h[i][b])
			right := total.minus(left)
			gain := left.gain() + right.gain()
			if gain > best && min(left.curvature, right.curvature) >= minLeaf {
				best = gain
				g.tree.Feature[n] = uint8(f)
				g.tree.Threshold[n] = edge
				g.bin[n] = uint8(b)
			}
		}
	}
}
