package corpus

import (
	"context"

	"webfetch/extract"
)

// Holes returns the pages that lose over a fifth of their labelled text, although a visitor sees it.
func Holes(pages []*Sample, results Results) ([]*Sample, error) {
	const leastKept, leastVisible = 0.8, 0.95
	var holes []*Sample
	for _, page := range pages {
		if page.Truth.Text == nil || page.recall(results[page]) >= leastKept {
			continue
		}
		src, err := page.Source()
		if err != nil {
			return nil, err
		}
		// A page that cannot be read at all is no fault of selection.
		full, err := extract.ExtractView(context.Background(), src, extract.View{Full: true})
		if err == nil && page.recall(full.Whole(extract.English)) >= leastVisible {
			holes = append(holes, page)
		}
	}
	return holes, nil
}

func (p *Sample) recall(answer extract.Answer) float64 {
	_, recall := overlap(Words(plainText(answer.Markdown)), Words(*p.Truth.Text))
	return recall
}
