package meta

import (
	"strings"
	"testing"
)

func TestTheDateOfAListsFirstEntryIsNotThePages(t *testing.T) {
	const day, link = "2020-03-05", "<a href=a>Pears</a> "
	thrice := func(entry string) string { return headline + "<div>" + strings.Repeat(entry, 3) }
	checkField(t, func(i Info) string { return i.Date }, [][2]string{
		{thrice("<li>" + link + day), ""},
		{thrice("<li>"+link+day) + "<li>" + link + day, ""},
		{thrice("<div><h2>" + link + "</h2>" + day + "</div>"), ""},
		{thrice("<li>Pears " + day), day},
		{thrice("<p>" + link + day), day},
		{thrice("<div><h2>Pears</h2>" + link + day + "</div>"), day},
		{headline + "<li>" + link + day + "<li>" + link + day, day},
		{headline + "<div><h2>" + link + "</h2>" + day + "</div>" + strings.Repeat("<section><h2>"+link+"</h2>"+day+"</section>", 2), day},
		{headline + "<p>The pears in the north rows were picked on " + day + " by hand", day},
		{headline + "<p>Published by the orchard on " + day + ". ", day},
		{"<p><span class=date>" + day + "</span><span class=date>2020-03-06</span>", ""},
		{"<p class=date>" + day + "<b>noon</b>", day},
		{"<p><meta itemprop=datePosted content=" + day + ">", day},
	})
}

func TestOnlyTheStatedPartOfAHeadlineIsTheTitle(t *testing.T) {
	const title = "Frost came early this year"
	checkField(t, func(i Info) string { return i.Title }, [][2]string{
		{tab(title) + "<h1><i></i><i>News</i> <b>" + title + "!</b></h1>", title + "!"},
		{tab(title) + "<h1><i>News:</i> <b>Frost came early</b></h1>", "News: Frost came early"},
		{tab(title) + "<nav class=x-title><a href=/>Back to the front page of the orchard</a><h1>" + title + "!</h1>", title + "!"},
		{tab("Orchard") + "<h2>ORCHARD</h2>", "Orchard"},
		{tab("Orchard | Orchard"), "Orchard | Orchard"},
		{tab("Ice - Pear News") + tag("og:site_name", "Plum News") + "<h2>Ice</h2>", "Ice - Pear News"},
	})
	checkField(t, func(i Info) string { return i.Site }, [][2]string{
		{tab("Pear News | "+title) + headline, "Pear News"},
		{tab("The long name of a section of the site | "+title) + headline, ""},
		{tab("Notes | Pears | "+title) + headline, ""},
		{tab(title+" | Pear News | The best pears in the whole wide valley") + headline, "Pear News"},
		{tab(title+" | Notes | 我的果园") + headline, "我的果园"},
	})
	checkField(t, func(i Info) string { return i.ArticleBody + i.Offer.Price }, [][2]string{
		{linked(`{"@type":"Book","articleBody":"a"}`) + linked(`{"@type":"Article","articleBody":"b"}`), "b"},
		{linked(`{"@type":"Product","offers":{"price":"4.50"}}`), "4.50"},
	})
}
