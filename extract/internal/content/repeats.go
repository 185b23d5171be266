package content

// slot is the blocks that a template puts in one place: the paragraphs of an article, the items of
// a menu, the date of each post.
type slot struct {
	count, weight, linked, content, teasers, onTopic float32
	copied                                           float32 // how many repeat an earlier block's text
}

// family is the records that one template makes: the posts of a thread, the cards of a listing,
// the entries of a manual. A record is an element of several blocks.
type family struct {
	count, weight, linked, prose, content, teasers float32
	signed, priced                                 float32 // how many have an author or a date; a price
	teased                                         float32 // how many have a teaser
	discussed                                      float32 // how many have both
	first, firstEnd, end                           int32   // the blocks from the first record to the last
}

func (v *Evidence) findSlots() {
	slots, firsts := newIndex(len(v.Blocks)), newIndex(len(v.Blocks))
	for i := range v.All().To {
		at, place := &v.places[i], v.boxOf(i).path
		if v.isInPost(i) { // replies are nested to any depth
			place = v.boxOf(i).stamp
		}
		if at.slot = slots.intern(place, int32(len(v.slots))); int(at.slot) == len(v.slots) {
			v.slots = append(v.slots, slot{})
		}
		at.copies = firsts.intern(v.Blocks[i].hash, i) // until the count is known
		at.repeated = at.copies != i
		if !at.repeated {
			at.copies = 1
		} else {
			v.places[at.copies].copies++
		}
		s, own := &v.slots[at.slot], v.sum(Range{i, i + 1})
		*s = slot{s.count + 1, s.weight + own.weight, s.linked + own.linked, s.content + own.content,
			s.teasers + own.teasers, s.onTopic + own.onTopic, s.copied + flag(at.repeated)}
	}
	for i := range v.places {
		if at := &v.places[i]; at.repeated {
			at.copies = v.places[at.copies].copies
		}
	}
}

// findRecords gives each block the record that it is a part of. Of nested records that is the
// innermost that says more than a label does, so that a post's header belongs to the post.
func (v *Evidence) findRecords() {
	stamps, familyOf := newIndex(len(v.Blocks)), make([]int32, len(v.Elements))
	v.families = make([]family, 1, len(v.Blocks)/4+1)
	for i := range v.Elements {
		e := &v.Elements[i]
		if i == 0 || e.Blocks.Count() < 2 || !v.Narrows(i) {
			continue
		}
		if familyOf[i] = stamps.intern(e.stamp, int32(len(v.families))); int(familyOf[i]) == len(v.families) {
			v.families = append(v.families, family{first: e.Blocks.From, firstEnd: e.Blocks.To})
		}
		f, t := &v.families[familyOf[i]], v.sum(e.Blocks)
		if f.count++; e.Blocks.From < f.end { // a reply within a reply is summed already
			f.signed, f.discussed = f.signed+flag(t.authors+t.dates > 0), f.discussed+flag(t.authors*t.dates > 0)
			continue
		}
		*f = family{f.count, f.weight + t.weight, f.linked + t.linked, f.prose + t.prose, f.content + t.content, f.teasers + t.teasers,
			f.signed + flag(t.authors+t.dates > 0), f.priced + flag(t.prices > 0), f.teased + flag(t.teasers > 0), f.discussed + flag(t.authors*t.dates > 0), f.first, f.firstEnd, e.Blocks.To}
	}
	// A record says about a clause, at least. A post has a few rows, where a list in it has many.
	const recordWeight, partsOfPost = 30, 4
	records := make([]int32, len(v.Elements))
	v.records = records
	for i := 1; i < len(v.Elements); i++ {
		outer := records[v.Elements[i].Parent]
		records[i] = outer
		// A part of a record repeats as often as the record does, and is not one itself.
		f, around := &v.families[familyOf[i]], &v.families[familyOf[outer]]
		saysMore := f.prose+f.teasers*maxLabelWeight > f.count*recordWeight
		if f.count > max(1, around.count) && (outer == 0 || saysMore && (f.isPosts() || !around.isDiscussion() || f.count > partsOfPost*around.count)) {
			records[i] = int32(i)
		}
	}
	for i := range v.Blocks {
		at := &v.places[i]
		at.record = records[v.Blocks[i].Owner]
		at.family = familyOf[at.record]
	}
}

// isInPost reports whether block i is in a record of a kind that mostly has an author or a date.
func (v *Evidence) isInPost(i int32) bool { return v.families[v.places[i].family].isPosts() }

// IsInOffer reports whether block i is in one of several records that mostly have a price.
func (v *Evidence) IsInOffer(i int32) bool {
	const several = 4
	f := &v.families[v.places[i].family]
	return f.count >= several && f.priced*2 > f.count
}

func (f *family) isPosts() bool { return f.signed*2 > f.count }

func (f *family) isDiscussion() bool { return f.discussed*2 > f.count }

// index numbers hashes. It is an open-addressed table, since a map costs several times as much.
type index []struct {
	hash  uint32
	value int32 // plus one; zero is empty
}

func newIndex(most int) index {
	size := 16
	for size < most+most/2 {
		size *= 2
	}
	return make(index, size)
}

// intern returns the value that hash was first given, which is fresh if this is the first time.
// Hashes that collide too often, as only a crafted page's do, go without a number of their own.
func (x index) intern(hash uint32, fresh int32) int32 {
	const maxProbes = 32
	for probe := range uint32(maxProbes) {
		entry := &x[(hash^hash>>15+probe)&uint32(len(x)-1)]
		if entry.value == 0 {
			entry.hash, entry.value = hash, fresh+1
		}
		if entry.hash == hash {
			return entry.value - 1
		}
	}
	return fresh
}
