// Command train fits the content model to a corpus, or cross-validates it by site.
// The same corpus always gives the same model.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"log"
	"os"
	"sync"

	"webfetch/extract"
	"webfetch/extract/internal/content"
	"webfetch/extract/internal/corpus"
)

func main() {
	folds := flag.Int("folds", 0, "cross-validate with this many folds, grouped by site")
	outputs := flag.String("outputs", "", "write the out-of-fold results to this `folder`")
	modelFile := flag.String("model", "", "fit on every page and write the model to this `file`")
	if flag.Parse(); flag.NArg() != 1 || *folds < 2 && *modelFile == "" {
		log.Fatal("usage: train [-folds N [-outputs FOLDER]] [-model FILE] CORPUS")
	}
	if err := run(flag.Arg(0), *folds, *outputs, *modelFile); err != nil {
		log.Fatal(err)
	}
}

func run(root string, folds int, outputs, modelFile string) error {
	pages, err := corpus.Load(root)
	if err != nil {
		return err
	}
	examples, err := label(pages)
	if err != nil {
		return err
	}
	if folds > 1 {
		results, err := crossValidate(pages, examples, folds)
		if err != nil {
			return err
		}
		fmt.Print(corpus.Report(pages, results))
		if outputs != "" {
			if err := results.Save(outputs); err != nil {
				return err
			}
		}
	}
	if modelFile == "" {
		return nil
	}
	model := fit(examples)
	return os.WriteFile(modelFile, []byte(model.WithFingerprint(fingerprint(model))), 0o644)
}

func crossValidate(pages []*corpus.Sample, examples []*example, folds int) (corpus.Results, error) {
	models := make([]content.Model, folds)
	inParallel(folds, func(fold int) {
		_, rest := partition(examples, func(e *example) bool { return foldOfPage(e.page, folds) == fold })
		models[fold] = fit(rest)
	})
	results := corpus.Results{}
	var err error
	for fold, model := range models {
		held, _ := partition(pages, func(p *corpus.Sample) bool { return foldOfPage(p, folds) == fold })
		err = errors.Join(err, results.Add(held, func(ctx context.Context, src extract.Source) (extract.Document, error) {
			return extract.With(ctx, src, model)
		}))
	}
	return results, err
}

func foldOfPage(p *corpus.Sample, folds int) int { return foldOf(p.Site(), "outer", folds) }

// foldOf puts all the pages of a site in one fold. Each salt gives an unrelated division.
func foldOf(site, salt string, folds int) int {
	h := fnv.New32a()
	_, _ = h.Write([]byte(salt + site))
	return int(h.Sum32()>>8) % folds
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
	slots := make(chan struct{}, 2)
	for i := range jobs {
		slots <- struct{}{}
		wg.Go(func() {
			job(i)
			<-slots
		})
	}
	wg.Wait()
}
