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

// Most of a site's CSS is for its other pages. The reader is quick because it passes over that.
func TestRulesThatCannotMatterAreNotKept(t *testing.T) {
	for _, css := range []string{
		".z{top:0}", "#z{top:0}", "q{top:0}", "[z]{top:0}", ".z p{top:0}", ".longer-name{top:0}", ".other-class{top:0}", ":is(.z){top:0}", ":where(.z){top:0}", ".z{p{top:0}}",
		"p::marker{top:0}", "p:before{top:0}", "p:after{top:0}", "p:hover{top:0}", "p:focus{top:0}", "p{cursor:pointer}", "p{}", "@media print{p{top:0}}",
	} {
		if r := readPage(t, "<style>"+css+"</style><p class='a longer-nome ether-class'>x"); len(r.index.rules) > 0 {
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
		if len(r.index.rules) != 1 || r.index.rules[0].compiled != nil {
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
		`a ` + block + ` c`:                                                                          Displayed,
		`<i></i>` + block + `<p>c`:                                                                   Displayed,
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
		"font-size:0":                                     {Shown, "font-size"},
	} {
		looks, holder := lookAtMark(t, `<p style="`+style+`">MARK`)
		if look := looks[holder]; look.Hiding != want.how || look.Cause.property != want.cause {
			t.Errorf("%s: %d by %v", style, look.Hiding, look.Cause)
		}
	}
}
