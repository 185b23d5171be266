package parse

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"pgregory.net/rapid"

	"webfetch/extract/internal/dom"
)

func mustParse(t testing.TB, markup string) *Page {
	t.Helper()
	page, err := HTML(context.Background(), []byte(markup), strings.HasPrefix(markup, "<?xml"))
	if err != nil {
		t.Fatalf("%.200q: %v", markup, err)
	}
	return page
}

// outline spells what is in n, without white space or what the trimmer drops on purpose.
func outline(n *html.Node) string {
	var b strings.Builder
	for c := range n.ChildNodes() {
		switch {
		case c.Type == html.TextNode:
			b.WriteString(strings.Join(strings.Fields(c.Data), ""))
		case c.Type == html.ElementNode && !dom.Is(atom.Script, atom.Style, atom.Title, atom.Textarea)(c):
			b.WriteString("<" + c.Data)
			for _, a := range slices.SortedFunc(slices.Values(c.Attr), func(a, b html.Attribute) int { return strings.Compare(a.Key, b.Key) }) {
				if a.Key != string(dom.Drawing) {
					fmt.Fprintf(&b, " %s=%s", a.Key, a.Val)
				}
			}
			b.WriteString(">" + outline(c) + "</>")
		}
	}
	return b.String()
}

func untrimmed(markup string) string {
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		return ""
	}
	return outline(dom.Find(root, dom.Is(atom.Body)))
}

func FuzzTrimmingKeepsTheTree(f *testing.F) {
	for _, seed := range []string{
		`<P CLASS=a data-x="<b>" href='>'>one</P><!-- <p> -->two<script>"<p>"</script>three`,
		`<script><!--<script></script>--></script>a<script><!--</script>b<style></styl></style >c`,
		`<!--->a<!-->b<!-- --!>c<!--!>d-->e<?x>f</>g</ x>h< i<`,
		`<a href=/x/ class = "b"/><a =class=c href=><div class="d"class="e"><textarea><p></textarea>`,
		`<<!---->p>x<p class="never closed>`,
		`<table><tr><td><div id=in></div></td></tr><div id=out></div></table>`,
		`<p><b id=x>one<p>two</b><table><tr><td>a</td>b</tr></table><div 0>c</br>`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, markup string) {
		page := mustParse(t, "<body>"+markup)
		// These are changed on purpose, or join up across what is cut out.
		if dom.ContainsAny(strings.ToLower(markup), "svg", "math", "xmp", "plaintext", "frame", "<no", "template", "wbr", "track", "source", "src", "sizes",
			"<html", "<body", "<textarea", "<<s", "&", "\r", "\x00") || !utf8.ValidString(markup) || strings.ContainsFunc(markup, func(r rune) bool { return r > 0x7F }) {
			return
		}
		if got, want := outline(page.Body), untrimmed("<body>"+markup); got != want && want != "" {
			t.Errorf("trimmed: %q\noriginal: %q", got, want)
		}
	})
}

func TestAttributesAreDecodedAsTheParserWould(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"&", "amp", "copy", "not", "notin", "es", ";", "=", "#", "38", "x26", " ", "lt", "1"})
	rapid.Check(t, func(t *rapid.T) {
		value := strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "value"), "")
		z := html.NewTokenizer(strings.NewReader(`<a b="` + value + `">`))
		z.Next()
		if got, want := unescapeAttribute(value), z.Token().Attr[0].Val; got != want {
			t.Fatalf("%q: got %q, want %q", value, got, want)
		}
	})
}

func TestWhatIsLiftedOutOfAPage(t *testing.T) {
	page := mustParse(t, `<html class=h><svg><title>Icon</title></svg><title>A &amp; B</title><base href="/?a&amp;copy=1"><meta property="OG:Title" content="T">`+
		`<link rel=stylesheet><link rel="prefetch Next" href=/2><style media=print>p{}</style><template><style>b{}</style></template><style type=text/less>i{}</style>`+
		`<script type="application/ld+json">{}</script><body id=one><body id=two lang=en><p>a<svg><text>b</text></svg>c`)
	if page.Title != "A & B" || page.Base != "/?a&copy=1" || page.Next != "/2" || page.Meta[0] != (Meta{"og:title", "T"}) || !page.LinksStylesheet ||
		len(page.Styles) != 1 || page.Styles[0].CSS != "p{}" || page.Styles[0].Media != "print" || page.Styles[0].Element.DataAtom != atom.Style ||
		string(page.LinkedData[0]) != "{}" || dom.Text(page.Body) != "ac" || len(page.Scripts) > 0 ||
		dom.Attr(page.Body, "id")+dom.Attr(page.Body, "lang")+dom.Attr(page.Body.Parent, "class") != "oneenh" {
		t.Errorf("%+v", page)
	}
}

func TestMarkupThatTheParserAloneWouldMisread(t *testing.T) {
	const xml = `<?xml version="1.0"?>`
	for markup, want := range map[string]string{
		`<head><noscript><p>a</noscript></head>b`:                               "<noscript><p>a</></>b",
		xml + `<div/><script/><p>a<br></br><![CDATA[<b>]]></p>`:                 "<div></><p>a<br></><b></>",
		xml + `<!DOCTYPE html [<!ENTITY a "b"><!ENTITY c "d">]><h:p>a</h:p>`:    "<p>a</>",
		`<div/>a<![CDATA[b]]>`:                                                  "<div>a</>",
		`<m:math><m:none/><m:mi><![CDATA[a]]></m:mi></m:math><o:p>b</o:p>`:      "<math><none></><mi>a</></><o:p>b</>",
		`<svg><title/><style/><svg></svg><text>a</text></svg>b`:                 "<svg></>b",
		`<svg><title>Yes</title><foreignObject><p>a</p></foreignObject></svg>b`: "<svg aria-label=Yes></>b",
		`<a><svg><a></a><path></a>b<svg><g><p>c`:                                "<a><svg></></>b<svg></><p>c</>",
		`<math><mi>a</mi><script src=s></script><mi>b</mi></math>`:              "<math><mi>a</><mi>b</></>",
		`<frameset><frame src=a><noframes>b</noframes></frameset>`:              "<frameset><frame src=a></></>",
		`<iframe srcdoc="<b>a&amp;amp;</template><!--">b</iframe>c`:             "<iframe><template shadowrootmode=open><b>a&</></></>c",
		`a<template><template></template><p>b</template>c`:                      "a<template></>c",
		`<p ` + numbered("x# ", 200) + `hidden>`:                                "hidden=",
	} {
		if got := outline(mustParse(t, markup).Body); got != want && (want != "hidden=" || !strings.Contains(got, want)) {
			t.Errorf("%s\n got %s\nwant %s", markup, got, want)
		}
	}
}

func TestOnlyIndentationBetweenBlocksIsDropped(t *testing.T) {
	for markup, want := range map[string]string{
		"<ul>\n <li>a</li>\n</ul>": "a", "<pre><div>a</div>\n<div>b</div></pre>": "a\nb", "<div>\n</div>": "\n", "<b>a</b> <td> <b>b</b>": "a  b",
	} {
		if got := dom.Text(mustParse(t, markup).Body); got != want {
			t.Errorf("%q: got %q", markup, got)
		}
	}
}

func TestALongTextIsParsedInWholePieces(t *testing.T) {
	for _, unit := range []string{"<", "果", "&eacute;a", "ab\r\n", "a\r\n"} {
		markup := "x" + strings.Repeat(unit, 3*maxRun/len(unit))
		body := mustParse(t, markup).Body
		if dom.Text(body) != html.UnescapeString(strings.ReplaceAll(markup, "\r", "")) || len(body.FirstChild.Data) > maxRun || !utf8.ValidString(body.FirstChild.Data) {
			t.Errorf("%q: the first piece has %d bytes", unit, len(body.FirstChild.Data))
		}
	}
}

func TestFramesAreReadToALimitedDepth(t *testing.T) {
	markup := ""
	for range maxFrameDepth + 2 {
		markup = `x<iframe srcdoc="` + html.EscapeString(markup+" ") + `"></iframe>`
	}
	if got := strings.Count(dom.Text(mustParse(t, markup).Body), "x"); got != 1+maxFrameDepth {
		t.Errorf("%d documents were read", got)
	}
}

func numbered(unit string, count int) string {
	var b strings.Builder
	for i := range count {
		b.WriteString(strings.ReplaceAll(unit, "#", fmt.Sprint(i)))
	}
	return b.String()
}

// padding makes a page large enough to be tamed.
var padding = strings.Repeat("</q>", maxUntamedTags+1)

func TestTamingNestsAsTheParserDoes(t *testing.T) {
	for _, markup := range []string{
		`<p>a<div>b</div>c</p><h1>d<h2>e</h1>f`, `<ul><li>a<div>b<li>c<ol><li>d</li></li>e</ol></ul>`, `<dl><dt>a<dd>b<dt>c</dl>`,
		`<table><caption>a<col><tr><th>b<td><p>c<table><td>d</table></div>e<tbody><td>f</tr><td>g</table>h`, `<table><tr><td>a</td></tr><table><td>b`,
		`<!doctype html><p>a<table><td>b</table>`, `<p>a<table><td>b</table>`, `<a href=1>a<a href=2><b>b</b></a>`, `<span>a<div>b</span>c</div>d`,
		`<select><option>a<option>b</select><ruby>c<rt>d<rp>e</ruby>`, `<form>a<form>b</form>c`, `<button><p>a<button>b`, `<td>a</td>b`,
	} {
		if got, want := outline(mustParse(t, markup+padding).Body), untrimmed(markup); got != want {
			t.Errorf("%s\n got %s\nwant %s", markup, got, want)
		}
	}
	if got := outline(mustParse(t, `<b>a<p>b</b>b</p>c<p><i>d<p>e`+padding).Body); got != "<b>a<p>bb</></>c<p><i>d</></><p>e</>" {
		t.Errorf("formatting does not end with its block: %s", got)
	}
}

func TestAnyNestingOfTagsKeepsItsText(t *testing.T) {
	names := strings.Fields("a b p div li ul table tr td tbody caption col span form button h1 dd object noscript math mi option nobr input link select annotation-xml")
	tags := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"<", "<", "</"}).Draw(t, "opening") + rapid.SampledFrom(names).Draw(t, "name") + " id=#>"
	})
	rapid.Check(t, func(r *rapid.T) {
		const count = 600
		page := mustParse(t, numbered(strings.Join(rapid.SliceOfN(tags, 1, 5).Draw(r, "tags"), "")+"x", count))
		if got := strings.Count(dom.Text(page.Body), "x"); got != count || page.Partial {
			r.Fatalf("%d of %d texts", got, count)
		}
	})
}

func TestFormattingThatIsLeftOpenIsNotCopiedWithoutEnd(t *testing.T) {
	for _, open := range []string{numbered("<b id=#>", 300), numbered("<b id=#><object></b></object>", 200), "<a class='" + strings.Repeat("a ", 9000) + "'>"} {
		page, nodes := mustParse(t, "<p>"+open+strings.Repeat("<p>x", 5000)), 0
		for range page.Body.Descendants() {
			nodes++
		}
		if nodes > 11_000 || page.Partial || len(dom.Text(page.Body)) != 5000 {
			t.Errorf("%.40s: %d nodes, partial %v", open, nodes, page.Partial)
		}
	}
}

func TestDeepTextStaysInsideItsOuterElements(t *testing.T) {
	page := mustParse(t, "<div hidden>"+strings.Repeat("<div>", 900)+"in"+strings.Repeat("</div>", 900)+"side</div>out")
	if got := dom.Text(page.Body.FirstChild); got != "inside" || page.Partial {
		t.Errorf("the outer element holds %q", got)
	}
}

func TestTheBudgetKeepsWhatCameBefore(t *testing.T) {
	for _, filler := range []string{strings.Repeat("<p>x", maxNodes/2), strings.Repeat("<br "+numbered("a# ", 100)+">", maxAttributes/100)} {
		page := mustParse(t, "first"+filler+"last")
		if text := dom.Text(page.Body); !page.Partial || !strings.HasPrefix(text, "first") || strings.HasSuffix(text, "last") {
			t.Errorf("partial %v, %d bytes of text", page.Partial, len(text))
		}
	}
	if mustParse(t, "<table>"+strings.Repeat("<tr>\n"+strings.Repeat(" <td>12</td>\n", 10)+"</tr>\n", 20_000)).Partial {
		t.Error("a table of 20,000 rows is cut")
	}
}

func TestACancelledCallGivesNoTree(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if page, err := HTML(ctx, []byte("<p>a"), false); page != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("%v, %v", page, err)
	}
}
