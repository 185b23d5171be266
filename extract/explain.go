package extract

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/net/html"

	"webfetch/extract/internal/content"
	"webfetch/extract/internal/engine"
	"webfetch/extract/internal/hidden"
	"webfetch/extract/internal/meta"
	"webfetch/extract/internal/normalise"
	"webfetch/extract/internal/parse"
)

// Explain writes the page's metadata, then each block with its score and its fate, then what was dropped as hidden.
func Explain(ctx context.Context, src Source, w io.Writer) error {
	if !isHTML(MediaType(src.ContentType)) {
		_, err := fmt.Fprintln(w, "plain text and markdown are kept whole")
		return err
	}
	e := &explainer{w: w}
	dropped, err := listHidden(ctx, src)
	if err != nil {
		return err
	}
	_, err = Extract(engine.With(ctx, e), src)
	if errors.Is(err, ErrNoContent) {
		e.report(err.Error())
	} else if err != nil {
		return err
	}
	for _, h := range dropped {
		e.report(fmt.Sprintf("hidden by %.120q: %.80q", h.Rule, h.Text))
	}
	return e.err
}

// listHidden reads the page a second time, so that an ordinary call pays nothing for the list.
func listHidden(ctx context.Context, src Source) ([]hidden.Dropped, error) {
	text, _ := parse.Decode(bytes.Clone(src.Body), src.ContentType, true)
	page, err := parse.HTML(ctx, text, MediaType(src.ContentType) == xhtml)
	if err != nil {
		return nil, err
	}
	return normalise.ListHidden(ctx, page)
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

func (e *explainer) Select(ctx context.Context, body *html.Node, info meta.Info) content.Selection {
	e.report(fmt.Sprintf("title: %s\nsite: %s\ndate: %s", info.Title, info.Site, info.Date))
	return content.Trained().Explain(ctx, body, info, e.report)
}
