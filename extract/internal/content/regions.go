package content

import (
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// fate is what becomes of a block or of an element, and why.
type fate uint8

const (
	droppedOutside fate = iota
	droppedAsClutter
	droppedWithSubject
	droppedAsTitle
	droppedAsCopy
	keptInRegion
	keptWithSubject
)

func (f fate) kept() bool { return f >= keptInRegion }

func (f fate) String() string {
	return [...]string{"drop outside", "drop clutter", "drop with-subject", "drop title", "drop copy", "keep region", "keep with-subject"}[f]
}

// decision turns the estimates of single blocks into regions.
type decision struct {
	*Evidence
	wanted      []float32 // how likely a reader is to want each block
	masses      []mass    // masses[i] sums blocks 0 to i-1
	likely      Range     // from the headline, or the first likely text, to the last
	kind        kind
	hasOwnPrice bool    // one is stated, or stands just under the headline
	scale       float32 // of the bars
	fates       []fate  // by block
}

// mass is an amount of text, how much of it is wanted, and how much is of a kind that is seldom clutter.
type mass struct{ weight, wanted, trusted float64 }

func (d *decision) massOf(r Range) mass {
	a, b := &d.masses[r.From], &d.masses[r.To]
	return mass{b.weight - a.weight, b.wanted - a.wanted, b.trusted - a.trusted}
}

// part is an element or a block, once judged.
type part struct {
	fate    fate
	whole   bool // its parts are not judged
	trusted bool // its parts go only if they are marked as clutter
}

// decide settles the fate of each block. It changes wanted.
func decide(v *Evidence, wanted []float32) *decision {
	d := &decision{Evidence: v, wanted: wanted, fates: make([]fate, len(v.Blocks))}
	d.hasOwnPrice = d.findOwnPrice()
	d.kind = d.findKind()
	d.levelSiblings()
	d.sumEstimates()
	d.scale = d.findScale()
	d.chooseRegions()
	d.attachLabels()
	d.attachHeadings()
	d.dropTitle()
	switch d.kind {
	case articlePage:
		d.dropSecondCopy()
	case threadPage:
		d.dropTemplateCopies()
	case shopPage, otherPage:
		d.dropLayoutCopies()
	}
	return d
}

// levelSiblings brings the estimates of like blocks together, so that they share one fate.
func (d *decision) levelSiblings() {
	sums := make([]struct{ count, wanted float32 }, 2*len(d.peers))
	kin := func(i int) int32 { return 2*d.places[i].peers + int32(flag(d.Blocks[i].IsLink())) }
	for i, p := range d.wanted {
		s := &sums[kin(i)]
		s.count, s.wanted = s.count+1, s.wanted+p
	}
	for i, p := range d.wanted {
		s, pull := sums[kin(i)], peerPull
		if d.places[i].record != 0 {
			pull = 1
		}
		d.wanted[i] = p + pull*(s.wanted/s.count-p)
	}
}

// isLikely reports whether a reader more probably wants block i than not.
func (d *decision) isLikely(i int32) bool { return d.wanted[i] >= 0.5 }

func (d *decision) sumEstimates() {
	d.masses, d.likely = make([]mass, len(d.Blocks)+1), Range{From: d.All().To}
	for i := range d.All().To {
		b, p, m := &d.Blocks[i], d.wanted[i], d.masses[i]
		w := float64(b.Weight + LineWeight)
		trusted := d.zones(i)&(inCode|inCallout|inFootnote|inEmbed) != 0 || d.IsData(i) || d.isInLongTable(i) || b.Facts&Attachment != 0
		d.masses[i+1] = mass{m.weight + w, m.wanted + w*float64(p), m.trusted + w*float64(flag(trusted))}
		if d.isLikely(i) || i == d.Headline {
			d.likely = Range{min(d.likely.From, i), max(d.likely.To, i+1)}
			if d.zones(i)&inHeading != 0 && i != d.Headline { // with what it heads
				d.likely.To = min(d.places[i].section.To, d.Elements[d.Around(i)].Blocks.To)
			}
		}
	}
}

// isInLongTable reports whether block i is a row of a table too long to be a menu, even if it is all links.
func (d *decision) isInLongTable(i int32) bool {
	const rows = 12
	return d.zones(i)&inTable != 0 && d.peers[d.places[i].peers].count >= rows
}

// chooseRegions judges each element that holds less than its parent, from the body down.
func (d *decision) chooseRegions() {
	parts := make([]part, len(d.Elements))
	for i := range d.Elements {
		e := &d.Elements[i]
		u := parts[max(0, e.Parent)]
		if i == 0 || d.Narrows(i) {
			zones := e.zones
			for j := i + 1; j < len(d.Elements) && d.Elements[j].Blocks == e.Blocks; j++ {
				zones |= d.Elements[j].zones
			}
			u = d.judge(e.Blocks, zones, u)
		}
		u.whole = u.whole || e.node.DataAtom == atom.Table || e.node.DataAtom == atom.Blockquote && u.fate.kept() || dom.IsList(e.node) && d.isListOfText(e)
		parts[i] = u
	}
	for i := range d.All().To {
		owner := d.Blocks[i].Owner
		u := parts[owner]
		if d.Elements[owner].Blocks.Count() > 1 {
			u = d.judge(Range{i, i + 1}, d.zones(i), u)
		}
		d.fates[i] = u.fate
	}
}

// judge decides on the part that holds blocks. It starts from the fate of the part around it, and
// needs a clear reason to depart from that.
func (d *decision) judge(blocks Range, zones zone, outer part) part {
	if outer.whole {
		return outer
	}
	m, passed, failed := d.massOf(blocks), part{fate: keptInRegion}, outer
	var bar float32
	if outer.fate.kept() {
		// An element that holds the lead may be mostly code, and still have clutter in it.
		isTrusted := outer.trusted || 2*m.trusted > m.weight && !blocks.Contains(d.lead)
		passed.trusted, failed = isTrusted && !d.isMarkedAsClutter(zones, blocks.From), part{fate: droppedAsClutter}
		if bar = d.barToStay(blocks, zones); passed.trusted {
			bar = min(bar, trustedBar)
		}
	} else {
		bar = d.barToOpen(blocks, zones)
	}
	marked := d.barOfMarked(blocks, zones)
	// Nothing reopens in a teaser, or its price or its excerpt would be left without the rest.
	if bar = max(bar, marked); d.isTeaser(blocks) {
		bar, failed.whole = teaserBar, true
	} else if marked == markedLinksBar && zones&inPromotion != 0 {
		failed.whole = true
	}
	if m.wanted >= float64(bar)*m.weight {
		return passed
	}
	return failed
}

// isListOfText tells a list from a layout that uses list tags, such as a thread's posts or a shop's products.
func (d *decision) isListOfText(list *Element) bool {
	// A list of text has few boxes beside its items, and shows that early.
	const itemsPerBox, earlyBoxes, enoughItems = 4, 8, 200
	items, boxes := 0, 0
	for j := list.Blocks.From; j < list.Blocks.To && boxes <= items+earlyBoxes && items < enoughItems; j++ {
		switch d.boxOf(j).node.DataAtom {
		case atom.Li, atom.P, atom.Pre, atom.Tr:
			items++
		default:
			boxes++
		}
	}
	children := int32(0)
	for c := list.node.FirstChild; c != nil; c = c.NextSibling {
		children += int32(flag(c.DataAtom != 0))
	}
	return boxes*itemsPerBox <= items && !d.hasPosts(list) || list.Blocks.Count() <= children
}

// hasPosts reports whether the items of a list are posts.
func (d *decision) hasPosts(list *Element) bool {
	record := d.places[list.Blocks.From].record
	return d.isInPost(list.Blocks.From) && d.Elements[record].depth > list.depth
}
