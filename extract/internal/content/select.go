package content

import (
	"context"
	"fmt"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

// Selection is the main content of a page, and what a reader should be told about it.
type Selection struct {
	Root     *html.Node
	LeftOut  bool // much running text is not in it
	Pictures bool // it is pictures, with next to no text
}

// Select prunes body to its main content. It stops early, with any result, once ctx is done.
func (m Model) Select(ctx context.Context, body *html.Node, info meta.Info) Selection {
	return m.Explain(ctx, body, info, nil)
}

// Explain is Select that first gives report, if there is one, a line for each block with its estimate
// and its fate.
func (m Model) Explain(ctx context.Context, body *html.Node, info meta.Info, report func(string)) Selection {
	l := Cut(body, info)
	if len(l.Blocks) == 0 {
		dropText(info.TitleNode)
		prepend(body, offerParagraph(info.Offer))
		return Selection{Root: body}
	}
	v := m.Weigh(l)
	d := decide(v, m.Estimate(ctx, v), m.Cost())
	if report != nil {
		report(fmt.Sprintf("bar: %.2f", d.bar))
		for i := range l.All().To {
			report(fmt.Sprintf("%.2f %-17s %-10s %.90s", d.wanted[i], d.fates[i], l.boxOf(i).node.Data, l.Text(i)))
		}
	}
	return d.apply(body)
}

// apply prunes body, and adds in words what the page says by markup alone.
func (d *decision) apply(body *html.Node) Selection {
	selection := Selection{Root: body, Pictures: d.linkPictures()}
	selection.LeftOut = d.leavesMuchOut()
	next := nextPage(body, d.info)
	story := d.storyLink()
	fullText := d.fullTextLink()
	d.addDays()
	d.addScores()
	d.trimCredits()
	d.prune()
	d.markAcceptedAnswer()
	d.quoteReplies()
	prepend(body, offerParagraph(d.info.Offer), story)
	if fullText != nil {
		body.AppendChild(fullText)
	}
	if next != "" && (d.keptWeight() > 0 || selection.Pictures) {
		body.AppendChild(linkParagraph("Next page", next))
	}
	return selection
}

func (d *decision) prune() {
	for i := range d.All().To {
		if !d.fates[i].kept() {
			for _, n := range d.textsOf(i) {
				n.Data = ""
			}
		}
	}
	dropText(d.info.TitleNode) // it may share a block with text that is kept
}

// dropText leaves the elements where they are, since one may be a cell.
func dropText(root *html.Node) {
	for n := root; n != nil; n = dom.Next(n, root) {
		if n.Type == html.TextNode {
			n.Data = ""
		}
	}
}

func (d *decision) keptWeight() (weight int32) {
	for i, f := range d.fates {
		weight += d.Blocks[i].Weight * int32(flag(f.kept()))
	}
	return weight
}

// leavesMuchOut reports whether a reader might want the running text that was dropped, such as comments.
func (d *decision) leavesMuchOut() bool {
	// A few paragraphs, unless they are little beside what is kept; or else a few pages.
	const some, partOfKept, much = 800, 6, 4_000
	var dropped float32
	for i := range d.All().To {
		if !d.fates[i].kept() && d.isOwnText(i) {
			dropped += d.Blocks[i].prose()
		}
	}
	return dropped >= much || dropped >= some && dropped*partOfKept >= float32(d.keptWeight())
}

// isOwnText reports whether block i is new text, which is not the site's and points to no other page.
func (d *decision) isOwnText(i int32) bool {
	b := &d.Blocks[i]
	zones := d.zones(i)
	pointsElsewhere := b.isTeaser(zones) || b.IsLink()
	return !pointsElsewhere && !d.places[i].repeated && zones&(inLandmark|inFooter|inOverlay|inPromotion) == 0
}
