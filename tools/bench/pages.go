//go:build linux

package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/simplifiedchinese"
)

type page struct {
	zipped      []byte
	contentType string
}

type pageSet struct {
	name  string
	pages []page
}

// loadCorpus returns a sample of each folder, then the pages at the extremes.
func loadCorpus(corpus string, sample int) ([]pageSet, error) {
	var sets []pageSet
	var all []page
	for _, folder := range []string{"magic", "news", "multi", "."} {
		files, _ := filepath.Glob(filepath.Join(corpus, folder, "html", "*.html.gz"))
		set := pageSet{name: filepath.Base(filepath.Join(corpus, folder))}
		for i, file := range files {
			zipped, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			all = append(all, page{zipped, "text/html"})
			if i*sample >= len(set.pages)*len(files) {
				set.pages = append(set.pages, all[len(all)-1])
			}
		}
		if len(files) > 0 {
			sets = append(sets, set)
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("no html/*.html.gz in %s, or in its magic, news or multi", corpus)
	}
	slices.SortFunc(all, func(a, b page) int { return cmp.Compare(len(b.zipped), len(a.zipped)) })
	gbk, err := simplifiedchinese.GBK.NewEncoder().String(article("港口的潮位仪在夜里记录了三次异常，值班人员逐条核对了读数，并在清晨把结果交给了下一班。", 300))
	return append(sets,
		pageSet{"largest", all[:min(len(all), 5)]},
		pageSet{"tiny", slices.Repeat([]page{generated(article(englishSentence, 4), "utf-8")}, 10)},
		pageSet{"GBK", slices.Repeat([]page{generated(gbk, "gbk")}, 10)},
	), err
}

const englishSentence = "The harbour gauge was read <em>three times</em> in the night, and the keeper checked each figure against <a href=/log>the log</a> before the morning crew came. "

func article(sentence string, paragraphs int) string {
	return "<!doctype html><title>Tides</title><nav><a href=/>Home</a></nav><article><h1>Tides</h1>" +
		strings.Repeat("<p>"+sentence+sentence+"</p>\n", paragraphs) + "</article>"
}

func generated(html, charset string) page {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = io.WriteString(w, html) // a Buffer takes everything
	_ = w.Close()
	return page{zipped.Bytes(), "text/html; charset=" + charset}
}

func (p page) save(path string) error {
	r, err := gzip.NewReader(bytes.NewReader(p.zipped))
	if err != nil {
		return err
	}
	html, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	return os.WriteFile(path, html, 0o644)
}
