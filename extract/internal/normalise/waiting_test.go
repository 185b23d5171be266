package normalise_test

import (
	"strings"
	"testing"
)

const (
	sentence  = "<p>The north gate is closed on Friday while the lane is resurfaced.</p>"
	paragraph = "<p>" + longProse + "</p>"
	story     = "<article><h1>Title</h1>" + paragraph + paragraph + paragraph + paragraph + "</article>"
)

func afterStory(markups ...string) []string {
	for i := range markups {
		markups[i] = story + markups[i]
	}
	return markups
}

func TestAPanelIsKeptOnlyIfAReaderCanOpenIt(t *testing.T) {
	accordion := func(label, panel string) string {
		return strings.Repeat("<section>"+label+panel+"</section>", 3)
	}
	expect(t, "MARK", true, afterStory(
		`<div hidden=until-found>MARK`,
		`<b role=tab></b><hr><div hidden role=tabpanel>MARK`,
		`<div hidden data-state=closed>MARK`,
		`<div hidden x-show=open>MARK`,
		`<p><a data-bs-target=#a></a><p hidden id=a>MARK`,
		`<p style=opacity:0 class=wow>MARK`,
		`<p style=visibility:hidden class=elementor-invisible>MARK`,
		`<p>Text <span class=more hidden>MARK</span><a href=#>Show</a>`,
		`<p>Text <a href=#>Show</a><span class=more hidden>MARK</span>`,
		`<p>Text <span class=more hidden>MARK</span></p><a href=#>Show</a>`,
		`<div class=tabs><div class=tab hidden>MARK`,
		`<div><div class="tab on"></div><div class=tab hidden>MARK`,
		`<div><div class=tab hidden>MARK</div><div class="tab on"></div>`,
		`<div><h3>Why?</h3><p class=answer hidden>MARK`,
		`<div><p class=answer hidden>MARK</p><b>Show</b>`,
		`<div><p class=q>Why?</p><p class=answer hidden>MARK`,
		`<div><p><a href=#>Why?</a></p><p class=answer hidden>MARK`,
		`<div class=faq><h3>Why?</h3><p hidden>MARK`,
		`<div class=faq><div>Why?</div><div hidden>MARK`,
		`<div><div class=toggle>Why?</div><div hidden>MARK`,
		`<div><h3><button>Why?</button></h3><div><div hidden>MARK`,
		`<div><b aria-expanded=false>Why?</b><div hidden>MARK`,
		`<div><b onclick=open()>Why?</b><div hidden>MARK`,
		`<div><a href=javascript:;>Why?</a><div hidden>MARK`,
		accordion(`<h3>Why?</h3>`, `<div class=x hidden>MARK`+sentence+`</div>`),
	)...)
	expect(t, "MARK", false, afterStory(
		`<div hidden role=region>MARK`,
		`<div hidden aria-labelledby=a>MARK`,
		`<div hidden class=menu role=tabpanel>MARK`,
		`<noscript role=tabpanel>MARK</noscript>`,
		`<p>Text <span hidden data-state=closed>MARK`,
		`<p><a data-target=#></a><p hidden>MARK`,
		`<p style=opacity:0 data-id=1 scroll=no>MARK`,
		`<p>Text <span class=more hidden>MARK</span> and more`,
		`<p>Text <span hidden>MARK</span><a href=#>Show</a>`,
		`<p>Text <span class=more style=opacity:0>MARK</span><a href=#>Show</a>`,
		`<div><div class=tab hidden>MARK`,
		`<div><section class=tab></section><div class=tab hidden>MARK`,
		`<div><div></div><div id=tab hidden>MARK`,
		`<div><div class=x></div><div class=tab hidden>MARK`,
		`<div><div class=page></div><div class=page hidden>MARK`,
		`<div><h3>Why?</h3><div class=body-page hidden>MARK`,
		`<div><p>Why?</p><p class=answer hidden>MARK`,
		`<div><h3 hidden>Why?</h3><p class=answer hidden>MARK`,
		`<div><h3>`+longProse+longProse+`</h3><p class=answer hidden>MARK`,
		`<div class=faq><div>Why?</div><p hidden>MARK`,
		`<div class=faq><div hidden>MARK`,
		`<div><div class=toggle>Why?</div><p hidden>MARK`,
		`<div><button>Why?</button><section><div hidden>MARK`,
		`<div><button>Why?</button><div><div><div><div hidden>MARK`,
		`<div><button>Why?</button><div><div hidden>MARK</div>Text`,
		`<div><b href=#>Why?</b><div hidden>MARK`,
		`<div role=tabpanel hidden>Text<p hidden>MARK`,
		`<div role=tabpanel hidden><p hidden>MARK</p>Text`,
		accordion(`<h3>Why?</h3>`, `<div class=x hidden>MARK</div>`),
		accordion(`<h3>Why?</h3>`, `<div hidden>MARK`+sentence+`</div>`),
		accordion(``, `<div class=x hidden>`+sentence+`</div>`)+`<h3>Why?</h3><div class=x hidden>MARK`+sentence,
	)...)
}

func TestUtilityClassesStandForTheirStyles(t *testing.T) {
	for classes, kept := range map[string]bool{
		"invisible": false, "d-none": false, "d-none d-md-flex": true, "hidden xl:grid": true, "sr-only sm:not-sr-only": true,
		"hidden md:flex-row": false, "hidden print:block": false, "hidden 2xl:block": false, "overflow-hidden": true,
	} {
		expect(t, "MARK", kept, story+`<p class="`+classes+`">MARK`)
	}
	check(t, [][2]string{
		{`<span data-as=div>a</span>b<span data-as=i>c</span><span data-a-strike=false>d</span>`, "a⏎⏎bcd"},
		{`<p class=line-through>a`, "a"},
		{linkedSheet + `<p class=line-through>a<i>b</i><p class=line-through><i>a</i>b`, "~~ab~~⏎⏎~~ab~~"},
	})
}

func TestHiddenTextComesBackOnlyWhenItIsThePage(t *testing.T) {
	const short, body = "<p>MARK</p>" + paragraph, "<p>MARK</p>" + paragraph + paragraph + paragraph + paragraph
	links := strings.Repeat("<a href=b>A link to a story</a> ", 6)
	described := func(name, text string) string {
		return `<meta name=` + name + ` content="` + text + `"><h1>Title</h1>` + sentence + `<div hidden>` + body
	}
	expect(t, "MARK", true,
		`Loading<div hidden>`+short,
		`Loading<div hidden>MARK `+links,
		`Loading<div class=modal-content hidden>`+short,
		`<div hidden><div hidden>`+short,
		`<div hidden>`+short+`</div><div hidden>`+sentence,
		`<div class=x hidden>`+paragraph+`</div><div class=x hidden>MARK</div>`,
		`<nav>`+paragraph+`</nav><footer>`+paragraph+`</footer><div hidden>`+short,
		`<div class=footer>`+paragraph+`</div><div hidden>`+short,
		`<h1>`+longProse+`</h1><div hidden>`+short,
		links+`<div hidden>`+short,
		sentence+`<div hidden><h1>Title</h1>`+short,
		sentence+`<main hidden>`+short,
		sentence+`<article hidden>`+short,
		`<h1>Title</h1>`+sentence+`<div hidden><h1>Title</h1>`+body+paragraph,
		`<h1>Title</h1>`+paragraph+`<article hidden>`+body,
		sentence+`<div class=content style=opacity:0>`+short,
		sentence+`<div class=content aria-hidden=true>`+short,
		sentence+`<main><div hidden>`+body,
		sentence+`<article><div hidden>`+body,
		described("og:description", longProse),
	)
	expect(t, "MARK", false,
		`Loading<div hidden>MARK, which is short`,
		`Loading<div class=modal hidden>`+short,
		`Loading<p style=font-size:0>MARK `+longProse,
		`<div hidden>`+paragraph+`</div><div hidden>MARK</div>`,
		`<div class=x hidden>`+paragraph+`</div><div class=y hidden>MARK</div>`,
		`<div class=x hidden>`+paragraph+`</div><div class=x style=opacity:0>MARK</div>`,
		`<div class=x hidden>`+paragraph+`</div><div><div class=x hidden>MARK</div>`,
		links+`<div hidden>MARK `+links,
		sentence+`<div hidden>`+body,
		`<div class=footer-content>`+paragraph+`</div><div hidden>`+short,
		`<div class=footer>`+paragraph+paragraph+paragraph+`</div><div hidden>`+body,
		`<body class=nav>`+paragraph+`<div hidden>`+short,
		`<span>The north gate is closed</span> <span>on Friday for repairs</span><div hidden>`+short,
		paragraph+sentence+`<div hidden><h1>Title</h1>`+short,
		`<h1>Title</h1>`+sentence+`<div hidden><h1>Title</h1>`+short,
		`<main>`+sentence+`</main><div hidden><h1>Title</h1>`+body+paragraph,
		`<h1>Title</h1>`+paragraph+sentence+`<div hidden><h1>Title</h1>`+strings.Repeat(body, 5),
		`<h1>Title</h1>`+sentence+`<div hidden>`+body+paragraph,
		`<h1>Title</h1>`+sentence+`<div class=content hidden><p>MARK `+tooLong,
		sentence+`<div class=content hidden>`+short,
		paragraph+sentence+`<div class=content style=opacity:0>`+short,
		`<main>`+sentence+`</main><div class=content style=opacity:0>`+short,
		sentence+`<div style=opacity:0><h2>Overview</h2>`+short,
		sentence+`<div hidden><h2>Overview</h2>`+body,
		sentence+`<main><div hidden>`+short,
		`<body class=content><div class=footer-content><div><div>`+sentence+`</div></div></div><div hidden>`+body,
		story+sentence+`<main><div hidden>`+body,
		described("description", "The orchard"),
		described("description", "Another text altogether, which is long enough to be compared with the opening of the body."),
		described("keywords", longProse),
	)
}

func TestWhatIsWrittenForBothTheEyeAndTheEarIsReadOnce(t *testing.T) {
	const spoken, unspoken = `<span class=sr-only>`, `<span aria-hidden=true>`
	for markup, want := range map[string]string{
		spoken + `12.99</span><i>12</i><i>99</i><i> each</i>`:                   "12.99 each",
		spoken + `12.99</span><i>12</i><i>99</i><i></i>$`:                       "12.99$",
		spoken + `12.99</span>12<i>99</i>`:                                      "1299",
		spoken + `12.99</span><i hidden>12</i><i>99</i>`:                        "99",
		spoken + `Buy now</span><i>a</i><i>b</i>`:                               "ab",
		`<span hidden>12.99</span><i>12</i><i>99</i>`:                           "1299",
		spoken + `12.99 ` + longProse + `</span><i>12</i><i>99</i>`:             "1299",
		spoken + `1 2</span><i>1 pear is in the first basket </i><i>2</i>`:      "1 pear is in the first basket 2",
		spoken + `1-6</span><i>1</i><i>a</i><i>b</i><i>c</i><i>d</i><i>6</i>`:   "1abcd6",
		spoken + `1.2</span><i>1</i><i>2</i>` + spoken + `1.2</span>`:           "1.2",
		spoken + `Tuesday</span>` + unspoken + `Tue</span>`:                     "Tue",
		unspoken + `Tue</span>` + spoken + `Tuesday</span>`:                     "Tue",
		unspoken + `4.5</span> stars`:                                           "4.5 stars",
		unspoken + `4.5</span><i hidden>4.5</i>`:                                "4.5",
		`Rated 4.5<b>` + unspoken + `4.5</span></b>`:                            "Rated 4.5",
		`4.5</p><p>` + unspoken + `4.5</span>`:                                  "4.5|4.5",
		`4` + unspoken + `.</span>5` + unspoken + `,</span>0`:                   "4.5,0",
		`a` + unspoken + `4 ` + longProse + `</span>`:                           "a",
		`a` + unspoken + `4 ` + tooLong + `</span>`:                             "a",
		`<b aria-label=x>a` + unspoken + `→</span><i aria-hidden=true>face</i>`: "a",
		`a<h2 aria-hidden=true>Pears</h2>`:                                      "a|Pears",
		`a</p><a aria-hidden=true href=b><h2>Pears</h2></a>`:                    "a|Pears",
		`a</p><div aria-hidden=true><h2>Pears</h2></div>`:                       "a",
		`a<a aria-hidden=true tabindex=-1 href=b>More</a>`:                      "a",
		`a<a aria-hidden=true href=b>` + longProse + `</a>`:                     "a",
		`a</p>` + spoken + `b</span><p aria-hidden=true>c`:                      "a",
	} {
		if got, _ := afterStyles(t, sentence+"<p>"+markup); !strings.HasSuffix(got, "resurfaced.|"+want) {
			t.Errorf("%s gives %q, want %q", shortened(markup), shortened(got), want)
		}
	}
}

func TestGapsPartWordsButNotThePiecesOfOne(t *testing.T) {
	for pieces, want := range map[string]string{
		"ab|cd": "ab cd", "ab |cd": "ab cd", "ab| cd": "ab cd", "12|%": "12%", "(|ab": "(ab", "$|ab": "$ ab", "12.|99": "12.99", "No.|99": "No. 99",
		"12|99": "12 99", "T|he": "The", "A|Big": "A Big", "4|kg": "4 kg", "AB|C": "AB C",
	} {
		if got, _ := afterStyles(t, `<div style=display:flex><i><b>`+strings.ReplaceAll(pieces, "|", "</b></i><i><b>")); got != want {
			t.Errorf("%q in a row gives %q, want %q", pieces, got, want)
		}
	}
	for markup, want := range map[string]string{
		`<i class=a>12</i><i class=b>$3</i>`:     "12 $3",
		`<i class=a>12</i><i class=b>Apr</i>`:    "12 Apr",
		`<i class=a>Row</i><i class=b>12</i>`:    "Row 12",
		`<i class=a>12</i><i class=b>kg</i>`:     "12kg",
		`<i class=a>US</i><i class=b>$3</i>`:     "US$3",
		`<i class=a>US</i><i class=b>SR</i>`:     "USSR",
		`<i class=a>MP</i><i class=b>3</i>`:      "MP3",
		`<i class=a>20</i><i class=b>26</i> on`:  "2026 on",
		`<i class=a>10</i><sub>2</sub>`:          "102",
		`<sub>10</sub><i class=a>2</i>`:          "102",
		`<sup>10</sup><i class=a>2</i>`:          "102",
		`20<i class=b>26</i>`:                    "2026",
		`<i class=flex-x><b>ab</b><b>cd</b></i>`: "abcd",
		`<b style=float:left>T</b>HE END`:        "THE END",
		`ab<b style=display:block></b>cd`:        "abcd",
		`<s style=text-decoration:line-through>a</s><strike style=text-decoration:line-through>b</strike>`: "ab",
		`<div style=text-decoration:line-through><p style=text-decoration:line-through>a<i>b</i>`:          "~ab~",
		"<p style=white-space:pre-wrap><i>a</i>\n<i>b</i>":                                                 "a|b",
	} {
		if got, _ := afterStyles(t, linkedSheet+"<div>"+markup); got != want {
			t.Errorf("%s gives %q, want %q", markup, got, want)
		}
	}
}

func TestAHiddenTextReplacesOnlyItsOwnTeaser(t *testing.T) {
	const start = "The north gate is closed on Friday while"
	const more = `<a href=#>more</a>`
	expect(t, "MARK", true, afterStory(
		`<div><span>`+start+`…`+more+`</span><span hidden>`+start+` MARK</span></div>`,
		`<div><p>`+start+`...</p><p hidden>`+start+` MARK</p>`+more+`</div>`,
	)...)
	expect(t, "MARK", false, afterStory(
		`<div><p>`+start+`…</p><p hidden>`+start+` MARK</p></div>`,
		`<div><p>`+start+`…</p><p hidden>Another text. MARK</p>`+more+`</div>`,
		`<div><p>`+start+`</p><p hidden>`+start+` MARK</p>`+more+`</div>`,
		`<div><p>`+start+`…</p><p class=sr-only>`+start+` MARK</p>`+more+`</div>`,
	)...)
}
