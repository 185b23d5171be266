package normalise

import (
	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
)

// nameFilter is a Bloom filter of a page's classes and ids. Most of a stylesheet is for other pages
// of the site, and this dismisses those rules before anything is spent on them.
type nameFilter [1024]uint32

func namesIn(root *html.Node) *nameFilter {
	f := &nameFilter{}
	for n := root; n != nil; n = dom.Next(n, root) {
		for _, a := range n.Attr {
			if a.Key != "class" && a.Key != "id" {
				continue
			}
			hash := uint32(0)
			for i := 0; i <= len(a.Val); i++ {
				if i < len(a.Val) && a.Val[i] > ' ' {
					hash = extend(hash, a.Val[i])
				} else {
					f[hash>>22] |= bitsOf(hash)
					hash = 0
				}
			}
		}
	}
	return f
}

func extend(hash uint32, c byte) uint32 { return (hash + uint32(c)) * 0x9E3779B1 }
func bitsOf(hash uint32) uint32         { return 1<<(hash>>17&31) | 1<<(hash>>12&31) }

// mayMatch is false if the selector needs a name that the page lacks.
func (f *nameFilter) mayMatch(selector string) bool {
	for i := 0; i < len(selector) && selector[i] != '(' && selector[i] != '['; {
		c := selector[i]
		if i++; c != '.' && c != '#' {
			continue
		}
		hash := uint32(0)
		for ; i < len(selector) && isNameByte(selector[i]); i++ {
			if selector[i] == '\\' && i+1 < len(selector) {
				if i++; selector[i]-'0' < 10 {
					return true // an escape by number
				}
			}
			hash = extend(hash, selector[i])
		}
		if bits := bitsOf(hash); f[hash>>22]&bits != bits {
			return false
		}
	}
	return true
}

func isNameByte(c byte) bool {
	return dom.IsLetter(c) || c-'0' < 10 || c == '-' || c == '_' || c == '\\' || c >= 0x80
}
