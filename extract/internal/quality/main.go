// Command quality scores the engine that it is built with on a corpus.
//
// The shipped model was fitted on the public sets, so for those use the trainer instead.
package main

import (
	"flag"
	"log"
	"slices"

	"webfetch/extract/internal/corpus"
)

func main() {
	aside := flag.Bool("aside", false, "score only the sites that the trainer sets aside")
	outputs := flag.String("outputs", "", "also write the results to this `folder`")
	saved := flag.String("saved", "", "score the results in this `folder`, and extract nothing")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: quality [-aside] [-saved FOLDER] [-outputs FOLDER] CORPUS")
	}
	if err := run(flag.Arg(0), *aside, *saved, *outputs); err != nil {
		log.Fatal(err)
	}
}

func run(root string, aside bool, saved, outputs string) error {
	pages, err := corpus.Load(root)
	if err != nil {
		return err
	}
	if aside {
		pages = slices.DeleteFunc(pages, func(p *corpus.Sample) bool { return !p.IsSetAside() })
	}
	results := corpus.Results{}
	if saved != "" {
		err = results.Read(pages, saved)
	} else {
		err = results.Add(pages, extractPage)
	}
	if err != nil {
		return err
	}
	return corpus.Publish(pages, results, outputs)
}
