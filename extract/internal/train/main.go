// Command train fits the content model to a corpus, and scores it on sites that it has not seen.
// The same corpus always gives the same model.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"sync"

	"webfetch/extract"
	"webfetch/extract/internal/content"
	"webfetch/extract/internal/corpus"
	"webfetch/extract/internal/engine"
)

type options struct {
	folds     int
	aside     bool
	outputs   string
	modelFile string
}

func main() {
	var o options
	flag.IntVar(&o.folds, "folds", 0, "cross-validate with this many folds, on the sites that are not set aside")
	flag.BoolVar(&o.aside, "aside", false, "score the sites that are set aside, with a model fitted to the others")
	flag.StringVar(&o.outputs, "outputs", "", "write the results that were scored to this `folder`")
	flag.StringVar(&o.modelFile, "model", "", "fit on every page and write the model to this `file`")
	flag.Parse()
	hasWork := o.folds > 1 || o.aside || o.modelFile != ""
	if flag.NArg() != 1 || !hasWork {
		log.Fatal("usage: train [-folds N | -aside] [-outputs FOLDER] [-model FILE] CORPUS")
	}
	if err := run(flag.Arg(0), o); err != nil {
		log.Fatal(err)
	}
}

func run(root string, o options) error {
	pages, err := corpus.Load(root)
	if err != nil {
		return err
	}
	examples, err := label(pages)
	if err != nil {
		return err
	}
	switch {
	case o.aside:
		err = score(pages, []trial{asideTrial(pages, examples)}, o.outputs)
	case o.folds > 1:
		err = score(pages, foldTrials(pages, examples, o.folds), o.outputs)
	}
	if err != nil || o.modelFile == "" {
		return err
	}
	model := fit(examples)
	return os.WriteFile(o.modelFile, []byte(model.WithFingerprint(fingerprint(model))), 0o644)
}

// trial is pages to score, and the examples from other sites that their model is fitted to.
type trial struct {
	held []*corpus.Sample
	rest []*example
}

func asideTrial(pages []*corpus.Sample, examples []*example) trial {
	held, _ := partition(pages, (*corpus.Sample).IsSetAside)
	_, rest := partition(examples, func(e *example) bool { return e.page.IsSetAside() })
	return trial{held, rest}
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

// score runs the trials through the whole pipeline and prints the report.
func score(pages []*corpus.Sample, trials []trial, outputs string) error {
	models := make([]content.Model, len(trials))
	inParallel(len(trials), func(i int) { models[i] = fit(trials[i].rest) })
	results := corpus.Results{}
	for i, model := range models {
		err := results.Add(trials[i].held, func(ctx context.Context, src extract.Source) (extract.Document, error) {
			return extract.Extract(engine.With(ctx, model), src)
		})
		if err != nil {
			return err
		}
	}
	scored, _ := partition(pages, func(p *corpus.Sample) bool { _, ok := results[p]; return ok })
	holes, err := corpus.Holes(scored, results)
	if err != nil {
		return err
	}
	fmt.Print(corpus.Report(scored, results))
	fmt.Printf("holes   %d of %d pages lose over a fifth of their visible text\n", len(holes), len(scored))
	if outputs == "" {
		return nil
	}
	return results.Save(outputs)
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
