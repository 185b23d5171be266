package meta

import (
	"strings"
	"testing"

	"webfetch/extract/internal/parse"
)

func infoOf(t *testing.T, markup string) Info {
	t.Helper()
	page, err := parse.HTML(t.Context(), []byte(markup), false)
	if err != nil {
		t.Fatal(err)
	}
	return Read(page, "")
}

func TestTheDateOfAnEntryIsNotThePages(t *testing.T) {
	thrice := func(entry string) string {
		return strings.Replace(strings.Repeat(entry, 3), "2021-03-04", "2021-03-01", 1)
	}
	for body, want := range map[string]string{
		"<ul>" + thrice("<li><a href=a>Frost</a> 2021-03-04"):                                             "",
		thrice("<div><h3><a href=a>Frost</a></h3>2021-03-04</div>"):                                       "",
		thrice("<div><h3><a href=a>Re: Notes from the orchard</a></h3>2021-03-04</div>"):                  "2021-03-01",
		"<ul>" + thrice("<li><a href=a>Ada</a> 2021-03-04<p>"+strings.Repeat("A long post. ", 20)+"</p>"): "2021-03-01",
		"<ul><li><a href=a>2021-03-04</a><li><a href=b>Ada</a><li><a href=c>Trees</a>":                    "2021-03-04",
		"<blockquote>2021-03-04</blockquote>":                                                             "",
		"<p>Closing date: 4 March 2021":                                                                   "",
	} {
		if got := infoOf(t, "<h1>Notes from the orchard</h1>"+body).Date; got != want {
			t.Errorf("%s: got %q", body, got)
		}
	}
}

func TestSiteName(t *testing.T) {
	for markup, want := range map[string]string{
		"<title>霜冻来了怎么办--社会--果园网</title><h1>霜冻来了怎么办</h1>":                                       "果园网",
		"<title>霜冻来了怎么办_果园网_本地最大的果树门户网站</title><h1>霜冻来了怎么办</h1>":                                "果园网",
		"<title>霜冻来了怎么办_公告_果园市人民政府办公室</title><h1>霜冻来了怎么办</h1>":                                  "果园市人民政府办公室",
		"<title>Late frost | Orchard - All you need to grow a tree</title><h1>Late frost</h1>":  "Orchard",
		"<title>Orchard :: Late frost in spring</title><h1>Late frost in spring</h1>":           "Orchard",
		"<meta name=SiteName content=Orchard><h1>Late frost</h1>":                               "Orchard",
		`<meta property=og:site_name content="Elm &amp;amp; Oak"><h1>Late frost in spring</h1>`: "Elm & Oak",
	} {
		if got := infoOf(t, markup).Site; got != want {
			t.Errorf("%s: got %q", markup, got)
		}
	}
}

func TestLabelsOfDatesAreWholeWords(t *testing.T) {
	for line, want := range map[string]string{
		"Accredited, 4 March 2021":                     "2021-03-04",
		"Ada discloses 4 March 2021":                   "2021-03-04",
		"Edited 4 March 2021":                          "",
		"<b>Ada</b><i>Updated</i>4 March 2021":         "",
		"The compost was turned over on 4 March 2021.": "",
		"This was posted by Ada on 4 March 2021.":      "2021-03-04",
	} {
		if got := infoOf(t, "<h1>Notes from the orchard</h1><p>"+line).Date; got != want {
			t.Errorf("%s: got %q", line, got)
		}
	}
}
