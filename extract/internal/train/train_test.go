package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"webfetch/extract"
	"webfetch/extract/internal/content"
	"webfetch/extract/internal/corpus"
	"webfetch/extract/internal/engine"
)

func TestAlignGivesEachLabelledWordToOneBlock(t *testing.T) {
	const first, second = "the level was read at dawn and it had not moved", "by noon the water stood a hand above the mark on the wall"
	shares, found := align([]string{"Home", "the level was read at", first, "Fares", second + " share this page now", "Fares"}, corpus.Words(first+" Fares "+second))
	if want := []float32{0, 0, 1, 1, 0.7647059, 0}; !slices.Equal(shares, want) || found < 0.9 {
		t.Errorf("shares %v, want %v; found %v", shares, want, found)
	}
}

// exampleOf labels markup as a page of a kind with the given truth, which is JSON.
func exampleOf(t *testing.T, kind, markup, truth string) *example {
	t.Helper()
	page := new(corpus.Sample)
	if err := json.Unmarshal([]byte(`{"_internal":{"page_type":{"primary":"`+kind+`"}},"ground_truth":`+truth+`}`), page); err != nil {
		t.Fatal(err)
	}
	var c capture
	_, _ = extract.Extract(engine.With(t.Context(), &c), extract.Source{Body: []byte("<title>Tides</title>" + markup)}) // the capture selects nothing
	return newExample(page, c.layout, c.title)
}

func TestLabels(t *testing.T) {
	const (
		text     = "The level was read at dawn, and it had not moved since the night before the storm."
		other    = "Five soups for a cold harbour, with notes on the bread that goes best with each."
		h1, body = "<h1>Tides</h1>", "<p>" + text + "</p>"
		byText   = `{"main_content":"` + text + `"}`
	)
	inPost := func(line string) string { return h1 + "<div>" + line + body + "</div><p>" + other }
	for _, c := range []struct {
		name, kind, markup, truth, block string
		target                           float32
		cost                             string // against the same block in a page that has it labelled as clutter
	}{
		{"text", "article", h1 + body, byText, text, 1, "usual"},
		{"the title", "article", h1 + body, byText, "Tides", 0, "none"},
		{"a page without its text", "article", h1 + "<p>" + other, byText, other, 0, "none"},
		{"a button", "forum", inPost("<div>Reply</div>"), byText, "Reply", 0, "usual"},
		{"a byline", "zh-article", inPost("<div>2 May 2024</div>"), byText, "2 May 2024", eitherTarget, "usual"},
		{"a teaser's date", "article", h1 + body + "<div><p>" + other + "<p>2 May 2024</div>", byText, "2 May 2024", 0, "usual"},
		{"a caption", "article", inPost("<figcaption>The pier, seen from the sea</figcaption>"), byText, "The pier, seen from the sea", 1, "more"},
		{"a bare credit", "article", inPost("<figcaption>Photograph: Heron for Weirworks</figcaption>"), byText, "Photograph: Heron for Weirworks", 0, "usual"},
		{"a line under a picture", "article", inPost("<img src=a.png><p>The pier, seen from the sea</p>"), byText, "The pier, seen from the sea", 0, "less"},
		{"a manual's short line", "documentation", inPost("<div>Since 2</div>"), byText, "Since 2", eitherTarget, "usual"},
		{"a post's date", "forum", inPost("<div>2 May 2024</div>"), byText, "2 May 2024", 0, "less"},
		{"a post's quotation", "forum", inPost("<blockquote>Why so?</blockquote>"), byText, "Why so?", 0, "less"},
		{"a post's score", "forum", inPost("<div class=score>437</div>"), byText, "437", 1, "more"},
		{"a service's price", "service", inPost("<div>$5</div>"), byText, "$5", 1, "more"},
		{"a product's price", "product", h1 + "<div><p>" + other + "<p>$5</div>" + body, byText, "$5", 1, "more"},
		{"its third", "product", h1 + "<div><p>" + other + "<p>$3<p>$4<p>$5</div>" + body, byText, "$5", 0, "usual"},
		{"its table", "product", h1 + body + "<table><tr><th>Volts<th>Watts<tr><td>220<td>1800</table>", byText, "220 1800", 0, "less"},
		{"a collection's offers", "collection", h1 + body + strings.Repeat("<div class=c><p>"+other+"<p>$5</div>", 4), byText, other, 0, "less"},
		{"a pointer that the label kept", "article", h1 + body + "<p>Read more: <a href=/a>Why the ferry is late again</a>", `{"main_content":"` + text + ` Read more: Why the ferry is late again"}`, "Read more: Why the ferry is late again", 0, "more"},
		{"all between a manual's lines", "python", h1 + body + "<p>Note<p>" + other, `{"by_line":true,"main_content":"` + text + `\n` + other + `"}`, "Note", 1, "more"},
		{"nothing after them", "python", h1 + body + "<p>Index", `{"by_line":true,"main_content":"` + text + `"}`, "Index", 0, "usual"},
		{"a labelled author", "forum", inPost("<div>heron</div>"), `{"posts":[{"text":"` + text + `","author":"heron"}]}`, "heron", 1, "more"},
		{"the same name in a sidebar", "forum", h1 + body + "<div><p>heron<p>" + other + "</div>", `{"posts":[{"text":"` + text + `","author":"heron"}]}`, "heron", 0, "usual"},
		{"the labelled price nearest the headline", "product", "<p>From 5.00<p>Home" + h1 + "<p>Now 5.00<p>Was 5.00", `{"price":["5"]}`, "Now 5.00", 1, "any"},
		{"and nothing else of a shop", "product", h1 + "<p>Now 5.00<p>Was 5.00", `{"price":["5"]}`, "Was 5.00", 0, "none"},
		{"a wanted snippet", "article", h1 + body, `{"with":["read at dawn"],"without":["Home"]}`, text, 1, "any"},
		{"an unwanted one", "article", h1 + body + "<p>Home", `{"with":["read at dawn"],"without":["Home"]}`, "Home", 0, "any"},
	} {
		e := exampleOf(t, c.kind, c.markup, c.truth)
		i := slices.Index(e.texts, c.block)
		if i < 0 {
			t.Fatalf("%s: no such block in %q", c.name, e.texts)
		}
		// The usual cost goes by weight, as that of the labelled text does.
		cost, usual := "any", float32(0)
		if j := slices.Index(e.texts, text); j >= 0 && c.cost != "any" {
			usual = float32(e.Blocks[i].Weight+content.LineWeight) * e.cost[j] / float32(e.Blocks[j].Weight+content.LineWeight)
			if e.kind() != "article" {
				usual *= c.target + (1-c.target)*vagueShare
			}
		}
		switch {
		case e.cost[i] == 0:
			cost = "none"
		case usual == 0:
		case e.cost[i] > 1.1*usual:
			cost = "more"
		case e.cost[i] < 0.9*usual:
			cost = "less"
		default:
			cost = "usual"
		}
		if e.target[i] != c.target || cost != c.cost {
			t.Errorf("%s: target %v at %s cost, want %v at %s", c.name, e.target[i], cost, c.target, c.cost)
		}
	}
}

// writeCorpus makes sites whose paragraphs are all alike, so that only a class tells the wanted ones.
func writeCorpus(t *testing.T, sites int) string {
	t.Helper()
	root, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	for site := range sites {
		var markup, truth strings.Builder
		for range 8 {
			var sentence strings.Builder
			for range 20 {
				fmt.Fprintf(&sentence, "%c%c%c ", 'a'+random.IntN(26), 'a'+random.IntN(26), 'a'+random.IntN(26))
			}
			if random.IntN(2) == 0 {
				fmt.Fprintf(&markup, "<div class=chaff>%s.</div>", &sentence)
				continue
			}
			fmt.Fprintf(&markup, "<div class=wheat>%s.</div>", &sentence)
			truth.WriteString(sentence.String())
		}
		var zipped bytes.Buffer
		w := gzip.NewWriter(&zipped)
		_, _ = w.Write([]byte("<meta name=description content=Grain><h1>Harvest</h1>" + markup.String()))
		_ = w.Close()
		labels := fmt.Sprintf(`{"url":"https://farm%d.example/","ground_truth":{"main_content":%q}}`, site, &truth)
		for name, data := range map[string][]byte{fmt.Sprintf("html/%d.html.gz", site): zipped.Bytes(), fmt.Sprintf("ground-truth/%d.json", site): []byte(labels)} {
			file := filepath.Join(root, "farms", name)
			if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(file, data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	return root
}

func TestTrainingLearnsAndRepeatsItself(t *testing.T) {
	root, out := writeCorpus(t, 120), t.TempDir()
	var models [2][]byte
	for i := range models {
		file := filepath.Join(out, "model.bin")
		if err := run(root, options{folds: 2, outputs: out, modelFile: file}); err != nil {
			t.Fatal(err)
		}
		models[i], _ = os.ReadFile(file)
	}
	if model := content.Model(models[0]); !bytes.Equal(models[0], models[1]) || model.Fingerprint() != fingerprint(model) {
		t.Error("the two models differ, or lack their fingerprint")
	}
	pages, _ := corpus.Load(root)
	pages = slices.DeleteFunc(pages, (*corpus.Sample).IsSetAside)
	var results map[string]extract.Answer
	data, _ := os.ReadFile(filepath.Join(out, "farms.json"))
	if err := json.Unmarshal(data, &results); err != nil {
		t.Fatal(err)
	}
	exact := 0
	for _, page := range pages {
		if slices.Equal(corpus.Words(results[page.ID].Markdown), corpus.Words(*page.Truth.Text)) {
			exact++
		}
	}
	if exact < len(pages)*9/10 {
		t.Errorf("out of fold, %d of %d pages are exact", exact, len(pages))
	}
}

func TestNoTrialIsFittedToASiteThatItScores(t *testing.T) {
	var pages []*corpus.Sample
	var examples []*example
	for i := range 200 {
		page := &corpus.Sample{URL: fmt.Sprintf("https://host%d.farm%d.example/", i, i/2)}
		pages = append(pages, page)
		examples = append(examples, &example{page: page, site: page.Site()})
	}
	scored := 0
	for _, trial := range append(foldTrials(pages, examples, 5), asideTrial(pages, examples)) {
		if len(trial.held) == 0 {
			t.Error("a trial scores nothing")
		}
		scored += len(trial.held)
		for _, e := range trial.rest {
			isScored := slices.ContainsFunc(trial.held, func(p *corpus.Sample) bool { return p.Site() == e.site })
			if isScored || e.page.IsSetAside() {
				t.Errorf("%s is fitted to", e.site)
			}
		}
	}
	if scored != len(pages) {
		t.Errorf("%d scores for %d pages", scored, len(pages))
	}
}
