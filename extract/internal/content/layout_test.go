package content

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

func TestCut(t *testing.T) {
	for markup, want := range map[string][]string{
		`a <b>b</b><p>c</p>d<div></div>e`:                      {"a b", "c", "d", "e"},
		`<p>a<br>b<br><br>c</p>`:                               {"a b", "c"},
		`<h2>a<br><br>b</h2>`:                                  {"a b"},
		`<table><tr><td>a<td><b>b</b><br><br>c<tr><td>d<td>e `: {"a b c", "d e"},
	} {
		l := Cut(parseBody(t, markup), meta.Info{})
		var got []string
		for i := range l.All().To {
			got = append(got, l.Text(i))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %q, want %q", markup, got, want)
		}
	}
}

func TestOnlyElementsWithTextAreKept(t *testing.T) {
	for markup, want := range map[string]int{`<div><i><img></i><b> </b>a</div>`: 2, `<p><img></p>`: 1, ``: 1} {
		if l := Cut(parseBody(t, markup), meta.Info{}); len(l.Elements) != want || len(l.Names) != want {
			t.Errorf("%s: %d elements and %d names, want %d", markup, len(l.Elements), len(l.Names), want)
		}
	}
}

func TestLineBreaksCountAsLines(t *testing.T) {
	if l := Cut(parseBody(t, strings.Repeat("x<br>", maxLines)), meta.Info{}); len(l.Blocks) != 0 {
		t.Errorf("got %d blocks", len(l.Blocks))
	}
}

func TestTheHeadline(t *testing.T) {
	for _, c := range []struct {
		title, markup string
		want          int32
	}{
		{"Tides", `<p>Home<h1>Today's tides</h1><p>Tides`, 1},
		{"Tides", `<p>Tides<p>Home<p>tides<p><a href=/>Tides</a><p>…<p>Tides`, 2},
		{"Tides", `<p>…<p>Tides`, 1},
		{"", `<p>...<p>…`, -1},
	} {
		body := parseBody(t, c.markup)
		if got := Cut(body, meta.Info{Title: c.title, Headline: dom.Find(body, dom.Is(atom.H1))}).Headline; got != c.want {
			t.Errorf("%s: the headline is block %d, want %d", c.markup, got, c.want)
		}
	}
}

func TestFacts(t *testing.T) {
	for want, markups := range map[Fact][]string{
		Price: {"$5", "12,50 €", "￥129", "USD 40", "Rs. 300", "99元", "149 kr", "$5 +tax", "<span class=price>12.50</span>"},
		Date: {"9:15", "2024-03-05", "5/3/24", "05.03.24", "5.3.2024", "March 5", "5 Okt", "3月5日", "2024年", "2024년", "3월", "2 hours ago", "3h ago", "vor 2 Tagen", "5分钟前",
			"<time>Monday</time>", "<span class=updated>now</span>"},
		Name:       {"<span class=author>heron</span>", "<a href=/u/heron>heron</a>", "<a href=memberlist.php?u=4>heron</a>"},
		State:      {"<b class=score>437</b>", "<span class=stock>Sold out</span>", "2.3.1", "v10.3.1", "5.3.24", "100.3.24"},
		Attachment: {"<a href=/f/a.PDF?v=2>The form</a>", "<a href=get.jsp>list.xlsx</a>"},
		Caption:    {"<figcaption>……</figcaption>", "<div class=credit>Heron</div>"},
		0: {"$", "Room 12", "12 apples", "2 hours", "score 100:1", "1/2", "100:10", "2:1", "1/24", "1/2/3", "2024-555-0199", "3 marionettes", "5 apples or pears",
			"Price for 10 pcs", "Replace 2 AA cells", "Chicago 5 h", "2 mesh bags for you", "room or 12", "9,12:30", "<b>list.xlsx</b>",
			"<span class=price>Price</span>", "<code>$1 9:15</code>", "<a href=/pdf>pdf</a>",
			"It broke in 2.3.1, and has not worked since", "……It cost $5 at 9:15.", "<div class=author>……</div>", "<div class=author><p>a<p>b<p>c<p>d</div>"},
	} {
		for _, markup := range markups {
			if got := Cut(parseBody(t, markup), meta.Info{}).Blocks[0].Facts; got != want {
				t.Errorf("%s: facts %06b, want %06b", markup, got, want)
			}
		}
	}
}

func TestZones(t *testing.T) {
	for markup, want := range map[string]zone{
		`<div role=navigation>x`:                          inNav | inLandmark,
		`<div class=links-of-the-site role=navigation>x`:  inNav | inLandmark,
		`<div class=links-of-the-site role=contentinfo>x`: inFooter | inLandmark,
		`<aside class=author>x`:                           inAside,
		`<figcaption>x`:                                   inCaption,
		`<div class=menu>x`:                               inNav | inLandmark,
		`<div class=recipe-menu-of-the-day>x`:             inNav,
		`<div class=post-nav>x`:                           inNav,
		`<blockquote><footer>x`:                           inQuote,
		`<aside><div role=main>x`:                         inMain,
		`<aside class=warning>x`:                          0,
		`<aside class="sidebar note">x`:                   inAside,
		`<div class=relatedposts>x`:                       inPromotion,
		`<product-recommendations>x`:                      inPromotion,
		`<div class=relative>x`:                           0,
		`<a href="https://cdn.shop.example/a">x`:          inLink,
		`<a href="https://other.example/a">x`:             inLink | inOffsiteLink,
		`<a href="https://notshop.example/a">x`:           inLink | inOffsiteLink,
		`<a href="https://SHOP.example:443">x`:            inLink,
		`<a href="#notes">x`:                              inLink | inLocalLink,
		`<a href="#">x`:                                   inLink,
	} {
		if got := Cut(parseBody(t, markup), meta.Info{URL: "https://www.shop.example/"}).zones(0); got != want {
			t.Errorf("%s: zones %b, want %b", markup, got, want)
		}
	}
}

func TestOnlyALargeWrapperOfTheHeadlineLosesItsZone(t *testing.T) {
	for after, want := range map[string]zone{`<p>a`: 0, `<p>a<p>b<p>c<p>d<p>e<p>f<p>g`: inAside} {
		if _, v := evidenceOf(t, anArticle, `<aside><h1>Tides</h1><p>x</aside>`+after); v.zones(1) != want {
			t.Errorf("before %s: zones %b, want %b", after, v.zones(1), want)
		}
	}
}

func TestAHeadingMarksABoxOfTeasers(t *testing.T) {
	for want, openings := range map[bool][]string{
		true: {"<h3>Related</h3>", "<h3>Related posts:</h3>", "<h3>Similar products</h3>", "<h3>Recommended for you</h3>", "<h3>Popular now</h3>", "<h3>Trending</h3>",
			"<b>You may also like...</b>", "<h3>相关推荐</h3>", "<h2><i>喜欢这本书的人也喜欢</i> · · ·</h2>"},
		false: {"<h3>Related work</h3>", "<h3>Other posts</h3>", "<h3><a href=/r>Most read</a></h3>", "<h1>Most read</h1>", "<h3>Most read</h3><h1>Tides</h1>",
			"<p><b>Related</b> to the moon, as all the tides of the sea are</p>", "<p><b>Related</b> to <i>ebb</i></p>", "<div><h3>Most read</h3><p>Tides</p></div>"},
	} {
		for _, opening := range openings {
			_, v := evidenceOf(t, anArticle, menu+`<div>`+opening+`<p>Ferries</p></div>`)
			if got := v.zones(v.All().To-1)&inPromotion != 0; got != want {
				t.Errorf("%s: a promotion is %v", opening, got)
			}
		}
	}
}

func TestNames(t *testing.T) {
	for markup, want := range map[string]int{ // the body and the tag are two
		`<a>x`: 2, `<a href=#>x`: 3, `<a href=#notes>x`: 3, `<a href="/in?to=x">x`: 4, `<a href="/in?to=https://a.example">x`: 5,
	} {
		if l := Cut(parseBody(t, markup), meta.Info{}); len(l.Names) != want || l.Elements[0].Names.Count() != 1 {
			t.Errorf("%s: %d names, want %d; the body has %v", markup, len(l.Names), want, l.Elements[0].Names)
		}
	}
}

func TestWhatOneTemplateMakes(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{`class="post odd"`, `class=" post even"`, true},
		{`class=row1`, `class=row2`, true},
		{`class=" post"`, `class=" menu"`, false},
		{`id=post_1`, `id=post_2`, true},
		{`id=post_1`, `id=menu_1`, false},
		{`id=fares`, `id=times`, true},
		{`class=post id=question1`, `class=post id=answer2`, true},
	} {
		l := Cut(parseBody(t, "<div "+c.a+">a</div><div "+c.b+">b</div>"), meta.Info{})
		if got := l.boxOf(0).stamp == l.boxOf(1).stamp; got != c.want {
			t.Errorf("%s and %s: alike is %v", c.a, c.b, got)
		}
	}
}

func TestSiteOf(t *testing.T) {
	for address, want := range map[string]string{
		"https://news.harbour.example/a": "harbour.example", "https://harbour.example": "harbour.example",
		"https://harbour.co.uk/": "harbour.co.uk", "https://www.a.io/": "a.io", "": "",
	} {
		if got := siteOf(address); got != want {
			t.Errorf("%s: %q, want %q", address, got, want)
		}
	}
}

func TestRecords(t *testing.T) {
	const head, text = `<div class=head><div class=user>heron#</div><div>2 May 2024</div></div>`, `<p>…</p>`
	for name, c := range map[string]struct {
		markup string
		want   []string // the class of each block's record, for the first post
	}{
		"a header is part of its post":  {each(2, `<div class=post>`+head+head+text+`</div>`), []string{"post", "post", "post", "post", "post"}},
		"so is a row of its layout":     {each(2, `<div class=post><div class=row>`+head+text+`</div><div class=row>`+text+text+`</div><div class=row>`+text+text+`</div></div>`), []string{"post", "post", "post", "post"}},
		"a comment is a record in it":   {each(2, `<div class=post>`+head+text+each(2, `<div class=comment>`+head+text+`</div>`)+`</div>`), []string{"post", "post", "post", "comment"}},
		"so is an item of a long list":  {each(2, `<div class=post>`+head+each(5, `<div class=item>`+text+text+`</div>`)+`</div>`), []string{"post", "post", "item"}},
		"or of a short one in an entry": {each(2, `<div class=post><p>2 May 2024</p>`+each(2, `<div class=item>`+text+text+`</div>`)+`</div>`), []string{"post", "item"}},
		"a numbered id is like a class": {`<div id=post_1>` + head + text + `</div><div id=post_2>` + head + text + `</div>` + each(3, `<div>`+text+text+`</div>`), []string{"", "", ""}},
		"a wrapper does not repeat it":  {`<div class=post><div class=post>` + head + text + `</div></div>` + text, []string{"-"}},
		"one of a kind is no record":    {`<div class=post>` + head + text + `</div>` + text, []string{"-", "-", "-"}},
	} {
		_, v := evidenceOf(t, aThread, c.markup)
		for i, want := range c.want {
			got := "-"
			if record := v.places[i].record; record != 0 {
				_, got = inherited(v.Elements[record].node, "class")
			}
			if got != want || got != "-" && v.isInPost(int32(i)) != (got != "item") {
				t.Errorf("%s: block %d is in %q, want %q", name, i, got, want)
			}
		}
	}
}

func TestNestedRepliesAreOneFamily(t *testing.T) {
	const reply = `<div class=reply><div class=user>heron</div><div class=date>2 May 2024</div><p class=text>…</p>`
	_, v := evidenceOf(t, aThread, `<h1>Tides</h1>`+reply+reply+reply)
	f := v.families[v.places[1].family]
	if f.count != 3 || f.signed != 3 || f.discussed != 3 || f.prose != v.sum(Range{1, 10}).prose {
		t.Errorf("got %+v", f)
	}
	if got := v.peers[v.places[3].peers].count; got != 3 {
		t.Errorf("%v of the 3 texts are peers", got)
	}
}

func TestANumberingOutlastsCollisions(t *testing.T) {
	x := newNumbering(100)
	for i := range int32(100) {
		if got := x.intern(uint32(i)<<24, i); got != i {
			t.Fatalf("hash %d took the number %d", i, got)
		}
	}
	if got := x.intern(3<<24, 200); got != 3 {
		t.Errorf("a known hash got %d", got)
	}
}
