package normalise

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// emptyLinks rescues the links that have no text, but are all that leads from a card or an article to its subject.
type emptyLinks struct{ unseen unseenText }

// mayBeEmptyLink is the survey's test.
func mayBeEmptyLink(n *html.Node) bool {
	return n.DataAtom == atom.A && firstText(n) == "" && isLinkToAnotherPage(n)
}

func (e *emptyLinks) rescue(link *html.Node) {
	if hasText(link) || dom.Closest(link, 2, isFurniture) != nil {
		return
	}
	if headline := headlineUnder(link); headline != nil {
		linkFirstRun(headline, headline, dom.Attr(link, "href"))
		return
	}
	outer := outermostWithoutText(link)
	before := textBefore(outer)
	if before == nil || dom.IsCell(outer) || hasOtherLink(outer, link) {
		return
	}
	if !isRunningText(before) && !introduces(before) || !standsAlone(outer) {
		return
	}
	title := titleOfLink(link)
	isCard := dom.Closest(link, 1, isNamedAsLinkCard) != nil
	switch {
	case isCard && !holds(link, atom.Img):
		title = cmp.Or(title, hostOf(link))
	case isCard:
	case enlargesAPicture(link):
		return
	case !introduces(before) && !isDescribedParagraph(outer, title):
		return
	}
	if title != "" && e.unseen.admit(title) {
		removeChildren(link)
		link.AppendChild(dom.NewText(title))
		dom.SetMark(link, dom.Embed)
	}
}

// isDescribedParagraph recognises a linked picture that an author has set between paragraphs, such as a video's.
func isDescribedParagraph(n *html.Node, title string) bool {
	return dom.Is(atom.P, atom.Figure)(n) && dom.Weight(title) >= minDescription
}

// standsAlone reports whether n has a line to itself.
func standsAlone(n *html.Node) bool { return settingOf(n).alone }

// isFurniture recognises what stands around an article: a menu, a logo, a byline, buttons to share it.
func isFurniture(n *html.Node) bool {
	const unwanted = dom.Promotion | dom.Navigation | dom.Logo | dom.Author
	return n.DataAtom != atom.Body && dom.Hints(n)&unwanted != 0
}

func isNamedAsLinkCard(n *html.Node) bool {
	names := dom.Attr(n, "class") + " " + dom.Attr(n, "data-draft-type") + " " + dom.Attr(n, "data-type")
	return dom.NameHasWord(names, "card", "linkcard", "blogcard", "bookmark", "embed", "embedly", "onebox", "preview")
}

// headlineUnder returns the heading of the card that link is stretched over, if the card has no other link.
func headlineUnder(link *html.Node) *html.Node {
	card := link.Parent
	if link.FirstChild != nil || card.DataAtom == atom.Body {
		return nil
	}
	if _, short := dom.Label(card); !short || hasOtherLink(card, link) {
		return nil
	}
	return dom.Find(card, func(n *html.Node) bool { return dom.HeadingLevel(n) > 1 && hasText(n) })
}

func hasOtherLink(root, link *html.Node) bool {
	return dom.Find(root, func(n *html.Node) bool { return n.DataAtom == atom.A && n != link }) != nil
}

// titleOfLink returns the words by which a script or a screen reader would call a link, or "".
func titleOfLink(link *html.Node) string {
	title := cmp.Or(dom.Attr(link, "data-text"), dom.Attr(link, "data-title"), labelOf(link))
	picture := cmp.Or(dom.Find(link, dom.Is(atom.Img)), link)
	title = dom.Squeeze(dom.Visible(cmp.Or(title, labelOf(picture))))
	if !isDescription(title, picture) {
		return ""
	}
	return shortened(title, maxEmbedTitle)
}

func hostOf(link *html.Node) string {
	address, err := url.Parse(strings.TrimSpace(dom.Attr(link, "href")))
	if err != nil {
		return ""
	}
	return shortened(address.Hostname(), maxEmbedTitle)
}
