package style

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// matcher matches selectors. That costs rules times elements times depth, so it pays a step for each test, each
// element that it passes and each few dozen bytes that it compares. With no steps left, it answers maybe.
type matcher struct {
	budget
	anchor *html.Node // the element that the innermost :has() is asked about
}

func (m *matcher) matches(s *selector, n *html.Node) verdict {
	result, _ := m.from(s.compounds, n)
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
		if m.isSpent() {
			return maybe, true
		}
		found, hopeless := m.from(compounds[:last], other)
		result = max(result, found)
		hasOneTry := combinator == '>' || combinator == '+'
		if result == yes || hopeless || hasOneTry {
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
		m.spend(1)
	}
	return n
}

func isShadowRoot(n *html.Node) bool {
	return n.DataAtom == atom.Template && dom.Has(n, "shadowrootmode")
}

func (m *matcher) compound(tests []test, n *html.Node) verdict {
	m.spend(1 + len(n.Attr)/8)
	result := yes
	for i := 0; i < len(tests) && result != no; i++ {
		m.spend(1)
		if m.isSpent() {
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
		m.spend(len(classes) / bytesPerStep)
		if m.isSpent() {
			return maybe
		}
		return verdictOf(hasClass(classes, t.name))
	case isSimple, isPosition:
		m.charge(t.kind, n)
		if m.isSpent() {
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
		if hasCondition := t.name != ""; hasCondition {
			return min(maybe, verdictOf(isShadowRoot(n)))
		}
		return verdictOf(isShadowRoot(n))
	case isEmpty:
		return verdictOf(n.FirstChild == nil)
	case isSwitch:
		canBeChecked := t.name == "checked" && n.DataAtom == atom.Input
		canBeTarget := t.name == "target" && dom.Has(n, "id")
		return min(maybe, verdictOf(canBeChecked || canBeTarget))
	case isNever:
		return no
	}
	return maybe
}

// charge counts beforehand what cascadia may spend on n.
func (m *matcher) charge(kind testKind, n *html.Node) {
	for i := range n.Attr {
		m.spend(len(n.Attr[i].Val) / bytesPerStep)
	}
	if kind == isPosition {
		for c := n.Parent.FirstChild; c != nil; c = c.NextSibling {
			m.spend(1)
		}
		for a := n.Parent; a != nil; a = a.Parent {
			m.spend(1 + len(a.Attr)/8)
		}
	}
}

func hasClass(classes, class string) bool {
	isSpace := func(r rune) bool { return r <= ' ' && dom.IsSpace(byte(r)) }
	if !strings.Contains(classes, class) {
		return false
	}
	for one := range strings.FieldsFuncSeq(classes, isSpace) {
		if one == class {
			return true
		}
	}
	return false
}

func (m *matcher) anyOf(list []*selector, n *html.Node) (result verdict) {
	for _, s := range list {
		if m.isSpent() {
			return maybe
		}
		result = max(result, m.matches(s, n))
		if result == yes {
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
		m.spend(1)
		if m.isSpent() {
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
