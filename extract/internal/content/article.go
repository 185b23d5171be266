package content

import (
	"strings"

	"webfetch/extract/internal/dom"
)

// saysArticle reports whether the page is dated or calls itself an article, and is no thread, paper or
// entry of a catalogue.
// Worth: 1 hole, for taking a page with many prices for a shop.
func (d *decision) saysArticle() bool {
	page := &d.page
	isThread := page.thread > 0 && page.article < 2
	isPaper := d.info.FullText != "" || strings.Contains(d.info.Types, "scholarly")
	if isThread || isPaper {
		return false
	}
	const manyPrices = 8
	isShop := page.product > 0 || page.prices >= manyPrices
	isEntry := isShop || dom.ContainsAny(d.info.Types, "movie", "book", "music", "episode", "software")
	return page.article > 0 || page.dated > 0 && !isEntry
}

// articleShare is how much of the expected content is sure prose outside any post, or 0 on a page that is no article.
func (d *decision) articleShare() float32 {
	if !d.saysArticle() {
		return 0
	}
	var prose, all float32
	for i := range d.All().To {
		if d.isSiteWide(i) {
			continue
		}
		expected := d.wanted[i] * d.Blocks[i].Size()
		all += expected
		if d.Blocks[i].prose() > 0 && !d.families[d.places[i].family].isDiscussion() {
			prose += d.wanted[i] * expected
		}
	}
	return ratio(prose, all)
}

// findStoryEnd returns where a story's last paragraph ends, or else where the page does.
// A story is an article with a dateline and a sure lead, which a list that calls itself an article lacks.
// Worth: 0.014 of F1 on magic.
func (d *decision) findStoryEnd() int32 {
	const sure = 0.8
	hasSureLead := d.lead > d.Headline && d.wanted[d.lead] >= sure && d.Blocks[d.lead].prose() > 0
	if d.Headline < 0 || !hasSureLead || !d.saysArticle() {
		return d.All().To
	}
	for i := d.Headline + 1; i < min(d.lead, d.Headline+headLines); i++ {
		if d.Blocks[i].isDate() && !d.isInOneOfSeveralPosts(i) {
			return d.endUnlessIntroduction(d.lastLikeLead() + 1)
		}
	}
	return d.All().To
}

// endUnlessIntroduction returns the page's end if the likely prose after end dwarfs that before it,
// as the entries of a guide do its opening.
// Worth: 1 hole, of nearly the whole page.
func (d *decision) endUnlessIntroduction(end int32) int32 {
	const dwarfs = 10
	var before, after float32
	for i := range d.All().To {
		prose := d.Blocks[i].prose() * flag(d.isLikely(i))
		if i < end {
			before += prose
		} else {
			after += prose
		}
	}
	if after > dwarfs*before {
		return d.All().To
	}
	return end
}

func (d *decision) lastLikeLead() int32 {
	last := d.All().To - 1
	for d.places[last].peers != d.places[d.lead].peers {
		last--
	}
	return last
}

// isTeaserAfterStory reports whether block i follows a story, and is a teaser or lies in a short record with one.
func (d *decision) isTeaserAfterStory(i int32) bool {
	const excerpt = 400
	if i < d.storyEnd {
		return false
	}
	blocks := Range{i, i + 1}
	if record := d.places[i].record; record != 0 && !d.Blocks[i].IsLink() {
		blocks = d.Elements[record].Blocks
	}
	t := d.sum(blocks)
	return t.teasers > 0 && t.prose < excerpt
}
