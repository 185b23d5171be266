package extract

import (
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/net/html"

	"webfetch/extract/content"
	"webfetch/extract/meta"
)

// Explain writes the page's metadata, then each block with its score and its fate.
func Explain(ctx context.Context, src Source, w io.Writer) error {
	if !isMarkup(mediaType(src.ContentType)) {
		_, err := fmt.Fprintln(w, "plain text and markdown are kept whole")
		return err
	}
	e := &explainer{w: w}
	if _, err := With(ctx, src, e); err != nil && !errors.Is(err, ErrNoContent) {
		return err
	} else if err != nil && e.err == nil {
		_, e.err = fmt.Fprintln(w, err)
	}
	return e.err
}

type explainer struct {
	w   io.Writer
	err error
}

func (e *explainer) Select(body *html.Node, info meta.Info) *html.Node {
	if _, e.err = fmt.Fprintf(e.w, "title: %s\nsite: %s\ndate: %s\n", info.Title, info.Site, info.Date); e.err == nil {
		e.err = content.Trained().Explain(body, info, e.w)
	}
	return content.Trained().Select(body, info)
}
