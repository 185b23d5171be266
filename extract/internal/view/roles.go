package view

import (
	"strings"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
)

// role is what a block is on its page for.
type role uint8

const (
	forText   role = iota
	forLinks       // a menu, a table of contents
	forCiting      // an entry of a list of references
)

func rolesOf(p *Structure) []role {
	roles := make([]role, len(p.blocks))
	referencesEnd := 0
	for i, b := range p.blocks {
		if b.Kind == markdown.Heading && b.To-b.From <= shortLine && namesReferences(p.body.TextOf(b)) {
			referencesEnd = max(referencesEnd, b.Reach)
			continue
		}
		_, _, isItem := p.body.Item(b)
		switch {
		case isItem && b.From < referencesEnd:
			roles[i] = forCiting
		case p.isLinks(b):
			roles[i] = forLinks
		}
	}
	markWikiCitations(p, roles)
	return roles
}

// markWikiCitations goes by the anchors that MediaWiki gives its references in every language.
func markWikiCitations(p *Structure, roles []role) {
	next := 0
	for _, a := range p.body.Anchors {
		if !strings.HasPrefix(a.Name, "cite_note") {
			continue
		}
		for next = max(next, p.blockAt(a.From)); next < len(p.blocks) && p.blocks[next].From < a.To; next++ {
			roles[next] = forCiting
		}
	}
}

func namesReferences(heading string) bool {
	switch strings.TrimLeftFunc(dom.Fold(heading), dom.IsDigit) {
	case "references", "citations", "bibliography", "sources", "workscited", "literaturecited", "furtherreading",
		"einzelnachweise", "literatur", "références", "referencias", "referências", "bibliografia", "примечания",
		"参考文献", "参考资料", "参考来源", "參考文獻", "參考資料", "參考來源", "出典", "각주":
		return true
	}
	return false
}

// isLinks reports whether a block is there for its links. A heading may link to its own section, a signature
// to its types, running text to every name in it, and a row of data may have a link in each cell.
func (p *Structure) isLinks(b markdown.Block) bool {
	const minMenuRow = 200 // bytes
	size, linked := b.To-b.From, p.body.Linked(b)
	switch {
	case b.Kind == markdown.Heading:
		return false
	case b.Rank > 0:
		return linked >= size-size/10
	case b.Kind == markdown.Row:
		return size > minMenuRow && 2*linked > size && strings.Count(p.body.TextOf(b), "\t") <= 1
	case size > shortLine:
		return linked > size-size/4
	}
	return 2*linked > size
}

// findLead returns the first paragraph of some length after the headline, else the block after the headline.
func (s *search) findLead() int {
	const minLead = 120 // bytes
	for i := s.headline + 1; i < len(s.blocks); i++ {
		b := s.blocks[i]
		isParagraph := b.Kind == markdown.Paragraph && b.To-b.From >= minLead
		if isParagraph && s.roles[i] == forText && strings.ContainsAny(s.body.TextOf(b), ".。") {
			return i
		}
	}
	return s.headline + 1
}
