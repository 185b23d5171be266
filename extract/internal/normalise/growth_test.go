package normalise

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"webfetch/extract/internal/dom"
)

// multipliers make pages of about the given size, on which a pass copies or adds as much as it can.
var multipliers = map[string]func(size int) string{
	"backslashes in MathML": func(size int) string { return "<math><mi>" + strings.Repeat(`\`, size) },
	"notes within notes": func(size int) string {
		var markers, notes strings.Builder
		for i := range 100 {
			fmt.Fprintf(&markers, `<p>Ripe<sup><a href=#n%d>1</a></sup></p>`, i)
			fmt.Fprintf(&notes, `<div hidden class=footnote id=n%d>`, i)
		}
		return markers.String() + notes.String() + strings.Repeat("pear ", size/5)
	},
	"a deep rendering": func(size int) string {
		return `<span class=katex-html>` + strings.Repeat("<span>y", 300) + strings.Repeat("x", size)
	},
	"roots within roots": func(size int) string {
		const root = `<span class=sqrt><span class=vlist>`
		return `<span class=katex-html>` + strings.Repeat(root, 150) + strings.Repeat("x", size)
	},
	"the lines of a diff": func(size int) string { return "<pre><ins>" + strings.Repeat("a\n", size/2) },
	"icons in cells": func(size int) string {
		return "<table><tr><th>A<th>B" + strings.Repeat(`<tr><td>a<td><svg class=a><use href=#b /></svg>`, size/47)
	},
	"grids within grids": func(size int) string {
		const row = "<p><b>a</b><b>1</b><i class=check></i></p>"
		return strings.Repeat("<div class=compare>"+strings.Repeat(row, size/len(row)/200), 200)
	},
	"options in groups": func(size int) string {
		return strings.Repeat("<select><optgroup label=a><option>$1<option disabled>b</select>", size/63)
	},
	"kept lines": func(size int) string { return "<p style=white-space:pre>" + strings.Repeat("a\n", size/2) },
	"raw TeX":    func(size int) string { return "<p>" + strings.Repeat(`\(x\)`, size/5) },
	"widgets at random": func(size int) string {
		pieces := []string{
			`<b class=line-through>a`, `</b>`, `<a href=/a><div>b</div></a>`, `<time datetime=2020-01-02></time>`,
			`<audio src=a.mp3></audio>`, `<td>c`, `<table><tr>`, `</table>`, `<button id=d>$4</button>`, `<p>Ripe`,
			`<sup title="In a very warm year">1</sup>`, `<ul class=tabs><li>A<li>B</ul><div>1</div><div>2</div>`,
		}
		random := rand.New(rand.NewPCG(1, 2))
		var page strings.Builder
		for page.Len() < size {
			page.WriteString(pieces[random.IntN(len(pieces))])
		}
		return page.String()
	},
}

func TestNoPassMultipliesItsInput(t *testing.T) {
	const size = 1 << 20
	const maxText, maxAllocated = 3 * size, 40 * size
	for name, generate := range multipliers {
		page := pageOf(t, generate(size))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if err := Apply(t.Context(), page); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		if text := len(dom.Text(page.Body)); text > maxText {
			t.Errorf("%s: %d bytes of text", name, text)
		}
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > maxAllocated {
			t.Errorf("%s: %d bytes allocated", name, allocated)
		}
	}
}
