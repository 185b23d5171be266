package markdown

import (
	"bytes"
	"context"
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"pgregory.net/rapid"

	"webfetch/extract/internal/dom"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func written(root *html.Node) string {
	body, _ := Gather(context.Background(), root, NewLinks("https://example.com/", "", "", ""), false)
	return body.Write(body.Blocks...)
}

// roundTrip renders markup as markdown, and that back into a tree.
func roundTrip(t *rapid.T, markup string) (before, after *html.Node, markdown string) {
	before, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		t.Fatal(err)
	}
	markdown = written(before)
	var rendered bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough)).Convert([]byte(markdown), &rendered); err != nil {
		t.Fatal(err)
	}
	if after, err = html.Parse(&rendered); err != nil {
		t.Fatal(err)
	}
	return before, after, markdown
}

var awkwardText = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{"a", "字", "：", "£", " ", "1.", "1)", "#", "-", "+", "=", "*", "_", "`", "```", "~~~", "[", "]", "(", ")", "!", "<", ">", "&", "amp;", "\\", "|", ":", "\n"}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8).Draw(t, "pieces"), "")
})

var containers = rapid.SampledFrom([]string{
	"<p>@</p>", "<h2>@</h2>", "<ul><li>@<ol start=3><li>x</ol></ul>", "<blockquote><ul><li>x<ul><li>@</ul></ul></blockquote>", "<table><tr><th>x<th>y<tr><td>@<td>z</table>",
})

func TestProseKeepsItsMeaning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			var inner string
			for range rapid.IntRange(1, 3).Draw(t, "runs") {
				wrapper := rapid.SampledFrom([]string{"<span>@</span>", "<a href=/x>@</a>", "<code>@</code>", "@<br>", "<b>@</b>", "<i>@</i>", "<del>@</del>", "<b>@<i>@</i></b>", "<i>@<a href=/y>@</a></i>", "<b><code>@</code></b>"}).Draw(t, "wrapper")
				inner += strings.ReplaceAll(wrapper, "@", html.EscapeString(awkwardText.Draw(t, "text")))
			}
			before, after, markdown := roundTrip(t, strings.Replace(containers.Draw(t, "container"), "@", inner, 1))
			// goldmark alone takes no "~~" for a mark after an escaped "~", and "![" in code is escaped before a link.
			if strings.Contains(markdown, `\~~~`) || strings.Contains(inner, "<code>") && strings.Contains(markdown, `!\[`) {
				continue
			}
			if got, want := strings.Join(strings.Fields(dom.Text(after)), ""), strings.Join(strings.Fields(dom.Text(before)), ""); got != want {
				t.Fatalf("%q reads as %q, not %q", markdown, got, want)
			}
		}
	})
}

func TestCodeIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// goldmark empties a line of only white space in a list item, so there are none.
		lines := strings.Join(rapid.SliceOfN(awkwardText, 1, 4).Draw(t, "lines"), "\n\t  ")
		code := regexp.MustCompile(`(?m)^[ \t]+$`).ReplaceAllString("x"+lines+"x", "")
		container := rapid.SampledFrom([]string{"@", "<ol><li>step@</ol>", "<blockquote>@</blockquote>", "<ul><li>@</ul>"}).Draw(t, "container")
		_, after, markdown := roundTrip(t, strings.Replace(container, "@", "<pre>"+html.EscapeString(code)+"</pre>", 1))
		if block := dom.Find(after, dom.Is(atom.Pre)); block == nil || dom.Text(block) != code+"\n" {
			t.Fatalf("%q does not hold %q", markdown, code)
		}
	})
}
