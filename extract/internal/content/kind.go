package content

// kind is what sort of page it is, which says how much clutter to expect inside its content.
type kind uint8

const (
	otherPage     kind = iota // a product, a listing, a service
	articlePage               // a publisher's, with adverts and teasers between its paragraphs
	threadPage                // posts, all of which are content
	referencePage             // a manual, or a page too plain to have clutter that is not marked as such
)

func (k kind) String() string { return [...]string{"other", "article", "thread", "reference"}[k] }

// findKind goes by what the page states, and by whether the wanted text is in posts.
func (d *decision) findKind() kind {
	var all, posted, prose float64
	for i := range d.All().To {
		wanted := float64(d.wanted[i]) * float64(d.Blocks[i].Weight+LineWeight)
		all += wanted
		prose += wanted * float64(flag(d.Blocks[i].prose() > 0))
		posted += wanted * float64(flag(d.families[d.places[i].family].isDiscussion()))
	}
	page := &d.page
	isPosts, hasDates := posted*2 > all, d.sum(d.All()).dates > 0
	switch {
	case isPosts && (page.thread > 0 || page.article == 0), page.thread > 0 && hasDates && page.article < 2:
		return threadPage
	case page.product == 0 && page.dated == 0 && (page.described == 0 || page.code > codeOfReference):
		return referencePage
	case (page.dated > 0 || page.article > 0) && prose > float64(proseOfArticle)*all:
		return articlePage
	}
	return otherPage
}
