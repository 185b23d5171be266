package style

import (
	"strings"
	"testing"
)

func stepsFor(t *testing.T, markup string) int {
	t.Helper()
	return pageSteps - readPage(t, markup).steps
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
		if r := readPage(t, "<style>"+c[0]+"</style>"+c[1]); rulesOf(r)[0].compiled != nil {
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
		if spent := stepsFor(t, "<style>"+c[0]+"{display:none}</style>"+c[1]); spent > stepsFor(t, "<style>"+c[0]+"{display:none}</style><b></b><i></i><p>x")+200 {
			t.Errorf("%s takes %d steps, though it matches at once", c[0], spent)
		}
	}
}

func TestARuleIsFiledUnderItsRarestName(t *testing.T) {
	for css, want := range map[string]name{":is(.a)": hashName('.', "a"), ":root": hashName('<', "html"), ".a{&": hashName('.', "a")} {
		if got := rulesOf(readPage(t, "<style>"+css+"{top:0}</style><p class=a>"))[0].subject; got != want {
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
