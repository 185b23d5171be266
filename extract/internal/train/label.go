package main

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract"
	"webfetch/extract/internal/content"
	"webfetch/extract/internal/corpus"
	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/meta"
)

// example is a page with, for each block, the share of it that is content and how much it counts.
type example struct {
	site          string
	page          *content.Page
	target, count []float32
	tokens        []uint32 // each once
}

// capture is an engine that keeps the blocks that the real one would judge.
type capture struct {
	page  *content.Page
	title string
}

func (c *capture) Select(body *html.Node, info meta.Info) *html.Node {
	c.page, c.title = content.Cut(body, info), info.Title
	return &html.Node{}
}

func label(pages []*corpus.Page) ([]*example, error) {
	var examples []*example
	for _, p := range pages {
		src, err := p.Source()
		if err != nil {
			return nil, err
		}
		var c capture
		if _, err := extract.With(context.Background(), src, &c); err != nil && !errors.Is(err, extract.ErrNoContent) {
			return nil, err
		}
		if c.page == nil || len(c.page.Blocks) == 0 {
			continue
		}
		e := &example{site: p.Site(), page: c.page, target: make([]float32, len(c.page.Blocks)), count: make([]float32, len(c.page.Blocks))}
		texts := make([]string, len(c.page.Blocks))
		for i := range texts {
			texts[i] = c.page.Text(i)
		}
		if p.Truth.Text != nil {
			e.labelByText(texts, *p.Truth.Text)
		} else {
			e.labelBySnippets(texts, p.Truth.With, p.Truth.Without)
		}
		for i, text := range texts {
			if dom.Fold(text) == dom.Fold(c.title) { // the sets disagree on it, and it is printed anyway
				e.count[i] = 0
			}
		}
		e.tokens = slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.page.Names, c.page.Words))))
		examples = append(examples, e)
	}
	return examples, nil
}

// labelByText makes a block count as it does in the page's F1: by its size against that of the content.
func (e *example) labelByText(texts []string, truth string) {
	want := corpus.Words(truth)
	shares, found := align(texts, want)
	if found < 0.5 { // the labelled text is not in this copy of the page
		return
	}
	var wanted, all float64
	for i, share := range shares {
		w := float64(e.page.Blocks[i].Weight)
		e.target[i] = min(1, max(0, (share-0.2)/0.6))
		wanted, all = wanted+w*float64(e.target[i]), all+w
	}
	scale := math.Pow(wanted+200, 0.75) * math.Pow(all+200, 0.25)
	for i := range shares {
		e.count[i] = float32(min(0.3, (float64(e.page.Blocks[i].Weight)+10)/scale))
	}
}

// labelBySnippets labels the few blocks that hold a snippet.
func (e *example) labelBySnippets(texts, with, without []string) {
	for i := range texts {
		texts[i] = dom.Fold(texts[i])
	}
	const snippetCount = 0.1
	for target, snippets := range [][]string{without, with} {
		for _, snippet := range snippets {
			snippet = dom.Fold(snippet)
			var holders []int
			for i, text := range texts {
				if snippet != "" && (strings.Contains(text, snippet) || len(text) > 15 && strings.Contains(snippet, text)) {
					holders = append(holders, i)
				}
			}
			if target == 1 && len(holders) > 2 {
				continue
			}
			for _, i := range holders {
				e.target[i], e.count[i] = float32(target), snippetCount/float32(len(holders))
			}
		}
	}
}
