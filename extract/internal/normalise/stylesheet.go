package normalise

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
)

const (
	maxRules = 50_000
	// maxSteps bounds selector matching, whose cost is rules times elements times depth.
	maxSteps = 2_000_000
	// screenWidth is the window, in pixels, for which media queries are answered.
	screenWidth = 1280
)

// stylesheet holds the simple rules of a page's own style elements.
type stylesheet struct {
	// rules are indexed by the class, id, attribute or tag that their subject needs.
	rules     map[string]*ruleSet
	count     int
	names     *nameFilter
	partial   bool // the page has styles that were not read
	steps     int
	backdrops map[*html.Node]string
	matched   []*rule
}

// ruleSet is the rules of one key. Few conceal, and the others matter only to elements that those match.
type ruleSet struct{ concealing, others []*rule }

func newStylesheet(page *parse.Page) *stylesheet {
	sheet := &stylesheet{rules: map[string]*ruleSet{}, partial: page.LinksStylesheet, backdrops: map[*html.Node]string{}}
	for _, style := range page.Styles {
		if !mediaApplies(style.Media) || dom.Closest(style.Element, 3, dom.Is(atom.Noscript)) != nil {
			continue
		}
		if sheet.names == nil {
			sheet.names = namesIn(page.Root)
		}
		sheet.read(withoutComments(style.CSS))
	}
	return sheet
}

func withoutComments(css string) string {
	if !strings.Contains(css, "/*") {
		return css
	}
	var b strings.Builder
	b.Grow(len(css))
	for css != "" {
		before, after, _ := strings.Cut(css, "/*")
		b.WriteString(before)
		_, css, _ = strings.Cut(after, "*/")
	}
	return b.String()
}

// read cuts CSS into rule blocks, entering the conditional groups that apply on a desktop screen.
func (sheet *stylesheet) read(css string) {
	for sheet.count < maxRules {
		prelude, rest, found := strings.Cut(css, "{")
		if !found {
			return
		}
		if strings.IndexByte(prelude, ';') >= 0 {
			sheet.partial = sheet.partial || strings.Contains(prelude, "@import")
			prelude = prelude[strings.LastIndexByte(prelude, ';')+1:]
		}
		prelude = strings.TrimSpace(prelude)
		for prelude != "" && prelude[0] == '}' {
			prelude = strings.TrimSpace(prelude[1:])
		}
		prelude = strings.TrimPrefix(prelude, "<!--")
		if query, isMedia := strings.CutPrefix(prelude, "@media"); isMedia && mediaApplies(query) ||
			strings.HasPrefix(prelude, "@layer") || strings.HasPrefix(prelude, "@supports") && !strings.Contains(prelude, "not") {
			css = rest
			continue
		}
		end, nested := blockLength(rest)
		if !nested && !strings.HasPrefix(prelude, "@") {
			sheet.add(prelude, rest[:end])
		}
		css = rest[min(end+1, len(rest)):]
	}
}

// blockLength returns where the brace that is open at the start of css closes.
func blockLength(css string) (end int, nested bool) {
	for depth := 1; ; end++ {
		i := strings.IndexByte(css[end:], '}')
		if i < 0 {
			return len(css), nested
		}
		opened := strings.Count(css[end:end+i], "{")
		nested, end = nested || opened > 0, end+i
		if depth += opened - 1; depth == 0 {
			return end, nested
		}
	}
}

func mediaApplies(queries string) bool {
	for query := range strings.SplitSeq(strings.ToLower(strings.ReplaceAll(queries, " ", "")), ",") {
		applies := true
		for condition := range strings.SplitSeq(strings.TrimPrefix(query, "only"), "and") {
			applies = applies && conditionHolds(strings.Trim(condition, "()\n\t"))
		}
		if applies {
			return true
		}
	}
	return false
}

func conditionHolds(condition string) bool {
	at := strings.IndexAny(condition, "0123456789")
	if at < 0 {
		return condition == "" || condition == "screen" || condition == "all"
	}
	narrower := isAtMost(condition[at:], screenWidth)
	switch condition[:at] {
	case "min-width:", "width>=", "width>":
		return narrower
	case "max-width:", "width<=", "width<":
		return !narrower
	}
	return false
}

func (sheet *stylesheet) add(selectors, declarations string) {
	var l *look
	for selectors != "" && sheet.count < maxRules {
		var selector string
		if selector, selectors = cutSelector(selectors); !sheet.names.mayMatch(selector) || !isSimple(selector) {
			continue
		}
		if l == nil {
			l = new(readLook(declarations))
		}
		key := subjectKey(selector)
		if *l == (look{}) || key == "" {
			continue
		}
		set := sheet.rules[key]
		if set == nil {
			set = &ruleSet{}
			sheet.rules[key] = set
		}
		r := &rule{selector: selector, look: l, order: sheet.count}
		if sheet.count++; l.is(concealing|keepsLines) || l.colour == noColour || alike(l.colour, white) || alike(l.colour, l.background) {
			set.concealing = append(set.concealing, r)
		} else {
			set.others = append(set.others, r)
		}
	}
}

// look returns the style of n. Unless whole is set, it leaves the stylesheet out where no rule conceals n.
func (sheet *stylesheet) look(n *html.Node, whole bool) look {
	var l, inline look
	for _, a := range n.Attr {
		switch a.Key {
		case "style":
			inline = readLook(withoutComments(a.Val))
		case "hidden":
			l.apply(when(undisplayed, true))
		case "color":
			l.colour = canonicalColour(strings.ToLower(a.Val))
		case "bgcolor":
			l.background = cmp.Or(l.background, canonicalColour(strings.ToLower(a.Val)))
		case "background":
			l.background = unknownColour
		}
	}
	if sheet.count > 0 {
		sheet.matched = sheet.matched[:0]
		sheet.match(n, func(set *ruleSet) []*rule { return set.concealing })
		if whole || inline.is(concealing) || len(sheet.matched) > 0 {
			sheet.match(n, func(set *ruleSet) []*rule { return set.others })
		}
		slices.SortFunc(sheet.matched, func(a, b *rule) int { return cmp.Or(a.specificity-b.specificity, a.order-b.order) })
		for _, r := range sheet.matched {
			l.apply(*r.look)
		}
	}
	l.apply(inline)
	return l
}

// match adds the rules that match n, from one half of each of its sets.
func (sheet *stylesheet) match(n *html.Node, half func(*ruleSet) []*rule) {
	try := func(key string) {
		if set := sheet.rules[key]; set != nil {
			for _, r := range half(set) {
				if sheet.steps >= maxSteps {
					return
				}
				if r.matches(n, &sheet.steps) {
					sheet.matched = append(sheet.matched, r)
				}
			}
		}
	}
	try(n.Data)
	for _, a := range n.Attr {
		if a.Key == "class" || a.Key == "id" {
			for name := range strings.FieldsSeq(a.Val) {
				try(name)
			}
		} else {
			try(a.Key)
		}
	}
}
