package normalise_test

import (
	"fmt"
	"strings"
	"testing"
)

// plans is a table of three rows, of which the later ones hold the two cells.
func plans(a, b string) string {
	return `<table><tr><th>Tree<th>Sun<th>Shade<tr><td>Elm<td>` + a + `<td>` + b + `<tr><td>Ash<td>` + a + `<td>` + b + `</table>`
}

func TestATickIsToldFromACrossHoweverItIsDrawn(t *testing.T) {
	for _, c := range [][3]string{
		{`<svg><use xlink:href="/s.svg#i-check"/></svg>`, `<svg><use href="#spec-no"></use></svg>`, "✓ | ✗"},
		{`<svg data-testid=CheckCircleIcon></svg>`, `<svg data-icon=xmark></svg>`, "✓ | ✗"},
		{`<img src=/i/tick-green@2x.png?v=3>`, `<img src=/i/icon_x.svg>`, "✓ | ✗"},
		{`<img src="data:," data-src=yes.gif alt=yes.gif>`, `<img src=a/not-included.png alt="">`, "✓ | ✗"},
		{`<span aria-hidden=true><i class="ri-check-line translate-x-2"></i></span>`, `<i class="fa fa-check disabled"></i>`, "✓ | ✗"},
		{`<span class=feature--yes><i></i></span>`, `<i data-feather=minus></i>`, "✓ | –"},
		{`<ion-icon name=checkmark-outline></ion-icon>`, `<i class="iconfont icon-close"></i>`, "✓ | ✗"},
		{`<svg></svg><span class=sr-only>Included in Basic</span>`, `<svg title=Нет></svg>`, "Included in Basic | Нет"},
		{`<i class=fa-check hidden></i><i class=fa-times></i>`, `<svg class=check style=display:none></svg>4`, "✗ | 4"},
		{`<img alt=Linux><img alt=macOS>`, `<a href=b.pdf><img alt=PDF></a>`, "Linux, macOS | [PDF](https://example.com/a/b.pdf)"},
		{`<i class=fa-check></i> to 4 m`, `<i class=fa-times></i> No`, "✓ to 4 m | No"},
		{`<span aria-hidden=true>✔</span>`, `<span aria-hidden=true>×</span>`, "✓ | ✗"},
		{`<span style="background:url('/i/tick.png')"></span>`, `<span data-value=false>&nbsp;</span>`, "✓ | ✗"},
		{`<button aria-label=Included><svg></svg></button>`, `<button aria-label="Not included"><svg></svg></button>`, "Included | Not included"},
		{`<progress value=7 max=10></progress>`, `<meter value=0.25>low</meter>`, "70% | 25%"},
		// What does not say what it is, is only told apart.
		{`<img src=ripe-2.png>`, `<img src=not-ripe-2.png>`, `\[ripe\] | \[not ripe\]`},
		{`<svg class=text-green-500><path d=M1/></svg>`, `<svg class=text-red-500><path d=M2/></svg>`, `\[green icon\] | \[red icon\]`},
		{`<svg><path d=M1/></svg>`, `<svg><path d=M2/></svg>`, `\[icon\] | \[icon 2\]`},
		{`<i class=iconfont>&#xe60a;</i>`, `<i class=iconfont>&#xe60b;</i>`, `[icon] | [icon 2]`},
		{`<div class=s-on></div>`, `<div class=s-off></div>`, `[s on] | [s off]`},
		{`<span class=value></span>`, `4`, " | 4"},
		{`<img src=spacer.gif>`, `<button><i class=fa-times></i></button>4`, " | 4"},
	} {
		got := strings.NewReplacer(`\[`, "[", `\]`, "]").Replace(written(parsed(plans(c[0], c[1]))))
		if want := "| Elm | " + strings.NewReplacer(`\[`, "[", `\]`, "]").Replace(c[2]) + " |"; !strings.Contains(got, want) {
			t.Errorf("%s, %s: no %s in\n%s", c[0], c[1], want, got)
		}
	}
	const logo = `<table><tr><th>Nursery<th>Trees<tr><td><img src=%s.png alt=Elmway><a href=b>Visit</a><td>4</table>`
	expect(t, "| Elmway [Visit]", true, fmt.Sprintf(logo, "elmway-logo"))
	expect(t, "Elmway", false, fmt.Sprintf(logo, "photo"))
	expect(t, "✓ | ✗", true, `<table><tr><td><td>Sun<td>Shade<tr><td>Elm<td class=yes><td class=no></table>`)
	expect(t, "[", false, `<table><tr><th>Tree<th>Photo<tr><td>Elm<td><img src=elm.jpg><tr><td>Ash<td><img src=ash.jpg></table>`)
}

func TestAListSaysWhatItDenies(t *testing.T) {
	check(t, [][2]string{
		{`<ul><li><i class=fa-check></i>Pruning<li><i class=fa-times></i>Felling</ul>`, "- ✓ Pruning⏎- ✗ Felling"},
		{`<ul><li><div><svg class=lucide-check></svg></div><p>Pruning<li><div><svg class=lucide-x></svg></div><p>Felling</ul>`, "- ✓ Pruning⏎- ✗ Felling"},
		{`<div><div class=f><p>Pruning</p><img src=yes.png></div><div class=f><p>Felling</p><img src=no.png></div></div>`, "Pruning ✓⏎⏎Felling ✗"},
		{`<ul><li><svg class=x></svg><span class=sr-only>Not included</span>Felling</ul>`, "- ✗ Felling"},
		{`<dl><dt>Sun<dd><i class=fa-check></i><dt>Shade<dd><i class=fa-times></i></dl>`, "**Sun**⏎⏎✓⏎⏎**Shade**⏎⏎✗"},
		{`<ul><li><i class=fa-check></i>Pruning<li><i class=fa-check></i>Felling</ul>`, "- Pruning⏎- Felling"},
		{`<ul><li>Pears<i class=close></i><li>Plums<i class=close></i></ul><div><i class=close></i>Frost tonight</div>`, "- Pears⏎- Plums⏎⏎Frost tonight"},
		{`<ul><li><i class=flag-no></i>Norsk<li><img src=clear.png>Like</ul>`, "- Norsk⏎- Like"},
	})
}

func TestAnIconQualifiesAFigureOrAName(t *testing.T) {
	check(t, [][2]string{
		{`<p>Yield <i class="fa fa-arrow-down"></i> 9%<p><span>4.1%</span><svg class=lucide-trending-up></svg>`, "Yield ▼ 9%⏎⏎4.1% ▲"},
		{`<p><span class=material-icons>arrow_downward</span>9%<p><i class=caret-down></i> -9%`, "▼ 9%⏎⏎-9%"},
		{`<p>Yield fell <span aria-hidden=true>↓</span><span class=sr-only>by</span> 4%<p>Down <img src=arrow_down.gif> 9% on the year, to 4,100 tonnes in all.`,
			"Yield fell ▼ 4%⏎⏎Down ▼ 9% on the year, to 4,100 tonnes in all."},
		{`<p><b class=is-negative>9.1%</b><p><span class=count-down>5%</span><p><span class=down>-2%</span>`, "**▼ 9.1%**⏎⏎5%⏎⏎-2%"},
		{`<p><a href=b>Budding<svg aria-label=Deprecated></svg></a> <a href=c>Wax<svg aria-label=External></svg></a>`, "[Budding [Deprecated]](b) [Wax](c)"},
		{`<p>2024 <i class=chevron-down></i><p><i class=vote-up></i>97%`, "2024⏎⏎97%"},
		{`<p><code>graft()</code> <svg><title>Nightly only</title></svg><p>Budding <i title=Deprecated></i>`, "`graft()` [Nightly only]⏎⏎Budding [Deprecated]"},
		{`<p><code>graft()</code><i title=Copy></i><p><i title=Calendar></i> 4 May<p><i title=Beta></i> Beta`, "`graft()`⏎⏎4 May⏎⏎Beta"},
		{`<p>Open <svg aria-label=Settings></svg> first.`, "Open [Settings] first."},
		{`<div><svg></svg><svg></svg><p class=sr-only>4 out of 5 stars</p></div><p>Crisp`, "4 out of 5 stars⏎⏎Crisp"},
		{`<div role=img aria-label="4 stars"> <i></i> </div><p>Rate <i title="1 star"></i><i title="2 stars"></i>`, "4 stars⏎⏎Rate"},
	})
}

const prose = `<p>A graft joins the shoot of one tree to the roots of another, and takes a year.</p>`

func TestAPictureInRunningTextGivesItsDescription(t *testing.T) {
	const alt = "Whip and tongue: two cuts of 4 cm, bound with tape"
	const img = `<img src=a.png alt="` + alt + `">`
	expect(t, "[Image: "+alt, true, prose+img, prose+`<p><a href=big.png>`+img+`</a>`, `<h2>Cuts</h2><div>`+img+`</div>`,
		prose+`<figure>`+img+`<figcaption>Figure 3</figcaption></figure>`, `<p>As follows:<br>`+img,
		prose+`<svg role=img aria-label="`+alt+`"></svg>`, prose+`<div role=img aria-label="`+alt+`"></div>`, plans("4", img))
	expect(t, "Image", false, img, prose+`<a href=/other>`+img+`</a>`, prose+`<div hidden>`+prose+img+`</div>`,
		prose+`<figure>`+img+`<figcaption>`+alt+`.</figcaption></figure>`, `<title>`+alt+`</title>`+prose+img,
		prose+`<img width=40 alt="`+alt+`">`, prose+`<div class=avatar>`+img+`</div>`, prose+`<img alt="A pear tree">`,
		prose+`<img src=whip-and-tongue-graft-in-may-2.jpg alt="Whip and tongue graft in May">`, `<p>见下图：<img alt="在这里插入图片描述">`)
	check(t, [][2]string{{`<p>流程如下：</p><p><img alt="先削接穗，再切砧木"></p>`, "流程如下：⏎[Image: 先削接穗，再切砧木]"}})
}

func TestUnseenTextIsBounded(t *testing.T) {
	var pictures, icons, links strings.Builder
	for i := range 500 {
		fmt.Fprintf(&pictures, `%s<img alt="%d %s">`, prose, i, strings.Repeat("zzz ", 500))
		fmt.Fprintf(&icons, `<tr><td>a<td><i title="%d %s"></i>`, i, strings.Repeat("z", 30))
		fmt.Fprintf(&links, `%s<a class=card href=/b title="%d %s"></a>`, prose, i, strings.Repeat("zzz ", 500))
	}
	for _, markup := range []string{pictures.String(), "<table><tr><th>A<th>B" + icons.String(), links.String()} {
		if got := strings.Count(written(parsed(markup)), "z"); got < 1000 || got > 3000 {
			t.Errorf("%d unseen letters: %s", got, shortened(markup))
		}
	}
}

func TestALinkWithNoTextStaysIfItIsACard(t *testing.T) {
	const sentence = "A graft joins the shoot of one tree to the roots of another, and takes a year.⏎⏎"
	check(t, [][2]string{
		{prose + `<div class=bookmark><a href=b data-title="Grafting wax"><span></span></a></div>`, sentence + "[Grafting wax](b)"},
		{prose + `<a class=link-card href=https://example.org/b></a>`, sentence + "[example.org](https://example.org/b)"},
		{`<p>Watch it here:<p><a href=b><img alt="A whip graft"></a>`, "Watch it here:⏎⏎[A whip graft](b)"},
		{`<div><a href=b aria-label=Read></a><h3>Wax</h3><p>Keeps it dry</div>`, "### [Wax](b)⏎⏎Keeps it dry"},
		{`<div class=link-card data-url=b data-title=Wax></div>`, "[Link: Wax](b)"},
		{`<p>Share: <a href=b title="Send by mail"></a><p>Look:<p><a href=b.jpg><img alt="A pear"></a>`, "Share:⏎⏎Look:"},
	})
}
