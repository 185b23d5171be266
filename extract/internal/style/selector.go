package style

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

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

// maxSelectorBytes bounds the recursion over the compounds of one selector. A longer one might match anything.
const maxSelectorBytes = 4096

type compiler struct {
	*matcher
	outer   *selectorList // what "&" stands for
	depth   int
	usesAmp bool
	inHas   bool
}

// compile compiles a selector of a rule that is nested in outer, if that is not nil.
func (m *matcher) compile(text string, outer *selectorList) *selector {
	m.spend(stepsPerSelector + stepsPerByte*min(len(text), maxSelectorBytes))
	if m.isSpent() {
		return unknownSelector()
	}
	c := compiler{matcher: m, outer: outer}
	s := c.selector(text)
	startsWithSign := s.compounds[0].combinator != ' '
	switch {
	case outer == nil && startsWithSign:
		return unknownSelector()
	case outer != nil && (startsWithSign || !c.usesAmp):
		s.prepend(c.ampersand(s))
	}
	return s
}

// prepend puts a compound of one test before all the others.
func (s *selector) prepend(t test) {
	s.compounds = slices.Insert(s.compounds, 0, compound{tests: []test{t}})
}

// unknownSelector might match anything, and might outrank anything.
func unknownSelector() *selector {
	anything := compound{combinator: ' ', tests: []test{{kind: isUnknown}}}
	return &selector{compounds: []compound{anything}, specificity: maxWeight}
}

// compileAll compiles even the selectors that cannot match, since "&" weighs as much as the heaviest.
func (m *matcher) compileAll(l *selectorList) []*selector {
	if l.compiled != nil {
		return l.compiled
	}
	for text := range commaSeparated(l.text) {
		l.compiled = append(l.compiled, m.compile(text, l.outer))
		if m.isSpent() {
			break
		}
	}
	return l.compiled
}

// isUnderstood reports whether a browser is sure to accept the list. One pseudo-class that it doesn't know
// spoils all, and so does an empty selector.
func (m *matcher) isUnderstood(l *selectorList) bool {
	if !l.checked {
		l.checked = true
		isInSoundRule := l.outer == nil || m.isUnderstood(l.outer)
		l.understood = isInSoundRule && !m.hasSpoiler(l)
	}
	return l.understood
}

func (m *matcher) hasSpoiler(l *selectorList) bool {
	if !strings.Contains(l.text, ",") {
		return false
	}
	for text := range commaSeparated(l.text) {
		isSuspect := strings.Contains(text, ":") || dom.Blank(text)
		if isSuspect && !m.compile(text, l.outer).understood {
			return true
		}
	}
	return false
}

func (s *selector) weigh(weight specificity) { s.specificity = min(s.specificity+weight, maxWeight) }

func (c *compiler) selector(text string) *selector {
	if len(text) > maxSelectorBytes || c.depth > maxNesting {
		return unknownSelector()
	}
	s := &selector{understood: true}
	for t := tokenize(text); !t.atEnd(); {
		combinator := readCombinator(t)
		if t.atEnd() {
			if combinator > ' ' {
				return unknownSelector()
			}
			break
		}
		if combinator != 0 || len(s.compounds) == 0 {
			s.compounds = append(s.compounds, compound{combinator: cmp.Or(combinator, ' ')})
		}
		if t.text() == "*" {
			t.next()
			continue
		}
		last := &s.compounds[len(s.compounds)-1]
		last.tests = append(last.tests, c.test(t, s))
	}
	if len(s.compounds) == 0 {
		return unknownSelector()
	}
	return s
}

// test reads one simple selector, and adds its weight to s.
func (c *compiler) test(t *tokenizer, s *selector) test {
	kind := t.kind
	text := t.component()
	switch {
	case kind == css.IdentToken && t.text() != "|": // a namespace is unknown
		s.weigh(tagWeight)
		return test{kind: isTag, name: strings.ToLower(unescape(text))}
	case kind == css.HashToken && !unicode.IsDigit(rune(text[1])):
		s.weigh(idWeight)
		return test{kind: isID, name: unescape(text[1:])}
	case text == "." && (t.kind == css.IdentToken || t.kind == css.CustomPropertyNameToken):
		s.weigh(classWeight)
		return test{kind: isClass, name: unescape(t.component())}
	case text == "&":
		return c.ampersand(s)
	case kind == css.LeftBracketToken && !dom.ContainsAny(text, "#=", "!="): // those are cascadia's own operators
		s.weigh(classWeight)
		return simpleTest(isSimple, text, s)
	case kind == css.ColonToken && t.kind == css.ColonToken:
		t.next()
		pseudoElement := t.component()
		isOtherBrowsers := strings.HasPrefix(pseudoElement, "-") && !strings.HasPrefix(pseudoElement, "-webkit-")
		if isOtherBrowsers {
			s.understood = false
		}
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
	return test{kind: kind, name: text, simple: simple}
}

func (c *compiler) ampersand(s *selector) test {
	c.usesAmp = true
	if c.outer == nil {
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
	kind, isLogical := logicalKind(pseudo)
	isNestedHas := kind == hasAnyOf && c.inHas // which a browser refuses
	if isLogical && isCall && !isNestedHas {
		list := c.list(inside, kind == hasAnyOf)
		if pseudo != "where" {
			s.weigh(heaviest(list))
		}
		forgives := kind == isAnyOf // what it doesn't know
		if !forgives && slices.ContainsFunc(list, func(inner *selector) bool { return !inner.understood }) {
			s.understood = false
		}
		return test{kind: kind, list: list}
	}
	s.weigh(classWeight)
	switch pseudo {
	case "root", "link", "first-child", "last-child", "only-child":
		return simpleTest(isSimple, ":"+text, s)
	case "any-link":
		return simpleTest(isSimple, ":link", s)
	case "first-of-type", "last-of-type", "only-of-type", "nth-child", "nth-last-child",
		"nth-of-type", "nth-last-of-type", "disabled", "enabled", "lang":
		return simpleTest(isPosition, ":"+text, s)
	case "hover", "active", "focus", "focus-within", "focus-visible", "visited",
		"before", "after", "first-line", "first-letter":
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

// list compiles what is inside :is(), :not() and the like. In :has(), the selectors are relative.
func (c *compiler) list(text string, relative bool) (list []*selector) {
	wasInHas := c.inHas
	c.inHas = wasInHas || relative
	c.depth++
	for one := range commaSeparated(text) {
		s := c.selector(one)
		if relative {
			s.prepend(test{kind: isAnchor})
		}
		list = append(list, s)
	}
	c.depth--
	c.inHas = wasInHas
	return list
}
