package content

import "math"

// Weights are what the linear model knows of one token. For a name the first three are its pull on
// text that is just inside, further inside, and anywhere inside; for a word, its pull on a short, a
// medium and a long block. The last is InsideWeight.
type Weights [4]float32

// InsideWeight is the index of a token's pull on a block that lies among content. "Share" says
// little beside a menu's words, and much beside an article's.
const InsideWeight = 3

// Decay is how much of each pull passes from an element to a child that holds less text.
var Decay = Weights{0.3, 0.7, 1, 0.5}

// Vocabulary gives the weights of a token.
type Vocabulary func(token uint32) Weights

// Scores are what the linear model adds to a block's prior log-odds of being wanted.
type Scores struct {
	Names  float32 // by the names of the elements around it
	Words  float32 // by its words
	Inside float32 // by both, supposing that it lies among content
}

// Narrows reports whether element i holds fewer blocks than its parent. Wrappers that do not are
// one step of the way down together.
func (l *Layout) Narrows(i int) bool {
	e := &l.Elements[i]
	return e.Blocks != l.Elements[e.Parent].Blocks
}

// Spread is the factor that keeps many tokens from outweighing a few.
func Spread(tokens Range) float32 { return float32(1 / math.Sqrt(float64(max(1, tokens.Count())))) }

// LengthClass says which weight of a word applies in b.
func (b *Block) LengthClass() int {
	const phrase, sentence = 35, 120
	return int(flag(b.Weight >= phrase) + flag(b.Weight >= sentence))
}

// LinearScores returns the scores of each block.
func (l *Layout) LinearScores(vocabulary Vocabulary) []Scores {
	pulls := l.pullsOfNames(vocabulary)
	scores := make([]Scores, len(l.Blocks))
	for i := range l.Blocks {
		b := &l.Blocks[i]
		class := b.LengthClass()
		var words, inside float32
		for _, token := range l.Words[b.Words.From:b.Words.To] {
			w := vocabulary(token)
			words += w[class]
			inside += w[InsideWeight]
		}
		pull := &pulls[b.Owner]
		spread := Spread(b.Words)
		scores[i] = Scores{
			Names:  pull[0] + pull[1] + pull[2],
			Words:  words * spread,
			Inside: pull[InsideWeight] + inside*spread,
		}
	}
	return scores
}

// pullsOfNames returns, for each element, the pull of its own names and what is left of its ancestors'.
func (l *Layout) pullsOfNames(vocabulary Vocabulary) []Weights {
	pulls := make([]Weights, len(l.Elements))
	for i := 1; i < len(l.Elements); i++ {
		e := &l.Elements[i]
		pull := pulls[e.Parent]
		if l.Narrows(i) {
			pull = Weights{pull[0] * Decay[0], pull[1] * Decay[1], pull[2] * Decay[2], pull[3] * Decay[3]}
		}
		spread := Spread(e.Names)
		for _, token := range l.Names[e.Names.From:e.Names.To] {
			w := vocabulary(token)
			pull = Weights{pull[0] + w[0]*spread, pull[1] + w[1]*spread, pull[2] + w[2]*spread, pull[3] + w[3]*spread}
		}
		pulls[i] = pull
	}
	return pulls
}

// Sigmoid turns log-odds into a probability.
func Sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(-float64(x)))) }

// Prior is the log-odds that a block is wanted by its length and links alone.
func (b *Block) Prior() float32 {
	// The odds are even for a short sentence, and stop rising at a long paragraph.
	const even, longest, perLogLength, perLinkShare = 60, 500, 0.6, 1.5
	byLength := float32(perLogLength * math.Log(float64(min(b.Weight, longest))/even))
	return byLength - perLinkShare*float32(b.linked)/float32(b.Weight)
}
