package view

import (
	"net/url"
	"slices"
	"strings"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
)

const (
	// An element with less than this under its heading, in bytes, only wraps the heading.
	maxWrapped = 80
	// An anchor ends the part of an earlier one that is named differently only after this many bytes.
	minPart = 300
	// maxQuotedSection is the largest section that is given whole for a quotation in it.
	maxQuotedSection = 6000
	// maxFragment is the longest that a URL can be.
	maxFragment = 2048
)

// Section returns the part of the page that a URL's fragment names, under its trail of headings.
// It returns nil if the fragment names nothing, or the content as a whole.
func (p *Structure) Section(fragment string) []markdown.Block {
	name, directives, _ := strings.Cut(fragment[:min(len(fragment), maxFragment)], ":~:")
	part := p.quoted(directives)
	if a, ok := p.anchor(name); part == nil && ok && !p.isWhole(a) {
		part = p.upTo(p.blockAt(a.From), p.end(a))
	}
	if len(part) == 0 {
		return nil
	}
	return slices.Concat([]markdown.Block{p.body.Line(0, p.trail(p.blockAt(part[0].From)), "")}, part)
}

// upTo returns block first, and those after it that start before an offset.
func (p *Structure) upTo(first, offset int) []markdown.Block {
	end := first + 1
	for end < len(p.blocks) && p.blocks[end].From < offset {
		end++
	}
	return p.blocks[first:end]
}

// anchor finds an element as a browser does, and failing that as the scripts of common sites do.
func (p *Structure) anchor(fragment string) (markdown.Anchor, bool) {
	if fragment == "" {
		return markdown.Anchor{}, false
	}
	name := unescape(fragment)
	for _, matches := range [...]func(string) bool{
		func(id string) bool { return id == fragment },
		func(id string) bool { return id == name },
		func(id string) bool {
			return strings.EqualFold(unescape(strings.TrimPrefix(id, "user-content-")), name)
		},
	} {
		for _, a := range p.body.Anchors {
			if matches(a.Name) && p.blockAt(a.From) < len(p.blocks) {
				return a, true
			}
		}
	}
	name = strings.ToLower(strings.TrimPrefix(name, "user-content-"))
	folded := dom.Fold(name)
	for _, exactly := range [...]bool{true, false} {
		for i, b := range p.blocks {
			if b.Kind == markdown.Heading && (exactly && p.slug(i) == name || !exactly && folded != "" && dom.Fold(p.slug(i)) == folded) {
				return markdown.Anchor{Name: name, From: b.From, To: b.From}, true
			}
		}
	}
	return markdown.Anchor{}, false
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
	if a.IsMain {
		return true
	}
	if first == p.headline || first < p.headline && p.blocks[p.headline].From < a.To {
		return true
	}
	switch name := dom.Fold(a.Name); name {
	case "top", "pagetop", "main", "content", "contents", "maincontent", "pagecontent", "bodycontent", "body", "page", "wrapper", "app", "root":
		return p.blocks[first].Kind != markdown.Heading || dom.Fold(p.body.TextOf(p.blocks[first])) != name
	}
	return p.blocks[first].Rank == 0 && a.To-a.From > len(p.text)-len(p.text)/10
}

// end returns the offset at which the part that an anchor starts gives way to the next of its rank.
func (p *Structure) end(a markdown.Anchor) int {
	first := p.blockAt(a.From)
	b := p.blocks[first]
	switch {
	case b.Kind == markdown.Row:
		return max(a.To, b.To)
	case a.IsBlock && a.To > b.To+maxWrapped:
		return a.To
	case isSection(b):
		return p.nextPeer(a, max(a.To, p.reach(first)), false)
	}
	if from, to, ok := p.body.Item(b); ok && from == a.From {
		return max(a.To, to)
	}
	end := len(p.text)
	if head := p.parents[first]; head != none {
		end = p.blocks[head].Reach
	}
	// A heading close to the anchor is the one that it was put there for.
	for i := first + 1; i < len(p.blocks) && p.blocks[i].From < end; i++ {
		if next := p.blocks[i]; next.Kind == markdown.Heading && next.From >= a.To {
			if end = next.From; !a.IsBlock && a.From == b.From && b.Kind == markdown.Paragraph && next.From-a.From < maxWrapped {
				end = p.reach(i)
			}
			break
		}
	}
	return p.nextPeer(a, max(a.To, end), true)
}

// nextPeer returns where the next anchor like a starts, if that is before end. Posts and clauses are
// numbered, so their names differ in digits alone.
func (p *Structure) nextPeer(a markdown.Anchor, end int, anyName bool) int {
	stem := withoutDigits(a.Name)
	first := p.blocks[p.blockAt(a.From)]
	for _, next := range p.body.Anchors[p.anchorsAt(max(a.To, first.To+1)):] {
		if next.From >= end {
			break
		}
		start := p.blocks[min(p.blockAt(next.From), len(p.blocks)-1)]
		if next.Tag != a.Tag || next.Depth != a.Depth || !anyName && (start.Rank != first.Rank || !a.IsBlock || a.To <= first.To+1) {
			continue
		}
		if stem != a.Name && withoutDigits(next.Name) == stem || anyName && next.From-a.From >= minPart {
			return start.From
		}
	}
	return end
}

func withoutDigits(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, name)
}

// quoted returns the blocks around the first of the "text=[prefix-,]start[,end][,-suffix]" directives that matches.
func (p *Structure) quoted(directives string) []markdown.Block {
	const maxDirectives = 8
	lower := ""
	for i, directive := range strings.SplitN(directives, "&", maxDirectives+1) {
		quotation, isText := strings.CutPrefix(directive, "text=")
		if !isText || i == maxDirectives {
			continue
		}
		if lower == "" {
			lower = lowerCase(p.text)
		}
		from, to := locate(lower, quotation)
		if from < 0 {
			continue
		}
		first := p.blockAt(from)
		if p.blocks[first].Rank > 0 && first != p.headline {
			return p.upTo(first, max(to, p.reach(first)))
		}
		if head := int(p.parents[first]); head != none && head != p.headline && p.reach(head)-p.blocks[head].From <= maxQuotedSection {
			return p.upTo(head, max(to, p.reach(head)))
		}
		s := newSearch(p)
		start, end := s.around(s.unitAt(from), maxQuotedSection)
		return s.blocksOf(start, max(end, s.unitAt(to-1)+1))
	}
	return nil
}

// locate returns the stretch of text that a directive quotes, or -1.
func locate(text, quotation string) (from, to int) {
	var prefix, suffix string
	terms := strings.Split(quotation, ",")
	if cut, ok := strings.CutSuffix(terms[0], "-"); ok && len(terms) > 1 {
		prefix, terms = cut, terms[1:]
	}
	if cut, ok := strings.CutPrefix(terms[len(terms)-1], "-"); ok && len(terms) > 1 {
		suffix, terms = cut, terms[:len(terms)-1]
	}
	plain := func(term string) string { return lowerCase(dom.Squeeze(unescape(term))) }
	start, prefix, suffix := plain(terms[0]), plain(prefix), plain(suffix)
	if start == "" {
		return -1, -1
	}
	for at := 0; ; at = to {
		i := strings.Index(text[at:], start)
		if i < 0 {
			return -1, -1
		}
		from, to = at+i, at+i+len(start)
		if !strings.HasSuffix(strings.TrimRight(text[:from], " \n\t"), prefix) {
			continue
		}
		if len(terms) > 1 {
			end := plain(terms[1])
			return from, to + max(0, strings.Index(text[to:], end)+len(end))
		}
		if strings.HasPrefix(strings.TrimLeft(text[to:], " \n\t"), suffix) {
			return from, to
		}
	}
}
