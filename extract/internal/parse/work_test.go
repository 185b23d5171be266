package parse

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

func TestCommonInputIsNotCopied(t *testing.T) {
	text, long := []byte("果园"), strings.Repeat("a=1&amp;", 100)
	for name, c := range map[string]struct {
		most float64
		do   func()
	}{
		"a value without entities": {0, func() { unescapeAttribute("/a/b") }},
		"a long query":             {1, func() { unescapeAttribute(long) }},
		"UTF-8":                    {0, func() { Decode(text, "", false) }},
	} {
		if got := testing.AllocsPerRun(5, c.do); got > c.most {
			t.Errorf("%s takes %v allocations", name, got)
		}
	}
}

func TestTheParserGetsNoMoreInputOnceTheCallEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if n, err := (cancellable{ctx, strings.NewReader("a")}).Read(make([]byte, 1)); n > 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("it gets %d bytes and %v", n, err)
	}
}

func trimmed(markup string) *trimmer {
	tr := &trimmer{page: &Page{}}
	tr.src = markup
	tr.run()
	return tr
}

func TestEveryTagOfTheSkeletonCountsTowardsItsBudget(t *testing.T) {
	for markup, want := range map[string]int{`<style></style>`: 1, `<!--$-->`: 1, `<!--x-->`: 0, `</body></html></template>`: 0, `<math><br/>`: 2} {
		if got := trimmed(markup).risk.tags; got != want {
			t.Errorf("%s counts as %d", markup, got)
		}
	}
	if tr := trimmed(strings.Repeat("<q>", maxTags+2)); tr.risk.tags != maxTags || !tr.page.Partial || len(tr.risk.inline) > maxUntamedTags {
		t.Errorf("%d tags are read, and %d remembered", tr.risk.tags, len(tr.risk.inline))
	}
	if got := trimmed(`<b><p><p>`).risk.loose; got != 1 {
		t.Errorf("one element that is left open counts as %d", got)
	}
	for markup, want := range map[string]int{`<q>`: 1, `<p>`: 2, `<q 0>`: 2, `<table><tr>`: 6} {
		tm := tamer{scanner: scanner{src: markup}, maxDepth: maxDepth}
		for _, _, kind := tm.next(); kind == startTag; _, _, kind = tm.next() {
			tm.start()
		}
		if tm.nodes != want {
			t.Errorf("%s weighs %d nodes, want %d", markup, tm.nodes, want)
		}
	}
}

func TestTheSkeletonHoldsOnlyWhatTheParserNeeds(t *testing.T) {
	for markup, want := range map[string]string{
		`<!doctype html><!doctype html>`: `<!doctype html>`,
		`<q><!doctype html>`:             `<q>`,
		`<title>a</title x=">">b`:        `b`,
		`a</1>b`:                         `ab`,
	} {
		if got := string(trimmed(markup).out); got != want {
			t.Errorf("%s gives %s", markup, got)
		}
	}
	if got := trimmed(`<script id=a></script>`).tags.attributes; got > 0 {
		t.Errorf("a script with no address keeps %d attributes", got)
	}
	half := strings.Repeat("a", maxRun/2+1)
	if strings.Contains(string(trimmed(half+"<q>"+half).out), "<!---->") {
		t.Error("two short runs of text are broken as one long one")
	}
	for piece := range strings.SplitSeq(string(trimmed(strings.Repeat("果", maxRun/2)).out), "<!---->") {
		if !utf8.ValidString(piece) {
			t.Error("a run is broken within a character")
		}
	}
	if got := len(trimmed(strings.Repeat("\x80", maxRun+1)).out); got <= maxRun {
		t.Errorf("%d bytes are left of a run that has no character to break at", got)
	}
}

func TestOnlyATemplatesOwnTagsEndIt(t *testing.T) {
	const xml = `<?xml version="1.0"?>`
	for markup, want := range map[string]string{
		`<template></script></template>a`:                      "a",
		`<template><template><!--x--></template></template>a`:  "a",
		`<template><template></template><!--x-->b</template>a`: "a",
		xml + `<template><template></template>b</template>a`:   "a",
		xml + `<template><p></p></template/>a`:                 "a",
		xml + `<p><b / id=a>a</b>`:                             "a",
	} {
		if got := dom.Text(mustParse(t, markup).Body); got != want {
			t.Errorf("%s: got %q", markup, got)
		}
	}
	if got := outline(mustParse(t, xml+`<b /id=a>a</b>`).Body); got != "<b id=a>a</>" {
		t.Errorf("a slash within a tag closes it: %s", got)
	}
	if got := fmt.Sprint(mustParse(t, xml+`<script><![CDATA[a]]></script>`).Scripts); got != "[<![CDATA[a]]>]" {
		t.Errorf("the script is %s", got)
	}
}

func TestTamingKeepsTheDepthWithinItsLimit(t *testing.T) {
	for markup, want := range map[string]string{
		`<q><q><q><q>`:            `<q><q><q><q>`,
		`<q><q><q><q><br>`:        `<q><q><q><q><br/>`,
		`<q><q><q><q><p>`:         `<q><q><q><q></q></q><p>`,
		`<q><q><q><table><p><td>`: `<q><q><q><table></table></q><p> `,
	} {
		tm := tamer{scanner: scanner{src: markup}, maxDepth: 4}
		for _, _, kind := tm.next(); kind == startTag; _, _, kind = tm.next() {
			tm.start()
		}
		if string(tm.out) != want {
			t.Errorf("%s\n got %s\nwant %s", markup, tm.out, want)
		}
	}
	tm := tamer{maxDepth: minDepth}
	for range 100 * minDepth {
		tm.push("q", "")
	}
	if len(tm.open) > 5*minDepth {
		t.Errorf("%d elements are remembered", len(tm.open))
	}
	if got, _ := tame(`a</p>b`, &tagTable{}, risk{}); string(got) != `a<p></p>b` {
		t.Errorf("a stray end of a paragraph gives %s", got)
	}
}

func TestPlainTextIsNoMisfitUnderAnyLabel(t *testing.T) {
	for _, c := range [][3]string{
		{"a\x00", "utf-8", "a\x00"},
		{"\x00a\x00b", "utf-8", "\x00a\x00b"},
		{"abcdefghijklmnop", "iso-2022-kr", "\ufffd"}, // which browsers refuse to read
		{"abcdefghijklmnop", "latin1", "abcdefghijklmnop"},
	} {
		if text, misfit := Decode([]byte(c[0]), "text/html; charset="+c[1], true); string(text) != c[2] || misfit {
			t.Errorf("%q as %s: %q, misfit is %v", c[0], c[1], text, misfit)
		}
	}
	if got := unescapeAttribute("&.38;&#59;&#x3b;"); got != "&.38;;;" {
		t.Errorf("got %s", got)
	}
}

func TestAStylePastTheBudgetIsNotListed(t *testing.T) {
	if page := mustParse(t, strings.Repeat("<hr>", maxNodes/2+1)+"<style>p{}</style>"); len(page.Styles) > 0 || !page.Partial {
		t.Errorf("%d styles, and partial is %v", len(page.Styles), page.Partial)
	}
}

func TestAPageThatWasCutShortStaysPartialOnceTamed(t *testing.T) {
	tag := "<br " + numbered("a# ", maxTagAttributes) + ">"
	if !mustParse(t, strings.Repeat("<br>", maxUntamedTags)+strings.Repeat(tag, maxAttributes/maxTagAttributes+2)).Partial {
		t.Error("it passes for whole")
	}
}
