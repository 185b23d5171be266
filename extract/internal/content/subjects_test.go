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
		return menu + `<div><h1 p=.5>Tides</h1>` + each(3, `<div class=post>`+post+`</div>`) + `</div>`
	}
	const body, date = `<p p=.95 keep>……</p>`, `<div class=date p=.9 keep=region>2 May 2024</div>`
	const longDate = `Updated at the pier, by the keeper of gauge #, on 2 May 2024 at dawn`
	const listed, rank = `<ul p=.9><li class=user p=.06 keep=region>heron#<li>The pier at Leith</ul>`, `<div class=member p=.1 drop>Senior #</div>`
	checkFates(t, []fateCase{
		{"an entry keeps its time", anArticle, story(each(3, `<div class=entry><div class=time p=.4 keep>Hour #</div><div class=b p=.4 drop>Share</div>`+body+`</div>`))},
		{"a release keeps its version", anArticle, story(each(3, `<div class=entry><div p=.41 keep>v4.3.0</div>`+body+`</div>`))},
		{"an entry keeps a short line that is its own", anArticle, story(each(3, `<div class=entry><div p=.41 keep>Heron #</div>`+body+`</div>`))},
		{"not one that only one entry has", anArticle, story(`<div class=entry><div p=.41 drop>Advert</div>` + body + `</div><div class=entry>` + body + body + `</div>`)},
		{"such a line does not go with its text", anArticle, story(each(3, `<div class=entry><div p=.9 keep>Heron #</div><p p=.01 drop>…</p></div>`))},
		{"a post keeps its likeliest name and date", aThread, thread(`<div class=user><p p=.1 keep>heron#</p><b p=.07 drop>Member #</b></div><div class=author p=.13 drop>1,204</div><div class=joined p=.06 drop>2 May 2019</div><div class=on p=.1 keep>3 May 2024</div>` + body)},
		{"a name with digits is a name", aThread, thread(date + `<div class=user p=.1 keep>#o1987</div>` + body)},
		{"but not a hopeless one", aThread, thread(date + `<div class=user p=.02 drop>Profile #</div>` + body)},
		{"nor a second when it has one", aThread, thread(`<div class=user p=.9 keep>heron#</div><div class=member p=.1 drop>Senior #</div><div class=date p=.9>2 May 2024</div>` + body)},
		{"even if the one that it has is less likely", aThread, thread(date + listed + rank + body)},
		{"or comes later", aThread, thread(date + rank + listed + body)},
		{"nor one that it quotes", aThread, thread(date + `<div class=user p=.08 keep>heron#</div><blockquote p=.9><div class=author>teal#</div></blockquote>` + body)},
		{"nor the day that its author joined", aThread, thread(date + `<div class=user p=.07 keep>heron#</div><div class=author p=.11 drop>Joined 2 May 2019</div>` + body)},
		{"nor a sentence about its author", aThread, thread(date + `<div class=user p=.07 keep>heron#</div><div class=author p=.12 drop>…</div>` + body)},
		{"posts are signed on a page that starts with content", aThread, `<h1 p=.9>Tides</h1>` + each(3, `<div class=post><div class=user p=.1 keep>heron#</div>`+date+body+`</div>`)},
		{"a post keeps its quotation", aThread, thread(`<div class=date p=.9>2 May 2024</div><div class=quote p=.08 keep><div>teal# wrote:</div><div>…</div></div>` + body)},
		{"and each of several", aThread, thread(date + each(2, `<div class=quote p=.08 keep><div>teal# wrote:</div><p class=said>…</p></div>`) + body)},
		{"but not a hopeless quotation", aThread, thread(date + `<blockquote p=.02 drop>…</blockquote>` + body)},
		{"an article's entry does not", anArticle, story(each(3, `<div class=entry><blockquote p=.1 drop>…</blockquote>`+body+`</div>`))},
		{"an entry keeps its boxes of labels", anArticle, story(each(2, `<div class=entry>`+body+body+each(2, `<div class=box p=.41 keep><div>`+longDate+`</div><div class=user>heron#</div></div>`)+`</div>`))},
		{"a name goes with its comment", anArticle, story("") + each(3, `<div class=c><div class=author p=.9 drop>heron#</div><p p=.02 drop>………</p></div>`)},
		{"a doubtful one does not come back", anArticle, story("") + each(3, `<div class=c><div class=author p=.41 drop=outside>heron#</div><p p=.02 drop>………</p></div>`)},
		{"a dated sentence stays", anArticle, story(each(3, `<div class=c><div p=.01 drop>Ask us about the gauge called #</div><p p=.9 keep>`+longDate+`</p></div>`))},
		{"so does a version in a manual", aManual, story(each(3, `<div class=c><div p=.01 drop>Ask us about the gauge called #</div><p p=.9 keep>v4.3.0</p></div>`))},
		{"a price goes with its product", aListing, story(`<div p=.9>$1</div><div p=.9>$2</div>`) + each(3, `<div class=c><div p=.02 drop>Toaster, the model called #</div><div class=box><div class=price p=.5 drop>$24</div><p p=.02>Buy</p></div></div>`)},
		{"the page's own price stays", aShop, `<h1 p=.5>Kettle</h1>` + each(2, `<div class=c><div p=.02>Ask us about delivery to #</div><div class=price p=.9 keep>$24</div></div>`) + body},
		{"so does an attachment", anArticle, story(each(3, `<div class=c><div p=.01>Ask us about the form called #</div><p p=.9 keep><a href=/#.pdf>Form #</a></p></div>`))},
		{"a record that is only labels stays", aListing, story(each(3, `<div class=c p=.9 keep><div>3 May 2024</div><div class=status>Open #</div></div>`))},
		{"though its button and a long label go", aListing, story(each(3, `<div class=c><div p=.9 keep>3 May 2024</div><p p=.01 drop>Book #</p><div class=status p=.01 drop>Open to all who live at #</div></div>`))},
		{"or its labels are in boxes", anArticle, story(each(2, `<div class=entry p=.9 keep>`+each(2, `<div class=box><div>`+longDate+`</div><div class=user>heron#</div></div>`)+`</div>`))},
		{"a card keeps its title, and not its button", aShop, menu + `<h1 p=.5>Events</h1>` + body + each(3, `<div class=c>`+body+`<div class=more><div class=t p=.18 keep=with-subject>Quartet night, part #</div><div class=b p=.18 drop>Add this one to my diary</div><p p=.01>………</p></div></div>`)},
		{"nor its tags", aShop, `<h1 p=.5>Events</h1>` + body + each(3, `<div class=c><div p=.2 drop><a href=/j>Jazz#</a> <a href=/f>Folk</a> <a href=/r>Rock</a> <a href=/s>Soul</a></div><p p=.9>…</p></div>`)},
		{"not when nothing else of it is kept", aShop, menu + `<h1 p=.5>Events</h1>` + body + each(3, `<div class=c drop><div class=t p=.19><a href=/#>Quartet night, part #</a></div><p p=.01>…</p></div>`)},
		{"nor in an article", anArticle, story(each(3, `<div class=c><div class=t p=.35 drop>Quartet night at the harbour hall, part #</div><p p=.9 keep>……</p></div>`))},
		{"a likely title is kept on its own account", aShop, story(each(3, `<div class=c p=.9 keep=region><div>Quartet night, part #</div><p>…</p></div>`))},
		{"the opening post keeps its name and date", aThread, menu + `<div class=author p=.05 keep>wren</div><h1 p=.5>Tides</h1><div p=.05 keep>2 May 2024</div><div p=.05 drop>Follow</div>` + body},
		{"an article keeps its byline", anArticle, menu + `<div><h1 p=.5>Tides</h1><div class=date p=.24 drop>2 May</div><div class=byline p=.3 keep>By the desk</div>` + body + `<div class=author p=.35 drop>Follow us</div></div>`},
		{"a paper keeps all its authors", anArticle, menu + `<div><h1 p=.5>Tides</h1><div class=author p=.2 keep>Heron</div><div class=author p=.3 keep>Teal</div>` + body + `</div>`},
		{"an unlikely byline goes", anArticle, menu + `<div><h1 p=.5>Tides</h1><div class=byline p=.1 drop>By the desk</div>` + body + `</div>`},
		{"a thread keeps an event", aThread, thread(`<div class=date p=.9>2 May 2024</div>`+body) + `<div p=.2 keep>Closed on 3 May 2024</div>` + menu + `<div p=.2 drop>Built on 4 May 2024</div>`},
		{"not a line without a date", aThread, thread(date+body) + `<div p=.2 drop>Back to top</div>` + longMenu},
		{"nor one after a dropped post", aThread, longMenu + thread(date+body+`<div class=b p=.01>Reply</div>`) + `<div p=.2 drop>Built on 4 May 2024</div>`},
		{"nor one after the opening text", aThread, longMenu + story("") + `<div p=.2 drop>Built on 4 May 2024</div>`},
		{"nor one at the top of the page", aThread, `<div p=.01 drop>4 May 2024</div>` + thread(date+body)},
		{"nor a post's own second date", aThread, thread(date + body + `<div p=.21 drop><a href=/#>Edited by a moderator on 4 May 2024, note #</a></div>`)},
		{"an article keeps no event", anArticle, story(each(2, `<div class=entry>`+date+body+`</div>`) + `<div p=.25 drop>Closed on 3 May 2024</div>`)},
		{"a sentence about the author is none", anArticle, menu + `<div><h1 p=.5>Tides</h1><div class=author p=.26 drop>…</div>` + body + body + `</div>`},
		{"nor is a date on a page with no headline", anArticle, `<div class=date p=.3 drop>2 May</div>` + body},
	})
}

func TestHeadingsShareTheFateOfTheirSection(t *testing.T) {
	checkFates(t, []fateCase{
		{"a heading stays with its text", anArticle, story(`<h2 p=.3 keep>Fares</h2><h3 p=.3 keep>Return</h3>`)},
		{"an unlikely one goes", anArticle, story(`<h2 p=.1 drop>Advertisement</h2>`)},
		{"also as a term", anArticle, story(`<details><summary><h3 p=.1 drop>Advertisement</h3></summary><p p=.9>……</p></details>`)},
		{"a doubtful one goes with the clutter under it", anArticle, story(`<h2 p=.33 drop=clutter>Sponsored</h2><div p=.01>…</div>`)},
		{"or with nothing under it", anArticle, story(`<h2 p=.33 drop>Sponsored</h2><h2 p=.6 keep=region>Fares</h2>`)},
		{"a lone doubtful one goes as clutter", anArticle, story(`<h2 p=.1 drop=clutter>Sponsored</h2><div p=.01>…</div><h2 p=.9>Fares</h2>`)},
		{"a heading goes with its section", aListing, story(`<h2 p=.4 drop=with-subject>More</h2><div p=.01>…</div><h2 p=.6 keep>Fares</h2>`)},
		{"not if it never had one", aListing, story(`<h2 p=.4 keep>Part one</h2><h2 p=.6 keep>Fares</h2>`)},
		{"a subsection keeps it", aListing, story(`<h2 p=.4 keep>More</h2><div p=.01>…</div><h3 p=.9 keep>Fares</h3>`)},
		{"a likely heading stays alone", anArticle, story(`<h2 p=.9 keep>More</h2><div p=.01>…</div><h2 p=.9>Fares</h2>`)},
		{"so does one that is a link", aListing, story(`<h2 p=.4 keep><a href=/a>Ferry late</a></h2><div p=.01>…</div><h2 p=.4>Fares</h2>`)},
		{"or a label", aListing, story(`<h2 p=.4 keep>2 May 2024</h2><div p=.01>…</div><h2 p=.4>Fares</h2>`)},
		{"a term stays with its definition", anArticle, story(`<dl><dt p=.01 keep>ebb</dt><dd p=.9>……</dd><dt p=.01 drop>flood</dt></dl>`)},
		{"and goes with it", anArticle, story(`<dl drop><dt p=.01>ebb</dt><dd p=.01>…</dd></dl>`)},
	})
}

func TestCopies(t *testing.T) {
	const notice, paragraph = "Please sign in or make an account to join the talk", "The level was read at dawn, and it had not moved since the night before, said keeper #."
	post := func(more string) string {
		return `<div class=post><div class=user p=.9 keep>heron</div><p p=.95>…</p><div class=date p=.9>2 May 2024</div>` + more + `</div>`
	}
	checkFates(t, []fateCase{
		{"the title is printed above the body", anArticle, story(`<p p=.9 drop>Tides</p><pre p=.9 keep>Tides</pre><ul><li p=.9 keep>Tides</ul>`)},
		{"even from a list", anArticle, `<ul p=.9><li><h1 drop=title>Tides</h1><li keep>……</ul>`},
		{"a line without words is not a missing title", anArticle, `<p p=.9>……</p><p p=.9 keep>...</p>`},
		{"a post's second header", aThread, `<h1 p=.5>Tides</h1>` + post(`<div class=author p=.9 drop>heron</div>`) + post("")},
		{"unless the first is dropped", aThread, `<h1 p=.5>Tides</h1>` + each(2, `<div class=post><div class=author p=.01 drop>heron</div><div class=user p=.9 keep>heron</div><p p=.95>…</p><div p=.9>2 May 2024</div></div>`)},
		{"a name at the end of a long post stays", aThread, `<h1 p=.5>Tides</h1>` + post(each(12, `<p p=.9>…</p>`)+`<div class=author p=.9 keep>heron</div>`) + post("")},
		{"so does a line that a post says twice", aThread, `<h1 p=.5>Tides</h1>` + post(strings.Repeat(`<p p=.9 keep>Row, row</p>`, 2)) + post("")},
		{"a notice under each post", aThread, `<h1 p=.5>Tides</h1>` + post(`<div p=.4 keep>`+notice+`</div>`) + post(`<div p=.4 drop>`+notice+`</div>`)},
		{"is kept once", aThread, `<h1 p=.5>Tides</h1>` + post(`<div p=.01 drop=clutter>`+notice+`</div>`) + post(`<section p=.4 keep>`+notice+`</section>`)},
		{"a long date is no notice", aThread, `<h1 p=.5>Tides</h1>` + each(2, post(`<div p=.4 keep>Last edited by a moderator on Thursday, 2 May 2024</div>`))},
		{"nor is what lies outside the posts", aThread, `<h1 p=.5>Tides</h1>` + strings.Repeat(`<div p=.4 keep>`+notice+`</div>`, 2) + post("") + post("")},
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
		{"a copy that is dropped anyway keeps its reason", anArticle, menu + `<h1 p=.5>Tides</h1><div p=.9 keep>` + each(16, "<p>"+paragraph) + `</div><div p=.01 drop=outside>` + each(16, paragraph) + `</div>`},
		{"a second text that says more stays", anArticle, `<h1 p=.5>Tides</h1><div p=.9 keep>` + each(16, "<p>"+paragraph) + `</div><div p=.9 keep>` + each(22, paragraph) + `</div>`},
	})
}
