package content

// kind is what sort of page it is, which says how much clutter to expect inside its content.
type kind uint8

const (
	otherPage     kind = iota // a listing, a service's front page
	articlePage               // a publisher's, with adverts and teasers between its paragraphs
	shopPage                  // one product, among offers of others
	threadPage                // posts, all of which are content
	referencePage             // a manual, or a page too plain to have clutter that is not marked as such
)

func (k kind) String() string {
	return [...]string{"other", "article", "shop", "thread", "reference"}[k]
}

const (
	// An undated page is a manual from this share of code.
	codeOfReference = 0.04
	// Of an article's expected content, at least this share is prose, and this share is sure.
	// A listing that calls itself an article has less.
	proseOfArticle, sureOfArticle = 0.35, 0.15
	sureEstimate                  = 0.7
	// So many prices make a shop of a page that has a date but does not call itself an article.
	shopPrices = 4
)

// findKind goes by what the page states, and by what its expected content is made of.
func (d *decision) findKind() kind {
	var all, posted, prose, sure float64
	for i := range d.All().To {
		wanted := float64(d.wanted[i]) * float64(d.Blocks[i].Weight+LineWeight)
		all += wanted
		sure += wanted * float64(flag(d.wanted[i] >= sureEstimate))
		prose += wanted * float64(flag(d.Blocks[i].prose() > 0))
		posted += wanted * float64(flag(d.families[d.places[i].family].isDiscussion()))
	}
	page := &d.page
	isPosts, hasDates := posted*2 > all, d.sum(d.All()).dates > 0
	switch {
	case isPosts && (page.thread > 0 || page.article == 0), page.thread > 0 && hasDates && page.article < 2:
		return threadPage
	case page.product == 0 && page.dated == 0 && !d.hasOwnPrice && (page.described == 0 || page.code > codeOfReference):
		return referencePage
	case (page.article > 0 || page.dated > 0 && page.product == 0 && page.prices < shopPrices) && prose > proseOfArticle*all && sure > sureOfArticle*all:
		return articlePage
	case d.hasOwnPrice || page.product > 0 && page.listing == 0:
		return shopPage
	}
	return otherPage
}

func (d *decision) findOwnPrice() bool {
	const justUnder = 10
	for i := d.Headline + 1; d.Headline >= 0 && i < min(d.Headline+justUnder, d.All().To); i++ {
		if d.Blocks[i].Facts&Price != 0 && d.isLikely(i) && !d.IsInOffer(i) {
			return true
		}
	}
	return d.info.Offer.Price != ""
}
