package content

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

// These tests do without the trained model. A block's estimate is the p attribute of the nearest
// element that has one, and an element's keep or drop attribute says what must become of all its text,
// and why, if it has a value. Each … in the markup is a sentence of its own, and the h1 is the headline.

var (
	anArticle = meta.Info{Types: "newsarticle", Date: "2024-03-05", Description: "About it."}
	aThread   = meta.Info{Types: "discussionforumposting", Description: "About it."}
	aShop     = meta.Info{Types: "product", Description: "About it."}
	aListing  = meta.Info{Description: "About it."}
)

// testCost puts the bar of a full answer at an estimate of 1/3, and a pure article's at 2/3.
var testCost = Cost{Bar: 0.5, Article: 4, Fact: 15, Halfway: 100}

func parseBody(t *testing.T, markup string) *html.Node {
	t.Helper()
	number := 0
	markup = regexp.MustCompile("…").ReplaceAllStringFunc(markup, func(string) string {
		number++
		return fmt.Sprintf("Gauge %c%c was read at dawn, and the level had not moved since the night before. ", 'a'+number%26, 'a'+number/26%26)
	})
	root, err := html.Parse(strings.NewReader("<body>" + markup))
	if err != nil {
		t.Fatal(err)
	}
	return dom.Find(root, dom.Is(atom.Body))
}

func evidenceOf(t *testing.T, info meta.Info, markup string) (*html.Node, *Evidence) {
	t.Helper()
	body := parseBody(t, markup)
	if h1 := dom.Find(body, dom.Is(atom.H1)); h1 != nil {
		info.Title, info.Headline, info.TitleNode = dom.Text(h1), h1, h1
	}
	return body, NewModel(nil, nil).Weigh(Cut(body, info))
}

func inherited(n *html.Node, keys ...string) (key, value string) {
	for ; n != nil; n = n.Parent {
		for _, key := range keys {
			if dom.Has(n, key) {
				return key, dom.Attr(n, key)
			}
		}
	}
	return "", ""
}

func decided(t *testing.T, info meta.Info, markup string) (*html.Node, *decision) {
	t.Helper()
	body, v := evidenceOf(t, info, markup)
	wanted := make([]float32, len(v.Blocks))
	for i := range v.All().To {
		_, value := inherited(v.textsOf(i)[0], "p")
		p, err := strconv.ParseFloat(value, 32)
		if err != nil {
			t.Fatalf("%q has no estimate", v.Text(i))
		}
		wanted[i] = float32(p)
	}
	return body, decide(v, wanted, testCost)
}

type fateCase struct {
	name   string
	info   meta.Info
	markup string
}

func checkFates(t *testing.T, cases []fateCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			_, d := decided(t, c.info, c.markup)
			checked := 0
			for i := range d.All().To {
				want, why := inherited(d.textsOf(i)[0], "keep", "drop")
				checked += len(want)
				if want != "" && (d.fates[i].kept() != (want == "keep") || !strings.HasSuffix(d.fates[i].String(), why)) {
					t.Errorf("bar %.2f, %.2f: %s, want %s %s: %.40s", d.bar, d.wanted[i], d.fates[i], want, why, d.Text(i))
				}
			}
			if checked == 0 {
				t.Error("the case expects nothing")
			}
		})
	}
}

// selected returns the selection, and its words with each link's address and a > for each quotation entered.
func selected(t *testing.T, info meta.Info, markup string) (Selection, string) {
	t.Helper()
	body, d := decided(t, info, markup)
	selection := d.apply(body)
	return selection, wordsUnder(selection.Root)
}

func wordsUnder(root *html.Node) string {
	var b strings.Builder
	for n := root; n != nil; n = dom.Next(n, root) {
		switch {
		case n.Type == html.TextNode:
			b.WriteString(n.Data + " ")
		case n.DataAtom == atom.Blockquote:
			b.WriteString("> ")
		case n.DataAtom == atom.A && !dom.Blank(dom.Text(n)):
			b.WriteString("<" + dom.Attr(n, "href") + "> ")
		}
	}
	return dom.Squeeze(b.String())
}

// each repeats a template, with # as a letter of its own in each copy.
func each(count int, template string) string {
	var b strings.Builder
	for i := range count {
		b.WriteString(strings.ReplaceAll(template, "#", string(rune('a'+i))))
	}
	return b.String()
}

// story wraps markup in an article that is clearly content, between a long menu and a footer.
func story(markup string) string {
	return menu + `<div class=story><h1 p=.5>Tides</h1><p p=.95 keep>……</p><p p=.95 keep>……</p>` + markup + `<p p=.95 keep>……</p></div>`
}

var menu = `<div class=top p=.01 drop>` + each(26, `<div><a href="/#">A long item, number #, of the site's menu</a></div>`) + `</div>`
