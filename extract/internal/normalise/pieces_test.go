package normalise_test

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestThePiecesOfAFigureAreJoined(t *testing.T) {
	check(t, [][2]string{
		{`<div>` + boxes("$,33,.33,/mo") + `</div>`, "$33.33/mo"},
		{`<div><p>1.299</p><p class=cents>50</p><p>€</p><p>per month</p></div>`, "1.299,50€ per month"},
		{`<p><span>$12</span><span class=price-fraction>99</span> or <b>$4</b> <span>.50</span>`, "$12.99 or **$4.50**"},
		{`<div>` + boxes("99,元,/月") + `</div>`, "99元/月"},
		{`<div>` + boxes("$4.50,.25,Path,/usr") + `</div><ul><li>4<li>%</ul>`, "$4.50⏎⏎.25⏎⏎Path⏎⏎/usr⏎⏎- 4⏎- %"},
	})
}

func TestWholeStatementsDoNotRunTogether(t *testing.T) {
	check(t, [][2]string{
		{`<p><span>It is tall.</span><span>Oak is slow.</span><p><span>宽度：53厘米</span><span>高度：5厘米</span>`, "It is tall. Oak is slow.⏎⏎宽度：53厘米 高度：5厘米"},
		{`<p><span>You</span><span>Tube</span> and <span>os.</span><span>Open the file</span>`, "YouTube and os.Open the file"},
		{`<p><span class=a>0 points</span><span class=b>1 point</span><span class=c>2 points</span> today`, "1 point today"},
		{`<div class=a>41</div><div class=score>42</div><div class=b>43</div>`, "42"},
		{`<p><span class=md:hidden>1.2k</span><span class="hidden md:inline">1,204</span> old <span class=md:hidden>trees</span>`, "1,204 old trees"},
		{linked + `<div><span>Width 53 cm</span><span>Height 5 cm</span></div>`, "Width 53 cm Height 5 cm"},
		{linked + `<li><span class=t>Pro Yearly</span><span class=p>$11.99</span>`, "- Pro Yearly $11.99"},
		{linked + `<p><span class=a>3-5年</span><span class=b>本科</span><p><span class=a>今年的梨，</span><span class=b>收成</span><span class=c>很好。</span>`, "3-5年 本科⏎⏎今年的梨，收成很好。"},
		{`<label>Email</label><input><label>Password</label><input>`, "Email Password"},
		{`<b>5星</b><div style=width:6px></div><span>48%</span><br><b>4星</b><div style=width:5px></div><span>39%</span>`, "**5星** 48%⏎**4星** 39%"},
		{`<table><tr><th>Name<th>Age<tr><td class=name-small-screen colspan=2>Elm<td>Elm<td>4</table>`, "| Name | Age |⏎| --- | --- |⏎| Elm | 4 |"},
		{`<p><span class=a>1</span><span class=b>2</span><span class=c>3</span>`, "123"},
	})
}

func TestAToolbarStaysOutOfItsCode(t *testing.T) {
	check(t, [][2]string{
		{`<pre><div><span>graft.go</span><span>Run</span></div><code>a()</code></pre>`, "`graft.go`⏎⏎" + fenced("", "a()")},
		{`<pre><div><div>bash<a class=copy>Copy code</a></div><div><code>ls</code></div></div></pre>`, fenced("", "ls")},
		{`<pre>a()<div class=code-toolbar>Wrap</div></pre>`, fenced("", "a()")},
		{`<div><div><b>Shell</b><b>Run</b><b>Copy</b></div><pre><span class=lang>sh</span><code>ls</code></pre></div>`, fenced("", "ls")},
		{`<pre><div>$ ls</div><code>a</code><div class=output>b</div></pre>`, fenced("", "$ ls⏎a⏎b")},
		{`<pre><div>a()</div><div>copy</div></pre>`, fenced("", "a()⏎copy")},
		{`<pre><div class="line header">a()</div><div class=line>b()</div></pre>`, fenced("", "a()⏎b()")},
	})
}

func TestAChoiceKeepsItsOptions(t *testing.T) {
	check(t, [][2]string{
		{`<select name=id><option>Red / S - $4<option disabled value=2>Red / M - $5</select>`, "Red / S - $4; Red / M - $5 (unavailable)"},
		{`<label>Rootstock <select><option disabled selected>Which<option>M9<option>M26</select></label>`, "Rootstock M9 / M26"},
		{`<label>规格</label><select><option>请选择<optgroup label=盆栽><option>一年苗<option>两年苗</select>`, "规格: 盆栽: 一年苗 / 两年苗"},
		{`<p><label><input type=radio>Bare root</label> <label><input type=radio>In a pot</label>`, "Bare root / In a pot"},
		{`<div class=sizes><button>S</button><button disabled>M</button></div><div><button>Buy</button><button>Save</button></div>`, "S / M (unavailable)"},
		{`<label>Sort by</label><select><option>Name<option>Under $5</select>`, "Sort by"},
		{`<label for=d>Day</label><select id=d><option>1<option>2</select><select id=e><option>Home<option>Shop</select>`, "Day"},
	})
	expect(t, "$4 / … (10 more)", true, `<select>`+strings.Repeat("<option>$4", 40)+`</select>`)
}

// Each pass meets nodes that the earlier ones have moved, emptied or taken out of the tree.
func TestNoMixtureOfWidgetsBreaksAPass(t *testing.T) {
	parts := []string{
		`<div>`, `<div>`, `</div>`, `</div>`, `<div hidden>`, `<div class=compare>`, `<div class=grid-cols-3>`, `<span>`, `</span>`,
		`<span class=block>`, `<span aria-hidden=true>`, `<span class=sr-only>No</span>`, `<i class=fa-check></i>`, `<svg class=x></svg>`,
		`<i class=material-icons>close</i>`, `<img alt="A long account of the pear harvest">`, `<img class=emoji alt=x>`, `<i class=up></i>`,
		`<div role=img aria-label="4 stars">`, `<b data-cfemail=00614062>`, `<a class=card href=/b>`, `</a>`, `<h2>`, `<p>`, `<li>`, `<dd>`,
		`<table><tr><th>A<th>B<tr><td>`, `<td colspan=2>`, `<td>`, `</table>`, `<figure>`, `<figcaption>`, `<pre>`, `</pre>`, `<code>`,
		`<div class=toolbar>`, `<label>`, `<select><option>$4</select>`, `<input type=radio>`, `<button>`, `$`, `.33`, `4`, `9%`, ` `, `See:`,
		`<span aria-hidden=true>✓</span>`, `<span class=down>9%</span>`, `<div class=sizes>`, `<div>$</div>`, `<div>4</div>`, prose, rowsOf(",Sun,Shade", "Elm,+,!", "Ash,4 m,+"), boxes("Oak,+,!"),
	}
	random := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		var markup strings.Builder
		for range 2 + random.IntN(20) {
			markup.WriteString(parts[random.IntN(len(parts))])
		}
		func() {
			defer func() {
				if fault := recover(); fault != nil {
					t.Fatalf("%s: %v", markup.String(), fault)
				}
			}()
			if got := written(parsed("<p>FIRST</p>" + markup.String())); !strings.Contains(got, "FIRST") {
				t.Fatalf("%s: got %s", markup.String(), got)
			}
		}()
	}
}
