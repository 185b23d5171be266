package view

import (
	"strings"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
)

const (
	// maxDirectives is how many directives of a fragment are tried. Each reads the whole page.
	maxDirectives = 8
	// maxQuotedSection is the largest section that is given whole for a quotation in it, in bytes.
	maxQuotedSection = 6000
)

// quotation is a fragment's "text=[prefix-,]start[,end][,-suffix]" directive, in lower case.
type quotation struct {
	prefix, start, end, suffix string
	hasEnd                     bool
}

// quoted returns the blocks around the first quotation among directives that the page has, or nil.
func (p *Structure) quoted(directives string) []markdown.Block {
	quotations := quotationsIn(directives)
	if len(quotations) == 0 {
		return nil
	}
	lower := lowerCase(p.text)
	for _, q := range quotations {
		if from, to, ok := q.locate(lower); ok {
			return p.aroundQuotation(from, to)
		}
	}
	return nil
}

// aroundQuotation returns the section that holds a stretch of text or, if that is long, a passage.
func (p *Structure) aroundQuotation(from, to int) []markdown.Block {
	first := p.blockAt(from)
	if p.blocks[first].Rank > 0 && first != p.headline {
		return p.upTo(first, max(to, p.reach(first)))
	}
	head := p.parent(first)
	inSection := head != none && head != p.headline
	if inSection && p.reach(head)-p.blocks[head].From <= maxQuotedSection {
		return p.upTo(head, max(to, p.reach(head)))
	}
	page := cutUp(p)
	around := page.around(page.pieceAt(from), 0)
	if first == p.headline {
		around = page.entry(first, maxQuotedSection)
	}
	around.end = max(around.end, page.pieceAt(to-1)+1)
	return page.blocksOf(page.withWholeParagraphs(around))
}

func quotationsIn(directives string) (quotations []quotation) {
	all := strings.Split(directives, "&")
	for _, directive := range all[:min(len(all), maxDirectives)] {
		if value, ok := strings.CutPrefix(directive, "text="); ok {
			quotations = append(quotations, parseQuotation(value))
		}
	}
	return quotations
}

func parseQuotation(value string) (q quotation) {
	plain := func(part string) string { return lowerCase(dom.Squeeze(unescape(part))) }
	parts := strings.Split(value, ",")
	if prefix, ok := strings.CutSuffix(parts[0], "-"); ok && len(parts) > 1 {
		q.prefix = plain(prefix)
		parts = parts[1:]
	}
	if suffix, ok := strings.CutPrefix(parts[len(parts)-1], "-"); ok && len(parts) > 1 {
		q.suffix = plain(suffix)
		parts = parts[:len(parts)-1]
	}
	q.start = plain(parts[0])
	if len(parts) > 1 {
		q.end = plain(parts[1])
		q.hasEnd = true
	}
	return q
}

// locate returns the first stretch of lower-case text that q quotes.
func (q quotation) locate(text string) (from, to int, ok bool) {
	const space = " \n\t"
	if q.start == "" {
		return 0, 0, false
	}
	for {
		i := strings.Index(text[to:], q.start)
		if i < 0 {
			return 0, 0, false
		}
		from = to + i
		to = from + len(q.start)
		if !strings.HasSuffix(strings.TrimRight(text[:from], space), q.prefix) {
			continue
		}
		if q.hasEnd {
			return from, to + max(0, strings.Index(text[to:], q.end)+len(q.end)), true
		}
		if strings.HasPrefix(strings.TrimLeft(text[to:], space), q.suffix) {
			return from, to, true
		}
	}
}

// withWholeParagraphs widens a run to the paragraphs at its ends, unless those are very long.
func (c *cutPage) withWholeParagraphs(r run) run {
	if b := c.blockOf(r.start); b.To-b.From <= maxQuotedSection {
		r.start = c.pieceAt(b.From)
	}
	if b := c.blockOf(r.end - 1); b.To-b.From <= maxQuotedSection {
		r.end = c.pieceAt(b.To-1) + 1
	}
	return r
}
