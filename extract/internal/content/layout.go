package content

import (
	"slices"
	"strings"

	"webfetch/extract/internal/dom"
)

// totals are running sums over blocks, so that any range of them is summed by one subtraction.
type totals struct {
	weight, linked, prose, headings float32
	names, words                    float32 // linear scores, times weight
	topical, teasing                float32 // weight of what shares words with the title; count of linked headlines and cut-off texts
	content                         float32 // the current estimate, times weight
}

// group is the blocks that one template repeats.
type group struct{ count, weight, linked, content, teasing, topical float32 }

// Layout is everything that the features of a page's blocks are computed from.
type Layout struct {
	*Page
	byNames, byWords []float32
	estimate         []float32 // the probability that each block is content, so far
	before           []totals  // before[i] sums blocks 0 to i-1
	places           []place
	groups           []group
	kind             pageKind
	threads          [][]post

	title, description []uint32
	core               int32 // the element that best holds the estimated content
	run                Range // the stretch of blocks that does
	peak               float32
	lead               int // the block at which the content most likely starts
}

// place is what a block has in common with others.
type place struct {
	group                  int32
	section                Range // from the last heading to the next
	copies                 int32 // blocks with the same text
	repeated               bool  // one of them comes earlier
	toHeadline             int32 // the smallest element that holds this block and the headline
	behind, ahead          float32
	farBehind              float32
	farAhead               float32
	commentsBefore         float32
	inTitle, inDescription float32 // the share of its first words that they have
	toLead                 int32   // the same as toHeadline, for the lead
	post                   int16   // which post of the longest thread it is in, from 1
	afterAuthor            int16
}

type pageKind struct{ article, product, thread, listing, commented, inMain, ownSection, posts, postedProse float32 }

// newLayout starts from the linear model's scores.
func newLayout(p *Page, byNames, byWords []float32) *Layout {
	count := len(p.Blocks)
	l := &Layout{Page: p, byNames: byNames, byWords: byWords, before: make([]totals, count+1), places: make([]place, count)}
	l.title, _ = wordsOf(p.info.Title)
	l.description, _ = wordsOf(p.info.Description)
	estimate := make([]float32, count)
	var commented, main float32
	for i := range p.Blocks {
		b := &p.Blocks[i]
		zones, w, t := p.Elements[b.Owner].zones, float32(b.Weight), l.before[i]
		t.weight, t.linked, t.prose = t.weight+w, t.linked+float32(b.linked), t.prose+b.prose()
		t.names, t.words, t.headings = t.names+w*byNames[i], t.words+w*byWords[i], t.headings+flag(zones&inHeading != 0)
		at := &l.places[i]
		words := l.Words[b.Words.From:b.Words.To]
		at.inTitle, at.inDescription = overlap(words, l.title), overlap(words, l.description)
		t.topical, t.teasing = t.topical+w*max(at.inTitle, at.inDescription), t.teasing+flag(b.teases(zones))
		l.before[i+1], at.commentsBefore = t, commented
		commented += b.prose() * flag(zones&inComment != 0)
		main += w * flag(zones&inMain != 0)
		estimate[i] = Sigmoid(b.Prior() + 0.8*byNames[i] + 0.7*byWords[i])
	}
	l.kind = kindOf(p.info.Types, p.info.URL)
	l.kind.commented, l.kind.inMain = ratio(commented, l.before[count].prose), ratio(main, l.before[count].weight)
	l.findRepeats()
	l.findSections()
	l.relate(l.headline, func(at *place, e int32) { at.toHeadline = e })
	l.placePosts()
	l.setEstimate(estimate)
	return l
}

// teases reports whether b points at another page: a linked headline, or an excerpt that breaks off.
func (b *Block) teases(zones zone) bool {
	return b.ending == endsInEllipsis || zones&inCard != 0 || b.linked*10 > b.Weight*8 && (b.Weight > 25 || zones&inHeading != 0)
}

// prose is the weight of b if it reads as sentences.
func (b *Block) prose() float32 {
	if b.Weight < 50 || b.stops+b.commas == 0 && b.Weight < 120 {
		return 0
	}
	return float32(b.Weight - b.linked)
}

func kindOf(types, url string) pageKind {
	_, address, _ := strings.Cut(strings.ToLower(url), "//")
	return pageKind{
		article: flag(dom.ContainsAny(types, "article", "blogposting")) + flag(strings.Contains(types, "newsarticle")),
		product: flag(strings.Contains(types, "product")) + flag(dom.ContainsAny(address, "/product", "/p/", "/shop/", "/item")),
		thread: flag(dom.ContainsAny(types, "discussion", "qapage", "question")) +
			flag(dom.ContainsAny(address, "forum", "thread", "topic", "/t/", "bbs", "discuss", "question", "community", "/comments/")),
		listing:    flag(dom.ContainsAny(types, "collection", "itemlist")) + flag(dom.ContainsAny(address, "/categor", "/collection", "/tag/", "/c/")),
		ownSection: float32(len(address) - strings.LastIndexByte(strings.TrimSuffix(address, "/"), '/')),
	}
}

func (l *Layout) findRepeats() {
	groups, firsts := make(map[uint32]int32, min(len(l.Blocks)/2, 1024)), make(map[uint32]int32, min(len(l.Blocks), 4096))
	for i := range l.Blocks {
		b, at := &l.Blocks[i], &l.places[i]
		path := l.Elements[b.box].path
		index, known := groups[path]
		if !known {
			index, l.groups = int32(len(l.groups)), append(l.groups, group{})
			groups[path] = index
		}
		g := &l.groups[index]
		g.count, g.weight, g.linked, at.group = g.count+1, g.weight+float32(b.Weight), g.linked+float32(b.linked), index

		own := l.sum(Range{int32(i), int32(i + 1)})
		g.teasing, g.topical = g.teasing+own.teasing, g.topical+own.topical

		first, seen := firsts[b.hash]
		if !seen {
			first, firsts[b.hash] = int32(i), int32(i)
		}
		l.places[first].copies++
		if at.repeated = seen; seen {
			at.copies = first // until the count is known
		}
	}
	for i := range l.places {
		if at := &l.places[i]; at.repeated {
			at.copies = l.places[at.copies].copies
		}
	}
}

func (l *Layout) findSections() {
	start := 0
	for i := 1; i <= len(l.Blocks); i++ {
		if i < len(l.Blocks) && l.zones(i)&inHeading == 0 {
			continue
		}
		for j := start; j < i; j++ {
			l.places[j].section = Range{int32(start), int32(i)}
		}
		start = i
	}
}

// relate gives each block the smallest element that holds both it and the anchor.
func (l *Layout) relate(anchor int, note func(at *place, element int32)) {
	if anchor < 0 {
		return
	}
	done := Range{int32(anchor), int32(anchor)}
	for e := l.Blocks[anchor].Owner; ; e = l.Elements[e].wider {
		held := l.Elements[e].blocks
		for _, fresh := range [...]Range{{held.From, done.From}, {done.To, held.To}} {
			for i := fresh.From; i < fresh.To; i++ {
				note(&l.places[i], e)
			}
		}
		if done = held; e == 0 {
			return
		}
	}
}

// setEstimate replaces the probabilities that the features describe each block's surroundings by.
func (l *Layout) setEstimate(estimate []float32) {
	l.estimate, l.peak = estimate, 0
	for i := range l.groups {
		l.groups[i].content = 0
	}
	var near, far, gain, best float32
	start := int32(0)
	l.run = Range{}
	for i, p := range estimate {
		w, at := float32(l.Blocks[i].Weight), &l.places[i]
		l.before[i+1].content = l.before[i].content + w*p
		l.groups[at.group].content += w * p
		at.behind, at.farBehind = near, far
		near, far = blend(near, p, w, 100), blend(far, p, w, 800)
		if gain <= 0 {
			gain, start = 0, int32(i)
		}
		if gain += w * (p - 0.5); gain > best {
			best, l.run = gain, Range{start, int32(i + 1)}
		}
		l.peak = max(l.peak, p)
	}
	near, far = 0, 0
	for i, p := range slices.Backward(estimate) {
		w := float32(l.Blocks[i].Weight)
		l.places[i].ahead, l.places[i].farAhead = near, far
		near, far = blend(near, p, w, 100), blend(far, p, w, 800)
	}
	l.core, best = 0, 0
	for i := range l.Elements {
		if t := l.sum(l.Elements[i].blocks); t.content-0.4*t.weight >= best {
			l.core, best = int32(i), t.content-0.4*t.weight
		}
	}
	l.lead = l.findLead()
	l.relate(l.lead, func(at *place, e int32) { at.toLead = e })
}

// findLead looks for a likely paragraph that comes soon after the headline, or that the description repeats.
func (l *Layout) findLead() int {
	lead, best := 0, float32(0)
	start := l.before[max(0, l.headline)].content
	for i, p := range l.estimate {
		score := p * p * (min(l.Blocks[i].prose(), 200) + 10) * (1 + l.places[i].inDescription) * (1 + l.places[i].ahead)
		if passed := l.before[i].content - start; i <= l.headline {
			score *= 0.2
		} else {
			score /= 1 + passed/600
		}
		if score > best {
			lead, best = i, score
		}
	}
	return lead
}

// blend moves an average towards value, the further the more text the value stands for.
func blend(average, value, weight, reach float32) float32 {
	return average + (value-average)*(weight+10)/(weight+10+reach)
}

func (l *Layout) sum(r Range) totals {
	a, b := &l.before[r.From], &l.before[r.To]
	return totals{b.weight - a.weight, b.linked - a.linked, b.prose - a.prose, b.headings - a.headings,
		b.names - a.names, b.words - a.words, b.topical - a.topical, b.teasing - a.teasing, b.content - a.content}
}

func (p *Page) zones(block int) zone { return p.Elements[p.Blocks[block].Owner].zones }

func flag(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

func ratio(part, whole float32) float32 { return part / (whole + 1) }
