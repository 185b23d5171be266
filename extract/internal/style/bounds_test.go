package style

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func stepsFor(t *testing.T, markup string) int {
	t.Helper()
	return sharedSteps - readPage(t, markup).matcher.shared
}

func TestCommonFormsTakeNoExtraAllocation(t *testing.T) {
	sheets := sheetReader{media: map[string]verdict{}}
	plain := declaration{slot: slotDisplay}
	for name, c := range map[string]struct {
		most float64
		do   func()
	}{
		"an important value":        {0, func() { cutImportant("none!important") }},
		"a name without escapes":    {0, func() { unescape("name") }},
		"a word that is no number":  {0, func() { dimension("auto") }},
		"a query that was answered": {0, func() { sheets.mediaHolds("(min-width:1px)") }},
		"a value of one word":       {0, func() { plain.interpret("none") }},
		"a selector of one class":   {3, func() { new(matcher).compile(".a", nil) }},
	} {
		if got := testing.AllocsPerRun(5, c.do); got > c.most {
			t.Errorf("%s takes %v allocations", name, got)
		}
	}
}

func TestAGlanceClearsAnOrdinaryValue(t *testing.T) {
	for _, css := range strings.Fields("width:100px top:10px margin-left:10px top:1.5em font-size:14px color:#333 color:#333333 white-space:nowrap vertical-align:top list-style:none text-decoration:none filter:none") {
		d := &readDeclarations(nil, css)[0]
		if d.sign(); d.known {
			t.Errorf("%s is read", css)
		}
	}
	for _, css := range strings.Fields("top:-100px font-size:.9em font-size:3px color:red;background:var(--b) color:var(--a);background:#000") {
		if _, signs := summarise(readDeclarations(nil, css)); signs&^signColour != 0 {
			t.Errorf("%s has the signs %b", css, signs)
		}
	}
}

// Each rule would have to be matched if the cascade were run for a property that cannot matter to the element.
func TestNoCascadeIsRunThatCannotMatter(t *testing.T) {
	const linked = "<link rel=stylesheet href=a.css>"
	for _, c := range [][2]string{
		{"p{clip:auto}", `<p style="opacity:0">x`},
		{"p{position:static}", `<p style="opacity:0;left:-9999px">x`},
		{"p{opacity:1}", `<p style="left:-9999px">x`},
		{"p{float:left}", `<p style="display:block">x`},
		{"p{display:inline}", `<p style="top:0">x`},
		{"b{display:inline}", `<b>x</b>`},
		{"p{font-size:9px}", `<p style="font-size:0"> <b style="font-size:9px"></b> `},
		{"p{color:red}", linked + `<p>x`},
		{"p{white-space:pre}", `<p></p>`},
	} {
		if r := readPage(t, "<style>"+c[0]+"</style>"+c[1]); r.index.rules[0].compiled != nil {
			t.Errorf("%s is matched on %s", c[0], c[1])
		}
	}
}

func TestRepeatedWorkIsDoneOnceOrPaidFor(t *testing.T) {
	const rule = "<style>.a{display:none}</style>"
	if once, twice := stepsFor(t, rule+`<p class=a>x`), stepsFor(t, rule+`<p class="a a">x`); once != twice {
		t.Errorf("a class costs %d steps, and %d if it is written twice", once, twice)
	}
	many := repeat(300, "<i></i>")
	for _, c := range [][2]string{{"p:has(b)", `<p><b>x</b>` + many}, {"i~p", `<div>` + many + `<p>x`}, {"b+i~p", `<div>` + many + `<b></b><i></i><p>x`}} {
		if spent := stepsFor(t, "<style>"+c[0]+"{display:none}</style>"+c[1]); spent > 200 {
			t.Errorf("%s takes %d steps, though it matches at once", c[0], spent)
		}
	}
}

func TestARuleIsFiledUnderItsRarestName(t *testing.T) {
	for css, want := range map[string]name{":is(.a)": hashName('.', "a"), ":root": hashKeyword('<', "html"), ".a{&": hashName('.', "a")} {
		if got := readPage(t, "<style>"+css+"{top:0}</style><p class=a>").index.rules[0].subject; got != want {
			t.Errorf("%s is filed under %d, want %d", css, got, want)
		}
	}
}

func TestWhatIsPastALimitOnlyCastsDoubt(t *testing.T) {
	nested := func(open, inner, closer string, depth int) string {
		return strings.Repeat(open, depth) + inner + strings.Repeat(closer, depth)
	}
	const few, tooMany = 5, maxNesting + 2
	for name, c := range map[string]struct {
		css          func(n int) string
		within, past int
	}{
		"brackets in a query":     {func(n int) string { return "@media " + nested("(", "width>1px", ")", n) + "{p{display:none}}" }, few, tooMany},
		"lists within lists":      {func(n int) string { return nested(":is(", "p", ")", n) + "{display:none}" }, few, tooMany},
		"the bytes of a selector": {func(n int) string { return strings.Repeat(":is(p)", n) + "{display:none}" }, tooMany, maxSelectorBytes / 5},
		"layers":                  {func(n int) string { return strings.Repeat("@layer{}", n) + "@layer{p{display:none}}" }, few, maxLayers},
	} {
		if !hidesMark(t, "<style>"+c.css(c.within)+"</style><p>MARK") || hidesMark(t, "<style>"+c.css(c.past)+"</style><p>MARK") {
			t.Errorf("the limit on %s is not where it should be", name)
		}
	}
}

func TestRulesPastTheLimitAreKeptByTheFewForEachName(t *testing.T) {
	x := index{rules: make([]*rule, maxRules)}
	add := func(subject name, signs sign) {
		x.add(&block{signs: signs, context: context{list: &selectorList{live: []liveSelector{{needs: needs{subject: subject}}}}}}, nil)
	}
	for range 2 * shortShelf {
		add(1, 0)
		add(1, signColour)
		add(1, signUndisplayed)
	}
	if got := len(x.rules) - maxRules; got != 2*shortShelf {
		t.Errorf("%d are kept of one name, which has two shelves", got)
	}
	for subject := range name(2 * maxRules) {
		add(subject, 0)
	}
	if len(x.rules) != 2*maxRules {
		t.Errorf("%d are kept in all", len(x.rules))
	}
}

func TestAStandInDoubtsOnlyWhatMightShowText(t *testing.T) {
	for css, want := range map[string]string{
		"display:none;visibility:hidden;--a:b": "",
		"display:var(--d)":                     "?",
		"position:absolute":                    "?",
		"top:0;left:0;top:0!important;top:0":   "!?",
		"top:0!important;left:0;left:0":        "!?",
	} {
		standIn, got := newStandIn(anyElement, 0), ""
		standIn.standFor(readDeclarations(nil, css))
		for _, d := range standIn.declarations {
			got += map[bool]string{false: "?", true: "!"}[d.important]
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", css, got, want)
		}
	}
}

func TestOnlyShortSelectorsAreCompiledOnceTheStepsAreSpent(t *testing.T) {
	for text, kept := range map[string]bool{"a b c d": true, "a.b c.d": true, "a b c d e": false, "a.b.c.d.e": false} {
		if got := new(matcher).compile(text, nil).understood; got != kept {
			t.Errorf("%s: kept is %v", text, got)
		}
	}
	if one := new(matcher).compileAll(&selectorList{text: "a"}); len(one) != 1 || !one[0].understood {
		t.Error("a list of one is given up")
	}
	if list := new(matcher).compileAll(&selectorList{text: "a,b,c"}); len(list) != 1 || list[0].understood {
		t.Errorf("%d of a longer list are compiled", len(list))
	}
}

func TestWhatIsInvisibleCanBeBroughtBackWhole(t *testing.T) {
	for markup, want := range map[string]Look{
		`<div style="visibility:hidden">MARK<p style="display:none"><b style="visibility:visible">x`: {Hiding: Faded},
		`<div style="visibility:hidden;clip-path:inset(50%)">MARK<b style="visibility:visible">x`:    {Hiding: Unreadable},
		`<p style="font-size:0"> <b>x</b>MARK`:                                                       {Traits: Illegible},
	} {
		if looks, holder := lookAtMark(t, markup); looks[holder].Hiding != want.Hiding || looks[holder].Traits != want.Traits {
			t.Errorf("%s: %+v", markup, looks[holder])
		}
	}
	for markup, want := range map[string]string{
		`<div style="font-size:1px"><p style="font-size:90%">MARK`:  "1px",
		`<div style="font-size:10px"><p style="font-size:10%">MARK`: "10%",
	} {
		if looks, holder := lookAtMark(t, markup); looks[holder].Cause.value != want {
			t.Errorf("%s is put down to %v", markup, looks[holder].Cause)
		}
	}
	if !hidesMark(t, "<style>b{content:'a\r}p{display:none}</style><p>MARK") {
		t.Error("a string runs on past a carriage return")
	}
}

func TestOnceTheStepsAreSpentOnlyACostlyElementStopsAnswering(t *testing.T) {
	const often, many = 3 * int(slotCount), shortShelf + 1
	for _, c := range []struct {
		steps, asked, rules int
		answers             bool
	}{{0, often, many, false}, {sharedSteps, often, many, true}, {0, 1, many, true}, {0, often, shortShelf, true}} {
		r, e := &reader{matcher: matcher{shared: c.steps}}, &element{gathered: true, memo: memo{asked: c.asked}}
		for range c.rules {
			e.consider(&rule{block: &block{}})
		}
		if e.slots.add(slotTop); r.value(e, slotTop).settled != c.answers {
			t.Errorf("%+v", c)
		}
	}
}

func TestRulesWithoutSignsAreGatheredOnceAndOnlyIfTheyMayHaveASay(t *testing.T) {
	for _, partial := range []bool{false, true} {
		for s, isColour := range map[slot]bool{slotColour: true, slotFillColour: true, slotBackgroundColour: true, slotTop: false} {
			r, e := &reader{partial: partial}, &element{parent: &element{}, node: &html.Node{}}
			r.index.rules = []*rule{{block: &block{}}}
			r.index.shelve(r.signs())
			r.mightSet(e, s)
			e.node = &html.Node{} // so that the shelf does not know it again
			r.mightSet(e, s)
			if want := map[bool]int{true: 1}[partial || !isColour]; len(e.candidates) != want {
				t.Errorf("slot %d, partial is %v: %d rules", s, partial, len(e.candidates))
			}
		}
	}
}

func TestAMatchStopsCountingSoonAfterItsStepsAreSpent(t *testing.T) {
	_, n := lookAtMark(t, repeat(200, "<div>")+repeat(200, "<i></i>")+"<p>MARK"+repeat(200, "<i></i>"))
	for _, text := range []string{"b p", "b~p", ":nth-child(2)", ":has(b)", ":is(" + strings.Repeat("b,", 200) + "b)"} {
		m := matcher{shared: sharedSteps}
		selector := m.compile(text, nil)
		m.shared = 0
		if m.matches(selector, n); m.left < -5 {
			t.Errorf("%.20s goes %d steps over", text, -m.left)
		}
	}
}

func TestReadingEndsOnBracketsThatAreLeftOpenOrTooDeep(t *testing.T) {
	if got := words("a(b"); len(got) != 1 {
		t.Errorf("got %q", got)
	}
	for depth, mightMatch := range map[int]bool{maxNesting: false, maxNesting + 1: true} {
		if _, ok := new(nameSet).needsOf(strings.Repeat(":is(", depth)+".z"+strings.Repeat(")", depth), needs{}, 0); ok != mightMatch {
			t.Errorf("at depth %d it might match: %v", depth, ok)
		}
	}
}
