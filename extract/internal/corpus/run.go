package corpus

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"webfetch/extract"
)

// Extractor is extract.Extract, or the same with another engine.
type Extractor func(context.Context, extract.Source) (extract.Document, error)

// Add extracts pages through the whole pipeline.
func (results Results) Add(pages []*Sample, extractor Extractor) error {
	for _, page := range pages {
		src, err := page.Source()
		if err != nil {
			return err
		}
		doc, err := extractor(context.Background(), src)
		switch {
		case errors.Is(err, extract.ErrNoContent):
			results[page] = extract.Answer{}
		case err != nil:
			return err
		default:
			results[page] = doc.Whole(extract.English)
		}
	}
	return nil
}

// save writes SET.json in folder for each set: the results by page id.
func (results Results) save(folder string) error {
	sets := map[string]map[string]extract.Answer{}
	for page, result := range results {
		if sets[page.Set] == nil {
			sets[page.Set] = map[string]extract.Answer{}
		}
		sets[page.Set][page.ID] = result
	}
	err := os.MkdirAll(folder, 0o755)
	for name, set := range sets {
		data, encodeErr := json.Marshal(set)
		err = errors.Join(err, encodeErr, os.WriteFile(filepath.Join(folder, name+".json"), data, 0o644))
	}
	return err
}

// Read adds the results for pages that another tool has saved in folder, in the form that save writes.
func (results Results) Read(pages []*Sample, folder string) error {
	sets := map[string]map[string]extract.Answer{}
	for _, page := range pages {
		if sets[page.Set] == nil {
			data, err := os.ReadFile(filepath.Join(folder, page.Set+".json"))
			if err != nil {
				return err
			}
			var set map[string]extract.Answer
			if err := json.Unmarshal(data, &set); err != nil {
				return fmt.Errorf("%s: %w", page.Set, err)
			}
			sets[page.Set] = set
		}
		results[page] = sets[page.Set][page.ID]
	}
	return nil
}

// Publish prints the report and the holes, and saves the results if a folder is given.
func Publish(pages []*Sample, results Results, folder string) error {
	holes, err := Holes(pages, results)
	if err != nil {
		return err
	}
	fmt.Print(Report(pages, results))
	fmt.Printf("holes   %d of %d pages lose over a fifth of their visible text\n", len(holes), len(pages))
	if folder == "" {
		return nil
	}
	return results.save(folder)
}
