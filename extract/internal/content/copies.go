package content

import (
	"slices"
	"strings"

	"webfetch/extract/internal/dom"
)

// dropTitle drops the blocks that only repeat the title, which is printed above the body.
func (d *decision) dropTitle() {
	for i := range d.All().To {
		if d.Blocks[i].hash == d.titleHash && d.titleHash != 0 && (i == d.Headline || d.zones(i)&(inCode|inTable|inItem|inTerm) == 0) {
			d.fates[i] = droppedAsTitle
		}
	}
}

// dropTemplateCopies drops what a thread's template says again: a post's header for narrow screens
// after that for wide ones, and the signature or notice that came under an earlier post.
func (d *decision) dropTemplateCopies() {
	const headerLines, notice = 12, 30 // in blocks; in weight, above that of a name or a "thank you"
	kept := newNumbering(len(d.Blocks))
	for i := range d.All().To {
		b, at := &d.Blocks[i], &d.places[i]
		if !d.fates[i].kept() || at.copies == 1 || at.record == 0 || d.zones(i)&(inQuote|inCode|inTable) != 0 {
			continue
		}
		if kept.intern(b.hash, i) != i && b.Weight > notice && !b.isDate() && !d.isLikely(i) {
			d.fates[i] = droppedAsCopy
		}
		for j := i - 1; j >= max(0, i-headerLines) && b.Facts&(Name|Date) != 0 && d.places[j].record == at.record; j-- {
			if d.Blocks[j].hash == b.hash && d.fates[j].kept() {
				d.fates[i] = droppedAsCopy
			}
		}
	}
}

// dropLayoutCopies drops a paragraph that is kept in another part of the page, as where a shop has
// one description for wide screens and the same for narrow ones.
func (d *decision) dropLayoutCopies() {
	kept := newNumbering(len(d.Blocks))
	for i := range d.All().To {
		if b := &d.Blocks[i]; d.fates[i].kept() && d.places[i].copies > 1 && b.prose() > 0 && d.zones(i)&(inCode|inTable) == 0 {
			if first := kept.intern(b.hash, i); d.places[first].peers != d.places[i].peers && d.Blocks[first].Weight == b.Weight {
				d.fates[i] = droppedAsCopy
			}
		}
	}
}

// dropSecondCopy drops one long run of text that says an article's paragraphs again. Some publishers
// add that for search engines, and hide it by a stylesheet that is not read.
func (d *decision) dropSecondCopy() {
	const leastWeight, leastShare = 1_000, 0.9
	// Each search is for a paragraph's length, and may skip a caption or two.
	const reach = 1_000
	at := slices.IndexFunc(d.Blocks, func(b Block) bool {
		return b.Weight >= leastWeight && b.code == 0 && float32(b.echoed) >= leastShare*float32(b.words)
	})
	if at < 0 || !d.fates[at].kept() {
		return
	}
	rest := dom.Fold(d.Text(int32(at)))
	size, found, paragraphs := len(rest), 0, 0
	for i := range int32(at) {
		if !d.fates[i].kept() || d.Blocks[i].Weight < minSubjectWeight {
			continue
		}
		text := dom.Fold(d.Text(i))
		if start := strings.Index(rest[:min(len(rest), len(text)+reach)], text); start >= 0 {
			rest, found, paragraphs = rest[start+len(text):], found+len(text), paragraphs+1
		}
	}
	if paragraphs > 1 && float32(found) >= leastShare*float32(size) {
		d.fates[at] = droppedAsCopy
	}
}
