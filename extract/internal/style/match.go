package style

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// Matching costs rules times elements times depth, so it is counted in steps: one for each test, element
// passed, or few dozen bytes compared.
const (
	// sharedSteps is for the whole page. The heaviest real pages take about a tenth of it.
	sharedSteps = 4_000_000
	// ownSteps is what each match may still take once those are spent, so that padding a sheet with costly
	// selectors cannot switch off the ordinary ones.
	ownSteps     = 24
	bytesPerStep = 64
)

type matcher struct {
	shared int // steps left for the page
	left   int // and for the match in hand
	anchor *html.Node
}

// spend takes steps from the page's, and reports whether there were enough.
func (m *matcher) spend(steps int) bool {
	m.shared = max(m.shared-steps, -1)
	return m.shared >= 0
}

// matches answers maybe when it runs out of steps.
func (m *matcher) matches(s *selector, n *html.Node) verdict {
	m.left = max(m.shared, ownSteps)
	result, _ := m.from(s.compounds, n)
	m.spend(max(m.shared, ownSteps) - m.left)
	return result
}

// from matches the compounds with the last one at n. hopeless means that no ancestor of n can do better,
// which keeps a chain of descendant combinators from backtracking.
func (m *matcher) from(compounds []compound, n *html.Node) (result verdict, hopeless bool) {
	last := len(compounds) - 1
	own := m.compound(compounds[last].tests, n)
	if own == no || last == 0 {
		return own, false
	}
	combinator := compounds[last].combinator
	for other := m.step(n, combinator); other != nil; other = m.step(other, combinator) {
		if m.left <= 0 {
			return maybe, true
		}
		found, hopeless := m.from(compounds[:last], other)
		if result = max(result, found); result == yes || hopeless || combinator == '>' || combinator == '+' {
			return min(own, result), hopeless
		}
	}
	return min(own, result), combinator == ' '
}

// step returns the parent or the previous sibling of n, whichever the combinator looks at.
func (m *matcher) step(n *html.Node, combinator byte) *html.Node {
	if combinator == ' ' || combinator == '>' {
		if isShadowRoot(n) || n.Parent == nil || n.Parent.Type != html.ElementNode {
			return nil
		}
		return n.Parent
	}
	for n = n.PrevSibling; n != nil && n.Type != html.ElementNode; n = n.PrevSibling {
		m.left--
	}
	return n
}

func isShadowRoot(n *html.Node) bool {
	return n.DataAtom == atom.Template && dom.Has(n, "shadowrootmode")
}

func (m *matcher) compound(tests []test, n *html.Node) verdict {
	m.left -= 1 + len(n.Attr)/8
	result := yes
	for i := 0; i < len(tests) && result != no; i++ {
		if m.left--; m.left < 0 {
			return maybe
		}
		result = min(result, m.test(&tests[i], n))
	}
	return result
}

func (m *matcher) test(t *test, n *html.Node) verdict {
	switch t.kind {
	case isTag:
		return verdictOf(n.Data == t.name)
	case isID:
		return verdictOf(dom.Attr(n, "id") == t.name)
	case isClass:
		classes := dom.Attr(n, "class")
		if m.left -= len(classes) / bytesPerStep; m.left < 0 {
			return maybe
		}
		return verdictOf(hasWord(classes, t.name))
	case isSimple, isPosition:
		if m.charge(t.kind, n); m.left < 0 {
			return maybe
		}
		return verdictOf(t.simple.Match(n))
	case isAnyOf:
		return m.anyOf(t.list, n)
	case isNoneOf:
		return m.anyOf(t.list, n).not()
	case hasAnyOf:
		return m.has(t.list, n)
	case isAnchor:
		return verdictOf(n == m.anchor)
	case isHost:
		return min(verdictOf(isShadowRoot(n)), max(maybe, verdictOf(t.name == "")))
	case isEmpty:
		return verdictOf(n.FirstChild == nil)
	case isSwitch:
		return min(maybe, verdictOf(t.name == "checked" && n.DataAtom == atom.Input || t.name == "target" && dom.Has(n, "id")))
	case isNever:
		return no
	}
	return maybe
}

// charge counts beforehand what cascadia may spend on n.
func (m *matcher) charge(kind testKind, n *html.Node) {
	for i := range n.Attr {
		m.left -= len(n.Attr[i].Val) / bytesPerStep
	}
	if kind == isPosition {
		for c := n.Parent.FirstChild; c != nil && m.left >= 0; c = c.NextSibling {
			m.left--
		}
		for a := n.Parent; a != nil && m.left >= 0; a = a.Parent {
			m.left -= 1 + len(a.Attr)/8
		}
	}
}

func hasWord(list, word string) bool {
	for at := 0; ; {
		i := strings.Index(list[at:], word)
		if i < 0 {
			return false
		}
		start, end := at+i, at+i+len(word)
		if (start == 0 || dom.IsSpace(list[start-1])) && (end == len(list) || dom.IsSpace(list[end])) {
			return true
		}
		for at = start + 1; at < len(list) && !dom.IsSpace(list[at]); {
			at++
		}
	}
}

func (m *matcher) anyOf(list []*selector, n *html.Node) (result verdict) {
	for _, s := range list {
		if m.left <= 0 {
			return maybe
		}
		found, _ := m.from(s.compounds, n)
		if result = max(result, found); result == yes {
			break
		}
	}
	return result
}

// has tries each element in n, and those after it if a selector starts with a sibling combinator.
func (m *matcher) has(list []*selector, n *html.Node) (result verdict) {
	within := n
	for _, s := range list {
		if c := s.compounds[1].combinator; c == '+' || c == '~' {
			within = n.Parent
		}
	}
	outer := m.anchor
	m.anchor = n
	for other := dom.Next(n, within); other != nil && result != yes; other = dom.Next(other, within) {
		if m.left--; m.left <= 0 {
			result = maybe
			break
		}
		if other.Type == html.ElementNode {
			result = max(result, m.anyOf(list, other))
		}
	}
	m.anchor = outer
	return result
}
