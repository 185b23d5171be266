package content

import (
	"slices"
	"strings"
	"testing"

	"webfetch/extract/internal/dom"
)

// Under an empty vocabulary, a block is as likely as it is long and free of links.

func TestTheLead(t *testing.T) {
	for name, markup := range map[string]string{
		"a paragraph under the headline beats a longer one above": `<p>……………<h1>Tides</h1><p lead>………`,
		"and a longer one far below":                              `<h1>Tides</h1><p lead>…………` + each(26, `<p>…`) + each(3, `<p>……………`),
		"but a short line does not":                               `<h1>Tides</h1><p>By the desk<p lead>……`,
		"nor does a line beat a paragraph above":                  `<p lead>………<h1>Tides</h1><p>By the desk`,
	} {
		if _, v := evidenceOf(t, anArticle, markup); !dom.Has(v.boxOf(v.lead).node, "lead") {
			t.Errorf("%s: the lead is block %d", name, v.lead)
		}
	}
}

func TestTheCoreIsTheElementWithMostToGain(t *testing.T) {
	_, v := evidenceOf(t, anArticle, `<div><p>………<p>………</div><div><p>………<p>………<p>………</p>`+menu+`</div>`)
	if v.Elements[v.core].Blocks != (Range{0, 2}) {
		t.Errorf("the core holds blocks %v", v.Elements[v.core].Blocks)
	}
}

func TestWhatIsCounted(t *testing.T) {
	teasers := func(v *Evidence) float32 { return v.sum(v.All()).teasers }
	for _, c := range []struct {
		name, markup string
		count        func(*Evidence) float32
		want         float32
	}{
		{"a linked heading is a teaser, however short", `<h2><a href=/a>Ferries</a></h2><p><a href=/b>Buses</a>`, teasers, 1},
		{"prices count from the headline", `<p>$1<h1>Kettle</h1><p>$2<p>Steel`, func(v *Evidence) float32 { return float32(v.places[3].pricesSinceHeadline) }, 1},
	} {
		if _, v := evidenceOf(t, anArticle, c.markup); c.count(v) != c.want {
			t.Errorf("%s: %v, want %v", c.name, c.count(v), c.want)
		}
	}
}

func TestAnyTextOfALinkedCardIsATeaser(t *testing.T) {
	if b := firstBlock(t, "Ferries"); !b.isTeaser(inCard) || b.isTeaser(0) {
		t.Error("the card decides nothing")
	}
}

func TestArticleKinship(t *testing.T) {
	_, v := evidenceOf(t, anArticle, `<article><p>anchor<article>inside</article></article><p>outside<article>apart</article>`)
	for i, want := range []float32{0, 1, 4, 5} {
		if got := v.articleKinship(int32(i), 0); got != want {
			t.Errorf("%s: %v, want %v", v.Text(int32(i)), got, want)
		}
	}
}

func TestALongTextIsMostlyMiddle(t *testing.T) {
	for passed, want := range map[float32]float32{2_500: 0.25, 20_000: 0.5, 80_000: 0.5, 97_500: 0.75} {
		if got := progress(passed, 100_000); got != want {
			t.Errorf("%v of 100,000: %v, want %v", passed, got, want)
		}
	}
}

func TestWhatContinuesAMenu(t *testing.T) {
	const link = `<p><a href=/a>Leith</a></p>`
	for markup, want := range map[string]bool{
		link + link:                              true,
		link + `<p>To <a href=/a>Leith</a>`:      false,
		`<p>To <a href=/a>Leith</a>` + link:      false,
		link + `<p><a href=/a>2 May 2024</a>`:    false,
		link + `<div><a href=/a>Leith</a>`:       false,
		each(2, `<h2><a href=/a>Leith</a></h2>`): false,
	} {
		if _, v := evidenceOf(t, anArticle, markup); v.continuesMenu(1) != want {
			t.Errorf("%s: continues is %v", markup, !want)
		}
	}
}

func TestASettledBlockSkipsTheRemainingTrees(t *testing.T) {
	_, v := evidenceOf(t, anArticle, strings.Repeat("<p>…", 5))
	for leaf, wantTrees := range map[float32]float32{-0.125: 25, 0.125: 20, -0.5: 10} {
		var tree Tree
		for i := range tree.Leaf {
			tree.Leaf[i] = leaf
		}
		got := NewModel(nil, slices.Repeat([]Tree{tree}, 25)).forest().predict(t.Context(), v)
		if want := slices.Repeat([]float32{Sigmoid(leaf * wantTrees)}, 5); !slices.Equal(got, want) {
			t.Errorf("leaves of %v: %v, want %v", leaf, got, want)
		}
	}
}
