package content

// A bar is the mean estimate that a unit must reach. These were fitted by cross-validation, to keep
// the most facts that the word scores allow.
const (
	// regionBar is for a unit outside any region to become one.
	regionBar float32 = 0.4
	// It rises by up to islandRise for a very short unit, since a stray line is seldom all that a part of a page has to say.
	islandRise float32 = 0.4
	// markedFactor lowers it on a reference page, for the element that its author marked as the content.
	markedFactor float32 = 0.3

	// Inside a region a unit is clutter below a bar that rises from shortBar to longBar with its
	// length, as a spare line costs little, and by up to linkRise with its share of links.
	shortBar      float32 = 0.23
	longBar       float32 = 0.38
	halfwayWeight float32 = 23
	linkRise      float32 = 0.15
	// That bar is lower within a post, within a quotation, and between likely text. It is higher in
	// an article, whose publisher strews it with clutter.
	postFactor    float32 = 0.75
	quoteFactor   float32 = 0.55
	amidFactor    float32 = 0.5
	articleFactor float32 = 1.35
	// What is seldom clutter unless it is marked as such has a bar of its own: code, a table, a note
	// box or an attachment; any part of a manual; and what lies just before or after a manual's text.
	trustedBar    float32 = 0.05
	referenceBar  float32 = 0.03
	referenceEdge float32 = 0.18

	// labelBar is for a name, date, price or score to stay with its record's text, and subjectBar for that text to stay with its record.
	labelBar   float32 = 0.3
	subjectBar float32 = 0.2
	// bylineBar is for the line that dates or signs the whole page.
	bylineBar float32 = 0.25
	// headingBar is for a heading to stay with its section, and loneHeadingBar for one whose section has gone.
	headingBar     float32 = 0.25
	loneHeadingBar float32 = 0.55

	// The bars sink with the doubt in a page's estimates, by up to doubtRelief. An article's do not:
	// its doubts are about teasers.
	doubtRelief float32 = 0.5
	// They sink again, by retreat, for as long as less than leastKept of the expected content is kept,
	// or leastOfArticle.
	leastKept      float32 = 0.8
	leastOfArticle float32 = 0.55
	retreat        float32 = 0.8

	// slotPull is how far a block's estimate moves towards that of its like siblings. Within
	// records it moves all the way; paragraphs share a slot with the adverts between them.
	slotPull float32 = 0.2

	// An undated page is a manual from this share of code, and a dated one an article from this share of prose.
	codeOfReference float32 = 0.04
	proseOfArticle  float32 = 0.35
)

// barToOpen is the bar for a unit that lies in no region.
func (d *decision) barToOpen(blocks Range, zones zone) float32 {
	bar := regionBar * (1 + islandRise*d.brevity(blocks))
	if d.kind == referencePage && zones&(inMain|inArticle) != 0 && blocks.Contains(d.Headline) && blocks.Contains(d.lead) {
		bar *= markedFactor
	}
	return bar
}

// barToStay is the bar for a unit that lies in a region.
func (d *decision) barToStay(blocks Range, zones zone) float32 {
	t := d.sum(blocks)
	forLinks := linkRise * t.linked / t.weight
	bar := longBar - (longBar-shortBar)*d.brevity(blocks) + forLinks
	amid := blocks.To > d.likely.From && blocks.From < d.likely.To
	switch unmarked := !d.isMarkedAsClutter(zones, blocks.From); {
	case d.kind == referencePage && unmarked && (amid || zones&inMain != 0):
		return referenceBar
	case d.kind == referencePage && unmarked:
		return referenceEdge
	case d.kind == threadPage && d.isInPost(blocks.From):
		return bar * postFactor
	case d.kind == articlePage && zones&inQuote != 0:
		return bar * quoteFactor
	case d.kind == articlePage:
		return bar * articleFactor
	case amid:
		return (bar-forLinks)*amidFactor + forLinks
	}
	return bar
}

// brevity falls from 1 towards 0 with the length of a unit.
func (d *decision) brevity(blocks Range) float32 {
	return halfwayWeight / (float32(d.massOf(blocks).weight) + halfwayWeight)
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
