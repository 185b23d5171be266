package main

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"webfetch/extract/internal/content"
)

const (
	// A token that fewer sites use says which site this is, not what the block is.
	minSites = 4
	epochs   = 4
	stepSize = 0.15
	// energyFloor keeps one sighting of a token from moving it a whole step.
	energyFloor = 0.001
	// A word occurs in far fewer blocks of a page than a name covers.
	wordGain = 8
	// Few blocks lie among content, and most of those are wanted.
	insideGain, insideWordGain, insideOdds = 3, 2, 1
)

// parameter is a token's weights, with what AdaGrad keeps for each.
type parameter struct {
	token                     uint32
	weights, gradient, energy content.Weights
	touched                   bool
}

type linear struct {
	buckets []parameter
	touched []*parameter
}

// fitVocabulary fits the linear model by logistic regression, a page at a step.
func fitVocabulary(examples []*example) map[uint32]content.Weights {
	m := linear{buckets: make([]parameter, content.Buckets)}
	for _, token := range commonTokens(examples) {
		if p := &m.buckets[content.Bucket(token)]; p.token == 0 {
			p.token = token
		}
	}
	// Each step overshoots for its own page, so the result is the mean of many moments after the first epoch.
	const stepsPerMoment = 100
	sums := make([]content.Weights, len(m.buckets))
	var moments float32
	random := rand.New(rand.NewPCG(1, 2))
	for epoch := range epochs {
		for step, i := range random.Perm(len(examples)) {
			m.learn(examples[i])
			if epoch > 0 && step%stepsPerMoment == 0 {
				m.addTo(sums)
				moments++
			}
		}
	}
	vocabulary := map[uint32]content.Weights{}
	for b, sum := range sums {
		if token := m.buckets[b].token; token != 0 {
			vocabulary[token] = content.Weights{sum[0] / moments, sum[1] / moments, sum[2] / moments, sum[3] / moments}
		}
	}
	return vocabulary
}

func (m *linear) addTo(sums []content.Weights) {
	for b := range sums {
		for k, weight := range m.buckets[b].weights {
			sums[b][k] += weight
		}
	}
}

// commonTokens returns the tokens of enough sites, the most widespread first.
func commonTokens(examples []*example) []uint32 {
	type usage struct {
		sites int
		last  string
	}
	usages := map[uint32]usage{}
	bySite := func(a, b *example) int { return cmp.Compare(a.site, b.site) }
	for _, e := range slices.SortedStableFunc(slices.Values(examples), bySite) {
		for _, token := range e.tokens {
			if u := usages[token]; u.last != e.site {
				usages[token] = usage{u.sites + 1, e.site}
			}
		}
	}
	maps.DeleteFunc(usages, func(_ uint32, u usage) bool { return u.sites < minSites })
	return slices.SortedFunc(maps.Keys(usages), func(a, b uint32) int {
		return cmp.Or(usages[b].sites-usages[a].sites, cmp.Compare(a, b))
	})
}

func (m *linear) weights(token uint32) content.Weights {
	if p := &m.buckets[content.Bucket(token)]; p.token == token {
		return p.weights
	}
	return content.Weights{}
}

// learn passes each block's error back to its words, and up the tree to the names around it.
func (m *linear) learn(e *example) {
	scores := e.LinearScores(m.weights)
	blame := make([]content.Weights, len(e.Elements))
	for i := range e.Blocks {
		if e.cost[i] == 0 {
			continue
		}
		b := &e.Blocks[i]
		cost := e.cost[i]
		miss := cost * (content.Sigmoid(b.Prior()+scores[i].Names) - e.target[i])
		for k := range content.InsideWeight {
			blame[b.Owner][k] += miss
		}
		var onWords content.Weights
		onWords[b.LengthClass()] = wordGain * cost * (content.Sigmoid(b.Prior()+scores[i].Words) - e.target[i])
		if e.among.Contains(int32(i)) {
			miss := insideGain * cost * (content.Sigmoid(insideOdds+b.Prior()+scores[i].Inside) - e.target[i])
			blame[b.Owner][content.InsideWeight] += miss
			onWords[content.InsideWeight] = insideWordGain * miss
		}
		m.accumulate(e.Words, b.Words, onWords)
	}
	for i := len(e.Elements) - 1; i > 0; i-- {
		element := &e.Elements[i]
		m.accumulate(e.Names, element.Names, blame[i])
		for k, share := range blame[i] {
			if e.Narrows(i) {
				share *= content.Decay[k]
			}
			blame[element.Parent][k] += share
		}
	}
	m.step()
}

func (m *linear) accumulate(tokens []uint32, r content.Range, gradient content.Weights) {
	if gradient == (content.Weights{}) {
		return
	}
	spread := content.Spread(r)
	for _, token := range tokens[r.From:r.To] {
		p := &m.buckets[content.Bucket(token)]
		if p.token != token {
			continue
		}
		for k := range gradient {
			p.gradient[k] += gradient[k] * spread
		}
		if !p.touched {
			p.touched = true
			m.touched = append(m.touched, p)
		}
	}
}

func (m *linear) step() {
	for _, p := range m.touched {
		for k, g := range p.gradient {
			p.energy[k] += g * g
			p.weights[k] -= stepSize * g / float32(math.Sqrt(float64(p.energy[k]+energyFloor)))
		}
		p.gradient = content.Weights{}
		p.touched = false
	}
	m.touched = m.touched[:0]
}
