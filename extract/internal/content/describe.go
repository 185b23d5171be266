package content

import (
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// absent stands for a distance from something that the page does not have.
const absent = -1e6

// Describe sets f to the features of block i.
func (v *Evidence) Describe(f *Features, i int32) {
	v.describeOwn(f, i)
	v.describeZones(f, i)
	v.describeRepeats(f, i)
	v.describePosition(f, i)
	v.describeHeadline(f, i)
	v.describeLead(&f.lead, i)
	v.describeNeighbour(&f.neighbour[0], i, i-1)
	v.describeNeighbour(&f.neighbour[1], i, i+1)
	v.describeAncestors(f, i)
	f.page = v.page
}

func (v *Evidence) describeAncestors(f *Features, i int32) {
	all := &v.before[len(v.Blocks)]
	e := &v.Elements[v.Around(i)]
	for level := range f.ancestor {
		t := v.sum(e.Blocks)
		blocks := float32(e.Blocks.Count())
		per := 1 / t.weight
		f.ancestor[level] = ancestorFeatures{
			content:    t.content * per,
			linked:     t.linked * per,
			prose:      t.prose * per,
			names:      t.names * per,
			words:      t.words * per,
			ofProse:    ratio(t.prose, all.prose),
			ofContent:  ratio(t.content, all.content),
			meanWeight: t.weight / blocks,
			onTopic:    t.onTopic * per,
			inside:     t.inside * per,
			teasers:    t.teasers * per,
			blocks:     blocks,
			images:     float32(e.images) / blocks,
			offset:     float32(i-e.Blocks.From) / blocks,
		}
		e = &v.Elements[e.Wider]
	}
}

func (v *Evidence) describeOwn(f *Features, i int32) {
	b := &v.Blocks[i]
	at := &v.places[i]
	box := v.boxOf(i)
	per := 1 / float32(b.Weight)
	shows := func(fact Fact) float32 { return flag(b.Facts&fact != 0) }
	f.own = ownFeatures{
		estimate:            v.estimate[i],
		byNames:             v.scores[i].Names,
		byWords:             v.scores[i].Words,
		namesOverLead:       v.scores[i].Names - v.scores[v.lead].Names,
		inside:              v.scores[i].Inside,
		onTopic:             float32(b.onTopic) * per,
		stated:              v.stated(i),
		echoed:              float32(b.echoed) / float32(b.words+1),
		weight:              float32(b.Weight),
		linked:              float32(b.linked) * per,
		local:               float32(b.local) * per,
		offsite:             float32(b.offsite) * per,
		links:               float32(b.links),
		bold:                float32(b.bold) * per,
		italic:              float32(b.italic) * per,
		code:                float32(b.code) * per,
		stops:               float32(b.stops),
		commas:              float32(b.commas) * per,
		digits:              float32(b.digits) * per,
		capitals:            float32(b.capitals) * per,
		symbols:             float32(b.symbols) * per,
		ending:              float32(b.ending),
		fragmented:          float32(b.texts.Count()) * per,
		afterImage:          flag(b.afterImage),
		inTitle:             at.inTitle,
		inDescription:       at.inDescription,
		copies:              float32(at.copies),
		repeated:            flag(at.repeated),
		price:               shows(Price),
		date:                shows(Date),
		name:                shows(Name),
		state:               shows(State),
		attachment:          shows(Attachment),
		caption:             shows(Caption),
		headingLevel:        float32(dom.HeadingLevel(box.node)),
		paragraph:           flag(box.node.DataAtom == atom.P),
		item:                flag(box.node.DataAtom == atom.Li),
		boxBlocks:           float32(box.Blocks.Count()),
		boxImages:           float32(box.images),
		boxNames:            float32(box.Names.Count()),
		depthInCore:         float32(box.depth - v.Elements[v.core].depth),
		pricesSinceHeadline: float32(at.pricesSinceHeadline),
		commentsBefore:      at.commentsBefore,
	}
}

func (v *Evidence) describeZones(f *Features, i int32) {
	zones := v.zones(i)
	in := func(z zone) float32 { return flag(zones&z != 0) }
	f.in = zoneFeatures{
		nav:       in(inNav),
		header:    in(inHeader),
		footer:    in(inFooter),
		aside:     in(inAside),
		main:      in(inMain),
		article:   in(inArticle),
		form:      in(inForm),
		figure:    in(inFigure),
		comment:   in(inComment),
		overlay:   in(inOverlay),
		promotion: in(inPromotion),
		callout:   in(inCallout | inFootnote),
		foldable:  in(inFoldable),
		card:      in(inCard),
		landmark:  in(inLandmark),
		item:      in(inItem),
		term:      in(inTerm),
		table:     in(inTable),
		quote:     in(inQuote),
		code:      in(inCode),
	}
}

func (v *Evidence) describeRepeats(f *Features, i int32) {
	at := &v.places[i]
	all := &v.before[len(v.Blocks)]
	s := &v.peers[at.peers]
	kin := &v.families[at.family]
	f.peers = peerFeatures{
		count:      s.count,
		meanWeight: s.weight / s.count,
		ofPage:     ratio(s.weight, all.weight),
		linked:     s.linked / s.weight,
		content:    s.content / s.weight,
		ofContent:  ratio(s.content, all.content),
		teasers:    s.teasers / s.count,
		onTopic:    s.onTopic / s.weight,
		copied:     s.copied / s.count,
		perRecord:  ratio(s.count, kin.count),
	}
	if at.record == 0 {
		f.record = recordFeatures{}
		return
	}
	blocks := v.Elements[at.record].Blocks
	own := v.sum(blocks)
	f.record = recordFeatures{
		count:         kin.count,
		meanWeight:    kin.weight / kin.count,
		linked:        kin.linked / kin.weight,
		prose:         kin.prose / kin.weight,
		ofProse:       ratio(kin.prose, all.prose),
		content:       kin.content / kin.weight,
		ofContent:     ratio(kin.content, all.content),
		teasers:       kin.teasers / kin.count,
		teased:        kin.teased / kin.count,
		signed:        kin.signed / kin.count,
		priced:        kin.priced / kin.count,
		fromHeadline:  v.before[kin.first.From].prose - v.before[max(0, v.Headline)].prose,
		blocks:        float32(blocks.Count()),
		images:        float32(v.Elements[at.record].images),
		holdsHeadline: flag(kin.first.Contains(v.Headline)),
		ownContent:    own.content / own.weight,
		proseBefore:   v.before[i].prose - v.before[blocks.From].prose,
		proseAfter:    v.before[blocks.To].prose - v.before[i+1].prose,
	}
}

func (v *Evidence) describePosition(f *Features, i int32) {
	at := &v.places[i]
	all, here := &v.before[len(v.Blocks)], &v.before[i]
	section := v.sum(at.section)
	core := v.Elements[v.core].Blocks
	f.section = sectionFeatures{
		weight:          section.weight,
		content:         section.content / section.weight,
		linked:          section.linked / section.weight,
		prose:           section.prose / section.weight,
		teasers:         section.teasers / float32(at.section.Count()),
		headingWords:    v.scores[at.section.From].Words,
		headingInside:   v.scores[at.section.From].Inside,
		onTopic:         section.onTopic / section.weight,
		headingEstimate: v.estimate[at.section.From],
		offset:          float32(i - at.section.From),
	}
	f.position = positionFeatures{
		byWeight:      progress(here.weight, all.weight),
		byProse:       progress(here.prose, all.prose),
		byContent:     progress(here.content, all.content),
		contentBefore: here.content,
		contentAfter:  all.content - v.before[i+1].content,
		fromCore:      v.distance(i, core),
		fromRun:       v.distance(i, v.run),
		inCore:        progress(here.weight-v.before[core.From].weight, v.before[core.To].weight-v.before[core.From].weight),
		behind:        at.behind,
		ahead:         at.ahead,
		farBehind:     at.farBehind,
		farAhead:      at.farAhead,
		between:       min(at.behind, at.ahead),
	}
}

func (v *Evidence) describeHeadline(f *Features, i int32) {
	if v.Headline < 0 {
		f.headline = headlineFeatures{absent, absent, absent, -1, -1, -1, -1, -1, -1}
		return
	}
	at := &v.places[i]
	all, here, head := &v.before[len(v.Blocks)], &v.before[i], &v.before[v.Headline]
	shared := v.sum(v.Elements[at.toHeadline].Blocks)
	f.headline = headlineFeatures{
		blocks:              float32(i - v.Headline),
		prose:               here.prose - head.prose,
		linked:              here.linked - head.linked,
		sharedProse:         ratio(shared.prose, all.prose),
		sharedWeight:        ratio(shared.weight, all.weight),
		sharedContent:       ratio(shared.content, all.content),
		rivals:              here.rivals - head.rivals,
		articleKinship:      v.articleKinship(i, v.Headline),
		sharedDepthOverLead: float32(v.Elements[at.toHeadline].depth - v.Elements[v.places[v.lead].toHeadline].depth),
	}
}

func (v *Evidence) describeLead(f *leadFeatures, i int32) {
	at, lead := &v.places[i], &v.places[v.lead]
	shared := &v.Elements[at.toLead]
	between := v.sum(Range{min(i, v.lead), max(i, v.lead)})
	around := v.sum(shared.Blocks)
	*f = leadFeatures{
		blocks:         float32(i - v.lead),
		clutter:        between.weight - between.content,
		content:        ratio(between.content, between.weight),
		teasers:        between.teasers,
		headings:       between.headings,
		arePeers:       flag(at.peers == lead.peers),
		sharedContent:  around.content / around.weight,
		sharedLinked:   around.linked / around.weight,
		sharedTeasers:  around.teasers / around.weight,
		leadDepth:      float32(v.boxOf(v.lead).depth - shared.depth),
		ownDepth:       float32(v.boxOf(i).depth - shared.depth),
		articleKinship: v.articleKinship(i, v.lead),
		recordKinship:  flag(at.family == lead.family) + flag(at.record == lead.record) - 2*flag(at.record == 0),
		proseAround:    v.sum(v.Elements[v.Around(v.lead)].Blocks).prose,
		estimate:       v.estimate[v.lead],
		peerContent:    v.peers[lead.peers].content,
	}
}

func (v *Evidence) describeNeighbour(f *neighbourFeatures, i, neighbour int32) {
	if !v.All().Contains(neighbour) {
		*f = neighbourFeatures{estimate: -1, weight: -1, linked: -1, arePeers: -1, heading: -1}
		return
	}
	b := &v.Blocks[neighbour]
	*f = neighbourFeatures{
		estimate: v.estimate[neighbour],
		weight:   float32(b.Weight),
		linked:   float32(b.linked) / float32(b.Weight),
		arePeers: flag(v.places[neighbour].peers == v.places[i].peers),
		heading:  flag(v.zones(neighbour)&inHeading != 0),
		inside:   v.scores[neighbour].Inside,
		depth:    float32(v.boxOf(neighbour).depth - v.boxOf(i).depth),
	}
}

// articleKinship ranks how the article elements of two blocks stand to each other, from the same one
// to two that are apart.
func (v *Evidence) articleKinship(i, anchor int32) float32 {
	own, theirs := v.boxOf(i).article, v.boxOf(anchor).article
	switch {
	case theirs == 0:
		return 2 + flag(own != 0)
	case own == theirs:
		return 0
	case v.Elements[theirs].Blocks.Contains(i):
		return 1
	}
	return 4 + flag(own != 0)
}

// progress is how far along a text a place is. The opening and the close of a long text are no
// longer than those of a usual one, so all the rest of it counts as its middle.
func progress(passed, whole float32) float32 {
	const usual = 10_000
	switch {
	case whole <= usual:
		return ratio(passed, whole)
	case passed < usual/2:
		return passed / usual
	}
	return max(0.5, 1-(whole-passed)/usual)
}

// distance is the weight of the text between block i and a range: negative before it, zero within.
func (v *Evidence) distance(i int32, r Range) float32 {
	switch {
	case i < r.From:
		return v.before[i].weight - v.before[r.From].weight
	case i >= r.To:
		return v.before[i+1].weight - v.before[r.To].weight
	}
	return 0
}

// stated says whether the article's text, as the page's JSON-LD gives it, has block i; -1 if there is none.
func (v *Evidence) stated(i int32) float32 {
	if !v.hasStatedText {
		return -1
	}
	b := &v.Blocks[i]
	return float32(b.stated) / float32(b.words+1)
}
