package view

import (
	"fmt"
	"iter"
	"strings"
	"unicode"

	"webfetch/extract/internal/markdown"
)

// label makes the line that says where a passage is.
func (p *Structure) label(trail, anchor string) markdown.Block {
	if anchor != "" {
		anchor = "#" + anchor
	}
	label := p.body.Line(0, trail, anchor)
	label.Rank = markdown.LabelRank // so that no page ends with it
	return label
}

// anchorFor returns a fragment, as it is written in a URL, whose part holds the blocks from first to last, or "".
// It tries the narrowest first, and follows each as a request would: an id may be used twice, or be a heading's slug.
func (p *Structure) anchorFor(first, last int) string {
	wanted := stretch{p.blocks[first].From, p.blocks[last].To}
	for name := range p.namesAround(p.headOfCard(first)) {
		fragment := asFragment(name)
		if part := p.follow(fragment); part.from <= wanted.from && part.to >= wanted.to {
			return fragment
		}
	}
	return ""
}

// namesAround yields names that may lead to block i, from its own to those of the entries that it is in.
func (p *Structure) namesAround(i int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for ; i != none && i != p.headline; i = p.parent(i) {
			// A row's own anchor would lead to less than the passage's table.
			if p.blocks[i].Kind != markdown.Row && !yield(p.ownAnchor(p.blocks[i])) {
				return
			}
			if p.blocks[i].Kind == markdown.Heading && !yield(p.slugs().ofHeading[i]) {
				return
			}
			for a := range p.holders(i) {
				if !yield(a.Name) {
					return
				}
			}
		}
	}
}

// asFragment escapes what a URL cannot hold, or would read otherwise.
func asFragment(name string) string {
	var fragment strings.Builder
	for _, r := range name {
		if unicode.IsSpace(r) || !unicode.IsPrint(r) || strings.ContainsRune("%`~", r) {
			for _, c := range []byte(string(r)) {
				fmt.Fprintf(&fragment, "%%%02X", c)
			}
		} else {
			fragment.WriteRune(r)
		}
	}
	return fragment.String()
}

// stretch is a part of the text, by its offsets.
type stretch struct{ from, to int }

// follow returns the part that a fragment leads to, which is empty if there is none.
func (p *Structure) follow(fragment string) stretch {
	part, isKnown := p.reached[fragment]
	if isKnown {
		return part
	}
	if blocks := p.named(fragment); len(blocks) > 0 {
		part = stretch{blocks[0].From, blocks[len(blocks)-1].To}
	}
	if p.reached == nil {
		p.reached = map[string]stretch{}
	}
	p.reached[fragment] = part
	return part
}

// ownAnchor names the first element that starts with b and ends with its entry, else the last empty one there.
func (p *Structure) ownAnchor(b markdown.Block) (name string) {
	for _, a := range p.anchorsFrom(b.From) {
		withinHead := b.Rank > 0 && a.From < b.To
		if a.From > b.From && !withinHead {
			break
		}
		if a.To > max(b.Reach, b.To+1) || !p.isNarrow(a) {
			continue
		}
		if a.To > a.From {
			return a.Name
		}
		name = a.Name
	}
	return name
}
