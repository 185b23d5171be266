package corpus

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"webfetch/extract"
	"webfetch/extract/internal/dom"
)

// Results holds an extraction of each page. A page that failed has the zero Answer.
type Results map[*Sample]extract.Answer

// Report scores each set by what its labels give: the facts kept, or snippets, or else the mean
// word F1 of its pages. The set named "news" is scored by four-word shingles, as its authors do.
func Report(pages []*Sample, results Results) string {
	sets := map[string][]*Sample{}
	for _, p := range pages {
		sets[p.Set] = append(sets[p.Set], p)
	}
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		set := sets[name]
		score := wordScores
		switch truth := &set[0].Truth; {
		case truth.Posts != nil:
			score = postScores
		case truth.Prices != nil:
			score = priceScores
		case truth.ByLine:
			score = lineScores
		case truth.Text == nil:
			score = snippetScores
		}
		fmt.Fprintf(&b, "%-7s %s\n%s", name, score(set, results), metadataScores(set, results))
	}
	return b.String()
}

type mean struct{ sum, count float64 }

func (m *mean) add(x float64) {
	m.sum += x
	m.count++
}

func (m *mean) addIf(b bool) {
	m.count++
	if b {
		m.sum++
	}
}

// addMean adds the value of another mean, unless that is of nothing.
func (m *mean) addMean(of mean) {
	if of.count > 0 {
		m.add(of.value())
	}
}
func (m *mean) value() float64 { return m.sum / max(1, m.count) }

func f1(precision, recall float64) float64 {
	return 2 * precision * recall / max(1e-9, precision+recall)
}

func wordScores(set []*Sample, results Results) string {
	var all, precision, recall, lost mean
	byShingle := set[0].Set == "news"
	kinds := map[string]*mean{}
	for _, page := range set {
		var want []string
		if page.Truth.Text != nil {
			want = Words(*page.Truth.Text)
		}
		got := Words(plainText(results[page].Markdown))
		if byShingle {
			got, want = shingles(got), shingles(want)
		}
		p, r := overlap(got, want)
		kind := page.Internal.Type.Primary
		if kinds[kind] == nil {
			kinds[kind] = &mean{}
		}
		kinds[kind].add(f1(p, r))
		all.add(f1(p, r))
		precision.add(p)
		recall.add(r)
		lost.addIf(r < 0.5)
	}
	score := all.value()
	if byShingle {
		score = f1(precision.value(), recall.value())
	}
	line := fmt.Sprintf("F1 %.4f  precision %.3f  recall %.3f  under half their text %.1f%%",
		score, precision.value(), recall.value(), 100*lost.value())
	if len(kinds) > 1 {
		line += "\n     "
		for _, kind := range slices.Sorted(maps.Keys(kinds)) {
			line += fmt.Sprintf("  %s %.3f", kind, kinds[kind].value())
		}
	}
	return line
}

func snippetScores(set []*Sample, results Results) string {
	var found, noise mean
	for _, page := range set {
		text := dom.Fold(plainText(results[page].Markdown))
		for _, snippet := range page.Truth.With {
			found.addIf(strings.Contains(text, dom.Fold(snippet)))
		}
		for _, snippet := range page.Truth.Without {
			noise.addIf(dom.Fold(snippet) != "" && strings.Contains(text, dom.Fold(snippet)))
		}
	}
	precision := found.sum / max(1, found.sum+noise.sum)
	return fmt.Sprintf("F1 %.4f  precision %.3f  recall %.3f", f1(precision, found.value()), precision, found.value())
}

func metadataScores(set []*Sample, results Results) string {
	var title, date, wrongDate mean
	for _, page := range set {
		r := results[page]
		if page.Truth.Title != "" {
			title.addIf(dom.Fold(r.Title) == dom.Fold(page.Truth.Title))
		}
		if want := page.Truth.Date; len(want) >= 10 && want[4] == '-' && want[7] == '-' {
			date.addIf(r.Date == want[:10])
			wrongDate.addIf(r.Date != "" && r.Date != want[:10])
		}
	}
	if title.count == 0 {
		return ""
	}
	return fmt.Sprintf("       title right %.1f%%  date right %.1f%%, wrong %.1f%%\n",
		100*title.value(), 100*date.value(), 100*wrongDate.value())
}
