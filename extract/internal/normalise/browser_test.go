package normalise_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"webfetch/extract/internal/corpus"
	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/normalise"
	"webfetch/extract/internal/parse"
	"webfetch/extract/internal/style"
)

var verdictFolder = flag.String("verdicts", "", "what tools/browser made of the corpus")

// judgedText is a text of a page, with what hides it from Chromium and the rule by which we drop it.
type judgedText struct {
	Text, HiddenBy string
	droppedBy      string
	noticed        bool // the style reader knows that it is hidden
}

// words counts two Chinese characters as one.
func (t judgedText) words() int {
	count, unspaced := 0, 0
	for field := range strings.FieldsSeq(t.Text) {
		before := unspaced
		for _, r := range field {
			if dom.Unspaced(r) {
				unspaced++
			}
		}
		if unspaced == before && dom.Fold(field) != "" {
			count++
		}
	}
	return count + (unspaced+1)/2
}

// judge pairs the texts of a page with Chromium's, and returns those that both have equally often.
func judge(t *testing.T, labelled *corpus.Sample, theirs []judgedText) (paired []judgedText) {
	src, err := labelled.Source()
	if err != nil {
		t.Fatal(err)
	}
	markup, _ := parse.Decode(src.Body, src.ContentType, true)
	page, err := parse.HTML(t.Context(), markup, false)
	if err != nil {
		t.Fatal(err)
	}
	ours := map[string][]*html.Node{}
	looks, noticed := style.Read(page), map[*html.Node]bool{}
	for n := page.Body; n != nil; n = dom.Next(n, page.Body) {
		noticed[n] = noticed[n.Parent] || looks[n].Hiding != style.Shown || n.Type == html.TextNode && looks[n.Parent].Is(style.Illegible)
		if n.Type == html.TextNode {
			ours[dom.Fold(n.Data)] = append(ours[dom.Fold(n.Data)], n)
		}
	}
	dropped, err := normalise.ListHidden(t.Context(), page)
	if err != nil {
		t.Fatal(err)
	}
	rules := map[*html.Node]string{}
	for _, d := range dropped {
		rules[d.Node] = d.Rule
	}
	byText := map[string][]judgedText{}
	for _, text := range theirs {
		byText[dom.Fold(text.Text)] = append(byText[dom.Fold(text.Text)], text)
	}
	for key, texts := range byText {
		for i := 0; i < len(texts) && len(texts) == len(ours[key]); i++ {
			n := ours[key][i]
			texts[i].noticed = noticed[n]
			for n.Parent != nil {
				n = n.Parent
			}
			texts[i].droppedBy = rules[n]
			paired = append(paired, texts[i])
		}
	}
	return paired
}

// isByStyle leaves out what is dropped for reasons that a browser without the page's linked sheets cannot judge.
func isByStyle(rule string) bool {
	return rule != "" && rule != "aria-hidden" && rule != "noscript" && !strings.HasPrefix(rule, "the class ") && !strings.HasPrefix(rule, "a copy ")
}

func TestCorpusAgainstChromium(t *testing.T) {
	if *verdictFolder == "" {
		t.Skip("see `just browser-corpus`")
	}
	pages, err := corpus.Load(*corpusFolder)
	if err != nil {
		t.Fatal(err)
	}
	var judged, all, shown, lost, waiting int
	var worst float64
	hidden, through, otherwise := map[string]int{}, map[string]int{}, map[string]int{}
	for _, page := range pages {
		var theirs []judgedText
		if data, err := os.ReadFile(filepath.Join(*verdictFolder, page.Set, page.ID+".json")); err != nil {
			continue
		} else if err := json.Unmarshal(data, &theirs); err != nil {
			t.Fatal(err)
		}
		for _, text := range theirs {
			all += text.words()
		}
		pageShown, pageLost, byRule := 0, 0, map[string]int{}
		for _, text := range judge(t, page, theirs) {
			words := text.words()
			if text.HiddenBy != "" {
				hidden[text.HiddenBy] += words
				hidden["all"] += words
				if text.droppedBy == "" {
					through[text.HiddenBy] += words
					through["all"] += words
					if text.noticed || text.HiddenBy == "details" {
						waiting += words
					}
				}
			} else if pageShown += words; isByStyle(text.droppedBy) {
				pageLost += words
				byRule[text.droppedBy] += words
			} else if text.droppedBy != "" {
				otherwise[strings.Fields(text.droppedBy)[0]] += words
			}
		}
		judged, shown, lost = judged+1, shown+pageShown, lost+pageLost
		worst = max(worst, percent(pageLost, pageShown))
		if pageLost > 0 {
			t.Logf("%s/%s loses %d of %d words: %v", page.Set, page.ID, pageLost, pageShown, byRule)
		}
	}
	t.Logf("%d pages, %d words, %.1f%% of them paired", judged, all, percent(shown+hidden["all"], all))
	t.Logf("shown and dropped by style: %d of %d words (%.3f%%), at worst %.1f%% of a page; for other reasons %v", lost, shown, percent(lost, shown), worst, otherwise)
	t.Logf("hidden, and kept on purpose as waiting to be shown: %d words (%.1f%%)", waiting, percent(waiting, hidden["all"]))
	for _, by := range slices.SortedFunc(maps.Keys(hidden), func(a, b string) int { return cmp.Compare(hidden[b], hidden[a]) }) {
		t.Logf("hidden by %s and kept: %d of %d words (%.1f%%)", by, through[by], hidden[by], percent(through[by], hidden[by]))
	}
	if judged == 0 || percent(lost, shown) >= 0.2 || worst > 5 {
		t.Error("want under 0.2% of the visible words dropped, and over 5% on no page")
	}
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
