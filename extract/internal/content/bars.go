package content

// A bar is the mean estimate that a part must reach. These were fitted by cross-validation, to keep
// the most facts that the word scores allow.
const (
	// regionBar is for a part outside any region to become one.
	regionBar float32 = 0.4
	// It rises by up to islandRise for a very short part, since a stray line is seldom all that a part of a page has to say.
	islandRise float32 = 0.3
	// mainFactor lowers it on a reference page, for the element that its author marked as the content.
	mainFactor float32 = 0.5

	// Inside a region a part is clutter below a bar that rises from shortBar to longBar with its
	// length, as a spare line costs little, and by up to linkRise with its share of links.
	shortBar      float32 = 0.23
	longBar       float32 = 0.38
	halfwayWeight float32 = 23
	linkRise      float32 = 0.17
	// That bar is lower between likely text. An article, whose publisher strews it with clutter,
	// has one bar for any length, but for a paragraph like its first, a quotation or the standfirst.
	amidFactor    float32 = 0.5
	articleBar    float32 = 0.48
	siblingBar    float32 = 0.25
	quoteBar      float32 = 0.2
	standfirstBar float32 = 0.32

	// All of those are scaled by the kind of page, and sink by up to doubtRelief where the estimates
	// are unsure. An article's stay as they are: its doubts are about teasers.
	shopScale   float32 = 0.55
	threadScale float32 = 0.6
	otherScale  float32 = 0.42
	doubtRelief float32 = 0.55

	// What is seldom clutter unless it is marked as such has a bar of its own: code, a table, a note
	// box or an attachment; any part of a manual; and what lies just before or after a manual's text.
	trustedBar    float32 = 0.05
	referenceBar  float32 = 0.035
	referenceEdge float32 = 0.17
	// markedBar is for a sidebar, menu or promotion that its own markup calls one, and markedLinksBar for one of links or teasers.
	markedBar      float32 = 0.3
	markedLinksBar float32 = 0.8
	// teaserBar is for a link to another story or product, with its excerpt or price.
	teaserBar float32 = 0.72

	// labelBar is for a name, date, price or score to stay with its record's text, and subjectBar for that text to stay with its labels.
	labelBar   float32 = 0.35
	subjectBar float32 = 0.25
	// bylineBar is for the line that dates or signs the whole page, or an event in a thread.
	bylineBar float32 = 0.17
	// headingBar is for a heading to stay with its section, and loneHeadingBar for one whose section has gone.
	headingBar     float32 = 0.25
	loneHeadingBar float32 = 0.55

	// peerPull is how far a block's estimate moves towards that of its like siblings. Within
	// records it moves all the way; paragraphs are peers of the adverts between them.
	peerPull float32 = 0.2
)

// findScale lowers the bars by the kind of page and the doubt in its estimates, and until its best
// text passes. Keeping a block raises the expected F1 when its estimate is above half of that F1,
// which doubt makes smaller.
func (d *decision) findScale() float32 {
	var sure float64
	var best float32
	for i := range d.All().To {
		p, zones := d.wanted[i], d.zones(i)
		sure += d.massOf(Range{i, i + 1}).wanted * float64(p)
		if i != d.Headline && zones&inHeading == 0 && !d.isLabel(i) && !d.isSiteWide(zones, i) {
			best = max(best, p)
		}
	}
	scale := 1 - doubtRelief*(1-float32(sure/(d.massOf(d.All()).wanted+1)))
	switch d.kind {
	case articlePage:
		scale = 1
	case shopPage:
		scale *= shopScale
	case threadPage:
		scale *= threadScale
	default:
		scale *= otherScale
	}
	if best == 0 { // there is no such text
		return scale
	}
	return min(scale, best/(regionBar*(1+islandRise)))
}

// scaled lowers a bar by the page's scale, except for a menu, about which there is no doubt.
func (d *decision) scaled(bar float32, blocks Range, zones zone) float32 {
	if d.isSiteWide(zones, blocks.From) || d.kind != referencePage && d.isMenu(blocks) {
		return bar
	}
	return bar * d.scale
}

// isMenu reports whether blocks are several short links, and little else.
func (d *decision) isMenu(blocks Range) bool {
	const several, most = 4, 0.9
	t := d.sum(blocks)
	items := max(blocks.Count(), int32(d.Blocks[blocks.From].links)) // a cloud of tags is one block
	return items >= several && t.linked > most*t.weight && t.weight < teaserWeight*float32(items) && d.Blocks[d.lead].prose() > 0
}

// barToOpen is the bar for a part that lies in no region.
func (d *decision) barToOpen(blocks Range, zones zone) float32 {
	bar := regionBar * (1 + islandRise*d.brevity(blocks))
	if d.kind == referencePage && zones&(inMain|inArticle) != 0 && blocks.Contains(d.Headline) && blocks.Contains(d.lead) {
		bar *= mainFactor
	}
	return d.scaled(bar, blocks, zones)
}

// barToStay is the bar for a part that lies in a region.
func (d *decision) barToStay(blocks Range, zones zone) float32 {
	t := d.sum(blocks)
	bar, forLinks := longBar-(longBar-shortBar)*d.brevity(blocks), linkRise*t.linked/t.weight
	amid := d.isAmid(blocks)
	switch unmarked := !d.isMarkedAsClutter(zones, blocks.From); {
	case d.kind == referencePage && unmarked && (amid || zones&inMain != 0):
		return referenceBar
	case d.kind == referencePage && unmarked && (t.linked*2 < t.weight || blocks.From >= d.likely.To):
		return referenceEdge
	case d.kind == referencePage && unmarked:
		return longBar
	case d.kind == threadPage && d.isInPost(blocks.From):
		// Only a post's text and labels are wanted, so lying between two posts says nothing.
	case d.kind == articlePage && zones&inQuote != 0:
		bar = quoteBar
	case d.kind == articlePage && unmarked && d.isLikeLead(blocks):
		bar = siblingBar
	case d.kind == articlePage && unmarked && zones&(inFigure|inCaption) == 0 && t.prose > 0 && blocks.From > d.Headline && blocks.To <= d.lead:
		bar = standfirstBar
	case d.kind == articlePage:
		bar = articleBar
	case amid:
		bar *= amidFactor
	}
	return d.scaled(bar+forLinks, blocks, zones)
}

// isLikeLead reports whether blocks start with a paragraph that is made as the article's first one is.
func (d *decision) isLikeLead(blocks Range) bool {
	b := &d.Blocks[blocks.From]
	return d.boxOf(blocks.From).stamp == d.boxOf(d.lead).stamp && b.prose() > 0 && !b.IsLink() && b.italic*2 < b.Weight
}

// isAmid reports whether blocks reach into the stretch of likely text.
func (d *decision) isAmid(blocks Range) bool {
	return blocks.To > d.likely.From && blocks.From < d.likely.To
}

// brevity falls from 1 towards 0 with the length of a part.
func (d *decision) brevity(blocks Range) float32 {
	return halfwayWeight / (float32(d.massOf(blocks).weight) + halfwayWeight)
}

// isTeaser reports whether blocks are in one of several short records that each link to another page,
// beside what this page is about: other stories after an article, other products beside a shop's offer.
func (d *decision) isTeaser(blocks Range) bool {
	const several, most, excerpt, someLinks = 3, 0.75, 300, 0.2
	at := &d.places[blocks.From]
	f := &d.families[at.family]
	if f.count < several || blocks.To > d.Elements[at.record].Blocks.To || f.prose >= excerpt*f.count {
		return false
	}
	if d.kind == shopPage {
		return d.hasOwnPrice && f.first.From > d.Headline && f.priced >= most*f.count && (f.linked > someLinks*f.weight || f.teased >= most*f.count)
	}
	return d.kind == articlePage && f.teased >= most*f.count && f.first.From >= d.Elements[d.Around(d.lead)].Blocks.To
}

// barOfMarked is the least bar for a part that is a sidebar, a menu or a promotion by its own markup, or 0.
func (d *decision) barOfMarked(blocks Range, zones zone) float32 {
	// A manual's own notes and lists of related entries are often marked so.
	inManual := d.kind == referencePage && blocks.From > d.likely.From && blocks.To < d.likely.To
	if inManual || zones&(inAside|inPromotion|inNav) == 0 || !d.isMarkedAsClutter(zones, blocks.From) || d.zones(d.lead)&zones&markedAsClutter != 0 {
		return 0
	}
	if t := d.sum(blocks); t.linked*3 > t.weight || t.teasers > 1 {
		return markedLinksBar
	}
	return markedBar
}

// isSiteWide reports whether what starts at block i is a menu, footer or dialog, which never makes a
// page however little else there is. A menu under the headline of the main content is an index.
func (d *decision) isSiteWide(zones zone, i int32) bool {
	return zones&(inFooter|inOverlay) != 0 || zones&inLandmark != 0 && (zones&(inMain|inArticle) == 0 || d.Headline < 0 || i < d.Headline)
}

func (d *decision) isMarkedAsClutter(zones zone, i int32) bool {
	if d.kind == referencePage && zones&inLandmark != 0 && !d.isSiteWide(zones, i) {
		zones &^= inNav
	}
	return zones&markedAsClutter != 0
}
