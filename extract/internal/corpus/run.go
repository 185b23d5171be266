package corpus

import (
	"context"
	"encoding/json"
	"errors"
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

// Save writes SET.json in folder for each set: the results by page id.
func (results Results) Save(folder string) error {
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
