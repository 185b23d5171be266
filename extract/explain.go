package extract

import (
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/net/html"

	"webfetch/extract/internal/content"
	"webfetch/extract/internal/meta"
)

// Explain writes the page's metadata, then each block with its score and its fate.
func Explain(ctx context.Context, src Source, w io.Writer) error {
	if !isMarkup(mediaType(src.ContentType)) {
		_, err := fmt.Fprintln(w, "plain text and markdown are kept whole")
		return err
	}
	e := &explainer{w: w}
	_, err := With(ctx, src, e)
	if errors.Is(err, ErrNoContent) {
		e.report(err.Error())
	} else if err != nil {
		return err
	}
	return e.err
}

// explainer is the default engine, writing as it goes. It stops writing at the first error.
type explainer struct {
	w   io.Writer
	err error
}

func (e *explainer) report(line string) {
	if e.err == nil {
		_, e.err = fmt.Fprintln(e.w, line)
	}
}

func (e *explainer) Select(body *html.Node, info meta.Info) *html.Node {
	e.report(fmt.Sprintf("title: %s\nsite: %s\ndate: %s", info.Title, info.Site, info.Date))
	content.Trained().Explain(body, info, e.report)
	return body
}
