//go:build trafilatura

package main

import (
	"context"
	"flag"

	"github.com/markusmobius/go-trafilatura"

	"webfetch/extract"
	"webfetch/extract/internal/engine"
)

var (
	comments = flag.Bool("comments", false, "keep comments")
	focus    = flag.Uint("focus", uint(trafilatura.Balanced), "0 is balanced, 1 favours recall, 2 precision")
)

func extractPage(ctx context.Context, src extract.Source) (extract.Document, error) {
	baseline := engine.Trafilatura{Comments: *comments, Focus: trafilatura.ExtractionFocus(*focus)}
	return extract.Extract(engine.With(ctx, baseline), src)
}
