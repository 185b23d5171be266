package output_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"webfetch/extract"
	"webfetch/extract/output"
)

func allPages(t failer, doc extract.Document) []output.Result {
	var pages []output.Result
	for n := 1; ; n++ {
		r, ok := output.Page(doc, output.Chinese, n)
		if !ok {
			return pages
		}
		checkPage(t, r)
		pages = append(pages, r)
	}
}

func TestPagesJoinBackIntoTheWhole(t *testing.T) {
	numbered := regexp.MustCompile(`w\d+`)
	rapid.Check(t, func(t *rapid.T) {
		var blocks []string
		next := 0
		filler := rapid.SampledFrom([]string{"and so on and on and on and on, and on", "字字字字字字字字字字字字字字。", `\<b> and !\[x and so on and so on`}).Draw(t, "filler")
		words := func(count int, separator string) string {
			parts := make([]string, count)
			for i := range parts {
				parts[i] = fmt.Sprintf("w%d %s", next, filler)
				next++
			}
			return strings.Join(parts, separator)
		}
		for range rapid.IntRange(1, 5).Draw(t, "blocks") {
			count := rapid.SampledFrom([]int{1, 20, 500, 1300}).Draw(t, "size")
			switch rapid.IntRange(0, 4).Draw(t, "kind") {
			case 0:
				blocks = append(blocks, words(count, " "))
			case 1:
				blocks = append(blocks, "```go\n"+words(count, "\n\n")+"\n```")
			case 2:
				blocks = append(blocks, "| head |\n| --- |\n| "+words(count, " |\n| ")+" |")
			case 3:
				blocks = append(blocks, "- "+words(count, "\n- "))
			default:
				blocks = append(blocks, "## "+words(1, ""))
			}
		}
		doc := extract.Document{Title: "Title", Markdown: strings.Join(blocks, "\n\n"), Partial: true, Garbled: true}
		var joined []string
		pages := allPages(t, doc)
		for _, page := range pages {
			joined = append(joined, page.Markdown)
			if page.Pages != len(pages) || strings.Count(page.Markdown, "```")%2 != 0 {
				t.Fatalf("page %d of %d has a wrong count or an open fence", page.Page, page.Pages)
			}
			if page.Markdown[0] == '|' && !strings.HasPrefix(page.Markdown, "| head |\n| --- |") {
				t.Fatalf("page %d starts with a row and no header", page.Page)
			}
		}
		if got := numbered.FindAllString(strings.Join(joined, "\n"), -1); !slices.Equal(got, numbered.FindAllString(doc.Markdown, -1)) {
			t.Fatalf("the pages have %d of %d words", len(got), next)
		}
	})
}

func TestALineWithNoSpacesIsCutWithoutLoss(t *testing.T) {
	for _, unit := range []string{"x", "汉", "😀", `\*`} {
		body := strings.Repeat(unit, 100_000)
		var joined string
		for _, page := range allPages(t, extract.Document{Markdown: body}) {
			if joined += page.Markdown; !strings.HasPrefix(page.Markdown, unit) {
				t.Errorf("a page of %q starts with %.4q", unit, page.Markdown)
			}
		}
		if joined != body {
			t.Errorf("%q: %d of %d bytes", unit, len(joined), len(body))
		}
	}
}

func TestTheLayoutOfAPage(t *testing.T) {
	doc := extract.Document{Title: "Frost", Site: "Orchard", Date: "2024-03-05", Partial: true, Markdown: strings.Repeat("A short paragraph.\n\n", 3000) + "End."}
	first, _ := output.Page(doc, output.English, 1)
	if text := first.Text(); !strings.HasPrefix(text, "# Frost\n\nOrchard · 2024-03-05\n\n[Note: only part of this page could be read.]\n\nA short") ||
		!strings.HasSuffix(text, "paragraph.\n\n[Note: page 1 of 2. Ask again with \"page\": 2 for the rest.]\n") {
		t.Errorf("%.120q … %q", text, text[len(text)-90:])
	}
	if whole := output.Whole(doc, output.Chinese); whole.Markdown != doc.Markdown || whole.Pages != 1 || !strings.HasPrefix(whole.Notes[0], "[说明:") {
		t.Errorf("whole: %d bytes, notes %q", len(whole.Markdown), whole.Notes)
	}
	if _, ok := output.Page(doc, output.English, 3); ok {
		t.Error("a page past the end")
	}
}
