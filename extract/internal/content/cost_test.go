package content

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

func TestTheRuleOfCost(t *testing.T) {
	checkFates(t, []fateCase{
		{"a short line is cheaper than a long one", aListing, story(`<div p=.22 keep>Hall 2</div><div p=.22 drop>………</div>`)},
		{"unless it is only a link", aListing, story(`<div p=.22 drop><a href=/x>Hall</a></div>`)},
		{"likely text always stays", anArticle, story(`<div p=.51 keep>………</div><div class=promo p=.51 keep>…</div>`)},
		{"a promotion gets no benefit of the doubt", aListing, story(`<div class=qrcode p=.3 drop>Scan me</div>`)},
		{"a hopeless one still goes", aListing, story(`<div p=.05 drop>Print</div>`)},
		{"an article asks more", anArticle, story(`<div p=.4 drop>……</div>`)},
		{"but not of a long list", anArticle, story(`<ul p=.4 keep>` + each(8, `<li>…`) + `</ul>`)},
		{"nor of a paragraph like its first, or a quotation", anArticle, story(`<p p=.4 keep>……</p><blockquote p=.4 keep>……</blockquote>`)},
		{"it does of a list beside it", anArticle, story(each(18, `<p p=.95>…</p>`)) + `<ul p=.4 drop>` + each(8, `<li>…`) + `</ul>`},
		{"a film does not", meta.Info{Date: "2024-03-05", Types: "video.movie"}, story(`<div p=.4 keep>……</div>`)},
		{"a paper does not", meta.Info{Date: "2024-03-05", FullText: "/a.pdf"}, story(`<div p=.4 keep>……</div>`)},
		{"nor another page", aListing, story(`<div p=.4 keep>……</div>`)},
		{"nor a thread", aThread, story(`<div p=.4 keep>……</div>`)},
		{"a short answer affords more", aListing, menu + `<h1 p=.5>Tides</h1><p p=.9>High water at noon</p><div p=.15 keep>…</div>`},
		{"the best text passes however unlikely", anArticle, `<h1 p=.5>Tides</h1><p p=.02 keep>………</p><div p=.01 drop>…</div>`},
		{"headings do not stand in for it", anArticle, `<h1 p=.5>Tides</h1>` + each(6, `<h2 p=.9>The gauges at pier #, and what they showed</h2><p p=.1 keep>………</p>`)},
		{"a footer never makes a page", aListing, `<footer p=.2 drop>…</footer><nav p=.2 drop>…</nav><div class=modal p=.2 drop>…</div>`},
		{"likely text in a footer does", aListing, `<footer p=.9 keep>………</footer>`},
		{"a menu under the headline may", aListing, `<main><nav p=.1 drop>Home</nav><h1 p=.5>Tides</h1><nav p=.1 keep>Piers</nav></main>`},
	})
}

func TestTeasersAfterAStory(t *testing.T) {
	const h1, dateline, text = `<h1 p=.5>Tides</h1>`, `<div p=.5>2 May 2024</div>`, `<p p=.95>……</p>`
	teasers := func(fate string) string {
		card := `<div class=card><h3><a href=/#>Why the ferry is late, part #</a></h3><div>…</div></div>`
		return `<div p=.6 ` + fate + `>` + each(6, card) + `</div>`
	}
	checkFates(t, []fateCase{
		{"go", anArticle, h1 + dateline + text + teasers("drop")},
		{"not between its paragraphs", anArticle, h1 + dateline + text + teasers("keep") + text},
		{"nor after an introduction with no dateline", anArticle, h1 + text + teasers("keep")},
		{"nor on another kind of page", aListing, h1 + dateline + text + teasers("keep")},
	})
}

func TestMarkupOverrulesEstimates(t *testing.T) {
	links := each(4, `<p><a href=/#>Why the ferry is late, part #</a></p>`)
	checkFates(t, []fateCase{
		{"a box of other stories", aListing, story(`<div p=.9 drop><h3>Most read</h3>` + links + `</div>`)},
		{"not one of text", aListing, story(`<div p=.9 keep><h3>Related</h3><p>…</p></div>`)},
		{"nor one that is all the page has", aListing, `<div p=.9 keep><h3>Most read</h3>` + links + `</div>`},
		{"the button on a picture", aListing, story(`<figure p=.9><div role=button drop>Click to zoom</div><figcaption keep>The pier</figcaption></figure>`)},
	})
}

func TestTextFromDataStays(t *testing.T) {
	body := parseBody(t, `<h1>Tides</h1><footer><a href=/a>Leith</a></footer>`)
	dom.SetMark(body.LastChild, dom.FromData)
	if got := wordsUnder(Trained().Select(t.Context(), body, meta.Info{}).Root); !strings.Contains(got, "Leith") {
		t.Errorf("got %q", got)
	}
}

func TestWhatSharesOneFate(t *testing.T) {
	row := func(p string) string {
		return `<div class=row p=` + p + ` keep><div>2 sizes of #</div><p>Fits #</p></div>`
	}
	checkFates(t, []fateCase{
		{"a table", anArticle, story(`<table keep><tr p=.95><td>……<tr p=.01><td><a href=/a>Leith</a></table>`)},
		{"a list of text", anArticle, story(`<ul keep><li p=.95>……<li p=.01><a href=/a>Leith</a></ul>`)},
		{"with a list in it", anArticle, story(`<ul keep><li p=.9>……<ul><li p=.01><a href=/a>Leith</a></ul></ul>`)},
		{"with a box among many items", anArticle, story(`<ul keep>` + each(5, `<li p=.9>…`) + `<li><p p=.9>…</p><div p=.01>Leith</div></ul>`)},
		{"a quotation", anArticle, story(`<blockquote keep><p p=.95>……</p><cite p=.01>A neighbour</cite></blockquote>`)},
		{"the like parts of records", aShop, story(each(3, row(".9")) + row(".15"))},
		{"not one that is far less likely", aShop, story(each(3, row(".9")) + `<div class=row p=.01 drop><div>2 ways home</div><p>Help</p></div>`)},
		{"not a layout of list tags", anArticle, story(`<ul><li><div p=.9 keep>……</div><div class=x p=.01 drop>Share</div></ul>`)},
		{"nor a list of posts", aThread, `<h1 p=.5>Tides</h1><ul>` + each(3, `<li><p p=.9 keep class=date>2 May 2024</p><p p=.9 keep>…</p><p class=x p=.01 drop>Reply</p>`) + `</ul>`},
	})
}

func TestAListThatIsThePage(t *testing.T) {
	const intro = `<h1 p=.5>Gauges</h1><p p=.9>……</p>`
	topics := func(count int) string {
		return each(count, `<div class=topic><div class=t><a href=/#>Why the gauge at pier # freezes over</a></div><div class=user>heron#</div></div>`)
	}
	checkFates(t, []fateCase{
		{"stays, with its names", aListing, intro + `<div p=.08 keep>` + topics(20) + `</div>`},
		{"not beside more text", aListing, intro + each(18, `<p p=.9>…</p>`) + `<div p=.08 drop>` + topics(20) + `</div>`},
		{"nor under a story", anArticle, `<h1 p=.5>Gauges</h1><div p=.5>2 May 2024</div><p p=.9>……</p>` + `<div p=.08 drop>` + topics(20) + `</div>`},
		{"nor in a sidebar", aListing, intro + `<aside p=.08 drop>` + topics(20) + `</aside>`},
		{"nor above the headline", aListing, `<div p=.08 drop>` + topics(20) + `</div>` + intro},
		{"nor if it is hopeless", aListing, intro + `<div p=.002 drop>` + topics(20) + `</div>`},
	})
}

func TestTheGuaranteesHoldForAnyEstimates(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 200 {
		var markup strings.Builder
		p := func() string { return strconv.FormatFloat(0.001+random.Float64()*random.Float64(), 'f', 3, 64) }
		for n := range 6 {
			markup.WriteString(`<h2 p=` + p() + `>Part ` + strconv.Itoa(n) + `</h2><p p=` + p() + `>……</p>`)
		}
		_, d := decided(t, anArticle, markup.String())
		for i := int32(0); i < d.All().To; i += 2 {
			if d.fates[i].kept() && !d.fates[i+1].kept() {
				t.Fatalf("heading %d stands without its section in %s", i/2, &markup)
			}
		}
		if d.keptWeight() < d.Blocks[1].Weight {
			t.Fatalf("no paragraph is kept of %s", &markup)
		}
	}
}
