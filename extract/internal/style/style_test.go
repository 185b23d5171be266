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
	for _, file := range []string{"written.tsv", "generated.tsv"} {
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
