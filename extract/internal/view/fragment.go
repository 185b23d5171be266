package view

import (
	"slices"
	"strings"

	"webfetch/extract/internal/markdown"
)

const (
	// An element with less than this under its heading, in bytes, only wraps the heading.
	maxWrapped = 80
	// An anchor ends the part of an earlier one that is named differently only after this many bytes.
	minPart = 300
	// maxFragment is the longest that a URL can be.
	maxFragment = 2048
)

// Section returns the part of the page that a URL's fragment names, under its trail of headings.
// It returns nil if the fragment names nothing, or the content as a whole.
func (p *Structure) Section(fragment string) []markdown.Block {
	name, directives, _ := strings.Cut(fragment[:min(len(fragment), maxFragment)], ":~:")
	part := p.quoted(directives)
	if part == nil {
		part = p.named(name)
	}
	if len(part) == 0 {
		return nil
	}
	trail := p.body.Line(0, p.trail(p.headOfCard(p.blockAt(part[0].From))), "")
	return slices.Concat([]markdown.Block{trail}, part)
}

// named returns the blocks of the part that an anchor's name starts, or nil.
func (p *Structure) named(name string) []markdown.Block {
	a, ok := p.anchorNamed(name)
	if !ok || p.isWhole(a) {
		return nil
	}
	first := p.blockAt(a.From)
	return p.upTo(p.firstOfEntry(first), max(p.end(a), p.blocks[first].To))
}

// upTo returns block first, and those after it that start before an offset.
func (p *Structure) upTo(first, offset int) []markdown.Block {
	end := first + 1
	for end < len(p.blocks) && p.blocks[end].From < offset {
		end++
	}
	return p.blocks[first:end]
}

// end returns the offset at which the part that an anchor starts gives way to the next of its rank.
func (p *Structure) end(a markdown.Anchor) int {
	first := p.blockAt(a.From)
	b := p.blocks[first]
	switch {
	case b.Kind == markdown.Row:
		return max(a.To, b.To)
	case a.IsBlock && a.To > b.To+maxWrapped:
		return a.To
	case isSection(b):
		return p.endOfEntry(a, first)
	}
	if from, to, ok := p.body.Item(b); ok && from == a.From {
		return max(a.To, to)
	}
	return p.endOfText(a, first)
}

// endOfEntry is end for an anchor at a heading or a term. If the anchor wraps a short post
// that opens with a heading, the next such post ends it.
func (p *Structure) endOfEntry(a markdown.Anchor, first int) int {
	head := p.blocks[first]
	end := max(a.To, p.reach(first))
	holdsMoreThanHead := a.IsBlock && a.To > head.To+1
	if !holdsMoreThanHead {
		return end
	}
	return p.nextPeer(a, end, func(peer markdown.Anchor, start markdown.Block) bool {
		return start.Rank == head.Rank && areNumberedAlike(a.Name, peer.Name)
	})
}

// endOfText is end for an anchor in running text, which goes on to the next heading or the next anchor like it.
func (p *Structure) endOfText(a markdown.Anchor, first int) int {
	end := max(a.To, p.nextHeading(a, first))
	return p.nextPeer(a, end, func(peer markdown.Anchor, _ markdown.Block) bool {
		return areNumberedAlike(a.Name, peer.Name) || peer.From-a.From >= minPart
	})
}

// nextHeading returns where the first heading after an anchor starts, or else where the entry around it ends.
// A heading close to the anchor is the one that it was put there for, so its section is included.
func (p *Structure) nextHeading(a markdown.Anchor, first int) int {
	end := len(p.text)
	if head := p.parent(first); head != none {
		end = p.blocks[head].Reach
	}
	b := p.blocks[first]
	opensParagraph := !a.IsBlock && a.From == b.From && b.Kind == markdown.Paragraph
	for i := first + 1; i < len(p.blocks) && p.blocks[i].From < end; i++ {
		next := p.blocks[i]
		if next.Kind != markdown.Heading || next.From < a.To {
			continue
		}
		if opensParagraph && next.From-a.From < maxWrapped {
			return p.reach(i)
		}
		return next.From
	}
	return end
}

// nextPeer returns the start of the first block after a that has an anchor of the same tag and depth
// for which ends holds. It returns limit if there is none before that.
func (p *Structure) nextPeer(a markdown.Anchor, limit int, ends func(markdown.Anchor, markdown.Block) bool) int {
	first := p.blocks[p.blockAt(a.From)]
	for _, peer := range p.body.Anchors[p.anchorsAt(max(a.To, first.To+1)):] {
		if peer.From >= limit {
			break
		}
		if peer.Tag != a.Tag || peer.Depth != a.Depth {
			continue
		}
		start := p.blocks[min(p.blockAt(peer.From), len(p.blocks)-1)]
		if ends(peer, start) {
			return start.From
		}
	}
	return limit
}

// areNumberedAlike reports whether two names differ in digits alone, as those of posts and clauses do.
func areNumberedAlike(name, other string) bool {
	stem := withoutDigits(name)
	return stem != name && stem == withoutDigits(other)
}

func withoutDigits(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, name)
}
