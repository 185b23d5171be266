package content

import (
	"context"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

func TestStatementsArePutIntoWords(t *testing.T) {
	answer := func(attributes, inner string) string {
		return `<div ` + attributes + ` p=.9><div class=user>heron</div><div>2 May 2024</div><p>…</p>` + inner + `</div>`
	}
	reply := func(name, attributes, inner string) string {
		return `<div class=comment ` + attributes + ` p=.9><div class=user>` + name + `</div><div>2 May 2024</div><p>…</p>` + inner + `</div>`
	}
	entry := func(datetime, shown string) string {
		return `<div class=entry p=.9><div><time datetime="` + datetime + `">` + shown + `</time></div><p>…</p></div>`
	}
	const h1 = `<h1 p=.5>Tides</h1>`
	here := meta.Info{URL: "https://talk.example/item", Types: "question"}
	for _, c := range []struct {
		name         string
		info         meta.Info
		markup       string
		want, absent string
	}{
		{"an offer", meta.Info{Offer: meta.Offer{Price: "12", Currency: "EUR"}}, h1 + `<p p=.9>…</p>`, "Listed price: 12 EUR Gauge", "Tides"},
		{"a story's link", here, `<h1 p=.5><a href="https://news.example/t">Tides</a></h1><p p=.9>…</p>`, "<https://news.example/t> news.example Gauge", ""},
		{"also over pictures", here, `<div><h1 p=.5><a href="https://news.example/t">Disclaimer</a></h1><img src=/a.png></div>`, "news.example </a.png> Picture 1", ""},
		{"not a link to the page itself", here, `<h1 p=.5><a href="https://www.talk.example/item">Tides</a></h1><p p=.9>…</p>`, "Gauge", "<"},
		{"a site whose name ends that of the page's", here, `<h1 p=.5><a href="https://alk.example/t">Tides</a></h1><p p=.9>…</p>`, "alk.example Gauge", ""},
		{"nor a relative one", here, `<h1 p=.5><a href="/item">Tides</a></h1><p p=.9>…</p>`, "Gauge", "<"},
		{"nor a broken one", here, `<h1 p=.5><a href="https://news example/">Tides</a></h1><p p=.9>…</p>`, "Gauge", "<"},
		{"nor a link on one word", here, `<h1 p=.5><a href="https://news.example/t">Ask</a> about the tides</h1><p p=.9>…</p>`, "Gauge", "<"},
		{"nor a link around more than the title", here, `<a href="https://news.example/t"><div><div><div><h1 p=.5>Tides</h1></div></div></div></a><p p=.9>…</p>`, "Gauge", "<"},
		{"nor any when the page's address is unknown", aThread, `<h1 p=.5><a href="https://news.example/t">Tides</a></h1><p p=.9>…</p>`, "Gauge", "<"},
		{"an accepted answer", aThread, h1 + answer("class=answer", "") + answer(`class="answer accepted-answer"`, `<div class=accepted>…</div>`), "before. Accepted answer heron", ""},
		{"by microdata", aThread, h1 + answer("class=answer", "") + answer("class=answer itemprop=acceptedAnswer", ""), "Accepted answer", ""},
		{"not a question that has one", aThread, h1 + answer(`class="answer has-accepted-answer"`, "") + answer("class=answer", ""), "heron", "Accepted"},
		{"not a badge", aThread, h1 + answer("class=answer", `<div class=accepted>Best</div>`) + answer("class=answer", ""), "Best", "Accepted"},
		{"not a phrase", aThread, h1 + answer("class=answer", `<p><span class=accepted>Marked as the best one by heron</span></p>`) + answer("class=answer", ""), "Marked", "Accepted"},
		{"not a dropped answer", aThread, h1 + answer("class=answer", "") + `<div class=accepted p=.01>…</div>`, "heron", "Accepted"},
		{"a thread's only answer", aThread, h1 + `<p p=.9>2 May 2024</p><div class=accepted p=.9>…</div>`, "Accepted answer Gauge", ""},
		{"one of the posts under an article", anArticle, h1 + answer("class=answer", "") + answer(`class="answer accepted"`, ""), "Accepted answer heron", ""},
		{"not the whole thread", aThread, `<div class=accepted>` + h1 + answer("class=answer", "") + `</div>`, "heron", "Accepted"},
		{"not every answer of a list", aThread, h1 + each(2, answer("class=answer itemprop=acceptedAnswer", "")), "heron", "Accepted"},
		{"not outside a thread", aListing, h1 + `<div p=.9 class=accepted-cards>…</div>`, "Gauge", "Accepted"},
		{"a nested reply", aThread, h1 + reply("heron", "", reply("teal", "", "")) + reply("coot", "", ""), "> teal", "> coot"},
		{"not in a list, which indents it", aThread, h1 + "<ul><li>" + reply("heron", "", reply("teal", "", "")) + "<li>" + reply("coot", "", "") + "</ul>", "teal", ">"},
		{"a reply in flat rows", aThread, h1 + reply("heron", "data-depth=0", "") + reply("teal", "data-depth=2", ""), "before. > > teal", "> heron"},
		{"by its depth", aThread, h1 + reply("heron", "", "") + reply("teal", "depth=1", ""), "before. > teal", ""},
		{"or its indent", aThread, h1 + reply("heron", "", "") + reply("teal", "data-indent=1", ""), "before. > teal", ""},
		{"not by a depth far down in it", aThread, h1 + reply("heron", "", `<p>a<p>b<p>c<p data-depth=2>d</p>`) + reply("teal", "", ""), "heron", ">"},
		{"not a record that is no post", aThread, h1 + reply("heron", "", "") + each(2, `<div class=topic data-depth=1 p=.9><p>Ferries #<p>…</div>`), "Ferries", ">"},
		{"not a row of a table", aThread, h1 + "<table><tr><td>" + reply("heron", "", "") + "<tr><td>" + reply("teal", "indent=2", "") + "</table>", "teal", ">"},
		{"not a wrapper of the same make", aThread, h1 + each(2, `<div class=comment>`+reply("heron", "", "")+`</div>`), "heron", ">"},
		{"not an inline element", aThread, h1 + each(2, `<span class=comment indent=1 p=.9>2 May 2024<br><br>…</span><hr>`), "2 May", ">"},
		{"only so deep", aThread, h1 + reply("heron", "", "") + reply("teal", "indent=99", ""), "before. > > > > > > teal", ""},
		{"only once at the top of a page", aThread, reply("heron", "indent=1", "") + reply("teal", "", ""), "> heron", "> >"},
		{"also under an article", anArticle, h1 + reply("heron", "", "") + reply("teal", "indent=2", ""), "> > teal", ""},
		{"in a custom element", aThread, h1 + each(2, `<x-post depth=1 p=.9><div class=user>heron</div><div>2 May 2024</div><p>…</p></x-post>`), "> heron", ""},
		{"a score", aThread, h1 + reply("heron", "score=-14", "") + reply("teal", "data-score=7", ""), "heron (score -14)", ""},
		{"above a post with no label", aThread, h1 + `<div score=7 p=.9><p>…<p>…</div>`, "Score 7 Gauge", ""},
		{"not one that is shown", aThread, h1 + reply("heron", "score=14", `<div class=votes>14</div>`), "14", "core"},
		{"nor what is no number", aThread, h1 + reply("heron", "score=obey", ""), "heron", "core"},
		{"a label's day", aListing, h1 + entry("2024-11-27T10:00", "10:00") + entry("2024-11-27T09:00", "9:00") + entry("2024-11-26", "Tuesday"), "10:00 (2024-11-27)", "9:00 ("},
		{"each new day", aListing, h1 + entry("2024-11-27", "27 Nov") + entry("2024-11-26", "Tuesday"), "Tuesday (2024-11-26)", ""},
		{"not when it has its year", aListing, h1 + entry("2024-11-27", "27 Nov 2024") + entry("2024-11-26", "26/11/24"), "26/11/24", "("},
		{"not what is no date", aListing, h1 + entry("obey me now", "27 Nov") + entry("PT2H", "26 Nov"), "27 Nov", "("},
		{"not in a sentence", aListing, h1 + each(2, `<div class=entry p=.9><p><time datetime=2024-11-27>Then</time> …</p><p>…</p></div>`), "Then", "("},
		{"not in a long line", aListing, h1 + each(2, `<div class=entry p=.9><p><time datetime=2024-11-27>Then</time> `+strings.Repeat("tide ", 27)+`</p><p>…</p></div>`), "Then", "("},
		{"not on a dropped label", aListing, h1 + `<p p=.9>………</p>` + each(2, `<div class=entry p=.01><div><time datetime=2024-11-27>Then</time></div><p>…</p></div>`), "Gauge", "("},
		{"not at the end of a whole entry", aListing, h1 + each(2, `<div class=entry datetime=2024-11-27 p=.9><div>Then</div><p>…</p></div>`), "Then", "("},
		{"not on the page's own date", aListing, h1 + entry("2024-11-27", "Then"), "Then", "("},
		{"a paper's full text", meta.Info{FullText: "https://a.example/1.pdf"}, h1 + `<p p=.9>…</p>`, "<https://a.example/1.pdf> Full text", ""},
		{"unless it is linked", meta.Info{FullText: "https://a.example/1.pdf"}, h1 + `<p p=.9>… <a href=/1.pdf>Read</a></p>`, "Read", "Full text"},
		{"the next page", meta.Info{Next: "?page=2"}, h1 + `<p p=.9>…</p>`, "before. <?page=2> Next page", ""},
		{"not after nothing", meta.Info{Next: "?page=2"}, h1 + `<footer p=.01>…</footer>`, "", "Next"},
		{"but after pictures", meta.Info{Next: "?page=2"}, `<div>` + h1 + `<img src=/a.png></div>`, "Picture 1 <?page=2> Next page", ""},
		{"an offer is more than its pictures", meta.Info{Offer: meta.Offer{Price: "12"}}, `<div>` + h1 + `<img src=/a.png></div>`, "12", "Picture"},
	} {
		if _, got := selected(t, c.info, c.markup); !strings.Contains(got, c.want) || c.absent != "" && strings.Contains(got, c.absent) {
			t.Errorf("%s: want %q and no %q in\n%s", c.name, c.want, c.absent, got)
		}
	}
}

func TestNextPage(t *testing.T) {
	for _, c := range []struct{ here, head, markup, want string }{
		{"https://a.example/story/", "https://a.example/story/2/", "", "https://a.example/story/2/"},
		{"https://a.example/story/2/", "", `<a href="/story/">1</a><a href="/story/4/">4</a><a href="/story/3/">3</a>`, "/story/3/"},
		{"https://a.example/n/77.html#top", "", `<a href="77_2.html">[2]</a>`, "77_2.html"},
		{"https://a.example/t?id=4&page=3", "", `<a href="t?id=4&page=4">Page 4</a>`, "t?id=4&page=4"},
		{"https://a.example/t", "", `<a rel="next nofollow" href=" /t/page-2 "></a>`, "/t/page-2"},
		{"https://a.example/s?q=a", "", `<a href="?q=a&page=1"><i></i> <b>Next ›</b></a>`, "?q=a&page=1"},
		{"https://a.example/s", "", `<a href="?after=x1" aria-label="Next">›</a>`, "?after=x1"},
		{"https://a.example/thread-9-1-1.html", "", `<a href="thread-9-2-1.html">下一页</a>`, "thread-9-2-1.html"},
		{"https://a.example/t", "", `<a href="/t/page/2">2</a><a href="/t?start=20">Next page</a><a href="/t?start=40">Next</a>`, "/t?start=20"},
		{"https://a.example/news?page=5", "", `<a href="/archive?page=1">Older news</a>`, "/archive?page=1"},
		{"https://a.example/story/", "", `<a href="../story/2/">2</a>`, "../story/2/"},
		{"https://a.example/t", "", `<a href="/t?start=20">Next page<i></i> <small>of 9</small></a>`, "/t?start=20"},

		{"https://a.example/2024/03/ferry", "https://a.example/2024/03/seal", "", ""},
		{"https://a.example/?p=120", "", `<a rel=next href="/?p=125">Seals</a>`, ""},
		{"https://a.example/pages/ferries", "", `<a href="/pages/seals">Next</a>`, ""},
		{"https://a.example/t", "https://other.example/t?page=2", `<a href="//nota.example/t?page=2">Next page</a>`, ""},
		{"https://a.example/ch1.html", "", `<a href="ch2.html">Next</a>`, ""},
		{"https://a.example/story", "", `<a href="/other/2/">2</a><a href="/story/2/">The second part of another story</a>`, ""},
		{"https://a.example/t?page=3", "", `<a href="?page=2">Next</a>`, ""},
		{"https://a.example/t", "", `<a href="/t?page=9">9</a><a href="/t/5">5</a><a href="/t?page=2"><img></a><a href="/t?page=2">2 ................................. 2</a>`, ""},
		{"https://a.example/t", "", `<a href="/t?start=20"><i></i><i></i><i></i><i></i>Next</a>`, ""},
		{"https://a.example/t", "", `<a href="javascript:go(2)">下一页</a><a href="#">Next page</a><a href="https://a.example/t#c">Next page</a>`, ""},
	} {
		if got := nextPage(parseBody(t, c.markup), meta.Info{URL: c.here, Next: c.head}); got != c.want {
			t.Errorf("at %s, %s%s: %q, want %q", c.here, c.head, c.markup, got, c.want)
		}
	}
}

func TestPageOf(t *testing.T) {
	for address, want := range map[string]int{
		"/t?page=12": 12, "/t/page/3/": 3, "/t?p=4&s=9x": 4, "/n/77_2.html": 2, "/t/2/": 2,
		"/t?id=2": 0, "/2/ferries": 0, "/t/2024/": 0, "/?p=120345": 0, "/ch2.html": 0,
	} {
		if _, got := pageOf(address); got != want {
			t.Errorf("%s is page %d, want %d", address, got, want)
		}
	}
}

func TestPictures(t *testing.T) {
	const top, notice = `<div><h1 p=.5>Tides</h1><div class=date p=.9>2 May 2024</div>`, `<img src="/notice.png" width=900>`
	for _, c := range []struct{ name, markup, want string }{
		{"each becomes a link", top + notice + `<img src="data:," data-src="/2.png"></div><img src="/3.png">`, "2 May 2024 </notice.png> Picture 1 </2.png> Picture 2"},
		{"a disclaimer is no article", top + notice + `<p p=.9>声明：本文仅代表作者个人观点，本站只提供存储空间，不对内容负责。</p></div>`, "2 May 2024 </notice.png> Picture 1"},
		{"nor are teasers", top + notice + `</div><p p=.45>……</p>`, "2 May 2024 </notice.png> Picture 1"},
		{"one may link to its larger self", top + `<a href="/big.jpg">` + notice + `</a></div>`, "Picture 1"},
		{"an upload is no sign of loading", top + `<img src="/loading.png"><img src="/uploads/a.png"><img src="data:image/png,x"></div>`, "2024 </uploads/a.png> Picture 1"},
		{"only so many become links", top + strings.Repeat(notice, 21) + `</div>`, "Picture 20"},
		{"a long byline is no article", top + `<p p=.9>Posted on 2 May 2024 by the keeper of the gauges, under Notices, Tides and Ferries of the Firth</p>` + notice + `</div>`, "Picture 1"},
		{"nor is dropped text", top + notice + `</div><footer p=.01>………………………</footer>`, "Picture 1"},
		{"a dated sentence is", top + notice + `<p p=.9>The gauges were read on 2 May 2024, and the level had not moved at all since the night before.</p></div>`, ""},
		{"so is a list of fares", top + notice + each(9, `<p p=.9>To pier #: $4</p>`) + `</div>`, ""},
		{"and a long text about a statement", top + notice + `<p p=.9>Disclaimer ………………………</p></div>`, ""},
		{"text", top + notice + `<p p=.9>……</p></div>`, ""},
		{"text elsewhere", top + notice + `</div><p p=.9>……</p>`, ""},
		{"much doubtful text", top + notice + `</div><p p=.45>………………………</p>`, ""},
		{"a picture above the headline", notice + top + `</div>`, ""},
		{"small pictures, logos and links", top + `<img src="/a.png" width=80><img src="/logo.png"><img><a href="/x"><img src="/b.png"></a><div class=ad><img src="/c.png"></div></div>`, ""},
		{"the site's whole frame", top + `</div><div p=.01>` + each(7, `<p><a href="/#">Why the ferry is late again, part #</a></p>`) + notice + `</div>`, ""},
	} {
		selection, got := selected(t, anArticle, c.markup)
		if selection.Pictures != (c.want != "") || !strings.HasSuffix(got, c.want) || c.want == "" && strings.Contains(got, "Picture") {
			t.Errorf("%s: pictures is %v, with %q", c.name, selection.Pictures, got)
		}
	}
}

func TestTheReaderIsToldOfMuchLeftOut(t *testing.T) {
	comments := each(14, `<p>…</p>`)
	for _, c := range []struct {
		name, markup string
		want         bool
	}{
		{"comments", story("") + `<div p=.01>` + comments + `</div>`, true},
		{"a line or two", story("") + `<div p=.01>……</div>`, false},
		{"a little beside a long text", story(`<div p=.9>`+strings.Repeat(comments, 7)+`</div>`) + `<div p=.01>` + comments + `</div>`, false},
		{"pages beside a longer one", story(`<div p=.9>`+strings.Repeat(comments, 35)+`</div>`) + `<div p=.01>` + strings.Repeat(comments, 5) + `</div>`, true},
		{"a footer", story("") + `<footer p=.01>` + comments + `</footer>`, false},
		{"teasers", story("") + `<div p=.01>` + each(14, `<p>…And so...</p>`) + `</div>`, false},
		{"links", story("") + `<div p=.01>` + each(14, `<p><a href=#a>……</a> …</p>`) + `</div>`, false},
		{"one notice many times", story("") + `<div p=.01>` + strings.Repeat(`<p>Please sign in, or make an account, if you want to join the talk about this.</p>`, 20) + `</div>`, false},
	} {
		if selection, _ := selected(t, anArticle, c.markup); selection.LeftOut != c.want {
			t.Errorf("%s: left out is %v", c.name, selection.LeftOut)
		}
	}
}

func TestAPageOfVeryManyLinesIsKeptWhole(t *testing.T) {
	body := parseBody(t, `<nav><a href="/">Home</a></nav>`+strings.Repeat("<p>x", maxLines))
	if got := wordsUnder(Trained().Select(t.Context(), body, meta.Info{}).Root); !strings.HasPrefix(got, "</> Home x x") || strings.Count(got, "x") != maxLines {
		t.Errorf("got %.40s, %d bytes", got, len(got))
	}
}

func TestAShellStatesItsOffer(t *testing.T) {
	if got := wordsUnder(Trained().Select(t.Context(), parseBody(t, "<div id=app></div>"), meta.Info{Offer: meta.Offer{Price: "12"}}).Root); got != "Listed price: 12" {
		t.Errorf("got %q", got)
	}
}

func TestACancelledCallEstimatesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, v := evidenceOf(t, anArticle, "<p>…")
	if got := Trained().forest().predict(ctx, v); got[0] != 0 {
		t.Errorf("got %v", got)
	}
}

func TestTheTitleIsNotRepeated(t *testing.T) {
	for name, more := range map[string]string{"in a row that is kept": "", "on a page that is kept whole": strings.Repeat("<p>x", maxLines)} {
		body := parseBody(t, `<table><tr><td><b>Tides</b><td>…</table>`+more)
		info := meta.Info{Title: "Tides", TitleNode: dom.Find(body, dom.Is(atom.B))}
		if got := wordsUnder(NewModel(nil, nil).WithCost(testCost).Select(t.Context(), body, info).Root); !strings.HasPrefix(got, "Gauge") {
			t.Errorf("%s: %.40s", name, got)
		}
	}
}

func TestExplain(t *testing.T) {
	var got []string
	NewModel(nil, nil).WithCost(testCost).Explain(t.Context(), parseBody(t, "<p>High water"), meta.Info{}, func(line string) { got = append(got, dom.Squeeze(line)) })
	if want := []string{"bar: 0.50", "0.50 keep cost p High water"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
