package content

import (
	"slices"

	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// MaxFeatures is the length of a row, which one byte can index.
const MaxFeatures = 256

// Features appends the description of block i to row. Training and use both call it, and the trees
// know a feature by its position: any change here needs a new model.
func (l *Layout) Features(row []float32, i int) []float32 {
	row = l.ownFeatures(row, i)
	row = l.placeFeatures(row, i)
	row = l.leadFeatures(row, i)
	row = l.neighbourFeatures(row, i)
	row = l.ancestorFeatures(row, i)
	all, k := &l.before[len(l.Blocks)], &l.kind
	return append(row, all.weight, all.prose, all.content, ratio(all.linked, all.weight), ratio(all.content, all.prose), l.peak,
		k.article, k.product, k.thread, k.listing, k.commented, k.inMain, k.ownSection, k.posts, k.postedProse)
}

func (l *Layout) ownFeatures(row []float32, i int) []float32 {
	b := &l.Blocks[i]
	w, box := float32(b.Weight), &l.Elements[b.box]
	row = append(row, l.estimate[i], l.byNames[i], l.byWords[i], w, float32(b.linked)/w, float32(b.links), float32(b.bold)/w, float32(b.italic)/w,
		float32(b.stops), float32(b.commas)/w, float32(b.digits)/w, float32(b.capitals)/w, float32(b.symbols)/w, float32(b.ending),
		float32(b.texts.count())/w, flag(b.afterImage), l.places[i].inTitle, l.places[i].inDescription,
		float32(dom.HeadingLevel(box.node)), flag(box.node.DataAtom == atom.P), flag(box.node.DataAtom == atom.Li),
		float32(box.blocks.count()), float32(box.images), float32(box.Names.count()), float32(box.depth-l.Elements[l.core].depth))
	zones := l.zones(i)
	for z := inNav; z <= inCard; z <<= 1 {
		row = append(row, flag(zones&z != 0))
	}
	return row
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

func (l *Layout) placeFeatures(row []float32, i int) []float32 {
	at, all, here := &l.places[i], &l.before[len(l.Blocks)], &l.before[i]
	g, section, core := &l.groups[at.group], l.sum(at.section), l.Elements[l.core].blocks
	row = append(row, progress(here.weight, all.weight), progress(here.prose, all.prose), progress(here.content, all.content),
		here.content, all.content-l.before[i+1].content, at.commentsBefore, float32(at.copies), flag(at.repeated), float32(at.post), float32(at.afterAuthor),
		g.count, g.weight/g.count, ratio(g.weight, all.weight), ratio(g.linked, g.weight), g.content/g.weight, ratio(g.content, all.content),
		g.teasing/g.count, g.topical/g.weight, section.teasing/float32(at.section.count()),
		section.weight, ratio(section.content, section.weight), ratio(section.linked, section.weight), ratio(section.prose, section.weight),
		l.byWords[at.section.From], l.estimate[at.section.From], float32(int32(i)-at.section.From),
		l.distance(i, core), l.distance(i, l.run), ratio(l.sum(core).content, all.content),
		progress(here.weight-l.before[core.From].weight, l.sum(core).weight))
	if l.headline < 0 {
		return append(row, -1e6, -1e6, -1e6, -1, -1, -1)
	}
	head, shared := &l.before[l.headline], l.sum(l.Elements[at.toHeadline].blocks)
	return append(row, float32(i-l.headline), here.prose-head.prose, here.linked-head.linked,
		ratio(shared.prose, all.prose), ratio(shared.weight, all.weight), ratio(shared.content, all.content))
}

// leadFeatures say what lies between the start of the content and block i. Teasers and comments
// read like content, but clutter parts them from it.
func (l *Layout) leadFeatures(row []float32, i int) []float32 {
	at, shared := &l.places[i], &l.Elements[l.places[i].toLead]
	span := Range{int32(min(i, l.lead)), int32(max(i, l.lead))}
	between, around, lead := l.sum(span), l.sum(shared.blocks), &l.Elements[l.Blocks[l.lead].box]
	return append(row, float32(i-l.lead), between.weight-between.content, ratio(between.content, between.weight), between.teasing, between.headings,
		flag(at.group == l.places[l.lead].group), around.content/around.weight, around.linked/around.weight, around.teasing/around.weight,
		float32(lead.depth-shared.depth), float32(l.Elements[l.Blocks[i].box].depth-shared.depth), l.estimate[l.lead],
		l.groups[l.places[l.lead].group].content)
}

// progress is how far along a text a place is. The opening and the close of a long text are no
// longer than those of a usual one, so all the rest of it counts as its middle.
func progress(passed, whole float32) float32 {
	const usual = 10_000
	switch {
	case whole <= usual:
		return ratio(passed, whole)
	case passed < usual/2:
		return passed / usual
	}
	return max(0.5, 1-(whole-passed)/usual)
}

// distance is the weight of the text between block i and a range: negative before it, zero within.
func (l *Layout) distance(i int, r Range) float32 {
	switch {
	case int32(i) < r.From:
		return l.before[i].weight - l.before[r.From].weight
	case int32(i) >= r.To:
		return l.before[i+1].weight - l.before[r.To].weight
	}
	return 0
}

func (l *Layout) neighbourFeatures(row []float32, i int) []float32 {
	at := &l.places[i]
	row = append(row, at.behind, at.ahead, at.farBehind, at.farAhead, min(at.behind, at.ahead))
	for _, j := range [...]int{i - 1, i + 1} {
		if j < 0 || j == len(l.Blocks) {
			row = append(row, -1, -1, -1, -1, -1, 0)
			continue
		}
		b := &l.Blocks[j]
		row = append(row, l.estimate[j], float32(b.Weight), float32(b.linked)/float32(b.Weight), flag(l.places[j].group == at.group),
			flag(l.zones(j)&inHeading != 0), float32(l.Elements[b.box].depth-l.Elements[l.Blocks[i].box].depth))
	}
	return row
}

// ancestorFeatures describes the four enclosing elements that each hold more than the last.
func (l *Layout) ancestorFeatures(row []float32, i int) []float32 {
	all, e := &l.before[len(l.Blocks)], &l.Elements[l.Blocks[i].Owner]
	for level := range 4 {
		if level > 0 || e.blocks.count() == 1 {
			e = &l.Elements[e.wider]
		}
		t, count := l.sum(e.blocks), float32(e.blocks.count())
		per := 1 / t.weight
		row = append(row, t.content*per, t.linked*per, t.prose*per, t.names*per, t.words*per, ratio(t.prose, all.prose),
			ratio(t.content, all.content), t.weight/count, t.topical*per, t.teasing*per)
		if level < 2 {
			row = append(row, count, t.weight, t.headings/count, float32(e.images)/count, float32(int32(i)-e.blocks.From)/count)
		}
	}
	return row
}
