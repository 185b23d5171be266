// Command train fits the content model to a corpus, and scores it on sites that it has not seen.
// The same corpus always gives the same model.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"

	"webfetch/extract/internal/corpus"
)

type options struct {
	folds     int
	aside     bool
	outputs   string
	modelFile string
}

func main() {
	var o options
	flag.IntVar(&o.folds, "folds", 5, "cross-validate with this many folds, on the sites that are not set aside")
	flag.BoolVar(&o.aside, "aside", false, "score the set-aside sites instead, with a model fitted to the others")
	flag.StringVar(&o.outputs, "outputs", "", "write the results that were scored to this `folder`")
	flag.StringVar(&o.modelFile, "model", "", "also fit on every page, and write the model to this `file`")
	flag.Parse()
	if flag.NArg() != 1 || o.folds < 2 {
		log.Fatal("usage: train [-folds N] [-aside] [-outputs FOLDER] [-model FILE] CORPUS")
	}
	if err := run(flag.Arg(0), o); err != nil {
		log.Fatal(err)
	}
}

// run always cross-validates, since the cost is fitted to estimates of pages that a model has not seen.
func run(root string, o options) error {
	pages, err := corpus.Load(root)
	if err != nil {
		return err
	}
	examples, err := label(pages)
	if err != nil {
		return err
	}
	trials := foldTrials(pages, examples, o.folds)
	fitTrials(trials)
	cost := fitCost(estimateHeld(trials, examples))
	fmt.Printf("cost    %+v\n", cost)
	if o.aside {
		trials = []trial{asideTrial(pages, examples)}
		fitTrials(trials)
	}
	if err := score(trials, cost, o.outputs); err != nil || o.modelFile == "" {
		return err
	}
	model := fit(examples).WithCost(cost)
	return os.WriteFile(o.modelFile, []byte(model.WithFingerprint(fingerprint(model))), 0o644)
}
