package content

const (
	hashStart = 2166136261
	golden    = 2654435761 // spreads a hash over its high bits

	// Salts keep one word apart as a tag, as the start of a name, as part of a link and as text.
	tagSalt  = 0x7461
	stemSalt = 0x7374
	linkSalt = 0x6c69
	wordSalt = 0x776f
)

// mix is a step of FNV-1a.
func mix(hash, value uint32) uint32 { return (hash ^ value) * 16777619 }

func hashOf[T string | []byte](hash uint32, s T) uint32 {
	for i := range len(s) {
		hash = mix(hash, uint32(s[i]))
	}
	return hash
}

// hashSet is a Bloom filter. The nil set holds nothing and takes nothing.
type hashSet []uint64

// newHashSet makes a set for the words of a text of that many bytes, with about one false hit in twenty.
func newHashSet(textBytes int) hashSet {
	const bitsPerByte = 4
	return make(hashSet, textBytes*bitsPerByte/64+16)
}

func (s hashSet) place(hash uint32) (word int, bit uint64) {
	return int(uint64(hash*golden) * uint64(len(s)) >> 32), 1 << (hash >> 8 % 64)
}

func (s hashSet) has(hash uint32) bool {
	if s == nil {
		return false
	}
	word, bit := s.place(hash)
	return s[word]&bit != 0
}

// add reports whether the hash was there already.
func (s hashSet) add(hash uint32) bool {
	if s == nil {
		return false
	}
	word, bit := s.place(hash)
	had := s[word]&bit != 0
	s[word] |= bit
	return had
}

// numbering gives hashes numbers. It is an open-addressed table, since a map costs several times as much.
type numbering []struct {
	hash  uint32
	value int32 // plus one; zero is empty
}

func newNumbering(most int) numbering {
	size := 16
	for size < most+most/2 {
		size *= 2
	}
	return make(numbering, size)
}

// intern returns the value that hash was first given, which is fresh if this is the first time.
// Hashes that collide too often, as only a crafted page's do, go without a number of their own.
func (x numbering) intern(hash uint32, fresh int32) int32 {
	const maxProbes = 32
	for probe := range uint32(maxProbes) {
		entry := &x[(hash^hash>>15+probe)&uint32(len(x)-1)]
		if entry.value == 0 {
			entry.hash = hash
			entry.value = fresh + 1
		}
		if entry.hash == hash {
			return entry.value - 1
		}
	}
	return fresh
}
