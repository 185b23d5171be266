package parse

import (
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// tokens lists the tags, the kept attributes and the text that html's own tokenizer finds.
func tokens(markup string) string {
	var b strings.Builder
	z := html.NewTokenizer(strings.NewReader(markup))
	for inRaw := false; z.Next() != html.ErrorToken; {
		token := z.Token()
		isRaw := (&scanner{name: []byte(token.Data)}).opensRawText()
		switch {
		case token.Type == html.TextToken && !inRaw:
			b.WriteString(token.Data)
		case token.Type == html.TextToken || token.Type == html.CommentToken || token.Type == html.DoctypeToken:
		case isRaw:
			inRaw = token.Type != html.EndTagToken
		case token.DataAtom == atom.P || token.DataAtom == atom.A || token.DataAtom == atom.Div:
			n := &html.Node{Attr: token.Attr}
			b.WriteString("{" + token.Data + " " + dom.Attr(n, "class") + " " + dom.Attr(n, "href") + "}")
		}
	}
	return b.String()
}

func FuzzTrimAgreesWithTheTokenizer(f *testing.F) {
	for _, seed := range []string{
		`<P CLASS=a data-x="<b>" href='>'>one</P><!-- <p> -->two<script>"<p>"</script>three`,
		`<script><!--<script></script>--></script>a<script><!--</script>b<style></styl></style >c`,
		`<!--->a<!-->b<!-- --!>c<!--!>d-->e<?x>f</>g</ x>h< i<`,
		`<a href=/x/ class = "b"/><a =class=c href=><div class="d"class="e"><textarea><p></textarea>`,
		`<<!---->p>x<p class="never closed>`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, markup string) {
		// These are changed on purpose, or join up across what is cut out.
		if dom.ContainsAny(strings.ToLower(markup), "<svg", "<xmp", "<plaintext", "math/tex", "readonly", "&", "\r") || !utf8.ValidString(markup) {
			return
		}
		if got, want := tokens(string(trim([]byte(markup), &Page{}))), tokens(markup); got != want {
			t.Errorf("trimmed: %q\noriginal: %q", got, want)
		}
	})
}

func TestWhatIsLiftedOutOfAPage(t *testing.T) {
	page := HTML(t.Context(), []byte(`<title>A &amp; B</title><base href="/?a&amp;copy=1"><meta property="OG:Title" content="T"><link rel=stylesheet>`+
		`<style media=print>p{}</style><noscript><style>b{}</style></noscript><script type="application/ld+json">{}</script><p>a<svg><text>b</text></svg>c`), false)
	if page.Title != "A & B" || page.Base != "/?a&copy=1" || page.Meta[0] != (Meta{"og:title", "T"}) || !page.LinksStylesheet ||
		len(page.Styles) != 1 || page.Styles[0] != (Style{"p{}", "print"}) || string(page.LinkedData[0]) != "{}" || dom.Text(page.Body) != "ac" {
		t.Errorf("%+v", page)
	}
}

func TestTheBudgetKeepsWhatCameBefore(t *testing.T) {
	var open strings.Builder
	for i := range 400 {
		open.WriteString("<b id=" + strconv.Itoa(i) + ">")
	}
	page := HTML(t.Context(), []byte("<p>first"+open.String()+strings.Repeat("<p>x", 50_000)+"last"), false)
	if text := dom.Text(page.Body); !page.Partial || !strings.HasPrefix(text, "firstx") || strings.HasSuffix(text, "last") {
		t.Errorf("partial %v, %d bytes of text", page.Partial, len(text))
	}
}

func TestDecode(t *testing.T) {
	const gbk = "\xb9\xfb"
	for _, c := range []struct{ body, contentType, want string }{
		{gbk, `text/html; Charset = "GB2312"; charset=utf-8`, "果"},
		{"<meta charset=gbk>" + gbk, "text/html; charset=nonsense", "果"},
		{"<meta charset=gbk>果", "text/html; charset=utf-8", "果"},
		{"<meta charset=utf-16>果", "", "果"},
		{"<meta charset=gbk/>" + gbk, "", "果"},
		{`<?xml version="1.0" encoding="gbk"?>` + gbk, "", "果"},
		{"\xef\xbb\xbf果", "text/html; charset=gbk", "果"},
		{gbk, "", "\ufffd"},
	} {
		text, misfit := Decode([]byte(c.body), c.contentType, true)
		if got := string(text); misfit || !strings.HasSuffix(got, c.want) || strings.Contains(got, "\ufeff") {
			t.Errorf("%q as %q: %q", c.body, c.contentType, got)
		}
	}
}

func TestDecodeSaysWhenTheBytesDoNotFit(t *testing.T) {
	for body, contentType := range map[string]string{"果园日志": "text/html; charset=iso-8859-1", "<\x00p\x00>\x00a\x00": ""} {
		if _, misfit := Decode([]byte(body), contentType, true); !misfit {
			t.Errorf("%q fits %q", body, contentType)
		}
	}
}
