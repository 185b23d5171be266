package style

import (
	"strings"
	"testing"

	"webfetch/extract/internal/parse"
)

func readPage(t *testing.T, markup string) *reader {
	t.Helper()
	page, err := parse.HTML(t.Context(), []byte("<!doctype html>"+markup), false)
	if err != nil {
		t.Fatal(err)
	}
	return read(page)
}

func rulesOf(r *reader) (rules []*rule) {
	for _, c := range []*catalogue{&r.signed, &r.unsigned} {
		for _, s := range c.shelves {
			for one := s.first; one != nil; one = one.next {
				rules = append(rules, one)
			}
		}
	}
	return rules
}

// Most of a site's CSS is for its other pages. The reader is quick because it passes over that.
func TestRulesThatCannotMatterAreNotKept(t *testing.T) {
	for _, css := range []string{
		".z{top:0}", "#z{top:0}", "q{top:0}", "[z]{top:0}", ".z p{top:0}", ".longer-name{top:0}", ".other-class{top:0}", ":is(.z){top:0}", ":where(.z){top:0}", ".z{p{top:0}}",
		"p::marker{top:0}", "p:before{top:0}", "p:after{top:0}", "p:hover{top:0}", "p:focus{top:0}", "p{cursor:pointer}", "p{}", "@media print{p{top:0}}",
	} {
		if r := readPage(t, "<style>"+css+"</style><p class='a longer-nome ether-class'>x"); len(rulesOf(r)) > 0 {
			t.Errorf("%s is kept", css)
		}
	}
}

func TestRulesAreMatchedOnlyWhereTheyMightHide(t *testing.T) {
	const page = `<link rel=stylesheet href=a.css><div class=a><div class=b><div class=c><p class=p>x</p></div></div></div><hr class=z id=y data-x>`
	css := []string{"#y p{display:none}", "[data-x] p{display:none}", ".z .b .c p{display:none}", ".a .z .c p{display:none}", ".z>p{display:none}", ":is(.z p){display:none}", ".z p{&{display:none}}"}
	for _, declaration := range strings.Fields("width:2px width:100px height:auto top:-100px left:1000px transform:scale(1.0) font-size:14px font-size:9px font-size:.9em font-size:100% " +
		"font-size:large color:#333 color:red color:inherit color:var(--c) color:red;background:blue color:var(--a);background:var(--b) white-space:normal text-decoration:underline clip:auto") {
		css = append(css, ".p{"+declaration+"}")
	}
	for _, css := range css {
		r := readPage(t, "<style>"+css+"</style>"+page)
		if len(rulesOf(r)) != 1 || rulesOf(r)[0].compiled != nil {
			t.Errorf("%s is matched", css)
		}
	}
}

func TestOnlyAnElementsOwnStyleMarksLinesAndGutters(t *testing.T) {
	for style, want := range map[string]Trait{"display:block": OwnLine, "-webkit-user-select:none": Unselectable, "user-select:text;display:none": 0, "display:inline": 0} {
		if _, n := lookAtMark(t, `<b style="`+style+`">MARK`); Inline(n).Traits != want {
			t.Errorf("%s has traits %b", style, Inline(n).Traits)
		}
	}
}

func TestTheEdgesOfEachTrait(t *testing.T) {
	const block = `<b style="display:table-cell">MARK</b>`
	for markup, want := range map[string]Trait{
		`<style>b{margin-right:8px}</style><b>MARK</b><i>c</i>`:  GapAfter,
		`<style>b{padding-right:8px}</style><b>MARK</b><i>c</i>`: GapAfter,
		`<style>b{padding:0 8px}</style><i>a</i><b>MARK</b>`:     GapBefore,
		`<style>b{position:absolute}</style>a<b>MARK</b>`:        GapBefore,
		`a ` + block + ` c`:        Displayed,
		`<i></i>` + block + `<p>c`: Displayed,
		`<style>ol{list-style:lower-alpha}</style><ol style="list-style:decimal">MARK`:               0,
		`<style>a{display:block}</style><a>MARK</a>`:                                                 0,
		`<style>b{display:table-row}</style><b>MARK</b>`:                                             OwnLine,
		`<style>b{display:inline flex}</style><b>MARK</b>`:                                           0,
		`<style>b{display:block}</style><button><b>MARK</b>`:                                         OwnLine,
		`<style>.a{display:none}p.a:defined{display:block}</style><p class=a>MARK`:                   Displayed,
		`<style>.a{display:none}p{display:block!important}</style><p class=a>MARK`:                   0,
		`<style>.z>.a{display:none}</style><div class=z><div><p class=a>MARK`:                        0,
		`<p style="display:none">MARK`:                                                               0,
		`<p style="white-space:break-spaces;font-family:serif">MARK`:                                 KeepsLines,
		`<p style="white-space:pre;font-family:monospace">MARK`:                                      KeepsLines | Monospace,
		`<style>p{text-decoration:line-through}.a{text-decoration:underline}</style><p class=a>MARK`: 0,
		`<style>div>div>p{white-space:pre}</style><div><div></div><p>MARK`:                           0,
	} {
		if looks, holder := lookAtMark(t, markup); looks[holder].Traits != want {
			t.Errorf("%s has traits %b, want %b", markup, looks[holder].Traits, want)
		}
	}
}

// What a script may undo is told from what nobody is meant to read, and the cause is the declaration that does most.
func TestHowAndWhyAnElementIsHidden(t *testing.T) {
	for style, want := range map[string]struct {
		how   Hiding
		cause string
	}{
		"opacity:0;clip-path:inset(50%)":                  {Faded, "opacity"},
		"display:none;visibility:hidden":                  {SwitchedOff, "display"},
		"height:0;overflow:hidden":                        {SwitchedOff, "height"},
		"position:absolute;left:-9999px;margin-left:-5px": {Unreadable, "left"},
		"position:absolute;left:-5px;margin-left:-9999px": {Unreadable, "margin-left"},
		"clip-path:inset(50%);font-size:0":                {Unreadable, "clip-path"},
		"opacity:0;transform:translateX(-1000px)":         {Faded, "opacity"},
		"opacity:0;transform:translateY(-1000px)":         {Faded, "opacity"},
		"opacity:0;transform:scale(0)":                    {Faded, "opacity"},
		"font-size:0":                                     {Shown, "font-size"},
	} {
		looks, holder := lookAtMark(t, `<p style="`+style+`">MARK`)
		if look := looks[holder]; look.Hiding != want.how || look.Cause.name != want.cause {
			t.Errorf("%s: %d by %v", style, look.Hiding, look.Cause)
		}
	}
}

// A page can be slow only through work that is counted, since the count is what ends it.
func TestEveryKindOfWorkCostsSteps(t *testing.T) {
	long, many := strings.Repeat("a", 100*bytesPerStep), repeat(100, "<i></i>")
	for name, c := range map[string]struct{ css, small, large string }{
		"a long class":     {"p.a", `<p class="a b">x`, `<p class="a ` + long + `">x`},
		"a long attribute": {"p[a*=b]", `<p a=a>x`, `<p a=` + long + `>x`},
		"many attributes":  {"p.a.a,p:not(a,a,a,a,a,a,a,a,a,a,a,a)", `<p>x`, `<p ` + repeat(100, "aN ") + `>x`},
		"siblings":         {"p:nth-child(2n)", `<p>x</p>`, `<p>x</p>` + many + many},
		"ancestors":        {"p:lang(en)", `<p>x`, repeat(200, "<div>") + `<p>x`},
		"comments":         {"b+p", `<b></b><p>x`, `<b></b>` + repeat(200, "<!--$-->") + `<p>x`},
		"descendants":      {"p:has(b)", `<p>x`, `<p>x` + many},
	} {
		sheet := "<style>" + c.css + "{display:none}</style>"
		if more := readPage(t, sheet+c.small).steps - readPage(t, sheet+c.large).steps; more < 90 {
			t.Errorf("%s cost %d more steps", name, more)
		}
	}
	for _, selector := range []string{"b>div div div div p", "div p", "p:is(p,:has(b))", "q.a:has(b)"} {
		r := readPage(t, "<style>"+selector+"{display:none}</style><b></b><q></q>"+repeat(30, "<div>")+"<p class=a>x"+many+many+many)
		if spent := pageSteps - r.steps - stepsFor(t, "<style>"+selector+"{display:none}</style><b></b><q></q><div><p class=a>x"); spent > 300 {
			t.Errorf("%s takes %d steps, though its answer is soon known", selector, spent)
		}
	}
}

func TestAMatchThatRunsOutOfStepsIsInDoubt(t *testing.T) {
	_, n := lookAtMark(t, repeat(50, "<div>")+repeat(50, "<i></i>")+`<p class="`+strings.Repeat("b ", 2000)+`">MARK`+repeat(50, "<i></i>"))
	for _, text := range []string{"b p", "b~p", ".a", "[class=a]", ":has(b)", ":is(" + strings.Repeat("b,", 50) + "b)", "p" + strings.Repeat(":not(b)", 50) + ":empty"} {
		m := matcher{budget: budget{pageSteps}}
		selector := m.compile(text, nil)
		if got := m.matches(selector, n); got != no {
			t.Errorf("%.40s with steps: %d", text, got)
		}
		if m.steps = 5; m.matches(selector, n) != maybe {
			t.Errorf("%.40s is sure without steps", text)
		}
	}
}

func TestALongValueOrBlockIsKeptShort(t *testing.T) {
	if got := len(words(strings.Repeat("a ", 2*maxWords))); got != maxWords {
		t.Errorf("%d words are kept", got)
	}
	if got := readDeclarations(nil, tokenize(strings.Repeat("top:0;color:red;cursor:x;top:1px!important;", 50))); len(got) != 3 {
		t.Errorf("%d declarations are kept", len(got))
	}
}

// Chromium's test pages are one line each, and come with no other sheet.
func TestLineEndsAndSheetsThatWeLack(t *testing.T) {
	const linked = "<link rel=stylesheet href=a.css>"
	for markup, hidden := range map[string]bool{
		"<style>b{content:'a\n}p{display:none}</style><p>MARK":                          true,
		"<style>b{content:'a\f}p{display:none}</style><p>MARK":                          true,
		"<style>b{content:'a\\\r\n}p{display:none}'}</style><p>MARK":                    false,
		"<noscript><style>p{display:none}</style></noscript><p>MARK":                    false,
		linked + `<p style="display:var(--d,none)">MARK`:                                false,
		linked + `<div style="font-size:0"><p id=a>MARK`:                                false,
		linked + `<div style="color:transparent"><p class=a>MARK`:                       false,
		`<table background=a.png><td style="color:#fff">MARK`:                           false,
		`<body style="font-size:0"><p style="font-size:.5em">MARK`:                      false,
		`<p style="color:#fff;background:url(a.png)">MARK`:                              false,
		`<p style="color:#0000;background:linear-gradient(red,red)">MARK`:               true,
		`<p style="opacity:0;transition:color 1s,all 1s">MARK`:                          false,
		`<p style="opacity:0;transform:scale(0);animation:none">MARK`:                   true,
		`<p style="position:absolute;clip:rect(0,0,0,0);clip:auto;clip-path:none">MARK`: false,
		`<p style="height:.5px;overflow:hidden">MARK`:                                   true,
		`<p style="translate:-9999px 0">MARK`:                                           true,
		`<p style="position:absolute;bottom:1000px;margin-top:-999px">MARK`:             false,
		`<p style="display:none!important;display:block">MARK`:                          true,
		`<p style="display:none;display:block!important;display:none">MARK`:             false,
		`<p style="--a:var(--b);--b:var(--a);display:var(--a)">MARK`:                    false,
	} {
		if hidesMark(t, markup) != hidden {
			t.Errorf("hidden is %v: %q", !hidden, markup)
		}
	}
}
