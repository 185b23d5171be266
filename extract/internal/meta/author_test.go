package meta

import (
	"strings"
	"testing"
)

const orchard = "<title>Notes from the orchard | Orchard</title><h1>Notes from the orchard</h1>"

func linkedArticle(fields string) string {
	return `<script type=application/ld+json>{"@graph":[{"@type":"Article",` + fields + `},
		{"@type":"Person","@id":"https://example.com/#bo","name":"Bo Sample"}]}</script>`
}

func TestAuthor(t *testing.T) {
	for markup, want := range map[string]string{
		`<meta name=citation_author content="Example, Ada"><meta name=citation_author content="Bo Sample">`: "Ada Example, Bo Sample",
		linkedArticle(`"author":[{"name":"Ada Example, MD"},{"@id":"https://example.com/#bo"}]`):            "Ada Example, MD; Bo Sample",
		linkedArticle(`"author":"Orchard"`):                                      "",
		linkedArticle(`"author":{"@id":"https://example.com/#nobody"}`):          "",
		`<meta property=og:type content=article><meta name=author content=Ada>`:  "Ada",
		`<meta name=author content="Theme Shop">`:                                "",
		`<p>By Ada Example | 5 min`:                                              "Ada Example",
		`<p>Posted today <span>by</span> <a href=/u>pippin</a>`:                  "pippin",
		`<div class=byline><a rel=author>Ada Example</a><time>2021-03-04</time>`: "Ada Example",
		`<p>作者：河湾小队`:                                                             "河湾小队",
		`<p>By the end of May`:                                                   "",
		`<p>Prune <b>pears</b> by hand.`:                                         "",
		`<span class=author>admin</span>`:                                        "",
		`<div class=comment><span class=author>Bo</span></div>`:                  "",
	} {
		if got := infoOf(t, orchard+markup).Author; got != want {
			t.Errorf("%s: got %q", markup, got)
		}
	}
}

func TestManyAuthorsAreCut(t *testing.T) {
	var tags strings.Builder
	for _, name := range "ABCDEFGHIJ" {
		tags.WriteString("<meta name=citation_author content=" + string(name) + ">")
	}
	if got := infoOf(t, tags.String()).Author; got != "A, B, C, D, E, F, G, H et al." {
		t.Errorf("got %q", got)
	}
}

func TestLastChange(t *testing.T) {
	for markup, want := range map[string]string{
		linkedArticle(`"datePublished":"2011-04-02","dateModified":"2026-09-18T08:00:00Z"`): "2026-09-18",
		linkedArticle(`"datePublished":"2011-04-02","dateModified":"2011-04-02T08:00:00Z"`): "",
		linkedArticle(`"datePublished":"2011-04-02","dateModified":"2010-01-01"`):           "",
		`<meta property=article:modified_time content=2022-05-06>`:                          "2022-05-06",
		`<p>4 March 2021, last updated 6 May 2022`:                                          "2022-05-06",
	} {
		if got := infoOf(t, orchard+markup).Updated; got != want {
			t.Errorf("%s: got %q", markup, got)
		}
	}
}

func TestATitleThatIsTheWholePost(t *testing.T) {
	post := "The gauge is back." + strings.Repeat(`\n\nIt was found in the ditch, under the bridge.`, 6)
	info := infoOf(t, `<meta property=og:title content="`+post+`">`)
	if info.Title != "The gauge is back." || info.WholeDescription != strings.ReplaceAll(post, `\n`, "\n") {
		t.Errorf("got %q and %q", info.Title, info.WholeDescription)
	}
}

func TestTheLabelOfATitleGoesWithIt(t *testing.T) {
	info := infoOf(t, "<title>Late frost in spring</title><h1><span>Title:</span>Late frost in spring</h1>")
	if info.Title != "Late frost in spring" || info.TitleNode != info.Headline {
		t.Errorf("got %q in %v", info.Title, info.TitleNode)
	}
}

func TestTheDateInThePreviewOfAPost(t *testing.T) {
	for description, want := range map[string]string{
		"12 likes - ada on May 8, 2021: Low water": "2021-05-08",
		"The fair is on May 8, 2021, by the weir.": "",
		"Notice: closed on May 8, 2021":            "",
	} {
		head := `<meta property=og:type content=article><meta property=og:description content="` + description + `">`
		if got := infoOf(t, head).Date; got != want {
			t.Errorf("%s: got %q", description, got)
		}
	}
}

func TestAYearJoinsTheTitle(t *testing.T) {
	info := infoOf(t, "<title>Late frost</title><h1><span>Late frost</span><span>(2023)</span></h1>")
	if info.Title != "Late frost (2023)" || info.TitleNode != info.Headline {
		t.Errorf("got %q in %v", info.Title, info.TitleNode)
	}
}

func TestWhatIsAnothersIsNotThePages(t *testing.T) {
	row := `<div><div class=topic-title><a href=/t>Frost</a></div><time>2021-03-04</time></div>`
	for _, body := range []string{
		`<div itemtype="https://schema.org/Answer"><a class=author>Bo</a></div>`,
		`<h2>What’s New</h2><time>2021-03-04</time>`,
		`<p>最新推荐文章于 2021-03-04 发布`,
		strings.Replace(strings.Repeat(row, 3), "03-04", "03-01", 1),
	} {
		if info := infoOf(t, orchard+body); info.Author != "" || info.Date != "" {
			t.Errorf("%s: got %q, %q", body, info.Author, info.Date)
		}
	}
}

func TestAnAuthorWhoSignsAtTheEnd(t *testing.T) {
	question := `<div itemscope itemtype="https://schema.org/Question">` + orchard +
		strings.Repeat("<p>The pears on the north wall drop their fruit in June, long before it is ripe.</p>", 12)
	const answer = `<div itemscope itemtype="https://schema.org/Answer"><a itemprop=author>Bo</a></div>`
	for markup, want := range map[string]string{
		`<div itemprop=author itemscope><a href=/u>Ada</a> <b>1,204</b></div>` + answer: "Ada",
		answer + `<div itemprop=author><b>asked by</b> <i itemprop=name>Ada</i></div>`:  "Ada",
		answer: "",
		`<div class=comment><a itemprop=author>Bo</a></div>`: "",
	} {
		if got := infoOf(t, question+markup).Author; got != want {
			t.Errorf("%s: got %q", markup, got)
		}
	}
}
