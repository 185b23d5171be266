// Package corpus reads labelled pages and scores extractions of them.
//
// A corpus is a folder of sets. A set holds html/ID.html.gz and ground-truth/ID.json, as WCXB does.
package corpus

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/net/publicsuffix"

	"webfetch/extract"
)

// Sample is one labelled page.
type Sample struct {
	Set, ID     string `json:"-"`
	URL         string `json:"url"`
	ContentType string `json:"content_type"`
	Truth       struct {
		Title   string   `json:"title"`
		Date    string   `json:"publish_date"`
		Text    *string  `json:"main_content"` // nil where the labels are of another kind
		With    []string `json:"with"`
		Without []string `json:"without"`
		ByLine  bool     `json:"by_line"` // each line of Text counts the same
		Posts   []Post   `json:"posts"`
		Prices  []string `json:"price"` // any one of them will do
	} `json:"ground_truth"`
	Internal struct {
		Type struct {
			Primary string `json:"primary"`
		} `json:"page_type"`
	} `json:"_internal"`

	file string
}

// Post is one post of a labelled thread.
type Post struct {
	Text   string `json:"text"`
	Author string `json:"author"` // a name, or a link to the author
	When   string `json:"when"`
}

// Name returns the author's name, if the label gives one.
func (p Post) Name() string {
	if strings.ContainsAny(p.Author, "/?=") || strings.HasPrefix(p.Author, "javascript:") {
		return ""
	}
	return p.Author
}

// Load reads the labels of every set under root.
func Load(root string) ([]*Sample, error) {
	files, _ := filepath.Glob(filepath.Join(root, "*", "ground-truth", "*.json"))
	if len(files) == 0 {
		return nil, fmt.Errorf("no SET/ground-truth/ID.json under %s", root)
	}
	var pages []*Sample
	for _, file := range files {
		folder, id := filepath.Dir(filepath.Dir(file)), strings.TrimSuffix(filepath.Base(file), ".json")
		page := &Sample{Set: filepath.Base(folder), ID: id, file: filepath.Join(folder, "html", id+".html.gz")}
		data, err := os.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(data, page)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		page.URL = strings.TrimSpace(page.URL)
		pages = append(pages, page)
	}
	return pages, nil
}

// Source reads the page's bytes.
func (p *Sample) Source() (extract.Source, error) {
	file, err := os.Open(p.file)
	if err != nil {
		return extract.Source{}, err
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return extract.Source{}, fmt.Errorf("%s: %w", p.file, err)
	}
	body, err := io.ReadAll(unzipped)
	return extract.Source{Body: body, ContentType: p.ContentType, Asked: p.URL}, err
}

// Site returns the page's registered domain. For a copy in a web archive it is that of the original.
func (p *Sample) Site() string {
	address := p.URL
	if i := strings.LastIndex(address, "/http"); i > 0 && strings.Contains(address[:i], "archive") {
		address = address[i+1:]
	}
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.Hostname() == "example.com" { // the address was not recorded
		return p.Set + p.ID
	}
	if site, err := publicsuffix.EffectiveTLDPlusOne(strings.ToLower(u.Hostname())); err == nil {
		return site
	}
	return u.Hostname()
}

// Fold returns which of that many parts the page is in. All the pages of a site are in the same one,
// and each salt gives an unrelated division.
func (p *Sample) Fold(salt string, folds int) int {
	h := fnv.New32a()
	_, _ = h.Write([]byte(salt + p.Site())) // a hash takes any bytes
	return int(h.Sum32()>>8) % folds
}

// IsSetAside reports whether the page is from the fifth of all sites that nothing is tuned on.
// They are scored only to publish a figure.
func (p *Sample) IsSetAside() bool { return p.Fold("aside", 5) == 0 }
