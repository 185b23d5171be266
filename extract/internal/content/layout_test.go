package content

import (
	"slices"
	"testing"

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

func TestTheTitleIsFoundWithoutAHeading(t *testing.T) {
	l := Cut(parseBody(t, `<p>Tides<p>Home<p>tides<p><a href=/>Tides</a><p>…<p>Tides`), meta.Info{Title: "Tides"})
	if l.Headline != 2 {
		t.Errorf("the headline is block %d", l.Headline)
	}
}

func TestFacts(t *testing.T) {
	for want, markups := range map[Fact][]string{
		Price: {"$5", "12,50 €", "￥129", "USD 40", "Rs. 300", "99元", "149 kr", "<span class=price>12.50</span>"},
		Date: {"9:15", "2024-03-05", "5/3/24", "05.03.24", "5.3.2024", "March 5", "5 Okt", "3月5日", "2 hours ago", "3h ago", "vor 2 Tagen", "5分钟前",
			"<time>Monday</time>", "<span class=updated>now</span>"},
		Name:       {"<span class=author>heron</span>", "<a href=/u/heron>heron</a>", "<a href=memberlist.php?u=4>heron</a>"},
		State:      {"<b class=score>437</b>", "<span class=stock>Sold out</span>", "2.3.1", "v10.3.1"},
		Attachment: {"<a href=/f/a.PDF?v=2>The form</a>", "<a href=get.jsp>list.xlsx</a>"},
		Caption:    {"<figcaption>……</figcaption>", "<div class=credit>Heron</div>"},
		0: {"$", "Room 12", "12 apples", "2 hours", "score 100:1", "1/2", "<span class=price>Price</span>", "<code>$1 9:15</code>", "<a href=/pdf>pdf</a>",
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
		`<div role=navigation>x`:                 inNav | inLandmark,
		`<div class=menu>x`:                      inNav | inLandmark,
		`<div class=recipe-menu-of-the-day>x`:    inNav,
		`<div class=post-nav>x`:                  inNav,
		`<blockquote><footer>x`:                  inQuote,
		`<aside><div role=main>x`:                inMain,
		`<aside class=warning>x`:                 inCallout,
		`<aside class="sidebar note">x`:          inAside | inCallout,
		`<div class=relatedposts>x`:              inPromotion,
		`<product-recommendations>x`:             inPromotion,
		`<div class=relative>x`:                  0,
		`<a href="https://cdn.shop.example/a">x`: inLink,
		`<a href="https://other.example/a">x`:    inLink | inOffsiteLink,
		`<a href="#notes">x`:                     inLink | inLocalLink,
		`<a href="#">x`:                          inLink,
	} {
		if got := Cut(parseBody(t, markup), meta.Info{URL: "https://www.shop.example/"}).zones(0); got != want {
			t.Errorf("%s: zones %b, want %b", markup, got, want)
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
		"a numbered id is like a class": {`<div id=post_1 title=post>` + head + text + `</div><div id=post_2>` + head + text + `</div><div>` + text + text + `</div>`, []string{"", "", ""}},
		"one of a kind is no record":    {`<div class=post>` + head + text + `</div>` + text, []string{"-", "-", "-"}},
	} {
		_, v := evidenceOf(t, aThread, c.markup)
		for i, want := range c.want {
			got := "-"
			if record := v.places[i].record; record != 0 {
				_, got = inherited(v.Elements[record].node, "class")
			}
			if got != want || got != "-" && !v.isInPost(int32(i)) {
				t.Errorf("%s: block %d is in %q, want a post of class %q", name, i, got, want)
			}
		}
	}
}

func TestAnIndexOutlastsCollisions(t *testing.T) {
	x := newIndex(100)
	for i := range int32(100) {
		if got := x.intern(uint32(i)<<24, i); got != i {
			t.Fatalf("hash %d took the number %d", i, got)
		}
	}
	if got := x.intern(3<<24, 200); got != 3 {
		t.Errorf("a known hash got %d", got)
	}
}
