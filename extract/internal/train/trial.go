package main

import (
	"context"
	"slices"
	"sync"

	"webfetch/extract"
	"webfetch/extract/internal/content"
	"webfetch/extract/internal/corpus"
	"webfetch/extract/internal/engine"
)

// trial is pages to score, and a model that is fitted to the examples of other sites.
type trial struct {
	held  []*corpus.Sample
	rest  []*example
	model content.Model
}

func asideTrial(pages []*corpus.Sample, examples []*example) trial {
	held, _ := partition(pages, (*corpus.Sample).IsSetAside)
	_, rest := partition(examples, func(e *example) bool { return e.page.IsSetAside() })
	return trial{held: held, rest: rest}
}

func foldTrials(pages []*corpus.Sample, examples []*example, folds int) []trial {
	_, pages = partition(pages, (*corpus.Sample).IsSetAside)
	_, examples = partition(examples, func(e *example) bool { return e.page.IsSetAside() })
	trials := make([]trial, folds)
	for fold := range trials {
		isHeld := func(p *corpus.Sample) bool { return p.Fold("outer", folds) == fold }
		trials[fold].held, _ = partition(pages, isHeld)
		_, trials[fold].rest = partition(examples, func(e *example) bool { return isHeld(e.page) })
	}
	return trials
}

func fitTrials(trials []trial) {
	inParallel(len(trials), func(i int) { trials[i].model = fit(trials[i].rest) })
}

// estimateHeld has each trial's model estimate the examples that were held from it.
func estimateHeld(trials []trial, examples []*example) []estimated {
	var pages []estimated
	for _, t := range trials {
		for _, e := range examples {
			if slices.Contains(t.held, e.page) {
				v := t.model.Weigh(e.Layout)
				pages = append(pages, estimated{e, v, t.model.Estimate(context.Background(), v)})
			}
		}
	}
	return pages
}

// score runs the trials through the whole pipeline and prints the report.
func score(trials []trial, cost content.Cost, outputs string) error {
	results := corpus.Results{}
	var pages []*corpus.Sample
	for _, t := range trials {
		model := t.model.WithCost(cost)
		err := results.Add(t.held, func(ctx context.Context, src extract.Source) (extract.Document, error) {
			return extract.Extract(engine.With(ctx, model), src)
		})
		if err != nil {
			return err
		}
		pages = append(pages, t.held...)
	}
	return corpus.Publish(pages, results, outputs)
}

func partition[T any](all []T, in func(T) bool) (inside, outside []T) {
	for _, x := range all {
		if in(x) {
			inside = append(inside, x)
		} else {
			outside = append(outside, x)
		}
	}
	return inside, outside
}

// inParallel runs two jobs at a time, as each holds a table of every block's features.
func inParallel(jobs int, job func(int)) {
	var wg sync.WaitGroup
	running := make(chan struct{}, 2)
	for i := range jobs {
		running <- struct{}{}
		wg.Go(func() {
			job(i)
			<-running
		})
	}
	wg.Wait()
}
