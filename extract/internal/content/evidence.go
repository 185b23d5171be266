package content

import "slices"

// Evidence is everything that the features of a page's blocks are computed from.
type Evidence struct {
	*Layout
	scores   []Scores
	estimate []float32 // how likely a reader is to want each block, by the linear model
	before   []totals  // before[i] sums blocks 0 to i-1
	places   []place
	peers    []peers
	families []family
	records  []int32 // the record that each element lies in, or 0
	familyOf []int32 // of each element
	page     pageFeatures

	core int32 // the element that best holds the estimated content
	lead int32 // the opening paragraph, as far as the linear model can tell
}

// totals are running sums over blocks, so that any range of them is summed by one subtraction.
type totals struct {
	weight, linked, prose           float32
	words, content                  float32 // the score of the words and the estimate, times weight
	prices, dates, authors, teasers float32 // counts of blocks
}

// place is how a block stands to the others.
type place struct {
	section        Range // from the last heading to the next
	peers          int32
	record, family int32 // the nearest element around it that a template repeats, or 0, and its kind

	copies    int32 // how many blocks have its text
	firstCopy int32 // the first of them
	repeated  bool  // that is another block

	toHeadline, toLead int32 // the smallest element that holds both it and that block

	// The mean estimate of about a sentence on each side.
	behind, ahead float32

	inDescription       float32 // the share of its first words that the description has
	pricesSinceHeadline int16
}

// newEvidence starts from the linear model's scores.
func newEvidence(l *Layout, scores []Scores) *Evidence {
	v := &Evidence{
		Layout:   l,
		scores:   scores,
		estimate: make([]float32, len(l.Blocks)),
		before:   make([]totals, len(l.Blocks)+1),
		places:   make([]place, len(l.Blocks)),
	}
	v.addUp()
	v.findCopies()
	v.findRecords()
	v.findPeers()
	v.findSections()
	v.lookAround()
	v.findCore()
	v.findLead()
	v.relate(v.Headline, func(at *place, e int32) { at.toHeadline = e })
	v.relate(v.lead, func(at *place, e int32) { at.toLead = e })
	v.describePage()
	return v
}

func (v *Evidence) addUp() {
	// The two scores overlap in what they know, so neither counts in full.
	const namesShare, wordsShare = 0.8, 0.7
	var prices int16
	for i := range v.All().To {
		b := &v.Blocks[i]
		v.estimate[i] = Sigmoid(b.Prior() + namesShare*v.scores[i].Names + wordsShare*v.scores[i].Words)
		v.before[i+1] = v.totalsAfter(i)

		words := v.Words[b.Words.From:][:min(b.words, maxWords)]
		at := &v.places[i]
		at.inDescription = overlap(words, v.description)
		at.pricesSinceHeadline = prices
		if i > v.Headline && b.Facts&Price != 0 {
			prices = min(prices+1, mostCounted)
		}
	}
}

// totalsAfter adds block i to the totals before it.
func (v *Evidence) totalsAfter(i int32) totals {
	b := &v.Blocks[i]
	zones := v.zones(i)
	weight := float32(b.Weight)
	t := v.before[i]
	t.weight += weight
	t.linked += float32(b.linked)
	t.prose += b.prose()
	t.words += weight * v.scores[i].Words
	t.content += weight * v.estimate[i]
	t.prices += flag(b.Facts&Price != 0)
	t.dates += flag(b.Facts&Date != 0)
	t.authors += flag(b.Facts&Name != 0)
	t.teasers += flag(b.isTeaser(zones))
	return t
}

// overlap is the share of two lists of words that they have in common.
func overlap(words, with []uint32) float32 {
	shared := 0
	for _, word := range words {
		if slices.Contains(with, word) {
			shared++
		}
	}
	return float32(shared) / float32(max(len(words), len(with), 1))
}

// teaserWeight is what a link must outweigh to be a headline, and not an item of a menu.
const teaserWeight = 25

// isTeaser reports whether b points at another page of the site: a linked headline, or an excerpt that breaks off.
func (b *Block) isTeaser(zones zone) bool {
	if b.ending == endsInEllipsis || zones&inCard != 0 {
		return true
	}
	linksWithinSite := (b.linked-b.local-b.offsite)*10 > b.Weight*8
	return linksWithinSite && (b.Weight > teaserWeight || zones&inHeading != 0)
}

func (v *Evidence) findSections() {
	start := int32(0)
	for i := int32(1); i <= v.All().To; i++ {
		if i < v.All().To && v.zones(i)&inHeading == 0 {
			continue
		}
		for j := start; j < i; j++ {
			v.places[j].section = Range{start, i}
		}
		start = i
	}
}

// relate gives each block the smallest element that holds both it and the anchor.
func (v *Evidence) relate(anchor int32, note func(at *place, element int32)) {
	if anchor < 0 {
		return
	}
	done := Range{anchor, anchor}
	for e := v.Blocks[anchor].Owner; ; e = v.Elements[e].Wider {
		held := v.Elements[e].Blocks
		for _, fresh := range [...]Range{{held.From, done.From}, {done.To, held.To}} {
			for i := fresh.From; i < fresh.To; i++ {
				note(&v.places[i], e)
			}
		}
		if e == 0 {
			return
		}
		done = held
	}
}

// lookAround notes how much content lies on each side of each block.
func (v *Evidence) lookAround() {
	var behind, ahead float32
	for i, p := range v.estimate {
		v.places[i].behind = behind
		behind = blend(behind, p, v.Blocks[i].Size())
	}
	for i, p := range slices.Backward(v.estimate) {
		v.places[i].ahead = ahead
		ahead = blend(ahead, p, v.Blocks[i].Size())
	}
}

// findCore finds the element in which likely text most outweighs unlikely text.
func (v *Evidence) findCore() {
	const breakEven = 0.4 // text that is less likely than this makes an element a worse core
	var best float32
	for i := range v.Elements {
		from, to := &v.before[v.Elements[i].Blocks.From], &v.before[v.Elements[i].Blocks.To]
		if gain := to.content - from.content - breakEven*(to.weight-from.weight); gain >= best {
			best = gain
			v.core = int32(i)
		}
	}
}

// blend moves an average towards value, the further the more text the value stands for.
func blend(average, value, size float32) float32 {
	const reach = 100 // about a sentence
	return average + (value-average)*size/(size+reach)
}

// findLead looks for a likely paragraph that comes soon after the headline, or that the description repeats.
func (v *Evidence) findLead() {
	const paragraph, aboveHeadline, halvedAfter = 200, 0.2, 600
	start := v.before[max(0, v.Headline)].content
	var best float32
	for i := range v.All().To {
		p := v.estimate[i]
		at := &v.places[i]
		score := p * p * (min(v.Blocks[i].prose(), paragraph) + LineWeight) * (1 + at.inDescription) * (1 + at.ahead)
		if i <= v.Headline {
			score *= aboveHeadline
		} else {
			score /= 1 + (v.before[i].content-start)/halvedAfter
		}
		if score > best {
			best = score
			v.lead = i
		}
	}
}

func (v *Evidence) sum(r Range) totals {
	a, b := &v.before[r.From], &v.before[r.To]
	return totals{
		b.weight - a.weight, b.linked - a.linked, b.prose - a.prose,
		b.words - a.words, b.content - a.content,
		b.prices - a.prices, b.dates - a.dates, b.authors - a.authors, b.teasers - a.teasers,
	}
}
