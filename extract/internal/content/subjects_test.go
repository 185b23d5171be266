package content

import "testing"

func TestLabelsShareTheFateOfTheirText(t *testing.T) {
	thread := func(post string) string {
		return menu + `<div><h1 p=.5>Tides</h1>` + each(3, `<div class=post>`+post+`</div>`) + `</div>`
	}
	const body = `<p p=.95 keep>……</p>`
	checkFates(t, []fateCase{
		{"an entry keeps its time", anArticle, story(each(3, `<div class=entry><div class=time p=.35 keep>Hour #</div><div p=.35 drop>Share #</div>`+body+`</div>`))},
		{"a release keeps its version", anArticle, story(each(3, `<div class=entry><div p=.35 keep>v4.3.0</div>`+body+`</div>`))},
		{"a post keeps its likeliest name and date", aThread, thread(`<div class=user><p p=.1 keep>heron#</p><b p=.07 drop>Member #</b></div><div class=author p=.13 drop>1,204</div><div class=joined p=.06 drop>2 May 2019</div><div class=on p=.1 keep>3 May 2024</div>` + body)},
		{"a name with digits is a name", aThread, thread(`<div class=user p=.1 keep>#o1987</div>` + body)},
		{"but not a hopeless one", aThread, thread(`<div class=user p=.02 drop>Profile #</div>` + body)},
		{"nor a second when it has one", aThread, thread(`<div class=user p=.9 keep>heron#</div><div class=member p=.1 drop>Senior #</div><div class=date p=.9>2 May 2024</div>` + body)},
		{"nor one that it quotes", aThread, thread(`<div class=user p=.08 keep>heron#</div><blockquote p=.9><div class=user>teal#</div></blockquote>` + body)},
		{"a post keeps its quotation", aThread, thread(`<div class=date p=.9>2 May 2024</div><div class=quote p=.08 keep><div>teal# wrote:</div><div>…</div></div>` + body)},
		{"a name goes with its comment", anArticle, story("") + each(3, `<div class=c><div class=author p=.9 drop>heron#</div><p p=.02 drop>………</p></div>`)},
		{"a price goes with its product", aListing, story(`<div p=.9>$1</div><div p=.9>$2</div>`) + each(3, `<div class=c><div p=.02 drop>Toaster, the model called #</div><div class=box><div class=price p=.5 drop>$24</div><p p=.02>Buy</p></div></div>`)},
		{"the page's own price stays", aShop, `<h1 p=.5>Kettle</h1>` + each(2, `<div class=c><div p=.02>Ask us about delivery to #</div><div class=price p=.9 keep>$24</div></div>`) + body},
		{"so does an attachment", anArticle, story(each(3, `<div class=c><div p=.01>Ask us about the form called #</div><p p=.9 keep><a href=/#.pdf>Form #</a></p></div>`))},
		{"a record that is only labels stays", aListing, story(each(3, `<div class=c p=.9 keep><div>3 May 2024</div><div class=status>Open #</div></div>`))},
		{"a card keeps its title, and not its button", aShop, menu + `<h1 p=.5>Events</h1>` + body + each(3, `<div class=c><div class=t p=.17 keep><a href=/#>Quartet night, part #</a></div><div class=b p=.17 drop><a href=/#>Add this one to my diary</a></div><div p=.9>3 May 2024</div></div>`)},
		{"the opening post keeps its name and date", aThread, menu + `<div class=author p=.05 keep>wren</div><h1 p=.5>Tides</h1><div p=.05 keep>2 May 2024</div><div p=.05 drop>Follow</div>` + body},
		{"an article keeps its byline", anArticle, menu + `<div><h1 p=.5>Tides</h1><div class=date p=.24 drop>2 May</div><div class=byline p=.3 keep>By the desk</div>` + body + `<div class=author p=.35 drop>Follow us</div></div>`},
		{"a paper keeps all its authors", anArticle, menu + `<div><h1 p=.5>Tides</h1><div class=author p=.2 keep>Heron</div><div class=author p=.3 keep>Teal</div>` + body + `</div>`},
		{"an unlikely byline goes", anArticle, menu + `<div><h1 p=.5>Tides</h1><div class=byline p=.1 drop>By the desk</div>` + body + `</div>`},
	})
}

func TestHeadingsShareTheFateOfTheirSection(t *testing.T) {
	checkFates(t, []fateCase{
		{"a heading stays with its text", anArticle, story(`<h2 p=.3 keep>Fares</h2><h3 p=.3 keep>Return</h3>`)},
		{"an unlikely one goes", anArticle, story(`<h2 p=.1 drop>Advertisement</h2>`)},
		{"a heading goes with its section", anArticle, story(`<h2 p=.5 drop>More</h2><div p=.01>…</div><h2 p=.6 keep>Fares</h2>`)},
		{"a subsection keeps it", anArticle, story(`<h2 p=.52 keep>More</h2><div p=.01>…</div><h3 p=.9 keep>Fares</h3>`)},
		{"a likely heading stays alone", anArticle, story(`<h2 p=.9 keep>More</h2><div p=.01>…</div><h2 p=.9>Fares</h2>`)},
		{"so does one that is a link", aListing, story(`<h2 p=.52 keep><a href=/a>Ferry late</a></h2><div p=.01>…</div><h2 p=.52>Fares</h2>`)},
		{"a term stays with its definition", anArticle, story(`<dl><dt p=.01 keep>ebb</dt><dd p=.9>……</dd><dt p=.01 drop>flood</dt></dl>`)},
	})
}

func TestCopies(t *testing.T) {
	const notice, paragraph = "Please sign in or make an account to join the talk", "The level was read at dawn, and it had not moved since the night before, said keeper #."
	post := func(more string) string {
		return `<div class=post><div class=user p=.9 keep>heron</div><p p=.95>…</p><div class=date p=.9>2 May 2024</div>` + more + `</div>`
	}
	checkFates(t, []fateCase{
		{"the title is printed above the body", anArticle, story(`<p p=.9 drop>Tides</p><pre p=.9 keep>Tides</pre><ul><li p=.9 keep>Tides</ul>`)},
		{"a post's second header", aThread, `<h1 p=.5>Tides</h1>` + post(`<div class=author p=.9 drop>heron</div>`) + post("")},
		{"a notice under each post", aThread, `<h1 p=.5>Tides</h1>` + post(`<div p=.4 keep>`+notice+`</div>`) + post(`<div p=.4 drop>`+notice+`</div>`)},
		{"two posts may say the same", aThread, `<h1 p=.5>Tides</h1>` + each(2, post(`<div p=.9 keep>`+notice+`</div><section p=.4 keep>Thank you</section><blockquote p=.4 keep>`+notice+`!</blockquote>`))},
		{"a description for narrow screens", aShop, `<h1 p=.5>Kettle</h1><div class=wide><p p=.9 keep>` + paragraph + `</p></div><div class=narrow><p p=.9 drop>` + paragraph + `</p></div>`},
		{"two cards may say the same", aListing, `<h1 p=.5>Kettles</h1>` + each(2, `<div class=card p=.9 keep><h3>Kettle #</h3><p>`+notice+", and then again, and again.</p></div>")},
		{"an article again, for search engines", anArticle, `<h1 p=.5>Tides</h1><div p=.9 keep>` + each(16, "<p>"+paragraph) + `</div><div p=.9 drop>` + each(16, paragraph) + `</div>`},
		{"unless the first copy is dropped", anArticle, `<h1 p=.5>Tides</h1><div p=.01 drop>` + each(16, "<p>"+paragraph) + `</div><div p=.9 keep>` + each(16, paragraph) + `</div>`},
		{"or the second says more", anArticle, `<h1 p=.5>Tides</h1><div p=.9 keep>` + each(16, "<p>"+paragraph) + `</div><div p=.9 keep>` + each(22, paragraph) + `</div>`},
	})
}
