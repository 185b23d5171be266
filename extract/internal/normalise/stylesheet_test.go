package normalise

import (
	"strings"
	"testing"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
)

func textUnder(t *testing.T, css string) string {
	page, _ := parse.HTML(t.Context(), []byte(`<style>`+css+`</style><h1>T</h1><div id=box><p class="a md:b" data-k=v>marked</p></div>`+
		`<article><p>A sentence that is always on show, whatever the stylesheet says.</p></article>`), false)
	_ = Apply(t.Context(), page)
	return dom.Text(page.Body)
}

var hides = map[string]bool{
	".a{display:none}": true, `.md\:b{opacity:0}`: true, "#box > p{visibility:hidden}": true, "div p.a:not(.z){font-size:0}": true,
	`[data-k="v"]{display:none}`: true, "@media screen and (min-width:40em){.a{display:none}}": true, "@layer x{.a{display:none}}": true,
	"@import 'x';.a{display:none!important}#box .a{display:block}": true, "@font-face{src:x}.z{}.a{display:none}": true,
	".a{color:#fdfdfd}": true, ".a{color:#ddd}": false,
	".a:hover{display:none}": false, ".a::before{display:none}": false, "h1 > p{display:none}": false, ".a{display:none}.a{display:block}": false,
	"@keyframes a{.a{opacity:0}}": false, "@media (prefers-color-scheme:dark){.a{display:none}}": false, "/* .a{display:none} */": false,
	".a{font-size:.12rem}": false, ".a{margin-left:-9999px;padding-left:9999px}": false, ".a{margin-left:-9999px}": true,
	".a{width:0;flex:1;overflow:hidden}": false, ".a{color:#fff}#box{background:#000}": false,
}

func TestWhichRulesHide(t *testing.T) {
	for css, want := range hides {
		if got := !strings.Contains(textUnder(t, css), "marked"); got != want {
			t.Errorf("%s: hidden is %v", css, got)
		}
	}
}

func FuzzStylesheet(f *testing.F) {
	for css := range hides {
		f.Add(css)
	}
	f.Fuzz(func(t *testing.T, css string) {
		if text := textUnder(t, strings.ReplaceAll(css, "<", "")); strings.Contains(text, "{") {
			t.Errorf("%q leaks into %q", css, text)
		}
	})
}
