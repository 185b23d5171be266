//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// writeSet adds 40 pages to corpus. Each has its name for a content type.
func writeSet(t *testing.T, corpus, set, html, labels string) {
	t.Helper()
	dir := filepath.Join(corpus, set)
	for i := range 40 {
		id := fmt.Sprint(set, i)
		err := errors.Join(os.MkdirAll(dir+"/html", 0o755), os.MkdirAll(dir+"/ground-truth", 0o755),
			os.WriteFile(dir+"/html/"+id+".html.gz", generated(html, "").zipped, 0o644),
			os.WriteFile(dir+"/ground-truth/"+id+".json", fmt.Appendf(nil, `{"content_type": %q, "ground_truth": %s}`, id, labels), 0o644))
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestTuningAndReportingShareNoPage(t *testing.T) {
	corpus := t.TempDir()
	writeSet(t, corpus, "served", "<script></script>", "{}")
	writeSet(t, corpus, "stripped", "<p>", "{}")
	writeSet(t, corpus, "manual", "<script></script>", `{"lookups": [{"anchor": "a", "find": "b"}]}`)
	writeSet(t, corpus, "short-manual", "<script></script>", `{"lookups": []}`)
	seen := map[string]bool{}
	for _, tuning := range []bool{true, false} {
		web, manuals, err := loadHalf(corpus, tuning)
		if err != nil {
			t.Fatal(err)
		}
		sample := pageSets(web, 10)[0].pages
		if len(sample) != 10 || len(manuals) < 10 {
			t.Errorf("got %d web pages and %d manual pages", len(sample), len(manuals))
		}
		for _, p := range sample {
			if !strings.HasPrefix(p.ContentType, "served") {
				t.Errorf("%s is timed as a web page", p.ContentType)
			}
		}
		for _, p := range append(web, manuals...) {
			if seen[p.ContentType] {
				t.Errorf("%s is in both halves", p.ContentType)
			}
			seen[p.ContentType] = true
		}
	}
	if len(seen) != 120 {
		t.Errorf("the halves hold %d pages of 120", len(seen))
	}
}

func TestMedianAndLow(t *testing.T) {
	var pages []float64
	for i := 100; i > 0; i-- {
		pages = append(pages, float64(i))
	}
	if got := medianAndLow(pages); got != "51.00 / 6.00" {
		t.Errorf("got %s", got)
	}
}
