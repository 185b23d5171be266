package view

import (
	"cmp"
	"iter"
	"net/url"
	"slices"
	"sort"
	"strings"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
)

const (
	// maxAnchor is the longest anchor that is worth printing.
	maxAnchor = 200
	// maxAnchorsTried bounds the search for the elements at or around a block.
	maxAnchorsTried = 200
	// scriptPrefix is what some sites put before every id, and take off again by script.
	scriptPrefix = "user-content-"
)

// anchorNamed finds an element as a browser does, and failing that as the scripts of common sites do.
func (p *Structure) anchorNamed(fragment string) (markdown.Anchor, bool) {
	if fragment == "" {
		return markdown.Anchor{}, false
	}
	if p.byID == nil {
		p.byID = p.anchorsBy(func(id string) string { return id })
	}
	name := unescape(fragment)
	if i := cmp.Or(p.byID[fragment], p.byID[name]); i != 0 {
		return p.body.Anchors[i-1], true
	}
	if p.byScript == nil {
		p.byScript = p.anchorsBy(func(id string) string {
			return strings.ToLower(unescape(strings.TrimPrefix(id, scriptPrefix)))
		})
	}
	if i := p.byScript[strings.ToLower(name)]; i != 0 {
		return p.body.Anchors[i-1], true
	}
	slug := strings.ToLower(strings.TrimPrefix(name, scriptPrefix))
	heading := p.slugs().heading(slug)
	if heading == none {
		return markdown.Anchor{}, false
	}
	start := p.blocks[heading].From
	return markdown.Anchor{Name: slug, From: start, To: start}, true
}

// anchorsBy returns the index, plus one, of the first anchor with each key. Those after the last block lead nowhere.
func (p *Structure) anchorsBy(key func(id string) string) map[string]int {
	first := make(map[string]int, len(p.body.Anchors))
	for i, a := range slices.Backward(p.body.Anchors) {
		if len(p.blocks) > 0 && a.From < p.blocks[len(p.blocks)-1].To {
			first[key(a.Name)] = i + 1
		}
	}
	return first
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

// isWhole reports whether an anchor stands for the content as a whole, as the target of a skip link does.
func (p *Structure) isWhole(a markdown.Anchor) bool {
	first := p.blockAt(a.From)
	holdsHeadline := first < p.headline && p.blocks[p.headline].From < a.To
	if a.IsMain || first == p.headline || holdsHeadline {
		return true
	}
	b := p.blocks[first]
	if name := dom.Fold(a.Name); namesWholePage(name) {
		isHeadingOfThatName := b.Kind == markdown.Heading && dom.Fold(p.body.TextOf(b)) == name
		return !isHeadingOfThatName
	}
	holdsNearlyAll := a.To-a.From > len(p.text)-len(p.text)/10
	return b.Rank == 0 && holdsNearlyAll
}

func namesWholePage(folded string) bool {
	switch folded {
	case "top", "pagetop", "main", "content", "contents", "maincontent", "pagecontent", "bodycontent",
		"body", "page", "wrapper", "app", "root":
		return true
	}
	return false
}

// isNarrow reports whether an anchor is worth giving for a passage.
func (p *Structure) isNarrow(a markdown.Anchor) bool {
	return len(a.Name) <= maxAnchor && !p.isWhole(a)
}

// anchorsAt returns the index of the first anchor that starts at or after an offset.
func (p *Structure) anchorsAt(offset int) int {
	return sort.Search(len(p.body.Anchors), func(i int) bool { return p.body.Anchors[i].From >= offset })
}

// anchorsFrom returns the first anchors that start at or after an offset.
func (p *Structure) anchorsFrom(offset int) []markdown.Anchor {
	following := p.body.Anchors[p.anchorsAt(offset):]
	return following[:min(len(following), maxAnchorsTried)]
}

// holders yields the elements with an anchor that hold block i and lie within its entry, innermost first.
func (p *Structure) holders(i int) iter.Seq[markdown.Anchor] {
	return func(yield func(markdown.Anchor) bool) {
		b := p.blocks[i]
		entryStart := -1
		if head := p.parent(i); head != none {
			entryStart = p.blocks[head].From
		}
		end := p.anchorsAt(b.From + 1)
		for _, a := range slices.Backward(p.body.Anchors[max(0, end-maxAnchorsTried):end]) {
			if a.From <= entryStart {
				return
			}
			if a.To < b.To || !p.isNarrow(a) {
				continue
			}
			if !yield(a) {
				return
			}
		}
	}
}
