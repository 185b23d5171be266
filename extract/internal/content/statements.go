package content

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

// A page says some things by markup or by layout alone. These functions put them into words.

func linkParagraph(text, href string) *html.Node {
	link := dom.New(atom.A, dom.NewText(text))
	dom.SetAttr(link, "href", href)
	return dom.New(atom.P, link)
}

// prepend puts each node that is not nil at the start of body, in turn.
func prepend(body *html.Node, nodes ...*html.Node) {
	for _, n := range nodes {
		if n != nil {
			body.InsertBefore(n, body.FirstChild)
		}
	}
}

func offerParagraph(offer meta.Offer) *html.Node {
	if offer.Price == "" {
		return nil
	}
	return dom.New(atom.P, dom.NewText(offer.String()))
}

// storyLink returns the link of a title that leads to another site, as on a page that discusses it.
func (d *decision) storyLink() *html.Node {
	const inlineLevels = 3
	title := slices.Index(d.fates, droppedAsTitle)
	if title < 0 || !d.Blocks[title].IsLink() {
		return nil
	}
	link := dom.Closest(d.textsOf(int32(title))[0], inlineLevels, dom.Is(atom.A))
	if link == nil {
		return nil
	}
	href := strings.TrimSpace(dom.Attr(link, "href"))
	target, err := url.Parse(href)
	if err != nil || target.Host == "" {
		return nil
	}
	here, err := url.Parse(d.info.URL)
	if err != nil || here.Host == "" || dom.WithinSite(here.Hostname(), target.Hostname()) {
		return nil
	}
	return linkParagraph(target.Host, href)
}

// fullTextLink returns a link to the PDF that a paper's page states, unless a kept block has it or there is no text.
func (d *decision) fullTextLink() *html.Node {
	address := d.info.FullText
	if address == "" || d.keptWeight() == 0 {
		return nil
	}
	for i := range d.Elements {
		e := &d.Elements[i]
		if e.node.DataAtom != atom.A || !d.fates[e.Blocks.From].kept() {
			continue
		}
		// The link may be relative.
		if href := dom.Attr(e.node, "href"); len(href) > len("/") && strings.HasSuffix(address, href) {
			return nil
		}
	}
	return linkParagraph("Full text (PDF)", address)
}
