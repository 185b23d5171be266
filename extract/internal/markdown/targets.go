package markdown

import (
	"iter"
	"slices"
)

// Link is a link, or as much of one as stands in one line of a block.
type Link struct {
	Block    Block
	From, To int // its words, as offsets in the text

	body               *Body
	id                 int32
	firstSpan, endSpan int
}

// Words returns the plain text of the link.
func (l Link) Words() string { return l.body.Text()[l.From:l.To] }

// Target returns the address that is written for the link, or "" if it stays as text in any case.
func (l Link) Target() string {
	if l.body.targets == nil {
		return l.body.links.Resolve(l.body.hrefs[l.id-1])
	}
	resolved := &l.body.targets[l.id-1]
	if *resolved == "" {
		*resolved = l.body.links.Resolve(l.body.hrefs[l.id-1])
	}
	return *resolved
}

// WithTargets returns a body in which those links of blocks that keep refuses give only their words.
// keep is asked about each link in turn. The result is for writing: its text cannot be added to.
func (b *Body) WithTargets(blocks []Block, keep func(Link) bool) *Body {
	if len(b.hrefs) == 0 {
		return b
	}
	chosen := *b
	chosen.spans = slices.Clone(b.spans)
	chosen.targets = make([]string, len(b.hrefs))
	for _, block := range blocks {
		for link := range chosen.LinksOf(block) {
			if !keep(link) {
				chosen.unlink(link)
			}
		}
	}
	return &chosen
}

// LinksOf yields the links of a block.
func (b *Body) LinksOf(block Block) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for i, at := b.spanAt(block.From), block.From; at < block.To; {
			link := Link{Block: block, From: at, body: b, id: b.spans[i].link, firstSpan: i}
			for ; at < block.To && b.spans[i].link == link.id; i++ {
				at = min(int(b.spans[i].end), block.To)
			}
			link.To, link.endSpan = at, i
			if link.id != 0 && !yield(link) {
				return
			}
		}
	}
}

func (b *Body) unlink(link Link) {
	for i := link.firstSpan; i < link.endSpan; i++ {
		b.spans[i].link = 0
	}
}

// Address returns what the targets of links within the page start with, ahead of their "#". It is "" if not known.
func (b *Body) Address() string { return b.links.page }
