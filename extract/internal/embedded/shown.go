package embedded

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/wall"
)

// shown is how much a page's markup shows, outside its header, menus and footer. That says how much of its data may be
// content. Both are weights, and are counted only as far as they matter.
type shown struct {
	prose      int  // running text
	all        int  // labels, figures and links too
	isOneThing bool // the page says that it is an article, a video or a product, and so no listing
}

// isThin reports whether the page has less than three paragraphs, and is no full listing either.
// Any other has its content in its markup.
func (s shown) isThin() bool { return s.prose < maxThin && (s.isOneThing || s.all < 2*maxThin) }

// isShell reports whether the page has no more than a notice or two, and a few controls.
func (s shown) isShell() bool { return s.prose < maxNotices && s.all < maxThin }

const maxThin, maxNotices = 1500, 300

func measure(body *html.Node, types string) shown {
	const minRun = 40 // less is a label, or a piece of a sentence whose other pieces count
	const levels = 3
	s := shown{isOneThing: dom.ContainsAny(types, "article", "posting", "howto", "video", "product")}
	for n := body; n != nil && s.isThin(); {
		if isFurniture(n) {
			n = dom.After(n, body)
			continue
		}
		if n.Type == html.TextNode {
			weight := dom.Weight(n.Data)
			s.all += weight
			if weight >= minRun && dom.Closest(n, levels, isBesideProse) == nil && !wall.IsLegal(n.Data) {
				s.prose += weight
			}
		}
		n = dom.Next(n, body)
	}
	return s
}

func isFurniture(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Nav, atom.Header, atom.Footer, atom.Aside, atom.Button, atom.Select, atom.Dialog:
		return true
	}
	return false
}

func isBesideProse(n *html.Node) bool {
	return n.DataAtom == atom.A || dom.Hints(n)&(dom.Footer|dom.Consent|dom.Promotion) != 0
}

// known is text that need not be said again: what the page shows, and what was taken from its data. It is compared
// folded, since markup and data differ in spaces and marks.
type known struct {
	text     strings.Builder
	windows  map[string]bool // those that start at each stride
	searched int64           // bytes, for texts that are too short to hold windows
}

const (
	window, stride = 16, 8 // bytes
	// maxSearched is a few hundred short texts on the largest page.
	maxSearched = 200 << 20
)

func newKnown(shown string) *known {
	k := &known{windows: map[string]bool{}}
	k.add(shown)
	return k
}

func (k *known) add(text string) {
	folded := dom.Fold(text)
	k.text.WriteString(folded)
	for i := 0; i+window <= len(folded); i += stride {
		k.windows[folded[i:i+window]] = true
	}
}

// has reports whether nearly all of a text is known.
func (k *known) has(text string) bool { return k.share(text) >= 0.8 }

// share returns how much of a text is known, from 0 to 1.
func (k *known) share(text string) float64 {
	folded := dom.Fold(text)
	if len(folded) < 4*window {
		k.searched += int64(k.text.Len())
		if k.searched < maxSearched && strings.Contains(k.text.String(), folded) {
			return 1
		}
		return 0
	}
	covered, end := 0, 0
	for i := 0; i+window <= len(folded); i++ {
		if k.windows[folded[i:i+window]] {
			covered += i + window - max(i, end)
			end = i + window
		}
	}
	return min(1, float64(covered+stride)/float64(len(folded)))
}
