package extract_test

import (
	"flag"
	"slices"
	"testing"

	"webfetch/extract"
	"webfetch/extract/internal/corpus"
)

var corpusFolder = flag.String("corpus", "", "a corpus for TestCorpus and BenchmarkCorpus")

// BenchmarkCorpus is for profiles of extraction alone. tools/bench measures what a caller pays.
func BenchmarkCorpus(b *testing.B) {
	pages, err := corpus.Load(*corpusFolder)
	if err != nil {
		b.Skip(err)
	}
	var sources []extract.Source
	for _, page := range slices.DeleteFunc(pages, func(p *corpus.Sample) bool { return p.Set == "wcxb" }) { // saved without scripts
		src, err := page.Source()
		if err != nil {
			b.Fatal(err)
		}
		sources = append(sources, src)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		src := sources[i%len(sources)]
		if doc, err := extract.Extract(b.Context(), src); err == nil {
			_, _ = doc.Page(b.Context(), 1, widest, extract.English)
		}
	}
}
