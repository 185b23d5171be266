package meta

import (
	"strings"
	"testing"
)

func TestWhatIsNotQuiteADateIsNone(t *testing.T) {
	for _, text := range []string{"2020-03-pears", "ab.cd.20", "12.03.ab", "March.05.20", "2021-01-367", "13-March-0000", "March-13-20"} {
		if date, _, _ := findDate(text); date != "" {
			t.Errorf("%q is read as %s", text, date)
		}
	}
	for text, want := range map[string]string{"March-13-2020": "2020-03-13", "June-13-2020": "2020-06-13", "13.March.2020": "2020-03-13"} {
		if date, _, _ := findDate(text); date != want {
			t.Errorf("%q is read as %q, want %s", text, date, want)
		}
	}
	if date := dateInPath("https://a.example/2020-03-005"); date != "" {
		t.Errorf("an item's number is read as %s", date)
	}
	if allocations := testing.AllocsPerRun(1, func() { findDate("By Ada, in the orchard") }); allocations > 0 {
		t.Errorf("text with no digit takes %v allocations", allocations)
	}
}

func TestWhereADateIsLookedFor(t *testing.T) {
	const day, link = "2020-03-05", "<a href=a>Pears</a> "
	checkField(t, func(i Info) string { return i.Date }, [][2]string{
		{"<header><p>" + day + "</p>" + headline + "</header>" + farDown, day},
		{headline + "<ul>" + strings.Repeat("<li>"+day+" "+link+strings.Repeat("<i></i>", 400), 3), day},
		{headline + "<p>Published by the orchard on " + day + ".", day},
		{headline + "<p>The north rows were picked on " + day + ". ", ""},
		{headline + "<p>The north rows were picked on " + day + " by hand", day},
		{"<p class=date>" + day + "<b>by Ada</b>", day},
		{"<p class=a>" + day, ""},
		{"<p><meta class=date content=" + day + ">", day},
		{strings.Repeat("<i class=date></i>", maxListed) + "<p class=date>" + day, day},
		{strings.Repeat("<time>Noon</time>", maxListed) + "<p class=date>" + day, ""},
		{linked(`{"@type":"Question","name":"Why?","datePublished":"2020-03-06"}`) + linked(`{"@type":"Article","datePublished":"`+day+`"}`), day},
	})
}

func TestHowManyHeadingsAreCompared(t *testing.T) {
	const title = "Frost came early this year"
	checkField(t, func(i Info) string { return i.Title }, [][2]string{
		{tab(title) + strings.Repeat("<h2>Menu</h2>", 2*maxListed) + "<h1>" + title + "!</h1>", title + "!"},
		{tab(title) + strings.Repeat("<h2>Menu</h2>", maxListed) + "<h2>" + title + "!</h2>", title},
		{tab(title) + strings.Repeat("<h1>Menu</h1>", 2*maxListed) + strings.Repeat("<h2>Menu</h2>", maxListed) + "<h1>" + title + "!</h1>", title},
		{tab(title) + "<h2><i>News</i> <b>" + title + "!</b></h2>", title},
		{tab(title) + "<h1>" + strings.Repeat("<i></i>", 8) + "<b>" + title + "</b> again</h1>", title + " again"},
		{tab(title) + "<h1><b>" + title + "</b><i> again</i></h1>", title},
		{tab(title) + "<h1><i>Now: </i><b>Frost came early</b></h1>", "Now: Frost came early"},
		{tab("Pears") + "<h1>Plums and figs today</h1><h1>Pears and figs and plums today</h1>", "Pears and figs and plums today"},
		{tab("Orchard") + "<h1>Pears</h1>", "Pears"},
	})
}

func TestWhatIsLeftOfAStatedTitle(t *testing.T) {
	checkField(t, func(i Info) string { return i.Title }, [][2]string{
		{tab("Pears and plums - Page #"), "Pears and plums"},
		{tab("Ice - Page 2+"), "Ice - Page 2+"},
		{tab("Ice - Powered by Pear - Page 2"), "Ice"},
		{tab("Ice | Notes - Powered by Pear"), "Ice"},
	})
	checkField(t, func(i Info) string { return i.Site }, [][2]string{
		{tab("Frost came early this year | Notes | 我的果园") + headline, "我的果园"},
		{tab("Pears | Frost came early this year | Pear News | The best pears in the whole wide valley") + headline, "Pear News"},
	})
	if host := hostName("http://[bad"); host != "" {
		t.Errorf("a broken address has the host %q", host)
	}
}

func TestLinkedDataIsTakenByItsKind(t *testing.T) {
	checkField(t, func(i Info) string { return i.ArticleBody + i.Offer.Price }, [][2]string{
		{linked(`{"@type":"BookReviewArticle","articleBody":"a"}`), "a"},
		{linked(`{"@type":"Product","offers":[4,{"price":"4.5"}]}`), "4.50"},
	})
}

func TestTheSameTextAgreesInFullAndAPartOfItInPart(t *testing.T) {
	if same, more, less := likeness("pears", "pears"), likeness("pearsandfigs", "figs"), likeness("figs", "pearsandfigs"); same != 1 || more != less || less <= 0 {
		t.Errorf("got %v, %v and %v", same, more, less)
	}
}

func TestATitleIsCutAtItsLastSeparator(t *testing.T) {
	if head, tail, strong := cutAtLastSeparator("Ice - Notes | Orchard"); head != "Ice - Notes" || tail != "Orchard" || !strong {
		t.Errorf("got %q, %q and %v", head, tail, strong)
	}
	if broken := strings.Repeat("\xff", 20) + " - Powered by Pear"; withoutTrailer(broken) != broken {
		t.Error("a title with broken bytes is cut at the wrong place")
	}
}

func TestAHeadlineWithNothingBesideItsTitleShowsItWhole(t *testing.T) {
	if info := readAt(t, tab("Frost came early this year")+headline, ""); info.TitleNode == nil || info.TitleNode != info.Headline {
		t.Errorf("the title is shown by %v", info.TitleNode)
	}
}
