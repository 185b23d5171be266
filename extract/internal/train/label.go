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
	"webfetch/extract/internal/engine"
	"webfetch/extract/internal/meta"
)

// example is a page with, for each block, how much a reader wants it and how much a mistake on it costs.
// A page's costs add up to about one.
type example struct {
	*content.Layout
	page         *corpus.Sample
	site         string
	texts        []string
	target, cost []float32
	tokens       []uint32      // each once
	among        content.Range // the blocks that lie among its content
}

// capture is an engine that keeps the blocks that the real one would judge.
type capture struct {
	layout *content.Layout
	title  string
}

func (c *capture) Select(_ context.Context, body *html.Node, info meta.Info) content.Selection {
	c.layout = content.Cut(body, info)
	c.title = info.Title
	return content.Selection{Root: &html.Node{}}
}

func label(pages []*corpus.Sample) ([]*example, error) {
	var examples []*example
	for _, p := range pages {
		src, err := p.Source()
		if err != nil {
			return nil, err
		}
		var c capture
		_, err = extract.Extract(engine.With(context.Background(), &c), src)
		if err != nil && !errors.Is(err, extract.ErrNoContent) {
			return nil, err
		}
		if c.layout != nil && len(c.layout.Blocks) > 0 {
			examples = append(examples, newExample(p, c.layout, c.title))
		}
	}
	return examples, nil
}

func newExample(p *corpus.Sample, l *content.Layout, title string) *example {
	e := &example{
		Layout: l,
		page:   p,
		site:   p.Site(),
		texts:  make([]string, len(l.Blocks)),
		target: make([]float32, len(l.Blocks)),
		cost:   make([]float32, len(l.Blocks)),
	}
	for i := range l.All().To {
		e.texts[i] = l.Text(i)
	}
	switch truth := &p.Truth; {
	case truth.Posts != nil:
		e.labelByPosts(truth.Posts)
	case truth.Prices != nil:
		e.labelByPrice()
	case truth.Text == nil:
		e.labelBySnippets(truth.With, truth.Without)
	case truth.ByLine:
		e.labelByLines(*truth.Text)
	case e.labelByText(*truth.Text):
		e.addFacts()
	}
	e.rejectTeasers()
	e.among = e.stretchOfContent()
	title = dom.Fold(title)
	for i, text := range e.texts {
		e.cost[i] *= shareOfSet(p.Set)
		if e.kind() != "article" {
			e.cost[i] *= e.target[i] + (1-e.target[i])*vagueShare
		}
		if dom.Fold(text) == title { // the sets disagree on it, and it is printed anyway
			e.cost[i] = 0
		}
	}
	e.tokens = slices.Compact(slices.Sorted(slices.Values(slices.Concat(l.Names, l.Words))))
	return e
}

// vagueShare is how much a spare block costs outside articles, where labellers disagree on what is content.
const vagueShare = 0.6

// shareOfSet gives more say to the small sets with exact labels, and less to the manuals, which are few sites.
func shareOfSet(name string) float32 {
	switch name {
	case "threads", "news":
		return 2
	case "world", "magic", "chinese":
		return 1.5
	case "manuals":
		return 0.6
	}
	return 1
}

// stretchOfContent runs from a headline close by, or just before the first wanted block, to just after the last.
func (e *example) stretchOfContent() content.Range {
	const margin, closeBy = 3, 15
	r := content.Range{From: int32(slices.Index(e.target, 1)) - margin}
	for i, target := range e.target {
		if target == 1 {
			r.To = int32(i) + 1 + margin
		}
	}
	if e.Headline >= 0 && e.Headline < r.From && e.Headline > r.From-closeBy {
		r.From = e.Headline
	}
	return r
}

// labelByText makes a block cost what it does in the page's F1: its size against that of the content.
// It reports whether the labelled text is in this copy of the page.
func (e *example) labelByText(truth string) bool {
	shares, found := align(e.texts, corpus.Words(truth))
	if found < 0.5 {
		return false
	}
	const chanceShare, wholeShare = 0.2, 0.8 // of a block's words that are in the label
	var wanted, all float64
	for i, share := range shares {
		w := float64(e.Blocks[i].Weight)
		e.target[i] = min(1, max(0, (share-chanceShare)/(wholeShare-chanceShare)))
		wanted += w * float64(e.target[i])
		all += w
	}
	const paragraph, mostForOneBlock = 200, 0.3
	scale := math.Pow(wanted+paragraph, 0.85) * math.Pow(all+paragraph, 0.15)
	for i := range shares {
		e.cost[i] = float32(min(mostForOneBlock, float64(e.Blocks[i].Size())/scale))
	}
	return true
}

// A lost fact, or a lost line of a manual, costs as much as a text of this weight.
const factWorth, lineWorth = 35, 60

// want labels a block as wanted, and as worth at least that weight.
func (e *example) want(i int, worth int32) {
	e.target[i] = 1
	e.cost[i] *= max(1, float32(worth+content.LineWeight)/e.Blocks[i].Size())
}

// labelByLines is for a manual, whose label is the whole of one element.
func (e *example) labelByLines(truth string) {
	if !e.labelByText(truth) {
		return
	}
	first, last := slices.Index(e.target, 1), len(e.target)-1
	for last > first && e.target[last] < 1 {
		last--
	}
	for i := range e.target {
		if i >= first && i <= last {
			e.want(i, lineWorth)
		}
	}
}

// maxFactLine is the longest block that is taken to be there for a name, date or price in it.
const maxFactLine = 150

// labelByPosts wants each post's text, author and date.
func (e *example) labelByPosts(posts []corpus.Post) {
	var all strings.Builder
	var facts []string
	for _, post := range posts {
		all.WriteString(post.Text + "\n")
		facts = append(facts, dom.Fold(post.Name()), dom.Fold(post.When))
	}
	if !e.labelByText(all.String()) {
		return
	}
	var marked []int
	for i, text := range e.texts {
		text = dom.Fold(text)
		shows := slices.ContainsFunc(facts, func(fact string) bool {
			isThereForIt := len(fact)*4 > len(text) || e.Blocks[i].Facts&content.Date != 0
			return fact != "" && isThereForIt && strings.Contains(text, fact)
		})
		if shows && e.Blocks[i].Weight < maxFactLine && e.standsWithContent(int32(i)) {
			marked = append(marked, i)
		}
	}
	for _, i := range marked {
		e.want(i, factWorth)
	}
}

// labelByPrice wants the price that stands nearest to the headline, and knows nothing of other blocks.
func (e *example) labelByPrice() {
	const priceCost = 0.15
	pattern := e.page.PricePattern()
	nearest := -1
	distance := func(i int) int { return max(i-int(e.Headline), 3*(int(e.Headline)-i)) }
	for i, text := range e.texts {
		isNearer := nearest < 0 || distance(i) < distance(nearest)
		if isNearer && e.Blocks[i].Weight < maxFactLine && pattern.MatchString(text) {
			nearest = i
		}
	}
	if nearest >= 0 {
		e.target[nearest] = 1
		e.cost[nearest] = priceCost
	}
}

// labelBySnippets labels the few blocks that hold a snippet.
func (e *example) labelBySnippets(with, without []string) {
	folded := make([]string, len(e.texts))
	for i, text := range e.texts {
		folded[i] = dom.Fold(text)
	}
	const snippetCost, shortestPart = 0.1, 15
	for target, snippets := range [][]string{without, with} {
		for _, snippet := range snippets {
			snippet = dom.Fold(snippet)
			var holders []int
			for i, text := range folded {
				isPart := len(text) > shortestPart && strings.Contains(snippet, text)
				if snippet != "" && (isPart || strings.Contains(text, snippet)) {
					holders = append(holders, i)
				}
			}
			if target == 1 && len(holders) > 2 {
				continue
			}
			for _, i := range holders {
				e.target[i] = float32(target)
				e.cost[i] = snippetCost / float32(len(holders))
			}
		}
	}
}
