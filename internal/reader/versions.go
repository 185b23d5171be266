package reader

import (
	"hash/maphash"
	"slices"
	"sync"

	"webfetch/extract"
)

// knownVersions is more results than an agent pages through at once.
const knownVersions = 256

// versions remembers which bytes page 1 of each recent result was made of. The zero value is ready to use.
type versions struct {
	mu     sync.Mutex
	firsts []firstPage // the oldest first
}

// result names what is paged: an address, and what is read of it.
type result struct {
	url  string
	view extract.View
}

type firstPage struct {
	result  uint64 // a hash, since a fragment may be long
	version uint64
}

var hashSeed = maphash.MakeSeed()

func newFirstPage(r result, body []byte) firstPage {
	return firstPage{result: maphash.Comparable(hashSeed, r), version: maphash.Bytes(hashSeed, body)}
}

func (f firstPage) isOfSameResult(other firstPage) bool { return f.result == other.result }

// record notes that page 1 of r was made of body.
func (v *versions) record(r result, body []byte) {
	first := newFirstPage(r, body)
	v.mu.Lock()
	defer v.mu.Unlock()
	v.firsts = slices.DeleteFunc(v.firsts, first.isOfSameResult)
	if len(v.firsts) == knownVersions {
		v.firsts = slices.Delete(v.firsts, 0, 1)
	}
	v.firsts = append(v.firsts, first)
}

// compare reports whether page 1 of r was made of body, and whether it is known what it was made of.
func (v *versions) compare(r result, body []byte) (isSame, isKnown bool) {
	first := newFirstPage(r, body)
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Contains(v.firsts, first), slices.ContainsFunc(v.firsts, first.isOfSameResult)
}
