package content

import (
	"testing"

	"webfetch/extract/internal/meta"
)

func TestRegions(t *testing.T) {
	links := each(5, `<li><a href="/#">Topic #</a>`)
	checkFates(t, []fateCase{
		{"a doubtful line stays in a region, and does not open one", aShop, story(`<div p=.15 keep>Hall 2</div>`) + `<div p=.15 drop>Hall 3</div>`},
		{"a unit that is clearly clutter goes whole", aListing, story(`<div class=x drop><div p=.02>Share</div><div p=.02>Print</div></div>`)},
		{"a region opens again inside clutter", aListing, story(`<div class=x><div p=.01 drop>………………………………</div><p p=.9 keep>…</p></div>`)},
		{"a long text needs more than a line", aShop, menu + `<div><h1 p=.5>Kettle</h1><p p=.95>…………</p><div p=.17 keep>Blue</div><section p=.17 drop>……</section></div>`},
		{"a link needs more than text", aListing, story(`<div p=.1 keep>Winter hours</div><section p=.1 drop><a href=/x>Summer hours</a></section>`)},
		{"a stray line needs more than a paragraph to open a region", anArticle, story("") + menu + `<div p=.44 drop>Hello</div><section p=.44 keep>……</section>`},
		{"runs of text in one element are judged apart", anArticle, menu + `<div><h1 p=.5>Tides</h1><div><span p=.95 keep>……</span><br><br><span p=.05 drop>Advert</span></div></div>`},
		{"a table shares one fate", anArticle, story(`<table keep><tr p=.9><td>…<tr p=.01><td><a href=/a>Leith</a></table>`)},
		{"a list of text shares one fate", anArticle, story(`<ul keep><li p=.9>…<li p=.01><a href=/a>Leith</a></ul>`)},
		{"a list of short boxes shares one fate", anArticle, story(`<ul keep><li p=.9><div>…</div><li p=.01><div><a href=/a>Leith</a></div></ul>`)},
		{"a layout of list tags does not", anArticle, story(`<ul><li><div p=.9 keep>……</div><div class=x p=.01 drop>Share</div></ul>`)},
		{"a list of posts does not", aThread, `<h1 p=.5>Tides</h1><ul>` + each(3, `<li><p p=.9 keep class=date>2 May 2024</p><p p=.9 keep>…</p><p class=x p=.01 drop>Reply</p>`) + `</ul>`},
		{"a quotation shares one fate", anArticle, story(`<blockquote keep><p p=.5>…</p><cite p=.01>A neighbour</cite></blockquote>`)},
		{"like siblings in records share one fate", aShop, menu + `<div><h1 p=.5>Kettle</h1><p p=.9>……</p>` + each(3, `<div class=row><h4 p=.9>Size #</h4><p p=.9>Fits #</p></div>`) + `<div class=row><h4 p=.01 keep>Size z</h4><p p=.01 keep>Fits z</p></div></div>`},
		{"a paragraph leans towards its siblings", anArticle, story(`<p p=.42 keep>…</p><div p=.42 drop>…</div>`)},
		{"a paragraph that is a link does not", anArticle, story(`<p p=.6 drop><a href=/x>…</a></p>`)},
		{"an article keeps a doubtful quotation", anArticle, story(`<blockquote p=.25 keep>…</blockquote><div p=.25 drop>…</div>`)},
		{"an article keeps a doubtful standfirst, but not a caption", anArticle, menu + `<div><h1 p=.5>Tides</h1><div p=.36 keep>The level has not moved in a week, say all the keepers of the gauges.</div><figure p=.36 drop>The gauge at Leith, as it stood in the spring before the works began.</figure><p p=.95>………………</p></div>`},
		{"code, notes, tables and attachments are seldom clutter", anArticle, story(`<div p=.08 keep><pre>x = 1</pre><div class=note>…</div><table><tr><td>a<td>b</table><p><a href=/a.pdf>Form</a></p></div>`)},
		{"so is the name beside code", anArticle, story(`<div p=.08 keep><div>main.go</div><pre>…</pre></div>`)},
		{"unless they are marked as clutter", anArticle, story(`<form p=.08 drop><pre>x = 1</pre></form>`)},
		{"or are menus", anArticle, story(`<table p=.08 drop><tr><td><a href=/a>Home</a></table>`)},
		{"clutter goes from an article that is mostly code", anArticle, menu + `<div><h1 p=.5>Tides</h1><p p=.95>……</p><pre p=.95>x</pre><pre p=.95>` + each(26, "level # = read(gauge)\n") + `</pre><div p=.1 drop>Share</div></div>`},
		{"a manual keeps all between its paragraphs", aManual, story(`<ul p=.05 keep>` + links + `</ul><div p=.02 drop>Print</div><form p=.05 drop>Search</form>`)},
		{"a manual keeps all of its main element", aManual, `<main><div p=.05 keep><a href=/m>Module base</a></div><h1 p=.5>Tides</h1><p p=.95>………</p></main><div p=.05 drop>Built in May</div>`},
		{"a manual keeps links after its text, and not before", aManual, `<div p=.25 drop><a href=/m>Index</a></div><div class=x p=.25 keep>Draft</div><h1 p=.5>Tides</h1><p p=.95>………</p><section p=.25 keep><a href=/s>tide.h</a></section>`},
		{"a likely heading takes its section with it", aManual, `<h1 p=.5>Tides</h1><p p=.95>………</p><section><h2 p=.9>Address</h2><div p=.05 keep>The pier</div></section><div p=.05 drop>Built in May</div>`},
		{"a manual's main element opens at a low bar", aManual, menu + `<main><h1 p=.5>Tides</h1><p p=.9>…</p><div p=.06 keep>` + each(18, `<div><a href="/#">readGauge#()</a></div>`) + `</div></main>`},
		{"a menu under the headline is an index", aManual, `<main><h1 p=.5>Tides</h1><p p=.9>…</p><nav p=.1 keep><ul>` + links + `</ul></nav></main><nav p=.1 drop>Home</nav>`},
		{"a manual's own sidebar stays", aManual, story(`<aside p=.5 keep><a href=/t>The tutorial</a></aside>`)},
		{"any other marked sidebar needs more", aListing, story(`<aside p=.5 drop><a href=/t>The tutorial</a></aside><div class=promo p=.25 drop>…</div><section class=promo p=.5 keep>…</section>`)},
		{"but not when the content is in it", aListing, `<aside><h1 p=.5>Tides</h1></aside>` + menu + `<aside><p p=.9 keep>……</p><div p=.25 keep>…</div></aside>`},
		{"a wrapper's name does not mark the content", aListing, `<div class=has-sidebar><h1 p=.5>Tides</h1><p p=.25 keep><a href=/a>…</a></p></div>`},
		{"a menu gets no benefit of the doubt", aListing, story(`<ul p=.25 drop>` + links + `</ul><ol p=.25 keep>` + each(5, `<li><a href="/#">Why the ferry is late again, part #</a>`) + `</ol>`)},
		{"unless the page is nothing else", aListing, `<h1 p=.5>Topics</h1><ul p=.25 keep>` + links + `</ul>`},
		{"the best text passes however unlikely", anArticle, menu + `<h1 p=.5>Tides</h1><p p=.1 keep>………………………………</p>`},
		{"a footer never makes a page", aListing, `<footer p=.2 drop>…</footer><nav p=.2 drop>…</nav><div class=modal p=.2 drop>…</div>`},
		{"likely text in a footer does", aListing, `<footer p=.9 keep>………</footer>`},
		{"doubt lowers the bars", aShop, menu + `<h1 p=.5>Kettle</h1><div p=.4>………</div><section p=.2 keep>………</section>`},
		{"certainty does not", aShop, menu + menu + `<h1 p=.5>Kettle</h1><div p=.99>………………………………</div><section p=.2 drop>………</section>`},
	})
}

func TestTeasers(t *testing.T) {
	teaser := `<div class=card><h3><a href="/#">Why the ferry is late again, part #</a></h3><p>…</p></div>`
	offer := `<div class=card><div><a href="/#">Toaster, model #</a></div><div>$24.00</div></div>`
	kettle := `<h1 p=.5>Kettle</h1><div p=.9 keep>$64.00</div><p p=.95>………</p>`
	checkFates(t, []fateCase{
		{"other stories after an article go", anArticle, story("") + `<div p=.65 drop>` + each(3, teaser) + `</div>`},
		{"two are no feed", anArticle, story("") + `<div p=.65 keep>` + each(2, teaser) + `</div>`},
		{"they stay inside it", anArticle, story(`<div p=.65 keep>` + each(3, teaser) + `</div>`)},
		{"and when they say much", anArticle, story("") + `<div p=.65 keep>` + each(3, `<div class=card><h3><a href="/#">Why the ferry is late again, part #</a></h3><p>…</p><p>…</p><p>…</p><p>…</p><p>…</p></div>`) + `</div>`},
		{"or link to other sites", meta.Info{Types: "newsarticle", Date: "2024-03-05", URL: "https://www.news.example/a"}, story("") + `<div p=.65 keep>` + each(3, `<div class=card><h3><a href="https://shop.example/#">The best kettle, number #</a></h3><p>…</p></div>`) + `</div>`},
		{"they are what a listing is for", aListing, story("") + `<div p=.65 keep>` + each(3, teaser) + `</div>`},
		{"other products beside an offer go", aShop, kettle + `<div p=.65 drop>` + each(4, offer) + `</div>`},
		{"its variants stay", aShop, kettle + `<div p=.65 keep>` + each(4, `<div class=card><div>Size #</div><div>$24.00</div></div>`) + `</div>`},
		{"products stay where there is no offer of the page's own", aShop, `<h1 p=.5>Kitchen</h1><div p=.65 keep>` + each(4, offer) + `</div>`},
	})
}

func TestKinds(t *testing.T) {
	const text = `<h1 p=.5>Tides</h1><p p=.9>……</p>`
	posts := `<h1 p=.5>Tides</h1>` + each(3, `<div class=post p=.9><div class=author>heron#</div><div>2 May 2024</div><p>…</p></div>`)
	for _, c := range []struct {
		want   kind
		info   meta.Info
		markup string
	}{
		{articlePage, anArticle, text},
		{articlePage, meta.Info{Date: "2024-03-05"}, text},
		{articlePage, meta.Info{Types: "article", Description: "About it."}, text},
		{articlePage, anArticle, posts},
		{articlePage, meta.Info{Types: "newsarticle", Date: "2024-03-05", URL: "https://a.example/topic/tides"}, text + `<p p=.5>2 May 2024</p>`},
		{otherPage, anArticle, `<h1 p=.5>Tides</h1><div p=.9>` + each(9, `<p>Pier #</p>`) + `</div>`},
		{otherPage, meta.Info{Date: "2024-03-05"}, text + `<div p=.1>` + each(4, `<p>$4</p>`) + `</div>`},
		{otherPage, aListing, text},
		{otherPage, meta.Info{Types: "product itemlist"}, text},
		{otherPage, aThread, text},
		{threadPage, aThread, text + `<p p=.5>2 May 2024</p>`},
		{threadPage, aManual, posts},
		{threadPage, meta.Info{Types: "newsarticle question"}, posts},
		{shopPage, aShop, text},
		{shopPage, meta.Info{Types: "product", Date: "2024-03-05"}, text},
		{shopPage, aManual, text + `<div p=.9>€12</div>`},
		{shopPage, meta.Info{Offer: meta.Offer{Price: "12"}}, text},
		{referencePage, aManual, text},
		{referencePage, aManual, text + `<div p=.2>€12</div>`},
		{referencePage, aListing, text + `<pre p=.9>level = read(gauge)</pre>`},
	} {
		if _, d := decided(t, c.info, c.markup); d.kind != c.want {
			t.Errorf("%+v, %.90s: a %s page, want %s", c.info, c.markup, d.kind, c.want)
		}
	}
}
