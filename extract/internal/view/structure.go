package view

import (
	"slices"
	"sort"
	"strings"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
)

const (
	// maxName is how much of a heading stands for it in a trail or an outline, in units.
	maxName = 60
	// maxTrail is how many of the nearest headings a trail names.
	maxTrail = 4
)

// none stands for no block, where the index of one is expected.
const none = -1

// Structure is all that a visitor sees of a page, with the entries and anchors that the views go by.
type Structure struct {
	body     *markdown.Body
	text     string
	title    string
	blocks   []markdown.Block
	parents  []int32 // the block that heads the entry that each block is in, or none
	headline int     // the heading that is the page's title, or none

	// These are made when first needed.
	byID, byScript map[string]int
	slugTable      *slugTable
	reached        map[string]stretch // where each fragment that was tried leads
}

// New takes a body that was gathered with its anchors.
func New(body *markdown.Body, title string) *Structure {
	p := &Structure{
		body:     body,
		text:     body.Text(),
		title:    title,
		blocks:   slices.Clone(body.Blocks),
		headline: headline(body, title),
	}
	p.liftHeadings()
	p.endBeforeCards()
	p.parents = parentsOf(p.blocks)
	return p
}

func parentsOf(blocks []markdown.Block) []int32 {
	parents := make([]int32, len(blocks))
	open := int32(none)
	for i, b := range blocks {
		for open != none && !isUnder(b, blocks[open]) {
			open = parents[open]
		}
		parents[i] = open
		if isSection(b) {
			open = int32(i)
		}
	}
	return parents
}

// isUnder reports whether b is in the entry of an earlier head.
func isUnder(b, head markdown.Block) bool { return b.From < head.Reach && !sharesEntry(b, head) }

// sharesEntry reports whether a block and a head are terms in a row, which share their definition.
func sharesEntry(b, head markdown.Block) bool { return b.Rank == head.Rank && b.Reach == head.Reach }

// isSection reports whether b is a heading or a term. A bold line is neither:
// it may be one post's author, and must not head the next post.
func isSection(b markdown.Block) bool { return b.Rank > 0 && b.Rank <= markdown.TermRank }

// headline returns the index of the foremost heading that says what the title does, or none.
func headline(body *markdown.Body, title string) int {
	folded := dom.Fold(title)
	if folded == "" {
		return none
	}
	found := none
	for i, b := range body.Blocks {
		// Folding copies the text, so the size rules out most headings first.
		size := b.To - b.From
		if b.Kind != markdown.Heading || size < len(folded) || size > 2*len(title) {
			continue
		}
		outranks := found == none || b.Rank < body.Blocks[found].Rank
		if outranks && dom.Fold(body.TextOf(b)) == folded {
			found = i
		}
	}
	return found
}

// Full returns every block but the title, which is printed above them.
func Full(body *markdown.Body, title string) []markdown.Block {
	i := headline(body, title)
	if i == none || len(body.Blocks) == 1 {
		return body.Blocks
	}
	return slices.Concat(body.Blocks[:i], body.Blocks[i+1:])
}

// blockAt returns the index of the block that holds an offset, or of the next.
func (p *Structure) blockAt(offset int) int {
	return sort.Search(len(p.blocks), func(i int) bool { return p.blocks[i].To > offset })
}

// parent returns the block that heads the entry that block i is in, or none.
func (p *Structure) parent(i int) int { return int(p.parents[i]) }

// reach returns where the entry that block i heads ends. One with nothing under it goes on into the next.
func (p *Structure) reach(i int) int {
	const maxEmpty = 3
	reach := p.blocks[i].Reach
	for _, next := range p.blocks[i+1 : min(len(p.blocks), i+1+maxEmpty)] {
		if next.From < reach {
			break
		}
		reach = max(next.Reach, next.To)
	}
	return reach
}

// trail names the entries that block i is in, outermost first.
func (p *Structure) trail(i int) string {
	var names []string
	for head := p.parent(i); head != none && len(names) < maxTrail; head = p.parent(head) {
		if head != p.headline {
			names = append(names, nameOf(p.body, p.blocks[head]))
		}
	}
	slices.Reverse(names)
	return strings.Join(names, " › ")
}

// nameOf shortens a heading, or a signature to what it defines.
func nameOf(body *markdown.Body, b markdown.Block) string {
	name, _, _ := strings.Cut(body.TextOf(b), "\n")
	if open := strings.IndexByte(name, '('); b.Rank == markdown.TermRank && open > 0 {
		name = strings.TrimSpace(name[:open])
	}
	room := markdown.Size{Units: maxName, Bytes: 4 * maxName}
	if short := room.Prefix(name); len(short) < len(name) {
		return short + "…"
	}
	return name
}
