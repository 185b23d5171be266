package meta

import (
	"testing"
	"time"

	"webfetch/extract/internal/parse"
)

var dateCases = map[string]string{
	"2024-03-05T23:00:00-05:00": "2024-03-05", "发布时间：2023年4月7日 09:30": "2023-04-07", "Posted March 3rd, 2021": "2021-03-03",
	"am 24. März 2017": "2017-03-24", "5 de enero de 2020": "2020-01-05", "05.03.2020": "2020-03-05", "25/03/2020": "2020-03-25", "03/25/2020": "2020-03-25",
	"03/04/2020": "", "2023-02-30": "", "1970-01-01": "", "2999-01-01": "", "version 1.2.3": "", "March 2021": "",
}

func TestFindDate(t *testing.T) {
	for text, want := range dateCases {
		if got, _, _ := findDate(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzFindDate(f *testing.F) {
	for text := range dateCases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		date, _, at := findDate(text)
		for _, found := range []string{date, dateInPath("https://example.com/" + text)} {
			if _, err := time.Parse(time.DateOnly, found); found != "" && err != nil || at > len(text) {
				t.Errorf("%q gives %q at %d", text, found, at)
			}
		}
	})
}

func TestStripSiteName(t *testing.T) {
	names := siteNames{stated: "orchard", host: "orchard.example"}
	for title, want := range map[string]string{
		"Frost | Notes | Orchard": "Frost", "Orchard - Frost": "Frost", "East-west - a debate — Orchard": "East-west - a debate",
		"霜冻来了_社区动态_果园网": "霜冻来了", "snake_case in Go": "snake_case in Go",
	} {
		if got := names.strip(title); got != want {
			t.Errorf("%q: got %q", title, got)
		}
	}
}

func TestRefresh(t *testing.T) {
	for content, want := range map[string]string{
		"0;url=/a?b=1&amp;c=2": "/a?b=1&c=2", "0; URL='/a'": "/a", "1,/a": "/a", "30;url=/a": "", "0": "", "url=/a": "",
	} {
		if got := Refresh(&parse.Page{Meta: []parse.Meta{{Name: "refresh", Content: content}}}); got != want {
			t.Errorf("%q: got %q", content, got)
		}
	}
}

func TestWithoutTrailer(t *testing.T) {
	for title, want := range map[string]string{
		"霜冻 - 果园论坛 -  Powered by Discuz!": "霜冻 - 果园论坛", "霜冻 - 果园 - 手机版 - Powered by phpwind": "霜冻 - 果园", "Frost | Orchard | Page 2 of 9": "Frost | Orchard",
		"Orchard (Powered by Invision Power Board)": "Orchard", "Pumps powered by wind": "Pumps powered by wind", "Powered by wind": "Powered by wind",
		"Pumps - Powered by wind - Orchard": "Pumps - Powered by wind - Orchard",
	} {
		if got := withoutTrailer(title); got != want {
			t.Errorf("%q: got %q", title, got)
		}
	}
	if got := shortSiteName("Frost | Orchard", "Frost"); got != "Orchard" {
		t.Errorf("got %q", got)
	}
}

func TestADateThatTheTextTalksAboutIsNotThePages(t *testing.T) {
	for line, want := range map[string]string{
		"2021-03-04": "2021-03-04", "Posted by Ada Quill on 4 March 2021 in Notes.": "2021-03-04", "<code>2021-03-04</code>": "", "For example, <b>2021-03-04</b>": "",
		`Gives "2021-03-04"`: "", "The old format was retired on 4 March 2021.": "", "默认值：2021-03-04": "",
	} {
		page, _ := parse.HTML(t.Context(), []byte("<h1>Settings of the pump</h1><p>"+line), false)
		if got := Read(page, "").Date; got != want {
			t.Errorf("%q: got %q", line, got)
		}
	}
}
