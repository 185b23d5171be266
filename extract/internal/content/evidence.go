package content

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// Evidence is everything that the features of a page's blocks are computed from.
type Evidence struct {
	*Layout
	scores   []Scores
	estimate []float32 // how likely a reader is to want each block, by the linear model
	before   []totals  // before[i] sums blocks 0 to i-1
	places   []place
	slots    []slot
	families []family
	records  []int32 // the record that each element lies in, or 0
	page     pageFeatures

	core int32 // the element that best holds the estimated content
	run  Range // the stretch of blocks that does
	lead int32 // the block at which the content most likely starts
}

// totals are running sums over blocks, so that any range of them is summed by one subtraction.
type totals struct {
	weight, linked, prose, onTopic float32
	names, words, inside, content  float32 // the linear scores and the estimate, times weight
	// The rest are counts of blocks.
	headings, prices, dates, authors float32
	rivals                           float32 // headings that are as high as the headline, or made like it
	teasers                          float32
}

// place is how a block stands to the others.
type place struct {
	section                Range // from the last heading to the next
	slot                   int32
	record, family         int32 // the nearest element around it that a template repeats, or 0, and its kind
	copies                 int32 // blocks with the same text
	toHeadline, toLead     int32 // the smallest element that holds both it and that block
	behind, ahead          float32
	farBehind, farAhead    float32
	commentsBefore         float32
	inTitle, inDescription float32 // the share of its first words that they have
	pricesSinceHeadline    int16
	repeated               bool // one of its copies comes earlier
}

// newEvidence starts from the linear model's scores.
func newEvidence(l *Layout, scores []Scores) *Evidence {
	count := len(l.Blocks)
	v := &Evidence{Layout: l, scores: scores, estimate: make([]float32, count), before: make([]totals, count+1), places: make([]place, count)}
	v.addUp()
	v.findRecords()
	v.findSlots()
	v.findSections()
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
	var commented float32
	var prices int16
	for i := range v.All().To {
		b, at, zones, t := &v.Blocks[i], &v.places[i], v.zones(i), &v.before[i]
		w, words := float32(b.Weight), v.Words[b.Words.From:b.Words.From+min(b.words, maxWords)]
		v.estimate[i] = Sigmoid(b.Prior() + namesShare*v.scores[i].Names + wordsShare*v.scores[i].Words)
		at.inTitle, at.inDescription = overlap(words, v.title), overlap(words, v.description)
		at.commentsBefore, at.pricesSinceHeadline = commented, prices
		v.before[i+1] = totals{
			t.weight + w, t.linked + float32(b.linked), t.prose + b.prose(), t.onTopic + float32(b.onTopic),
			t.names + w*v.scores[i].Names, t.words + w*v.scores[i].Words, t.inside + w*v.scores[i].Inside, t.content + w*v.estimate[i],
			t.headings + flag(zones&inHeading != 0), t.prices + flag(b.Facts&Price != 0), t.dates + flag(b.Facts&Date != 0), t.authors + flag(b.Facts&Name != 0),
			t.rivals + flag(v.isRival(i)), t.teasers + flag(b.isTeaser(zones)),
		}
		commented += b.prose() * flag(zones&inComment != 0)
		if i > v.Headline && b.Facts&Price != 0 {
			prices = min(prices+1, mostCounted)
		}
	}
}

func (v *Evidence) isRival(i int32) bool {
	if v.Headline < 0 || i == v.Headline {
		return false
	}
	own, headline := v.boxOf(i), v.boxOf(v.Headline)
	return own.node.DataAtom == atom.H1 || own.stamp == headline.stamp && v.zones(i)&inHeading != 0
}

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
	return b.ending == endsInEllipsis || zones&inCard != 0 || (b.linked-b.local-b.offsite)*10 > b.Weight*8 && (b.Weight > teaserWeight || zones&inHeading != 0)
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
		if done = held; e == 0 {
			return
		}
	}
}

// findCore finds where the estimated content is densest, and how much lies on each side of each block.
func (v *Evidence) findCore() {
	const near, far = 100, 800 // about a sentence, and a few paragraphs
	var behind, farBehind, ahead, farAhead, gain, best float32
	start := int32(0)
	for i, p := range v.estimate {
		w, at := float32(v.Blocks[i].Weight), &v.places[i]
		at.behind, at.farBehind = behind, farBehind
		behind, farBehind = blend(behind, p, w, near), blend(farBehind, p, w, far)
		if gain <= 0 {
			gain, start = 0, int32(i)
		}
		if gain += w * (p - 0.5); gain > best {
			best, v.run = gain, Range{start, int32(i + 1)}
		}
	}
	for i, p := range slices.Backward(v.estimate) {
		w, at := float32(v.Blocks[i].Weight), &v.places[i]
		at.ahead, at.farAhead = ahead, farAhead
		ahead, farAhead = blend(ahead, p, w, near), blend(farAhead, p, w, far)
	}
	const breakEven = 0.4 // text that is less likely than this makes an element a worse core
	best = 0
	for i := range v.Elements {
		from, to := &v.before[v.Elements[i].Blocks.From], &v.before[v.Elements[i].Blocks.To]
		if gain := to.content - from.content - breakEven*(to.weight-from.weight); gain >= best {
			v.core, best = int32(i), gain
		}
	}
}

// blend moves an average towards value, the further the more text the value stands for.
func blend(average, value, weight, reach float32) float32 {
	return average + (value-average)*(weight+LineWeight)/(weight+LineWeight+reach)
}

// LineWeight is what a block counts for beyond its text, for being a line of its own.
const LineWeight = 10

// findLead looks for a likely paragraph that comes soon after the headline, or that the description repeats.
func (v *Evidence) findLead() {
	const paragraph, aboveHeadline, halvedAfter = 200, 0.2, 600
	best, start := float32(0), v.before[max(0, v.Headline)].content
	for i := range v.All().To {
		p, at := v.estimate[i], &v.places[i]
		score := p * p * (min(v.Blocks[i].prose(), paragraph) + LineWeight) * (1 + at.inDescription) * (1 + at.ahead)
		if i <= v.Headline {
			score *= aboveHeadline
		} else {
			score /= 1 + (v.before[i].content-start)/halvedAfter
		}
		if score > best {
			v.lead, best = i, score
		}
	}
}

func (v *Evidence) describePage() {
	all, core := v.sum(v.All()), v.sum(v.Elements[v.core].Blocks)
	var commented, main, code, local, peak float32
	for i := range v.All().To {
		b, zones := &v.Blocks[i], v.zones(i)
		commented += b.prose() * flag(zones&inComment != 0)
		main += float32(b.Weight) * flag(zones&inMain != 0)
		code, local, peak = code+float32(b.code), local+float32(b.local), max(peak, v.estimate[i])
	}
	var posts family
	for _, f := range v.families[1:] {
		if f.isPosts() && f.prose > posts.prose {
			posts = f
		}
	}
	types := v.info.Types
	_, address, _ := strings.Cut(strings.ToLower(v.info.URL), "//")
	v.page = pageFeatures{
		weight: all.weight, prose: all.prose, content: all.content, linked: ratio(all.linked, all.weight), contentOfProse: ratio(all.content, all.prose),
		peak: peak, commented: ratio(commented, all.prose), inMain: ratio(main, all.weight), code: ratio(code, all.weight), local: ratio(local, all.linked),
		inCore: ratio(core.content, all.content), coreWeight: ratio(core.weight, all.weight), prices: all.prices,
		posts: posts.count, postedProse: ratio(posts.prose, all.prose),
		described: flag(v.info.Description != "") + flag(len(types) > 1), dated: flag(v.info.Date != ""),
		article: flag(dom.ContainsAny(types, "article", "blogposting")) + flag(strings.Contains(types, "newsarticle")),
		product: flag(strings.Contains(types, "product")) + flag(dom.ContainsAny(address, "/product", "/p/", "/shop/", "/item", "/dp/")),
		thread: flag(dom.ContainsAny(types, "discussion", "qapage", "question")) +
			flag(dom.ContainsAny(address, "forum", "thread", "topic", "/t/", "bbs", "discuss", "question", "community", "/comments/", "/issues/")),
		listing:     flag(dom.ContainsAny(types, "collection", "itemlist")) + flag(dom.ContainsAny(address, "/categor", "/collection", "/tag/", "/c/")),
		lastSegment: float32(len(address) - strings.LastIndexByte(strings.TrimSuffix(address, "/"), '/')),
	}
}

func (v *Evidence) sum(r Range) totals {
	a, b := &v.before[r.From], &v.before[r.To]
	return totals{
		b.weight - a.weight, b.linked - a.linked, b.prose - a.prose, b.onTopic - a.onTopic,
		b.names - a.names, b.words - a.words, b.inside - a.inside, b.content - a.content,
		b.headings - a.headings, b.prices - a.prices, b.dates - a.dates, b.authors - a.authors,
		b.rivals - a.rivals, b.teasers - a.teasers,
	}
}
