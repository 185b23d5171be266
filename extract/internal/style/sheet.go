package style

import (
	"strings"
)

// rule is one selector of a style rule, with one run of its declarations.
type rule struct {
	text     string
	compiled *selector // nil until an element might match
	*block
	ancestors [3]name
	subject   name
	byName    bool // its subject has a class, an id or an attribute: it was written for particular elements
	next      *rule
}

// block is a run of declarations, and where in the cascade it stands.
type block struct {
	source       string
	declarations []declaration // nil until they are needed
	slots        slotSet
	signs        sign
	order        int32
	context
}

// context is what the rules and at-rules around some CSS say of it.
type context struct {
	list    *selectorList // nil outside any style rule
	layer   *layer
	tree    name // the shadow tree, or 0 for the document
	applies verdict
	depth   int8
}

// selectorList is the prelude of a style rule or of @scope.
type selectorList struct {
	text       string
	live       []liveSelector // those that might match on this page
	outer      *selectorList
	compiled   []*selector
	isScope    bool
	checked    bool // whether understood has been worked out
	understood bool
}

type liveSelector struct {
	text string
	needs
}

// layer is a cascade layer. Its own rules outrank those of the layers inside it.
type layer struct {
	inner []*layer
	named map[string]*layer
	rank  uint16
}

// enter returns the layer with a dotted name, and makes it if it is new. Each "" is a layer of its own.
func (l *layer) enter(path string) *layer {
	for _, part := range strings.SplitN(path, ".", maxNesting) {
		inner := l.named[part]
		if inner == nil || part == "" {
			inner = &layer{}
			if l.inner = append(l.inner, inner); l.named == nil {
				l.named = map[string]*layer{}
			}
			l.named[part] = inner
		}
		l = inner
	}
	return l
}

// number ranks l and the layers in it from next on, and returns the next free rank.
func (l *layer) number(next uint16) uint16 {
	for _, inner := range l.inner {
		next = inner.number(next)
	}
	l.rank = next
	return min(next+1, maxLayers)
}

// maxLayers bounds the memory for layers. Rules in later ones are doubtful.
const maxLayers = 1 << 12

// sheetReader collects the rules that touch a property of ours and might match on the page.
type sheetReader struct {
	names   nameSet
	index   *index
	media   map[string]verdict
	layers  int
	blocks  int32
	imports bool
	scratch []declaration
	commas  []int32 // in the prelude in hand
}

// read reads rules and declarations from i to the end of their block, and returns the index after it.
func (r *sheetReader) read(css string, i int, in context) int {
	run := i // where the declarations since the last nested rule start
	if in.list != nil {
		if end := skimTo(css, i, brace); end == len(css) || css[end] == '}' { // nothing is nested
			i = end
		}
	}
	for {
		start := skipBlank(css, i)
		if in.depth == 0 && (strings.HasPrefix(css[start:], "<!--") || strings.HasPrefix(css[start:], "-->")) {
			i = start + strings.LastIndexAny(css[start:min(start+4, len(css))], "->") + 1
			continue
		}
		isAtRule := start < len(css) && css[start] == '@'
		stops := brace
		if isAtRule || in.list != nil {
			stops |= semicolon
		}
		end := r.skimPrelude(css, start, stops, in.depth == 0)
		switch {
		case end == len(css) || css[end] == '}':
			r.add(css[run:end], in)
			return min(end+1, len(css))
		case css[end] == ';':
			if i = end + 1; isAtRule {
				r.statement(css[start+1:end], in)
			}
			continue
		}
		if in.list != nil {
			r.add(css[run:start], in)
		}
		inner := in
		if isAtRule {
			r.enterAtRule(css[start+1:end], &inner)
		} else {
			r.enterRule(css[start:end], r.commas, &inner)
		}
		if inner.depth++; inner.applies == no {
			i = min(groupEnd(css, end)+1, len(css))
		} else if inner.depth > maxNesting {
			r.index.addUnread(inner)
			i = min(groupEnd(css, end)+1, len(css))
		} else {
			i = r.read(css, end+1, inner)
		}
		run = i
	}
}

// skimPrelude returns where the prelude at start ends, and notes where its commas are.
func (r *sheetReader) skimPrelude(css string, start int, stops mark, topLevel bool) int {
	r.commas = r.commas[:0]
	for end := start; ; end++ {
		switch end = skimTo(css, end, stops|comma); {
		case end < len(css) && css[end] == ',':
			r.commas = append(r.commas, int32(end-start))
		case end < len(css) && css[end] == '}' && topLevel: // a stray one spoils the next rule
		default:
			return end
		}
	}
}

func cutAtKeyword(prelude string) (keyword, rest string) {
	end := nameEnd(prelude, 0)
	return strings.ToLower(prelude[:end]), prelude[end:]
}

func (r *sheetReader) statement(prelude string, in context) {
	switch keyword, rest := cutAtKeyword(prelude); keyword {
	case "import":
		r.imports = true
	case "layer":
		for path := range strings.SplitSeq(rest, ",") {
			inner := in
			r.enterLayer(path, &inner)
		}
	}
}

func (r *sheetReader) enterLayer(path string, in *context) {
	if r.layers += 1 + strings.Count(path, "."); r.layers >= maxLayers {
		in.applies = maybe
		return
	}
	in.layer = in.layer.enter(strings.Join(words(path), ""))
}

func (r *sheetReader) enterAtRule(prelude string, in *context) {
	switch keyword, rest := cutAtKeyword(prelude); keyword {
	case "media":
		in.applies = min(in.applies, r.mediaHolds(rest))
	case "supports":
		in.applies = min(in.applies, supportsHolds(rest))
	case "container":
		in.applies = maybe
	case "layer":
		r.enterLayer(rest, in)
	case "scope":
		root := "*"
		if terms := words(rest); len(terms) > 0 && terms[0][0] == '(' {
			_, root, _ = call(terms[0])
			if len(terms) > 1 { // it has a limit
				in.applies = maybe
			}
		} else {
			in.applies = maybe
		}
		if r.enterRule(":is("+root+")", nil, in); in.applies != no {
			in.list.isScope = true
		}
	default:
		in.applies = no
	}
}

func (r *sheetReader) mediaHolds(queries string) verdict {
	holds, known := r.media[queries]
	if !known {
		holds = mediaHolds(queries)
		r.media[queries] = holds
	}
	return holds
}

func (r *sheetReader) enterRule(prelude string, commas []int32, in *context) {
	var outer needs
	if in.list != nil && len(in.list.live) == 1 {
		outer = in.list.live[0].needs
	}
	var live []liveSelector
	for i := 0; i < len(prelude); {
		end := len(prelude)
		if len(commas) > 0 {
			end, commas = int(commas[0]), commas[1:]
		}
		selector := prelude[i:end]
		i = end + 1
		if needs, ok := r.names.needsOf(selector, outer, 0); ok {
			if len(live) == maxSelectors {
				r.index.addUnread(*in)
				break
			}
			live = append(live, liveSelector{selector, needs})
		}
	}
	if live == nil {
		in.applies = no
		return
	}
	in.list = &selectorList{text: prelude, live: live, outer: in.list}
}

// maxSelectors bounds the memory for one list of selectors. Only those that might match are counted.
const maxSelectors = 20_000

func (r *sheetReader) add(declarations string, in context) {
	if in.list == nil || len(declarations) < len("a:b") {
		return
	}
	r.scratch = readDeclarations(r.scratch[:0], declarations)
	if len(r.scratch) == 0 {
		return
	}
	r.blocks++
	b := &block{source: declarations, order: r.blocks, context: in}
	b.slots, b.signs = summarise(r.scratch)
	r.index.add(b, r.scratch)
}
