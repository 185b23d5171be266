package normalise

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/parse"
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
	blocks []ruleBlock
	// Rules are indexed by the class, id or tag that their subject needs. Few rules conceal, so
	// the rest are indexed only once some element matches one of those.
	concealing, all map[string][]*rule
	partial         bool // the page has styles that were not read
	steps           int
	backdrops       map[*html.Node]string
}

type ruleBlock struct{ selectors, declarations string }

func newStylesheet(page *parse.Page) *stylesheet {
	sheet := &stylesheet{partial: page.LinksStylesheet, backdrops: map[*html.Node]string{}}
	for _, style := range page.Styles {
		if mediaApplies(style.Media) {
			sheet.read(withoutComments(style.CSS))
		}
	}
	sheet.concealing = sheet.index(func(declarations string) bool {
		l := readLook(declarations)
		return l.is(concealing|keepsLines) || l.colour == white || l.colour == noColour || l.colour != "" && l.colour == l.background
	})
	return sheet
}

func withoutComments(css string) string {
	if !strings.Contains(css, "/*") {
		return css
	}
	var b strings.Builder
	for css != "" {
		before, after, _ := strings.Cut(css, "/*")
		b.WriteString(before)
		_, css, _ = strings.Cut(after, "*/")
	}
	return b.String()
}

// read cuts CSS into rule blocks, entering the conditional groups that apply on a desktop screen.
func (sheet *stylesheet) read(css string) {
	for len(sheet.blocks) < maxRules {
		prelude, rest, found := strings.Cut(css, "{")
		if !found {
			return
		}
		sheet.partial = sheet.partial || strings.Contains(prelude, "@import")
		prelude = strings.TrimSpace(prelude[strings.LastIndexAny(prelude, ";}")+1:])
		prelude = strings.TrimSpace(strings.TrimPrefix(prelude, "<!--"))
		if query, isMedia := strings.CutPrefix(prelude, "@media"); isMedia && mediaApplies(query) ||
			strings.HasPrefix(prelude, "@layer") || strings.HasPrefix(prelude, "@supports") && !strings.Contains(prelude, "not") {
			css = rest
			continue
		}
		end, nested := blockLength(rest)
		if !nested && !strings.HasPrefix(prelude, "@") {
			sheet.blocks = append(sheet.blocks, ruleBlock{prelude, rest[:end]})
		}
		css = rest[end:]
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

func (sheet *stylesheet) index(wanted func(declarations string) bool) map[string][]*rule {
	rules, count := map[string][]*rule{}, 0
	for order := range sheet.blocks {
		block := &sheet.blocks[order]
		if !wanted(block.declarations) {
			continue
		}
		for selector := range strings.SplitSeq(block.selectors, ",") {
			selector = strings.TrimSpace(selector)
			if key := subjectKey(selector); key != "" && count < maxRules {
				rules[key] = append(rules[key], &rule{selector: selector, block: block, order: order})
				count++
			}
		}
	}
	return rules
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
	if len(sheet.blocks) > 0 && (whole || inline.is(concealing) || len(sheet.matching(sheet.concealing, n)) > 0) {
		if sheet.all == nil {
			sheet.all = sheet.index(func(string) bool { return true })
		}
		rules := sheet.matching(sheet.all, n)
		slices.SortFunc(rules, func(a, b *rule) int { return cmp.Or(a.specificity-b.specificity, a.order-b.order) })
		for _, r := range rules {
			sheet.steps += len(r.block.declarations) / 16
			if sheet.steps < maxSteps {
				l.apply(readLook(r.block.declarations))
			}
		}
	}
	l.apply(inline)
	return l
}

func (sheet *stylesheet) matching(index map[string][]*rule, n *html.Node) []*rule {
	var matched []*rule
	try := func(key string) {
		for _, r := range index[key] {
			if sheet.steps >= maxSteps {
				return
			}
			if r.matches(n, &sheet.steps) {
				matched = append(matched, r)
			}
		}
	}
	if len(index) == 0 {
		return nil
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
	return matched
}
