package content

import "webfetch/extract/internal/dom"

// Some blocks mean nothing alone: a name, date or score, a quotation in a post, a heading, a term.
// Each has a subject, and shares its fate.

// minSubjectWeight is the least that dropped text weighs to be what a label is about, and not a button beside it.
const minSubjectWeight = 15

// ownPrices is how many of the first prices after the headline are the page's own: the price, and what it was.
const ownPrices = 2

// isLabel reports whether block i says who, when or how much about some other text.
func (d *decision) isLabel(i int32) bool {
	b := &d.Blocks[i]
	return b.Facts&^Caption != 0 && (b.prose() == 0 || b.Facts&Date != 0 && b.ending != endsInStop)
}

// isEvent reports whether block i is a dated line that follows a post, such as that an issue was closed.
func (d *decision) isEvent(i int32) bool {
	return d.kind == threadPage && i > 0 && d.Blocks[i].isDate() && !d.isInPost(i) && d.isInPost(i-1) && d.fates[i-1].kept()
}

// isUnnamedLabel reports whether block i is a short line that differs from record to record, as a name does.
func (d *decision) isUnnamedLabel(i int32) bool {
	return d.Blocks[i].Weight <= teaserWeight && d.varies(i) && d.peers[d.places[i].peers].count > 1
}

// varies reports whether the peers of block i mostly differ, unlike a template's buttons.
func (d *decision) varies(i int32) bool {
	s := &d.peers[d.places[i].peers]
	return s.copied*2 < s.count
}

// attachLabels gives the text of each record, its labels and its quotations one fate.
func (d *decision) attachLabels() {
	hasSubject := d.completeRecords()
	textBefore := d.countKept(func(i int32) bool { return !d.isLabel(i) })
	isKept := func(record int32) bool { return textBefore.within(d.Elements[record].Blocks) > 0 }
	for i := range d.All().To {
		record, kept := d.places[i].record, d.fates[i].kept()
		quoted := d.kind == threadPage && d.IsQuoted(i)
		if record != 0 && !isKept(record) && (quoted || !hasSubject[record]) { // quotations and boxes of labels repeat, too
			record = d.records[d.Elements[record].Parent]
		}
		switch {
		case d.isEvent(i):
			d.keepLabel(i, bylineBar)
		case record == 0 || !quoted && !d.isLabel(i) && !d.isUnnamedLabel(i):
		case !kept && isKept(record) && (d.wanted[i] >= labelBar || quoted && d.wanted[i] >= trustedBar):
			d.fates[i] = keptWithSubject
		case kept && !isKept(record) && hasSubject[record] && !d.standsAlone(i):
			d.fates[i] = droppedWithSubject
		}
	}
	const linesAboveTitle = 2
	for _, isOfKind := range [...]func(*Block) bool{(*Block).isName, (*Block).isDate} {
		d.signPosts(isOfKind, isKept)
		if d.kind == threadPage { // the opening post is often made unlike the replies
			d.keepByline(isOfKind, linesAboveTitle, referenceBar)
		}
	}
	d.keepByline(func(b *Block) bool { return b.Facts&(Name|Date) != 0 }, 0, bylineBar)
}

// standsAlone reports whether label i is about the page, whatever record it is in.
func (d *decision) standsAlone(i int32) bool {
	b := &d.Blocks[i]
	return d.kind == referencePage || b.prose() > 0 || b.Facts&Attachment != 0 || b.Facts&Price != 0 && d.places[i].pricesSinceHeadline < ownPrices
}

// completeRecords keeps what tells a record from its siblings, such as a card's title, if anything of
// the record is kept. It returns, by element, whether a record has such text.
func (d *decision) completeRecords() (hasSubject []bool) {
	hasSubject = make([]bool, len(d.Elements))
	keptBefore := d.countKept(func(int32) bool { return true })
	for i := range d.All().To {
		at, b := &d.places[i], &d.Blocks[i]
		if at.record == 0 || d.isLabel(i) || b.Weight < minSubjectWeight || !d.varies(i) || d.isMenu(Range{i, i + 1}) {
			continue
		}
		hasSubject[at.record] = true
		if !d.fates[i].kept() && d.kind != articlePage && d.wanted[i] >= subjectBar*d.scale && keptBefore.within(d.Elements[at.record].Blocks) > 0 {
			d.fates[i] = keptWithSubject
		}
	}
	return hasSubject
}

// tally counts blocks: tally[i] is how many there are before block i.
type tally []int32

func (t tally) within(r Range) int32 { return t[r.To] - t[r.From] }

func (d *decision) countKept(counts func(block int32) bool) tally {
	t := make(tally, len(d.Blocks)+1)
	for i := range d.All().To {
		t[i+1] = t[i] + int32(flag(d.fates[i].kept() && counts(i)))
	}
	return t
}

// keepByline keeps the likeliest line of some kind between the text and a few lines above the headline,
// and its like siblings.
func (d *decision) keepByline(isOfKind func(*Block) bool, above int32, bar float32) {
	const reach = 8
	if d.Headline < 0 || !d.fates[d.lead].kept() {
		return
	}
	best, lines := int32(-1), Range{max(0, d.Headline-above), min(d.lead, d.Headline+reach)}
	for i := lines.From; i < lines.To; i++ {
		if d.isLabel(i) && isOfKind(&d.Blocks[i]) && d.isLikelier(i, best) {
			best = i
		}
	}
	if best < 0 || d.wanted[best] < bar {
		return
	}
	for i := lines.From; i < lines.To; i++ {
		if d.places[i].peers == d.places[best].peers && isOfKind(&d.Blocks[i]) { // such as each author of a paper
			d.keepLabel(i, 0)
		}
	}
}

// isLikelier reports whether block i is a better label than another, which may be -1. One that is kept is best.
func (d *decision) isLikelier(i, other int32) bool {
	return other < 0 || !d.fates[other].kept() && (d.fates[i].kept() || d.wanted[i] > d.wanted[other])
}

func (d *decision) keepLabel(i int32, bar float32) {
	if !d.fates[i].kept() && d.wanted[i] >= bar {
		d.fates[i] = keptWithSubject
	}
}

// signPosts gives each post that is kept without a line of some kind the likeliest one that it has.
func (d *decision) signPosts(isOfKind func(*Block) bool, isKept func(record int32) bool) {
	best := map[int32]int32{}
	for i := range d.All().To {
		if record := d.places[i].record; isOfKind(&d.Blocks[i]) && d.isLabel(i) && d.isInPost(i) && !d.IsQuoted(i) && isKept(record) {
			if other, found := best[record]; !found || d.isLikelier(i, other) {
				best[record] = i
			}
		}
	}
	for _, i := range best {
		d.keepLabel(i, trustedBar)
	}
}

// isName is false for the counts and dates that stand in an author's box.
func (b *Block) isName() bool {
	return b.Facts&(Name|Date) == Name && b.Weight-b.digits-b.commas-b.stops > 1
}
func (b *Block) isDate() bool { return b.Facts&Date != 0 }

// attachHeadings keeps a heading or a term when what follows it is kept, and drops a heading whose section is not.
func (d *decision) attachHeadings() {
	// keptUnder[n] says whether anything is kept between here and the next heading of level n or above.
	var keptUnder [7]bool
	for i := d.All().To - 1; i >= 0; i-- {
		level, kept := dom.HeadingLevel(d.boxOf(i).node), d.fates[i].kept()
		introduces := !kept && i+1 < d.All().To && d.fates[i+1].kept()
		switch {
		case level == 0 && introduces && d.zones(i)&inTerm != 0 && d.Elements[d.Around(i)].Blocks.Contains(i+1),
			introduces && keptUnder[level] && d.wanted[i] >= headingBar:
			d.fates[i] = keptWithSubject
		case level > 0 && kept && !keptUnder[level] && d.wanted[i] < loneHeadingBar && d.Blocks[i].linked == 0 && !d.isLabel(i) && d.places[i].section.Count() > 1:
			d.fates[i] = droppedWithSubject
		}
		for n := 1; n < len(keptUnder); n++ {
			keptUnder[n] = (level == 0 || n < level) && (keptUnder[n] || d.fates[i].kept())
		}
	}
}
