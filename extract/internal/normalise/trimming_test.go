package normalise_test

import (
	"bytes"
	"context"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"pgregory.net/rapid"

	"webfetch/extract/internal/corpus"
	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/normalise"
	"webfetch/extract/internal/parse"
)

var corpusFolder = flag.String("corpus", "", "the corpus for TestTrimmingOnTheCorpus")

// written returns all that is visible on a page, as markdown.
func written(page *parse.Page) string {
	if err := normalise.Apply(context.Background(), page); err != nil {
		return err.Error()
	}
	body, _ := markdown.Gather(context.Background(), page.Body, markdown.NewLinks("https://example.com/a/", "", "", ""), false)
	return body.Write(body.Blocks...)
}

func parsed(markup string) *parse.Page {
	page, _ := parse.HTML(context.Background(), []byte(markup), false)
	return page
}

// untrimmed gives a page the tree that html.Parse makes of all its bytes. It is nil for pages on which
// parse.HTML means to differ from html.Parse.
func untrimmed(markup string) *parse.Page {
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil || dom.ContainsAny(strings.ToLower(markup), "<frameset", "srcdoc", ":math", "<title/>") {
		return nil
	}
	page := parsed(markup)
	page.Root, page.Body, page.Styles = root, dom.Find(root, dom.Is(atom.Body)), nil
	dom.Walk(root, func(n *html.Node) bool {
		if n.DataAtom == atom.Style && (dom.Attr(n, "type") == "" || strings.EqualFold(dom.Attr(n, "type"), "text/css")) {
			page.Styles = append(page.Styles, parse.Style{CSS: dom.Text(n), Media: dom.Attr(n, "media"), Element: n})
		}
		// What is never shown still has to go before a pass looks at the text beside an element.
		if n.Type == html.CommentNode && !strings.Contains(n.Data, "$") {
			dom.Remove(n)
			return false
		} else if n.DataAtom == atom.Svg && n.FirstChild != nil && dom.Find(n, dom.Is(atom.Title, atom.Style)) == nil || n.DataAtom == atom.Style || n.DataAtom == atom.Script && !strings.HasPrefix(dom.Attr(n, "type"), "math/") {
			n.FirstChild, n.LastChild = nil, nil
		}
		return n.DataAtom != atom.Template || dom.Has(n, "shadowrootmode")
	})
	return page
}

// trimmingFault returns the first line of markdown that trimming changes, or "".
func trimmingFault(markup string) string {
	// html.Parse leaves the content of noscript as text, and the writer escapes more in a word that wbr splits.
	markup = strings.NewReplacer("<noscript", "<noembed", "</noscript", "</noembed", "<wbr>", "").Replace(markup)
	whole := untrimmed(markup)
	if whole == nil {
		return ""
	}
	got, want := strings.Split(written(parsed(markup))+"\n(end)", "\n"), strings.Split(written(whole)+"\n(end)", "\n")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return "  trimmed: " + got[i] + "\nuntrimmed: " + want[i]
		}
	}
	return ""
}

func TestTrimmingOnTheFixtures(t *testing.T) {
	files, _ := filepath.Glob("../../../fixtures/pages/*/page.html")
	if len(files) == 0 {
		t.Fatal("no fixtures")
	}
	for _, file := range files {
		body, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		text, _ := parse.Decode(body, "", true)
		if fault := trimmingFault(string(bytes.ToValidUTF8(text, nil))); fault != "" {
			t.Errorf("%s\n%s", file, fault)
		}
	}
}

func TestTrimmingOnGeneratedPages(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	names := rapid.SampledFrom(strings.Fields("p div span b a ul li pre code h2 button blockquote"))
	attrs := rapid.SampledFrom([]string{"", "", " data-k", " data-ok=1", " class=x", " hidden", " href='/b?c&amp;copy=1'", " onclick=go()", " style='white-space:pre'"})
	leaves := rapid.SampledFrom([]string{"one", " two ", "\n  ", " ", "<br>", "<!-- c -->", "<script></script>", "<svg><path/></svg>", "<img alt=i srcset=s>",
		"<textarea readonly>a&lt;b</textarea>", "<template></template>", "<table>\n<tr> <th>a</th> <th>b</th> </tr>\n<tr><td>c</td>\n<td>d</td></tr></table>"})
	rules := rapid.SampledFrom([]string{"[data-k]", "p:not([data-ok])", "[onclick]", ".x>:first-child", "script+*", "svg+*", "b[href*='&copy']"})
	var content func(t *rapid.T, depth int) string
	content = func(t *rapid.T, depth int) (markup string) {
		for range rapid.IntRange(0, 4).Draw(t, "children") {
			if depth == 0 || rapid.Bool().Draw(t, "leaf") {
				markup += leaves.Draw(t, "text")
			} else {
				name := names.Draw(t, "name")
				markup += "<" + name + attrs.Draw(t, "attribute") + ">" + content(t, depth-1) + "</" + name + ">"
			}
		}
		return markup
	}
	rapid.Check(t, func(t *rapid.T) {
		markup := "<!doctype html><body>" + content(t, 3) + "<style>" + rules.Draw(t, "rule") + "{display:none}</style>"
		if fault := trimmingFault(markup); fault != "" {
			t.Fatalf("%q\n%s", markup, fault)
		}
	})
}

func TestTrimmingOnTheCorpus(t *testing.T) {
	pages, err := corpus.Load(*corpusFolder)
	if err != nil {
		t.Skip("needs -corpus")
	}
	changed := 0
	for _, page := range pages {
		src, err := page.Source()
		if err != nil {
			t.Fatal(err)
		}
		text, _ := parse.Decode(src.Body, src.ContentType, true)
		if fault := trimmingFault(string(text)); fault != "" {
			t.Logf("%s/%s\n%s", page.Set, page.ID, fault)
			changed++
		}
	}
	// Where a link is left open, the white space that the trimmer drops decides which element the parser opens it again in.
	if changed*500 > len(pages) {
		t.Errorf("%d of %d pages change", changed, len(pages))
	}
}
