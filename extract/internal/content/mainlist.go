package content

// keepMainList keeps a list that is the page, such as a board's topics, although it looks like a
// box of teasers. It lies under the headline, and no more than an introduction is kept.
// Worth: 2 fixtures; the entries that the list repeats, 1 hole.
func (d *decision) keepMainList() {
	// The list need promise only this share of what the bar asks, since without it the answer misleads.
	const leastItems, shareOfBar = 5, 0.1
	const longestIntroduction, introductionsPerList = 1_000, 3
	if d.info.Offer.Price != "" || d.storyEnd < d.All().To { // the page is about one product, or one story
		return
	}
	type sum struct{ weight, expected float32 }
	sums := make([]sum, len(d.peers))
	var kept float32
	for i := range d.All().To {
		weight := float32(d.Blocks[i].Weight)
		switch {
		case d.fates[i].kept():
			kept += weight * flag(!d.isLabel(i))
		case d.mayBeListed(i):
			sums[d.places[i].peers].weight += weight
			sums[d.places[i].peers].expected += weight * d.wanted[i]
		}
	}
	if kept > longestIntroduction {
		return
	}
	list := int32(-1)
	best := shareOfBar * d.bar * kept
	for peers, s := range sums {
		if d.peers[peers].count >= leastItems && s.weight*introductionsPerList >= kept && s.expected > best {
			list = int32(peers)
			best = s.expected
		}
	}
	for i := range d.All().To {
		if d.places[i].peers == list && d.mayBeListed(i) {
			d.keep(i, keptAsMainList)
		}
	}
}

func (d *decision) mayBeListed(i int32) bool {
	at := &d.places[i]
	repeatsOtherText := at.repeated && d.places[at.firstCopy].peers != at.peers // an entry may be under two headings
	if i <= d.Headline || repeatsOtherText || d.isLabel(i) && d.Blocks[i].Weight <= teaserWeight {
		return false
	}
	return !d.isSiteWide(i) && d.zones(i)&(inNav|inAside|inPointers) == 0
}
