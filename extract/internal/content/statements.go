package content

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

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

// markAcceptedAnswer says which answer of a thread was accepted, which a page shows by an icon or a colour.
func (d *decision) markAcceptedAnswer() {
	var accepted *Element
	for i := range d.Elements {
		e := &d.Elements[i]
		if e.hints&dom.State == 0 || accepted != nil && accepted.Blocks.Contains(e.Blocks.From) || e.Blocks.Contains(d.Headline) || !isAccepted(e.node) {
			continue
		}
		if t := d.sum(e.Blocks); t.weight < minSubjectWeight || !dom.IsBlock(e.node) { // a badge, which has its own words
			continue
		}
		if accepted != nil { // a list of questions and answers marks them all
			return
		}
		accepted = e
	}
	if accepted != nil && slices.ContainsFunc(d.fates[accepted.Blocks.From:accepted.Blocks.To], fate.kept) && (d.kind == threadPage || d.page.posts > 0) {
		mark := dom.New(atom.P, dom.New(atom.Strong, dom.NewText("Accepted answer")))
		accepted.node.InsertBefore(mark, accepted.node.FirstChild)
	}
}

func isAccepted(n *html.Node) bool {
	for name := range strings.FieldsSeq(strings.ToLower(dom.Attr(n, "itemprop") + " " + dom.Attr(n, "class"))) {
		if dom.ContainsAny(name, "accepted", "--solution") && !dom.ContainsAny(name, "has", "not", "no-", "unaccepted", "can") {
			return true
		}
	}
	return false
}

// maxReplyDepth keeps the markers of a deep thread from outweighing its text.
const maxReplyDepth = 6

// quoteReplies sets a reply in from the post that it answers, by as many quotations as it is deep.
func (d *decision) quoteReplies() {
	if d.kind != threadPage {
		return
	}
	type post struct {
		*Element
		depth int
	}
	var open []post
	for i := range d.Elements {
		e := &d.Elements[i]
		if !d.isRecordOrReply(i) || !d.isInPost(e.Blocks.From) || !dom.IsBlock(e.node) {
			continue
		}
		for len(open) > 0 && !open[len(open)-1].Blocks.Contains(e.Blocks.From) {
			open = open[:len(open)-1]
		}
		depth, steps := 0, statedDepth(e.node)
		if len(open) > 0 {
			outer := open[len(open)-1]
			if depth = outer.depth; outer.stamp == e.stamp { // nested, which a list shows by itself
				steps = int(flag(e.zones&inItem == 0))
			}
		}
		for steps = min(steps, maxReplyDepth-depth); steps > 0 && e.zones&inTable == 0; steps, depth = steps-1, depth+1 {
			quote := dom.New(atom.Blockquote)
			dom.MoveChildren(e.node, quote, nil)
			e.node.AppendChild(quote)
		}
		open = append(open, post{e, depth})
	}
}

// isRecordOrReply reports whether element i is a record, or of the same make as the one that it lies in.
func (d *decision) isRecordOrReply(i int) bool {
	return d.records[i] != 0 && d.Elements[d.records[i]].stamp == d.Elements[i].stamp && d.Narrows(i)
}

// statedDepth reads how deep a post is off its first elements, where a thread is laid out as flat rows.
func statedDepth(post *html.Node) int {
	const firstNodes = 12
	for n, left := post, firstNodes; n != nil && left > 0; n, left = dom.Next(n, post), left-1 {
		for _, a := range n.Attr {
			if a.Key == "indent" || a.Key == "depth" || a.Key == "data-depth" || a.Key == "data-indent" {
				depth, _ := strconv.Atoi(a.Val)
				return depth
			}
		}
	}
	return 0
}

// addDays completes a record's label such as "27 Nov", "16:42" or "3 hours ago" with the day that its
// markup states, whenever that is another day than the last label's.
func (d *decision) addDays() {
	last := ""
	for i := range d.Elements {
		e, block := &d.Elements[i], d.Elements[i].Blocks.From
		if e.Blocks.Count() != 1 || d.places[block].record == 0 || !d.fates[block].kept() || d.Blocks[block].prose() > 0 || d.Blocks[block].Weight > maxLabelWeight {
			continue
		}
		stated := dom.Attr(e.node, "datetime")
		if len(stated) < len(time.DateOnly) || stated[:len(time.DateOnly)] == last {
			continue
		}
		last = stated[:len(time.DateOnly)]
		year, short := last[:4], last[2:4] // as in 27/11/24
		if _, err := time.Parse(time.DateOnly, last); err == nil && !dom.ContainsAny(d.Text(block), year, "/"+short, "."+short+" ", "'"+short) {
			e.node.AppendChild(dom.NewText(" (" + last + ")"))
		}
	}
}
