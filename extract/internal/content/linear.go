package content

import "math"

// Weights are what the linear model knows of one token. For a name they are its pull on text that
// is just inside, further inside, and anywhere inside; for a word, its pull on a short, a medium
// and a long block.
type Weights [3]float32

// Decay is how much of each pull passes from an element to a child that holds less text.
var Decay = Weights{0.3, 0.7, 1}

// Vocabulary gives the weights of a token.
type Vocabulary func(token uint32) Weights

// Narrows reports whether element i holds fewer blocks than its parent. Wrappers that do not are
// one step of the way down together.
func (p *Page) Narrows(i int) bool {
	e := &p.Elements[i]
	return e.blocks != p.Elements[e.Parent].blocks
}

// Spread is the factor that keeps many tokens from outweighing a few.
func Spread(tokens Range) float32 { return float32(1 / math.Sqrt(float64(max(1, tokens.count())))) }

// LengthClass says which weight of a word applies in b.
func (b *Block) LengthClass() int {
	switch {
	case b.Weight < 35:
		return 0
	case b.Weight < 120:
		return 1
	}
	return 2
}

// LinearScores returns, for each block, the log-odds of being content by the names around it and by its words.
func (p *Page) LinearScores(vocabulary Vocabulary) (byNames, byWords []float32) {
	pulls := make([]Weights, len(p.Elements))
	for i := 1; i < len(p.Elements); i++ {
		e := &p.Elements[i]
		pull, spread := pulls[e.Parent], Spread(e.Names)
		if p.Narrows(i) {
			pull = Weights{pull[0] * Decay[0], pull[1] * Decay[1], pull[2] * Decay[2]}
		}
		for _, token := range p.Names[e.Names.From:e.Names.To] {
			w := vocabulary(token)
			pull = Weights{pull[0] + w[0]*spread, pull[1] + w[1]*spread, pull[2] + w[2]*spread}
		}
		pulls[i] = pull
	}
	byNames, byWords = make([]float32, len(p.Blocks)), make([]float32, len(p.Blocks))
	for i := range p.Blocks {
		b := &p.Blocks[i]
		byNames[i] = pulls[b.Owner][0] + pulls[b.Owner][1] + pulls[b.Owner][2]
		class := b.LengthClass()
		for _, token := range p.Words[b.Words.From:b.Words.To] {
			byWords[i] += vocabulary(token)[class]
		}
		byWords[i] *= Spread(b.Words)
	}
	return byNames, byWords
}

// Sigmoid turns log-odds into a probability.
func Sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(-float64(x)))) }

// Prior is the log-odds that a block is content by its length and links alone. The linear model
// learns what names and words add to it.
func (b *Block) Prior() float32 {
	return float32(0.6*math.Log(float64(min(b.Weight, 500))/60)) - 1.5*float32(b.linked)/float32(b.Weight)
}
