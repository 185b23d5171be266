package content

import (
	"slices"
	"strings"

	"webfetch/extract/internal/dom"
)

// dropTitle drops the blocks that only repeat the title, which is printed above the body.
func (d *decision) dropTitle() {
	for i := range d.All().To {
		isPartOfMore := d.zones(i)&(inCode|inTable|inItem|inTerm) != 0
		if d.isTitle(&d.Blocks[i]) && (i == d.Headline || !isPartOfMore) {
			d.fates[i] = droppedAsTitle
		}
	}
}

// dropCopies drops what a template says again: a description or a post's header for narrow screens
// after that for wide ones, a caption in its lightbox, the signature that came under an earlier post,
// the buttons of each card.
// Worth: 0.002 of F1 on wcxb, and 0.003 on news.
func (d *decision) dropCopies() {
	const meantToRepeat = inQuote | inCode | inTable | inHeading | inTerm | inData
	kept := newNumbering(len(d.Blocks))
	for i := range d.All().To {
		if !d.fates[i].kept() || d.places[i].copies == 1 || d.zones(i)&meantToRepeat != 0 {
			continue
		}
		first := kept.intern(d.Blocks[i].hash, i)
		if first != i && (d.isButton(i) || d.repeatsText(i, first) || d.repeatsHeader(i)) {
			d.fates[i] = droppedAsCopy
		}
	}
}

// repeatsText reports whether block i adds nothing to an earlier one with the same words.
// Two posts, two cards or two entries of a manual may well say the same.
func (d *decision) repeatsText(i, first int32) bool {
	const sentence, codeOfManual = 50, 0.04
	b := &d.Blocks[i]
	if b.Weight < sentence || b.Weight != d.Blocks[first].Weight || d.isLabel(i) || d.page.code >= codeOfManual {
		return false
	}
	if !d.isLikely(i) || b.Facts&Caption != 0 {
		return true
	}
	here, there := &d.places[i], &d.places[first]
	inLikePlaces := here.peers == there.peers || here.record != 0 && here.family == there.family
	return !inLikePlaces && b.prose() > 0
}

// isButton reports whether block i is a short link or unlikely line that is the same in each of several
// records, and is neither a number nor the key of one.
func (d *decision) isButton(i int32) bool {
	const several, longest = 3, 50
	b := &d.Blocks[i]
	at := &d.places[i]
	records := d.families[at.family].count
	if records < several || float32(at.copies) < records || b.Weight > longest {
		return false
	}
	isKey := i+1 < d.All().To && d.Blocks[i+1].digits*2 > d.Blocks[i+1].Weight
	isWords := b.digits == 0 && !isKey && !d.isLabel(i)
	return isWords && d.fates[i] == keptByCost && (b.IsLink() || !d.isLikely(i))
}

// repeatsHeader reports whether block i is a name or a date that its record has just given.
func (d *decision) repeatsHeader(i int32) bool {
	const headerLines = 12
	record := d.places[i].record
	if d.Blocks[i].Facts&(Name|Date) == 0 || record == 0 {
		return false
	}
	for j := i - 1; j >= max(0, i-headerLines) && d.places[j].record == record; j-- {
		if d.places[j].peers == d.places[i].peers { // it is the same line of another post
			return false
		}
		if d.Blocks[j].hash == d.Blocks[i].hash && d.fates[j].kept() {
			return true
		}
	}
	return false
}

// dropSecondArticle drops one long run of text that says an article's paragraphs again. Some publishers
// add that for search engines, and hide it by a stylesheet that is not read.
// Worth: 0.006 of F1 on news.
func (d *decision) dropSecondArticle() {
	const leastWeight, leastShare = 1_000, 0.9
	// Each search is for a paragraph's length, and may skip a caption or two.
	const reach = 1_000
	at := slices.IndexFunc(d.Blocks, func(b Block) bool {
		return b.Weight >= leastWeight && b.code == 0 && float32(b.echoed) >= leastShare*float32(b.words)
	})
	if at < 0 || !d.fates[at].kept() {
		return
	}
	whole := dom.Fold(d.Text(int32(at)))
	rest := whole
	found, paragraphs := 0, 0
	for i := range int32(at) {
		if !d.fates[i].kept() || d.Blocks[i].Weight < minSubjectWeight {
			continue
		}
		text := dom.Fold(d.Text(i))
		if start := strings.Index(rest[:min(len(rest), len(text)+reach)], text); start >= 0 {
			rest = rest[start+len(text):]
			found += len(text)
			paragraphs++
		}
	}
	if paragraphs > 1 && float32(found) >= leastShare*float32(len(whole)) {
		d.fates[at] = droppedAsCopy
	}
}
