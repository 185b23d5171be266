package content

import "webfetch/extract/internal/dom"

// Under this estimate a heading is an advert's or a widget's, whatever follows it.
const hopelessHeading = 0.05

// attachHeadings gives a heading and its section one fate, and keeps a term with its definition.
// It goes backwards, so that a subsection is settled before the section that holds it.
// Worth: 1 hole and 1 fixture.
func (d *decision) attachHeadings() {
	nextKept := d.All().To
	for i := d.All().To - 1; i >= 0; i-- {
		introducesKept := nextKept == i+1 && nextKept < d.All().To
		switch {
		case d.headingLevel(i) == 0:
			if introducesKept && d.isTerm(i) {
				d.keep(i, keptWithSubject)
			}
		case d.sectionOf(i).Contains(nextKept):
			isSubtitle := d.Headline >= 0 && i == d.Headline+1 && d.Blocks[i].linked == 0
			if (introducesKept && !d.interrupts(i) || isSubtitle) && d.wanted[i] >= hopelessHeading {
				d.keep(i, keptWithSubject)
			}
		case d.fates[i].kept() && !d.needsNoSection(i):
			d.settleBareHeading(i)
		}
		if d.fates[i].kept() {
			nextKept = i
		}
	}
}

// interrupts reports whether heading i belongs to a teaser or a promotion, and not to the text that follows it.
// Worth: 0.0005 of F1 on world.
func (d *decision) interrupts(i int32) bool {
	isTeaserInArticle := d.bar == even && d.Blocks[i].isTeaser(d.zones(i))
	endsPromotion := d.zones(i)&^d.zones(i+1)&inPromotion != 0
	return isTeaserInArticle || endsPromotion
}

// isTerm reports whether block i is a term, or a line such as "Files:", that is there for the next block.
func (d *decision) isTerm(i int32) bool {
	endsOpen := d.Blocks[i].ending == endsInColon && d.wanted[i] >= hopelessHeading
	return (endsOpen || d.zones(i)&inTerm != 0) && d.Elements[d.Around(i)].Blocks.Contains(i+1)
}

func (l *Layout) headingLevel(i int32) int { return dom.HeadingLevel(l.boxOf(i).node) }

// sectionOf returns the blocks that heading i stands over.
func (d *decision) sectionOf(i int32) Range {
	level := d.headingLevel(i)
	end := d.places[i].section.To
	for end < d.All().To && d.headingLevel(end) > level {
		end = d.places[end].section.To
	}
	return Range{i + 1, end}
}

// needsNoSection reports whether heading i says something by itself, or never had text under it.
func (d *decision) needsNoSection(i int32) bool {
	b := &d.Blocks[i]
	saysSomething := b.linked > 0 || b.prose() > 0 || d.isLabel(i)
	return saysSomething || i == d.Headline || d.sectionOf(i).Count() == 0
}

// settleBareHeading brings in the section of a likely heading, as far as one element holds both.
// Any other heading goes with its section.
func (d *decision) settleBareHeading(heading int32) {
	fate := droppedWithSubject
	end := min(d.sectionOf(heading).To, d.Elements[d.Around(heading)].Blocks.To)
	for i := heading + 1; i < end && d.isLikely(heading); i++ {
		if d.fates[i] == droppedByCost && !d.isOffSubject(i) {
			d.fates[i] = keptWithSubject
			fate = d.fates[heading]
		}
	}
	d.fates[heading] = fate
}

// keepOwnLists keeps a heading and the list under it where they are later siblings of the lead, as an
// author's "Further reading" is. A site puts its boxes of links in elements of their own.
// Worth: 0.001 of recall on multi.
func (d *decision) keepOwnLists() {
	if !d.fates[d.lead].kept() {
		return
	}
	isItem := func(i int32) bool { return i < d.All().To && d.zones(i)&inItem != 0 && !d.isOffSubject(i) }
	text := d.boxOf(d.lead).Parent
	for i := d.lead + 1; i < d.All().To; i++ {
		isOwnHeading := d.boxOf(i).Parent == text && d.headingLevel(i) > 0 && !d.announcesOtherPages(i)
		if !isOwnHeading || !isItem(i+1) {
			continue
		}
		d.keep(i, keptWithSubject)
		for isItem(i+1) && d.Elements[text].Blocks.Contains(i+1) {
			i++
			d.keep(i, keptWithSubject)
		}
	}
}
