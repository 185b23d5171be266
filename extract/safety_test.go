package extract_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"webfetch/extract"
	"webfetch/extract/internal/corpus"
	"webfetch/internal/awkward"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // a flag on the command line still wins
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func fixtures(t testing.TB) []string {
	t.Helper()
	folders, _ := filepath.Glob("../fixtures/pages/*--*")
	if len(folders) == 0 {
		t.Fatal("no fixtures")
	}
	return folders
}

var (
	widest    = extract.Limits{Units: 48_000, Bytes: 64_000}
	narrowest = extract.Limits{Units: extract.MinUnits, Bytes: 64_000}
)

type failer interface {
	Fatalf(format string, args ...any)
}

var noteLine = regexp.MustCompile(`(?m)^\\?\[(Note|说明)[:：]`)

func units(text string) int { return len(utf16.Encode([]rune(text))) }

// checkPage holds one page of output to the contract's promises.
func checkPage(t failer, r extract.Answer, limits extract.Limits) {
	page := r.Text()
	if len(page) > limits.Bytes || units(page) > limits.Units || !utf8.ValidString(page) {
		t.Fatalf("page %d has %d bytes, %d units", r.Page, len(page), units(page))
	}
	if strings.ContainsFunc(page, func(c rune) bool { return unicode.IsControl(c) && c != '\n' && c != '\t' }) {
		t.Fatalf("a control character in %.2000q", page)
	}
	if notes := len(noteLine.FindAllString(page, -1)); notes != len(r.Notes) {
		t.Fatalf("%d lines look like notes, and %d are, in %.2000q", notes, len(r.Notes), page)
	}
	src := []byte(page)
	for _, renderer := range []goldmark.Markdown{goldmark.New(), goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough))} {
		_ = ast.Walk(renderer.Parser().Parse(text.NewReader(src)), func(n ast.Node, _ bool) (ast.WalkStatus, error) {
			raw, isRaw := n.(*ast.RawHTML)
			if n.Kind() == ast.KindImage || n.Kind() == ast.KindHTMLBlock || isRaw && string(raw.Segments.Value(src)) != "<br>" {
				t.Fatalf("goldmark finds %s in %.2000q", n.Kind(), page)
			}
			return ast.WalkContinue, nil
		})
	}
}

// pagesOf returns the first pages of a document, each of them checked.
func pagesOf(t failer, doc extract.Document, limits extract.Limits, most int) (pages []extract.Answer) {
	for n := 1; n <= most; n++ {
		page, err := doc.Page(context.Background(), n, limits, extract.English)
		if past, isPast := errors.AsType[*extract.PastEndError](err); isPast && n > 1 && past.Pages == n-1 {
			break
		} else if err != nil {
			t.Fatalf("page %d: %v", n, err)
		}
		checkPage(t, page, limits)
		pages = append(pages, page)
	}
	return pages
}

func checkDocument(t failer, doc extract.Document, err error, limits extract.Limits, most int) {
	if err == nil {
		pagesOf(t, doc, limits, most)
	} else if !errors.Is(err, extract.ErrNoContent) {
		t.Fatalf("%v", err)
	}
}

func checkBody(t *testing.T, f failer, body string) {
	for _, kind := range []string{"text/html", "text/markdown", "text/plain"} {
		for _, v := range []extract.View{{Full: true}, {Find: "word x"}, {Fragment: "x:~:text=word"}} {
			doc, err := extract.ExtractView(t.Context(), extract.Source{Body: []byte(body), ContentType: kind, Asked: "https://example.com/a/b"}, v)
			checkDocument(f, doc, err, narrowest, 5)
		}
	}
}

var pieces = []string{
	"<p>", "</p>", "<b>", "</b>", "<i>", "</i>", "<code>", "</code>", "<pre>", "</pre>", "<ul><li>", "<ol start=7><li>", "<li>", "</ul>", "<blockquote>",
	"</blockquote>", "<table><tr><th>h<th>", "<tr><td>", "<td rowspan=2>", "</table>", "<h1>", "<h2>", "</h2>", "<title>", "</title>", "<br>", "<hr>", "<sup>", "<math>",
	"<a href='/x y'>", "<a href='mailto:a`<b'>", "</a>", "<span>", "</span>", "<img src=x>", "&lt;img src=x&gt;", "&lt;", "&lt;!--", "img src=x>", "![", "!", "[", "]", "](", ")", "(x)", "[x]: y",
	"`", "``", "```", "~~~", "\\", "|", "|-|-|", "-", "- ", "> ", "# ", "1. ", "*", "_", "$", "$$", "\\(", "\\)", "[Note: x]", "[说明：", "Note:", "\n", "\n\n", "    ", " ", "\t", "\x07", "&#7;", "\r",
	"word", "汉字",
}

func TestGeneratedPagesHoldNoImageOrTag(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		for range 10 {
			checkBody(t, rt, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 40).Draw(rt, "pieces"), ""))
		}
	})
}

func TestEveryPageOfALongGeneratedPageHoldsNoImageOrTag(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		start := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 4).Draw(rt, "start"), "")
		unit := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8).Draw(rt, "unit"), "") + strings.Repeat("filler ", 30)
		checkBody(t, rt, start+strings.Repeat(unit, 20))
	})
}

func FuzzOutput(f *testing.F) {
	for _, folder := range fixtures(f) {
		if page := read(f, filepath.Join(folder, "page.html")); len(page) < 4000 {
			f.Add(string(page))
		}
	}
	f.Add(strings.Join(pieces, ""))
	f.Fuzz(func(t *testing.T, body string) { checkBody(t, t, body) })
}

func TestAwkwardShapesEndInAPageOrNoContent(t *testing.T) {
	for name, body := range awkward.Shapes(128 << 10) {
		t.Run(name, func(t *testing.T) {
			doc, err := extract.ExtractView(t.Context(), extract.Source{Body: []byte(body)}, extract.View{Full: true})
			checkDocument(t, doc, err, widest, 2)
		})
	}
}

func TestCorpus(t *testing.T) {
	sources := map[string]extract.Source{}
	for _, folder := range fixtures(t) {
		var labels corpus.Sample
		if err := json.Unmarshal(read(t, filepath.Join(folder, "case.json")), &labels); err != nil {
			t.Fatal(err)
		}
		sources[filepath.Base(folder)] = extract.Source{Body: read(t, filepath.Join(folder, "page.html")), ContentType: labels.ContentType}
	}
	if *corpusFolder != "" {
		pages, err := corpus.Load(*corpusFolder)
		if err != nil {
			t.Fatal(err)
		}
		for _, page := range pages {
			if sources[page.Set+"-"+page.ID], err = page.Source(); err != nil {
				t.Fatal(err)
			}
		}
	}
	for name, src := range sources {
		t.Run(name, func(t *testing.T) {
			doc, err := extract.Extract(t.Context(), src)
			if checkDocument(t, doc, err, widest, 100); doc.Partial {
				t.Error("a budget cut a real page")
			}
		})
	}
}
