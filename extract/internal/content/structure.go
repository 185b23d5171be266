package content

import (
	"slices"

	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// furniture is the zones whose text interrupts an article rather than belongs to it.
const furniture = inNav | inAside | inForm | inCaption | inOverlay | inPromotion | inFooter | inComment | inCard

// finishLongRuns keeps the rest of a long run of like blocks once most of it is kept. The public
// labels of very long pages often stop early, and the model would learn to.
func (d *decision) finishLongRuns() {
	const longRun = 40
	kept := make([]float32, len(d.groups))
	for i, f := range d.fates {
		kept[d.places[i].group] += flag(f.kept())
	}
	for i, f := range d.fates {
		g := d.places[i].group
		alike := d.Blocks[i].prose() > 0 || d.groups[g].linked > 0.8*d.groups[g].weight
		if !f.kept() && alike && kept[g] >= longRun && kept[g] >= 0.7*d.groups[g].count {
			d.fates[i] = keptInFlow
		}
	}
}

// closeHoles keeps the running text that stands between kept paragraphs of one container, and the
// code, formulas, tables, callouts and footnotes that stand beside them.
func (d *decision) closeHoles() {
	// flows[e] spans the kept paragraphs whose nearest shared container is e.
	flows := map[int32]Range{}
	for i := range d.Blocks {
		if d.fates[i].kept() && d.Blocks[i].prose() > 0 {
			container := d.containerOf(i)
			flow, known := flows[container]
			if !known {
				flow.From = int32(i)
			}
			flows[container] = Range{flow.From, int32(i + 1)}
		}
	}
	for i := range d.Blocks {
		if d.fates[i].kept() {
			continue
		}
		container := d.containerOf(i)
		for level := range 5 {
			if flow, known := flows[container]; known {
				if d.belongs(i, container, level, flow.contains(int32(i))) {
					d.fates[i] = keptInFlow
				}
				break
			}
			container = d.Elements[container].wider
		}
	}
	d.finishGroups(keptInFlow)
}

// containerOf returns the smallest element that holds block i and more.
func (d *decision) containerOf(i int) int32 {
	owner := d.Blocks[i].Owner
	if d.Elements[owner].blocks.count() > 1 {
		return owner
	}
	return d.Elements[owner].wider
}

func (d *decision) belongs(i int, container int32, level int, between bool) bool {
	b := &d.Blocks[i]
	own := d.zones(i) &^ d.Elements[container].zones
	if own&furniture != 0 || container == 0 && !between {
		return false
	}
	switch box := d.Elements[b.box].node; {
	case own&inCode != 0, between && own&inTable != 0 && b.linked*2 < b.Weight:
		return true
	case i+1 < len(d.Blocks) && d.zones(i+1)&inCode != 0 && level > 0 && d.Elements[d.containerOf(i)].blocks == Range{int32(i), int32(i + 2)}:
		return b.linked == 0 // the name of the file that the code is from
	case own&(inCallout|inFootnote|inFoldable) != 0:
		return d.estimate[i] > 0.05
	case !between:
		return i > 0 && d.fates[i-1].kept() && d.continues(i, own)
	case own&(inTable|inQuote) != 0:
		return d.estimate[i] > 0.05
	case own&inItem != 0:
		return d.estimate[i] > 0.1
	default:
		isSentence := b.prose() > 0 && b.linked == 0 && b.ending >= endsInColon
		return level == 0 && (box.DataAtom == atom.P || b.box == container) && (d.estimate[i] > 0.1 || isSentence)
	}
}

// continues reports whether block i, just after an article's last long paragraph, is more of it:
// a list, a table, a quotation, or a sentence written as the paragraphs are.
func (d *decision) continues(i int, own zone) bool {
	b := &d.Blocks[i]
	if b.linked*2 >= b.Weight || b.italic*2 >= b.Weight {
		return false
	}
	if own&(inTable|inItem|inQuote) != 0 {
		return d.estimate[i] > 0.1 && d.byNames[i] > 0
	}
	return d.groups[d.places[i].group].content > 100 && b.ending >= endsInColon && d.estimate[i] > 0.2
}

// keepPlainPage keeps all but the furniture in the content of a small page. The model leans on
// contrast with a site's clutter, of which such a page has none.
func (d *decision) keepPlainPage() {
	span := Range{From: int32(len(d.Blocks))}
	for i, f := range d.fates {
		if f.kept() || i == d.headline {
			span = Range{min(span.From, int32(i)), int32(i + 1)}
		}
	}
	const maxElements, maxOutside = 250, 14
	if span.To == 0 || len(d.Elements) > maxElements || len(d.Blocks)-int(span.count()) > maxOutside {
		return
	}
	box := d.Blocks[span.From].Owner
	for box != 0 && d.Elements[box].blocks.To < span.To {
		box = d.Elements[box].wider
	}
	if box != 0 {
		span.To = d.Elements[box].blocks.To
	}
	for i := int(span.From); i < int(span.To); i++ {
		own := d.zones(i) &^ d.Elements[box].zones
		if !d.fates[i].kept() && own&(furniture&^(inCard|inCaption)|inHeader|inDate) == 0 && (d.byNames[i] > -1.5 || own&inCaption != 0) {
			d.fates[i] = keptInFlow
		}
	}
	d.finishGroups(keptInFlow)
}

// finishGroups keeps the whole of each table or list of text of which one rule kept a part.
func (d *decision) finishGroups(reason fate) {
	d.eachGroup(func(blocks Range) {
		if slices.Contains(d.fates[blocks.From:blocks.To], reason) {
			d.setGroup(blocks, true)
		}
	})
}

// matchHeadings keeps a heading when what it heads is kept, and drops one that heads nothing.
func (d *decision) matchHeadings() {
	// keptUnder[n] says whether anything is kept between here and the next heading of level n or above.
	var keptUnder [7]bool
	for i := len(d.Blocks) - 1; i >= 0; i-- {
		level := dom.HeadingLevel(d.Elements[d.Blocks[i].box].node)
		if level == 0 {
			if d.fates[i].kept() {
				keptUnder = [7]bool{true, true, true, true, true, true, true}
			}
			continue
		}
		nextKept := i+1 < len(d.Blocks) && d.fates[i+1].kept()
		switch own := d.zones(i); {
		case !d.fates[i].kept() && nextKept && keptUnder[level] && (own&^d.zones(i+1))&furniture == 0 && d.estimate[i] > 0.05:
			d.fates[i] = keptAsHeading
		case d.fates[i].kept() && !keptUnder[level] && d.estimate[i] < 0.7 && d.Blocks[i].linked == 0 && d.places[i].section.count() > 1:
			d.fates[i] = droppedAsEmptyHeading
		}
		for n := 1; n < len(keptUnder); n++ {
			keptUnder[n] = n < level && (keptUnder[n] || d.fates[i].kept())
		}
	}
}
