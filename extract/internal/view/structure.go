// Package view chooses blocks of a page: the section that a fragment names, the passages that match
// some words, the headings for an outline. It works on plain text, and leaves all writing to package markdown.
package view

import (
	"iter"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
)

const (
	// maxName is how much of a heading stands for it in a trail or an outline, in UTF-16 units.
	maxName = 60
	// maxTrail is how many of the nearest headings a trail names.
	maxTrail = 4
	// maxAnchor is the longest anchor that is worth printing.
	maxAnchor = 200
	// maxAnchorsBack bounds the search for the element that holds a passage.
	maxAnchorsBack = 200
)

// Structure is all that a visitor sees of a page, with the entries and anchors that the views go by.
type Structure struct {
	body     *markdown.Body
	text     string
	blocks   []markdown.Block
	parents  []int32 // the block that heads the entry that each block is in, or none
	headline int     // the heading that is the page's title, or none
	slugs    map[int]string
}

const none = -1

// New takes a body that was gathered with its anchors.
func New(body *markdown.Body, title string) *Structure {
	p := &Structure{body: body, text: body.Text(), blocks: body.Blocks, parents: make([]int32, len(body.Blocks)), headline: headline(body, title)}
	open := int32(none)
	for i, b := range p.blocks {
		for open != none && (p.blocks[open].Reach <= b.From || p.blocks[open].Rank == b.Rank && p.blocks[open].Reach == b.Reach) {
			open = p.parents[open]
		}
		if p.parents[i] = open; isSection(b) { // a bold line may be one post's author, and must not head the next post
			open = int32(i)
		}
	}
	return p
}

// headline returns the index of the foremost heading that says what the title does, or none.
func headline(body *markdown.Body, title string) int {
	found, folded := none, dom.Fold(title)
	for i, b := range body.Blocks {
		if size := b.To - b.From; b.Kind == markdown.Heading && size <= 2*len(title) && size >= len(folded) && folded != "" &&
			(found == none || b.Rank < body.Blocks[found].Rank) && dom.Fold(body.TextOf(b)) == folded {
			found = i
		}
	}
	return found
}

// Full returns every block but the title, which is printed above them.
func Full(body *markdown.Body, title string) []markdown.Block {
	if i := headline(body, title); i != none && len(body.Blocks) > 1 {
		return slices.Concat(body.Blocks[:i], body.Blocks[i+1:])
	}
	return body.Blocks
}

// blockAt returns the index of the block that holds an offset, or of the next.
func (p *Structure) blockAt(offset int) int {
	return sort.Search(len(p.blocks), func(i int) bool { return p.blocks[i].To > offset })
}

// reach returns where the entry that block i heads ends. One with nothing under it goes on into the next.
func (p *Structure) reach(i int) int {
	const maxEmpty = 3
	reach := p.blocks[i].Reach
	for next := i + 1; next < min(len(p.blocks), i+1+maxEmpty) && p.blocks[next].From >= reach; next++ {
		reach = max(p.blocks[next].Reach, p.blocks[next].To)
	}
	return reach
}

// nameOf shortens a heading, or a signature to what it defines.
func nameOf(body *markdown.Body, b markdown.Block) string {
	name, _, _ := strings.Cut(body.TextOf(b), "\n")
	if open := strings.IndexByte(name, '('); b.Rank == markdown.TermRank && open > 0 {
		name = strings.TrimSpace(name[:open])
	}
	if short := (markdown.Size{Units: maxName, Bytes: 4 * maxName}).Prefix(name); len(short) < len(name) {
		return short + "…"
	}
	return name
}

// trail names the entries that block i is in, outermost first.
func (p *Structure) trail(i int) string {
	var names []string
	for head := int(p.parents[i]); head != none && len(names) < maxTrail; head = int(p.parents[head]) {
		if head != p.headline {
			names = append(names, nameOf(p.body, p.blocks[head]))
		}
	}
	slices.Reverse(names)
	return strings.Join(names, " › ")
}

// anchorsAt returns the index of the first anchor that starts at or after an offset.
func (p *Structure) anchorsAt(offset int) int {
	return sort.Search(len(p.body.Anchors), func(i int) bool { return p.body.Anchors[i].From >= offset })
}

// anchorFor returns a fragment that leads to block i or to the least that holds it, or "".
func (p *Structure) anchorFor(i int) string {
	for i != none && i != p.headline {
		b, all := p.blocks[i], p.body.Anchors
		first := p.anchorsAt(b.From)
		own := ""
		for _, a := range all[first:min(len(all), first+maxAnchorsBack)] {
			if a.From >= b.To || a.From > b.From && b.Rank == 0 {
				break
			}
			if a.To > max(b.Reach, b.To+1) || !p.isNarrow(a) {
				continue
			} else if a.To > a.From {
				return a.Name
			}
			own = a.Name // of the empty ones, the nearest
		}
		if own != "" {
			return own
		}
		if b.Kind == markdown.Heading {
			return p.slug(i)
		}
		for a := range p.holders(i) {
			return a.Name
		}
		i = int(p.parents[i])
	}
	return ""
}

// holders yields the elements with an anchor that hold block i and lie within its entry, innermost first.
func (p *Structure) holders(i int) iter.Seq[markdown.Anchor] {
	return func(yield func(markdown.Anchor) bool) {
		b, entryStart := p.blocks[i], -1
		if head := p.parents[i]; head != none {
			entryStart = p.blocks[head].From
		}
		end := p.anchorsAt(b.From + 1)
		for _, a := range slices.Backward(p.body.Anchors[max(0, end-maxAnchorsBack):end]) {
			if a.From <= entryStart || a.To >= b.To && p.isNarrow(a) && !yield(a) {
				return
			}
		}
	}
}

func (p *Structure) isNarrow(a markdown.Anchor) bool {
	return len(a.Name) <= maxAnchor && !p.isWhole(a)
}

// slug returns the anchor that sites which serve markdown give to a heading.
func (p *Structure) slug(heading int) string {
	if p.slugs == nil {
		p.slugs = map[int]string{}
		seen := map[string]int{}
		for i, b := range p.blocks {
			if b.Kind != markdown.Heading || b.To-b.From > maxAnchor {
				continue
			}
			slug := strings.Map(slugRune, p.body.TextOf(b))
			if p.slugs[i] = slug; seen[slug] > 0 {
				p.slugs[i] += "-" + strconv.Itoa(seen[slug])
			}
			seen[slug]++
		}
	}
	return p.slugs[heading]
}

func slugRune(r rune) rune {
	switch {
	case r == ' ':
		return '-'
	case r == '-' || r == '_' || unicode.In(r, unicode.L, unicode.M, unicode.N):
		return unicode.ToLower(r)
	}
	return -1
}
