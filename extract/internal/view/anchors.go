package view

import (
	"iter"
	"net/url"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"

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
	name := unescape(fragment)
	asWritten := func(id string) bool { return id == fragment }
	decoded := func(id string) bool { return id == name }
	byScript := func(id string) bool { return strings.EqualFold(unescape(strings.TrimPrefix(id, scriptPrefix)), name) }
	for _, matches := range [...]func(string) bool{asWritten, decoded, byScript} {
		for _, a := range p.body.Anchors {
			if matches(a.Name) && p.blockAt(a.From) < len(p.blocks) {
				return a, true
			}
		}
	}
	slug := strings.ToLower(strings.TrimPrefix(name, scriptPrefix))
	heading := p.headingWithSlug(slug)
	if heading == none {
		return markdown.Anchor{}, false
	}
	start := p.blocks[heading].From
	return markdown.Anchor{Name: slug, From: start, To: start}, true
}

// headingWithSlug returns the first heading that has a slug, else the first that has its letters and digits, or none.
func (p *Structure) headingWithSlug(slug string) int {
	folded := dom.Fold(slug)
	alike := none
	for i, b := range p.blocks {
		if b.Kind != markdown.Heading {
			continue
		}
		if p.slug(i) == slug {
			return i
		}
		if alike == none && folded != "" && dom.Fold(p.slug(i)) == folded {
			alike = i
		}
	}
	return alike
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

// anchorFor returns a fragment that leads to block i or to the least that holds it, or "".
func (p *Structure) anchorFor(i int) string {
	for ; i != none && i != p.headline; i = p.parent(i) {
		if own := p.ownAnchor(p.blocks[i]); own != "" {
			return own
		}
		if p.blocks[i].Kind == markdown.Heading {
			return p.slug(i)
		}
		for a := range p.holders(i) {
			return a.Name
		}
	}
	return ""
}

// ownAnchor names the first element that starts with b and ends with its entry, else the last empty one there.
func (p *Structure) ownAnchor(b markdown.Block) (name string) {
	following := p.body.Anchors[p.anchorsAt(b.From):]
	for _, a := range following[:min(len(following), maxAnchorsTried)] {
		withinHead := b.Rank > 0 && a.From < b.To
		if a.From > b.From && !withinHead {
			break
		}
		if a.To > max(b.Reach, b.To+1) || !p.isNarrow(a) {
			continue
		}
		if a.To > a.From {
			return a.Name
		}
		name = a.Name
	}
	return name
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

// slug returns the anchor that sites which serve markdown give to a heading.
func (p *Structure) slug(heading int) string {
	if p.slugs == nil {
		p.slugs = p.makeSlugs()
	}
	return p.slugs[heading]
}

func (p *Structure) makeSlugs() map[int]string {
	slugs := map[int]string{}
	seen := map[string]int{}
	for i, b := range p.blocks {
		if b.Kind != markdown.Heading || b.To-b.From > maxAnchor {
			continue
		}
		slug := strings.Map(slugRune, p.body.TextOf(b))
		slugs[i] = slug
		if seen[slug] > 0 {
			slugs[i] += "-" + strconv.Itoa(seen[slug])
		}
		seen[slug]++
	}
	return slugs
}

func slugRune(r rune) rune {
	switch {
	case r == ' ':
		return '-'
	case r == '-' || r == '_' || unicode.In(r, unicode.L, unicode.M, unicode.N):
		return unicode.ToLower(r)
	}
	return -1
}
