package content

import (
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// levelRecords gives the like parts of records one estimate and one length, and so one fate:
// the dates of all posts, the titles of all cards.
// Worth: 6 holes.
func (d *decision) levelRecords() {
	// A block that is far less likely than its peers is only made like them, as a menu may be like an article.
	const mostRise = 4
	type sum struct{ count, wanted, weight float32 }
	sums := make([][2]sum, len(d.peers)) // of text, and of links
	sumOf := func(i int32) *sum { return &sums[d.places[i].peers][int(flag(d.Blocks[i].IsLink()))] }
	for i := range d.All().To {
		s := sumOf(i)
		s.count++
		s.wanted += d.wanted[i]
		s.weight += d.length[i]
	}
	for i := range d.All().To {
		if d.places[i].record != 0 {
			s := sumOf(i)
			d.wanted[i] = min(s.wanted/s.count, mostRise*d.wanted[i])
			d.length[i] = s.weight / s.count
		}
	}
}

// levelWholes does the same for the blocks of a table, a quotation or a list of text, which is never split.
// Worth: 2 holes.
func (d *decision) levelWholes() {
	var whole Range
	for j := range d.Elements {
		e := &d.Elements[j]
		if e.Blocks.From < whole.To || e.Blocks.Count() < 2 || !d.isWhole(e) {
			continue
		}
		whole = e.Blocks
		var wanted, size float32
		for i := whole.From; i < whole.To; i++ {
			wanted += d.wanted[i] * d.Blocks[i].Size()
			size += d.Blocks[i].Size()
		}
		for i := whole.From; i < whole.To; i++ {
			d.wanted[i] = wanted / size
			d.length[i] = size
		}
	}
}

func (d *decision) isWhole(e *Element) bool {
	switch e.node.DataAtom {
	case atom.Table, atom.Blockquote:
		return true
	}
	isFootnote := e.hints&dom.Footnote != 0 && e.Blocks.Count() == 2 // its mark and its text
	return isFootnote || dom.IsList(e.node) && d.isListOfText(e)
}

// isListOfText tells a list from a layout that uses list tags, such as a thread's posts or a shop's products.
func (d *decision) isListOfText(list *Element) bool {
	var children int32
	for c := list.node.FirstChild; c != nil; c = c.NextSibling {
		children += int32(flag(c.DataAtom != 0))
	}
	return list.Blocks.Count() <= children || d.hasFewBoxes(list) && !d.hasPosts(list)
}

// hasFewBoxes reports whether the blocks of a list are mostly items and paragraphs.
func (d *decision) hasFewBoxes(list *Element) bool {
	const itemsPerBox, enoughBlocks = 4, 200
	items, boxes := 0, 0
	for i := list.Blocks.From; i < min(list.Blocks.To, list.Blocks.From+enoughBlocks); i++ {
		switch d.boxOf(i).node.DataAtom {
		case atom.Li, atom.P, atom.Pre, atom.Tr:
			items++
		default:
			boxes++
		}
	}
	return boxes*itemsPerBox <= items
}

// hasPosts reports whether the items of a list are posts.
func (d *decision) hasPosts(list *Element) bool {
	record := d.places[list.Blocks.From].record
	return d.isInPost(list.Blocks.From) && d.Elements[record].depth > list.depth
}
