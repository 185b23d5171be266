package view

import "webfetch/extract/internal/markdown"

// liftHeadings frees the headings that a page wraps in a list for layout, such as a product's name above its review.
// An entry in a list ends with its item. A lifted one ends those before it, and holds the lesser sections that follow.
func (p *Structure) liftHeadings() {
	type openHeading struct {
		*markdown.Block
		isLifted bool
	}
	var open []openHeading // outermost first
	for i := range p.blocks {
		b := &p.blocks[i]
		if b.Kind != markdown.Heading {
			continue
		}
		isLifted := p.isWrappedForLayout(i)
		for len(open) > 0 {
			last := open[len(open)-1]
			if isLifted && last.Rank >= b.Rank {
				last.Reach = min(last.Reach, b.From)
			}
			if last.isLifted && last.Reach == b.From && last.Rank < b.Rank {
				last.Reach = b.Reach
			}
			if last.Reach > b.From {
				break
			}
			open = open[:len(open)-1]
		}
		open = append(open, openHeading{b, isLifted})
	}
}

// isWrappedForLayout reports whether a heading stands in a list's only item, and a lesser heading follows the list.
func (p *Structure) isWrappedForLayout(heading int) bool {
	from, to, isItem := p.body.Item(p.blocks[heading])
	if !isItem {
		return false
	}
	if first := p.blockAt(from); first > 0 && p.inList(first-1) {
		return false
	}
	next := p.blockAt(to)
	if next == len(p.blocks) || p.inList(next) {
		return false
	}
	return p.blocks[next].Kind == markdown.Heading && p.blocks[next].Rank > p.blocks[heading].Rank
}

func (p *Structure) inList(block int) bool {
	_, _, ok := p.body.Item(p.blocks[block])
	return ok
}
