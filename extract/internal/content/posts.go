package content

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// A page says some things about a post by markup alone. These functions put them into words.

// markAcceptedAnswer says which answer of a thread was accepted, which a page shows by an icon or a colour.
func (d *decision) markAcceptedAnswer() {
	if d.page.thread == 0 && d.page.postedProse == 0 {
		return
	}
	var accepted *Element
	for i := range d.Elements {
		e := &d.Elements[i]
		isPartOfIt := accepted != nil && accepted.Blocks.Contains(e.Blocks.From)
		if isPartOfIt || !d.isAcceptedAnswer(e) {
			continue
		}
		if accepted != nil { // a list of questions and answers marks them all
			return
		}
		accepted = e
	}
	if accepted != nil && d.firstKept(accepted.Blocks) >= 0 {
		prepend(accepted.node, dom.New(atom.P, dom.New(atom.Strong, dom.NewText("Accepted answer"))))
	}
}

// firstKept returns the first of some blocks that is kept, or -1.
func (d *decision) firstKept(blocks Range) int32 {
	n := slices.IndexFunc(d.fates[blocks.From:blocks.To], fate.kept)
	if n < 0 {
		return -1
	}
	return blocks.From + int32(n)
}

func (d *decision) isAcceptedAnswer(e *Element) bool {
	if e.hints&dom.State == 0 || e.Blocks.Contains(d.Headline) {
		return false
	}
	if d.sum(e.Blocks).weight < minSubjectWeight || !dom.IsBlock(e.node) { // a badge, which has its own words
		return false
	}
	names := strings.ToLower(dom.Attr(e.node, "itemprop") + " " + dom.Attr(e.node, "class"))
	for name := range strings.FieldsSeq(names) {
		isDenied := dom.ContainsAny(name, "has", "not", "no-", "unaccepted", "can")
		if dom.ContainsAny(name, "accepted", "--solution") && !isDenied {
			return true
		}
	}
	return false
}

// addScores writes out the score of a post that has it only in an attribute.
func (d *decision) addScores() {
	for j := range d.Elements {
		e := &d.Elements[j]
		if e.Blocks.Count() < 2 {
			continue
		}
		score, ok := numberIn(e.node, "score", "data-score")
		if !ok {
			continue
		}
		head := Range{e.Blocks.From, min(e.Blocks.To, e.Blocks.From+headLines)}
		first := d.firstKept(head)
		if first < 0 || d.showsScore(head) {
			continue
		}
		if box := d.boxOf(first); box.Blocks.Count() == 1 && d.isLabel(first) {
			box.node.AppendChild(dom.NewText(" (score " + strconv.Itoa(score) + ")"))
		} else {
			prepend(e.node, dom.New(atom.P, dom.NewText("Score "+strconv.Itoa(score))))
		}
	}
}

func (d *decision) showsScore(blocks Range) bool {
	for i := blocks.From; i < blocks.To; i++ {
		if b := &d.Blocks[i]; d.fates[i].kept() && b.Facts&State != 0 && b.digits > 0 {
			return true
		}
	}
	return false
}

// numberIn returns the whole number in the first of n's attributes that has one of the keys.
func numberIn(n *html.Node, keys ...string) (number int, ok bool) {
	for _, a := range n.Attr {
		if slices.Contains(keys, a.Key) {
			number, err := strconv.Atoi(a.Val)
			return number, err == nil
		}
	}
	return 0, false
}

// maxReplyDepth keeps the markers of a deep thread from outweighing its text.
const maxReplyDepth = 6

// quoteReplies sets a reply in from the post that it answers, by as many quotations as it is deep.
func (d *decision) quoteReplies() {
	type post struct {
		*Element
		depth int
	}
	var open []post
	for i := range d.Elements {
		e := &d.Elements[i]
		if !d.isPost(i) {
			continue
		}
		for len(open) > 0 && !open[len(open)-1].Blocks.Contains(e.Blocks.From) {
			open = open[:len(open)-1]
		}
		outerDepth := 0
		steps := statedDepth(e.node)
		if len(open) > 0 {
			outer := open[len(open)-1]
			outerDepth = outer.depth
			if outer.stamp == e.stamp { // nested, which a list shows by itself
				steps = int(flag(e.zones&inItem == 0))
			}
		}
		steps = max(0, min(steps, maxReplyDepth-outerDepth))
		for range steps {
			quote := dom.New(atom.Blockquote)
			dom.MoveChildren(e.node, quote, nil)
			e.node.AppendChild(quote)
		}
		open = append(open, post{e, outerDepth + steps})
	}
}

// isPost reports whether element i is a post that a quotation can be put in: a record of a discussion,
// or a reply of the same make in one.
func (d *decision) isPost(i int) bool {
	e := &d.Elements[i]
	if d.records[i] == 0 || d.Elements[d.records[i]].stamp != e.stamp || !d.Narrows(i) {
		return false
	}
	family := &d.families[d.places[e.Blocks.From].family]
	isTalk := family.isDiscussion() || family.isPosts() && (d.page.thread > 0 || dom.Has(e.node, "depth"))
	isBox := dom.IsBlock(e.node) || e.node.DataAtom == 0
	return isTalk && isBox && e.zones&inTable == 0
}

// statedDepth reads how deep a post is off its first elements, where a thread is laid out as flat rows.
func statedDepth(post *html.Node) int {
	const firstNodes = 12
	n := post
	for range firstNodes {
		if n == nil {
			break
		}
		if depth, ok := numberIn(n, "indent", "depth", "data-depth", "data-indent"); ok {
			return depth
		}
		n = dom.Next(n, post)
	}
	return 0
}

// addDays completes a record's label such as "27 Nov", "16:42" or "3 hours ago" with the day that its
// markup states, whenever that is another day than the last label's.
func (d *decision) addDays() {
	day := ""
	for i := range d.Elements {
		e := &d.Elements[i]
		if e.Blocks.Count() != 1 || !d.isShortLineOfRecord(e.Blocks.From) {
			continue
		}
		stated := dom.Attr(e.node, "datetime")
		if len(stated) < len(time.DateOnly) || stated[:len(time.DateOnly)] == day {
			continue
		}
		day = stated[:len(time.DateOnly)]
		if _, err := time.Parse(time.DateOnly, day); err == nil && !showsYear(d.Text(e.Blocks.From), day[:4]) {
			e.node.AppendChild(dom.NewText(" (" + day + ")"))
		}
	}
}

func (d *decision) isShortLineOfRecord(i int32) bool {
	b := &d.Blocks[i]
	isShort := b.prose() == 0 && b.Weight <= maxLabelWeight
	return isShort && d.places[i].record != 0 && d.fates[i].kept()
}

func showsYear(text, year string) bool {
	short := year[2:] // as in 27/11/24
	return dom.ContainsAny(text, year, "/"+short, "."+short+" ", "'"+short)
}
