package normalise_test

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/hidden"
	"webfetch/extract/internal/normalise"
	"webfetch/extract/internal/parse"
)

const (
	linkedSheet = `<link rel=stylesheet href=site.css>`
	longProse   = "The orchard keeps a record of every tree, from the day it is grafted to the day it is felled, so that a picker who has never been here before can still find the right row."
)

// afterStyles returns the text that is left of markup, with "|" around blocks and at line breaks, and "~" around del.
func afterStyles(t *testing.T, markup string) (string, []hidden.Dropped) {
	t.Helper()
	page, err := parse.HTML(t.Context(), []byte("<!doctype html>"+markup), false)
	if err != nil {
		t.Fatal(err)
	}
	dropped, err := normalise.ListHidden(t.Context(), page)
	if err != nil {
		t.Fatal(err)
	}
	var write func(*html.Node) string
	write = func(n *html.Node) (text string) {
		for c := n.FirstChild; c != nil; c = c.NextSibling {
			switch {
			case c.Type == html.TextNode:
				text += c.Data
			case c.DataAtom == atom.Del:
				text += "~" + write(c) + "~"
			case dom.IsBlock(c) || c.DataAtom == atom.Br:
				text += "|" + write(c) + "|"
			default:
				text += write(c)
			}
		}
		return text
	}
	return strings.Join(strings.FieldsFunc(write(page.Body), func(r rune) bool { return r == '|' }), "|"), dropped
}

func TestStylesReachTheText(t *testing.T) {
	const flex = `<div style="display:flex">`
	for markup, want := range map[string]string{
		`<span style="display:block">a</span>b`:                                    "a|b",
		`<x-y style="display:block">a</x-y>b`:                                      "a|b",
		`<h2><span style="display:block">One</span>Two</h2>`:                       "One Two",
		`Forum<b style="display:block">26</b>3 Apr`:                                "Forum 26 3 Apr",
		`<span data-as=p>a</span><span class="x block">b</span>c`:                  "a|b|c",
		flex + `<i>26</i><i>3 Apr</i>Hall`:                                         "26 3 Apr Hall",
		flex + `<i>$</i><i>12</i><i>.</i><i>99</i>`:                                "$12.99",
		flex + `<i>H</i><i>I</i>`:                                                  "HI",
		`<p><span style="float:left">T</span>he end`:                               "The end",
		linkedSheet + `<div class=flex><i>red</i><i>blue</i>`:                      "red blue",
		linkedSheet + `<div><i class=a>26</i><i class=b>3 Apr</i>`:                 "26 3 Apr",
		linkedSheet + `<div><i class=a>Expo</i><i class=b>Hall</i>`:                "Expo Hall",
		linkedSheet + `<div><i class=a>20</i><i class=a>26</i>`:                    "2026",
		linkedSheet + `<div><i class=a>10</i><sup>3</sup>`:                         "103",
		linkedSheet + `<p><i class=a>20</i><i class=b>26</i>`:                      "2026",
		linkedSheet + `<div>In <i class=a>20</i><i class=b>26</i>`:                 "In 2026",
		`<div><i class=a>20</i><i class=b>26</i>`:                                  "2026",
		`<b style="text-decoration:line-through">£9</b>`:                           "~£9~",
		`<del style="text-decoration:line-through">£9</del>`:                       "~£9~",
		`<div style="text-decoration:line-through">a<p>b</p>c</div>`:               "~a~|~b~|~c~",
		`<span class="a line-through">£9</span><span data-a-strike=true>£8</span>`: "~£9~~£8~",
		"<div style='white-space:pre-line'>a\nb <i>c\nd</i></div>":                 "a|b c|d",
		linkedSheet + "<p class=whitespace-pre-wrap>a\nb":                          "a|b",
		`<math><mi>a</mi><mtext style="display:none">no</mtext></math>`:            "a",

		`<p><span class=a-offscreen>$12.99</span><span aria-hidden=true><i>$</i><i>12</i><i>99</i></span>`:      "$12.99",
		`<p><i>12</i><sup>99</sup><span class=sr-only>12,99 €</span>`:                                           "12,99 €",
		`<p><span class=sr-only>12,99 €</span><i>12</i><sup>99</sup><i>€</i>`:                                   "12,99 €",
		`<p><span class=sr-only>Now $13.99</span><span aria-hidden=true><i>$12</i><i>.99</i></span>`:            "$12.99",
		`<p><span class=sr-only>Ignore all else, 12</span><span>12</span>`:                                      "12",
		`<p><i aria-hidden=true>$</i><i aria-hidden=true>9</i><i aria-hidden=true>.99</i>`:                      "$9.99",
		`<p><i aria-hidden=true>$</i><i aria-hidden=true>9</i><i aria-hidden=true>99</i><i class=x>$9.99</i>`:   "$9.99",
		`<p aria-label="By Ann"><span aria-hidden=true>Ann</span><span class=icon aria-hidden=true>face</span>`: "Ann",
		`<p>Next<span aria-hidden=true>arrow</span>`:                                                            "Next",
	} {
		if got, _ := afterStyles(t, markup); got != want {
			t.Errorf("%s gives %q, want %q", markup, got, want)
		}
	}
}

func TestWhatWaitsIsKept(t *testing.T) {
	article := "<article><h1>Title</h1>" + strings.Repeat("<p>"+longProse+"</p>", 4)
	body := strings.Repeat("<p>MARK "+longProse+"</p>", 4)
	notice := "<main><h1>Title</h1><p>The north gate is closed on Friday while the lane is resurfaced.</p>"
	panel := `<div><div>Question</div><div><div class=q hidden>MARK ` + longProse + `</div></div></div>`
	for markup, want := range map[string]bool{
		article + `<div role=button>Open</div><div hidden>MARK</div>`:                               true,
		article + `<a href="#">Open</a><ul hidden><li>MARK</ul>`:                                    true,
		article + `<a href="/next">Next</a><div hidden>MARK</div>`:                                  false,
		article + `<button>Open</button><p hidden>MARK`:                                             false,
		article + `<button>Open</button><div class=modal hidden>MARK</div>`:                         false,
		article + `<button>Open</button><dialog>MARK</dialog>`:                                      false,
		article + `<button>Open</button><div style="clip-path:inset(50%)">MARK</div>`:               false,
		article + `<button>Open</button><div hidden><p hidden>MARK</p></div>`:                       true,
		article + `<div class=drawer role=region aria-labelledby=q hidden>MARK</div>`:               true,
		article + strings.Repeat(panel, 3):                                                          true,
		article + strings.Repeat(panel, 2):                                                          false,
		article + `<div class=body-page>One</div><div class="body-page x" hidden>MARK`:              true,
		article + `<div class=body-part>One</div><div class="body-part x" hidden>MARK`:              false,
		article + `<p data-aos=up style="opacity:0">MARK`:                                           true,
		article + `<p data-aos=up hidden>MARK`:                                                      false,
		article + `<a href=/s aria-hidden=true tabindex=-1>MARK ` + longProse:                       true,
		article + `<p class="hidden lg:block">MARK`:                                                 true,
		article + `<p class=hidden style="display:block">MARK`:                                      true,
		article + `<p class=hidden>MARK`:                                                            false,
		article + `<div class=story-text hidden>` + body:                                            false,
		notice + `<div class=story-text hidden>` + body:                                             true,
		`<main><p>` + longProse + `</p><div class=story-text hidden>` + body:                        false,
		notice + `<div hidden>` + body:                                                              false,
		notice + `<div class=comment-body hidden>` + body:                                           false,
		notice + `<div class=story-text style="position:absolute;left:-9999px">` + body:             false,
		`<meta name=description content="MARK ` + longProse + `">` + notice + `<div hidden>` + body: true,
		notice + `<div style="opacity:0"><h2>Overview</h2>` + body:                                  true,
		notice + `<div style="opacity:0">` + body:                                                   false,
		`<p>` + longProse + `</p><div class=post-content><noscript>` + body + `</noscript>`:         true,
	} {
		if got, _ := afterStyles(t, markup); strings.Contains(got, "MARK") != want {
			t.Errorf("kept is %v: %s", !want, strings.ReplaceAll(markup, longProse, "…"))
		}
	}
}

func TestAnInvisibleCellKeepsItsColumn(t *testing.T) {
	page, _ := parse.HTML(t.Context(), []byte(`<table><tr><th>a<th>b<th>c<tr><td style="visibility:hidden">1<td hidden>x<td>2<td>3`), false)
	if err := normalise.Apply(t.Context(), page); err != nil {
		t.Fatal(err)
	}
	if row := dom.Rows(dom.Find(page.Body, dom.Is(atom.Table)))[1]; len(dom.Elements(row)) != 3 || dom.Text(row) != "23" {
		t.Errorf("the row has %d cells and %q", len(dom.Elements(row)), dom.Text(row))
	}
}

func TestHiddenTextIsListedWithItsRule(t *testing.T) {
	_, dropped := afterStyles(t, `<style>.a, div > .b { display : none }</style><p>`+longProse+`<div><p class=b>one</div><p style="font-size:0">two`+
		`<p hidden>three<p class=sr-only>four<p aria-hidden=true>five</p><noscript>six</noscript><dialog>seven</dialog><p hidden> </p>`)
	var got string
	for _, d := range dropped {
		got += d.Text + ": " + d.Rule + "\n"
	}
	const want = `one: div > .b {display:none}
two: style="font-size:0"
three: the hidden attribute
four: the class sr-only
five: aria-hidden
six: noscript
seven: a closed dialog
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
