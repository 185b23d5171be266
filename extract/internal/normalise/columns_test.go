package normalise_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

const rule3 = "⏎| --- | --- | --- |⏎"

func TestAFigureStandsWholeUnderItsHeading(t *testing.T) {
	check(t, [][2]string{
		{`<table><tr><td><td>&nbsp;<td colspan=2>2025<td><td><td colspan=2>2024<td>` +
			`<tr><td>Sales<td><td>US$<td>1,204<td><td><td>€<td>—<td>` +
			`<tr><td>Loss<td><td><td>(12<td>)<td><td><td>(3.5<td>)%</table>`,
			"|  | 2025 | 2024 |" + rule3 + "| Sales | US$1,204 | €— |⏎| Loss | (12) | (3.5)% |"},
		{`<table><tr><th>Tree<th>Currency<th>Price<tr><td>Elm<td>$<td>4<tr><td>Ash<td>€<td>5</table>`,
			"| Tree | Currency | Price |" + rule3 + "| Elm | $ | 4 |⏎| Ash | € | 5 |"},
		{`<table><tr><th rowspan=2>Tree<th colspan=2>Height<tr><th>min<th>max<tr><td>Elm<td colspan=2>4 m<tr><td colspan=2>All<td>9</table>`,
			"| Tree | Height | Height |" + rule3 + "| Tree | min | max |⏎| Elm | 4 m | 4 m |⏎| All |  | 9 |"},
		{`<table><tr><th>Tree<th>Sun<th>Shade<tr><td>Elm<td colspan=2 rowspan=2>Yes<tr><td>Ash</table>`,
			"| Tree | Sun | Shade |" + rule3 + "| Elm | Yes | Yes |⏎| Ash | Yes | Yes |"},
	})
	expect(t, "pear | (same) |", true, plans("a", "b")[:len(plans("a", "b"))-len("</table>")]+`<tr><td>Oak<td colspan=2>`+strings.Repeat(" pear", 30))
}

func TestTidyingColumnsLosesNoCell(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		markup, cells := "<table><tr><th>A<th>B<tr><td>a<td>b", 0
		for range 1 + random.IntN(5) {
			markup += "<tr>"
			for range random.IntN(7) {
				markup += "<td colspan=" + strconv.Itoa(1+random.IntN(3)) + " rowspan=" + strconv.Itoa(1+random.IntN(5)/4) + ">"
				if random.IntN(2) == 0 {
					cells++
					markup += "c" + strconv.Itoa(cells) + "c"
				}
			}
		}
		got := written(parsed(markup))
		for i := range cells {
			if !strings.Contains(got, "| c"+strconv.Itoa(i+1)+"c |") {
				t.Fatalf("cell %d of %s is not in\n%s", i+1, markup, got)
			}
		}
	}
}

// boxes writes each part of "a,b,c" as a div.
func boxes(cells string) string {
	cells = strings.NewReplacer("+", "<i class=fa-check></i>", "!", "<svg class=lucide-x></svg>").Replace(cells)
	return "<div>" + strings.ReplaceAll(cells, ",", "</div> <div>") + "</div>"
}

func rowsOf(rows ...string) (markup string) {
	for _, row := range rows {
		markup += "<div>" + boxes(row) + "</div>\n"
	}
	return markup
}

func TestBoxesThatCompareBecomeATable(t *testing.T) {
	const body = "| Elm | ✓ | ✗ |⏎| Ash | 4 m | ✓ |"
	const want = "|  | Sun | Shade |" + rule3 + body
	flat := boxes(",Sun,Shade,Elm,+,!,Ash,4 m,+")
	check(t, [][2]string{
		{`<div class="grid grid-cols-1 md:grid-cols-3">` + flat + `</div>`, want},
		{`<div style="grid-template-columns: 2fr repeat(2, minmax(0, 1fr))">` + flat + `</div>`, want},
		{`<div class=compare>` + flat + `</div>`, want},
		{`<div>` + rowsOf(",Sun,Shade", "Elm,+,!", "Ash,4 m,+") + `</div>`, want},
		{`<div>` + rowsOf("Sun,Shade", "Elm,+,!", "Ash,4 m,+") + `</div>`, want},
		{`<div><h3>Light</h3><div>` + rowsOf(",Sun,Shade") + `</div><div>` + rowsOf("Elm,+,!", "Ash,4 m,+") + `</div></div>`, "### Light⏎⏎" + want},
		{`<div>` + rowsOf("Tree,2024,2025", "Young", "Elm,$4,$5", "Ash,$6,$7") + `</div>`,
			"| Tree | 2024 | 2025 |" + rule3 + "| Young |  |  |⏎| Elm | $4 | $5 |⏎| Ash | $6 | $7 |"},
		{`<div class=divTable>` + rowsOf("Tree,Bark,Leaf", "Elm,Rough,Oval", "Ash,Grey,Narrow") + `</div>`,
			"| Tree | Bark | Leaf |" + rule3 + "| Elm | Rough | Oval |⏎| Ash | Grey | Narrow |"},
		{`<div><p>Tree<p class=th>Bark<p class=th>Leaf</p>` + boxes("Elm,Rough,Oval,Ash,Grey,Narrow") + `</div>`,
			"| Tree | Bark | Leaf |" + rule3 + "| Elm | Rough | Oval |⏎| Ash | Grey | Narrow |"},
		{`<div>` + rowsOf("Oak,+,+", "Elm,+,!", "Ash,4 m,+") + `</div>`, "|  |  |  |" + rule3 + "| Oak | ✓ | ✓ |⏎" + body},
		{`<div>` + rowsOf(",Sun,Shade", "Elm,+,!", "Ash,4 m,+") + `<div hidden>` + boxes("Oak,1,2") + `</div></div>`, want},
	})
	expect(t, "|", false,
		`<div class="grid grid-cols-3">`+boxes("Elm,Ash,Oak,Yew,Fir,Box,Bay,Fig,Lime")+`</div>`,
		`<div class=grid>`+boxes("1,2,3,4,5,6,7,8,9")+`</div>`,
		`<div>`+rowsOf("Elm,by Ada,4 May", "Ash,by Bo,5 May", "Oak,by Cy,6 May")+`</div>`,
		`<div>`+rowsOf("<img src=a.jpg>,Elm,Tall", "<img src=b.jpg>,Ash,Quick", "<img src=c.jpg>,Oak,Slow")+`</div>`,
		`<div>`+rowsOf(",Sun,Shade")+`<div hidden>`+rowsOf("Elm,+,!", "Ash,4 m,+")+`</div></div>`+prose)
}
