package extract_test

import (
	"context"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"webfetch/extract"
	"webfetch/extract/internal/content"
	"webfetch/extract/internal/engine"
	"webfetch/extract/internal/meta"
)

// dropsProse is an engine that keeps everything, and says that it did not.
type dropsProse struct{}

func (dropsProse) Select(_ context.Context, body *html.Node, _ meta.Info) content.Selection {
	return content.Selection{Root: body, LeftOut: true}
}

func TestLeftOutTextGetsANoteThatSaysHowToReadIt(t *testing.T) {
	doc, err := extract.Extract(engine.With(t.Context(), dropsProse{}), extract.Source{Body: []byte(article)})
	if err != nil {
		t.Fatal(err)
	}
	for _, lang := range []extract.Lang{extract.English, extract.Chinese} {
		if notes := doc.Whole(lang).Notes; len(notes) != 1 || !strings.Contains(notes[0], `"full": true`) {
			t.Errorf("%q", notes)
		}
	}
}
