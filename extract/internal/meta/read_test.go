package meta

import (
	"strings"
	"testing"

	"webfetch/extract/internal/parse"
)

const (
	headline = "<h1>Frost came early this year</h1>"
	prose    = "<p>The orchard keeps a record of every tree, from the day it is grafted to the day it is felled, so that a picker who has never been here before can still find the right row.</p>"
	// farDown is past the reach of a byline.
	farDown = prose + prose + prose
)

func readAt(t *testing.T, markup, url string) Info {
	t.Helper()
	page, err := parse.HTML(t.Context(), []byte(markup), false)
	if err != nil {
		t.Fatal(err)
	}
	return Read(page, url)
}

// checkField compares one part of what each page says about itself.
func checkField(t *testing.T, field func(Info) string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := field(readAt(t, c[0], "https://www.orchard.example/")); got != c[1] {
			t.Errorf("%.400s\n got %q\nwant %q", strings.ReplaceAll(c[0], prose, "…"), got, c[1])
		}
	}
}

func tag(name, content string) string { return `<meta name="` + name + `" content="` + content + `">` }
func linked(json string) string       { return `<script type=application/ld+json>` + json + `</script>` }
func tab(title string) string         { return "<title>" + title + "</title>" }

func TestDatesAreReadOnlyWhenTheyCannotBeMisread(t *testing.T) {
	for text, want := range map[string]string{
		"2020/3/5": "2020-03-05", "2020.03.05": "2020-03-05", "2020년 3월 5일": "2020-03-05", "05.03.20": "2020-03-05", "5.3.2020": "2020-03-05", "04/04/2020": "2020-04-04",
		"5 Mar. 2020": "2020-03-05", "the 5th of March 2020": "2020-03-05", "5 марта 2020": "2020-03-05", "No. 7 of 5 March 2020": "2020-03-05",
		"2020-03/05": "", "2020 03 05": "", "2020:03:05": "", "2020年3-5": "", "2020-3月5": "", "2020년3-5": "", "2020-3월5": "", "02020-03-05": "", "2020-13-05": "", "2020-01-366": "",
		"05-03-20": "", "5.03.20": "", "05.3.20": "", "05.03.2": "", "05.03-20": "", "25-03/2020": "", "03-25/2020": "", "25 03 2020": "", "25/03/02020": "",
		"March -- 5 2020": "", "March 5 -- 2020": "", "5 ma 2020": "", "5 pears 2020": "", "5.March.2020": "2020-03-05", "25-Mar-2020": "2020-03-25", "Mar-25-2020": "2020-03-25",
	} {
		if got, _, _ := findDate(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	for path, isDate := range map[string]bool{
		"2020/03/05/a": true, "a-2020-03-05": true, "20200305/a": true, "2020/0305/a": true, "7/2020/3/05/a": true, "news/2020-03-05": true,
		"2020/03/05-ways": false, "2020/03/5/a": false, "2020-0305": false, "19990305": false, "020200305": false, "02020/03/05/": false, "2020": false, "2020/03": false, "%zz": false,
	} {
		if got := dateInPath("https://example.com/" + path); (got == "2020-03-05") != isDate || !isDate && got != "" {
			t.Errorf("%q: got %q", path, got)
		}
	}
}

func TestTheDateIsThatOfPublication(t *testing.T) {
	const day, before, later = "2020-03-05", "2020-03-01", "2020-03-09"
	published := func(date string) string { return tag("article:published_time", date) }
	checkField(t, func(i Info) string { return i.Date }, [][2]string{
		// What the page states.
		{linked(`{"@type":"NewsArticle","datePublished":"`+day+`"}`) + published(later), day},
		{linked(`{"@type":"Question","dateCreated":"` + day + `"}`), day},
		{linked(`{"headline":"Frost","datePublished":"` + day + `"}`), day},
		{linked(`{"@type":"WebPage","datePublished":"` + day + `"}`), day},
		{linked(`{"@type":"Person","dateCreated":"` + day + `"}`), ""},
		{linked(`{"@type":"QAPage","mainEntity":{"@type":"Question","dateCreated":"` + day + `"}}`), day},
		{linked(`{"@type":"FAQPage","mainEntity":[{"@type":"Question","dateCreated":"` + day + `"}]}`), ""},
		{linked(`{"@type":"WebPage","mainEntity":{"@type":"WebPage","mainEntity":{"@type":"Article","dateCreated":"` + day + `"}}}`), ""},
		{linked(`{"@graph":[{"@type":["Article"],"datePublished":"` + day + `"}]}`), day},
		{linked(`}{`) + linked(`null`) + linked(`]`) + linked("[{\"@type\":[]},{\"@type\":\"Article\",\"name\":\"a\nb\",\"datePublished\":\""+day+"\"}]"), day},
		{linked(`//<![CDATA[ {"@type":"Article","datePublished":"` + day + `"} //]]>`), day},
		{strings.Repeat(linked(`{"a":"`+strings.Repeat("a", maxLinkedData/2-20)+`"}`), 2) + linked(`{"@type":"Article","datePublished":"`+day+`"}`), ""},
		{tag("published", "yes") + tag("publisher", later) + tag("modified", later) + tag("created", strings.Repeat("by us ", 10)+later) + tag("pubdate", day), day},
		{tag("date", day), day},
		// The byline against that.
		{published(later) + headline + day, day},
		{published("2020-03-04") + headline + day, day},
		{published(before) + headline + day, before},
		{published(later) + headline + prose + day, later},
		{published(later) + headline + "By Ada Quill, our correspondent in the orchard, " + day, later},
		{published(later) + day + headline, later},
		// The byline alone.
		{headline + prose + prose + day, day},
		{headline + "<p>" + strings.Repeat("word ", 200) + "</p>" + day, day},
		{headline + strings.Repeat("<span></span>", 30) + "<time datetime=" + day + "></time>", day},
		{headline + "<abbr title=" + day + ">Thursday</abbr>", day},
		{headline + "<abbr title=" + later + " content=" + day + ">Thursday</abbr>", day},
		{headline + "<a title=" + day + ">Thursday</a>", ""},
		{headline + farDown + day, ""},
		{headline + strings.Repeat("<br>", 500) + day, ""},
		{headline + "<p>" + strings.Repeat("word ", 40) + day, ""},
		{"<header><p><b>" + day + "</b></p>" + strings.Repeat("<span></span>", 25) + "<div>" + headline, day},
		{day + "<header>" + headline, ""},
		{day + headline, ""},
		{"<header>" + day + prose + headline, ""},
		{"<header>" + day + strings.Repeat("<br>", 50) + headline, ""},
		{"<div>" + day + "<div><div><div>" + headline, ""},
		// Dates of other things.
		{headline + "Updated " + later + ", first published on the day of " + day, day},
		{headline + "<b>Updated</b> <i>Mon</i> " + later, ""},
		{headline + "<b>Updated</b> <p>Published " + day, day},
		{headline + "<b>Updated</b>" + strings.Repeat("<br>", 10) + day, day},
		{headline + "Updated often by the orchard's own staff, " + day, day},
		{headline + "<span class=modified>" + later, ""},
		{headline + "<span class='published updated'>" + day, day},
		{headline + "“" + day + "”", ""},
		{headline + "「" + day + "」", ""},
		{headline + "果园将在" + day + "举办采摘活动。", ""},
		{headline + "Thursday " + day + ".", day},
		// Elements that are marked as dates.
		{"<time>" + day + "</time><p class=date>Posted</p><p class=date><b>" + day + "</b> noon", day},
		{"<p><meta itemprop=date content=" + day + ">", day},
		{"<time>" + day + "</time><time>" + later + "</time>", ""},
		{"<aside><time>" + later + "</time></aside><div class=comment><time>" + later + "</time></div><nav><time>" + later + "</time></nav><time>" + day, day},
		{"<p class=date>" + strings.Repeat("<br>", 30) + day, ""},
		{"<p>" + day, ""},
	})
	for stated, want := range map[string]string{"": day, "2020-03-04": day, "2020-03-06": day, before: before, later: later} {
		if got := readAt(t, published(stated), "https://example.com/2020/03/05/a").Date; got != want {
			t.Errorf("with %q stated and the day in the address: got %q", stated, got)
		}
	}
}

func TestTheTitleIsWhatAReaderWouldCallIt(t *testing.T) {
	const title, other = "Frost came early this year", "Pick your own pears"
	stated, described := tab(title), tag("description", "Notes")
	checkField(t, func(i Info) string { return i.Title }, [][2]string{
		{tab("Orchard") + tag("og:title", "Orchard") + linked(`{"headline":"Frost &amp; hail"}`), "Frost & hail"},
		{tab("Orchard"), "Orchard"},
		{tab("orchard.example | Frost - what the growers of the valley say"), "Frost - what the growers of the valley say"},
		{tab("Frost - orchard.example"), "Frost"},
		{tab(title + " - Pear News"), title},
		{tab("Frost - Pear News"), "Frost - Pear News"},
		{tab("Frost | Pear News"), "Frost"},
		{tab("Ice | The Weekly Pear News"), "Ice | The Weekly Pear News"},
		{tab(title + " and stayed late - what the growers of the valley say"), title + " and stayed late - what the growers of the valley say"},
		{tab(title+" - again") + tag("og:site_name", "Pear News"), title + " - again"},
		{tab("Ice - Pear News") + tag("og:site_name", "Pear News"), "Ice"},
		{tab("Ice - Pear News") + tag("og:title", "Orchard"), "Ice"},
		{tab("Ice - Pear News") + tag("og:title", "Ice - Pear News"), "Ice - Pear News"},
		{tab("Ice - Pear News") + "<h2>Ice</h2>", "Ice"},
		{tab("Ice - Pear News") + "<p class=title>Ice</p><h2>Hail</h2>", "Ice - Pear News"},
		{tab("Orchard - Ice") + tag("og:title", "Orchard"), "Ice"},
		{tab("霜冻来了-果园网"), "霜冻来了"},
		{tab("Frost notes_果园"), "Frost notes"},
		{tab("Wi-Fi 设置"), "Wi-Fi 设置"},
		{tab("Notes on Go-语言"), "Notes on Go-语言"},
		{tab("关于 snake_case 的"), "关于 snake_case 的"},
		{tab("霜冻来了-ABC"), "霜冻来了-ABC"},
		{tab("_果园"), "_果园"},
		{tab("| Frost"), "| Frost"},
		{tab(strings.Repeat("a", 400)), strings.Repeat("a", 300) + "…"},
		// Headings against the stated title.
		{stated + "<h1>" + other + "</h1>", other},
		{stated + described + "<h1>" + other + "</h1>", title},
		{stated + described + "<h1>" + other + "</h1>2020-03-05", other},
		{tab("News") + described + "<h1>" + other + "</h1>", other},
		{stated + described + "<h1>Frost came to the north rows</h1>", title},
		{stated + described + tag("og:type", "article") + "<h1>Frost came to the north rows</h1>", "Frost came to the north rows"},
		{stated + described + tag("og:type", "article") + "<h1>" + other + "</h1>", title},
		{stated + described + "<h1>Frost came early, this year!</h1>", "Frost came early, this year!"},
		{stated + described + "<h1>Frost came early</h1>", "Frost came early"},
		{stated + described + "<h1>" + title + " again</h1>", title + " again"},
		{stated + "<h1><i>News</i> <b>" + title + "</b></h1>", title},
		{stated + "<h1>" + strings.Repeat("Frost ", 60) + "</h1>", title},
		{stated + "<h1> </h1><h1>Menu</h1>", title},
		{stated + "<main><h1>Hail</h1>", "Hail"},
		{stated + "<h1>Frost</h1>", "Frost"},
		{"<h1> </h1><h1>Hail</h1>", "Hail"},
		{stated + "<h2>Frost</h2><h2>" + title + " again</h2>", title},
		{stated + "<h2>Frost came early</h2>", "Frost came early"},
		{stated + "<p class=title>FROST CAME EARLY THIS YEAR</p>", "FROST CAME EARLY THIS YEAR"},
		{stated + "<p class=title>FROST CAME EARLY THIS YEAR</p><h2>" + title + "!</h2>", title + "!"},
		{stated + "<h2>" + title + "</h2><h1>" + title + "!</h1><h1>" + title + "?</h1>", title + "!"},
		{stated + "<h1>" + other + "</h1><h2>" + title + "!</h2>", title + "!"},
		{stated + strings.Repeat("<h2>Menu</h2>", 100) + "<h1>" + title + "!</h1>", title + "!"},
		{stated + "<nav class=title><h1>" + title + "!</h1></nav>", title + "!"},
		{stated + "<aside><h1>" + title + "!</h1></aside>", title + "!"},
		{stated + "<h1><a href=/>" + title + "!</a></h1>", title + "!"},
		{stated + "<h1><a href=/?p=1>" + other + "</a></h1>", other},
		{stated + "<h1><a href=#top>" + other + "</a></h1>", other},
		{stated + "<h1><a href=https://example.com/a>" + other + "</a></h1>", other},
		{stated + "<h1><a href=%zz>" + other + "</a></h1>", other},
		{stated + tag("og:site_name", other) + "<h1>" + other + "</h1>", title},
		// A tab that names only the section.
		{tab("News") + "<h2>Menu</h2><div class=title><h2>" + other + "</h2></div>2020-03-05", other},
		{tab("News") + "<h2>" + other + "</h2>2020-03-05<h2>" + title + "</h2>2020-03-06", "News"},
		{tab("News") + "<h2><a href=a>" + other + "</a></h2>2020-03-05", "News"},
		{tab("News") + "<h2>" + strings.Repeat("Frost ", 60) + "</h2>2020-03-05", "News"},
		{tab("News") + "<h2>" + other + "</h2>", "News"},
		{stated + "<h2>" + other + "</h2>2020-03-05", title},
	})
	for _, around := range []string{"<div class=logo><h1>", "<h1 id=site-title>", "<h1><a href=/>", "<a href=https://example.com><h1>", "<footer><h1>", "<aside><h1>", "<div role=dialog><h1>",
		"<nav class=title><h1>", "<pre><h1>"} {
		checkField(t, func(i Info) string { return i.Title }, [][2]string{{stated + around + other, title}})
	}
}

func TestTheSitesName(t *testing.T) {
	const title = "Frost came early this year"
	publisher := linked(`{"@type":"Article","publisher":{"name":"Pear Press"}}`)
	checkField(t, func(i Info) string { return i.Site }, [][2]string{
		{tab(title+" | Tab") + tag("og:site_name", " ") + tag("og:site_name", "Pear News"), "Pear News"},
		{linked(`{"@type":"WebSite","name":"Pear News"}`), "Pear News"},
		{tab(title+" | Pear News") + tag("og:site_name", "https://orchard.example"), "Pear News"},
		{tab(title) + publisher, "Pear Press"},
		{tab(title+" | The best pears in the whole valley, picked fresh every day") + headline, ""},
		{tab("Notes | Pear News") + headline, ""},
		{tab(title) + tag("og:site_name", title), ""},
		{tab(title) + tag("og:site_name", "Pears | Plums"), "Pears | Plums"},
		{tab(title) + tag("og:site_name", title+" | Pear News - Powered by Discuz!"), "Pear News"},
	})
	for title, want := range map[string]string{
		"Frost | Page":                      "Frost | Page",
		"Frost | 第2页":                       "Frost",
		"- Powered by phpwind":              "- Powered by phpwind",
		"Pumps - Powered by wind | Orchard": "Pumps - Powered by wind | Orchard",
		"Pumps - Powered by nothing but the wind in the valley": "Pumps - Powered by nothing but the wind in the valley",
	} {
		if got := withoutTrailer(title); got != want {
			t.Errorf("%q: got %q", title, got)
		}
	}
}

func TestAnOfferIsStatedOnlyWhenItIsClear(t *testing.T) {
	product := func(name, offers string) string {
		return linked(`{"@type":"Product","name":"` + name + `","offers":` + offers + `}`)
	}
	priced := func(price string) string { return product("Pear", `{"price":`+price+`}`) }
	stocked := func(state string) string { return `{"price":4,"availability":"https://schema.org/` + state + `"}` }
	checkField(t, func(i Info) string { return strings.TrimPrefix(i.Offer.String(), "Listed price: ") }, [][2]string{
		{priced(`4`), "4"},
		{priced(`4.5`), "4.50"},
		{priced(`" 1,299.5 "`), "1299.50"},
		{priced(`"1.299,50"`), "1299.50"},
		{priced(`"1299.125"`), "1299.125"},
		{priced(`"1,2.125"`), "12.125"},
		{priced(`"1,299"`), ""},
		{priced(`"1.299.000"`), ""},
		{priced(`-4`), ""},
		{priced(`1e13`), ""},
		{priced(`4,"priceCurrency":" usd"`), "4 USD"},
		{priced(`4,"priceCurrency":"dollars"`), "4"},
		{priced(`4,"priceCurrency":"US$"`), "4"},
		{priced(`4,"priceCurrency":"US_"`), "4"},
		{priced(`4,"priceSpecification":{"price":5}`), "4"},
		{priced(`null,"priceSpecification":[{"price":5,"priceCurrency":"EUR"}]`), "5 EUR"},
		{priced(`null,"priceSpecification":[],"lowPrice":4,"highPrice":6`), "4 to 6"},
		{product("Pear", `[{"price":5},{"price":4},{"price":9,"priceCurrency":"EUR"}]`), "4 to 5"},
		{product("Pear", stocked("InStock")), "4, in stock"},
		{product("Pear", stocked("SoldOut")), "4, out of stock"},
		{product("Pear", stocked("PreOrder")), "4, on pre-order"},
		{product("Pear", stocked("BackOrder")), "4, on back order"},
		{product("Pear", stocked("Discontinued")), "4, discontinued"},
		{product("Pear", "["+stocked("InStock")+","+stocked("SoldOut")+","+stocked("InStock")+"]"), "4"},
		{linked(`{"@type":"ProductGroup","hasVariant":[{"offers":{"price":4}},{"offers":{"price":6}}]}`), "4 to 6"},
		{linked(`{"@type":"Book","offers":{"price":4}}`), "4"},
		{linked(`{"@type":"Book","headline":"A review","offers":{"price":4}}`), ""},
		{linked(`{"@type":"Event","offers":{"price":4}}`), ""},
		{priced(`4`) + priced(`5`) + product("Plum", "null"), "4"},
		{priced(`4`) + product("Plum", `{"price":5}`) + priced(`4`), ""},
		{priced(`4`) + linked(`{"@type":"NewsArticle"}`), ""},
		{priced(`4`) + tag("og:price:amount", "5"), "4"},
		{tag("og:price:amount", "5") + tag("og:price:currency", "GBP"), "5 GBP"},
		{tag("og:price:currency", "GBP"), ""},
	})
}

func TestOnlyAnImmediateRefreshIsARedirect(t *testing.T) {
	for markup, want := range map[string]string{
		tag("size", "0;url=/a"): "", tag("refresh", "5;url=/a"): "", tag("refresh", "10;url=/a"): "", tag("refresh", "0.5;/a?b=c"): "/a?b=c", tag("refresh", "0;url"): "url",
	} {
		page, _ := parse.HTML(t.Context(), []byte(markup), false)
		if got := Refresh(page); got != want {
			t.Errorf("%s: got %q", markup, got)
		}
	}
}
