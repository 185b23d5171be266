package view

import (
	"strconv"
	"strings"
	"unicode"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
)

// slugTable has the anchors that sites which serve markdown give to headings.
type slugTable struct {
	ofHeading map[int]string
	exact     map[string]int // the first heading with each slug
	folded    map[string]int // and with its letters and digits
}

func (p *Structure) slugs() *slugTable {
	if p.slugTable != nil {
		return p.slugTable
	}
	p.slugTable = &slugTable{map[int]string{}, map[string]int{}, map[string]int{}}
	seen := map[string]int{}
	for i, b := range p.blocks {
		if b.Kind != markdown.Heading || b.To-b.From > maxAnchor {
			continue
		}
		slug := strings.Map(slugRune, p.body.TextOf(b))
		earlier := seen[slug]
		seen[slug]++
		if earlier > 0 {
			slug += "-" + strconv.Itoa(earlier)
		}
		p.slugTable.add(slug, i)
	}
	return p.slugTable
}

func (t *slugTable) add(slug string, heading int) {
	t.ofHeading[heading] = slug
	if _, isTaken := t.exact[slug]; !isTaken {
		t.exact[slug] = heading
	}
	folded := dom.Fold(slug)
	if _, isTaken := t.folded[folded]; !isTaken && folded != "" {
		t.folded[folded] = heading
	}
}

// heading returns the first heading that has a slug, else the first that has its letters and digits, or none.
func (t *slugTable) heading(slug string) int {
	if heading, ok := t.exact[slug]; ok {
		return heading
	}
	if heading, ok := t.folded[dom.Fold(slug)]; ok {
		return heading
	}
	return none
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
