package content

// absent stands for a distance from something that the page does not have.
const absent = -1e6

// Describe sets f to the features of block i.
func (v *Evidence) Describe(f *Features, i int32) {
	v.describeOwn(&f.own, i)
	v.describeZones(&f.in, i)
	v.describePeers(&f.peers, i)
	v.describeRecord(&f.record, i)
	v.describeSection(&f.section, i)
	v.describePosition(&f.position, i)
	v.describeHeadline(&f.headline, i)
	v.describeLead(&f.lead, i)
	e := &v.Elements[v.Around(i)]
	for level := range f.ancestor {
		v.describeAncestor(&f.ancestor[level], e)
		e = &v.Elements[e.Wider]
	}
	f.page = v.page
}

func (v *Evidence) describeOwn(f *ownFeatures, i int32) {
	b := &v.Blocks[i]
	at := &v.places[i]
	shows := func(fact Fact) float32 { return flag(b.Facts&fact != 0) }
	*f = ownFeatures{
		estimate:            v.estimate[i],
		byNames:             v.scores[i].Names,
		byWords:             v.scores[i].Words,
		inside:              v.scores[i].Inside,
		namesOverLead:       v.scores[i].Names - v.scores[v.lead].Names,
		estimateBefore:      v.estimateOf(i - 1),
		estimateAfter:       v.estimateOf(i + 1),
		weight:              float32(b.Weight),
		linked:              float32(b.linked) / float32(b.Weight),
		ending:              float32(b.ending),
		headingLevel:        float32(v.headingLevel(i)),
		echoed:              ratio(float32(b.echoed), float32(b.words)),
		repeated:            flag(at.repeated),
		inDescription:       at.inDescription,
		price:               shows(Price),
		date:                shows(Date),
		name:                shows(Name),
		state:               shows(State),
		caption:             shows(Caption),
		pricesSinceHeadline: float32(at.pricesSinceHeadline),
	}
}

// estimateOf is -1 beyond either end of the page.
func (v *Evidence) estimateOf(i int32) float32 {
	if !v.All().Contains(i) {
		return -1
	}
	return v.estimate[i]
}

func (v *Evidence) describeZones(f *zoneFeatures, i int32) {
	zones := v.zones(i)
	in := func(z zone) float32 { return flag(zones&z != 0) }
	*f = zoneFeatures{
		nav:       in(inNav),
		footer:    in(inFooter),
		aside:     in(inAside),
		main:      in(inMain),
		form:      in(inForm),
		comment:   in(inComment),
		overlay:   in(inOverlay),
		promotion: in(inPromotion),
		landmark:  in(inLandmark),
		table:     in(inTable),
		quote:     in(inQuote),
		code:      in(inCode),
	}
}

func (v *Evidence) describePeers(f *peerFeatures, i int32) {
	peers := &v.peers[v.places[i].peers]
	*f = peerFeatures{
		count:     peers.count,
		ofPage:    ratio(peers.weight, v.page.weight),
		linked:    peers.linked / peers.weight,
		content:   peers.content / peers.weight,
		ofContent: ratio(peers.content, v.page.content),
		onTopic:   peers.onTopic / peers.weight,
		copied:    peers.copied / peers.count,
		perRecord: ratio(peers.count, v.families[v.places[i].family].count),
	}
}

func (v *Evidence) describeRecord(f *recordFeatures, i int32) {
	at := &v.places[i]
	if at.record == 0 {
		*f = recordFeatures{}
		return
	}
	family := &v.families[at.family]
	*f = recordFeatures{
		blocks:       float32(v.Elements[at.record].Blocks.Count()),
		count:        family.count,
		ofContent:    ratio(family.content, v.page.content),
		signed:       family.signed / family.count,
		priced:       family.priced / family.count,
		fromHeadline: v.before[family.first].prose - v.before[max(0, v.Headline)].prose,
	}
}

func (v *Evidence) describeSection(f *sectionFeatures, i int32) {
	blocks := v.places[i].section
	section := v.sum(blocks)
	*f = sectionFeatures{
		weight:       section.weight,
		content:      section.content / section.weight,
		linked:       section.linked / section.weight,
		headingWords: v.scores[blocks.From].Words,
	}
}

func (v *Evidence) describePosition(f *positionFeatures, i int32) {
	at := &v.places[i]
	here := &v.before[i]
	core := v.Elements[v.core].Blocks
	coreStart, coreEnd := v.before[core.From].weight, v.before[core.To].weight
	*f = positionFeatures{
		byProse:   progress(here.prose, v.page.prose),
		byContent: progress(here.content, v.page.content),
		inCore:    progress(here.weight-coreStart, coreEnd-coreStart),
		ahead:     at.ahead,
		between:   min(at.behind, at.ahead),
	}
}

func (v *Evidence) describeHeadline(f *headlineFeatures, i int32) {
	if v.Headline < 0 {
		*f = headlineFeatures{absent, absent, -1, -1, -1, -1, -1}
		return
	}
	holder := &v.Elements[v.places[i].toHeadline]
	shared := v.sum(holder.Blocks)
	*f = headlineFeatures{
		prose:               v.before[i].prose - v.before[v.Headline].prose,
		linked:              v.before[i].linked - v.before[v.Headline].linked,
		articleKinship:      v.articleKinship(i, v.Headline),
		sharedProse:         ratio(shared.prose, v.page.prose),
		sharedWeight:        ratio(shared.weight, v.page.weight),
		sharedContent:       ratio(shared.content, v.page.content),
		sharedDepthOverLead: float32(holder.depth - v.Elements[v.places[v.lead].toHeadline].depth),
	}
}

func (v *Evidence) describeLead(f *leadFeatures, i int32) {
	at, lead := &v.places[i], &v.places[v.lead]
	holder := &v.Elements[at.toLead]
	shared := v.sum(holder.Blocks)
	*f = leadFeatures{
		teasers:        v.sum(Range{min(i, v.lead), max(i, v.lead)}).teasers,
		arePeers:       flag(at.peers == lead.peers),
		articleKinship: v.articleKinship(i, v.lead),
		sharedLinked:   shared.linked / shared.weight,
		sharedTeasers:  shared.teasers / shared.weight,
		leadDepth:      float32(v.boxOf(v.lead).depth - holder.depth),
		ownDepth:       float32(v.boxOf(i).depth - holder.depth),
		estimate:       v.estimate[v.lead],
		peerContent:    v.peers[lead.peers].content,
		proseAround:    v.sum(v.Elements[v.Around(v.lead)].Blocks).prose,
	}
}

func (v *Evidence) describeAncestor(f *ancestorFeatures, e *Element) {
	t := v.sum(e.Blocks)
	*f = ancestorFeatures{
		content: t.content / t.weight,
		linked:  t.linked / t.weight,
		words:   t.words / t.weight,
		ofProse: ratio(t.prose, v.page.prose),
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
