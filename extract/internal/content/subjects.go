package content

import "webfetch/extract/internal/dom"

// Some blocks mean nothing alone: a name, date or score, a quotation in a post, a heading, a term.
// Each has a subject, and shares its fate.

// minSubjectWeight is the least that dropped text weighs to be what a label is about, and not a button beside it.
const minSubjectWeight = 15

// isLabel reports whether block i says who, when or how much about some other text.
func (d *decision) isLabel(i int32) bool {
	b := &d.Blocks[i]
	return b.Facts&^Caption != 0 && (b.prose() == 0 || b.Facts&Date != 0 && b.ending != endsInStop)
}

// attachLabels gives the labels and quotations of each record, and its text, one fate.
func (d *decision) attachLabels() {
	subjects := d.findSubjects()
	keptBefore := make([]int32, len(d.Blocks)+1) // counts the text that is kept
	for i := range d.All().To {
		record := d.places[i].record
		if d.kind != articlePage && subjects[record] == i+1 && !d.fates[i].kept() && d.units[record].fate.kept() && d.wanted[i] >= subjectBar {
			d.fates[i] = keptWithSubject
		}
		keptBefore[i+1] = keptBefore[i] + int32(flag(d.fates[i].kept() && !d.isLabel(i)))
	}
	isKept := func(record int32) bool {
		return keptBefore[d.Elements[record].Blocks.To] > keptBefore[d.Elements[record].Blocks.From]
	}
	for i := range d.All().To {
		record, kept := d.places[i].record, d.fates[i].kept()
		quoted := d.kind == threadPage && d.IsQuoted(i)
		if quoted && record != 0 && !isKept(record) { // quotations repeat, too
			record = d.records[d.Elements[record].Parent]
		}
		switch {
		case record == 0 || !quoted && !d.isLabel(i):
		case !kept && isKept(record) && (d.wanted[i] >= labelBar || quoted && d.wanted[i] >= trustedBar):
			d.fates[i] = keptWithSubject
		case kept && !isKept(record) && subjects[record] != 0 && d.Blocks[i].Facts&(Price|Attachment) == 0 && d.Blocks[i].prose() == 0 && d.kind != referencePage:
			d.fates[i] = droppedWithSubject
		}
	}
	d.signPosts((*Block).isName, isKept)
	d.signPosts((*Block).isDate, isKept)
}

// keepByline keeps the likeliest line that dates or signs the text under the headline, if none is kept.
func (d *decision) keepByline() {
	const reach = 6
	best := int32(-1)
	for i := d.Headline + 1; d.Headline >= 0 && i < min(d.lead, d.Headline+reach) && d.fates[d.lead].kept(); i++ {
		if !d.isLabel(i) || d.Blocks[i].Facts&(Date|Name) == 0 {
			continue
		}
		if d.fates[i].kept() {
			return
		}
		if best < 0 || d.wanted[i] > d.wanted[best] {
			best = i
		}
	}
	if best >= 0 && d.wanted[best] >= bylineBar {
		d.fates[best] = keptWithSubject
	}
}

// signPosts gives each post that is kept without a line of some kind the likeliest one that it has.
func (d *decision) signPosts(isOfKind func(*Block) bool, isKept func(record int32) bool) {
	best := map[int32]int32{}
	for i := range d.All().To {
		if record := d.places[i].record; isOfKind(&d.Blocks[i]) && d.isLabel(i) && d.isInPost(i) && !d.IsQuoted(i) && isKept(record) {
			if other, found := best[record]; !found || !d.fates[other].kept() && (d.fates[i].kept() || d.wanted[i] > d.wanted[other]) {
				best[record] = i
			}
		}
	}
	for _, i := range best {
		if !d.fates[i].kept() && d.wanted[i] >= trustedBar {
			d.fates[i] = keptWithSubject
		}
	}
}

// isName is false for the counts and dates that stand in an author's box.
func (b *Block) isName() bool { return b.Facts&(Name|Date) == Name && b.digits*2 < b.Weight }
func (b *Block) isDate() bool { return b.Facts&Date != 0 }

// findSubjects returns, by element, one more than the index of the longest text of each record.
func (d *decision) findSubjects() []int32 {
	subjects := make([]int32, len(d.Elements))
	for i := range d.All().To {
		record, weight := d.places[i].record, d.Blocks[i].Weight
		if longest := subjects[record]; record != 0 && !d.isLabel(i) && weight >= minSubjectWeight && (longest == 0 || weight > d.Blocks[longest-1].Weight) {
			subjects[record] = i + 1
		}
	}
	return subjects
}

// attachHeadings keeps a heading or a term when what follows it is kept, and drops a heading whose section is not.
func (d *decision) attachHeadings() {
	// keptUnder[n] says whether anything is kept between here and the next heading of level n or above.
	var keptUnder [7]bool
	for i := d.All().To - 1; i >= 0; i-- {
		level, kept := dom.HeadingLevel(d.boxOf(i).node), d.fates[i].kept()
		introduces := !kept && i+1 < d.All().To && d.fates[i+1].kept()
		switch {
		case level == 0 && introduces && d.zones(i)&inTerm != 0 && d.Elements[d.Around(i)].Blocks.Contains(i+1),
			level > 0 && introduces && keptUnder[level] && d.wanted[i] >= headingBar:
			d.fates[i] = keptWithSubject
		case level > 0 && kept && !keptUnder[level] && d.wanted[i] < loneHeadingBar && d.Blocks[i].linked == 0 && d.places[i].section.Count() > 1:
			d.fates[i] = droppedWithSubject
		}
		for n := 1; n < len(keptUnder); n++ {
			keptUnder[n] = (level == 0 || n < level) && (keptUnder[n] || d.fates[i].kept())
		}
	}
}
