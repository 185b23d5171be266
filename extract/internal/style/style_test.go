package style

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
)

// lookAtMark returns the looks of a page, and the element that holds the word MARK.
func lookAtMark(t testing.TB, markup string) (map[*html.Node]Look, *html.Node) {
	t.Helper()
	page, err := parse.HTML(t.Context(), []byte("<!doctype html>"+markup), false)
	if err != nil {
		t.Fatal(err)
	}
	looks := Read(page)
	for n := page.Body; n != nil; n = dom.Next(n, page.Body) {
		if n.Type == html.TextNode && strings.Contains(n.Data, "MARK") {
			return looks, n.Parent
		}
	}
	t.Fatalf("no MARK in %.200s", markup)
	return nil, nil
}

func hidesMark(t testing.TB, markup string) bool {
	t.Helper()
	looks, holder := lookAtMark(t, markup)
	for n := holder; n != nil; n = n.Parent {
		if looks[n].Hiding != Shown {
			return true
		}
	}
	return looks[holder].Is(Illegible)
}

type browserCase struct{ verdict, markup, keptBecause string }

func browserCases(t testing.TB, file string) (cases []browserCase) {
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(string(data), "\n") {
		if fields := strings.Split(line+"\t", "\t"); len(fields) > 2 {
			cases = append(cases, browserCase{fields[0], fields[1], fields[2]})
		}
	}
	if len(cases) == 0 {
		t.Fatalf("%s has no cases", file)
	}
	return cases
}

func TestAgreesWithChromium(t *testing.T) {
	for _, file := range []string{"written.tsv", "edges.tsv", "generated.tsv"} {
		for _, c := range browserCases(t, file) {
			if c.verdict != "hidden" && (c.verdict != "shown" || c.keptBecause != "") {
				t.Errorf("the verdict is %q for %s", c.verdict, c.markup)
			}
			if got := hidesMark(t, c.markup); got != (c.verdict == "hidden" && c.keptBecause == "") {
				t.Errorf("hidden is %v, and Chromium says %s: %s", got, c.verdict, c.markup)
			}
		}
	}
}

func TestTraits(t *testing.T) {
	const gaps = GapBefore | GapAfter
	for markup, want := range map[string]Trait{
		`<span>MARK</span>`: 0,
		`<style>span{display:block}</style><span>MARK</span>`:                                    OwnLine,
		`<style>span{display:block;float:left}</style><span>MARK</span>`:                         0,
		`<style>span{display:block}span:defined{display:inline}</style><span>MARK</span>`:        0,
		`<style>span{display:block}i{display:inline-block}</style><i><span>MARK</span></i>`:      0,
		`<style>div{display:flex}</style><div><i>a</i><b>MARK</b>c</div>`:                        gaps,
		`<style>div{display:flex}</style><div><i>a</i> <b>MARK</b></div>`:                        0,
		`<style>b{display:table-cell}</style><i>a</i><b>MARK</b>`:                                GapBefore,
		`<style>b{margin:0 8px 0 0}</style><i>a</i><b>MARK</b><i>c</i>`:                          GapAfter,
		`<style>b{padding-left:.5em}</style><i>a</i><b>MARK</b><i>c</i>`:                         GapBefore,
		`<style>b{padding:4px}</style>a<b>MARK</b>c`:                                             0,
		`<style>b{text-decoration:red line-through}</style><b>MARK</b>`:                          Struck,
		`<style>b{text-decoration:line-through}</style><b style="text-decoration:none">MARK</b>`: 0,
		`<div style="white-space:pre-wrap"><p>MARK`:                                              KeepsLines,
		`<div style="white-space:pre-wrap"><p style="white-space:normal">MARK`:                   0,
		`<div style="font:12px Menlo"><p style="white-space:pre">MARK`:                           KeepsLines | Monospace,
		`<style>.a{display:none}.b{display:block}</style><p class="a b">MARK`:                    Displayed,
		`<p style="display:flex">MARK`:                                                           Displayed,
	} {
		if looks, holder := lookAtMark(t, markup); looks[holder].Traits != want {
			t.Errorf("%s has traits %b, want %b", markup, looks[holder].Traits, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range browserCases(f, "written.tsv") {
		if _, rest, found := strings.Cut(c.markup, "<style>"); found {
			sheet, _, _ := strings.Cut(rest, "</style>")
			f.Add(sheet)
		} else if _, rest, found := strings.Cut(c.markup, `style="`); found {
			inline, _, _ := strings.Cut(rest, `"`)
			f.Add("p{" + inline + "}")
		}
	}
	f.Fuzz(func(t *testing.T, sheet string) {
		sheet = strings.ReplaceAll(sheet, "</", "")
		hidesMark(t, `<style>`+sheet+`</style><div id=w class="w v"><p class=a style="`+html.EscapeString(sheet)+`">MARK<b>x</b><i>y</i>`)
	})
}
