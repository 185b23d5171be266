package view

import "webfetch/extract/internal/markdown"

// elementAround returns the blocks of the least element that holds more than the blocks from first to last.
// It is not ok if there is none, or if that has over limit bytes.
func (p *Structure) elementAround(first, last, limit int) (outerFirst, outerLast int, ok bool) {
	depth := max(p.seam(first), p.seam(last+1))
	fits := func() bool { return p.blocks[last].To-p.blocks[first].From <= limit }
	if depth < 0 {
		return first, last, false
	}
	for p.seam(first) >= depth && fits() {
		first--
	}
	for p.seam(last+1) >= depth && fits() {
		last++
	}
	return first, last, fits()
}

// seam returns the depth of the element that holds both block i and the one before it, or -1 at the page's ends.
func (p *Structure) seam(i int) int {
	if i == 0 || i == len(p.blocks) {
		return -1
	}
	return int(p.blocks[i].Seam)
}

// firstOfEntry returns the first block of a head's entry. That is the head, unless it stands in
// a card that opens with a few short lines, such as a price or a date.
func (p *Structure) firstOfEntry(head int) int {
	const maxCard = 3000 // bytes
	if p.blocks[head].Kind != markdown.Heading || head == p.headline {
		return head
	}
	// The card is the element that joins the heading to its text.
	depth := p.seam(head + 1)
	first := head
	for ; depth >= 0 && p.seam(first) >= depth; first-- {
		if !isShortLine(p.blocks[first-1]) || head-first == maxLeadIn {
			return head
		}
	}
	for i := head + 1; first < head && p.seam(i) >= depth; i++ {
		b := p.blocks[i]
		isPeer := b.Kind == markdown.Heading && b.Rank <= p.blocks[head].Rank
		if isPeer || b.To-p.blocks[first].From > maxCard {
			return head
		}
	}
	return first
}

// headOfCard returns the heading of the card that block i opens, or else i.
func (p *Structure) headOfCard(i int) int {
	for head := i; head < min(len(p.blocks), i+1+maxLeadIn); head++ {
		if p.blocks[head].Kind == markdown.Heading && p.firstOfEntry(head) <= i {
			return head
		}
	}
	return i
}

// endBeforeCards ends each entry where the next card starts, and not at that card's heading.
func (p *Structure) endBeforeCards() {
	cardStarts := map[int]int{} // by the offset of the card's heading
	for i, b := range p.blocks {
		if first := p.firstOfEntry(i); first < i {
			cardStarts[b.From] = p.blocks[first].From
		}
	}
	for i, b := range p.blocks {
		if start, ok := cardStarts[b.Reach]; ok && isSection(b) && start > b.From {
			p.blocks[i].Reach = start
		}
	}
}
