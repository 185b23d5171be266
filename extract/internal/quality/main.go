// Command quality scores the engine that it is built with on a corpus.
//
// The shipped model was fitted on the public sets, so for those use "train -folds 5" instead.
package main

import (
	"flag"
	"fmt"
	"log"

	"webfetch/extract"
	"webfetch/extract/internal/corpus"
)

func main() {
	outputs := flag.String("outputs", "", "also write the results to this `folder`")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: quality [-outputs FOLDER] CORPUS")
	}
	pages, err := corpus.Load(flag.Arg(0))
	results := corpus.Results{}
	if err == nil {
		err = results.Add(pages, extract.Extract)
	}
	if err == nil && *outputs != "" {
		err = results.Save(*outputs)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(corpus.Report(pages, results))
}
