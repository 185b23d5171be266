package parse

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

func TestTagsEndWhereABrowserEndsThem(t *testing.T) {
	for _, markup := range []string{
		"<p\tid=a\fclass=b\rlang=c>x", `<p id=a id=b>x`, `<a=b>x`, `<p =a>x`, `x<p a`, `x<p a=`, `x<p a=b`, `x</`, `x</1>y`, `<image id=a>x`,
		`<style></styles></stale>< style></style>x`, `<style>a`, `<style></style`, `<title></TITLE id=">">x`,
		`<script>a`, `<script>--><script></script>x`, `<script><!-- --><script></script>x`, `<script><!--<script>--></script>x`,
		`<script><!--<script></script></script>x`, `<script><!--<script><b></script>y</script>x`, `<script><!--><script></script>x`,
		`<p>a</body></html>b`, `<div>a</template>b</div>`, `<head></head><link itemprop=a><meta itemprop=b>`, `<div>a</head>b</div>`,
		`<table><div id=a></div><tr><td><hr id=b></table>`, `<select id=a><select id=b><i id=c>`, `<form id=a><form id=b></p><p id=c>`,
	} {
		if got, want := outline(mustParse(t, "<body>"+markup).Body), untrimmed("<body>"+markup); got != want {
			t.Errorf("%q\n got %s\nwant %s", markup, got, want)
		}
	}
}

func TestWhatIsReadOfEachKindOfElement(t *testing.T) {
	const xml = `<?xml version="1.0"?>`
	for markup, want := range map[string]string{
		`<xmp><b>&amp;</xmp><plaintext></plaintext>`:                         "<pre><b>&amp;</><pre></plaintext></>",
		`<img srcset=a sizes=b alt=c>a<wbr>b<source srcset=a><source src=b>`: "<img alt=c></>ab<source src=b></>",
		`<svg/>a<math/>b`:                                         "<svg></>a<math></>b",
		`<svg / id=a>a</svg>b`:                                    "<svg id=a></>b",
		`<svg><![CDATA[ > <p> ]]></svg>a`:                         "<svg></>a",
		`<svg><desc>No<p></p></desc><image/><font></font></svg>a`: "<svg></>a",
		`<svg><svg/><!--x--><title>Yes</title></svg>a`:            "<svg aria-label=Yes></>a",
		`<svg>No<title>Yes</title><span>a`:                        "<svg aria-label=Yes></><span>a</>",
		`<svg><br/>a`:                                             "<svg></><br></>a",
		`<svg></svg/>a`:                                           "<svg></>a",
		`<svg><path>`:                                             "<svg></>",
		`<s:svg><s:text>a</s:text></svg>b`:                        "<svg></>b",
		xml + `<dc:title>a</dc:title><x:>b</x:><x:1>c</x:1>`:      "<dc:title>a</><x:>b</><x:1>c</>",
		xml + `<p><template/>a<template><script/></template>b`:    "<p><template></>a<template></>b</>",
		xml + `<!DOCTYPE html []><p>a]b<!DOCTYPE html>c]<br/>d`:   "<p>a]bc]<br></>d</>",
		`<!DOCTYPE html [><p>a]b`:                                 "<p>a]b</>",
		`<!nonsense html><p><table>`:                              "<p><table></></>",
		`<p><template><script></template></script></p><title/><style/></template>a`:        "<p><template></>a</>",
		`<p><template><script/></template></script><title></template></title></template>a`: "<p><template></>a</>",
		`<p><template>a`: "<p><template></></>",
	} {
		if got := outline(mustParse(t, markup).Body); got != want {
			t.Errorf("%s\n got %s\nwant %s", markup, got, want)
		}
	}
	for markup, want := range map[string]string{
		`<textarea>typed</textarea><textarea readonly>a&amp;<b></textarea>`: "a&<b>",
		xml + `<textarea readonly=""><![CDATA[a]]></textarea>`:              "a",
		`<textarea readonly><![CDATA[a]]></textarea>`:                       "<![CDATA[a]]>",
		"<pre></pre><div>\n<p>a</p>\n</div>":                                "a",
		"<table>\n<tr>\n<td>a</td>\n</tr></table><b>b</b>\n<td>\n<td>c":     "ab\n\nc",
		"<b>a</b>\n<p>b</p>\n<!--x-->c<form>\n<form>d":                      "a\nb\nc\nd",
	} {
		if got := dom.Text(mustParse(t, markup).Body); got != want {
			t.Errorf("%q: got %q", markup, got)
		}
	}
}

func TestOnlyThePageItselfSpeaksForThePage(t *testing.T) {
	const claims = `<title>No</title><link rel=canonical href=no><meta name=a content=no><body id=no>`
	page := mustParse(t, `<head><meta name=empty><meta content=nameless><link as=style><script src=a.js></script></head>`+
		`<iframe src=frame srcdoc="`+claims+`<script type=application/ld+json>{}</script>"></iframe><p><template shadowrootmode=open>`+claims+`</template>`+
		`<link rel=canonical href=yes><link rel=canonical href=later><script></script><script>run()</script><style type=TEXT/CSS>a{}</style><svg><style>b{}</style></svg>`)
	if page.Title != "" || page.Canonical != "yes" || len(page.Meta)+len(page.LinkedData)+len(page.Body.Attr) > 0 || !page.LinksStylesheet ||
		fmt.Sprint(page.Scripts) != "[a.js frame run()]" || len(page.Styles) != 2 || page.Styles[1].CSS != "b{}" {
		t.Errorf("%+v", page)
	}
	if page := mustParse(t, `<head><meta name=a content=b><script></script></head><script></script>`); dom.Find(page.Root, dom.Is(atom.Meta)) != nil || dom.Find(page.Root, dom.Is(atom.Script)) == nil {
		t.Error("the head's elements stay in the tree, or those after it do not")
	}
	if page := mustParse(t, `<body><template id="B:0"></template><template></template><!--$--><!--$!--><!--x-->`); !page.Streamed || page.Body.LastChild.Data != "$!" || page.Body.LastChild.PrevSibling.Data != "$" {
		t.Error("the marks of streaming are lost")
	}
}

func TestPaddingATagIsBoundedAndCannotUnhideIt(t *testing.T) {
	page := mustParse(t, numbered("<body a#=1 a0=2>", 300)+"<p "+numbered("x# ", 300)+"hidden style=a class=b id=c>")
	p := page.Body.FirstChild
	if len(page.Body.Attr) != maxTagAttributes || dom.Attr(page.Body, "a127") != "1" || len(p.Attr) != maxTagAttributes+4 {
		t.Errorf("%d attributes on the body, and %d on the paragraph", len(page.Body.Attr), len(p.Attr))
	}
}

func TestListsOfWhatIsLiftedAreBounded(t *testing.T) {
	page := mustParse(t, "<head>"+strings.Repeat(`<meta name=a content=b><script>a</script><script type=ld+json>1</script><style></style>`, maxLifted+1))
	if got := [...]int{len(page.Meta), len(page.Scripts), len(page.LinkedData), len(page.Styles)}; got != [...]int{maxLifted, maxLifted, maxLifted, maxLifted} {
		t.Errorf("got %v", got)
	}
}

// A tamed page reaches the parser with every element closed, so the tamer must close what the parser would.
func TestTamingClosesWhatAStartTagImplies(t *testing.T) {
	for markup, want := range map[string]string{
		`<li>a<li>b`:                      `<li>a</li><li>b`,
		`<li><div><address><p>a<li>`:      `<li><div><address><p>a</p></address></div></li><li>`,
		`<li><span>a<li>`:                 `<li><span>a</span></li><li>`,
		`<dt>a<dd>b`:                      `<dt>a</dt><dd>b`,
		`<button>a<button>`:               `<button>a</button><button>`,
		`<option>a<option>`:               `<option>a</option><option>`,
		`<h1>a<h2>b<p>`:                   `<h1>a</h1><h2>b<p>`,
		`<table><table>`:                  `<table></table><table>`,
		`<table><col>`:                    `<table><colgroup><col/>`,
		`<table><caption><td>`:            `<table><caption></caption><tbody><tr><td>`,
		`<table><td><table></td>`:         `<table><tbody><tr><td><table>`,
		`<p><table>`:                      `<p></p><table>`,
		`<form><form><div></form>a</div>`: `<form><div>a</div></form>`,
		`<template><table></template>`:    `<template><table></table></template>`,
		`a</p></p></li>`:                  `a<p></p>`,
		`a<td>b<!--$--><body>`:            `a b<!--$--><body>`,
	} {
		if got, _ := tame(markup, &tagTable{}, risk{standards: true}); string(got) != want {
			t.Errorf("%s\n got %s\nwant %s", markup, got, want)
		}
	}
}

func TestWellNestedFormattingIsNoRisk(t *testing.T) {
	for unit, high := range map[string]bool{"<p><b><span><br>a</span></b></p>": false, "<p><a>a</p>": false, "<p><b>a</p>": true, "<b><span></b></span>": true, "<b></i>": true} {
		tr := trimmer{page: &Page{}}
		tr.src = strings.Repeat(unit, 500)
		if tr.run(); tr.risk.isHigh() != high {
			t.Errorf("%s: high is %v", unit, !high)
		}
	}
}

func TestOnlyARealDeclarationNamesTheEncoding(t *testing.T) {
	for markup, gbk := range map[string]bool{
		`<meta charset="gbk" />`: true, `<meta charset=gbk http-equiv=content-type content=text/html>`: true, `<meta http-equiv=Content-Type content="text/html;charset=gbk">`: true,
		`<meta name=a content="charset=gbk">`: false, `<!-- encoding=gbk -->`: false, `<meta http-equiv=content-type content="charset gbk">`: false, `<script><meta charset=gbk></script>`: false,
	} {
		if text, _ := Decode([]byte(markup+"\xb9\xfb"), "", true); strings.HasSuffix(string(text), "果") != gbk {
			t.Errorf("%s gives %q", markup, text)
		}
	}
	if text, _ := Decode([]byte("<meta charset=gbk>果"), "text/plain", false); !strings.HasSuffix(string(text), "果") {
		t.Errorf("plain text gives %q", text)
	}
	if text, _ := Decode([]byte("\xff\xfea\x00"), "text/html; charset=gbk", true); string(text) != "a" {
		t.Errorf("UTF-16 with its mark gives %q", text)
	}
}

func TestAFewOddBytesAreNotAWrongEncoding(t *testing.T) {
	for body, misfit := range map[string]bool{
		"\xc3\xa9": false, "a\x00": false, strings.Repeat("\x00", 64): false, strings.Repeat("abcd\x00", 9): false, strings.Repeat("\xe4", 6): false,
		strings.Repeat("\xe4", 20) + strings.Repeat("a\xe4", 60): false,
	} {
		if _, got := Decode([]byte(body), "text/html; charset=latin1", true); got != misfit {
			t.Errorf("%q: misfit is %v", body, got)
		}
	}
}

func TestTamingEndsWhatAnEndTagEnds(t *testing.T) {
	for markup, want := range map[string]string{
		`<div><p><span>a</div>`:   `<div><p><span>a</span></p></div>`,
		`<span><q>a</span>`:       `<span><q>a</q></span>`,
		`<div><object></div>`:     `<div><object>`,
		`<span><button></span>`:   `<span><button>`,
		`<p>a<hr>`:                `<p>a</p><hr/>`,
		`<q><body></q>`:           `<q><body></q>`,
		`<h1><dt>`:                `<h1><dt>`,
		`<b>a<i><p></i></i></p>c`: `<span 0>a<span 1><p></p></span>c`,
	} {
		if got, _ := tame(markup, &tagTable{}, risk{}); string(got) != want {
			t.Errorf("%s\n got %s\nwant %s", markup, got, want)
		}
	}
}

func TestRawTextEndsOnlyAtItsOwnEndTag(t *testing.T) {
	for markup, want := range map[string]string{
		`<textarea readonly>a<-textarea>b</textarea x=">">c`:    "a<-textarea>bc",
		`<template><script/></template></script>a</template>b`:  "b",
		`<template><b/></b><template/></template>a</template>b`: "b",
		`<svg><desc>No</desc></svg>a`:                           "a",
	} {
		if body := mustParse(t, markup).Body; dom.Text(body) != want || strings.Contains(outline(body), "No") {
			t.Errorf("%s: got %q", markup, dom.Text(body))
		}
	}
	if _, misfit := Decode([]byte("<\x00p\x00>\x00\xe9\x00"), "text/html; charset=latin1", true); !misfit {
		t.Error("UTF-16 passes for Latin-1")
	}
}

func TestAQueryIsNotReadAsEntities(t *testing.T) {
	if got := unescapeAttribute("?a&copy=1&#38=&#59;&amp#"); got != "?a&copy=1&=;&#" {
		t.Errorf("got %s", got)
	}
}
