//go:build linux

package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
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
	ContentType string `json:"content_type"`
	Labels      struct {
		Lookups []struct{ Anchor, Find string } // entries far down a manual's page
	} `json:"ground_truth"`
}

type pageSet struct {
	name  string
	pages []page
}

// loadHalf returns one half of the corpus. A page's name alone decides its half
// and its place, so the first pages are a random sample, and the same on every run.
func loadHalf(corpus string, tuning bool) (web, manuals []page, err error) {
	files, _ := filepath.Glob(filepath.Join(corpus, "*", "html", "*.html.gz"))
	lot := func(file string) []byte {
		sum := sha256.Sum256([]byte(filepath.Base(file)))
		return sum[:]
	}
	files = slices.DeleteFunc(files, func(file string) bool { return lot(file)[0]%2 == 0 != tuning })
	slices.SortStableFunc(files, func(a, b string) int { return bytes.Compare(lot(a), lot(b)) })
	for _, file := range files {
		p, err := loadPage(file)
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("%s: %w", file, err)
		case len(p.Labels.Lookups) > 0:
			manuals = append(manuals, p)
		case p.Labels.Lookups == nil:
			web = append(web, p)
		}
	}
	if len(web) == 0 {
		return nil, nil, fmt.Errorf("no web pages as SET/html/ID.html.gz in this half of %s", corpus)
	}
	return web, manuals, nil
}

func loadPage(file string) (p page, err error) {
	if p.zipped, err = os.ReadFile(file); err != nil {
		return p, err
	}
	id := strings.TrimSuffix(filepath.Base(file), ".html.gz")
	labels, err := os.ReadFile(filepath.Join(file, "..", "..", "ground-truth", id+".json"))
	if err != nil {
		return p, err
	}
	return p, json.Unmarshal(labels, &p)
}

// pageSets returns a sample of the web pages, then the pages at the extremes.
func pageSets(web []page, sample int) []pageSet {
	const extremes = 3 // the largest pages take a second each
	var ordinary []page
	for _, p := range web {
		if len(ordinary) == sample {
			break
		}
		// Some were saved without their scripts and styles, and are lighter than any site serves.
		if html, err := p.html(); err != nil || bytes.Contains(html, []byte("<script")) {
			ordinary = append(ordinary, p) // an error shows when the page is used
		}
	}
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String(article(chineseSentence, 300)) // it has every character
	return []pageSet{
		{"web", ordinary},
		{"largest", largest(web, extremes)},
		{"tiny", slices.Repeat([]page{generated(article(englishSentence, 4), "utf-8")}, extremes)},
		{"GBK", slices.Repeat([]page{generated(gbk, "gbk")}, extremes)},
	}
}

func largest(pages []page, n int) []page {
	bySize := slices.SortedStableFunc(slices.Values(pages), func(a, b page) int { return cmp.Compare(b.size(), a.size()) })
	return bySize[:min(len(pages), n)]
}

const (
	englishSentence = "The harbour gauge was read <em>three times</em> in the night, and the keeper checked each figure against <a href=/log>the log</a> before the morning crew came. "
	chineseSentence = "港口的潮位仪在夜里记录了三次异常，值班人员逐条核对了读数，并在清晨把结果交给了下一班。"
)

func article(sentence string, paragraphs int) string {
	return "<!doctype html><title>Tides</title><nav><a href=/>Home</a></nav><article><h1>Tides</h1>" +
		strings.Repeat("<p>"+sentence+sentence+"</p>\n", paragraphs) + "</article>"
}

func generated(html, charset string) page {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = io.WriteString(w, html) // a Buffer takes everything
	_ = w.Close()
	return page{zipped: zipped.Bytes(), ContentType: "text/html; charset=" + charset}
}

// size is the page's length when unzipped, with which a gzip file ends.
func (p page) size() uint32 { return binary.LittleEndian.Uint32(p.zipped[len(p.zipped)-4:]) }

func (p page) html() ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(p.zipped))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
