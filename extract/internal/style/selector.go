package style

import (
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/tdewolff/parse/v2/css"

	"webfetch/extract/internal/dom"
)

// selector is a complex selector. cascadia judges attributes and positions. The combinators and the logical
// pseudo-classes are ours, since they need a third answer, "maybe", and a count of their steps.
type selector struct {
	compounds   []compound // the subject is last
	specificity specificity
	understood  bool // if not, a browser may well throw away the whole rule
}

// specificity holds the counts of ids, classes and tags in ten bits each.
type specificity uint32

const (
	tagWeight   specificity = 1
	classWeight specificity = 1 << 10
	idWeight    specificity = 1 << 20
	maxWeight   specificity = 1<<30 - 1
)

type compound struct {
	combinator byte // what joins it to the compound before: ' ', '>', '+' or '~'
	tests      []test
}

type testKind uint8

const (
	isTag testKind = iota
	isClass
	isID
	isSimple   // cascadia decides
	isPosition // the same, but it may go through all siblings or ancestors
	isAnyOf
	isNoneOf
	hasAnyOf
	isAnchor // the element that the enclosing :has() is asked about
	isHost
	isEmpty
	isSwitch // a click changes it
	isNever
	isUnknown
)

type test struct {
	kind   testKind
	name   string
	simple cascadia.Sel
	list   []*selector
}

const (
	// maxSelectorBytes bounds the recursion over the compounds of one selector.
	maxSelectorBytes = 4096
	// stepsPerByte is charged for compiling, which bounds the memory for selectors to about 25 MiB.
	stepsPerByte = 8
	// fewTests is the size of the selectors that are still kept when the page's steps are spent.
	fewTests = 4
)

type compiler struct {
	*matcher
	outer   *selectorList // what "&" stands for
	depth   int
	tests   int
	usesAmp bool
	inHas   bool
}

// compile compiles a selector of a rule that is nested in outer, if that is not nil.
func (m *matcher) compile(text string, outer *selectorList) *selector {
	if class, ok := strings.CutPrefix(text, "."); ok && outer == nil && class != "" && dom.IsLetter(class[0]) && nameEnd(class, 0) == len(class) {
		return &selector{[]compound{{' ', []test{{kind: isClass, name: class}}}}, classWeight, true} // half of all selectors
	}
	c := compiler{matcher: m, outer: outer}
	s := c.selector(text)
	if !m.spend(stepsPerByte*min(len(text), maxSelectorBytes)) && c.tests > fewTests {
		return unknownSelector()
	}
	if outer != nil && (!c.usesAmp || s.compounds[0].combinator != ' ') {
		s.compounds = append([]compound{{tests: []test{c.ampersand(s)}}}, s.compounds...)
	} else if s.compounds[0].combinator != ' ' {
		return unknownSelector()
	}
	return s
}

// unknownSelector might match anything, and might outrank anything.
func unknownSelector() *selector {
	return &selector{compounds: []compound{{combinator: ' ', tests: []test{{kind: isUnknown}}}}, specificity: maxWeight}
}

// compileAll compiles even the selectors that cannot match, since "&" weighs as much as the heaviest.
func (m *matcher) compileAll(l *selectorList) []*selector {
	if l.compiled == nil {
		for text := range commaSeparated(l.text) {
			if !m.spend(ownSteps) && len(l.compiled) > 0 {
				l.compiled = []*selector{unknownSelector()}
				break
			}
			l.compiled = append(l.compiled, m.compile(text, l.outer))
		}
	}
	return l.compiled
}

// isUnderstood reports whether a browser is sure to accept the list. One pseudo-class that it doesn't know spoils all.
func (m *matcher) isUnderstood(l *selectorList) bool {
	if !l.checked {
		l.checked, l.understood = true, l.outer == nil || m.isUnderstood(l.outer)
		for text := range commaSeparated(l.text) {
			if len(text) < len(l.text) && strings.IndexByte(text, ':') >= 0 || skipBlank(text, 0) == len(text) {
				l.understood = l.understood && m.compile(text, l.outer).understood
			}
		}
	}
	return l.understood
}

func (s *selector) weigh(weight specificity) { s.specificity = min(s.specificity+weight, maxWeight) }

func (c *compiler) selector(text string) *selector {
	if len(text) > maxSelectorBytes || c.depth > maxNesting {
		return unknownSelector()
	}
	s := &selector{understood: true}
	combinator := byte(' ')
	for t := tokenize(text); t.kind != css.ErrorToken; {
		if first := t.text()[0]; t.kind == css.WhitespaceToken || t.kind == css.DelimToken && (first == '>' || first == '+' || first == '~') {
			if t.next(); combinator > ' ' && first > ' ' {
				return unknownSelector()
			}
			combinator = max(combinator, first, ' ')
			continue
		}
		if combinator != 0 {
			c.tests++
			s.compounds, combinator = append(s.compounds, compound{combinator: combinator}), 0
		}
		if t.text() == "*" {
			t.next()
			continue
		}
		last := &s.compounds[len(s.compounds)-1]
		if len(last.tests) > 0 {
			c.tests++
		}
		last.tests = append(last.tests, c.test(t, s))
	}
	if len(s.compounds) == 0 || combinator > ' ' {
		return unknownSelector()
	}
	return s
}

// test reads one simple selector, and adds its weight to s.
func (c *compiler) test(t *tokenizer, s *selector) test {
	kind := t.kind
	text := t.component()
	switch {
	case kind == css.IdentToken:
		s.weigh(tagWeight)
		return test{kind: isTag, name: strings.ToLower(unescape(text))}
	case kind == css.HashToken && text[1]-'0' >= 10:
		s.weigh(idWeight)
		return test{kind: isID, name: unescape(text[1:])}
	case text == "." && (t.kind == css.IdentToken || t.kind == css.CustomPropertyNameToken):
		s.weigh(classWeight)
		return test{kind: isClass, name: unescape(t.component())}
	case text == "&":
		return c.ampersand(s)
	case kind == css.LeftBracketToken && !strings.Contains(text, "#=") && !strings.Contains(text, "!="): // cascadia's own operators
		s.weigh(classWeight)
		return simpleTest(isSimple, text, s)
	case kind == css.ColonToken && t.kind == css.ColonToken:
		t.next()
		pseudoElement := t.component()
		s.understood = s.understood && (!strings.HasPrefix(pseudoElement, "-") || strings.HasPrefix(pseudoElement, "-webkit-"))
		return test{kind: isNever}
	case kind == css.ColonToken:
		return c.pseudoClass(t.component(), s)
	}
	s.understood = false
	return test{kind: isUnknown}
}

func simpleTest(kind testKind, text string, s *selector) test {
	simple, err := cascadia.Parse(text)
	if err != nil {
		s.understood = false
		return test{kind: isUnknown}
	}
	return test{kind: kind, simple: simple}
}

func (c *compiler) ampersand(s *selector) test {
	if c.usesAmp = true; c.outer == nil {
		return simpleTest(isSimple, ":root", s)
	}
	list := c.compileAll(c.outer)
	if !c.outer.isScope {
		s.weigh(heaviest(list))
	}
	return test{kind: isAnyOf, list: list}
}

func heaviest(list []*selector) (weight specificity) {
	for _, s := range list {
		weight = max(weight, s.specificity)
	}
	return weight
}

func (c *compiler) pseudoClass(text string, s *selector) test {
	pseudo, inside, isCall := call(text)
	pseudo = strings.ToLower(pseudo)
	if kind, isLogical := logicalKind(pseudo); isLogical && isCall && (kind != hasAnyOf || !c.inHas) { // :has() does not nest
		wasInHas := c.inHas
		c.inHas = wasInHas || kind == hasAnyOf
		list := c.list(inside, kind == hasAnyOf)
		c.inHas = wasInHas
		if pseudo != "where" {
			s.weigh(heaviest(list))
		}
		for _, inner := range list { // :is() and :where() forgive what they don't know
			s.understood = s.understood && (inner.understood || kind == isAnyOf)
		}
		return test{kind: kind, list: list}
	}
	s.weigh(classWeight)
	switch pseudo {
	case "root", "link", "first-child", "last-child", "only-child":
		return simpleTest(isSimple, ":"+text, s)
	case "any-link":
		return simpleTest(isSimple, ":link", s)
	case "first-of-type", "last-of-type", "only-of-type", "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type",
		"disabled", "enabled", "lang":
		return simpleTest(isPosition, ":"+text, s)
	case "hover", "active", "focus", "focus-within", "focus-visible", "visited", "before", "after", "first-line", "first-letter":
		return test{kind: isNever}
	case "checked", "target":
		return test{kind: isSwitch, name: pseudo}
	case "empty":
		return test{kind: isEmpty}
	case "scope":
		return c.ampersand(s)
	case "host":
		return test{kind: isHost, name: inside}
	}
	s.understood = false
	return test{kind: isUnknown}
}

func logicalKind(pseudo string) (testKind, bool) {
	switch pseudo {
	case "is", "where":
		return isAnyOf, true
	case "not":
		return isNoneOf, true
	}
	return hasAnyOf, pseudo == "has"
}

func (c *compiler) list(text string, relative bool) (list []*selector) {
	c.depth++
	for one := range commaSeparated(text) {
		s := c.selector(one)
		if relative {
			s.compounds = append([]compound{{tests: []test{{kind: isAnchor}}}}, s.compounds...)
		}
		list = append(list, s)
	}
	c.depth--
	return list
}
