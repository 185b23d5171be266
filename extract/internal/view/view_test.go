package view

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"webfetch/extract/internal/markdown"
)

// pageOf takes markup in which "@" is 400 bytes of filler.
func pageOf(t testing.TB, markup string) *Structure {
	root, err := html.Parse(strings.NewReader(strings.ReplaceAll(markup, "@", strings.Repeat("lorem ips ", 40))))
	if err != nil {
		t.Fatal(err)
	}
	body, err := markdown.Gather(t.Context(), root, markdown.NewLinks("https://example.com/", "", "", ""), true)
	if err != nil {
		t.Fatal(err)
	}
	return New(body, "Title")
}

// spelt joins the text of blocks with "|", and writes the filler of pageOf as "@".
func spelt(p *Structure, blocks []markdown.Block) string {
	var texts []string
	for _, b := range blocks {
		if text := p.body.TextOf(b); text != "" {
			texts = append(texts, strings.ReplaceAll(text, strings.TrimSpace(strings.Repeat("lorem ips ", 40)), "@"))
		}
	}
	return strings.Join(texts, "|")
}

func TestTheTitleIsTheForemostHeadingThatSaysIt(t *testing.T) {
	for markup, want := range map[string]string{
		"<p>Title<h2>title!</h2><h1>TITLE</h1><h1>Title.</h1><h2>Title?</h2>": "Title|title!|Title.|Title?", "<h1>Title</h1>": "Title", "<h1>Other</h1><p>Title": "Other|Title",
	} {
		if p := pageOf(t, markup); spelt(p, Full(p.body, "Title")) != want {
			t.Errorf("%s: %s", markup, spelt(p, Full(p.body, "Title")))
		}
	}
}

func TestATitleOfPunctuationMatchesNoHeading(t *testing.T) {
	if body := pageOf(t, "<h1>?</h1><p>x").body; len(Full(body, "!")) != 2 {
		t.Error("the heading is lost")
	}
}

func TestAPageIsNotCopiedMoreThanItMustBe(t *testing.T) {
	body := pageOf(t, strings.Repeat("<h2>A, b</h2><h2>B @</h2>", 50)).body
	if count := testing.AllocsPerRun(50, func() { headline(body, "The orchard") }); count > 10 {
		t.Errorf("%v allocations for headings that are too short or too long to be the title", count)
	}
	if count := testing.AllocsPerRun(50, func() { lowerCase(body.Text()) }); count > 1 {
		t.Errorf("%v allocations for the lower case", count)
	}
}
