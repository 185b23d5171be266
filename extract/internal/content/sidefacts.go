package content

import (
	"slices"

	"webfetch/extract/internal/dom"
)

// Side facts are what a page says about its subject outside its running text: a paper's authors, a
// package's licence, a film's rating. The corpus's labels leave them out, so they are kept by their
// shape, whatever their estimate. Those that come as a key and a value are in pairs.go.

// headLines is how many blocks under the headline can be the head of the page.
const headLines = 12

// keepHead keeps what stands under the headline: the page's own price, its rating, and the byline
// and the date unless the answer's header gives them.
// Worth: 1 fixture.
func (d *decision) keepHead() {
	if d.Headline < 0 {
		return
	}
	head := Range{d.Headline + 1, min(d.Headline+1+headLines, d.All().To)}
	d.keepLikeliest(head, func(b *Block) bool { return b.Facts&Price != 0 })
	d.keepLikeliest(head, func(b *Block) bool { return b.Facts&State != 0 && b.digits > 1 })

	d.keepAuthors(head)
	d.keepOwner(head.From)

	if d.lead > d.Headline {
		head.To = min(head.To, d.lead)
	}
	if d.info.Date == "" || d.info.Author == "" { // a dateline often names the source
		d.keepLikeliest(head, (*Block).isDate)
	}
	if d.info.Author == "" {
		d.keepLikeliest(head, func(b *Block) bool { return b.Facts&Name != 0 && b.Weight-b.digits > 2 })
	}
}

// keepOwner keeps a lone link just under the headline: a track's artist, an episode's show. An article has its
// section or a button there.
func (d *decision) keepOwner(i int32) {
	const hopeless = 0.1
	if i >= d.lead || d.bar == even || d.isOffSubject(i) {
		return
	}
	isLoneLink := d.Blocks[i].isBareLink() && d.places[i].peers != d.places[i+1].peers
	if isLoneLink && d.wanted[i] >= hopeless {
		d.keep(i, keptAsSideFact)
	}
}

// keepLikeliest keeps one label of a kind. One that a list of posts or offers repeats is not the page's own.
func (d *decision) keepLikeliest(lines Range, isOfKind func(*Block) bool) {
	best := int32(-1)
	for i := lines.From; i < lines.To; i++ {
		isOwn := !d.isSiteWide(i) && !d.IsInOffer(i) && !d.isInOneOfSeveralPosts(i)
		if !isOwn || !d.isLabel(i) || !isOfKind(&d.Blocks[i]) {
			continue
		}
		if best < 0 || d.wanted[i] > d.wanted[best] {
			best = i
		}
	}
	if best >= 0 {
		d.fates[best] = keptAsSideFact
	}
}

// keepAuthors keeps a list of authors that starts in the head, up to the length of a value.
func (d *decision) keepAuthors(head Range) {
	for j := range d.Elements {
		e := &d.Elements[j]
		if e.hints&dom.Author == 0 || !head.Contains(e.Blocks.From) || !d.namesSeveral(e) {
			continue
		}
		var weight int32
		for i := e.Blocks.From; i < e.Blocks.To && weight < maxValueWeight; i++ {
			if !d.isOffSubject(i) {
				d.keep(i, keptAsSideFact)
			}
			weight += d.Blocks[i].Weight
		}
	}
}

// namesSeveral tells a list of authors from one author's box, which has a biography and buttons.
func (d *decision) namesSeveral(e *Element) bool {
	const several, longestName = 3, 30
	if dom.IsList(e.node) {
		return e.Blocks.Count() >= several && e.Blocks.To <= d.lead
	}
	b := &d.Blocks[e.Blocks.From]
	names := b.commas + 1
	isNames := names >= several && b.Weight <= names*longestName && b.ending != endsInStop
	return e.Blocks.Count() == 1 && isNames && !b.isDate()
}

// keepNotices keeps the first line of each of a few kinds that are known by their words.
// Worth: 1 fixture.
func (d *decision) keepNotices() {
	const longest = 400
	kinds := []func(int32) bool{d.isSummary, d.linksToFullText, d.namesLicence, d.saysWithdrawn}
	for i := range d.All().To {
		if d.isOffSubject(i) || d.Blocks[i].Weight > longest && d.places[i].inDescription == 0 {
			continue
		}
		if kind := slices.IndexFunc(kinds, func(is func(int32) bool) bool { return is(i) }); kind >= 0 {
			d.keep(i, keptAsSideFact)
			kinds = slices.Delete(kinds, kind, kind+1)
		}
	}
}

// isSummary reports whether block i is what the page gives as its description, such as a synopsis.
func (d *decision) isSummary(i int32) bool {
	const most, leastWords = 0.7, 6
	b := &d.Blocks[i]
	return d.places[i].inDescription >= most && b.words >= leastWords && !b.IsLink() && !d.isTitle(b)
}

func (d *decision) linksToFullText(i int32) bool {
	const longest = 40
	b := &d.Blocks[i]
	return b.Weight <= longest && b.IsLink() && d.hasToken(i, pdfToken)
}

func (d *decision) namesLicence(i int32) bool {
	return (d.hasToken(i, licenseToken) || d.hasToken(i, licenceToken)) &&
		dom.HasWord(d.Text(i), "MIT", "Apache", "GPL*", "LGPL*", "AGPL*", "BSD", "MPL", "ISC", "EPL", "CC")
}

// saysWithdrawn reports whether block i, above the text, warns that its subject no longer holds.
func (d *decision) saysWithdrawn(i int32) bool {
	const leastWords = 4
	b := &d.Blocks[i]
	if i >= d.lead || b.words < leastWords || b.IsLink() {
		return false
	}
	return dom.HasWord(d.Text(i), "archived", "deprecated", "retracted", "withdrawn", "yanked",
		"已归档", "已弃用")
}

var pdfToken, licenseToken, licenceToken = tokenOf("pdf"), tokenOf("license"), tokenOf("licence")

// hasToken reports whether a word is among the first of block i, or is its last. It is cheaper than reading the text.
func (l *Layout) hasToken(i int32, word uint32) bool {
	tokens := l.Words[l.Blocks[i].Words.From:l.Blocks[i].Words.To]
	return slices.Contains(tokens, word) || slices.Contains(tokens, mix(word, asLast))
}
