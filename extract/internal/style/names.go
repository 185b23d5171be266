package style

import (
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// name is the hash of a tag, a class, an id or an attribute's name. It is never 0. Names only
// rule selectors out, so a collision costs time and changes no answer.
type name uint32

const hashFactor = 0x9E3779B1 // 2³² over the golden ratio, which spreads short keys well

// hashName is for classes and ids, whose kind is '.' or '#'. It takes four bytes at a time.
func hashName(kind byte, text string) name {
	h := name(kind)
	for ; len(text) > 4; text = text[4:] {
		h = (h ^ h>>15 ^ (name(text[0]) | name(text[1])<<8 | name(text[2])<<16 | name(text[3])<<24)) * hashFactor
	}
	for _, c := range []byte(text) {
		h = (h + name(c)) * hashFactor
	}
	return h | 1
}

// hashKeyword is for tags and attributes' names, which are few enough to tell apart by their ends.
func hashKeyword(kind byte, text string) name {
	if text == "" {
		return 1
	}
	return (name(kind)<<24|name(len(text))<<16|name(text[0]|0x20)<<8|name(text[len(text)-1]|0x20))*hashFactor | 1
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

// listNames returns the names of each element under root in document order, with a 0 after each element's.
func listNames(root *html.Node) []name {
	const usualCount = 4096
	names := make([]name, 0, usualCount)
	for n := root; n != nil; n = dom.Next(n, root) {
		if n.Type != html.ElementNode {
			continue
		}
		names = append(names, hashKeyword('<', n.Data))
		for i := range n.Attr {
			switch a := &n.Attr[i]; a.Key {
			case "class":
				names = appendClasses(names, a.Val)
			case "id":
				names = append(names, hashName('#', a.Val))
			default:
				names = append(names, hashKeyword('[', a.Key))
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

// needs is what a selector cannot match without, as far as a glance at it tells.
type needs struct {
	subject   name // 0 if any element might do
	rarity    int8 // of the subject's name
	ancestors [3]name
}

// How few elements a name is likely to pick out.
const (
	byTag = iota + 1
	byAttribute
	byClass
	byID
)

func (n *needs) needSubject(h name, rarity int8) {
	if rarity > n.rarity {
		n.subject, n.rarity = h, rarity
	}
}

// needAncestor keeps the nearest few, which tend to say most.
func (n *needs) needAncestor(h name) {
	if h != 0 {
		n.ancestors = [...]name{h, n.ancestors[0], n.ancestors[1]}
	}
}

func (n *needs) merge(inner needs) {
	n.needSubject(inner.subject, inner.rarity)
	for _, h := range inner.ancestors {
		n.needAncestor(h)
	}
}

// needsOf glances at one selector. It is not ok if the selector needs a name that the page lacks, or is for
// a pseudo-element. outer is what "&" needs.
func (s *nameSet) needsOf(selector string, outer needs, depth int) (n needs, ok bool) {
	combinator := byte(0)
	for i := skipBlank(selector, 0); i < len(selector); {
		c := selector[i]
		switch {
		case c == '>' || c == '+' || c == '~' || dom.IsSpace(c):
			combinator = max(combinator, c) // any of the others outranks a space
			i++
			continue
		case c == '/':
			i = skipOpaque(selector, i)
			continue
		case combinator != 0:
			if combinator != '+' && combinator != '~' {
				n.needAncestor(n.subject)
			}
			n.subject, n.rarity, combinator = 0, 0, 0
		}
		start := i + 1
		if isNameByte(c) {
			start = i
		}
		i = nameEnd(selector, start)
		word := selector[start:i]
		if c == '\\' || c == '|' {
			return needs{}, true
		} else if i < len(selector) && selector[i] == '\\' {
			word, i = escapedName(selector, start)
		}
		h, rarity := name(0), int8(0)
		switch c {
		case '.':
			h, rarity = hashName(c, word), byClass
		case '#':
			h, rarity = hashName(c, word), byID
		case '[':
			if word != "" && !strings.EqualFold(word, "class") && !strings.EqualFold(word, "id") {
				h, rarity = hashKeyword(c, word), byAttribute
			}
			i = groupEnd(selector, start-1) + 1
		case '&':
			n.merge(outer)
		case ':':
			if word == "" || word == "before" || word == "after" || word == "hover" || word == "focus" {
				return n, false
			}
			if i < len(selector) && selector[i] == '(' {
				end := groupEnd(selector, i)
				if inside := selector[i+1 : end]; (word == "is" || word == "where") && depth < maxNesting && skimTo(inside, 0, comma) == len(inside) {
					inner, ok := s.needsOf(inside, outer, depth+1)
					if !ok {
						return n, false
					}
					n.merge(inner)
				}
				i = end + 1
			} else if word == "root" {
				h, rarity = hashKeyword('<', "html"), byTag
			}
		default:
			if isNameByte(c) {
				h, rarity = hashKeyword('<', word), byTag
			}
		}
		if h != 0 && !s.has(h) {
			return n, false
		}
		n.needSubject(h, rarity)
	}
	return n, true
}

// escapedName reads the name at start, which has escapes in it.
func escapedName(selector string, start int) (word string, end int) {
	for end = start; end < len(selector); end++ {
		if selector[end] == '\\' {
			_, length := escapeAt(selector[end:])
			end += length - 1
		} else if !isNameByte(selector[end]) {
			break
		}
	}
	return unescape(selector[start:end]), end
}
