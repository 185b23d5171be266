package content

import (
	"strings"
	"testing"
)

func TestALabelIsNoSentence(t *testing.T) {
	for markup, want := range map[string]bool{
		`2 May 2024`: true,
		`Posted by the keeper of the gauges, in Notices, on 2 May 2024 at dawn`:       true,
		`The gauges were read on 2 May 2024, and the level had not moved at all.`:     false,
		`The ferry now costs $5, and the bus that meets it at the pier is still free`: false,
		`<figcaption>The pier</figcaption>`:                                           false,
	} {
		if _, d := decided(t, anArticle, `<div p=.5>`+markup); d.isLabel(0) != want {
			t.Errorf("%s: is a label: %v", markup, !want)
		}
	}
}

func TestLabelsShareTheFateOfTheirText(t *testing.T) {
	thread := func(post string) string {
		return menu + `<div><h1 p=.5>Tides</h1>` + each(4, `<div class=post>`+post+`</div>`) + `</div>`
	}
	const body, date = `<p p=.95 keep>……</p>`, `<div class=date p=.9 keep>2 May 2024</div>`
	const card = `<div class=user p=.02 keep><a href=/u/#>heron#</a></div>`
	checkFates(t, []fateCase{
		{"a post keeps its likeliest name and date", aThread, thread(`<div class=user><p p=.1 keep>heron#</p><b p=.07 drop>Member #</b></div><div class=author p=.13 drop>1,204</div><div class=joined p=.06 drop>2 May 2019</div><div class=on p=.1 keep>3 May 2024</div>` + body)},
		{"a name with digits is a name", aThread, thread(date + `<div class=user p=.1 keep>#o1987</div>` + body)},
		{"a linked name beats a badge", aThread, thread(body + date + card + `<div class=member p=.9>Three badges #</div>`)},
		{"no second name", aThread, thread(`<div class=user p=.9 keep>heron#</div><div class=member p=.1 drop>Senior #</div>` + date + body)},
		{"a quoted name is not the post's", aThread, thread(date + `<div class=user p=.08 keep>heron#</div><blockquote p=.9><div class=author>teal#</div></blockquote>` + body)},
		{"nor is the day that its author joined", aThread, thread(date + `<div class=user p=.07 keep>heron#</div><div class=author p=.11 drop>Joined 2 May 2019</div>` + body)},
		{"a question is signed as its answers are", aThread, `<h1 p=.5>Tides</h1>` + body + each(1, card) + each(4, `<div class=answer>`+body+date+card+`</div>`)},
		{"a name goes with its comment", anArticle, story("") + each(4, `<div class=c><div class=author p=.9 drop=with-subject>heron#</div><p p=.02 drop>…</p></div>`)},
		{"a price goes with its product", aShop, story("") + each(4, `<div class=c><div p=.02 drop>Toaster, the model called #</div><div class=box><div class=price p=.9 drop>$24</div><p p=.02>Buy</p></div></div>`)},
		{"a role keeps its actor", aListing, story(each(3, `<div class=c><div p=.05 keep>2 Herons #</div><p p=.9 keep>The keeper #</p></div>`))},
		{"the page's own price stays", aShop, `<h1 p=.5>Kettle</h1><div class=c><div p=.02>Ask us about delivery by sea</div><div p=.9 keep>$24</div></div><div class=c><div p=.02>Ask us about delivery by road</div><p p=.02>Go</p></div>` + body},
		{"so does an attachment", anArticle, story(each(3, `<div class=c><div p=.01>Ask us about the form called #</div><p p=.9 keep><a href=/#.pdf>Form #</a></p></div>`))},
		{"and a record that is only labels", aListing, story(each(3, `<div class=c p=.9 keep><div>3 May 2024</div><div class=status>Open #</div></div>`))},
	})
}

func TestCaptions(t *testing.T) {
	const caption = `The new wall, seen from the pier`
	checkFates(t, []fateCase{
		{"one in the text stays", anArticle, story(`<figcaption p=.05 keep>` + caption + `</figcaption>`)},
		{"so does one under the headline", anArticle, `<h1 p=.1>Tides</h1><figcaption p=.05 keep>` + caption + `</figcaption><p p=.95>………</p>`},
		{"a bare credit goes", anArticle, story(`<figcaption p=.9 drop=credit>Photograph: Heron for Weirworks</figcaption><figcaption p=.9 drop>Heron/Getty Images</figcaption>`)},
		{"not a caption that ends in one", anArticle, story(`<figcaption p=.05 keep>The new wall at dawn. Heron/Getty</figcaption>`)},
		{"one after the text goes", anArticle, story("") + menu + `<figcaption p=.05 drop>` + caption + `</figcaption>`},
		{"and an advert's", anArticle, story(`<div class=promo><figcaption p=.05 drop>` + caption + `</figcaption></div>`)},
	})
}

func TestDocumentsFollowTheirText(t *testing.T) {
	files := each(5, `<p><a href=/#.xlsx>List #</a></p>`)
	checkFates(t, []fateCase{
		{"all of them", anArticle, story("") + `<div p=.02>Files</div><div p=.02 keep>` + files + `</div>`},
		{"not those far off", anArticle, story("") + menu + `<div p=.02 drop>` + files + `</div>`},
	})
}

func TestHeadingsShareTheFateOfTheirSection(t *testing.T) {
	checkFates(t, []fateCase{
		{"a heading stays with its text", anArticle, story(`<h2 p=.1 keep>Fares</h2><h3 p=.1 keep>Return</h3>`)},
		{"a subtitle stays above the byline", anArticle, `<h1 p=.5>Tides</h1><h3 p=.1 keep>What the books say</h3><div p=.01>Follow</div><p p=.95>………</p>`},
		{"a hopeless one goes", anArticle, story(`<h2 p=.02 drop>Advertisement</h2>`)},
		{"so does a doubtful one with nothing under it", anArticle, story(`<h2 p=.1 drop>Sponsored</h2><h2 p=.9 keep>Fares</h2>`)},
		{"a heading goes with its section", aListing, story(`<h2 p=.4 drop=with-subject>More</h2><div p=.01>…</div><h2 p=.6 keep>Fares</h2>`)},
		{"a likely one brings its section", aListing, story(`<h2 p=.9 keep>Benefits</h2><div p=.01 keep>…</div><h2 p=.9>Fares</h2>`)},
		{"so does a sibling of the lead, over a list", anArticle, `<h1 p=.5>Tides</h1><p p=.95>………………</p><h2 p=.1 keep>Further logs</h2><ul p=.1 keep>` + each(3, `<li><a href=/#>Log #</a>`) + `</ul>`},
		{"unless it announces teasers", anArticle, `<h1 p=.5>Tides</h1><p p=.95>………………</p><h2 p=.1 drop>Most read</h2><ul p=.1 drop>` + each(3, `<li><a href=/#>Log #</a>`) + `</ul>`},
		{"a line that ends in a colon stays with the next", anArticle, story(`<div p=.1 keep>Files:</div>`)},
		{"but no promotion", aListing, story(`<h2 p=.9 drop>Offers</h2><div class=promo p=.01 drop>…</div><h2 p=.9>Fares</h2>`)},
		{"nor the rest of the page", aListing, story("") + `<div><h2 p=.9 keep>Benefits</h2><p p=.01 keep>…</p></div><div p=.01 drop>…</div>`},
		{"one that never had a section stays", aListing, story(`<h2 p=.4 keep>Part one</h2><h2 p=.6 keep>Fares</h2>`)},
		{"a subsection keeps it", aListing, story(`<h2 p=.4 keep>More</h2><div p=.01 drop>…</div><h3 p=.9 keep>Fares</h3>`)},
		{"a link needs none", aListing, story(`<h2 p=.4 keep><a href=/a>Ferry late</a></h2><div p=.01>…</div><h2 p=.4>Fares</h2>`)},
		{"a term stays with its definition", anArticle, story(`<dl><dt p=.01 keep>ebb</dt><dd p=.9>……</dd><dt p=.01 drop>flood</dt></dl>`)},
		{"and goes with it", anArticle, story(`<dl drop><dt p=.01>ebb</dt><dd p=.01>…</dd></dl>`)},
	})
}

func TestCopies(t *testing.T) {
	const notice, paragraph = "Please sign in or make an account if you would like to join the talk", "The level was read at dawn, and it had not moved since the night before, said keeper #."
	post := func(more string) string {
		return `<div class=post><div class=user p=.9 keep>heron</div><p p=.95>…</p><div class=date p=.9>2 May 2024</div>` + more + `</div>`
	}
	checkFates(t, []fateCase{
		{"the title is printed above the body", anArticle, story(`<p p=.9 drop>Tides</p><pre p=.9 keep>Tides</pre><ul><li p=.9 keep>Tides</ul>`)},
		{"even from a list", anArticle, `<ul p=.9><li><h1 drop=title>Tides</h1><li keep>……</ul>`},
		{"a line without words is not a missing title", anArticle, `<p p=.9>……</p><p p=.9 keep>...</p>`},
		{"a post's second header", aThread, `<h1 p=.5>Tides</h1>` + post(`<div class=author p=.9 drop>heron</div>`) + post("")},
		{"a name at the end of a long post stays", aThread, `<h1 p=.5>Tides</h1>` + post(each(12, `<p p=.9>…</p>`)+`<div class=author p=.9 keep>heron</div>`) + post("")},
		{"so does a line that a post says twice", aThread, `<h1 p=.5>Tides</h1>` + post(strings.Repeat(`<p p=.9 keep>Row, row</p>`, 2)) + post("")},
		{"a notice under each post", aThread, `<h1 p=.5>Tides</h1>` + post(`<div p=.4 keep>`+notice+`</div>`) + post(`<div p=.4 drop>`+notice+`</div>`)},
		{"is kept once", aThread, `<h1 p=.5>Tides</h1>` + post(`<div p=.01 drop=cost>`+notice+`</div>`) + post(`<section p=.4 keep>`+notice+`</section>`)},
		{"a long date is no notice", aThread, `<h1 p=.5>Tides</h1>` + each(2, post(`<div p=.4 keep>Last edited by a moderator on Thursday, 2 May 2024</div>`))},
		{"a button under each post", aThread, `<h1 p=.5>Tides</h1>` + post(`<div p=.4 keep>Reply</div>`) + each(3, post(`<div p=.4 drop=copy>Reply</div>`))},
		{"not the key of a number", aThread, `<h1 p=.5>Tides</h1>` + each(4, post(`<section p=.4 keep>Views</section><p p=.4>12</p>`))},
		{"two posts may say the same", aThread, `<h1 p=.5>Tides</h1>` + each(2, post(`<div p=.9 keep>`+notice+`</div><section p=.4 keep>Thank you</section><blockquote p=.4 keep>`+notice+`!</blockquote>`))},
		{"a description for narrow screens", aShop, `<h1 p=.5>Kettle</h1><div class=wide><p p=.9 keep>` + paragraph + `</p></div><div class=narrow><p p=.9 drop>` + paragraph + `</p></div>`},
		{"stays if the other is dropped", aShop, `<h1 p=.5>Kettle</h1><div class=wide><p p=.01 drop>` + paragraph + `</p></div><div class=narrow><p p=.9 keep>` + paragraph + `</p></div>`},
		{"or differs in its marks", aShop, `<h1 p=.5>Kettle</h1><div p=.9 keep><p>` + paragraph + ` Keep it at 5</p><div>` + paragraph + ` Keep it at -5</div></div>`},
		{"short lines and code may come twice", aShop, `<h1 p=.5>Kettle</h1><div p=.9 keep><p>Steel</p><div>Steel</div><p>` + paragraph + `</p><pre>` + paragraph + `</pre></div>`},
		{"two cards may say the same", aListing, `<h1 p=.5>Kettles</h1>` + each(2, `<div class=card p=.9 keep><h3>Kettle #</h3><p>`+notice+", and then again, and again.</p></div>")},
		{"an article again, for search engines", anArticle, `<h1 p=.5>Tides</h1><div p=.9 keep>` + each(16, "<p>"+paragraph) + `</div><div p=.9 drop>` + each(16, paragraph) + `</div>`},
		{"after a long paragraph and a short line", anArticle, `<h1 p=.5>Tides</h1><div p=.9 keep><p>` + each(26, "Pier#a pier#b pier#c pier#d pier#e pier#f pier#g. ") + `<p>keeper h` + each(16, "<p>"+paragraph) + `</div><div p=.9 drop>` + each(16, paragraph) + `</div>`},
		{"not a listing of its lines", anArticle, `<h1 p=.5>Tides</h1><div p=.9 keep>` + each(16, "<p>"+paragraph) + `</div><pre p=.9 keep>` + each(16, paragraph) + `</pre>`},
		{"not one paragraph twice", anArticle, `<h1 p=.5>Tides</h1>` + strings.Repeat(`<p p=.9 keep>`+each(16, paragraph), 2)},
		{"unless the first copy is dropped", anArticle, `<h1 p=.5>Tides</h1><div p=.01 drop>` + each(16, "<p>"+paragraph) + `</div><div p=.9 keep>` + each(16, paragraph) + `</div>`},
		{"a copy that is dropped anyway keeps its reason", anArticle, menu + `<h1 p=.5>Tides</h1><div p=.9 keep>` + each(16, "<p>"+paragraph) + `</div><div p=.01 drop=cost>` + each(16, paragraph) + `</div>`},
		{"a second text that says more stays", anArticle, `<h1 p=.5>Tides</h1><div p=.9 keep>` + each(16, "<p>"+paragraph) + `</div><div p=.9 keep>` + each(22, paragraph) + `</div>`},
	})
}

func TestListsAndInterruptions(t *testing.T) {
	const teaser = `<div class=card><h3 p=.2 drop><a href="/other">The weir is to be rebuilt next spring</a></h3></div>`
	const entry = `<article><h3 p=.3><a href="/#">Inn #</a></h3><p p=.6 keep>………</p></article>`
	checkFates(t, []fateCase{
		{"a list of text after a paragraph", anArticle, story(`<ul p=.1 keep=with-subject><li>Oars<li>Rope</ul>`)},
		{"a list of links after a paragraph", anArticle, story(`<ul p=.1 drop><li><a href=/a>Oars</a><li><a href=/b>Rope</a></ul>`)},
		{"a teaser's heading in an article", anArticle, story(teaser)},
		{"a dialog in the footer", aShop, story("") + `<footer><div class=modal p=.8 drop><p>……</p><p>……</p></div></footer>`},
		{"a guide under its opening", anArticle, menu + `<h1 p=.5>Inns</h1><time p=.5>5 March 2024</time>` +
			`<p class=opening p=.95 keep>…………</p><div>` + each(20, entry) + `</div>`},
	})
}

func TestCreditsLeaveTheirCaptions(t *testing.T) {
	for caption, want := range map[string]string{
		`The weir at dawn, from the mill. Foto: Ann Reed`:               "The weir at dawn, from the mill.",
		`The weir at dawn, from the mill (Ann Reed/Getty Images)`:       "The weir at dawn, from the mill",
		`The weir at dawn, from the mill <i class=credit>Ann Reed</i>`:  "The weir at dawn, from the mill",
		`The weir at dawn, from the mill <i>Photo: <b>Ann Reed</b></i>`: "The weir at dawn, from the mill",
		`清晨从磨坊望见的水坝与河道。摄影：李明`:                                           "清晨从磨坊望见的水坝与河道。",
		`Levels of the river by year <i class=credit>Source: ONS</i>`:   "Levels of the river by year Source: ONS",
		`Support for the new weir (Reuters/Ipsos poll)`:                 "Support for the new weir (Reuters/Ipsos poll)",
		`Das Wehr am Morgen. Auf dem Foto: Ann Reed`:                    "Das Wehr am Morgen. Auf dem Foto: Ann Reed",
		`清晨的水坝与河道。摄影师李明，今年八十岁。`:                                         "清晨的水坝与河道。摄影师李明，今年八十岁。",
	} {
		_, got := selected(t, anArticle, story(`<figure p=.9><figcaption>`+caption+`</figcaption></figure>`))
		if !strings.Contains(got, want+" Gauge") {
			t.Errorf("%s: want %q in %q", caption, want, got)
		}
	}
}
