package content

import (
	"cmp"
	"math"
	"slices"
)

// Cost holds the numbers of the one rule by which blocks are kept. The trainer fits them.
//
// A block is worth its odds of being wanted, times (size + Fact) / size. Blocks are taken from the
// worthiest down, while their worth passes a bar that rises from 0 as the answer fills. So no answer
// is nearly empty while the page has text beyond its menus.
//
// Worth: Fact and Halfway, 1 hole each. Article, 0.014 of F1 on multi and 0.012 on world, at the price of 6 holes.
type Cost struct {
	Bar     float32 // the height that the bar rises towards
	Article float32 // its factor on a page that is all article, which a publisher strews with clutter
	Fact    float32 // the weight that any line is credited with, since it may hold the fact that was wanted
	Halfway float32 // the weight of kept text at which the bar is half as high
}

// even is the odds of a block that is as likely to be wanted as not. No page's bar is higher.
const even = 1

// applyCost keeps the blocks that are worth their length.
func (d *decision) applyCost() {
	d.bar = min(even, d.cost.Bar*float32(math.Pow(float64(d.cost.Article), float64(d.articleShare()))))
	d.storyEnd = d.findStoryEnd()
	worth := make([]float32, len(d.Blocks))
	var filled float32
	for i := range d.All().To {
		worth[i] = d.worth(i)
		if worth[i] >= d.bar {
			d.fates[i] = keptByCost
			filled += d.filling(i)
		}
	}
	// Menus, footers and promotions never fill an answer, however little else there is.
	var doubtful []int32
	for i := range d.All().To {
		if !d.fates[i].kept() && worth[i] >= d.barAt(filled) && !d.isSuspect(i) {
			doubtful = append(doubtful, i)
		}
	}
	slices.SortFunc(doubtful, func(a, b int32) int { return cmp.Compare(worth[b], worth[a]) })
	for n, i := range doubtful {
		isTied := n > 0 && worth[i] == worth[doubtful[n-1]]
		if worth[i] < d.barAt(filled) && !isTied {
			return
		}
		d.fates[i] = keptByCost
		filled += d.filling(i)
	}
}

// isSuspect reports whether block i is marked or placed as clutter, and so gets no benefit of the doubt.
func (d *decision) isSuspect(i int32) bool {
	isPromotion := d.zones(i)&inPromotion != 0 && d.zones(d.lead)&inPromotion == 0
	isLinkAbove := i < d.Headline && i < d.lead && d.Blocks[i].isBareLink()
	return isPromotion || isLinkAbove || d.isSiteWide(i) || d.isTeaserAfterStory(i)
}

// worth returns what block i is worth, on the scale of the page's bar.
func (d *decision) worth(i int32) float32 {
	const leastDoubt = 1e-4
	const teaserOdds = 2 // what one needs after a story, whose text it reads like
	worth := d.wanted[i] / max(leastDoubt, 1-d.wanted[i])
	isInText := i > d.lead && d.Elements[d.core].Blocks.Contains(i)
	if d.isSiteWide(i) && !isInText { // it stays only if it is likely
		return worth * d.bar / even
	}
	if d.isTeaserAfterStory(i) {
		return worth * d.bar / teaserOdds
	}
	b := &d.Blocks[i]
	isButton := b.isBareLink() && b.Weight <= minSubjectWeight
	if !isButton && !d.isSuspect(i) {
		size := d.length[i] + LineWeight
		worth *= (size + d.cost.Fact) / size
	}
	if d.isUnlikeAdverts(i) {
		worth *= d.bar / min(even, d.cost.Bar)
	}
	return worth
}

// isUnlikeAdverts reports whether block i is of a kind that an article's clutter seldom is, and so is
// judged as on any other page: a table, code or a footnote; or, beside the lead, a paragraph that is
// made like it, a quotation or a long list.
func (d *decision) isUnlikeAdverts(i int32) bool {
	const longList = 400
	zones := d.zones(i)
	if zones&(inTable|inCode|inFootnote) != 0 {
		return true
	}
	if !d.Elements[d.Around(d.lead)].Blocks.Contains(i) {
		return false
	}
	b := &d.Blocks[i]
	isLikeLead := d.boxOf(i).stamp == d.boxOf(d.lead).stamp && b.prose() > 0 && !b.IsLink()
	isLongList := zones&inItem != 0 && d.length[i] > longList
	return isLikeLead || isLongList || zones&inQuote != 0
}

func (d *decision) barAt(filled float32) float32 { return d.bar * filled / (filled + d.cost.Halfway) }

// filling is how much block i fills the answer. Headings without their text leave it as empty as it was.
func (d *decision) filling(i int32) float32 {
	isBareHeading := d.zones(i)&inHeading != 0 && !d.Blocks[i].IsLink()
	if isBareHeading || d.isSiteWide(i) || d.isTitle(&d.Blocks[i]) {
		return 0
	}
	return float32(d.Blocks[i].Weight)
}
