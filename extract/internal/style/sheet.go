package style

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/parse"
)

// block is a run of declarations, and where in the cascade it stands.
type block struct {
	declarations []declaration
	properties   propertySet
	signs        sign
	order        int32
	context
}

// context is what the rules and at-rules around some CSS say of it.
type context struct {
	list    *selectorList // nil outside any style rule
	layer   *layer
	tree    tree
	applies verdict
	depth   int8
}

// selectorList is the prelude of a style rule or of @scope.
type selectorList struct {
	text       string
	live       []liveSelector
	outer      *selectorList
	compiled   []*selector
	isScope    bool
	checked    bool // whether understood has been worked out
	understood bool
}

// liveSelector is a selector that might match on this page.
type liveSelector struct {
	text string
	needs
}

// sheetReader collects the rules that set a property of ours and might match on the page.
//
// It works on the library's tokens. The library's own parser passes over @container and @scope, and over a nested
// rule that starts with "#", "[" or ":", and any of those may be the rule that shows some text.
type sheetReader struct {
	*budget
	names      nameSet
	conditions map[condition]verdict
	scratch    []declaration
	blocks     int32

	rules   []*rule
	trees   map[*html.Node]tree // by their shadow roots; the document's is nil
	imports bool
}

// condition is what follows @media or @supports.
type condition struct{ keyword, text string }

func newSheetReader(b *budget, names []name) *sheetReader {
	r := &sheetReader{budget: b, conditions: map[condition]verdict{}, trees: map[*html.Node]tree{nil: documentTree}}
	for _, h := range names {
		r.names.add(h)
	}
	return r
}

func (r *sheetReader) readAll(styles []parse.Style) {
	outermost := []*layer{{}} // of each tree
	var t tokenizer
	for _, sheet := range styles {
		shadow, applies := placeOf(sheet.Element)
		own, known := r.trees[shadow]
		if !known {
			own = tree(len(outermost))
			r.trees[shadow] = own
			outermost = append(outermost, &layer{})
		}
		applies = min(applies, r.holds(condition{"media", sheet.Media}))
		if applies != no {
			t.reset(sheet.CSS)
			r.readItems(&t, context{layer: outermost[own], tree: own, applies: applies})
		}
	}
	for _, l := range outermost {
		l.number(1)
	}
}

// placeOf returns the shadow root that a style element lies in, if any. What noscript holds may show
// text that would otherwise wait for a script, but it hides nothing from those who run scripts.
func placeOf(style *html.Node) (shadow *html.Node, applies verdict) {
	applies = yes
	for n := style; n != nil; n = n.Parent {
		if isShadowRoot(n) {
			return n, applies
		}
		if n.DataAtom == atom.Noscript {
			applies = maybe
		}
	}
	return nil, applies
}

// readItems reads rules and declarations up to the end of their block or sheet.
func (r *sheetReader) readItems(t *tokenizer, in context) {
	for !t.atEnd() && !r.isSpent() {
		isCommentMark := t.kind == css.CDOToken || t.kind == css.CDCToken
		switch {
		case t.kind == css.WhitespaceToken, isCommentMark && in.depth == 0:
			t.next()
		case t.kind == css.RightBraceToken && in.depth > 0:
			r.endRun(in)
			return
		case t.kind == css.AtKeywordToken:
			r.endRun(in)
			r.readAtRule(t, in)
		case in.list != nil:
			r.readInRule(t, in)
		default:
			r.readRule(t, in)
		}
	}
	r.endRun(in)
}

// readRule reads a style rule that is not nested in another.
func (r *sheetReader) readRule(t *tokenizer, in context) {
	r.enterSelectors(t, &in)
	if t.kind == css.RightBraceToken && in.depth == 0 { // a stray one spoils the next rule
		t.skipTo(leftBrace)
		in.applies = no
	}
	if t.kind == css.LeftBraceToken {
		r.readBlock(t, in)
	}
}

// readInRule reads a declaration or a nested rule. Only their ends tell them apart.
func (r *sheetReader) readInRule(t *tokenizer, in context) {
	start := t.start
	r.scratch = readDeclaration(r.scratch, t)
	switch t.kind {
	case css.SemicolonToken:
		t.next()
	case css.LeftBraceToken:
		r.endRun(in)
		r.spend(stepsPerSelector)
		r.enterSelectors(tokenize(t.since(start)), &in)
		r.readBlock(t, in)
	}
}

// readBlock reads from the opening brace in hand to past the closing one.
func (r *sheetReader) readBlock(t *tokenizer, in context) {
	if in.applies == no {
		t.component()
		return
	}
	in.depth++
	if in.depth > maxNesting {
		r.exhaust()
	}
	t.next()
	r.readItems(t, in)
	t.next()
}

// readAtRule reads an at-rule, with its block if it has one.
func (r *sheetReader) readAtRule(t *tokenizer, in context) {
	keyword := strings.ToLower(t.component()[len("@"):])
	start := t.start
	t.skipTo(leftBrace | rightBrace | semicolon)
	prelude := t.since(start)
	switch t.kind {
	case css.LeftBraceToken:
		r.enterAtRule(keyword, prelude, &in)
		r.readBlock(t, in)
	case css.SemicolonToken:
		r.readStatement(keyword, prelude, in)
		t.next()
	}
}

func (r *sheetReader) readStatement(keyword, prelude string, in context) {
	switch keyword {
	case "import":
		r.imports = true
	case "layer":
		for path := range strings.SplitSeq(prelude, ",") {
			r.layerNamed(path, in)
		}
	}
}

// enterAtRule changes in to what holds inside an at-rule's block.
func (r *sheetReader) enterAtRule(keyword, prelude string, in *context) {
	switch keyword {
	case "media", "supports":
		in.applies = min(in.applies, r.holds(condition{keyword, prelude}))
	case "container":
		in.applies = maybe
	case "layer":
		in.layer = r.layerNamed(prelude, *in)
	case "scope":
		r.enterScope(prelude, in)
	default:
		in.applies = no
	}
}

func (r *sheetReader) layerNamed(path string, in context) *layer {
	r.spend(stepsPerByte * len(path))
	if r.isSpent() {
		return in.layer
	}
	return in.layer.enter(strings.Join(words(path), ""), r.budget)
}

// enterScope reads "@scope (root)" as a rule for that root, in which the others are nested.
func (r *sheetReader) enterScope(prelude string, in *context) {
	r.spend(stepsPerRule + stepsPerByte*len(prelude))
	terms := words(prelude)
	hasRoot := len(terms) > 0 && terms[0][0] == '('
	root := "*"
	if hasRoot {
		_, root, _ = call(terms[0])
	}
	if hasLimit := len(terms) > 1; hasLimit || !hasRoot {
		in.applies = maybe
	}
	r.enterSelectors(tokenize(":is("+root+")"), in)
	if in.applies != no {
		in.list.isScope = true
	}
}

// holds answers a condition. A sheet repeats the same few, so each is worked out once.
func (r *sheetReader) holds(c condition) verdict {
	answer, known := r.conditions[c]
	if known {
		return answer
	}
	r.spend(stepsPerRule + stepsPerByte*len(c.text))
	switch {
	case r.isSpent():
		return maybe
	case c.keyword == "media":
		answer = mediaHolds(c.text)
	default:
		answer = supportsHolds(c.text)
	}
	r.conditions[c] = answer
	return answer
}

// enterSelectors reads a list of selectors up to a brace, and changes in to what holds inside their rule.
func (r *sheetReader) enterSelectors(t *tokenizer, in *context) {
	var outer needs
	if in.list != nil && len(in.list.live) == 1 {
		outer = in.list.live[0].needs
	}
	listStart := t.start
	var live []liveSelector
	for !r.isSpent() {
		start := t.start
		needs, mightMatch := r.needsOf(t, outer, 0)
		t.skipTo(endOfSelector)
		if mightMatch && t.start > start {
			r.spend(stepsPerSelector)
			live = append(live, liveSelector{t.since(start), needs})
		}
		if t.kind != css.CommaToken {
			break
		}
		t.next()
	}
	if live == nil {
		in.applies = no
		return
	}
	in.list = &selectorList{text: t.since(listStart), live: live, outer: in.list}
}

// endRun makes a rule of each live selector and the declarations that were read since the last run.
func (r *sheetReader) endRun(in context) {
	declarations := r.scratch
	r.scratch = r.scratch[:0]
	if len(declarations) == 0 {
		return
	}
	r.spend(stepsPerDeclaration*len(declarations) + stepsPerRule*len(in.list.live))
	if r.isSpent() {
		return
	}
	r.blocks++
	b := &block{declarations: slices.Clone(declarations), order: r.blocks, context: in}
	b.properties, b.signs = summarise(declarations)
	if b.properties.has(propDisplay) && slices.ContainsFunc(in.list.live, isForHidingClass) {
		b.signs |= signRedefined
	}
	for _, live := range in.list.live {
		r.rules = append(r.rules, &rule{liveSelector: live, block: b})
	}
}

// isForHidingClass reports whether a selector ends in one of the classes by which frameworks switch an element off.
func isForHidingClass(s liveSelector) bool {
	switch strings.TrimSpace(s.text[strings.LastIndexByte(s.text, '.')+1:]) {
	case "hidden", "hide", "d-none", "is-hidden", "u-hidden":
		return true
	}
	return false
}
