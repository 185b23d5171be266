package content

import (
	"strings"
	"testing"

	"webfetch/extract/internal/meta"
)

func TestRegions(t *testing.T) {
	links := each(5, `<li><a href="/#">Topic #</a>`)
	opening := func(above, below string) string {
		return `<div>` + above + `<h1 p=.5>Tides</h1>` + below + `<p p=.95>………………………</p></div>`
	}
	checkFates(t, []fateCase{
		{"a doubtful line stays in a region, and does not open one", aShop, longMenu + story(`<div p=.17 keep>Hall 2</div>`) + `<div p=.17 drop>Hall 3</div>`},
		{"a part that is clearly clutter goes whole", aListing, story(`<div class=x drop><div p=.02>Share</div><div p=.02>Print</div></div>`)},
		{"a region opens again inside clutter", aListing, story(`<div class=x><div p=.01 drop>………………………………</div><p p=.9 keep>…</p></div>`)},
		{"a long text needs more than a line", aShop, menu + `<div><h1 p=.5>Kettle</h1><p p=.99>………………………………</p><div p=.165 keep>S</div><section p=.165 drop>………………</section></div>`},
		{"a link needs more than text", aListing, story(`<div p=.1 keep>Winter hours</div><section p=.1 drop><a href=/x>Summer hours</a></section>`)},
		{"a stray line needs more than a paragraph to open a region", anArticle, story("") + menu + `<div drop` + estimate(regionBar*1.1) + `>Hello</div><section keep` + estimate(regionBar*1.1) + `>……</section>`},
		{"runs of text in one element are judged apart", anArticle, menu + `<div><h1 p=.5>Tides</h1><div p=.05 drop><span p=.95 keep>……</span><br><br>Advert</div></div>`},
		{"a table shares one fate", anArticle, story(`<table keep><tr p=.9><td>…<tr p=.01><td><a href=/a>Leith</a></table>`)},
		{"a list of text shares one fate", anArticle, story(`<ul keep><li p=.9>…<li p=.01><a href=/a>Leith</a></ul>`)},
		{"a list of short boxes shares one fate", anArticle, story(`<ul keep><li p=.9><div>…</div><li p=.01><div><a href=/a>Leith</a></div></ul>`)},
		{"so does a list with a list in it", anArticle, story(`<ul keep><li p=.9>……<ul><li p=.01><a href=/a>Leith</a></ul></ul>`)},
		{"and one whose items have paragraphs", anArticle, story(`<ul keep>` + each(3, `<li><p p=.9>……</p><p class=x p=.01>Pier #</p>`) + `</ul>`)},
		{"and one with a box among many items", anArticle, story(`<ul keep>` + each(5, `<li p=.9>…`) + `<li><p p=.9>…</p><div p=.01>Leith</div></ul>`)},
		{"and one in a post", aThread, `<h1 p=.5>Tides</h1>` + each(2, `<div class=post><div p=.9>2 May 2024</div><ul keep><li><p p=.9>……</p><p class=x p=.01>Pier #</p></ul></div>`)},
		{"a layout of list tags does not", anArticle, story(`<ul><li><div p=.9 keep>……</div><div class=x p=.01 drop>Share</div></ul>`)},
		{"a list of posts does not", aThread, `<h1 p=.5>Tides</h1><ul>` + each(3, `<li><p p=.9 keep class=date>2 May 2024</p><p p=.9 keep>…</p><p class=x p=.01 drop>Reply</p>`) + `</ul>`},
		{"a quotation shares one fate", anArticle, story(`<blockquote keep><p p=.5>…</p><cite p=.01>A neighbour</cite></blockquote>`)},
		{"unless it is clutter with some content in it", anArticle, story(`<blockquote><p p=.01 drop>………………</p><div p=.9 keep>High water</div></blockquote>`)},
		{"like siblings in records share one fate", aShop, menu + `<div><h1 p=.5>Kettle</h1><p p=.9>……</p>` + each(3, `<div class=row><h4 p=.9>Size #</h4><p p=.9>Fits #</p></div>`) + `<div class=row><h4 p=.01 keep>Size z</h4><p p=.01 keep>Fits z</p></div></div>`},
		{"a line leans towards its siblings", anArticle, story(`<p keep` + estimate(articleBar-0.04) + `>Hall 2</p><div drop` + estimate(articleBar-0.04) + `>Hall 3</div>`)},
		{"a paragraph that is a link does not", anArticle, story(`<p p=.6 drop><a href=/x>…</a></p>`)},
		{"an article keeps a doubtful paragraph that is made like its first", anArticle, story(`<p p=.2 keep>…</p><div p=.35 drop>…</div>`)},
		{"not a short line, a link or a note in italics", anArticle, story(`<p p=.25 drop>Advertisement</p><p p=.52 drop><a href=/x>……</a>…</p><p p=.25 drop><i>…</i></p>`)},
		{"nor one that is marked as clutter", anArticle, `<div><h1 p=.5>Tides</h1><p class=text p=.95>………</p><form><p class=text p=.36 drop>…</p></form></div>`},
		{"a shop asks less still of such a paragraph", aShop, `<h1 p=.5>Kettle</h1><p class=text p=.95>………………</p><div><p class=text p=.11 keep>…</p></div><section p=.95>…</section>`},
		{"an article keeps a doubtful quotation", anArticle, story(`<blockquote p=.25 keep>…</blockquote><div p=.25 drop>…</div>`)},
		{"also in a wrapper", anArticle, story(`<div><blockquote p=.25 keep>…</blockquote></div>`)},
		{"a shop does not", aShop, `<h1 p=.5>Kettle</h1><p p=.95>………………</p><blockquote p=.15 drop>…</blockquote>`},
		{"an article keeps a doubtful standfirst", anArticle, opening("", `<div keep`+estimate(standfirstBar*1.02)+`>……</div>`)},
		{"but not a caption, a short line or a form there", anArticle, opening("", `<figure p=.39 drop>…</figure><div p=.39 drop>Listen</div><form p=.39 drop>…</form>`)},
		{"nor a sentence above the headline", anArticle, opening(`<div p=.39 drop>…</div>`, "")},
		{"a shop asks less still of a sentence there", aShop, opening("", `<div p=.14 keep>…</div>`)},
		{"a line under the headline is amid the text", aShop, `<h1 p=.3>Kettle</h1><div p=.11 keep>Blue</div><p p=.95>………………</p><section p=.11 drop>Print</section>`},
		{"so is one in a thread's opening text", aThread, story(`<div p=.9>2 May 2024</div><section p=.11 keep>Hall 2</section>`)},
		{"code, notes, tables and attachments are seldom clutter", anArticle, story(`<pre p=.08 keep>x = 1</pre><div class=note p=.08 keep>…</div><table p=.08 keep><tr><td>a<td>b</table><section p=.08 keep><a href=/a.pdf>Form</a></section>`)},
		{"so is the name beside code", anArticle, story(`<div p=.08 keep><div>main.go</div><pre>…</pre></div>`)},
		{"unless they are marked as clutter", anArticle, story(`<form p=.08 drop><pre>x = 1</pre></form>`)},
		{"or are menus", anArticle, story(`<table p=.08 drop><tr><td><a href=/a>Home</a></table>`)},
		{"a long table of links is no menu", anArticle, story(`<table p=.08 keep>` + each(12, `<tr><td><a href=/#>Pier #</a>`) + `</table>`)},
		{"as many lines outside a table are judged as ever", anArticle, story(`<div p=.08 drop>` + each(12, `<div><a href=/#>Pier #</a></div>`) + `</div>`)},
		{"clutter goes from an article that is mostly code", anArticle, `<div class=top p=.01>Home</div><div><h1 p=.5>Tides</h1><p p=.95>………………</p><pre p=.95>x</pre><pre p=.95>` + each(26, "level # = read(gauge)\n") + `</pre><div p=.1 drop>Share</div></div>`},
		{"a manual keeps all between its paragraphs", aManual, story(`<ul p=.05 keep>` + links + `</ul><div p=.02 drop>Print</div><form p=.05 drop>……</form>`)},
		{"a form there is judged as on any page", aManual, story(`<form p=.11 keep>…</form>`)},
		{"a manual keeps all of its main element", aManual, `<main><div p=.05 keep><a href=/m>Module base</a></div><h1 p=.5>Tides</h1><p p=.95>………</p></main><div p=.05 drop>Built in May</div>`},
		{"a manual keeps links after its text, and not before", aManual, `<div p=.25 drop><a href=/m>Index</a></div><div class=x p=.25 keep>Draft</div><h1 p=.5>Tides</h1><p p=.95>………</p><section p=.25 keep><a href=/s>tide.h</a></section>`},
		{"a likely heading takes its section with it", aManual, `<h1 p=.5>Tides</h1><p p=.95>………</p><section><h2 p=.9>Address</h2><div p=.05 keep>The pier</div></section><div p=.05 drop>Built in May</div>`},
		{"a menu under the headline is an index", aManual, `<main><h1 p=.5>Tides</h1><p p=.9>…</p><nav p=.1 keep><ul>` + links + `</ul></nav></main><nav p=.23 drop>Home</nav>`},
		{"only in a manual", aListing, `<main><h1 p=.5>Tides</h1><p p=.9>………</p><nav p=.2 drop>Piers</nav></main>`},
		{"and not the links to the next chapter", aManual, `<main><h1 p=.5>Tides</h1><p p=.9>………</p><div class=post-nav p=.2 drop>Piers</div></main>`},
		{"a manual's own sidebar stays", aManual, story(`<aside p=.5 keep><a href=/t>The tutorial</a></aside>`)},
		{"not one before or after its text", aManual, `<aside p=.4 drop><a href=/t>Versions</a></aside><h1 p=.5>Tides</h1><p p=.9>………</p><aside p=.4 drop><a href=/t>Sponsors</a></aside>`},
		{"any other marked sidebar needs more", aListing, story(`<aside p=.5 drop><a href=/t>The tutorial</a></aside><div class=promo p=.25 drop>…</div><section class=promo p=.5 keep>…</section>`)},
		{"a promotion of teasers needs more again", aListing, story(`<div class=promo p=.5 drop>` + each(2, `<p>…And so...</p>`) + `</div>`)},
		{"nothing reopens in a promotion of links", aListing, story(`<div class=promo drop><p p=.01><a href=/a>…</a></p><div p=.9>$24</div></div>`)},
		{"but text does in a sidebar", aListing, story(`<aside><p p=.01 drop><a href=/a>…</a></p><div p=.9 keep>Open daily</div></aside>`)},
		{"and in a promotion of text", aListing, story(`<div class=promo><p p=.01 drop>……</p><div p=.9 keep>Open daily</div></div>`)},
		{"also in a wrapper that has no name", aListing, story(`<div><aside p=.2 drop>…</aside></div>`)},
		{"a form does not", aListing, story(`<form p=.2 keep>…</form>`)},
		{"but not when the content is in it", aListing, `<aside><h1 p=.5>Tides</h1></aside>` + menu + `<aside><p p=.9 keep>……</p><div p=.25 keep>…</div></aside>`},
		{"a wrapper's name does not mark the content", aListing, `<div class=has-sidebar><h1 p=.5>Tides</h1><p p=.25 keep><a href=/a>…</a></p></div>`},
		{"a menu gets no benefit of the doubt", aListing, story(`<ul p=.25 drop>` + links + `</ul><ol p=.25 keep>` + each(5, `<li><a href="/#">Why the ferry is late again, part #</a>`) + `</ol>`)},
		{"nor does a cloud of tags", aListing, story(`<div p=.21 drop>` + each(5, `<a href="/#">Topic #</a> `) + `</div>`)},
		{"three links are no menu, nor are short lines", aListing, story(`<ul p=.22 keep>` + each(3, `<li><a href="/#">Topic #</a>`) + `</ul><ol p=.11 keep>` + each(5, `<li>Pier #`) + `</ol>`)},
		{"a manual's list of links is none", aManual, longMenu + `<h1 p=.5>Tides</h1><p p=.9>………</p><ul p=.28 keep>` + links + `</ul>`},
		{"nor is one that is all of its page", aListing, `<h1 p=.5>Topics</h1><ul p=.25 keep>` + links + `</ul>`},
		{"the best text passes however unlikely", anArticle, longMenu + `<h1 p=.5>Tides</h1><p p=.06 keep>………………………………</p>`},
		{"a title, a heading or a footer is not that text", meta.Info{Title: "Tides", Types: "article", Date: "2024-03-05"}, longMenu + `<div p=.9>Tides</div><h2 p=.9>Leith</h2><p p=.06 keep>………………………………</p><footer p=.3 drop>…</footer>`},
		{"a page without such text keeps its bars", aListing, `<h1 p=.5>Tides</h1><div class=date p=.02 drop>2 May</div>`},
		{"a footer never makes a page", aListing, `<footer p=.2 drop>…</footer><nav p=.2 drop>…</nav><div class=modal p=.2 drop>…</div>`},
		{"likely text in a footer does", aListing, `<footer p=.9 keep>………</footer>`},
		{"the site's menu opens no region", aListing, longMenu + story("") + `<nav p=.36 drop>Piers</nav>`},
		{"nor does one above the headline", aListing, `<main><nav p=.36 drop>Piers</nav>` + longMenu + story("") + `<nav p=.36 keep>Gauges</nav></main>`},
		{"nor one on a page with no headline", aListing, `<main>` + longMenu + `<p p=.9>………</p><nav p=.36 drop>Piers</nav></main>`},
		{"a thread's bars are lower than an article's", aThread, longMenu + story(`<div p=.9>2 May 2024</div>`) + `<section p=.3 keep>…</section>`},
		{"doubt lowers the bars", aShop, menu + `<h1 p=.5>Kettle</h1><div p=.4>………</div><section p=.17 keep>………</section>`},
		{"certainty does not", aShop, menu + menu + `<h1 p=.5>Kettle</h1><div p=.99>………………………………</div><section p=.15 drop>………</section>`},
	})
}

func TestAManualsMainElementOpensAtALowBar(t *testing.T) {
	const h1, lead = `<h1 p=.5>Tides</h1>`, `<p p=.9>…</p>`
	entries := func(fate string) string {
		return `<div p=.06 ` + fate + `>` + strings.Repeat(each(26, `<div>readTheGauge#(pier, hour) returns a level</div>`), 4) + `</div>`
	}
	checkFates(t, []fateCase{
		{"with its headline and its lead", aManual, longMenu + `<main>` + h1 + entries("keep") + lead + `</main>`},
		{"not without the headline", aManual, longMenu + h1 + `<main>` + entries("drop") + lead + `</main>`},
		{"not without the lead", aManual, longMenu + `<main>` + h1 + entries("drop") + `</main>` + lead},
		{"not any element", aManual, longMenu + `<div>` + h1 + entries("drop") + lead + `</div>`},
		{"not on any page", aListing, longMenu + `<main>` + h1 + entries("drop") + lead + `</main>`},
	})
}

func TestTeasers(t *testing.T) {
	teaser := `<div class=card><h3><a href="/#">Why the ferry is late again, part #</a></h3><p>…</p></div>`
	offer := `<div class=card><div><a href="/#">Toaster, model #</a></div><div>$24.00</div></div>`
	kettle := `<h1 p=.5>Kettle</h1><div p=.9 keep>$64.00</div><p p=.95>………</p>`
	checkFates(t, []fateCase{
		{"other stories after an article go", anArticle, story("") + `<div p=.62 drop>` + each(3, teaser) + `</div>`},
		{"text that follows them stays", anArticle, story("") + `<div p=.6><div drop>` + each(3, teaser) + `</div><section keep>……</section></div>`},
		{"two are no feed", anArticle, story("") + `<div p=.62 keep>` + each(2, teaser) + `</div>`},
		{"they stay inside it", anArticle, story(`<div p=.62 keep>` + each(3, teaser) + `</div>`)},
		{"and when they say much", anArticle, story("") + `<div p=.62 keep>` + each(3, `<div class=card><h3><a href="/#">Why the ferry is late again, part #</a></h3><p>…</p><p>…</p><p>…</p><p>…</p><p>…</p></div>`) + `</div>`},
		{"or link to other sites", meta.Info{Types: "newsarticle", Date: "2024-03-05", URL: "https://www.news.example/a"}, story("") + `<div p=.62 keep>` + each(3, `<div class=card><h3><a href="https://shop.example/#">The best kettle, number #</a></h3><p>…</p></div>`) + `</div>`},
		{"they are what a listing is for", aListing, story("") + `<div p=.62 keep>` + each(3, teaser) + `</div>`},
		{"other products beside an offer go", aShop, kettle + `<div p=.62 drop>` + each(4, offer) + `</div>`},
		{"so do those whose description breaks off", aShop, kettle + `<div p=.6 drop>` + each(4, `<div class=card><div>Toaster # has two slots and...</div><div>$24.00</div></div>`) + `</div>`},
		{"links without prices stay", aShop, kettle + `<div p=.6 keep>` + each(4, `<div class=card><div><a href="/#">Guide, part #</a></div><div>Two pages</div></div>`) + `</div>`},
		{"so do offers above the headline", aShop, `<div p=.6 keep>` + each(4, offer) + `</div>` + kettle},
		{"its variants stay", aShop, kettle + `<div p=.62 keep>` + each(4, `<div class=card><div>Size #</div><div>$24.00</div></div>`) + `</div>`},
		{"products stay where there is no offer of the page's own", aShop, `<h1 p=.5>Kitchen</h1><div p=.62 keep>` + each(4, offer) + `</div>`},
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
		{otherPage, anArticle, text + `<div p=.9>` + each(26, `<p>The pier at Leith #</p>`) + `</div>`},
		{otherPage, anArticle, `<h1 p=.5>Tides</h1><p p=.5>………………</p><p p=.9>May</p>`},
		{otherPage, aListing, text},
		{otherPage, aListing, text + `<p p=.5>2 May 2024</p>`},
		{otherPage, meta.Info{Types: "product itemlist"}, text},
		{otherPage, aThread, text},
		{threadPage, aThread, text + `<p p=.5>2 May 2024</p>`},
		{threadPage, aManual, posts},
		{threadPage, meta.Info{Types: "newsarticle question"}, posts},
		{shopPage, aShop, text},
		{shopPage, meta.Info{URL: "https://a.example/product/kettle"}, text},
		{shopPage, aListing, text + each(3, `<div class=size p=.9><p>Size #</p><p>€12</p></div>`)},
		{shopPage, aListing, text + `<div class=row p=.9><p>Price</p><p>€12</p></div>` + each(3, `<div class=row p=.9><p>Side #</p><p>Steel</p></div>`)},
		{shopPage, meta.Info{Types: "product", Date: "2024-03-05"}, text},
		{shopPage, aManual, text + `<div p=.9>€12</div>`},
		{shopPage, meta.Info{Offer: meta.Offer{Price: "12"}}, text},
		{referencePage, aManual, text},
		{referencePage, aManual, `<p p=.9>……</p><div p=.9>€12</div>`},
		{referencePage, aManual, text + `<div p=.2>€12</div>`},
		{referencePage, aListing, text + `<pre p=.9>level = read(gauge)</pre>`},
	} {
		if _, d := decided(t, c.info, c.markup); d.kind != c.want {
			t.Errorf("%+v, %.90s: a %s page, want %s", c.info, c.markup, d.kind, c.want)
		}
	}
}
