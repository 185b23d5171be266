// Command browser asks Chromium which texts of a page are visible, with scripts off.
//
//	browser -cases FILE              rewrites the verdict at the start of each line of FILE
//	browser -cases FILE -generate N  first fills FILE with N random pages
//	browser -corpus DIR -out DIR     writes SET/ID.json for a sample of the corpus, unless it is there
//
// It refuses to run where there is a network. The just recipes give it a namespace of its own.
package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	cases := flag.String("cases", "", "a file of small pages, one to a line")
	corpus := flag.String("corpus", "", "a folder of SET/html/ID.html.gz")
	out := flag.String("out", "build/browser", "where the verdicts on the corpus go")
	perSet := flag.Int("per-set", 50, "how many pages to take from each set, evenly spread")
	generated := flag.Int("generate", 0, "how many random pages to write to the file of cases")
	flag.Parse()
	if *generated > 0 {
		if err := os.WriteFile(*cases, []byte(generate(*generated)), 0o644); err != nil {
			log.Fatal(err)
		}
	}
	if err := run(*cases, *corpus, *out, *perSet); err != nil {
		log.Fatal(err)
	}
}

func run(cases, corpus, out string, perSet int) error {
	devices, err := net.Interfaces()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(devices, func(d net.Interface) bool { return d.Flags&net.FlagUp != 0 }) {
		return errors.New("a network device is up: run this under unshare --net")
	}
	b, err := launch()
	if err != nil {
		return err
	}
	defer b.close()
	if cases != "" {
		return judgeCases(b, cases)
	}
	return judgeCorpus(b, corpus, out, perSet)
}

// judgeCases reads lines of a verdict, a tab and a page. The verdict is on the text that has the word MARK in it.
func judgeCases(b *browser, file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	lines := strings.Split(string(data), "\n")
	for i, line := range lines {
		_, page, isCase := strings.Cut(line, "\t")
		if !isCase {
			continue
		}
		markup, _, _ := strings.Cut(page, "\t")
		texts, err := b.judge([]byte("<!doctype html>"+markup), "text/html; charset=utf-8")
		if err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
		verdict := "hidden"
		if slices.ContainsFunc(texts, func(t text) bool { return t.HiddenBy == "" && strings.Contains(t.Text, "MARK") }) {
			verdict = "shown"
		}
		lines[i] = verdict + "\t" + page
	}
	return os.WriteFile(file, []byte(strings.Join(lines, "\n")), 0o644)
}

func judgeCorpus(b *browser, corpus, out string, perSet int) error {
	sets, _ := filepath.Glob(filepath.Join(corpus, "*", "html"))
	if len(sets) == 0 {
		return fmt.Errorf("no SET/html under %q", corpus)
	}
	for _, folder := range sets {
		set := filepath.Dir(folder)
		files, _ := filepath.Glob(filepath.Join(folder, "*.html.gz"))
		count := min(perSet, len(files))
		for i := range count {
			id := strings.TrimSuffix(filepath.Base(files[i*len(files)/count]), ".html.gz")
			result := filepath.Join(out, filepath.Base(set), id+".json")
			if _, err := os.Stat(result); err == nil {
				continue
			}
			if err := judgePage(b, set, id, result); err != nil {
				return fmt.Errorf("%s: %w", result, err)
			}
		}
	}
	return nil
}

func judgePage(b *browser, set, id, result string) error {
	var label struct {
		ContentType string `json:"content_type"`
	}
	data, err := os.ReadFile(filepath.Join(set, "ground-truth", id+".json"))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, &label); err != nil {
		return err
	}
	if data, err = os.ReadFile(filepath.Join(set, "html", id+".html.gz")); err != nil {
		return err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	page, err := io.ReadAll(unzipped)
	if err != nil {
		return err
	}
	texts, err := b.judge(page, label.ContentType)
	if err != nil {
		return err
	}
	if data, err = json.Marshal(texts); err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(result), 0o755), os.WriteFile(result, data, 0o644))
}
