package content

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

const (
	// maxBesidePictures is about a sentence. An article with more text than that is not only pictures.
	maxBesidePictures = 70
	// minPictureWidth is in pixels. Anything narrower is an icon, a portrait or a thumbnail.
	minPictureWidth = 300
	maxPictureLinks = 20
	// No more unlikely text than a few teasers' is given up for the pictures.
	maxUnlikely, maxPictureTeasers = 500, 6
)

// linkPictures looks for an article that is only pictures: they follow the headline and its labels,
// and the page has no other likely text. If it is one, each picture becomes a link, and the small
// print and teasers that would have stood in for the article are dropped.
func (d *decision) linkPictures() bool {
	if d.Headline < 0 || d.info.Offer.Price != "" || d.hasText() {
		return false
	}
	var article *Element
	var shown []*html.Node
	for _, p := range d.pictures {
		if p.before <= d.Headline || len(shown) == maxPictureLinks || !isLargePicture(p.node) {
			continue
		}
		if article == nil {
			article = d.aroundHeadlineAnd(p.node)
		}
		if dom.Inside(p.node, article.node) {
			shown = append(shown, p.node)
		}
	}
	// Many teasers make it a gallery of links, or a site's whole frame.
	if article == nil || d.sum(article.Blocks).teasers > maxPictureTeasers {
		return false
	}
	for i := range d.All().To {
		if d.fates[i].kept() && (!article.Blocks.Contains(i) || d.isSmallPrint(i)) {
			d.fates[i] = droppedWithSubject
		}
	}
	for i, img := range shown {
		dom.Replace(img, linkParagraph("Picture "+strconv.Itoa(i+1), addressOf(img)))
	}
	return true
}

// aroundHeadlineAnd returns the smallest element that holds the headline and n.
func (d *decision) aroundHeadlineAnd(n *html.Node) *Element {
	e := &d.Elements[d.Blocks[d.Headline].Owner]
	for !dom.Inside(n, e.node) {
		e = &d.Elements[e.Parent]
	}
	return e
}

// hasText reports whether the page's data gave text, or more than a sentence is kept
// besides a byline, small print and unlikely text.
func (d *decision) hasText() bool {
	var likely, all int32
	for i := int32(0); i < d.All().To && likely <= maxBesidePictures; i++ {
		if d.zones(i)&inData != 0 {
			return true
		}
		b := &d.Blocks[i]
		isByline := d.isLabel(i) && b.Facts&(Date|Name) != 0
		if d.fates[i].kept() && !isByline && !d.isSmallPrint(i) {
			likely += b.Weight * int32(flag(d.isLikely(i)))
			all += b.Weight
		}
	}
	return likely > maxBesidePictures || all > maxUnlikely
}

func (d *decision) isSmallPrint(i int32) bool {
	return d.Blocks[i].Weight <= maxUnlikely &&
		dom.ContainsAny(d.Text(i), "声明", "聲明", "版权", "仅代表", "凡本网", "不代表", "如有侵权",
			"©", "Disclaimer", "ll rights reserved")
}

func isLargePicture(img *html.Node) bool {
	const wrapperLevels = 3
	width, err := strconv.Atoi(strings.TrimSuffix(dom.Attr(img, "width"), "px"))
	isNarrow := err == nil && width < minPictureWidth
	address := strings.ToLower(addressOf(img))
	isOrnament := dom.ContainsAny(address, ".svg", ".gif", "logo", "icon", "avatar", "load") &&
		!strings.Contains(address, "upload")
	if isNarrow || isOrnament || address == "" {
		return false
	}
	return dom.Closest(img, wrapperLevels, holdsOrnaments) == nil
}

// holdsOrnaments reports whether a picture in n stands for something else. A link to its larger self is fine.
func holdsOrnaments(n *html.Node) bool {
	if dom.Hints(n)&(dom.Logo|dom.Author|dom.Promotion|dom.Navigation) != 0 {
		return true
	}
	return n.DataAtom == atom.A && !dom.ContainsAny(strings.ToLower(dom.Attr(n, "href")), ".jp", ".png", ".webp")
}

// addressOf prefers the address that a script would load, since src is then a placeholder.
func addressOf(img *html.Node) string {
	for _, key := range [...]string{"data-src", "data-original", "src"} {
		if address := dom.Attr(img, key); address != "" && !strings.HasPrefix(address, "data:") {
			return address
		}
	}
	return ""
}
