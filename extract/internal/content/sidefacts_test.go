package content

import (
	"testing"

	"webfetch/extract/internal/meta"
)

func TestPairs(t *testing.T) {
	beside := func(fate, markup string) string {
		return story("") + `<aside p=.03 ` + fate + `>` + markup + `</aside>`
	}
	checkFates(t, []fateCase{
		{"a known key and a colon", anArticle, beside("keep=side-fact", `<p>Publisher: Low Water Press</p>`)},
		{"in Chinese, with the colon apart", anArticle, beside("keep", `<p><span>导演</span>：<a href=/a>示例</a></p>`)},
		{"a key in an element of its own", anArticle, beside("keep", `<p><b>Version</b> 4.12</p>`)},
		{"a heading and what it heads", anArticle, beside("keep", `<h3>Project links</h3><ul><li><a href=/s>Source</a><li><a href=/d>Docs</a></ul>`)},
		{"up to the next heading", anArticle, beside("", `<h3>License</h3><p keep>Zlib</p><h3 drop>Sponsors</h3><p drop>Weirworks</p>`)},
		{"a long summary", anArticle, beside("keep", `<h2>渡口的剧情简介</h2>`+each(12, `<p>…</p>`))},
		{"but no long value", anArticle, beside("drop", `<h2>Author</h2>`+each(12, `<p>…</p>`))},
		{"the pairs beside a known one", anArticle, beside("keep", `<dl><dt>Pages<dd>372<dt>ISBN<dd>9780000000002</dl>`)},
		{"a sheet of unknown keys", anArticle, beside("keep", each(4, `<p>Mass #: 4 kg</p>`))},
		{"on one line", anArticle, beside("keep", `<p>`+each(4, `Mass #: 4 kg<br>`))},
		{"as rows", anArticle, beside("keep", `<table>`+each(4, `<tr><th>Mass #<td>4 kg`)+`</table>`)},
		{"as boxes", anArticle, beside("keep", each(4, `<div><h4>Mass #</h4><p>4 kg</p></div>`))},
		{"not a few", anArticle, beside("drop", each(3, `<p>Mass #: 4 kg</p>`))},
		{"nor headlines with colons", anArticle, beside("drop", each(4, `<p>Pier #: …</p>`))},
		{"nor a site's counters", anArticle, story("") + `<div p=.005 drop>` + each(4, `<p>Posts #: 40</p>`) + `</div>`},
		{"nor a key that records repeat", anArticle, beside("drop", each(3, `<p>Author: heron#</p>`))},
		{"nor a link", anArticle, beside("drop", `<p><a href=/a>Director: why I quit</a></p>`)},
		{"nor one in the footer", anArticle, story("") + `<footer p=.03 drop>Version: 4.12</footer>`},
	})
}

func TestTheHeadOfAPage(t *testing.T) {
	const h1, text = `<h1 p=.5>Tides</h1>`, `<p p=.95>………………</p>`
	signed := meta.Info{Types: "article", Date: "2024-03-05", Author: "Heron"}
	checkFates(t, []fateCase{
		{"its own price", aShop, h1 + `<div p=.02 drop>$70</div><section p=.03 keep>$64</section>` + text},
		{"not another product's", aShop, h1 + text + each(4, `<div class=c p=.02 drop><p>Toaster #</p><div>$24</div></div>`)},
		{"a lone link under it", aListing, h1 + `<div p=.11 keep><a href=/s>The Show</a></div>` + text},
		{"not a row of them", aListing, h1 + each(2, `<div p=.11 drop><a href=/#>Tab #</a></div>`) + text},
		{"its rating", aShop, h1 + `<div class=rating p=.02 keep>8.7</div>` + text},
		{"its byline and date", aListing, h1 + `<div class=byline p=.02 keep>By Heron</div><div p=.02 keep>2 May 2024</div>` + text},
		{"unless the header has them", signed, h1 + `<div class=byline p=.02 drop>By Heron</div><div p=.02 drop>2 May 2024</div>` + text},
		{"a list of authors", signed, h1 + `<ul class=author-list p=.02 keep>` + each(9, `<li>Heron #`) + `</ul>` + text},
		{"or a line of them", signed, h1 + `<div class=author p=.02 keep>Heron, Teal, Coot</div>` + text},
		{"not a biography", signed, h1 + `<div class=author p=.02 drop>Heron writes on tides, ferries, and piers.</div>` + text},
	})
}

func TestNotices(t *testing.T) {
	described := meta.Info{Description: "A keeper must choose between his gauges and his notes."}
	checkFates(t, []fateCase{
		{"the page's description", described, story(`<div p=.02 keep>A keeper must choose between his gauges and his notes</div>`)},
		{"the first link to a PDF", anArticle, story(`<div p=.02 keep><a href=/a>View PDF</a></div><div p=.02 drop><a href=/b>Print as PDF</a></div>`)},
		{"a licence", anArticle, story(`<div p=.02 drop>Driving licence</div><div p=.02 keep><a href=#l>MIT license</a></div>`)},
		{"not the site's", anArticle, story("") + `<footer p=.02 drop>Text is under a CC BY licence</footer>`},
		{"a warning above the text", anArticle, `<div p=.02 keep>This repository was archived in May</div>` + story("")},
		{"not the same word below it", anArticle, story("") + `<div p=.02 drop>This copy was archived in May</div>`},
	})
}
