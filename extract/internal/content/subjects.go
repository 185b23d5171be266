package content

import (
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// Some blocks mean nothing alone: a name, a date or a price, a caption, a heading, a term.
// Each has a subject, and shares its fate.

// minSubjectWeight is the least that text weighs to be what a label is about, and not a button beside it.
const minSubjectWeight = 15

// isLabel reports whether block i says who, when or how much about some other text.
func (l *Layout) isLabel(i int32) bool {
	b := &l.Blocks[i]
	isDateLine := b.isDate() && b.ending != endsInStop
	return b.Facts&^Caption != 0 && (b.prose() == 0 || isDateLine)
}

// isName is false for the counts and dates that stand in an author's box.
func (b *Block) isName() bool {
	letters := b.Weight - b.digits - b.commas - b.stops
	return b.Facts&(Name|Date) == Name && letters > 1
}

func (b *Block) isDate() bool { return b.Facts&Date != 0 }

// isSubject reports whether block i tells its record from the others, unlike a label or a template's button.
func (d *decision) isSubject(i int32) bool {
	return d.varies(i) && !d.isLabel(i) && d.Blocks[i].Weight >= minSubjectWeight
}

// attachTitles keeps the first line of a card that keeps a short later one: a role means nothing
// without its actor, nor a place without what is on there.
// Worth: 2 fixtures.
func (d *decision) attachTitles() {
	const mostLines = 8 // more is a post or a section
	for i := range d.All().To {
		isShortText := d.fates[i].kept() && !d.isLabel(i) && d.Blocks[i].Weight <= teaserWeight
		if !isShortText || !d.varies(i) {
			continue
		}
		// Any element that is one of several of its make is a card, even inside a record such as a section.
		for e := d.Blocks[i].Owner; e != 0; e = d.Elements[e].Parent {
			card := d.Elements[e].Blocks
			if card.Count() > mostLines {
				break
			}
			isCard := d.families[d.familyOf[e]].count > 1
			if isCard && d.varies(card.From) && !d.isLabel(card.From) {
				d.keep(card.From, keptWithSubject)
			}
		}
	}
}

// attachLists keeps a list of text with the paragraph that it follows in one element.
// Worth: 1 hole.
func (d *decision) attachLists() {
	const hopeless = 0.05
	for j := range d.Elements {
		list := &d.Elements[j]
		before := list.Blocks.From - 1
		if !dom.IsList(list.node) || before < 0 || !d.fates[before].kept() {
			continue
		}
		followsParagraph := d.boxOf(before).node.DataAtom == atom.P && d.boxOf(before).Parent == list.Parent
		if t := d.sum(list.Blocks); !followsParagraph || t.linked*4 > t.weight || !d.isListOfText(list) {
			continue
		}
		for i := list.Blocks.From; i < list.Blocks.To; i++ {
			if d.wanted[i] >= hopeless && !d.isSuspect(i) {
				d.keep(i, keptWithSubject)
			}
		}
	}
}

// varies reports whether the peers of block i mostly differ, unlike a template's buttons.
func (d *decision) varies(i int32) bool {
	peers := &d.peers[d.places[i].peers]
	return peers.copied*2 < peers.count
}

// attachLabels drops the labels of a record whose text has gone, and signs each post that stays.
// Worth: 2 points of posts' dates, and 2 fixtures.
func (d *decision) attachLabels() {
	isKeptText := func(i int32) bool { return d.fates[i].kept() && !d.isLabel(i) }
	keptText := d.count(isKeptText)
	subjects := d.count(func(i int32) bool { return d.isSubject(i) || isKeptText(i) })
	names, dates := signatures{}, signatures{}
	for i := range d.All().To {
		if !d.isLabel(i) {
			continue
		}
		record := d.places[i].record
		for record != 0 && subjects.within(d.Elements[record].Blocks) == 0 { // boxes of labels repeat, too
			record = d.records[d.Elements[record].Parent]
		}
		switch b := &d.Blocks[i]; {
		case record == 0:
		case keptText.within(d.Elements[record].Blocks) == 0:
			if d.fates[i] == keptByCost && !b.standsAlone() {
				d.fates[i] = droppedWithSubject
			}
		case !d.isInPost(i) || d.IsQuoted(i):
		case b.isName():
			d.offer(names, record, i)
		case b.isDate():
			d.offer(dates, record, i)
		}
	}
	d.sign(names)
	d.sign(dates)
}

// standsAlone reports whether a label says something even without its subject.
func (b *Block) standsAlone() bool { return b.prose() > 0 || b.Facts&Attachment != 0 }

// signatures holds, by post, the best line of one kind so far.
type signatures map[int32]int32

func (d *decision) offer(s signatures, post, i int32) {
	if best, found := s[post]; !found || d.rankAsSignature(i) > d.rankAsSignature(best) {
		s[post] = i
	}
}

// rankAsSignature puts a linked name before the ranks and badges around it, then a line that is
// kept anyway, then the likeliest.
func (d *decision) rankAsSignature(i int32) float32 {
	b := &d.Blocks[i]
	isLinkedName := b.isName() && b.linked > 0 && b.digits*2 < b.Weight
	return 4*flag(isLinkedName) + 2*flag(d.fates[i].kept()) + d.wanted[i]
}

// sign keeps the lines, and any made like them above the first post: the opening one is often no record.
func (d *decision) sign(lines signatures) {
	if len(lines) == 0 {
		return
	}
	first := d.All().To
	for _, i := range lines {
		d.keep(i, keptWithSubject)
		first = min(first, i)
	}
	stampOf := func(i int32) uint32 { return d.Elements[d.Blocks[i].Owner].stamp }
	for i := range first {
		isAlike := stampOf(i) == stampOf(first) && d.Blocks[i].Facts == d.Blocks[first].Facts
		if isAlike && d.places[i].family != d.places[first].family && !d.isOffSubject(i) {
			d.keep(i, keptWithSubject)
		}
	}
}

// attachCaptions keeps the caption of a picture that stands in the text, and drops a bare credit.
// Worth: about 100 captions on 2,041 pages.
func (d *decision) attachCaptions() {
	const reach = 3 // a credit or a button may stand between
	keptText := d.count(func(i int32) bool { return d.fates[i].kept() && d.Blocks[i].Facts&Caption == 0 })
	for i := range d.All().To {
		if d.Blocks[i].Facts&Caption == 0 || d.zones(i)&inCard != 0 {
			continue
		}
		if d.fates[i].kept() && d.isCredit(i) && !namesSource(d.Text(i)) {
			d.fates[i] = droppedAsCredit
		}
		follows := keptText.within(Range{max(0, i-reach), i}) > 0 || d.Headline < i && i <= d.Headline+reach
		precedes := keptText.within(Range{i + 1, min(i+1+reach, d.All().To)}) > 0
		if follows && precedes && !d.isOffSubject(i) && d.SaysWhatIsShown(i) {
			d.keep(i, keptWithSubject)
		}
	}
}

// attachDocuments keeps the links to documents and players that follow the text, as an official notice's files do.
// Worth: 1 fixture.
func (d *decision) attachDocuments() {
	const reach = 3 // a heading or a date may stand between
	lastKept := int32(-1)
	for i := range d.All().To {
		follows := lastKept >= 0 && i-lastKept <= reach
		isDocument := d.Blocks[i].Facts&Attachment != 0 || d.zones(i)&inEmbed != 0
		if follows && isDocument && !d.isOffSubject(i) {
			d.keep(i, keptWithSubject)
		}
		if d.fates[i].kept() {
			lastKept = i
		}
	}
}

// SaysWhatIsShown reports whether block i is a caption, and more than a word, a credit or a link.
func (l *Layout) SaysWhatIsShown(i int32) bool {
	const shortest = 20
	b := &l.Blocks[i]
	return b.Facts&Caption != 0 && !b.IsLink() && b.Weight >= shortest && !l.isCredit(i)
}
