package style

import (
	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// name is the hash of a tag, a class, an id or an attribute's name. It is never 0. Names only
// rule selectors out, so a collision costs time and changes no answer.
type name uint32

const hashFactor = 0x9E3779B1 // 2³² over the golden ratio, which spreads short keys well

// hashName hashes a name of the kind '<', '.', '#' or '['. It takes four bytes at a time. A map of strings would be
// slower, and maphash has a new seed in each process, which would change the steps that a page takes.
func hashName(kind byte, text string) name {
	h := name(kind)
	for ; len(text) > 4; text = text[4:] {
		four := name(text[0]) | name(text[1])<<8 | name(text[2])<<16 | name(text[3])<<24
		h = (h ^ h>>15 ^ four) * hashFactor
	}
	for _, c := range []byte(text) {
		h = (h + name(c)) * hashFactor
	}
	return h | 1
}

// nameSet is a Bloom filter for the names of a whole page.
type nameSet [1024]uint32

func (h name) bits() uint32        { return 1<<(h>>17&31) | 1<<(h>>12&31) }
func (s *nameSet) add(h name)      { s[h>>22] |= h.bits() }
func (s *nameSet) has(h name) bool { return s[h>>22]&h.bits() == h.bits() }

// lineage is a Bloom filter for the names of an element's ancestors.
type lineage [16]uint32

func (l *lineage) add(h name)      { l[h>>28] |= h.bits() }
func (l *lineage) has(h name) bool { return l[h>>28]&h.bits() == h.bits() }

// hasAll reports whether the lineage may have each of the names before the first 0.
func (l *lineage) hasAll(names *[3]name) bool {
	for _, h := range names {
		if h == 0 {
			break
		}
		if !l.has(h) {
			return false
		}
	}
	return true
}

// listNames returns the names of each element under root in document order, with a 0 after each element's.
func listNames(root *html.Node) []name {
	const usualCount = 4096
	names := make([]name, 0, usualCount)
	for n := root; n != nil; n = dom.Next(n, root) {
		if n.Type != html.ElementNode {
			continue
		}
		names = append(names, hashName('<', n.Data))
		for i := range n.Attr {
			switch a := &n.Attr[i]; a.Key {
			case "class":
				names = appendClasses(names, a.Val)
			case "id":
				names = append(names, hashName('#', a.Val))
			default:
				names = append(names, hashName('[', a.Key))
			}
		}
		names = append(names, 0)
	}
	return names
}

func appendClasses(names []name, classes string) []name {
	start := 0
	for i, c := range []byte(classes) {
		if c <= ' ' && dom.IsSpace(c) {
			if i > start {
				names = append(names, hashName('.', classes[start:i]))
			}
			start = i + 1
		}
	}
	return append(names, hashName('.', classes[start:]))
}
