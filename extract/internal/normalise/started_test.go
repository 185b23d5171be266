package normalise_test

import (
	"strings"
	"testing"
)

// checkMark checks, for each page, whether the word MARK is left in it.
func checkMark(t *testing.T, pages map[string]bool) {
	t.Helper()
	for markup, want := range pages {
		if text, _ := afterStyles(t, markup); strings.Contains(text, "MARK") != want {
			t.Errorf("kept is %v: %s", !want, strings.ReplaceAll(markup, longProse, "…"))
		}
	}
}

func TestABodyThatWaitsForItsScriptIsKeptWhole(t *testing.T) {
	const shown, prose = `<p style="visibility:visible">By the crew</p>`, "<p>" + longProse + "</p>"
	const toast = `<div style="display:none">` + prose + `</div>`
	article := strings.Repeat(prose, 4)
	checkMark(t, map[string]bool{
		`<div class=content style="visibility:hidden">` + shown + `<p>MARK`:                             true,
		`<div class=content style="visibility:hidden">MARK` + shown:                                     true,
		`<h1>Pears</h1><div class=content style="visibility:hidden;opacity:0">` + shown + `<p>MARK`:     true,
		`<div class=content style="visibility:hidden;opacity:0"><div>` + shown + article + `<p>MARK`:    true,
		`<div style="visibility:hidden"><i style="visibility:visible">Wait</i>` + article + `<p>MARK`:   true,
		prose + toast + `<div class=content style="opacity:0">` + strings.Repeat("<p>a short MARK", 20): true,
		article + `<div style="visibility:hidden">` + shown + `<p>MARK`:                                 false,
		article + `<div class=content style="visibility:hidden"><p>MARK`:                                false,
		`<div class=modal-content style="visibility:hidden">` + shown + `<p>MARK`:                       false,
		`<div class=content style="visibility:hidden">` + shown + `<p style="display:none">MARK`:        false,
	})
}

func TestWhatIsHiddenOnlyUntilScriptsStartIsKept(t *testing.T) {
	article := "<article>" + strings.Repeat("<p>"+longProse+"</p>", 4) + "</article>"
	page := func(css, markup string) string {
		return "<html class=no-js><style>" + css + "</style>" + article + markup
	}
	checkMark(t, map[string]bool{
		page(`[v-cloak]{display:none}`, `<p v-cloak>MARK`):                      true,
		page(`.ng-cloak{display:none}`, `<p class=ng-cloak>MARK`):               true,
		page(`.no-js .a{opacity:0}`, `<p class=a>MARK`):                         true,
		page(`.ssr .a{visibility:hidden}`, `<div class=ssr><p class=a>MARK`):    true,
		page(`.a:not(.is-hydrated){visibility:hidden}`, `<p class=a>MARK`):      true,
		page(`html:not(.js) p.a{display:none}`, `<p class=a>MARK`):              true,
		page(`[v-cloak]{display:none}`, `<p v-cloak>MARK {{ count }}`):          false,
		page(`[v-cloak]{display:none}`, `<p v-cloak v-if=failed>MARK`):          false,
		page(`[x-cloak]{display:none}`, `<div x-cloak class=modal>MARK`):        false,
		page(`.loading,p.no-js{display:none}`, `<p class="loading no-js">MARK`): false,
		page(`.a:not(.open){display:none}`, `<p class=a>MARK`):                  false,
	})
}

func TestWhatAnOpenDialogSetsAsideIsKept(t *testing.T) {
	article := "<article>" + strings.Repeat("<p>"+longProse+"</p>", 4) + "</article>"
	const aside = `<div aria-hidden=true>MARK of the orchard</div>`
	checkMark(t, map[string]bool{
		article + aside + `<div><div role=dialog aria-modal=true>Agree`:                 true,
		article + aside + `<dialog open>Agree`:                                          true,
		article + aside + `<dialog>Agree`:                                               false,
		article + aside + `<div role=dialog aria-modal=true hidden>Agree`:               false,
		article + `<div>Pears` + aside + `</div><div role=dialog aria-modal=true>Agree`: false,
	})
}

func TestAHiddenBannerIsNotRestoredOverAPageOfLinks(t *testing.T) {
	links := strings.Repeat(`<div><a href=/a>A question about pears</a></div>`, 20)
	const prose = "<p>" + longProse + "</p>"
	checkMark(t, map[string]bool{
		`<div hidden>MARK` + prose + `</div>` + links:                    false,
		`<noscript>MARK` + prose + `</noscript>` + links:                 false,
		`<div hidden>MARK` + strings.Repeat(prose, 4) + `</div>` + links: true,
	})
}
