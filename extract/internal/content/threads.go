package content

import "slices"

// maxSignature is the longest line that is only a name and a date.
const maxSignature = 90

// post is the part of a page that goes with one author's name.
type post struct {
	author int32
	blocks Range
}

// findPosts returns the runs of posts that repeat one template, in the order in which they begin.
func (l *Layout) findPosts() [][]post {
	var threads [][]post
	bySignature := map[uint32]int{}
	for i := range l.Blocks {
		b := &l.Blocks[i]
		if b.signature == 0 || b.Weight > maxSignature || l.zones(i)&(inNav|inQuote|inOverlay|inTable) != 0 {
			continue
		}
		index, known := bySignature[b.signature]
		if !known {
			index, threads = len(threads), append(threads, nil)
			bySignature[b.signature] = index
		}
		// The lines of one author's profile are not posts of their own.
		if thread := threads[index]; len(thread) == 0 || l.Blocks[i-1].signature == 0 {
			threads[index] = append(thread, post{author: int32(i)})
		}
	}
	for _, thread := range threads {
		for i := range thread {
			room := Range{0, int32(len(l.Blocks))}
			if i > 0 {
				room.From = thread[i-1].author + 1
			}
			if i+1 < len(thread) {
				room.To = thread[i+1].author
			}
			thread[i].blocks = l.widestWithin(thread[i].author, room)
		}
	}
	return slices.DeleteFunc(threads, func(thread []post) bool { return len(thread) < 2 })
}

// guessSignatures is for a board that does not name its authors' elements: a name is then a word or
// two in bold on a line of its own.
func (l *Layout) guessSignatures() {
	for i := range l.Blocks {
		b, at := &l.Blocks[i], &l.places[i]
		if b.bold == b.Weight && b.Weight > 1 && b.Weight <= 24 && b.words <= 5 && b.ending <= endsInDigit && b.digits < b.Weight-1 &&
			float32(at.copies) < l.groups[at.group].count {
			b.signature = l.Elements[b.box].path
		}
	}
}

// widestWithin returns the blocks of the largest element that holds a block and fits in room.
func (l *Layout) widestWithin(block int32, room Range) Range {
	held := Range{block, block + 1}
	for e := l.Blocks[block].Owner; e != 0; e = l.Elements[e].wider {
		wider := l.Elements[e].blocks
		if wider.From < room.From || wider.To > room.To {
			break
		}
		held = wider
	}
	return held
}

// completePosts gives each post of a thread its author, and keeps the posts that are too short to score.
func (d *decision) completePosts() {
	const maxThreads = 8
	for _, thread := range d.threads[:min(len(d.threads), maxThreads)] {
		bodies, withBody := map[int32]int{}, 0
		for _, p := range thread {
			found := false
			for i := p.blocks.From; i < p.blocks.To; i++ {
				if d.fates[i].kept() && d.Blocks[i].prose() > 0 {
					bodies[d.places[i].group]++
					found = true
				}
			}
			withBody += int(flag(found))
		}
		if withBody < 2 && (withBody < 1 || d.kind.thread == 0) || withBody*3 < len(thread) {
			continue
		}
		for _, p := range thread {
			for i := p.blocks.From; i < p.blocks.To; i++ {
				if !d.fates[i].kept() && bodies[d.places[i].group]*2 >= withBody && d.estimate[i] > 0.1 {
					d.fates[i] = keptInPost
				}
			}
			d.keepAuthor(p)
		}
		d.keepOpeningAuthor(thread[0].blocks.From)
	}
}

// keepOpeningAuthor is for a first post that is marked up unlike the replies, which start at end.
func (d *decision) keepOpeningAuthor(end int32) {
	start := int32(d.headline + 1)
	for i := start; i < min(end, start+4) && start > 0; i++ {
		if b := &d.Blocks[i]; b.signature != 0 && b.Weight <= maxSignature {
			d.keepAuthor(post{author: i, blocks: Range{start, end}})
			return
		}
	}
}

// keepAuthor keeps the name that signs a post that is kept, unless an earlier line of the post gives it.
func (d *decision) keepAuthor(p post) {
	for i := max(p.blocks.From, p.author-8); i <= p.author; i++ {
		if d.Blocks[i].signature != 0 && d.fates[i].kept() {
			return
		}
	}
	if slices.ContainsFunc(d.fates[p.blocks.From:p.blocks.To], fate.kept) {
		d.fates[p.author] = keptInPost
	}
}

// placePosts describes the page by the thread that holds the most prose.
func (l *Layout) placePosts() {
	if l.threads = l.findPosts(); len(l.threads) == 0 && l.kind.thread > 0 {
		l.guessSignatures()
		l.threads = l.findPosts()
	}
	var longest []post
	for _, thread := range l.threads {
		prose := float32(0)
		for _, p := range thread {
			prose += l.sum(p.blocks).prose
		}
		if share := ratio(prose, l.before[len(l.Blocks)].prose); share > l.kind.postedProse {
			longest, l.kind.postedProse, l.kind.posts = thread, share, float32(len(thread))
		}
	}
	for number, p := range longest {
		for i := p.blocks.From; i < p.blocks.To; i++ {
			l.places[i].post, l.places[i].afterAuthor = int16(min(number+1, 1000)), int16(max(-1000, min(i-p.author, 1000)))
		}
	}
}
