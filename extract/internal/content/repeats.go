package content

// peers are the blocks that a template puts in one place: the paragraphs of an article, the items of
// a menu, the date of each post.
type peers struct {
	count, weight, linked, content, onTopic float32
	copied                                  float32 // how many repeat an earlier block's text
}

// family is the records that one template makes: the posts of a thread, the cards of a listing,
// the entries of a manual. A record is an element of several blocks.
type family struct {
	count, prose, content, teasers float32

	signed    float32 // how many have an author or a date
	discussed float32 // how many have both
	priced    float32 // how many have a price

	first, end int32 // where the blocks of the first record start, and those of the last end
}

func (v *Evidence) findPeers() {
	numbers := newNumbering(len(v.Blocks))
	for i := range v.All().To {
		key := v.boxOf(i).path
		if v.isInPost(i) { // replies are nested to any depth
			key = v.boxOf(i).stamp
		}
		at := &v.places[i]
		at.peers = numbers.intern(key, int32(len(v.peers)))
		if int(at.peers) == len(v.peers) {
			v.peers = append(v.peers, peers{})
		}
		v.peers[at.peers].add(&v.Blocks[i], v.estimate[i], at.repeated)
	}
}

func (p *peers) add(b *Block, estimate float32, repeated bool) {
	p.count++
	p.weight += float32(b.Weight)
	p.linked += float32(b.linked)
	p.content += float32(b.Weight) * estimate
	p.onTopic += float32(b.onTopic)
	p.copied += flag(repeated)
}

func (v *Evidence) findCopies() {
	firsts := newNumbering(len(v.Blocks))
	for i := range v.All().To {
		at := &v.places[i]
		at.firstCopy = firsts.intern(v.Blocks[i].hash, i)
		at.repeated = at.firstCopy != i
		v.places[at.firstCopy].copies++
	}
	for i := range v.places {
		v.places[i].copies = v.places[v.places[i].firstCopy].copies
	}
}

// findRecords gives each block the record that it is a part of. Of nested records that is the
// innermost that says more than a label does, so that a post's header belongs to the post.
func (v *Evidence) findRecords() {
	familyOf := v.findFamilies()
	v.familyOf = familyOf
	v.records = make([]int32, len(v.Elements))
	for i := 1; i < len(v.Elements); i++ {
		outer := v.records[v.Elements[i].Parent]
		v.records[i] = outer
		if v.families[familyOf[i]].makesRecordsIn(&v.families[familyOf[outer]]) {
			v.records[i] = int32(i)
		}
	}
	for i := range v.Blocks {
		at := &v.places[i]
		at.record = v.records[v.Blocks[i].Owner]
		at.family = familyOf[at.record]
	}
}

// findFamilies returns the family of each element. Family 0 is empty, and stands for none.
func (v *Evidence) findFamilies() []int32 {
	stamps := newNumbering(len(v.Blocks))
	familyOf := make([]int32, len(v.Elements))
	v.families = make([]family, 1, len(v.Blocks)/4+1)
	for i := 1; i < len(v.Elements); i++ {
		e := &v.Elements[i]
		if e.Blocks.Count() < 2 || !v.Narrows(i) {
			continue
		}
		familyOf[i] = stamps.intern(e.stamp, int32(len(v.families)))
		if int(familyOf[i]) == len(v.families) {
			v.families = append(v.families, family{first: e.Blocks.From})
		}
		v.families[familyOf[i]].add(e.Blocks, v.sum(e.Blocks))
	}
	return familyOf
}

func (f *family) add(blocks Range, record totals) {
	f.count++
	f.signed += flag(record.authors > 0 || record.dates > 0)
	f.discussed += flag(record.authors > 0 && record.dates > 0)
	if blocks.From < f.end { // a reply within a reply is summed already
		return
	}
	f.end = blocks.To
	f.prose += record.prose
	f.content += record.content
	f.teasers += record.teasers
	f.priced += flag(record.prices > 0)
}

// makesRecordsIn reports whether f's elements are records of their own, inside those of another family.
func (f *family) makesRecordsIn(around *family) bool {
	// A record says about a clause, at least. A post has a few rows, where a list in it has many.
	const recordWeight, partsOfPost = 30, 4
	// A part of a record repeats as often as the record does, and is not one itself.
	if f.count <= max(1, around.count) {
		return false
	}
	if around.count == 0 {
		return true
	}
	saysMore := f.prose+f.teasers*maxLabelWeight > f.count*recordWeight
	isRowOfPost := around.isDiscussion() && !f.isPosts() && f.count <= partsOfPost*around.count
	return saysMore && !isRowOfPost
}

// isInPost reports whether block i is in a record of a kind that mostly has an author or a date.
func (v *Evidence) isInPost(i int32) bool { return v.families[v.places[i].family].isPosts() }

// severalRecords is more than a page has of its own, such as a price for each kind of screen.
const severalRecords = 4

func (v *Evidence) isInOneOfSeveralPosts(i int32) bool {
	return v.isInPost(i) && v.families[v.places[i].family].count >= severalRecords
}

// IsInOffer reports whether block i is in one of several records that mostly have a price.
func (v *Evidence) IsInOffer(i int32) bool {
	f := &v.families[v.places[i].family]
	return f.count >= severalRecords && f.priced*2 > f.count
}

func (f *family) isPosts() bool { return f.signed*2 > f.count }

func (f *family) isDiscussion() bool { return f.discussed*2 > f.count }
