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
