package style

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"webfetch/extract/internal/parse"
)

func repeat(count int, format string) string {
	var b strings.Builder
	for i := range count {
		b.WriteString(strings.ReplaceAll(format, "N", fmt.Sprint(i)))
	}
	return b.String()
}

// padding is CSS and markup that would take far more steps than a page has.
type padding struct{ css, body string }

func paddings(scale int) map[string]padding {
	many := repeat(1000*scale, "<p class=p>x</p>")
	deep := repeat(5*scale, strings.Repeat("<div>", 200)+"x"+strings.Repeat("</div>", 200))
	return map[string]padding{
		"rules for no element":   {repeat(12_000*scale, ".zN{display:none}"), ""},
		"rules times elements":   {repeat(3000*scale, "p:not(.zN){display:block}"), many},
		"rules for all elements": {repeat(3000*scale, ":not(.zN){color:red}"), many},
		"rules that hide":        {repeat(3000*scale, ":not(*,.zN){display:none}"), many},
		"more rules than fit":    {repeat(12_000*scale, "p{top:Npx}"), "<p>x</p>"},
		"chains of not":          {repeat(20*scale, "div"+strings.Repeat(":not(:not(div) div ", 20)+"b"+strings.Repeat(")", 20)+"{display:none}"), deep},
		"descendants":            {repeat(100*scale, "i>"+strings.Repeat("div ", 50)+"{display:none}"), "<i>x</i>" + deep},
		"siblings":               {repeat(10*scale, ".p:nth-child(N00000),i~p~p~p{display:none}"), "<i>x</i><div>" + many + "</div>"},
		"has":                    {repeat(100*scale, "div:has(div div .zN){display:none}"), deep},
		"long selectors":         {repeat(40*scale, "p"+strings.Repeat(">p", 2000)+"{display:none}"), "<p>x</p>"},
		"long nested lists":      {repeat(4*scale, "p"+strings.Repeat(",q", 20_000)+"{&{display:none}}"), "<p>x</p>"},
		"long blocks":            {"p{" + repeat(10_000*scale, "--N:0;inset:0;") + "opacity:var(--z)}", many},
		"nested scopes":          {strings.Repeat(strings.Repeat("@scope(p){", 22)+"p{opacity:0}"+strings.Repeat("}", 22), 1600*scale), "<p>x</p>"},
		"rules at each level":    {repeat(3000*scale, "div{height:0;top:Npx}"), deep},
		"nested conditions":      {repeat(1000*scale, "@media "+strings.Repeat("(", 23)+"width>Npx"+strings.Repeat(")", 23)+"{}"), ""},
		"layers":                 {repeat(5000*scale, "@layer aN;"), ""},
		"a long class":           {".c .c:not(.z) p{display:none}", `<div class="c ` + strings.Repeat("cc ", 30_000*scale) + `">` + many + "</div>"},
		"a parent's rules":       {repeat(3000*scale, ".c{display:flex}"), "<div class=c>" + repeat(3000*scale, "<i>x</i>") + "</div>"},
	}
}

func TestPaddingHidesNothingAndLeavesAttributesInForce(t *testing.T) {
	for name, p := range paddings(2) {
		looks, mark := lookAtMark(t, "<style>.n{display:none}"+p.css+".s>.n{display:block}</style>"+p.body+
			`<section class=s><b class=n>MARK</b><p style="display:none">x</p></section>`)
		if looks[mark].Hiding != Shown {
			t.Errorf("%s: a later rule no longer shows", name)
		}
		if looks[mark.NextSibling].Hiding == Shown {
			t.Errorf("%s: a style attribute no longer hides", name)
		}
	}
}

// allocated returns the bytes that reading a page's styles takes in all, and the size of the page.
func allocated(t *testing.T, p padding) (used, size int) {
	t.Helper()
	src := []byte("<style>" + p.css + "</style>" + p.body)
	page, err := parse.HTML(t.Context(), src, false)
	if err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	Read(page)
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc), len(src)
}

func checkMemory(t *testing.T, name string, p padding) {
	t.Helper()
	const forTheBudget, bytesPerByte = 40 << 20, 12
	if used, size := allocated(t, p); used > forTheBudget+bytesPerByte*size {
		t.Errorf("%s: %d KiB take %d MiB", name, size>>10, used>>20)
	}
}

func TestPaddingTakesBoundedMemory(t *testing.T) {
	for name, p := range paddings(10) {
		checkMemory(t, name, p)
	}
}

func TestAnyNestingOfRulesTakesBoundedMemory(t *testing.T) {
	openings := []string{"@scope(p){", "@scope{", "p{", "p,p,p{", "&&{", ":is(:is(&)){", "@layer{", "@media (width>1px){", "top:0;p{"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		depth := 1 + random.IntN(maxNesting-1)
		piece := ""
		for range depth {
			piece += openings[random.IntN(len(openings))]
		}
		piece += "p{opacity:0}" + strings.Repeat("}", depth)
		checkMemory(t, piece, padding{strings.Repeat(piece, 1<<20/len(piece)), repeat(100, "<p>x")})
	}
}

func TestRulesThatAreNotReadMayStillShow(t *testing.T) {
	for name, css := range map[string]string{
		"too many":         repeat(pageSteps/stepsPerRule, "p{top:Npx}") + "p{display:block}",
		"too deep":         strings.Repeat("@media all{", 2*maxNesting) + "p{display:block}",
		"too long":         "p" + strings.Repeat(":not(q)", maxSelectorBytes) + "{display:block}",
		"too long a list":  strings.Repeat("i,", pageSteps/stepsPerRule*4) + "p{display:block}",
		"too many layers":  repeat(maxLayers, "@layer aN;") + "p{display:block!important}",
		"too many matches": repeat(5000, "i:not(i),p:not(p){display:block}") + "p{display:block}",
	} {
		if hidesMark(t, "<style>:where(.m){display:none}"+css+"</style>"+repeat(1000, "<i>x</i>")+"<p class=m>MARK") {
			t.Errorf("%s: the text is hidden", name)
		}
	}
}

func BenchmarkPadding(b *testing.B) {
	for name, p := range paddings(20) {
		page, err := parse.HTML(b.Context(), []byte("<style>"+p.css+"</style>"+p.body), false)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Read(page)
			}
		})
	}
}
