//go:build !trafilatura

package extract_test

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dlclark/regexp2"

	"webfetch/extract"
)

var update = flag.Bool("update", false, "rewrite the golden files of the cases whose expectations hold")

// pageCase is a fixture's case.json. Its expectations are written with the page, so that rewriting the
// golden file cannot bless a fault.
type pageCase struct {
	URL         string   `json:"url"`
	ContentType string   `json:"content_type"`
	Must        []string `json:"must"`
	MustMatch   []string `json:"must_match"` // multi-line regular expressions, which may look ahead and behind
	MustNot     []string `json:"must_not"`
	Code        string   `json:"code"`
	Flags       []string `json:"flags"` // as on the command line
}

// request returns what the case's flags and fragment ask for.
func (c pageCase) request(t *testing.T) (v extract.View, page int, limits extract.Limits) {
	limits = widest
	flags := flag.NewFlagSet("case", flag.ContinueOnError)
	flags.StringVar(&v.Find, "find", "", "")
	flags.BoolVar(&v.Full, "full", false, "")
	flags.IntVar(&page, "page", 1, "")
	flags.IntVar(&limits.Units, "page-size", limits.Units, "")
	if err := flags.Parse(c.Flags); err != nil {
		t.Fatal(err)
	}
	_, v.Fragment, _ = strings.Cut(c.URL, "#")
	return v, page, limits
}

func TestGolden(t *testing.T) {
	for _, folder := range fixtures(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			var c pageCase
			if err := json.Unmarshal(read(t, filepath.Join(folder, "case.json")), &c); err != nil {
				t.Fatal(err)
			}
			v, number, limits := c.request(t)
			address, _, _ := strings.Cut(c.URL, "#")
			src := extract.Source{Body: read(t, filepath.Join(folder, "page.html")), ContentType: c.ContentType, Asked: address}
			doc, err := extract.ExtractView(t.Context(), src, v)
			if c.Code != "" || err != nil {
				if c.Code != "E_NO_CONTENT" || !errors.Is(err, extract.ErrNoContent) {
					t.Fatalf("error %v, want %q", err, c.Code)
				}
				return
			}
			page, err := doc.Page(t.Context(), number, limits, extract.English)
			if err != nil {
				t.Fatal(err)
			}
			got := page.Text()
			for _, text := range c.Must {
				if !strings.Contains(got, text) {
					t.Errorf("missing %q", text)
				}
			}
			for _, pattern := range c.MustMatch {
				if matched, err := regexp2.MustCompile(pattern, regexp2.Multiline).MatchString(got); !matched {
					t.Errorf("no match for %q (%v)", pattern, err)
				}
			}
			for _, text := range c.MustNot {
				if strings.Contains(got, text) {
					t.Errorf("contains %q", text)
				}
			}
			golden := filepath.Join(folder, "want.md")
			if *update && !t.Failed() {
				if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if t.Failed() || got != string(read(t, golden)) {
				t.Errorf("not as in %s:\n%.3000s", golden, got)
			}
		})
	}
}
